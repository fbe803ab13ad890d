//! The `margin` system: a hex-and-counter game of activations, zones of control and an odds table.
//!
//! [`Rules`] holds every number. The engine plays them, the bots choose among the engine's legal
//! actions, and `print` puts them into words. docs/margin.md states the rules.

mod needs;
pub mod none;
mod plan;
mod print;
mod rules;
pub mod scoring;
mod table;

pub use rules::Rules;

use super::System;
use crate::base::Log;
use crate::check::{Report, Subject};
use crate::model::{Roster, Scenario};
use crate::parts::Contents;
use crate::source::Entry;

/// One scenario's game.
pub struct Margin {
    rules: Rules,
}

/// Reads the system's keys, and checks that the scenario can be played.
pub fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Box<dyn System>> {
    let rules = Rules::read(root, scenario);
    needs::check(root, scenario, &rules);
    (!root.log().failed()).then(|| Box::new(Margin { rules }) as Box<dyn System>)
}

impl System for Margin {
    fn complete(&self, roster: &mut Roster) {
        print::complete(&self.rules, roster);
    }

    fn subject(&self, scenario: &Scenario) -> Subject<'_> {
        let bounds = scoring::bounds(scenario, |unit| self.rules.units[unit].movement > 0);
        Subject { bounds: Some(bounds), ..Subject::default() }
    }

    fn contents(&self, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
        print::contents(self, scenario, report, log)
    }
}
