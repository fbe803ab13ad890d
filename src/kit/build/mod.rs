//! Building a kit: check, say, draw, impose, encode, write.
//!
//! Nothing reaches the kit's folder until every file has been made.

mod art;
mod files;
mod instructions;
mod make;
mod manifest;
mod options;
mod packing;
mod press;
mod proof;
mod reprint;
mod specification;
mod titles;

pub use make::{Build, BuiltFile};
pub use options::BuildOptions;
