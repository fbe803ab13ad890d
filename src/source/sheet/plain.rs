//! A spreadsheet as plain rows of text, for a chart that is printed as it stands.

use super::cells::CellKind;
use super::options::SheetOptions;
use super::read::cells;
use super::table::SheetCell;
use crate::base::Diagnostic;
use crate::source::{Entry, Sources};

/// The rows of the spreadsheet that `file` names, or of its `tab`, from the first column that holds anything.
/// Blank and hidden rows are left out, and a row ends at its last filled cell.
pub fn plain_rows(file: Entry<'_>, tab: Option<Entry<'_>>, sources: &Sources) -> Option<Vec<Vec<SheetCell>>> {
    let log = file.log();
    let (name, bytes) = log.keep(sources.as_seen_from(file.span()).named(file.text()?, file.span()))?;
    let sheet = cells(&name, &bytes, &SheetOptions { tab, ..SheetOptions::default() }, log)?;
    let shown = || sheet.rows.iter().filter(|(_, row)| !row.is_hidden && !row.cells.is_empty());
    let first = shown().filter_map(|(_, row)| row.cells.keys().next().copied()).min().unwrap_or(1);
    let mut rows = Vec::new();
    for (&number, row) in shown() {
        let cell = |column: usize| {
            let (span, raw) = (sheet.span(number, column), row.cells.get(&column));
            if let Some(raw) = raw.filter(|raw| matches!(raw.kind, CellKind::Failed | CellKind::Uncalculated)) {
                let fault = Diagnostic::error(&span, format!("this cell's formula gives `{}`", raw.text));
                log.push(fault.with_hint("mend the formula, and save the workbook again"));
            } else if let Some(raw) = raw.filter(|raw| raw.kind == CellKind::Date) {
                let doubt = Diagnostic::warning(&span, format!("this cell holds a date or a time, `{}`", raw.text));
                log.push(
                    doubt.with_hint("if you typed odds such as 3:1 or 1-2, make the cell text and type them again"),
                );
            }
            SheetCell::new(raw.map_or("", |raw| &raw.text), &span)
        };
        rows.push((first..=row.cells.keys().next_back().copied().unwrap_or(first)).map(cell).collect());
    }
    Some(rows)
}
