//! Workbooks: which kind a file is, and which of its sheets to read.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::cells::{RawSheet, WorkbookTab};
use super::header;
use super::ods::OdsWorkbook;
use super::options::SheetOptions;
use super::xlsx::XlsxWorkbook;
use super::xml::{self, damaged};
use crate::base::{Diagnostic, Level, Log, Span, limits};
use crate::source::decode::to_text;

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
    let archive = log.keep(open(name, bytes))?;
    let part = |path: &str| part(name, archive.clone(), path);
    if let Some(content) = log.keep(part("content.xml"))? {
        let content = log.keep(xml::parse(name, &content))?;
        let named = log.keep(part("styles.xml"))?;
        let named = log.keep(named.as_deref().map(|named| xml::parse(name, named)).transpose())?;
        let book = OdsWorkbook::new(&content, named.as_ref());
        return choose(name, &book.tabs(), options, log, &|index, cells| book.fill(index, cells));
    }
    let book = log.keep(XlsxWorkbook::open(name, &part))?;
    choose(name, &book.tabs, options, log, &|index, cells| book.fill(index, cells))
}

/// The archive, if what it really unpacks to is within the limit, whatever it claims.
fn open<'b>(name: &str, bytes: &'b [u8]) -> Result<ZipArchive<Cursor<&'b [u8]>>, Diagnostic> {
    if bytes.starts_with(COMPOUND_FILE) {
        return Err(damaged(name, "it is in the old XLS format, or has a password"));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    let mut room = limits::UNPACKED_BYTES as u64;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(|error| damaged(name, error))?.take(room + 1);
        let size = std::io::copy(&mut part, &mut std::io::sink()).map_err(|error| damaged(name, error))?;
        room = room.checked_sub(size).ok_or_else(|| {
            let hint = format!("the limit is {} MiB; save the one sheet by itself", limits::UNPACKED_BYTES >> 20);
            Diagnostic::error(&Span::whole(name), "this workbook unpacks to too much").with_hint(hint)
        })?;
    }
    Ok(archive)
}

/// The text of the part at `path`. Some programs write paths in another case, or with backslashes.
fn part(name: &str, mut archive: ZipArchive<Cursor<&[u8]>>, path: &str) -> Result<Option<String>, Diagnostic> {
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(|error| damaged(name, error))?;
        if String::from_utf8_lossy(part.name_raw()).replace('\\', "/").eq_ignore_ascii_case(path) {
            let mut bytes = Vec::new();
            part.read_to_end(&mut bytes).map_err(|error| damaged(name, error))?;
            let file = to_text(name, &bytes, None, &Log::default()).map_err(|error| damaged(name, error.message()))?;
            return Ok(Some(file.text.clone()));
        }
    }
    Ok(None)
}

fn choose(
    name: &str,
    tabs: &[WorkbookTab],
    options: &SheetOptions<'_>,
    log: &Log,
    fill: &dyn Fn(usize, &mut RawSheet) -> Result<(), Diagnostic>,
) -> Option<RawSheet> {
    let read = |index: usize| {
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
