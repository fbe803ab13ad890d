//! A game's `[[scenario]]`s: what each may change, and the turns that it plays.
//!
//! The map, the counters and the rules are printed once for all, so a scenario may change only what its own card says.

use std::collections::{BTreeMap, BTreeSet};

use super::ids::identified;
use super::set_up;
use crate::base::{Diagnostic, limits};
use crate::model::{AcrossScenarios, ListedScenario, Scenario, ScenarioRole};
use crate::source::{Entry, OWN_KEYS, THIS_SCENARIO, Template, TemplateContext, path_keys};

/// The tables that a scenario may change, each with the only keys of it that it may, if not all.
const CHANGES: [(&str, &[&str]); 10] = [
    ("objective", &["points", "holder", "sudden_death"]),
    ("victory", &["side", "line", "grades", "band", "judge", "objectives"]),
    ("rules", &["first"]),
    ("points", &[]),
    ("win", &[]),
    ("exit", &[]),
    ("area", &[]),
    ("plan", &[]),
    ("claim", &[]),
    ("forecast", &[]),
];
/// What a scenario may do without, though it may not change it.
const SPARED: [&str; 3] = ["unit", "defection", "waiting"];
/// Keys that an author might try in a scenario, each with what to write instead.
const ELSEWHERE: [(&str, &str); 4] = [
    ("turns", "give the scenario a `first_turn` and a `last_turn` on the game's turn track"),
    ("units", "list every counter at the top of the file, and give the scenario a `set_up`"),
    ("unit", "list every counter at the top of the file, and give the scenario a `set_up`"),
    ("notes", "give the scenario a `text`"),
];

/// Whether a dotted path leads to something that each scenario has for itself.
pub fn is_scenarios_own(path: &str) -> bool {
    let keys = path_keys(path);
    let inner = keys.get(if keys[0] == "objective" { 2 } else { 1 });
    CHANGES
        .iter()
        .any(|(table, only)| *table == keys[0] && (only.is_empty() || inner.is_some_and(|key| only.contains(&&**key))))
}

/// What the tree at `root` stands for. A list of scenarios is checked as far as it can be without reading each.
pub(super) fn role(root: Entry<'_>) -> ScenarioRole {
    if let Some(own) = root.peek(THIS_SCENARIO) {
        let id: String = own.optional("id").unwrap_or_default();
        let text = own.optional::<Template>("text").filter(|text| own.log().keep(text.uses()).is_some());
        let title = own.optional("title").unwrap_or(id.clone());
        return ScenarioRole::Listed(ListedScenario { title, id, text, starts: BTreeMap::new() });
    }
    match root.get("scenario") {
        Some(list) if !list.is_list() => list.error("`scenario` must be a list", "start each with `[[scenario]]`"),
        Some(list) if !list.items().is_empty() => {
            let mut titles = BTreeSet::new();
            identified(root, "scenario", limits::SCENARIOS, |table, id| {
                check_changes(table, root);
                let title = table.optional::<String>("title");
                if !titles.insert(title.clone().unwrap_or(id)) && title.is_some() {
                    table.get("title")?.error("two scenarios have this title", "give each its own");
                }
                Some(())
            });
            return ScenarioRole::Shared(AcrossScenarios::default());
        }
        _ => {}
    }
    ScenarioRole::Alone
}

fn check_changes(table: Entry<'_>, root: Entry<'_>) {
    let refuse = |entry: Entry<'_>, what: &str, hint: &str| {
        entry.error(format!("`{what}` is the same in every scenario of a game"), hint);
    };
    OWN_KEYS.iter().for_each(|key| _ = table.get(key));
    for (key, only) in CHANGES {
        for changed in table.list(key).into_iter().filter(|_| !only.is_empty()) {
            only.iter().for_each(|key| _ = changed.get(key));
            let hint = format!("write it at the top of the file; a scenario may change `{}`", only.join("`, `"));
            let fixed = changed.entries().into_iter().filter(|it| it.key() != "id" && !only.contains(&it.key()));
            fixed.for_each(|entry| refuse(entry, &format!("{key}.{}", entry.key()), &hint));
        }
    }
    let ids: Vec<String> = root.list("objective").into_iter().filter_map(|it| it.optional("id")).collect();
    for id in table.list("objective").into_iter().filter_map(|changed| changed.need("id")) {
        id.position("objective", ids.iter().map(String::as_str));
    }
    for entry in table.list_up_to("without", limits::ITEMS) {
        let is_spared = |path: &str| is_scenarios_own(path) || SPARED.contains(&path_keys(path)[0].as_str());
        if let Some(path) = entry.text().filter(|path| !is_spared(path)) {
            refuse(entry, path, "leave it in; an objective that does not count here has `points = 0`");
        }
    }
    for (key, hint) in ELSEWHERE {
        table.peek(key).into_iter().for_each(|entry| refuse(entry, key, hint));
    }
    let is_settled = |key: &str| {
        ["without"].iter().chain(&OWN_KEYS).any(|own| *own == key)
            || CHANGES.iter().any(|(own, _)| *own == key)
            || ELSEWHERE.iter().any(|(own, _)| *own == key)
    };
    for entry in root.keys().into_iter().filter(|key| !is_settled(key)).filter_map(|key| table.peek(key)) {
        refuse(entry, entry.key(), "write it at the top of the file, or make a variant with `extends`");
    }
}

/// Gives one of several scenarios its own set-up, turns and title.
pub(super) fn narrow(root: Entry<'_>, scenario: &mut Scenario) {
    let Some((own, listed)) = root.peek(THIS_SCENARIO).zip(scenario.listed()) else { return };
    let names = TemplateContext::default().with("game", scenario.title.as_str()).with("title", listed.title.as_str());
    scenario.title = scenario.words.fill("scenarios.full_title", &names);
    if let Some(entry) = own.get("set_up") {
        set_up::apply(entry, scenario);
    }
    let count = scenario.schedule.turns;
    let turn = |key: &str, least: u32| match own.get(key)? {
        entry if count == 0 => entry.reject("this game has no turn track", "give `[turns]` a `count`"),
        entry => entry.within(least..=count),
    };
    let first = turn("first_turn", 1).unwrap_or(1);
    let last = turn("last_turn", first).unwrap_or(count);
    let schedule = &mut scenario.schedule;
    (schedule.turns, schedule.unplayed) = (last, (first - 1, count - last));
    scenario.roster.units.retain(|unit| count == 0 || unit.arrives.is_none_or(|turn| turn <= last));
    for unit in scenario.roster.units.iter().filter(|unit| unit.arrives.is_some_and(|turn| turn < first)) {
        let message = format!("`{}` arrives before turn {first}, on which play starts", unit.name);
        let hint = "give it a place or a later turn in the scenario's `set_up`, or leave it out of that";
        root.log().push(Diagnostic::error(unit.cell("arrives"), message).with_hint(hint));
    }
    // A group that has no unit here makes no rolls.
    let is_present = |group: &String| scenario.roster.units.iter().any(|unit| unit.group.as_ref() == Some(group));
    schedule.defections.retain(|it| is_present(&it.group));
    schedule.waiting.retain(|it| is_present(&it.group));
    let defections = schedule.defections.iter().map(|it| ("defection", &it.id, it.rolls));
    let groups = defections.chain(schedule.waiting.iter().map(|it| ("waiting", &it.id, it.rolls)));
    for (kind, id, _) in groups.filter(|(.., rolls)| rolls.from_turn < first) {
        let hint = format!("add `without = [\"{kind}.{id}\"]`, or leave its units out");
        own.get("first_turn").unwrap_or(own).error(format!("the rolls for `{id}` start before this turn"), hint);
    }
}
