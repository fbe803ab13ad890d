//! The components of a hex-and-counter game that is decided by a margin: counters, markers, tracks and play aids.

mod aids;
mod ground;
mod pieces;
mod tracks;
mod view;

use std::collections::BTreeMap;

pub use aids::effect_word;
pub use pieces::marker;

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
    /// The costs of movement as the author wrote them, in a game that no engine plays. Nothing is then printed that
    /// the author did not give.
    pub written_costs: Option<&'a WrittenCosts>,
}

/// Each `cost` as it was written, by the table that holds it, such as `terrain`, and the id of its kind.
pub type WrittenCosts = BTreeMap<(&'static str, String), String>;

impl Components<'_> {
    /// The map, the counters and the dice.
    pub fn contents(self) -> Contents {
        let map = self.scenario.board.as_ref().map(|_| MapPart {
            tracks: [self.turn_track(), self.margin_track()].into_iter().flatten().collect(),
            boxes: self.holding_boxes(),
            site_note: self.is_played().then(|| self.say("site_note")),
            ..MapPart::default()
        });
        Contents { map, counters: self.counters(), dice: self.dice(), ..Contents::default() }
    }

    fn is_played(self) -> bool {
        self.written_costs.is_none()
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
