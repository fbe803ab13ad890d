//! Two versions of a game, played on the same dice.
//!
//! Each version has its own best mixes, so its figures are those of its own check. But mixes are
//! found from samples, and two samples can choose differently for no reason. So the versions are
//! also compared with both following one version's plans, and then the other's.

use super::evidence::Simulation;
use super::lineup::Lineup;
use super::runner::{Merge, Runner, SimulationStage};
use super::tally::{WinCount, figures};
use crate::check::CheckOptions;
use crate::check::stats::Sample;
use crate::play::{DynGame, Facts, MatchSpec, Player, SIDES, Summary};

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
        let direction = |gain: Sample| gain.is_clear_of_zero().then(|| gain.mean() > 0.0);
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
    let mut runner = Runner::new(baseline, options, &|| true);
    let lineup = Lineup::choose(&mut runner, options);
    let (seed, old, new) = (runner.seed, &runner.facts.clone(), &played.facts);
    let compare = |pairs: &mut Pairs, game: u64, summary: &Summary| {
        let play = |version: &dyn DynGame, facts: &Facts, players| {
            figures(
                &facts.grades,
                &version.play(&MatchSpec { seed, index: SimulationStage::Reported.index(game), players }),
            )
        };
        let (old_players, new_players) = (lineup.players(game), played.lineup.players(game));
        let (before, after) = (figures(&old.grades, summary), play(variant, new, new_players.clone()));
        let before_with_new = play(baseline, old, same_plans(new_players, baseline, old));
        let after_with_old = play(variant, new, same_plans(old_players, variant, new));
        pairs.baseline.add(&old.grades, summary);
        for (figure, gain) in pairs.gains.iter_mut().enumerate() {
            gain.own_plans.add(after[figure] - before[figure]);
            gain.same_plans[0].add(after_with_old[figure] - before[figure]);
            gain.same_plans[1].add(after[figure] - before_with_new[figure]);
        }
    };
    runner.play(SimulationStage::Reported, played.tally.score.games, |game| (game, lineup.players(game)), compare)
}

/// `players` of another version in `version`. One whose plan cannot be followed there uses its own judgement.
fn same_plans(players: [Player; 2], version: &dyn DynGame, facts: &Facts) -> [Player; 2] {
    SIDES.map(|side| {
        let player = &players[side.index()];
        let plan = player.plan.as_ref().and_then(|plan| match &plan.orders {
            Some(orders) if plan.found => version.can_follow(side, orders).then_some(plan),
            _ => facts.plans[side.index()].iter().find(|other| other.id == plan.id),
        });
        Player { plan: plan.cloned(), ..player.clone() }
    })
}
