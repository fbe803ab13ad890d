//! Wires the other modules into whole jobs, and is the only writer of files.

mod check;
mod folder;
mod fonts;
mod project;

pub(crate) use folder::{Folder, abandon_writes, file_stem};
pub use project::{LoadOptions, Project};
