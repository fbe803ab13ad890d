//! Turns a scenario folder into a wargame to print, and checks its victory thresholds by playing it.

mod base;
mod canvas;
mod check;
mod cli;
mod draw;
mod export;
mod impose;
mod kit;
mod model;
mod parts;
mod play;
mod source;
mod systems;

pub use base::{Diagnostic, Diagnostics, Level};
pub use check::{Bounds, CheckOptions, Ending, Finding, Report, Ruling};
pub use cli::run_command_line;
pub use kit::{Build, BuildOptions, BuiltFile};
pub use kit::{Calibration, Recording, Started, import, json_schema, new_scenario};
pub use kit::{Catalogue, Finish, Listing, Score};
pub use kit::{ExportTarget, Exported};
pub use kit::{LoadOptions, Preview, PreviewOptions, Project};
pub use model::{Backs, Paper, Part};
pub use play::Skill;
