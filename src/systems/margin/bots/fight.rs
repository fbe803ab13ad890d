//! The planner's choices once it has moved: attacks, advances and retreats.

use super::MarginBots;
use super::outlook::Outlook;
use crate::systems::margin::engine::{Assault, HexId, MarginAction, MarginState, UnitId};
use crate::systems::shared::members;

/// Each unit that moved up for an attack, with its target, the best attack first.
pub type Intents = [(UnitId, UnitId)];

/// Puts the next attack on `orders`, last action first; or nothing, if none is worth making.
pub fn open(outlook: &Outlook<'_>, state: &MarginState, intents: &Intents, orders: &mut Vec<MarginAction>) {
    let game = outlook.game;
    let engaged =
        |unit: &UnitId| game.piece(*unit).range > 1 || state.zoned(state.unit(*unit).cell, state.side.enemy());
    if !game.ready(state).any(|unit| engaged(&unit)) {
        return;
    }
    let mut last = None;
    for &(_, target) in intents.iter().filter(|intent| game.is_target(state, intent.1)) {
        let spare = |unit| !intents.iter().any(|it| it.0 == unit && it.1 != target && game.is_target(state, it.1));
        if last.replace(target) != Some(target) && declare(outlook, state, target, spare, orders) > 0.0 {
            return;
        }
    }
    let (mut best, mut most) = (None, 0.0);
    let guns = || game.ready(state).filter(|&unit| game.piece(unit).range > 1);
    let any_guns = guns().next().is_some();
    for (target, foe) in state.roll_call().filter(|&(unit, _)| game.is_target(state, unit)) {
        let is_ready = |unit: UnitId| state.unit(unit).activated && !state.unit(unit).fought;
        let beside = members(state.neighbours(foe.cell, state.side).into());
        let close = beside.filter_map(|dir| state.occupant(game.ground.ways(foe.cell).to[dir])).any(is_ready);
        let reaches = |unit| game.ground.distance(state.unit(unit).cell, foe.cell) <= u32::from(game.piece(unit).range);
        if close || (any_guns && guns().any(reaches)) {
            let worth = declare(outlook, state, target, |_| true, orders);
            if worth > most {
                (best, most) = (Some(target), worth);
            }
        }
    }
    orders.clear();
    if let Some(target) = best {
        declare(outlook, state, target, |_| true, orders);
    }
}

/// Makes `orders` an attack on `target` by every unit that can and is `spare`, and returns its worth.
fn declare(
    outlook: &Outlook<'_>,
    state: &MarginState,
    target: UnitId,
    spare: impl Fn(UnitId) -> bool,
    orders: &mut Vec<MarginAction>,
) -> f32 {
    let game = outlook.game;
    orders.clear();
    orders.push(MarginAction::Resolve);
    let (mut assault, mut lead) = (Assault::default(), None::<(f32, usize, (f32, f32))>);
    let is_willing = |unit: UnitId| spare(unit) && !outlook.tasks.of[usize::from(unit)].peaceful;
    for (unit, approach) in game.attackers(state, target).filter(|attacker| is_willing(attacker.0)) {
        let counter = state.unit(unit);
        assault = assault.with(counter.strength, approach);
        if approach.close {
            let (risk, ground) =
                (outlook.risk(state, unit, counter.cell), outlook.ground(state, unit, counter.cell, target));
            let garrison = f32::from(u8::from(game.ground.tile(counter.cell).marked));
            let stuck = f32::from(u8::from(game.piece(unit).movement == 0));
            let merit = 0.4 * f32::from(counter.strength) - risk - 2.0 * garrison - stuck * ground;
            if lead.is_none_or(|lead| merit > lead.0) {
                lead = Some((merit, orders.len(), (risk, ground * (1.0 - stuck))));
            }
        }
        orders.push(MarginAction::Attack(unit, target));
    }
    if assault.count == 0 {
        return 0.0;
    }
    if let Some((_, at, _)) = lead {
        let first = orders.len() - 1;
        orders.swap(at, first);
    }
    let trapped = game.retreats(state, target).next().is_none();
    outlook.attack(state, target, assault, lead.map(|lead| lead.2), trapped).map_or(0.0, |attack| attack.0)
}

/// Resolves the attack that is open, or joins it if it cannot be made yet.
pub fn finish(game: &MarginBots, state: &MarginState) -> MarginAction {
    let target = state.fight.target;
    let needed = game.attackers(state, target).next().filter(|_| game.declared(state).is_none());
    needed.map_or(MarginAction::Resolve, |(unit, _)| MarginAction::Attack(unit, target))
}

/// Whether the lead had better advance.
pub fn advance(outlook: &mut Outlook<'_>, state: &MarginState) -> bool {
    state.fight.lead.is_some_and(|lead| {
        outlook.worth(state, lead, state.fight.cell, 1.0) > outlook.worth(state, lead, state.unit(lead).cell, 1.0)
    })
}

/// The hex to retreat to: into an objective or cover, beside friends, and away from the enemy.
pub fn retreat(game: &MarginBots, state: &MarginState) -> HexId {
    let (unit, side) = (state.fight.target, state.side.enemy());
    let merit = |&cell: &HexId| {
        let tile = game.ground.tile(cell);
        let around = game.ground.ways(cell).to.into_iter().filter(|&next| next != game.ground.void);
        let company = around.map(|next| match state.side_at(next) {
            Some(owner) => i32::from(owner == side),
            None => -i32::from(state.zoned(next, state.side)),
        });
        let wins = game.sites_at(cell).any(|at| game.sites[at].sudden_death == Some(side));
        let ground = i32::from(tile.cover) - i32::from(tile.exposure) + 3 * i32::from(tile.marked);
        (wins, 2 * ground + company.sum::<i32>())
    };
    game.retreats(state, unit).max_by_key(merit).unwrap_or(game.ground.void)
}
