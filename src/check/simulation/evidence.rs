//! One whole simulation, and everything that it shows.

use super::hunt::hunt;
use super::lineup::Lineup;
use super::matters::{RuleEffect, effects};
use super::plans::{Decision, Matrix, Standing};
use super::runner::{Merge, Runner, Sightings, SimulationStage, Wanted};
use super::tally::{GameCounts, WinCount};
use crate::check::stats::Share;
use crate::check::{Bounds, CheckOptions, Effort};
use crate::play::{DynGame, Facts, MatchSpec, Player, Skill, Summary};

/// A verdict is unsteady if better play moves a side's wins by more than this share of games.
const STEADY: f64 = 0.1;

/// What is known of whether a grade can be reached.
#[derive(Clone, Debug)]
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
    /// The game's grades, measures and plans, with those that the search found.
    pub facts: Facts,
    /// Who played the reported games.
    pub lineup: Lineup,
    /// The reported games.
    pub tally: GameCounts,
    /// Games in which neither side did anything.
    pub standstill: WinCount,
    /// How hard the check tried.
    pub effort: Effort,
    /// Whether the size of the game cut the numbers of games.
    pub is_cut: bool,
    /// The first of the reported games again, between `search` bots.
    pub confirmation: Option<WinCount>,
    /// What each rule matters, where that was tried.
    pub effects: Vec<RuleEffect>,
    /// What all the games together have shown.
    pub seen: Sightings,
    /// For each grade.
    pub evidence: Vec<Evidence>,
}

impl Simulation {
    /// Plays every game that `options` asks for, on the current thread pool.
    pub fn run(game: &dyn DynGame, bounds: Option<Bounds>, options: &CheckOptions, wanted: Wanted<'_>) -> Self {
        let mut runner = Runner::new(game, options, wanted);
        let mut lineup = Lineup::choose(&mut runner, options);
        // A reported game makes the best witness, so those are seen first.
        let among_plans = std::mem::take(&mut runner.seen);
        let tally = lineup.play(&mut runner);
        runner.seen.absorb(among_plans);
        // Other bots than the best are an experiment, and only their own games are evidence in it.
        let own_games = (!lineup.is_best()).then(|| runner.seen.clone());
        let standstill = standstill(&mut runner, &lineup);
        let is_searched = lineup.search.is_some() && lineup.bots == [Skill::Planner; 2];
        let effects = if is_searched { effects(&runner, &lineup) } else { Vec::new() };
        let confirmation = (is_searched && runner.budget.confirming > 0).then(|| confirm(&mut runner, &lineup));
        if lineup.is_best() {
            hunt(&mut runner, bounds);
        }
        let (facts, seen) = (runner.facts.clone(), own_games.unwrap_or_else(|| runner.seen.clone()));
        let evidence = |(index, grade)| match seen.witness(index) {
            Some(spec) => Evidence::Witnessed(spec.clone()),
            None if bounds.is_some_and(|bounds| !bounds.admit(grade)) => Evidence::Impossible,
            None => Evidence::NotSeen,
        };
        let evidence = facts.grades.iter().enumerate().map(evidence).collect();
        let (seed, effort, is_cut) = (options.seed, options.effort, runner.budget.is_cut);
        Self { seed, facts, lineup, tally, standstill, effort, is_cut, confirmation, effects, seen, evidence }
    }

    /// The reported games alone, with no hunt.
    pub fn reported_games(game: &dyn DynGame, options: &CheckOptions) -> GameCounts {
        let mut runner = Runner::new(game, options, &|| true);
        Lineup::choose(&mut runner, options).play(&mut runner)
    }

    /// A side doing nothing against the enemy's best reply to that; known only beside the best bots.
    pub fn idling(&self, side: usize) -> Option<Standing> {
        self.lineup.matrix.as_ref().filter(|_| self.lineup.is_best()).map(|it| it.idling(&self.facts.plans, side))
    }

    /// The share of games that a side's last best reply gained, if that is too much for the verdict to be trusted.
    pub fn unsteady_gain(&self, side: usize) -> Option<f64> {
        Some(self.lineup.search.as_ref()?.gains[side].mean()).filter(|&gain| gain > STEADY)
    }

    /// The side whose wins stronger bots moved most, with its share of their games, if they moved it too far.
    pub fn unsteady_bots(&self) -> Option<(usize, Share)> {
        let (stronger, usual) = (self.confirmation?, self.tally.score);
        let shift = |side: usize| stronger.win_rate(side).value - usual.win_rate(side).value;
        let side = usize::from(shift(1).abs() > shift(0).abs() + 1e-9);
        (shift(side).abs() > STEADY).then(|| (side, stronger.win_rate(side)))
    }

    /// Whether better play was seen to move the verdict too far.
    pub fn is_unsteady(&self) -> bool {
        (0..2).any(|side| self.unsteady_gain(side).is_some()) || self.unsteady_bots().is_some()
    }

    /// The plans of a side that won no game in the table of plans, other than doing nothing.
    pub fn hopeless_plans(&self, side: usize) -> Vec<usize> {
        /// With fewer games than this, a plan may have been unlucky.
        const ENOUGH: u64 = 60;
        let Some(matrix) = &self.lineup.matrix else { return Vec::new() };
        let is_hopeless = |&plan: &usize| {
            // Beating an enemy who does nothing is no credit to a plan.
            let replies = (0..matrix.plans(1 - side)).filter(|&it| self.facts.plans[1 - side][it].orders.is_some());
            let cells = replies.map(|reply| matrix.cell(side, plan, reply));
            let (wins, games) = cells.fold((0, 0), |(wins, games), cell| (wins + cell.wins[side], games + cell.games));
            wins == 0 && games >= ENOUGH && self.facts.plans[side][plan].orders.is_some()
        };
        (0..matrix.plans(side)).filter(is_hopeless).collect()
    }

    /// The share of the reported games that ended in a grade.
    pub fn share(&self, grade: usize) -> Share {
        Share::of(self.tally.games_in(Some(grade)), self.tally.score.games)
    }

    /// Each question that the author's plans answer.
    pub fn decisions(&self) -> Vec<Decision> {
        self.lineup.matrix.iter().flat_map(|matrix| matrix.decisions(&self.facts.plans)).collect()
    }

    /// The table of plans, where the bots chose among them.
    pub fn choices(&self) -> Option<&Matrix> {
        self.lineup.matrix.as_ref()
    }
}

/// Games in which neither side does anything, so that only the rolls differ.
fn standstill(runner: &mut Runner<'_>, lineup: &Lineup) -> WinCount {
    if let Some(matrix) = &lineup.matrix {
        let [row, column] = [0, 1].map(|side| matrix.idling(&runner.facts.plans, side).plan);
        return *matrix.cell(0, row, column);
    }
    let players = |game| (game, [Skill::Passive; 2].map(Player::new));
    count_wins(runner, SimulationStage::Passive, (runner.budget.unit / 20).max(1), players)
}

/// The first of the reported games again, between `search` bots that follow the same plans.
fn confirm(runner: &mut Runner<'_>, lineup: &Lineup) -> WinCount {
    let players = |game| (game, lineup.players(game).map(|player| Player { skill: Skill::Search, ..player }));
    count_wins(runner, SimulationStage::Confirming, runner.budget.confirming, players)
}

fn count_wins(
    runner: &mut Runner<'_>,
    stage: SimulationStage,
    games: u64,
    game: impl Fn(u64) -> (u64, [Player; 2]) + Sync,
) -> WinCount {
    let grades = runner.facts.grades.clone();
    runner.play(stage, games, game, |score: &mut WinCount, _, summary: &Summary| score.add(&grades, summary))
}
