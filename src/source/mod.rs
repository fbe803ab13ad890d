//! The only reader of files.
//!
//! Takes a scenario folder, or the name of a built-in one; returns text, bytes and trees that
//! remember where each value was written. What the values mean is decided in `model` and `systems`.

mod entry;
mod files;
mod template;
mod tree;

pub use entry::{Entry, FromEntry};
pub use files::Sources;
pub use template::{Markup, Names, Template};
pub use tree::Tree;
