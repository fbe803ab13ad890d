//! Which actions the rules allow, and why not.

use super::{Action, Cell, Margin, Phase, Reach, State, UnitId};
use crate::play::require;

/// The most units whose moves, or attacks, are listed at once. The rest are listed as these are
/// used, so that a list stays short however large the army.
const LISTED_UNITS: usize = 48;

impl Margin {
    /// Adds actions open to the side that must decide, the one that does least first.
    pub fn list_actions(&self, state: &State, actions: &mut Vec<Action>) {
        match state.phase {
            Phase::Move => self.list_moves(state, actions),
            Phase::Attack => self.list_attacks(state, actions),
            Phase::Join => {
                let target = state.fight.target;
                actions.extend(self.declared(state).map(|_| Action::Resolve));
                actions.extend(self.attackers(state, target).map(|(unit, _)| Action::Attack(unit, target)));
            }
            Phase::Retreat => actions.extend(self.retreats(state, state.fight.target).map(Action::Retreat)),
            Phase::Advance => actions.extend([false, true].map(Action::Advance)),
            Phase::Roll(_) | Phase::Die(_) | Phase::Over(_) => {}
        }
    }

    /// Adds every result of the roll that is due, with its weight.
    pub fn list_chances(&self, state: &State, results: &mut Vec<(Action, u32)>) {
        match state.phase {
            Phase::Roll(group) => {
                let chance = self.groups[group].rolls.chance_on(state.turn).map_or(0, |chance| chance.get());
                let both = [(Action::Roll(true), chance), (Action::Roll(false), 100 - chance)];
                results.extend(both.into_iter().filter(|result| result.1 > 0));
            }
            Phase::Die(_) => results.extend((1..=self.rules.combat.rows.len()).map(|die| (Action::Die(die as u8), 1))),
            _ => {}
        }
    }

    /// Whether the rules allow `action` now; the error says why not.
    pub fn judge(&self, state: &State, action: Action) -> Result<(), String> {
        match (action, state.phase) {
            (Action::Move(unit, to), Phase::Move) => self.judge_move(state, unit, to, None),
            (Action::Leave(unit, exit, from), Phase::Move) => self.judge_move(state, unit, from, Some(exit.into())),
            (Action::Attack(unit, target), Phase::Attack | Phase::Join) => self.judge_attack(state, unit, target),
            (Action::Done, Phase::Move | Phase::Attack) | (Action::Advance(_), Phase::Advance) => Ok(()),
            (Action::Resolve, Phase::Join) => {
                require(self.declared(state).is_some(), || "the odds are below the first column")
            }
            (Action::Retreat(to), Phase::Retreat) => {
                let open = self.retreats(state, state.fight.target).any(|cell| cell == to);
                require(open, || {
                    format!("`{}` cannot retreat to {}", self.id(state.fight.target), self.ground.name(to))
                })
            }
            (Action::Roll(_), Phase::Roll(_)) | (Action::Die(_), Phase::Die(_)) => {
                let mut results = Vec::new();
                self.list_chances(state, &mut results);
                require(results.iter().any(|result| result.0 == action), || "the die cannot give that")
            }
            (_, phase) => Err(match phase {
                Phase::Roll(_) => "a roll for defection or waking is due",
                Phase::Move => "it is time to activate a unit, or be done",
                Phase::Attack => "it is time to attack, or be done",
                Phase::Join => "an attack has been opened, and must be joined or resolved",
                Phase::Die(_) => "the combat die is due",
                Phase::Retreat => "the defender must retreat",
                Phase::Advance => "the lead must advance or stay",
                Phase::Over(_) => "the game is over",
            }
            .to_owned()),
        }
    }

    fn list_moves(&self, state: &State, actions: &mut Vec<Action>) {
        actions.push(Action::Done);
        if state.activations_left() == 0 {
            return;
        }
        let mut reach = Reach::default();
        let mut cells = Vec::new();
        for (unit, _) in state.roll_call().filter(|&(unit, _)| self.may_activate(state, unit)).take(LISTED_UNITS) {
            self.find_reach(state, unit, &mut reach);
            cells.clear();
            cells.extend(reach.cells().iter().filter(|&&cell| state.occupant(cell).is_none_or(|it| it == unit)));
            cells.sort_unstable();
            cells.dedup();
            actions.extend(cells.iter().map(|&cell| Action::Move(unit, cell)));
            for exit in 0..self.exits.len() {
                let ways = self.ways_out(state, unit, exit, &reach);
                actions.extend(ways.map(|cell| Action::Leave(unit, exit as u16, cell)));
            }
        }
    }

    fn list_attacks(&self, state: &State, actions: &mut Vec<Action>) {
        actions.push(Action::Done);
        let targets = state.roll_call().map(|(unit, _)| unit).filter(|&unit| self.is_target(state, unit));
        for target in targets.filter(|&target| self.all_out(state, target).is_some()).take(LISTED_UNITS) {
            actions.extend(self.attackers(state, target).map(|(unit, _)| Action::Attack(unit, target)));
        }
    }

    fn judge_move(&self, state: &State, unit: UnitId, cell: Cell, exit: Option<usize>) -> Result<(), String> {
        let (counter, id, hex) = (state.unit(unit), self.id(unit), || self.ground.name(cell));
        require(state.activations_left() > 0, || "this side has no activations left")?;
        require(counter.owner == state.side, || format!("`{id}` belongs to the other side"))?;
        require(!counter.activated, || format!("`{id}` has been activated already"))?;
        require(!counter.asleep, || format!("`{id}` is still waiting"))?;
        require(!counter.idle, || format!("`{id}` takes no orders until it goes over"))?;
        require(self.takes_orders(state, unit), || format!("`{id}` is not in play"))?;
        let mut reach = Reach::default();
        self.find_reach(state, unit, &mut reach);
        if let Some(exit) = exit {
            let open = self.ways_out(state, unit, exit, &reach).any(|way| way == cell);
            return require(open, || format!("`{id}` cannot leave the map from {}", hex()));
        }
        require(state.occupant(cell).is_none_or(|other| other == unit), || format!("{} is occupied", hex()))?;
        require(reach.left(cell).is_some(), || format!("`{id}` cannot reach {}", hex()))
    }

    fn judge_attack(&self, state: &State, unit: UnitId, target: UnitId) -> Result<(), String> {
        let (id, enemy) = (self.id(unit), self.id(target));
        if state.phase == Phase::Join {
            let open = state.fight.target;
            require(open == target, || format!("the attack on `{}` must be resolved first", self.id(open)))?;
        } else {
            require(self.is_target(state, target), || format!("`{enemy}` is not an enemy yet to be attacked"))?;
        }
        let ready = self.ready(state).any(|ready| ready == unit);
        require(ready, || format!("`{id}` is not an activated unit yet to attack"))?;
        let able = self.attackers(state, target).any(|attacker| attacker.0 == unit);
        require(able, || format!("`{id}` cannot strike `{enemy}` from where it stands"))?;
        let allowed = state.phase == Phase::Join || self.all_out(state, target).is_some();
        require(allowed, || format!("no attack on `{enemy}` can reach the first column"))
    }
}
