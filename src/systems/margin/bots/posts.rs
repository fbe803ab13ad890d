//! Hexes that one unit should stand in and not leave: one that ends the game, one that decides it, and a gate.

use super::MarginBots;
use super::marcher::nearness;
use super::tables::Destination;
use super::values::{ObjectiveValues, wins_at};
use super::weights::Weights;
use crate::systems::margin::engine::{HexId, MarginState};

/// The worth of a hex that would end the game.
pub const VITAL: f32 = 1e4;
/// A hex needs its garrison once the enemy could be in it within this many moves.
const WARNING: u32 = 2;
/// The most gates that are held at once.
const GATES: usize = 3;

/// A hex to hold.
#[derive(Clone, Copy, Debug)]
pub struct Post {
    pub cell: HexId,
    /// The points that holding it is counted for.
    pub worth: f32,
    /// The moves in which a unit must get there.
    pub deadline: u32,
    /// What it protects.
    pub ward: Destination,
}

/// Fills `posts` with those of the side to play, the most valuable first.
pub fn find(
    game: &MarginBots,
    state: &MarginState,
    stakes: &ObjectiveValues<'_>,
    weights: &Weights,
    posts: &mut Vec<Post>,
) {
    posts.clear();
    if weights.gate > 0.0 {
        // A side that stands to lose cannot spare its best units to guard objectives.
        let wards = stakes.at_risk.iter().filter(|risk| stakes.winning || matches!(risk.0, Destination::Exit(_)));
        wards.for_each(|&(ward, worth, _)| gates(game, state, stakes, (ward, weights.gate * worth), posts));
        posts.sort_unstable_by(|a, b| b.worth.total_cmp(&a.worth).then(a.cell.cmp(&b.cell)));
        posts.truncate(GATES);
    }
    for &(ward, worth, soonest) in stakes.at_risk.iter().filter(|risk| weights.keeps_posts && risk.2 <= WARNING) {
        let Destination::Objective(at) = ward else { continue };
        let (site, side) = (&game.sites[at], state.side);
        let mut post = |cell: HexId, worth, deadline| {
            posts.retain(|post| post.cell != cell);
            posts.insert(0, Post { cell, worth, deadline, ward });
        };
        let swing = 2 * game.scenario.objectives[at].points * if side == game.scenario.counted_for() { 1 } else { -1 };
        if site.sudden_death.is_some() {
            site.cells.iter().for_each(|&cell| post(cell, VITAL, soonest.max(1)));
        } else if weights.keeps_forts && stakes.winning && !wins_at(game, side, stakes.margin - swing) {
            // In the open, and with time to win it back, the garrison does better to fight.
            let is_for_good = |cell: HexId| game.ground.tile(cell).cover > 1 || stakes.moves[0] == 1;
            let garrison = site.cells.iter().find(|&&cell| state.side_at(cell) == Some(side) && is_for_good(cell));
            garrison.into_iter().for_each(|&cell| post(cell, worth, 0));
        }
    }
}

/// Adds each gate that the enemy must pass, or go some way round, to reach a place with this worth.
fn gates(
    game: &MarginBots,
    state: &MarginState,
    stakes: &ObjectiveValues<'_>,
    (ward, worth): (Destination, f32),
    posts: &mut Vec<Post>,
) {
    /// A gate that lengthens the enemy's way by this many movement points is not on it.
    const ASIDE: f32 = 12.0;
    let (field, all) = (game.field(ward), &game.tables().gates);
    if all.is_empty() {
        return;
    }
    let coming = || stakes.foes.iter().filter(|foe| foe.turns(field) <= stakes.moves[1]);
    let (total, nearest) =
        coming().fold((0.0, u16::MAX), |(sum, least), foe| (sum + foe.strength, least.min(field[foe.cell])));
    for gate in all.iter().filter(|gate| field[usize::from(gate.cell)] < nearest.saturating_add(2)) {
        let is_lost = state.side_at(gate.cell) == Some(state.side.enemy());
        let Some(rear) = gate.rear(&game.ground, field).filter(|_| !is_lost) else { continue };
        let [to_gate, to_rear] = [gate.cell, rear].map(|cell| game.field(Destination::Waypoint(cell)));
        let (mut passing, mut deadline) = (0.0, u32::MAX);
        for foe in coming().filter(|foe| to_gate[foe.cell] < to_rear[foe.cell]) {
            let longer =
                f32::from(to_gate[foe.cell]) + f32::from(field[usize::from(gate.cell)]) - f32::from(field[foe.cell]);
            passing += foe.strength * (1.0 - longer / ASIDE).max(0.0);
            deadline = deadline.min(foe.turns(to_gate));
        }
        if passing > 0.0 {
            let worth = worth * passing / total * nearness(deadline.saturating_sub(1));
            match posts.iter_mut().find(|post| post.cell == gate.cell) {
                Some(post) => post.worth += worth,
                None => posts.push(Post { cell: gate.cell, worth, deadline, ward }),
            }
        }
    }
}
