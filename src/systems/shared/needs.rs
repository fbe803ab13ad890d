//! What any game for two players on a map must have.

use crate::base::Diagnostic;
use crate::model::Scenario;
use crate::source::Entry;

/// Notes an error unless the scenario, of `system`, has turns, a map, a victory table and two sides.
pub fn need_two_sides(root: Entry<'_>, scenario: &Scenario, system: &str) {
    for key in ["turns", "map", "victory"] {
        root.need(key);
    }
    let (log, written) = (root.log(), root.list("side"));
    let count = if written.is_empty() { scenario.sides.len() } else { written.len() };
    // A unit table that could not be read has its own error, and names no sides.
    if count > 2 || (count < 2 && !(written.is_empty() && root.get("units").is_some() && log.failed())) {
        let third = written.get(2).map(|entry| entry.span()).or(scenario.sides.get(2).map(|side| &side.span));
        let error = Diagnostic::error(
            third.unwrap_or(root.span()),
            format!("a `{system}` game has two sides, but this has {count}"),
        );
        log.push(
            error.with_hint("write two `[[side]]` tables, or name two in the unit table, or use `system = \"none\"`"),
        );
    }
}
