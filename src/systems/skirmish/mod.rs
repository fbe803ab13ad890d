//! `skirmish`: a supplement for a miniatures game, with legal forces and exact odds.
//!
//! Nothing here knows a rule of any game. A [`Catalogue`] of types and options says what a unit
//! costs and may take; dice procedures, also data, are enumerated in `odds`. All is worked out on
//! loading, so that a faulty formula is refused like any other bad input.

mod aids;
mod catalogue;
mod force;
mod layers;
mod odds;
mod print;
#[cfg(test)]
mod tests;
mod unit;

use serde_json::{Map, Value, json};

use self::aids::Marker;
use self::catalogue::Catalogue;
use self::force::Force;
use self::layers::Layers;
use self::odds::Study;
use super::System;
use crate::base::Log;
use crate::check::{Report, Subject};
use crate::model::Scenario;
use crate::parts::{Contents, Ruler};
use crate::source::{Entry, TemplateContext, Tree};

/// Everything in a supplement.
struct Supplement {
    catalogue: Catalogue,
    forces: Vec<Force>,
    studies: Vec<Study>,
    markers: Vec<Marker>,
    rulers: Vec<Ruler>,
}

/// Reads a `skirmish` scenario's own keys.
pub fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Box<dyn System>> {
    Some(Box::new(Supplement::read(root, scenario)?))
}

/// The TOML file that `entry` names.
fn tree(entry: Entry<'_>, scenario: &Scenario) -> Option<Tree> {
    Tree::parse(&entry.log().keep(scenario.sources.text(entry.text()?, entry.span()))?, entry.log())
}

impl Supplement {
    fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Self> {
        let log = root.log();
        let included: Vec<Tree> = root.list("include").into_iter().filter_map(|entry| tree(entry, scenario)).collect();
        let layers = Layers::new(included.iter().map(|tree| tree.root(log)).chain([root]));
        let catalogue = Catalogue::read(&layers);
        let supplement = Self {
            forces: force::read_all(&layers, &catalogue, scenario),
            studies: odds::read(&layers, &catalogue),
            markers: aids::markers(&layers),
            rulers: aids::rulers(&layers, &catalogue),
            catalogue,
        };
        included.iter().for_each(|tree| tree.report_unread(log));
        (!log.failed()).then_some(supplement)
    }

    fn force_facts(&self) -> Map<String, Value> {
        let facts = |force: &Force| {
            let unit =
                |unit: &unit::Unit| json!({ "name": unit.name, "cost": unit.cost.value, "profile": unit.values() });
            let (name, units) = (&force.name, force.units.iter().map(unit).collect::<Value>());
            let legal = force.breaches(&self.catalogue).is_empty();
            (
                force.id.clone(),
                json!({ "name": name, "points": force.points(), "limit": force.limit, "legal": legal, "units": units }),
            )
        };
        self.forces.iter().map(facts).collect()
    }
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
