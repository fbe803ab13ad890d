//! How much evidence to gather.

use crate::base::parallel::Pool;
use crate::base::{Diagnostic, limits, suggest};
use crate::model::Scenario;
use crate::play::{Facts, Skill};

/// How hard a check tries to overturn its own verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// Plays the scenario's own and derived plans.
    Quick,
    /// Also searches for better plans, and switches each rule off in turn.
    #[default]
    Standard,
    /// Searches longer, and confirms the verdict with `search` bots.
    Deep,
}

impl Effort {
    /// Each effort by its name in `--effort`, the least first.
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("quick", Self::Quick), ("standard", Self::Standard), ("deep", Self::Deep)];

    /// Its name in `--effort`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// How to check a scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The games behind the reported shares; 0 for the exact checks alone. Plan search and witness
    /// hunts come on top, in proportion. A very large game plays fewer than the default.
    pub games: u32,
    /// The same seed gives the same report.
    pub seed: u64,
    /// `None` for every core. The report does not depend on it.
    pub threads: Option<usize>,
    /// The bots, in the order of the sides; `None` for `planner` on both.
    pub bots: Option<[Skill; 2]>,
    /// Whether to show progress on stderr: a bar on a terminal, and elsewhere a line now and then.
    pub progress: bool,
    /// How hard to look for better play.
    pub effort: Effort,
    /// The ids of one plan for each side, to play that pairing alone.
    pub plans: Option<[String; 2]>,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self {
            games: 2_000,
            seed: 1,
            threads: None,
            bots: None,
            progress: false,
            effort: Effort::default(),
            plans: None,
        }
    }
}

impl CheckOptions {
    /// The exact checks alone.
    pub fn exact() -> Self {
        Self { games: 0, ..Self::default() }
    }

    /// Refuses `plans` that the sides do not have, or that the bots would not follow.
    pub(super) fn check_plans(&self, scenario: &Scenario, facts: &Facts) -> Result<(), Diagnostic> {
        let Some(ids) = &self.plans else { return Ok(()) };
        if facts.plans[0].is_empty() || self.bots.is_some_and(|bots| !bots.iter().all(|bot| bot.plans())) {
            let hint = "plans are followed by `planner` and `search` bots, in a game that hexpress plays";
            return Err(Diagnostic::usage("no plans can be played here").with_hint(hint));
        }
        for ((id, plans), side) in ids.iter().zip(&facts.plans).zip(&scenario.sides) {
            if plans.iter().all(|plan| plan.id != *id) {
                let message = format!("`{}` has no plan `{id}` in the scenario", side.id);
                return Err(
                    Diagnostic::usage(message).with_hint(suggest(id, plans.iter().map(|plan| plan.id.as_str())))
                );
            }
        }
        Ok(())
    }

    /// The threads to play on, once the options are seen to be within their limits.
    pub(super) fn pool(&self) -> Result<Pool, Diagnostic> {
        if self.games > limits::GAMES {
            let hint = format!("the limit is {}", limits::GAMES);
            return Err(Diagnostic::usage(format!("{} games are too many", self.games)).with_hint(hint));
        }
        let threads = self.threads.unwrap_or(1);
        let refuse = |why: String| {
            let hint = format!("choose from 1 to {}, or leave it out to use every core", limits::THREADS);
            Diagnostic::usage(format!("cannot play on {threads} threads{why}")).with_hint(hint)
        };
        if !(1..=limits::THREADS).contains(&threads) {
            return Err(refuse(String::new()));
        }
        Pool::new(self.threads).map_err(|error| refuse(format!(": {error}")))
    }
}
