//! One side's view of a battle before it starts: its units, and the places that matter.

use crate::model::SideId;
use crate::systems::margin::bots::MarginBots;
use crate::systems::margin::bots::marcher::Marcher;
use crate::systems::margin::bots::tables::Destination;
use crate::systems::margin::engine::{HexId, MarginState, UnitId};
use crate::systems::shared::scheme::Goal;

/// What plans for one side are made from.
pub struct SideProspect<'a> {
    pub game: &'a MarginBots,
    pub side: SideId,
    pub opening: MarginState,
    /// Its units that can march.
    pub ours: Vec<Marcher>,
    /// The enemy's units, fixed or not.
    pub theirs: Vec<Marcher>,
    /// The last turn.
    pub turns: u32,
}

impl<'a> SideProspect<'a> {
    pub fn new(game: &'a MarginBots, side: SideId) -> Self {
        let opening = game.opening();
        let of = |side: SideId| {
            let units = opening.roll_call().filter(move |(_, counter)| counter.owner == side);
            units.filter_map(|(unit, _)| Marcher::of(game, &opening, unit))
        };
        let (ours, theirs) = (of(side).filter(Marcher::is_mobile).collect(), of(side.enemy()).collect());
        Self { game, side, ours, theirs, turns: game.scenario.schedule.turns.max(1), opening }
    }

    /// The places that `side` has reason to go to, the most valuable first: exits, then objectives that it lacks.
    pub fn aims(&self, side: SideId) -> Vec<Destination> {
        let scenario = &self.game.scenario;
        let is_wanted = |mark: &&Destination| match **mark {
            Destination::Objective(at) => {
                scenario.objectives[at].holder != Some(side) || self.game.sites[at].sudden_death == Some(side)
            }
            Destination::Exit(at) => scenario.exits[at].side == side || scenario.exits[at].blockable,
            Destination::Waypoint(_) => false,
        };
        let mut aims: Vec<Destination> = self.game.tables().prizes.iter().filter(is_wanted).copied().collect();
        aims.sort_by_key(|mark| !matches!(mark, Destination::Exit(_)));
        aims
    }

    /// A goal that sends every free unit to a place.
    pub fn going_to(&self, mark: Destination) -> Goal {
        match mark {
            Destination::Objective(at) => Goal { objectives: vec![at], ..Goal::default() },
            Destination::Exit(_) => Goal { exit: true, ..Goal::default() },
            Destination::Waypoint(cell) => Goal { via: vec![self.game.ground.hex(cell)], ..Goal::default() },
        }
    }

    /// A goal for one unit to hold a hex.
    pub fn holding(&self, unit: UnitId, cell: HexId) -> Goal {
        Goal { hold: vec![self.game.ground.hex(cell)], units: vec![unit.into()], ..Goal::default() }
    }

    /// The turns that one of its units takes to reach a hex.
    pub fn turns_to(&self, marcher: &Marcher, cell: HexId) -> u32 {
        marcher.turns(self.game.field(Destination::Waypoint(cell)))
    }

    /// The most turns that its units may take to be in a hex before the enemy.
    pub fn head_start(&self, cell: HexId) -> u32 {
        let soonest = self.theirs.iter().map(|foe| self.turns_to(foe, cell)).min().unwrap_or(u32::MAX);
        soonest.saturating_sub(u32::from(self.side != self.game.rules.first)).min(self.turns)
    }

    /// Its strongest unit that is not `taken` and can be in a hex within `turns`; or else the nearest.
    pub fn best_for(&self, cell: HexId, turns: u32, taken: &[UnitId]) -> Option<UnitId> {
        let free = self.ours.iter().filter(|it| !taken.contains(&it.unit));
        let ranked = free.map(|it| (self.turns_to(it, cell), it)).filter(|&(needed, _)| needed <= self.turns);
        ranked
            .min_by_key(|&(needed, it)| (needed.saturating_sub(turns), !(it.strength as u32), needed))
            .map(|(_, it)| it.unit)
    }
}
