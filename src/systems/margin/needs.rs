//! What a scenario must have before it can be played.

use crate::base::{Diagnostic, limits};
use crate::model::Scenario;
use crate::source::Entry;

/// Notes whatever stops the game from being played.
pub fn check(root: Entry<'_>, scenario: &Scenario) {
    for key in ["turns", "map", "victory"] {
        root.need(key);
    }
    let sides = root.list("side");
    if sides.len() != 2 {
        let message = format!("a `margin` game has two sides, but this has {}", sides.len());
        sides.get(2).unwrap_or(&root).error(message, "write two `[[side]]` tables, or use `system = \"none\"`");
    }
    let log = root.log();
    scenario.roster.insist(&["side", "strength"], log);
    for unit in &scenario.roster.units {
        let fault = |column: &str, what: &str, hint: &str| {
            log.push(Diagnostic::error(unit.cell(column), format!("`{}` {what}", unit.name)).with_hint(hint));
        };
        if unit.reduced.zip(unit.strength).is_some_and(|(back, front)| back > front) {
            fault("reduced", "is stronger on its back", "make `reduced` less than `strength`, or leave it empty");
        }
        for (column, value) in [("move", unit.movement), ("range", unit.range)] {
            if value > Some(limits::MOVEMENT) {
                fault(
                    column,
                    &format!("has too great a `{column}`"),
                    &format!("keep it to {} or less", limits::MOVEMENT),
                );
            }
        }
    }
}
