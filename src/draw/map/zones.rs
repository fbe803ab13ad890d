//! Tinted zones: a wash on their open ground, and a broken line round them.

use kurbo::{Point, Rect, Vec2};

use super::brush::{Brush, broken, polygon};
use super::land::Land;
use super::region;
use super::room::Occupancy;
use crate::base::Color;
use crate::canvas::{Frame, Pen};
use crate::model::TintedZone;
use crate::model::theme::map::MapStyle;

/// How far inside its hexsides a zone's line runs, so that two zones may meet.
const INSET: f64 = 0.45;

/// The colour of a zone's open ground.
pub fn tint(style: &MapStyle, zone: &TintedZone) -> Color {
    if style.side_colors {
        style.ground.mix(ink(style, zone).mix(Color::WHITE, 0.62), 0.55)
    } else {
        style.ground.mix(style.ink, 0.07)
    }
}

/// The colour of its line, dark enough to see on the land.
fn ink(style: &MapStyle, zone: &TintedZone) -> Color {
    if style.side_colors { zone.color.legible(style.ground, 3.0) } else { style.ink }
}

fn pen(brush: &Brush<'_>, zone: &TintedZone) -> Pen {
    let pen = brush.pen(ink(brush.style, zone), 0.4);
    Pen::new(pen.color, pen.width).dashed(&[1.6, 1.0])
}

/// Tints each zone's hexes within `window`. Other terrain is painted over them.
pub fn wash(frame: &mut Frame, brush: &Brush<'_>, land: &Land, window: Rect) {
    for zone in &land.zones {
        let mut shape = kurbo::BezPath::new();
        let rings = region::angular(land, &land.patch(window, 1), |hex| zone.hexes.contains(&hex));
        rings.iter().for_each(|ring| ring.trace(&mut shape));
        if !shape.is_empty() {
            frame.fill(shape, brush.color(tint(brush.style, zone)));
        }
    }
}

/// Draws the line round each zone, broken for names and numbers.
pub fn outline(frame: &mut Frame, brush: &Brush<'_>, land: &Land, window: Rect, room: &Occupancy) {
    for zone in &land.zones {
        for ring in region::angular(land, &land.patch(window, 1), |hex| zone.hexes.contains(&hex)) {
            frame.stroke(broken(&ring.offset(|_, _| INSET), room), pen(brush, zone));
        }
    }
}

/// One hex of a zone for the key, `width` from flat to flat.
pub fn swatch(brush: &Brush<'_>, zone: &TintedZone, width: f64) -> Frame {
    let radius = width / 3.0_f64.sqrt();
    let (mut frame, centre) = (Frame::new((2.0 * radius, width)), Point::new(radius, width / 2.0));
    let corner = |corner: i32| centre + Vec2::from_angle(f64::from(60 * corner).to_radians()) * (radius - 0.2);
    frame.paint(polygon((0..6).map(corner)), Some(tint(brush.style, zone)), Some(pen(brush, zone)));
    frame
}
