//! The `none` system: a map, counters and play aids, round rules that the author writes. Nothing plays it.
//!
//! It needs no key and has no defaults, and prints only the parts that the scenario gives.

use super::shared::hex::GroundRules;
use super::shared::{Booklet, CombatTable, Components};
use super::{System, SystemReader};
use crate::base::Log;
use crate::check::{Bounds, Forecast, Report, Subject};
use crate::model::{Scenario, SystemTerms};
use crate::parts::Contents;
use crate::source::{Entry, TemplateContext};

/// How its scenarios are read.
pub const READER: SystemReader =
    SystemReader { terms: SystemTerms { free_form: true, ..SystemTerms::ALL_FACTS }, read };

/// The tables that an author gave for rules of their own.
struct AuthorsRules {
    ground: GroundRules,
    combat: CombatTable,
    forecast: Option<Forecast>,
}

fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Box<dyn System>> {
    pass_over_engine_keys(root);
    Some(Box::new(AuthorsRules {
        combat: root.get("combat").map(CombatTable::read).unwrap_or_default(),
        ground: GroundRules::read(root, scenario),
        forecast: Forecast::read(root, scenario),
    }))
}

/// A played game may be printed with `system = "none"`, so the keys that only an engine reads are allowed.
fn pass_over_engine_keys(root: Entry<'_>) {
    fn pass_over(entry: Entry<'_>) {
        match (entry.is_table(), entry.is_list()) {
            (true, _) => entry.entries().into_iter().for_each(pass_over),
            (_, true) => entry.items().into_iter().for_each(pass_over),
            _ => {}
        }
    }
    let troops = root.get("troop").map(Entry::entries).unwrap_or_default();
    let general = ["first", "move", "entry_spread"].map(|key| root.get("rules")?.get(key));
    let of_troops = troops.into_iter().flat_map(|troop| [troop.get("move"), troop.get("range")]);
    of_troops.chain(general).chain([root.get("plan")]).flatten().for_each(pass_over);
}

impl System for AuthorsRules {
    fn subject(&self, scenario: &Scenario) -> Subject<'_> {
        let bounds = scenario.victory.as_ref().map(|_| Bounds::of(scenario, &|_| true));
        Subject { bounds, forecast: self.forecast.as_ref(), ..Subject::default() }
    }

    fn contents(&self, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
        let components = Components { scenario, ground: &self.ground, combat: &self.combat, played: false };
        let mut contents = components.contents();
        let booklet = Booklet::new(scenario, report, &contents, &TemplateContext::default(), components.aids(), log);
        contents.aids = booklet.blocks("systems/margin/aids.md");
        if scenario.notes.is_some() || !scenario.claims.is_empty() {
            let (body, back) = (booklet.blocks("systems/none/rules.md"), booklet.blocks("systems/none/summary.md"));
            contents.book = Some(booklet.bind(body, back, Vec::new()));
        }
        contents
    }
}
