//! Bots. Each decides from a [`PlayerView`](super::engine::View), so none can see the enemy's hand.

mod judge;
mod planner;
mod search;
mod space;
mod tables;
mod weights;
mod yielding;

pub use tables::BattleBots;
pub use weights::plans;

use self::planner::BattlePlanner;
use self::weights::BattleWeights;
use super::engine::Battle;
use crate::model::SideId;
use crate::play::{Bot, Bots, Plan, Player, Skill};

impl Bots for BattleBots {
    type Game = Battle;

    fn game(&self) -> &Battle {
        &self.battle
    }

    fn plans(&self, side: SideId) -> Vec<Plan> {
        self.plans[side.index()].clone()
    }

    fn bot(&self, side: SideId, player: &Player) -> Box<dyn Bot<Battle> + '_> {
        let weights = player.orders().map_or_else(|| BattleWeights::usual(&self.rules, side), |orders| *orders.read());
        match player {
            Player { yielding: true, .. } => Box::new(yielding::Yielding::new(self)),
            Player { skill: Skill::Search, .. } => Box::new(search::BattleSearch::new(self, side, weights)),
            _ => Box::new(BattlePlanner::new(self, side, weights)),
        }
    }
}
