//! How a final margin becomes a result.

use super::SideId;
use crate::base::Span;

/// A range of margins with one result. Both ends are included, and a missing end is open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Band {
    /// The grade, such as `tactical` or `draw`.
    pub name: String,
    /// `None` for a draw.
    pub winner: Option<SideId>,
    /// The lowest margin.
    pub from: Option<i32>,
    /// The highest margin.
    pub to: Option<i32>,
    /// Where it was written.
    pub span: Span,
}

/// The `[victory]` table.
#[derive(Clone, Debug)]
pub struct VictoryScale {
    /// The side that the margin is counted for.
    pub side: SideId,
    /// The margin that grades are measured from; `None` where the author gave the bands.
    pub line: Option<i32>,
    /// Every result, from the lowest margin up. Those made from a line and grades leave no gap.
    pub bands: Vec<Band>,
}

impl VictoryScale {
    /// The index of the first band that holds `margin`.
    pub fn band(&self, margin: i32) -> Option<usize> {
        self.bands
            .iter()
            .position(|band| band.from.is_none_or(|from| from <= margin) && band.to.is_none_or(|to| margin <= to))
    }
}
