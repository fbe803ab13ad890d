//! Cells that a spreadsheet has spoilt: factors that it took for a date, and formulas that failed.

use super::cells::RawCell;
use crate::base::{Diagnostic, Level, Log, Span};

/// What a workbook's cell reads as when it has a formula but no result.
pub const NEVER_CALCULATED: &str = "#UNCALCULATED!";

const FAILURES: [&str; 10] =
    ["#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!", "#CALC!"];
const MONTHS: [&str; 16] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mrz", "mai", "okt", "dez"];

/// Whether a cell in `column` can be used. A spoilt one is an error if the column `is_vital`, and else a warning.
pub fn check(raw: &RawCell, column: &str, is_vital: bool, span: &Span, log: &Log) -> bool {
    let text = raw.text.as_str();
    let holds_dates = column.contains("date") || column.contains("time");
    let (message, hint) = if text == NEVER_CALCULATED {
        (
            "this cell's formula has never been worked out".to_owned(),
            "open the file in a spreadsheet program and save it",
        )
    } else if FAILURES.contains(&text) || text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok()) {
        (format!("this cell's formula failed with `{text}`"), "mend it in the spreadsheet, and save again")
    } else if !holds_dates && (raw.is_date || looks_like_a_date(text) || is_day_number(column, text)) {
        (
            format!(
                "`{column}` holds the date `{text}`, which may be a spreadsheet's reading of factors such as 4-6-5"
            ),
            "format the column as text and type the cell again; a column of real dates needs `date` in its heading",
        )
    } else {
        return true;
    };
    log.push(Diagnostic::error(span, message).with_hint(hint).with_level(if is_vital {
        Level::Error
    } else {
        Level::Warning
    }));
    !is_vital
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
