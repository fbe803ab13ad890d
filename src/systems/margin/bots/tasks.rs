//! Gives each unit a task: the goal of a plan, or else the call that it answers best.

use std::collections::VecDeque;

use super::atlas::{FAR, Mark, survey};
use super::stakes::{Call, Duty, Marcher, Stakes};
use super::temper::Temper;
use crate::systems::margin::engine::{Cell, Fate, Margin, State, UnitId};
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
    /// Where to go; `None` for towards the nearest enemy.
    pub landmark: Option<usize>,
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
    /// The movement points from each cell to the enemy, where some unit has that task.
    pub hunt: Vec<u16>,
    /// The units that have a task.
    pub marchers: Vec<Marcher>,
    postings: Vec<Posting>,
    order: Vec<(f32, usize)>,
    appeals: Vec<f32>,
    open: VecDeque<Cell>,
}

impl Tasks {
    /// With no task given.
    pub fn new(game: &Margin) -> Self {
        let units = game.pieces.len();
        Self {
            of: vec![Task::default(); units],
            hunt: Vec::new(),
            marchers: Vec::with_capacity(units),
            postings: vec![Posting::default(); units],
            order: Vec::with_capacity(units),
            appeals: Vec::new(),
            open: VecDeque::new(),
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
        self.marchers.extend(ours.filter_map(|(unit, _)| Marcher::of(game, state, unit)).filter(|it| it.pace <= 1.0));
        self.marchers.iter().map(|marcher| marcher.strength).sum()
    }

    /// Gives a task to each unit mustered.
    pub fn assign(&mut self, game: &Margin, state: &State, scheme: &Scheme, temper: &Temper, stakes: &mut Stakes) {
        for (at, goal) in scheme.goals.iter().enumerate().filter(|(_, goal)| goal.from_turn == state.turn) {
            self.post(game, state, at as u8, goal);
        }
        self.appraise(game, temper, stakes, scheme.stance);
        let hunts = !stakes.winning && scheme.stance != Stance::Defensive;
        let mut hunters = false;
        for at in 0..self.order.len() {
            let (row, calls) = (self.order[at].1, stakes.calls.len());
            let marcher = self.marchers[row];
            let unit = usize::from(marcher.unit);
            let appeals = &self.appeals[row * calls..][..calls];
            let posting = &mut self.postings[unit];
            let goal = posting.goal.map(|goal| &scheme.goals[usize::from(goal)]);
            let ordered = goal.and_then(|goal| obey(game, state, goal, &marcher, &mut posting.passed, &stakes.calls));
            let (landmark, duty, rate) = match ordered {
                Some((landmark, duty)) => (Some(landmark), duty, OBEDIENCE),
                None => match answer(&stakes.calls, appeals, marcher.strength) {
                    Some((call, rate)) => (Some(call.landmark), call.duty, rate),
                    None => (None, Duty::Take, if hunts { KNEE } else { 0.0 }),
                },
            };
            if let Some(call) = stakes.calls.iter_mut().find(|it| Some(it.landmark) == landmark && it.duty == duty) {
                call.sent += marcher.strength;
            }
            hunters |= landmark.is_none() && hunts;
            let pull = temper.zeal * marcher.strength.max(0.5) * marcher.pace * rate / (rate + KNEE);
            self.of[unit] = Task { landmark, duty, pull };
        }
        if hunters {
            let foes = state.units.iter().filter(|it| it.owner != state.side && it.fate == Fate::Fielded);
            survey(&game.ground, foes.map(|foe| foe.cell), &mut self.hunt, &mut self.open);
        } else {
            self.hunt.resize(game.ground.tiles.len(), 0);
        }
    }

    /// Works out how much each call appeals to each unit, and orders the units, the keenest first.
    fn appraise(&mut self, game: &Margin, temper: &Temper, stakes: &Stakes, stance: Stance) {
        let mut discount = [1.0; 16];
        for turns in 2..discount.len() {
            discount[turns] = discount[turns - 1] * temper.patience;
        }
        discount[0] = 1.1;
        let calls = stakes.calls.len();
        self.appeals.clear();
        self.appeals.resize(self.marchers.len() * calls, 0.0);
        for (at, call) in stakes.calls.iter().enumerate() {
            let field = game.atlas().field(game, call.landmark);
            let shunned = stance == Stance::Defensive && call.duty != Duty::Guard;
            for (marcher, row) in self.marchers.iter().zip(self.appeals.chunks_exact_mut(calls)) {
                let turns = marcher.turns(field);
                let leaving = call.duty == Duty::Leave && field[marcher.cell] > 0;
                let last =
                    if leaving { ((f32::from(field[marcher.cell]) + 1.0) * marcher.pace + 0.99) as u32 } else { 0 };
                let hopeless = turns.max(last) > stakes.moves[0] || field[marcher.cell] == FAR;
                if !(hopeless || shunned && turns > 1) {
                    let same = self.of[usize::from(marcher.unit)].landmark == Some(call.landmark);
                    row[at] = call.rate * discount[turns.min(15) as usize] * if same { CONSTANCY } else { 1.0 };
                }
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
                self.order.push((f32::from(points) * marcher.pace + marcher.delay as f32, row));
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
    pub fn field<'a>(&'a self, game: &'a Margin, unit: UnitId) -> &'a [u16] {
        self.of[usize::from(unit)].landmark.map_or(&self.hunt, |landmark| game.atlas().field(game, landmark))
    }
}

/// The call that appeals most, now that others have answered, and what each CS is worth there.
fn answer(calls: &[Call], appeals: &[f32], strength: f32) -> Option<(Call, f32)> {
    let mut best = (0, 0.0);
    for (at, (call, &appeal)) in calls.iter().zip(appeals).enumerate() {
        if appeal > best.1 {
            let wanted = (call.need / (call.sent + 0.5 * strength + 0.01)).min(1.0);
            let full = call.duty == Duty::Leave && wanted < 1.0;
            let rate = if full { 0.0 } else { appeal * wanted * wanted };
            if rate > best.1 {
                best = (at, rate);
            }
        }
    }
    (best.1 > 0.0).then(|| (calls[best.0], best.1))
}

/// Where a goal sends a unit now; `None` once nothing of it is left to do.
fn obey(
    game: &Margin,
    state: &State,
    goal: &Goal,
    marcher: &Marcher,
    passed: &mut u16,
    calls: &[Call],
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
        let crowd = calls.iter().find(|call| call.landmark == landmark).map_or(2.0, |call| call.sent / call.need);
        (duty == Duty::Guard, u32::from(atlas.field(game, landmark)[marcher.cell]) + (4.0 * crowd) as u32)
    });
    nearest.or_else(|| way_out(game, state, marcher).filter(|_| goal.exit))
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
