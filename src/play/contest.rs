//! Games between bots that differ in more than skill, for tournaments and for tuning weights.

use super::{Bot, Bots, Game, MatchSpec, Plan, Player, Playout, Skill};
use crate::base::{Rng, parallel};
use crate::model::SideId;

/// A game whose bots can be made to order.
pub trait Tunable: Bots {
    /// The weights of a planner's judgement.
    type Leanings: Copy + Send + Sync;

    /// A planner with these weights, or else `search`, on its own judgement.
    fn seat(&self, side: SideId, contender: Option<Self::Leanings>) -> Box<dyn Bot<Self::Game> + '_>;
    /// Each weight that is tuned.
    fn tuned(weights: &mut Self::Leanings) -> Vec<&mut f32>;
    /// The side that the margin is counted for.
    fn scorer(&self) -> SideId;
}

/// One game's contenders, in the order of the sides.
struct Seating<'a, C: Tunable>(&'a C, [Option<C::Leanings>; 2]);

impl<C: Tunable> Bots for Seating<'_, C> {
    type Game = C::Game;

    fn game(&self) -> &C::Game {
        self.0.game()
    }

    fn plans(&self, side: SideId) -> Vec<Plan> {
        self.0.plans(side)
    }

    fn bot(&self, side: SideId, _: &Player) -> Box<dyn Bot<C::Game> + '_> {
        self.0.seat(side, self.1[side.index()])
    }
}

/// How a game ends for the first side: 1, 0 or −1, and then its margin.
pub fn result<C: Tunable>(game: &C, contenders: [Option<C::Leanings>; 2], seed: u64, index: u64) -> (i32, i32) {
    let seating = Seating(game, contenders);
    let mut playout = Playout::new(&seating, &MatchSpec::between([Skill::Planner; 2], seed, index));
    while let Some(action) = playout.choose() {
        playout.apply(action);
    }
    let sign = |side: SideId| if side == SideId(0) { 1 } else { -1 };
    let outcome = playout.summary.outcome;
    let winner = outcome.grade.and_then(|grade| game.game().grades()[grade].winner);
    (winner.map_or(0, sign), sign(game.scorer()) * outcome.margin)
}

/// The share of `pairs` that `ours` wins, counting a tie as half. A pair is two games on the same dice with the sides
/// swapped, and is won by the better result, and then by the better margin.
pub fn paired_share<C: Tunable>(game: &C, [ours, theirs]: [Option<C::Leanings>; 2], seed: u64, pairs: usize) -> f64 {
    let pair = |index: usize| {
        let [first, second] = [[ours, theirs], [theirs, ours]].map(|seats| result(game, seats, seed, index as u64));
        first.cmp(&second) as i32 + 1
    };
    f64::from(parallel::map(pairs, pair).into_iter().sum::<i32>()) / (2 * pairs) as f64
}

/// Stochastic approximation: each step shakes every weight up or down, plays that against the opposite shake, and
/// moves a little towards the winner.
pub fn tune<C: Tunable>(games: &[C], mut weights: C::Leanings, steps: u64, pairs: usize, rate: f32) -> C::Leanings {
    const SHAKE: f32 = 0.4;
    let mut rng = Rng::new(steps, &[]);
    for step in 0..steps {
        let signs: Vec<f32> = C::tuned(&mut weights).iter().map(|_| if rng.chance(50) { 1.0 } else { -1.0 }).collect();
        let moved = |mut weights: C::Leanings, by: f32| {
            C::tuned(&mut weights).into_iter().zip(&signs).for_each(|(weight, sign)| *weight *= (sign * by).exp());
            weights
        };
        let shaken = [SHAKE, -SHAKE].map(|by| Some(moved(weights, by)));
        let lead: f64 = games.iter().map(|game| paired_share(game, shaken, step, pairs) - 0.5).sum();
        let rate = rate * (1.0 - 0.85 * step as f32 / steps as f32);
        weights = moved(weights, rate * lead as f32 / games.len() as f32);
    }
    weights
}
