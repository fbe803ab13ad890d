//! Which actions the rules allow, and why not.

use super::{HexId, Margin, MarginAction, MarginPhase, MarginState, Reach, UnitId};
use crate::play::require;

impl Margin {
    /// Adds actions open to the side that must decide, the one that does least first. Only the first `units` of those
    /// that may move, or be attacked, are listed.
    pub fn list_actions(&self, state: &MarginState, units: usize, actions: &mut Vec<MarginAction>) {
        match state.phase {
            MarginPhase::Move => self.list_moves(state, units, actions),
            MarginPhase::Attack => self.list_attacks(state, units, actions),
            MarginPhase::Join => {
                let target = state.fight.target;
                actions.extend(self.declared(state).map(|_| MarginAction::Resolve));
                actions.extend(self.attackers(state, target).map(|(unit, _)| MarginAction::Attack(unit, target)));
            }
            MarginPhase::Retreat => actions.extend(self.retreats(state, state.fight.target).map(MarginAction::Retreat)),
            MarginPhase::Advance => actions.extend([false, true].map(MarginAction::Advance)),
            MarginPhase::Roll(_) | MarginPhase::Die(_) | MarginPhase::Over(_) => {}
        }
    }

    /// Adds every result of the roll that is due, with its weight.
    pub fn list_chances(&self, state: &MarginState, results: &mut Vec<(MarginAction, u32)>) {
        match state.phase {
            MarginPhase::Roll(group) => {
                let chance = self.groups[group].rolls.chance_on(state.turn).map_or(0, |chance| chance.get());
                let both = [(MarginAction::Roll(true), chance), (MarginAction::Roll(false), 100 - chance)];
                results.extend(both.into_iter().filter(|result| result.1 > 0));
            }
            MarginPhase::Die(_) => {
                results.extend((1..=self.rules.combat.rows.len()).map(|die| (MarginAction::Die(die as u8), 1)))
            }
            _ => {}
        }
    }

    /// Whether the rules allow `action` now; the error says why not.
    pub fn judge(&self, state: &MarginState, action: MarginAction) -> Result<(), String> {
        match (action, state.phase) {
            (MarginAction::Move(unit, to), MarginPhase::Move) => self.judge_move(state, unit, to, None),
            (MarginAction::Leave(unit, exit, from), MarginPhase::Move) => {
                self.judge_move(state, unit, from, Some(exit.into()))
            }
            (MarginAction::Attack(unit, target), MarginPhase::Attack | MarginPhase::Join) => {
                self.judge_attack(state, unit, target)
            }
            (MarginAction::Done, MarginPhase::Move | MarginPhase::Attack)
            | (MarginAction::Advance(_), MarginPhase::Advance) => Ok(()),
            (MarginAction::Resolve, MarginPhase::Join) => {
                require(self.declared(state).is_some(), || "the odds are below the first column")
            }
            (MarginAction::Retreat(to), MarginPhase::Retreat) => {
                let open = self.retreats(state, state.fight.target).any(|cell| cell == to);
                require(open, || {
                    format!("`{}` cannot retreat to {}", self.id(state.fight.target), self.ground.name(to))
                })
            }
            (MarginAction::Roll(_), MarginPhase::Roll(_)) | (MarginAction::Die(_), MarginPhase::Die(_)) => {
                let mut results = Vec::new();
                self.list_chances(state, &mut results);
                require(results.iter().any(|result| result.0 == action), || "the die cannot give that")
            }
            (_, phase) => Err(match phase {
                MarginPhase::Roll(_) => "a roll for defection or waking is due",
                MarginPhase::Move => "it is time to activate a unit, or be done",
                MarginPhase::Attack => "it is time to attack, or be done",
                MarginPhase::Join => "an attack has been opened, and must be joined or resolved",
                MarginPhase::Die(_) => "the combat die is due",
                MarginPhase::Retreat => "the defender must retreat",
                MarginPhase::Advance => "the lead must advance or stay",
                MarginPhase::Over(_) => "the game is over",
            }
            .to_owned()),
        }
    }

    fn list_moves(&self, state: &MarginState, units: usize, actions: &mut Vec<MarginAction>) {
        actions.push(MarginAction::Done);
        if state.activations_left() == 0 {
            return;
        }
        let mut reach = Reach::default();
        let mut cells = Vec::new();
        for (unit, _) in state.roll_call().filter(|&(unit, _)| self.may_activate(state, unit)).take(units) {
            self.find_reach(state, unit, &mut reach);
            cells.clear();
            cells.extend(reach.cells().iter().filter(|&&cell| state.occupant(cell).is_none_or(|it| it == unit)));
            cells.sort_unstable();
            cells.dedup();
            actions.extend(cells.iter().map(|&cell| MarginAction::Move(unit, cell)));
            for exit in 0..self.exits.len() {
                let ways = self.ways_out(state, unit, exit, &reach);
                actions.extend(ways.map(|cell| MarginAction::Leave(unit, exit as u16, cell)));
            }
        }
    }

    fn list_attacks(&self, state: &MarginState, units: usize, actions: &mut Vec<MarginAction>) {
        actions.push(MarginAction::Done);
        let targets = state.roll_call().map(|(unit, _)| unit).filter(|&unit| self.is_target(state, unit));
        for target in targets.filter(|&target| self.all_out(state, target).is_some()).take(units) {
            actions.extend(self.attackers(state, target).map(|(unit, _)| MarginAction::Attack(unit, target)));
        }
    }

    fn judge_move(&self, state: &MarginState, unit: UnitId, cell: HexId, exit: Option<usize>) -> Result<(), String> {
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

    fn judge_attack(&self, state: &MarginState, unit: UnitId, target: UnitId) -> Result<(), String> {
        let (id, enemy) = (self.id(unit), self.id(target));
        if state.phase == MarginPhase::Join {
            let open = state.fight.target;
            require(open == target, || format!("the attack on `{}` must be resolved first", self.id(open)))?;
        } else {
            require(self.is_target(state, target), || format!("`{enemy}` is not an enemy yet to be attacked"))?;
        }
        let ready = self.ready(state).any(|ready| ready == unit);
        require(ready, || format!("`{id}` is not an activated unit yet to attack"))?;
        let able = self.attackers(state, target).any(|attacker| attacker.0 == unit);
        require(able, || format!("`{id}` cannot strike `{enemy}` from where it stands"))?;
        let allowed = state.phase == MarginPhase::Join || self.all_out(state, target).is_some();
        require(allowed, || format!("no attack on `{enemy}` can reach the first column"))
    }
}
