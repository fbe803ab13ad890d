//! Rules that are refused by name, and combinations that cannot be played.

use std::collections::BTreeMap;

use super::engine::MOST_PARTS;
use super::rules::{BelowTable, ClassicRules, Compulsion, CrtBasis, Handicap, PhaseKind, StepPrice, Twelfths};
use crate::base::{Diagnostic, Hex, Log};
use crate::model::{Board, Scenario, Unit};
use crate::play::SIDES;
use crate::source::Entry;

/// Rules that the hobby has and this system has not, each with the keys that an author might try.
const MISSING: [(&str, &[&str]); 7] = [
    ("overruns", &["overrun", "overruns"]),
    ("supply units", &["supply_units"]),
    ("hidden strengths", &["hidden", "untried", "fog_of_war"]),
    ("chit draws", &["chits", "chit_draw", "chit_pull"]),
    ("air war", &["air", "air_support", "air_power"]),
    ("naval war", &["naval", "sea_movement"]),
    ("leaders and morale checks", &["leaders", "command", "morale"]),
];

/// Keys of `[rules]` that an author might try for a rule that is written elsewhere.
const ELSEWHERE: [(&str, &str); 4] = [
    ("mandatory_combat", "write `compulsory = \"all\"` under `[combat]`"),
    ("supply", "write a `[supply]` table, and give each `[[side]]` its `supply` hexes"),
    ("weather", "write a `[[condition]]` for each kind of weather"),
    ("zoc", "write a `[zoc]` table"),
];

/// Notes an error at each key that asks for a rule which is not played.
pub fn refuse_by_name(root: Entry<'_>) {
    let general = root.get("rules").filter(|table| table.is_table());
    let written = |table: Option<Entry<'_>>, key: &str, refuse: &dyn Fn(Entry<'_>)| {
        table.and_then(|table| table.peek(key)).into_iter().for_each(refuse);
    };
    for (rule, keys) in MISSING {
        let hint =
            "to print such a rule without simulating it, write it as an `[[own_rule]]` with a `name` and a `text`";
        let refuse = |entry: Entry<'_>| entry.error(format!("`classic` has no rule for {rule}"), hint);
        keys.iter().for_each(|key| [Some(root), general].into_iter().for_each(|table| written(table, key, &refuse)));
    }
    for (key, hint) in ELSEWHERE {
        written(general, key, &|entry| entry.error(format!("`{key}` does not belong under `[rules]`"), hint));
    }
    let meaningless =
        |entry: Entry<'_>| entry.error(format!("`{}` has no meaning under `classic`", entry.key()), "remove it");
    root.list("exit").into_iter().for_each(|exit| written(Some(exit), "blockable", &meaningless));
    root.list("defection").into_iter().for_each(|group| written(Some(group), "brings", &meaningless));
}

/// Notes whatever stops the game from being played.
pub fn check(root: Entry<'_>, scenario: &Scenario, rules: Option<&ClassicRules>) {
    crate::systems::shared::need_two_sides(root, scenario, "classic");
    scenario.roster.insist(&["side"], root.log());
    let Some((board, rules)) = scenario.board.as_ref().zip(rules).filter(|_| !root.log().failed()) else { return };
    let wide = root.list("objective").into_iter().filter(|it| it.list("hexes").len() > 1);
    for entry in wide.filter_map(|objective| objective.get("sudden_death")) {
        let hint = "write a `[[win]]` with `if = { count = \"held\", objectives = … }`, or `count = \"inside\"`";
        entry.error("an objective of several hexes is not taken by entering one of them", hint);
    }
    check_combat(root, board, rules);
    check_phases(root, scenario, rules);
    check_movement(scenario, board, rules, root.log());
    if !scenario.is_shared() {
        check_set_up(scenario, board, rules, root.log());
    }
}

fn check_combat(root: Entry<'_>, board: &Board, rules: &ClassicRules) {
    let refuse = |key: &str, message: &str, hint: &str| {
        root.get("combat").and_then(|table| table.get(key)).unwrap_or(root).error(message, hint);
    };
    if rules.fights.compulsory != Compulsion::None && rules.crt.below == BelowTable::Forbidden {
        let message = "combat is compulsory, so an attack at poor odds cannot be forbidden";
        refuse("below", message, "choose `\"first\"` or `\"nothing\"`");
    }
    let mut effects = rules.conditions.iter().map(|condition| condition.effect).chain([rules.supply.effect]);
    let ground = rules.ground.in_use(board);
    let multiplier = ground.iter().find(|(.., rule)| rule.protection.multiply != Twelfths::ONE);
    let scales = effects.any(|it| it.attack != Twelfths::ONE || it.defence != Twelfths::ONE);
    let culprit = multiplier.map(|(_, kind, _)| format!("`{}`", kind.id)).or(scales.then(|| "a condition".to_owned()));
    if let Some(culprit) = culprit.filter(|_| rules.crt.by == CrtBasis::Attackers) {
        let message = format!("this table counts units, so {culprit} cannot multiply strengths");
        refuse("by", &message, "give it a shift instead, or no effect with `cover = 0`");
    }
}

fn check_phases(root: Entry<'_>, scenario: &Scenario, rules: &ClassicRules) {
    let tables = root.list("side");
    for side in SIDES {
        let place = tables.get(side.index()).map(|table| table.get("phases").unwrap_or(*table)).unwrap_or(root);
        let (name, ours) = (&scenario.side(side).id, || rules.sequence.iter().filter(|phase| phase.side == side));
        let reasons = [
            (PhaseKind::Replace, "replace", "`replacements`"),
            (PhaseKind::Supply, "supply", "`supply` hexes and an effect under `[supply]`"),
            (PhaseKind::Score, "score", "points that are scored each turn"),
        ];
        for (kind, word, reason) in reasons {
            match (rules.needs_phase(side, kind), ours().any(|phase| phase.kind == kind)) {
                (true, false) => {
                    place.error(format!("`{name}` has {reason}, but no `{word}` phase"), "add one to its `phases`")
                }
                // Any of several scenarios may score each turn.
                (false, true) if kind == PhaseKind::Score && !scenario.is_alone() => {}
                (false, true) => place.error(
                    format!("`{name}` has nothing to do in a `{word}` phase"),
                    format!("give it {reason}, or take the phase out"),
                ),
                _ => {}
            }
        }
        if !ours().any(|phase| phase.kind == PhaseKind::Move && phase.path.is_none()) {
            place.error(format!("`{name}` has no phase in which to move"), "add `\"move\"` to its `phases`");
        }
    }
    if rules.supply.effect != Handicap::NONE && rules.sources.iter().all(|sources| sources.is_empty()) {
        let hint = "give a `[[side]]` its hexes, as in `supply = \"west\"`";
        root.get("supply").unwrap_or(root).error("no side has a source of supply", hint);
    }
    for (unit, rule) in scenario.roster.units.iter().zip(&rules.armies.units) {
        let replacements = &rules.replacements[rule.side.index()];
        if rule.starts_in_pool()
            && (replacements.steps == 0 || (replacements.places.is_empty() && !replacements.in_objectives))
        {
            let hint = "give its side `replacements`, with `hexes` in which units return";
            fault(unit, "start", "starts eliminated, and can never return", hint, root.log());
        }
    }
}

fn fault(unit: &Unit, column: &str, what: &str, hint: &str, log: &Log) {
    log.push(Diagnostic::error(unit.cell(column), format!("`{}` {what}", unit.name)).with_hint(hint));
}

/// The engine counts a move in the smallest parts of a point that any cost has.
fn check_movement(scenario: &Scenario, board: &Board, rules: &ClassicRules, log: &Log) {
    let most = MOST_PARTS * rules.ground.smallest_cost(board, &rules.other_costs()).0 / Twelfths::ONE.0;
    let effects = rules.conditions.iter().map(|condition| condition.effect).chain([rules.supply.effect]);
    let speeding: f64 = effects.map(|effect| f64::from(effect.movement.max(Twelfths::ONE).0) / 12.0).product();
    let allowance = rules.sequence.iter().filter(|phase| phase.path.is_none()).filter_map(|it| it.allowance).max();
    let points = |own: [u32; 2]| (f64::from(own[0].max(own[1]).max(allowance.unwrap_or(0))) * speeding).ceil();
    let mut units = scenario.roster.units.iter().zip(&rules.armies.units);
    if let Some((unit, _)) = units.find(|(_, rule)| points(rule.movement) > f64::from(most)) {
        let hint = format!("with these fractions in the costs, the limit is {most}");
        fault(unit, "move", "can have too many movement points", &hint, log);
    }
}

fn check_set_up(scenario: &Scenario, board: &Board, rules: &ClassicRules, log: &Log) {
    let is_closed = |hex: Hex, class: usize| {
        let kind = board.grid.index(hex).and_then(|cell| board.cells[cell]);
        kind.is_none_or(|kind| rules.ground.terrains[kind].prices[class] == StepPrice::Closed)
    };
    let units = || scenario.roster.units.iter().zip(&rules.armies.units);
    let mut stacks: BTreeMap<Hex, (&Unit, u32)> = BTreeMap::new();
    for (unit, rule) in units() {
        let hexes = rule.area.map_or(unit.hex.as_slice(), |area| &rules.areas[area].places.hexes);
        let is_barred = |hex: &Hex| is_closed(*hex, rule.class);
        let must_choose = rule.area.is_some() && unit.arrives.is_none();
        if if must_choose { hexes.iter().any(is_barred) } else { !hexes.is_empty() && hexes.iter().all(is_barred) } {
            let column = if rule.area.is_some() { "area" } else { "hex" };
            fault(unit, column, "would start in ground that is closed to it", "choose hexes that it can enter", log);
        }
        let Some(hex) = unit.hex.filter(|_| unit.arrives.is_none()) else { continue };
        let (first, load) = stacks.entry(hex).or_insert((unit, 0));
        *load += u32::from(!rule.stacks_free);
        let name = board.grid.name(hex);
        if first.side != unit.side {
            fault(
                unit,
                "hex",
                &format!("sets up with the enemy's `{}` in {name}", first.name),
                "move one of them",
                log,
            );
        } else if !rule.stacks_free && *load == rules.stacking + 1 {
            let hint = format!("a hex holds {}: move one, or raise `rules.stacking`", rules.stacking);
            fault(unit, "hex", &format!("is one unit too many in {name}"), &hint, log);
        }
    }
    // Areas that do not overlap, and that have room, can be filled in any order.
    let mut claimed: BTreeMap<Hex, (usize, &Unit)> = BTreeMap::new();
    let mut room: BTreeMap<usize, (&Unit, i64)> = BTreeMap::new();
    for (unit, rule) in units().filter(|(unit, _)| unit.arrives.is_none()) {
        let Some(area) = rule.area else { continue };
        let hexes = &rules.areas[area].places.hexes;
        let (first, left) = room.entry(area).or_insert_with(|| {
            let mut others = hexes.iter().map(|&hex| *claimed.entry(hex).or_insert((area, unit)));
            if let Some((other, _)) = others.find(|&(other, _)| other != area) {
                let what = format!("sets up in an area that overlaps `{}`", rules.areas[other].id);
                fault(unit, "area", &what, "give each area for setting up its own hexes", log);
            }
            let spare = |hex: &Hex| match stacks.get(hex) {
                Some((there, _)) if there.side != unit.side => None,
                there => Some(i64::from(rules.stacking) - there.map_or(0, |&(_, load)| i64::from(load))),
            };
            (unit, hexes.iter().filter_map(spare).reduce(|a, b| a + b).unwrap_or(i64::MIN / 2))
        });
        *left -= i64::from(!rule.stacks_free);
        if first.side != unit.side {
            fault(unit, "area", "sets up in the enemy's area", "give each side its own", log);
        } else if *left < 0 {
            fault(unit, "area", "has no room to set up", "add hexes to its area", log);
            *left = i64::MAX;
        }
    }
}
