//! The turn track and the margin track.

use serde_json::json;

use super::Components;
use crate::base::{Color, signed};
use crate::model::{Rolls, SideId};
use crate::parts::{Track, TrackBox};

impl Components<'_> {
    /// A box for each turn, with its arrivals and rolls.
    pub fn turn_track(self) -> Option<Track> {
        let schedule = &self.scenario.schedule;
        let turn_box = |turn: u32| TrackBox {
            label: turn.to_string(),
            heading: schedule.times.get(&turn).cloned(),
            caption: schedule.labels.get(&turn).cloned(),
            lines: self.turn_lines(turn),
            ..TrackBox::default()
        };
        let limited = self.scenario.sides.iter().any(|side| !side.activations.is_empty());
        (schedule.turns > 0).then(|| Track {
            title: self.say("turn_track"),
            boxes: (1..=schedule.turns).map(turn_box).collect(),
            note: limited.then(|| self.say("turn_track_note")),
            ..Track::default()
        })
    }

    /// Each side's activations and arrivals, then the rolls that may be due.
    fn turn_lines(self, turn: u32) -> Vec<(Option<Color>, String)> {
        let (scenario, mut lines) = (self.scenario, Vec::new());
        for side in &scenario.sides {
            let activations = side
                .activations_on(turn)
                .map(|count| self.fill("turn_activations", json!({ "side": side.name, "count": count })));
            lines.extend(activations.map(|line| (Some(side.color), line)));
        }
        for (index, side) in scenario.sides.iter().enumerate() {
            let count = scenario
                .roster
                .units
                .iter()
                .filter(|unit| unit.arrives == Some(turn) && unit.side == Some(SideId(index as u8)))
                .count();
            if count > 0 {
                lines.push((Some(side.color), self.fill("turn_arrivals", json!({ "count": count }))));
            }
        }
        let defections = scenario.schedule.defections.iter().map(|group| (&group.name, group.rolls));
        let waiting = scenario.schedule.waiting.iter().map(|group| (&group.name, group.rolls));
        for (name, rolls) in defections.chain(waiting) {
            let facts = |chance: u32| json!({ "name": name, "chance": chance, "faces": rolls.die(), "highest": chance * rolls.die() / 100 });
            lines.extend(due(rolls, turn).map(|chance| (None, self.fill("turn_roll", facts(chance)))));
        }
        lines
    }

    /// The digits 0 to 9, on which a marker stands for each digit of the margin.
    pub(super) fn margin_track(self) -> Option<Track> {
        let victory = self.scenario.victory.as_ref()?;
        let facts =
            json!({ "side": self.scenario.side(victory.side).name, "opening": signed(self.scenario.opening_margin()) });
        Some(Track {
            title: self.say("margin_track"),
            boxes: (0..10).map(|digit| TrackBox { label: digit.to_string(), ..TrackBox::default() }).collect(),
            per_row: Some(10),
            note: Some(self.fill("margin_track_note", facts)),
        })
    }
}

/// The chance of the roll on `turn`, unless it cannot succeed or an earlier one must have.
fn due(rolls: Rolls, turn: u32) -> Option<u32> {
    let settled = rolls.chance_on(turn - 1).is_some_and(|chance| chance.get() == 100);
    rolls.chance_on(turn).map(|chance| chance.get()).filter(|&chance| chance > 0 && !settled)
}
