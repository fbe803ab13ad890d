//! Plans, and the space of plans in which the checker looks for better ones.

use std::any::Any;
use std::sync::Arc;

use crate::base::Rng;
use crate::model::{SideId, Words};

/// What a plan tells a bot, in a form that only its own system reads.
#[derive(Clone, Debug)]
pub struct PlanOrders(Arc<dyn Any + Send + Sync>);

impl PlanOrders {
    /// Wraps a system's own orders.
    pub fn new(orders: impl Any + Send + Sync) -> Self {
        Self(Arc::new(orders))
    }

    /// The system's own orders; their default if another system gave them.
    pub fn read<T: Any + Send + Sync + Default>(&self) -> Arc<T> {
        Arc::clone(&self.0).downcast().unwrap_or_default()
    }
}

/// One way for a side to set about the game.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Unique among its side's plans.
    pub id: String,
    /// Its name in a report.
    pub name: String,
    /// The question that it is one answer to; plans that share one are compared.
    pub decision: Option<String>,
    /// Whether it is written in the scenario.
    pub authored: bool,
    /// Whether a search found it, in this check or in one that saved it.
    pub found: bool,
    /// `None` for doing nothing.
    pub orders: Option<PlanOrders>,
}

impl Plan {
    /// `plans`, and after them the plan of doing nothing, which every side has.
    pub fn with_doing_nothing(mut plans: Vec<Self>, words: &Words) -> Vec<Self> {
        let id = Self::unused_id("do-nothing", |id| plans.iter().any(|plan| plan.id == id));
        plans.push(Self { id, name: words.say("check.do_nothing"), ..Self::default() });
        plans
    }

    /// `stem`, or else the first of `stem-2`, `stem-3` and so on that is not taken.
    pub fn unused_id(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
        let mut ids = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}-{number}")));
        ids.find(|id| !is_taken(id)).unwrap_or_default()
    }
}

/// Every plan that a side could follow, as far as a search needs to know it.
pub trait PlanSpace: Sync {
    /// Orders that the map and the armies suggest, the likeliest first.
    fn suggest(&self, side: SideId) -> Vec<PlanOrders>;
    /// `orders` with a small change, which may be taken from `donor`.
    fn vary(&self, side: SideId, orders: &PlanOrders, donor: &PlanOrders, rng: &mut Rng) -> PlanOrders;
    /// Each way to leave one thing out of `orders`.
    fn simplify(&self, orders: &PlanOrders) -> Vec<PlanOrders>;
    /// Whether orders given in another version of the game can be followed in this one.
    fn can_follow(&self, side: SideId, orders: &PlanOrders) -> bool;
    /// The orders in a player's words.
    fn tell(&self, side: SideId, orders: &PlanOrders) -> String;
    /// The orders as keys of a `[[plan]]`, a line for each. Orders that read the same are the same.
    fn to_toml(&self, orders: &PlanOrders) -> String;
}
