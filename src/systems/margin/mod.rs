//! The `margin` system: a hex-and-counter game of activations, zones of control and an odds table.
//!
//! [`Rules`] holds every number. The engine plays them, the bots choose among the engine's legal
//! actions, and `print` puts them into words. docs/margin.md states the rules.

mod bots;
mod engine;
mod explain;
mod game;
mod needs;
pub mod none;
mod plan;
mod print;
mod rules;
pub mod scoring;
mod subject;
mod table;
#[cfg(test)]
mod tests;

pub use engine::Margin;
pub use rules::Rules;

use super::System;
use crate::base::Log;
use crate::check::{Report, Subject};
use crate::model::{Roster, Scenario};
use crate::parts::Contents;
use crate::source::Entry;

/// Reads the system's keys, and checks that the scenario can be played.
pub fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Box<dyn System>> {
    let rules = Rules::read(root, scenario);
    needs::check(root, scenario);
    let board = scenario.board.as_ref().filter(|_| !root.log().failed())?;
    Some(Box::new(Margin::new(rules, scenario, board)))
}

impl System for Margin {
    fn complete(&self, roster: &mut Roster) {
        print::complete(&self.rules, roster);
    }

    fn subject(&self, _: &Scenario) -> Subject<'_> {
        subject::subject(self)
    }

    fn contents(&self, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
        print::contents(self, scenario, report, log)
    }
}
