//! The turn track and the margin track.

use std::collections::BTreeMap;

use serde_json::json;

use super::Components;
use crate::base::{Color, signed};
use crate::model::{Rolls, SideId, Unit};
use crate::parts::{Track, TrackBox};

/// The most names that a turn's box gives for one side.
const NAMED: usize = 4;

impl Components<'_> {
    /// A box for each turn, with its arrivals and rolls.
    pub fn turn_track(self) -> Option<Track> {
        let schedule = &self.scenario.schedule;
        let turn_box = |turn: u32| TrackBox {
            label: turn.to_string(),
            heading: schedule.times.get(&turn).cloned(),
            caption: schedule.labels.get(&turn).cloned(),
            lines: self.turn_lines(turn),
            conditions: Vec::new(),
            tint: schedule.tints.get(&turn).copied(),
        };
        let limited = self.scenario.sides.iter().any(|side| !side.activations.is_empty());
        (schedule.turns > 0).then(|| Track {
            title: self.say("turn_track"),
            boxes: (schedule.first_turn()..=schedule.turns).map(turn_box).collect(),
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
            let arrives = |unit: &&Unit| unit.arrives == Some(turn) && unit.side == Some(SideId(index as u8));
            let units: Vec<&Unit> = scenario.roster.units.iter().filter(arrives).collect();
            lines.extend((!units.is_empty()).then(|| (Some(side.color), self.arrivals(&units))));
        }
        let defections = scenario.schedule.defections.iter().map(|group| (&group.name, group.rolls));
        let waiting = scenario.schedule.waiting.iter().map(|group| (&group.name, group.rolls));
        for (name, rolls) in defections.chain(waiting) {
            let facts = |chance: u32| json!({ "name": name, "chance": chance, "faces": rolls.die(), "highest": chance * rolls.die() / 100 });
            lines.extend(due(rolls, turn).map(|chance| (None, self.fill("turn_roll", facts(chance)))));
        }
        lines
    }

    /// Who arrives: the units by name, or if they are many their contingents, or else the first few.
    fn arrivals(self, units: &[&Unit]) -> String {
        let contingent = |unit: &&Unit| Some(self.scenario.roster.contingents[unit.contingent?].name.as_str());
        let by_name = tally(units.iter().map(|unit| unit.name.as_str()));
        let by_contingent = units.iter().map(contingent).collect::<Option<Vec<_>>>().map(tally);
        let mut named = by_contingent.filter(|all| by_name.len() > NAMED && all.len() <= NAMED).unwrap_or(by_name);
        named.truncate(if named.len() > NAMED { NAMED - 1 } else { NAMED });
        let others = units.len() - named.iter().map(|(_, count)| count).sum::<usize>();
        let named: Vec<_> = named.iter().map(|(name, count)| json!({ "name": name, "count": count })).collect();
        self.fill("turn_arrivals", json!({ "count": units.len(), "units": named, "others": others }))
    }

    /// The digits 0 to 9, on which a marker stands for each digit of the margin.
    pub(super) fn margin_track(self) -> Option<Track> {
        let victory = self.scenario.victory.as_ref().filter(|_| !self.scenario.is_shared())?;
        let facts = json!({ "side": self.scenario.side(victory.side).adjective, "opening": signed(self.scenario.opening_margin()) });
        Some(Track {
            title: self.say("margin_track"),
            boxes: (0..10).map(|digit| TrackBox { label: digit.to_string(), ..TrackBox::default() }).collect(),
            per_row: Some(10),
            note: Some(self.fill("margin_track_note", facts)),
        })
    }
}

/// Each name in the order first met, and how often it is met.
fn tally<'n>(names: impl IntoIterator<Item = &'n str>) -> Vec<(&'n str, usize)> {
    let (mut counted, mut places) = (Vec::new(), BTreeMap::new());
    for name in names {
        let place = *places.entry(name).or_insert(counted.len());
        counted.resize(counted.len().max(place + 1), (name, 0));
        counted[place].1 += 1;
    }
    counted
}

/// The chance of the roll on `turn`, unless it cannot succeed or an earlier one must have.
fn due(rolls: Rolls, turn: u32) -> Option<u32> {
    let settled = rolls.chance_on(turn - 1).is_some_and(|chance| chance.get() == 100);
    rolls.chance_on(turn).map(|chance| chance.get()).filter(|&chance| chance > 0 && !settled)
}
