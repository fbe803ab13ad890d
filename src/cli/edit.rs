//! `hexpress edit`.

use std::path::PathBuf;

use super::{Done, Status, console};
use crate::desk::{DeskUse, Preview, PreviewOptions};
use crate::kit::LoadOptions;

/// Edit, check, print and play a scenario in a browser
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  hexpress edit my-battle\n  hexpress edit alder-ford --port 8000")]
pub struct EditArgs {
    /// A scenario, or a folder for a new one. A built-in game, a zip file or a spreadsheet is copied at its first change
    /// to a folder named after it
    #[arg(default_value = ".")]
    scenario: PathBuf,
    /// Let the scenario read files in this folder as well as its own
    #[arg(long, value_name = "DIR")]
    allow_read: Vec<PathBuf>,
    /// The port on 127.0.0.1; 0 for any free one [default: 4396, or another if it is in use]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl EditArgs {
    pub fn run(self) -> Done {
        let load = LoadOptions { allow_read: self.allow_read, ..LoadOptions::default() };
        let editor =
            Preview::serve(DeskUse::Edit, &self.scenario, &load, &PreviewOptions { port: self.port, games: 0 })?;
        console::result(editor.url());
        console::remark(format_args!(
            "Open that whole address in a browser. Changes are saved in {}. Ctrl-C stops the editor.",
            editor.folder()
        ));
        editor.wait();
        Ok(Status::Done)
    }
}
