//! The small decisions: losses, retreats, advances, setting up and replacements.

use super::errands::{Briefing, Errands};
use crate::systems::classic::engine::{ATTACKERS, ClassicAction, Pending, UnitIndex, Whereabouts};
use crate::systems::classic::rules::{Compulsion, GRAINS};
use crate::systems::shared::hex::HexId;

/// Adds the actions that are worth weighing. Of the units that could be placed, it takes the strongest.
pub fn list(briefing: Briefing<'_>, actions: &mut Vec<ClassicAction>) {
    let Briefing { bots, state, side, .. } = briefing;
    let worth =
        |unit: &UnitIndex| bots.worth[usize::from(*unit)][usize::from(state.unit(*unit).lost.saturating_sub(1))];
    let mut units: Vec<UnitIndex> = match state.pending.last() {
        Some(Pending::SetUp(_)) => bots.unplaced(state, side).collect(),
        Some(_) => return bots.choices(state, true, actions),
        None => {
            actions.push(ClassicAction::Done);
            actions.extend(state.army(side).filter(|&it| bots.can_restore(state, it)).map(ClassicAction::Restore));
            state.army(side).filter(|&unit| state.unit(unit).is == Whereabouts::Eliminated).collect()
        }
    };
    units.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    let cells =
        |unit| if state.pending.is_empty() { bots.return_cells(state, unit) } else { bots.set_up_cells(state, unit) };
    if let Some((unit, cells)) = units.into_iter().map(|unit| (unit, cells(unit))).find(|(_, cells)| !cells.is_empty())
    {
        actions.extend(cells.into_iter().map(|cell| ClassicAction::Place(unit, cell)));
    }
}

/// The best of `actions`, which are those open now.
pub fn choose(briefing: Briefing<'_>, errands: &Errands, actions: &[ClassicAction]) -> ClassicAction {
    let Briefing { bots, state, side, stakes, tastes } = briefing;
    let place = |unit, cell| standing(briefing, errands, unit, cell);
    let merit = |action: &ClassicAction| match *action {
        ClassicAction::Lose(unit) if state.pending.last() == Some(&Pending::Match) => -cost_of_matching(briefing, unit),
        ClassicAction::Lose(unit) => -stakes.step_value(state, unit),
        ClassicAction::Retreat(unit, cell) if state.unit(unit).owner != side => -place(unit, cell),
        ClassicAction::Retreat(unit, cell) if actions[0] == ClassicAction::Stay => {
            place(unit, cell) - place(unit, state.unit(unit).cell)
        }
        ClassicAction::Retreat(unit, cell) => place(unit, cell),
        ClassicAction::Advance(unit, _) if errands.of[usize::from(unit)].stays => -1.0,
        ClassicAction::Advance(unit, cell) => {
            place(unit, cell) - place(unit, state.unit(unit).cell) + tastes.advance * stakes.value(state, unit)
        }
        ClassicAction::Restore(unit) => {
            let (worth, cell) = (bots.worth[usize::from(unit)], state.unit(unit).cell);
            let is_at_stake =
                bots.theatre.objectives_at[usize::from(cell)].iter().any(|&it| stakes.objectives[it] > 0.0);
            (worth[0] - worth[1]) * (1.0 + 0.3 * f32::from(state.is_zoned(side, cell)) + f32::from(is_at_stake))
        }
        ClassicAction::Place(unit, cell) => {
            let worth = bots.worth[usize::from(unit)][usize::from(state.unit(unit).lost.saturating_sub(1))];
            let nearest = stakes.prizes.iter().map(|prize| bots.turns_to(prize.bearing, unit, cell)).reduce(f32::min);
            let is_front = state.is_zoned(side, cell)
                && bots.rules.fights.compulsory == Compulsion::None
                && state.turn == bots.scenario.schedule.first_turn();
            worth * (1.0 + 0.2 * f32::from(is_front)) / (1.0 + 0.3 * nearest.unwrap_or(0.0).min(9.0))
                + 0.05 * place(unit, cell).max(-worth)
        }
        _ => 0.0,
    };
    let sign = if tastes.is_yielding { -1.0 } else { 1.0 };
    // Of equals the last is chosen, and the first action does least.
    actions
        .iter()
        .rev()
        .map(|action| (sign * merit(action), *action))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(ClassicAction::Done, |it| it.1)
}

/// What an exchange will cost in all, if its next step comes from `unit`.
fn cost_of_matching(briefing: Briefing<'_>, unit: UnitIndex) -> f32 {
    let Briefing { bots, state, stakes, .. } = briefing;
    let weight = |unit: UnitIndex| [0, 1].map(|more| bots.exchange_weight(state, unit, state.unit(unit).lost + more));
    let step = |unit: UnitIndex| weight(unit)[0] - weight(unit)[1];
    let left = state.clash.unmatched - step(unit);
    let closing = bots
        .survivors(state, ATTACKERS)
        .filter(|&it| it != unit && step(it) >= left)
        .map(|it| stakes.step_value(state, it));
    let by_weight = 1.3 * stakes.value(state, unit) * left as f32 / weight(unit)[0].max(GRAINS) as f32;
    stakes.step_value(state, unit) + if left <= 0 { 0.0 } else { closing.reduce(f32::min).unwrap_or(by_weight) }
}

/// How well a unit of either side would stand in a hex, by a quick look round it.
fn standing(briefing: Briefing<'_>, errands: &Errands, unit: UnitIndex, cell: HexId) -> f32 {
    let Briefing { bots, state, side, stakes, tastes } = briefing;
    let (owner, theatre, value) = (state.unit(unit).owner, &bots.theatre, stakes.value(state, unit));
    let (mut threat, mut enemies) = (0, 0);
    for enemy in state.on_map(owner.enemy()) {
        let distance = theatre.map.distance(cell, state.unit(enemy).cell);
        if let Some(share) = [4, 4, 3, 1].get(distance as usize) {
            threat += bots.attack_of(state, enemy) * share / 4;
            enemies += u32::from(distance <= 2);
        }
    }
    let around = theatre.map.around[usize::from(cell)];
    let friends =
        around.iter().filter(|&&it| state.stack(it).any(|it| it != unit && state.unit(it).owner == owner)).count();
    let company: i64 = state.stack(cell).filter(|&it| it != unit).map(|it| bots.defence_of(state, it)).sum();
    let (protection, crt) = (theatre.protection[usize::from(cell)][owner.index()], &bots.rules.crt);
    let defence = (bots.defence_of(state, unit) + company) * i64::from(protection.multiply.0) / 12;
    let column =
        crt.column(threat * 2 / 3, defence, enemies.min(3) as usize).and_then(|it| crt.shifted(it, -protection.cover));
    let open = around.iter().filter(|&&it| bots.is_safe(state, owner, it, bots.rules.retreat.zoc)).count();
    let trapped = if enemies < 2 { 0.0 } else { (0.9 - 0.15 * open as f32 - 0.2 * friends as f32).max(0.0) };
    let risk = column.filter(|_| threat > 0).map(|column| bots.risks[column]).unwrap_or_default();
    let is_last_word = stakes.turns_left == 0.0 && owner != bots.rules.first();
    let fear = f32::from(!is_last_word)
        * value
        * (risk.wiped + 0.5 * (risk.bled + risk.routed) + trapped * (risk.driven + risk.routed));
    let worth_of = |&it: &usize| {
        let is_kept = state.holders[it] == Some(owner) && !bots.rules.victory.by_standing;
        stakes.holding(it, if is_kept { tastes.garrison } else { tastes.capture })
    };
    let prize: f32 = theatre.objectives_at[usize::from(cell)].iter().map(worth_of).sum();
    // An enemy is best driven away from whatever matters.
    let bearing = if owner == side {
        errands.of[usize::from(unit)].bearing
    } else {
        stakes.prizes.iter().max_by(|a, b| a.value.total_cmp(&b.value)).map(|it| it.bearing)
    };
    let march = bearing.map_or(0.0, |bearing| bots.turns_to(bearing, unit, cell).min(50.0));
    prize - tastes.danger * fear - tastes.pull * value * march + tastes.line * bots.average * friends as f32
}
