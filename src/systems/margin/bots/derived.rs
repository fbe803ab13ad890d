//! The plans of one side: its own judgement, the author's, and those that the scenario suggests.

use crate::base::Percent;
use crate::model::SideId;
use crate::play::{Plan, PlanOrders};
use crate::source::TemplateContext;
use crate::systems::margin::engine::Margin;
use crate::systems::shared::scheme::{Goal, OWN_JUDGEMENT, Scheme, Stance};

/// Plans are derived only while a side has fewer than this many, as each is played against every reply.
const ENOUGH: usize = 6;

/// Every plan of `side`.
pub fn plans(game: &Margin, side: SideId) -> Vec<Plan> {
    let scenario = &game.scenario;
    let derive = |id: &str, place: &str, stance, goal: Option<Goal>| {
        let name =
            scenario.words.fill(&format!("margin-play.plan-{id}"), &TemplateContext::default().with("place", place));
        let scheme = Scheme { stance, goals: goal.into_iter().collect(), ..Scheme::default() };
        Plan { id: id.to_owned(), name, orders: Some(PlanOrders::new(scheme)), ..Plan::default() }
    };
    let part = |share: u32| Goal { share: Some(Percent::capped(share)), ..Goal::default() };
    let mut plans = vec![derive(OWN_JUDGEMENT, "", Stance::Balanced, None)];
    plans.extend(game.rules.plans[side.index()].iter().cloned());

    let mut derived = Vec::new();
    if scenario.exits.iter().any(|exit| exit.side == side) {
        derived.push(derive("rush-exit", "", Stance::Balanced, Some(Goal { exit: true, ..part(100) })));
        derived.push(derive("half-exit", "", Stance::Balanced, Some(Goal { exit: true, ..part(50) })));
    } else if scenario.exits.iter().any(|exit| exit.blockable) {
        derived.push(derive("close-exit", "", Stance::Balanced, Some(Goal { exit: true, ..part(50) })));
    }
    derived.push(derive("press", "", Stance::Bold, None));
    derived.push(derive("hold", "", Stance::Defensive, None));
    let theirs = scenario.objectives.iter().enumerate().filter(|(_, objective)| objective.holder != Some(side));
    if let Some((at, best)) = theirs.max_by_key(|(_, it)| (it.sudden_death == Some(side), it.points)) {
        derived.push(derive("thrust", &best.name, Stance::Balanced, Some(Goal { objectives: vec![at], ..part(70) })));
    }
    // No other plan lets the game run on for this side to reach its higher grades.
    let patient = derive("on-points", "", Stance::Patient, None);
    let sudden = game.sites.iter().any(|site| site.sudden_death == Some(side));
    if sudden && plans.iter().all(|known| known.id != patient.id) {
        plans.push(patient);
    }
    for plan in derived {
        if plans.iter().filter(|known| !known.found).count() < ENOUGH && plans.iter().all(|known| known.id != plan.id) {
            plans.push(plan);
        }
    }
    Plan::with_doing_nothing(plans, &scenario.words)
}
