//! Wires the other modules into whole jobs, and is the only writer of files.

mod build;
mod calibrate;
mod catalogue;
mod check;
mod drawings;
mod export;
#[cfg(feature = "cli")]
mod folder;
mod fonts;
mod glyphs;
#[cfg(test)]
mod input_tests;
#[cfg(test)]
mod look_tests;
mod output;
#[cfg(feature = "cli")]
mod own_file;
#[cfg(feature = "cli")]
mod people;
mod project;
mod records;
#[cfg(feature = "cli")]
mod replay;
pub(crate) mod rewrite;
mod schema;
mod score;
mod several;
mod start;
mod strays;
mod web;

pub use build::{Build, BuildOptions, BuiltFile};
pub use calibrate::Calibration;
pub use catalogue::{Catalogue, Listing, built_in_templates};
pub(crate) use drawings::{Drawings, PLAIN_PAGE};
pub use export::{ExportOptions, Exported};
#[cfg(feature = "cli")]
pub(crate) use folder::{Folder, abandon_writes};
use output::Stems;
pub(crate) use output::file_stem;
pub use project::{LoadOptions, Project};
#[cfg(feature = "cli")]
pub use replay::Recording;
pub use schema::json_schema;
pub use score::{Finish, Score};
pub(crate) use start::imported;
#[cfg(feature = "cli")]
pub(crate) use start::write_fresh;
#[cfg(feature = "cli")]
pub use start::{Started, copy_templates, import, new_scenario};
