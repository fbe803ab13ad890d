//! The command line: one file for each command, each a thin layer over `kit`.
//!
//! Results go to stdout, and progress and diagnostics to stderr.

mod build;
mod calibrate;
mod check;
mod console;
mod export;
mod list;
mod manual;
mod replay;
mod scenario;
mod schema;
mod score;
mod start;
mod templates;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::base::Diagnostics;

/// Turns a scenario folder into a wargame to print, and checks its victory thresholds by playing it.
#[derive(Parser)]
#[command(name = "hexpress", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Each command is `Name(name::Args)`, documented on its `Args`, with `fn run(self) -> Done`.
#[derive(Subcommand)]
enum Command {
    Build(build::Args),
    Check(check::Args),
    Score(score::Args),
    Replay(replay::Args),
    Calibrate(calibrate::Args),
    New(start::NewArgs),
    List(list::Args),
    Watch(watch::Args),
    Import(start::ImportArgs),
    Export(export::Args),
    Templates(templates::Args),
    Schema(schema::Args),
    Completions(manual::Completions),
    Man(manual::Manual),
}

/// How a command that understood its input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    /// Exit status 0.
    Done,
    /// The check or preflight found an error: exit status 1.
    Failed,
}

/// What a command returns. An error is bad input or usage: exit status 2.
type Done = Result<Status, Diagnostics>;

/// Runs the `hexpress` command with this process's arguments.
///
/// This is the whole of the binary. It takes over Ctrl-C, and may end the process.
pub fn run_command_line() -> ExitCode {
    // If no handler can be set, Ctrl-C still ends the run, and the next one clears what was staged.
    let _ = ctrlc::set_handler(|| {
        crate::kit::abandon_writes();
        std::process::exit(130);
    });
    let done: Done = match Cli::parse().command {
        Command::Build(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Score(args) => args.run(),
        Command::Replay(args) => args.run(),
        Command::Calibrate(args) => args.run(),
        Command::New(args) => args.run(),
        Command::List(args) => args.run(),
        Command::Watch(args) => args.run(),
        Command::Import(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Templates(args) => args.run(),
        Command::Schema(args) => args.run(),
        Command::Completions(args) => args.run(),
        Command::Man(args) => args.run(),
    };
    match done.and_then(|status| Ok(console::finish().map(|()| status)?)) {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::from(1),
        Err(diagnostics) => {
            console::report(&diagnostics);
            ExitCode::from(2)
        }
    }
}
