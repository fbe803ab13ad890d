//! The plans of one side: its own judgement, the author's, and those that the scenario suggests.

use crate::base::Percent;
use crate::model::SideId;
use crate::play::Plan;
use crate::source::TemplateContext;
use crate::systems::margin::engine::Margin;
use crate::systems::margin::plan::{Goal, March, OWN_JUDGEMENT, Scheme, Stance};

/// Plans are derived only while a side has fewer than this many, as each is played against every reply.
const ENOUGH: usize = 6;

/// Every plan of `side`.
pub fn schemes(game: &Margin, side: SideId) -> Vec<Scheme> {
    let scenario = &game.scenario;
    let derive = |id: &str, place: &str, stance, goal: Option<Goal>| {
        let name =
            scenario.words.fill(&format!("margin-play.plan-{id}"), &TemplateContext::default().with("place", place));
        let plan = Plan { id: id.to_owned(), name, decision: None, authored: false };
        Scheme { side, plan, stance, march: March::Free, goals: goal.into_iter().collect() }
    };
    let part = |share: u32| Goal { share: Some(Percent::capped(share)), from_turn: 1, ..Goal::default() };
    let mut schemes = vec![derive(OWN_JUDGEMENT, "", Stance::Balanced, None)];
    schemes.extend(game.rules.plans.iter().filter(|scheme| scheme.side == side).cloned());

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
    if sudden && schemes.iter().all(|known| known.plan.id != patient.plan.id) {
        schemes.push(patient);
    }
    for scheme in derived {
        if schemes.len() < ENOUGH && schemes.iter().all(|known| known.plan.id != scheme.plan.id) {
            schemes.push(scheme);
        }
    }
    schemes
}
