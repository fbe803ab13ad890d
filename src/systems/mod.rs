//! The rule systems, one folder each.
//!
//! A system reads its own keys into one value of rules, which both plays the game and fills in the
//! booklet. It says what is in a kit, and never draws.

mod shared;
mod system;

mod banners;
mod classic;
mod margin;
mod none;
mod skirmish;

#[cfg(test)]
pub use banners::limits as banners_limits;
use system::SeveralScenarios;
pub use system::{System, SystemReader};

use crate::model::{Scenario, SystemTerms};
use crate::source::{Entry, Sources};

/// Each system by its name in `system = "…"`. `templates/systems/NAME/defaults.toml` lies under
/// every scenario that uses it.
pub const SYSTEMS: &[(&str, SystemReader)] = &[
    ("margin", margin::READER),
    ("classic", classic::READER),
    ("banners", banners::READER),
    ("skirmish", skirmish::READER),
    ("none", none::READER),
];

/// Fills in what a scenario leaves to its rules, so that its counters and its map show it.
pub fn complete(scenario: &mut Scenario, system: &dyn System) {
    system.complete(&mut scenario.roster);
    scenario.board.iter_mut().for_each(|board| board.supply = system.supply_sources());
}

/// Reads the keys that all systems share, on the terms of the system that `root` names, and gives that system's reader.
pub fn read_shared(root: Entry<'_>, sources: &Sources) -> (Scenario, Option<SystemReader>) {
    let reader = root.need("system").and_then(|entry| entry.choice(SYSTEMS));
    (Scenario::read(root, sources, reader.map_or(SystemTerms::ALL_FACTS, |reader| reader.terms)), reader)
}
