//! The choices with which a PDF is written.

use lopdf::Object;

use super::reuse::Reuse;
use crate::export::ink::Inks;
use crate::model::Standard;

/// How a document is written.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub title: &'a str,
    pub author: Option<&'a str>,
    /// Whether text is drawn as outlines, with no fonts.
    pub outlines: bool,
    /// `None` for an ordinary file in RGB.
    pub press: Option<Press<'a>>,
    /// What other files with the same inks have painted.
    pub reuse: Option<&'a Reuse>,
    /// Whether to paint the pages one after another on the caller's thread, which takes less memory.
    pub in_turn: bool,
}

/// What makes a file PDF/X.
#[derive(Clone, Copy)]
pub struct Press<'a> {
    pub standard: Standard,
    pub inks: &'a Inks,
    /// The registered name of the printing condition; `None` for a printer's own.
    pub condition: Option<&'a str>,
    pub date: Date,
    /// Whether black text overprints.
    pub overprint: bool,
    /// The name of the die's spot colour and layer.
    pub die_color: &'a str,
}

impl<'a> Setup<'a> {
    /// For an ordinary file with real text.
    pub fn titled(title: &'a str) -> Self {
        Self { title, author: None, outlines: false, press: None, reuse: None, in_turn: false }
    }

    /// Whether the file may have no transparency and no layers.
    pub(super) fn flat(&self) -> bool {
        self.press.is_some_and(|press| press.standard == Standard::X1a)
    }
}

/// A moment in UTC, as year, month, day, hour, minute and second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date([u64; 6]);

impl Date {
    /// Reads `YYYY-MM-DD`.
    pub fn on(day: &str) -> Option<Self> {
        let parts: Vec<u64> = day.split('-').map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let [year, month, day] = parts[..] else { return None };
        Some(Self([year, month, day, 0, 0, 0]))
    }

    /// The moment `seconds` after 1970 began; `None` past the year 9999.
    pub fn after_epoch(seconds: u64) -> Option<Self> {
        let mut days = seconds / 86_400;
        for (year, month) in (1970..=9999_u64).flat_map(|year| (1..=12).map(move |month| (year, month))) {
            let leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
            let length = [31, 28 + u64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month as usize - 1];
            if days < length {
                return Some(Self([year, month, days + 1, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60]));
            }
            days -= length;
        }
        None
    }

    pub(super) fn for_pdf(self) -> Object {
        let [year, month, day, hour, minute, second] = self.0;
        Object::string_literal(format!("D:{year:04}{month:02}{day:02}{hour:02}{minute:02}{second:02}+00'00'"))
    }

    pub(super) fn for_xmp(self) -> String {
        let [year, month, day, hour, minute, second] = self.0;
        format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z")
    }
}
