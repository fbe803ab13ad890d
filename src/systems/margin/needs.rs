//! What a scenario must have before it can be played as its booklet says.

use std::collections::BTreeMap;

use crate::base::{Diagnostic, Log, limits};
use crate::model::{Scenario, Unit};
use crate::source::Entry;
use crate::systems::shared::need_two_sides;

/// Notes whatever stops the game from being played.
pub fn check(root: Entry<'_>, scenario: &Scenario) {
    let log = root.log();
    need_two_sides(root, scenario, "margin");
    scenario.roster.insist(&["side", "strength"], log);
    scenario.roster.units.iter().for_each(|unit| check_unit(unit, scenario, log));
    check_set_up(scenario, log);
    check_supplies(scenario, log);
}

fn check_unit(unit: &Unit, scenario: &Scenario, log: &Log) {
    let fault = |column: &str, what: &str, hint: &str| {
        log.push(Diagnostic::error(unit.cell(column), format!("`{}` {what}", unit.name)).with_hint(hint));
    };
    if unit.reduced.zip(unit.strength).is_some_and(|(back, front)| back > front) {
        fault("reduced", "is stronger on its back", "make `reduced` less than `strength`, or leave it empty");
    }
    for (column, value) in [("move", unit.movement), ("range", unit.range)] {
        if value > Some(limits::MOVEMENT) {
            fault(column, &format!("has too great a `{column}`"), &format!("keep it to {} or less", limits::MOVEMENT));
        }
    }
    if unit.arrives.is_some() && unit.hex.is_none() && scenario.board.is_some() {
        fault("arrives", "arrives, but has no hex to enter by", "fill in its `hex`, or leave `arrives` empty");
    }
}

/// One unit to a hex, and none where it would win before a move is made.
fn check_set_up(scenario: &Scenario, log: &Log) {
    let Some(board) = &scenario.board else { return };
    let mut placed = BTreeMap::new();
    // The counters of one row share its fault.
    let mut blamed = None;
    for unit in scenario.roster.units.iter().filter(|unit| unit.arrives.is_none()) {
        let Some(hex) = unit.hex else { continue };
        let first: &Unit = placed.entry(hex).or_insert(unit);
        if first.id == unit.id || blamed.replace(&unit.span) == Some(&unit.span) {
            continue;
        }
        let (name, hex) = (&unit.name, board.grid.name(hex));
        let (message, mend) = if first.span == unit.span {
            (format!("every `{name}` sets up in {hex}"), "give each its own row and hex")
        } else {
            (format!("`{}` and `{name}` both set up in {hex}", first.name), "move one of them")
        };
        let hint = format!("a hex holds one unit: {mend}, or let them enter there with `arrives`");
        log.push(Diagnostic::error(unit.cell("hex"), message).with_hint(hint));
    }
    for objective in scenario.objectives.iter().filter(|objective| objective.sudden_death.is_some()) {
        let mut inside = objective.hexes.iter().filter_map(|hex| placed.get(hex));
        if let Some(unit) = inside.find(|unit| unit.side == objective.sudden_death) {
            let message = format!("`{}` sets up in {}, where it wins at once", unit.name, objective.name);
            let hint = "move it, or let `sudden_death` name the side that must reach the objective";
            log.push(Diagnostic::error(unit.cell("hex"), message).with_hint(hint));
        }
    }
}

/// An objective can cost activations only to a side that holds it and counts them.
fn check_supplies(scenario: &Scenario, log: &Log) {
    // A `holder` or `activations` that could not be read has its own error.
    if log.failed() {
        return;
    }
    for objective in scenario.objectives.iter().filter(|objective| objective.costs_activations > 0) {
        let hint = match objective.holder.map(|holder| scenario.side(holder)) {
            None => "give it the `holder` that is to lose them, or remove `costs_activations`".to_owned(),
            Some(side) if side.activations.is_empty() => {
                format!("give `{}` a number of `activations`, or remove `costs_activations`", side.id)
            }
            Some(_) => continue,
        };
        let message = format!("`{}` costs activations, but its loss would take none from anybody", objective.id);
        log.push(Diagnostic::error(&objective.span, message).with_hint(hint));
    }
}
