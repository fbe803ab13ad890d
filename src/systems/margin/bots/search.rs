//! The `search` bot: tries many whole turns, and plays the one that fares best against the planner's replies.
//!
//! The first turns are the planner's own, under shaken weights. The best of them are then changed order by order.

use std::sync::Arc;

use super::MarginBots;
use super::planner::MarginPlanner;
use super::turn::TurnOrders;
use super::weights::Weights;
use crate::base::Rng;
use crate::model::SideId;
use crate::play::{Bot, roll};
use crate::systems::margin::engine::{Margin, MarginAction, MarginPhase, MarginState};
use crate::systems::shared::scheme::Scheme;

/// The turns in each generation. Each round of trials keeps the better half.
const CANDIDATES: usize = 12;
/// How many go on to the next generation.
const PARENTS: usize = 3;
const GENERATIONS: usize = 3;
/// The most actions that it plays out in each round.
const NODES: usize = 7_000;
/// The most trials of one candidate in a round, which is what limits a small game.
const TRIALS: usize = 16;
/// The points that winning the game is worth. The widest margin adds as much again.
const VICTORY: f32 = 100.0;
/// The distance from the line that adds half of that.
const ROUT: f32 = 48.0;

/// What a point of margin is worth before the end, when ground may yet change hands.
const PROVISIONAL: f32 = 0.3;
/// What a CS is worth beyond that, for the fights still to come.
const LEVERAGE: f32 = 1.5;

/// Plays one side of one game.
pub struct MarginSearch<'a> {
    game: &'a MarginBots,
    side: SideId,
    /// Plays the turn that is chosen.
    planner: MarginPlanner<'a>,
    /// Plays its own side in trials.
    double: MarginPlanner<'a>,
    /// Plays the enemy in trials, by its own judgement.
    rival: MarginPlanner<'a>,
    /// That enemy before it has played.
    novice: MarginPlanner<'a>,
    trial: MarginState,
    results: Vec<(MarginAction, u32)>,
}

impl<'a> MarginSearch<'a> {
    /// For `side`, following `scheme`.
    pub fn new(game: &'a MarginBots, side: SideId, scheme: Arc<Scheme>) -> Self {
        let [planner, novice] = [scheme, Arc::default()].map(|scheme| MarginPlanner::new(game, scheme, Weights::USUAL));
        Self {
            game,
            side,
            double: planner.clone(),
            planner,
            rival: novice.clone(),
            novice,
            trial: game.opening(),
            results: Vec::new(),
        }
    }

    fn best_turn(&mut self, state: &MarginState, rng: &mut Rng) -> TurnOrders {
        let usual = self.planner.weights;
        let mut field: Vec<TurnOrders> =
            (0..CANDIDATES).map(|at| self.draft(state, if at == 0 { usual } else { usual.varied(rng) }, rng)).collect();
        let drafts = field.clone();
        for _ in 1..GENERATIONS {
            self.race(state, &mut field, PARENTS, rng);
            self.double.recall(&self.planner);
            field[0].begin(&mut self.double, state);
            for _ in PARENTS..CANDIDATES {
                let parent = &field[rng.below(PARENTS as u32).min(rng.below(PARENTS as u32)) as usize];
                let donor = if rng.chance(50) { rng.choose(&field[..PARENTS]) } else { rng.choose(&drafts) };
                field.push(parent.varied(self.game, state, donor, &mut self.double, rng));
            }
        }
        self.race(state, &mut field, 1, rng);
        if self.is_surely_better(state, &field[0], &drafts[0], rng) { field.swap_remove(0) } else { drafts[0].clone() }
    }

    /// Whether a turn beats the planner's `own` on fresh dice, by more than chance is likely to explain. In a large
    /// game each candidate has had few trials, so the winner of the races may only have been lucky.
    fn is_surely_better(&mut self, state: &MarginState, turn: &TurnOrders, own: &TurnOrders, rng: &mut Rng) -> bool {
        let (mut nodes, mut sum, mut squares) = (0, 0.0, 0.0);
        for _ in 0..2 * TRIALS {
            let dice = u64::from(rng.below(u32::MAX));
            let lead = self.try_out(state, turn, dice, &mut nodes) - self.try_out(state, own, dice, &mut nodes);
            (sum, squares) = (sum + lead, squares + lead * lead);
            if nodes >= 2 * NODES {
                break;
            }
        }
        sum > 0.0 && 2.0 * sum * sum >= squares
    }

    /// The moves that the planner would make with these weights.
    fn draft(&mut self, state: &MarginState, weights: Weights, rng: &mut Rng) -> TurnOrders {
        let seed = rng.below(u32::MAX).into();
        self.trial.copy_from(state);
        self.double.recall(&self.planner);
        self.double.begin(state, weights, &mut Rng::new(seed, &[]));
        let mut moves = Vec::new();
        while self.trial.phase == MarginPhase::Move {
            let action = self.double.choose(&self.trial, rng);
            self.game.perform(&mut self.trial, action, &mut ());
            moves.extend((action != MarginAction::Done).then_some(action));
        }
        TurnOrders { weights, seed, moves, intents: self.double.intents().to_vec(), may_attack: true }
    }

    /// Keeps the best of `field`, the very best first. Of equals, the earlier wins.
    fn race(&mut self, state: &MarginState, field: &mut Vec<TurnOrders>, kept: usize, rng: &mut Rng) {
        let mut ranked: Vec<(f32, TurnOrders)> = field.drain(..).map(|turn| (0.0, turn)).collect();
        while ranked.len() > kept {
            let mut nodes = 0;
            for _ in 0..TRIALS {
                // Every candidate meets the same dice.
                let dice = u64::from(rng.below(u32::MAX));
                for (score, turn) in &mut ranked {
                    *score += self.try_out(state, turn, dice, &mut nodes);
                }
                if nodes >= NODES {
                    break;
                }
            }
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            ranked.truncate(kept.max(ranked.len() / 2));
        }
        field.extend(ranked.into_iter().map(|(_, turn)| turn));
    }

    /// Plays a turn and the rest of the game, or as much as it has actions for, and returns how well its side then stands.
    fn try_out(&mut self, state: &MarginState, turn: &TurnOrders, dice: u64, nodes: &mut usize) -> f32 {
        let (game, trial) = (self.game, &mut self.trial);
        trial.copy_from(state);
        self.rival.recall(&self.novice);
        self.double.recall(&self.planner);
        turn.begin(&mut self.double, trial);
        let (mut moves, mut mover, limit) = (0, self.side, *nodes + NODES / 4);
        let streams = |moves: u32| [0, 1].map(|stream| Rng::new(dice, &[moves.into(), stream]));
        let [mut dice, mut whims] = streams(0);
        while *nodes < limit {
            if trial.phase == MarginPhase::Move && trial.side != mover {
                (moves, mover) = (moves + 1, trial.side);
                // Fresh dice for each move keep the candidates' luck in step.
                [dice, whims] = streams(moves);
            }
            let action = match trial.phase {
                MarginPhase::Over(_) => break,
                MarginPhase::Roll(_) | MarginPhase::Die(_) => roll(&game.game, trial, &mut self.results, &mut dice),
                _ if (trial.side == self.side) != (trial.phase == MarginPhase::Retreat) => {
                    self.double.choose(trial, &mut whims)
                }
                _ => self.rival.choose(trial, &mut whims),
            };
            game.perform(trial, action, &mut ());
            *nodes += 1;
        }
        standing(game, trial, self.side)
    }
}

/// Who has won, and by how much; or before the end, the margin for `side` with what its activations are worth.
fn standing(game: &MarginBots, state: &MarginState, side: SideId) -> f32 {
    let sign = |owner: SideId| if owner == side { 1.0 } else { -1.0 };
    let (scenario, margin) = (&game.scenario, game.margin(state));
    let points = sign(scenario.counted_for()) * margin as f32;
    match state.phase {
        MarginPhase::Over(Some(winner)) => sign(winner) * 2.0 * VICTORY,
        MarginPhase::Over(None) => {
            let winner = scenario.victory.as_ref().and_then(|victory| victory.bands[victory.band(margin)?].winner);
            let line = scenario.victory.as_ref().and_then(|victory| victory.line).unwrap_or(0);
            let lead = points - sign(scenario.counted_for()) * line as f32;
            VICTORY * (winner.map_or(0.0, sign) + lead / (ROUT + lead.abs()))
        }
        _ => {
            let activations = |side| game.allowance(state, side).min(100) as f32;
            let turns = (scenario.schedule.turns - state.turn).min(20) as f32;
            let kills = state.lost[side.enemy().index()] as f32 - state.lost[side.index()] as f32;
            PROVISIONAL * points + LEVERAGE * kills + 0.3 * turns * (activations(side) - activations(side.enemy()))
        }
    }
}

impl Bot<Margin> for MarginSearch<'_> {
    fn catch_up(&mut self, state: &MarginState, rng: &mut Rng) {
        self.planner.catch_up(state, rng);
    }

    fn choose(&mut self, state: &MarginState, rng: &mut Rng) -> MarginAction {
        if self.planner.is_due(state) && state.phase == MarginPhase::Move {
            self.best_turn(state, rng).begin(&mut self.planner, state);
        }
        self.planner.choose(state, rng)
    }
}
