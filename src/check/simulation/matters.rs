//! What each rule matters: the reported games again, with the same plans and dice and that rule switched off.

use super::lineup::Lineup;
use super::runner::{Runner, SimulationStage};
use super::tally::{Changes, Figures, figures};
use crate::play::{Summary, slot};

/// The difference that switching one rule off makes.
#[derive(Clone, Debug)]
pub struct RuleEffect {
    /// The rule's name in JSON.
    pub id: String,
    /// Its name in a report.
    pub name: String,
    /// The games without it less their twins with it.
    pub changes: Changes,
}

impl RuleEffect {
    /// Whether enough games were played to see a difference, and none was seen in wins or in the margin.
    pub fn is_idle(&self) -> bool {
        /// A change in wins of this much must have been ruled out.
        const NOTICEABLE: f64 = 0.06;
        let is_still = |&wins: &crate::check::stats::Sample| {
            let (low, high) = wins.share_interval();
            !wins.is_clear_of_zero() && low.abs().max(high.abs()) < NOTICEABLE
        };
        self.changes.wins.iter().all(is_still) && !self.changes.margin.is_clear_of_zero()
    }
}

/// The effect of each rule that can be switched off, the greatest first.
pub fn effects(runner: &Runner<'_>, lineup: &Lineup) -> Vec<RuleEffect> {
    let (stage, switches) = (SimulationStage::SwitchedOff, runner.game.switches());
    let games = (5 * runner.budget.unit / 2 / (switches.len() as u64 + 1)).clamp(2, runner.budget.unit.max(2));
    if switches.is_empty() {
        return Vec::new();
    }
    let game = |game| (game, lineup.players(game));
    let note = |kept: &mut Vec<Option<Figures>>, game: u64, summary: &Summary| {
        *slot(kept, game as usize) = Some(figures(&runner.facts.grades, summary));
    };
    let (before, _) = runner.play_in(runner.game, stage, games, &game, &note);
    let mut effects = Vec::new();
    for switch in switches {
        let version = (switch.off)();
        let grades = version.facts().grades;
        let compare = |changes: &mut Changes, game: u64, summary: &Summary| {
            changes.add(before[game as usize].unwrap_or_default(), figures(&grades, summary));
        };
        let (changes, _) = runner.play_in(version.as_ref(), stage, games, &game, &compare);
        effects.push(RuleEffect { id: switch.id, name: switch.name, changes });
    }
    let size = |effect: &RuleEffect| (effect.changes.wins[0].mean().abs(), effect.changes.margin.mean().abs());
    effects.sort_by(|a, b| size(b).partial_cmp(&size(a)).unwrap_or(std::cmp::Ordering::Equal));
    effects
}
