//! Paths of straight lines.

use kurbo::{BezPath, Point};

/// The closed path through `corners`.
pub fn polygon(corners: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = polyline(corners);
    if !path.is_empty() {
        path.close_path();
    }
    path
}

/// The open path through `points`.
pub fn polyline(points: impl IntoIterator<Item = Point>) -> BezPath {
    let step = |(index, point)| if index == 0 { kurbo::PathEl::MoveTo(point) } else { kurbo::PathEl::LineTo(point) };
    points.into_iter().enumerate().map(step).collect()
}
