//! Gathers the rows of the unit table, before they are read as units.
//!
//! Rows come from the sheets that `units` names, then from `[[unit]]` or `[unit.ID]` tables; a base's
//! come before its variant's. A row with an earlier one's id changes it, or with `remove` takes it out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::unprinted;
use crate::base::{Diagnostic, Level, Log, limits, slug, suggest};
use crate::model::SystemTerms;
use crate::source::{Entry, Row, Sheet, SheetCell, Sources, TableKind, UNIT_COLUMNS, column_name, layout_words};

/// What a row that changes another writes to empty a cell.
const CLEAR: &str = "-";
/// The columns in which a dash is never meant to be printed.
const DASH_IS_BLANK: [&str; 9] =
    ["side", "type", "reduced", "range", "hex", "arrives", "group", "contingent", "commander"];

/// The unit table with every change made. Each row has an `id`.
pub struct UnitTable {
    pub rows: Vec<Row>,
    /// Whether every row of every sheet could be read.
    pub whole: bool,
}

/// Rows that were written together, among which no id may come twice.
enum Batch<'a> {
    Sheet(Entry<'a>),
    Written(Vec<Row>),
}

/// Reads `units` and `[unit.ID]`.
pub fn read(root: Entry<'_>, sources: &Sources, terms: SystemTerms) -> UnitTable {
    let log = root.log();
    let mut batches: Vec<(usize, Batch<'_>)> = Vec::new();
    for entry in root.list_up_to("units", limits::SHEETS) {
        batches.push((sources.depth_of(entry.span()), Batch::Sheet(entry)));
    }
    if batches.iter().all(|(depth, _)| *depth > 0) {
        warn_of_unnamed(root, sources);
    }
    let written = root.list_up_to("unit", limits::COUNTERS);
    for tables in written.chunk_by(|a, b| Arc::ptr_eq(&a.span().file, &b.span().file)) {
        batches.push((
            sources.depth_of(tables[0].span()),
            Batch::Written(tables.iter().copied().flat_map(written_rows).collect()),
        ));
    }
    batches.sort_by_key(|(depth, _)| std::cmp::Reverse(*depth));
    let (mut table, mut readable, mut whole) = (Gathered::default(), true, true);
    for (_, batch) in batches {
        let is_written = matches!(batch, Batch::Written(_));
        let rows = match batch {
            Batch::Sheet(entry) => {
                let sheet = Sheet::read(entry, sources, TableKind::UNITS);
                whole &= sheet.as_ref().is_some_and(|sheet| sheet.is_whole);
                sheet.filter(|_| readable).map(|sheet| sheet_rows(sheet, &table, root, sources, terms))
            }
            Batch::Written(mut rows) => {
                if readable {
                    check_columns(&mut rows, &table, sources, terms, log);
                }
                Some(rows)
            }
        };
        // After a sheet that could not be read, a change to one of its rows would only seem faulty.
        readable &= rows.is_some();
        table.add(rows.filter(|_| readable).unwrap_or_default(), is_written, log);
    }
    UnitTable { rows: table.rows.into_iter().flatten().collect(), whole: whole && readable }
}

/// A variant's other files stand in for its base's, so its author may well expect a unit table to.
fn warn_of_unnamed(root: Entry<'_>, sources: &Sources) {
    for path in root.list("units").into_iter().filter(|entry| entry.is_text()).filter_map(Entry::text) {
        if let Some(own) = sources.own_file(path) {
            let hint = format!(
                "add `units = \"{path}\"` to change the base's rows, and `without = [\"units\"]` too to replace them"
            );
            root.log().push(Diagnostic::warning(&own, "this unit table is not read").with_hint(hint));
        }
    }
}

/// The rows of a sheet that comes after the `earlier` rows, with a word on what is not printed.
fn sheet_rows(
    mut sheet: Sheet,
    earlier: &Gathered,
    root: Entry<'_>,
    sources: &Sources,
    terms: SystemTerms,
) -> Vec<Row> {
    let (log, may_change) = (root.log(), !earlier.rows.is_empty());
    if sheet.rows.is_empty() && sheet.is_whole && !may_change {
        let warning = Diagnostic::warning(&sheet.span, "the unit table has a header, but no rows");
        log.push(warning.with_hint("add a row for each unit, or take `units` out"));
    }
    let ids = || sheet.rows.iter().filter_map(|row| row.get("id"));
    let changes = ids().any(|id| earlier.places.contains_key(&id.text));
    let mut seen = BTreeSet::new();
    let repeat = ids().find(|id| !changes && !seen.insert(&id.text)).cloned();
    if !(sheet.has("name") || (may_change && sheet.has("id") && repeat.is_none())) {
        sheet.guess_columns(sources, TableKind::UNITS, log);
    }
    let is_named_by_id = sheet.rows.iter().all(|row| row.get("name").is_none() || row.text("name") == row.text("id"));
    // Where rules are played, an id that comes twice among named units is more likely a slip.
    let repeat = repeat.filter(|_| is_named_by_id || terms.free_form);
    unprinted::warn(&sheet, root, sources, terms, repeat.is_some() && !is_named_by_id);
    if let Some(repeat) = repeat {
        read_designations(&mut sheet.rows, &repeat, log);
    }
    sheet.rows
}

/// An `id` that has a `repeat` holds what armies call their units, such as the 31st of each side. The column becomes
/// `designation`, and names the rows that have no name.
fn read_designations(rows: &mut [Row], repeat: &SheetCell, log: &Log) {
    let message = format!("the id `{}` comes twice, so this column is read as the units' designations", repeat.text);
    let hint = "it names any unit that has no name, and a layout can print it as `designation`";
    log.push(Diagnostic::error(&repeat.span, message).with_level(Level::Note).with_hint(hint));
    for row in rows {
        let Some(id) = row.cells.remove("id") else { continue };
        if row.get("name").is_none() {
            row.cells.insert("name".to_owned(), id.clone());
        }
        row.cells.entry("designation".to_owned()).or_insert(id);
    }
}

/// A `[[unit]]` as a row, or each `[unit.ID]` in a table of them.
fn written_rows(table: Entry<'_>) -> Vec<Row> {
    let row = |table: Entry<'_>, id: Option<&str>| {
        let cell = |text: String, entry: Entry<'_>| SheetCell::new(text, entry.span());
        let cells = table
            .entries()
            .into_iter()
            .filter_map(|entry| Some((column_name(entry.key()), cell(entry.shown()?.trim().to_owned(), entry))));
        Row {
            cells: cells.chain(id.map(|id| ("id".to_owned(), cell(id.to_owned(), table)))).collect(),
            span: table.span().clone(),
        }
    };
    let entries = table.entries();
    if entries.iter().all(|entry| entry.is_table()) {
        return entries.into_iter().map(|entry| row(entry, Some(entry.key()))).collect();
    }
    vec![row(table, None)]
}

/// Any column is allowed, for a layout to print. But a key that no sheet, counter or layout knows does nothing.
fn check_columns(rows: &mut [Row], table: &Gathered, sources: &Sources, terms: SystemTerms, log: &Log) {
    let mut known: BTreeSet<&str> = table.columns.iter().map(String::as_str).collect();
    known.extend(UNIT_COLUMNS.iter().chain(TableKind::UNITS.printed).chain(terms.columns));
    let mut passed = layout_words(sources);
    for row in rows {
        row.cells.retain(|column, cell| {
            let bare = column.strip_prefix("back_").unwrap_or(column);
            if known.contains(bare) || known.contains(column.as_str()) || passed.contains(bare) {
                return true;
            }
            if let Some(meant) = slip(column, known.iter().copied()) {
                cell.reject::<()>(format!("unknown column `{column}`"), format!("did you mean `{meant}`?"), log);
                return false;
            }
            let warning = Diagnostic::warning(&cell.span, format!("no rule or layout reads the column `{column}`"));
            log.push(warning.with_hint(suggest(column, &known)));
            passed.insert(bare.to_owned());
            true
        });
    }
}

/// The one of `known` that `column` is a slip of the hand from.
fn slip<'k>(column: &str, mut known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    known.find(|name| name.len() > 4 && strsim::osa_distance(name, column) == 1)
}

#[derive(Default)]
struct Gathered {
    /// `None` for one that was taken out.
    rows: Vec<Option<Row>>,
    /// Each id's place in `rows`.
    places: BTreeMap<String, usize>,
    /// The columns of the sheets so far.
    columns: BTreeSet<String>,
    /// The last number put after each name to make an id of it.
    numbers: BTreeMap<String, u32>,
}

impl Gathered {
    /// Adds rows that were written together: in TOML if `is_written`, and else in a sheet.
    fn add(&mut self, rows: Vec<Row>, is_written: bool, log: &Log) {
        let earlier = self.rows.len();
        let folded: BTreeMap<String, String> = self.places.keys().map(|id| (id.to_lowercase(), id.clone())).collect();
        if let Some(first) = rows.first().filter(|_| !is_written) {
            self.columns.extend(first.cells.keys().cloned());
        }
        let given: BTreeSet<String> = rows.iter().filter_map(|row| row.text("id")).map(str::to_owned).collect();
        for mut row in rows {
            let id = row.get("id").cloned().unwrap_or_else(|| SheetCell::new(self.make_id(&row, &given), &row.span));
            let remove = row.cells.remove("remove").is_some_and(|cell| is_yes(&cell, log));
            match self.places.get(&id.text) {
                // A `[[scenario]]` may take out a unit that was written in the same file.
                Some(&place) if place >= earlier && !(remove && is_written) => {
                    let first = self.rows[place].as_ref().map_or(&row.span, |first| &first.span);
                    id.reject::<()>(
                        format!("two units have the id `{}`", id.text),
                        format!("change one; the other is at {first}"),
                        log,
                    );
                }
                Some(&place) if remove => {
                    self.rows[place] = None;
                    self.places.remove(&id.text);
                }
                Some(&place) => self.rows[place].iter_mut().for_each(|old| change(old, &row, is_written, log)),
                None if row.get("id").is_some()
                    && let Some(meant) = folded.get(&id.text.to_lowercase()).filter(|other| **other != id.text) =>
                {
                    id.reject::<()>(format!("unknown unit `{}`", id.text), format!("did you mean `{meant}`?"), log);
                }
                None if earlier > 0 && (remove || (row.get("id").is_some() && row.get("name").is_none())) => {
                    let hint = format!(
                        "{} (a new unit needs a `name`)",
                        suggest(&id.text, self.places.keys().take(limits::ITEMS))
                    );
                    id.reject::<()>(format!("unknown unit `{}`", id.text), hint, log);
                }
                None if remove => {}
                None => {
                    self.places.insert(id.text.clone(), self.rows.len());
                    // A dash is also how tables say "none", as in the range of infantry.
                    let is_dash = |cell: &&mut SheetCell| [CLEAR, "–", "—"].contains(&cell.text.as_str());
                    let blanks = row.cells.iter_mut().filter(|(column, _)| DASH_IS_BLANK.contains(&column.as_str()));
                    blanks.map(|(_, cell)| cell).filter(is_dash).for_each(|cell| cell.text.clear());
                    row.cells.insert("id".to_owned(), id);
                    self.rows.push(Some(row));
                }
            }
        }
    }

    /// An id from the row's name or type that no row has, nor is `given` further down.
    fn make_id(&mut self, row: &Row, given: &BTreeSet<String>) -> String {
        let stem = slug(row.text("name").or(row.text("type")).unwrap_or(""), "unit");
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

/// A sheet's blank cell leaves the old one as it is, but `""` in TOML empties it.
fn change(old: &mut Row, new: &Row, is_written: bool, log: &Log) {
    for (column, cell) in new.cells.iter().filter(|(_, cell)| is_written || !cell.text.is_empty()) {
        let known = || old.cells.keys().map(String::as_str).chain(UNIT_COLUMNS);
        if let Some(meant) = slip(column, known()).filter(|_| !is_written && known().all(|name| name != column)) {
            cell.reject::<()>(format!("unknown column `{column}`"), format!("did you mean `{meant}`?"), log);
            continue;
        }
        let cell = if cell.text == CLEAR { SheetCell::new("", &cell.span) } else { cell.clone() };
        old.cells.insert(column.clone(), cell);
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
