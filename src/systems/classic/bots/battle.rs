//! Planning a combat phase: who attacks whom, with soak-offs where combat is compulsory.

use super::errands::{Briefing, Errands};
use crate::systems::classic::engine::{Engagement, UnitIndex, mark};
use crate::systems::shared::hex::HexId;
use crate::systems::shared::members;

/// The value of a grouping that the rules do not allow.
const ILLEGAL: f32 = -1e6;

/// A hex that can be attacked.
struct Quarry {
    hex: HexId,
    is_owed: bool,
    /// The bits of those who can attack it.
    reachers: u64,
    /// The bits of those who can from close by.
    close: u64,
    /// The bits of those who are to.
    attackers: u64,
    /// The value of each set of attackers that has been tried.
    tried: Vec<(u64, f32)>,
}

/// Units and hexes that are linked by contact.
struct Melee<'a> {
    briefing: Briefing<'a>,
    units: Vec<UnitIndex>,
    /// The bits of those who must attack.
    bound: u64,
    quarries: Vec<Quarry>,
    placed: Vec<(UnitIndex, HexId)>,
}

/// The attacks that are worth making or must be made, the last first.
pub fn plan(briefing: Briefing<'_>, errands: &Errands) -> Vec<Engagement> {
    let Briefing { bots, state, side, .. } = briefing;
    let owed = bots.bound_hexes(state);
    let ready = state.on_map(side).filter(|&unit| bots.can_attack(state, unit)).map(|unit| {
        let (mut targets, is_peaceful) = (bots.targets(state, unit), errands.of[usize::from(unit)].is_peaceful);
        targets.retain(|hex| !is_peaceful || owed.contains(hex) || state.unit(unit).has(mark::BOUND));
        (unit, targets)
    });
    let mut ready: Vec<(UnitIndex, Vec<HexId>)> = ready.filter(|(_, targets)| !targets.is_empty()).collect();
    let mut fights = Vec::new();
    while !ready.is_empty() {
        let mut melee = Melee { briefing, units: Vec::new(), bound: 0, quarries: Vec::new(), placed: Vec::new() };
        let mut next = Some(0);
        while let Some(at) = next.filter(|_| melee.units.len() < 64) {
            let (unit, targets) = ready.swap_remove(at);
            melee.enlist(unit, &targets, &owed);
            next = ready.iter().position(|(_, targets)| melee.quarries.iter().any(|it| targets.contains(&it.hex)));
        }
        melee.sort_out(&mut fights);
    }
    fights.sort_by(|a, b| a.0.total_cmp(&b.0));
    fights.into_iter().map(|(_, fight)| fight).collect()
}

impl Melee<'_> {
    fn enlist(&mut self, unit: UnitIndex, targets: &[HexId], owed: &[HexId]) {
        let (Briefing { bots, state, .. }, bit) = (self.briefing, 1 << self.units.len());
        self.units.push(unit);
        self.bound |= if state.unit(unit).has(mark::BOUND) { bit } else { 0 };
        for &hex in targets {
            let at = self.quarries.iter().position(|it| it.hex == hex).unwrap_or_else(|| {
                self.quarries.push(Quarry {
                    hex,
                    is_owed: owed.contains(&hex),
                    reachers: 0,
                    close: 0,
                    attackers: 0,
                    tried: Vec::new(),
                });
                self.quarries.len() - 1
            });
            self.quarries[at].reachers |= bit;
            self.quarries[at].close |= if bots.theatre.touches(state.unit(unit).cell, hex) { bit } else { 0 };
        }
    }

    fn gain(&mut self, attackers: u64, hexes: &[HexId]) -> f32 {
        let (briefing @ Briefing { state, side, .. }, units) = (self.briefing, &self.units);
        self.placed.clear();
        self.placed.extend(members(attackers).map(|at| (units[at], state.unit(units[at]).cell)));
        let is_barred = |cell: HexId| state.has_enemy(side.enemy(), cell) || state.is_zoned(side.enemy(), cell);
        briefing.gain(&self.placed, hexes, is_barred).unwrap_or(ILLEGAL)
    }

    /// The value of an attack on one hex, which is not made if it need not be and would lose.
    fn value(&mut self, at: usize, attackers: u64) -> f32 {
        let quarry = &self.quarries[at];
        if attackers == 0 {
            return 0.0;
        } else if let Some(&(_, value)) = quarry.tried.iter().find(|it| it.0 == attackers) {
            return value;
        }
        let (floor, hex) = (if quarry.is_owed || attackers & self.bound != 0 { ILLEGAL } else { 0.0 }, quarry.hex);
        let value = self.gain(attackers, &[hex]).max(floor);
        self.quarries[at].tried.push((attackers, value));
        value
    }

    /// The value of the present grouping. A hex that is owed an attack and has none joins the fight that it harms
    /// least; `joined` gets each such pair, the host first.
    fn total(&mut self, joined: &mut Vec<(usize, usize)>) -> f32 {
        let count = self.quarries.len();
        let mut total: f32 = (0..count).map(|at| self.value(at, self.quarries[at].attackers)).sum();
        joined.clear();
        for orphan in 0..count {
            if !self.quarries[orphan].is_owed || self.quarries[orphan].attackers != 0 {
                continue;
            }
            let mut best = (ILLEGAL, orphan);
            for host in 0..count {
                let Quarry { hex, attackers, close, .. } = self.quarries[host];
                if attackers & close == 0 || attackers & self.quarries[orphan].close != attackers & close {
                    continue;
                }
                let mut hexes = vec![hex];
                hexes.extend(joined.iter().filter(|it| it.0 == host).map(|it| self.quarries[it.1].hex));
                let before = if hexes.len() == 1 { self.value(host, attackers) } else { self.gain(attackers, &hexes) };
                hexes.push(self.quarries[orphan].hex);
                let change = self.gain(attackers, &hexes) - before;
                if change > best.0 {
                    best = (change, host);
                }
            }
            total += best.0;
            joined.extend((best.1 != orphan).then_some((best.1, orphan)));
        }
        total
    }

    /// Gives the best target all that can reach it, and so on down; then moves one unit at a time while that helps.
    fn sort_out(&mut self, fights: &mut Vec<(f32, Engagement)>) {
        const PASSES: usize = 3;
        let (count, mut left, mut joined) = (self.quarries.len(), u64::MAX, Vec::new());
        loop {
            let open = (0..count).filter(|&at| self.quarries[at].reachers & left != 0).collect::<Vec<_>>();
            let values = open.into_iter().map(|at| (self.value(at, self.quarries[at].reachers & left), at));
            let Some((_, at)) = values.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            self.quarries[at].attackers = self.quarries[at].reachers & left;
            left &= !self.quarries[at].attackers;
        }
        let mut best = self.total(&mut joined);
        for _ in 0..PASSES {
            let before = best;
            for bit in (0..self.units.len()).map(|unit| 1 << unit) {
                // `count` stands for taking no part.
                for to in 0..=count {
                    let from = self.quarries.iter().position(|it| it.attackers & bit != 0).unwrap_or(count);
                    if to == from || self.quarries.get(to).map_or(self.bound & bit != 0, |it| it.reachers & bit == 0) {
                        continue;
                    }
                    let flip = |quarries: &mut [Quarry]| {
                        [from, to].into_iter().filter(|&at| at < count).for_each(|at| quarries[at].attackers ^= bit)
                    };
                    flip(&mut self.quarries);
                    let total = self.total(&mut joined);
                    if total > best + 1e-4 { best = total } else { flip(&mut self.quarries) }
                }
            }
            if best == before {
                break;
            }
        }
        self.total(&mut joined);
        for at in 0..count {
            let Quarry { hex, attackers, is_owed, .. } = self.quarries[at];
            let others = joined.iter().filter(|it| it.0 == at).map(|it| self.quarries[it.1].hex);
            let (hexes, value): (Vec<HexId>, _) =
                ([hex].into_iter().chain(others).collect(), self.value(at, attackers));
            if attackers != 0 && (value > 0.0 || is_owed || attackers & self.bound != 0 || hexes.len() > 1) {
                fights.push((
                    value,
                    Engagement { attackers: members(attackers).map(|it| self.units[it]).collect(), hexes },
                ));
            }
        }
    }
}
