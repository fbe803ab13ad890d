//! What every rule system offers.

use crate::base::{Hex, Log};
use crate::check::{Report, Subject};
use crate::model::{FinalCount, Roster, Scenario, SideId, SystemTerms};
use crate::parts::{Contents, CounterFace, Inserts, Look, ScenarioPages, ScenarioSet};
use crate::play::Grade;
use crate::source::{Entry, TemplateContext};

/// How a system's scenarios are read.
#[derive(Clone, Copy)]
pub struct SystemReader {
    /// What it takes of the shared keys.
    pub terms: SystemTerms,
    /// Whether bots and people can play its games.
    pub is_played: bool,
    /// Reads its own keys. It asks for all of them even if the log already holds errors, and gives `None` only with
    /// an error in the log.
    pub read: fn(root: Entry<'_>, scenario: &Scenario) -> Option<Box<dyn System>>,
}

/// A scenario's rules.
pub trait System: Send + Sync {
    /// Fills in the columns that the unit table leaves to the rules, so that counters show them.
    fn complete(&self, _roster: &mut Roster) {}

    /// The hexes that the map marks as a side's sources of supply.
    fn supply_sources(&self) -> Vec<(SideId, Hex)> {
        Vec::new()
    }

    /// The Markdown files under `templates/` that its kit is made from, besides those in its own folder there.
    fn borrowed_templates(&self) -> &[&str] {
        &[]
    }

    /// What the checker needs to know.
    fn subject(&self, scenario: &Scenario) -> Subject<'_>;

    /// The margin and the grade of a finished game, where they are not counted in the usual way.
    fn score(&self, _finish: &FinalCount, _log: &Log) -> Option<(i32, Option<Grade>)> {
        None
    }

    /// The face that a unit shows in play when `owner` has it; `None` if it cannot lose so many steps and stay.
    fn face(&self, scenario: &Scenario, unit: usize, owner: SideId, steps_lost: u32) -> Option<CounterFace> {
        let unit = &scenario.roster.units[unit];
        let look = match steps_lost {
            0 => Look::Full,
            1 if unit.has_two_steps() => Look::Reduced,
            _ => return None,
        };
        Some(CounterFace::unit_for(scenario, unit, look, owner))
    }

    /// What the kit says. `report` holds the exact checks, and simulated play if there was any.
    fn contents(&self, scenario: &Scenario, report: &Report, log: &Log) -> Contents;

    /// How it prints a game of several scenarios, if it can.
    fn several(&self) -> Option<&dyn SeveralScenarios> {
        None
    }
}

/// Rules that print one kit for several scenarios.
pub trait SeveralScenarios {
    /// What one scenario, whose rules these are, has to say.
    fn pages(&self, scenario: &Scenario, report: &Report, log: &Log) -> ScenarioPages;

    /// The figures and worked examples that a game of that scenario gives the shared booklet.
    fn examples(&self, _scenario: &Scenario) -> (TemplateContext, Inserts) {
        Default::default()
    }

    /// The whole kit, from the rules that the scenarios share. `report` is that of the first.
    fn shared_contents(&self, shared: &Scenario, report: &Report, scenarios: &ScenarioSet, log: &Log) -> Contents;
}
