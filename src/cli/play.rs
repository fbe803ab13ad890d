//! `hexpress play`.

use super::scenario::ScenarioArgs;
use super::{Done, Status, console};
use crate::base::Diagnostic;
use crate::desk::{DeskUse, Preview, PreviewOptions};

/// Play a game in a browser, against a bot or a friend
#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  hexpress play alder-ford")]
pub struct TableArgs {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The port on 127.0.0.1; 0 for any free one [default: 4396, or another if it is in use]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl TableArgs {
    pub fn run(self) -> Done {
        let project = self.scenario.load()?;
        if project.subject().game.is_none() {
            return Err(Diagnostic::usage(format!("{} is not a game that hexpress plays", project.title()))
                .with_hint("`hexpress export --to vassal` makes a table on which people can play it")
                .into());
        }
        let options = PreviewOptions { port: self.port, games: 0 };
        let table = Preview::serve(DeskUse::Play, &self.scenario.scenario, &self.scenario.options(), &options)?;
        console::result(table.url());
        console::remark("Open that address in a browser. Ctrl-C stops the game, which the browser keeps.");
        table.wait();
        Ok(Status::Done)
    }
}
