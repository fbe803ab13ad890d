//! Finds the header among a file's cells, and sets the rows under it.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::{CellLoss, NumberedRow, RawRow, RawSheet};
use super::options::SheetOptions;
use super::{Row, Sheet, SheetCell, other_rows, spoilt};
use crate::base::{Diagnostic, Log, limits};

/// How far down a header is looked for.
pub const SEARCHED_ROWS: usize = 50;

/// A heading as a column's name: in lower case, with `_` for a space.
pub fn column_name(heading: &str) -> String {
    heading.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_")
}

/// The header's row, how many expected names it has, and how many in all.
pub fn find(cells: &RawSheet, options: &SheetOptions<'_>) -> Option<(usize, usize, usize)> {
    let merit = |(&row, line): (&usize, &RawRow)| {
        let known = line.cells.values().filter(|raw| options.expected.contains(&column_name(&raw.text)));
        (row, known.count(), line.cells.len())
    };
    if let Some(row) = options.header_row {
        return cells.rows.get_key_value(&row).map(merit);
    }
    let rows: Vec<_> = cells.rows.iter().take(SEARCHED_ROWS).map(merit).collect();
    let widest = rows.iter().map(|&(.., width)| width).max()?;
    let first_wide = rows.iter().copied().find(|&(.., width)| width * 2 > widest)?;
    // The first wide row is the header unless another plainly is. One chance word, such as a unit of
    // the type `Commander`, is not enough.
    let rivals = rows
        .iter()
        .copied()
        .filter(|&(row, known, _)| known > 1 || (known == 1 && row < first_wide.0 && first_wide.1 == 0));
    rivals.rev().chain([first_wide]).max_by_key(|&(_, known, _)| known)
}

/// The names of the columns in the header, if there is one.
pub fn headings(cells: &RawSheet, options: &SheetOptions<'_>) -> Vec<String> {
    find(cells, options).map(|(top, ..)| cells.rows[&top].texts().map(column_name).collect()).unwrap_or_default()
}

/// The table under the header. Faults go to `log`.
pub fn table(cells: &RawSheet, options: &SheetOptions<'_>, log: &Log) -> Option<Sheet> {
    let Some((top, ..)) = find(cells, options) else {
        let message =
            options.header_row.map_or_else(|| "this table is empty".to_owned(), |row| format!("row {row} is empty"));
        log.push(
            Diagnostic::error(&cells.whole(), message).with_hint("a table needs a row of headings, such as `name`"),
        );
        return None;
    };
    let head = &cells.rows[&top];
    let names = names(cells, top, log)?;
    let mut lines: Vec<NumberedRow<'_>> = cells.rows.range(top + 1..).map(|(&row, line)| (row, line)).collect();
    lines.retain(|(_, line)| !is_repeated_header_or_fence(line, head));
    other_rows::leave_out(cells, &names, options, &mut lines, log);
    if lines.len() * names.len() > limits::SHEET_CELLS {
        log.push(
            Diagnostic::error(&cells.whole(), "this table has too many cells")
                .with_hint(format!("the limit is {}", limits::SHEET_CELLS)),
        );
        return None;
    }
    let written = lines.len();
    drop_shifted(cells, head, &mut lines, log);
    warn_of_unheaded(cells, &names, &lines, log);
    let row = |&(row, line): &(usize, &RawRow)| {
        let cell = |(&column, name): (&usize, &String)| {
            let (raw, span) = (line.cells.get(&column), cells.span(row, column));
            let sound = raw.is_none_or(|raw| spoilt::check(raw, name, options, &span, log));
            let raw = raw.filter(|raw| raw.loss != Some(CellLoss::AllStruck));
            let stored = raw.and_then(|raw| raw.number).filter(|&number| f64::from(number as u32) == number);
            let text = raw.map(|raw| raw.text.clone()).unwrap_or_default();
            sound.then(|| (name.clone(), SheetCell { text, stored: stored.map(|number| number as u32), span }))
        };
        let found: Vec<_> = names.iter().map(cell).collect();
        let span = cells.span(row, *line.cells.keys().find(|column| names.contains_key(column))?);
        Some(Row { cells: found.into_iter().collect::<Option<_>>()?, span })
    };
    let rows: Vec<Row> = lines.iter().filter_map(row).collect();
    Some(Sheet {
        is_whole: rows.len() == written,
        rows,
        settled: BTreeSet::new(),
        span: cells.span(top, *names.keys().next()?),
        headings: names.iter().map(|(&column, name)| (name.clone(), cells.span(top, column))).collect(),
        columns: names.into_values().collect(),
    })
}

/// Each column's name by its number, unless two are alike.
fn names(cells: &RawSheet, top: usize, log: &Log) -> Option<BTreeMap<usize, String>> {
    let mut names: BTreeMap<usize, String> = BTreeMap::new();
    let headings = &cells.rows[&top].cells;
    for (&column, raw) in headings {
        let mut name = column_name(&raw.text);
        // Inkscape's countersheet tables head the back's columns as the front's, after a column called BACK.
        if [&name, "back"].iter().all(|earlier| names.values().any(|other| other == earlier)) {
            name.insert_str(0, "back_");
        }
        if let Some((&first, _)) = names.iter().find(|(_, other)| **other == name) {
            let hint = format!(
                "the other is at {}; rename one, or call it `back_{name}` if it is for the counter's back",
                cells.span(top, first)
            );
            log.push(
                Diagnostic::error(&cells.span(top, column), format!("two columns are headed `{}`", raw.text))
                    .with_hint(hint),
            );
        } else {
            names.insert(column, name);
        }
    }
    (names.len() == headings.len()).then_some(names)
}

/// Whether a row is the header again, or the fence round text copied from a web page.
fn is_repeated_header_or_fence(line: &RawRow, head: &RawRow) -> bool {
    let texts = |line| RawRow::texts(line).map(column_name);
    (head.cells.len() > 1 && texts(line).eq(texts(head))) || line.texts().all(|text| text.starts_with("```"))
}

/// A line with more fields than its fellows has a bare separator in some cell, which shifts the rest.
fn drop_shifted(cells: &RawSheet, head: &RawRow, lines: &mut Vec<NumberedRow<'_>>, log: &Log) {
    let Some(headed) = head.fields else { return };
    let mut widths: Vec<usize> = lines.iter().filter_map(|(_, line)| line.fields).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len().saturating_sub(1) / 2).map_or(headed, |&median| median.max(headed));
    lines.retain(|&(row, line)| {
        let fields = line.fields.unwrap_or(0);
        let shifted = fields > usual || line.cells.keys().any(|&column| column > headed);
        if shifted {
            let error = Diagnostic::error(
                &cells.span(row, headed + 1),
                format!("this row has {fields} cells, but the header has {headed}"),
            );
            log.push(
                error.with_hint("put quotes round a cell that holds the separator, or give the extra column a heading"),
            );
        }
        !shifted
    });
}

fn warn_of_unheaded(cells: &RawSheet, names: &BTreeMap<usize, String>, lines: &[NumberedRow<'_>], log: &Log) {
    let mut first_rows = BTreeMap::new();
    for &(row, line) in lines {
        for &column in line.cells.keys().filter(|column| !names.contains_key(column)) {
            first_rows.entry(column).or_insert(row);
        }
    }
    for (column, row) in first_rows {
        let warning = Diagnostic::warning(&cells.span(row, column), "this column has no heading, so it is not read");
        log.push(warning.with_hint("give it one, or clear it"));
    }
}

impl RawRow {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.values().map(|raw| raw.text.as_str())
    }
}
