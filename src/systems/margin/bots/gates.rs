//! Narrow places, and the ways round units that stand in them.

use std::collections::VecDeque;

use crate::systems::margin::engine::{Battleground, HexId};
use crate::systems::shared::members;

/// The movement points that passing an enemy is counted for, where the rules allow it only by a fight.
pub const SIEGE: u16 = 40;

/// A hex whose neighbours do not all touch one another: the end of a bridge or a ford, or a pass.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub cell: HexId,
    /// For each way out of it, the set of ways that lead to the same bank.
    banks: [u8; 6],
}

impl Gate {
    /// If it can be held against those who follow `field`, with two attackers at most: the hex behind it.
    #[inline]
    pub fn rear(&self, ground: &Battleground, field: &[u16]) -> Option<HexId> {
        let (ways, open) = (ground.ways(self.cell).to, ground.tile(self.cell).open);
        let rear = members(open.into()).min_by_key(|&dir| field[usize::from(ways[dir])])?;
        let is_narrow = (open & !self.banks[rear]).count_ones() <= 2;
        (is_narrow && field[usize::from(ways[rear])] < field[usize::from(self.cell)]).then_some(ways[rear])
    }
}

/// The gates of a map; of very many, an even sample.
pub fn gates(ground: &Battleground) -> Vec<Gate> {
    const MOST: usize = 64;
    let gate = |cell: HexId| {
        let (ways, open) = (ground.ways(cell).to, ground.tile(cell).open);
        let mut banks: [u8; 6] = std::array::from_fn(|dir| open & 1 << dir);
        // Twice round, so that a bank is joined up wherever it starts.
        for (dir, next) in (0..12).map(|step| (step % 6, (step + 1) % 6)) {
            if banks[dir] != 0 && banks[next] != 0 && ground.ways(ways[dir]).to.contains(&ways[next]) {
                let joined = banks[dir] | banks[next];
                members(joined.into()).for_each(|dir| banks[dir] = joined);
            }
        }
        banks.iter().any(|&bank| bank != 0 && bank != open).then_some(Gate { cell, banks })
    };
    let all: Vec<Gate> = (0..ground.void).filter_map(gate).collect();
    all.iter().step_by(all.len().div_ceil(MOST).max(1)).copied().collect()
}

/// Fills `field` with the movement points to `goals` for a unit that must go round enemies in `blockers`.
pub fn survey_round(ground: &Battleground, goals: &[HexId], blockers: &[HexId], field: &mut Vec<u16>) {
    const ZONE: u8 = 1;
    const ENEMY: u8 = 2;
    let mut marks = vec![0; ground.tiles.len()];
    for &cell in blockers {
        ground.ways(cell).to.into_iter().for_each(|next| marks[usize::from(next)] |= ZONE);
        marks[usize::from(cell)] |= ENEMY;
    }
    // Entering a zone ends a move, and no step leads from one zone to another.
    let extra = |from: HexId, to: HexId| match (marks[usize::from(from)], marks[usize::from(to)]) {
        (_, 0) => 0,
        (ZONE, _) => SIEGE,
        _ => 2,
    };
    ground.costs.survey_with(goals.iter().copied(), field, &mut VecDeque::new(), extra);
}
