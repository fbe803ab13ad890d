//! What a `margin` or `none` kit says, made from the same [`Rules`] that the engine plays.
//!
//! The prose is in `templates/systems/margin`; this folder supplies its numbers, tables and figures.

mod aids;
mod facts;
mod figures;
mod ground;
mod pieces;
#[cfg(test)]
mod tests;
mod tracks;

pub use pieces::complete;

use super::{Margin, Rules};
use crate::base::Log;
use crate::check::Report;
use crate::model::Scenario;
use crate::parts::{Block, Contents, Inserts, MapPart};
use crate::source::TemplateContext;
use crate::systems::shared::Booklet;

/// The kit of a game that the engine plays.
pub fn contents(game: &Margin, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
    let kit = Kit { scenario, rules: &game.rules, played: true };
    let (figures, example) = kit.figures(game);
    let (mut contents, names) = (kit.components(), kit.facts().with("example", example));
    let inserts = inserts(kit.aids().into_iter().chain(figures));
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
    let booklet = Booklet::new(scenario, report, &contents, &TemplateContext::default(), inserts(kit.aids()), log);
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
            site_note: self.played.then(|| self.say("site_note")),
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

    /// One of this system's words.
    fn say(self, key: &str) -> String {
        self.scenario.words.say(&format!("margin.{key}"))
    }

    /// One of this system's words, with the fields of a JSON object filled in.
    fn fill(self, key: &str, values: serde_json::Value) -> String {
        let fields = values.as_object().into_iter().flatten();
        let names: TemplateContext = fields.map(|(name, value)| (name.as_str(), value.clone())).collect();
        self.scenario.words.fill(&format!("margin.{key}"), &names)
    }
}

fn inserts(named: impl IntoIterator<Item = (&'static str, Vec<Block>)>) -> Inserts {
    named.into_iter().map(|(name, blocks)| (name.to_owned(), blocks)).collect()
}
