//! The components of a hex-and-counter game that is decided by a margin: counters, markers, tracks and play aids.

mod aids;
mod ground;
mod pieces;
mod tracks;

pub use aids::effect_word;

use super::CombatTable;
use super::hex::GroundRules;
use crate::model::Scenario;
use crate::parts::{Contents, MapPart};
use crate::source::TemplateContext;

/// What the components are made from.
#[derive(Clone, Copy)]
pub struct Components<'a> {
    /// The scenario.
    pub scenario: &'a Scenario,
    /// What its terrain, paths and hexsides do.
    pub ground: &'a GroundRules,
    /// Its combat table, which may be empty.
    pub combat: &'a CombatTable,
    /// Whether an engine plays the game. If not, nothing is printed that the author did not give.
    pub played: bool,
}

impl Components<'_> {
    /// The map, the counters and the dice.
    pub fn contents(self) -> Contents {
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
        let mut faces: Vec<u32> =
            rolls.map(|rolls| rolls.die()).chain([self.combat.rows.len() as u32]).filter(|&faces| faces > 0).collect();
        faces.sort_unstable();
        faces.dedup();
        faces.into_iter().map(|faces| (faces, 1)).collect()
    }

    /// One of the words under `margin.`.
    pub fn say(self, key: &str) -> String {
        self.scenario.words.say(&format!("margin.{key}"))
    }

    /// One of the words under `margin.`, with the fields of a JSON object filled in.
    pub fn fill(self, key: &str, values: serde_json::Value) -> String {
        let fields = values.as_object().into_iter().flatten();
        let names: TemplateContext = fields.map(|(name, value)| (name.as_str(), value.clone())).collect();
        self.scenario.words.fill(&format!("margin.{key}"), &names)
    }
}
