//! The result of a game that people have finished.

use super::engine::Classic;
use super::rules::{CountKind, Requirement};
use crate::base::{Diagnostic, Level, Log};
use crate::check::band_grades;
use crate::model::FinalCount;
use crate::play::{Grade, SIDES};

/// The margin and the grade. Losses and exits are taken to be in whatever the game counts them in.
pub fn score(game: &Classic, finish: &FinalCount, log: &Log) -> (i32, Option<Grade>) {
    let (counts, victory) = (&game.rules.counts, &game.rules.victory);
    let is_told = |at: usize| {
        let count = &counts[at];
        count.kind == CountKind::Held || (count.is_running() && count.types.is_empty() && count.turns == (1, u32::MAX))
    };
    let told = |at: usize| {
        let count = &counts[at];
        let exits = game.scenario.exits.iter().zip(&finish.exited).enumerate();
        let left = exits.filter(|(at, (exit, _))| exit.side == count.side && count.exit.is_none_or(|only| only == *at));
        match count.kind {
            _ if !is_told(at) => 0,
            CountKind::Held => {
                count.objectives.iter().filter(|&&it| finish.holders[it] == Some(count.side)).count() as i32
            }
            CountKind::Exited => left.fold(0, |sum: i32, (_, (_, &left))| sum.saturating_add_unsigned(left)),
            _ => finish.lost[count.troops_of().index()].try_into().unwrap_or(i32::MAX),
        }
    };
    let warn =
        |message: &str, hint: &str| log.push(Diagnostic::usage(message).with_level(Level::Warning).with_hint(hint));
    if finish.points.is_none() && victory.awards.iter().any(|award| award.each_turn || !is_told(award.count)) {
        let hint = "add them up, and give them as `--points SIDE=VP`";
        warn("this game has points that do not follow from objectives, losses and exits at the end", hint);
    }
    let points =
        SIDES.map(|side| game.awarded(side, false, &told) + i64::from(finish.points.unwrap_or_default()[side.index()]));
    let count = |at: usize| {
        if counts[at].kind == CountKind::Points { points[counts[at].side.index()] as i32 } else { told(at) }
    };
    let is_untold = |at: usize| !is_told(at) && counts[at].kind != CountKind::Points;
    if victory
        .wins
        .iter()
        .flat_map(|win| &win.needs)
        .any(|need| matches!(*need, Requirement::Between(at, ..) if is_untold(at)))
    {
        warn(
            "a win in this game depends on more than objectives, losses and exits",
            "read the booklet's list of wins too",
        );
    }
    let lasting = game.rules.conditions.iter().enumerate().filter(|(_, it)| !it.once.is_empty());
    let conditions = lasting.fold(0, |all, (at, it)| all | u64::from(Classic::all_hold(&it.once, &count, all)) << at);
    let margin = game.margin_of(points);
    let by_margin = || Some(band_grades(&game.scenario).swap_remove(game.scenario.victory.as_ref()?.band(margin)?));
    (margin, game.achieved(&count, conditions, true).map(|win| win.grade()).or_else(by_margin))
}
