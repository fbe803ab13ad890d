//! Who may attack whom, and in which column.

use super::{Approach, Assault, Fate, HexId, Margin, MarginState, UnitId};
use crate::systems::shared::members;

/// How an attack's column is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assessment {
    /// The attackers' CS.
    pub attack: u32,
    /// The defender's CS, after any doubling.
    pub defence: u32,
    /// Whether it was doubled.
    pub doubled: bool,
    /// The column that the odds earn.
    pub base: usize,
    /// Columns left for the defender's terrain.
    pub terrain_cover: u32,
    /// Columns left for hexsides.
    pub hexside_cover: u32,
    /// Columns right for flank fire.
    pub flank: u32,
    /// The column rolled in.
    pub column: usize,
}

impl Margin {
    /// The column of an attack on `strength` CS in `cell`; `None` if it is not allowed.
    #[inline]
    pub fn weigh(&self, assault: Assault, strength: u16, cell: HexId) -> Option<Assessment> {
        let (tile, doubled) = (self.ground.tile(cell), assault.shelter.doubles);
        let defence = u32::from(strength) << u32::from(doubled);
        let base = self.rules.combat.column(assault.strength, defence)?;
        let (terrain_cover, hexside_cover) = (u32::from(tile.cover), u32::from(assault.shelter.cover));
        let flank = if assault.firm { u32::from(tile.exposure) } else { 0 };
        let column = self.rules.combat.shifted(base, flank as i32 - (terrain_cover + hexside_cover) as i32)?;
        Some(Assessment {
            attack: assault.strength,
            defence,
            doubled,
            base,
            terrain_cover,
            hexside_cover,
            flank,
            column,
        })
    }

    /// How `unit`, if it stood in `from`, would come at the unit in `target`; `None` if it could not.
    pub fn approach(&self, state: &MarginState, unit: UnitId, from: HexId, target: HexId) -> Option<Approach> {
        let (ground, range) = (&self.ground, self.piece(unit).range);
        let distance = ground.distance(from, target);
        if distance > u32::from(range) {
            return None;
        }
        let firm = ground.tile(from).exposure == 0;
        if let Some(dir) = ground.ways(target).to.iter().position(|&cell| cell == from) {
            return Some(Approach { close: true, shelter: ground.tile(target).shelter[dir], firm });
        }
        let defender = state.occupant(target)?;
        let fires = range > 1 && !self.in_file(state, unit, from) && !self.in_file(state, defender, target);
        fires.then(|| Approach { close: false, shelter: ground.shelter_from(target, from), firm })
    }

    /// Whether `unit`, if it stood in `cell`, would be between two friends on a single-file path.
    #[inline]
    pub fn in_file(&self, state: &MarginState, unit: UnitId, cell: HexId) -> bool {
        let (tile, side) = (self.ground.tile(cell), state.unit(unit).owner);
        let friend = |next: HexId| state.side_at(next) == Some(side) && state.occupant(next) != Some(unit);
        members(tile.file.into()).filter(|&dir| friend(self.ground.around[usize::from(cell)][dir])).count() >= 2
    }

    /// Whether the side to play may still attack a unit this turn.
    #[inline]
    pub fn is_target(&self, state: &MarginState, unit: UnitId) -> bool {
        let counter = state.unit(unit);
        counter.fate == Fate::Fielded && counter.owner != state.side && !counter.fought
    }

    /// The activated units that have yet to attack.
    pub fn ready(&self, state: &MarginState) -> impl Iterator<Item = UnitId> {
        let ready = |unit: &UnitId| state.unit(*unit).fate == Fate::Fielded && !state.unit(*unit).fought;
        state.activated.iter().copied().filter(ready)
    }

    /// Each of those that can attack `target`, and how.
    pub fn attackers(&self, state: &MarginState, target: UnitId) -> impl Iterator<Item = (UnitId, Approach)> {
        let cell = state.unit(target).cell;
        self.ready(state).filter_map(move |unit| Some((unit, self.approach(state, unit, state.unit(unit).cell, cell)?)))
    }

    /// The attack that all of them together would make; `None` if even that is not allowed.
    pub fn all_out(&self, state: &MarginState, target: UnitId) -> Option<Assessment> {
        let add = |assault: Assault, (unit, approach)| assault.with(state.unit(unit).strength, approach);
        let assault = self.attackers(state, target).fold(Assault::default(), add);
        self.weigh(assault, state.unit(target).strength, state.unit(target).cell)
    }

    /// The attack declared so far; `None` if it needs more attackers.
    pub fn declared(&self, state: &MarginState) -> Option<Assessment> {
        self.weigh(state.fight.assault, state.unit(state.fight.target).strength, state.fight.cell)
    }
}
