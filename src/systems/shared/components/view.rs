//! A position on part of the map, for a figure.

use super::Components;
use crate::base::Hex;
use crate::model::Board;
use crate::parts::{CounterFace, Look, MapView};
use crate::play::{Placed, Position};

/// The fewest columns and rows that a figure of the map shows. A wider one is scaled down, and loses names.
const SMALLEST_VIEW: (i32, i32) = (4, 3);

impl Components<'_> {
    /// The part of the map round `hexes`, with the units that stand in it.
    pub fn view(self, board: &Board, position: &Position, hexes: &[Hex]) -> MapView {
        let stretch = |of: fn(&Hex) -> i32, least: i32, count: i32| {
            let (low, high) = (hexes.iter().map(of).min().unwrap_or(0), hexes.iter().map(of).max().unwrap_or(0));
            let length = (high - low + 1).max(least).min(count);
            let first = ((low + high + 2 - length) / 2).clamp(0, count - length);
            (first, first + length - 1)
        };
        let cols = stretch(|hex| hex.col, SMALLEST_VIEW.0, board.grid.cols);
        let rows = stretch(|hex| hex.row, SMALLEST_VIEW.1, board.grid.rows);
        let inside = |placed: &&Placed| {
            (cols.0..=cols.1).contains(&placed.hex.col) && (rows.0..=rows.1).contains(&placed.hex.row)
        };
        let face = |placed: &Placed| {
            let look = if placed.steps_lost > 0 { Look::Reduced } else { Look::Full };
            (
                placed.hex,
                CounterFace::unit_for(self.scenario, &self.scenario.roster.units[placed.unit], look, placed.owner),
            )
        };
        MapView {
            area: Some((Hex { col: cols.0, row: rows.0 }, Hex { col: cols.1, row: rows.1 })),
            counters: position.units.iter().filter(inside).map(face).collect(),
            holders: position.holders.clone(),
            ..MapView::default()
        }
    }
}
