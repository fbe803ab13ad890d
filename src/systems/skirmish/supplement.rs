//! Everything in a supplement, read from its scenario and the files that it includes.

use serde_json::{Map, Value, json};

use super::aids::{self, Marker};
use super::catalogue::UnitCatalogue;
use super::force::{self, ArmyList};
use super::layers::{IncludedTables, tree};
use super::odds::{self, Study};
use super::unit;
use crate::model::Scenario;
use crate::parts::Ruler;
use crate::source::{Entry, Tree};

/// Everything in a supplement.
pub struct Supplement {
    pub catalogue: UnitCatalogue,
    pub forces: Vec<ArmyList>,
    pub studies: Vec<Study>,
    pub markers: Vec<Marker>,
    pub rulers: Vec<Ruler>,
}

impl Supplement {
    pub fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Self> {
        let log = root.log();
        let included: Vec<Tree> = root.list("include").into_iter().filter_map(|entry| tree(entry, scenario)).collect();
        let layers = IncludedTables::new(included.iter().map(|tree| tree.root(log)).chain([root]));
        let catalogue = UnitCatalogue::read(&layers);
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

    pub fn force_facts(&self) -> Map<String, Value> {
        let facts = |force: &ArmyList| {
            let unit = |unit: &unit::ProfiledUnit| json!({ "name": unit.name, "cost": unit.cost.value, "profile": unit.values() });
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
