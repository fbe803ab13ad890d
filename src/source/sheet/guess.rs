//! A scenario for a spreadsheet that comes with none: it guesses what the columns are.

use std::fmt::Write;

use super::{Options, Sheet, UNIT_COLUMNS};
use crate::base::{Diagnostic, Level, Log};
use crate::source::{quoted, title_for};

/// Our columns, each with what clubs often call it.
const SYNONYMS: [(&str, &[&str]); 9] = [
    ("name", &["unit", "unit_name", "name>", "designation", "title", "label", "formation", "counter"]),
    ("side", &["army", "faction", "nation", "nationality", "country", "force", "player", "allegiance"]),
    ("type", &["unit_type", "kind", "class", "arm", "branch"]),
    ("strength", &["cs", "sp", "str", "combat", "combat_strength", "combat_factor"]),
    ("reduced", &["reduced_strength", "back_strength", "back", "flipped"]),
    ("move", &["movement", "mp", "ma", "mv", "movement_allowance", "speed"]),
    ("count", &["qty", "quantity", "copies"]),
    ("commander", &["leader", "officer"]),
    ("factors", &["values", "ratings"]),
];
const ATTACK: [&str; 3] = ["attack", "att", "atk"];
const DEFENCE: [&str; 4] = ["defence", "defense", "defend", "def"];

/// The TOML of a scenario whose unit table is `file`, which has `bytes` and is shown as `name`.
///
/// Each guess is noted in `log`.
pub fn scenario_for_sheet(file: &str, name: &str, bytes: &[u8], log: &Log) -> Option<String> {
    let likely =
        SYNONYMS.iter().flat_map(|(_, theirs)| theirs.iter()).chain(&UNIT_COLUMNS).chain(&ATTACK).chain(&DEFENCE);
    let options = Options { expected: likely.map(|&name| name.to_owned()).collect(), ..Options::default() };
    // Whatever is wrong with the rows is reported when the scenario is loaded.
    let faults = Log::default();
    let Some(sheet) = Sheet::parse(name, bytes, &options, &faults) else {
        faults.finish().unwrap_or_else(|errors| errors).iter().for_each(|fault| log.push(fault.clone()));
        return None;
    };
    let title = title_for(file);
    let mut toml =
        format!("format = 1\ntitle = {}\nsystem = \"none\"\n\n[units]\nfile = {}\n", quoted(&title), quoted(file));
    let mapping = mapping(&sheet);
    if !mapping.is_empty() {
        toml.push_str("\n# Our name for a column, then the table's.\n[units.columns]\n");
        let guesses: Vec<String> =
            mapping.iter().map(|(ours, theirs)| format!("`{}` as `{ours}`", theirs.join("`-`"))).collect();
        let note = Diagnostic::error(&sheet.span, format!("reading {}", guesses.join(", "))).with_level(Level::Note);
        log.push(note.with_hint("to choose otherwise, change the headings, or `[units.columns]` in a scenario"));
    }
    for (ours, theirs) in mapping {
        let theirs = match &theirs[..] {
            [one] => one.clone(),
            several => format!("{{{{ [{}] | select | join('-') }}}}", several.join(", ")),
        };
        let _ = writeln!(toml, "{ours} = {}", quoted(&theirs));
    }
    Some(toml)
}

impl Sheet {
    /// The column that is likeliest to name the rows, where none is called `name`.
    pub fn likely_name(&self) -> Option<String> {
        mapping(self).into_iter().find(|(ours, _)| *ours == "name")?.1.pop()
    }
}

/// Each of our columns that the sheet lacks, with the one of its own that may be it, or several to join.
fn mapping(sheet: &Sheet) -> Vec<(&'static str, Vec<String>)> {
    let first_of =
        |names: &[&'static str]| names.iter().copied().find(|name| sheet.columns.iter().any(|column| column == name));
    let lacking = SYNONYMS.iter().filter(|(ours, _)| first_of(&[ours]).is_none());
    let mut mapping: Vec<(&str, Vec<String>)> =
        lacking.filter_map(|&(ours, theirs)| Some((ours, vec![first_of(theirs)?.to_owned()]))).collect();
    let has = |mapping: &[(&str, Vec<String>)], ours: &'static str| {
        first_of(&[ours]).is_some() || mapping.iter().any(|(name, _)| *name == ours)
    };
    if !has(&mapping, "name") {
        // The column with the most different words is the likeliest to name the rows.
        let words = |column: &&String| {
            let cells = sheet.rows.iter().filter_map(|row| row.get(column)).filter(|cell| cell.whole().is_none());
            let is_full = sheet.rows.iter().all(|row| row.get(column).is_some());
            (is_full, cells.map(|cell| &cell.text).collect::<std::collections::BTreeSet<_>>().len())
        };
        mapping.splice(0..0, sheet.columns.iter().rev().max_by_key(words).map(|column| ("name", vec![column.clone()])));
    }
    if let (Some(attack), Some(defence), false) = (first_of(&ATTACK), first_of(&DEFENCE), has(&mapping, "factors")) {
        let movement = mapping
            .iter()
            .find(|(ours, _)| *ours == "move")
            .map(|(_, theirs)| theirs[0].as_str())
            .or(first_of(&["move"]));
        mapping.push(("factors", [attack, defence].into_iter().chain(movement).map(str::to_owned).collect()));
    }
    mapping
}
