//! Gives each unit a task: the goal of a plan, or else the call that it answers best.

use super::MarginBots;
use super::tables::Destination;
use super::values::{Call, Duty, Marcher, ObjectiveValues};
use super::weights::Weights;
use crate::systems::margin::engine::MarginState;
use crate::systems::margin::plan::{Goal, Scheme, Stance};
use crate::systems::shared::hex::FAR;

/// The points for each CS at which a task pulls half as hard as it can.
const KNEE: f32 = 1.0;
/// The points for each CS that following a plan is taken to be worth.
const OBEDIENCE: f32 = 3.0;
/// How much a unit prefers the task that it had last turn.
const CONSTANCY: f32 = 1.2;
/// How much it prefers a task where it stands.
const PRESENCE: f32 = 1.1;

/// What one unit is to do on this turn.
#[derive(Clone, Copy, Debug)]
pub struct Task<'a> {
    /// Where to go.
    pub landmark: Option<usize>,
    /// The distances that lead it there.
    pub field: &'a [u16],
    /// What is there.
    pub mark: Option<Destination>,
    pub duty: Duty,
    /// The points that each movement point nearer is worth.
    pub pull: f32,
}

/// A unit's part in a plan.
#[derive(Clone, Copy, Debug, Default)]
struct Posting {
    goal: Option<u8>,
    /// How many of the goal's waypoints it has passed.
    passed: u16,
}

/// One side's tasks, and what it remembers of them from turn to turn.
#[derive(Clone, Debug)]
pub struct Tasks<'a> {
    /// For each unit.
    pub of: Vec<Task<'a>>,
    /// The units that have a task.
    marchers: Vec<Marcher>,
    postings: Vec<Posting>,
    /// Marchers in the order that they choose, each as a rank in the high half and its row in the low.
    order: Vec<u64>,
    /// For each marcher, a row of the appeal of each call to an objective or an exit.
    appeals: Vec<f32>,
}

impl<'a> Tasks<'a> {
    /// With no task given.
    pub fn new(game: &'a MarginBots) -> Self {
        let units = game.pieces.len();
        let none = Task { landmark: None, field: &game.tables().level, mark: None, duty: Duty::Take, pull: 0.0 };
        Self {
            of: vec![none; units],
            marchers: Vec::with_capacity(units),
            postings: vec![Posting::default(); units],
            order: Vec::with_capacity(units),
            appeals: Vec::new(),
        }
    }

    /// Takes on what `other` remembers.
    pub fn recall(&mut self, other: &Self) {
        self.of.clone_from(&other.of);
        self.postings.clone_from(&other.postings);
    }

    /// Lists the units of the side to play that can march, now or later, and returns their CS.
    pub fn muster(&mut self, game: &MarginBots, state: &MarginState) -> f32 {
        let ours = state.roll_call().filter(|(_, counter)| counter.owner == state.side && !counter.idle);
        self.marchers.clear();
        for (unit, _) in ours {
            self.marchers.extend(Marcher::of(game, state, unit).filter(Marcher::is_mobile));
        }
        self.marchers.iter().map(|marcher| marcher.strength).sum()
    }

    /// Gives a task to each unit mustered.
    pub fn assign(
        &mut self,
        game: &'a MarginBots,
        state: &MarginState,
        scheme: &Scheme,
        weights: &Weights,
        stakes: &mut ObjectiveValues<'a>,
    ) {
        for (at, goal) in scheme.goals.iter().enumerate().filter(|(_, goal)| goal.from_turn == state.turn) {
            self.post(game, state, at as u8, goal);
        }
        // How many turns a unit may take to come to a guard's post, and to any other.
        let horizon = [stakes.moves[0], if scheme.stance == Stance::Defensive { 1 } else { stakes.moves[0] }];
        self.appraise(stakes, horizon);
        let (tables, prizes) = (game.tables(), stakes.prizes);
        for row in self.order.iter().map(|&ranked| ranked as u32 as usize) {
            let marcher = &self.marchers[row];
            let unit = usize::from(marcher.unit);
            let posting = &mut self.postings[unit];
            let goal = posting.goal.map(|goal| &scheme.goals[usize::from(goal)]);
            let ordered = goal.and_then(|goal| obey(game, state, goal, marcher, &mut posting.passed, stakes));
            let (call, rate) = match ordered {
                Some(order) => (stakes.calls.iter().position(|call| (call.landmark, call.duty) == order), OBEDIENCE),
                None => answer(marcher, &self.appeals[row * prizes..][..prizes], stakes, weights, horizon[1]),
            };
            let answered = call.map(|at| {
                stakes.calls[at].sent += marcher.strength;
                (stakes.calls[at].landmark, stakes.calls[at].duty)
            });
            let (landmark, duty) =
                ordered.or(answered).map_or((None, Duty::Take), |(landmark, duty)| (Some(landmark), duty));
            let field = landmark.map_or(&tables.level[..], |landmark| tables.field(game, landmark));
            let mark = landmark.map(|landmark| tables.landmarks[landmark].mark);
            let pull = weights.zeal * marcher.strength.max(0.5) * marcher.slowness() * rate / (rate + KNEE);
            self.of[unit] = Task { landmark, field, mark, duty, pull };
        }
    }

    /// Works out how much each call appeals to each unit, and orders the units, the keenest first.
    fn appraise(&mut self, stakes: &ObjectiveValues<'_>, horizon: [u32; 2]) {
        let calls = &stakes.calls[..stakes.prizes];
        self.appeals.clear();
        self.appeals.resize(self.marchers.len() * calls.len(), 0.0);
        self.order.clear();
        for (row, marcher) in self.marchers.iter().enumerate() {
            let unit = usize::from(marcher.unit);
            let (beyond, last) = (horizon.map(|turns| marcher.beyond(turns)), self.of[unit].landmark);
            let mut keenest = 0.0;
            for (call, appeal) in calls.iter().zip(&mut self.appeals[row * calls.len()..]) {
                *appeal = marcher.appeal(call, beyond[usize::from(call.duty != Duty::Guard)]);
                if last == Some(call.landmark) {
                    *appeal *= CONSTANCY;
                }
                keenest = if *appeal > keenest { *appeal } else { keenest };
            }
            let keenest = if self.postings[unit].goal.is_some() { f32::MAX } else { keenest };
            self.order.push(u64::from(!keenest.to_bits()) << 32 | row as u64);
        }
        self.order.sort_unstable();
    }

    /// Chooses the units of a goal: its share of those that it may call on, the nearest first.
    fn post(&mut self, game: &MarginBots, state: &MarginState, at: u8, goal: &Goal) {
        let (tables, marchers) = (game.tables(), &self.marchers);
        let named = |marcher: &Marcher| goal.units.is_empty() || goal.units.contains(&marcher.unit.into());
        let total: f32 = marchers.iter().filter(|it| named(it)).map(|marcher| marcher.strength).sum();
        let mut wanted = goal.share.map_or(f32::MAX, |share| total * share.get() as f32 / 100.0);
        let first = goal.via.first().map(|&hex| Destination::Waypoint(game.ground.cell(hex)));
        let first =
            first.or(goal.objectives.first().map(|&at| Destination::Objective(at))).and_then(|mark| tables.find(mark));
        self.order.clear();
        for (row, marcher) in marchers.iter().enumerate().filter(|(_, marcher)| named(marcher)) {
            let landmark = first.or_else(|| way_out(game, state, marcher).map(|way| way.0));
            let points = landmark.map_or(FAR, |landmark| tables.field(game, landmark)[marcher.cell]);
            let free = !goal.units.is_empty() || self.postings[usize::from(marcher.unit)].goal.is_none();
            if free && points != FAR {
                let turns = f32::from(points) * marcher.slowness() + marcher.delay as f32;
                self.order.push(u64::from(turns.to_bits()) << 32 | row as u64);
            }
        }
        self.order.sort_unstable();
        for row in self.order.iter().map(|&ranked| ranked as u32 as usize) {
            if wanted > 0.0 {
                wanted -= marchers[row].strength;
                self.postings[usize::from(marchers[row].unit)] = Posting { goal: Some(at), passed: 0 };
            }
        }
    }
}

impl Marcher {
    /// What a call is worth to it for each CS; nothing at `beyond` movement points or more.
    #[inline]
    fn appeal(&self, call: &Call<'_>, beyond: u32) -> f32 {
        /// By whether it can come in time, and whether it is there already.
        const WEIGHTS: &[f32; 4] = &[0.0, 1.0, 0.0, PRESENCE];
        let points = u32::from(call.field[self.cell]) + u32::from(call.duty == Duty::Leave);
        call.rate * WEIGHTS[usize::from(points < beyond) + 2 * usize::from(points + self.delay == 0)]
    }
}

/// The call that a unit with no orders answers, and what that is worth for each CS. It looks for a
/// fight within `horizon` turns only if no objective or exit is worth as much.
#[inline]
fn answer(
    marcher: &Marcher,
    appeals: &[f32],
    stakes: &ObjectiveValues<'_>,
    weights: &Weights,
    horizon: u32,
) -> (Option<usize>, f32) {
    let hear = |(best, rate): (Option<usize>, f32), (at, (call, appeal)): (usize, (&Call<'_>, f32))| {
        let worth = appeal * call.wants(marcher.strength);
        if worth > rate { (Some(at), worth) } else { (best, rate) }
    };
    let best = stakes.calls.iter().zip(appeals.iter().copied()).enumerate().fold((None, 0.0), hear);
    if best.1 >= weights.hunt {
        return best;
    }
    let (beyond, fights) = (marcher.beyond(horizon), &stakes.calls[stakes.prizes..]);
    (stakes.prizes..).zip(fights.iter().map(|call| (call, marcher.appeal(call, beyond)))).fold(best, hear)
}

/// Where a goal sends a unit now; `None` once nothing of it is left to do.
fn obey(
    game: &MarginBots,
    state: &MarginState,
    goal: &Goal,
    marcher: &Marcher,
    passed: &mut u16,
    stakes: &ObjectiveValues<'_>,
) -> Option<(usize, Duty)> {
    let tables = game.tables();
    let holds_last = goal.objectives.is_empty() && !goal.exit;
    while let Some(&hex) = goal.via.get(usize::from(*passed)) {
        let landmark = tables.find(Destination::Waypoint(game.ground.cell(hex)))?;
        let stays = holds_last && usize::from(*passed) + 1 == goal.via.len();
        let points = tables.field(game, landmark)[marcher.cell];
        if stays || (points > 2 && points != FAR) {
            return Some((landmark, Duty::Take));
        }
        *passed += 1;
    }
    let duty = |at: usize| {
        let ours = state.holders[at] == Some(state.side) && game.sites[at].sudden_death != Some(state.side);
        let spent = game.is_burned(state, at) || (ours && goal.exit);
        (!spent).then_some(if ours { Duty::Guard } else { Duty::Take })
    };
    let open = goal.objectives.iter().filter_map(|&at| Some((tables.find(Destination::Objective(at))?, duty(at)?)));
    let nearest = open.min_by_key(|&(landmark, duty)| {
        let crowd =
            stakes.calls.iter().find(|call| call.landmark == landmark).map_or(2.0, |call| call.sent / call.need);
        (duty == Duty::Guard, u32::from(tables.field(game, landmark)[marcher.cell]) + (4.0 * crowd) as u32)
    });
    let in_time = |&(landmark, duty): &(usize, Duty)| {
        duty != Duty::Leave || marcher.turns_to_leave(tables.field(game, landmark)) <= stakes.moves[0]
    };
    nearest.or_else(|| goal.exit.then(|| way_out(game, state, marcher))?.filter(in_time))
}

/// The nearest exit that a unit can leave by, or else the nearest of the enemy's.
fn way_out(game: &MarginBots, state: &MarginState, marcher: &Marcher) -> Option<(usize, Duty)> {
    let tables = game.tables();
    let exits = (0..tables.prizes).filter_map(|landmark| match tables.landmarks[landmark].mark {
        Destination::Exit(at) if game.scenario.exits[at].side == state.side => Some((landmark, Duty::Leave)),
        Destination::Exit(_) => Some((landmark, Duty::Take)),
        Destination::Objective(_) | Destination::Waypoint(_) => None,
    });
    exits.min_by_key(|&(landmark, duty)| (duty != Duty::Leave, tables.field(game, landmark)[marcher.cell]))
}
