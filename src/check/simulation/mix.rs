//! A plan for a bot that plays a person.

use super::budget::GameBudget;
use super::plans::Matrix;
use super::runner::Runner;
use crate::check::{CheckOptions, Effort};
use crate::play::DynGame;

/// The id of a plan for each side, drawn by `seed` from its best mix.
///
/// Somebody is waiting, so the mixes come from a smaller table of plans than a check's.
pub fn best_plans(game: &dyn DynGame, seed: u64) -> [String; 2] {
    /// The decisions that the table may take, over the games of one unit of its budget.
    const WORK: u64 = 160_000;
    let games = (WORK / GameBudget::work_of(game)).clamp(16, 600) as u32;
    let options = CheckOptions { games, effort: Effort::Quick, ..CheckOptions::default() };
    let mut runner = Runner::new(game, &options, &|| true);
    let drawn = Matrix::play(&mut runner).draw(seed, 0);
    [0, 1].map(|side| runner.facts.plans[side][drawn[side]].id.clone())
}
