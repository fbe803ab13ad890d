//! Which actions are open, and why another is not.

use super::clash::ATTACKERS;
use super::setup::Classic;
use super::state::{ClassicAction, ClassicState, Engagement, Pending, UnitIndex};
use crate::model::SideId;
use crate::play::{Node, require};
use crate::systems::classic::rules::{BelowTable, PhaseKind};
use crate::systems::shared::hex::{HexId, Reach};

/// How many units' moves a shortlist holds.
const SHORTLISTED: usize = 3;

impl Classic {
    /// What the game is waiting for.
    pub fn waiting_for(&self, state: &ClassicState) -> Node {
        if let Some(outcome) = state.outcome {
            return Node::End(outcome);
        }
        Node::Decide(match state.pending.last() {
            Some(Pending::Weather | Pending::Wake(_) | Pending::Defect(_) | Pending::Die) => return Node::Chance,
            Some(&Pending::SetUp(side)) => side,
            Some(&(Pending::Steps(party, _) | Pending::Advance(party))) => self.side_of(state, party),
            Some(Pending::Retreat(retreat)) => retreat.chooser,
            _ => self.phase(state).side,
        })
    }

    /// Each result of the roll that is due, with its weight.
    pub(super) fn rolls(&self, state: &ClassicState, results: &mut Vec<(ClassicAction, u32)>) {
        let crt = &self.rules.crt;
        match state.pending.last() {
            Some(Pending::Die) => {
                results.extend(crt.totals().map(|total| (ClassicAction::Die(total as u8), crt.ways(total))))
            }
            Some(Pending::Weather) => {
                results.extend((1..=self.rules.weather_die).map(|it| (ClassicAction::Weather(it as u8), 1)))
            }
            pending => {
                let Some(chance) = pending.and_then(|&it| self.rolls_of(it)?.chance_on(state.turn)) else { return };
                let both =
                    [(ClassicAction::Roll(true), chance.get()), (ClassicAction::Roll(false), 100 - chance.get())];
                results.extend(both.into_iter().filter(|&(_, weight)| weight > 0));
            }
        }
    }

    /// Adds the decisions that are open, the one that does least first. Unless `is_whole`, it leaves out those that
    /// overstack or take an attack back for nothing, and the moves of all but a few units.
    pub fn choices(&self, state: &ClassicState, is_whole: bool, actions: &mut Vec<ClassicAction>) {
        use ClassicAction::{Advance, Done, Fight, Lose, Place, Restore, Retreat, Stay};
        let side = self.phase(state).side;
        match state.pending.last().copied() {
            Some(Pending::SetUp(side)) => {
                for unit in self.unplaced(state, side).take(if is_whole { usize::MAX } else { 1 }) {
                    actions.extend(self.set_up_cells(state, unit).into_iter().map(|cell| Place(unit, cell)));
                }
            }
            Some(Pending::Close) => actions.extend(self.overstacked(state).map(Lose)),
            Some(Pending::NextFight) => {
                actions.extend(state.declared.iter().flat_map(|it| &it.hexes).map(|&hex| Fight(hex)))
            }
            Some(Pending::Steps(party, _)) => actions.extend(self.survivors(state, party).map(Lose)),
            Some(Pending::Match) => actions.extend(self.survivors(state, ATTACKERS).map(Lose)),
            Some(Pending::Retreat(top)) => {
                actions.extend(top.is_optional.then_some(Stay));
                for retreat in self.due_retreats(state) {
                    actions.extend(self.retreats(state, retreat).into_iter().map(|cell| Retreat(retreat.unit, cell)));
                }
            }
            Some(Pending::Advance(party)) => {
                actions.push(Stay);
                actions.extend(self.advances(state, party).into_iter().map(|(unit, cell, _)| Advance(unit, cell)));
            }
            Some(_) => {}
            None if self.phase(state).kind == PhaseKind::Move => self.moves(state, side, is_whole, actions),
            None if self.phase(state).kind == PhaseKind::Combat => self.attacks(state, side, is_whole, actions),
            None => {
                actions.push(Done);
                for unit in state.army(side) {
                    actions.extend(self.can_restore(state, unit).then_some(Restore(unit)));
                    actions.extend(self.return_cells(state, unit).into_iter().map(|cell| Place(unit, cell)));
                }
            }
        }
    }

    /// The hexes in which a unit may be set up.
    pub fn set_up_cells(&self, state: &ClassicState, unit: UnitIndex) -> Vec<HexId> {
        let mut cells = self.home_cells(unit);
        cells.retain(|&cell| self.has_room(state, unit, cell));
        cells
    }

    fn moves(&self, state: &ClassicState, side: SideId, is_whole: bool, actions: &mut Vec<ClassicAction>) {
        let first = self.overdue(state).map_or(ClassicAction::Done, |(unit, cell)| ClassicAction::Move(unit, cell));
        actions.push(first);
        let mut reach = Reach::default();
        let movers = state.army(side).filter_map(|unit| Some((unit, self.setting_out(state, unit).ok()?)));
        for (unit, start) in
            movers.filter(|(_, start)| is_whole || start.is_fresh).take(if is_whole { usize::MAX } else { SHORTLISTED })
        {
            self.reach(state, unit, start, &mut reach);
            let mut cells = reach.cells().to_vec();
            cells.sort_unstable();
            cells.dedup();
            cells.retain(|&cell| cell != start.cell && (is_whole || self.has_room(state, unit, cell)));
            actions.extend(cells.into_iter().map(|cell| ClassicAction::Move(unit, cell)).filter(|&it| it != first));
            let exits = (0..self.theatre.exits.len()).filter(|&exit| self.may_exit(state, unit, exit).is_ok());
            actions.extend(exits.map(|exit| ClassicAction::Exit(unit, exit as u8)));
        }
    }

    fn may_exit(&self, state: &ClassicState, unit: UnitIndex, exit: usize) -> Result<(), &'static str> {
        if !self.may_use_exit(state, unit, exit) || !self.theatre.exits[exit].contains(&state.unit(unit).cell) {
            return Err("does not stand in an exit that it may use");
        }
        let start = self.setting_out(state, unit)?;
        self.can_leave(state, state.unit(unit).owner, start).then_some(()).ok_or("has not the movement points to leave")
    }

    /// The action that goes most directly towards the end of a combat phase.
    pub fn least_attack(&self, state: &ClassicState) -> ClassicAction {
        let forming = &state.forming;
        if self.may_resolve(state).is_ok() {
            return ClassicAction::Resolve;
        }
        let leads_to = |fight: &Engagement| {
            forming.attackers.iter().all(|it| fight.attackers.contains(it))
                && forming.hexes.iter().all(|it| fight.hexes.contains(it))
        };
        let joinings = self.dutiful_attack(state).filter(leads_to).map(|fight| self.joinings(state, &fight));
        match joinings.into_iter().flatten().find(|&(unit, hex)| self.may_join(state, unit, hex).is_ok()) {
            Some((unit, hex)) => ClassicAction::Attack(unit, hex),
            None if forming.hexes.is_empty() => ClassicAction::Done,
            None => ClassicAction::Cancel,
        }
    }

    fn attacks(&self, state: &ClassicState, side: SideId, is_whole: bool, actions: &mut Vec<ClassicAction>) {
        let first = self.least_attack(state);
        actions.push(first);
        for unit in state.on_map(side).filter(|&unit| self.can_attack(state, unit)) {
            let hexes = self.targets(state, unit).into_iter().filter(|&hex| self.may_join(state, unit, hex).is_ok());
            actions.extend(hexes.map(|hex| ClassicAction::Attack(unit, hex)).filter(|&it| it != first));
        }
        if is_whole && first != ClassicAction::Cancel && !state.forming.hexes.is_empty() {
            actions.push(ClassicAction::Cancel);
        }
    }

    fn may_resolve(&self, state: &ClassicState) -> Result<(), String> {
        let (forming, crt) = (&state.forming, &self.rules.crt);
        require(!forming.hexes.is_empty(), || "no attack has been made up")?;
        let is_allowed = crt.below != BelowTable::Forbidden || self.appraisal_of(state, forming).column.is_some();
        require(is_allowed, || format!("an attack worse than {} is not allowed", crt.heads[0]))?;
        let stranded = self.stranded(state, forming);
        match (stranded.units.first(), stranded.hexes.first()) {
            (Some(&unit), _) => {
                Err(format!("`{}` must attack, and would have nobody left to attack", self.row(unit).id))
            }
            (_, Some(&hex)) => {
                Err(format!("{} must be attacked, and nobody would be left to attack it", self.theatre.map.name(hex)))
            }
            _ => Ok(()),
        }
    }

    /// Whether a whole attack could be made up and resolved now.
    pub fn is_legal(&self, state: &ClassicState, fight: &Engagement) -> bool {
        let (side, cell) = (self.phase(state).side, |unit: UnitIndex| state.unit(unit).cell);
        let touched =
            |unit: UnitIndex| fight.hexes.iter().filter(|&&hex| self.theatre.touches(cell(unit), hex)).count();
        let is_in_range = |unit: UnitIndex| fight.hexes.iter().any(|&hex| self.bombards(state, unit, cell(unit), hex));
        let takes_part = |&unit: &UnitIndex| {
            self.can_attack(state, unit)
                && (touched(unit) == fight.hexes.len() || (touched(unit) == 0 && is_in_range(unit)))
        };
        fight.attackers.iter().all(takes_part)
            && fight.hexes.iter().all(|&hex| self.is_target(state, side, hex))
            && (fight.hexes.len() == 1 || fight.attackers.iter().any(|&unit| touched(unit) > 0))
            && (self.rules.crt.below != BelowTable::Forbidden || self.appraisal_of(state, fight).column.is_some())
            && self.stranded(state, fight).is_empty()
    }

    fn may_end(&self, state: &ClassicState) -> Result<(), String> {
        require(state.forming.hexes.is_empty(), || "an attack is half made up: `resolve` or `cancel` it")?;
        if let Some((unit, _)) = self.overdue(state) {
            return Err(format!("`{}` must enter the map", self.row(unit).id));
        }
        let Some(fight) = self.dutiful_attack(state) else { return Ok(()) };
        let (unit, hex) = (&self.row(fight.attackers[0]).id, self.theatre.map.name(fight.hexes[0]));
        Err(format!("combat is compulsory, and `{unit}` is still in contact with {hex}"))
    }

    /// Whether the rules allow `action` now; the error says why not.
    pub(super) fn rule_on(&self, state: &ClassicState, action: ClassicAction) -> Result<(), String> {
        let of = |unit: UnitIndex| move |why: &str| format!("`{}` {why}", self.row(unit).id);
        require(state.outcome.is_none(), || "the game is over")?;
        match (action, state.pending.is_empty().then(|| self.phase(state).kind)) {
            (ClassicAction::Done, Some(_)) => self.may_end(state),
            (ClassicAction::Move(unit, cell), Some(PhaseKind::Move)) => {
                let (start, mut reach) = (self.setting_out(state, unit).map_err(of(unit))?, Reach::default());
                self.reach(state, unit, start, &mut reach);
                let is_reached = cell != start.cell && reach.left(cell).is_some();
                require(is_reached, || of(unit)(&format!("cannot reach {}", self.theatre.map.name(cell))))
            }
            (ClassicAction::Exit(unit, exit), Some(PhaseKind::Move)) => {
                self.may_exit(state, unit, exit.into()).map_err(of(unit))
            }
            (ClassicAction::Attack(unit, hex), Some(PhaseKind::Combat)) => {
                self.may_join(state, unit, hex).map_err(of(unit))
            }
            (ClassicAction::Resolve, Some(PhaseKind::Combat)) => self.may_resolve(state),
            (ClassicAction::Cancel, Some(PhaseKind::Combat)) => {
                require(!state.forming.hexes.is_empty(), || "no attack has been made up")
            }
            _ => {
                let (mut open, mut rolls) = (Vec::new(), Vec::new());
                self.choices(state, true, &mut open);
                self.rolls(state, &mut rolls);
                open.extend(rolls.into_iter().map(|(roll, _)| roll));
                require(open.contains(&action), || {
                    let lines: Vec<String> =
                        open.iter().take(6).map(|&it| format!("`{}`", self.write_action(it))).collect();
                    format!("that cannot be done now; the game waits for a line such as {}", lines.join(" or "))
                })
            }
        }
    }
}
