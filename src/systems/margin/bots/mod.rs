//! The bots that play `margin`.
//!
//! Each turn the planner gives every unit a task (`tasks`), sees where the enemy can strike
//! (`front`), prices hexes (`outlook`), gathers attacks (`assault`) and spends what activations are
//! left on the moves that gain most. `search` tries several such turns and plays the best.
//!
//! Bots weigh things in margin points, as `f32` with no operation that differs between machines.

mod assault;
mod derived;
mod fight;
mod front;
mod outlook;
mod planner;
mod reaches;
mod search;
mod squad;
mod tables;
mod tasks;
mod values;
mod weights;
mod yielder;

pub use tables::MarginBots;

use super::engine::Margin;
use crate::model::SideId;
use crate::play::{Bot, Bots, Plan, Player, Skill};

impl Bots for MarginBots {
    type Game = Margin;

    fn game(&self) -> &Margin {
        &self.game
    }

    fn plans(&self, side: SideId) -> Vec<Plan> {
        self.tables().schemes[side.index()].iter().map(|scheme| scheme.plan.clone()).collect()
    }

    fn bot(&self, side: SideId, player: Player) -> Box<dyn Bot<Margin> + '_> {
        match player {
            Player { yielding: true, .. } => Box::new(yielder::Yielder::new(self, side)),
            Player { skill: Skill::Search, plan, .. } => Box::new(search::MarginSearch::new(self, side, plan)),
            Player { plan, .. } => Box::new(planner::MarginPlanner::new(self, side, plan)),
        }
    }
}
