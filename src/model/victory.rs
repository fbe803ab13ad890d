//! How a final margin becomes a result.

use super::SideId;
use crate::base::Span;

/// What a result is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GradeName {
    /// Nobody wins.
    Draw,
    /// A side wins at once, whatever the margin.
    SuddenDeath,
    /// The name that the author or the system gave, such as `tactical`.
    Named(String),
}

impl GradeName {
    /// How claims, JSON and recorded games spell it.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Draw => "draw",
            Self::SuddenDeath => "sudden-death",
            Self::Named(name) => name,
        }
    }
}

impl From<&str> for GradeName {
    fn from(name: &str) -> Self {
        let known = [Self::Draw, Self::SuddenDeath].into_iter().find(|known| known.as_str() == name);
        known.unwrap_or_else(|| Self::Named(name.to_owned()))
    }
}

/// A range of margins with one result. Both ends are included, and a missing end is open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Band {
    /// Its grade.
    pub name: GradeName,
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
    /// The margin halfway between the two sides' nearest wins, rounded down: what a line would be for these bands.
    pub fn middle(&self) -> Option<i32> {
        let wins = || self.bands.iter().filter(|band| band.winner.is_some());
        let lowest = wins().filter(|band| band.winner == Some(self.side)).filter_map(|band| band.from).min()?;
        let highest = wins().filter(|band| band.winner != Some(self.side)).filter_map(|band| band.to).max();
        Some((lowest + highest.unwrap_or(lowest - 1)).div_euclid(2))
    }

    /// The index of the first band that holds `margin`.
    pub fn band(&self, margin: i32) -> Option<usize> {
        self.bands
            .iter()
            .position(|band| band.from.is_none_or(|from| from <= margin) && band.to.is_none_or(|to| margin <= to))
    }
}
