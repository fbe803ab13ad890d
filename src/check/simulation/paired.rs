//! Two versions of a game, played on the same dice.
//!
//! Each version has its own best mixes, so its figures are those of its own check. But mixes are
//! found from samples, and two samples can choose differently for no reason. So the versions are
//! also compared with both following one version's plans, and then the other's.

use super::runner::{Merge, Runner, SimulationStage};
use super::tally::{WinCount, winner};
use super::{Lineup, Simulation};
use crate::check::CheckOptions;
use crate::check::stats::Sample;
use crate::play::{DynGame, Facts, MatchSpec, Player, Summary};

/// Of one game: 1 or 0 for each side's winning, and then the margin.
type Figures = [i64; 3];

/// A variant's figure less the baseline's, game by game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gain {
    /// With each version under its own mixes.
    pub own_plans: Sample,
    /// With both under the baseline's, and with both under the variant's.
    same_plans: [Sample; 2],
}

impl Gain {
    /// Whether it is more than chance explains, in the dice or in the choice of plans.
    pub fn is_real(&self) -> bool {
        let direction = |gain: Sample| {
            gain.half_width().filter(|&half_width| gain.mean().abs() > half_width).map(|_| gain.mean() > 0.0)
        };
        direction(self.own_plans).is_some_and(|up| self.same_plans.iter().any(|&gain| direction(gain) == Some(up)))
    }
}

/// A baseline's games, and how a variant's differ from their twins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs {
    /// The baseline's own results.
    pub baseline: WinCount,
    /// In each side's wins, and then in the margin.
    pub gains: [Gain; 3],
}

impl Merge for Pairs {
    fn absorb(&mut self, later: Self) {
        self.baseline.absorb(later.baseline);
        for (gain, later) in self.gains.iter_mut().zip(later.gains) {
            gain.own_plans.absorb(later.own_plans);
            (0..2).for_each(|plans| gain.same_plans[plans].absorb(later.same_plans[plans]));
        }
    }
}

/// Plays the baseline's reported games, each beside the variant's game of the same index.
pub fn paired(baseline: &dyn DynGame, variant: &dyn DynGame, played: &Simulation, options: &CheckOptions) -> Pairs {
    let mut runner = Runner::new(baseline, options);
    let lineup = Lineup::choose(&mut runner, options);
    let (seed, old, new) = (runner.seed, &runner.facts.clone(), &played.facts);
    let compare = |pairs: &mut Pairs, game: u64, summary: &Summary| {
        let play = |version: &dyn DynGame, facts: &Facts, players| {
            figures(facts, &version.play(&MatchSpec { seed, index: SimulationStage::Reported.index(game), players }))
        };
        let (old_players, new_players) = (lineup.players(seed, game), played.lineup.players(seed, game));
        let (before, after) = (figures(old, summary), play(variant, new, new_players));
        let (back, forward) = (same_plans(new_players, new, old), same_plans(old_players, old, new));
        let before_with_new = if back == old_players { before } else { play(baseline, old, back) };
        let after_with_old = if forward == new_players { after } else { play(variant, new, forward) };
        pairs.baseline.add(&old.grades, summary);
        for (figure, gain) in pairs.gains.iter_mut().enumerate() {
            gain.own_plans.add(after[figure] - before[figure]);
            gain.same_plans[0].add(after_with_old[figure] - before[figure]);
            gain.same_plans[1].add(after[figure] - before_with_new[figure]);
        }
    };
    runner.play(SimulationStage::Reported, options.games.into(), |game| (game, lineup.players(seed, game)), compare)
}

fn figures(facts: &Facts, summary: &Summary) -> Figures {
    let won = |side| i64::from(winner(&facts.grades, summary).is_some_and(|winner| winner.index() == side));
    [won(0), won(1), summary.outcome.margin.into()]
}

/// `players` of the game `from` in the game `to`. One whose plan is not there uses its own judgement.
fn same_plans(players: [Player; 2], from: &Facts, to: &Facts) -> [Player; 2] {
    [0, 1].map(|side| {
        let id = &from.plans[side][players[side].plan].id;
        Player { plan: to.plans[side].iter().position(|plan| plan.id == *id).unwrap_or(0), ..players[side] }
    })
}
