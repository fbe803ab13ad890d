//! What can be known of a battle without playing it: bounds, exact findings, and names to print.

use serde_json::{Map, Value, json};

use super::rules::{BattleRules, CardEffect, HexSet, Home, NONE, Pile};
use crate::check::{Bounds, Finding};
use crate::model::{Scenario, SideId};
use crate::play::SIDES;
use crate::source::TemplateContext;

/// The margin is the banners of the side that moves first, less its enemy's.
pub fn bounds(rules: &BattleRules) -> Bounds {
    let most = |side| rules.most_banners(side) as i32;
    Bounds { opening: 0, min: -most(rules.first.enemy()), max: most(rules.first) }
}

/// Victories that arithmetic rules out.
pub fn findings(rules: &BattleRules, scenario: &Scenario) -> Vec<Finding> {
    let mut findings = Vec::new();
    for side in SIDES {
        let (camp, id) = (rules.camp(side), &scenario.side(side).id);
        let (most, crossers) = (rules.most_banners(side), crossers(rules, side));
        if most < camp.banners.into() {
            let message = format!(
                "{id} needs {} banners, but its enemy has only {most} units and leaders; lower its `banners`",
                camp.banners
            );
            findings.push(Finding::error("grade-unreachable", message));
        }
        if crossers < camp.across.into() {
            let message = format!(
                "{id} needs {} units across the river, but at most {crossers} can stand there; lower its `across`",
                camp.across
            );
            findings.push(Finding::error("grade-unreachable", message));
        }
    }
    findings
}

/// The most units of a side that could ever stand on the enemy's bank.
fn crossers(rules: &BattleRules, side: SideId) -> usize {
    let (field, bank) = (&rules.field, rules.river.far_bank[side.index()]);
    let arrives = |start| !(field.spread(HexSet::only(start), NONE, field.open, HexSet::default()) & bank).is_empty();
    let units = rules.army(side).filter(|(_, piece)| !piece.is_leader() && arrives(piece.start));
    units.count().min(bank.len() as usize)
}

/// The names that the booklet, notes and claims may use, beyond the scenario's own.
pub fn names(rules: &BattleRules, scenario: &Scenario) -> TemplateContext {
    let dice = &rules.dice;
    let armies = [rules.first, rules.first.enemy()].map(|side| army(rules, scenario, side));
    let granted = |effect: CardEffect| rules.decks.iter().flatten().any(|card| card.boost[effect] > 0);
    let effects: Map<String, Value> =
        CardEffect::ALL.into_iter().map(|(key, effect)| (key.to_owned(), granted(effect).into())).collect();
    let falls = |need| {
        let (ways, of) = (
            dice.ways_to_show(rules.leaders.peril_dice, rules.leaders.face, need),
            dice.ways(rules.leaders.peril_dice),
        );
        json!({ "ways": ways, "of": of })
    };
    let mut names = TemplateContext::default()
        .with("armies", armies.to_vec())
        .with("nightfall", rules.nightfall.map(|side| scenario.side(side).name.as_str()))
        .with("hand", json!(rules.hand))
        .with("combat", json!(rules.combat))
        .with("leaders", json!(rules.leaders))
        .with("leaders.face", dice.faces[rules.leaders.face].name.as_str())
        .with("leaders.odds_hurt", falls(rules.leaders.fall_hurt))
        .with("leaders.odds_lost", falls(rules.leaders.fall_lost))
        .with("dice", json!({ "count": dice.count, "sides": dice.sides.len() }))
        .with("cards", json!({ "command": rules.deck_size(Pile::Command), "dragon": rules.deck_size(Pile::Dragon) }))
        .with("effects", effects)
        .with("has_leaders", rules.pieces.iter().any(|piece| piece.is_leader()))
        .with("has_bows", rules.pieces.iter().any(|piece| piece.stats.shot > 0))
        .with("river", json!({ "hexes": rules.field.river.len(), "flood": rules.river.flood, "stakes": rules.river.stakes.is_some() }));
    for (side, army) in [rules.first, rules.first.enemy()].into_iter().zip(armies) {
        names.set("army", json!({ &scenario.side(side).id: army }));
    }
    if let Some(face) = rules.river.stakes {
        let ways: Vec<u32> = (0..=dice.count).map(|count| dice.ways_to_show(count, face, 1)).collect();
        let of: Vec<u32> = (0..=dice.count).map(|count| dice.ways(count)).collect();
        names.set(
            "stakes",
            json!({ "face": dice.faces[face].name, "dice": wading_dice(rules), "ways": ways, "of": of }),
        );
    }
    names
}

fn army(rules: &BattleRules, scenario: &Scenario, side: SideId) -> Value {
    let leaders = rules.army(side).filter(|(_, piece)| piece.is_leader()).count();
    let camp = rules.camp(side);
    json!({
        "id": scenario.side(side).id,
        "name": scenario.side(side).name,
        "home": if rules.field.homes[side.index()] == Home::Top { "top" } else { "bottom" },
        "commands": camp.commands,
        "dragons": camp.dragons,
        "tokens": camp.tokens,
        "banners": camp.banners,
        "across": camp.across,
        "units": rules.army(side).count() - leaders,
        "leaders": leaders,
        "bows": rules.army(side).filter(|(_, piece)| piece.stats.shot > 0).count(),
        "most_banners": rules.most_banners(side),
    })
}

/// The close-combat dice of a unit in the river, where they are the same for every unit and river hex.
fn wading_dice(rules: &BattleRules) -> Option<u8> {
    let units = rules.pieces.iter().filter(|piece| !piece.is_leader());
    let mut dice = units.flat_map(|piece| {
        rules.field.river.into_iter().map(|cell| rules.handful(rules.close_dice(&piece.stats, cell).into()))
    });
    let first = dice.next()?;
    dice.all(|other| other == first).then_some(first)
}
