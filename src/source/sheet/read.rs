//! Reads the table that a key of a scenario names.

use super::cells::RawSheet;
use super::options::SheetOptions;
use super::{Sheet, delimited, header, workbook};
use crate::base::{Diagnostic, Log, limits, suggest};
use crate::source::decode::{Charset, decode};
use crate::source::{Entry, Sources};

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
        let options = SheetOptions {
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

    pub(super) fn parse(name: &str, bytes: &[u8], options: &SheetOptions<'_>, log: &Log) -> Option<Self> {
        let cells: RawSheet = match workbook::is_workbook(bytes) {
            true => workbook::read(name, bytes, options, log)?,
            false => {
                log.keep(decode(name, bytes, options.charset, log).and_then(|file| delimited::read(&file, options)))?
            }
        };
        header::table(&cells, options, log)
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
