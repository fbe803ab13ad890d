//! Workbooks: which kind a file is, which of its sheets to read, and the cells of an XLSX one.

use std::fmt::Display;
use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use zip::ZipArchive;

use super::cells::{RawCell, RawSheet, WorkbookTab};
use super::options::SheetOptions;
use super::spoilt::NEVER_CALCULATED;
use super::{header, ods};
use crate::base::{Diagnostic, Level, Log, Span, limits};

const ZIP: &[u8] = b"PK\x03\x04";
/// How an XLS file starts, and an XLSX file that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

const CHOOSE: &str = "choose with `{ file = \"…\", sheet = \"…\" }`";

/// Whether a file is a workbook rather than text, whatever its name says.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// The cells of the sheet that `options` name, or else of the one with the best header.
pub fn read(name: &str, bytes: &[u8], options: &SheetOptions<'_>, log: &Log) -> Option<RawSheet> {
    if let Some(content) = log.keep(unpack(name, bytes))? {
        let book = log.keep(ods::OdsWorkbook::parse(&content).map_err(|error| damaged(name, error)))?;
        return choose(name, &book.tabs(), options, log, |index, cells| book.fill(index, cells));
    }
    let mut book = log.keep(Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(name, error)))?;
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let tabs: Vec<WorkbookTab> = sheets
        .map(|sheet| WorkbookTab { name: sheet.name.clone(), is_hidden: sheet.visible != SheetVisible::Visible })
        .collect();
    choose(name, &tabs, options, log, |index, cells| {
        fill(&mut book, &tabs[index].name, cells).unwrap_or_else(|error| Err(damaged(name, error)))
    })
}

fn damaged(name: &str, error: impl Display) -> Diagnostic {
    Diagnostic::error(&Span::whole(name), format!("this is not a workbook that can be read: {error}"))
        .with_hint("open it in a spreadsheet program and save it as XLSX, ODS or CSV")
}

/// Measures what the archive really unpacks to, whatever it claims, and gives its content if it is ODS.
fn unpack(name: &str, bytes: &[u8]) -> Result<Option<String>, Diagnostic> {
    if bytes.starts_with(COMPOUND_FILE) {
        return Err(damaged(name, "it is in the old XLS format, or has a password"));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    let (mut room, mut content) = (limits::UNPACKED_BYTES as u64, None);
    let wanted = archive.index_for_name("content.xml");
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(|error| damaged(name, error))?.take(room + 1);
        let size = match wanted {
            Some(wanted) if wanted == index => part.read_to_end(content.insert(Vec::new())).map(|size| size as u64),
            _ => std::io::copy(&mut part, &mut std::io::sink()),
        };
        room = room.checked_sub(size.map_err(|error| damaged(name, error))?).ok_or_else(|| {
            let hint = format!("the limit is {} MiB; save the one sheet by itself", limits::UNPACKED_BYTES >> 20);
            Diagnostic::error(&Span::whole(name), "this workbook unpacks to too much").with_hint(hint)
        })?;
    }
    content.map(String::from_utf8).transpose().map_err(|error| damaged(name, error))
}

fn choose(
    name: &str,
    tabs: &[WorkbookTab],
    options: &SheetOptions<'_>,
    log: &Log,
    mut fill: impl FnMut(usize, &mut RawSheet) -> Result<(), Diagnostic>,
) -> Option<RawSheet> {
    let mut read = |index: usize| {
        let mut cells =
            RawSheet::named(&if tabs.len() > 1 { format!("{name}[{}]", tabs[index].name) } else { name.to_owned() });
        let result = fill(index, &mut cells);
        (cells, result)
    };
    if let Some(entry) = options.tab {
        let (cells, result) = read(entry.position("sheet", tabs.iter().map(|tab| tab.name.as_str()))?);
        return log.keep(result).map(|()| cells);
    }
    let mut filled = 0;
    let visible: Vec<usize> = (0..tabs.len()).filter(|&index| !tabs[index].is_hidden).collect();
    if visible.len() > limits::WORKBOOK_SHEETS {
        let hint = format!("the limit is {}, unless you {CHOOSE}", limits::WORKBOOK_SHEETS);
        let error = Diagnostic::error(&Span::whole(name), "this workbook has too many sheets to search");
        return log.keep(Err(error.with_hint(hint)));
    }
    let found = visible.into_iter().rev().filter_map(|index| {
        let (cells, result) = read(index);
        let known = header::find(&cells, options).map(|(_, known, _)| known).or(result.is_err().then_some(0))?;
        filled += 1;
        Some((known, index, cells, result))
    });
    let Some((_, index, cells, result)) = found.max_by_key(|(known, ..)| *known) else {
        return Some(RawSheet::named(name));
    };
    if filled > 1 {
        let note =
            Diagnostic::error(&Span::whole(name), format!("of this workbook's sheets, `{}` is read", tabs[index].name));
        log.push(note.with_level(Level::Note).with_hint(CHOOSE));
    }
    log.keep(result).map(|()| cells)
}

/// The outer error is a damaged file, and the inner one a limit passed.
fn fill(book: &mut Xlsx<Cursor<&[u8]>>, tab: &str, cells: &mut RawSheet) -> Result<Result<(), Diagnostic>, XlsxError> {
    let place = |(row, column): (u32, u32)| (row as usize + 1, column as usize + 1);
    let mut reader = book.worksheet_cells_reader(tab)?;
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        let (row, column) = place(cell.get_position());
        if let Err(error) =
            cells.put(row, column, shown(cell.get_value(), format.map_or("", |format| &format.format_code)))
        {
            return Ok(Err(error));
        }
    }
    drop(reader);
    let mut reader = book.worksheet_cells_reader(tab)?;
    let mut within_limits = Ok(());
    while let Some(cell) = reader.next_cell_with_formula()? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            let (row, column) = place(cell.pos);
            within_limits = within_limits.and_then(|()| cells.put(row, column, RawCell::text(NEVER_CALCULATED)));
        }
    }
    drop(reader);
    for merged in book.merge_cells_by_sheet_name(tab)? {
        let ((row, column), (last, _)) = (place(merged.start), place(merged.end));
        within_limits = within_limits.and_then(|()| cells.merge_down(row, column, (last + 1).saturating_sub(row)));
    }
    Ok(within_limits)
}

/// A value as the spreadsheet shows it, under the number `format` of its cell.
fn shown(value: &DataRef<'_>, format: &str) -> RawCell {
    let date = |text: String| RawCell { is_date: true, ..RawCell::text(text) };
    match value {
        DataRef::Empty => RawCell::default(),
        DataRef::String(text) => RawCell::text(text),
        DataRef::SharedString(text) => RawCell::text(*text),
        DataRef::Int(number) => RawCell::text(shown_number(*number as f64, format)),
        DataRef::Float(number) => RawCell::text(shown_number(*number, format)),
        DataRef::Bool(flag) => RawCell::text(if *flag { "TRUE" } else { "FALSE" }),
        DataRef::Error(error) => RawCell::text(error.to_string()),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => date(text.clone()),
        DataRef::DateTime(time) if !(0.0..3e6).contains(&time.as_f64()) => date(time.as_f64().to_string()),
        DataRef::DateTime(time) => date(match time.to_ymd_hms_milli() {
            (_, _, _, hour, minute, ..) if time.as_f64() < 1.0 => format!("{hour}:{minute:02}"),
            (year, month, day, ..) => format!("{year}-{month:02}-{day:02}"),
        }),
    }
}

/// Follows the formats that change what a number says: percentages, leading zeros and a plus sign.
fn shown_number(number: f64, format: &str) -> String {
    // Rounding hides what binary fractions add, as a spreadsheet does.
    let plain = |number: f64| format!("{number:.9}").trim_end_matches('0').trim_end_matches('.').to_owned();
    match format {
        _ if format.ends_with('%') => format!("{}%", plain(number * 100.0)),
        _ if format.trim_start_matches(['\\', '"']).starts_with('+') && number > 0.0 => format!("+{}", plain(number)),
        _ if format.len() <= 16 && format.bytes().all(|byte| byte == b'0') && number >= 0.0 => {
            format!("{:0>1$}", plain(number), format.len())
        }
        _ => plain(number),
    }
}
