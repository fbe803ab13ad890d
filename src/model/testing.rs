//! Scenarios for unit tests, read with their system's defaults but without its rules.

use std::path::Path;

use super::{Scenario, SystemTerms, lay_over_defaults};
use crate::base::{Diagnostics, Log};
use crate::source::{Entry, Sources};

impl Scenario {
    /// A built-in scenario by its name, or a folder by its path.
    #[track_caller]
    pub fn sample(name: &str) -> Self {
        let sources = Sources::open(Path::new(name)).unwrap_or_else(|error| panic!("{error}"));
        Self::try_from_sources(sources).unwrap_or_else(|errors| panic!("{errors}"))
    }

    /// The scenario `toml`, beside which `csv` is the file `units.csv`.
    #[track_caller]
    pub fn inline(toml: &str, csv: &str) -> Self {
        let sources = Sources::in_memory("test", [("scenario.toml", toml), ("units.csv", csv)]);
        Self::try_from_sources(sources).unwrap_or_else(|errors| panic!("{errors}"))
    }

    /// The scenario in `sources`, or its errors. Unknown keys are not looked for.
    pub fn try_from_sources(mut sources: Sources) -> Result<Self, Diagnostics> {
        let log = Log::default();
        let tree = sources.document(&[], &log).and_then(|tree| lay_over_defaults(tree, &sources, &log));
        let read = |root: Entry<'_>| match root.get("system") {
            Some(_) => crate::systems::read_shared(root, &sources).0,
            None => Self::read(root, &sources, SystemTerms::ALL_FACTS),
        };
        let scenario = tree.map(|tree| read(tree.root(&log)));
        log.finish().map(|_| scenario.expect("a scenario without errors"))
    }
}
