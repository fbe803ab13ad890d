//! Who plays the reported games.

use std::sync::Arc;

use super::plans::Matrix;
use super::runner::{Runner, SimulationStage};
use super::search::PlanSearch;
use super::tally::{GameCounts, WinCount};
use crate::check::{CheckOptions, Effort};
use crate::play::{Plan, Player, Skill, Summary, slot};

/// Who plays the reported games.
#[derive(Clone, Debug)]
pub struct Lineup {
    /// In the order of the sides.
    pub bots: [Skill; 2],
    /// Where both bots choose among plans; otherwise one that follows plans uses its own judgement.
    pub matrix: Option<Matrix>,
    /// The one pairing that was asked for, if one was.
    pub pairing: Option<[usize; 2]>,
    /// The search that lies behind the matrix, if there was one.
    pub search: Option<PlanSearch>,
    plans: [Vec<Arc<Plan>>; 2],
    seed: u64,
}

impl Lineup {
    /// Finds each side's best mix, unless `options` names the plans or bots that follow none.
    pub fn choose(runner: &mut Runner<'_>, options: &CheckOptions) -> Self {
        let bots = options.bots.unwrap_or([Skill::Planner; 2]);
        let named =
            |side: usize, id: &String| runner.facts.plans[side].iter().position(|plan| plan.id == *id).unwrap_or(0);
        let pairing = options.plans.as_ref().map(|ids| [0, 1].map(|side| named(side, &ids[side])));
        let mut matrix = (pairing.is_none() && bots.iter().all(|bot| bot.plans())).then(|| Matrix::play(runner));
        let search = matrix.as_mut().filter(|_| options.effort != Effort::Quick).map(|it| PlanSearch::run(runner, it));
        Self { bots, matrix, pairing, search, plans: runner.facts.plans.clone(), seed: runner.seed }
    }

    /// Whether these are two equally good bots under their best mixes, whose games speak of balance.
    pub fn is_best(&self) -> bool {
        self.matrix.is_some() && self.bots[0] == self.bots[1]
    }

    /// The players of one of the reported games.
    pub fn players(&self, game: u64) -> [Player; 2] {
        let drawn = self.drawn(game);
        [0, 1].map(|side| Player { skill: self.bots[side], ..Player::following(&self.plans[side][drawn[side]]) })
    }

    fn drawn(&self, game: u64) -> [usize; 2] {
        self.pairing.or(self.matrix.as_ref().map(|matrix| matrix.draw(self.seed, game))).unwrap_or_default()
    }

    /// Plays the reported games.
    pub fn play(&mut self, runner: &mut Runner<'_>) -> GameCounts {
        type Kept = (GameCounts, Vec<Vec<WinCount>>);
        let (grades, games) = (runner.facts.grades.clone(), runner.budget.reported);
        let keep = |(tally, cells): &mut Kept, game: u64, summary: &Summary| {
            let [row, column] = self.drawn(game);
            tally.add(&grades, summary);
            slot(slot(cells, row), column).add(&grades, summary);
        };
        let (tally, cells) = runner.play(SimulationStage::Reported, games, |game| (game, self.players(game)), keep);
        if let Some(matrix) = self.matrix.as_mut().filter(|_| self.bots == [Skill::Planner; 2]) {
            matrix.adopt(&cells);
        }
        tally
    }
}
