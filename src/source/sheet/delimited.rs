//! Text with commas, semicolons, tabs or bars between its cells.
//!
//! This splits fields itself, since a diagnostic needs each one's place and a quote that is never
//! closed must be an error; the `csv` crate gives neither. Tests use it as a second method.

use std::sync::Arc;

use super::cells::{RawCell, RawSheet};
use super::header;
use super::options::SheetOptions;
use crate::base::{Diagnostic, SourceText, Span};

/// Each separator, by what an author may call it.
pub const SEPARATORS: [(&str, char); 5] = [(",", ','), (";", ';'), ("\t", '\t'), ("tab", '\t'), ("|", '|')];

/// The cells of `file`, split by the separator that gives the best header.
pub fn read(file: &Arc<SourceText>, options: &SheetOptions<'_>) -> Result<RawSheet, Diagnostic> {
    let first_line = file.text.lines().next().unwrap_or("").trim_matches('"');
    let declared = first_line.strip_prefix("sep=").and_then(|rest| rest.chars().next());
    let merit = |&separator: &char| {
        let mut top = RawSheet::new(file);
        // A fault may come of trying the wrong separator. If not, the full reading meets it again.
        let _ = split(file, separator, header::SEARCHED_ROWS, &mut top);
        let (row, known, width) = header::find(&top, options).unwrap_or_default();
        let fields = top.rows.get(&row).and_then(|line| line.fields);
        (known, width, top.rows.values().filter(|line| line.fields == fields).count())
    };
    let best = || SEPARATORS.into_iter().rev().map(|(_, separator)| separator).max_by_key(merit);
    let mut cells = RawSheet::new(file);
    split(file, options.separator.or(declared).or_else(best).unwrap_or(','), usize::MAX, &mut cells)?;
    if declared.is_some() {
        cells.rows.remove(&1);
    }
    Ok(cells)
}

fn split(file: &Arc<SourceText>, separator: char, rows: usize, cells: &mut RawSheet) -> Result<(), Diagnostic> {
    let text = &file.text;
    let (mut at, mut start, mut row, mut column) = (0, 0, 1, 1);
    while at <= text.len() && row <= rows {
        let (value, length) = field(&text[at..], separator).ok_or_else(|| {
            let span = Span { cell: Some((row, column)), ..Span::new(file, at..at + 1) };
            Diagnostic::error(&span, "the quote that opens this cell is never closed")
                .with_hint("end the cell with a quote, and write a quote inside it twice")
        })?;
        cells.put(row, column, RawCell { range: Some(at..at + length), ..RawCell::text(value) })?;
        at += length;
        if text[at..].starts_with(separator) {
            (at, column) = (at + separator.len_utf8(), column + 1);
            continue;
        }
        if let Some(line) = cells.rows.get_mut(&row) {
            (line.fields, line.start) = (Some(column), Some(start));
        }
        (at, start, row, column) = (at + 1, at + 1, row + 1, 1);
    }
    Ok(())
}

/// The field that `text` starts with, and how many bytes it takes; `None` if its quote is not closed.
fn field(text: &str, separator: char) -> Option<(String, usize)> {
    let end = |from: usize| text[from..].find([separator, '\n']).map_or(text.len(), |length| from + length);
    // `="0404"` is how some programs keep a spreadsheet from taking text for a number.
    let unpadded = text.trim_start_matches(' ');
    let Some(mut rest) = unpadded.strip_prefix('"').or_else(|| unpadded.strip_prefix("=\"")) else {
        return Some((text[..end(0)].to_owned(), end(0)));
    };
    let mut value = String::new();
    loop {
        let (part, after) = rest.split_once('"')?;
        value.push_str(part);
        rest = after.strip_prefix('"').unwrap_or(after);
        if rest.len() == after.len() {
            break;
        }
        value.push('"');
    }
    let closed = text.len() - rest.len();
    match text[closed..end(closed)].trim() {
        "" => Some((value, end(closed))),
        // The quote ran on to one that opens a later cell.
        _ if value.contains('\n') => None,
        // The quotes were part of the text, as in `"Iron" Brigade`.
        _ => Some((text[..end(closed)].to_owned(), end(closed))),
    }
}
