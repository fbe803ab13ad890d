//! Wires the other modules into whole jobs, and is the only writer of files.

mod check;
mod project;

pub use project::{LoadOptions, Project};
