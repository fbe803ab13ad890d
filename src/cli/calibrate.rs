//! `hexpress calibrate`.

use super::check::PlayArgs;
use super::scenario::ScenarioArgs;
use super::{Done, Status, console};
use crate::check::verdict::columns;
use crate::check::wording::{grade_label, margin_range, percent};
use crate::model::Scenario;
use crate::play::Grade;

/// Propose a line and grades from simulated play
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hexpress calibrate my-battle --write")]
pub struct CalibrateArgs {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    play: PlayArgs,
    /// Put the proposal into the scenario's file, keeping its comments
    #[arg(long)]
    write: bool,
    /// Print the proposal as JSON
    #[arg(long)]
    json: bool,
}

impl CalibrateArgs {
    pub fn run(self) -> Done {
        let project = self.scenario.load_one()?;
        if self.write {
            project.own_file()?;
        }
        let calibration = project.calibrate(&self.play.options())?;
        if self.json {
            console::json(&calibration);
        } else {
            console::result(format_args!("As written:\n{}\n", table(&project.scenario, &calibration.before)));
            if !calibration.after.is_empty() {
                console::result(format_args!(
                    "As proposed, tried afresh:\n{}\n",
                    table(&project.scenario, &calibration.after)
                ));
            }
            let table = if project.scenario_id().is_some() { "scenario.victory" } else { "victory" };
            console::result(format_args!("[{table}]\n{}", calibration.to_toml()));
        }
        if let Some((grade, share)) = calibration.common_top() {
            console::remark(format_args!(
                "note: {} of games are still `{grade}`, as both sides must be able to reach it; strengthen the weaker \
                 side, or give each side its own thresholds with `[[victory.band]]`",
                percent(share)
            ));
        }
        if self.write {
            console::remark(format_args!("wrote {}", project.apply_calibration(&calibration)?.display()));
        }
        Ok(Status::Done)
    }
}

fn table(scenario: &Scenario, shares: &[(Grade, f64)]) -> String {
    let row = |(grade, share): &(Grade, f64)| {
        vec![grade_label(scenario, grade), margin_range(&scenario.words, grade.from, grade.to), percent(*share)]
    };
    columns(&shares.iter().map(row).collect::<Vec<_>>(), |column| column == 2)
}
