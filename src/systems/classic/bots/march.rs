//! Planning a move phase: first the attacks that are worth setting up, and then a place for every other unit.

use super::errands::{Briefing, Errands, whereabouts};
use super::station::Scout;
use super::survey::Survey;
use super::tables::Bearing;
use crate::systems::classic::engine::{ClassicAction, SettingOut, UnitIndex, Whereabouts};
use crate::systems::classic::rules::{Compulsion, PhaseKind};
use crate::systems::shared::hex::{HexId, Reach};
use crate::systems::shared::members;

/// One unit of a squad.
struct Mover<'a> {
    unit: UnitIndex,
    /// The void if it has yet to enter.
    from: HexId,
    /// Where its reach lies in the squad's list of cells.
    cells: std::ops::Range<usize>,
    scout: Scout<'a>,
    /// Its score in the best place that it has without attacking.
    idle: f32,
    /// The exit that it is to leave by, and the hex from which it can.
    way_out: Option<(usize, HexId)>,
}

/// An attack that could be set up.
#[derive(Clone, Debug, Default)]
struct Thrust {
    /// Indices into the squad, each with its hex.
    members: Vec<(usize, HexId)>,
    /// What it gains over leaving them idle.
    gain: f32,
}

/// Up to 64 units that are planned together, the strongest first.
pub struct MarchPlan<'a, 's> {
    briefing: Briefing<'a>,
    survey: &'s mut Survey,
    movers: Vec<Mover<'a>>,
    cells: Vec<HexId>,
    /// The bits of those that have no place yet.
    free: u64,
    /// The bits of those that may attack.
    fighters: u64,
    /// The bits of those that cannot leave their hexes.
    rooted: u64,
    /// The index of the combat phase that is being prepared for, and whether the enemy moves before it.
    combat: Option<(usize, bool)>,
    /// Each move with what it gains.
    moves: Vec<(f32, ClassicAction)>,
}

/// The actions of a move phase, the last first.
pub fn plan(briefing: Briefing<'_>, errands: &Errands, survey: &mut Survey, reach: &mut Reach) -> Vec<ClassicAction> {
    let Briefing { bots, state, side, .. } = briefing;
    let starts = state.army(side).map(|unit| (unit, bots.setting_out(state, unit).ok().filter(|start| start.is_fresh)));
    let mut units: Vec<_> =
        starts.filter(|(unit, start)| start.is_some() || state.unit(*unit).is == Whereabouts::OnMap).collect();
    let phase = bots.phase(state);
    let is_on_path = |cell: HexId| {
        phase.path.and_then(|kind| bots.theatre.tracks[kind].as_ref()).is_none_or(|it| it.open[usize::from(cell)] != 0)
    };
    if !units.iter().any(|(_, start)| start.is_some_and(|start| is_on_path(start.cell))) {
        return Vec::new();
    }
    survey.look(briefing);
    if units.len() > 64 {
        units.sort_by_key(|&(unit, _)| whereabouts(bots, state, unit));
    }
    let mut moves = Vec::new();
    for squad in units.chunks_mut(64) {
        squad.sort_by_key(|&(unit, _)| std::cmp::Reverse(bots.attack_of(state, unit)));
        let mut plan = MarchPlan::new(briefing, errands, squad, survey, reach);
        plan.leave();
        plan.set_up_attacks();
        plan.station_the_rest();
        moves.append(&mut plan.moves);
    }
    if phase.limit.is_some() || phase.exclusive {
        keep_the_best(briefing, &mut moves);
    }
    moves.into_iter().rev().map(|(_, action)| action).collect()
}

/// Where only a few may move, or a move rules out another, those that gain most go, if they have room now.
fn keep_the_best(briefing: Briefing<'_>, moves: &mut Vec<(f32, ClassicAction)>) {
    let Briefing { bots, state, tastes, .. } = briefing;
    let (phase, mut taken) = (bots.phase(state), Vec::new());
    let mut room = phase.limit.map_or(u32::MAX, |limit| limit - state.moved);
    moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut movers = Vec::new();
    moves.retain(|&(gain, action)| match action {
        ClassicAction::Move(unit, cell) => {
            let is_worth_it =
                !phase.exclusive || phase.path.is_none() || gain > tastes.pull * bots.worth[usize::from(unit)][0];
            let goes = room > 0 && is_worth_it && bots.has_room(state, unit, cell) && !taken.contains(&cell);
            room -= u32::from(goes);
            taken.extend(goes.then_some(cell));
            movers.extend(goes.then_some(unit));
            goes
        }
        ClassicAction::Exit(unit, exit) if !movers.contains(&unit) => {
            let goes = room > 0 && bots.theatre.exits[usize::from(exit)].contains(&state.unit(unit).cell);
            room -= u32::from(goes);
            goes
        }
        _ => true,
    });
}

impl<'a, 's> MarchPlan<'a, 's> {
    fn new(
        briefing: Briefing<'a>,
        errands: &Errands,
        squad: &[(UnitIndex, Option<SettingOut>)],
        survey: &'s mut Survey,
        reach: &mut Reach,
    ) -> Self {
        let Briefing { bots, state, side, stakes, .. } = briefing;
        let sequence = &bots.rules.sequence;
        let ours = |kind| {
            (0..sequence.len()).filter(move |&at| {
                sequence[at].side == side && sequence[at].kind == kind && sequence[at].path.is_none()
            })
        };
        let soon = ours(PhaseKind::Combat).find(|&at| at > state.step).map(|at| (at, false));
        let combat = soon.or(ours(PhaseKind::Combat).next().filter(|_| stakes.turns_left > 0.0).map(|at| (at, true)));
        let mut plan = Self {
            briefing,
            survey,
            movers: Vec::new(),
            cells: Vec::new(),
            free: 0,
            fighters: 0,
            rooted: 0,
            combat,
            moves: Vec::new(),
        };
        plan.survey.hexes.iter_mut().for_each(|hex| hex.comers = 0);
        for (at, &(unit, start)) in squad.iter().enumerate() {
            let (errand, from, first) = (errands.of[usize::from(unit)], state.unit(unit).cell, plan.cells.len());
            let mut way_out = None;
            match start.filter(|_| !errand.stays) {
                Some(start) => {
                    bots.reach(state, unit, start, reach);
                    plan.cells.extend(reach.cells());
                    if let Some(Bearing::Exit(exit)) = errand.bearing.filter(|_| errand.leaves) {
                        let can_leave = |&cell: &HexId| match reach.left(cell) {
                            _ if cell == from => bots.can_leave(state, side, start),
                            Some(_) if bots.rules.zoc.stop && state.is_zoned(side, cell) => false,
                            left => left.is_some_and(|points| {
                                bots.can_leave(
                                    state,
                                    side,
                                    SettingOut { cell, points, is_fresh: false, has_free_step: false },
                                )
                            }),
                        };
                        way_out = bots.theatre.exits[exit].iter().copied().find(can_leave).map(|cell| (exit, cell));
                    }
                }
                None => plan.cells.extend((from != bots.void()).then_some(from)),
            }
            plan.cells[first..].iter().for_each(|&cell| plan.survey.hexes[usize::from(cell)].comers |= 1 << at);
            let moves_in = |steps: std::ops::Range<usize>| {
                ours(PhaseKind::Move).any(|it| steps.contains(&it) && bots.acts_in(unit, it))
            };
            // A unit that will move again before it can attack has no need to close now.
            let attacks = combat.is_some_and(|(step, is_later)| {
                bots.is_combatant(state, unit, step) && !moves_in(if is_later { 0..step } else { state.step + 1..step })
            });
            let is_rooted = plan.cells[first..] == [from];
            let is_willing = !errand.is_peaceful && (!errand.leaves || is_rooted);
            plan.fighters |= u64::from(attacks && is_willing) << at;
            plan.rooted |= u64::from(is_rooted) << at;
            plan.free |= 1 << at;
            let scout = Scout::new(briefing, unit, errand, !moves_in(state.step + 1..sequence.len()), 2);
            plan.movers.push(Mover { unit, from, cells: first..plan.cells.len(), scout, idle: 0.0, way_out });
        }
        plan.survey.weigh_supply(briefing);
        members(plan.rooted).for_each(|at| plan.survey.settle(briefing, plan.movers[at].unit, plan.movers[at].from));
        plan
    }

    /// Whether this side's attacks come before the enemy moves.
    fn fights_now(&self) -> bool {
        matches!(self.combat, Some((_, false)))
    }

    fn leave(&mut self) {
        for at in 0..self.movers.len() {
            let Mover { unit, from, way_out: Some((exit, cell)), .. } = self.movers[at] else { continue };
            self.survey.post(self.briefing, unit, from, -1);
            self.moves.extend((cell != from).then_some((f32::MAX, ClassicAction::Move(unit, cell))));
            self.moves.push((f32::MAX, ClassicAction::Exit(unit, exit as u8)));
            self.free &= !(1 << at);
        }
    }

    /// The best place for a mover that does not attack, and its score.
    fn best_place(&mut self, at: usize) -> Option<(f32, HexId)> {
        let (mover, fights) = (&self.movers[at], self.fights_now());
        self.survey.post(self.briefing, mover.unit, mover.from, -1);
        let best = mover.scout.best(self.survey, &self.cells[mover.cells.clone()], fights);
        self.survey.post(self.briefing, mover.unit, mover.from, 1);
        best
    }

    fn send(&mut self, at: usize, cell: HexId, score: f32) {
        let Mover { unit, from, ref scout, .. } = self.movers[at];
        self.free &= !(1 << at);
        if cell != from {
            let phase = self.briefing.bots.phase(self.briefing.state);
            let is_ranked = from != self.briefing.bots.void() && (phase.limit.is_some() || phase.exclusive);
            self.survey.post(self.briefing, unit, from, -1);
            let gain = if is_ranked {
                score - scout.hope(self.survey, from) + scout.fear(self.survey, from)
            } else {
                f32::MAX
            };
            self.survey.post(self.briefing, unit, cell, 1);
            self.moves.push((gain, ClassicAction::Move(unit, cell)));
        }
        if self.rooted >> at & 1 == 0 {
            self.survey.settle(self.briefing, unit, cell);
        }
    }

    /// Places those nearest the enemy first, so that the others form up on them.
    fn station_the_rest(&mut self) {
        let mut rest: Vec<usize> = members(self.free & !self.rooted).collect();
        rest.sort_by_key(|&at| self.survey.hexes[usize::from(self.movers[at].from)].range);
        for at in rest {
            if let Some((score, cell)) = self.best_place(at) {
                self.send(at, cell, score);
            }
        }
    }

    fn set_up_attacks(&mut self) {
        let Briefing { bots, state, side, .. } = self.briefing;
        let tops = state
            .on_map(side.enemy())
            .filter(|&it| state.at(state.unit(it).cell).top == it)
            .map(|it| state.unit(it).cell);
        let comers = |hex: HexId| {
            bots.beside(hex).fold(0, |all, cell| all | self.survey.hexes[usize::from(cell)].comers)
                & self.fighters
                & self.free
        };
        let guns = members(self.fighters & self.free)
            .filter(|&at| bots.rule(self.movers[at].unit).range > 1)
            .fold(0, |all, at| all | 1 << at);
        let targets: Vec<(HexId, u64)> = tops
            .map(|hex| (hex, comers(hex) | guns))
            .filter(|it| it.1 != 0 && !self.survey.hexes[usize::from(it.0)].is_attacked)
            .collect();
        for at in members(targets.iter().fold(0, |all, it| all | it.1) & !self.rooted) {
            self.movers[at].idle = self.best_place(at).map_or(0.0, |best| best.0);
        }
        let mut offers: Vec<(HexId, Thrust, bool)> =
            targets.into_iter().map(|(hex, _)| (hex, self.thrust(hex, guns), true)).collect();
        let merit = |thrust: &Thrust| thrust.gain / (2.0 + thrust.members.len() as f32);
        while let Some(at) = (0..offers.len())
            .filter(|&at| offers[at].1.gain > 0.0)
            .max_by(|&a, &b| merit(&offers[a].1).total_cmp(&merit(&offers[b].1)))
        {
            if !offers[at].2 {
                (offers[at].1, offers[at].2) = (self.thrust(offers[at].0, guns), true);
                continue;
            }
            let (hex, thrust, _) = offers.swap_remove(at);
            self.commit(hex, &thrust);
            // An attack makes those near it better, by its zones and its contacts, and any other only worse.
            for offer in &mut offers {
                offer.2 = bots.theatre.map.distance(hex, offer.0) <= 2;
                if offer.2 {
                    offer.1 = self.thrust(offer.0, guns);
                }
            }
        }
    }

    /// Sends an attack's members to their hexes, first finding another for any friend who is in the way.
    fn commit(&mut self, hex: HexId, thrust: &Thrust) {
        let briefing = self.briefing;
        self.survey.hexes[usize::from(hex)].is_attacked = true;
        for &(at, cell) in &thrust.members {
            let Mover { unit, from, .. } = self.movers[at];
            let in_the_way = members(self.free & !self.rooted).find(|&it| {
                self.movers[it].from == cell && it != at && thrust.members.iter().all(|member| member.0 != it)
            });
            if let Some(other) = in_the_way.filter(|_| cell != from && !self.survey.has_room(briefing, unit, cell)) {
                self.survey.post(briefing, unit, from, -1);
                self.survey.post(briefing, unit, cell, 1);
                let place = self.best_place(other);
                self.survey.post(briefing, unit, cell, -1);
                self.survey.post(briefing, unit, from, 1);
                place.into_iter().for_each(|(score, place)| self.send(other, place, score));
            }
            if cell == from || self.survey.has_room(briefing, unit, cell) {
                self.send(at, cell, self.movers[at].idle + thrust.gain);
            }
        }
    }

    /// About how likely it is that an attack from `cell` can be made to kill, by one of `others` on the far side.
    fn pincer(&self, hex: HexId, cell: HexId, others: u64) -> f32 {
        let theatre = &self.briefing.bots.theatre;
        let Some(dir) = theatre.direction(cell, hex).filter(|_| self.briefing.bots.longest_retreat > 0) else {
            return 0.0;
        };
        let beyond = &self.survey.hexes[usize::from(theatre.map.around[usize::from(hex)][dir])];
        0.2 * f32::from(beyond.comers & others != 0)
    }

    /// The best attack on one hex that the free units can set up.
    fn thrust(&self, hex: HexId, guns: u64) -> Thrust {
        let (briefing @ Briefing { bots, state, side, stakes, tastes }, survey) = (self.briefing, &*self.survey);
        let is_obliged = self.fights_now() && bots.rules.fights.compulsory != Compulsion::None;
        let discount = if self.fights_now() { 1.0 } else { tastes.threat };
        let (mut left, mut thrust, mut best) = (self.free & self.fighters, Thrust::default(), Thrust::default());
        let (mut placed, mut cost) = (Vec::<(UnitIndex, HexId)>::new(), 0.0);
        let value_of = |hex: HexId| state.stack(hex).map(|unit| stakes.value(state, unit)).sum::<f32>();
        let is_touched = |hex: HexId| survey.hexes[usize::from(hex)].sure_zones > 0;
        let relief = if is_obliged && is_touched(hex) { tastes.soak * value_of(hex) } else { 0.0 };
        let gain = |placed: &[(UnitIndex, HexId)]| {
            let is_barred = |cell: HexId| {
                survey.hexes[usize::from(cell)].sure_zones > 0
                    || placed.iter().any(|it| bots.theatre.map.distance(it.1, cell) <= 1)
            };
            briefing.gain(placed, &[hex], is_barred).map(|gain| discount * gain + relief)
        };
        // What it costs a mover to stand in a hex and not where it would like.
        let sacrifice = |at: usize, cell: HexId| {
            let mover = &self.movers[at];
            if self.rooted >> at & 1 == 1 {
                return 0.0;
            }
            let others = bots.pinning(state, side, cell).filter(|&it| is_obliged && it != hex && !is_touched(it));
            let exposure = if self.fights_now() { tastes.exposure } else { 1.0 };
            let score = mover.scout.hope(survey, cell) - exposure * mover.scout.fear(survey, cell);
            (mover.idle - score).max(0.0) + tastes.soak * others.map(value_of).sum::<f32>()
        };
        let has_room = |at: usize, cell: HexId, thrust: &Thrust| {
            let mover = &self.movers[at];
            let coming = thrust.members.iter().filter(|it| it.1 == cell && self.movers[it.0].from != cell).count();
            let is_movable =
                |it: usize| self.movers[it].from == cell && thrust.members.iter().all(|member| member.0 != it);
            let load = usize::from(survey.hexes[usize::from(cell)].load) + coming;
            let stacking = bots.rules.stacking as usize;
            (cell == mover.from && (coming == 0 || load <= stacking))
                || load < stacking
                || (load == stacking
                    && coming == 0
                    && members(self.free & !self.rooted).any(|it| it != at && is_movable(it)))
        };
        let mut last = f32::MIN;
        loop {
            // From each hex, the strongest unit that can come and the weakest; and the strongest gun.
            let mut step: Option<(f32, f32, f32, usize, HexId)> = None;
            let mut consider = |at: usize, cell: HexId| {
                placed.push((self.movers[at].unit, cell));
                let (gained, price) = (gain(&placed), sacrifice(at, cell));
                placed.pop();
                // Strength is worth adding even before it reaches the next column.
                let promise = 0.02 * bots.worth[usize::from(self.movers[at].unit)][0]
                    + 0.1 * bots.average * (self.rooted >> at & 1) as f32;
                let pincer = if placed.is_empty() { self.pincer(hex, cell, left & !(1 << at)) } else { 0.0 };
                let merit = gained.unwrap_or(-bots.average) - price + promise + discount * pincer * value_of(hex);
                if step.is_none_or(|step| merit > step.0) {
                    step = Some((merit, gained.unwrap_or(f32::MIN), price, at, cell));
                }
            };
            for cell in bots.beside(hex) {
                let comers = survey.hexes[usize::from(cell)].comers & left;
                let Some(strongest) = members(comers).find(|&at| has_room(at, cell, &thrust)) else { continue };
                consider(strongest, cell);
                let weakest = 63 - comers.leading_zeros() as usize;
                if weakest != strongest
                    && (relief > 0.0 || !thrust.members.is_empty())
                    && has_room(weakest, cell, &thrust)
                {
                    consider(weakest, cell);
                }
            }
            let gun = members(guns & left).find_map(|at| {
                let (mover, is_free) = (&self.movers[at], |cell: HexId| thrust.members.iter().all(|it| it.1 != cell));
                let cells = self.cells[mover.cells.clone()]
                    .iter()
                    .copied()
                    .filter(|&it| bots.theatre.map.distance(it, hex) <= bots.rule(mover.unit).range);
                let mut cells =
                    cells.filter(|&it| (it == mover.from || survey.has_room(briefing, mover.unit, it)) && is_free(it));
                cells
                    .find(|&it| !state.is_zoned(side, it) && bots.bombards(state, mover.unit, it, hex))
                    .map(|cell| (at, cell))
            });
            gun.into_iter().for_each(|(at, cell)| consider(at, cell));
            let Some((_, gained, price, at, cell)) = step else { return best };
            placed.push((self.movers[at].unit, cell));
            thrust.members.push((at, cell));
            (left, cost) =
                (left & !(1 << at), cost + price + tastes.economy * bots.worth[usize::from(self.movers[at].unit)][0]);
            if gained - cost > best.gain {
                best = Thrust { members: thrust.members.clone(), gain: gained - cost };
            }
            let is_spent = gained <= last && bots.appraise(state, &placed, &[hex]).column == Some(bots.risks.len() - 1);
            if is_spent || placed.len() >= 8 {
                return best;
            }
            last = gained;
        }
    }
}
