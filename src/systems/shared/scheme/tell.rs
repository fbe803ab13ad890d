//! A plan in a player's words, and as the keys of a `[[plan]]`.

use super::orders::{Goal, March, Scheme, Stance};
use crate::base::Hex;
use crate::model::{Scenario, SideId};
use crate::source::{TemplateContext, quoted};

/// A sentence for each goal, those that name their units first, and one for the stance. `is_crossing` says
/// whether a kind of edge is a bridge or the like.
pub fn in_words(scenario: &Scenario, is_crossing: &dyn Fn(usize) -> bool, side: SideId, scheme: &Scheme) -> String {
    let words = &scenario.words;
    let list =
        |items: Vec<String>| words.fill("margin-play.told-list", &TemplateContext::default().with("items", items));
    let places = |hexes: &[Hex]| list(hexes.iter().map(|&hex| place(scenario, is_crossing, hex)).collect());
    let (named, unnamed): (Vec<&Goal>, Vec<&Goal>) = scheme.goals.iter().partition(|goal| !goal.units.is_empty());
    let leaves = scenario.exits.iter().any(|exit| exit.side == side);
    let goal = |(at, goal): (usize, &Goal)| {
        let passed = &goal.via[..goal.via.len() - if goal.hold.is_empty() { goal.posts().len() } else { 0 }];
        let names = TemplateContext::default()
            .with("units", list(goal.units.iter().map(|&unit| scenario.roster.units[unit].name.clone()).collect()))
            .with("share", goal.share.map(|share| share.get()))
            .with(
                "others",
                !named.is_empty()
                    || unnamed[..at].iter().any(|earlier| earlier.until_turn.is_none_or(|last| last >= goal.from_turn)),
            )
            .with("via", places(passed))
            .with("objectives", list(goal.objectives.iter().map(|&at| scenario.objectives[at].name.clone()).collect()))
            .with("hold", places(goal.posts()))
            .with("leave", goal.exit && leaves)
            .with("close", goal.exit && !leaves)
            .with("stay", goal.stay)
            .with("attack", goal.attack)
            .with("from_turn", goal.from_turn)
            .with("until_turn", goal.until_turn);
        words.fill("margin-play.told-goal", &names)
    };
    let mut sentences: Vec<String> = named.iter().chain(&unnamed).copied().enumerate().map(goal).collect();
    if scheme.stance != Stance::default() || sentences.is_empty() {
        sentences.push(words.say(&format!("margin-play.told-{}", Stance::NAMES[scheme.stance as usize].0)));
    }
    if scheme.march != March::default() {
        sentences.push(words.say(&format!("margin-play.told-{}", March::NAMES[scheme.march as usize].0)));
    }
    sentences.join(" ")
}

/// A hex by what is in it: an objective, a crossing, or else only its number.
fn place(scenario: &Scenario, is_crossing: &dyn Fn(usize) -> bool, hex: Hex) -> String {
    let objective = scenario.objectives.iter().find(|it| it.hexes.contains(&hex)).map(|it| it.name.as_str());
    let crossing = scenario.board.as_ref().and_then(|board| {
        let touches =
            |edge: &&crate::model::Edge| edge.sides.iter().any(|&it| it.hex == hex || board.grid.across(it).hex == hex);
        let edge = board.edges.iter().filter(|edge| is_crossing(edge.kind)).find(touches)?;
        Some(edge.name.as_deref().unwrap_or(&board.edge_kinds[edge.kind].name))
    });
    let names = TemplateContext::default().with("hex", name(scenario, hex)).with("objective", objective);
    scenario.words.fill("margin-play.told-place", &names.with("crossing", crossing))
}

fn name(scenario: &Scenario, hex: Hex) -> String {
    scenario.board.as_ref().map(|board| board.grid.name(hex)).unwrap_or_default()
}

/// A line for each key that differs from the default.
pub fn as_toml(scenario: &Scenario, scheme: &Scheme) -> String {
    let list = |items: Vec<String>| {
        (!items.is_empty()).then(|| format!("[{}]", items.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(", ")))
    };
    let hexes = |hexes: &[Hex]| list(hexes.iter().map(|&hex| name(scenario, hex)).collect());
    let goal = |goal: &Goal| {
        let keys = [
            ("via", hexes(&goal.via)),
            ("objectives", list(goal.objectives.iter().map(|&at| scenario.objectives[at].id.clone()).collect())),
            ("hold", hexes(&goal.hold)),
            ("exit", goal.exit.then(|| true.to_string())),
            ("stay", goal.stay.then(|| true.to_string())),
            ("attack", (!goal.attack).then(|| false.to_string())),
            ("units", list(goal.units.iter().map(|&unit| scenario.roster.units[unit].id.clone()).collect())),
            ("share", goal.share.map(|share| share.get().to_string())),
            ("from_turn", (goal.from_turn > 1).then(|| goal.from_turn.to_string())),
            ("until_turn", goal.until_turn.map(|turn| turn.to_string())),
        ];
        let keys: Vec<String> =
            keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect();
        format!("  {{ {} }},\n", keys.join(", "))
    };
    let lines = [
        (scheme.stance != Stance::default())
            .then(|| format!("stance = {}\n", quoted(Stance::NAMES[scheme.stance as usize].0))),
        (scheme.march != March::default())
            .then(|| format!("march = {}\n", quoted(March::NAMES[scheme.march as usize].0))),
        (!scheme.goals.is_empty())
            .then(|| format!("goal = [\n{}]\n", scheme.goals.iter().map(goal).collect::<String>())),
    ];
    lines.into_iter().flatten().collect()
}
