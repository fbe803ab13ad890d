//! Batches of games on every core, joined in index order.

use std::sync::atomic::{AtomicU64, Ordering};

use super::budget::{GameBudget, SEARCH_BOT_COST};
use super::progress::Progress;
use crate::base::parallel;
use crate::check::CheckOptions;
use crate::play::{DynGame, Facts, MatchSpec, Player, Summary};

/// What is kept of a batch of games. Its size must not grow with their number.
pub trait Merge: Default + Send {
    /// Takes in what was kept of the games that follow these.
    fn absorb(&mut self, later: Self);
}

impl<T: Merge> Merge for Vec<T> {
    fn absorb(&mut self, later: Self) {
        for (index, item) in later.into_iter().enumerate() {
            crate::play::slot(self, index).absorb(item);
        }
    }
}

impl<A: Merge, B: Merge> Merge for (A, B) {
    fn absorb(&mut self, later: Self) {
        self.0.absorb(later.0);
        self.1.absorb(later.1);
    }
}

impl Merge for u64 {
    fn absorb(&mut self, later: Self) {
        *self += later;
    }
}

/// A part of the work. Each has its own games, so a choice made in one is tested afresh in the next.
#[derive(Clone, Copy, Debug)]
pub enum SimulationStage {
    /// The games behind the reported shares.
    Reported,
    /// Every plan against every plan.
    Plans,
    /// Racing new plans against the enemy's best mix.
    Search,
    /// Measuring what the winner of a race gains.
    Gain,
    /// Neither side doing anything.
    Passive,
    /// The reported games again, between `search` bots.
    Confirming,
    /// The reported games again, with a rule switched off.
    SwitchedOff,
    /// Looking for rare grades.
    Hunt,
}

impl SimulationStage {
    /// The index of this stage's game number `game`. Stages that repeat the reported games share their dice.
    pub fn index(self, game: u64) -> u64 {
        let stage = if matches!(self, Self::Confirming | Self::SwitchedOff) { Self::Reported } else { self };
        ((stage as u64) << 40) + game
    }

    fn caption(self) -> &'static str {
        match self {
            Self::Reported | Self::Passive => "playing",
            Self::Plans => "trying plans",
            Self::Search | Self::Gain => "searching for better plans",
            Self::Confirming => "playing with stronger bots",
            Self::SwitchedOff => "switching rules off",
            Self::Hunt => "hunting rare grades",
        }
    }
}

/// What all the games so far have shown to be possible.
#[derive(Clone, Debug, Default)]
pub struct Sightings {
    /// How many were played.
    pub games: u64,
    /// How many were cut off for their length.
    pub unfinished: u64,
    /// The first game to end in each grade.
    pub witnesses: Vec<Option<MatchSpec>>,
    /// The lowest and the highest final margin.
    pub extremes: Option<(i32, i32)>,
}

impl Sightings {
    /// The first game that ended in this grade.
    pub fn witness(&self, grade: usize) -> Option<&MatchSpec> {
        self.witnesses.get(grade)?.as_ref()
    }

    fn add(&mut self, spec: &MatchSpec, summary: &Summary) {
        self.games += 1;
        self.unfinished += u64::from(!summary.finished);
        if let Some(grade) = summary.outcome.grade {
            crate::play::slot(&mut self.witnesses, grade).get_or_insert_with(|| spec.clone());
        }
        self.reach((summary.outcome.margin, summary.outcome.margin));
    }

    fn reach(&mut self, (low, high): (i32, i32)) {
        self.extremes = Some(self.extremes.map_or((low, high), |(least, most)| (least.min(low), most.max(high))));
    }
}

impl Merge for Sightings {
    fn absorb(&mut self, later: Self) {
        self.games += later.games;
        self.unfinished += later.unfinished;
        for (grade, witness) in later.witnesses.into_iter().enumerate() {
            let first = crate::play::slot(&mut self.witnesses, grade);
            *first = first.take().or(witness);
        }
        later.extremes.into_iter().for_each(|extremes| self.reach(extremes));
    }
}

/// Someone who waits for a check.
pub trait Onlooker: Sync {
    /// Whether the check is still wanted. Once this says no, it must go on saying so.
    fn is_wanted(&self) -> bool;
    /// Hears what the check is doing, and about what share of it is done.
    fn hear(&self, _caption: &'static str, _share: f64) {}
}

impl<F: Fn() -> bool + Sync> Onlooker for F {
    fn is_wanted(&self) -> bool {
        self()
    }
}

/// Whoever waits for this check.
pub type Wanted<'a> = &'a dyn Onlooker;

/// Plays the games of one check.
pub struct Runner<'a> {
    pub game: &'a dyn DynGame,
    /// Its grades, measures and plans, with those that a search has found.
    pub facts: Facts,
    /// What its games have shown.
    pub seen: Sightings,
    /// The seed of every game.
    pub seed: u64,
    pub budget: GameBudget,
    wanted: Wanted<'a>,
    progress: Progress,
    /// The work so far, in games.
    done: AtomicU64,
}

impl<'a> Runner<'a> {
    /// A runner that has played nothing. Once it is not `wanted`, it cuts each game off before its first move.
    pub fn new(game: &'a dyn DynGame, options: &CheckOptions, wanted: Wanted<'a>) -> Self {
        let budget = GameBudget::new(game, options);
        let progress = Progress::new(options.progress, budget.total());
        let (seen, done) = (Sightings::default(), AtomicU64::new(0));
        Self { game, facts: game.facts(), seen, seed: options.seed, budget, wanted, progress, done }
    }

    /// Whether there is any point in going on.
    pub fn is_wanted(&self) -> bool {
        self.wanted.is_wanted()
    }

    /// Counts this many games as done, because they proved needless.
    pub fn skip(&self, games: u64) {
        self.advance(games);
    }

    /// Counts `games` as done, and gives the share of the whole check that is.
    fn advance(&self, games: u64) -> f64 {
        self.progress.advance(games);
        ((self.done.fetch_add(games, Ordering::Relaxed) + games) as f64 / self.budget.total() as f64).min(1.0)
    }

    /// Plays `count` games. `game` gives the number within `stage` and the players of each, and
    /// `keep` notes what is wanted of it; both are told its place in the batch.
    pub fn play<T: Merge>(
        &mut self,
        stage: SimulationStage,
        count: u64,
        game: impl Fn(u64) -> (u64, [Player; 2]) + Sync,
        keep: impl Fn(&mut T, u64, &Summary) + Sync,
    ) -> T {
        let (kept, seen) = self.play_in(self.game, stage, count, &game, &keep);
        self.seen.absorb(seen);
        kept
    }

    /// As [`Self::play`], but in any version of the game, and with what the games show kept apart.
    pub fn play_in<T: Merge>(
        &self,
        version: &dyn DynGame,
        stage: SimulationStage,
        count: u64,
        game: &(dyn Fn(u64) -> (u64, [Player; 2]) + Sync),
        keep: &(dyn Fn(&mut T, u64, &Summary) + Sync),
    ) -> (T, Sightings) {
        /// Enough that no core waits long for another at the end.
        const TASKS: u64 = 256;
        self.progress.begin(stage.caption());
        let tasks = count.min(TASKS);
        let shares = parallel::map(tasks as usize, |task| {
            let (mut kept, mut seen, mut work) = (T::default(), Sightings::default(), 0);
            for place in count * task as u64 / tasks..count * (task as u64 + 1) / tasks {
                let (number, players) = game(place);
                let spec = MatchSpec { seed: self.seed, index: stage.index(number), players };
                let summary = if self.is_wanted() { version.play(&spec) } else { Summary::default() };
                keep(&mut kept, place, &summary);
                seen.add(&spec, &summary);
                work += if matches!(stage, SimulationStage::Confirming) { SEARCH_BOT_COST } else { 1 };
            }
            self.wanted.hear(stage.caption(), self.advance(work));
            (kept, seen)
        });
        let (mut all, mut all_seen) = (T::default(), Sightings::default());
        for (kept, seen) in shares {
            all.absorb(kept);
            all_seen.absorb(seen);
        }
        (all, all_seen)
    }
}
