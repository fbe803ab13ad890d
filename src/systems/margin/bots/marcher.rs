//! How soon a unit can get to a place.

use super::MarginBots;
use crate::base::limits;
use crate::systems::margin::engine::{Fate, MarginState, UnitId};

/// How much a unit counts towards a place that it can reach in this many turns.
pub fn nearness(turns: u32) -> f32 {
    [1.0, 1.0, 0.65, 0.4, 0.25, 0.15, 0.1, 0.05][turns.min(7) as usize]
}

/// One turn, in the fixed point that spares a division for each distance.
const WHOLE: u32 = 1 << 20;

/// A unit that is or will be in play, as far as reaching a place goes.
#[derive(Clone, Copy, Debug)]
pub struct Marcher {
    pub unit: UnitId,
    /// Where it stands or enters.
    pub cell: usize,
    /// Its CS.
    pub strength: f32,
    /// Turns for each movement point, in parts of [`WHOLE`].
    pace: u32,
    /// Turns before it can set out.
    pub delay: u32,
}

impl Marcher {
    /// `None` for a unit that is out of play for good.
    #[inline(always)]
    pub fn of(game: &MarginBots, state: &MarginState, unit: UnitId) -> Option<Self> {
        let (counter, piece) = (state.unit(unit), game.piece(unit));
        let delay = match counter.fate {
            Fate::Fielded => u32::from(counter.asleep) * 2,
            Fate::Pending if piece.arrives != u32::MAX => piece.arrives.saturating_sub(state.turn),
            _ => return None,
        };
        let pace = if piece.movement == 0 || counter.idle {
            WHOLE * limits::TURNS * 2
        } else {
            WHOLE / u32::from(piece.movement)
        };
        Some(Self { unit, cell: counter.cell.into(), strength: counter.strength.into(), pace, delay })
    }

    /// The turns that it takes to get there.
    #[inline]
    pub fn turns(&self, field: &[u16]) -> u32 {
        self.turns_for(field[self.cell].into())
    }

    /// The turns that it takes to get there and leave the map.
    pub fn turns_to_leave(&self, field: &[u16]) -> u32 {
        self.turns_for(u32::from(field[self.cell]) + 1)
    }

    #[inline]
    fn turns_for(&self, points: u32) -> u32 {
        ((u64::from(points) * u64::from(self.pace) + u64::from(WHOLE - 1)) / u64::from(WHOLE)) as u32 + self.delay
    }

    /// The fewest movement points that are too far for it to cover in `turns`.
    #[inline]
    pub fn beyond(&self, turns: u32) -> u32 {
        turns.checked_sub(self.delay).map_or(0, |turns| turns * WHOLE / self.pace + 1)
    }

    /// Whether it can move at all.
    pub fn is_mobile(&self) -> bool {
        self.pace <= WHOLE
    }

    /// The turns that one movement point takes it.
    #[inline]
    pub fn slowness(&self) -> f32 {
        self.pace as f32 / WHOLE as f32
    }
}
