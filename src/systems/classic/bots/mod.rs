//! The bots. They know nothing of any one game: what they go for is worked out from its victory conditions, and what
//! they fear from its combat table.
//!
//! They use only the four operations on floats, which are the same on every machine.

mod battle;
mod errands;
mod gain;
mod march;
mod planner;
mod replies;
mod search;
mod space;
mod stakes;
mod station;
mod survey;
mod tables;
#[cfg(test)]
mod tuning_tests;
mod weights;

pub use errands::whereabouts;
pub use tables::{Bearing, ClassicBots};

use self::planner::ClassicPlanner;
use self::weights::Tastes;
use super::engine::Classic;
use crate::model::SideId;
use crate::play::{Bot, Bots, Plan, PlanOrders, Player, Skill};
use crate::systems::shared::scheme::{OWN_JUDGEMENT, Scheme, Stance};

impl Bots for ClassicBots {
    type Game = Classic;

    fn game(&self) -> &Classic {
        &self.game
    }

    fn plans(&self, side: SideId) -> Vec<Plan> {
        let (words, written) = (&self.scenario.words, &self.rules.plans[side.index()]);
        let plan = |(id, stance): (&str, Stance)| Plan {
            id: Plan::unused_id(id, |id| written.iter().any(|plan| plan.id == id)),
            name: words.say(&format!("margin-play.plan-{id}")),
            orders: Some(PlanOrders::new(Scheme { stance, ..Scheme::default() })),
            ..Plan::default()
        };
        let derived = [("press", Stance::Bold), ("hold", Stance::Defensive)].map(plan);
        let own = [plan((OWN_JUDGEMENT, Stance::Balanced))];
        Plan::with_doing_nothing(own.into_iter().chain(written.iter().cloned()).chain(derived).collect(), words)
    }

    /// Most of the work is in the hexes that units can reach.
    fn decision_work(&self) -> u64 {
        2 + (self.pace.iter().sum::<f32>() / (12 * self.pace.len().max(1)) as f32) as u64
    }

    fn bot(&self, side: SideId, player: &Player) -> Box<dyn Bot<Classic> + '_> {
        let scheme = player.orders().map(PlanOrders::read).unwrap_or_default();
        match player {
            Player { yielding: true, .. } => {
                Box::new(ClassicPlanner::new(self, side, Default::default(), Tastes::YIELDING))
            }
            Player { skill: Skill::Search, .. } => Box::new(search::ClassicSearch::new(self, side, scheme)),
            _ => Box::new(ClassicPlanner::new(self, side, scheme, Tastes::USUAL)),
        }
    }
}
