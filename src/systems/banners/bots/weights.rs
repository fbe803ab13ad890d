//! The plans of a side, each a way to weigh ground against blows.

use crate::model::{SideId, Words};
use crate::play::Plan;
use crate::systems::banners::rules::BattleRules;

/// How a bot weighs ground against blows, in thousandths of a banner.
#[derive(Clone, Copy, Debug)]
pub struct BattleWeights {
    /// The cost of each die that the enemy could roll at a unit, for a unit at full strength.
    pub caution: i32,
    /// The gain for each hex nearer to fighting distance.
    pub ardour: i32,
    /// The gain for each hex nearer to the far bank, for a side that must cross.
    pub drive: i32,
}

/// Each plan's id, and its weights for a side that holds its ground and for one that must cross.
const PLANS: [(&str, [BattleWeights; 2]); 3] = [
    (
        "judgement",
        [BattleWeights { caution: 20, ardour: 20, drive: 0 }, BattleWeights { caution: 18, ardour: 20, drive: 75 }],
    ),
    (
        "press",
        [BattleWeights { caution: 10, ardour: 35, drive: 0 }, BattleWeights { caution: 12, ardour: 25, drive: 140 }],
    ),
    (
        "stand-off",
        [BattleWeights { caution: 28, ardour: 10, drive: 0 }, BattleWeights { caution: 20, ardour: 25, drive: 30 }],
    ),
];

/// The plans open to a side.
pub fn plans(rules: &BattleRules, side: SideId, words: &Words) -> Vec<Plan> {
    let role = if rules.camp(side).across > 0 { "cross" } else { "field" };
    let plan = |&(id, _): &(&str, _)| Plan {
        id: id.to_owned(),
        name: words.say(&format!("banners.plan_{role}_{}", id.replace('-', "_"))),
        decision: None,
        authored: false,
    };
    PLANS.iter().map(plan).collect()
}

impl BattleWeights {
    /// The weights of one of a side's plans.
    pub fn of(rules: &BattleRules, side: SideId, plan: usize) -> Self {
        PLANS[plan].1[usize::from(rules.camp(side).across > 0)]
    }
}
