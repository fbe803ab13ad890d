//! What every drawing needs.

use super::map::cache::MapCache;
use super::piece::cache::PieceCache;
use crate::base::{Color, Log};
use crate::canvas::Fonts;
use crate::model::{Scenario, Theme};

/// What every drawing needs, and what drawings share.
pub struct DrawContext<'a> {
    /// The scenario drawn.
    pub scenario: &'a Scenario,
    /// How it looks.
    pub theme: &'a Theme,
    /// Its fonts.
    pub fonts: &'a Fonts,
    /// Where a name that will not fit, or art that cannot be read, is reported.
    pub log: &'a Log,
    pub(super) map: MapCache,
    pub(super) pieces: PieceCache,
}

impl<'a> DrawContext<'a> {
    /// A context that has drawn nothing yet.
    pub fn new(scenario: &'a Scenario, theme: &'a Theme, fonts: &'a Fonts, log: &'a Log) -> Self {
        Self { scenario, theme, fonts, log, map: MapCache::default(), pieces: PieceCache::default() }
    }

    /// How many sides are darker than the one at `index`.
    pub(super) fn darker_sides(&self, index: usize) -> usize {
        let sides = &self.scenario.sides;
        let tone = |index: usize| (sides[index].color.luminance(), index);
        (0..sides.len()).filter(|&other| tone(other) < tone(index)).count()
    }

    /// What stands for a side's colour in a theme without colours, as on its counters: black for the darkest side.
    /// `None` if no side has that colour.
    pub(super) fn side_tone(&self, color: Color) -> Option<Color> {
        let index = self.scenario.sides.iter().position(|side| side.color == color)?;
        Some([Color::BLACK, Color::WHITE, Color::rgb(110, 110, 110)][self.darker_sides(index) % 3])
    }
}
