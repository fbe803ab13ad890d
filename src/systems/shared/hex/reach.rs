//! Where one move can end.

use super::{CostTable, HexId, Links};
use crate::systems::shared::members;

/// The mark of a cell that a move reaches with no points left.
const SPENT: u8 = UNREACHED - 1;

/// The mark of a cell that it does not reach.
const UNREACHED: u8 = u8::MAX;

/// The cells that a move can reach, and the room to find them in. Friends never bar the way, so
/// some of them may be occupied.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// For each cell, [`SPENT`] less the movement points left on reaching it, or else [`UNREACHED`].
    /// Its length is a power of two, so that a mask does the work of checking each index.
    marks: Vec<u8>,
    /// The cells reached, up to `found`. One reached again more cheaply is listed again.
    queue: Vec<HexId>,
    found: usize,
    /// Those of them from which a move can go on.
    open: Vec<HexId>,
}

/// How a unit on the map sets out.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// Where it stands.
    pub cell: HexId,
    /// Its movement points.
    pub movement: u8,
    /// In an enemy zone, a bit for each way by which it may leave.
    pub escapes: Option<u8>,
}

impl Reach {
    /// Every cell reached, roughly the nearest first. A few may be listed twice.
    #[inline]
    pub fn cells(&self) -> &[HexId] {
        &self.queue[..self.found]
    }

    /// The movement points left on reaching a cell.
    #[inline]
    pub fn left(&self, cell: HexId) -> Option<u8> {
        SPENT.checked_sub(*self.marks.get(usize::from(cell))?)
    }

    /// Forgets every cell.
    pub fn clear(&mut self) {
        for &cell in &self.queue[..self.found] {
            self.marks[usize::from(cell)] = UNREACHED;
        }
        self.found = 0;
    }

    /// Forgets the cells that are not to be kept.
    pub fn retain(&mut self, is_kept: impl Fn(HexId) -> bool) {
        let mut kept = 0;
        for at in 0..self.found {
            let cell = self.queue[at];
            if is_kept(cell) {
                (self.queue[kept], kept) = (cell, kept + 1);
            } else {
                self.marks[usize::from(cell)] = UNREACHED;
            }
        }
        self.found = kept;
    }

    /// Adds a unit's own hex, and the step that it may always take.
    pub fn set_out(&mut self, costs: &CostTable, Start { cell, movement, escapes }: Start) {
        self.add(costs, cell, movement);
        let (ways, open) = (costs.ways(cell), if movement == 0 { 0 } else { costs.open[usize::from(cell)] });
        // `spread` takes every other first step, but none out of an enemy zone.
        let dear = || (0..6).map(|dir| u8::from(ways.cost[dir] > movement) << dir).sum();
        for dir in members((open & escapes.unwrap_or_else(dear)).into()) {
            self.add(costs, ways.to[dir], movement.saturating_sub(ways.cost[dir]));
        }
    }

    /// Goes on from every cell reached, stopping in those that are `zoned` by the enemy.
    ///
    /// An enemy's own hex needs no test if every way into it starts in its zone.
    pub fn spread(&mut self, costs: &CostTable, zoned: impl Fn(HexId) -> bool) {
        let Some(mask) = self.marks.len().checked_sub(1) else { return };
        let (marks, mut done) = (&mut self.marks[..=mask], 0);
        // Whether a cell leads on, or a step is an improvement, cannot be predicted; so each wave is
        // sifted and then spread by loops with no branch.
        while done < self.found {
            let (wave, mut onward) = (&self.queue[done..self.found], 0);
            if self.open.len() < wave.len() {
                self.open.resize(2 * wave.len(), 0);
            }
            let open = &mut self.open[..];
            for &cell in wave {
                open[onward] = cell;
                onward += usize::from((marks[usize::from(cell) & mask] < SPENT) & !zoned(cell));
            }
            done = self.found;
            if self.queue.len() < done + 6 * onward {
                self.queue.resize(2 * (done + 6 * onward), 0);
            }
            self.found += step_from(&open[..onward], &costs.links, marks, &mut self.queue[done..]);
        }
    }

    /// Reaches a cell with these points left, unless it was reached with more.
    #[inline]
    pub fn add(&mut self, costs: &CostTable, cell: HexId, left: u8) {
        if self.marks.is_empty() {
            self.marks.resize(costs.links.len().next_power_of_two(), UNREACHED);
        }
        let best = &mut self.marks[usize::from(cell)];
        if SPENT - left < *best {
            *best = SPENT - left;
            if self.found == self.queue.len() {
                self.queue.resize(2 * self.found + 64, 0);
            }
            self.queue[self.found] = cell;
            self.found += 1;
        }
    }
}

/// Takes every step from `cells` that improves on `marks`, lists its end in `reached`, and counts them.
#[inline(never)]
fn step_from(cells: &[HexId], links: &[Links], marks: &mut [u8], reached: &mut [HexId]) -> usize {
    let Some(mask) = marks.len().checked_sub(1) else { return 0 };
    let mut found = 0;
    for &cell in cells {
        let (here, ways) = (usize::from(marks[usize::from(cell) & mask]), &links[usize::from(cell)]);
        let (reached, mut added) = (&mut reached[found..found + 6], 0);
        for dir in 0..6 {
            reached[added] = ways.to[dir];
            let best = &mut marks[usize::from(ways.to[dir]) & mask];
            let (before, after) = (usize::from(*best), here + usize::from(ways.cost[dir]));
            added += usize::from(after < before);
            *best = after.min(before) as u8;
        }
        found += added;
    }
    found
}
