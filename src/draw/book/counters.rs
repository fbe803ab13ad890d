//! Counters over their captions, in an even grid.

use super::paragraph::Flush;
use super::setter::{CLOSE, Setter};
use super::stack::{GAP, append, beside, centred};
use crate::canvas::Frame;
use crate::draw::piece;
use crate::parts::CounterFace;

/// Counters are shown at true size, up to this.
const LARGEST: f64 = 20.0;
/// The size of a caption, against running text.
const CAPTION: f64 = 0.7;
/// The widest that a caption makes its cell, in a figure of a few counters.
const ROOMY: f64 = 28.0;

type CaptionedCounter = (CounterFace, String);

/// The cells that counters stand in.
pub struct CounterCells<'a> {
    setter: Setter<'a>,
    scale: f64,
    /// The widest counter, as it is shown.
    counter: f64,
    pub width: f64,
    pub per_row: usize,
}

impl<'a> CounterCells<'a> {
    /// Cells that hold each of `faces`. A caption of up to `roomy` keeps to one line; with none, the cells fill the row.
    pub fn new<'f>(
        setter: Setter<'a>,
        faces: impl Iterator<Item = &'f CaptionedCounter> + Clone,
        width: f64,
        roomy: Option<f64>,
    ) -> Self {
        let largest = faces.clone().map(|(face, _)| face.size.0).fold(1.0, f64::max);
        let scale = (LARGEST.min(width) / largest).min(1.0);
        let wanted = |(_, caption): &CaptionedCounter| {
            let words = setter.phrase(&caption.as_str().into(), setter.small(CAPTION));
            words.narrowest().max(words.natural().min(roomy.unwrap_or(0.0)))
        };
        let least = faces.map(wanted).fold(largest * scale, f64::max).min(width);
        let per_row = (((width + GAP + 1e-6) / (least + GAP)) as usize).max(1);
        let width = roomy.map_or((width + GAP) / per_row as f64 - GAP, |_| least + 0.01);
        Self { setter, scale, counter: largest * scale, width, per_row }
    }

    /// From the side of a cell to its counter.
    pub fn margin(&self) -> f64 {
        (self.width - self.counter) / 2.0
    }

    pub fn row(&self, faces: &[CaptionedCounter]) -> Frame {
        let style = self.setter.small(CAPTION);
        let cell = |(face, caption): &CaptionedCounter| {
            let mut frame = centred(piece::cut_counter(self.setter.context, face, self.scale), self.width);
            if !caption.trim().is_empty() {
                let words = self.setter.phrase(&caption.as_str().into(), style);
                append(&mut frame, 0.0, 0.7, words.block(self.width, Flush::Centre, style.size.0 * CLOSE * 0.95));
            }
            frame
        };
        beside(faces.iter().map(cell).collect(), GAP)
    }
}

/// Rows of counters. With `centre` they are a figure: the rows are even and centred, and captions have more room.
pub fn rows(setter: Setter<'_>, faces: &[CaptionedCounter], width: f64, centre: bool) -> Vec<Frame> {
    let roomy = centre.then(|| ((width + GAP) / faces.len() as f64 - GAP - 0.02).min(ROOMY));
    let cells = CounterCells::new(setter, faces.iter(), width, roomy);
    let even = faces.len().div_ceil(faces.len().div_ceil(cells.per_row).max(1)).max(1);
    let rows = faces.chunks(if centre { even } else { cells.per_row }).map(|row| cells.row(row));
    rows.map(|row| if centre { centred(row, width) } else { row }).collect()
}
