//! The command line: one file for each command, each a thin layer over `kit`.
//!
//! Results go to stdout, and progress and diagnostics to stderr.

mod build;
mod calibrate;
mod check;
mod command;
mod console;
mod edit;
mod export;
mod list;
mod manual;
mod play;
mod replay;
mod scenario;
mod schema;
mod score;
mod start;
mod status;
mod templates;
mod watch;

pub use command::run_command_line;
use status::{Done, Status};
