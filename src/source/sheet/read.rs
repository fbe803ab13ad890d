//! Reads the table that a key of a scenario names.

use std::collections::BTreeSet;

use super::cells::RawSheet;
use super::options::SheetOptions;
use super::{Sheet, TableKind, column_name, delimited, header, mapping, workbook};
use crate::base::{Diagnostic, Log, limits, suggest};
use crate::source::decode::{Charset, decode};
use crate::source::{Entry, Sources, quoted};

/// Whether a file's name says that it is a spreadsheet.
pub fn is_spreadsheet(name: &str) -> bool {
    let extension = name.rsplit_once('.').unwrap_or_default().1.to_lowercase();
    ["csv", "tsv", "tab", "txt", "xlsx", "xlsm", "xls", "ods"].contains(&extension.as_str())
}

impl Sheet {
    /// Reads the sheet that `entry` names: a path, or `{ file, sheet, encoding, separator, header_row, columns, ignore }`.
    pub fn read(entry: Entry<'_>, sources: &Sources, kind: TableKind<'_>) -> Option<Self> {
        let (log, table) = (entry.log(), Some(entry).filter(|entry| entry.is_table()));
        let file = table.map_or(Some(entry), |table| table.need("file"));
        let setting = |key| table.and_then(|table| table.get(key));
        let mapping = table.map(|table| table.entries_up_to("columns", limits::SHEET_COLUMNS)).unwrap_or_default();
        let ignored = setting("ignore").and_then(Entry::read::<Vec<String>>).unwrap_or_default();
        let theirs = mapping.iter().flat_map(|&entry| mapping::sources(entry));
        let expected: Vec<String> = kind.known.iter().map(|&name| name.to_owned()).chain(theirs).collect();
        // A date that a template reads may be meant, so it is only warned of.
        let copied = mapping.iter().filter_map(|entry| entry.text()).map(column_name);
        let naming = mapping.iter().filter(|entry| column_name(entry.key()) == kind.naming);
        let naming = naming.flat_map(|&entry| mapping::sources(entry));
        let mut options = SheetOptions {
            tab: setting("sheet"),
            charset: setting("encoding").and_then(charset),
            separator: setting("separator").and_then(|entry| entry.choice(&delimited::SEPARATORS)),
            header_row: setting("header_row").and_then(|entry| entry.within(1..=limits::SHEET_ROWS)),
            vital: kind.known.iter().map(|&name| name.to_owned()).chain(copied).collect(),
            naming: naming.chain(kind.headings_for(kind.naming).map(str::to_owned)).collect(),
            kind,
            expected,
        };
        let (name, bytes) = log.keep(sources.as_seen_from(file?.span()).named(file?.text()?, file?.span()))?;
        let cells = cells(&name, &bytes, &options, log)?;
        let mut given = header::headings(&cells, &options);
        given.extend(mapping.iter().map(|entry| column_name(entry.key())));
        options.expected.extend(kind.guessable(&given).map(str::to_owned));
        let mut sheet = header::table(&cells, &options, log)?;
        sheet.map_columns(&mapping)?;
        sheet.settled.extend(ignored.iter().map(|heading| column_name(heading)));
        sheet.warn_of_slips(kind, log);
        Some(sheet)
    }

    /// Adds those of our columns that it seems to have under other headings, with a note. A heading that is mapped or
    /// ignored, or that one of the scenario's own layouts names, is taken to mean itself.
    pub fn guess_columns(&mut self, sources: &Sources, kind: TableKind<'_>, log: &Log) {
        let printed = layout_words(sources);
        let mut guesses = self.guesses(&kind, &|column| printed.contains(column) || self.settled.contains(column));
        // A card's `name` is its title already.
        guesses.retain(|(ours, _)| ours != kind.naming || !self.has("name"));
        self.note_guesses(&guesses, log);
        self.copy_columns(&guesses);
    }

    /// Gives one warning that lists the columns which hold something, and of which none `is_printed`.
    pub fn warn_of_unprinted(&self, kind: TableKind<'_>, is_printed: &dyn Fn(&str) -> bool, log: &Log) {
        let is_lost = |column: &&String| {
            let is_filled = || self.rows.iter().any(|row| row.get(column).is_some());
            !self.settled.contains(*column) && !is_printed(column) && is_filled()
        };
        let lost: Vec<&String> = self.columns.iter().filter(is_lost).collect();
        let Some(&first) = lost.first() else { return };
        let listed = lost.iter().map(|column| format!("`{column}`")).collect::<Vec<_>>().join(", ");
        let message = match lost.len() {
            1 => format!("the column {listed} is printed nowhere"),
            _ => format!("the columns {listed} are printed nowhere"),
        };
        let guess = self.guesses(&kind, &|column| !lost.iter().any(|lost| *lost == column)).into_iter().next();
        let unknown =
            lost.iter().find(|column| !kind.takes(column)).map(|column| (String::from("OURS"), (*column).clone()));
        let mend = match guess.or(unknown) {
            Some((ours, theirs)) => {
                let lacking = kind.synonyms.iter().map(|&(ours, _)| ours).filter(|ours| !self.has(ours));
                format!(
                    "head a column with one of our names (`{}`), or map it in a scenario, as `{{ file = \"…\", columns = {{ {ours} = {} }} }}`",
                    lacking.collect::<Vec<_>>().join("`, `"),
                    quoted(&theirs),
                )
            }
            None => format!(
                "print it with a layout, or in another column's place, as `{{ file = \"…\", columns = {{ badge = {} }} }}`",
                quoted(first)
            ),
        };
        let hint = format!("{mend}; `ignore = [{}]` there says that a column is only for you", quoted(first));
        log.push(Diagnostic::warning(self.heading(first), message).with_hint(hint));
    }

    /// Warns of each column that holds something, in a table that has no use for any but the `known`.
    pub fn warn_of_unread(&self, kind: TableKind<'_>, log: &Log) {
        let is_filled = |column: &&String| self.rows.iter().any(|row| row.get(column).is_some());
        let unread = self.columns.iter().filter(|column| !kind.takes(column) && !self.settled.contains(*column));
        for column in unread.filter(is_filled) {
            let hint = format!("{}; or list it under `ignore`, beside `file`", suggest(column, kind.known));
            let warning = Diagnostic::warning(self.heading(column), format!("the column `{column}` is not read"));
            log.push(warning.with_hint(hint));
        }
    }

    /// Any column is allowed, so a misspelt one would otherwise go unread in silence.
    fn warn_of_slips(&mut self, kind: TableKind<'_>, log: &Log) {
        let absent: Vec<&str> = kind.known.iter().copied().filter(|name| !self.has(name)).collect();
        for column in &self.columns {
            if kind.takes(column) || self.settled.contains(column) {
                continue;
            }
            if let Some(meant) = absent.iter().find(|name| name.len() > 4 && strsim::osa_distance(name, column) == 1) {
                let warning = Diagnostic::warning(
                    self.heading(column),
                    format!("the column `{column}` is not read as `{meant}`"),
                );
                log.push(warning.with_hint(format!("if it should be, head it `{meant}`")));
                self.settled.insert(column.clone());
            }
        }
    }
}

/// The filled cells of the file called `name`, whatever its format.
pub(super) fn cells(name: &str, bytes: &[u8], options: &SheetOptions<'_>, log: &Log) -> Option<RawSheet> {
    match workbook::is_workbook(bytes) {
        true => workbook::read(name, bytes, options, log),
        false => log.keep(decode(name, bytes, options.charset, log).and_then(|file| delimited::read(&file, options))),
    }
}

/// Every word in the scenario's own layouts, any of which may name a column.
pub fn layout_words(sources: &Sources) -> BTreeSet<String> {
    let files = sources.own_template_names("layouts");
    // A layout's own faults are reported when it is drawn.
    let layouts: Vec<_> =
        files.iter().filter_map(|file| sources.template(&format!("layouts/{file}"), &Log::default())).collect();
    let words = layouts.iter().flat_map(|file| file.text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(str::to_owned).collect()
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
