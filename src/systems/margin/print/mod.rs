//! What a `margin` or `none` kit says, made from the same [`Rules`] that the engine plays.
//!
//! The prose is in `templates/systems/margin`; this folder supplies its numbers, tables and figures.

mod aids;
mod facts;
mod ground;
mod pieces;
mod tracks;

pub use pieces::complete;

use super::{Margin, Rules};
use crate::base::Log;
use crate::check::Report;
use crate::model::Scenario;
use crate::parts::{Contents, Inserts, MapPart};
use crate::source::Names;
use crate::systems::shared::Booklet;

/// The kit of a game that the engine plays.
pub fn contents(game: &Margin, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
    let kit = Kit { scenario, rules: &game.rules, played: true };
    let (mut contents, names, mut inserts) = (kit.components(), kit.facts().with("example", false), kit.inserts());
    inserts.extend(["counter-key", "faces", "markers", "move", "zone"].map(|name| (name.to_owned(), Vec::new())));
    let booklet = Booklet::new(scenario, report, &contents, &names, inserts, log);
    contents.aids = booklet.blocks("systems/margin/aids.md");
    let blurb = scenario.words.fill("margin.blurb", &names).lines().map(str::to_owned).collect();
    let (body, back) = (booklet.blocks("systems/margin/rules.md"), booklet.blocks("systems/margin/summary.md"));
    contents.book = Some(booklet.bind(body, back, blurb));
    contents
}

/// The kit of a game whose rules its author writes: only the parts that the scenario gives.
pub fn authors_contents(rules: &Rules, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
    let kit = Kit { scenario, rules, played: false };
    let mut contents = kit.components();
    let booklet = Booklet::new(scenario, report, &contents, &Names::default(), kit.inserts(), log);
    contents.aids = booklet.blocks("systems/margin/aids.md");
    if scenario.notes.is_some() || !scenario.claims.is_empty() {
        let (body, back) = (booklet.blocks("systems/none/rules.md"), booklet.blocks("systems/none/summary.md"));
        contents.book = Some(booklet.bind(body, back, Vec::new()));
    }
    contents
}

/// What every part of a kit is made from.
#[derive(Clone, Copy)]
struct Kit<'a> {
    scenario: &'a Scenario,
    rules: &'a Rules,
    /// Whether the engine's rules are the game's. If not, nothing is printed that the author did not give.
    played: bool,
}

impl Kit<'_> {
    fn components(self) -> Contents {
        let map = self.scenario.board.as_ref().map(|_| MapPart {
            tracks: [self.turn_track(), self.margin_track()].into_iter().flatten().collect(),
            boxes: self.holding_boxes(),
            ..MapPart::default()
        });
        Contents { map, counters: self.counters(), dice: self.dice(), ..Contents::default() }
    }

    fn dice(self) -> Vec<(u32, u32)> {
        let schedule = &self.scenario.schedule;
        let rolls =
            schedule.defections.iter().map(|group| group.rolls).chain(schedule.waiting.iter().map(|group| group.rolls));
        let mut faces: Vec<u32> = rolls
            .map(|rolls| rolls.die())
            .chain([self.rules.combat.rows.len() as u32])
            .filter(|&faces| faces > 0)
            .collect();
        faces.sort_unstable();
        faces.dedup();
        faces.into_iter().map(|faces| (faces, 1)).collect()
    }

    /// Every table and track by the name that Markdown gives it; empty where the scenario has none.
    fn inserts(self) -> Inserts {
        self.aids().into_iter().map(|(name, blocks)| (name.to_owned(), blocks)).collect()
    }

    /// One of this system's words.
    fn say(self, key: &str) -> String {
        self.scenario.words.say(&format!("margin.{key}"))
    }

    /// One of this system's words, with the fields of a JSON object filled in.
    fn fill(self, key: &str, values: serde_json::Value) -> String {
        self.scenario.words.fill(&format!("margin.{key}"), &names_of(values))
    }
}

fn names_of(values: serde_json::Value) -> Names {
    let serde_json::Value::Object(fields) = values else { return Names::default() };
    fields.into_iter().fold(Names::default(), |names, (name, value)| names.with(&name, value))
}
