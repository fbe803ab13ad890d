//! Who may attack whom, and at what odds.

use super::setup::Classic;
use super::state::{ClassicState, Engagement, UnitIndex, Whereabouts, mark};
use crate::model::SideId;
use crate::systems::classic::rules::{PhaseKind, Protection};
use crate::systems::shared::hex::HexId;
use crate::systems::shared::members;

/// An attack worked out as far as the roll. Strengths are in `GRAINS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appraisal {
    pub attack: i64,
    /// With the ground's multipliers.
    pub defence: i64,
    /// The column before any shift; `None` below the table.
    pub base: Option<usize>,
    /// Columns to the left for the ground.
    pub cover: i32,
    /// Columns to the right for conditions and supply.
    pub shift: i32,
    /// What is added to the roll.
    pub modifier: i32,
    /// The column that is rolled on.
    pub column: Option<usize>,
}

impl Classic {
    /// A unit's attack as things stand, in `GRAINS`.
    #[inline]
    pub fn attack_of(&self, state: &ClassicState, unit: UnitIndex) -> i64 {
        self.scaled(self.rule(unit).attack[usize::from(state.unit(unit).lost)], state.burden(unit).attack)
    }

    /// Its defence likewise, before the ground is counted.
    #[inline]
    pub fn defence_of(&self, state: &ClassicState, unit: UnitIndex) -> i64 {
        self.scaled(self.rule(unit).defence[usize::from(state.unit(unit).lost)], state.burden(unit).defence)
    }

    /// Whether a unit could attack in the phase with the index `step`, if it were in place.
    #[inline]
    pub fn is_combatant(&self, state: &ClassicState, unit: UnitIndex, step: usize) -> bool {
        let trooper = state.unit(unit);
        self.rule(unit).attack[usize::from(trooper.lost)] > 0
            && !trooper.has(mark::ASLEEP | mark::IDLE)
            && !state.burden(unit).no_attacks
            && self.acts_in(unit, step)
    }

    /// Whether a unit may still attack in this phase.
    #[inline]
    pub fn can_attack(&self, state: &ClassicState, unit: UnitIndex) -> bool {
        let (trooper, phase) = (state.unit(unit), self.phase(state));
        trooper.is == Whereabouts::OnMap
            && trooper.owner == phase.side
            && phase.kind == PhaseKind::Combat
            && !trooper.has(mark::ACTED | mark::SILENCED)
            && self.is_combatant(state, unit, state.step)
    }

    /// Whether a hex holds an enemy of `side` that has not been attacked in this phase.
    #[inline]
    pub fn is_target(&self, state: &ClassicState, side: SideId, cell: HexId) -> bool {
        state.has_enemy(side, cell) && state.stack(cell).any(|unit| !state.unit(unit).has(mark::TARGETED))
    }

    /// The hexes that a unit in `cell` can attack from close by, whatever is in them.
    #[inline]
    pub fn beside(&self, cell: HexId) -> impl Iterator<Item = HexId> + use<> {
        let around = self.theatre.map.around[usize::from(cell)];
        members(self.theatre.attack_ways[usize::from(cell)].into()).map(move |dir| around[dir])
    }

    /// Whether a unit in `from` could bombard `target`.
    pub fn bombards(&self, state: &ClassicState, unit: UnitIndex, from: HexId, target: HexId) -> bool {
        let range = self.rule(unit).range;
        range > 1
            && self.theatre.map.distance(from, target) <= range
            && !self.theatre.touches(from, target)
            && (self.rules.fights.bombards_in_zoc || !state.is_zoned(state.unit(unit).owner, from))
            && self.theatre.sees(from, target)
    }

    /// Every hex that a unit could attack now, from close by or by bombardment.
    pub fn targets(&self, state: &ClassicState, unit: UnitIndex) -> Vec<HexId> {
        let (side, cell) = (state.unit(unit).owner, state.unit(unit).cell);
        let mut targets: Vec<HexId> = self.beside(cell).filter(|&it| self.is_target(state, side, it)).collect();
        if self.rule(unit).range > 1 {
            let tops = state.on_map(side.enemy()).filter(|&it| state.at(state.unit(it).cell).top == it);
            let far = tops.map(|it| state.unit(it).cell).filter(|&it| self.bombards(state, unit, cell, it));
            targets.extend(far.filter(|&it| self.is_target(state, side, it)));
        }
        targets
    }

    /// Whether a unit and a hex may be added to the attack that is being made up.
    pub fn may_join(&self, state: &ClassicState, unit: UnitIndex, target: HexId) -> Result<(), &'static str> {
        let (forming, cell) = (&state.forming, state.unit(unit).cell);
        let is_new = !forming.hexes.contains(&target);
        if !self.can_attack(state, unit) {
            return Err("cannot attack now");
        } else if !self.is_target(state, self.phase(state).side, target) {
            return Err("finds no enemy there that has yet to be attacked");
        } else if !is_new && forming.attackers.contains(&unit) {
            return Err("is already in this attack");
        } else if !self.theatre.touches(cell, target) && !self.bombards(state, unit, cell, target) {
            return Err("cannot reach that hex");
        } else if is_new && !forming.hexes.is_empty() && !self.rules.fights.several_hexes {
            return Err("cannot add a second hex to this attack");
        }
        let hexes = || forming.hexes.iter().copied().chain(is_new.then_some(target));
        let touched =
            |&unit: &UnitIndex| hexes().filter(|&hex| self.theatre.touches(state.unit(unit).cell, hex)).count();
        let (count, mut attackers) = (hexes().count(), forming.attackers.iter().chain([&unit]));
        if attackers.clone().any(|unit| ![0, count].contains(&touched(unit))) {
            Err("cannot join: each close attacker must be next to every defending hex")
        } else if count > 1 && attackers.all(|unit| touched(unit) == 0) {
            Err("cannot join: bombardment alone strikes one hex")
        } else {
            Ok(())
        }
    }

    /// What protects a defender of `side` in `target` from attackers in these hexes.
    #[inline]
    pub fn protection(&self, side: SideId, target: HexId, from: impl Iterator<Item = HexId>) -> Protection {
        let theatre = &self.theatre;
        let crossed = from.filter_map(|cell| {
            let dir =
                theatre.direction(cell, target).filter(|dir| theatre.attack_ways[usize::from(cell)] >> dir & 1 == 1)?;
            Some(theatre.hexsides[theatre.crossed[usize::from(cell)][dir] as usize][side.index()])
        });
        let hex = theatre.protection[usize::from(target)][side.index()];
        match crossed.reduce(Protection::least) {
            None | Some(Protection::NONE) => hex,
            Some(hexside) if self.rules.fights.terrain_adds => hex.plus(hexside),
            Some(hexside) => hex.best(hexside),
        }
    }

    /// Works out an attack on `hexes` by these units, each from the hex given with it.
    pub fn appraise(&self, state: &ClassicState, attackers: &[(UnitIndex, HexId)], hexes: &[HexId]) -> Appraisal {
        let side = state.unit(attackers[0].0).owner;
        let attack = attackers.iter().map(|&(unit, _)| self.attack_of(state, unit)).sum();
        let (mut defence, mut best, mut is_cut_off) = (0, None::<Protection>, false);
        for &hex in hexes {
            let protection = self.protection(side.enemy(), hex, attackers.iter().map(|&(_, cell)| cell));
            for unit in state.stack(hex).filter(|&unit| !state.unit(unit).has(mark::FOUGHT)) {
                defence += self.defence_of(state, unit) * i64::from(protection.multiply.0) / 12;
                is_cut_off |= state.unit(unit).has(mark::UNSUPPLIED);
            }
            best = Some(best.map_or(protection, |best| best.best(protection)));
        }
        let is_short = attackers.iter().any(|&(unit, _)| state.unit(unit).has(mark::UNSUPPLIED));
        let shift = state.burdens[side.index()][usize::from(is_short)].shift
            + state.burdens[side.enemy().index()][usize::from(is_cut_off)].enemy_shift;
        let (Protection { cover, roll: modifier, .. }, crt) = (best.unwrap_or(Protection::NONE), &self.rules.crt);
        let base = crt.column(attack, defence, attackers.len());
        Appraisal {
            attack,
            defence,
            base,
            cover,
            shift,
            modifier,
            column: base.and_then(|it| crt.shifted(it, shift - cover)),
        }
    }

    /// As [`Self::appraise`], with each unit where it stands.
    pub fn appraisal_of(&self, state: &ClassicState, fight: &Engagement) -> Appraisal {
        let placed: Vec<_> = fight.attackers.iter().map(|&unit| (unit, state.unit(unit).cell)).collect();
        self.appraise(state, &placed, &fight.hexes)
    }
}
