//! Batches of games on every core, joined in index order.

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
    /// More of the pairings that decide the best mix.
    CloserLook,
    /// Choosing the best reply to a side that does nothing.
    Replies,
    /// Playing that reply.
    Passive,
    /// Looking for rare grades.
    Hunt,
}

impl SimulationStage {
    /// The index of this stage's game number `game`.
    pub fn index(self, game: u64) -> u64 {
        ((self as u64) << 40) + game
    }

    fn caption(self) -> &'static str {
        match self {
            Self::Reported => "playing",
            Self::Plans | Self::CloserLook => "trying plans",
            Self::Replies | Self::Passive => "trying doing nothing",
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
            crate::play::slot(&mut self.witnesses, grade).get_or_insert(*spec);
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
            *first = first.or(witness);
        }
        later.extremes.into_iter().for_each(|extremes| self.reach(extremes));
    }
}

/// Plays the games of one check.
pub struct Runner<'a> {
    /// The game.
    pub game: &'a dyn DynGame,
    /// Its grades, measures and plans.
    pub facts: Facts,
    /// What its games have shown.
    pub seen: Sightings,
    /// The seed of every game.
    pub seed: u64,
    /// What the budgets of plan search and hunts are fractions and multiples of: the number of
    /// reported games, up to the default.
    pub effort: u64,
    progress: Progress,
}

impl<'a> Runner<'a> {
    /// A runner that has played nothing.
    pub fn new(game: &'a dyn DynGame, options: &CheckOptions) -> Self {
        let effort = options.games.min(CheckOptions::default().games).into();
        Self {
            game,
            facts: game.facts(),
            seen: Sightings::default(),
            seed: options.seed,
            effort,
            progress: Progress::new(options.progress),
        }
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
        /// Enough that no core waits long for another at the end.
        const TASKS: u64 = 256;
        self.progress.begin(stage.caption(), count);
        let tasks = count.min(TASKS);
        let shares = parallel::map(tasks as usize, |task| {
            let (mut kept, mut seen) = (T::default(), Sightings::default());
            for place in count * task as u64 / tasks..count * (task as u64 + 1) / tasks {
                let (number, players) = game(place);
                let spec = MatchSpec { seed: self.seed, index: stage.index(number), players };
                let summary = self.game.play(&spec);
                keep(&mut kept, place, &summary);
                seen.add(&spec, &summary);
                self.progress.advance();
            }
            (kept, seen)
        });
        let mut all = T::default();
        for (kept, seen) in shares {
            all.absorb(kept);
            self.seen.absorb(seen);
        }
        all
    }
}
