//! What a scenario must have before it can be played.

use super::Rules;
use crate::base::{Diagnostic, limits};
use crate::model::Scenario;
use crate::source::Entry;

/// Notes whatever stops the game from being played.
pub fn check(root: Entry<'_>, scenario: &Scenario, rules: &Rules) {
    for key in ["turns", "map", "victory"] {
        root.need(key);
    }
    let sides = root.list("side");
    if sides.len() != 2 {
        let message = format!("a `margin` game has two sides, but this has {}", sides.len());
        sides.get(2).unwrap_or(&root).error(message, "write two `[[side]]` tables, or use `system = \"none\"`");
    }
    let log = root.log();
    for (unit, rule) in scenario.roster.units.iter().zip(&rules.units) {
        let fault = |what: &str, hint: &str| {
            log.push(Diagnostic::error(&unit.span, format!("`{}` {what}", unit.name)).with_hint(hint));
        };
        let written = |column: &str| unit.columns.get(column).is_some_and(|text| !text.trim().is_empty());
        if unit.side.is_none() && !written("side") {
            fault("has no side", "put the id of a `[[side]]` in its `side` column");
        }
        if unit.strength.is_none() {
            fault("has no strength", "put a whole number in its `strength` column");
        }
        if unit.reduced.zip(unit.strength).is_some_and(|(back, front)| back > front) {
            fault("is stronger on its back", "make `reduced` less than `strength`, or leave it empty");
        }
        if rule.movement.max(rule.range) > limits::MOVEMENT {
            fault("moves or fires too far", &format!("keep `move` and `range` to {} or less", limits::MOVEMENT));
        }
    }
}
