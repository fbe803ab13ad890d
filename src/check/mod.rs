//! Evidence about a game: arithmetic first, then simulated play.
//!
//! Takes a [`Subject`]; returns a [`Report`]. Only arithmetic may call a result impossible.

mod finding;
mod report;
mod subject;

pub use finding::Finding;
pub use report::Report;
pub use subject::{Bounds, Subject};
