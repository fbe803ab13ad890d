//! `banners`: a card-and-dice battle on a board of three sections.
//!
//! [`rules`] reads a scenario into one value. [`engine`] plays it, [`bots`] decide for the engine,
//! and [`print`] says what the kit holds. docs/banners.md has the rules and every key.

mod bots;
mod engine;
mod facts;
mod print;
mod rules;
#[cfg(test)]
mod tests;

use engine::Battle;
use rules::Rules;

use super::System;
use crate::base::Log;
use crate::check::{Report, Subject};
use crate::model::{Roster, Scenario};
use crate::parts::Contents;
use crate::source::Entry;

/// Reads the system's keys.
pub fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Box<dyn System>> {
    Some(Box::new(Battle::new(Rules::read(root, scenario)?, scenario)))
}

impl System for Battle {
    fn complete(&self, roster: &mut Roster) {
        print::complete(&self.rules, roster);
    }

    fn subject(&self, scenario: &Scenario) -> Subject<'_> {
        Subject {
            bounds: Some(facts::bounds(&self.rules)),
            findings: facts::findings(&self.rules, scenario),
            names: facts::names(&self.rules, scenario),
            tables: print::Kit::new(self, scenario).stakes_table().into_iter().collect(),
            arena: Some(self),
            ..Subject::default()
        }
    }

    fn contents(&self, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
        print::Kit::new(self, scenario).contents(report, log)
    }
}
