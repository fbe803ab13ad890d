//! Gives each unit a task: the goal of a plan, or else the call that it answers best.

use super::atlas::{FAR, Mark};
use super::stakes::{Duty, Marcher, Stakes};
use super::temper::Temper;
use crate::systems::margin::engine::{Margin, State, UnitId};
use crate::systems::margin::plan::{Goal, Scheme, Stance};

/// The points for each CS at which a task pulls half as hard as it can.
const KNEE: f32 = 1.0;
/// The points for each CS that following a plan is taken to be worth.
const OBEDIENCE: f32 = 3.0;
/// How much a unit prefers the task that it had last turn.
const CONSTANCY: f32 = 1.2;

/// What one unit is to do on this turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Task {
    /// Where to go.
    pub landmark: Option<usize>,
    /// What is there.
    pub mark: Option<Mark>,
    /// What for.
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
pub struct Tasks {
    /// For each unit.
    pub of: Vec<Task>,
    /// The units that have a task.
    pub marchers: Vec<Marcher>,
    postings: Vec<Posting>,
    order: Vec<(f32, usize)>,
    appeals: Vec<f32>,
}

impl Tasks {
    /// With no task given.
    pub fn new(game: &Margin) -> Self {
        let units = game.pieces.len();
        Self {
            of: vec![Task::default(); units],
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
    pub fn muster(&mut self, game: &Margin, state: &State) -> f32 {
        let ours = state.roll_call().filter(|(_, counter)| counter.owner == state.side && !counter.idle);
        self.marchers.clear();
        self.marchers.extend(ours.filter_map(|(unit, _)| Marcher::of(game, state, unit)).filter(Marcher::is_mobile));
        self.marchers.iter().map(|marcher| marcher.strength).sum()
    }

    /// Gives a task to each unit mustered.
    pub fn assign(&mut self, game: &Margin, state: &State, scheme: &Scheme, temper: &Temper, stakes: &mut Stakes) {
        for (at, goal) in scheme.goals.iter().enumerate().filter(|(_, goal)| goal.from_turn == state.turn) {
            self.post(game, state, at as u8, goal);
        }
        let mut discount = [1.0; 16];
        for turns in 2..discount.len() {
            discount[turns] = discount[turns - 1] * temper.patience;
        }
        discount[0] = 1.1;
        self.appraise(game, &discount, stakes, scheme.stance);
        for at in 0..self.order.len() {
            let (row, prizes) = (self.order[at].1, stakes.prizes);
            let marcher = self.marchers[row];
            let unit = usize::from(marcher.unit);
            let posting = &mut self.postings[unit];
            let goal = posting.goal.map(|goal| &scheme.goals[usize::from(goal)]);
            let ordered = goal.and_then(|goal| obey(game, state, goal, &marcher, &mut posting.passed, stakes));
            let (mut call, mut rate) = (None, 0.0);
            if let Some(order) = ordered {
                (call, rate) = (stakes.calls.iter().position(|call| (call.landmark, call.duty) == order), OBEDIENCE);
            } else {
                let mut hear = |at: usize, appeal: f32| {
                    let worth = appeal * stakes.calls[at].wants(marcher.strength);
                    (call, rate) = if worth > rate { (Some(at), worth) } else { (call, rate) };
                    rate
                };
                let appeals = self.appeals[row * prizes..][..prizes].iter().enumerate();
                let best = appeals.fold(0.0, |_, (at, &appeal)| hear(at, appeal));
                for at in (prizes..stakes.calls.len()).filter(|_| best < temper.hunt) {
                    let turns = marcher.turns(game.atlas().field(game, stakes.calls[at].landmark));
                    let within = if scheme.stance == Stance::Defensive { 1 } else { stakes.moves[0] };
                    hear(
                        at,
                        if turns <= within { stakes.calls[at].rate * discount[turns.min(15) as usize] } else { 0.0 },
                    );
                }
            }
            let answered = call.map(|at| {
                stakes.calls[at].sent += marcher.strength;
                (stakes.calls[at].landmark, stakes.calls[at].duty)
            });
            let (landmark, duty) =
                ordered.or(answered).map_or((None, Duty::Take), |(landmark, duty)| (Some(landmark), duty));
            let mark = landmark.map(|landmark| game.atlas().landmarks[landmark].mark);
            let pull = temper.zeal * marcher.strength.max(0.5) * marcher.slowness() * rate / (rate + KNEE);
            self.of[unit] = Task { landmark, mark, duty, pull };
        }
    }

    /// Works out how much each call appeals to each unit, and orders the units, the keenest first.
    fn appraise(&mut self, game: &Margin, discount: &[f32; 16], stakes: &Stakes, stance: Stance) {
        let calls = stakes.prizes;
        self.appeals.clear();
        self.appeals.resize(self.marchers.len() * calls, 0.0);
        for (at, call) in stakes.calls[..calls].iter().enumerate() {
            let field = game.atlas().field(game, call.landmark);
            let within = if stance == Stance::Defensive && call.duty != Duty::Guard { 1 } else { stakes.moves[0] };
            for (marcher, row) in self.marchers.iter().zip(self.appeals.chunks_exact_mut(calls)) {
                let turns = if call.duty == Duty::Leave { marcher.turns_to_leave(field) } else { marcher.turns(field) };
                let same = self.of[usize::from(marcher.unit)].landmark == Some(call.landmark);
                let timely = (turns <= within) & (field[marcher.cell] != FAR);
                let weight = [0.0, 1.0, 0.0, CONSTANCY][usize::from(timely) + 2 * usize::from(same)];
                row[at] = call.rate * discount[turns.min(15) as usize] * weight;
            }
        }
        self.order.clear();
        for (row, marcher) in self.marchers.iter().enumerate() {
            let keenest = self.appeals[row * calls..][..calls].iter().fold(0.0, |a: f32, &b| if b > a { b } else { a });
            let posted = self.postings[usize::from(marcher.unit)].goal.is_some();
            self.order.push((if posted { f32::MAX } else { keenest }, row));
        }
        self.order.sort_unstable_by_key(|&(keenest, row)| (u64::from(!keenest.to_bits()) << 32) | row as u64);
    }

    /// Chooses the units of a goal: its share of those that it may call on, the nearest first.
    fn post(&mut self, game: &Margin, state: &State, at: u8, goal: &Goal) {
        let (atlas, marchers) = (game.atlas(), &self.marchers);
        let named = |marcher: &Marcher| goal.units.is_empty() || goal.units.contains(&marcher.unit.into());
        let total: f32 = marchers.iter().filter(|it| named(it)).map(|marcher| marcher.strength).sum();
        let mut wanted = goal.share.map_or(f32::MAX, |share| total * share.get() as f32 / 100.0);
        let first = goal.via.first().map(|&hex| Mark::Waypoint(game.ground.cell(hex)));
        let first = first.or(goal.objectives.first().map(|&at| Mark::Objective(at))).and_then(|mark| atlas.find(mark));
        self.order.clear();
        for (row, marcher) in marchers.iter().enumerate().filter(|(_, marcher)| named(marcher)) {
            let landmark = first.or_else(|| way_out(game, state, marcher).map(|way| way.0));
            let points = landmark.map_or(FAR, |landmark| atlas.field(game, landmark)[marcher.cell]);
            let free = !goal.units.is_empty() || self.postings[usize::from(marcher.unit)].goal.is_none();
            if free && points != FAR {
                self.order.push((f32::from(points) * marcher.slowness() + marcher.delay as f32, row));
            }
        }
        self.order.sort_unstable_by_key(|&(turns, row)| (turns.to_bits(), row));
        for &(_, row) in &self.order {
            if wanted > 0.0 {
                wanted -= marchers[row].strength;
                self.postings[usize::from(marchers[row].unit)] = Posting { goal: Some(at), passed: 0 };
            }
        }
    }

    /// The distances that a unit's task leads it down.
    #[inline]
    pub fn field<'a>(&'a self, game: &'a Margin, unit: UnitId) -> &'a [u16] {
        self.of[usize::from(unit)].landmark.map_or(&game.atlas().level, |landmark| game.atlas().field(game, landmark))
    }
}

/// Where a goal sends a unit now; `None` once nothing of it is left to do.
fn obey(
    game: &Margin,
    state: &State,
    goal: &Goal,
    marcher: &Marcher,
    passed: &mut u16,
    stakes: &Stakes,
) -> Option<(usize, Duty)> {
    let atlas = game.atlas();
    let holds_last = goal.objectives.is_empty() && !goal.exit;
    while let Some(&hex) = goal.via.get(usize::from(*passed)) {
        let landmark = atlas.find(Mark::Waypoint(game.ground.cell(hex)))?;
        let stays = holds_last && usize::from(*passed) + 1 == goal.via.len();
        let points = atlas.field(game, landmark)[marcher.cell];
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
    let open = goal.objectives.iter().filter_map(|&at| Some((atlas.find(Mark::Objective(at))?, duty(at)?)));
    let nearest = open.min_by_key(|&(landmark, duty)| {
        let crowd =
            stakes.calls.iter().find(|call| call.landmark == landmark).map_or(2.0, |call| call.sent / call.need);
        (duty == Duty::Guard, u32::from(atlas.field(game, landmark)[marcher.cell]) + (4.0 * crowd) as u32)
    });
    let in_time = |&(landmark, duty): &(usize, Duty)| {
        duty != Duty::Leave || marcher.turns_to_leave(atlas.field(game, landmark)) <= stakes.moves[0]
    };
    nearest.or_else(|| goal.exit.then(|| way_out(game, state, marcher))?.filter(in_time))
}

/// The nearest exit that a unit can leave by, or else the nearest of the enemy's.
fn way_out(game: &Margin, state: &State, marcher: &Marcher) -> Option<(usize, Duty)> {
    let atlas = game.atlas();
    let exits = (0..atlas.prizes).filter_map(|landmark| match atlas.landmarks[landmark].mark {
        Mark::Exit(at) if game.scenario.exits[at].side == state.side => Some((landmark, Duty::Leave)),
        Mark::Exit(_) => Some((landmark, Duty::Take)),
        Mark::Objective(_) | Mark::Waypoint(_) => None,
    });
    exits.min_by_key(|&(landmark, duty)| (duty != Duty::Leave, atlas.field(game, landmark)[marcher.cell]))
}
