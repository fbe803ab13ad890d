//! Who may move, and where to.

use super::setup::Classic;
use super::state::{Burden, ClassicState, SettingOut, UnitIndex, Whereabouts, mark};
use super::theatre::{MOST_PARTS, WHOLE_MOVE};
use crate::model::SideId;
use crate::systems::classic::rules::{GRAINS, PhaseKind, Rounding, Twelfths};
use crate::systems::shared::hex::{CostTable, HexId, Reach};

impl Classic {
    /// `points` multiplied by `factor`, both in the end in `GRAINS`, and rounded as the rules say.
    #[inline]
    pub fn scaled(&self, points: u32, factor: i64) -> i64 {
        let exact = i64::from(points) * factor;
        match self.rules.rounding {
            Rounding::Keep => exact,
            Rounding::Down => exact / GRAINS * GRAINS,
            Rounding::Up => (exact + GRAINS - 1) / GRAINS * GRAINS,
        }
    }

    /// A cost in parts of a movement point.
    #[inline]
    pub fn parts(&self, cost: Twelfths) -> u32 {
        cost.0 / self.theatre.part.0
    }

    /// Whether a unit has any movement points of its own.
    #[inline]
    pub fn is_mobile(&self, state: &ClassicState, unit: UnitIndex) -> bool {
        self.rule(unit).movement[usize::from(state.unit(unit).lost > 0)] > 0
    }

    /// How a unit would start a whole move in the phase with the index `step`, under `burden`.
    #[inline]
    pub fn fresh_start(&self, state: &ClassicState, unit: UnitIndex, step: usize, burden: &Burden) -> SettingOut {
        let (phase, trooper) = (&self.rules.sequence[step], state.unit(unit));
        let own = self.rule(unit).movement[usize::from(trooper.lost > 0)];
        let allowance = if own > 0 { phase.allowance.unwrap_or(own) } else { 0 };
        if phase.path.is_some() {
            return SettingOut { cell: trooper.cell, points: allowance as u8, is_fresh: true, has_free_step: false };
        }
        let grains = self.scaled(allowance, burden.movement).min(i64::from(burden.move_cap) * GRAINS);
        let points = ((grains * 12 / GRAINS) as u32 / self.theatre.part.0).min(MOST_PARTS) as u8;
        SettingOut {
            cell: trooper.cell,
            points: if burden.one_hex { 0 } else { points },
            is_fresh: true,
            has_free_step: (self.rules.one_hex || burden.one_hex)
                && own > 0
                && burden.move_cap > 0
                && burden.movement > 0,
        }
    }

    /// How a unit may now start its move, or go on with it; the error says why it may not.
    pub fn setting_out(&self, state: &ClassicState, unit: UnitIndex) -> Result<SettingOut, &'static str> {
        let (phase, trooper) = (self.phase(state), state.unit(unit));
        if let Some((_, start)) = state.mover.filter(|&(mover, _)| mover == unit) {
            if self.rules.zoc.stop && state.is_zoned(trooper.owner, trooper.cell) {
                return Err("has had to stop in an enemy zone of control");
            }
            let mut reach = Reach::default();
            self.reach(state, unit, start, &mut reach);
            let points = reach.left(trooper.cell).unwrap_or(0);
            return Ok(SettingOut { cell: trooper.cell, points, is_fresh: false, has_free_step: false });
        }
        let is_due = || phase.path.is_none() && self.row(unit).arrives.is_some_and(|turn| turn <= state.turn);
        Err(match trooper.is {
            _ if phase.kind != PhaseKind::Move || trooper.owner != phase.side => "cannot move in this phase",
            Whereabouts::Eliminated | Whereabouts::Gone => "is not on the map",
            Whereabouts::Due if !is_due() => "cannot enter the map yet",
            _ if !self.acts_in(unit, state.step) => "is not of a type that moves in this phase",
            _ if trooper.has(mark::ASLEEP | mark::IDLE) => "takes no orders yet",
            _ if trooper.has(mark::ACTED) => "has already moved in this phase",
            _ if trooper.has(mark::SPENT) || (phase.exclusive && trooper.has(mark::MARCHED)) => {
                "has had its move for this turn"
            }
            _ if phase.limit.is_some_and(|limit| state.moved >= limit) => {
                "cannot move: enough units have, in this phase"
            }
            Whereabouts::OnMap if self.rules.zoc.locked && state.is_zoned(trooper.owner, trooper.cell) => {
                "is locked in an enemy zone of control"
            }
            _ => return Ok(self.fresh_start(state, unit, state.step, state.burden(unit))),
        })
    }

    /// Finds where a unit can go in this phase. Some of those hexes may have no room for it.
    pub fn reach(&self, state: &ClassicState, unit: UnitIndex, start: SettingOut, reach: &mut Reach) {
        self.reach_in(state, unit, state.step, start, reach);
    }

    /// As [`Self::reach`], by the rules of the phase with the index `step`.
    pub fn reach_in(&self, state: &ClassicState, unit: UnitIndex, step: usize, start: SettingOut, reach: &mut Reach) {
        let (side, zoc) = (state.unit(unit).owner, &self.rules.zoc);
        let track = self.rules.sequence[step].path.and_then(|kind| self.theatre.tracks[kind].as_ref());
        let costs = track.unwrap_or(&self.theatre.costs[self.rule(unit).class]);
        let [enter, leave] =
            [zoc.enter, zoc.leave].map(|cost| if track.is_some() || cost.0 == 0 { 0 } else { self.parts(cost) });
        reach.clear();
        if start.cell == self.void() {
            let left = u32::from(start.points).saturating_sub(self.parts(self.rules.arrivals.cost)) as u8;
            self.entries(state, unit).into_iter().for_each(|cell| reach.add(costs, cell, left));
        } else {
            reach.add(costs, start.cell, start.points);
        }
        // Where a zone only stops a unit, the kernel's quicker search can take every step but the first.
        let (mut next, is_plain) = (0, zoc.stop && enter == 0);
        while let Some(&cell) = reach.cells().get(next).filter(|_| next == 0 || !is_plain) {
            next += 1;
            let (left, is_zoned) = (u32::from(reach.left(cell).unwrap_or(0)), state.is_zoned(side, cell));
            let is_first = start.is_fresh && cell == start.cell;
            if !is_first && (left == 0 || (is_zoned && zoc.stop)) {
                continue;
            }
            let (ways, leaving) = (costs.ways(cell), if is_zoned { leave } else { 0 });
            for (to, cost) in ways.to.into_iter().zip(ways.cost) {
                if u32::from(cost) > left && !is_first {
                    continue;
                }
                let into_zone = state.is_zoned(side, to);
                let cost_in_all = u32::from(cost) + leaving + if into_zone { enter } else { 0 };
                let is_free =
                    || is_first && to != self.void() && (start.has_free_step || (cost == WHOLE_MOVE && left > 0));
                if (cost_in_all <= left || is_free())
                    && !state.has_enemy(side, to)
                    && (zoc.zone_to_zone || !(is_zoned && into_zone))
                {
                    reach.add(costs, to, left.saturating_sub(cost_in_all) as u8);
                }
            }
        }
        if is_plain {
            reach.spread(costs, |cell| state.is_zoned(side, cell) | state.has_enemy(side, cell));
            reach.retain(|cell| !state.has_enemy(side, cell));
        }
    }

    /// The hexes that a unit's row gives for setting up or arriving.
    pub fn home_cells(&self, unit: UnitIndex) -> Vec<HexId> {
        let own = || self.row(unit).hex.map(|hex| self.theatre.map.cell(hex)).into_iter().collect();
        self.rule(unit).area.map_or_else(own, |area| self.theatre.areas[area].clone())
    }

    /// The hexes by which an arrival may enter now.
    pub fn entries(&self, state: &ClassicState, unit: UnitIndex) -> Vec<HexId> {
        let (side, map, rules) = (state.unit(unit).owner, &self.theatre.map, &self.rules.arrivals);
        let is_free = |&cell: &HexId| {
            self.theatre.stands[self.rule(unit).class][usize::from(cell)]
                && !state.has_enemy(side, cell)
                && (rules.into_zoc || !state.is_zoned(side, cell))
        };
        let own = self.home_cells(unit);
        let free: Vec<HexId> = own.iter().copied().filter(is_free).collect();
        if !free.is_empty() || !rules.nearest {
            return free;
        }
        let is_on_rim = |cell: &HexId| map.around[usize::from(*cell)].contains(&map.void);
        let keeps_to_rim = own.iter().all(is_on_rim);
        let others = (0..map.void).filter(|cell| !keeps_to_rim || is_on_rim(cell)).filter(is_free);
        let others: Vec<(Option<u32>, HexId)> =
            others.map(|cell| (own.iter().map(|&it| map.distance(it, cell)).min(), cell)).collect();
        let least = others.iter().map(|&(distance, _)| distance).min();
        others.into_iter().filter(|&(distance, _)| Some(distance) == least).map(|(_, cell)| cell).collect()
    }

    /// Whether a unit that stands in an exit, with this much of its move left, can leave.
    pub fn can_leave(&self, state: &ClassicState, side: SideId, start: SettingOut) -> bool {
        let leaving = if state.is_zoned(side, start.cell) { self.parts(self.rules.zoc.leave) } else { 0 };
        self.phase(state).path.is_none()
            && (start.has_free_step || u32::from(start.points) >= self.parts(Twelfths::ONE) + leaving)
    }

    /// Whether a unit may use the exit with this index at all.
    pub fn may_use_exit(&self, state: &ClassicState, unit: UnitIndex, exit: usize) -> bool {
        self.scenario.exits[exit].side == state.unit(unit).owner && !state.unit(unit).has(mark::DEFECTED)
    }

    /// An arrival that may not wait and has yet to enter, with a hex that has room for it.
    pub fn overdue(&self, state: &ClassicState) -> Option<(UnitIndex, HexId)> {
        let (side, mut reach) = (self.phase(state).side, Reach::default());
        let due =
            state.army(side).filter(|&unit| !self.rules.arrivals.may_wait && state.unit(unit).is == Whereabouts::Due);
        due.into_iter().find_map(|unit| {
            self.reach(state, unit, self.setting_out(state, unit).ok()?, &mut reach);
            reach.cells().iter().find(|&&cell| self.has_room(state, unit, cell)).map(|&cell| (unit, cell))
        })
    }

    /// The table of steps that a unit can take when it retreats or advances.
    #[inline]
    pub fn ground_for(&self, unit: UnitIndex) -> &CostTable {
        &self.theatre.costs[self.rule(unit).class]
    }
}
