//! The counters: every unit, and every marker that the rules mention.

use serde_json::json;

use super::Components;
use crate::base::Color;
use crate::model::{Side, SideId, Unit};
use crate::parts::{Counter, CounterFace, CounterKind, Look};

impl Components<'_> {
    pub(super) fn counters(self) -> Vec<Counter> {
        let units = &self.scenario.roster.units;
        let mut counters: Vec<Counter> = units.iter().map(|unit| Counter::unit(self.scenario, unit)).collect();
        counters.extend(units.iter().filter_map(|unit| self.replacement(unit)));
        counters.extend(self.markers());
        counters
    }

    /// The counter that a defector of two steps is exchanged for, since its own back is in use.
    fn replacement(self, unit: &Unit) -> Option<Counter> {
        unit.has_two_steps().then_some(())?;
        let group = self.scenario.schedule.defections.iter().find(|group| unit.group.as_ref() == Some(&group.group))?;
        let face = |look| CounterFace::unit_for(self.scenario, unit, look, group.to);
        let id = format!("{}-defected", unit.id);
        Some(Counter { id, count: 1, front: face(Look::Full), back: Some(face(Look::Reduced)), ..Counter::default() })
    }

    /// Every marker that the rules mention.
    pub fn markers(self) -> Vec<Counter> {
        let scenario = self.scenario;
        let plain = |word: &str, symbol: &str| CounterFace::marker(scenario, &self.say(word), symbol, None);
        let same = |word: &str| [plain(word, word), plain(word, word)];
        let mut markers = vec![marker("turn", usize::from(scenario.schedule.turns > 0), same("turn"))];
        markers.extend(self.margin_markers(self.margin_places()));
        markers.extend(self.control_markers());
        markers.push(marker(
            "activated",
            self.most_activations(),
            [plain("activated", "activated"), plain("attacked", "sword")],
        ));
        let waits =
            |unit: &&Unit| scenario.schedule.waiting.iter().any(|group| unit.group.as_ref() == Some(&group.group));
        markers.push(marker("waiting", scenario.roster.units.iter().filter(waits).count(), same("waiting")));
        markers.push(marker(
            "burned",
            scenario.objectives.iter().filter(|objective| objective.burns).count(),
            same("burned"),
        ));
        markers.retain(|marker| marker.count > 0);
        markers
    }

    /// A marker for each of these `places` of the margin, with a plus on its front and a minus on its back.
    pub fn margin_markers(self, places: Vec<u32>) -> Vec<Counter> {
        let blank = CounterFace::marker(self.scenario, &self.say("margin"), "", None);
        let faces = |place: u32| ['+', '−'].map(|sign| blank.clone().with("value", format!("{sign}{place}")));
        places.into_iter().map(|place| marker(&format!("margin-{place}"), 1, faces(place))).collect()
    }

    /// One for each objective that can change hands more than once, with a side on each face.
    fn control_markers(self) -> Vec<Counter> {
        let scenario = self.scenario;
        let face = |side: usize| {
            let side = &scenario.sides[side.min(scenario.sides.len() - 1)];
            CounterFace::marker(scenario, &side.name, side.crest.as_deref().unwrap_or("control"), Some(side.color))
        };
        let count = scenario.objectives.iter().filter(|objective| !objective.burns).count();
        let pair = |first: usize| {
            let id = if first == 0 { "control".to_owned() } else { format!("control-{}", scenario.sides[first].id) };
            marker(&id, count, [face(first), face(first + 1)])
        };
        (0..scenario.sides.len()).step_by(2).map(pair).collect()
    }

    /// The most units that one side can activate in a turn.
    fn most_activations(self) -> usize {
        let scenario = self.scenario;
        let most = |(index, side): (usize, &Side)| {
            let id = SideId(index as u8);
            let joins = |unit: &Unit| {
                scenario
                    .schedule
                    .defections
                    .iter()
                    .any(|group| group.to == id && unit.group.as_ref() == Some(&group.group))
            };
            let units = scenario.roster.units.iter().filter(|unit| unit.side == Some(id) || joins(unit)).count();
            let unlimited = if self.is_played() { units } else { 0 };
            let each = (1..=scenario.schedule.turns.max(1))
                .map(|turn| side.activations_on(turn).map_or(unlimited, |count| count as usize));
            each.max().unwrap_or(0).min(units)
        };
        scenario.sides.iter().enumerate().map(most).max().unwrap_or(0)
    }

    /// 1, 10, 100 and so on: a marker for each digit that the margin can have.
    pub fn margin_places(self) -> Vec<u32> {
        if self.scenario.victory.is_none() {
            return Vec::new();
        }
        let (min, max) = self.scenario.margin_limits(&|_| true);
        let widest = min.unsigned_abs().max(max.unsigned_abs()).max(1);
        (0..=widest.ilog10()).map(|digit| 10_u32.pow(digit)).collect()
    }

    /// Boxes for the map's margin: each side's losses, and the units that leave.
    pub(super) fn holding_boxes(self) -> Vec<(String, Option<Color>)> {
        let scenario = self.scenario;
        let fights = |side: &SideId| {
            scenario.victory.is_some() && scenario.roster.units.iter().any(|unit| unit.side == Some(*side))
        };
        let lost = (0..scenario.sides.len())
            .map(|index| SideId(index as u8))
            .filter(fights)
            .map(|side| ("lost_box", side, None));
        let left = scenario
            .exits
            .iter()
            .map(|exit| ("exit_box", exit.side, exit.name.as_deref().filter(|_| scenario.exits.len() > 1)));
        let title = |(word, side, exit): (&str, SideId, Option<&str>)| {
            let side = scenario.side(side);
            (self.fill(word, json!({ "side": side.name, "exit": exit })), Some(side.color))
        };
        lost.chain(left).map(title).collect()
    }
}

/// `count` markers with these two faces.
pub fn marker(id: &str, count: usize, [front, back]: [CounterFace; 2]) -> Counter {
    Counter {
        id: format!("marker-{id}"),
        kind: CounterKind::Marker,
        count: count as u32,
        front,
        back: Some(back),
        is_for_the_rules: true,
        ..Counter::default()
    }
}
