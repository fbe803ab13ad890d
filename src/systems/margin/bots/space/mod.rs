//! The plans that a search may try: where they start from, how they change, and how they are told and saved.

mod cuts;
mod prospect;
mod suggest;
mod vary;

use super::MarginBots;
use crate::base::Rng;
use crate::model::SideId;
use crate::play::{PlanOrders, PlanSpace};
use crate::systems::shared::scheme::{self, Scheme};

impl PlanSpace for MarginBots {
    fn suggest(&self, side: SideId) -> Vec<PlanOrders> {
        suggest::schemes(&prospect::SideProspect::new(self, side)).into_iter().map(PlanOrders::new).collect()
    }

    fn vary(&self, side: SideId, orders: &PlanOrders, donor: &PlanOrders, rng: &mut Rng) -> PlanOrders {
        PlanOrders::new(vary::varied(&prospect::SideProspect::new(self, side), &orders.read(), &donor.read(), rng))
    }

    fn simplify(&self, orders: &PlanOrders) -> Vec<PlanOrders> {
        orders.read::<Scheme>().simpler()
    }

    fn can_follow(&self, side: SideId, orders: &PlanOrders) -> bool {
        orders.read::<Scheme>().suits(&self.scenario, side)
    }

    fn tell(&self, side: SideId, orders: &PlanOrders) -> String {
        scheme::in_words(&self.scenario, &|kind| self.rules.ground.edges[kind].crossing, side, &orders.read())
    }

    fn to_toml(&self, orders: &PlanOrders) -> String {
        scheme::as_toml(&self.scenario, &orders.read())
    }
}
