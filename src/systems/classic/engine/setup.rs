//! A scenario made ready to play, and the placing and lifting of its units.

use super::state::{
    Burden, Clash, ClassicState, Engagement, NOBODY, Occupants, Pending, Trooper, UnitIndex, Whereabouts, mark,
};
use super::theatre::{Theatre, cells_of};
use crate::model::{Board, Scenario, SideId, Unit};
use crate::play::{Event, Observer, SIDES};
use crate::systems::classic::rules::{ClassicRules, GRAINS, Handicap, Phase, Twelfths, UnitRule, is_of};
use crate::systems::shared::hex::HexId;
use crate::systems::shared::{mask, members};

/// The engine.
#[derive(Clone, Debug)]
pub struct Classic {
    pub scenario: Scenario,
    pub rules: ClassicRules,
    pub theatre: Theatre,
    /// Each side's sources of supply.
    pub sources: [Vec<HexId>; 2],
    /// For each unit, a bit for each phase that its kind of troops may act in.
    phases: Vec<u64>,
    /// For each count, whether each unit is of a kind that it counts.
    pub counted: Vec<Vec<bool>>,
}

impl Classic {
    /// Makes the tables that play needs.
    pub fn new(rules: ClassicRules, scenario: &Scenario, board: &Board) -> Self {
        let (theatre, units) = (Theatre::new(scenario, board, &rules), &scenario.roster.units);
        let acts = |unit: &Unit| {
            mask((0..rules.sequence.len()).filter(|&at| is_of(&rules.sequence[at].types, unit.troop.as_ref())))
        };
        Self {
            sources: rules.sources.each_ref().map(|places| cells_of(&theatre.map, places)),
            phases: units.iter().map(acts).collect(),
            counted: rules
                .counts
                .iter()
                .map(|it| units.iter().map(|unit| is_of(&it.types, unit.troop.as_ref())).collect())
                .collect(),
            scenario: scenario.clone(),
            theatre,
            rules,
        }
    }

    /// A unit's figures.
    #[inline]
    pub fn rule(&self, unit: UnitIndex) -> &UnitRule {
        &self.rules.armies.units[usize::from(unit)]
    }

    /// A unit's row of the unit table.
    pub fn row(&self, unit: UnitIndex) -> &Unit {
        &self.scenario.roster.units[usize::from(unit)]
    }

    /// The phase that is being played.
    #[inline]
    pub fn phase(&self, state: &ClassicState) -> &Phase {
        &self.rules.sequence[state.step]
    }

    /// Whether a unit's kind of troops may act in the phase with the index `step`.
    #[inline]
    pub fn acts_in(&self, unit: UnitIndex, step: usize) -> bool {
        self.phases[usize::from(unit)] >> step & 1 == 1
    }

    /// The cell that is no hex.
    #[inline]
    pub fn void(&self) -> HexId {
        self.theatre.map.void
    }

    /// The game before anything is decided or rolled.
    pub(super) fn opening(&self) -> ClassicState {
        let (scenario, schedule) = (&self.scenario, &self.scenario.schedule);
        let trooper = |(unit, rule): (&Unit, &UnitRule)| {
            let is_in = |group: &String| unit.group.as_ref() == Some(group);
            let asleep = schedule.waiting.iter().any(|it| is_in(&it.group));
            let idle = schedule.defections.iter().any(|it| it.idle && is_in(&it.group));
            Trooper {
                is: if rule.starts_in_pool() { Whereabouts::Eliminated } else { Whereabouts::Due },
                cell: self.void(),
                under: NOBODY,
                owner: rule.side,
                lost: rule.starts_lost,
                marks: (u16::from(asleep) * mark::ASLEEP) | (u16::from(idle) * mark::IDLE),
            }
        };
        let first = self.rules.first();
        let mut state = ClassicState {
            turn: schedule.first_turn(),
            step: 0,
            pending: vec![Pending::Dawn, Pending::SetUp(first), Pending::SetUp(first.enemy())],
            units: scenario.roster.units.iter().zip(&self.rules.armies.units).map(trooper).collect(),
            cells: vec![Occupants { top: NOBODY, load: 0, zones: [0; 2], side: None }; self.theatre.map.around.len()],
            holders: scenario.objectives.iter().map(|objective| objective.holder).collect(),
            running: vec![0; self.rules.counts.len()],
            banked: [0; 2],
            conditions: 0,
            burdens: self.burdens(0),
            stock: [0; 2],
            supplied: Vec::new(),
            woken: vec![false; schedule.waiting.len()],
            defected: vec![false; schedule.defections.len()],
            mover: None,
            moved: 0,
            forming: Engagement::default(),
            declared: Vec::new(),
            clash: Clash::default(),
            outcome: None,
        };
        for (unit, row) in (0..).zip(&scenario.roster.units) {
            if let Some(hex) = row.hex.filter(|_| row.arrives.is_none()) {
                self.put(&mut state, unit, self.theatre.map.cell(hex));
            }
        }
        for objective in 0..scenario.objectives.len() {
            self.review(&mut state, objective, &mut ());
        }
        state
    }

    /// What these conditions do to each side, in supply and out of it.
    pub fn burdens(&self, conditions: u64) -> [[Burden; 2]; 2] {
        let scale = |factor: i64, by: Twelfths| (factor * i64::from(by.0) / 12).min(64 * GRAINS);
        let add = |sum: Burden, effect: &Handicap| Burden {
            movement: scale(sum.movement, effect.movement),
            move_cap: sum.move_cap.min(effect.move_cap.unwrap_or(u32::MAX)),
            one_hex: sum.one_hex || effect.one_hex,
            attack: scale(sum.attack, effect.attack),
            defence: scale(sum.defence, effect.defence),
            shift: sum.shift + effect.shift,
            enemy_shift: sum.enemy_shift + effect.enemy_shift,
            no_attacks: sum.no_attacks || effect.no_attacks,
        };
        let (movement, attack, defence, move_cap) = (GRAINS, GRAINS, GRAINS, u32::MAX);
        let none =
            Burden { movement, move_cap, one_hex: false, attack, defence, shift: 0, enemy_shift: 0, no_attacks: false };
        SIDES.map(|side| {
            let ours = members(conditions)
                .map(|at| &self.rules.conditions[at])
                .filter(|it| it.side.is_none_or(|it| it == side));
            let supplied = ours.map(|condition| &condition.effect).fold(none, add);
            [supplied, add(supplied, &self.rules.supply.effect)]
        })
    }

    /// Whether a hex has no enemy in it, and room for `unit` besides those already there.
    #[inline]
    pub fn has_room(&self, state: &ClassicState, unit: UnitIndex, cell: HexId) -> bool {
        let has_space = self.rule(unit).stacks_free || u32::from(state.at(cell).load) < self.rules.stacking;
        has_space && !state.has_enemy(state.unit(unit).owner, cell)
    }

    /// Puts a unit that is not on the map in a hex.
    pub(super) fn put(&self, state: &mut ClassicState, unit: UnitIndex, cell: HexId) {
        let (owner, under) = (state.unit(unit).owner, state.at(cell).top);
        *state.unit_mut(unit) = Trooper { is: Whereabouts::OnMap, cell, under, ..state.unit(unit) };
        let there = &mut state.cells[usize::from(cell)];
        (there.top, there.side) = (unit, Some(owner));
        there.load += u16::from(!self.rule(unit).stacks_free);
        self.cast_zone(state, unit, owner, cell, 1);
    }

    /// Takes a unit off the map, if it is on it.
    pub(super) fn lift(&self, state: &mut ClassicState, unit: UnitIndex, to: Whereabouts) {
        let Trooper { is, cell, under, owner, .. } = state.unit(unit);
        if is == Whereabouts::OnMap {
            let above = state.stack(cell).find(|&other| state.unit(other).under == unit);
            match above {
                Some(above) => state.unit_mut(above).under = under,
                None => state.cells[usize::from(cell)].top = under,
            }
            let there = &mut state.cells[usize::from(cell)];
            there.side = there.side.filter(|_| there.top != NOBODY);
            there.load -= u16::from(!self.rule(unit).stacks_free);
            self.cast_zone(state, unit, owner, cell, -1);
        }
        *state.unit_mut(unit) = Trooper { is: to, cell: self.void(), under: NOBODY, ..state.unit(unit) };
    }

    fn cast_zone(&self, state: &mut ClassicState, unit: UnitIndex, side: SideId, cell: HexId, change: i16) {
        let ways = if self.rule(unit).has_zoc { self.theatre.zone_ways[usize::from(cell)] } else { 0 };
        for (dir, next) in self.theatre.map.around[usize::from(cell)].into_iter().enumerate() {
            let zones = &mut state.cells[usize::from(next)].zones[side.index() & 1];
            *zones = zones.wrapping_add_signed(change * i16::from(ways >> dir & 1));
        }
    }

    /// Moves a unit to a hex from wherever it is, with all that follows for objectives and for waiting units.
    pub(super) fn shift(&self, state: &mut ClassicState, unit: UnitIndex, to: HexId, observer: &mut impl Observer) {
        let Trooper { cell: from, owner, .. } = state.unit(unit);
        self.lift(state, unit, Whereabouts::Due);
        self.put(state, unit, to);
        for &objective in
            self.theatre.objectives_at[usize::from(to)].iter().chain(&self.theatre.objectives_at[usize::from(from)])
        {
            if self.review(state, objective, observer) && state.holders[objective] == Some(owner) {
                observer.see(Event::Mattered(unit.into()));
            }
        }
        if !state.woken.is_empty() {
            let beside =
                self.theatre.map.around[usize::from(to)].into_iter().filter(|&cell| state.has_enemy(owner, cell));
            let roused: Vec<UnitIndex> = beside.flat_map(|cell| state.stack(cell)).collect();
            roused.into_iter().for_each(|unit| state.unit_mut(unit).marks &= !mark::ASLEEP);
        }
    }

    /// Takes a unit off the map, with all that follows for objectives.
    pub(super) fn remove(
        &self,
        state: &mut ClassicState,
        unit: UnitIndex,
        to: Whereabouts,
        observer: &mut impl Observer,
    ) {
        let from = state.unit(unit).cell;
        self.lift(state, unit, to);
        state.unit_mut(unit).marks &= !(mark::UNSUPPLIED | mark::BOUND);
        for &objective in &self.theatre.objectives_at[usize::from(from)] {
            self.review(state, objective, observer);
        }
    }

    /// Gives an objective to whoever should now hold it, and says whether it changed hands.
    pub(super) fn review(&self, state: &mut ClassicState, objective: usize, observer: &mut impl Observer) -> bool {
        let is_there = |side| self.theatre.objectives[objective].iter().any(|&cell| state.at(cell).side == Some(side));
        let holder = match SIDES.map(is_there) {
            [true, false] => Some(SIDES[0]),
            [false, true] => Some(SIDES[1]),
            _ if self.rules.victory.by_standing => self.scenario.objectives[objective].holder,
            _ => state.holders[objective],
        };
        let has_changed = std::mem::replace(&mut state.holders[objective], holder) != holder;
        holder.filter(|_| has_changed).into_iter().for_each(|side| observer.see(Event::Captured(objective, side)));
        has_changed
    }
}
