//! Counters, cards and authors' art, drawn from layout templates.

use kurbo::Size;

use super::Studio;
use crate::base::{Color, Mm, Span};
use crate::canvas::Frame;
use crate::parts::{Card, CounterFace};

/// Layouts, symbols and art, read once.
#[derive(Default)]
pub(super) struct Cache {}

/// One face of a counter or card.
#[derive(Clone, Debug)]
pub struct Drawn {
    /// The face, not clipped to its outline. Bands that touch an edge reach 4 mm past it, as does
    /// the background: whoever places it clips it to the bleed that is wanted.
    pub frame: Frame,
    /// The colour at its edges. Faces that share one may abut.
    pub background: Color,
}

/// A counter's face, with all text at least `safe` inside its outline.
pub fn counter(studio: &Studio<'_>, face: &CounterFace, safe: Mm) -> Drawn {
    todo!("{:?} {face:?} {safe:?}", studio.log)
}

/// A counter's face as it looks cut out, for a figure. Text that `scale` would make too small is left out.
pub fn cut_counter(studio: &Studio<'_>, face: &CounterFace, scale: f64) -> Frame {
    todo!("{:?} {face:?} {scale}", studio.log)
}

/// A counter's face enlarged to suit `width`, with words that point at its fields.
pub fn counter_key(studio: &Studio<'_>, face: &CounterFace, words: &[(String, String)], width: f64) -> Frame {
    todo!("{:?} {face:?} {words:?} {width}", studio.log)
}

/// One face of a card.
pub fn card(studio: &Studio<'_>, card: &Card, size: Size) -> Drawn {
    todo!("{:?} {card:?} {size}", studio.log)
}

/// A built-in symbol or crest, or an SVG, PNG or JPEG file of the author's, at its own size.
/// `ink` replaces `currentColor`.
pub fn art(studio: &Studio<'_>, name: &str, ink: Color, named_at: Option<&Span>) -> Option<std::sync::Arc<Frame>> {
    todo!("{:?} {name} {ink} {named_at:?}", studio.log)
}
