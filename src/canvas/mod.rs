//! Shapes and shaped text: the display list that everything is drawn into.
//!
//! Coordinates are millimetres from a frame's top left corner, with y running down. Text is shaped
//! once, here. What is drawn is decided in `draw`; file formats belong to `export`.

mod art;
mod face;
mod fonts;
mod frame;
mod text;

pub use art::Art;
pub use face::Face;
pub use fonts::{Fonts, OwnFont};
pub use frame::{Anchor, Cap, Frame, Group, Image, ImageFormat, Item, Link, Pen, Shape};
pub use text::{Family, Glyph, Line, Run, TextStyle};
