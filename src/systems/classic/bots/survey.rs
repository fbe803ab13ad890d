//! The map as one side sees it while it moves: where the enemy can come, and where friends will stand.

use super::errands::Briefing;
use super::tables::Bearing;
use crate::systems::classic::engine::{UnitIndex, Whereabouts, mark};
use crate::systems::classic::rules::{Handicap, PhaseKind};
use crate::systems::shared::hex::{FAR, HexId, Reach};
use crate::systems::shared::members;

/// What is known of one hex.
#[derive(Clone, Copy, Debug, Default)]
pub struct HexOutlook {
    /// A bit for each enemy that can stand here when it next attacks, the strongest first.
    pub foes: u64,
    /// A bit for each enemy whose way to a prize passes here or next to here.
    pub lanes: u64,
    /// The bits of the units of the squad that can move here.
    pub comers: u64,
    /// What the first unit to stand here gains.
    pub prize: f32,
    /// What is lost if the enemy takes it.
    pub guarded: f32,
    /// The units that will count towards stacking here, as far as is planned.
    pub load: u16,
    /// The friends that will control it.
    pub zones: u16,
    /// Those of them that are sure to, with any that is sure to stand here.
    pub sure_zones: u16,
    /// Hexes to the nearest enemy.
    pub range: u8,
    pub is_unsupplied: bool,
    /// Whether an attack on it is planned.
    pub is_attacked: bool,
}

/// What one side knows as it plans a move.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub hexes: Vec<HexOutlook>,
    /// The attack of the enemies with each bit, in `GRAINS`.
    pub punch: Vec<i64>,
    /// For each of them, how many friends have settled where it could attack them.
    pub quarries: Vec<u32>,
    /// The lanes that one friend bars, and those that two do.
    pub barred: [u64; 2],
    /// The conditions that the enemy's next turn is sure to have.
    pub enemy_shift: i32,
    reach: Reach,
    queue: Vec<HexId>,
}

impl Survey {
    /// Looks at the position afresh.
    pub fn look(&mut self, briefing: Briefing<'_>) {
        let Briefing { bots, state, side, stakes, .. } = briefing;
        self.hexes.clear();
        self.hexes.extend(state.cells.iter().map(|there| HexOutlook {
            load: if there.side == Some(side) { there.load } else { 0 },
            zones: there.zones[side.index()],
            range: u8::MAX,
            ..HexOutlook::default()
        }));
        self.barred = [0; 2];
        let is_coming = |unit: UnitIndex| {
            state.unit(unit).is == Whereabouts::Due && bots.row(unit).arrives.is_some_and(|it| it <= state.turn + 1)
        };
        let mut enemies: Vec<UnitIndex> =
            state.army(side.enemy()).filter(|&it| state.unit(it).is == Whereabouts::OnMap || is_coming(it)).collect();
        enemies.sort_by_key(|&unit| std::cmp::Reverse(bots.rule(unit).attack[usize::from(state.unit(unit).lost)]));
        self.measure_ranges(briefing, &enemies);
        self.foresee(briefing, &enemies);
        self.draw_lanes(briefing, &enemies);
        for prize in stakes.prizes.iter().filter(|_| !briefing.tastes.is_yielding) {
            let Bearing::Objective(objective) = prize.bearing else { continue };
            let cells = &bots.theatre.objectives[objective];
            let is_clear = cells.iter().all(|&cell| !state.has_enemy(side, cell));
            let is_borrowed =
                bots.rules.victory.by_standing && bots.scenario.objectives[objective].holder != Some(side);
            let share = |early: f32| stakes.holding(objective, early);
            let is_threatened =
                |&cell: &HexId| bots.beside(cell).chain([cell]).any(|next| self.hexes[usize::from(next)].foes != 0);
            // An enemy may come by a second move, or through a gap that a fight has opened.
            let alarm = match briefing.menace(prize.bearing).0 {
                _ if cells.iter().any(is_threatened) => 1.0,
                ..=1.0 => 0.3,
                ..=2.0 => 0.05,
                _ => 0.0,
            };
            for &cell in cells {
                let hex = &mut self.hexes[usize::from(cell)];
                hex.prize += if (!prize.is_guarded && is_clear) || is_borrowed {
                    share(briefing.tastes.capture) / cells.len() as f32
                } else {
                    0.0
                };
                hex.guarded += alarm * share(briefing.tastes.garrison) / cells.len() as f32;
            }
        }
        if bots.rules.supply.effect != Handicap::NONE {
            self.hexes
                .iter_mut()
                .zip(bots.supplied_cells(state, side))
                .for_each(|(hex, is_supplied)| hex.is_unsupplied = !is_supplied);
        }
    }

    fn measure_ranges(&mut self, briefing: Briefing<'_>, enemies: &[UnitIndex]) {
        let (bots, mut next) = (briefing.bots, 0);
        self.queue.clear();
        self.queue
            .extend(enemies.iter().map(|&unit| briefing.state.unit(unit).cell).filter(|&cell| cell != bots.void()));
        self.queue.iter().for_each(|&cell| self.hexes[usize::from(cell)].range = 0);
        while let Some(&cell) = self.queue.get(next) {
            next += 1;
            let range = self.hexes[usize::from(cell)].range.saturating_add(1);
            for to in bots.theatre.costs[0].ways(cell).to {
                if range < self.hexes[usize::from(to)].range {
                    self.hexes[usize::from(to)].range = range;
                    self.queue.push(to);
                }
            }
        }
    }

    /// Finds where each enemy can stand by its next combat phase.
    fn foresee(&mut self, briefing: Briefing<'_>, enemies: &[UnitIndex]) {
        let Briefing { bots, state, side, .. } = briefing;
        let sequence = &bots.rules.sequence;
        let turn = state.turn + u32::from(side != bots.rules.first());
        (self.punch, self.quarries) = (vec![0; 64], vec![0; 64]);
        if turn > bots.scenario.schedule.turns {
            return;
        }
        let passing = bots.weather_on(state.turn, None);
        let burdens = bots.burdens((state.conditions & !passing) | bots.weather_on(turn, None));
        let (theirs, combat) = (
            &burdens[side.enemy().index()],
            sequence.iter().position(|it| it.side != side && it.kind == PhaseKind::Combat),
        );
        self.enemy_shift = theirs[0].shift + burdens[side.index()][0].enemy_shift;
        let marches = || {
            (0..combat.unwrap_or(sequence.len())).filter(|&at| {
                sequence[at].side != side && sequence[at].kind == PhaseKind::Move && sequence[at].path.is_none()
            })
        };
        for (at, &unit) in enemies.iter().enumerate() {
            let (trooper, bit) = (state.unit(unit), at * 64 / enemies.len().max(64));
            let burden = &theirs[usize::from(trooper.has(mark::UNSUPPLIED))];
            if trooper.has(mark::IDLE) {
                continue;
            }
            self.punch[bit] = bots.scaled(bots.rule(unit).attack[usize::from(trooper.lost)], burden.attack)
                * i64::from(!burden.no_attacks && combat.is_some());
            let is_held =
                trooper.has(mark::ASLEEP) || (bots.rules.zoc.locked && state.is_zoned(side.enemy(), trooper.cell));
            match marches().find(|&step| bots.acts_in(unit, step) && !is_held) {
                Some(step) => {
                    bots.reach_in(state, unit, step, bots.fresh_start(state, unit, step, burden), &mut self.reach);
                    self.reach.cells().iter().for_each(|&cell| self.hexes[usize::from(cell)].foes |= 1 << bit);
                }
                None => self.hexes[usize::from(trooper.cell)].foes |= 1 << bit,
            }
        }
        self.hexes[usize::from(bots.void())].foes = 0;
    }

    /// Follows each enemy for a while towards the guarded prize that would tempt it most.
    fn draw_lanes(&mut self, briefing: Briefing<'_>, enemies: &[UnitIndex]) {
        const HEXES: usize = 7;
        let Briefing { bots, state, stakes, .. } = briefing;
        for (at, &unit) in enemies
            .iter()
            .enumerate()
            .filter(|(_, it)| state.unit(**it).is == Whereabouts::OnMap && bots.is_mobile(state, **it))
        {
            let mut cell = state.unit(unit).cell;
            let lures = stakes.prizes.iter().filter(|prize| prize.is_guarded).filter_map(|prize| {
                let turns = bots.turns_to(prize.bearing, unit, cell);
                (turns <= stakes.turns_left + 1.0)
                    .then(|| (prize.value / ((0.5 + turns) * (0.5 + turns)), prize.bearing))
            });
            let Some((_, bearing)) = lures.max_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
            let (field, bit) = (bots.field(bearing, bots.rule(unit).class), 1 << (at % 64));
            for _ in 0..HEXES {
                let next = bots.ground_for(unit).ways(cell).to.into_iter().min_by_key(|&to| field[usize::from(to)]);
                let Some(next) = next.filter(|&next| field[usize::from(next)] < field[usize::from(cell)]) else {
                    break;
                };
                cell = next;
                for near in bots.theatre.map.around[usize::from(cell)].into_iter().chain([cell]) {
                    self.hexes[usize::from(near)].lanes |= bit;
                }
            }
        }
    }

    /// Prices the few hexes in which a unit would cut the enemy's supply, or keep the enemy from cutting its own.
    pub fn weigh_supply(&mut self, briefing: Briefing<'_>) {
        const TRIED: usize = 3;
        let Briefing { bots, state, side, stakes, tastes } = briefing;
        let rules = &bots.rules.supply;
        for victim in [side, side.enemy()].into_iter().filter(|&it| bots.rules.needs_phase(it, PhaseKind::Supply)) {
            let is_open = |cell: HexId| bots.is_safe(state, victim, cell, rules.zoc);
            let (lines, field) = (bots.supply_lines(victim, is_open), bots.field(Bearing::Sources(victim.index()), 0));
            let is_vital = |cell: usize| if rules.paths.is_empty() { lines[cell] != FAR } else { lines[cell] == 0 };
            let is_reached = |hex: &HexOutlook| hex.comers != 0 && (victim != side || hex.foes != 0);
            let mut cells: Vec<usize> =
                (0..self.hexes.len()).filter(|&cell| is_reached(&self.hexes[cell]) && is_vital(cell)).collect();
            for _ in 0..TRIED {
                let Some(cut) = cells.iter().map(|&cell| cell as HexId).min_by_key(|&cell| field[usize::from(cell)])
                else {
                    break;
                };
                let apart = |cell: HexId| bots.theatre.map.distance(cut, cell);
                let after = bots.supply_lines(victim, |cell| {
                    is_open(cell) && (apart(cell) > 1 || state.at(cell).side.is_some() && cell != cut)
                });
                let is_cut = |&unit: &UnitIndex| {
                    [&lines, &after].map(|it| it[usize::from(state.unit(unit).cell)] == FAR) == [false, true]
                };
                let harm: f32 = state.on_map(victim).filter(is_cut).map(|unit| stakes.value(state, unit)).sum();
                self.hexes[usize::from(cut)].prize += tastes.supply * harm * if victim == side { 0.5 } else { 1.0 };
                cells.retain(|&cell| apart(cell as HexId) > 2);
            }
        }
    }

    /// Counts a unit in or out of the plans for a hex.
    pub fn post(&mut self, briefing: Briefing<'_>, unit: UnitIndex, cell: HexId, change: i16) {
        let (bots, rule) = (briefing.bots, briefing.bots.rule(unit));
        if cell == bots.void() {
            return;
        }
        let load = &mut self.hexes[usize::from(cell)].load;
        *load = load.wrapping_add_signed(change * i16::from(!rule.stacks_free));
        for dir in members(if rule.has_zoc { bots.theatre.zone_ways[usize::from(cell)].into() } else { 0 }) {
            let zones = &mut self.hexes[usize::from(bots.theatre.map.around[usize::from(cell)][dir])].zones;
            *zones = zones.wrapping_add_signed(change);
        }
    }

    /// Notes that a unit which is counted in a hex will stay there.
    pub fn settle(&mut self, briefing: Briefing<'_>, unit: UnitIndex, cell: HexId) {
        let bots = briefing.bots;
        for dir in members(if bots.rule(unit).has_zoc { bots.theatre.zone_ways[usize::from(cell)].into() } else { 0 }) {
            self.hexes[usize::from(bots.theatre.map.around[usize::from(cell)][dir])].sure_zones += 1;
        }
        let foes = bots.beside(cell).fold(0, |foes, next| foes | self.hexes[usize::from(next)].foes);
        members(foes).for_each(|bit| self.quarries[bit] += 1);
        let hex = &mut self.hexes[usize::from(cell)];
        self.barred = [self.barred[0] | hex.lanes, self.barred[1] | (self.barred[0] & hex.lanes)];
        (hex.prize, hex.guarded, hex.sure_zones) = (0.0, 0.3 * hex.guarded, hex.sure_zones + 1);
    }

    /// Whether there will be room for a unit in a hex.
    #[inline]
    pub fn has_room(&self, briefing: Briefing<'_>, unit: UnitIndex, cell: HexId) -> bool {
        briefing.bots.rule(unit).stacks_free
            || u32::from(self.hexes[usize::from(cell)].load) < briefing.bots.rules.stacking
    }
}
