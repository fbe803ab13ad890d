//! What an XLSX cell shows under its number format.
//!
//! Takes a format such as `0;(0)` and a value; returns the text. Where Excel and LibreOffice differ, as in a point with
//! no digit after it, this follows LibreOffice, which judges it in a test. The `ssfmt` crate is not used, since it drops
//! the number from some formats and panics on damaged ones.

mod code;
mod date;
mod digits;

use self::code::{FormatSection, FormatToken};
use super::cells::{CellKind, CellLoss, RawCell};

/// The most characters that a spreadsheet allows in a format.
const LONGEST: usize = 255;

/// A cell's number format: its sections, or `None` if it cannot be followed. The default shows a value as it is.
pub struct CellFormat(Option<Vec<FormatSection>>);

impl Default for CellFormat {
    fn default() -> Self {
        Self(Some(Vec::new()))
    }
}

impl CellFormat {
    /// The format with this `id`, whose `code` the workbook gives unless it is a built-in one.
    pub fn new(id: usize, code: Option<&str>) -> Self {
        Self(code.or(built_in(id)).filter(|code| code.chars().count() <= LONGEST).and_then(code::parse))
    }

    /// The cell that holds `number`. Days count from 1904 in some workbooks, and else from 1900.
    pub fn number(&self, number: f64, is_from_1904: bool) -> RawCell {
        let plain = RawCell { number: Some(number), ..RawCell::text(digits::general(number)) };
        let Some(sections) = &self.0 else { return RawCell { loss: Some(CellLoss::Format), ..plain } };
        let Some((section, number)) = choose(sections, number) else { return plain };
        let (kind, text) = match section.is_date() {
            true => (CellKind::Date, date::show(section, number, is_from_1904)),
            false => (CellKind::Plain, digits::show(&section.tokens, number)),
        };
        match text {
            // Formats pad with spaces to line figures up in their column.
            Some(text) => RawCell { text: text.split_whitespace().collect::<Vec<_>>().join(" "), kind, ..plain },
            None => RawCell { loss: Some(CellLoss::Format), kind, ..plain },
        }
    }

    /// `text`, with whatever the format puts round a text.
    pub fn text(&self, text: String) -> String {
        let sections = self.0.as_deref().unwrap_or_default();
        let section = sections.get(3).or(sections.last().filter(|section| section.is_for_text()));
        let Some(section) = section.filter(|_| !text.is_empty()) else { return text };
        let shown = |token: &FormatToken| match token {
            FormatToken::Text | FormatToken::General => text.clone(),
            other => other.as_written(),
        };
        section.tokens.iter().map(shown).collect()
    }
}

/// The section for `number`, and what that section shows: one that is meant for negative numbers writes their sign itself.
fn choose(sections: &[FormatSection], number: f64) -> Option<(&FormatSection, f64)> {
    let count = sections.iter().take(3).take_while(|section| !section.is_for_text()).count();
    let takes = |place: usize| match (&sections[place].condition, place) {
        (Some(condition), _) => condition.holds(number),
        _ if place + 1 == count => true,
        (None, 0) => number > 0.0 || (number == 0.0 && count == 2),
        (None, _) => number < 0.0,
    };
    let place = (0..count).find(|&place| takes(place))?;
    let is_below_zero = sections[0].condition.as_ref().is_some_and(|it| it.limit == 0.0 && !it.holds(1.0));
    let is_unsigned = place == 1 || (place == 0 && is_below_zero);
    Some((&sections[place], if is_unsigned { number.abs() } else { number }))
}

/// The formats that a workbook need not spell out. A date is shown as its reader's country writes dates, which the file
/// does not say.
fn built_in(id: usize) -> Option<&'static str> {
    Some(match id {
        0 => "General",
        1 => "0",
        2 => "0.00",
        3 => "#,##0",
        4 => "#,##0.00",
        9 => "0%",
        10 => "0.00%",
        11 => "0.00E+00",
        12 => "# ?/?",
        13 => "# ??/??",
        14 | 27..=31 | 34..=36 | 50..=58 => "yyyy-mm-dd",
        15 => "d-mmm-yy",
        16 => "d-mmm",
        17 => "mmm-yy",
        18 => "h:mm AM/PM",
        19 => "h:mm:ss AM/PM",
        20 | 32 => "h:mm",
        21 | 33 => "h:mm:ss",
        22 => "yyyy-mm-dd hh:mm",
        37 | 38 => "#,##0;(#,##0)",
        39 | 40 => "#,##0.00;(#,##0.00)",
        41 => "#,##0;(#,##0);-",
        43 => "#,##0.00;(#,##0.00);-",
        45 => "mm:ss",
        46 => "[h]:mm:ss",
        47 => "mm:ss.0",
        48 => "##0.0E+0",
        49 => "@",
        _ => return None,
    })
}
