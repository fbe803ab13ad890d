//! Wires the other modules into whole jobs, and is the only writer of files.

mod project;

pub use project::{LoadOptions, Project};
