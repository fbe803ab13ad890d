//! What each action does, and what comes after it.

use super::state::Fight;
use super::{Fate, HexId, Margin, MarginAction, MarginPhase, MarginState, UnitId};
use crate::model::SideId;
use crate::play::{Event, Observer};
use crate::systems::shared::CombatResult;

impl Margin {
    /// Plays an action that the rules allow.
    pub fn perform(&self, state: &mut MarginState, action: MarginAction, observer: &mut impl Observer) {
        match (action, state.phase) {
            (MarginAction::Roll(success), MarginPhase::Roll(group)) => self.roll(state, group, success, observer),
            (MarginAction::Move(unit, to), _) => {
                if state.unit(unit).fate != Fate::Fielded || state.unit(unit).cell != to {
                    self.relocate(state, unit, to, observer);
                }
                self.activate(state, unit, observer);
            }
            (MarginAction::Leave(unit, exit, _), _) => {
                let from = state.unit(unit).cell;
                state.lift(&self.ground, unit, Fate::Exited);
                state.exited[usize::from(exit)] += u32::from(state.unit(unit).strength);
                observer.see(Event::Mattered(unit.into()));
                self.settle_at(state, from, observer);
                self.activate(state, unit, observer);
            }
            (MarginAction::Done, MarginPhase::Move) => self.end_movement(state, observer),
            (MarginAction::Done, _) => self.end_attacks(state, observer),
            (MarginAction::Attack(unit, target), _) => self.join(state, unit, target, observer),
            (MarginAction::Resolve, _) => {
                state.phase =
                    self.declared(state).map_or(MarginPhase::Attack, |attack| MarginPhase::Die(attack.column));
            }
            (MarginAction::Die(die), MarginPhase::Die(column)) => {
                self.suffer(state, self.rules.combat.effect(column, die.into()), observer);
            }
            (MarginAction::Retreat(to), _) => self.retreat(state, to, observer),
            (MarginAction::Advance(go), _) => {
                state.phase = MarginPhase::Attack;
                if let Some(lead) = state.fight.lead.filter(|_| go) {
                    self.relocate(state, lead, state.fight.cell, observer);
                }
            }
            (MarginAction::Roll(_) | MarginAction::Die(_), _) => {}
        }
        if let MarginPhase::Over(_) = state.phase {
            observer.see(Event::TurnEnded(self.margin(state)));
            self.count(state, observer);
        }
    }

    /// The margin now. Exits are blocked only once the game is over.
    pub fn margin(&self, state: &MarginState) -> i32 {
        let blocked = |exit| self.is_blocked(state, exit);
        self.scenario.margin(&state.holders, state.lost, &state.exited, blocked)
    }

    /// Whether the game has ended with this exit blocked.
    pub fn is_blocked(&self, state: &MarginState, exit: usize) -> bool {
        state.phase == MarginPhase::Over(None) && self.scenario.exits[exit].blockable && self.is_covered(state, exit)
    }

    /// The activations that `side` would have if its movement began now.
    pub fn allowance(&self, state: &MarginState, side: SideId) -> u32 {
        let taken = self.supplies.iter().filter(|&&at| state.holders[at] == Some(side.enemy()));
        let ours = taken.map(|&at| &self.scenario.objectives[at]).filter(|objective| objective.holder == Some(side));
        let cost = ours.fold(0, |sum: u32, objective| sum.saturating_add(objective.costs_activations));
        self.scenario.side(side).activations_on(state.turn).map_or(u32::MAX, |count| count.saturating_sub(cost))
    }

    /// Goes to the first roll that is due from group `from` on, or else to the first side's movement.
    pub(super) fn next_roll(&self, state: &mut MarginState, from: usize) {
        let due = (from..self.groups.len()).find(|&at| {
            let group = &self.groups[at];
            let needed = || group.defection.is_some() || group.members.iter().any(|&unit| state.unit(unit).asleep);
            !state.rolled[at] && group.rolls.from_turn <= state.turn && needed()
        });
        match due {
            Some(group) => state.phase = MarginPhase::Roll(group),
            None => self.begin_movement(state, self.rules.first),
        }
    }

    /// Wakes a unit that stands next to an enemy, and every enemy next to it.
    pub(super) fn wake_around(&self, state: &mut MarginState, unit: UnitId) {
        let (cell, side) = (state.unit(unit).cell, state.unit(unit).owner);
        let around = self.ground.around[usize::from(cell)];
        // Only across a closed hexside can an enemy be next to it and have no zone there.
        if !state.zoned(cell, side.enemy()) && around == self.ground.ways(cell).to {
            return;
        }
        for next in around {
            if let Some(other) = state.occupant(next).filter(|&other| state.unit(other).owner != side) {
                state.unit_mut(other).asleep = false;
                state.unit_mut(unit).asleep = false;
            }
        }
    }

    fn roll(&self, state: &mut MarginState, at: usize, success: bool, observer: &mut impl Observer) {
        let group = &self.groups[at];
        state.rolled[at] = success;
        match group.defection {
            Some(defection) if success => self.defect(state, &group.members, defection, observer),
            None if success => group.members.iter().for_each(|&unit| state.unit_mut(unit).asleep = false),
            _ => {}
        }
        if !matches!(state.phase, MarginPhase::Over(_)) {
            self.next_roll(state, at + 1);
        }
    }

    fn defect(&self, state: &mut MarginState, members: &[UnitId], at: usize, observer: &mut impl Observer) {
        let defection = &self.scenario.schedule.defections[at];
        observer.see(Event::Defected(at));
        for &unit in members {
            let before = *state.unit(unit);
            state.unit_mut(unit).idle = false;
            if before.owner != defection.to && matches!(before.fate, Fate::Fielded | Fate::Pending) {
                state.lift(&self.ground, unit, Fate::Pending);
                let counter = state.unit_mut(unit);
                (counter.owner, counter.turned) = (defection.to, true);
                if before.fate == Fate::Fielded {
                    state.put(&self.ground, unit, before.cell);
                }
            }
        }
        for &unit in members {
            let counter = *state.unit(unit);
            if counter.fate == Fate::Fielded {
                self.wake_around(state, unit);
                for objective in self.sites_at(counter.cell).filter(|objective| defection.brings.contains(objective)) {
                    self.capture(state, objective, unit, observer);
                }
                self.settle_at(state, counter.cell, observer);
            }
        }
    }

    fn begin_movement(&self, state: &mut MarginState, side: SideId) {
        for counter in &mut state.units {
            (counter.activated, counter.fought) = (false, false);
        }
        state.activated.clear();
        (state.side, state.allowance, state.phase) = (side, self.allowance(state, side), MarginPhase::Move);
    }

    fn activate(&self, state: &mut MarginState, unit: UnitId, observer: &mut impl Observer) {
        state.unit_mut(unit).activated = true;
        state.activated.push(unit);
        if state.phase == MarginPhase::Move && state.activations_left() == 0 {
            self.end_movement(state, observer);
        }
    }

    fn end_movement(&self, state: &mut MarginState, observer: &mut impl Observer) {
        state.phase = MarginPhase::Attack;
        // Units may have been set up in objectives that their side does not hold.
        if state.turn == 1 && state.side == self.rules.first {
            (0..self.sites.len()).for_each(|objective| self.settle(state, objective, observer));
        }
    }

    fn end_attacks(&self, state: &mut MarginState, observer: &mut impl Observer) {
        if state.side == self.rules.first {
            self.begin_movement(state, state.side.enemy());
        } else if state.turn >= self.scenario.schedule.turns {
            state.phase = MarginPhase::Over(None);
        } else {
            observer.see(Event::TurnEnded(self.margin(state)));
            state.turn += 1;
            observer.see(Event::TurnBegan(state.turn));
            self.next_roll(state, 0);
        }
    }

    fn join(&self, state: &mut MarginState, unit: UnitId, target: UnitId, observer: &mut impl Observer) {
        let (attacker, cell) = (*state.unit(unit), state.unit(target).cell);
        if state.phase == MarginPhase::Attack {
            (state.phase, state.fight) = (MarginPhase::Join, Fight { target, cell, ..Fight::default() });
            let defender = state.unit_mut(target);
            (defender.fought, defender.asleep) = (true, false);
            observer.see(Event::Fight(self.ground.hex(cell)));
            observer.see(Event::Mattered(target.into()));
        }
        if let Some(approach) = self.approach(state, unit, attacker.cell, cell) {
            state.fight.assault = state.fight.assault.with(attacker.strength, approach);
            state.fight.lead = state.fight.lead.or(approach.close.then_some(unit));
        }
        state.unit_mut(unit).fought = true;
        observer.see(Event::Mattered(unit.into()));
    }

    fn suffer(&self, state: &mut MarginState, effect: CombatResult, observer: &mut impl Observer) {
        let Fight { target, lead, .. } = state.fight;
        let (attacker_loses, defender_loses, retreats) = match effect {
            CombatResult::AttackerLoss => (true, 0, false),
            CombatResult::Nothing => (false, 0, false),
            CombatResult::Exchange => (true, 1, false),
            CombatResult::Retreat => (false, 0, true),
            CombatResult::DefenderLoss => (false, 1, true),
            CombatResult::Eliminated => (false, 2, false),
        };
        lead.filter(|_| attacker_loses).into_iter().for_each(|lead| self.lose_step(state, lead));
        (0..defender_loses).for_each(|_| self.lose_step(state, target));
        if retreats && state.unit(target).fate == Fate::Fielded {
            let mut ways = self.retreats(state, target);
            let choices = (ways.next(), ways.next());
            drop(ways);
            match choices {
                (Some(_), Some(_)) => return state.phase = MarginPhase::Retreat,
                (Some(only), None) => return self.retreat(state, only, observer),
                (None, _) => self.lose_step(state, target),
            }
        }
        self.offer_advance(state);
        for cell in lead.map(|lead| state.unit(lead).cell).into_iter().chain([state.fight.cell]) {
            self.settle_at(state, cell, observer);
        }
    }

    fn retreat(&self, state: &mut MarginState, to: HexId, observer: &mut impl Observer) {
        self.relocate(state, state.fight.target, to, observer);
        if !matches!(state.phase, MarginPhase::Over(_)) {
            self.offer_advance(state);
        }
    }

    fn offer_advance(&self, state: &mut MarginState) {
        let able = |lead: UnitId| state.unit(lead).fate == Fate::Fielded && self.piece(lead).movement > 0;
        let open = state.occupant(state.fight.cell).is_none() && state.fight.lead.is_some_and(able);
        state.phase = if open { MarginPhase::Advance } else { MarginPhase::Attack };
    }

    /// Flips a unit or eliminates it, if it is still on the map.
    fn lose_step(&self, state: &mut MarginState, unit: UnitId) {
        let before = *state.unit(unit);
        if before.fate != Fate::Fielded {
            return;
        }
        let back = self.piece(unit).reduced.filter(|_| !before.reduced);
        let counter = state.unit_mut(unit);
        (counter.strength, counter.reduced) = (back.unwrap_or(0), before.reduced || back.is_some());
        if !before.turned {
            state.lost[before.owner.index()] += u32::from(before.strength - back.unwrap_or(0));
        }
        if back.is_none() {
            state.lift(&self.ground, unit, Fate::Lost);
        }
    }

    /// Puts a unit in an empty cell, from the map or from off it.
    fn relocate(&self, state: &mut MarginState, unit: UnitId, to: HexId, observer: &mut impl Observer) {
        let from = state.unit(unit).cell;
        state.lift(&self.ground, unit, Fate::Pending);
        state.put(&self.ground, unit, to);
        self.wake_around(state, unit);
        self.settle_at(state, from, observer);
        self.settle_at(state, to, observer);
    }

    #[inline]
    fn settle_at(&self, state: &mut MarginState, cell: HexId, observer: &mut impl Observer) {
        if self.ground.tile(cell).marked {
            self.sites_at(cell).for_each(|objective| self.settle(state, objective, observer));
        }
    }

    /// Gives an objective to the side that is alone in it, and ends the game on sudden death.
    fn settle(&self, state: &mut MarginState, objective: usize, observer: &mut impl Observer) {
        let site = &self.sites[objective];
        let mut present = [None; 2];
        for unit in site.cells.iter().filter_map(|&cell| state.occupant(cell)) {
            present[state.unit(unit).owner.index()] = Some(unit);
        }
        if let [Some(unit), None] | [None, Some(unit)] = present {
            self.capture(state, objective, unit, observer);
        }
        let winner = site.sudden_death.filter(|side| present[side.index()].is_some());
        if winner.is_some() && !matches!(state.phase, MarginPhase::Over(_)) {
            state.phase = MarginPhase::Over(winner);
        }
    }

    fn capture(&self, state: &mut MarginState, objective: usize, unit: UnitId, observer: &mut impl Observer) {
        let side = state.unit(unit).owner;
        if state.holders[objective] != Some(side) && !self.is_burned(state, objective) {
            state.holders[objective] = Some(side);
            observer.see(Event::Captured(objective, side));
            observer.see(Event::Mattered(unit.into()));
        }
    }

    /// Whether an objective can no longer change hands.
    pub fn is_burned(&self, state: &MarginState, objective: usize) -> bool {
        self.sites[objective].burns && state.holders[objective] != self.scenario.objectives[objective].holder
    }
}
