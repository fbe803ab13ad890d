//! A count of days as a date or a time.

use super::code::FormatSection;
use super::code::FormatToken::{self, Date, Digit, Elapsed, HalfDay};

const MONTHS: &str = "January February March April May June July August September October November December";
const WEEKDAYS: &str = "Saturday Sunday Monday Tuesday Wednesday Thursday Friday";
/// The days to the year 10000, at which spreadsheets stop showing dates.
const LAST_DAY: f64 = 2_958_466.0;
const DAY_SECONDS: u64 = 86_400;

/// `None` for a day outside the calendar, a part of a second, or a name in another language.
pub fn show(section: &FormatSection, days: f64, is_from_1904: bool) -> Option<String> {
    let seconds = (0.0..LAST_DAY).contains(&days).then(|| (days * DAY_SECONDS as f64).round() as u64)?;
    let count = seconds / DAY_SECONDS + if is_from_1904 { 1462 } else { 0 };
    let ((year, month, day), hour) = (calendar(count), seconds / 3600 % 24);
    let tokens = &section.tokens;
    let name = |names: &str, place: u64, letters: usize| {
        let name = names.split(' ').nth(place as usize).filter(|_| !section.is_foreign)?;
        Some(name[..[3, name.len(), 1].get(letters - 3).copied().unwrap_or(3)].to_owned())
    };
    let unit = |token: &FormatToken| if let Date(unit, _) | Elapsed(unit, _) = token { Some(*unit) } else { None };
    let shown = |(place, token): (usize, &FormatToken)| {
        let figure = |number: u64, width: usize| Some(format!("{number:00$}", width.min(2)));
        // An `m` counts minutes after hours or before seconds, and else months.
        let is_minutes = || {
            tokens[..place].iter().rev().find_map(unit) == Some('h')
                || tokens[place + 1..].iter().find_map(unit) == Some('s')
        };
        match *token {
            Date('y', ..=2) => figure(year % 100, 2),
            Date('y', _) => figure(year, 2),
            Date('m', letters @ 3..) => name(MONTHS, month - 1, letters),
            Date('m', width) => figure(if is_minutes() { seconds / 60 % 60 } else { month }, width),
            Date('d', letters @ 3..) => name(WEEKDAYS, count % 7, letters.min(4)),
            Date('d', width) => figure(day, width),
            Date('h', width) => figure(if tokens.contains(&HalfDay) { (hour + 11) % 12 + 1 } else { hour }, width),
            Date(_, width) => figure(seconds % 60, width),
            Elapsed('h', width) => figure(seconds / 3600, width),
            Elapsed('m', width) => figure(seconds / 60, width),
            Elapsed(_, width) => figure(seconds, width),
            HalfDay => Some(if hour < 12 { "AM" } else { "PM" }.to_owned()),
            Digit(_) => None,
            _ => Some(token.as_written()),
        }
    };
    tokens.iter().enumerate().map(shown).collect()
}

/// The year, month and day that lie so many days after 30 December 1899.
fn calendar(count: u64) -> (u64, u64, u64) {
    let before = |year: u64| 365 * (year - 1) + (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
    let since_year_one = before(1900) - 2 + count;
    let mut year = since_year_one / 366 + 1;
    while before(year + 1) <= since_year_one {
        year += 1;
    }
    let (mut left, mut month) = (since_year_one - before(year), 1);
    for length in [31, before(year + 1) - before(year) - 337, 31, 30, 31, 30, 31, 31, 30, 31, 30] {
        if left < length {
            break;
        }
        (left, month) = (left - length, month + 1);
    }
    (year, month, left + 1)
}
