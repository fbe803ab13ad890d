//! The `planner` bot: one sound turn at a time, with no look ahead.

use std::sync::Arc;

use super::MarginBots;
use super::assault::{Party, gather};
use super::fight;
use super::front::Front;
use super::outlook::Outlook;
use super::squad::{SQUAD, Squad, TRIFLE};
use super::tasks::Tasks;
use super::values::{Duty, ObjectiveValues};
use super::weights::Weights;
use crate::base::Rng;
use crate::play::Bot;
use crate::systems::margin::engine::{HexId, Margin, MarginAction, MarginPhase, MarginState, UnitId};
use crate::systems::shared::members;
use crate::systems::shared::scheme::Scheme;

/// Plays one side of one game.
#[derive(Clone)]
pub struct MarginPlanner<'a> {
    scheme: Arc<Scheme>,
    /// The weights that its plan gives it.
    pub weights: Weights,
    outlook: Outlook<'a>,
    squad: Squad,
    /// The units yet to be put in a squad, the most pressing last.
    reserve: Vec<UnitId>,
    /// The attacks that the squad could still gather for.
    parties: Vec<Party>,
    /// What one activation would gain if spent on the best move left out.
    price: f32,
    /// The hex in the line that the last move left.
    gap: Option<HexId>,
    /// Each unit that moved up for an attack, with its target.
    intents: Vec<(UnitId, UnitId)>,
    /// Actions decided on, the next last.
    orders: Vec<MarginAction>,
    /// If its moves were dictated, whether it may attack after them.
    dictated: Option<bool>,
    /// The turn that it has planned.
    turn: u32,
}

impl<'a> MarginPlanner<'a> {
    /// One that follows `scheme`, with weights like `usual`.
    pub fn new(game: &'a MarginBots, scheme: Arc<Scheme>, usual: Weights) -> Self {
        let weights = usual.in_stance(scheme.stance);
        let outlook = Outlook {
            game,
            weights,
            march: scheme.march,
            stakes: ObjectiveValues::default(),
            tasks: Tasks::new(game),
            front: Front::new(game),
            salt: 0,
        };
        Self {
            scheme,
            weights,
            dictated: None,
            outlook,
            squad: Squad::new(game),
            reserve: Vec::with_capacity(game.pieces.len()),
            parties: Vec::with_capacity(SQUAD),
            price: 0.0,
            gap: None,
            intents: Vec::with_capacity(SQUAD),
            orders: Vec::with_capacity(SQUAD),
            turn: 0,
        }
    }

    /// The attacks that its moves so far were made for.
    pub fn intents(&self) -> &fight::Intents {
        &self.intents
    }

    /// Whether its plan keeps a unit where it is, or sends it to a post.
    pub fn is_bound(&self, unit: UnitId) -> bool {
        let task = &self.outlook.tasks.of[usize::from(unit)];
        task.ordered && matches!(task.duty, Duty::Hold | Duty::Wait)
    }

    /// What it thinks of a unit's standing in a cell on this turn.
    pub fn worth(&mut self, state: &MarginState, unit: UnitId, cell: HexId) -> f32 {
        self.outlook.worth(state, unit, cell, 1.0)
    }

    /// Has it play these moves on the turn that it has begun, in place of its own.
    pub fn dictate(&mut self, moves: &[MarginAction], intents: &fight::Intents, may_attack: bool) {
        self.orders.clear();
        self.orders.extend(moves.iter().rev());
        intents.clone_into(&mut self.intents);
        self.dictated = Some(may_attack);
    }

    /// The next dictated move whose hex is free.
    fn dictated_move(&mut self, state: &MarginState) -> MarginAction {
        let is_free = |action: &MarginAction| match *action {
            MarginAction::Move(unit, cell) => state.occupant(cell).is_none_or(|other| other == unit),
            _ => true,
        };
        std::iter::from_fn(|| self.orders.pop()).find(is_free).unwrap_or(MarginAction::Done)
    }

    /// Becomes `other` as it was between turns.
    pub fn recall(&mut self, other: &Self) {
        self.outlook.tasks.recall(&other.outlook.tasks);
        self.orders.clear();
        self.turn = 0;
    }

    /// Whether a turn of its own has begun that it has not planned.
    pub fn is_due(&self, state: &MarginState) -> bool {
        state.phase != MarginPhase::Retreat && self.turn != state.turn
    }

    /// Takes stock as its movement begins. The rest of its turn follows from this and the dice.
    pub fn begin(&mut self, state: &MarginState, weights: Weights, rng: &mut Rng) {
        let Outlook { game, stakes, tasks, .. } = &mut self.outlook;
        let strength = tasks.muster(game, state);
        stakes.weigh(game, state, &weights, strength, rng);
        let elapsed = state.turn as f32 / game.scenario.schedule.turns.max(1) as f32;
        let weights = weights.as_it_stands(stakes.winning, elapsed);
        tasks.assign(game, state, &self.scheme, &weights, stakes);

        self.reserve.clear();
        let is_called =
            |&unit: &UnitId| game.may_activate(state, unit) && tasks.of[usize::from(unit)].duty != Duty::Wait;
        self.reserve.extend(state.roll_call().map(|(unit, _)| unit).filter(is_called));
        if self.reserve.len() > SQUAD {
            let engaged = |unit: UnitId| state.zoned(state.unit(unit).cell, state.side.enemy());
            self.reserve
                .sort_unstable_by_key(|&unit| (engaged(unit), tasks.of[usize::from(unit)].pull.to_bits(), unit));
        }
        (self.outlook.weights, self.outlook.salt, self.turn) = (weights, rng.below(u32::MAX), state.turn);
        self.intents.clear();
        self.orders.clear();
        self.dictated = None;
        self.form_squad(state);
    }

    fn form_squad(&mut self, state: &MarginState) {
        let (game, first) = (self.outlook.game, self.reserve.len().saturating_sub(SQUAD));
        let units = &mut self.reserve[first..];
        units.sort_unstable_by_key(|&unit| u32::from(!state.unit(unit).strength) << 16 | u32::from(unit));
        // In a great battle, only the enemies about this squad are looked at.
        let near = |cell: HexId| {
            let reach = |unit| 3 * u32::from(game.piece(unit).movement) + u32::from(game.piece(unit).range) + 2;
            game.pieces.len() <= 4 * SQUAD
                || units.iter().any(|&it| game.ground.distance(state.unit(it).cell, cell) <= reach(it))
        };
        self.outlook.front.survey(game, state, self.outlook.stakes.moves[1] > 0, near);
        self.squad.form(&mut self.outlook, state, units);
        self.squad.relieve(&mut self.outlook, state);
        self.reserve.truncate(first);
        self.gap = None;

        let mut gains = [0u32; SQUAD];
        gains.iter_mut().zip(&self.squad.members).for_each(|(gain, member)| *gain = member.gain.max(0.0).to_bits());
        let (count, left) = (self.squad.members.len(), state.activations_left() as usize);
        self.price =
            if left < count { f32::from_bits(*gains[..count].select_nth_unstable(count - 1 - left).1) } else { 0.0 };
        self.parties.clear();
        for at in 0..self.outlook.front.foes.len() {
            let target = self.outlook.front.foes[at];
            if self.intents.iter().all(|intent| intent.1 != target) {
                self.parties.extend(gather(&mut self.outlook, &self.squad, state, target, self.price));
            }
        }
    }

    /// The next activation: the best attack's moves, or the best other move if that gains more.
    fn next_move(&mut self, state: &MarginState) -> MarginAction {
        self.fill_gap(state);
        while state.activations_left() > 0 {
            let gain = |at: &usize| self.squad.members[*at].gain.max(0.0).to_bits();
            let mover = members(self.squad.free)
                .map(|at| u64::from(gain(&at)) << 8 | at as u64)
                .max()
                .map(|best| usize::from(best as u8));
            let party = (0..self.parties.len()).max_by_key(|&at| self.parties[at].gain.to_bits());
            match (party, mover) {
                (Some(party), mover) if !mover.is_some_and(|mover| self.comes_first(state, mover, party)) => {
                    if let Some(action) = self.send(state, party) {
                        return action;
                    }
                }
                (_, Some(mover)) if self.squad.members[mover].gain > TRIFLE => {
                    if let Some(action) = self.order(state, mover) {
                        return action;
                    }
                }
                _ if self.reserve.is_empty() => break,
                _ => self.form_squad(state),
            }
        }
        MarginAction::Done
    }

    /// Thinks again about the enemies beside a hex that the last move left empty.
    fn fill_gap(&mut self, state: &MarginState) {
        let game = self.outlook.game;
        let Some(gap) = self.gap.take().filter(|&gap| self.squad.comers[usize::from(gap)] & self.squad.free != 0)
        else {
            return;
        };
        for target in game.ground.ways(gap).to.into_iter().filter_map(|cell| state.occupant(cell)) {
            if game.is_target(state, target) && self.intents.iter().all(|intent| intent.1 != target) {
                self.parties.retain(|party| party.target != target);
                self.parties.extend(gather(&mut self.outlook, &self.squad, state, target, self.price));
            }
        }
    }

    /// Whether a plain move is too valuable to risk the activations running out on an attack.
    fn comes_first(&self, state: &MarginState, mover: usize, party: usize) -> bool {
        let (party, gain) = (&self.parties[party], self.squad.members[mover].gain);
        let pressing = gain > party.gain + 2.0 * self.price + 1.0 || state.activations_left() as usize <= party.size;
        party.set >> mover & 1 == 0 && gain > party.gain + self.price && pressing
    }

    /// Orders a party's moves and gives the first, unless it has to be gathered again.
    fn send(&mut self, state: &MarginState, at: usize) -> Option<MarginAction> {
        let party = self.parties.swap_remove(at);
        let places = party.members.iter().zip(party.cells).take(party.size);
        let places = places.map(|(&member, cell)| (self.squad.members[usize::from(member)].unit, cell));
        let clear = places.clone().all(|(unit, cell)| state.occupant(cell).is_none_or(|other| other == unit));
        if !clear || party.set & !self.squad.free != 0 || party.size > state.activations_left() as usize {
            self.parties.extend(gather(&mut self.outlook, &self.squad, state, party.target, self.price));
            return None;
        }
        self.squad.free &= !party.set;
        self.intents.extend(places.clone().map(|(unit, _)| (unit, party.target)));
        self.orders.extend(places.map(|(unit, cell)| MarginAction::Move(unit, cell)));
        self.orders.pop()
    }

    /// Gives a member's best move, unless a second look shows that it has none.
    fn order(&mut self, state: &MarginState, at: usize) -> Option<MarginAction> {
        if self.squad.is_stale(self.outlook.game, state, at) {
            let hoped = self.squad.members[at].gain;
            self.squad.consider(&mut self.outlook, state, at);
            let member = &self.squad.members[at];
            // Others may now have more to gain.
            if member.action.is_none() || member.gain < 0.7 * hoped {
                return None;
            }
        }
        self.squad.free &= !(1 << at);
        let from = state.unit(self.squad.members[at].unit).cell;
        self.gap = state.zoned(from, state.side.enemy()).then_some(from);
        self.squad.members[at].action
    }
}

impl Bot<Margin> for MarginPlanner<'_> {
    fn catch_up(&mut self, state: &MarginState, rng: &mut Rng) {
        if state.phase == MarginPhase::Move && state.activated.is_empty() {
            self.begin(state, self.weights, rng);
            // Only its postings are kept, so it plans afresh when it takes over.
            self.turn = 0;
        }
    }

    fn choose(&mut self, state: &MarginState, rng: &mut Rng) -> MarginAction {
        if self.is_due(state) {
            self.begin(state, self.weights, rng);
        }
        match state.phase {
            MarginPhase::Move if self.dictated.is_some() => self.dictated_move(state),
            MarginPhase::Attack if self.dictated == Some(false) => MarginAction::Done,
            MarginPhase::Move => self.orders.pop().unwrap_or_else(|| self.next_move(state)),
            MarginPhase::Attack => {
                self.orders.clear();
                fight::open(&self.outlook, state, &self.intents, &mut self.orders);
                self.orders.pop().unwrap_or(MarginAction::Done)
            }
            MarginPhase::Join => self.orders.pop().unwrap_or_else(|| fight::finish(self.outlook.game, state)),
            MarginPhase::Advance => MarginAction::Advance(fight::advance(&mut self.outlook, state)),
            MarginPhase::Retreat => MarginAction::Retreat(fight::retreat(self.outlook.game, state)),
            MarginPhase::Roll(_) | MarginPhase::Die(_) | MarginPhase::Over(_) => MarginAction::Done,
        }
    }
}
