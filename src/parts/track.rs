//! Play aids that must print at true size.

use crate::base::{Color, Mm};

/// One box of a track.
#[derive(Clone, Debug, Default)]
pub struct TrackBox {
    /// Large: the turn, or the number.
    pub label: String,
    /// Beside the label: the time of day.
    pub heading: Option<String>,
    /// In italics: what happens.
    pub caption: Option<String>,
    /// Small lines, each with a side's colour if it concerns one: activations, arrivals, rolls due.
    pub lines: Vec<(Option<Color>, String)>,
    /// Bold lines under those, for what is in force on the turn, such as weather.
    pub conditions: Vec<(Option<Color>, String)>,
    /// A colour that tints the box.
    pub tint: Option<Color>,
}

/// A row of boxes, each large enough for a counter. It wraps to the width it is given.
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// Above it.
    pub title: String,
    /// In order.
    pub boxes: Vec<TrackBox>,
    /// How many boxes belong in one row, where that matters, as for the digits 0 to 9.
    pub per_row: Option<usize>,
    /// Below it, in small type.
    pub note: Option<String>,
}

/// Room for counters that are off the map.
#[derive(Clone, Debug, Default)]
pub struct HoldingBox {
    /// What it holds.
    pub title: String,
    /// A side's colour, or its own.
    pub color: Option<Color>,
}

/// A measuring stick, printed in strips that join.
#[derive(Clone, Debug, Default)]
pub struct Ruler {
    /// What it measures.
    pub title: String,
    /// Its length in inches.
    pub inches: u32,
    /// Named stretches, from and to; one of no length is a mark.
    pub bands: Vec<(Mm, Mm, String)>,
}
