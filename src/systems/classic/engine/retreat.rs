//! Where a unit may retreat or advance after a fight.

use super::setup::Classic;
use super::state::{ClassicState, Pending, UnitIndex, Whereabouts, Withdrawal};
use crate::model::SideId;
use crate::systems::classic::rules::{Advancers, FriendsInTheWay, ZoneBar};
use crate::systems::shared::hex::HexId;

impl Classic {
    /// Whether a retreat or a line of supply of `side` may enter a hex, where enemy zones count as `bar` says.
    #[inline]
    pub fn is_safe(&self, state: &ClassicState, side: SideId, cell: HexId, bar: ZoneBar) -> bool {
        let is_cancelled =
            || bar == ZoneBar::Ignored || (bar == ZoneBar::UnlessFriend && state.at(cell).side.is_some());
        cell != self.void() && !state.has_enemy(side, cell) && (!state.is_zoned(side, cell) || is_cancelled())
    }

    /// The hexes next to `from` that a retreating unit could enter, whatever friends are there.
    fn ways_back(&self, state: &ClassicState, unit: UnitIndex, from: HexId) -> impl Iterator<Item = HexId> {
        let (side, is_mobile) = (state.unit(unit).owner, self.is_mobile(state, unit));
        let ways = self.ground_for(unit).ways(from).to.into_iter();
        ways.filter(move |&to| {
            is_mobile && self.is_safe(state, side, to, self.rules.retreat.zoc) && !state.clash.pushed_from.contains(&to)
        })
    }

    /// The friend that a retreat into a full hex would push: the weakest that has no part in the fight.
    pub(super) fn pushed_from(&self, state: &ClassicState, cell: HexId, comer: UnitIndex) -> Option<UnitIndex> {
        let clash = &state.clash;
        let is_involved =
            |unit: UnitIndex| clash.parties.iter().flatten().any(|it| it.0 == unit) || clash.guns.contains(&unit);
        let others = state.stack(cell).filter(|&it| it != comer && !is_involved(it) && !self.rule(it).stacks_free);
        others.min_by_key(|&unit| (self.defence_of(state, unit), unit))
    }

    /// Whether a chain of pushes from a full hex can end, without the hexes `used`.
    fn can_push(&self, state: &ClassicState, cell: HexId, comer: UnitIndex, used: &mut Vec<HexId>) -> bool {
        /// A longer chain is not looked for.
        const LONGEST: usize = 64;
        used.push(cell);
        let Some(unit) = self.pushed_from(state, cell, comer).filter(|_| used.len() < LONGEST) else { return false };
        self.ways_back(state, unit, cell)
            .any(|to| !used.contains(&to) && (self.has_room(state, unit, to) || self.can_push(state, to, unit, used)))
    }

    /// The hexes that may be the next of a retreat: those on the shortest whole routes.
    pub fn retreats(&self, state: &ClassicState, retreat: Withdrawal) -> Vec<HexId> {
        let (Withdrawal { unit, origin, left, .. }, friends, map) =
            (retreat, self.rules.retreat.friends, &self.theatre.map);
        let has_room = |cell: HexId| self.has_room(state, unit, cell);
        let onward = |from: HexId| {
            let is_further = move |&to: &HexId| map.distance(origin, to) > map.distance(origin, from);
            self.ways_back(state, unit, from)
                .filter(is_further)
                .filter(|&to| friends != FriendsInTheWay::Block || has_room(to))
        };
        let length = |first: HexId, ends: &dyn Fn(HexId) -> bool| {
            if left <= 1 && ends(first) {
                return Some(1);
            }
            let (mut ring, mut hexes) = (vec![first], 1);
            while !ring.is_empty() && (hexes < u32::from(left) || friends == FriendsInTheWay::Pass) {
                (ring, hexes) = (ring.iter().flat_map(|&cell| onward(cell)).collect(), hexes + 1);
                ring.sort_unstable();
                ring.dedup();
                if hexes >= u32::from(left) && ring.iter().any(|&cell| ends(cell)) {
                    return Some(hexes);
                }
            }
            None
        };
        let shortest = |ends: &dyn Fn(HexId) -> bool| {
            let routes: Vec<(u32, HexId)> =
                onward(state.unit(unit).cell).filter_map(|it| Some((length(it, ends)?, it))).collect();
            let least = routes.iter().map(|route| route.0).min();
            routes.into_iter().filter(|route| Some(route.0) == least).map(|route| route.1).collect::<Vec<_>>()
        };
        match shortest(&has_room) {
            none if none.is_empty() && friends == FriendsInTheWay::Push => {
                shortest(&|cell| self.can_push(state, cell, unit, &mut vec![origin]))
            }
            routes => routes,
        }
    }

    /// The retreats from which the next may be chosen: the one under way, or else any of one side's that are due.
    pub fn due_retreats(&self, state: &ClassicState) -> impl Iterator<Item = Withdrawal> {
        let each =
            state.pending.iter().rev().map_while(|it| if let Pending::Retreat(it) = it { Some(*it) } else { None });
        let top = each.clone().next();
        let is_alone = !state.clash.pushed_from.is_empty()
            || top.is_some_and(|it| it.is_optional || state.unit(it.unit).cell != it.origin);
        each.enumerate().take_while(move |(at, it)| *at == 0 || (!is_alone && !it.is_optional)).map(|(_, it)| it)
    }

    /// Each advance that is open to one party of the clash: the unit, where it ends, and the emptied hex that it enters.
    pub fn advances(&self, state: &ClassicState, party: usize) -> Vec<(UnitIndex, HexId, HexId)> {
        let (clash, rules, mut advances) = (&state.clash, &self.rules.advance, Vec::new());
        if rules.units == Advancers::None || (party == 1 && !rules.defender) {
            return advances;
        }
        let is_left = |cell: HexId| {
            state.at(cell).side.is_none()
                || (rules.units == Advancers::Stack && clash.advanced.iter().any(|it| it.1 == cell))
        };
        let is_taken = |cell: HexId| rules.units == Advancers::One && clash.advanced.iter().any(|it| it.1 == cell);
        for &(unit, from) in &clash.parties[party] {
            let trooper = state.unit(unit);
            if trooper.is != Whereabouts::OnMap || trooper.cell != from || !self.is_mobile(state, unit) {
                continue;
            }
            for &(_, emptied) in clash.parties[1 - party].iter().filter(|it| is_left(it.1) && !is_taken(it.1)) {
                let trail = clash.trails.iter().find(|(_, trail)| rules.along_retreat && trail[0] == emptied);
                let mut here = from;
                for &cell in trail.map_or(std::slice::from_ref(&emptied), |(_, trail)| &trail[..trail.len() - 1]) {
                    if !self.ground_for(unit).ways(here).to.contains(&cell) || state.has_enemy(trooper.owner, cell) {
                        break;
                    }
                    if self.has_room(state, unit, cell)
                        && cell != from
                        && advances.iter().all(|it| (it.0, it.1) != (unit, cell))
                    {
                        advances.push((unit, cell, emptied));
                    }
                    here = cell;
                }
            }
        }
        advances
    }
}
