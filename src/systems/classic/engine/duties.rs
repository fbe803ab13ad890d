//! Compulsory combat: who must fight, and groupings that would leave somebody unable to.

use super::setup::Classic;
use super::state::{ClassicState, Engagement, UnitIndex, mark};
use crate::systems::classic::rules::Compulsion;
use crate::systems::shared::hex::{HexId, opposite};
use crate::systems::shared::members;

/// Those who must fight, and could not if some attack were made.
#[derive(Debug, Default)]
pub struct Stranded {
    /// Attackers with nobody left to attack.
    pub units: Vec<UnitIndex>,
    /// Defending hexes with nobody left to attack them.
    pub hexes: Vec<HexId>,
}

impl Stranded {
    pub fn is_empty(&self) -> bool {
        self.units.is_empty() && self.hexes.is_empty()
    }
}

impl Classic {
    /// The neighbours of `cell` from which an enemy of `side` controls it.
    #[inline]
    pub fn pinning(
        &self,
        state: &ClassicState,
        side: crate::model::SideId,
        cell: HexId,
    ) -> impl Iterator<Item = HexId> {
        let (theatre, around) = (&self.theatre, self.theatre.map.around[usize::from(cell)]);
        let pins = move |&dir: &usize| {
            state.has_enemy(side, around[dir])
                && theatre.zone_ways[usize::from(around[dir])] >> opposite(dir) & 1 == 1
                && state.stack(around[dir]).any(|unit| self.rule(unit).has_zoc)
        };
        members(theatre.attack_ways[usize::from(cell)].into()).filter(pins).map(move |dir| around[dir])
    }

    /// Fixes the contacts as a combat phase starts.
    pub(super) fn bind(&self, state: &mut ClassicState) {
        let (side, compulsory, mut bound) = (self.phase(state).side, self.rules.fights.compulsory, Vec::new());
        for unit in state.on_map(side).filter(|&unit| compulsory != Compulsion::None && self.can_attack(state, unit)) {
            let before = bound.len();
            bound.extend(self.pinning(state, side, state.unit(unit).cell).flat_map(|cell| state.stack(cell)));
            if compulsory == Compulsion::All && bound.len() > before {
                bound.push(unit);
            }
        }
        bound.into_iter().for_each(|unit| state.unit_mut(unit).marks |= mark::BOUND);
    }

    /// The units that must still attack.
    pub fn bound_units(&self, state: &ClassicState) -> impl Iterator<Item = UnitIndex> {
        let all = 0..state.units.len() as UnitIndex;
        all.filter(move |&unit| state.unit(unit).has(mark::BOUND) && self.can_attack(state, unit))
    }

    /// The hexes that must still be attacked.
    pub fn bound_hexes(&self, state: &ClassicState) -> Vec<HexId> {
        let (enemy, mut hexes) = (self.phase(state).side.enemy(), Vec::new());
        let is_owed = |marks: u16| marks & (mark::BOUND | mark::TARGETED) == mark::BOUND;
        for unit in state.units.iter().filter(|unit| is_owed(unit.marks) && unit.owner == enemy) {
            if !hexes.contains(&unit.cell) {
                hexes.push(unit.cell);
            }
        }
        hexes
    }

    /// The units next to a hex that are free to attack it, once `made` has been.
    fn closers(&self, state: &ClassicState, hex: HexId, made: &Engagement) -> impl Iterator<Item = UnitIndex> {
        let near = self.beside(hex).flat_map(|cell| state.stack(cell));
        near.filter(move |unit| self.can_attack(state, *unit) && !made.attackers.contains(unit))
    }

    /// Who would be left with a duty and no way to do it, if `made` were the next attack.
    ///
    /// Contacts in which nobody is alone can always be split into fights. A hex with no close attacker needs a gun of
    /// its own, from among those with no enemy next to them.
    pub fn stranded(&self, state: &ClassicState, made: &Engagement) -> Stranded {
        if self.rules.fights.compulsory == Compulsion::None {
            return Stranded::default();
        }
        let side = self.phase(state).side;
        let is_open = |hex: HexId| self.is_target(state, side, hex) && !made.hexes.contains(&hex);
        let is_apart =
            |unit: &UnitIndex| !made.attackers.contains(unit) && !self.beside(state.unit(*unit).cell).any(is_open);
        let has_no_shot =
            |&unit: &UnitIndex| self.rule(unit).range < 2 || !self.targets(state, unit).into_iter().any(is_open);
        let units = self.bound_units(state).filter(is_apart).filter(has_no_shot).collect();
        let mut hexes = self.bound_hexes(state);
        hexes.retain(|&hex| is_open(hex) && self.closers(state, hex, made).next().is_none());
        if !hexes.is_empty() {
            let guns =
                state.on_map(side).filter(|&it| self.rule(it).range > 1 && self.can_attack(state, it)).filter(is_apart);
            let mut aims: Vec<(UnitIndex, Option<HexId>)> = guns.map(|gun| (gun, None)).collect();
            hexes.retain(|&hex| !self.find_gun(state, hex, &mut aims, &mut Vec::new()));
        }
        Stranded { units, hexes }
    }

    /// Aims a gun at `hex`, re-aiming others if that frees one.
    fn find_gun(
        &self,
        state: &ClassicState,
        hex: HexId,
        aims: &mut [(UnitIndex, Option<HexId>)],
        tried: &mut Vec<usize>,
    ) -> bool {
        (0..aims.len()).any(|at| {
            let (gun, aim) = aims[at];
            if tried.contains(&at) || !self.bombards(state, gun, state.unit(gun).cell, hex) {
                return false;
            }
            tried.push(at);
            let is_free = aim.is_none_or(|other| self.find_gun(state, other, aims, tried));
            if is_free {
                aims[at].1 = Some(hex);
            }
            is_free
        })
    }

    /// Frees those whose contact the last fight has broken.
    pub(super) fn release(&self, state: &mut ClassicState) {
        let Stranded { mut units, hexes } = self.stranded(state, &Engagement::default());
        units.extend(hexes.into_iter().flat_map(|hex| state.stack(hex)));
        units.into_iter().for_each(|unit| state.unit_mut(unit).marks &= !mark::BOUND);
    }

    /// An attack that does some duty and strands nobody; `None` when no duty is left.
    pub fn dutiful_attack(&self, state: &ClassicState) -> Option<Engagement> {
        if self.rules.fights.compulsory == Compulsion::None {
            return None;
        }
        let (bound, nothing) = (self.bound_hexes(state), Engagement::default());
        let wanted = || self.bound_units(state).find_map(|unit| self.targets(state, unit).first().copied());
        let hex = bound.first().copied().or_else(wanted)?;
        let completed = |attackers: Vec<UnitIndex>, hexes: Vec<HexId>| {
            let mut fight = Engagement { attackers, hexes };
            fight.attackers.extend(self.stranded(state, &fight).units);
            (!fight.attackers.is_empty() && self.stranded(state, &fight).is_empty()).then_some(fight)
        };
        let led_by = |unit: UnitIndex| {
            let is_its_own =
                |it: &HexId| bound.contains(it) && self.closers(state, *it, &nothing).all(|other| other == unit);
            let own: Vec<HexId> = self.beside(state.unit(unit).cell).filter(is_its_own).collect();
            completed(vec![unit], if own.is_empty() { vec![hex] } else { own })
        };
        let is_gun = |&it: &UnitIndex| self.can_attack(state, it) && self.bombards(state, it, state.unit(it).cell, hex);
        completed(Vec::new(), vec![hex]).or_else(|| self.closers(state, hex, &nothing).find_map(led_by)).or_else(|| {
            state.on_map(self.phase(state).side).filter(is_gun).find_map(|gun| completed(vec![gun], vec![hex]))
        })
    }

    /// The pairs of a unit and a hex that make up `fight`, in an order in which each may join.
    pub fn joinings(&self, state: &ClassicState, fight: &Engagement) -> Vec<(UnitIndex, HexId)> {
        let cell = |unit: UnitIndex| state.unit(unit).cell;
        let is_close = |&unit: &UnitIndex| self.theatre.touches(cell(unit), fight.hexes[0]);
        let lead = fight.attackers.iter().copied().find(is_close).unwrap_or(fight.attackers[0]);
        let aimed = |unit: UnitIndex| {
            let struck = fight.hexes.iter().copied().find(|&hex| self.bombards(state, unit, cell(unit), hex));
            (unit, struck.unwrap_or(fight.hexes[0]))
        };
        let others = fight.attackers.iter().copied().filter(|&unit| unit != lead).map(aimed);
        fight.hexes.iter().map(|&hex| (lead, hex)).chain(others).collect()
    }
}
