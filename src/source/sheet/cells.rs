//! The filled cells of a file, before any row is known to be the header. The limits are kept here.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::base::{Diagnostic, SourceText, Span, limits};
use crate::source::decode::tidy;

/// Cells by row, then column, both from 1.
pub struct RawSheet {
    file: Arc<SourceText>,
    pub rows: BTreeMap<usize, RawRow>,
    count: usize,
    bytes: usize,
}

/// One sheet of a workbook.
pub struct WorkbookTab {
    pub name: String,
    pub is_hidden: bool,
}

/// A row with something in it.
#[derive(Default)]
pub struct RawRow {
    pub cells: BTreeMap<usize, RawCell>,
    /// How many fields a line of text has, blank ones included; `None` in a workbook.
    pub fields: Option<usize>,
    /// Where a line of text starts.
    pub start: Option<usize>,
    pub is_hidden: bool,
}

/// A row, with its number from 1.
pub type NumberedRow<'r> = (usize, &'r RawRow);

/// A cell that is not blank.
#[derive(Clone, Default)]
pub struct RawCell {
    pub text: String,
    /// Where it stands in a text file.
    pub range: Option<Range<usize>>,
    pub kind: CellKind,
    /// The number that a workbook holds, whatever it shows.
    pub number: Option<f64>,
    /// Whether its formula adds other cells up.
    pub is_sum: bool,
    pub is_merged_across: bool,
    pub loss: Option<CellLoss>,
}

/// What a workbook says that a cell holds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum CellKind {
    #[default]
    Plain,
    /// A date or a time.
    Date,
    /// A formula's error value.
    Failed,
    /// A formula with no result.
    Uncalculated,
}

/// How a cell's text differs from what its workbook shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellLoss {
    /// A part of it was struck out, and is gone.
    SomeStruck,
    /// It is all struck out, and is to be read as blank.
    AllStruck,
    /// Raised or lowered letters stand on the line.
    Baseline,
    /// Its number format could not be followed.
    Format,
}

impl RawCell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// A formula with no result. It has some text, so that it is not passed over as blank.
    pub fn uncalculated() -> Self {
        Self { kind: CellKind::Uncalculated, ..Self::text("#UNCALCULATED!") }
    }

    /// Whether a `formula` adds other cells up.
    pub fn sums(formula: &str) -> bool {
        formula.contains("SUM(") || formula.contains("SUBTOTAL(")
    }
}

impl RawSheet {
    pub fn new(file: &Arc<SourceText>) -> Self {
        Self { file: Arc::clone(file), rows: BTreeMap::new(), count: 0, bytes: 0 }
    }

    /// No cells yet, of a file that is not text.
    pub fn named(name: &str) -> Self {
        Self::new(&Span::whole(name).file)
    }

    /// Sets a cell, unless it is blank.
    pub fn put(&mut self, row: usize, column: usize, raw: RawCell) -> Result<(), Diagnostic> {
        if raw.text.is_empty() {
            return Ok(());
        }
        let text = tidy(&raw.text).replace(['\t', '\u{a0}'], " ").replace('\u{200b}', "").trim().to_owned();
        (self.count, self.bytes) = (self.count + 1, self.bytes + raw.text.len());
        let bounds = [
            (row, limits::SHEET_ROWS, "this table has too many rows"),
            (column, limits::SHEET_COLUMNS, "this table has too many columns"),
            (text.chars().count(), limits::CELL_CHARS, "this cell has too many characters"),
            (self.count, limits::SHEET_CELLS, "this table has too many cells"),
            (self.bytes, limits::SHEET_BYTES, "this table has too many bytes of text"),
        ];
        if let Some((_, limit, message)) = bounds.into_iter().find(|(size, limit, _)| size > limit) {
            let span = Span { range: raw.range, ..self.span(row, column) };
            return Err(Diagnostic::error(&span, message).with_hint(format!("the limit is {limit}")));
        }
        if !text.is_empty() {
            self.rows.entry(row).or_default().cells.insert(column, RawCell { text, ..raw });
        }
        Ok(())
    }

    /// Marks `rows` as hidden.
    pub fn hide(&mut self, rows: Range<usize>) {
        self.rows.range_mut(rows).for_each(|(_, line)| line.is_hidden = true);
    }

    /// Merges a cell over so many rows and columns. It is repeated in each of those rows that has something else in it.
    pub fn merge(&mut self, (row, column): (usize, usize), (rows, columns): (usize, usize)) -> Result<(), Diagnostic> {
        let Some(raw) = self.rows.get_mut(&row).and_then(|line| line.cells.get_mut(&column)) else { return Ok(()) };
        raw.is_merged_across = columns > 1;
        let raw = raw.clone();
        let below: Vec<usize> =
            self.rows.range(row + 1..row.saturating_add(rows.max(1))).map(|(&row, _)| row).collect();
        below.into_iter().try_for_each(|row| self.put(row, column, raw.clone()))
    }

    /// The place of a cell, blank or not.
    pub fn span(&self, row: usize, column: usize) -> Span {
        let line = self.rows.get(&row);
        let range =
            line.and_then(|line| line.cells.get(&column).map_or(line.start.map(|at| at..at), |raw| raw.range.clone()));
        Span { file: Arc::clone(&self.file), range, cell: Some((row, column)) }
    }

    /// The file as a whole.
    pub fn whole(&self) -> Span {
        Span::whole(&self.file.name)
    }
}
