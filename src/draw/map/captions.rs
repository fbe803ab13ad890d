//! Everything on the map that is read: marks, hex numbers and names, each clear of the others.

use std::collections::HashSet;
use std::sync::Arc;

use super::brush::Brush;
use super::cache::{CaptionScene, Captions, MapMark, Number};
use super::label::LabelSetter;
use super::land::{HEX, Land};
use super::names::{self, Name};
use super::room::{Capsule, Occupancy, what};
use super::{marks, numbers};
use crate::base::{Diagnostic, Hex, Level};
use crate::canvas::{Frame, Item};

/// Below this scale a figure has no names.
const LEAST_SCALE: f64 = 0.12;

impl Captions {
    /// Places them all in `room`.
    pub fn new(brush: &Brush<'_>, land: &Land, scene: &CaptionScene, room: &mut Occupancy) -> Self {
        let marks = marks::place(brush, land, scene.window, room);
        let mut numbers = numbers::place(brush, land, &scene.hexes, scene.window, room);
        let (labels, mut crowded) = set_names(brush, land, scene, room);
        if numbers::are_shown(brush) && 2 * numbers.len() < scene.hexes.len() {
            let warning = Diagnostic::usage("most hexes have no room for their numbers").with_level(Level::Warning);
            crowded.push(warning.with_hint("make the theme's `text.number.size` smaller, or enlarge `hex`"));
        }
        if marks.len() < marks::list(brush.context.scenario, land).len() {
            let warning =
                Diagnostic::usage("there is no room on the map for every objective's, exit's and entry's mark");
            crowded.push(warning.with_level(Level::Warning).with_hint("spread them over more hexes, or enlarge `hex`"));
        }
        numbers::make_way(&mut numbers, land, scene.window, room);
        Self::finish(brush, scene, marks, numbers, labels, crowded)
    }

    /// Places marks and names afresh, clear of the counters and arrows of a figure, and drops the numbers they touch.
    pub fn around(
        &self,
        brush: &Brush<'_>,
        land: &Land,
        scene: &CaptionScene,
        room: &mut Occupancy,
        covered: &[Capsule],
    ) -> Self {
        for &capsule in covered {
            room.take(capsule, what::MARK);
        }
        let (mut marks, mut numbers) = (marks::place(brush, land, scene.window, room), self.numbers.clone());
        // A mark that a counter has pushed out of its hex would seem to be another hex's.
        marks.retain(|mark| mark.at.distance(land.centre(mark.hex)) < 0.6 * HEX);
        numbers.iter().for_each(|number| number.stand(room));
        let (labels, crowded) = set_names(brush, land, scene, room);
        numbers.retain(|number| number.is_clear(room));
        Self::finish(brush, scene, marks, numbers, labels, crowded)
    }

    fn finish(
        brush: &Brush<'_>,
        scene: &CaptionScene,
        marks: Vec<MapMark>,
        numbers: Vec<Number>,
        labels: Vec<Item>,
        crowded: Vec<Diagnostic>,
    ) -> Self {
        let mut text = Frame::new(scene.window.size());
        numbers::paint(&mut text, brush, &numbers, scene.painted);
        text.items.extend(labels);
        Self { marks, text: Arc::new(text), crowded, numbers }
    }
}

fn set_names(
    brush: &Brush<'_>,
    land: &Land,
    scene: &CaptionScene,
    room: &mut Occupancy,
) -> (Vec<Item>, Vec<Diagnostic>) {
    let prized: HashSet<&Hex> =
        brush.context.scenario.objectives.iter().flat_map(|objective| &objective.hexes).collect();
    for &hex in scene.hexes.iter().filter(|hex| land.plans.contains_key(hex) || prized.contains(hex)) {
        room.take(Capsule::disc(land.centre(hex), 0.3 * HEX), what::SIGHT);
    }
    let scenario = brush.context.scenario;
    let manned = scenario.set_up_hexes();
    let half =
        scenario.board.as_ref().map_or(0.0, |board| 0.5 * HEX * (scenario.counter_size.0 / board.hex.0).min(1.0));
    for &hex in
        scene.hexes.iter().filter(|hex| manned.contains(hex) || land.plans.contains_key(hex) || prized.contains(hex))
    {
        let start = if manned.contains(&hex) { what::SET_UP } else { 0 };
        room.take(Capsule::disc(land.centre(hex), half), what::COUNTER | start);
    }
    let mut setter = LabelSetter::new(brush, land, room, scene.window.inset(-0.2), scene.painted);
    let (mut labels, mut crowded) = (Vec::new(), Vec::new());
    // Where marks are too small to read, only the chief names are kept.
    let wanted = |name: &&Name<'_>| brush.scale >= LEAST_SCALE && (name.is_chief() || marks::growth(brush).is_some());
    for name in names::gather(brush, land, scene).iter().filter(wanted) {
        if let Some(label) = setter.set(name) {
            labels.extend(label.items);
        } else {
            let warning = Diagnostic::usage(format!("there is no room on the map for the name `{}`", name.text));
            let hint = "give it a `[[map.label]]` with a smaller `size`, another `hex`, or `hidden = true`";
            crowded.push(warning.at(name.span).with_level(Level::Warning).with_hint(hint));
        }
    }
    (labels, crowded)
}
