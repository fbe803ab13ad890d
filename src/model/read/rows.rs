//! Gathers the rows of the unit table, before they are read as units.
//!
//! `units` may list several sheets, as it does when a scenario extends another, and `[unit.ID]` tables
//! come last. A row with an id from an earlier sheet changes that row, or with `remove` takes it out.

use std::collections::{BTreeMap, BTreeSet};

use super::ids::slug;
use crate::base::{Diagnostic, Log, limits, suggest};
use crate::source::{Entry, Row, Sheet, SheetCell, Sources};

/// The columns that mean something to every system.
const COLUMNS: [&str; 16] = [
    "id",
    "side",
    "name",
    "type",
    "strength",
    "reduced",
    "move",
    "range",
    "hex",
    "arrives",
    "group",
    "contingent",
    "size",
    "count",
    "commander",
    "badge",
];
/// What a row that changes another writes to empty a cell.
const CLEAR: &str = "-";

/// The unit table with every change made. Each row has an `id`.
pub struct UnitTable {
    pub rows: Vec<Row>,
    /// Whether every sheet could be read.
    pub whole: bool,
}

/// Reads `units` and `[unit.ID]`.
pub fn read(root: Entry<'_>, sources: &Sources) -> UnitTable {
    let log = root.log();
    let mut table = Gathered::default();
    let mut whole = true;
    for entry in root.list_up_to("units", limits::ITEMS) {
        let sheet = Sheet::read(entry, sources, &COLUMNS)
            .filter(|sheet| whole && has_names(sheet, !table.rows.is_empty(), log));
        whole &= sheet.is_some();
        table.add(sheet.map(|sheet| sheet.rows).unwrap_or_default(), log);
    }
    let changes = root.entries_up_to("unit", limits::COUNTERS).into_iter().map(written_row).collect();
    if whole {
        table.add(changes, log);
    }
    UnitTable { rows: table.rows.into_iter().flatten().collect(), whole }
}

fn has_names(sheet: &Sheet, is_change: bool, log: &Log) -> bool {
    let has = |column: &str| sheet.columns.iter().any(|name| name == column);
    if has("name") || (is_change && has("id")) {
        return true;
    }
    let example = sheet.columns.first().map_or("Unit", String::as_str);
    let hint = format!(
        "call one of `{}` that, or say which it is: `[units.columns]` with `name = \"{example}\"`",
        sheet.columns.join("`, `")
    );
    log.push(Diagnostic::error(&sheet.span, "the unit table has no `name` column").with_hint(hint));
    false
}

/// A `[unit.ID]` table as a row.
fn written_row(table: Entry<'_>) -> Row {
    let cell = |text: String, entry: Entry<'_>| SheetCell {
        text: if text.is_empty() { CLEAR.to_owned() } else { text },
        span: entry.span().clone(),
    };
    let mut cells: BTreeMap<_, _> = table
        .entries()
        .into_iter()
        .filter_map(|entry| Some((entry.key().to_lowercase(), cell(entry.shown()?, entry))))
        .collect();
    cells.insert("id".to_owned(), cell(table.key().to_owned(), table));
    Row { cells, span: table.span().clone() }
}

#[derive(Default)]
struct Gathered {
    /// `None` for one that was taken out.
    rows: Vec<Option<Row>>,
    /// Each id's place in `rows`.
    places: BTreeMap<String, usize>,
    /// The last number put after each name to make an id of it.
    numbers: BTreeMap<String, u32>,
}

impl Gathered {
    fn add(&mut self, rows: Vec<Row>, log: &Log) {
        let earlier = self.rows.len();
        let given: BTreeSet<String> = rows.iter().filter_map(|row| row.text("id")).map(str::to_owned).collect();
        for mut row in rows {
            let id = row
                .get("id")
                .cloned()
                .unwrap_or_else(|| SheetCell { text: self.make_id(&row, &given), span: row.span.clone() });
            let remove = row.cells.remove("remove").is_some_and(|cell| is_yes(&cell, log));
            match self.places.get(&id.text) {
                Some(&place) if place >= earlier => {
                    let first = self.rows[place].as_ref().map_or(&row.span, |first| &first.span);
                    id.reject::<()>(
                        format!("two units have the id `{}`", id.text),
                        format!("change one; the other is at {first}"),
                        log,
                    );
                }
                Some(&place) if remove => self.rows[place] = None,
                Some(&place) => self.rows[place].iter_mut().for_each(|old| change(old, &row, log)),
                None if earlier > 0 && (remove || row.get("name").is_none()) => {
                    let hint = format!(
                        "{} (a new unit needs a `name`)",
                        suggest(&id.text, self.places.keys().take(limits::ITEMS))
                    );
                    id.reject::<()>(format!("unknown unit `{}`", id.text), hint, log);
                }
                None if remove => {}
                None => {
                    self.places.insert(id.text.clone(), self.rows.len());
                    row.cells.insert("id".to_owned(), id);
                    self.rows.push(Some(row));
                }
            }
        }
    }

    /// An id from the row's name that no row has, nor is `given` further down.
    fn make_id(&mut self, row: &Row, given: &BTreeSet<String>) -> String {
        let stem = slug(row.text("name").unwrap_or(""), "unit");
        let number = self.numbers.entry(stem.clone()).or_insert(0);
        loop {
            *number += 1;
            let id = if *number == 1 { stem.clone() } else { format!("{stem}-{number}") };
            if !self.places.contains_key(&id) && !given.contains(&id) {
                return id;
            }
        }
    }
}

fn change(old: &mut Row, new: &Row, log: &Log) {
    for (column, cell) in new.cells.iter().filter(|(_, cell)| !cell.text.is_empty()) {
        // Any column is allowed, so only one that is nearly a known one can be told to be a slip.
        let known: Vec<&str> = old.cells.keys().map(String::as_str).chain(COLUMNS).collect();
        let is_known = known.contains(&column.as_str());
        if let Some(meant) =
            known.iter().find(|name| !is_known && name.len() > 4 && strsim::osa_distance(name, column) == 1)
        {
            cell.reject::<()>(format!("unknown column `{column}`"), format!("did you mean `{meant}`?"), log);
            continue;
        }
        let text = if cell.text == CLEAR { String::new() } else { cell.text.clone() };
        old.cells.insert(column.clone(), SheetCell { text, span: cell.span.clone() });
    }
}

fn is_yes(cell: &SheetCell, log: &Log) -> bool {
    match cell.text.to_lowercase().as_str() {
        "yes" | "y" | "x" | "true" | "1" => true,
        "" | "no" | "n" | "false" | "0" => false,
        other => {
            cell.reject(format!("`remove` cannot be `{other}`"), "write `yes`, or leave it blank", log).unwrap_or(false)
        }
    }
}
