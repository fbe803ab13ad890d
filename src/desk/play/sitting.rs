//! A game as the page keeps it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::{Diagnostic, limits, suggest};
use crate::kit::Project;
use crate::model::SideId;
use crate::play::{DynGame, MatchSpec, Player, Session, Skill};

/// Who plays, the dice, and every move so far.
#[derive(Clone, Debug, Deserialize)]
pub struct Sitting {
    /// In the order of the sides.
    pub chairs: [Chair; 2],
    /// Gives the dice and the bots' whims.
    pub seed: u32,
    pub moves: Vec<String>,
}

/// Who plays one side.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Chair {
    pub who: Sitter,
    /// The id of a bot's plan; `None` for its own judgement.
    #[serde(default)]
    pub plan: Option<String>,
}

/// A person, or one of the bots that are worth playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sitter {
    Person,
    Planner,
    Search,
}

impl Sitter {
    /// The bot that plays, or that gives a person's hints.
    pub fn skill(self) -> Skill {
        if self == Self::Search { Skill::Search } else { Skill::Planner }
    }
}

/// The project's game, if it has one.
pub fn playable(project: &Project) -> Result<&dyn DynGame, Diagnostic> {
    project.subject().game.ok_or_else(|| {
        Diagnostic::usage(format!("{} is not a game that hexpress plays", project.scenario.title))
            .with_hint("its rules are printed for people to apply; build its kit and play it on a table")
    })
}

impl Sitting {
    /// Whether a person plays `side`.
    pub fn is_persons(&self, side: SideId) -> bool {
        self.chairs[side.index()].who == Sitter::Person
    }

    /// The opening position.
    pub fn begin<'a>(&self, project: &'a Project) -> Result<Box<dyn Session + 'a>, Diagnostic> {
        if self.moves.len() > limits::GAME_ACTIONS as usize {
            let hint = format!("the limit is {}", limits::GAME_ACTIONS);
            return Err(Diagnostic::usage("this game has too many moves").with_hint(hint));
        }
        let game = playable(project)?;
        let all = game.facts().plans;
        let player = |side: usize| -> Result<Player, Diagnostic> {
            let (chair, plans) = (&self.chairs[side], &all[side]);
            let find = |id: &String| {
                plans.iter().find(|plan| plan.id == *id).map(Arc::clone).ok_or_else(|| {
                    Diagnostic::usage(format!("{} has no plan `{id}`", project.scenario.sides[side].name))
                        .with_hint(suggest(id, plans.iter().map(|plan| plan.id.as_str())))
                })
            };
            Ok(Player { plan: chair.plan.as_ref().map(find).transpose()?, ..Player::new(chair.who.skill()) })
        };
        Ok(game.session(&MatchSpec { seed: self.seed.into(), index: 0, players: [player(0)?, player(1)?] }))
    }

    /// The position after every move. `with_bots` says whether a bot is to play on from there.
    pub fn resume<'a>(&self, project: &'a Project, with_bots: bool) -> Result<Box<dyn Session + 'a>, Diagnostic> {
        let mut session = self.begin(project)?;
        for (at, line) in self.moves.iter().enumerate() {
            if with_bots { session.recall(line) } else { session.apply(line) }.map_err(|why| misfit(at, &why))?;
        }
        Ok(session)
    }
}

/// The fault of a kept game whose move with the index `at` is refused.
pub fn misfit(at: usize, why: &str) -> Diagnostic {
    Diagnostic::usage(format!("move {} of this game does not fit the scenario as it is now: {why}", at + 1))
        .with_hint("take back the change to the scenario, or start a new game")
}
