//! The engine's own working, for the booklet's example of play.

use super::bots::MarginBots;
use super::engine::{
    Assault, Assessment, Fate, HexId, Margin, MarginAction, MarginPhase, MarginState, Reach, UnitId, opposite,
};
use crate::base::{Hex, Rng};
use crate::model::SideId;
use crate::play::{Bots, Game, Node, Player, Position, SIDES, Skill, roll};
use crate::systems::shared::hex::Toll;

/// One hex of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    /// The hex entered.
    pub hex: Hex,
    /// The points paid for its terrain, or for the path followed.
    pub terrain: u32,
    /// The kind of path followed, if its cost was paid.
    pub path: Option<usize>,
    /// The points paid for the hexside.
    pub hexside: u32,
}

/// A side's first attack of a turn, with the moves that led to it.
#[derive(Clone, Debug)]
pub struct Example {
    /// The turn.
    pub turn: u32,
    /// The attacking side.
    pub side: SideId,
    /// The position with every unit but the attackers moved.
    pub before: Position,
    /// Each attacker in the order moved, where it started, and its route; empty if it stood still.
    pub moves: Vec<(usize, Hex, Vec<Stride>)>,
    /// The attackers. The first is the lead.
    pub attackers: Vec<usize>,
    /// The defender.
    pub defender: usize,
    /// How the column is reached.
    pub assessment: Assessment,
}

impl Margin {
    /// A cheapest route for a unit on the map to `to`; `None` if it cannot get there.
    pub fn route(&self, state: &MarginState, unit: usize, to: Hex) -> Option<Vec<Stride>> {
        let (board, counter) = (self.scenario.board.as_ref()?, state.units.get(unit)?);
        let mut reach = Reach::default();
        self.find_reach(state, unit as UnitId, &mut reach);
        let (movement, enemy) = (self.pieces[unit].movement, counter.owner.enemy());
        let (mut cell, mut strides) = (self.ground.cell(to), Vec::new());
        while cell != counter.cell {
            let left = reach.left(cell).filter(|_| counter.fate == Fate::Fielded)?;
            let leads_here = |&(dir, from): &(usize, HexId)| {
                if from == counter.cell {
                    let slides = state.zoned(from, enemy) && state.zoned(cell, enemy);
                    return !slides && movement.saturating_sub(self.ground.ways(from).cost[dir]) == left;
                }
                let after = reach.left(from).and_then(|it| it.checked_sub(self.ground.ways(from).cost[dir]));
                after == Some(left) && !state.zoned(from, enemy)
            };
            let back = self.ground.ways(cell).to.into_iter().enumerate().map(|(dir, from)| (opposite(dir), from));
            let (dir, from) = back.filter(leads_here).min_by_key(|&(_, from)| from != counter.cell)?;
            let Toll { ground, path, hexside } =
                self.ground.costs.toll(&self.ground, board, &self.rules.ground, from, dir);
            strides.push(Stride { hex: self.ground.hex(cell), terrain: ground, path, hexside });
            cell = from;
        }
        strides.reverse();
        Some(strides)
    }

    /// The zone of control of a unit in `hex`.
    pub fn zone(&self, hex: Hex) -> Vec<Hex> {
        let cells = self.ground.ways(self.ground.cell(hex)).to.into_iter();
        cells.filter(|&cell| cell != self.ground.void).map(|cell| self.ground.hex(cell)).collect()
    }

    /// An attack by these units from where they stand; `None` if it is not allowed.
    pub fn assess(&self, state: &MarginState, attackers: &[usize], defender: usize) -> Option<Assessment> {
        let target = state.units.get(defender)?;
        let assault = attackers.iter().try_fold(Assault::default(), |assault, &unit| {
            let counter = state.units.get(unit)?;
            Some(assault.with(counter.strength, self.approach(state, unit as UnitId, counter.cell, target.cell)?))
        })?;
        self.weigh(assault, target.strength, target.cell)
    }
}

impl MarginBots {
    /// The most instructive of the early attacks in a game between planners, from a fixed seed.
    pub fn example(&self) -> Option<Example> {
        /// Enough for several turns of a real game, and quick for the largest.
        const ACTIONS: usize = 400;
        let mut bots = SIDES.map(|side| self.bot(side, &Player::new(Skill::Planner)));
        let (mut state, mut rng) = (self.start(), Rng::new(1, &[]));
        let (mut began, mut attackers, mut examples) = (state.clone(), Vec::new(), Vec::new());
        let mut first_attack = true;
        for _ in 0..ACTIONS {
            if state.phase == MarginPhase::Move && state.activated.is_empty() {
                began.copy_from(&state);
                first_attack = true;
            }
            let action = match self.node(&state) {
                Node::Decide(side) => bots[side.index()].choose(&state, &mut rng),
                Node::Chance => roll(&self.game, &state, &mut Vec::new(), &mut rng),
                Node::End(_) => break,
            };
            match action {
                MarginAction::Attack(unit, _) => attackers.push(usize::from(unit)),
                MarginAction::Resolve => {
                    let attackers = std::mem::take(&mut attackers);
                    if std::mem::take(&mut first_attack) {
                        examples.extend(self.retell(&began, &state, attackers));
                    }
                }
                _ => {}
            }
            self.perform(&mut state, action, &mut ());
        }
        examples.into_iter().min_by_key(|example| {
            let moved = example.moves.iter().any(|(_, _, route)| route.len() > 1);
            (!moved, !(2..=3).contains(&example.attackers.len()), example.turn)
        })
    }

    /// The attack declared in `now`, if it has a lead and its attackers could have moved last.
    fn retell(&self, began: &MarginState, now: &MarginState, attackers: Vec<usize>) -> Option<Example> {
        let defender = usize::from(now.fight.target);
        let mut before = self.position(now);
        before.units.retain(|placed| !attackers.contains(&placed.unit));
        let mut moves = Vec::new();
        for unit in now.activated.iter().map(|&unit| usize::from(unit)).filter(|unit| attackers.contains(unit)) {
            let start = self.position(began).units.into_iter().find(|placed| placed.unit == unit)?;
            if before.units.iter().any(|placed| placed.hex == start.hex) {
                return None;
            }
            moves.push((unit, start.hex, self.route(began, unit, self.ground.hex(now.units[unit].cell))?));
            before.units.push(start);
        }
        let assessment = self.assess(now, &attackers, defender)?;
        let led = now.fight.lead.map(usize::from) == attackers.first().copied();
        led.then_some(Example { turn: now.turn, side: now.side, before, moves, attackers, defender, assessment })
    }
}
