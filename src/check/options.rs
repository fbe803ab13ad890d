//! How much evidence to gather.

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
}
