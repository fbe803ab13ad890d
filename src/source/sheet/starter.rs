//! A scenario for a spreadsheet that comes with none.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::options::SheetOptions;
use super::read::cells;
use super::{TableKind, header, workbook};
use crate::base::{Log, limits, slug};
use crate::source::starter_text::{quoted, scenario_head, title_for};

/// The TOML of a scenario whose unit table is `file`, which has `bytes` and is shown as `name`.
///
/// Each guess at a column is noted in `log`. Gives `None` only for a file that holds no table at all.
pub fn scenario_for_sheet(file: &str, name: &str, bytes: &[u8], log: &Log) -> Option<String> {
    let kind = TableKind::UNITS;
    let likely = kind.synonyms.iter().flat_map(|(ours, _)| kind.headings_for(ours)).chain(kind.known.iter().copied());
    let options = SheetOptions {
        kind,
        expected: likely.map(str::to_owned).collect(),
        naming: kind.headings_for(kind.naming).map(str::to_owned).collect(),
        ..SheetOptions::default()
    };
    // Whatever is wrong with the rows is reported when the scenario is loaded.
    let faults = Log::default();
    let cells = cells(name, bytes, &options, &faults);
    let sheet = cells.as_ref().and_then(|cells| header::table(cells, &options, &faults));
    if cells.map_or(workbook::is_workbook(bytes) || bytes.contains(&0), |cells| cells.rows.is_empty()) {
        faults.finish().unwrap_or_else(|errors| errors).iter().for_each(|fault| log.push(fault.clone()));
        return None;
    }
    let mut toml = format!("{}\n[units]\nfile = {}\n", scenario_head(&title_for(file)), quoted(file));
    let Some(sheet) = sheet else { return Some(toml) };
    let guesses = sheet.guesses(&kind, &|_| false);
    sheet.note_guesses(&guesses, log);
    toml.push_str("\n# Our name for a column, then the table's.\n[units.columns]\n");
    for (ours, theirs) in &guesses {
        let _ = writeln!(toml, "{ours} = {}", quoted(theirs));
    }
    let column = guesses.iter().find(|(ours, _)| ours == "side").map_or("side", |(_, theirs)| theirs);
    let mut seen = BTreeSet::new();
    let sides = sheet.rows.iter().filter_map(|row| Some(slug(row.text(column)?, "")));
    for id in sides.filter(|id| !id.is_empty() && seen.insert(id.clone())).take(limits::SIDES) {
        let _ = writeln!(toml, "\n[[side]]\nid = {}\n# color = \"navy\"", quoted(&id));
    }
    Some(toml)
}
