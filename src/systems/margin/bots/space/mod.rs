//! The plans that a search may try: where they start from, how they change, and how they are told and saved.

mod cuts;
mod prospect;
mod suggest;
mod tell;
mod vary;

use super::MarginBots;
use crate::base::Rng;
use crate::model::SideId;
use crate::play::{PlanOrders, PlanSpace};
use crate::systems::margin::plan::{Goal, March, Scheme, Stance};

impl PlanSpace for MarginBots {
    fn suggest(&self, side: SideId) -> Vec<PlanOrders> {
        suggest::schemes(&prospect::SideProspect::new(self, side)).into_iter().map(PlanOrders::new).collect()
    }

    fn vary(&self, side: SideId, orders: &PlanOrders, donor: &PlanOrders, rng: &mut Rng) -> PlanOrders {
        PlanOrders::new(vary::varied(&prospect::SideProspect::new(self, side), &orders.read(), &donor.read(), rng))
    }

    fn simplify(&self, orders: &PlanOrders) -> Vec<PlanOrders> {
        let (whole, mut simpler) = (orders.read::<Scheme>(), Vec::new());
        let mut offer = |change: &dyn Fn(&mut Scheme)| {
            let mut scheme = Scheme::clone(&whole);
            change(&mut scheme);
            simpler.extend((scheme != *whole).then(|| PlanOrders::new(scheme)));
        };
        offer(&|it| it.stance = Stance::default());
        offer(&|it| it.march = March::default());
        for (at, goal) in whole.goals.iter().enumerate() {
            offer(&|it| it.goals[at].until_turn = None);
            if goal.leads_somewhere() || goal.stay {
                offer(&|it| it.goals[at].attack = true);
            }
            if goal.exit || !goal.objectives.is_empty() || !goal.hold.is_empty() {
                offer(&|it| it.goals[at].via.clear());
            }
        }
        // Of equals the last is chosen, and a whole goal is the most to be rid of.
        (0..whole.goals.len()).for_each(|at| offer(&|it| drop(it.goals.remove(at))));
        simpler
    }

    fn can_follow(&self, side: SideId, orders: &PlanOrders) -> bool {
        let units = &self.scenario.roster.units;
        let fits = |goal: &Goal| {
            goal.objectives.iter().all(|&at| at < self.sites.len())
                && goal.units.iter().all(|&unit| units.get(unit).is_some_and(|unit| unit.side == Some(side)))
                && goal.via.iter().chain(&goal.hold).all(|&hex| self.ground.cell(hex) != self.ground.void)
        };
        orders.read::<Scheme>().goals.iter().all(fits)
    }

    fn tell(&self, side: SideId, orders: &PlanOrders) -> String {
        tell::in_words(self, side, &orders.read())
    }

    fn to_toml(&self, orders: &PlanOrders) -> String {
        tell::as_toml(self, &orders.read())
    }
}
