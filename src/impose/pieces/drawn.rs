//! A counter or card as it was drawn.

use std::sync::Arc;

use kurbo::Size;

use crate::base::Color;
use crate::canvas::Frame;
use crate::parts::CounterShape;

/// One side of a piece.
#[derive(Clone, Debug)]
pub struct PieceFace {
    /// Its art, which runs past its size.
    pub frame: Arc<Frame>,
    /// The colour at its edges.
    pub background: Color,
}

/// A drawn counter or card.
#[derive(Clone, Debug)]
pub struct DrawnPiece {
    pub id: String,
    /// How many to print.
    pub count: u32,
    pub shape: CounterShape,
    pub front: PieceFace,
    /// Where others have a back, a piece with none shows the colour of its front.
    pub back: Option<PieceFace>,
}

impl DrawnPiece {
    pub fn size(&self) -> Size {
        self.front.frame.size
    }

    pub(super) fn grounds(&self) -> [Color; 2] {
        [self.front.background, self.back.as_ref().unwrap_or(&self.front).background]
    }
}
