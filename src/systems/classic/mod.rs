//! The `classic` system: the hobby's usual hex-and-counter rules, each a closed set of choices.
//!
//! [`ClassicRules`] holds every choice and number. The engine plays them, the bots choose among the engine's legal
//! actions, and `print` puts them into words. docs/classic.md states the keys.

mod bots;
mod engine;
mod needs;
mod print;
mod rules;
mod scoring;
mod subject;
mod switches;
#[cfg(test)]
mod tests;
mod umpire;

use self::bots::ClassicBots;
use self::engine::Classic;
use self::rules::{COLUMNS, ClassicRules};
use super::{SeveralScenarios, System, SystemReader};
use crate::base::{Hex, Log};
use crate::check::{Report, Subject};
use crate::model::{FinalCount, Roster, Scenario, SharedFact, SideId, SystemTerms};
use crate::parts::{Contents, Inserts, ScenarioPages, ScenarioSet};
use crate::play::{Game, Grade, SIDES};
use crate::source::{Entry, TemplateContext};

/// How its scenarios are read.
pub const READER: SystemReader = SystemReader {
    is_played: true,
    terms: SystemTerms {
        takes: &[SharedFact::Objectives, SharedFact::Exits, SharedFact::Groups, SharedFact::Victory],
        instead: "every unit may act in each turn, and objectives change hands freely",
        free_form: false,
        names_points: true,
        columns: &COLUMNS,
    },
    read: |root, scenario| Some(Box::new(read(root, scenario)?)),
};

/// Reads the system's keys, and checks that the scenario can be played.
fn read(root: Entry<'_>, scenario: &Scenario) -> Option<ClassicBots> {
    needs::refuse_by_name(root);
    let rules = ClassicRules::read(root, scenario);
    needs::check(root, scenario, rules.as_ref());
    let board = scenario.board.as_ref().filter(|_| !root.log().failed())?;
    let game = Classic::new(rules?, scenario, board);
    if !scenario.is_shared() && game.start().outcome.is_some() {
        let hint = "raise what the win needs, move the units, or give it `when = \"end\"`";
        return root.get("win").or(root.get("objective"))?.reject("the game is won before anyone moves", hint);
    }
    Some(ClassicBots::new(game))
}

impl System for ClassicBots {
    fn complete(&self, roster: &mut Roster) {
        print::complete(self, roster);
    }

    fn supply_sources(&self) -> Vec<(SideId, Hex)> {
        /// More marks than this would hide the ground.
        const MARKED: usize = 40;
        let sources = SIDES.into_iter().zip(&self.rules.sources).filter(|(_, places)| places.hexes.len() <= MARKED);
        sources.flat_map(|(side, places)| places.hexes.iter().map(move |&hex| (side, hex))).collect()
    }

    fn subject(&self, _: &Scenario) -> Subject<'_> {
        subject::subject(self)
    }

    fn contents(&self, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
        let alone = ScenarioSet { examples: print::examples(self, scenario), ..ScenarioSet::default() };
        print::contents(self, scenario, report, &alone, log)
    }

    fn several(&self) -> Option<&dyn SeveralScenarios> {
        Some(self)
    }

    fn score(&self, finish: &FinalCount, log: &Log) -> Option<(i32, Option<Grade>)> {
        Some(scoring::score(self, finish, log))
    }
}

impl SeveralScenarios for ClassicBots {
    fn pages(&self, scenario: &Scenario, report: &Report, log: &Log) -> ScenarioPages {
        print::pages(self, scenario, report, log)
    }

    fn examples(&self, scenario: &Scenario) -> (TemplateContext, Inserts) {
        print::examples(self, scenario)
    }

    fn shared_contents(&self, shared: &Scenario, report: &Report, scenarios: &ScenarioSet, log: &Log) -> Contents {
        print::contents(self, shared, report, scenarios, log)
    }
}
