//! Moves that no enemy hinders, each searched once for every game of a scenario.

use std::sync::OnceLock;

use crate::base::limits;
use crate::systems::margin::engine::{Battleground, Fate, HexId, Margin, MarginState, Reach, UnitId};
use crate::systems::shared::hex::Start;

/// Longer moves are not kept, so that a large map takes little memory.
const MOST_CELLS: usize = 128;

/// One move on an empty map.
#[derive(Debug)]
struct Move {
    /// The cells in which an enemy zone would shorten it, and then those that it reaches.
    cells: Box<[HexId]>,
    onward: usize,
}

/// By movement points and then by cell; `None` for a move that is too long.
#[derive(Debug)]
pub struct Reaches(Vec<OnceLock<Vec<OnceLock<Option<Move>>>>>);

fn unfilled<T>(count: usize) -> Vec<OnceLock<T>> {
    std::iter::repeat_with(OnceLock::new).take(count).collect()
}

impl Default for Reaches {
    fn default() -> Self {
        Self(unfilled(limits::MOVEMENT as usize + 1))
    }
}

impl Reaches {
    /// The cells that [`Margin::find_reach`] would list, in its order; `None` if it has to search.
    #[inline]
    pub fn unhindered(&self, game: &Margin, state: &MarginState, unit: UnitId) -> Option<&[HexId]> {
        let (ground, counter, movement) = (&game.ground, state.unit(unit), game.piece(unit).movement);
        let (cell, enemy) = (counter.cell, counter.owner.enemy());
        if counter.fate != Fate::Fielded || state.zoned(cell, enemy) {
            return None;
        }
        let by_cell = self.0[usize::from(movement)].get_or_init(|| unfilled(ground.tiles.len()));
        let known = by_cell[usize::from(cell)].get_or_init(|| Move::find(ground, cell, movement)).as_ref()?;
        let (onward, cells) = known.cells.split_at(known.onward);
        onward.iter().all(|&cell| !state.zoned(cell, enemy)).then_some(cells)
    }
}

impl Move {
    fn find(ground: &Battleground, cell: HexId, movement: u8) -> Option<Self> {
        let mut reach = Reach::default();
        reach.set_out(&ground.costs, Start { cell, movement, escapes: None });
        reach.spread(&ground.costs, |_| false);
        let cells = Some(reach.cells()).filter(|cells| cells.len() <= MOST_CELLS)?;
        // The furthest are the likeliest to be in a zone.
        let onward: Vec<HexId> = cells.iter().rev().copied().filter(|&cell| reach.left(cell) > Some(0)).collect();
        Some(Self { cells: [&onward, cells].concat().into(), onward: onward.len() })
    }
}
