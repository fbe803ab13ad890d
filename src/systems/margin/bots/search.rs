//! The `search` bot: tries many turns that the planner might play, and plays the one that fares
//! best against the planner's replies.

use super::MarginBots;
use super::planner::MarginPlanner;
use super::weights::Weights;
use crate::base::Rng;
use crate::model::SideId;
use crate::play::{Bot, roll};
use crate::systems::margin::engine::{Margin, MarginAction, MarginPhase, MarginState};

/// The turns that it starts with. Each round of trials keeps the better half.
const CANDIDATES: usize = 16;
/// The most actions that it plays out in each round.
const NODES: usize = 10_000;
/// The most trials of one candidate in a round, which is what limits a small game.
const TRIALS: usize = 24;
/// How many moves of either side it looks ahead, its own included.
const DEPTH: u32 = 4;
/// The points that winning the game is worth beyond its margin.
const VICTORY: f32 = 30.0;

/// What a point of margin is worth before the end, when ground may yet change hands.
const PROVISIONAL: f32 = 0.3;
/// What a CS is worth beyond that, for the fights still to come.
const LEVERAGE: f32 = 1.5;

/// One way to play this turn.
#[derive(Clone, Copy)]
struct Candidate {
    weights: Weights,
    seed: u64,
    score: f32,
}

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
    /// For `side`, following one of its plans.
    pub fn new(game: &'a MarginBots, side: SideId, plan: usize) -> Self {
        let (planner, novice) = (MarginPlanner::new(game, side, plan), MarginPlanner::new(game, side.enemy(), 0));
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

    fn best_turn(&mut self, state: &MarginState, rng: &mut Rng) -> Candidate {
        let usual = self.planner.weights();
        let mut candidates: [Candidate; CANDIDATES] = std::array::from_fn(|at| Candidate {
            weights: if at == 0 { usual } else { usual.varied(rng) },
            seed: rng.below(u32::MAX).into(),
            score: 0.0,
        });
        let mut alive = CANDIDATES;
        while alive > 1 {
            let mut nodes = 0;
            for _ in 0..TRIALS {
                // Every candidate meets the same dice.
                let dice = u64::from(rng.below(u32::MAX));
                for candidate in &mut candidates[..alive] {
                    candidate.score += self.try_out(state, candidate, dice, &mut nodes);
                }
                if nodes >= NODES {
                    break;
                }
            }
            candidates[..alive].sort_by(|a, b| b.score.total_cmp(&a.score));
            alive /= 2;
        }
        candidates[0]
    }

    /// Plays a candidate and what follows, and returns how well its side then stands.
    fn try_out(&mut self, state: &MarginState, candidate: &Candidate, dice: u64, nodes: &mut usize) -> f32 {
        let (game, trial) = (self.game, &mut self.trial);
        trial.copy_from(state);
        self.rival.recall(&self.novice);
        self.double.recall(&self.planner);
        self.double.begin(trial, candidate.weights, &mut Rng::new(candidate.seed, &[]));
        let (mut dice, mut whims) = (Rng::new(dice, &[0]), Rng::new(dice, &[1]));
        let (mut moves, mut mover, limit) = (0, self.side, *nodes + NODES / 4);
        while *nodes < limit {
            if trial.phase == MarginPhase::Move && trial.side != mover {
                (moves, mover) = (moves + 1, trial.side);
            }
            let action = match trial.phase {
                MarginPhase::Over(_) => break,
                // Near the end it plays on, as the result is worth more than a guess at it.
                _ if moves >= DEPTH && trial.turn < game.scenario.schedule.turns => break,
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

/// The margin for `side`, with what its activations are worth and, at the end, who has won.
fn standing(game: &MarginBots, state: &MarginState, side: SideId) -> f32 {
    let sign = |owner: SideId| if owner == side { 1.0 } else { -1.0 };
    let (scenario, margin) = (&game.scenario, game.margin(state));
    let points = sign(scenario.counted_for()) * margin as f32;
    match state.phase {
        MarginPhase::Over(Some(winner)) => points + sign(winner) * 5.0 * VICTORY,
        MarginPhase::Over(None) => {
            let winner = scenario.victory.as_ref().and_then(|victory| victory.bands[victory.band(margin)?].winner);
            points + winner.map_or(0.0, sign) * VICTORY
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
    fn choose(&mut self, state: &MarginState, rng: &mut Rng) -> MarginAction {
        if self.planner.is_due(state) {
            let best = self.best_turn(state, rng);
            self.planner.begin(state, best.weights, &mut Rng::new(best.seed, &[]));
        }
        self.planner.choose(state, rng)
    }
}
