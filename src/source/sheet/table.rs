//! A table that has been read: rows of text under named columns.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::base::{Diagnostic, Log, Span};

/// A table with named columns.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The names of its columns, left to right: in lower case, with `_` for a space.
    pub columns: Vec<String>,
    /// Its rows, without blank ones.
    pub rows: Vec<Row>,
    /// Whether no row had to be left out for a fault.
    pub is_whole: bool,
    /// Its header.
    pub span: Span,
    /// Where the file heads each of its own columns.
    pub(super) headings: BTreeMap<String, Span>,
    /// Its own columns that are accounted for: mapped to ours, ignored by its author, or already warned of.
    pub(super) settled: BTreeSet<String>,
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
    /// The whole number that a workbook holds there, whatever its format makes of it.
    pub stored: Option<u32>,
    /// Its row and column.
    pub span: Span,
}

impl Sheet {
    /// Whether it has this column.
    pub fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|own| own == column)
    }

    /// The columns that the file itself has, left to right.
    pub fn own_columns(&self) -> impl Iterator<Item = &String> {
        self.columns.iter().filter(|column| self.headings.contains_key(*column))
    }

    /// Where a column is headed, or else where the header starts.
    pub(super) fn heading(&self, column: &str) -> &Span {
        self.headings.get(column).unwrap_or(&self.span)
    }
}

impl Row {
    /// Where each of its cells was written, by column.
    pub fn places(&self) -> Arc<BTreeMap<String, Span>> {
        Arc::new(self.cells.iter().map(|(column, cell)| (column.clone(), cell.span.clone())).collect())
    }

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
    /// A cell that holds only `text`.
    pub fn new(text: impl Into<String>, span: &Span) -> Self {
        Self { text: text.into(), stored: None, span: span.clone() }
    }

    /// This cell where only a number will do: the whole number that it shows, or else the one that it holds.
    pub fn number(&self) -> Option<u32> {
        self.whole().or(self.stored)
    }

    /// This cell as a whole number, if it is one. Spreadsheets may write 4 as `4.0`, `4,00` or `4.00E+00`.
    ///
    /// `1.000` may be one or a thousand, so it is not a number; nor is `+2`, whose sign must print.
    pub fn whole(&self) -> Option<u32> {
        let wide = |c: char| ('\u{ff01}'..='\u{ff5e}').contains(&c);
        let text: String = if self.text.contains(wide) { self.text.nfkc().collect() } else { self.text.clone() };
        if !text.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        if text.to_lowercase().contains("e+") {
            let number: f64 = text.replace(',', ".").parse().ok()?;
            return (number.fract() == 0.0).then_some(number as u32);
        }
        let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((&text, "0"));
        let is_whole = matches!(fraction, "0" | "00") && whole.bytes().all(|byte| byte.is_ascii_digit());
        is_whole.then(|| whole.parse().unwrap_or(u32::MAX))
    }

    /// This cell, in `column`, as a whole number within `range`; anything else is noted in `log`.
    pub fn within(&self, column: &str, range: RangeInclusive<u32>, log: &Log) -> Option<u32> {
        self.number().filter(|number| range.contains(number)).or_else(|| {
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
