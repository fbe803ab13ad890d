//! A scenario's `set_up`: which of the game's counters it uses, and where and when each starts.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::units::{arrival, hex};
use crate::base::{Diagnostic, Log, slug, suggest};
use crate::model::{Scenario, Unit};
use crate::source::{Entry, Row, Sheet, SheetCell, Sources, TableKind};

/// The columns of the unit table that a set-up replaces.
const PLACING: [&str; 4] = ["hex", "area", "arrives", "start"];
const STARTS: [&str; 3] = ["full", "reduced", "eliminated"];
/// A row for each counter that is used.
const SET_UP: TableKind<'static> = TableKind {
    known: &["id", "name", "hex", "area", "arrives", "start"],
    printed: &[],
    naming: "id",
    synonyms: &[],
    is_always_guessed: false,
    standalone: &[],
};

/// Keeps the units that `entry` lists, each placed as it says.
pub(super) fn apply(entry: Entry<'_>, scenario: &mut Scenario) {
    let (log, mut placed) = (entry.log(), BTreeMap::new());
    let Some(rows) = rows(entry, &scenario.sources) else { return };
    let mut spare = SpareCounters::of(&scenario.roster.units);
    for row in &rows {
        if let Some(index) = spare.take(row, log) {
            placed.insert(index, place(&scenario.roster.units[index], row, scenario, log));
        }
    }
    if rows.is_empty() {
        entry.error("this set-up lists no unit", "list each unit that the scenario uses, or take `set_up` out");
    }
    scenario.roster.units = placed.into_values().collect();
}

/// The rows of a spreadsheet, or of a table that gives each unit a hex, a table of columns, or a list of those.
fn rows(entry: Entry<'_>, sources: &Sources) -> Option<Vec<Row>> {
    if !entry.is_table() || entry.peek("file").is_some() {
        let sheet = Sheet::read(entry, sources, SET_UP)?;
        sheet.warn_of_unread(SET_UP, entry.log());
        return Some(sheet.rows);
    }
    let row = |written: Entry<'_>| {
        let cell = |entry: Entry<'_>| Some(SheetCell::new(entry.shown()?, entry.span()));
        let given = PLACING.into_iter().filter_map(|column| {
            let entry = if written.is_table() { written.get(column) } else { (column == "hex").then_some(written) };
            Some((column.to_owned(), cell(entry?)?))
        });
        let id = ("id".to_owned(), SheetCell::new(written.key(), written.span()));
        Row { cells: given.chain([id]).collect(), span: written.span().clone() }
    };
    Some(entry.entries().into_iter().flat_map(Entry::items).map(row).collect())
}

/// The counters that no row has yet taken.
struct SpareCounters<'a> {
    units: &'a [Unit],
    /// The counters that answer to each id, and to each name. A row's copies answer to its id too.
    called: [BTreeMap<String, Vec<usize>>; 2],
    is_taken: Vec<bool>,
}

impl<'a> SpareCounters<'a> {
    fn of(units: &'a [Unit]) -> Self {
        let mut called = [BTreeMap::<String, Vec<usize>>::new(), BTreeMap::new()];
        for (index, unit) in units.iter().enumerate() {
            for id in unit.columns.get("id").filter(|row| **row != unit.id).into_iter().chain([&unit.id]) {
                called[0].entry(id.clone()).or_default().push(index);
            }
            called[1].entry(slug(&unit.name, &unit.name)).or_default().push(index);
        }
        Self { units, called, is_taken: vec![false; units.len()] }
    }

    fn take(&mut self, row: &Row, log: &Log) -> Option<usize> {
        let Some(cell) = row.get("id").or(row.get("name")) else {
            let fault = Diagnostic::error(&row.span, "this row names no unit");
            return log.keep(Err(fault.with_hint("give its `id` or its `name`, as the unit table has it")));
        };
        let (text, units) = (&cell.text, self.units);
        let Some(alike) = self.called[0].get(text).or_else(|| self.called[1].get(&slug(text, text))) else {
            return cell.reject(format!("unknown unit `{text}`"), suggest(text, self.called[0].keys()), log);
        };
        if let Some(&other) = alike.iter().find(|&&other| units[other].span != units[alike[0]].span) {
            let hint = format!("give an id, such as `{}` or `{}`", units[alike[0]].id, units[other].id);
            return cell.reject(format!("several units are called `{text}`"), hint, log);
        }
        let Some(&index) = alike.iter().find(|&&index| !self.is_taken[index]) else {
            let message = format!("`{text}` is set up more often than the game has counters of it");
            return cell.reject(message, "take one out, or raise its `count` in the unit table", log);
        };
        self.is_taken[index] = true;
        Some(index)
    }
}

/// `unit` with the place that `row` gives it. A column that `--set` has changed stays as it is.
fn place(unit: &Unit, row: &Row, scenario: &Scenario, log: &Log) -> Unit {
    let mut placed = unit.clone();
    for column in PLACING.into_iter().filter(|column| !unit.cells.get(*column).is_some_and(Sources::was_set)) {
        let cell = row.get(column);
        let mut text = cell.map(|cell| cell.text.clone());
        match (column, &scenario.board) {
            ("hex", Some(board)) => {
                placed.hex = cell.and_then(|cell| hex(cell, board, Some(&unit.name), log));
                text = placed.hex.map(|hex| board.grid.name(hex)).or(text);
            }
            ("arrives", _) => placed.arrives = cell.and_then(|cell| arrival(cell, scenario, log)),
            ("start", _) => text = cell.and_then(|cell| start(cell, unit, log)),
            _ => {}
        }
        placed.columns.insert(column.to_owned(), text.unwrap_or_default());
        Arc::make_mut(&mut placed.cells).insert(column.to_owned(), cell.map_or(&row.span, |cell| &cell.span).clone());
    }
    placed
}

fn start(cell: &SheetCell, unit: &Unit, log: &Log) -> Option<String> {
    let word = cell.text.to_lowercase();
    if STARTS.contains(&word.as_str()) {
        return Some(word);
    }
    cell.reject(format!("`{}` cannot start `{}`", unit.name, cell.text), suggest(&word, STARTS), log)
}
