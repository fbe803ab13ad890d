//! A scenario for a spreadsheet that comes with none: it guesses what the columns are.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::options::SheetOptions;
use super::{Sheet, UNIT_COLUMNS};
use crate::base::{Diagnostic, Level, Log, limits, slug};
use crate::source::starter_text::{quoted, scenario_head, title_for};

/// Our columns, each with what clubs often call it.
const SYNONYMS: [(&str, &[&str]); 11] = [
    ("name", &["unit", "unit_name", "designation", "title", "label", "formation", "counter"]),
    ("side", &["army", "faction", "nation", "nationality", "country", "force", "player", "allegiance"]),
    ("type", &["unit_type", "kind", "class", "arm", "branch"]),
    ("strength", &["cs", "sp", "str", "combat", "combat_strength", "combat_factor"]),
    ("reduced", &["reduced_strength", "back_strength", "back", "flipped"]),
    ("move", &["movement", "mp", "ma", "mv", "movement_allowance", "speed"]),
    ("count", &["qty", "quantity", "copies"]),
    ("commander", &["leader", "officer"]),
    ("factors", &["values", "ratings"]),
    ("attack", &["att", "atk"]),
    ("defence", &["def", "defense", "defend"]),
];
/// Those of them that hold figures. A column of words, such as `yes` under `Back`, is none of these.
const FIGURES: [&str; 4] = ["strength", "reduced", "move", "count"];

/// The TOML of a scenario whose unit table is `file`, which has `bytes` and is shown as `name`.
///
/// Each guess is noted in `log`.
pub fn scenario_for_sheet(file: &str, name: &str, bytes: &[u8], log: &Log) -> Option<String> {
    let likely = SYNONYMS.iter().flat_map(|(ours, theirs)| theirs.iter().chain([ours])).chain(&UNIT_COLUMNS);
    let options = SheetOptions { expected: likely.map(|&name| name.to_owned()).collect(), ..SheetOptions::default() };
    // Whatever is wrong with the rows is reported when the scenario is loaded.
    let faults = Log::default();
    let Some(sheet) = Sheet::parse(name, bytes, &options, &faults) else {
        faults.finish().unwrap_or_else(|errors| errors).iter().for_each(|fault| log.push(fault.clone()));
        return None;
    };
    let title = title_for(file);
    let mut toml = format!("{}\n[units]\nfile = {}\n", scenario_head(&title), quoted(file));
    let mapping = mapping(&sheet);
    if let Some((_, first)) = mapping.first() {
        toml.push_str("\n# Our name for a column, then the table's.\n[units.columns]\n");
        let guesses: Vec<String> = mapping.iter().map(|(ours, theirs)| format!("`{theirs}` as `{ours}`")).collect();
        let note =
            Diagnostic::error(sheet.heading(first), format!("reading {}", guesses.join(", "))).with_level(Level::Note);
        log.push(note.with_hint("to choose otherwise, change the headings, or `[units.columns]` in a scenario"));
    }
    for (ours, theirs) in &mapping {
        let _ = writeln!(toml, "{ours} = {}", quoted(theirs));
    }
    let column = mapping.iter().find(|(ours, _)| *ours == "side").map_or("side", |(_, theirs)| theirs);
    let mut seen = BTreeSet::new();
    let sides = sheet.rows.iter().filter_map(|row| Some(slug(row.text(column)?, "")));
    for id in sides.filter(|id| !id.is_empty() && seen.insert(id.clone())).take(limits::SIDES) {
        let _ = writeln!(toml, "\n[[side]]\nid = {}\n# color = \"navy\"", quoted(&id));
    }
    Some(toml)
}

impl Sheet {
    /// The column that is likeliest to name the rows, where none is called `name`.
    pub fn likely_name(&self) -> Option<String> {
        mapping(self).into_iter().find_map(|(ours, theirs)| (ours == "name").then_some(theirs))
    }
}

/// Each of our columns that the sheet lacks, with the one of its own that may be it.
fn mapping(sheet: &Sheet) -> Vec<(&'static str, String)> {
    let has = |ours: &str| sheet.columns.iter().any(|column| column == ours);
    let has_figures = |column: &str| {
        let mut cells = sheet.rows.iter().filter_map(|row| row.text(column)).peekable();
        cells.peek().is_none() || cells.any(|text| text.contains(char::is_numeric))
    };
    let guess = |&(ours, theirs): &(&'static str, &[&str])| {
        // Inkscape's countersheet tables put `>` after a heading whose value shows on both faces.
        let headed = |name: &&str| sheet.columns.iter().find(|column| column.trim_end_matches('>') == *name);
        let mut columns = [&ours].into_iter().chain(theirs).filter_map(headed);
        Some((ours, columns.find(|column| !FIGURES.contains(&ours) || has_figures(column))?.clone()))
    };
    let mut mapping: Vec<(&str, String)> = SYNONYMS.iter().filter(|(ours, _)| !has(ours)).filter_map(guess).collect();
    if !has("name") && mapping.iter().all(|(ours, _)| *ours != "name") {
        // The column with the most different words is the likeliest to name the rows.
        let words = |column: &&String| {
            let cells = sheet.rows.iter().filter_map(|row| row.get(column)).filter(|cell| cell.whole().is_none());
            let is_full = sheet.rows.iter().all(|row| row.get(column).is_some());
            (is_full, cells.map(|cell| &cell.text).collect::<BTreeSet<_>>().len())
        };
        mapping.splice(0..0, sheet.columns.iter().rev().max_by_key(words).map(|column| ("name", column.clone())));
    }
    mapping
}
