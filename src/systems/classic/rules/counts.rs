//! The things that are counted for points, wins and conditions, and tests of them.

use serde::Serialize;

use super::keys::{Area, side, turn, types, word};
use crate::base::limits;
use crate::model::{Scenario, SideId};
use crate::source::Entry;

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CountKind {
    /// The objectives that the side holds.
    Held,
    /// Its troops in an area.
    Inside,
    /// 1 if an area has no enemy unit in it.
    Clear,
    /// Its troops that have left the map.
    Exited,
    /// The enemy's losses.
    Kills,
    /// Its own losses.
    Losses,
    /// Its victory points.
    Points,
}

/// What troops are counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Per {
    Strength,
    Step,
    Unit,
}

/// Something that is counted for one side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub side: SideId,
    pub kind: CountKind,
    pub per: Per,
    /// The only kinds of troops that count; none for all.
    pub types: Vec<String>,
    /// The indices of the objectives that count.
    pub objectives: Vec<usize>,
    /// The index of the area.
    pub area: Option<usize>,
    /// The index of the only exit that counts.
    pub exit: Option<usize>,
    /// The first and the last turn on which an exit or a loss counts.
    pub turns: (u32, u32),
}

impl Count {
    /// All of `kind` for `side`, by strength.
    pub fn all(side: SideId, kind: CountKind) -> Self {
        let turns = (1, u32::MAX);
        Self {
            side,
            kind,
            per: Per::Strength,
            types: Vec::new(),
            objectives: Vec::new(),
            area: None,
            exit: None,
            turns,
        }
    }

    /// The side whose troops are counted.
    pub fn troops_of(&self) -> SideId {
        if matches!(self.kind, CountKind::Kills | CountKind::Clear) { self.side.enemy() } else { self.side }
    }

    /// Whether it adds up as the game goes on, and cannot be read from the map.
    pub fn is_running(&self) -> bool {
        matches!(self.kind, CountKind::Exited | CountKind::Kills | CountKind::Losses)
    }
}

/// Something that must be so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    /// A count, by its index, lies from one number to another.
    Between(usize, i32, i32),
    /// A condition, by its index, is in force or is not.
    InForce(usize, bool),
}

/// Reads counts into one list, in which each stands once.
pub struct CountReader<'a> {
    pub scenario: &'a Scenario,
    pub areas: &'a [Area],
    /// The id of each condition.
    pub conditions: Vec<String>,
    pub counts: Vec<Count>,
}

impl CountReader<'_> {
    /// The index of `count`.
    pub fn keep(&mut self, count: Count) -> usize {
        self.counts.iter().position(|known| *known == count).unwrap_or_else(|| {
            self.counts.push(count);
            self.counts.len() - 1
        })
    }

    /// Reads `count` and the keys that go with it, for `usual` unless the table names a side.
    pub fn count(&mut self, table: Entry<'_>, usual: Option<SideId>) -> Option<usize> {
        use CountKind::*;
        let (scenario, given) = (self.scenario, |key: &str| table.get(key));
        let kinds = [
            ("held", Held),
            ("inside", Inside),
            ("clear", Clear),
            ("exited", Exited),
            ("kills", Kills),
            ("losses", Losses),
            ("points", Points),
        ];
        let objective = |id: Entry<'_>| id.position("objective", scenario.objectives.iter().map(|it| it.id.as_str()));
        let mut objectives: Vec<usize> = table.list("objectives").into_iter().filter_map(objective).collect();
        objectives.sort_unstable();
        objectives.dedup();
        let area = given("area").and_then(|id| id.position("area", self.areas.iter().map(|it| it.id.as_str())));
        let exit = given("exit")
            .and_then(|name| name.position("exit", scenario.exits.iter().map(|it| it.name.as_deref().unwrap_or(""))));
        let per = word(Some(table), "per", &[("strength", Per::Strength), ("step", Per::Step), ("unit", Per::Unit)]);
        let [first, last] = ["from_turn", "until_turn"].map(|key| turn(given(key)?, scenario));
        let (types, turns) = (types(table, scenario), (first.unwrap_or(1), last.unwrap_or(u32::MAX)));
        let side = side(table, "side", scenario).or(usual).or_else(|| table.need("side").and(None));
        let (kind, side) = (table.need("count")?.choice(&kinds)?, side?);
        let takes: &[&str] = match kind {
            Held => &["objectives"],
            Inside => &["area", "per", "types"],
            Clear => &["area", "types"],
            Exited => &["per", "types", "exit", "from_turn", "until_turn"],
            Kills | Losses => &["per", "types", "from_turn", "until_turn"],
            Points => &[],
        };
        let keys = ["objectives", "area", "per", "types", "exit", "from_turn", "until_turn"];
        for key in keys.into_iter().filter(|key| !takes.contains(key)).filter_map(given) {
            key.error(
                format!("`{}` means nothing for this count", key.key()),
                "take it out, or choose another `count`",
            );
        }
        if takes.contains(&"area") {
            table.need("area").and(area)?;
        }
        if turns.0 > turns.1 {
            return given("until_turn")?.reject("this count ends before it starts", "swap the two turns");
        }
        if kind == Held && given("objectives").is_none() {
            objectives.extend(0..scenario.objectives.len());
        }
        Some(self.keep(Count { side, kind, per, types, objectives, area, exit, turns }))
    }

    /// Reads the list of tests under `key`, all of which must hold.
    pub fn requirements(&mut self, table: Entry<'_>, key: &str, usual: Option<SideId>) -> Vec<Requirement> {
        table.list_up_to(key, limits::CONDITIONS).into_iter().filter_map(|test| self.requirement(test, usual)).collect()
    }

    fn requirement(&mut self, table: Entry<'_>, usual: Option<SideId>) -> Option<Requirement> {
        if let Some(id) = table.get("condition").or(table.get("without")) {
            let at = id.position("condition", self.conditions.iter().map(String::as_str))?;
            if let Some(both) = table.get("without").filter(|_| id.key() == "condition") {
                return both.reject("`without` cannot go with `condition`", "write two tests");
            }
            return Some(Requirement::InForce(at, id.key() == "condition"));
        }
        let most = limits::TOTAL_STRENGTH as i32;
        let [least, greatest] = ["at_least", "at_most"].map(|key| table.get(key)?.within(0..=most));
        let count = self.count(table, usual)?;
        // With no number, a list of objectives must all be held.
        let all = match &self.counts[count] {
            Count { kind: CountKind::Held, objectives, .. } => objectives.len().max(1) as i32,
            _ => 1,
        };
        let least = least.unwrap_or(if greatest.is_some() { 0 } else { all });
        Some(Requirement::Between(count, least, greatest.unwrap_or(i32::MAX)))
    }
}
