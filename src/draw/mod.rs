//! Turns parts into frames.
//!
//! Takes what a kit says and a [`Studio`]; returns frames at true size. It knows no rule system,
//! and no paper beyond the page size it is given: sheets belong to `impose`.

pub mod book;
pub mod map;
pub mod piece;
#[cfg(test)]
pub mod testing;

use crate::base::Log;
use crate::canvas::Fonts;
use crate::model::{Scenario, Theme};

/// What every drawing needs, and what drawings share.
pub struct Studio<'a> {
    /// The scenario drawn.
    pub scenario: &'a Scenario,
    /// How it looks.
    pub theme: &'a Theme,
    /// Its fonts.
    pub fonts: &'a Fonts,
    /// Where a name that will not fit, or art that cannot be read, is reported.
    pub log: &'a Log,
    map: map::Cache,
    pieces: piece::Cache,
}

impl<'a> Studio<'a> {
    /// A studio that has drawn nothing yet.
    pub fn new(scenario: &'a Scenario, theme: &'a Theme, fonts: &'a Fonts, log: &'a Log) -> Self {
        Self { scenario, theme, fonts, log, map: map::Cache::default(), pieces: piece::Cache::default() }
    }
}
