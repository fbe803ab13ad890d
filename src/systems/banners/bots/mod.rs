//! Bots. Each decides from a [`View`](super::engine::View), so none can see the enemy's hand.

mod judge;
mod lore;
mod planner;
mod search;
mod yielding;

pub use lore::Lore;
pub use planner::Planner;

use super::engine::Battle;
use super::rules::Rules;
use crate::model::{SideId, Words};
use crate::play::{Bot, Plan, Player, Skill};

/// How a bot weighs ground against blows, in thousandths of a banner.
#[derive(Clone, Copy, Debug)]
pub struct Temper {
    /// The cost of each die that the enemy could roll at a unit, for a unit at full strength.
    pub caution: i32,
    /// The gain for each hex nearer to fighting distance.
    pub ardour: i32,
    /// The gain for each hex nearer to the far bank, for a side that must cross.
    pub drive: i32,
}

/// Each plan's id, and its temper for a side that holds its ground and for one that must cross.
const PLANS: [(&str, [Temper; 2]); 3] = [
    ("judgement", [Temper { caution: 20, ardour: 20, drive: 0 }, Temper { caution: 18, ardour: 20, drive: 75 }]),
    ("press", [Temper { caution: 10, ardour: 35, drive: 0 }, Temper { caution: 12, ardour: 25, drive: 140 }]),
    ("stand-off", [Temper { caution: 28, ardour: 10, drive: 0 }, Temper { caution: 20, ardour: 25, drive: 30 }]),
];

/// The plans open to a side.
pub fn plans(rules: &Rules, side: SideId, words: &Words) -> Vec<Plan> {
    let role = if rules.camp(side).across > 0 { "cross" } else { "field" };
    let plan = |&(id, _): &(&str, _)| Plan {
        id: id.to_owned(),
        name: words.say(&format!("banners.plan_{role}_{}", id.replace('-', "_"))),
        decision: None,
        authored: false,
    };
    PLANS.iter().map(plan).collect()
}

impl Temper {
    /// The temper of one of a side's plans.
    pub fn of(rules: &Rules, side: SideId, plan: usize) -> Self {
        PLANS[plan].1[usize::from(rules.camp(side).across > 0)]
    }
}

/// A bot for one game.
pub fn bot(battle: &Battle, side: SideId, player: Player) -> Box<dyn Bot<Battle> + '_> {
    let temper = Temper::of(&battle.rules, side, player.plan);
    match player {
        Player { yielding: true, .. } => Box::new(yielding::Yielding::new(battle)),
        Player { skill: Skill::Search, .. } => Box::new(search::Search::new(battle, side, temper)),
        _ => Box::new(Planner::new(battle, side, temper)),
    }
}
