//! The bots that play `margin`.
//!
//! Each turn the planner gives every unit a task (`tasks`), sees where the enemy can strike
//! (`front`), prices hexes (`outlook`), gathers attacks (`assault`) and spends what activations are
//! left on the moves that gain most. `search` tries several such turns and plays the best.
//!
//! Bots weigh things in margin points, as `f32` with no operation that differs between machines.

mod assault;
mod atlas;
mod derived;
mod fight;
mod front;
mod outlook;
mod planner;
mod reaches;
mod search;
mod squad;
mod stakes;
mod tasks;
mod temper;
mod yielder;

pub use atlas::Atlas;

use super::engine::Margin;
use crate::model::SideId;
use crate::play::{Bot, Player, Skill};

/// The bot that `player` describes.
pub fn bot(game: &Margin, side: SideId, player: Player) -> Box<dyn Bot<Margin> + '_> {
    if player.yielding {
        Box::new(yielder::Yielder::new(game, side))
    } else if player.skill == Skill::Search {
        Box::new(search::Search::new(game, side, player.plan))
    } else {
        Box::new(planner::Planner::new(game, side, player.plan))
    }
}
