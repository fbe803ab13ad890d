//! Where a unit can go.

use super::{Cell, Fate, Ground, Margin, State, UnitId};
use crate::base::Hex;
use crate::model::SideId;

/// Every value of a [`Cell`].
const CELLS: usize = 1 << Cell::BITS;

/// The cells that a move can reach, and the room to find them in. Friends never bar the way, so
/// some of them may be occupied.
#[derive(Clone, Debug)]
pub struct Reach {
    /// For each cell, one more than the movement points left on reaching it; 0 if it is not reached.
    /// It has room for any [`Cell`], so no index needs checking.
    left: Box<[u8; CELLS]>,
    /// The cells reached, up to `found`. One reached again more cheaply is listed again.
    queue: Vec<Cell>,
    found: usize,
    /// Those of them from which a move can go on.
    open: Vec<Cell>,
}

impl Default for Reach {
    fn default() -> Self {
        Self { left: Box::new([0; CELLS]), queue: vec![0; 512], found: 0, open: vec![0; 256] }
    }
}

impl Reach {
    /// Every cell reached, roughly the nearest first. A few may be listed twice.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.queue[..self.found]
    }

    /// The movement points left on reaching a cell.
    #[inline]
    pub fn left(&self, cell: Cell) -> Option<u8> {
        self.left[usize::from(cell)].checked_sub(1)
    }

    /// Forgets every cell.
    pub fn clear(&mut self) {
        for &cell in &self.queue[..self.found] {
            self.left[usize::from(cell)] = 0;
        }
        self.found = 0;
    }

    /// Adds a unit's first hexes: where it stands, and the step that it may always take.
    pub fn seed(&mut self, game: &Margin, state: &State, unit: UnitId) {
        let (counter, movement) = (state.unit(unit), game.piece(unit).movement);
        let (from, enemy) = (counter.cell, counter.owner.enemy());
        if counter.fate == Fate::Pending {
            game.entries(state, unit, |cell| self.add(cell, movement.saturating_sub(1)));
            return;
        }
        let ways = game.ground.ways(from);
        self.add(from, movement);
        if movement == 0 {
            return;
        }
        // `spread` takes every other first step, but none out of an enemy zone.
        let engaged = state.zoned(from, enemy);
        let (held, ours) = if engaged { state.company(ways.to, counter.owner, unit) } else { (0, 0) };
        let mut steps = 0;
        for (dir, (to, cost)) in ways.to.into_iter().zip(ways.cost).enumerate() {
            steps |= u8::from(if engaged { !state.zoned(to, enemy) } else { cost > movement }) << dir;
        }
        steps &= game.ground.tile(from).open & !(held & !ours);
        while steps != 0 {
            let dir = steps.trailing_zeros() as usize;
            self.add(ways.to[dir], movement.saturating_sub(ways.cost[dir]));
            steps &= steps - 1;
        }
    }

    /// Goes on from every cell reached, stopping in the zones of `enemy`.
    ///
    /// An enemy's own hex needs no test: every way into it starts in its zone.
    pub fn spread(&mut self, ground: &Ground, state: &State, enemy: SideId) {
        let (left, mut done) = (&mut *self.left, 0);
        // Whether a cell leads on, or a step is an improvement, cannot be predicted; so each wave is
        // sifted and then spread by loops with no branch.
        while done < self.found {
            let (wave, mut onward) = (&self.queue[done..self.found], 0);
            if self.open.len() < wave.len() {
                self.open.resize(2 * wave.len(), 0);
            }
            for &cell in wave {
                self.open[onward] = cell;
                onward += usize::from((left[usize::from(cell)] > 1) & !state.zoned(cell, enemy));
            }
            done = self.found;
            if self.queue.len() < done + 6 * onward + 8 {
                self.queue.resize(2 * (done + 6 * onward + 8), 0);
            }
            let mut found = done;
            for &cell in &self.open[..onward] {
                let (here, ways) = (i32::from(left[usize::from(cell)]), ground.ways(cell));
                let (reached, mut added) = (&mut self.queue[found..found + 6], 0);
                for dir in 0..6 {
                    let (to, after) = (ways.to[dir], here - i32::from(ways.cost[dir]));
                    let best = i32::from(left[usize::from(to)]);
                    reached[added] = to;
                    added += usize::from(after > best);
                    left[usize::from(to)] = after.max(best) as u8;
                }
                found += added;
            }
            self.found = found;
        }
    }

    #[inline]
    fn add(&mut self, cell: Cell, left: u8) {
        let best = &mut self.left[usize::from(cell)];
        if left >= *best {
            *best = left + 1;
            if self.found == self.queue.len() {
                self.queue.resize(2 * self.found, 0);
            }
            self.queue[self.found] = cell;
            self.found += 1;
        }
    }
}

impl Margin {
    /// Whether a unit takes orders on this turn, whoever is to play.
    #[inline]
    pub fn takes_orders(&self, state: &State, unit: UnitId) -> bool {
        let counter = state.unit(unit);
        let present = match counter.fate {
            Fate::Fielded => true,
            Fate::Pending => self.piece(unit).arrives <= state.turn,
            Fate::Lost | Fate::Exited => false,
        };
        present && !counter.asleep && !counter.idle
    }

    /// Whether the side to play may activate a unit now.
    #[inline]
    pub fn may_activate(&self, state: &State, unit: UnitId) -> bool {
        let counter = state.unit(unit);
        counter.owner == state.side && !counter.activated && self.takes_orders(state, unit)
    }

    /// Fills `reach` with the cells that a unit can reach.
    pub fn find_reach(&self, state: &State, unit: UnitId, reach: &mut Reach) {
        reach.clear();
        reach.seed(self, state, unit);
        reach.spread(&self.ground, state, state.unit(unit).owner.enemy());
    }

    /// The cells from which a unit, whose reach this is, may leave by an exit.
    pub fn ways_out(&self, state: &State, unit: UnitId, exit: usize, reach: &Reach) -> impl Iterator<Item = Cell> {
        let counter = state.unit(unit);
        let may = self.scenario.exits[exit].side == counter.owner && !counter.turned && self.piece(unit).movement > 0;
        let cells = if may { &self.exits[exit][..] } else { &[] };
        cells.iter().copied().filter(move |&cell| {
            let stands_there = counter.fate == Fate::Fielded && counter.cell == cell;
            stands_there || (reach.left(cell) > Some(0) && !state.zoned(cell, counter.owner.enemy()))
        })
    }

    /// Whether enemy units and zones cover every hex of an exit.
    pub fn is_covered(&self, state: &State, exit: usize) -> bool {
        let enemy = self.scenario.exits[exit].side.enemy();
        self.exits[exit].iter().all(|&cell| state.zoned(cell, enemy) || state.side_at(cell) == Some(enemy))
    }

    /// Gives each cell on which an arrival may be put.
    pub fn entries(&self, state: &State, unit: UnitId, mut each: impl FnMut(Cell)) {
        let (entry, enemy) = (state.unit(unit).cell, state.unit(unit).owner.enemy());
        let free =
            |cell: Cell| self.ground.tile(cell).land && !state.zoned(cell, enemy) && state.side_at(cell) != Some(enemy);
        if free(entry) {
            return each(entry);
        }
        let centre = self.ground.hex(entry);
        for radius in 1..=self.rules.entry_spread {
            let (far, mut any) = (radius as i32, false);
            for (col, row) in (-far..=far).flat_map(|col| (-far..=far).map(move |row| (col, row))) {
                let cell = self.ground.cell(Hex { col: centre.col + col, row: centre.row + row });
                if free(cell) && self.ground.distance(entry, cell) == radius {
                    any = true;
                    each(cell);
                }
            }
            if any {
                return;
            }
        }
    }

    /// The cells to which a unit may retreat.
    pub fn retreats(&self, state: &State, unit: UnitId) -> impl Iterator<Item = Cell> {
        let (counter, mobile) = (state.unit(unit), self.piece(unit).movement > 0);
        self.ground.ways(counter.cell).to.into_iter().filter(move |&to| {
            mobile && to != self.ground.void && state.occupant(to).is_none() && !state.zoned(to, counter.owner.enemy())
        })
    }
}
