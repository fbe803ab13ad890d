//! How finely the outline of a line can be worked out.

use tiny_skia::{Path, Stroke};

/// The most pixels to a unit for which `stroke` can be drawn along `path`. Asked for more than its numbers can hold,
/// tiny-skia divides each curve millions of times.
pub fn finest_stroke(path: &Path, stroke: &Stroke) -> f32 {
    let bounds = path.bounds();
    let sides = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()];
    1e5 / (sides.into_iter().map(f32::abs).fold(0.0, f32::max) + stroke.width)
}

/// The outline of `stroke` along `path`, for `wanted` pixels to a unit or as near as can be.
pub fn stroke_outline(path: &Path, stroke: &Stroke, wanted: f32) -> Option<Path> {
    let precision = wanted.min(finest_stroke(path, stroke));
    let dashed = stroke.dash.as_ref().and_then(|dash| path.dash(dash, precision));
    dashed.as_ref().unwrap_or(path).stroke(stroke, precision)
}
