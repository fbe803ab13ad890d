//! Evidence from games that bots play.
//!
//! First every plan meets every plan. The reported games are then played on fresh dice under each
//! side's best mix; then each side tries doing nothing; last comes the hunt for rare grades.
//! Every budget is a number of games, so the same seed gives the same evidence on any machine.

mod equilibrium;
mod hunt;
mod paired;
mod passive;
mod plans;
mod progress;
mod runner;
mod tally;
#[cfg(test)]
mod tests;

pub use paired::{Gain, paired};
pub use plans::{Decision, Matrix, Standing};
pub use tally::{GameCounts, WinCount};

use self::passive::Idling;
use self::runner::{Merge, Runner, Sightings, SimulationStage};
use super::stats::Share;
use super::{Bounds, CheckOptions};
use crate::base::Rng;
use crate::play::{DynGame, Facts, MatchSpec, Player, Skill};

/// Who plays the reported games.
#[derive(Clone, Debug)]
pub struct Lineup {
    /// In the order of the sides.
    pub bots: [Skill; 2],
    /// Where both bots follow plans; otherwise one that does uses its own judgement.
    pub matrix: Option<Matrix>,
}

impl Lineup {
    fn choose(runner: &mut Runner<'_>, options: &CheckOptions) -> Self {
        let bots = options.bots.unwrap_or([Skill::Planner; 2]);
        Self { bots, matrix: bots.iter().all(|bot| bot.plans()).then(|| Matrix::play(runner)) }
    }

    /// Whether these are two equally good bots under their best mixes, whose games speak of balance.
    pub fn is_best(&self) -> bool {
        self.matrix.is_some() && self.bots[0] == self.bots[1]
    }

    fn players(&self, seed: u64, game: u64) -> [Player; 2] {
        /// After the streams of the two bots and the dice.
        const PLAN_STREAM: u64 = 3;
        let mut rng = Rng::new(seed, &[game, PLAN_STREAM]);
        [0, 1].map(|side| {
            let plan = self.matrix.as_ref().map_or(0, |matrix| matrix.draw(side, &mut rng));
            Player { plan, ..Player::new(self.bots[side]) }
        })
    }

    fn play(&self, runner: &mut Runner<'_>, games: u32) -> GameCounts {
        let (seed, grades) = (runner.seed, runner.facts.grades.clone());
        let game = |game| (game, self.players(seed, game));
        runner.play(SimulationStage::Reported, games.into(), game, |tally: &mut GameCounts, _, summary| {
            tally.add(&grades, summary)
        })
    }
}

/// What is known of whether a grade can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// Arithmetic rules it out.
    Impossible,
    /// This game reaches it.
    Witnessed(MatchSpec),
    /// No game that was played reaches it, which proves nothing.
    NotSeen,
}

/// Everything learnt from play.
#[derive(Clone, Debug)]
pub struct Simulation {
    /// The seed of every game.
    pub seed: u64,
    /// The game's grades, measures and plans.
    pub facts: Facts,
    /// Who played the reported games.
    pub lineup: Lineup,
    /// The reported games.
    pub tally: GameCounts,
    /// Games in which neither side did anything.
    pub standstill: WinCount,
    /// Each side doing nothing; tried only beside the best bots.
    pub idling: Option<[Idling; 2]>,
    /// What all the games together have shown.
    pub seen: Sightings,
    /// For each grade.
    pub evidence: Vec<Evidence>,
}

impl Simulation {
    /// Plays every game that `options` asks for, on the current thread pool.
    pub fn run(game: &dyn DynGame, bounds: Option<Bounds>, options: &CheckOptions) -> Self {
        let mut runner = Runner::new(game, options);
        let lineup = Lineup::choose(&mut runner, options);
        // A reported game makes the best witness, so those are seen first.
        let among_plans = std::mem::take(&mut runner.seen);
        let tally = lineup.play(&mut runner, options.games);
        runner.seen.absorb(among_plans);
        let idling = lineup.is_best().then(|| [0, 1].map(|side| passive::idling(&mut runner, side)));
        // Other bots than the best are an experiment, and only their own games are evidence in it.
        let own_games = (!lineup.is_best()).then(|| runner.seen.clone());
        let standstill = passive::standstill(&mut runner);
        if lineup.is_best() {
            hunt::hunt(&mut runner, bounds);
        }
        let (facts, seen) = (runner.facts.clone(), own_games.unwrap_or_else(|| runner.seen.clone()));
        let evidence = |(index, grade)| match seen.witness(index) {
            Some(&spec) => Evidence::Witnessed(spec),
            None if bounds.is_some_and(|bounds| !bounds.admit(grade)) => Evidence::Impossible,
            None => Evidence::NotSeen,
        };
        let evidence = facts.grades.iter().enumerate().map(evidence).collect();
        Self { seed: options.seed, facts, lineup, tally, standstill, idling, seen, evidence }
    }

    /// The reported games alone, with no hunt.
    pub fn reported_games(game: &dyn DynGame, options: &CheckOptions) -> GameCounts {
        let mut runner = Runner::new(game, options);
        Lineup::choose(&mut runner, options).play(&mut runner, options.games)
    }

    /// The share of the reported games that ended in a grade.
    pub fn share(&self, grade: usize) -> Share {
        Share::of(self.tally.games_in(Some(grade)), self.tally.score.games)
    }

    /// Each question that the author's plans answer.
    pub fn decisions(&self) -> Vec<Decision> {
        self.lineup.matrix.iter().flat_map(|matrix| matrix.decisions(&self.facts.plans)).collect()
    }

    /// The plans' table, where either side has a choice.
    pub fn choices(&self) -> Option<&Matrix> {
        self.lineup.matrix.as_ref().filter(|matrix| matrix.plans(0) * matrix.plans(1) > 1)
    }
}
