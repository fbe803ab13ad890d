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
}

/// A cell that is not blank.
#[derive(Clone, Default)]
pub struct RawCell {
    pub text: String,
    /// Where it stands in a text file.
    pub range: Option<Range<usize>>,
    /// Whether a workbook holds it as a date or a time.
    pub is_date: bool,
}

impl RawCell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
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

    /// Repeats a cell that is merged over `rows` rows in each of them that has something else in it.
    pub fn merge_down(&mut self, row: usize, column: usize, rows: usize) -> Result<(), Diagnostic> {
        let Some(raw) = self.rows.get(&row).and_then(|line| line.cells.get(&column)).cloned() else { return Ok(()) };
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
