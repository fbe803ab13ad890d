//! Where a unit can go.

use super::{Fate, HexId, Margin, MarginState, UnitId};
use crate::base::Hex;
use crate::model::SideId;
use crate::systems::shared::hex::{Reach, Start};

impl Margin {
    /// Whether a unit takes orders on this turn, whoever is to play.
    #[inline]
    pub fn takes_orders(&self, state: &MarginState, unit: UnitId) -> bool {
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
    pub fn may_activate(&self, state: &MarginState, unit: UnitId) -> bool {
        let counter = state.unit(unit);
        counter.owner == state.side && !counter.activated && self.takes_orders(state, unit)
    }

    /// Fills `reach` with the cells that a unit can reach.
    pub fn find_reach(&self, state: &MarginState, unit: UnitId, reach: &mut Reach) {
        reach.clear();
        self.seed_reach(state, unit, reach);
        let enemy = state.unit(unit).owner.enemy();
        reach.spread(&self.ground.costs, |cell| state.zoned(cell, enemy));
    }

    /// Adds a unit's first hexes to `reach`: where it stands or may enter, and the step that it may always take.
    pub fn seed_reach(&self, state: &MarginState, unit: UnitId, reach: &mut Reach) {
        if state.unit(unit).fate == Fate::Pending {
            let left = self.piece(unit).movement.saturating_sub(1);
            self.entries(state, unit, |cell| reach.add(&self.ground.costs, cell, left));
        } else {
            reach.set_out(&self.ground.costs, self.start_of(state, unit));
        }
    }

    /// How a unit on the map would set out.
    #[inline]
    fn start_of(&self, state: &MarginState, unit: UnitId) -> Start {
        let (cell, enemy) = (state.unit(unit).cell, state.unit(unit).owner.enemy());
        let (held, ways) = (state.neighbours(cell, enemy), self.ground.ways(cell));
        let clear = || (0..6).map(|dir| u8::from(!state.zoned(ways.to[dir], enemy)) << dir).sum::<u8>();
        let escapes = (held != 0).then(|| clear() & !held & self.ground.tile(cell).open);
        Start { cell, movement: self.piece(unit).movement, escapes }
    }

    /// The cells from which a unit, whose reach this is, may leave by an exit.
    pub fn ways_out(
        &self,
        state: &MarginState,
        unit: UnitId,
        exit: usize,
        reach: &Reach,
    ) -> impl Iterator<Item = HexId> {
        let counter = state.unit(unit);
        let may = self.scenario.exits[exit].side == counter.owner && !counter.turned && self.piece(unit).movement > 0;
        let cells = if may { &self.exits[exit][..] } else { &[] };
        cells.iter().copied().filter(move |&cell| {
            let stands_there = counter.fate == Fate::Fielded && counter.cell == cell;
            stands_there || (reach.left(cell) > Some(0) && !state.zoned(cell, counter.owner.enemy()))
        })
    }

    /// Whether enemy units, zones and batteries cover every hex of an exit.
    pub fn is_covered(&self, state: &MarginState, exit: usize) -> bool {
        let enemy = self.scenario.exits[exit].side.enemy();
        let is_held = |cell| state.zoned(cell, enemy) || state.side_at(cell) == Some(enemy);
        self.exits[exit].iter().all(|&cell| is_held(cell) || self.is_under_fire(state, cell, enemy))
    }

    /// Whether a battery of `side` covers a cell of an exit.
    pub fn is_under_fire(&self, state: &MarginState, cell: HexId, side: SideId) -> bool {
        self.batteries.iter().any(|&unit| {
            let gun = state.unit(unit);
            let reaches = || self.ground.distance(gun.cell, cell) <= u32::from(self.piece(unit).range);
            gun.owner == side && gun.fate == Fate::Fielded && reaches()
        })
    }

    /// Gives each cell on which an arrival may be put.
    pub fn entries(&self, state: &MarginState, unit: UnitId, mut each: impl FnMut(HexId)) {
        let (entry, enemy) = (state.unit(unit).cell, state.unit(unit).owner.enemy());
        let free = |cell: HexId| {
            self.ground.tile(cell).land && !state.zoned(cell, enemy) && state.side_at(cell) != Some(enemy)
        };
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
    pub fn retreats(&self, state: &MarginState, unit: UnitId) -> impl Iterator<Item = HexId> {
        let (counter, mobile) = (state.unit(unit), self.piece(unit).movement > 0);
        self.ground.ways(counter.cell).to.into_iter().filter(move |&to| {
            mobile && to != self.ground.void && state.occupant(to).is_none() && !state.zoned(to, counter.owner.enemy())
        })
    }
}
