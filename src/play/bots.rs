//! What a rule system's bots offer. They know its engine, and the engine knows nothing of them.

use std::sync::Arc;

use super::{Game, Plan, PlanOrders};
use crate::base::Rng;
use crate::model::SideId;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skill {
    /// Does as little as the rules allow.
    Passive,
    /// Takes any legal action.
    Random,
    /// Plays soundly.
    Planner,
    /// Looks ahead.
    Search,
}

/// Who plays one side of one game.
#[derive(Clone, Debug)]
pub struct Player {
    pub skill: Skill,
    /// `None` for its own judgement.
    pub plan: Option<Arc<Plan>>,
    /// Plays legally but to lose, so that a hunt can reach the enemy's highest grades.
    pub yielding: bool,
}

/// Decides for one side, from what that side may know.
pub trait Bot<G: Game> {
    /// One action that the rules allow.
    fn choose(&mut self, view: G::View<'_>, rng: &mut Rng) -> G::Action;
    /// Sees a decision of its side's in a game that it will take over, and notes how far its plan has come.
    fn catch_up(&mut self, _view: G::View<'_>, _rng: &mut Rng) {}
}

impl Player {
    /// A bot that follows its own judgement and plays to win.
    pub fn new(skill: Skill) -> Self {
        Self { skill, plan: None, yielding: false }
    }

    /// A `planner` that follows `plan`.
    pub fn following(plan: &Arc<Plan>) -> Self {
        Self { plan: Some(Arc::clone(plan)), ..Self::new(Skill::Planner) }
    }

    /// The orders of its plan, if it has any.
    pub fn orders(&self) -> Option<&PlanOrders> {
        self.plan.as_ref()?.orders.as_ref()
    }

    /// The skill that it plays with, which is `passive` if its plan is to do nothing.
    pub fn skill_in_play(&self) -> Skill {
        let is_idle = self.skill.plans() && !self.yielding && self.plan.is_some() && self.orders().is_none();
        if is_idle { Skill::Passive } else { self.skill }
    }
}

impl Skill {
    /// Each skill by its name in `--bots`, weakest first.
    pub(crate) const NAMES: [(&str, Self); 4] =
        [("passive", Self::Passive), ("random", Self::Random), ("planner", Self::Planner), ("search", Self::Search)];

    /// Its name in `--bots`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Whether a bot of this skill follows a plan.
    pub(crate) fn plans(self) -> bool {
        matches!(self, Self::Planner | Self::Search)
    }
}

/// A game together with the bots that play it.
pub trait Bots: Sync {
    /// The engine.
    type Game: Game;

    /// The game that they play.
    fn game(&self) -> &Self::Game;
    /// A side's plans: the first is the bot's own judgement, and the last is doing nothing.
    fn plans(&self, side: SideId) -> Vec<Plan>;
    /// How many times the usual work each of a `planner`'s decisions is, for the checker's budget.
    fn decision_work(&self) -> u64 {
        1
    }
    /// A `planner` or a `search` bot for one game. It may be asked to take over at any point.
    fn bot(&self, side: SideId, player: &Player) -> Box<dyn Bot<Self::Game> + '_>;
}
