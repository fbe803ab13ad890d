//! The turns, and the groups that defect or wake in them.

use std::collections::{BTreeMap, BTreeSet};

use super::ids::identified;
use super::rows::UnitTable;
use crate::base::{Diagnostic, Span, limits, suggest};
use crate::model::{Defection, Rolls, Scenario, Schedule, Waiting};
use crate::source::{Entry, Sources};

/// The `[turns]` table.
pub fn turns(root: Entry<'_>, sources: &Sources) -> Schedule {
    let Some(table) = root.get("turns") else { return Schedule::default() };
    let turns = table.need("count").and_then(|count| count.within(1..=limits::TURNS)).unwrap_or(0);
    let length = Length::of(root, turns, sources);
    let texts = |key| table.get(key).map(|entry| by_turn(entry, &length, Entry::read)).unwrap_or_default();
    let tints = table.get("tints").map(|entry| by_turn(entry, &length, Entry::read)).unwrap_or_default();
    Schedule { turns, labels: texts("labels"), times: texts("times"), tints, ..Schedule::default() }
}

/// How many turns a game has, and where that was said.
pub struct Length<'a> {
    turns: u32,
    said_at: Option<Span>,
    sources: &'a Sources,
}

impl<'a> Length<'a> {
    /// The length of the scenario at `root`, whose `turns.count` was read as `turns`.
    pub fn of(root: Entry<'_>, turns: u32, sources: &'a Sources) -> Self {
        let said_at = root.get("turns").and_then(|table| table.get("count")).map(|count| count.span().clone());
        Self { turns, said_at, sources }
    }

    /// Whether a variant or `--set` has since ended the game before the turn `key`, written at `span`.
    fn cuts_off(&self, key: &str, span: &Span) -> bool {
        key.parse().is_ok_and(|turn: u32| turn > self.turns)
            && self.said_at.as_ref().is_some_and(|count| self.sources.overrides(count, span))
    }
}

/// A table whose keys are turns, or a list with an item for each turn from the first.
pub fn by_turn<'a, T>(
    entry: Entry<'a>,
    length: &Length<'_>,
    read: impl Fn(Entry<'a>) -> Option<T>,
) -> BTreeMap<u32, T> {
    let items: Vec<(String, Entry<'_>)> = if entry.is_list() {
        entry.items().into_iter().zip(1..).map(|(item, turn): (_, u32)| (turn.to_string(), item)).collect()
    } else {
        entry.entries().into_iter().map(|item| (item.key().to_owned(), item)).collect()
    };
    items
        .into_iter()
        .filter(|(key, item)| !length.cuts_off(key, item.span()))
        .filter_map(|(key, item)| entry.log().keep(turn(&key, length.turns, item.span())).zip(read(item)))
        .collect()
}

/// The turn that `text` names, in a game of `turns` turns (0 where that is not known).
pub fn turn(text: &str, turns: u32, span: &Span) -> Result<u32, Diagnostic> {
    let last = if turns == 0 { limits::TURNS } else { turns };
    text.parse().ok().filter(|turn| (1..=last).contains(turn)).ok_or_else(|| {
        let hint = format!(
            "choose a turn from 1 to {last}{}",
            if last < limits::TURNS { ", or raise `turns.count`" } else { "" }
        );
        Diagnostic::error(span, format!("there is no turn {text} in this scenario")).with_hint(hint)
    })
}

/// Adds each `[[defection]]` and `[[waiting]]`, and matches their groups with the unit table's.
pub fn groups(root: Entry<'_>, table: &UnitTable, free_form: bool, scenario: &mut Scenario) {
    let turns = scenario.schedule.turns;
    let listed: BTreeSet<&str> = table.rows.iter().filter_map(|row| row.text("group")).collect();
    let mut named: Vec<(String, String, Span)> = Vec::new();
    let mut group = |table: Entry<'_>, id: &str| {
        let entry = table.get("group");
        let group = entry.map_or_else(|| Some(id.to_owned()), Entry::read)?;
        if named.iter().any(|(kind, other, _)| kind == table.key() && *other == group) {
            return entry
                .unwrap_or(table)
                .reject(format!("two of `{}` have the group `{group}`", table.key()), "give each its own units");
        }
        named.push((table.key().to_owned(), group.clone(), entry.unwrap_or(table).span().clone()));
        Some(group)
    };
    let defections = identified(root, "defection", limits::ITEMS, |table, id| {
        let (group, rolls) = (group(table, &id), rolls(table, turns));
        let to = table.need("to").and_then(|to| scenario.read_side(to));
        let objective =
            |entry: Entry<'_>| entry.position("objective", scenario.objectives.iter().map(|it| it.id.as_str()));
        let brings = table.list("brings").into_iter().filter_map(objective).collect();
        let (name, idle) =
            (table.optional("name").unwrap_or_else(|| id.clone()), table.optional("idle").unwrap_or(false));
        let (group, to) = (group?, to?);
        if let Some(unit) =
            scenario.roster.units.iter().find(|unit| unit.group.as_ref() == Some(&group) && unit.side == Some(to))
        {
            let message = format!("`{}` is on the side that its group would join", unit.name);
            return table.get("to")?.reject(message, "`to` names the new side; the unit table gives the old one");
        }
        Some(Defection { id, name, group, to, rolls: rolls?, idle, brings })
    });
    let waiting = identified(root, "waiting", limits::ITEMS, |table, id| {
        let (group, rolls) = (group(table, &id), rolls(table, turns));
        let name = table.optional("name").unwrap_or_else(|| id.clone());
        Some(Waiting { id, name, group: group?, rolls: rolls? })
    });
    (scenario.schedule.defections, scenario.schedule.waiting) = (defections, waiting);
    if table.whole && !table.rows.is_empty() {
        match_groups(root, table, free_form, &listed, &named);
    }
}

/// A misspelt group is both one that no table names and one with no units: it is reported once.
fn match_groups(
    root: Entry<'_>,
    table: &UnitTable,
    free_form: bool,
    listed: &BTreeSet<&str>,
    named: &[(String, String, Span)],
) {
    let known: Vec<&str> = named.iter().map(|(_, group, _)| group.as_str()).collect();
    let mut strays: BTreeSet<&str> = listed.iter().copied().filter(|group| !known.contains(group)).collect();
    for (_, group, span) in named.iter().filter(|(_, group, _)| !listed.contains(group.as_str())) {
        let nearest = strays.iter().copied().min_by_key(|stray| strsim::osa_distance(stray, group));
        let cell =
            table.rows.iter().filter_map(|row| row.get("group")).find(|cell| Some(cell.text.as_str()) == nearest);
        let hint = match cell {
            Some(cell) => format!("did you mean `{}`? The unit table has that at {}", cell.text, cell.span),
            None => "write it in the `group` column of the units that belong to it".to_owned(),
        };
        root.log().push(Diagnostic::error(span, format!("unknown group `{group}`: no unit is in it")).with_hint(hint));
        strays.retain(|stray| Some(*stray) != nearest);
    }
    for cell in table.rows.iter().filter_map(|row| row.get("group")).filter(|cell| strays.remove(cell.text.as_str())) {
        if !known.is_empty() {
            cell.reject::<()>(format!("unknown group `{}`", cell.text), suggest(&cell.text, &known), root.log());
        } else if !free_form {
            let warning =
                Diagnostic::warning(&cell.span, format!("the group `{}` neither defects nor waits", cell.text));
            root.log().push(warning.with_hint("add a `[[defection]]` or a `[[waiting]]` for it, or clear the cell"));
        }
    }
}

fn rolls(table: Entry<'_>, turns: u32) -> Option<Rolls> {
    let from_turn = table
        .need("from_turn")
        .and_then(|entry| entry.log().keep(turn(&entry.within(i64::MIN..=i64::MAX)?.to_string(), turns, entry.span())));
    let (chance, step) = (table.required("chance"), table.optional("step").unwrap_or_default());
    Some(Rolls { from_turn: from_turn?, chance: chance?, step })
}
