//! The borders and ruled headings of the margin.

use kurbo::Rect;

use super::brush::Brush;
use crate::canvas::{Frame, Pen};

/// How far the theme's border reaches outside what it surrounds.
pub fn border_reach(brush: &Brush<'_>) -> f64 {
    brush.style.border.iter().map(|rule| rule.width / 2.0 - rule.inset).fold(0.0, f64::max)
}

/// Draws the theme's border round a box.
pub fn border(frame: &mut Frame, brush: &Brush<'_>, inner: Rect) {
    for rule in &brush.style.border {
        let pen = Pen::new(rule.color, brush.pen(rule.color, rule.width).width).dashed(&rule.dash);
        frame.stroke(inner.inset(-rule.inset), pen);
    }
}

/// Sets a heading with a rule after it at the top of a frame, and returns the height it takes.
pub fn heading(frame: &mut Frame, brush: &Brush<'_>, text: &str, width: f64) -> f64 {
    let line = brush.line(text, &brush.style.text.heading);
    frame.text((0.0, line.cap_height), &line);
    if line.width + 4.0 < width {
        let y = line.cap_height / 2.0;
        frame.stroke(kurbo::Line::new((line.width + 2.0, y), (width, y)), Pen::new(brush.style.accent, 0.2));
    }
    line.cap_height + 2.2
}
