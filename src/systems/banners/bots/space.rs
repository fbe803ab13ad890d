//! The plans that a search may try, and the rules that a check may switch off.

use super::tables::BattleBots;
use super::weights::BattleWeights;
use crate::base::Rng;
use crate::model::SideId;
use crate::play::{PlanOrders, PlanSpace, SIDES, Switch, Switches};
use crate::source::TemplateContext;
use crate::systems::banners::rules::BattleRules;

impl PlanSpace for BattleBots {
    /// Each weight at a quarter of the usual, at the usual, and at three times as much.
    fn suggest(&self, side: SideId) -> Vec<PlanOrders> {
        let scaled = |mut code: usize| {
            let mut weights = BattleWeights::usual(&self.rules, side);
            for (_, weight) in weights.keyed() {
                *weight = *weight * [4, 1, 12][code % 3] / 4;
                code /= 3;
            }
            PlanOrders::new(weights)
        };
        (0..27).map(scaled).collect()
    }

    fn vary(&self, side: SideId, orders: &PlanOrders, _: &PlanOrders, rng: &mut Rng) -> PlanOrders {
        let mut weights = *orders.read::<BattleWeights>();
        // The last weight is for crossing.
        let in_use = if self.rules.camp(side).across > 0 { 3 } else { 2 };
        let weight = &mut *weights.keyed()[rng.below(in_use) as usize].1;
        let varied = *weight * (40 + rng.below(160) as i32) / 100 + rng.below(5) as i32 - 2;
        *weight = varied.clamp(0, BattleWeights::MOST);
        PlanOrders::new(weights)
    }

    fn simplify(&self, _: &PlanOrders) -> Vec<PlanOrders> {
        Vec::new()
    }

    fn can_follow(&self, _: SideId, _: &PlanOrders) -> bool {
        true
    }

    fn tell(&self, side: SideId, orders: &PlanOrders) -> String {
        let (mut weights, mut usual) = (*orders.read::<BattleWeights>(), BattleWeights::usual(&self.rules, side));
        let steps = weights.keyed().into_iter().zip(usual.keyed()).map(|((key, weight), (_, usual))| {
            let step = match (100 * *weight).checked_div(*usual).unwrap_or(100) {
                ..=50 => -2,
                51..=85 => -1,
                86..=115 => 0,
                116..=199 => 1,
                _ => 2,
            };
            (key, step)
        });
        self.scenario.words.fill("banners.plan_found", &steps.collect::<TemplateContext>()).trim().to_owned()
    }

    fn to_toml(&self, orders: &PlanOrders) -> String {
        let mut weights = *orders.read::<BattleWeights>();
        weights.keyed().map(|(key, weight)| format!("{key} = {weight}\n")).concat()
    }
}

impl Switches for BattleBots {
    fn switches(&self) -> Vec<Switch<'_>> {
        let words = &self.scenario.words;
        let switch = |id: String, name: String, change: &dyn Fn(&mut BattleRules)| {
            let mut rules = self.rules.clone();
            change(&mut rules);
            Switch {
                id,
                name,
                off: Box::new(move || Box::new(Self::new(rules.clone(), &self.scenario, self.plans.clone()))),
            }
        };
        let mut switches = Vec::new();
        if self.rules.river.flood {
            switches
                .push(switch("river.flood".to_owned(), words.say("banners.rule_flood"), &|it| it.river.flood = false));
        }
        if self.rules.river.stakes.is_some() {
            switches.push(switch("river.stakes".to_owned(), words.say("banners.rule_stakes"), &|it| {
                it.river.stakes = None
            }));
        }
        for side in SIDES.into_iter().filter(|&side| self.rules.camp(side).across > 0) {
            let named = self.scenario.side(side);
            let name = words.fill("banners.rule_across", &TemplateContext::default().with("side", named.name.as_str()));
            switches.push(switch(format!("across.{}", named.id), name, &|it| it.camps[side.index()].across = 0));
        }
        switches
    }
}
