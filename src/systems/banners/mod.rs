//! `banners`: a card-and-dice battle on a board of three sections.
//!
//! [`rules`] reads a scenario into one value. [`engine`] plays it, [`bots`] decide for the engine,
//! and [`print`] says what the kit holds. docs/banners.md has the rules and every key.

mod bots;
mod engine;
mod facts;
pub mod limits;
mod print;
mod rules;
#[cfg(test)]
mod tests;
mod umpire;

use bots::BattleBots;
use rules::BattleRules;

use super::{System, SystemReader};
use crate::base::Log;
use crate::check::{Report, Subject};
use crate::model::{Roster, Scenario, SideId, SystemTerms};
use crate::parts::{Contents, CounterFace};
use crate::source::Entry;

/// How its scenarios are read.
pub const READER: SystemReader = SystemReader {
    is_played: true,
    terms: SystemTerms {
        takes: &[],
        instead: "command cards give the orders, and banners win",
        ..SystemTerms::ALL_FACTS
    },
    read,
};

fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Box<dyn System>> {
    let rules = BattleRules::read(root, scenario);
    let plans = bots::plans(root, scenario, rules.as_ref());
    Some(Box::new(BattleBots::new(rules?, scenario, plans)))
}

impl System for BattleBots {
    fn complete(&self, roster: &mut Roster) {
        print::complete(&self.rules, roster);
    }

    fn subject(&self, scenario: &Scenario) -> Subject<'_> {
        Subject {
            bounds: Some(facts::bounds(&self.rules)),
            findings: facts::findings(&self.rules, scenario),
            names: facts::names(&self.rules, scenario),
            tables: print::BattleKit::new(self, scenario).stakes_table().into_iter().collect(),
            game: Some(self),
            ..Subject::default()
        }
    }

    fn face(&self, scenario: &Scenario, unit: usize, _: SideId, steps_lost: u32) -> Option<CounterFace> {
        let steps = u32::from(self.rules.pieces[unit].stats.steps);
        let left = steps.checked_sub(steps_lost).filter(|&left| left > 0 || steps_lost == 0)?;
        Some(print::BattleKit::new(self, scenario).face(unit, Some(left as u8)))
    }

    fn contents(&self, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
        print::BattleKit::new(self, scenario).contents(report, log)
    }
}
