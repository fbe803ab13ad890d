//! Answers the Play tab.
//!
//! Nothing is kept between requests: the page holds a [`Sitting`], and each request plays its moves again. Every rule
//! comes from the game's `Session`, and every picture from the kit.

mod art;
mod files;
mod log;
mod sitting;
mod table;
#[cfg(test)]
mod tests;

use serde::Deserialize;
use serde_json::{Value, json};

use self::sitting::{Sitting, playable};
use self::table::Going;
use crate::base::{Diagnostic, Diagnostics};
use crate::check::best_plans;
use crate::kit::Project;

/// What the Play tab asks, named by its `do`. Sides and units are indices.
#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum PlayRequest {
    /// What is the same in every game: the sides, their plans, the units, the pictures and the booklet's cases.
    About,
    /// The id of a plan for each side, drawn from its best mix.
    Plans { seed: u32 },
    /// Plays on, and shows the table.
    Go(Going),
    /// What the planner would do next.
    Hint { game: Sitting },
    /// Why a unit is offered nothing, or nothing in a hex.
    Why { game: Sitting, unit: usize, hex: Option<String> },
    /// The game as a recorded game.
    Save { game: Sitting },
    /// The moves and players of a recorded game.
    Open { name: String, text: String },
    /// Where a case stands in the booklet.
    Page { case: String },
}

/// The answer to one request. An error is a request that does not fit the game, such as a damaged record.
pub fn answer(project: &Project, request: PlayRequest) -> Result<Value, Diagnostics> {
    let scenario = &project.scenario;
    Ok(match request {
        PlayRequest::About => art::about(project)?,
        PlayRequest::Plans { seed } => json!(best_plans(playable(project)?, seed.into())),
        PlayRequest::Go(going) => table::go(project, going)?,
        PlayRequest::Hint { game } => table::hint(project, &game)?,
        PlayRequest::Why { game, unit, hex } => {
            let missing = |what: String| Diagnostic::usage(format!("there is no {what}")).with_hint("reload the page");
            scenario.roster.units.get(unit).ok_or_else(|| missing(format!("unit {unit}")))?;
            let parse = |name: String| {
                scenario
                    .board
                    .as_ref()
                    .and_then(|it| it.grid.parse(&name))
                    .ok_or_else(|| missing(format!("hex {name}")))
            };
            json!(game.resume(project, false)?.objection(scenario, unit, hex.map(parse).transpose()?))
        }
        PlayRequest::Save { game } => files::save(project, game)?,
        PlayRequest::Open { name, text } => files::open(project, name, text)?,
        PlayRequest::Page { case } => art::place_of(project, &case)?,
    })
}
