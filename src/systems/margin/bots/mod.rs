//! The bots that play `margin`.
//!
//! Each turn the planner gives every unit a task (`tasks`), sees where the enemy can strike
//! (`front`), prices hexes (`outlook`), gathers attacks (`assault`) and spends what activations are
//! left on the moves that gain most. `search` tries several such turns, changes their orders (`turn`)
//! and plays the best. `space` holds the plans that the checker searches among.
//!
//! Bots weigh things in margin points, as `f32` with no operation that differs between machines.

mod assault;
mod derived;
mod detours;
mod fight;
mod front;
mod gates;
mod lockout;
mod marcher;
mod orders;
mod outlook;
mod planner;
mod posts;
mod reaches;
mod search;
mod space;
mod squad;
mod tables;
mod task;
mod tasks;
#[cfg(test)]
mod tuning_tests;
mod turn;
mod values;
mod weights;
mod yielder;

pub use lockout::lockouts;
pub use tables::MarginBots;

use self::weights::Weights;
use super::engine::Margin;
use crate::model::SideId;
use crate::play::{Bot, Bots, Plan, PlanOrders, Player, Skill};

impl Bots for MarginBots {
    type Game = Margin;

    fn game(&self) -> &Margin {
        &self.game
    }

    fn plans(&self, side: SideId) -> Vec<Plan> {
        derived::plans(self, side)
    }

    fn bot(&self, side: SideId, player: &Player) -> Box<dyn Bot<Margin> + '_> {
        let scheme = player.orders().map(PlanOrders::read).unwrap_or_default();
        match player {
            Player { yielding: true, .. } => Box::new(yielder::Yielder::new(self, side)),
            Player { skill: Skill::Search, .. } => Box::new(search::MarginSearch::new(self, side, scheme)),
            _ => Box::new(planner::MarginPlanner::new(self, scheme, Weights::USUAL)),
        }
    }
}
