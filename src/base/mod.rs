//! Small values that every other module shares.
//!
//! Nothing here reads a file or knows a game.

mod color;
mod diagnostic;
mod family;
mod fingerprint;
mod grid;
mod hex;
mod language;
mod length;
pub mod limits;
mod lines;
mod numbering;
pub mod parallel;
mod percent;
mod rng;
mod slug;
mod span;

pub use color::Color;
pub use diagnostic::{Diagnostic, Diagnostics, Level, Log, suggest};
pub use family::Family;
pub use fingerprint::Fingerprint;
pub use grid::{Grid, Orientation, Stagger};
pub use hex::{Dir, Hex, Hexside};
pub use language::Language;
pub use length::Mm;
pub use lines::fill_lines;
pub use numbering::Numbering;
pub use percent::Percent;
pub use rng::Rng;
pub use slug::slug;
pub use span::{SourceText, Span};

/// A number with its sign, as it is printed: `+35`, `0`, `−25` (a true minus).
pub fn signed(value: i32) -> String {
    match value {
        0 => "0".to_owned(),
        1.. => format!("+{value}"),
        _ => format!("−{}", value.unsigned_abs()),
    }
}
