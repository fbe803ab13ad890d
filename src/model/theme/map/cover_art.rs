//! How the landscape on the cover is coloured.

use std::sync::Arc;

use super::glyph::{GlyphLibrary, MapGlyph};
use crate::base::Color;
use crate::source::Entry;

/// A theme's `[vista]`. The top of the sky is the cover's own colour.
#[derive(Clone, Debug)]
pub struct CoverArtLook {
    /// The sky half way down.
    pub haze: Color,
    /// The sky at the horizon, and the mist at the foot of the hills.
    pub glow: Color,
    /// The sun.
    pub sun: Color,
    /// The nearest hills; further ones fade into the glow.
    pub hills: Color,
    /// The plain, where the armies meet.
    pub plain: Color,
    /// A river.
    pub water: Color,
    /// The bank in front, on which the cover's last lines are set.
    pub bank: Color,
    /// If given, every shape is outlined in it and the sides' colours are not used.
    pub line: Option<Color>,
    /// Trees, seen from the side.
    pub trees: Vec<Arc<MapGlyph>>,
}

impl CoverArtLook {
    pub(super) fn read(table: Entry<'_>, library: &GlyphLibrary) -> Option<Self> {
        let [haze, glow, sun, hills, plain, water, bank] =
            ["haze", "glow", "sun", "hills", "plain", "water", "bank"].map(|key| library.color(table.need(key)?));
        Some(Self {
            line: library.optional_color(table, "line"),
            trees: library.glyphs(table)?,
            haze: haze?,
            glow: glow?,
            sun: sun?,
            hills: hills?,
            plain: plain?,
            water: water?,
            bank: bank?,
        })
    }
}
