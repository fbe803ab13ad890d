//! Keeping an arrival off the map, by covering every hex on which it could come on.

use super::MarginBots;
use super::marcher::Marcher;
use super::tables::Destination;
use crate::base::Rng;
use crate::model::SideId;
use crate::systems::margin::engine::{Fate, HexId, MarginAction, MarginPhase, MarginState, Reach, UnitId};

/// The most units that are sent to do it.
const PICKETS: usize = 12;

/// A way to cover an arrival's hexes before it is due.
#[derive(Clone, Debug)]
pub struct Lockout {
    /// The units that are due, all on one turn and at one hex.
    pub arrivals: Vec<UnitId>,
    /// Each of the enemy's pickets, with its hex.
    pub posts: Vec<(UnitId, HexId)>,
}

/// Each arrival of `side` that the enemy can lock out if nobody hinders it. Each is played out, move by move.
pub fn lockouts(game: &MarginBots, side: SideId) -> Vec<Lockout> {
    /// So that a long list of arrivals takes little time.
    const MOST: usize = 24;
    let is_due = |unit: UnitId| game.piece(unit).arrives <= game.scenario.schedule.turns;
    let opening = game.opening();
    let due = opening.roll_call().filter(|&(unit, it)| it.owner == side && it.fate == Fate::Pending && is_due(unit));
    let mut due: Vec<(u32, HexId, UnitId)> = due.map(|(unit, it)| (game.piece(unit).arrives, it.cell, unit)).collect();
    due.sort_unstable();
    let lockout = |together: &[(u32, HexId, UnitId)]| {
        let (turn, entry, first) = together[0];
        let is_near =
            |&cell: &HexId| game.ground.tile(cell).land && game.ground.distance(entry, cell) <= game.rules.entry_spread;
        let landing: Vec<HexId> = (0..game.ground.void).filter(is_near).collect();
        let moves = turn - u32::from(side == game.rules.first);
        let mut tried = covers(game, &opening, side.enemy(), &landing, moves).into_iter();
        let posts = tried.find(|posts| shuts_out(game, first, posts))?;
        Some(Lockout { arrivals: together.iter().map(|it| it.2).collect(), posts })
    };
    due.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).take(MOST).filter_map(lockout).collect()
}

/// A few ways, the smallest first, for units of `side` to stand in or beside each of `cells` within `moves`.
pub fn covers(
    game: &MarginBots,
    state: &MarginState,
    side: SideId,
    cells: &[HexId],
    moves: u32,
) -> Vec<Vec<(UnitId, HexId)>> {
    const TRIES: u64 = 60;
    const KEPT: usize = 4;
    let Some(&first) = cells.first().filter(|_| cells.len() <= 7 * PICKETS) else { return Vec::new() };
    let ours = state.roll_call().filter(|(_, it)| it.owner == side && !it.idle && !it.asleep);
    let mut pickets: Vec<Marcher> = ours.filter_map(|(unit, _)| Marcher::of(game, state, unit)).collect();
    pickets.sort_by_key(|it| it.turns(game.field(Destination::Waypoint(first))));
    pickets.truncate(2 * PICKETS);
    let mut stands: Vec<HexId> =
        cells.iter().flat_map(|&cell| game.ground.ways(cell).to.into_iter().chain([cell])).collect();
    stands.sort_unstable();
    stands.dedup();
    stands.retain(|&cell| cell != game.ground.void && state.side_at(cell) != Some(side.enemy()));
    let covered = |stand: HexId| {
        let places =
            cells.iter().enumerate().filter(|&(_, cell)| *cell == stand || game.ground.ways(stand).to.contains(cell));
        places.fold(0_u128, |set, (at, _)| set | 1 << at)
    };
    // Each picket that can get to each stand in time, with what it covers there.
    let mut options = Vec::new();
    for stand in stands {
        let (field, set) = (game.field(Destination::Waypoint(stand)), covered(stand));
        let timely = pickets.iter().map(|it| (it.unit, it.turns(field))).filter(|&(_, turns)| turns <= moves);
        options.extend(timely.map(|(unit, turns)| (unit, stand, set, turns)));
    }
    let attempt = |seed: u64| {
        let (mut open, mut posts, mut rng) =
            ((1_u128 << cells.len()) - 1, Vec::<(UnitId, HexId)>::new(), Rng::new(seed, &[]));
        while open != 0 {
            let is_free = |unit, stand| posts.iter().all(|post| post.0 != unit && post.1 != stand);
            let useful = options.iter().filter(|&&(unit, stand, set, _)| set & open != 0 && is_free(unit, stand));
            let scored =
                useful.map(|it| (8 * (it.2 & open).count_ones() + rng.below(16) + 4 * (moves - it.3).min(1), it));
            let (_, &(unit, stand, set, _)) = scored.max().filter(|_| posts.len() < PICKETS)?;
            open &= !set;
            posts.push((unit, stand));
        }
        Some(posts)
    };
    let is_coverable = options.iter().fold(0, |all, it| all | it.2).count_ones() as usize == cells.len();
    let mut found: Vec<_> = (0..TRIES).take_while(|_| is_coverable).filter_map(attempt).collect();
    found.sort_by_key(Vec::len);
    found.truncate(KEPT);
    found
}

/// Whether `arrival` has no hex to come on when it is due, if the pickets march for their posts and nothing else moves.
fn shuts_out(game: &MarginBots, arrival: UnitId, posts: &[(UnitId, HexId)]) -> bool {
    let (mut state, mut reach, mut results) = (game.opening(), Reach::default(), Vec::new());
    let side = state.unit(arrival).owner;
    loop {
        let action = match state.phase {
            MarginPhase::Over(_) => return false,
            MarginPhase::Move if state.side == side && state.turn == game.piece(arrival).arrives => {
                let mut is_open = false;
                game.entries(&state, arrival, |_| is_open = true);
                return !is_open;
            }
            MarginPhase::Move if state.side != side && state.activations_left() > 0 => {
                let ready = posts
                    .iter()
                    .filter(|&&(unit, post)| game.may_activate(&state, unit) && state.occupant(post) != Some(unit));
                let steps = ready.filter_map(|&(unit, post)| {
                    let field = game.field(Destination::Waypoint(post));
                    game.find_reach(&state, unit, &mut reach);
                    let open = reach.cells().iter().filter(|&&cell| state.occupant(cell).is_none());
                    let to = *open.min_by_key(|&&cell| field[usize::from(cell)])?;
                    Some((field[usize::from(state.unit(unit).cell)], unit, to))
                });
                // The furthest from its post goes first.
                steps.max().map_or(MarginAction::Done, |(_, unit, to)| MarginAction::Move(unit, to))
            }
            MarginPhase::Roll(_) => {
                results.clear();
                game.list_chances(&state, &mut results);
                results.iter().max_by_key(|result| result.1).map_or(MarginAction::Done, |result| result.0)
            }
            _ => MarginAction::Done,
        };
        game.perform(&mut state, action, &mut ());
    }
}

impl Lockout {
    /// Whether the arrival's friends could get to every picket first, in more strength than it has.
    pub fn can_be_hindered(&self, game: &MarginBots) -> bool {
        let (state, first) = (game.opening(), self.arrivals[0]);
        let friends = state.roll_call().filter(|(_, it)| it.owner == state.unit(first).owner && !it.idle);
        let friends: Vec<Marcher> = friends.filter_map(|(unit, _)| Marcher::of(game, &state, unit)).collect();
        self.posts.iter().all(|&(picket, post)| {
            let field = game.field(Destination::Waypoint(post));
            let timely = friends
                .iter()
                .filter(|it| it.turns(field) < game.piece(first).arrives && !self.arrivals.contains(&it.unit));
            timely.map(|it| it.strength).sum::<f32>() > f32::from(state.unit(picket).strength)
        })
    }
}
