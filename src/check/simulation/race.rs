//! Looking for one side's best reply to the enemy's best mix.
//!
//! Candidates race on the same dice, and the worse half drop out after each heat. The best few breed the next field.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::plans::Matrix;
use super::runner::{Runner, SimulationStage};
use super::tally::{DRAW_COST, wants_more, winner};
use crate::base::Rng;
use crate::play::{Plan, PlanOrders, Player, SIDES, Summary, slot};

/// How many of a race's best go on to breed.
const PARENTS: usize = 4;
/// The games that each candidate plays in a first heat.
const FIRST_HEAT: u64 = 6;
/// What winning is worth in a game's score. Its margin adds up to half as much, which is what leads a search on
/// where every candidate loses.
const WIN: i64 = 1_000;

/// A plan loses one from each game's score for this many characters of its text, so that of equals the shorter wins.
const WORDINESS: usize = 10;

/// What one side's searches remember from one to the next.
pub struct Racer {
    side: usize,
    /// What the system suggests.
    suggested: Vec<PlanOrders>,
    /// The best of the last race, the winner first.
    parents: Vec<PlanOrders>,
    rng: Rng,
    /// How many games' dice it has used.
    dice: u64,
}

impl Racer {
    pub fn new(runner: &Runner<'_>, side: usize) -> Self {
        /// After the streams that a game uses.
        const STREAM: u64 = 4;
        let rng = Rng::new(runner.seed, &[side as u64, STREAM]);
        Self { side, suggested: runner.game.suggest(SIDES[side]), parents: Vec::new(), rng, dice: 0 }
    }

    /// The best orders that about `budget` games can find.
    pub fn best_reply(&mut self, runner: &mut Runner<'_>, matrix: &Matrix, budget: u64) -> PlanOrders {
        let (side, end) = (self.side, runner.seen.games + budget);
        let generations = (budget / 1_000).clamp(1, 24);
        // The side's best plans so far, the last race's, and then the suggestions.
        let mut known: Vec<usize> = (0..matrix.plans(side)).collect();
        let rank = |plan: usize| matrix.weight(side, plan) + matrix.standing(side, plan).win_rate.value;
        known.sort_by(|&a, &b| rank(b).total_cmp(&rank(a)));
        let known = known.iter().filter_map(|&plan| runner.facts.plans[side][plan].orders.clone()).take(PARENTS);
        self.parents = known.chain(std::mem::take(&mut self.parents)).collect();
        let mut tried = BTreeSet::new();
        for generation in 0..generations {
            let games =
                end.saturating_sub(runner.seen.games) / (generations - generation + u64::from(generation > 0)).max(1);
            let games = if generation == 0 { games.max(budget / 3) } else { games };
            let size = (games / FIRST_HEAT / heats(games / FIRST_HEAT / 4)).max(2) as usize;
            let field = self.field(runner, size, generation == 0, &mut tried);
            self.parents = self.race(runner, matrix, field, games);
        }
        self.pruned(runner, matrix, end.saturating_sub(runner.seen.games).max(budget / 20))
    }

    /// The parents, then any suggestions, and then offspring that have not been `tried`, up to `size` in all.
    fn field(
        &mut self,
        runner: &Runner<'_>,
        size: usize,
        is_first: bool,
        tried: &mut BTreeSet<String>,
    ) -> Vec<PlanOrders> {
        let (game, side) = (runner.game, SIDES[self.side]);
        let mut present = BTreeSet::new();
        let mut field: Vec<PlanOrders> =
            self.parents.iter().filter(|it| present.insert(game.to_toml(it))).cloned().collect();
        tried.append(&mut present);
        if is_first {
            let taken = size.saturating_sub(field.len()).max(1).min(self.suggested.len());
            field.extend(self.suggested[..taken].iter().filter(|it| tried.insert(game.to_toml(it))).cloned());
            // Those left out come first in the next search.
            self.suggested.rotate_left(taken);
        }
        for _ in 0..4 * size {
            if field.len() >= size {
                break;
            }
            let rng = &mut self.rng;
            let best = (0..2).map(|_| rng.below(self.parents.len() as u32)).min().unwrap_or(0);
            // A new line now and then keeps the search from settling on its first idea.
            let is_new_line = !self.suggested.is_empty() && rng.chance(15);
            let mut child =
                if is_new_line { rng.choose(&self.suggested) } else { &self.parents[best as usize] }.clone();
            loop {
                let donors = if self.suggested.is_empty() || rng.chance(30) { &self.parents } else { &self.suggested };
                child = game.vary(side, &child, rng.choose(donors), rng);
                if rng.chance(60) {
                    break;
                }
            }
            field.extend(tried.insert(game.to_toml(&child)).then_some(child));
        }
        field
    }

    /// The best few of `field`, the winner first. Of equals, the earlier wins.
    fn race(
        &mut self,
        runner: &mut Runner<'_>,
        matrix: &Matrix,
        field: Vec<PlanOrders>,
        budget: u64,
    ) -> Vec<PlanOrders> {
        let rounds = heats(field.len() as u64);
        let mut ranked: Vec<(i64, PlanOrders)> = field.into_iter().map(|orders| (0, orders)).collect();
        let mut alive = ranked.len();
        for _ in 0..rounds {
            let entrants: Vec<PlanOrders> = ranked[..alive].iter().map(|(_, orders)| orders.clone()).collect();
            let games = (budget / rounds / alive as u64).max(1);
            let scores = self.heat(runner, matrix, &entrants, games);
            for ((total, orders), score) in ranked.iter_mut().zip(scores) {
                *total += score - (games as usize * runner.game.to_toml(orders).len() / WORDINESS) as i64;
            }
            ranked[..alive].sort_by_key(|(total, _)| -total);
            alive = alive.div_ceil(2);
        }
        ranked.into_iter().take(PARENTS).map(|(_, orders)| orders).collect()
    }

    /// The winner without whatever it does as well without, so that it can be told in few words.
    fn pruned(&mut self, runner: &mut Runner<'_>, matrix: &Matrix, budget: u64) -> PlanOrders {
        const PASSES: u64 = 6;
        /// The score in a game that a simpler plan may seem to give up.
        const SLACK: i64 = WIN / 200;
        for _ in 0..PASSES {
            let mut entrants = runner.game.simplify(&self.parents[0]);
            entrants.push(self.parents[0].clone());
            // With few games, only a part that changes nothing at all can safely go.
            let games = (budget / PASSES / entrants.len() as u64).max(FIRST_HEAT);
            if entrants.len() == 1 || games * entrants.len() as u64 > budget {
                break;
            }
            let scores = self.heat(runner, matrix, &entrants, games);
            let (whole, simpler) = (scores[scores.len() - 1], 0..scores.len() - 1);
            let is_safe = |at: &usize| {
                if games < 100 { scores[*at] == whole } else { scores[*at] >= whole - SLACK * games as i64 }
            };
            let Some(best) = simpler.filter(is_safe).max_by_key(|&at| scores[at]) else { break };
            self.parents[0] = entrants.swap_remove(best);
        }
        self.parents[0].clone()
    }

    /// Each entrant's score in the same `games` fresh games against the enemy's best mix.
    fn heat(&mut self, runner: &mut Runner<'_>, matrix: &Matrix, entrants: &[PlanOrders], games: u64) -> Vec<i64> {
        let (side, seed, facts) = (self.side, runner.seed, runner.facts.clone());
        let plan = |orders: &PlanOrders| Arc::new(Plan { orders: Some(orders.clone()), ..Plan::default() });
        let plans: Vec<Arc<Plan>> = entrants.iter().map(plan).collect();
        let first = 2 * self.dice + side as u64;
        self.dice += games;
        let game = |place: u64| {
            let number = first + 2 * (place % games);
            let drawn = matrix.draw(seed, SimulationStage::Search.index(number));
            let mut players = [0, 1].map(|side| Player::following(&facts.plans[side][drawn[side]]));
            players[side] = Player::following(&plans[(place / games) as usize]);
            (number, players)
        };
        let usual = matrix.mix(side)[0].mean_margin;
        let (low, high) = runner.seen.extremes.unwrap_or_default();
        let toward = if wants_more(&facts.grades, side) { 1.0 } else { -1.0 };
        let scale = toward * (f64::from(high) - f64::from(low)).max(8.0) / 8.0;
        let drawn = (WIN as f64 * (1.0 - DRAW_COST) / 2.0) as i64;
        let score = |summary: &Summary| {
            let won = winner(&facts.grades, summary).map_or(drawn, |it| WIN * i64::from(it.index() == side));
            let ahead = (f64::from(summary.outcome.margin) - usual) / scale;
            won + (WIN as f64 / 4.0 * ahead / (1.0 + ahead.abs())) as i64
        };
        let keep = |scores: &mut Vec<i64>, place: u64, summary: &Summary| {
            *slot(scores, (place / games) as usize) += score(summary)
        };
        runner.play(SimulationStage::Search, games * plans.len() as u64, game, keep)
    }
}

/// How many heats bring a field of this size down to its best few.
fn heats(size: u64) -> u64 {
    u64::from(size.max(2).ilog2()).saturating_sub(1).max(1)
}
