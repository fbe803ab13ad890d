//! `hexpress score`.

use super::scenario::ScenarioArgs;
use super::{Done, Status, console};
use crate::base::signed;
use crate::kit::Finish;

/// Score a finished game
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hexpress score alder-ford --holds easton=red --lost red=4 --lost blue=7 --exited 3"
)]
pub struct ScoreArgs {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Who holds an objective; those not named stay with their opening holder
    #[arg(long, value_name = "OBJECTIVE=SIDE", value_parser = pair)]
    holds: Vec<(String, String)>,
    /// The combat strength that a side has lost
    #[arg(long, value_name = "SIDE=CS", value_parser = loss)]
    lost: Vec<(String, u32)>,
    /// The combat strength that left the map; with several exits, once for each in order
    #[arg(long, value_name = "CS")]
    exited: Vec<u32>,
    /// The exit ended the game blocked
    #[arg(long)]
    exit_blocked: bool,
    /// Victory points that a side has scored in other ways, such as turn by turn
    #[arg(long, value_name = "SIDE=VP", value_parser = points)]
    points: Vec<(String, i32)>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl ScoreArgs {
    pub fn run(self) -> Done {
        let project = self.scenario.load_one()?;
        let score = project.score(&Finish {
            holds: self.holds,
            lost: self.lost,
            exited: self.exited,
            exit_blocked: self.exit_blocked,
            points: self.points,
        })?;
        console::report(&score.warnings);
        let ending = score.ending;
        let (margin, grade) = (signed(ending.margin), ending.grade.as_deref().unwrap_or_default());
        let winner = project.scenario.sides.iter().find(|side| ending.winner.as_ref() == Some(&side.id));
        match winner {
            _ if self.json => console::json(&ending),
            Some(side) => console::result(format_args!("Margin {margin}: {grade} victory for {}", side.name)),
            None => console::result(format_args!("Margin {margin}: a draw")),
        }
        Ok(Status::Done)
    }
}

fn pair(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write a name, `=` and a value")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

fn loss(text: &str) -> Result<(String, u32), String> {
    let (side, strength) = pair(text)?;
    Ok((side, strength.parse().map_err(|_| format!("`{strength}` is not a whole number of strength points"))?))
}

fn points(text: &str) -> Result<(String, i32), String> {
    let (side, points) = pair(text)?;
    Ok((side, points.parse().map_err(|_| format!("`{points}` is not a whole number of points"))?))
}
