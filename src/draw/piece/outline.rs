//! The outlines of pieces, and the safe square inside each.

use kurbo::{BezPath, Circle, Point, Rect, Shape, Vec2};

use crate::canvas::polygon;
use crate::parts::CounterShape;

const TOLERANCE: f64 = 0.005;
/// From a hexagon's centre to a side, as a share of the way to a corner.
const APOTHEM: f64 = 0.866_025_403_784_438_6;

/// `shape`, as large as fits `area`. Only a square has its corners rounded by `radius`.
pub fn of(shape: CounterShape, area: Rect, radius: f64) -> BezPath {
    let reach = area.size().min_side() / 2.0;
    match shape {
        CounterShape::Square if radius > 0.0 => area.to_rounded_rect(radius).into_path(TOLERANCE),
        CounterShape::Square => area.into_path(TOLERANCE),
        CounterShape::Round => Circle::new(area.center(), reach).into_path(TOLERANCE),
        CounterShape::Hexagon => polygon(
            (0..6).map(|corner| area.center() + Vec2::from_angle((60.0 * f64::from(corner)).to_radians()) * reach),
        ),
    }
}

pub(super) fn diamond(area: Rect) -> BezPath {
    let Point { x, y } = area.center();
    polygon([(x, area.y0), (area.x1, y), (x, area.y1), (area.x0, y)].into_iter().map(Point::from))
}

/// The side of the largest square inside `shape`, as a share of its size.
fn inscribed(shape: CounterShape) -> f64 {
    match shape {
        CounterShape::Square => 1.0,
        CounterShape::Round => std::f64::consts::FRAC_1_SQRT_2,
        CounterShape::Hexagon => 2.0 * APOTHEM / (1.0 + 2.0 * APOTHEM),
    }
}

/// The largest square that keeps `safe` inside a counter of this shape and size.
pub(super) fn safe_area(shape: CounterShape, size: f64, safe: f64) -> Rect {
    let inset = if shape == CounterShape::Hexagon { safe / APOTHEM } else { safe };
    let side = (size - 2.0 * inset).max(0.0) * inscribed(shape);
    Rect::from_center_size((size / 2.0, size / 2.0), (side, side))
}

/// The box of the `shape` that passes through the corners of `area`.
pub(super) fn around(shape: CounterShape, area: Rect) -> Rect {
    Rect::from_center_size(area.center(), area.size() / inscribed(shape))
}
