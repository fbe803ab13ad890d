//! Turns a scenario folder into a wargame to print, and checks its victory thresholds by playing it.
//!
//! Load a [`Project`], and then check, build, score or export it:
//!
//! ```
//! use hexpress::{BuildOptions, CheckOptions, LoadOptions, Part, Project};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! // A folder, a `scenario.toml`, a spreadsheet of units, or the name of a built-in scenario.
//! let game = Project::load("alder-ford", &LoadOptions::default())?;
//!
//! let mut check = CheckOptions::default();
//! check.games = 10;
//! let report = game.check(&check)?;
//! assert!(report.ok() && report.win_rate("red").is_some());
//! println!("{}", game.verdict(&report));
//!
//! let folder = tempfile::tempdir()?;
//! let mut build = BuildOptions::default();
//! build.out = Some(folder.path().to_owned());
//! build.only = vec![Part::Counters, Part::Tables];
//! let kit = game.build(&build)?;
//! assert!(!kit.refused && kit.folder.join("counters.pdf").is_file());
//! # Ok(())
//! # }
//! ```
//!
//! | Command | In the library |
//! |---|---|
//! | `build`, `export` | [`Project::build`], [`Project::export`] |
//! | `check` | [`Project::check`], [`Project::check_against`], [`Project::check_kit`], [`Project::save_evidence`] |
//! | `score`, `replay` | [`Project::score`], [`Recording`] |
//! | `calibrate` | [`Project::calibrate`], [`Project::apply_calibration`] |
//! | `new`, `import` | [`new_scenario`], [`import`] |
//! | `templates` | [`built_in_templates`], [`copy_templates`] |
//! | `list`, `schema`, `watch` | [`Catalogue`], [`json_schema`], [`Preview`] |
//!
//! Options may gain fields, so start from their `Default` and set those that you want.
//!
//! An `Err` is bad input, and its [`Diagnostics`] display as the command line prints them. A fault in the game itself,
//! such as a victory that cannot be reached, is no `Err` but a [`Finding`].

#![warn(missing_docs, missing_debug_implementations, unnameable_types)]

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
pub use export::ExportFormat;
pub use kit::{
    Build, BuildOptions, BuiltFile, Calibration, Catalogue, ExportOptions, Exported, Finish, Listing, LoadOptions,
    Preview, PreviewOptions, Project, Recording, Score, Started, built_in_templates, copy_templates, import,
    json_schema, new_scenario,
};
pub use model::{Backs, Paper, Part};
pub use play::Skill;
