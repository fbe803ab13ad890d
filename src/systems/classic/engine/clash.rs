//! Settling one attack: the roll, the losses, and the retreats.

use super::setup::Classic;
use super::state::{Clash, ClassicState, Engagement, Pending, UnitIndex, Whereabouts, Withdrawal, mark};
use crate::model::SideId;
use crate::play::{Event, Observer};
use crate::systems::classic::rules::{Casualties, FriendsInTheWay, GRAINS};
use crate::systems::shared::hex::HexId;

/// The index of the attackers among a clash's parties.
pub const ATTACKERS: usize = 0;
/// That of the defenders.
pub const DEFENDERS: usize = 1;

impl Classic {
    /// The side of one party of the clash.
    pub fn side_of(&self, state: &ClassicState, party: usize) -> SideId {
        if party == ATTACKERS { self.phase(state).side } else { self.phase(state).side.enemy() }
    }

    /// The units of one party that are still on the map.
    pub fn survivors(&self, state: &ClassicState, party: usize) -> impl Iterator<Item = UnitIndex> + Clone {
        state.clash.parties[party].iter().map(|it| it.0).filter(|&unit| state.unit(unit).is == Whereabouts::OnMap)
    }

    /// Begins an attack with those who are still there to make it and to meet it.
    pub(super) fn engage(&self, state: &mut ClassicState, mut fight: Engagement, observer: &mut impl Observer) {
        let side = self.phase(state).side;
        state.pending.push(Pending::Lull);
        let now = &*state;
        let cell = |unit: UnitIndex| now.unit(unit).cell;
        fight.hexes.retain(|&hex| now.has_enemy(side, hex) && now.stack(hex).any(|it| !now.unit(it).has(mark::FOUGHT)));
        let is_close = |&unit: &UnitIndex| fight.hexes.iter().any(|&hex| self.theatre.touches(cell(unit), hex));
        let is_in_range = |unit: UnitIndex| fight.hexes.iter().any(|&hex| self.bombards(now, unit, cell(unit), hex));
        let is_ready = |unit: UnitIndex| now.unit(unit).is == Whereabouts::OnMap && !now.unit(unit).has(mark::SILENCED);
        let attackers =
            fight.attackers.iter().copied().filter(|&unit| is_ready(unit) && (is_close(&unit) || is_in_range(unit)));
        let placed: Vec<(UnitIndex, HexId)> = attackers.map(|unit| (unit, cell(unit))).collect();
        if placed.is_empty() {
            return;
        }
        let appraisal = self.appraise(now, &placed, &fight.hexes);
        let defenders: Vec<_> =
            fight.hexes.iter().flat_map(|&hex| now.stack(hex).map(move |unit| (unit, hex))).collect();
        let multiplier = |&(_, hex): &(UnitIndex, HexId)| {
            self.protection(side.enemy(), hex, placed.iter().map(|it| it.1)).multiply.0
        };
        state.clash = Clash {
            guns: placed.iter().map(|it| it.0).filter(|unit| !is_close(unit)).collect(),
            multipliers: if self.rules.fights.exchange_modified {
                defenders.iter().map(multiplier).collect()
            } else {
                Vec::new()
            },
            parties: [placed.iter().copied().filter(|it| is_close(&it.0)).collect(), defenders],
            column: appraisal.column.unwrap_or(0),
            modifier: appraisal.modifier,
            ..Clash::default()
        };
        for at in 0..state.clash.parties[DEFENDERS].len() {
            let unit = state.clash.parties[DEFENDERS][at].0;
            state.unit_mut(unit).marks = (state.unit(unit).marks | mark::TARGETED | mark::FOUGHT) & !mark::ASLEEP;
            observer.see(Event::Mattered(unit.into()));
        }
        placed.iter().for_each(|it| observer.see(Event::Mattered(it.0.into())));
        fight.hexes.iter().for_each(|&hex| observer.see(Event::Fight(self.theatre.map.hex(hex))));
        state.pending.extend(appraisal.column.map(|_| Pending::Die));
    }

    /// Lines up what a roll brings: the defender's losses, the attacker's, and then their retreats in the same order.
    pub(super) fn roll(&self, state: &mut ClassicState, total: u8) {
        let crt = &self.rules.crt;
        let result = &crt.results[crt.result(state.clash.column, i32::from(total) + state.clash.modifier)];
        let parties = [(ATTACKERS, result.attacker), (DEFENDERS, result.defender)];
        state.pending.push(Pending::Aftermath);
        state.pending.extend(
            parties
                .iter()
                .filter(|(_, it)| it.retreats > 0)
                .map(|(party, it)| Pending::Retreats(*party, it.retreats as u8)),
        );
        state.pending.extend(parties.map(|(party, it)| match it.loses {
            Casualties::All => Pending::Steps(party, u32::MAX),
            Casualties::Steps(steps) => Pending::Steps(party, steps),
            Casualties::Match => Pending::Match,
        }));
    }

    /// What a unit with `lost` steps gone weighs in an exchange, in `GRAINS`.
    pub fn exchange_weight(&self, state: &ClassicState, unit: UnitIndex, lost: u8) -> i64 {
        let (rule, burden, lost) = (self.rule(unit), state.burden(unit), usize::from(lost));
        let defender = state.clash.parties[DEFENDERS].iter().position(|it| it.0 == unit);
        match (defender, self.rules.fights.exchange_modified) {
            (Some(at), true) => {
                self.scaled(rule.defence[lost], burden.defence) * i64::from(state.clash.multipliers[at]) / 12
            }
            (Some(_), false) => i64::from(rule.defence[lost]) * GRAINS,
            (None, true) => self.scaled(rule.attack[lost], burden.attack),
            (None, false) => i64::from(rule.attack[lost]) * GRAINS,
        }
    }

    /// Takes a step of the result from a unit of the clash.
    pub(super) fn take_step(&self, state: &mut ClassicState, unit: UnitIndex, observer: &mut impl Observer) {
        let (lost, is_attacker) = (state.unit(unit).lost, state.unit(unit).owner == self.phase(state).side);
        let weight = self.exchange_weight(state, unit, lost) - self.exchange_weight(state, unit, lost + 1);
        state.clash.unmatched += if is_attacker { -weight } else { weight };
        self.wound(state, unit, 1, observer);
    }

    /// Takes steps from a unit, and eliminates it if it has no more.
    pub(super) fn wound(&self, state: &mut ClassicState, unit: UnitIndex, steps: u8, observer: &mut impl Observer) {
        let (before, all) = (state.unit(unit).lost, self.rule(unit).steps);
        let lost = before.saturating_add(steps).min(all);
        self.tally(state, unit, [before, lost], None, observer);
        state.unit_mut(unit).lost = lost;
        if lost == all {
            self.remove(state, unit, Whereabouts::Eliminated, observer);
        }
    }

    /// Lines up the retreat of each unit of one party.
    pub(super) fn order_retreats(&self, state: &mut ClassicState, party: usize, left: u8) {
        let owner = self.side_of(state, party);
        let chooser = if self.rules.retreat.by_winner { owner.enemy() } else { owner };
        let retreat = |unit: UnitIndex, chooser, is_optional| {
            Pending::Retreat(Withdrawal { unit, origin: state.unit(unit).cell, left, chooser, is_optional })
        };
        let guns = state.clash.guns.iter().filter(|_| party == ATTACKERS && self.rules.fights.bombarder_may_retreat);
        let mut all: Vec<Pending> = self.survivors(state, party).map(|unit| retreat(unit, chooser, false)).collect();
        all.extend(guns.map(|&gun| retreat(gun, owner, true)));
        state.pending.extend(all.into_iter().rev());
    }

    /// Plays one hex of a retreat.
    pub(super) fn fall_back(&self, state: &mut ClassicState, unit: UnitIndex, to: HexId, observer: &mut impl Observer) {
        let at = state.pending.iter().rposition(|it| matches!(it, Pending::Retreat(it) if it.unit == unit));
        let Some(Pending::Retreat(retreat)) = at.map(|at| state.pending.remove(at)) else { return };
        let (left, has_room) = (retreat.left.saturating_sub(1), self.has_room(state, unit, to));
        let clash = &mut state.clash;
        match clash.trails.iter_mut().find(|(_, trail)| trail[0] == retreat.origin) {
            Some((first, trail)) if *first == unit => trail.push(to),
            None if self.rules.advance.along_retreat && clash.pushed_from.is_empty() => {
                clash.trails.push((unit, vec![retreat.origin, to]))
            }
            _ => {}
        }
        self.shift(state, unit, to, observer);
        let pushes = left == 0 && !has_room && self.rules.retreat.friends == FriendsInTheWay::Push;
        if let Some(friend) = pushes.then(|| self.pushed_from(state, to, unit)).flatten() {
            state.clash.pushed_from.extend([retreat.origin, to]);
            state.unit_mut(friend).marks |= u16::from(!self.rules.retreat.pushed_may_attack) * mark::SILENCED;
            state.pending.push(Pending::Retreat(Withdrawal {
                unit: friend,
                origin: to,
                left: 1,
                is_optional: false,
                ..retreat
            }));
        } else if left > 0 || !has_room {
            state.pending.push(Pending::Retreat(Withdrawal { left, is_optional: false, ..retreat }));
        } else {
            state.clash.pushed_from.clear();
        }
    }

    /// Deals with a unit that has no route for its retreat.
    pub(super) fn trap(&self, state: &mut ClassicState, retreat: Withdrawal, observer: &mut impl Observer) {
        let is_astray = state.unit(retreat.unit).cell != retreat.origin || !state.clash.pushed_from.is_empty();
        if !retreat.is_optional {
            let steps = if self.rules.retreat.trapped_dies || is_astray { u8::MAX } else { retreat.left };
            self.wound(state, retreat.unit, steps, observer);
        }
        state.clash.pushed_from.clear();
    }
}
