//! The checker's attack on its own verdict.
//!
//! Each side in turn looks for its best reply to the other's best mix. A reply that gains on fresh dice joins the
//! table of plans, which is solved again. The last gain says how far the verdict can be trusted.

use std::sync::Arc;

use super::plans::Matrix;
use super::race::Racer;
use super::runner::{Runner, SimulationStage};
use super::tally::{Changes, figures};
use crate::check::stats::Sample;
use crate::play::{MatchSpec, Plan, Player, SIDES, Summary};

/// The most replies that each side looks for.
const ROUNDS: u64 = 4;

/// What a search for better plans found.
#[derive(Clone, Debug, Default)]
pub struct PlanSearch {
    /// How many games it played.
    pub games: u64,
    /// For each side, the wins of its last best reply less those of its mix at the time, game by game.
    pub gains: [Sample; 2],
    /// A game of each plan that it kept, which that plan wins if any of a few does.
    pub examples: Vec<(usize, Arc<Plan>, MatchSpec)>,
}

impl PlanSearch {
    /// Searches, and leaves in `matrix` and in the runner's plans those that a best mix uses.
    pub fn run(runner: &mut Runner<'_>, matrix: &mut Matrix) -> Self {
        let (start, budget) = (runner.seen.games, runner.budget.search);
        let written = [0, 1].map(|side| matrix.plans(side));
        let mut racers = [0, 1].map(|side| Racer::new(runner, side));
        let mut search = Self::default();
        // More games buy more rounds as well as longer ones.
        let turns = 2 * (ROUNDS + budget / 50_000).min(budget / 400).clamp(1, 3 * ROUNDS);
        let wins =
            |matrix: &Matrix, side: usize| matrix.mix(side).iter().map(|it| it.weight * it.win_rate.value).sum::<f64>();
        let (mut side, mut failures) = (usize::from(wins(matrix, 1) < wins(matrix, 0)), [0; 2]);
        for turn in (0..turns).take_while(|_| budget > 0) {
            let left = (start + budget).saturating_sub(runner.seen.games);
            if !runner.is_wanted() || (turn > 1 && failures.iter().all(|&count| count >= ROUNDS - 1)) {
                break;
            }
            // A side that wins nearly every game has little to find.
            let share = left / (turns - turn) / if wins(matrix, side) > 0.97 { 8 } else { 1 };
            let orders = racers[side].best_reply(runner, matrix, 2 * share / 3);
            let plan = Plan {
                name: runner.game.tell(SIDES[side], &orders),
                orders: Some(orders),
                found: true,
                ..Plan::default()
            };
            let gain = gain(runner, matrix, side, &plan, turn, (budget / turns / 16).max(2));
            search.gains[side] = gain.wins[side];
            let (low, high) = runner.seen.extremes.unwrap_or_default();
            if gain.favours(side, &runner.facts.grades, (f64::from(high - low) / 40.0).max(2.0)) {
                matrix.add(runner, side, plan, budget / turns / 8);
                failures = [0; 2];
            } else {
                failures[side] += 1;
            }
            side = 1 - side;
        }
        matrix.look_closer(runner, budget / 20);
        matrix.retain(&mut runner.facts.plans, |matrix, side, plan| {
            plan < written[side] || matrix.weight(side, plan) > 0.0
        });
        for (side, written) in written.into_iter().enumerate() {
            for at in written..matrix.plans(side) {
                // A variant finds a plan by its id alone, so the sides must not share one.
                let plans = &mut runner.facts.plans;
                let id = Plan::unused_id("found", |id| plans.iter().flatten().any(|plan| plan.id == id));
                Arc::make_mut(&mut plans[side][at]).id = id;
            }
        }
        for (side, written) in written.into_iter().enumerate() {
            search.examples.extend((written..matrix.plans(side)).map(|plan| example(runner, matrix, side, plan)));
        }
        search.games = runner.seen.games - start;
        runner.skip(budget.saturating_sub(search.games));
        search
    }
}

/// How games change when a side follows `plan` in place of its mix, on dice that no choice has been made by.
fn gain(runner: &mut Runner<'_>, matrix: &Matrix, side: usize, plan: &Plan, turn: u64, games: u64) -> Changes {
    let (stage, seed, facts) = (SimulationStage::Gain, runner.seed, runner.facts.clone());
    let mut play = |plan: Option<Arc<Plan>>| -> Vec<Option<[i64; 3]>> {
        let game = |place: u64| {
            let number = (turn << 32) + place;
            let drawn = matrix.draw(seed, stage.index(number));
            let mut players = [0, 1].map(|side| Player::following(&facts.plans[side][drawn[side]]));
            plan.iter().for_each(|plan| players[side] = Player::following(plan));
            (number, players)
        };
        let keep = |kept: &mut Vec<Option<[i64; 3]>>, place, summary: &Summary| {
            *crate::play::slot(kept, place as usize) = Some(figures(&facts.grades, summary));
        };
        runner.play(stage, games, game, keep)
    };
    let (before, after, mut changes) = (play(None), play(Some(Arc::new(plan.clone()))), Changes::default());
    before
        .into_iter()
        .flatten()
        .zip(after.into_iter().flatten())
        .for_each(|(before, after)| changes.add(before, after));
    changes
}

fn example(runner: &Runner<'_>, matrix: &Matrix, side: usize, plan: usize) -> (usize, Arc<Plan>, MatchSpec) {
    let (seed, facts) = (runner.seed, &runner.facts);
    let spec = |index: u64| {
        let mut drawn = matrix.draw(seed, index);
        drawn[side] = plan;
        MatchSpec { seed, index, players: [0, 1].map(|side| Player::following(&facts.plans[side][drawn[side]])) }
    };
    let is_won = |spec: &MatchSpec| figures(&facts.grades, &runner.game.play(spec))[side] == 1;
    let won = (0..runner.budget.unit / 100).map(spec).find(is_won);
    (side, Arc::clone(&facts.plans[side][plan]), won.unwrap_or_else(|| spec(0)))
}
