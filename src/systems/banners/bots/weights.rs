//! The plans of a side, each a way to weigh ground against blows, and how a scenario writes its own.

use crate::model::{Scenario, SideId};
use crate::play::{Plan, PlanOrders};
use crate::source::Entry;
use crate::systems::banners::rules::BattleRules;
use crate::systems::shared::read_plans;

/// How a bot weighs ground against blows, in thousandths of a banner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// The plans open to each side: those of the system, and then each `[[plan]]`.
pub fn plans(root: Entry<'_>, scenario: &Scenario, rules: Option<&BattleRules>) -> [Vec<Plan>; 2] {
    let written = read_plans(root, scenario, &PLANS.map(|(id, _)| id), |table, side| {
        let mut weights = rules.zip(side).map(|(rules, side)| BattleWeights::usual(rules, side)).unwrap_or_default();
        for (key, weight) in weights.keyed() {
            *weight = table.get(key).and_then(|it| it.within(0..=BattleWeights::MOST)).unwrap_or(*weight);
        }
        PlanOrders::new(weights)
    });
    let mut sides = [0, 1].map(SideId).into_iter();
    written.map(|written| {
        let crosses = sides.next().zip(rules).is_some_and(|(side, rules)| rules.camp(side).across > 0);
        let role = if crosses { "cross" } else { "field" };
        let plan = |(id, weights): &(&str, [BattleWeights; 2])| Plan {
            id: (*id).to_owned(),
            name: scenario.words.say(&format!("banners.plan_{role}_{}", id.replace('-', "_"))),
            orders: Some(PlanOrders::new(weights[usize::from(crosses)])),
            ..Plan::default()
        };
        Plan::with_doing_nothing(PLANS.iter().map(plan).chain(written).collect(), &scenario.words)
    })
}

impl BattleWeights {
    /// The most that a weight may be.
    pub const MOST: i32 = 1_000;

    /// Those of a side's own judgement.
    pub fn usual(rules: &BattleRules, side: SideId) -> Self {
        PLANS[0].1[usize::from(rules.camp(side).across > 0)]
    }

    /// Each weight with its key in a `[[plan]]`.
    pub fn keyed(&mut self) -> [(&'static str, &mut i32); 3] {
        [("caution", &mut self.caution), ("ardour", &mut self.ardour), ("drive", &mut self.drive)]
    }
}
