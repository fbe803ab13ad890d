//! What each kind of terrain, path and hexside does.

use crate::base::limits;
use crate::model::{Kind, Scenario};
use crate::source::Entry;

/// What a `[terrain.ID]` does. No unit enters terrain whose [`Kind::water`] is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainRule {
    /// Movement points to enter.
    pub cost: u32,
    /// Columns to the left when a unit in it is attacked.
    pub cover: u32,
    /// Columns to the right when a unit in it is attacked from firm ground.
    pub exposure: u32,
}

/// What a `[path.ID]` does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PathRule {
    /// Movement points from one of its hexes to the next, in place of the terrain's if that is more.
    pub cost: Option<u32>,
    /// Its hexes are firm ground, and a unit between two friends on it is in file.
    pub single_file: bool,
}

/// What an `[edge.ID]` does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EdgeRule {
    /// Movement points added to cross it.
    pub cost: u32,
    /// Columns to the left when every attacker attacks across it.
    pub cover: u32,
    /// Doubles the defender when every attacker attacks across it.
    pub doubles: bool,
    /// No move, zone of control or close attack crosses it.
    pub closed: bool,
    /// It has no effect on a hexside that has a crossing.
    pub waterway: bool,
    /// It cancels the waterways on its hexside.
    pub crossing: bool,
    /// It acts only on those who cross or attack it from the front.
    pub one_sided: bool,
}

/// The rules of the ground for one class of mover in one weather.
#[derive(Clone, Debug, Default)]
pub struct GroundRules {
    /// One for each of the board's `terrains`.
    pub terrains: Vec<TerrainRule>,
    /// One for each of the board's `path_kinds`.
    pub paths: Vec<PathRule>,
    /// One for each of the board's `edge_kinds`.
    pub edges: Vec<EdgeRule>,
}

impl GroundRules {
    /// Reads the `terrain`, `path` and `edge` tables under `root`.
    pub fn read(root: Entry<'_>, scenario: &Scenario) -> Self {
        Self::priced_by(root, scenario, |table, least| number(table, "cost", least, limits::MOVEMENT))
    }

    /// As [`Self::read`], but no `cost` is read, for rules whose costs need not be numbers.
    pub fn unpriced(root: Entry<'_>, scenario: &Scenario) -> Self {
        Self::priced_by(root, scenario, |_, _| None)
    }

    /// `cost` reads a table's cost, given the least that it may be.
    fn priced_by(root: Entry<'_>, scenario: &Scenario, cost: fn(Option<Entry<'_>>, u32) -> Option<u32>) -> Self {
        let board = scenario.board.as_ref();
        Self {
            terrains: kinds(root, "terrain", board.map(|board| &board.terrains), |table| {
                terrain(table, cost(table, 1))
            }),
            paths: kinds(root, "path", board.map(|board| &board.path_kinds), |table| path(table, cost(table, 1))),
            edges: kinds(root, "edge", board.map(|board| &board.edge_kinds), |table| edge(table, cost(table, 0))),
        }
    }
}

/// The rule of each of `kinds`, from the tables under `key`. Every table is read, used or not.
pub fn kinds<T: Clone>(
    root: Entry<'_>,
    key: &str,
    kinds: Option<&Vec<Kind>>,
    read: impl Fn(Option<Entry<'_>>) -> T,
) -> Vec<T> {
    let tables = root.get(key).map(Entry::entries).unwrap_or_default();
    let written: Vec<(&str, T)> = tables.into_iter().map(|table| (table.key(), read(Some(table)))).collect();
    let rule =
        |kind: &Kind| written.iter().find(|(id, _)| *id == kind.id).map_or_else(|| read(None), |found| found.1.clone());
    kinds.into_iter().flatten().map(rule).collect()
}

fn terrain(table: Option<Entry<'_>>, cost: Option<u32>) -> TerrainRule {
    TerrainRule {
        cost: cost.unwrap_or(1),
        cover: number(table, "cover", 0, limits::COMBAT_COLUMNS).unwrap_or(0),
        exposure: number(table, "exposure", 0, limits::COMBAT_COLUMNS).unwrap_or(0),
    }
}

fn path(table: Option<Entry<'_>>, cost: Option<u32>) -> PathRule {
    PathRule { cost, single_file: flag(table, "single_file") }
}

fn edge(table: Option<Entry<'_>>, cost: Option<u32>) -> EdgeRule {
    if let Some(table) = table.filter(|_| flag(table, "closed") && flag(table, "one_sided")) {
        table.error(format!("`{}` cannot be closed from one side only", table.key()), "use a high `cost` instead");
    }
    EdgeRule {
        cost: cost.unwrap_or(0),
        cover: number(table, "cover", 0, limits::COMBAT_COLUMNS).unwrap_or(0),
        doubles: flag(table, "doubles"),
        closed: flag(table, "closed"),
        waterway: flag(table, "waterway"),
        crossing: flag(table, "crossing"),
        one_sided: flag(table, "one_sided"),
    }
}

/// The whole number under `key`, if the table and the key are there.
pub fn number(table: Option<Entry<'_>>, key: &str, least: u32, most: u32) -> Option<u32> {
    table?.get(key)?.within(least..=most)
}

/// Whether the table is there, and its `key` is true.
pub fn flag(table: Option<Entry<'_>>, key: &str) -> bool {
    table.and_then(|table| table.optional(key)).unwrap_or(false)
}
