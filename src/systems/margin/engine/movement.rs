//! Where a unit can go.

use super::ground::Links;
use super::{Cell, Fate, Ground, Margin, State, UnitId};
use crate::base::Hex;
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
    queue: Vec<Cell>,
    found: usize,
    /// Those of them from which a move can go on.
    open: Vec<Cell>,
}

/// How a unit on the map sets out.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// Where it stands.
    pub cell: Cell,
    /// Its movement points.
    pub movement: u8,
    /// In an enemy zone, a bit for each way by which it may leave.
    pub escapes: Option<u8>,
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
        SPENT.checked_sub(*self.marks.get(usize::from(cell))?)
    }

    /// Forgets every cell.
    pub fn clear(&mut self) {
        for &cell in &self.queue[..self.found] {
            self.marks[usize::from(cell)] = UNREACHED;
        }
        self.found = 0;
    }

    /// Adds a unit's first hexes: where it stands or may enter, and the step that it may always take.
    pub fn seed(&mut self, game: &Margin, state: &State, unit: UnitId) {
        if state.unit(unit).fate == Fate::Pending {
            let left = game.piece(unit).movement.saturating_sub(1);
            game.entries(state, unit, |cell| self.add(&game.ground, cell, left));
        } else {
            self.set_out(&game.ground, game.start_of(state, unit));
        }
    }

    /// [`Self::seed`] for a unit on the map.
    pub fn set_out(&mut self, ground: &Ground, Start { cell, movement, escapes }: Start) {
        self.add(ground, cell, movement);
        let (ways, open) = (ground.ways(cell), if movement == 0 { 0 } else { ground.tile(cell).open });
        // `spread` takes every other first step, but none out of an enemy zone.
        let dear = || (0..6).map(|dir| u8::from(ways.cost[dir] > movement) << dir).sum();
        for dir in members((open & escapes.unwrap_or_else(dear)).into()) {
            self.add(ground, ways.to[dir], movement.saturating_sub(ways.cost[dir]));
        }
    }

    /// Goes on from every cell reached, stopping in those that are `zoned` by the enemy.
    ///
    /// An enemy's own hex needs no test: every way into it starts in its zone.
    pub fn spread(&mut self, ground: &Ground, zoned: impl Fn(Cell) -> bool) {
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
            self.found += step_from(&open[..onward], &ground.links, marks, &mut self.queue[done..]);
        }
    }

    #[inline]
    fn add(&mut self, ground: &Ground, cell: Cell, left: u8) {
        if self.marks.is_empty() {
            self.marks.resize(ground.tiles.len().next_power_of_two(), UNREACHED);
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
fn step_from(cells: &[Cell], links: &[Links], marks: &mut [u8], reached: &mut [Cell]) -> usize {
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
        let enemy = state.unit(unit).owner.enemy();
        reach.spread(&self.ground, |cell| state.zoned(cell, enemy));
    }

    /// How a unit on the map would set out.
    #[inline]
    fn start_of(&self, state: &State, unit: UnitId) -> Start {
        let (cell, enemy) = (state.unit(unit).cell, state.unit(unit).owner.enemy());
        let (held, ways) = (state.neighbours(cell, enemy), self.ground.ways(cell));
        let clear = || (0..6).map(|dir| u8::from(!state.zoned(ways.to[dir], enemy)) << dir).sum::<u8>();
        let escapes = (held != 0).then(|| clear() & !held & self.ground.tile(cell).open);
        Start { cell, movement: self.piece(unit).movement, escapes }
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
