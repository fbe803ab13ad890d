//! `skirmish`: a supplement for a miniatures game, with legal forces and exact odds.
//!
//! Nothing here knows a rule of any game. A catalogue of types and options says what a unit
//! costs and may take; dice procedures, also data, are enumerated in `odds`. All is worked out on
//! loading, so that a faulty formula is refused like any other bad input.

mod aids;
mod catalogue;
mod force;
mod layers;
mod odds;
mod print;
mod supplement;
#[cfg(test)]
mod tests;
mod unit;

use serde_json::Value;

use self::layers::tree;
use self::odds::Study;
use self::supplement::Supplement;
use super::{System, SystemReader};
use crate::base::Log;
use crate::check::{Report, Subject};
use crate::model::{Scenario, SystemTerms};
use crate::parts::Contents;
use crate::source::{Entry, TemplateContext};

/// How its scenarios are read.
pub const READER: SystemReader = SystemReader { is_played: false, terms: SystemTerms::ALL_FACTS, read };

fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Box<dyn System>> {
    Some(Box::new(Supplement::read(root, scenario)?))
}

impl System for Supplement {
    fn subject(&self, scenario: &Scenario) -> Subject<'_> {
        let studies =
            |value: fn(&Study) -> Value| self.studies.iter().map(|it| (it.id.clone(), value(it))).collect::<Value>();
        let forces = Value::from(self.force_facts());
        let mut names: TemplateContext = self.catalogue.names();
        names.set("force", forces.clone());
        names.set("odds", studies(Study::names));
        let odds =
            self.studies.iter().filter(|study| study.is_printed()).map(|study| print::study_table(scenario, study));
        Subject {
            findings: self.forces.iter().flat_map(|force| force.breaches(&self.catalogue)).collect(),
            names,
            tables: odds.chain(print::forces_table(scenario, self)).collect(),
            details: [("forces".to_owned(), forces), ("odds".to_owned(), studies(Study::rows_json))]
                .into_iter()
                .collect(),
            ..Subject::default()
        }
    }

    fn contents(&self, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
        print::contents(self, scenario, report, log)
    }
}
