//! The units that the planner is choosing among, with where each can go and what it would gain.

use std::ops::Range;

use super::MarginBots;
use super::outlook::Outlook;
use super::values::Duty;
use crate::systems::margin::engine::{Fate, HexId, MarginAction, MarginState, Reach, UnitId, span};
use crate::systems::shared::members;

/// The most units in a squad: one for each bit of a set. A larger army is moved squad by squad.
pub const SQUAD: usize = u64::BITS as usize;
/// A move must gain more points than this.
pub const TRIFLE: f32 = 0.01;

/// One unit of a squad.
#[derive(Clone, Debug)]
pub struct Member {
    pub unit: UnitId,
    /// The worth of its staying where it is.
    pub here: f32,
    /// What its best move gains, short of attacking; a guess until `cells` is known.
    pub gain: f32,
    /// That move.
    pub action: Option<MarginAction>,
    /// Where its reach lies in [`Squad::cells`], once it has been found.
    cells: Option<Range<usize>>,
    /// The action by which it can leave the map.
    exit: Option<MarginAction>,
}

/// Up to [`SQUAD`] units, the strongest first.
#[derive(Clone, Debug)]
pub struct Squad {
    /// The units.
    pub members: Vec<Member>,
    /// The set of those yet to be given an order.
    pub free: u64,
    /// The set of guns that may get within range of an enemy.
    pub guns: u64,
    /// For each cell in an enemy zone, the set of other units that can move to it.
    pub comers: Vec<u64>,
    /// For each unit of the game, the set of it alone; empty if it is not a member.
    alone: Vec<u64>,
    /// For each of `guns`: its axes, how far from there it can strike, and the set of it alone.
    batteries: Vec<([i16; 2], i16, u64)>,
    cells: Vec<HexId>,
    reach: Reach,
}

impl Squad {
    /// With no units.
    pub fn new(game: &MarginBots) -> Self {
        Self {
            members: Vec::with_capacity(SQUAD),
            free: 0,
            guns: 0,
            comers: vec![0; game.ground.tiles.len()],
            alone: vec![0; game.pieces.len()],
            batteries: Vec::new(),
            cells: Vec::with_capacity(1024),
            reach: Reach::default(),
        }
    }

    /// Forms a squad of `units`, which must be at most [`SQUAD`], the strongest first.
    pub fn form(&mut self, outlook: &mut Outlook<'_>, state: &MarginState, units: &[UnitId]) {
        let game = outlook.game;
        if self.comers.len() < 4 * self.cells.len() {
            self.comers.fill(0);
        } else {
            self.cells.iter().for_each(|&cell| self.comers[usize::from(cell)] = 0);
        }
        self.cells.clear();
        self.batteries.clear();
        self.members.drain(..).for_each(|member| self.alone[usize::from(member.unit)] = 0);
        (self.free, self.guns) = (0, 0);
        for (at, &unit) in units.iter().enumerate() {
            let (counter, piece) = (state.unit(unit), game.piece(unit));
            let task = outlook.tasks.of[usize::from(unit)];
            let here = match counter.fate {
                Fate::Fielded => outlook.worth(state, unit, counter.cell, 1.0),
                // Off the map it is no use at all.
                _ => outlook.worth(state, unit, counter.cell, 0.0).min(0.0) - 2.0 * task.pull - 1.0,
            };
            let gain = task.pull * f32::from(piece.movement);
            self.members.push(Member { unit, here, gain, action: None, cells: None, exit: None });
            self.free |= 1 << at;
            self.alone[usize::from(unit)] = 1 << at;
            let strikes = i16::from(piece.movement) + i16::from(piece.range);
            let near = outlook.front.is_within(game, counter.cell, strikes);
            let arrives =
                task.field[usize::from(counter.cell)] <= u16::from(piece.movement) && task.duty != Duty::Fight;
            if near || arrives || counter.fate == Fate::Pending || outlook.stakes.moves[0] == 1 {
                self.consider(outlook, state, at);
            }
            if near && piece.range > 1 {
                self.guns |= 1 << at;
                self.batteries.push((game.ground.tile(counter.cell).axes, strikes, 1 << at));
            } else if near {
                for &cell in &self.cells[self.members[at].cells.clone().unwrap_or_default()] {
                    self.comers[usize::from(cell)] |= 1 << at;
                }
            }
        }
    }

    /// Makes it worth a flipped unit's while to leave the line, where a stronger one could take its hex.
    pub fn relieve(&mut self, outlook: &mut Outlook<'_>, state: &MarginState) {
        for at in 0..self.members.len() {
            let counter = state.unit(self.members[at].unit);
            if counter.reduced && state.zoned(counter.cell, state.side.enemy()) {
                let fresh =
                    |other: &usize| !state.zoned(state.unit(self.members[*other].unit).cell, state.side.enemy());
                let strongest = members(self.comers[usize::from(counter.cell)]).find(fresh);
                let better = strongest
                    .map_or(0, |other| state.unit(self.members[other].unit).strength.saturating_sub(counter.strength));
                if better > 0 {
                    self.members[at].here -= outlook.weights.relief * f32::from(better);
                    self.consider(outlook, state, at);
                }
            }
        }
    }

    /// The set of guns that may get within range of the hex at these axes.
    #[inline]
    pub fn guns_against(&self, [a, b]: [i16; 2]) -> u64 {
        let within =
            |&(axes, strikes, gun): &([i16; 2], i16, u64)| gun * u64::from(span(axes[0] - a, axes[1] - b) <= strikes);
        self.batteries.iter().map(within).sum()
    }

    /// The set of one unit; empty if it is not a member.
    #[inline]
    pub fn alone(&self, unit: UnitId) -> u64 {
        self.alone[usize::from(unit)]
    }

    /// The cells that a member can reach, if they have been found.
    pub fn reach(&self, at: usize) -> &[HexId] {
        &self.cells[self.members[at].cells.clone().unwrap_or_default()]
    }

    /// Finds a member's best move as things stand now.
    pub fn consider(&mut self, outlook: &mut Outlook<'_>, state: &MarginState, at: usize) {
        let (game, member) = (outlook.game, &mut self.members[at]);
        let unit = member.unit;
        // Enemies stand still while a side moves, and friends never bar the way, so a reach keeps.
        if member.cells.is_none() {
            let leaves = outlook.should_leave(unit);
            let cells = game.tables().reaches.unhindered(game, state, unit).filter(|_| !leaves).unwrap_or_else(|| {
                game.find_reach(state, unit, &mut self.reach);
                member.exit = leaves.then(|| way_out(game, state, unit, &self.reach)).flatten();
                self.reach.cells()
            });
            let (first, here) = (self.cells.len(), state.unit(unit).cell);
            if outlook.tasks.is_post(unit, here) && state.occupant(here) == Some(unit) {
                // It leaves its post only to end the game.
                let wins = |cell: HexId| game.sites_at(cell).any(|at| game.sites[at].sudden_death == Some(state.side));
                self.cells.extend(cells.iter().filter(|&&cell| cell == here || wins(cell)));
            } else {
                self.cells.extend_from_slice(cells);
            }
            member.cells = Some(first..self.cells.len());
        }
        let cells = &self.cells[member.cells.clone().unwrap_or_default()];
        let best = outlook.best(state, unit, cells, member.here + TRIFLE);
        member.gain = best.map_or(0.0, |(_, worth)| worth - member.here);
        member.action = best.map(|(cell, _)| MarginAction::Move(unit, cell));
        if let Some(leave @ MarginAction::Leave(_, exit, _)) = member.exit {
            let rate = game.scenario.exits[usize::from(exit)].points_per_strength.max(1);
            let gain = rate as f32 * f32::from(state.unit(unit).strength) - member.here.max(0.0);
            if gain > member.gain {
                (member.gain, member.action) = (gain, Some(leave));
            }
        }
    }

    /// Whether a member's best move must be found, or found again, before it is played.
    pub fn is_stale(&self, game: &MarginBots, state: &MarginState, at: usize) -> bool {
        match self.members[at].action {
            Some(MarginAction::Move(_, cell)) => state.occupant(cell).is_some() || game.ground.tile(cell).marked,
            Some(_) => false,
            None => true,
        }
    }
}

impl Outlook<'_> {
    /// Whether a unit should leave the map if it can.
    fn should_leave(&self, unit: UnitId) -> bool {
        let wanted = || self.stakes.calls.iter().any(|call| call.duty == Duty::Leave && call.sent < call.need);
        let duty = self.tasks.of[usize::from(unit)].duty;
        duty == Duty::Leave || (self.stakes.moves[0] == 1 && duty != Duty::Hold && wanted())
    }
}

/// The richest way for a unit with this reach to leave the map.
fn way_out(game: &MarginBots, state: &MarginState, unit: UnitId, reach: &Reach) -> Option<MarginAction> {
    let ways = (0..game.exits.len()).filter_map(|exit| Some((exit, game.ways_out(state, unit, exit, reach).next()?)));
    let richest = ways.max_by_key(|&(exit, _)| game.scenario.exits[exit].points_per_strength);
    richest.map(|(exit, cell)| MarginAction::Leave(unit, exit as u16, cell))
}
