//! Cells that cannot be printed as they stand: factors that a spreadsheet took for a date, formulas that failed, and
//! styles that plain text cannot hold.

use super::cells::{CellKind, CellLoss, RawCell};
use super::options::SheetOptions;
use crate::base::{Diagnostic, Level, Log, Span};

/// The error values that neither end in `!` or `?` nor are two letters round a stroke, such as `#N/A`.
const PLAIN_FAILURES: &str = "NV YOK HIÁNYZIK NENÍ_K_DISPOZICI NEDOSTUPNÝ GETTING_DATA";
/// What LibreOffice writes before the number of an error, as in `Err:502`.
const ERROR_WORDS: &str = "Err Error Errore Erro Fehler Fout Fel Feil Fejl Virhe Hiba Hata Chyba Błąd Ошибка Σφάλμα";
const UNSTRIKE: &str = "take the line off the text to have it read, or delete it";
const MONTHS: [&str; 16] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mrz", "mai", "okt", "dez"];

/// Whether a cell in `column` can be used. A spoilt one is an error if it would be read or printed, and else a warning.
pub fn check(raw: &RawCell, column: &str, options: &SheetOptions<'_>, span: &Span, log: &Log) -> bool {
    let text = raw.text.as_str();
    let bare = column.strip_prefix("back_").unwrap_or(column);
    let is_vital = options.vital.iter().any(|vital| vital == bare);
    let is_printed = options.kind.takes(column) || options.expected.iter().any(|name| name == bare);
    let level = |is_error: bool| if is_error { Level::Error } else { Level::Warning };
    let is_date = || raw.kind == CellKind::Date || looks_like_a_date(text) || is_day_number(column, text);
    let (level, message, hint) = match (raw.loss, raw.kind) {
        (Some(CellLoss::AllStruck), _) => {
            (Level::Note, format!("`{text}` is struck out, so this cell is read as blank"), UNSTRIKE)
        }
        (_, CellKind::Uncalculated) => (
            level(is_printed),
            "this cell's formula has never been worked out".to_owned(),
            "open the file in a spreadsheet program, recalculate it (Ctrl+Shift+F9 in LibreOffice), and save it",
        ),
        _ if raw.kind == CellKind::Failed || is_failure(text) => (
            level(is_printed),
            format!("this cell's formula failed with `{text}`"),
            "mend it in the spreadsheet, and save again",
        ),
        _ if text.len() > 2
            && text.bytes().all(|byte| byte == b'#')
            && (raw.number.is_some() || raw.range.is_some()) =>
        {
            (
                Level::Warning,
                format!("this cell shows `{text}`, as a number does when its column is too narrow"),
                "widen the column in the spreadsheet, and save again",
            )
        }
        _ if !column.contains("date") && !column.contains("time") && is_date() => (
            level(is_vital),
            format!(
                "`{column}` holds the date `{text}`, which may be a spreadsheet's reading of factors such as 4-6-5"
            ),
            "format the column as text and type the cell again; a column of real dates needs `date` in its heading",
        ),
        (Some(CellLoss::SomeStruck), _) => {
            (Level::Note, format!("struck-out text is left out, so this cell is read as `{text}`"), UNSTRIKE)
        }
        (Some(CellLoss::Baseline), _) if is_printed => (
            Level::Warning,
            format!("this cell is read as `{text}`, with its raised or lowered letters on the line"),
            "digits and `+ - = ( )` can be raised or lowered, and small letters but `q` can be raised",
        ),
        (Some(CellLoss::Format), _) if is_printed => (
            Level::Warning,
            format!("this cell's number format cannot be followed, so it is read as `{text}`"),
            "save the table as ODS or CSV, which hold what each cell shows",
        ),
        _ if is_printed && raw.range.is_some() && is_formula(text) => (
            Level::Warning,
            format!("`{text}` looks like a formula, but a text file has no results, so it is read as it stands"),
            "open the file in a spreadsheet program, and save it again",
        ),
        _ => return true,
    };
    log.push(Diagnostic::error(span, message).with_hint(hint).with_level(level));
    level != Level::Error
}

/// Whether `text` is an error value in any language, such as `#REF!`, `#¿NOMBRE?`, `#Н/Д` or `Fehler:502`.
fn is_failure(text: &str) -> bool {
    let is_among = |word: &str, words: &str| words.split(' ').any(|known| known == word);
    if let Some((word, code)) = text.split_once(':') {
        return is_among(word.trim_end(), ERROR_WORDS) && code.parse::<u16>().is_ok();
    }
    let Some(name) = text.strip_prefix('#').map(|name| name.trim_start_matches(['¡', '¿'])) else { return false };
    let is_capital = |c: char| c.is_alphabetic() && !c.is_lowercase();
    match name.strip_suffix(['!', '?']) {
        Some(name) => name.starts_with(is_capital) && name.chars().all(|c| is_capital(c) || "/0._ ".contains(c)),
        None => {
            let is_initials =
                matches!(name.chars().collect::<Vec<_>>()[..], [a, '/', b] if is_capital(a) && is_capital(b));
            is_initials || is_among(name, PLAIN_FAILURES)
        }
    }
}

/// Whether `text` starts with `=` and names a cell, as `=C2/1000` does.
fn is_formula(text: &str) -> bool {
    text.starts_with('=')
        && text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_uppercase() && pair[1].is_ascii_digit())
}

/// Whether `text` is a date as spreadsheets write them: `4/6/2005`, `2005-04-06`, `04.06.05`, `6-Apr` or `4月6日`.
fn looks_like_a_date(text: &str) -> bool {
    let text = text.trim_end_matches(" 00:00:00").trim_end_matches(" 0:00");
    let parts: Vec<&str> =
        text.split(['-', '/', '.', '年', '月', '日']).map(str::trim).filter(|part| !part.is_empty()).take(4).collect();
    let within =
        |part: &str, most: u32| part.len() <= 2 && part.parse().is_ok_and(|number: u32| (1..=most).contains(&number));
    let day_and_month = |a: &str, b: &str| (within(a, 31) && within(b, 12)) || (within(a, 12) && within(b, 31));
    let year = |part: &str| {
        part.parse().is_ok_and(|year: u32| (1930..2100).contains(&year)) || (part.len() == 2 && part.starts_with('0'))
    };
    let month = |part: &str| MONTHS.contains(&part.to_lowercase().as_str());
    match parts[..] {
        [a, b] => {
            (within(a, 31) && month(b)) || (month(a) && within(b, 99)) || (text.ends_with('日') && day_and_month(a, b))
        }
        [a, b, c] => {
            (year(c) && (day_and_month(a, b) || (within(a, 31) && month(b)))) || (year(a) && day_and_month(b, c))
        }
        _ => false,
    }
}

/// Whether factors are a spreadsheet's count of days to a date from 1930 to 2029, as a date shows once it is formatted
/// as a number.
fn is_day_number(column: &str, text: &str) -> bool {
    column.ends_with("factors") && text.parse().is_ok_and(|days: u32| (10_959..47_484).contains(&days))
}
