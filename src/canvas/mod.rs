//! Shapes and shaped text: the display list that everything is drawn into.
//!
//! Coordinates are millimetres from a frame's top left corner, with y running down. Text is shaped
//! once, here. What is drawn is decided in `draw`; file formats belong to `export`.

mod art;
mod direction;
mod face;
mod fonts;
mod frame;
mod packed;
mod path;
mod stroke;
mod text;

pub use crate::base::Family;
pub use art::Art;
pub use direction::Directions;
pub use face::{FontFace, Glyph};
pub use fonts::{Fonts, OwnFont};
pub use frame::{Anchor, Cap, Frame, Group, Image, ImageFormat, Item, Link, Pen, Shape};
pub use packed::PackedPath;
pub use path::{polygon, polyline};
pub use stroke::{finest_stroke, stroke_outline};
pub use text::{Line, Run, TextStyle};
