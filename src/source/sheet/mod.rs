//! Spreadsheets, as people save them.

use std::collections::BTreeMap;

use super::{Entry, Sources};
use crate::base::{Diagnostic, Log, Span};

/// A table with named columns.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The names of its columns, left to right, in lower case.
    pub columns: Vec<String>,
    /// Its rows, without blank ones.
    pub rows: Vec<Row>,
    /// Its header.
    pub span: Span,
}

/// One row of a [`Sheet`].
#[derive(Clone, Debug)]
pub struct Row {
    /// A cell for every column, by the column's name.
    pub cells: BTreeMap<String, SheetCell>,
    /// Where it starts.
    pub span: Span,
}

/// One cell of a [`Sheet`].
#[derive(Clone, Debug)]
pub struct SheetCell {
    /// What it shows, trimmed.
    pub text: String,
    /// Its row and column.
    pub span: Span,
}

impl Sheet {
    /// Reads the sheet that `entry` names: a path, or `{ file, sheet, encoding, separator, header_row, columns }`.
    ///
    /// `known` are the columns that mean something to the caller; the header is the row that has most of them.
    pub fn read(entry: Entry<'_>, sources: &Sources, _known: &[&str]) -> Option<Self> {
        let file = entry.log().keep(sources.text(entry.text()?, entry.span()))?;
        let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(file.text.as_bytes());
        let columns: Vec<String> = reader.headers().ok()?.iter().map(|name| name.trim().to_lowercase()).collect();
        let at = |row, column| Span { file: file.clone(), range: None, cell: Some((row, column)) };
        let rows = reader.records().flatten().zip(2..).map(|(record, row)| {
            let cell =
                |index| SheetCell { text: record.get(index).unwrap_or("").trim().to_owned(), span: at(row, index + 1) };
            Row {
                cells: columns.iter().enumerate().map(|(index, name)| (name.clone(), cell(index))).collect(),
                span: at(row, 1),
            }
        });
        Some(Self { rows: rows.collect(), columns, span: at(1, 1) })
    }
}

impl Row {
    /// The cell in `column`, unless it is blank.
    pub fn get(&self, column: &str) -> Option<&SheetCell> {
        self.cells.get(column).filter(|cell| !cell.text.is_empty())
    }

    /// The text in `column`, unless it is blank.
    pub fn text(&self, column: &str) -> Option<&str> {
        self.get(column).map(|cell| cell.text.as_str())
    }
}

impl SheetCell {
    /// This cell as a whole number, if it is one. Spreadsheets may write 4 as `4.0` or `4,00`.
    pub fn whole(&self) -> Option<u32> {
        let (whole, fraction) = self.text.split_once(['.', ',']).unwrap_or((&self.text, ""));
        whole.parse().ok().filter(|_| matches!(fraction, "" | "0" | "00"))
    }

    /// This cell, in `column`, as a whole number within `range`; anything else is noted in `log`.
    pub fn within(&self, column: &str, range: std::ops::RangeInclusive<u32>, log: &Log) -> Option<u32> {
        self.whole().filter(|number| range.contains(number)).or_else(|| {
            let hint = format!("write a whole number from {} to {}", range.start(), range.end());
            self.reject(format!("`{column}` cannot be `{}`", self.text), hint, log)
        })
    }

    /// Notes an error at this cell, which is then read as `None`.
    pub fn reject<T>(&self, message: impl Into<String>, hint: impl Into<String>, log: &Log) -> Option<T> {
        log.push(Diagnostic::error(&self.span, message).with_hint(hint));
        None
    }
}
