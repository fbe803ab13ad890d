//! What a kit says: its counters, cards, tables and book, with no positions and no fonts.
//!
//! Systems and the checker make these from a scenario; `draw` turns them into frames.

mod block;
mod contents;
mod counter;
mod figure;
mod force;
mod map;
mod markdown;
mod outline;
mod own_aids;
mod scenarios;
mod table;
mod text;
mod track;

pub use crate::model::{Card, CounterShape, Deck};
pub use block::{Block, Book, Cover};
pub use contents::{Contents, ListedOn, SetUpCard};
pub use counter::{Counter, CounterFace, CounterKind, Flag, Look};
pub use figure::{Chart, Figure, Series};
pub use force::Force;
pub use map::{Arrow, ArrowKind, HexMark, MapPart, MapView, Repeated};
pub use markdown::{Inserts, markdown};
pub use outline::{Outline, self_contained, unnumbered};
pub use scenarios::{ScenarioPages, ScenarioSet};
pub use table::{Align, Cell, Column, Shade, Table};
pub use text::{Inline, Text};
pub use track::{HoldingBox, Ruler, Track, TrackBox};
