//! Scores a game that people have finished.

use super::Project;
use crate::base::{Diagnostic, Diagnostics, Level, Log, suggest};
use crate::check::{Ending, band_grades};
use crate::model::{FinalCount, Scenario, SideId};
use crate::play::Grade;

/// How a game ended. Whatever is not given stays as it was at the start.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Finish {
    /// Objectives and the sides that hold them, by their ids or names in any case.
    pub holds: Vec<(String, String)>,
    /// Sides by their ids or names, and the strength that each has lost.
    pub lost: Vec<(String, u32)>,
    /// The strength that left by each exit, in the order of the `[[exit]]` tables.
    pub exited: Vec<u32>,
    /// Whether the exits that can be blocked are.
    pub exit_blocked: bool,
    /// Sides by their ids or names, and the points that each has scored in other ways, in a game that has such.
    pub points: Vec<(String, i32)>,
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
        let own = self.system.score(&tally, &log);
        if own.is_none() && tally.points.is_some() {
            log.push(Diagnostic::usage("this game has no other points").with_hint("leave out `--points`"));
        }
        let warnings = log.finish()?;
        let margin = scenario.margin(&tally.holders, tally.lost, &tally.exited, |_| finish.exit_blocked);
        let mut held = scenario.objectives.iter().zip(&tally.holders);
        let sudden = held.find_map(|(objective, &holder)| {
            objective.sudden_death.filter(|&side| holder == Some(side) && holder != objective.holder)
        });
        let by_margin = || Some(band_grades(scenario).swap_remove(victory.band(margin)?));
        let (margin, grade) = own.unwrap_or_else(|| (margin, sudden.map(Grade::sudden_death).or_else(by_margin)));
        let grade = grade.ok_or_else(|| {
            let message = format!("the victory table has no result for a margin of {margin}");
            Diagnostic::usage(message).with_hint("`hexpress check` lists its gaps")
        })?;
        Ok(Score { ending: Ending::new(scenario, margin, Some(&grade)), warnings })
    }
}

fn tally(scenario: &Scenario, finish: &Finish, log: &Log) -> FinalCount {
    let fault = |message: String, hint: &str| log.push(Diagnostic::usage(message).with_hint(hint));
    let find = |what: &str, given: &str, known: Vec<(&String, &String)>| {
        let lower = given.to_lowercase();
        let found = (known.iter().position(|(id, _)| *id == given))
            .or_else(|| known.iter().position(|(id, _)| id.to_lowercase() == lower))
            .or_else(|| {
                // A name that two things share picks neither.
                let mut named = (0..known.len()).filter(|&index| known[index].1.to_lowercase() == lower);
                named.next().filter(|_| named.next().is_none())
            });
        if found.is_none() {
            fault(format!("unknown {what} `{given}`"), &suggest(given, known.iter().map(|(id, _)| id)));
        }
        found
    };
    let side = |given: &str| find("side", given, scenario.sides.iter().take(2).map(|it| (&it.id, &it.name)).collect());
    let mut tally = FinalCount::opening(scenario);
    let mut given = vec![None; scenario.objectives.len()];
    for (name, holder) in &finish.holds {
        let objective = find("objective", name, scenario.objectives.iter().map(|it| (&it.id, &it.name)).collect());
        if let Some((objective, holder)) = objective.zip(side(holder)) {
            if given[objective].replace(holder).is_some_and(|earlier| earlier != holder) {
                fault(format!("`{name}` is given two holders"), "name each objective once");
            }
            tally.holders[objective] = Some(SideId(holder as u8));
        }
    }
    for (id, strength) in &finish.lost {
        if let Some(side) = side(id) {
            tally.lost[side] = tally.lost[side].saturating_add(*strength);
        }
    }
    for (id, points) in &finish.points {
        if let Some(side) = side(id) {
            let total = &mut tally.points.get_or_insert_default()[side];
            *total = total.saturating_add(*points);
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
    warn_of_excess(scenario, &tally, log);
    tally
}

fn warn_of_excess(scenario: &Scenario, tally: &FinalCount, log: &Log) {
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
