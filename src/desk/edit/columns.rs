//! The unit table's spreadsheet, and which of its columns is read as which of ours.

use std::path::Path;

use serde_json::{Value as Json, json};
use toml_edit::{Array, InlineTable, Item};

use super::document;
use super::draft::ScenarioDraft;
use crate::desk::opening::Upload;
use crate::kit::{imported, rewrite};
use crate::source::{Entry, Sheet, Sources, TableKind, column_name};

/// What a column is mapped to when the sheet's own column of that name means something else.
const BLANK: &str = "{{ '' }}";
/// The backs that are offered, besides `reduced`.
const BACKS: [&str; 4] = ["back_attack", "back_defence", "back_move", "back_factors"];
/// The columns that are read but not offered: other spellings, and what only a variant needs.
const UNOFFERED: [&str; 3] = ["defense", "defend", "remove"];
/// How many of a column's cells are shown.
const SAMPLES: usize = 3;

/// The key `units`, if it names one spreadsheet and is the scenario's own.
fn own_sheet<'a>(root: Entry<'a>, sources: &Sources) -> Option<Entry<'a>> {
    match root.list("units")[..] {
        [only] if sources.depth_of(only.span()) == 0 => Some(only),
        _ => None,
    }
}

/// Each column of that spreadsheet, with the one of ours that it is read as, or `""`.
fn matches(units: Entry<'_>, sheet: &Sheet) -> Vec<(String, String)> {
    let mapping = Some(units).filter(|it| it.is_table()).and_then(|it| it.get("columns")).map(Entry::entries);
    let mapping = mapping.unwrap_or_default();
    let ours = |theirs: &String| {
        let mapped = mapping.iter().find(|it| it.text().is_some_and(|text| column_name(text) == *theirs));
        let is_itself = TableKind::UNITS.takes(theirs) && mapping.iter().all(|it| column_name(it.key()) != *theirs);
        mapped.map(|it| column_name(it.key())).or_else(|| is_itself.then(|| theirs.clone())).unwrap_or_default()
    };
    sheet.own_columns().map(|theirs| (theirs.clone(), ours(theirs))).collect()
}

/// The spreadsheet's name and columns, and our names to choose from; `null` if there is none that can be read.
pub fn describe(root: Entry<'_>, sources: &Sources) -> Option<Json> {
    let units = own_sheet(root, sources)?;
    let sheet = Sheet::read(units, sources, TableKind::UNITS)?;
    let column = |(theirs, ours): (String, String)| {
        let unmapped = |row: &crate::source::Row| row.text(&theirs).map(str::to_owned);
        json!({ "theirs": theirs, "ours": ours, "samples": sheet.rows.iter().filter_map(unmapped).take(SAMPLES).collect::<Json>() })
    };
    let offered = TableKind::UNITS.known.iter().chain(TableKind::UNITS.printed).chain(&BACKS);
    Some(json!({
        "file": sheet.span.file.name,
        "columns": matches(units, &sheet).into_iter().map(column).collect::<Json>(),
        "choices": offered.filter(|ours| !UNOFFERED.contains(ours)).collect::<Vec<_>>(),
    }))
}

/// Reads the column `theirs` as `ours`, and no other column so.
pub fn read_as(draft: &mut ScenarioDraft<'_>, theirs: &str, ours: &str) -> Result<(), String> {
    let units = own_sheet(draft.root, draft.sources).ok_or("the scenario has no spreadsheet of its own")?;
    let sheet = Sheet::read(units, draft.sources, TableKind::UNITS).ok_or("the spreadsheet cannot be read")?;
    let before = matches(units, &sheet);
    let now = |(column, old): &(String, String)| match column == theirs {
        true => (column.clone(), ours.to_owned()),
        false => (column.clone(), if old == ours { String::new() } else { old.clone() }),
    };
    let after: Vec<(String, String)> = before.iter().map(now).collect();
    let ignored: Vec<String> =
        Some(units).filter(|it| it.is_table()).and_then(|it| it.optional("ignore")).unwrap_or_default();
    if let Some(file) = Some(units).filter(|it| it.is_text()).and_then(Entry::text) {
        document::set(draft.table(&[])?, "units", Some(InlineTable::from_iter([("file", file)]).into()));
    }
    let mapping = draft.table(&["units", "columns"])?;
    let changed = || before.iter().zip(&after).filter(|(old, new)| old != new);
    for name in changed().flat_map(|((_, old), (_, new))| [old, new]).filter(|name| !name.is_empty()) {
        let source = after.iter().find(|(_, ours)| ours == name).map(|(theirs, _)| theirs.as_str());
        let is_headed_so = after.iter().any(|(theirs, _)| theirs == name);
        let source = source.or(is_headed_so.then_some(BLANK)).filter(|source| source != name);
        document::set(mapping, name, source.map(Into::into));
    }
    let dropped = changed().filter(|(_, (_, ours))| ours.is_empty()).map(|(_, (theirs, _))| theirs.clone());
    let ignored: Array = ignored.into_iter().filter(|it| column_name(it) != theirs).chain(dropped).collect();
    document::set(draft.table(&["units"])?, "ignore", Some(ignored).filter(|it| !it.is_empty()).map(Into::into));
    Ok(())
}

/// Takes `file` as the unit table, with its columns guessed.
pub fn adopt(draft: &mut ScenarioDraft<'_>, file: &Upload) -> Result<(), String> {
    let path = draft.attach(file)?;
    let (files, _) = imported(Path::new(&path), &|_| file.bytes()).map_err(|faults| faults.to_string())?;
    let mut guessed = rewrite::parse(&String::from_utf8_lossy(&files[0].1))?;
    let units = guessed.remove("units").map(Item::into_value).and_then(Result::ok);
    let mut units = units.ok_or_else(|| format!("`{path}` is not a table of units"))?;
    units.decor_mut().clear();
    draft.document.remove("units");
    document::set(draft.table(&[])?, "units", Some(units));
    Ok(())
}
