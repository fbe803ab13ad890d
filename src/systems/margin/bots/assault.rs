//! Gathers the units that should move to attack one enemy.

use super::front::beside;
use super::outlook::{HOLDING, Outlook};
use super::squad::Squad;
use crate::systems::margin::engine::{Approach, Assault, HexId, MarginState, UnitId};
use crate::systems::shared::members;

/// The most units that are moved up for one attack.
const PARTY: usize = 8;

/// Units of a squad, and the cells from which they are to attack.
#[derive(Clone, Copy, Debug)]
pub struct Party {
    /// The enemy.
    pub target: UnitId,
    /// What the attack gains over leaving its units to their other moves.
    pub gain: f32,
    /// The set of its members.
    pub set: u64,
    /// How many they are.
    pub size: usize,
    /// Each one's place in the squad.
    pub members: [u8; PARTY],
    /// Each one's cell.
    pub cells: [HexId; PARTY],
}

/// The best party against `target`, if any gains. Each of its units costs `price` or that of its
/// own best move, whichever is more.
pub fn gather(
    outlook: &mut Outlook<'_>,
    squad: &Squad,
    state: &MarginState,
    target: UnitId,
    price: f32,
) -> Option<Party> {
    let (game, cell) = (outlook.game, state.unit(target).cell);
    let (ways, tile) = (game.ground.ways(cell).to, game.ground.tile(cell));
    let comers = ways.iter().fold(0, |set, &next| set | squad.comers[usize::from(next)]);
    let mut able = squad.guns_against(tile.axes) & squad.free;
    if able == 0 && comers & squad.free == 0 {
        return None;
    }
    // For each hex round the enemy, who could stand in it; and where it could retreat to.
    let (mut posts, mut exits) = ([0u64; 6], 0u8);
    for (dir, next) in ways.into_iter().enumerate() {
        let comers = squad.comers[usize::from(next)] & squad.free;
        posts[dir] = comers & state.occupant(next).map_or(u64::MAX, |unit| squad.alone(unit));
        able |= posts[dir];
        exits |= u8::from(state.occupant(next).is_none() & !state.zoned(next, state.side)) << dir;
    }
    exits &= tile.open;

    // If all of them together cannot make an attack, no part can.
    let utmost = members(able).map(|at| u32::from(state.unit(squad.members[at].unit).strength)).sum();
    game.weigh(Assault { strength: utmost, firm: true, ..Assault::default() }, state.unit(target).strength, cell)?;

    let mut party = Party { target, gain: 0.0, set: 0, size: 0, members: [0; PARTY], cells: [0; PARTY] };
    let (mut best, mut assault, mut lead, mut held, mut cost) = (None, Assault::default(), None, 0u8, 0.0);
    let room = PARTY.min(state.activations_left() as usize);
    for at in members(able) {
        let member = &squad.members[at];
        let (unit, counter) = (member.unit, state.unit(member.unit));
        let (task, field) = (&outlook.tasks.of[usize::from(unit)], outlook.tasks.field(unit));
        let is_stopped = || {
            let is_slowed = member.gain < 0.5 * task.pull * f32::from(game.piece(unit).movement);
            is_slowed && field[usize::from(cell)] < field[usize::from(counter.cell)]
        };
        if task.peaceful || (task.single_minded && !outlook.tasks.is_post(unit, counter.cell) && !is_stopped()) {
            continue;
        }
        let (from, approach, post) = if squad.guns >> at & 1 == 1 {
            let Some(from) = outlook.emplace(state, unit, squad.reach(at), cell, &party.cells[..party.size]) else {
                continue;
            };
            let Some(approach) = game.approach(state, unit, from, cell) else { continue };
            (from, approach, ways.iter().position(|&next| next == from).map_or(0, |dir| 1 << dir))
        } else {
            let merit = |&dir: &usize| {
                let (there, shelter) = (game.ground.tile(ways[dir]), tile.shelter[dir]);
                let closes = (exits & beside(1 << dir) & !beside(held)).count_ones() as i32;
                let wanted = i32::from(posts[dir] >> at > 1);
                let ground = i32::from(there.cover) - i32::from(there.exposure) + 2 * i32::from(there.marked);
                let open = -i32::from(shelter.cover) - 2 * i32::from(shelter.doubles);
                2 * (ground + open) + closes - 2 * wanted + i32::from(ways[dir] == counter.cell)
            };
            let open = (0..6).filter(|&dir| posts[dir] >> at & 1 == 1 && held >> dir & 1 == 0);
            let Some(dir) = open.max_by_key(merit) else { continue };
            let firm = game.ground.tile(ways[dir]).exposure == 0;
            (ways[dir], Approach { close: true, shelter: tile.shelter[dir], firm }, 1 << dir)
        };
        let heed = outlook.weights.exposure;
        let outlay = member.gain.max(price) + member.here - outlook.worth(state, unit, from, heed);
        // It has something better to do, such as guarding an objective.
        if outlay > if tile.marked { 0.5 * HOLDING } else { f32::from(counter.strength) + price } {
            continue;
        }
        (cost, held, assault) = (cost + outlay, held | post, assault.with(counter.strength, approach));
        if approach.close && lead.is_none() {
            lead = Some((outlook.risk(state, unit, from), outlook.ground(state, unit, from, target)));
        }
        (party.members[party.size], party.cells[party.size]) = (at as u8, from);
        (party.size, party.set) = (party.size + 1, party.set | 1 << at);
        let trapped = exits & !beside(held) == 0;
        let (worth, utmost) = outlook.attack(state, target, assault, lead, trapped).unwrap_or((0.0, false));
        if worth > 0.0 && worth - cost > party.gain {
            party.gain = worth - cost;
            best = Some(party);
        }
        if utmost || party.size >= room {
            break;
        }
    }
    best
}
