//! Figures in the unit table that a counter would print and the engine would not play.

use std::collections::BTreeSet;

use super::rules::{MarginRules, TroopRule};
use crate::check::Finding;
use crate::model::{Roster, Unit};

/// The columns that put a row of factors on a counter in place of its strength.
const FACTORS: [&str; 5] = ["attack", "defence", "defense", "defend", "factors"];

/// The columns of `unit` that would make either face of its counter show other figures than it plays with.
fn columns(unit: &Unit, rule: TroopRule) -> Vec<String> {
    let is_false = |(column, text): &(&String, &String)| {
        let (name, is_back) = column.strip_prefix("back_").map_or((column.as_str(), false), |name| (name, true));
        let strength = if is_back { unit.reduced } else { unit.strength };
        let played = match name {
            "factors" => strength.map(|strength| format!("{strength}-{}", rule.movement)),
            "attack" => strength.map(|strength| strength.to_string()),
            // A front's defence shows on the back too, unless that has its own.
            _ if FACTORS.contains(&name) => {
                let is_carried =
                    !is_back && unit.reduced.is_some() && !unit.columns.contains_key(&format!("back_{name}"));
                strength.filter(|_| !is_carried).map(|strength| strength.to_string())
            }
            "strength" if is_back => strength.map(|strength| strength.to_string()),
            "move" if is_back => Some(rule.movement.to_string()),
            "range" if is_back => Some(rule.range.to_string()),
            "steps" => Some((1 + u32::from(!is_back && unit.reduced.is_some())).to_string()),
            _ => return false,
        };
        !text.is_empty() && played.as_ref() != Some(text)
    };
    unit.columns.iter().filter(is_false).map(|(column, _)| column.clone()).collect()
}

/// One warning for all such columns.
pub fn finding(rules: &MarginRules, roster: &Roster) -> Option<Finding> {
    let faults = roster.units.iter().zip(&rules.units).map(|(unit, &rule)| (unit, columns(unit, rule)));
    let faults: Vec<(&Unit, Vec<String>)> = faults.filter(|(_, columns)| !columns.is_empty()).collect();
    let (first, its_columns) = faults.first()?;
    let all: BTreeSet<&str> = faults.iter().flat_map(|(_, columns)| columns).map(String::as_str).collect();
    let others = if faults.len() > 1 { format!(" and {} more", faults.len() - 1) } else { String::new() };
    let message = format!(
        "the figures under `{}` are not played, so they are left off `{}` ({}){others}: a unit attacks and defends \
         with its `strength`, or its `reduced`. Take them out, or print them with `system = \"none\"`",
        Vec::from_iter(all).join("`, `"),
        first.name,
        first.cell(&its_columns[0]),
    );
    Some(Finding::warning("factors-unplayed", message))
}

/// Empties those columns, and with them the rest of a row of factors.
pub fn leave_off(rules: &MarginRules, roster: &mut Roster) {
    for (unit, &rule) in roster.units.iter_mut().zip(&rules.units) {
        let unplayed = columns(unit, rule);
        let is_factor = |column: &str| FACTORS.contains(&column.strip_prefix("back_").unwrap_or(column));
        for (column, text) in unit.columns.iter_mut().filter(|_| !unplayed.is_empty()) {
            if unplayed.contains(column) || is_factor(column) {
                text.clear();
            }
        }
    }
}
