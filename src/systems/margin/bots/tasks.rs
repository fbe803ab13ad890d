//! Gives each unit a task: the goal of a plan, a post to hold, or else the call that it answers best.

use super::MarginBots;
use super::detours::Detours;
use super::marcher::Marcher;
use super::orders::{Postings, way_out};
use super::posts::{self, Post, VITAL};
use super::tables::Destination;
use super::task::Task;
use super::values::{Call, Duty, ObjectiveValues};
use super::weights::Weights;
use crate::systems::margin::engine::{HexId, MarginState, UnitId};
use crate::systems::shared::scheme::{Goal, Scheme, Stance};

/// The points for each CS that following a plan is taken to be worth.
const OBEDIENCE: f32 = 3.0;
/// How much a unit prefers a task where it stands.
const PRESENCE: f32 = 1.1;
/// How many times as hard a post pulls, since it is lost to whoever comes first.
const URGENCY: f32 = 4.0;

/// What is settled for a marcher before the calls are heard.
#[derive(Clone, Copy, Debug, Default)]
struct Earmark {
    /// The post that it is to hold.
    post: Option<Post>,
    /// Whether there is no time, or no activations, for it to leave the map.
    left_behind: bool,
}

/// One side's tasks, and what it remembers of them from turn to turn.
#[derive(Clone, Debug)]
pub struct Tasks<'a> {
    /// For each unit.
    pub of: Vec<Task<'a>>,
    /// The units that have a task.
    marchers: Vec<Marcher>,
    /// For each marcher.
    earmarks: Vec<Earmark>,
    postings: Postings,
    posts: Vec<Post>,
    detours: Detours,
    /// Marchers in the order that they choose, each as a rank in the high half and its row in the low.
    order: Vec<u64>,
    /// For each marcher, a row of the appeal of each call to an objective or an exit.
    appeals: Vec<f32>,
}

impl<'a> Tasks<'a> {
    /// With no task given.
    pub fn new(game: &'a MarginBots) -> Self {
        let units = game.pieces.len();
        Self {
            of: vec![Task::none(&game.tables().level); units],
            marchers: Vec::with_capacity(units),
            earmarks: Vec::new(),
            postings: Postings::new(game),
            posts: Vec::new(),
            detours: Detours::default(),
            order: Vec::with_capacity(units),
            appeals: Vec::new(),
        }
    }

    /// Takes on what `other` remembers.
    pub fn recall(&mut self, other: &Self) {
        self.of.clone_from(&other.of);
        self.postings.recall(&other.postings);
        self.detours.recall(&other.detours);
    }

    /// The distances that lead a unit to its task.
    #[inline]
    pub fn field(&self, unit: UnitId) -> &[u16] {
        self.detours.field(&self.of[usize::from(unit)])
    }

    /// Whether a cell is the one that a unit is to hold.
    #[inline]
    pub fn is_post(&self, unit: UnitId, cell: HexId) -> bool {
        let task = &self.of[usize::from(unit)];
        task.duty == Duty::Hold && task.mark == Some(Destination::Waypoint(cell))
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
        self.of.iter_mut().for_each(|task| task.detour = None);
        self.postings.update(game, state, scheme, &self.marchers);
        self.earmarks.clear();
        self.earmarks.resize(self.marchers.len(), Earmark::default());
        self.man_posts(game, state, scheme, weights, stakes);
        self.ration_leavers(game, state, scheme, weights, stakes);
        // How many turns a unit may take to come to a guard's post, and to any other.
        let horizon = [stakes.moves[0], if scheme.stance == Stance::Defensive { 1 } else { stakes.moves[0] }];
        self.appraise(scheme, weights, stakes, horizon);
        let prizes = stakes.prizes;
        for row in self.order.iter().map(|&ranked| ranked as u32 as usize) {
            let (marcher, earmark) = (&self.marchers[row], self.earmarks[row]);
            let goal = self.postings.goal(scheme, marcher);
            let ordered = goal.and_then(|goal| self.postings.obey(game, state, goal, marcher, stakes));
            let ordered =
                ordered.filter(|&(_, duty)| earmark.post.is_none() && (duty != Duty::Leave || !earmark.left_behind));
            let peaceful = goal.is_some_and(|goal| !goal.attack);
            let (call, rate) = match (earmark.post, ordered) {
                (Some(post), _) => {
                    (stakes.calls.iter().position(|it| (it.mark, it.duty) == (post.ward, Duty::Guard)), OBEDIENCE)
                }
                (None, Some(order)) => (stakes.calls.iter().position(|it| (it.mark, it.duty) == order), OBEDIENCE),
                (None, None) if peaceful => (None, 0.0),
                (None, None) => {
                    let looks_ahead = if is_rearguard(goal, earmark, weights) { 1 } else { horizon[1] };
                    answer(marcher, &self.appeals[row * prizes..][..prizes], stakes, weights, looks_ahead)
                }
            };
            let answered = call.map(|at| {
                stakes.calls[at].sent += marcher.strength;
                (stakes.calls[at].mark, stakes.calls[at].duty)
            });
            let posted = earmark.post.map(|post| (Destination::Waypoint(post.cell), Duty::Hold));
            let mut task = Task { ordered: ordered.is_some(), peaceful, ..Task::none(&game.tables().level) };
            if let Some((mark, duty)) = posted.or(ordered).or(answered) {
                let duty = if duty == Duty::Hold && !weights.keeps_posts { Duty::Take } else { duty };
                let field = game.field(mark);
                let spare = || stakes.moves[0].saturating_sub(marcher.turns_to_leave(field));
                let haste = match duty {
                    Duty::Hold => URGENCY,
                    // Under orders, one that has no turn to spare moves before another that is ready to step off.
                    Duty::Leave if task.ordered && spare() == 0 && weights.keeps_posts => URGENCY * URGENCY,
                    Duty::Leave => 1.0 + weights.haste / (1 + spare()) as f32,
                    _ => 1.0,
                };
                let pull = haste * weights.zeal * marcher.strength.max(0.5) * marcher.slowness() * rate
                    / (rate + weights.knee);
                let is_on_the_way =
                    task.ordered && (duty, matches!(mark, Destination::Waypoint(_))) == (Duty::Take, true);
                let single_minded =
                    weights.keeps_posts && (is_on_the_way || duty == Duty::Hold || (duty == Duty::Leave && rate > 1.0));
                task = Task { mark: Some(mark), field, duty, pull, single_minded, ..task };
            }
            self.of[usize::from(marcher.unit)] = task;
        }
        if weights.detour > 0.0 {
            self.detours.plan(game, state, &self.marchers, &mut self.of, weights.detour, stakes.moves[0]);
        }
    }

    /// Earmarks for each post the unit that stands in it, or else a strong one that can be there in time.
    fn man_posts(
        &mut self,
        game: &MarginBots,
        state: &MarginState,
        scheme: &Scheme,
        weights: &Weights,
        stakes: &ObjectiveValues<'_>,
    ) {
        posts::find(game, state, stakes, weights, &mut self.posts);
        for post in &self.posts {
            let (field, occupant) = (game.field(Destination::Waypoint(post.cell)), state.occupant(post.cell));
            let fitness = |(row, marcher): (usize, &Marcher)| {
                let (turns, is_ordered) = (marcher.turns(field), self.postings.goal(scheme, marcher).is_some());
                // Only a hex that ends the game comes before a plan.
                let is_free = self.earmarks[row].post.is_none() && (!is_ordered || post.worth >= VITAL);
                let can_stand = occupant.is_none_or(|unit| unit == marcher.unit) && turns <= post.deadline;
                let merit = (weights.bulk * marcher.strength) as i32 - 10 * turns as i32;
                (is_free && can_stand && post.worth > marcher.strength).then_some((!is_ordered, merit, row))
            };
            if let Some((.., row)) = self.marchers.iter().enumerate().filter_map(fitness).max() {
                self.earmarks[row].post = Some(*post);
            }
        }
    }

    /// Leaves behind those that cannot get off the map in time, and then those that take most activations for each CS.
    fn ration_leavers(
        &mut self,
        game: &MarginBots,
        state: &MarginState,
        scheme: &Scheme,
        weights: &Weights,
        stakes: &ObjectiveValues<'_>,
    ) {
        if game.scenario.exits.iter().all(|exit| exit.side != state.side) {
            return;
        }
        let turns_of = |marcher: &Marcher| {
            way_out(game, state, marcher).map_or(u32::MAX, |way| marcher.turns_to_leave(game.field(way.0)))
        };
        self.order.clear();
        for (row, marcher) in self.marchers.iter().enumerate() {
            let (turns, goal) = (turns_of(marcher), self.postings.goal(scheme, marcher));
            self.earmarks[row].left_behind = turns > stakes.moves[0];
            if turns <= stakes.moves[0] && goal.is_none_or(|goal| goal.exit) && self.earmarks[row].post.is_none() {
                let price = (turns - marcher.delay) as f32 / marcher.strength.max(0.5);
                self.order.push(u64::from(goal.is_none()) << 63 | u64::from(price.to_bits()) << 32 | row as u64);
            }
        }
        self.order.sort_unstable();
        let side = game.scenario.side(state.side);
        let later =
            (state.turn + 1..=game.scenario.schedule.turns).map(|turn| side.activations_on(turn).unwrap_or(u32::MAX));
        let (supply, mut spent) = (later.fold(state.allowance, u32::saturating_add) as f32, 0.0);
        for &ranked in self.order.iter().filter(|_| weights.haul > 0.0) {
            let (row, share) = (ranked as u32 as usize, if ranked >> 63 == 0 { 1.0 } else { weights.haul });
            let moves = (turns_of(&self.marchers[row]) - self.marchers[row].delay) as f32;
            self.earmarks[row].left_behind = spent > 0.0 && spent + moves > share * supply;
            spent += if self.earmarks[row].left_behind { 0.0 } else { moves };
        }
    }

    /// Works out how much each call appeals to each unit, and orders the units, the keenest first.
    fn appraise(&mut self, scheme: &Scheme, weights: &Weights, stakes: &ObjectiveValues<'_>, horizon: [u32; 2]) {
        let calls = &stakes.calls[..stakes.prizes];
        self.appeals.clear();
        self.appeals.resize(self.marchers.len() * calls.len(), 0.0);
        self.order.clear();
        for (row, (marcher, &earmark)) in self.marchers.iter().zip(&self.earmarks).enumerate() {
            let goal = self.postings.goal(scheme, marcher);
            let horizon = if is_rearguard(goal, earmark, weights) { [horizon[0], 1] } else { horizon };
            let (beyond, last) = (horizon.map(|turns| marcher.beyond(turns)), self.of[usize::from(marcher.unit)].mark);
            let mut keenest = 0.0;
            for (call, appeal) in calls.iter().zip(&mut self.appeals[row * calls.len()..]) {
                let is_barred = call.duty == Duty::Leave && earmark.left_behind;
                let beyond = if is_barred { 0 } else { beyond[usize::from(call.duty != Duty::Guard)] };
                *appeal = marcher.appeal(call, beyond, weights)
                    * if last == Some(call.mark) { 1.0 + weights.constancy } else { 1.0 };
                keenest = if *appeal > keenest { *appeal } else { keenest };
            }
            let keenest = if goal.is_some() || earmark.post.is_some() { f32::MAX } else { keenest };
            self.order.push(u64::from(!keenest.to_bits()) << 32 | row as u64);
        }
        self.order.sort_unstable();
    }
}

/// Whether a unit was told to leave and cannot. It then covers the others, and goes for nothing beyond one move.
fn is_rearguard(goal: Option<&Goal>, earmark: Earmark, weights: &Weights) -> bool {
    weights.keeps_posts && earmark.left_behind && goal.is_some_and(|goal| goal.exit)
}

impl Marcher {
    /// What a call is worth to it for each CS; nothing at `beyond` movement points or more.
    #[inline]
    fn appeal(&self, call: &Call<'_>, beyond: u32, weights: &Weights) -> f32 {
        /// By whether it can come in time, and whether it is there already.
        const WEIGHTS: &[f32; 4] = &[0.0, 1.0, 0.0, PRESENCE];
        let points = u32::from(call.field[self.cell]) + u32::from(call.duty == Duty::Leave);
        let appeal = call.rate * WEIGHTS[usize::from(points < beyond) + 2 * usize::from(points + self.delay == 0)];
        let (away, spare) = (points as f32, beyond.saturating_sub(points + 1) as f32);
        appeal
            / (1.0
                + self.slowness()
                    * if call.duty == Duty::Leave { weights.linger * spare } else { weights.sloth * away })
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
    (stakes.prizes..).zip(fights.iter().map(|call| (call, marcher.appeal(call, beyond, weights)))).fold(best, hear)
}
