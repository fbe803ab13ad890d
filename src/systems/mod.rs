//! The rule systems, one folder each.
//!
//! A system reads its own keys into one `Rules` value, which both plays the game and fills in the
//! booklet. It says what is in a kit, and never draws.

mod shared;

mod banners;
mod margin;
mod skirmish;

pub use margin::scoring::Tally;

use crate::base::Log;
use crate::check::{Report, Subject};
use crate::model::{Roster, Scenario};
use crate::parts::Contents;
use crate::source::Entry;

/// A scenario's rules.
pub trait System: Send + Sync {
    /// Fills in the columns that the unit table leaves to the rules, so that counters show them.
    fn complete(&self, _roster: &mut Roster) {}

    /// What the checker needs to know.
    fn subject(&self, scenario: &Scenario) -> Subject<'_>;

    /// What the kit says. `report` holds the exact checks, and simulated play if there was any.
    fn contents(&self, scenario: &Scenario, report: &Report, log: &Log) -> Contents;
}

/// Reads a system's own keys. It asks for all of them even if the log already holds errors, and
/// gives `None` only with an error in the log.
pub type Reader = fn(root: Entry<'_>, scenario: &Scenario) -> Option<Box<dyn System>>;

/// Each system by its name in `system = "…"`. `templates/systems/NAME/defaults.toml` lies under
/// every scenario that uses it.
pub const SYSTEMS: &[(&str, Reader)] =
    &[("margin", margin::read), ("banners", banners::read), ("skirmish", skirmish::read), ("none", margin::none::read)];
