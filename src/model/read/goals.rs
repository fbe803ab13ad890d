//! What the sides fight for, and what the booklet says of it: objectives, exits and claims.

use super::ids::identified;
use crate::base::{Hex, limits};
use crate::model::{Claim, Exit, Objective, Scenario};
use crate::source::{Entry, Sources, Template};

/// Each `[[objective]]`.
pub fn objectives(root: Entry<'_>, scenario: &Scenario) -> Vec<Objective> {
    identified(root, "objective", limits::ITEMS, |table, id| {
        let side = |key| table.get(key).and_then(|entry| scenario.read_side(entry));
        let number = |key| table.get(key).and_then(|entry| entry.within(0..=limits::POINTS)).unwrap_or(0);
        Some(Objective {
            name: table.optional("name").unwrap_or_else(|| id.clone()),
            native: table.optional("native"),
            hexes: dry_hexes(table, scenario),
            points: number("points"),
            holder: side("holder"),
            costs_activations: number("costs_activations").unsigned_abs(),
            burns: table.optional("burns").unwrap_or(false),
            sudden_death: side("sudden_death"),
            span: table.span().clone(),
            id,
        })
    })
}

/// Each `[[exit]]`.
pub fn exits(root: Entry<'_>, scenario: &Scenario) -> Vec<Exit> {
    let exit = |table: Entry<'_>| {
        let side = table.need("side").and_then(|side| scenario.read_side(side));
        let points = table.get("points_per_strength").and_then(|points| points.within(0..=limits::EXIT_POINTS));
        Some(Exit {
            name: table.optional("name"),
            hexes: dry_hexes(table, scenario),
            points_per_strength: points.unwrap_or(0),
            blockable: table.optional("blockable").unwrap_or(false),
            span: table.span().clone(),
            side: side?,
        })
    };
    root.list_up_to("exit", limits::ITEMS).into_iter().filter_map(exit).collect()
}

/// The `hexes` of `table`, in each of which a unit could stand; none where there is no map.
fn dry_hexes(table: Entry<'_>, scenario: &Scenario) -> Vec<Hex> {
    let Some(board) = &scenario.board else {
        table.optional::<Vec<String>>("hexes");
        return Vec::new();
    };
    let Some((entry, listed)) = table.need("hexes").and_then(|entry| Some((entry, board.read_hexes(entry)?))) else {
        return Vec::new();
    };
    let mut seen = std::collections::BTreeSet::new();
    for (item, &hex) in entry.items().into_iter().zip(&listed) {
        let name = board.grid.name(hex);
        if !seen.insert(hex) {
            item.error(format!("hex `{name}` is listed twice"), "take one out");
        } else if board.terrain(hex).is_some_and(|terrain| terrain.water) {
            item.error(
                format!("hex `{name}` is water, so no unit can reach this {}", table.key()),
                "choose a hex on land",
            );
        }
    }
    listed
}

/// Each `[[claim]]`.
pub fn claims(root: Entry<'_>, sources: &Sources) -> Vec<Claim> {
    let log = root.log();
    let text = |entry: Option<Entry<'_>>| entry?.read::<Template>().filter(|text| log.keep(text.uses()).is_some());
    let claim = |table: Entry<'_>| {
        let holds = table.required::<Template>("holds").filter(|holds| log.keep(holds.check_expression()).is_some());
        let (correction, evidence) = (text(table.get("correction")), text(table.get("evidence")));
        let (id, text) = (table.optional("id"), text(table.need("text")));
        let is_inherited = sources.depth_of(&holds.as_ref()?.span) > 0;
        Some(Claim { id, text: text?, holds: holds?, correction, evidence, is_inherited })
    };
    root.list_up_to("claim", limits::ITEMS).into_iter().filter_map(claim).collect()
}
