//! Which units a plan's goals bind, and where each goal sends them now.

use super::MarginBots;
use super::marcher::Marcher;
use super::tables::Destination;
use super::values::{Duty, ObjectiveValues};
use crate::systems::margin::engine::{Fate, HexId, MarginState};
use crate::systems::shared::hex::FAR;
use crate::systems::shared::scheme::{Goal, Scheme};

/// A unit's part in a plan.
#[derive(Clone, Copy, Debug, Default)]
struct Posting {
    goal: Option<u8>,
    /// How many of the goal's waypoints it has passed.
    passed: u8,
    /// Which of the goal's posts is its own.
    post: u8,
}

/// What one side remembers of its plan from turn to turn.
#[derive(Clone, Debug)]
pub struct Postings {
    /// For each unit.
    of: Vec<Posting>,
    /// The last turn whose goals have been given out.
    turn: u32,
}

impl Postings {
    /// With no goal given out.
    pub fn new(game: &MarginBots) -> Self {
        Self { of: vec![Posting::default(); game.pieces.len()], turn: 0 }
    }

    /// Takes on what `other` remembers.
    pub fn recall(&mut self, other: &Self) {
        self.of.clone_from(&other.of);
        self.turn = other.turn;
    }

    /// The goal that binds a unit.
    #[inline]
    pub fn goal<'s>(&self, scheme: &'s Scheme, marcher: &Marcher) -> Option<&'s Goal> {
        self.of[usize::from(marcher.unit)].goal.map(|goal| &scheme.goals[usize::from(goal)])
    }

    /// Frees the units of goals that have ended, and gives out the goals that have begun.
    pub fn update(&mut self, game: &MarginBots, state: &MarginState, scheme: &Scheme, marchers: &[Marcher]) {
        let has_ended = |goal: &Goal| goal.until_turn.is_some_and(|last| last < state.turn);
        for posting in &mut self.of {
            posting.goal.take_if(|goal| has_ended(&scheme.goals[usize::from(*goal)]));
        }
        for turn in std::mem::replace(&mut self.turn, state.turn) + 1..=state.turn {
            for (at, goal) in scheme.goals.iter().enumerate().filter(|(_, it)| it.from_turn == turn && !has_ended(it)) {
                self.give(game, state, at as u8, goal, marchers);
            }
        }
    }

    /// Chooses the units of a goal: its share of those that it may call on, the nearest first.
    fn give(&mut self, game: &MarginBots, state: &MarginState, at: u8, goal: &Goal, marchers: &[Marcher]) {
        let named = || marchers.iter().filter(|it| goal.units.is_empty() || goal.units.contains(&it.unit.into()));
        let total: f32 = named().map(|marcher| marcher.strength).sum();
        let mut wanted = goal.share.map_or(f32::MAX, |share| total * share.get() as f32 / 100.0);
        let is_free = |it: &&Marcher| !goal.units.is_empty() || self.of[usize::from(it.unit)].goal.is_none();
        let mut free: Vec<&Marcher> = named().filter(is_free).collect();
        let one_each = goal.units.is_empty() && goal.share.is_none() && !goal.hold.is_empty();
        for count in 0..if one_each { goal.hold.len() } else { free.len() } {
            let post = count.checked_rem(goal.hold.len()).unwrap_or(0);
            let hex = goal.via.first().or(goal.hold.get(post)).map(|&hex| Destination::Waypoint(game.ground.cell(hex)));
            let first = hex.or(goal.objectives.first().map(|&at| Destination::Objective(at)));
            let turns = |marcher: &Marcher| {
                let mark = first.or_else(|| goal.exit.then(|| way_out(game, state, marcher))?.map(|way| way.0));
                let points = mark.map_or(0, |mark| game.field(mark)[marcher.cell]);
                (points != FAR).then(|| (f32::from(points) * marcher.slowness() + marcher.delay as f32).to_bits())
            };
            // Where all go to the same place, the order in which they are chosen does not matter.
            let all_go = goal.share.is_none() && goal.hold.is_empty();
            let ranked = free.iter().enumerate().filter_map(|(row, it)| Some((turns(it)?, row)));
            let next = if all_go { ranked.take(1).min() } else { ranked.min() };
            let Some((_, row)) = next.filter(|_| wanted > 0.0) else { break };
            let marcher = free.remove(row);
            wanted -= marcher.strength;
            self.of[usize::from(marcher.unit)] = Posting { goal: Some(at), passed: 0, post: post as u8 };
        }
    }

    /// Where `goal` sends a unit now; `None` if it has nowhere left to send it.
    pub fn obey(
        &mut self,
        game: &MarginBots,
        state: &MarginState,
        goal: &Goal,
        marcher: &Marcher,
        stakes: &ObjectiveValues<'_>,
    ) -> Option<(Destination, Duty)> {
        let posting = &mut self.of[usize::from(marcher.unit)];
        if goal.stay {
            let may_strike = goal.attack && state.unit(marcher.unit).fate == Fate::Fielded;
            return Some((
                Destination::Waypoint(marcher.cell as HexId),
                if may_strike { Duty::Hold } else { Duty::Wait },
            ));
        }
        while let Some(&hex) = goal.via.get(usize::from(posting.passed)) {
            let mark = Destination::Waypoint(game.ground.cell(hex));
            let is_its_post = usize::from(posting.passed) + 1 == goal.via.len() && goal.posts() == [hex];
            if !is_its_post && (3..FAR).contains(&game.field(mark)[marcher.cell]) {
                return Some((mark, Duty::Take));
            }
            posting.passed += 1;
        }
        if let Some(&hex) = goal.posts().get(usize::from(posting.post)) {
            let cell = game.ground.cell(hex);
            // While a fellow of the same goal holds it, this one stands by to take its place.
            let fellow =
                state.occupant(cell).filter(|&other| other != marcher.unit && state.unit(other).owner == state.side);
            let own_goal = posting.goal;
            let is_held = fellow.is_some_and(|other| self.of[usize::from(other)].goal == own_goal);
            return Some((Destination::Waypoint(cell), if is_held { Duty::Guard } else { Duty::Hold }));
        }
        let duty = |at: usize| {
            let ours = state.holders[at] == Some(state.side) && game.sites[at].sudden_death != Some(state.side);
            let spent = game.is_burned(state, at) || (ours && goal.exit);
            (!spent).then_some(if ours { Duty::Guard } else { Duty::Take })
        };
        let open = goal.objectives.iter().filter_map(|&at| Some((Destination::Objective(at), duty(at)?)));
        let nearest = open.min_by_key(|&(mark, duty)| {
            let crowd = stakes.calls.iter().find(|call| call.mark == mark).map_or(2.0, |call| call.sent / call.need);
            (duty == Duty::Guard, u32::from(game.field(mark)[marcher.cell]) + (4.0 * crowd) as u32)
        });
        nearest.or_else(|| goal.exit.then(|| way_out(game, state, marcher))?)
    }
}

/// The nearest exit that a unit can leave by, or else the nearest of the enemy's.
pub fn way_out(game: &MarginBots, state: &MarginState, marcher: &Marcher) -> Option<(Destination, Duty)> {
    let duty = |at: usize| if game.scenario.exits[at].side == state.side { Duty::Leave } else { Duty::Take };
    let exits = (0..game.exits.len()).map(|at| (Destination::Exit(at), duty(at)));
    exits.min_by_key(|&(mark, duty)| (duty != Duty::Leave, game.field(mark)[marcher.cell]))
}
