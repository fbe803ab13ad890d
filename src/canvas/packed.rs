//! A path as a frame keeps it.

use kurbo::{BezPath, PathEl, Point, Rect};

/// A path in the least memory that loses nothing.
///
/// A [`BezPath`] gives every element the room of a curve, and a large map is millions of straight lines.
#[derive(Clone, Debug, Default)]
pub struct PackedPath {
    verbs: Box<[PathVerb]>,
    points: Box<[Point]>,
}

#[derive(Clone, Copy, Debug)]
enum PathVerb {
    Move,
    Line,
    Quad,
    Curve,
    Close,
}

impl PathVerb {
    fn of(element: &PathEl) -> Self {
        match element {
            PathEl::MoveTo(_) => Self::Move,
            PathEl::LineTo(_) => Self::Line,
            PathEl::QuadTo(..) => Self::Quad,
            PathEl::CurveTo(..) => Self::Curve,
            PathEl::ClosePath => Self::Close,
        }
    }

    fn points(self) -> usize {
        match self {
            Self::Close => 0,
            Self::Move | Self::Line => 1,
            Self::Quad => 2,
            Self::Curve => 3,
        }
    }
}

impl From<BezPath> for PackedPath {
    fn from(path: BezPath) -> Self {
        let verbs: Box<[PathVerb]> = path.elements().iter().map(PathVerb::of).collect();
        let mut points = Vec::with_capacity(verbs.iter().map(|verb| verb.points()).sum());
        for element in path.elements() {
            match *element {
                PathEl::MoveTo(to) | PathEl::LineTo(to) => points.push(to),
                PathEl::QuadTo(control, to) => points.extend([control, to]),
                PathEl::CurveTo(first, second, to) => points.extend([first, second, to]),
                PathEl::ClosePath => {}
            }
        }
        Self { verbs, points: points.into() }
    }
}

impl PackedPath {
    /// The path that was packed.
    pub fn unpacked(&self) -> BezPath {
        let mut next = 0;
        let element = |&verb: &PathVerb| {
            let points = &self.points[next..];
            next += verb.points();
            match verb {
                PathVerb::Move => PathEl::MoveTo(points[0]),
                PathVerb::Line => PathEl::LineTo(points[0]),
                PathVerb::Quad => PathEl::QuadTo(points[0], points[1]),
                PathVerb::Curve => PathEl::CurveTo(points[0], points[1], points[2]),
                PathVerb::Close => PathEl::ClosePath,
            }
        };
        self.verbs.iter().map(element).collect()
    }

    /// The box round its points, the control points of curves among them.
    pub fn control_box(&self) -> Rect {
        let Some(&first) = self.points.first() else { return Rect::ZERO };
        self.points.iter().fold(Rect::from_points(first, first), |bounds, &point| bounds.union_pt(point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_loses_nothing() {
        for text in ["", "M1 2", "M1 2L3 4.000001Q-5 6 7 8C9 10 11 99 13 14ZM0 0L1 1Z"] {
            let path = BezPath::from_svg(text).unwrap();
            let packed = PackedPath::from(path.clone());
            assert_eq!((packed.unpacked(), packed.control_box()), (path.clone(), path.control_box()));
        }
    }
}
