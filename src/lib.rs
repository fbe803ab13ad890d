//! Turns a scenario folder into a wargame to print, and checks its victory thresholds by playing it.
//!
//! Load a [`Project`], and then check, build, score or export it:
//!
//! ```
//! use hexpress::{BuildOptions, CheckOptions, LoadOptions, Part, Project};
//!
//! # #[cfg(not(feature = "cli"))] fn main() {}
//! # #[cfg(feature = "cli")]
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
//! | `check` | [`Project::proof_read`], [`Project::check`], [`Project::check_against`], [`Project::check_kit`], [`Project::check_records`], [`Project::save_evidence`], [`Project::write_plans`] |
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
//!
//! # Without a disk
//!
//! [`Project::load_from_memory`], [`Project::build_in_memory`] and [`Project::export_in_memory`] take and return bytes.
//!
//! The default feature, `cli`, brings the command line, the preview server, threads and the disk. With
//! `default-features = false` the work is done on the caller's thread, with the same results, and these are absent:
//! [`Project::build`], [`Project::export`], [`Project::check_kit`], [`Project::check_records`], [`Project::save_evidence`],
//! [`Project::write_plans`], [`Project::apply_calibration`], [`Recording`], [`Preview`], [`PreviewOptions`], [`Started`], [`new_scenario`],
//! [`import`], [`copy_templates`] and [`run_command_line`]. [`Project::load`] then knows only the built-in scenarios, and
//! an option that names a file is an error. A program that needs any of those and turns default features off must ask
//! for `features = ["cli"]`.

#![warn(missing_docs, missing_debug_implementations, unnameable_types)]
// Some of the core serves only the commands. The default build is the one that reports what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod base;
mod canvas;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod desk;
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
pub use check::{Bounds, CheckOptions, Effort, Ending, Finding, Report, Ruling};
#[cfg(feature = "cli")]
pub use cli::run_command_line;
#[cfg(feature = "cli")]
pub use desk::{Preview, PreviewOptions};
pub use export::ExportFormat;
pub use kit::{
    Build, BuildOptions, BuiltFile, Calibration, Catalogue, ExportOptions, Exported, Finish, Listing, LoadOptions,
    Project, Score, built_in_templates, json_schema,
};
#[cfg(feature = "cli")]
pub use kit::{Recording, Started, copy_templates, import, new_scenario};
pub use model::{Backs, Paper, Part};
pub use play::Skill;
