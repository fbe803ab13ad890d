//! The `margin` system: a hex-and-counter game of activations, zones of control and an odds table.
//!
//! [`MarginRules`] holds every number. The engine plays them, the bots choose among the engine's legal
//! actions, and `print` puts them into words. docs/margin.md states the rules.

mod bots;
mod engine;
mod explain;
mod needs;
mod print;
mod rules;
mod subject;
mod switches;
#[cfg(test)]
mod tests;
mod umpire;
mod unplayed;

use self::bots::MarginBots;
use self::engine::Margin;
use self::rules::MarginRules;
use super::{System, SystemReader};
use crate::base::Log;
use crate::check::{Report, Subject};
use crate::model::{Roster, Scenario, SystemTerms};
use crate::parts::Contents;
use crate::source::Entry;

/// How its scenarios are read.
pub const READER: SystemReader = SystemReader { is_played: true, terms: SystemTerms::ALL_FACTS, read };

/// Reads the system's keys, and checks that the scenario can be played.
fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Box<dyn System>> {
    let rules = MarginRules::read(root, scenario);
    needs::check(root, scenario);
    let board = scenario.board.as_ref().filter(|_| !root.log().failed())?;
    Some(Box::new(MarginBots::new(Margin::new(rules, scenario, board))))
}

impl System for MarginBots {
    fn complete(&self, roster: &mut Roster) {
        unplayed::leave_off(&self.rules, roster);
        print::complete(&self.rules, roster);
    }

    fn subject(&self, _: &Scenario) -> Subject<'_> {
        subject::subject(self)
    }

    fn contents(&self, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
        print::contents(self, scenario, report, log)
    }
}
