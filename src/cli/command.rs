//! Reads the arguments, and runs the command that they name.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::{
    Done, Status, build, calibrate, check, console, edit, export, list, manual, play, replay, schema, score, start,
    templates, watch,
};

/// Turns a scenario folder into a wargame to print, and checks its victory thresholds by playing it.
#[derive(Parser)]
#[command(name = "hexpress", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// A command's help is the comment on its arguments.
#[derive(Subcommand)]
enum Command {
    Build(build::BuildArgs),
    Check(check::CheckArgs),
    Score(score::ScoreArgs),
    Replay(replay::ReplayArgs),
    Calibrate(calibrate::CalibrateArgs),
    New(start::NewArgs),
    List(list::ListArgs),
    Watch(watch::WatchArgs),
    Edit(edit::EditArgs),
    Play(play::TableArgs),
    Import(start::ImportArgs),
    Export(export::ExportArgs),
    Templates(templates::TemplatesArgs),
    Schema(schema::SchemaArgs),
    Completions(manual::Completions),
    Man(manual::Manual),
}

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
        Command::Edit(args) => args.run(),
        Command::Play(args) => args.run(),
        Command::Import(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Templates(args) => args.run(),
        Command::Schema(args) => args.run(),
        Command::Completions(args) => args.run(Cli::command()),
        Command::Man(args) => args.run(Cli::command()),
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
