//! Scores a game that people have finished.

use super::Project;
use crate::base::{Diagnostic, Diagnostics, Level, Log, suggest};
use crate::check::Ending;
use crate::model::{Scenario, SideId};
use crate::systems::Tally;

/// How a game ended. Whatever is not given stays as it was at the start.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Finish {
    /// Objectives and the sides that hold them, by their ids.
    pub holds: Vec<(String, String)>,
    /// Sides by their ids, and the strength that each has lost.
    pub lost: Vec<(String, u32)>,
    /// The strength that left by each exit, in the order of the `[[exit]]` tables.
    pub exited: Vec<u32>,
    /// Whether the exits that can be blocked are.
    pub exit_blocked: bool,
}

/// The result of a finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Score {
    /// The margin, the winner and the grade.
    pub ending: Ending,
    /// Figures that no game could reach, such as more strength lost than a side has.
    pub warnings: Diagnostics,
}

impl Project {
    /// Scores a finished game by the printed victory table.
    pub fn score(&self, finish: &Finish) -> Result<Score, Diagnostics> {
        let scenario = &self.scenario;
        let victory = scenario.victory.as_ref().ok_or_else(|| {
            Diagnostic::usage(format!("`{}` has no victory table", scenario.sources.name()))
                .with_hint("`score` is for games with a `[victory]` margin")
        })?;
        let log = Log::default();
        let tally = tally(scenario, finish, &log);
        let warnings = log.finish()?;
        let margin = tally.margin(scenario);
        let mut held = scenario.objectives.iter().zip(&tally.holders);
        let sudden = held.find_map(|(objective, &holder)| {
            objective.sudden_death.filter(|&side| holder == Some(side) && holder != objective.holder)
        });
        let (winner, grade) = match (sudden, victory.band(margin)) {
            (Some(side), _) => (Some(side), "sudden-death"),
            (None, Some(band)) if victory.bands[band].winner.is_none() => (None, "draw"),
            (None, Some(band)) => (victory.bands[band].winner, victory.bands[band].name.as_str()),
            (None, None) => {
                let message = format!("the victory table has no result for a margin of {margin}");
                return Err(Diagnostic::usage(message).with_hint("`hexpress check` lists its gaps").into());
            }
        };
        let winner = winner.map(|side| scenario.side(side).id.clone());
        Ok(Score { ending: Ending { margin, winner, grade: Some(grade.to_owned()) }, warnings })
    }
}

fn tally(scenario: &Scenario, finish: &Finish, log: &Log) -> Tally {
    let fault = |message: String, hint: &str| log.push(Diagnostic::usage(message).with_hint(hint));
    let find = |what: &str, id: &str, ids: Vec<&str>| {
        let found = ids.iter().position(|known| *known == id);
        if found.is_none() {
            fault(format!("unknown {what} `{id}`"), &suggest(id, ids));
        }
        found
    };
    let side = |id: &str| find("side", id, scenario.sides.iter().take(2).map(|side| side.id.as_str()).collect());
    let mut tally = Tally::opening(scenario);
    for (at, (id, holder)) in finish.holds.iter().enumerate() {
        if finish.holds[..at].iter().any(|(earlier, other)| earlier == id && other != holder) {
            fault(format!("`{id}` is given two holders"), "name each objective once");
        }
        let objective = find("objective", id, scenario.objectives.iter().map(|it| it.id.as_str()).collect());
        if let Some((objective, holder)) = objective.zip(side(holder)) {
            tally.holders[objective] = Some(SideId(holder as u8));
        }
    }
    for (id, strength) in &finish.lost {
        if let Some(side) = side(id) {
            tally.lost[side] = tally.lost[side].saturating_add(*strength);
        }
    }
    if finish.exited.iter().skip(scenario.exits.len()).any(|&strength| strength > 0) {
        fault(
            format!("this scenario has {} exits", scenario.exits.len()),
            "give `--exited` once for each, in the order written",
        );
    }
    if finish.exit_blocked && !scenario.exits.iter().any(|exit| exit.blockable) {
        fault("this scenario has no exit that can be blocked".to_owned(), "leave out `--exit-blocked`");
    }
    tally.exited.iter_mut().zip(&finish.exited).for_each(|(exited, &strength)| *exited = strength);
    tally.blocked.fill(finish.exit_blocked);
    warn_of_excess(scenario, &tally, log);
    tally
}

fn warn_of_excess(scenario: &Scenario, tally: &Tally, log: &Log) {
    for (index, (side, &lost)) in scenario.sides.iter().zip(&tally.lost).enumerate() {
        let id = SideId(index as u8);
        let has: u64 = scenario
            .roster
            .units
            .iter()
            .filter(|unit| unit.side == Some(id))
            .filter_map(|unit| unit.strength)
            .map(u64::from)
            .sum();
        let left = scenario.exits.iter().zip(&tally.exited).filter(|(exit, _)| exit.side == id);
        let gone = u64::from(lost) + left.map(|(_, &strength)| u64::from(strength)).sum::<u64>();
        if gone > has && has > 0 {
            let message = format!("`{}` has a strength of {has}, so {gone} cannot be lost or leave", side.id);
            log.push(
                Diagnostic::usage(message)
                    .with_level(Level::Warning)
                    .with_hint("count again; the score uses the figures as given"),
            );
        }
    }
}
