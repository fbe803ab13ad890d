//! The keys of a `[[plan]]` that every system shares.

use crate::base::{Level, Log, limits};
use crate::model::{Scenario, SideId};
use crate::play::{Plan, PlanOrders};
use crate::source::Entry;

/// Each side's written plans. `taken` are ids that the system keeps for itself, and `orders` reads its own keys.
pub fn read_plans(
    root: Entry<'_>,
    scenario: &Scenario,
    taken: &[&str],
    orders: impl Fn(Entry<'_>, Option<SideId>) -> PlanOrders,
) -> [Vec<Plan>; 2] {
    let mut plans = [Vec::<Plan>::new(), Vec::new()];
    for table in root.list("plan") {
        let side = table.need("side").and_then(|side| scenario.read_side(side));
        let (id, name) = (table.required::<String>("id"), table.optional("name"));
        let (decision, found) = (table.optional("decision"), table.optional("found").unwrap_or(false));
        // Nobody wrote a found plan, so it must not stop its game from being changed.
        let misfits = Log::default();
        let orders = Some(orders(if found { table.noting_in(&misfits) } else { table }, side));
        if let Some(fault) = misfits.finish().err().and_then(|faults| faults.iter().next().cloned()) {
            let note = fault.led_by("this found plan no longer fits, and is left out").with_level(Level::Note);
            root.log().push(note.with_hint("delete it; `hexpress check --write-plans` finds others"));
            continue;
        }
        let (Some(ours), Some(id)) = (side.and_then(|side| plans.get_mut(side.index())), id) else { continue };
        if taken.contains(&id.as_str()) || ours.iter().any(|other| other.id == id) {
            table.error(format!("this side already has a plan `{id}`"), "give this one another `id`");
        } else if ours.len() == limits::PLANS {
            table.error(
                format!("a side may have {} plans", limits::PLANS),
                "keep those that answer a question about the game",
            );
        } else {
            ours.push(Plan { name: name.unwrap_or_else(|| id.clone()), id, decision, authored: true, found, orders });
        }
    }
    plans
}
