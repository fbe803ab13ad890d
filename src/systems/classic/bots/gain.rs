//! What an attack is expected to gain.

use std::borrow::Cow;

use super::errands::Briefing;
use crate::systems::classic::engine::{UnitIndex, mark};
use crate::systems::classic::rules::{BelowTable, Casualties, FriendsInTheWay, ZoneBar};
use crate::systems::shared::hex::HexId;

/// What one party of a fight has to lose.
#[derive(Clone, Copy, Debug, Default)]
struct Wager {
    /// The value of all its units.
    all: f32,
    /// That of its cheapest step.
    step: f32,
    steps: u32,
    /// The same two in printed strength.
    strength: f32,
    step_strength: f32,
    /// The value of those that could not retreat.
    trapped: f32,
}

impl Wager {
    fn add(&mut self, briefing: Briefing<'_>, unit: UnitIndex, strengths: [u32; 3], is_trapped: bool) {
        let Briefing { bots, state, stakes, .. } = briefing;
        let (value, step, lost) = (stakes.value(state, unit), stakes.step_value(state, unit), state.unit(unit).lost);
        if self.steps == 0 || step < self.step {
            (self.step, self.step_strength) =
                (step, (strengths[usize::from(lost)] - strengths[usize::from(lost) + 1]) as f32);
        }
        self.all += value;
        self.steps += u32::from(bots.rule(unit).steps - lost);
        self.strength += strengths[usize::from(lost)] as f32;
        self.trapped += if !is_trapped {
            0.0
        } else if bots.rules.retreat.trapped_dies {
            value
        } else {
            step
        };
    }

    /// The value and the strength of some losses, and whether they are everything.
    fn toll(&self, loses: Casualties) -> (f32, f32, bool) {
        match loses {
            Casualties::Steps(steps) if steps < self.steps => {
                (steps as f32 * self.step, steps as f32 * self.step_strength, false)
            }
            _ => (self.all, self.strength, true),
        }
    }

    /// What a retreat adds to losses of this value.
    fn rout(&self, lost: f32, ground: f32) -> f32 {
        (self.trapped + ground * self.all) * (1.0 - lost / self.all.max(f32::EPSILON)).max(0.0)
    }
}

impl Briefing<'_> {
    /// Whether a unit in `cell` could not retreat `hexes`, where `is_barred` says which hexes its enemy holds or controls.
    pub fn is_trapped(self, unit: UnitIndex, cell: HexId, hexes: u32, is_barred: impl Fn(HexId) -> bool) -> bool {
        let Briefing { bots, state, .. } = self;
        let (owner, rules, ground) = (state.unit(unit).owner, &bots.rules.retreat, bots.ground_for(unit));
        let is_open = |to: HexId| {
            let is_friendly = state.at(to).side == Some(owner);
            to != bots.void()
                && !(is_friendly && rules.friends == FriendsInTheWay::Block && !bots.has_room(state, unit, to))
                && ((is_friendly && rules.zoc != ZoneBar::Bars)
                    || (rules.zoc == ZoneBar::Ignored && state.at(to).side.is_none())
                    || !is_barred(to))
        };
        let leads_on = |next: HexId| {
            ground.ways(next).to.into_iter().any(|to| is_open(to) && bots.theatre.map.distance(cell, to) > 1)
        };
        !bots.is_mobile(state, unit)
            || !ground.ways(cell).to.into_iter().any(|next| is_open(next) && (hexes < 2 || leads_on(next)))
    }

    /// What it is worth to drive the enemy from one hex of an objective. Only the last of them takes it.
    fn storming(self, objective: usize) -> f32 {
        let Briefing { bots, state, side, stakes, tastes } = self;
        let cells = &bots.theatre.objectives[objective];
        if state.holders[objective] != Some(side) && cells.iter().filter(|&&it| state.has_enemy(side, it)).count() == 1
        {
            stakes.holding(objective, tastes.capture)
        } else {
            stakes.objectives[objective] * tastes.garrison / cells.len() as f32
        }
    }

    /// The gain of an attack on `hexes` by units in the hexes given with them; `None` if it is forbidden.
    /// `is_barred` says where the defenders could not retreat.
    pub fn gain(
        self,
        attackers: &[(UnitIndex, HexId)],
        hexes: &[HexId],
        is_barred: impl Fn(HexId) -> bool + Copy,
    ) -> Option<f32> {
        let Briefing { bots, state, side, stakes, tastes } = self;
        let (appraisal, crt) = (bots.appraise(state, attackers, hexes), &bots.rules.crt);
        let Some(column) = appraisal.column else { return (crt.below != BelowTable::Forbidden).then_some(0.0) };
        let chances = match appraisal.modifier {
            0 => Cow::Borrowed(&bots.chances[column]),
            modifier => Cow::Owned(crt.chances(column, modifier)),
        };
        let may_recoil = chances.iter().any(|&(result, _)| crt.results[result].attacker.retreats > 0);
        let (mut ours, mut theirs, mut prize) = (Wager::default(), Wager::default(), 0.0);
        let close = || attackers.iter().filter(|it| bots.theatre.map.distance(it.1, hexes[0]) == 1);
        for &(unit, cell) in close() {
            let is_trapped = may_recoil
                && self.is_trapped(unit, cell, 1, |to| state.has_enemy(side, to) || state.is_zoned(side, to));
            ours.add(self, unit, bots.rule(unit).attack, is_trapped);
        }
        for &hex in hexes {
            let is_trapped =
                bots.longest_retreat > 0 && self.is_trapped(state.at(hex).top, hex, bots.longest_retreat, is_barred);
            for unit in state.stack(hex).filter(|&unit| !state.unit(unit).has(mark::FOUGHT)) {
                theirs.add(self, unit, bots.rule(unit).defence, is_trapped);
            }
            let objectives = bots.theatre.objectives_at[usize::from(hex)].iter().filter(|_| ours.steps > 0);
            prize += objectives.map(|&it| self.storming(it)).sum::<f32>();
        }
        let matching = |strength: f32| {
            let one_step = close().filter(|it| {
                let (attack, lost) = (bots.rule(it.0).attack, usize::from(state.unit(it.0).lost));
                (attack[lost] - attack[lost + 1]) as f32 >= strength
            });
            let several = 1.2 * strength * ours.all / ours.strength.max(1.0);
            one_step.map(|it| stakes.step_value(state, it.0)).reduce(f32::min).unwrap_or(several.min(ours.all))
        };
        let thrift = tastes.thrift / (1.0 + tastes.nerve * (stakes.zeal - 1.0).max(0.0));
        let worth = |&(result, chance): &(usize, f32)| {
            let (attacker, defender) = (crt.results[result].attacker, crt.results[result].defender);
            let (mut won, strength, is_wiped) = theirs.toll(defender.loses);
            let mut paid =
                if attacker.loses == Casualties::Match { matching(strength) } else { ours.toll(attacker.loses).0 };
            let can_follow = attacker.retreats == 0 && paid < ours.all;
            won += if defender.retreats > 0 { theirs.rout(won, tastes.ground) } else { 0.0 };
            won += if can_follow && (is_wiped || defender.retreats > 0) { prize } else { 0.0 };
            paid += if attacker.retreats > 0 { ours.rout(paid, 0.5 * tastes.ground) } else { 0.0 };
            chance * (if tastes.is_yielding { -won } else { won } - thrift * paid)
        };
        Some(chances.iter().map(worth).sum())
    }
}
