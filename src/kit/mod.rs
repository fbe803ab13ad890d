//! Wires the other modules into whole jobs, and is the only writer of files.

mod build;
mod calibrate;
mod catalogue;
mod check;
mod drawings;
mod export;
mod folder;
mod fonts;
mod glyphs;
#[cfg(test)]
mod input_tests;
#[cfg(test)]
mod look_tests;
mod preview;
mod project;
mod replay;
mod rewrite;
mod schema;
mod score;
mod start;
mod stems;

pub use build::{Build, BuildOptions, BuiltFile};
pub use calibrate::Calibration;
pub use catalogue::{Catalogue, Listing};
pub(crate) use drawings::{Drawings, PLAIN_PAGE};
pub use export::{ExportOptions, Exported};
pub(crate) use folder::{Folder, abandon_writes, file_stem};
pub use preview::{Preview, PreviewOptions};
pub use project::{LoadOptions, Project};
pub use replay::Recording;
pub use schema::json_schema;
pub use score::{Finish, Score};
pub use start::{Started, built_in_templates, copy_templates, import, new_scenario};
use stems::Stems;
