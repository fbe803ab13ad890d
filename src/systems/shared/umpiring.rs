//! What the systems' umpires say alike.

use crate::base::signed;
use crate::check::wording::listed;
use crate::model::{Rolls, Scenario, SideId};
use crate::play::{HexMarker, ScoreRow, Told};

/// What players call a unit.
pub fn unit_name(scenario: &Scenario, unit: impl Into<usize>) -> &str {
    &scenario.roster.units[unit.into()].name
}

/// "A, B and C".
pub fn unit_names(scenario: &Scenario, units: impl IntoIterator<Item = impl Into<usize>>) -> String {
    listed(&units.into_iter().map(|unit| unit_name(scenario, unit)).collect::<Vec<_>>(), usize::MAX)
}

/// One of an engine's refusals as a sentence, with each unit's name in place of its id.
pub fn as_sentence(scenario: &Scenario, refusal: &str) -> String {
    let name = |id| scenario.roster.units.iter().find(|unit| unit.id == id).map_or(id, |unit| unit.name.as_str());
    let parts = refusal.split('`').enumerate().map(|(at, part)| if at % 2 == 1 { name(part) } else { part });
    let text: String = parts.collect();
    if refusal.starts_with('`') {
        return text + ".";
    }
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// A step of an attack's working: so many columns to the right, or to the left if it is below 0.
pub fn shift_step(why: &str, columns: i32) -> Option<String> {
    (columns != 0).then(|| format!("{why}: shift {} {}.", columns.abs(), if columns > 0 { "right" } else { "left" }))
}

/// The margin, as a row of the score.
pub fn margin_row(scenario: &Scenario, margin: i32) -> ScoreRow {
    ScoreRow::new(None, format!("Margin for {}", scenario.side(scenario.counted_for()).name), signed(margin))
}

/// Why a game ended that went to the table of margins.
pub fn ended_by_margin(scenario: &Scenario, margin: i32) -> String {
    format!(
        "The last turn ended with a margin of {} for {}.",
        signed(margin),
        scenario.side(scenario.counted_for()).name
    )
}

/// A marker on each objective that is not held as it was at the start.
pub fn control_markers(
    scenario: &Scenario,
    holders: &[Option<SideId>],
    is_burned: impl Fn(usize) -> bool,
) -> Vec<HexMarker> {
    let marker = |at: usize| {
        let objective = &scenario.objectives[at];
        let side = holders[at].filter(|&side| objective.holder != Some(side))?;
        let (face, verb) = match (is_burned(at), side.index()) {
            (true, _) => ("marker-burned", "burned"),
            (false, 0) => ("marker-control", "held"),
            (false, _) => ("marker-control/back", "held"),
        };
        let text = format!("{}, {verb} by {}", objective.name, scenario.side(side).name);
        Some(HexMarker { hex: scenario.board.as_ref()?.grid.name(*objective.hexes.first()?), face: face.into(), text })
    };
    (0..holders.len()).filter_map(marker).collect()
}

/// A group's roll to do something, such as to "wake", on `turn`.
pub fn group_roll(name: &str, deed: &str, rolls: Rolls, turn: u32, succeeds: bool) -> Told {
    let chance = rolls.chance_on(turn).unwrap_or_default().get();
    let result = if succeeds { "succeeded" } else { "failed" };
    Told {
        roll: Some(format!("{name}, {chance}% to {deed}: {result}")),
        ..format!("The roll for {name} to {deed}, a chance of {chance}%, {result}.").into()
    }
}
