//! Bots. Each decides from a [`PlayerView`](super::engine::View), so none can see the enemy's hand.

mod judge;
mod planner;
mod search;
mod tables;
mod weights;
mod yielding;

pub use tables::BattleBots;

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
        weights::plans(&self.rules, side, &self.words)
    }

    fn bot(&self, side: SideId, player: Player) -> Box<dyn Bot<Battle> + '_> {
        let weights = BattleWeights::of(&self.rules, side, player.plan);
        match player {
            Player { yielding: true, .. } => Box::new(yielding::Yielding::new(self)),
            Player { skill: Skill::Search, .. } => Box::new(search::BattleSearch::new(self, side, weights)),
            _ => Box::new(BattlePlanner::new(self, side, weights)),
        }
    }
}
