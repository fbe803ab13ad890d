//! The numbers and names that the booklet's prose is filled in with, all under `game`.

use serde_json::{Value, json};

use super::phrases::Phrases;
use crate::model::{Board, Unit};
use crate::play::{Grade, SIDES};
use crate::systems::classic::rules::{
    Casualties, CountKind, GroundKind, Handicap, PhaseKind, Protection, StepPrice, Twelfths, UnitRule,
};

/// Every fact.
pub fn facts(phrases: Phrases<'_>, board: &Board) -> Value {
    let (scenario, rules) = (&phrases.game.scenario, &phrases.game.rules);
    let results = &rules.crt.results;
    let scales = |it: &Handicap| [it.movement, it.attack, it.defence] != [Twelfths::ONE; 3];
    let mut effects = rules.conditions.iter().map(|it| &it.effect).chain([&rules.supply.effect]);
    json!({
        "turns": scenario.schedule.turns,
        "scale": board.scale.as_ref().map(|scale| scale.replace(' ', "\u{a0}")),
        "first": phrases.side(rules.first()),
        "second": phrases.side(rules.first().enemy()),
        "phases": phases(phrases, board),
        "moves_twice": SIDES.into_iter().any(|side| rules.sequence.iter().filter(|it| (it.side, it.kind, it.exclusive) == (side, PhaseKind::Move, false)).count() > 1),
        "slows": effects.clone().any(|it| it.one_hex || it.move_cap.is_some() || it.movement != Twelfths::ONE),
        "halts": effects.clone().any(|it| it.move_cap == Some(0) || it.movement.0 == 0),
        "crawls": effects.clone().any(|it| it.one_hex),
        "stacking": rules.stacking,
        "one_hex": rules.one_hex,
        "rounding": rules.rounding,
        "scales": effects.clone().any(scales),
        "shifts": effects.any(|it| it.shift != 0 || it.enemy_shift != 0),
        "units": units(phrases),
        "ground": ground(phrases, board),
        "zoc": rules.zoc,
        "crt": rules.crt,
        "fights": rules.fights,
        "results": {
            "steps": results.iter().flat_map(|it| [it.attacker, it.defender]).any(|it| matches!(it.loses, Casualties::Steps(1..))),
            "exchange": results.iter().any(|it| it.attacker.loses == Casualties::Match),
            "retreat": results.iter().map(|it| it.attacker.retreats.max(it.defender.retreats)).max(),
            "recoil": results.iter().any(|it| it.attacker.retreats > 0),
        },
        "retreat": rules.retreat,
        "advance": rules.advance,
        "arrivals": rules.arrivals,
        "conditions": conditions(phrases),
        "weather_die": rules.conditions.iter().any(|it| !it.rolls.is_empty()).then_some(rules.weather_die),
        "supply": supply(phrases, board),
        "replacements": replacements(phrases),
        "exits": exits(phrases, board),
        "waiting": scenario.schedule.waiting.iter().map(|it| group(phrases, &it.name, &it.group, it.rolls.from_turn)).collect::<Value>(),
        "defections": defections(phrases),
        "victory": victory(phrases),
        "own_rules": rules.own_rules,
    })
}

fn phases(phrases: Phrases<'_>, board: &Board) -> Value {
    let each = phrases.game.rules.sequence.iter().map(|phase| {
        let mut facts = json!(phase);
        (facts["side"], facts["name"]) = (phrases.side(phase.side).into(), phrases.phase(phase).into());
        (facts["types"], facts["path"]) =
            (phrases.types(&phase.types).into(), json!(phase.path.map(|kind| &board.path_kinds[kind].name)));
        facts
    });
    each.collect()
}

fn units(phrases: Phrases<'_>) -> Value {
    let (scenario, armies) = (&phrases.game.scenario, &phrases.game.rules.armies);
    let all = || scenario.roster.units.iter().zip(&armies.units);
    let any = |is_so: &dyn Fn(&Unit, &UnitRule) -> bool| all().any(|(unit, rule)| is_so(unit, rule));
    let types = |is_so: &dyn Fn(&UnitRule) -> bool| {
        let ids: Vec<String> =
            all().filter(|(_, rule)| is_so(rule)).filter_map(|(unit, _)| unit.troop.clone()).collect();
        phrases.types(&ids)
    };
    let used: Vec<usize> = (0..armies.classes.len()).filter(|&class| any(&|_, rule| rule.class == class)).collect();
    let class = |&class: &usize| json!({ "name": armies.classes[class], "types": types(&|rule| rule.class == class) });
    json!({
        "two_factors": armies.has_two_factors,
        "two_steps": any(&|_, rule| rule.steps > 1),
        "guns": armies.has_guns(),
        "fixed": any(&|_, rule| rule.movement.contains(&0)),
        "harmless": any(&|_, rule| rule.attack[..rule.steps.into()].contains(&0)),
        "arrivals": any(&|unit, rule| unit.arrives.is_some() && !rule.starts_in_pool()),
        "placed": any(&|unit, _| unit.arrives.is_none() && unit.hex.is_some()),
        "chosen": any(&|unit, rule| unit.arrives.is_none() && rule.area.is_some()),
        "reduced": any(&|_, rule| rule.starts_lost > 0 && !rule.starts_in_pool()),
        "pool": any(&|_, rule| rule.starts_in_pool()),
        "no_zoc": types(&|rule| !rule.has_zoc),
        "free": types(&|rule| rule.stacks_free),
        "classes": used.iter().filter(|_| used.len() > 1).map(class).collect::<Value>(),
    })
}

fn ground(phrases: Phrases<'_>, board: &Board) -> Value {
    let in_use = phrases.game.rules.ground.in_use(board);
    let named = |tables: &[&str], is_so: &dyn Fn(&GroundKind) -> bool| {
        phrases.any_of(
            in_use
                .iter()
                .filter(|(table, _, rule)| tables.contains(table) && is_so(rule))
                .map(|(_, kind, _)| kind.name.as_str()),
        )
    };
    let (hexes, edges, both) = (&["terrain", "site"], &["edge"], &["terrain", "site", "edge"]);
    let protects = |rule: &GroundKind| rule.protection != Protection::NONE;
    json!({
        "sites": named(&["site"], &GroundKind::has_effect),
        "site_costs": named(&["site"], &|it| !it.prices.is_empty()),
        "paths": named(&["path"], &|it| !it.prices.is_empty()),
        "bridging": named(&["path"], &|it| it.bridges),
        "path_only": named(hexes, &|it| it.prices.contains(&StepPrice::Path)),
        "whole": named(both, &|it| it.prices.contains(&StepPrice::All)),
        "hexside_costs": named(edges, &|it| !it.prices.is_empty() && !it.lie.closed),
        "closed": named(edges, &|it| it.lie.closed),
        "crossings": named(edges, &|it| it.lie.crossing),
        "waterways": named(edges, &|it| it.lie.waterway),
        "one_sided": named(edges, &|it| it.lie.one_sided),
        "no_zoc_across": named(edges, &|it| it.blocks_zoc),
        "no_zoc_into": named(hexes, &|it| it.blocks_zoc),
        "blocks_sight": named(hexes, &|it| it.blocks_sight),
        "protecting": named(both, &protects),
        "protecting_edges": named(edges, &protects),
        "multiplies": named(both, &|it| it.protection.multiply != Twelfths::ONE),
        "shifts": named(both, &|it| it.protection.cover != 0),
        "modifies": named(both, &|it| it.protection.roll != 0),
    })
}

fn conditions(phrases: Phrases<'_>) -> Value {
    let each = phrases.game.rules.conditions.iter().map(|condition| {
        let roll =
            |(turn, faces): (&u32, &Vec<u32>)| json!({ "turn": turn, "faces": phrases.any_of(faces.iter().copied()) });
        json!({
            "name": condition.name,
            "side": condition.side.map(|side| phrases.side(side)),
            "turns": phrases.all_of(condition.turns.iter().copied()),
            "several": condition.turns.len() > 1,
            "rolls": condition.rolls.iter().map(roll).collect::<Value>(),
            "once": phrases.requirements(&condition.once),
            "effect": phrases.handicap(&condition.effect),
        })
    });
    each.collect()
}

/// Null unless some rule needs a line of supply.
fn supply(phrases: Phrases<'_>, board: &Board) -> Value {
    let rules = &phrases.game.rules;
    let needs = |side| [PhaseKind::Supply, PhaseKind::Replace].into_iter().any(|kind| rules.needs_phase(side, kind));
    let sides = SIDES.into_iter().filter(|&side| !rules.sources[side.index()].is_empty() && needs(side));
    let sources: Vec<Value> = sides
        .map(|side| json!({ "side": phrases.side(side), "places": phrases.places(&rules.sources[side.index()]) }))
        .collect();
    let mut facts = json!({
        "range": rules.supply.range,
        "zoc": rules.supply.zoc,
        "paths": phrases.any_of(rules.supply.paths.iter().map(|&kind| board.path_kinds[kind].name.as_str())),
        "effect": phrases.handicap(&rules.supply.effect),
        "sources": sources,
    });
    facts["trace"] = phrases.fill("trace", facts.clone()).into();
    if sources.is_empty() { Value::Null } else { facts }
}

fn replacements(phrases: Phrases<'_>) -> Value {
    let rules = &phrases.game.rules;
    let each = SIDES.into_iter().zip(&rules.replacements).filter(|(_, it)| it.steps > 0).map(|(side, it)| {
        json!({
            "side": phrases.side(side),
            "steps": it.steps,
            "turns": phrases.all_of(it.turns.iter().copied()),
            "several": it.turns.len() > 1,
            "saved": it.saved,
            "places": phrases.places(&it.places),
            "in_objectives": it.in_objectives,
            "exempt": phrases.places(&it.exempt),
            "supplied": !rules.sources[side.index()].is_empty(),
        })
    });
    each.collect()
}

fn exits(phrases: Phrases<'_>, board: &Board) -> Value {
    let each = phrases.game.scenario.exits.iter().map(|exit| {
        json!({ "name": exit.name, "side": phrases.side(exit.side), "hexes": phrases.any_of(exit.hexes.iter().map(|&it| board.grid.name(it))) })
    });
    each.collect()
}

fn group(phrases: Phrases<'_>, name: &str, group: &str, turn: u32) -> Value {
    let units = phrases.game.scenario.roster.units.iter().filter(|unit| unit.group.as_deref() == Some(group));
    json!({ "name": name, "turn": turn, "units": phrases.all_of(units.map(|unit| unit.name.as_str())) })
}

fn defections(phrases: Phrases<'_>) -> Value {
    let each = phrases.game.scenario.schedule.defections.iter().map(|defection| {
        let mut facts = group(phrases, &defection.name, &defection.group, defection.rolls.from_turn);
        (facts["to"], facts["idle"]) = (phrases.side(defection.to).into(), defection.idle.into());
        facts
    });
    each.collect()
}

fn victory(phrases: Phrases<'_>) -> Value {
    let (scenario, rules) = (&phrases.game.scenario, &phrases.game.rules);
    let (victory, scorer) = (&rules.victory, scenario.counted_for());
    let awards = victory.awards.iter().filter(|award| !award.is_objective).map(|it| {
        json!({ "side": phrases.side(rules.counts[it.count].side), "points": it.points, "each": phrases.each(it.count), "each_turn": it.each_turn })
    });
    let wins = |at_end: bool| -> Value {
        let each = victory.wins.iter().filter(|win| win.at_end == at_end).map(|win| {
            json!({ "result": crate::check::wording::grade_title(scenario, &win.grade()), "side": phrases.side(win.side), "needs": phrases.requirements(&win.needs), "own_needs": phrases.needs(win), "is_graded": win.name != Grade::sudden_death(win.side).name })
        });
        each.collect()
    };
    let only = scenario
        .victory
        .as_ref()
        .map(|table| &table.bands[..])
        .filter(|it| it.len() == 1 && (it[0].from, it[0].to) == (None, None));
    json!({
        "words": (["short", "heading", "defined"].map(|form| (form, phrases.say(&format!("points_{form}")))).into_iter().collect::<Value>()),
        "judged": victory.judged,
        "scorer": phrases.side(scorer),
        "opponent": phrases.side(scorer.enemy()),
        "objectives": !scenario.objectives.is_empty(),
        "wide": scenario.objectives.iter().any(|objective| objective.hexes.len() > 1),
        "by_standing": victory.by_standing,
        "objective_points": victory.awards.iter().any(|award| award.is_objective),
        "objectives_each_turn": victory.objectives_each_turn,
        "awards": awards.collect::<Value>(),
        "has_points": !victory.awards.is_empty(),
        "counts_losses": rules.counts.iter().any(|count| matches!(count.kind, CountKind::Kills | CountKind::Losses)),
        "at_once": wins(false),
        "at_end": wins(true),
        "otherwise": only.map(|bands| json!({ "winner": bands[0].winner.map(|side| phrases.side(side)) })),
    })
}
