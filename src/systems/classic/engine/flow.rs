//! The course of a turn: playing each action, and doing whatever needs no decision.

use super::clash::{ATTACKERS, DEFENDERS};
use super::setup::Classic;
use super::state::{ClassicAction, ClassicState, Pending, UnitIndex, Whereabouts, mark};
use crate::model::{Rolls, SideId};
use crate::play::{Event, Observer};
use crate::systems::classic::rules::PhaseKind;
use crate::systems::shared::mask;

impl Classic {
    /// Plays an action that the rules allow, and goes on to the next decision or roll.
    pub(super) fn play(&self, state: &mut ClassicState, action: ClassicAction, observer: &mut impl Observer) {
        match action {
            ClassicAction::Done => {
                state.pending.push(Pending::Close);
                state.pending.extend((!state.declared.is_empty()).then_some(Pending::NextFight));
            }
            ClassicAction::Place(unit, cell) => {
                if state.unit(unit).is == Whereabouts::Eliminated {
                    self.replace(state, unit);
                }
                self.shift(state, unit, cell, observer);
            }
            ClassicAction::Restore(unit) => self.replace(state, unit),
            ClassicAction::Move(unit, cell) => {
                self.start_moving(state, unit);
                self.shift(state, unit, cell, observer);
            }
            ClassicAction::Exit(unit, exit) => {
                self.start_moving(state, unit);
                self.tally(state, unit, [state.unit(unit).lost, self.rule(unit).steps], Some(exit.into()), observer);
                self.remove(state, unit, Whereabouts::Gone, observer);
                observer.see(Event::Mattered(unit.into()));
                state.mover = None;
            }
            ClassicAction::Attack(unit, hex) => {
                let forming = &mut state.forming;
                forming.attackers.extend(Some(unit).filter(|unit| !forming.attackers.contains(unit)));
                forming.hexes.extend(Some(hex).filter(|hex| !forming.hexes.contains(hex)));
                return;
            }
            ClassicAction::Cancel => state.forming = Default::default(),
            ClassicAction::Resolve => self.declare(state, observer),
            ClassicAction::Fight(hex) => {
                let at = state.declared.iter().position(|fight| fight.hexes.contains(&hex)).unwrap_or(0);
                let fight = state.declared.remove(at);
                self.engage(state, fight, observer);
            }
            ClassicAction::Die(total) => {
                state.pending.pop();
                self.roll(state, total);
            }
            ClassicAction::Weather(face) => {
                state.pending.pop();
                self.set_weather(state, Some(face.into()));
            }
            ClassicAction::Roll(succeeds) => match state.pending.pop() {
                Some(Pending::Wake(group)) if succeeds => self.wake(state, group),
                Some(Pending::Defect(group)) if succeeds => self.defect(state, group, observer),
                _ => {}
            },
            ClassicAction::Lose(unit) => match state.pending.last_mut() {
                Some(Pending::Close) => self.wound(state, unit, u8::MAX, observer),
                pending => {
                    if let Some(Pending::Steps(_, steps)) = pending {
                        *steps -= 1;
                    }
                    self.take_step(state, unit, observer);
                }
            },
            ClassicAction::Retreat(unit, cell) => self.fall_back(state, unit, cell, observer),
            ClassicAction::Advance(unit, cell) => {
                let party = usize::from(state.unit(unit).owner != self.phase(state).side);
                let chosen = self.advances(state, party).into_iter().filter(|it| (it.0, it.1) == (unit, cell));
                state.clash.advanced.extend(chosen.map(|(unit, _, emptied)| (unit, emptied)));
                self.shift(state, unit, cell, observer);
            }
            ClassicAction::Stay => drop(state.pending.pop()),
        }
        self.go_on(state, observer);
    }

    fn replace(&self, state: &mut ClassicState, unit: UnitIndex) {
        let trooper = state.unit_mut(unit);
        (trooper.lost, trooper.marks) = (trooper.lost - 1, trooper.marks | mark::ACTED);
        state.stock[self.phase(state).side.index()] -= 1;
    }

    fn start_moving(&self, state: &mut ClassicState, unit: UnitIndex) {
        let start = self.setting_out(state, unit).ok();
        state.moved += u32::from(!state.unit(unit).has(mark::ACTED));
        state.unit_mut(unit).marks |=
            mark::ACTED | mark::MARCHED | (u16::from(self.phase(state).exclusive) * mark::SPENT);
        state.mover = start.map(|start| (unit, start));
    }

    fn declare(&self, state: &mut ClassicState, observer: &mut impl Observer) {
        let fight = std::mem::take(&mut state.forming);
        fight.attackers.iter().for_each(|&unit| state.unit_mut(unit).marks |= mark::ACTED);
        if self.rules.fights.declare_first {
            state
                .units
                .iter_mut()
                .filter(|it| fight.hexes.contains(&it.cell))
                .for_each(|it| it.marks |= mark::TARGETED);
            state.declared.push(fight);
        } else {
            self.engage(state, fight, observer);
        }
    }

    /// Does all that needs no decision and no roll.
    pub(super) fn go_on(&self, state: &mut ClassicState, observer: &mut impl Observer) {
        while state.outcome.is_none() {
            let Some(&pending) = state.pending.last() else { return self.judge(state, observer) };
            if self.waits(state, pending) {
                return;
            }
            state.pending.pop();
            self.carry_out(state, pending, observer);
        }
    }

    /// The units that one side has yet to set up by choice.
    pub fn unplaced(&self, state: &ClassicState, side: SideId) -> impl Iterator<Item = UnitIndex> {
        state
            .army(side)
            .filter(move |&unit| state.unit(unit).is == Whereabouts::Due && self.row(unit).arrives.is_none())
    }

    /// The units in hexes that hold too many.
    pub fn overstacked(&self, state: &ClassicState) -> impl Iterator<Item = UnitIndex> {
        let is_crowded = move |unit: UnitIndex| u32::from(state.at(state.unit(unit).cell).load) > self.rules.stacking;
        (0..state.units.len() as UnitIndex).filter(move |&unit| is_crowded(unit) && !self.rule(unit).stacks_free)
    }

    /// Whether `pending` needs a decision or a roll.
    fn waits(&self, state: &ClassicState, pending: Pending) -> bool {
        let has_choice = |party: usize| self.survivors(state, party).nth(1).is_some();
        match pending {
            Pending::SetUp(side) => self.unplaced(state, side).next().is_some(),
            Pending::Weather | Pending::Wake(_) | Pending::Defect(_) | Pending::Die => true,
            Pending::Close => self.overstacked(state).next().is_some(),
            Pending::NextFight => state.declared.len() > 1,
            Pending::Steps(party, steps) => {
                let left =
                    self.survivors(state, party).map(|unit| u32::from(self.rule(unit).steps - state.unit(unit).lost));
                steps > 0 && has_choice(party) && steps < left.sum()
            }
            Pending::Match => {
                let left = self
                    .survivors(state, ATTACKERS)
                    .map(|unit| self.exchange_weight(state, unit, state.unit(unit).lost));
                state.clash.unmatched > 0 && has_choice(ATTACKERS) && state.clash.unmatched < left.sum()
            }
            Pending::Retreat(retreat) => !self.retreats(state, retreat).is_empty(),
            Pending::Advance(party) => !self.advances(state, party).is_empty(),
            Pending::Dawn | Pending::Open | Pending::Retreats(..) | Pending::Aftermath | Pending::Lull => false,
        }
    }

    fn carry_out(&self, state: &mut ClassicState, pending: Pending, observer: &mut impl Observer) {
        match pending {
            Pending::Dawn => self.dawn(state),
            Pending::Open => self.open(state, observer),
            Pending::Close => self.close(state, observer),
            Pending::NextFight => {
                if let Some(fight) = state.declared.pop() {
                    self.engage(state, fight, observer);
                }
            }
            Pending::Steps(party, steps) => {
                for _ in 0..steps {
                    let Some(unit) = self.survivors(state, party).next() else { break };
                    self.take_step(state, unit, observer);
                }
            }
            Pending::Match => {
                while state.clash.unmatched > 0 {
                    let Some(unit) = self.survivors(state, ATTACKERS).next() else { break };
                    self.take_step(state, unit, observer);
                }
            }
            Pending::Retreats(party, hexes) => self.order_retreats(state, party, hexes),
            Pending::Retreat(retreat) => self.trap(state, retreat, observer),
            Pending::Aftermath => {
                self.judge(state, observer);
                state.pending.extend([Pending::Advance(DEFENDERS), Pending::Advance(ATTACKERS)]);
            }
            Pending::Lull => {
                self.judge(state, observer);
                self.release(state);
            }
            Pending::SetUp(_)
            | Pending::Weather
            | Pending::Wake(_)
            | Pending::Defect(_)
            | Pending::Die
            | Pending::Advance(_) => {}
        }
    }

    /// The rolls of a group.
    pub(super) fn rolls_of(&self, pending: Pending) -> Option<Rolls> {
        match pending {
            Pending::Wake(group) => Some(self.scenario.schedule.waiting[group].rolls),
            Pending::Defect(group) => Some(self.scenario.schedule.defections[group].rolls),
            _ => None,
        }
    }

    /// Begins a turn: the weather, the defections, and then the waiting groups.
    fn dawn(&self, state: &mut ClassicState) {
        self.set_weather(state, None);
        let undone =
            |done: &[bool]| (0..done.len()).filter(|&group| !done[group]).rev().collect::<Vec<_>>().into_iter();
        let groups = undone(&state.woken).map(Pending::Wake).chain(undone(&state.defected).map(Pending::Defect));
        let turn = state.turn;
        state.pending.push(Pending::Open);
        state.pending.extend(
            groups.filter(|&it| self.rolls_of(it).and_then(|it| it.chance_on(turn)).is_some_and(|it| it.get() > 0)),
        );
        state
            .pending
            .extend(self.rules.conditions.iter().any(|it| it.rolls.contains_key(&turn)).then_some(Pending::Weather));
    }

    /// The passing conditions of `turn`, where the weather die shows `face`.
    pub fn weather_on(&self, turn: u32, face: Option<u32>) -> u64 {
        let conditions = &self.rules.conditions;
        let is_rolled =
            |at: usize| face.zip(conditions[at].rolls.get(&turn)).is_some_and(|(face, faces)| faces.contains(&face));
        mask((0..conditions.len()).filter(|&at| conditions[at].turns.contains(&turn) || is_rolled(at)))
    }

    fn set_weather(&self, state: &mut ClassicState, face: Option<u32>) {
        let lasting = mask((0..self.rules.conditions.len()).filter(|&at| !self.rules.conditions[at].once.is_empty()));
        state.conditions = (state.conditions & lasting) | self.weather_on(state.turn, face);
        state.burdens = self.burdens(state.conditions);
    }

    fn members_of(&self, group: &str) -> Vec<UnitIndex> {
        (0..)
            .zip(&self.scenario.roster.units)
            .filter(|(_, it)| it.group.as_deref() == Some(group))
            .map(|(unit, _)| unit)
            .collect()
    }

    fn wake(&self, state: &mut ClassicState, group: usize) {
        state.woken[group] = true;
        for unit in self.members_of(&self.scenario.schedule.waiting[group].group) {
            state.unit_mut(unit).marks &= !mark::ASLEEP;
        }
    }

    /// Each unit changes sides where it stands, or leaves the game if it shares its hex with one that stays loyal.
    fn defect(&self, state: &mut ClassicState, group: usize, observer: &mut impl Observer) {
        let defection = &self.scenario.schedule.defections[group];
        let units: Vec<_> =
            self.members_of(&defection.group).into_iter().map(|unit| (unit, state.unit(unit))).collect();
        for &(unit, before) in &units {
            self.lift(state, unit, before.is);
            let trooper = state.unit_mut(unit);
            (trooper.owner, trooper.marks) =
                (defection.to, (trooper.marks & !(mark::IDLE | mark::UNSUPPLIED)) | mark::DEFECTED);
        }
        for &(unit, before) in units.iter().filter(|(_, before)| before.is == Whereabouts::OnMap) {
            state.unit_mut(unit).is = Whereabouts::Gone;
            if !state.has_enemy(defection.to, before.cell) {
                self.put(state, unit, before.cell);
            }
        }
        for objective in 0..state.holders.len() {
            self.review(state, objective, observer);
        }
        state.defected[group] = true;
        observer.see(Event::Defected(group));
    }

    fn open(&self, state: &mut ClassicState, observer: &mut impl Observer) {
        self.judge(state, observer);
        let side = self.phase(state).side;
        let is_over = match self.phase(state).kind {
            PhaseKind::Move => false,
            PhaseKind::Combat => {
                self.bind(state);
                state.burdens[side.index()][0].no_attacks
            }
            PhaseKind::Replace => {
                self.receive_replacements(state, side);
                state.stock[side.index()] == 0
            }
            PhaseKind::Supply => {
                self.trace_supply(state, side);
                true
            }
            PhaseKind::Score => {
                state.banked[side.index()] += self.awarded(side, true, &|at| self.count(state, at));
                true
            }
        };
        state.pending.extend(is_over.then_some(Pending::Close));
    }

    fn close(&self, state: &mut ClassicState, observer: &mut impl Observer) {
        self.judge(state, observer);
        let is_last = state.step + 1 == self.rules.sequence.len();
        let passing = if is_last { mark::OF_PHASE | mark::MARCHED | mark::SPENT } else { mark::OF_PHASE };
        state.units.iter_mut().for_each(|unit| unit.marks &= !passing);
        (state.mover, state.moved) = (None, 0);
        if state.outcome.is_some() {
            return;
        }
        if !is_last {
            state.step += 1;
            state.pending.push(Pending::Open);
        } else if state.turn == self.scenario.schedule.turns {
            self.finish(state, self.achieved(&|at| self.count(state, at), state.conditions, true), observer);
        } else {
            observer.see(Event::TurnEnded(self.margin(state)));
            (state.turn, state.step) = (state.turn + 1, 0);
            observer.see(Event::TurnBegan(state.turn));
            state.pending.push(Pending::Dawn);
        }
    }
}
