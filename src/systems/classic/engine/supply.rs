//! Lines of supply, and where replacements may go.

use super::setup::Classic;
use super::state::{ClassicState, UnitIndex, Whereabouts, mark};
use super::theatre::cells_of;
use crate::model::SideId;
use crate::systems::shared::hex::{FAR, HexId};
use crate::systems::shared::members;

impl Classic {
    /// For each cell, the length of its line to a source of `side`, or to a path that leads to one. A line passes only
    /// hexes that are `open`, which its first need not be.
    pub fn supply_lines(&self, side: SideId, is_open: impl Fn(HexId) -> bool) -> Vec<u16> {
        let (theatre, range) = (&self.theatre, self.rules.supply.range.unwrap_or(u32::MAX));
        let mut lengths = vec![FAR; theatre.map.around.len()];
        let sources = &self.sources[side.index()];
        sources.iter().for_each(|&cell| lengths[usize::from(cell)] = 0);
        let mut found: Vec<HexId> = sources.iter().copied().filter(|&cell| is_open(cell)).collect();
        // First along the paths, which is free, and then across country.
        for (ways, step) in [(&theatre.supply_ways, 0), (&theatre.attack_ways, 1)] {
            let mut next = 0;
            while let Some(&cell) = found.get(next) {
                next += 1;
                let length = lengths[usize::from(cell)] + step;
                for dir in members(if u32::from(length) <= range { ways[usize::from(cell)].into() } else { 0 }) {
                    let to = theatre.map.around[usize::from(cell)][dir];
                    if lengths[usize::from(to)] == FAR && theatre.stands[0][usize::from(to)] {
                        let is_open = is_open(to);
                        lengths[usize::from(to)] = if is_open || step > 0 { length } else { FAR };
                        found.extend(is_open.then_some(to));
                    }
                }
            }
        }
        lengths
    }

    /// Whether each cell is in supply for `side`.
    pub fn supplied_cells(&self, state: &ClassicState, side: SideId) -> Vec<bool> {
        if self.sources[side.index()].is_empty() {
            return vec![true; state.cells.len()];
        }
        let lines = self.supply_lines(side, |cell| self.is_safe(state, side, cell, self.rules.supply.zoc));
        lines.into_iter().map(|length| length != FAR).collect()
    }

    /// Plays a supply phase.
    pub(super) fn trace_supply(&self, state: &mut ClassicState, side: SideId) {
        let supplied = self.supplied_cells(state, side);
        for unit in state.units.iter_mut().filter(|unit| unit.owner == side && unit.is == Whereabouts::OnMap) {
            unit.marks =
                (unit.marks & !mark::UNSUPPLIED) | (u16::from(!supplied[usize::from(unit.cell)]) * mark::UNSUPPLIED);
        }
    }

    /// Begins a replacement phase.
    pub(super) fn receive_replacements(&self, state: &mut ClassicState, side: SideId) {
        let (rules, stock) = (&self.rules.replacements[side.index()], state.stock[side.index()]);
        let is_first =
            self.rules.sequence[..state.step].iter().all(|it| (it.side, it.kind) != (side, self.phase(state).kind));
        if is_first {
            state.stock[side.index()] = rules.on(state.turn) + if rules.saved { stock } else { 0 };
        }
        state.supplied = self.supplied_cells(state, side);
        rules.exempt.hexes.iter().for_each(|&hex| state.supplied[usize::from(self.theatre.map.cell(hex))] = true);
    }

    fn may_take_a_step(&self, state: &ClassicState, unit: UnitIndex) -> bool {
        let (trooper, side) = (state.unit(unit), self.phase(state).side);
        trooper.owner == side
            && trooper.lost > 0
            && !trooper.has(mark::ACTED | mark::DEFECTED)
            && state.stock[side.index()] > 0
    }

    /// Whether a unit on the map may take a replacement now.
    pub fn can_restore(&self, state: &ClassicState, unit: UnitIndex) -> bool {
        let trooper = state.unit(unit);
        trooper.is == Whereabouts::OnMap
            && self.may_take_a_step(state, unit)
            && state.supplied[usize::from(trooper.cell)]
    }

    /// The hexes in which an eliminated unit may return now.
    pub fn return_cells(&self, state: &ClassicState, unit: UnitIndex) -> Vec<HexId> {
        let is_held_back = self.rule(unit).starts_in_pool() && self.row(unit).arrives > Some(state.turn);
        if state.unit(unit).is != Whereabouts::Eliminated || is_held_back || !self.may_take_a_step(state, unit) {
            return Vec::new();
        }
        let side = self.phase(state).side;
        let rules = &self.rules.replacements[side.index()];
        let mut cells = cells_of(&self.theatre.map, &rules.places);
        let held = self
            .theatre
            .objectives
            .iter()
            .zip(&state.holders)
            .filter(|(_, it)| rules.in_objectives && **it == Some(side));
        cells.extend(held.flat_map(|(cells, _)| cells).filter(|&&cell| state.supplied[usize::from(cell)]));
        cells.sort_unstable();
        cells.dedup();
        cells.retain(|&cell| {
            self.theatre.stands[self.rule(unit).class][usize::from(cell)] && self.has_room(state, unit, cell)
        });
        cells
    }
}
