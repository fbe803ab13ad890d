//! How much evidence to gather.

use crate::base::parallel::Pool;
use crate::base::{Diagnostic, limits};
use crate::play::Skill;

/// How to check a scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The games behind the reported shares; 0 for the exact checks alone. Plan search and witness
    /// hunts come on top, in proportion.
    pub games: u32,
    /// The same seed gives the same report.
    pub seed: u64,
    /// `None` for every core. The report does not depend on it.
    pub threads: Option<usize>,
    /// The bots, in the order of the sides; `None` for `planner` on both.
    pub bots: Option<[Skill; 2]>,
    /// Whether to show a progress bar, if stderr is a terminal.
    pub progress: bool,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { games: 2_000, seed: 1, threads: None, bots: None, progress: false }
    }
}

impl CheckOptions {
    /// The exact checks alone.
    pub fn exact() -> Self {
        Self { games: 0, ..Self::default() }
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
