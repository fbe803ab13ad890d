//! Finds the columns of a unit table that no counter, chart or rule has a use for.

use crate::model::{SystemTerms, factor_columns};
use crate::source::{Entry, Row, Sheet, Sources, TableKind, layout_words};

/// The figures that stand by themselves at the foot of a counter that has no factors there.
const CORNERS: [&str; 4] = ["strength", "move", "range", "steps"];
/// The figures that are printed only among the factors.
const JOINED: [&str; 4] = ["attack", "defence", "defense", "defend"];

/// Gives one warning that lists them. Unless the author writes them, the rules have a use for its figures.
///
/// If it `has_designations`, its `id` is for printing and not for finding its rows by.
pub fn warn(sheet: &Sheet, root: Entry<'_>, sources: &Sources, terms: SystemTerms, has_designations: bool) {
    let (words, free_form) = (layout_words(sources), terms.free_form);
    let usual = root.get("counters").and_then(|counters| counters.get("layout")?.text()).unwrap_or("unit");
    let is_marker = |row: &Row| row.text("layout").unwrap_or(usual).starts_with("marker");
    let shows = |row: &Row, column: &str| {
        let foot = factor_columns(&|column| row.text(column));
        !is_marker(row) && (foot.contains(&column) || (foot.is_empty() && CORNERS.contains(&column)))
    };
    let filled = |column: &str, is_shown: &dyn Fn(&Row) -> bool| {
        sheet.rows.iter().any(|row| row.get(column).is_some() && is_shown(row))
    };
    let is_printed = |column: &str| match column.strip_prefix("back_").unwrap_or(column) {
        "id" => !has_designations || words.contains("designation"),
        bare if words.contains(bare) || words.contains(column) => true,
        "value" => filled(column, &is_marker),
        // The booklet's order of battle has the commanders.
        "commander" => !free_form || root.get("notes").or(root.get("claim")).is_some(),
        _ if free_form && (CORNERS.contains(&column) || JOINED.contains(&column)) => {
            filled(column, &|row| shows(row, column))
        }
        _ => TableKind::UNITS.takes(column) || terms.columns.contains(&column),
    };
    sheet.warn_of_unprinted(TableKind::UNITS, &is_printed, root.log());
}
