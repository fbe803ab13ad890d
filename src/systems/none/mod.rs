//! The `none` system: a map, counters and play aids, round rules that the author writes. Nothing plays it.
//!
//! It needs no key and has no defaults, and prints only the parts that the scenario gives.

mod combat;
mod dice;
#[cfg(test)]
mod tests;

use self::combat::WrittenCombat;
use super::shared::hex::GroundRules;
use super::shared::{Booklet, CombatTable, Components, WrittenCosts, starting_forces};
use super::{SeveralScenarios, System, SystemReader};
use crate::base::Log;
use crate::check::{Bounds, Forecast, Report, Subject};
use crate::model::{Scenario, SystemTerms};
use crate::parts::{Block, Book, Contents, Inserts, ScenarioPages, ScenarioSet};
use crate::source::{Entry, TemplateContext};

/// How its scenarios are read.
pub const READER: SystemReader =
    SystemReader { is_played: false, terms: SystemTerms { free_form: true, ..SystemTerms::ALL_FACTS }, read };

/// The template of the play aids.
const AIDS: &str = "systems/none/aids.md";
/// An author's play aids are also read from here, where the first release looked for them.
const FORMER_AIDS: &str = "systems/margin/aids.md";

/// The tables that an author gave for rules of their own.
struct AuthorsRules {
    ground: GroundRules,
    costs: WrittenCosts,
    combat: Option<WrittenCombat>,
    /// The dice that the author names, as faces and how many.
    dice: Option<Vec<(u32, u32)>>,
    forecast: Option<Forecast>,
    /// The template of the play aids.
    aids: &'static str,
}

fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Box<dyn System>> {
    pass_over_engine_keys(root);
    let has_aids_in = |folder| scenario.sources.own_template_names(folder).iter().any(|name| name == "aids.md");
    Some(Box::new(AuthorsRules {
        combat: root.get("combat").and_then(WrittenCombat::read),
        dice: root.get("dice").map(dice::read),
        ground: GroundRules::unpriced(root, scenario),
        costs: costs(root),
        aids: if has_aids_in("systems/margin") && !has_aids_in("systems/none") { FORMER_AIDS } else { AIDS },
        forecast: Forecast::read(root, scenario),
    }))
}

fn costs(root: Entry<'_>) -> WrittenCosts {
    let mut costs = WrittenCosts::new();
    for table in ["terrain", "path", "edge"] {
        for kind in root.get(table).map(Entry::entries).unwrap_or_default() {
            costs.extend(kind.get("cost").and_then(Entry::shown).map(|cost| ((table, kind.key().to_owned()), cost)));
        }
    }
    costs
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
    let general = ["first", "move", "entry_spread", "batteries_block"].map(|key| root.get("rules")?.get(key));
    let of_troops = troops.into_iter().flat_map(|troop| [troop.get("move"), troop.get("range")]);
    of_troops.chain(general).chain([root.get("plan")]).flatten().for_each(pass_over);
}

impl System for AuthorsRules {
    fn borrowed_templates(&self) -> &[&str] {
        std::slice::from_ref(&self.aids)
    }

    fn subject(&self, scenario: &Scenario) -> Subject<'_> {
        let bounds = scenario.victory.as_ref().map(|_| Bounds::of(scenario, &|_| true));
        Subject { bounds, forecast: self.forecast.as_ref(), ..Subject::default() }
    }

    fn contents(&self, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
        self.shared_contents(scenario, report, &ScenarioSet::default(), log)
    }

    fn several(&self) -> Option<&dyn SeveralScenarios> {
        Some(self)
    }
}

impl SeveralScenarios for AuthorsRules {
    fn pages(&self, scenario: &Scenario, report: &Report, log: &Log) -> ScenarioPages {
        let (contents, mut inserts) = self.components(scenario);
        inserts.insert("forces".to_owned(), starting_forces(scenario, &str::to_owned));
        let booklet = Booklet::new(scenario, report, &contents, &TemplateContext::default(), inserts, log);
        booklet.scenario_pages("none", contents, serde_json::Value::Null)
    }

    fn shared_contents(&self, scenario: &Scenario, report: &Report, scenarios: &ScenarioSet, log: &Log) -> Contents {
        let (mut contents, inserts) = self.components(scenario);
        if scenario.is_shared() {
            contents.take_in(scenarios);
        }
        let names = TemplateContext::default();
        let booklet = Booklet::with_scenarios(scenario, report, &contents, &names, inserts, scenarios, log);
        booklet.furnish_map(&mut contents);
        contents.aids = booklet.blocks(self.aids);
        let is_own = |name: &str| scenario.sources.own_template_names("systems/none").iter().any(|own| own == name);
        if is_own("rules.md") || is_own("summary.md") || scenario.notes.is_some() || !scenario.claims.is_empty() {
            let (body, back) = (booklet.blocks("systems/none/rules.md"), booklet.blocks("systems/none/summary.md"));
            contents.book = Some(Book { back_is_spare: !is_own("summary.md"), ..booklet.bind(body, back, Vec::new()) });
        }
        contents
    }
}

impl AuthorsRules {
    /// The map, the counters and the dice, and the parts that Markdown may print.
    fn components(&self, scenario: &Scenario) -> (Contents, Inserts) {
        let unplayed = CombatTable::default();
        let components =
            Components { scenario, ground: &self.ground, combat: &unplayed, written_costs: Some(&self.costs) };
        let (mut contents, mut inserts) = (components.contents(), components.aids());
        let own_dice = self.dice.clone().unwrap_or_else(|| self.combat.iter().filter_map(WrittenCombat::die).collect());
        contents.dice = dice::together(contents.dice.iter().chain(&own_dice));
        if let Some(combat) = &self.combat {
            inserts.insert("combat".to_owned(), vec![Block::Table(combat.table(components, &own_dice))]);
        }
        (contents, inserts)
    }
}
