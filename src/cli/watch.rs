//! `hexpress watch`.

use super::scenario::ScenarioArgs;
use super::{Done, Status, console};
use crate::base::limits;
use crate::desk::{Preview, PreviewOptions};

/// Show a scenario in a browser, and redraw it at each save
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  hexpress watch my-battle\n  hexpress watch units.xlsx --port 8000")]
pub struct WatchArgs {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The port on 127.0.0.1; 0 for any free one [default: 4396, or another if it is in use]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Simulated games behind the verdict; 0 for the exact checks alone
    #[arg(long, value_name = "N", default_value_t = PreviewOptions::default().games)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(limits::GAMES)))]
    games: u32,
}

impl WatchArgs {
    pub fn run(self) -> Done {
        let options = PreviewOptions { port: self.port, games: self.games };
        let preview = Preview::start(&self.scenario.scenario, &self.scenario.options(), &options)?;
        console::result(preview.url());
        console::remark("Open that address in a browser. Ctrl-C stops the preview.");
        preview.wait();
        Ok(Status::Done)
    }
}
