//! What the checker can know without playing: bounds, names, and what is out of reach or can be shut out.

use std::collections::BinaryHeap;

use super::bots::{MarginBots, lockouts};
use super::engine::{HexId, Margin};
use super::unplayed;
use crate::check::wording::listed;
use crate::check::{Bounds, Finding, Subject};
use crate::model::SideId;
use crate::play::SIDES;
use crate::source::TemplateContext;

/// Everything that the checker is told.
pub fn subject(game: &MarginBots) -> Subject<'_> {
    Subject {
        bounds: Some(Bounds::of(&game.scenario, &|unit| game.pieces[unit].movement > 0)),
        findings: unplayed::finding(&game.rules, &game.scenario.roster)
            .into_iter()
            .chain(out_of_reach(game))
            .chain(locked_out(game))
            .collect(),
        names: names(game),
        game: Some(game),
        ..Subject::default()
    }
}

/// `min_activations.SIDE` and `max_activations.SIDE`, over every turn and every loss of supply.
fn names(game: &Margin) -> TemplateContext {
    let (scenario, mut names) = (&game.scenario, TemplateContext::default());
    for (at, side) in scenario.sides.iter().enumerate() {
        let id = Some(SideId(at as u8));
        let all = scenario.roster.units.iter().filter(|unit| unit.side == id).count() as u32;
        let supplies = scenario.objectives.iter().filter(|objective| objective.holder == id);
        let cost = supplies.fold(0, |sum: u32, objective| sum.saturating_add(objective.costs_activations));
        let each_turn = || (1..=scenario.schedule.turns).map(|turn| side.activations_on(turn));
        let least = each_turn().map(|count| count.map_or(all, |count| count.saturating_sub(cost))).min();
        names.set(&format!("min_activations.{}", side.id), least.unwrap_or(0));
        let most = each_turn().map(|count| count.unwrap_or(all)).max();
        names.set(&format!("max_activations.{}", side.id), most.unwrap_or(0));
    }
    names
}

fn out_of_reach(game: &Margin) -> Vec<Finding> {
    let scenario = &game.scenario;
    let spare = SIDES.map(|side| spare_points(game, side));
    let within =
        |side: SideId, cells: &[HexId], points| cells.iter().any(|&it| spare[side.index()][usize::from(it)] >= points);
    let advice = "move it or a unit nearer, open a way to it, or add turns";
    let mut findings = Vec::new();
    for (at, objective) in scenario.objectives.iter().enumerate() {
        let brought = |side| scenario.schedule.defections.iter().any(|it| it.to == side && it.brings.contains(&at));
        let mut takers = SIDES.into_iter().filter(|&side| objective.holder != Some(side));
        if !takers.any(|side| brought(side) || within(side, &game.sites[at].cells, 0)) {
            let who = objective.holder.map_or("either side", |holder| &scenario.side(holder.enemy()).name);
            let message = format!("no unit of {who} can reach {} by the last turn: {advice}", objective.name);
            findings.push(Finding::warning("objective-unreachable", message));
        }
    }
    for (exit, cells) in scenario.exits.iter().zip(&game.exits) {
        if !within(exit.side, cells, 1) {
            let (who, hex) = (&scenario.side(exit.side).name, cells.first().map(|&cell| game.ground.name(cell)));
            let place = exit.name.clone().or(hex).unwrap_or_default();
            let message = format!("no unit of {who} can leave by the exit ({place}) by the last turn: {advice}");
            findings.push(Finding::warning("exit-unreachable", message));
        }
    }
    findings
}

fn locked_out(game: &MarginBots) -> Vec<Finding> {
    let (scenario, units) = (&game.scenario, &game.scenario.roster.units);
    let mut findings = Vec::new();
    for side in SIDES {
        for lockout in lockouts(game, side).into_iter().filter(|it| !it.can_be_hindered(game)) {
            let name = |unit: u16| units[usize::from(unit)].name.as_str();
            let arrivals: Vec<&str> = lockout.arrivals.iter().map(|&unit| name(unit)).collect();
            let post = |&(unit, cell): &(u16, HexId)| format!("{} in {}", name(unit), game.ground.name(cell));
            let message = format!(
                "{} can keep {}, due on turn {}, off the map unless hindered: with {}, no hex is free to come on; let the arrival \
                 come sooner or further from the enemy, or raise `rules.entry_spread`",
                scenario.side(side.enemy()).name,
                listed(&arrivals, 6),
                game.piece(lockout.arrivals[0]).arrives,
                listed(&lockout.posts.iter().map(post).collect::<Vec<_>>(), usize::MAX),
            );
            findings.push(Finding::warning("arrival-blockable", message));
        }
    }
    findings
}

/// For each cell, the most movement points that a unit of `side` could have left on reaching it,
/// unopposed and moving on every turn that it might; negative if none can.
fn spare_points(game: &Margin, side: SideId) -> Vec<i32> {
    let mut starts = starts(game, side);
    starts.sort_unstable();
    let mut best = vec![-1; game.ground.tiles.len()];
    for alike in starts.chunk_by(|a, b| a.0 == b.0) {
        let movement = alike[0].0;
        let mut spare = vec![-1; best.len()];
        let mut open: BinaryHeap<(i32, HexId)> = alike.iter().map(|&(_, points, cell)| (points, cell)).collect();
        while let Some((points, cell)) = open.pop() {
            if points <= spare[usize::from(cell)] {
                continue;
            }
            spare[usize::from(cell)] = points;
            let ways = game.ground.ways(cell);
            // One hex a turn is always allowed, so no step costs more than a turn's points.
            let steps =
                ways.to.into_iter().zip(ways.cost).map(|(to, cost)| (points - i32::from(cost.min(movement)), to));
            open.extend(
                steps.filter(|&(left, to)| movement > 0 && to != game.ground.void && left > spare[usize::from(to)]),
            );
        }
        best.iter_mut().zip(spare).for_each(|(best, spare)| *best = spare.max(*best));
    }
    best
}

/// Each unit that may ever serve `side`: its movement points, all that it could spend, and its first cell.
fn starts(game: &Margin, side: SideId) -> Vec<(u8, i32, HexId)> {
    let schedule = &game.scenario.schedule;
    let units = game.scenario.roster.units.iter().zip(&game.pieces);
    let served = units.filter_map(|(unit, piece)| {
        let defection = schedule.defections.iter().find(|group| unit.group.as_ref() == Some(&group.group));
        let first = match defection {
            Some(group) if group.idle => (group.to == side).then_some(group.rolls.from_turn)?,
            // It may march for its old side before it goes over.
            Some(group) if group.to == side => 1,
            _ => (unit.side == Some(side)).then_some(1)?,
        };
        let turns = (schedule.turns + 1).checked_sub(first.max(unit.arrives.unwrap_or(1)))?;
        let points = i32::from(piece.movement) * turns as i32 - i32::from(unit.arrives.is_some());
        Some((piece.movement, points.max(0), game.ground.cell(unit.hex?)))
    });
    served.collect()
}
