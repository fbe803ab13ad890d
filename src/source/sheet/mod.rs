//! Spreadsheets, as people save them.
//!
//! Takes a CSV, TSV, XLSX or ODS file; returns rows of text under named columns, each cell knowing
//! its place. Titles, blank rows and the like are passed over. What a column means is the caller's.

mod cells;
mod delimited;
mod guess;
mod header;
mod mapping;
mod ods;
mod spoilt;
#[cfg(test)]
mod tests;
mod workbook;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use self::cells::Cells;
pub(super) use self::guess::scenario_for_sheet;
pub use self::header::column_name;
use super::charset::Charset;
use super::decode::decode;
use super::{Entry, Sources};
use crate::base::{Diagnostic, Log, Span, limits, suggest};

/// The columns of a unit table that mean something to every system.
pub const UNIT_COLUMNS: [&str; 17] = [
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
    "factors",
];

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
    headings: BTreeMap<String, Span>,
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

/// How to read a file. What is not given is found out.
#[derive(Default)]
struct Options<'a> {
    /// Which sheet of a workbook.
    tab: Option<Entry<'a>>,
    charset: Option<Charset>,
    separator: Option<char>,
    header_row: Option<usize>,
    /// Names that the header is likely to hold.
    expected: Vec<String>,
    /// Those among them whose cells must be sound.
    vital: Vec<String>,
}

/// Whether a file's name says that it is a spreadsheet.
pub fn is_spreadsheet(name: &str) -> bool {
    let extension = name.rsplit_once('.').unwrap_or_default().1.to_lowercase();
    ["csv", "tsv", "tab", "txt", "xlsx", "xlsm", "xls", "ods"].contains(&extension.as_str())
}

impl Sheet {
    /// Reads the sheet that `entry` names: a path, or `{ file, sheet, encoding, separator, header_row, columns }`.
    ///
    /// `known` are the columns that mean something to the caller; the header is the row that has most of them.
    pub fn read(entry: Entry<'_>, sources: &Sources, known: &[&str]) -> Option<Self> {
        let (log, table) = (entry.log(), Some(entry).filter(|entry| entry.is_table()));
        let file = table.map_or(Some(entry), |table| table.need("file"));
        let setting = |key| table.and_then(|table| table.get(key));
        let mapping = table.map(|table| table.entries_up_to("columns", limits::SHEET_COLUMNS)).unwrap_or_default();
        let theirs = mapping.iter().filter_map(|entry| entry.text()).map(header::column_name);
        let expected: Vec<String> = known.iter().map(|&name| name.to_owned()).chain(theirs).collect();
        let options = Options {
            tab: setting("sheet"),
            charset: setting("encoding").and_then(charset),
            separator: setting("separator").and_then(|entry| entry.choice(&delimited::SEPARATORS)),
            header_row: setting("header_row").and_then(|entry| entry.within(1..=limits::SHEET_ROWS)),
            vital: expected.clone(),
            expected,
        };
        let (name, bytes) = log.keep(sources.as_seen_from(file?.span()).named(file?.text()?, file?.span()))?;
        let mut sheet = Self::parse(&name, &bytes, &options, log)?;
        sheet.map_columns(&mapping)?;
        sheet.warn_of_slips(known, log);
        Some(sheet)
    }

    fn parse(name: &str, bytes: &[u8], options: &Options<'_>, log: &Log) -> Option<Self> {
        let cells: Cells = match workbook::is_workbook(bytes) {
            true => workbook::read(name, bytes, options, log)?,
            false => {
                log.keep(decode(name, bytes, options.charset, log).and_then(|file| delimited::read(&file, options)))?
            }
        };
        header::table(&cells, options, log)
    }

    /// Where a column is headed, or else where the header starts.
    fn heading(&self, column: &str) -> &Span {
        self.headings.get(column).unwrap_or(&self.span)
    }

    /// Any column is allowed, so a misspelt one would otherwise go unread in silence.
    fn warn_of_slips(&self, known: &[&str], log: &Log) {
        let absent: Vec<&str> =
            known.iter().copied().filter(|name| !self.columns.iter().any(|column| column == name)).collect();
        for column in self.columns.iter().filter(|column| !known.contains(&column.as_str())) {
            if let Some(meant) = absent.iter().find(|name| name.len() > 4 && strsim::osa_distance(name, column) == 1) {
                let warning = Diagnostic::warning(
                    self.heading(column),
                    format!("the column `{column}` is not read as `{meant}`"),
                );
                log.push(warning.with_hint(format!("if it should be, head it `{meant}`")));
            }
        }
    }
}

fn charset(entry: Entry<'_>) -> Option<Charset> {
    let label = entry.text()?;
    let usual = [
        "utf-8",
        "utf-16le",
        "windows-1252",
        "windows-1250",
        "windows-1251",
        "shift_jis",
        "gbk",
        "big5",
        "euc-kr",
        "macintosh",
        "cp850",
    ];
    Charset::named(label).or_else(|| entry.reject(format!("unknown encoding `{label}`"), suggest(label, usual)))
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
