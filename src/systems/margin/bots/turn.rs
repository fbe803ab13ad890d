//! One whole turn's orders, and the small changes that `search` makes to them.

use super::MarginBots;
use super::planner::MarginPlanner;
use super::weights::Weights;
use crate::base::Rng;
use crate::systems::margin::engine::{HexId, MarginAction, MarginState, Reach, UnitId};

/// One way to play a turn.
#[derive(Clone)]
pub struct TurnOrders {
    /// What its attacks and advances are judged by.
    pub weights: Weights,
    /// The seed of the planner's whims.
    pub seed: u64,
    /// Each activation, in order. No unit has two.
    pub moves: Vec<MarginAction>,
    /// Each unit that moves up for an attack, with its target.
    pub intents: Vec<(UnitId, UnitId)>,
    pub may_attack: bool,
}

impl TurnOrders {
    /// Has a planner begin this turn.
    pub fn begin(&self, planner: &mut MarginPlanner<'_>, state: &MarginState) {
        planner.begin(state, self.weights, &mut Rng::new(self.seed, &[]));
        planner.dictate(&self.moves, &self.intents, self.may_attack);
    }

    /// These orders with a change. `adviser` has begun the same turn.
    pub fn varied(
        &self,
        game: &MarginBots,
        state: &MarginState,
        donor: &Self,
        adviser: &mut MarginPlanner<'_>,
        rng: &mut Rng,
    ) -> Self {
        let mut turn = self.clone();
        let free =
            state.roll_call().map(|(unit, _)| unit).filter(|&it| game.may_activate(state, it) && !adviser.is_bound(it));
        let free: Vec<UnitId> = free.collect();
        if free.is_empty() {
            turn.may_attack = rng.chance(50);
            return turn;
        }
        // Of two units, one that the enemy is near is the likelier to matter.
        let [first, second] = [0; 2].map(|_| *rng.choose(&free));
        let unit = if self.intents.iter().any(|it| it.0 == second) { second } else { first };
        let is_small = free.len() <= 6;
        match rng.below(100) {
            0..6 => turn.may_attack = !turn.may_attack,
            6..20 => turn.rest(unit),
            roll if roll < if is_small { 30 } else { 70 } => turn.graft(game, state, donor, unit, rng),
            _ => turn.redirect(game, state, unit, adviser, rng),
        }
        // Moves past the last activation are not played, so room is made for the newest.
        while turn.moves.len() > state.activations_left() as usize {
            turn.moves.remove(rng.below(turn.moves.len() as u32 - 1) as usize);
        }
        turn
    }

    fn rest(&mut self, unit: UnitId) {
        self.moves.retain(|&action| mover(action) != Some(unit));
        self.intents.retain(|intent| intent.0 != unit);
    }

    /// Gives the units round about `unit` the orders that they have in `donor`.
    fn graft(&mut self, game: &MarginBots, state: &MarginState, donor: &Self, unit: UnitId, rng: &mut Rng) {
        let (centre, radius) = (state.unit(unit).cell, 1 + rng.below(6));
        let is_near = |other: UnitId| game.ground.distance(centre, state.unit(other).cell) <= radius;
        self.moves.retain(|&action| !mover(action).is_some_and(is_near));
        self.moves.extend(donor.moves.iter().filter(|&&action| mover(action).is_some_and(is_near)));
        self.intents.retain(|intent| !is_near(intent.0));
        self.intents.extend(donor.intents.iter().filter(|intent| is_near(intent.0)));
    }

    /// Sends a unit to another hex: the best of a few, or any at all.
    fn redirect(
        &mut self,
        game: &MarginBots,
        state: &MarginState,
        unit: UnitId,
        adviser: &mut MarginPlanner<'_>,
        rng: &mut Rng,
    ) {
        let mut reach = Reach::default();
        game.find_reach(state, unit, &mut reach);
        self.rest(unit);
        let is_taken =
            |cell: HexId| self.moves.iter().any(|action| matches!(*action, MarginAction::Move(_, to) if to == cell));
        let stays = |other: UnitId| other != unit && self.moves.iter().all(|&action| mover(action) != Some(other));
        let open = reach.cells().iter().filter(|&&cell| !is_taken(cell) && !state.occupant(cell).is_some_and(stays));
        let mut open: Vec<HexId> = open.copied().collect();
        let is_contact = |cell: &HexId| state.zoned(*cell, state.side.enemy());
        if rng.chance(35) && open.iter().any(is_contact) {
            open.retain(is_contact);
        }
        let tries = if open.is_empty() { 0 } else { 1 + 3 * rng.below(3) };
        let tried = (0..tries).map(|_| *rng.choose(&open)).map(|cell| (adviser.worth(state, unit, cell), cell));
        self.moves.extend(tried.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| MarginAction::Move(unit, cell)));
    }
}

fn mover(action: MarginAction) -> Option<UnitId> {
    match action {
        MarginAction::Move(unit, _) | MarginAction::Leave(unit, ..) => Some(unit),
        _ => None,
    }
}
