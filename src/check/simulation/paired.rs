//! Two versions of a game, played on the same dice.

use super::runner::{Merge, Runner, Stage};
use super::tally::{Score, winner};
use super::{Lineup, Simulation};
use crate::check::CheckOptions;
use crate::check::stats::Sample;
use crate::play::{Arena, Fixture, Summary};

/// A baseline's games, and how each game of a variant differs from its twin.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs {
    /// The baseline's own results.
    pub baseline: Score,
    /// For each side: 1 for a win gained, −1 for a win lost, and otherwise 0.
    pub wins: [Sample; 2],
    /// The variant's margin less the baseline's.
    pub margins: Sample,
}

impl Merge for Pairs {
    fn merge(&mut self, later: Self) {
        self.baseline.merge(later.baseline);
        (0..2).for_each(|side| self.wins[side].merge(later.wins[side]));
        self.margins.merge(later.margins);
    }
}

/// Plays the baseline's reported games, each beside the variant's game of the same index. Each
/// version is played under its own best mixes, so its figures are those of its own check.
pub fn paired(baseline: &dyn Arena, variant: &dyn Arena, played: &Simulation, options: &CheckOptions) -> Pairs {
    let mut runner = Runner::new(baseline, options);
    let lineup = Lineup::choose(&mut runner, options);
    let (seed, grades) = (runner.seed, runner.facts.grades.clone());
    let compare = |pairs: &mut Pairs, game: u64, before: &Summary| {
        let mut after = Summary::default();
        let twin = Fixture { seed, index: Stage::Reported.index(game), players: played.lineup.players(seed, game) };
        variant.play(&twin, &mut after);
        pairs.baseline.add(&grades, before);
        let winners = [winner(&grades, before), winner(&played.facts.grades, &after)];
        for (side, wins) in pairs.wins.iter_mut().enumerate() {
            let [before, after] = winners.map(|winner| i64::from(winner.is_some_and(|winner| winner.index() == side)));
            wins.add(after - before);
        }
        pairs.margins.add(i64::from(after.outcome.margin) - i64::from(before.outcome.margin));
    };
    runner.play(Stage::Reported, options.games.into(), |game| (game, lineup.players(seed, game)), compare)
}
