//! What a rule system's bots offer. They know its engine, and the engine knows nothing of them.

use super::Game;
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

/// One way for a side to set about the game.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Unique among its side's plans.
    pub id: String,
    /// Its name in a report.
    pub name: String,
    /// The question that it is one answer to; plans that share one are compared.
    pub decision: Option<String>,
    /// Whether the author wrote it; if not, the system derived it.
    pub authored: bool,
}

/// Who plays one side of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    pub skill: Skill,
    /// An index into [`Bots::plans`].
    pub plan: usize,
    /// Plays legally but to lose, so that a hunt can reach the enemy's highest grades.
    pub yielding: bool,
}

/// Decides for one side, from what that side may know.
pub trait Bot<G: Game> {
    /// One action that the rules allow.
    fn choose(&mut self, view: G::View<'_>, rng: &mut Rng) -> G::Action;
}

impl Player {
    /// A bot that follows its own judgement and plays to win.
    pub fn new(skill: Skill) -> Self {
        Self { skill, plan: 0, yielding: false }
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
    /// A side's plans: at least one, and the first is the bot's own judgement.
    fn plans(&self, side: SideId) -> Vec<Plan>;
    /// A `planner` or a `search` bot for one game. It may be asked to take over at any point.
    fn bot(&self, side: SideId, player: Player) -> Box<dyn Bot<Self::Game> + '_>;
}
