//! What each objective and exit is worth to one side on this turn, and what force it calls for.

use super::MarginBots;
use super::marcher::{Marcher, nearness};
use super::tables::Destination;
use super::weights::Weights;
use crate::base::Rng;
use crate::model::SideId;
use crate::systems::margin::engine::{Fate, MarginState, UnitId};

/// The points that one activation on one turn is taken to be worth.
const ACTIVATION: f32 = 0.6;
/// How much a unit counts towards closing an exit with this many turns to spare.
const TIMELINESS: [f32; 4] = [0.25, 0.5, 0.75, 1.0];

/// What a unit is sent to do at a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Duty {
    /// Stand in it, or by an enemy's exit.
    #[default]
    Take,
    /// Stay near it.
    Guard,
    /// Fight the enemy about it.
    Fight,
    /// Leave the map by it.
    Leave,
    /// Stand in its one hex, and not leave it.
    Hold,
    /// Take no orders at all.
    Wait,
}

/// A call for troops.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub mark: Destination,
    /// The distances to there.
    pub field: &'a [u16],
    pub duty: Duty,
    /// The points that each CS sent is worth, until there are enough.
    pub rate: f32,
    /// The CS that is enough.
    pub need: f32,
    /// The CS sent so far.
    pub sent: f32,
}

impl Call<'_> {
    /// How much, from 0 to 1, it still wants a unit of this strength.
    #[inline]
    pub fn wants(&self, strength: f32) -> f32 {
        let room = self.need / (self.sent + 0.5 * strength + 0.01);
        let short = if self.duty == Duty::Leave { 0.0 } else { room * room };
        if room < 1.0 { short } else { 1.0 }
    }
}

/// One side's view of what is at stake.
#[derive(Clone, Debug, Default)]
pub struct ObjectiveValues<'a> {
    /// For each objective, the swing in points if it changes hands.
    pub worth: Vec<f32>,
    /// For each objective, what taking it now is counted for.
    pub seizure: Vec<f32>,
    /// The share of an objective's worth that standing guard in it is counted for now.
    pub vigilance: f32,
    /// The points that a CS lost is counted for now.
    pub leverage: f32,
    /// For each objective, whether the enemy could be in it on its next move.
    pub threatened: Vec<bool>,
    /// For each exit, the swing in points if the enemy's is closed.
    pub closing: Vec<f32>,
    /// Every call for troops.
    pub calls: Vec<Call<'a>>,
    /// How many of the calls, the first, are to objectives and exits.
    pub prizes: usize,
    /// Its moves left, this one included, and the enemy's.
    pub moves: [u32; 2],
    /// Whether it would win if nothing more happened but the likely defections.
    pub winning: bool,
    /// Each place that the enemy could reach in time, with the points at stake there and the turns that it needs.
    pub at_risk: Vec<(Destination, f32, u32)>,
    /// The margin if nothing more happened but the likely defections.
    pub margin: i32,
    /// The enemy's units that are or will be in play.
    pub foes: Vec<Marcher>,
}

impl<'a> ObjectiveValues<'a> {
    /// Weighs every objective and exit as a side begins to move. `strength` is its CS that can march.
    pub fn weigh(
        &mut self,
        game: &'a MarginBots,
        state: &MarginState,
        weights: &Weights,
        strength: f32,
        rng: &mut Rng,
    ) {
        let side = state.side;
        let left = game.scenario.schedule.turns.saturating_sub(state.turn);
        self.moves = [left + 1, left + u32::from(side == game.rules.first)];
        self.foes.clear();
        for (unit, _) in state.roll_call().filter(|(_, counter)| counter.owner != side) {
            self.foes.extend(Marcher::of(game, state, unit));
        }
        self.price_objectives(game, state, strength);
        self.seizure.clear();
        let late = 1.0 / (self.moves[0] * self.moves[0]) as f32;
        self.vigilance = weights.vigilance + weights.tenacity * late;
        self.leverage = 1.0 + weights.leverage * left as f32 / game.scenario.schedule.turns.max(1) as f32;
        let share = |burns: bool| weights.greed + weights.finality * if burns { 1.0 } else { late };
        self.seizure.extend(self.worth.iter().zip(&game.sites).map(|(worth, site)| worth * share(site.burns)));
        for (at, site) in game.sites.iter().enumerate() {
            if !weights.sudden && site.sudden_death == Some(state.side) {
                (self.worth[at], self.seizure[at]) = (0.0, 0.0);
            }
        }
        self.closing.clear();
        self.closing.resize(game.exits.len(), 0.0);
        self.calls.clear();
        self.at_risk.clear();
        for &mark in &game.tables().prizes {
            match mark {
                Destination::Objective(at) => self.call_to_objective(game, state, weights, at),
                Destination::Exit(at) => self.call_to_exit(game, state, weights, at, strength),
                Destination::Waypoint(_) => {}
            }
        }
        self.prizes = self.calls.len();
        self.call_to_battle(game, state, weights);
        for call in &mut self.calls {
            call.rate *= 1.0 + weights.whim * rng.between(-1.0, 1.0) as f32;
        }
    }

    fn price_objectives(&mut self, game: &MarginBots, state: &MarginState, strength: f32) {
        let (side, scenario) = (state.side, &game.scenario);
        let counted = scenario.counted_for();
        let mut margin = game.margin(state) as f32;
        self.worth.clear();
        self.threatened.clear();
        self.threatened.resize(game.sites.len(), self.moves[1] > 0);
        for (at, (objective, site)) in scenario.objectives.iter().zip(&game.sites).enumerate() {
            let supply = objective.costs_activations.min(50) as f32 * ACTIVATION * self.moves[1].min(20) as f32;
            let swing = if state.holders[at].is_some() { 2.0 } else { 1.5 } * objective.points as f32;
            let sudden = site.sudden_death.map_or(0.0, |_| 60.0 + strength);
            self.worth.push(if game.is_burned(state, at) { sudden } else { swing + supply + sudden });
        }
        // An objective that its garrison is sure to hand over is not worth a fight.
        for (group, defection) in scenario.schedule.defections.iter().enumerate().filter(|it| !state.rolled[it.0]) {
            let garrisons = |&at: &usize| {
                let holds = |&unit: &UnitId| {
                    state.unit(unit).fate == Fate::Fielded && game.sites[at].cells.contains(&state.unit(unit).cell)
                };
                state.holders[at] != Some(defection.to) && game.groups[group].members.iter().any(holds)
            };
            for at in defection.brings.iter().copied().filter(garrisons) {
                let chance = defection.rolls.by_turn(scenario.schedule.turns) as f32;
                let swing = 2.0 * scenario.objectives[at].points as f32 * chance;
                margin += if defection.to == counted { swing } else { -swing };
                self.worth[at] *= 1.0 - 0.7 * chance;
            }
        }
        (self.margin, self.winning) = (margin as i32, wins_at(game, side, margin as i32));
    }

    fn call_to_objective(&mut self, game: &'a MarginBots, state: &MarginState, weights: &Weights, at: usize) {
        let (side, site, worth) = (state.side, &game.sites[at], self.worth[at]);
        if worth <= 0.0 {
            return;
        }
        let (mark, field) = (Destination::Objective(at), game.field(Destination::Objective(at)));
        let (mut near, mut inside, mut soonest) = (0.0, 0.0, u32::MAX);
        for foe in &self.foes {
            let turns = foe.turns(field);
            soonest = soonest.min(turns);
            near += foe.strength * nearness(turns) * f32::from(u8::from(turns <= self.moves[1]));
            if turns == 0 {
                inside += foe.strength;
            }
        }
        self.threatened[at] &= soonest <= 1;
        let cover = 1.0 + 0.4 * site.cells.first().map_or(0.0, |&cell| f32::from(game.ground.tile(cell).cover));
        let ours = site.sudden_death.map_or(state.holders[at] == Some(side), |winner| winner != side);
        if !ours {
            let need = weights.mass * (inside * cover + weights.crowd * near) + 2.0;
            self.calls.push(Call { mark, field, duty: Duty::Take, rate: worth / need, need, sent: 0.0 });
        } else if soonest <= self.moves[1] {
            self.at_risk.push((mark, worth, soonest));
            let need = weights.guard * near / cover + 1.0;
            let rate = weights.home * worth * nearness(soonest) / (need + 4.0);
            let duty = if state.holders[at] == Some(side) { Duty::Guard } else { Duty::Take };
            self.calls.push(Call { mark, field, duty, rate, need, sent: 0.0 });
        }
    }

    fn call_to_exit(&mut self, game: &'a MarginBots, state: &MarginState, weights: &Weights, at: usize, strength: f32) {
        let mark = Destination::Exit(at);
        let (exit, field) = (&game.scenario.exits[at], game.field(mark));
        let (rate, gone) = (exit.points_per_strength as f32, state.exited[at] as f32);
        let (mut timely, mut near) = (0.0, 0.0);
        for foe in &self.foes {
            let turns = foe.turns(field);
            let spare = self.moves[1].checked_sub(turns).filter(|_| self.moves[1] > 0);
            timely += spare.map_or(0.0, |spare| foe.strength * TIMELINESS[spare.min(3) as usize]);
            near += spare.map_or(0.0, |_| foe.strength * nearness(turns));
        }
        let at_stake = match (exit.side == state.side, exit.blockable) {
            (false, _) => rate * timely,
            (true, true) => (rate + 1.0) * (gone + 0.5 * strength),
            (true, false) => 0.0,
        };
        self.at_risk.extend((timely > 0.0 && at_stake > 0.0).then_some((mark, at_stake, self.moves[1])));
        if exit.side != state.side {
            if exit.blockable {
                self.closing[at] = (rate + 1.0) * (gone + 0.5 * near);
                let need = weights.mass * 0.5 * near + 0.2 * strength + 2.0;
                self.calls.push(Call { mark, field, duty: Duty::Take, rate: self.closing[at] / need, need, sent: 0.0 });
            }
            return;
        }
        let rearguard = if exit.blockable { weights.rearguard * timely } else { 0.0 };
        if rate > 0.0 && strength > rearguard {
            self.calls.push(Call {
                mark,
                field,
                duty: Duty::Leave,
                rate: weights.flight * rate,
                need: strength - rearguard,
                sent: 0.0,
            });
        }
        if gone > 0.0 && exit.blockable && timely > 0.0 {
            let need = weights.guard * near + 2.0;
            let rate = weights.home * (rate + 1.0) * gone * (near / timely).min(1.0) / (need + 4.0);
            self.calls.push(Call { mark, field, duty: Duty::Guard, rate, need, sent: 0.0 });
        }
    }

    /// Calls troops to the districts where the enemy is, for the CS to be won there.
    fn call_to_battle(&mut self, game: &'a MarginBots, state: &MarginState, weights: &Weights) {
        let (districts, first) = (&game.tables().districts, self.calls.len());
        let fighting = |foe: &&Marcher| foe.delay == 0 && !state.unit(foe.unit).idle;
        for foe in self.foes.iter().filter(fighting) {
            let Some(mark) = districts[foe.cell].map(Destination::Waypoint) else { continue };
            let need = weights.mass * foe.strength + 0.1;
            match self.calls[first..].iter_mut().find(|call| call.mark == mark) {
                Some(call) => call.need += need,
                None => self.calls.push(Call {
                    mark,
                    field: game.field(mark),
                    duty: Duty::Fight,
                    rate: weights.hunt,
                    need,
                    sent: 0.0,
                }),
            }
        }
    }
}

/// Whether a game that ends at this margin is won by `side`.
pub fn wins_at(game: &MarginBots, side: SideId, margin: i32) -> bool {
    let band = game.scenario.victory.as_ref().and_then(|victory| Some(&victory.bands[victory.band(margin)?]));
    band.is_some_and(|band| band.winner == Some(side))
}
