//! `hexpress replay`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Done, Status, console};
use crate::base::signed;
use crate::check::verdict::columns;
use crate::kit::{LoadOptions, Recording};
use crate::play::{Event, ReplayedTurn};

/// Re-run a recorded game, checking each move, and draw it turn by turn
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hexpress replay output/alder-ford/check/red-tactical.json --out game")]
pub struct ReplayArgs {
    /// A recorded game, as `hexpress check` writes them
    file: PathBuf,
    /// The scenario that it was played in, if that has moved
    #[arg(long, value_name = "SCENARIO")]
    scenario: Option<PathBuf>,
    /// Which of the game's several scenarios it was, if the record does not say
    #[arg(long, value_name = "ID")]
    scenario_id: Option<String>,
    /// Let the scenario read files in this folder as well as its own
    #[arg(long, value_name = "DIR")]
    allow_read: Vec<PathBuf>,
    /// Draw the game as a PDF in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl ReplayArgs {
    pub fn run(self) -> Done {
        let options =
            LoadOptions { allow_read: self.allow_read, scenario_id: self.scenario_id, ..LoadOptions::default() };
        let recording = Recording::open(&self.file, self.scenario.as_deref(), &options)?;
        recording.staleness().into_iter().for_each(|warning| console::report(&warning.into()));
        let (replay, ending) = match recording.turns() {
            Ok(played) => played,
            Err(foul) => {
                if self.json {
                    console::json(&json!({ "ok": false, "error": foul.message(), "line": foul.line() }));
                }
                console::report(&foul.into());
                return Ok(Status::Failed);
            }
        };
        if let Some(out) = &self.out {
            console::remark(format_args!("wrote {}", recording.draw(out)?.display()));
        }
        let (scenario, moves) = (&recording.project.scenario, recording.record.moves.len());
        if self.json {
            let turn = |turn: &ReplayedTurn| json!({ "turn": turn.turn, "moves": turn.lines.len(), "margin": turn.position.margin });
            let turns: Value = replay.turns.iter().map(turn).collect();
            console::json(&json!({
                "ok": true, "moves": moves, "turns": turns, "margin": ending.margin, "winner": ending.winner, "grade": ending.grade,
            }));
            return Ok(Status::Done);
        }
        let news = |event: &Event| match *event {
            Event::Captured(objective, side) => {
                Some(format!("{} takes {}", scenario.side(side).id, scenario.objectives.get(objective)?.id))
            }
            Event::Defected(group) => Some(format!("{} goes over", scenario.schedule.defections.get(group)?.id)),
            _ => None,
        };
        let row = |turn: &ReplayedTurn| {
            let fights = turn.events.iter().filter(|event| matches!(event, Event::Fight(_))).count();
            let news: Vec<String> = turn.events.iter().filter_map(news).collect();
            vec![turn.turn.to_string(), fights.to_string(), signed(turn.position.margin), news.join("; ")]
        };
        let head = ["Turn", "Fights", "Margin", ""].map(str::to_owned).to_vec();
        let rows: Vec<Vec<String>> = [head].into_iter().chain(replay.turns.iter().map(row)).collect();
        console::result(format_args!(
            "{}\n\nall {moves} moves and rolls keep the rules: {ending}",
            columns(&rows, |column| column < 3)
        ));
        Ok(Status::Done)
    }
}
