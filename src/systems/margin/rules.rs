//! The one [`Rules`] value that both the engine and the booklet read.

use super::plan::{self, Scheme};
use super::table::CombatTable;
use crate::base::limits;
use crate::model::{Kind, Scenario, SideId, Unit};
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

/// How far a unit moves and strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TroopRule {
    /// Movement points; 0 for a unit that never leaves its hex.
    pub movement: u32,
    /// 1 for a unit that attacks only its neighbours; more for a gun.
    pub range: u32,
}

/// A rule that only some scenarios use. Numbers are indices into the scenario's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    /// This kind of path is on the map, and is walked in single file.
    SingleFile(usize),
    /// This terrain is on the map, and exposes those in it.
    FlankFire(usize),
    /// Some unit has a range above 1.
    Guns,
    /// Some unit has no movement points.
    FixedUnits,
    /// Some unit enters after the start.
    Arrivals,
    /// Units may leave by this exit.
    Exit(usize),
    /// This group stands still until it wakes.
    Waiting(usize),
    /// This group may change sides.
    Defection(usize),
    /// This objective stays with whoever first takes it.
    Burns(usize),
    /// This objective's opening holder has fewer activations while the enemy holds it.
    CostsActivations(usize),
    /// A side wins by standing on this objective.
    SuddenDeath(usize),
}

/// Every number and switch of one scenario's game.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The side that goes first in each turn.
    pub first: SideId,
    /// How many hexes from a blocked entry hex an arrival may come on.
    pub entry_spread: u32,
    /// The combat table.
    pub combat: CombatTable,
    /// One for each of the board's `terrains`.
    pub terrains: Vec<TerrainRule>,
    /// One for each of the board's `path_kinds`.
    pub paths: Vec<PathRule>,
    /// One for each of the board's `edge_kinds`.
    pub edges: Vec<EdgeRule>,
    /// One for each unit of the roster: its own columns, or else its type's numbers.
    pub units: Vec<TroopRule>,
    /// The special rules in force, in the order of [`Special`].
    pub specials: Vec<Special>,
    /// The author's `[[plan]]`s, for the bots.
    pub plans: Vec<Scheme>,
}

impl Rules {
    /// Reads every key of the system, and needs none of them. Faults go to the log of `root`.
    pub fn read(root: Entry<'_>, scenario: &Scenario) -> Self {
        let general = root.get("rules");
        let movement = number(general, "move", 0, limits::MOVEMENT).unwrap_or(1);
        let plain = TroopRule { movement, range: 1 };
        let board = scenario.board.as_ref();
        let troops = kinds(root, "troop", Some(&scenario.troops), |entry| TroopRule {
            movement: number(entry, "move", 0, limits::MOVEMENT).unwrap_or(movement),
            range: number(entry, "range", 1, limits::MOVEMENT).unwrap_or(1),
        });
        let of_unit = |unit: &Unit| {
            let troop = scenario.troops.iter().position(|troop| Some(&troop.id) == unit.troop.as_ref());
            let usual = troop.map_or(plain, |troop| troops[troop]);
            TroopRule {
                movement: unit.movement.unwrap_or(usual.movement),
                range: unit.range.unwrap_or(usual.range).max(1),
            }
        };
        let mut rules = Self {
            first: general.and_then(|table| scenario.read_side(table.get("first")?)).unwrap_or_default(),
            entry_spread: number(general, "entry_spread", 0, limits::MOVEMENT).unwrap_or(0),
            combat: root.get("combat").map(CombatTable::read).unwrap_or_default(),
            terrains: kinds(root, "terrain", board.map(|board| &board.terrains), terrain),
            paths: kinds(root, "path", board.map(|board| &board.path_kinds), path),
            edges: kinds(root, "edge", board.map(|board| &board.edge_kinds), edge),
            units: scenario.roster.units.iter().map(of_unit).collect(),
            specials: Vec::new(),
            plans: plan::read(root, scenario),
        };
        rules.specials = rules.in_force(scenario);
        rules
    }

    fn in_force(&self, scenario: &Scenario) -> Vec<Special> {
        let mut specials = Vec::new();
        if let Some(board) = &scenario.board {
            let drawn = |kind: &usize| board.paths.iter().any(|path| path.kind == *kind);
            let narrow = (0..self.paths.len()).filter(|&kind| self.paths[kind].single_file);
            specials.extend(narrow.filter(drawn).map(Special::SingleFile));
            let open = (0..self.terrains.len()).filter(|&kind| self.terrains[kind].exposure > 0);
            let stood_in = |kind: &usize| !board.terrains[*kind].water && board.cells.contains(&Some(*kind));
            specials.extend(open.filter(stood_in).map(Special::FlankFire));
        }
        specials.extend(self.units.iter().any(|unit| unit.range > 1).then_some(Special::Guns));
        specials.extend(self.units.iter().any(|unit| unit.movement == 0).then_some(Special::FixedUnits));
        specials.extend(scenario.roster.units.iter().any(|unit| unit.arrives.is_some()).then_some(Special::Arrivals));
        specials.extend((0..scenario.exits.len()).map(Special::Exit));
        specials.extend((0..scenario.schedule.waiting.len()).map(Special::Waiting));
        specials.extend((0..scenario.schedule.defections.len()).map(Special::Defection));
        let (all, objectives) = (|| 0..scenario.objectives.len(), &scenario.objectives);
        specials.extend(all().filter(|&at| objectives[at].burns).map(Special::Burns));
        specials.extend(all().filter(|&at| objectives[at].costs_activations > 0).map(Special::CostsActivations));
        specials.extend(all().filter(|&at| objectives[at].sudden_death.is_some()).map(Special::SuddenDeath));
        specials
    }
}

/// The rule of each of `kinds`, from the tables under `key`. Every table is read, used or not.
fn kinds<T: Copy>(
    root: Entry<'_>,
    key: &str,
    kinds: Option<&Vec<Kind>>,
    read: impl Fn(Option<Entry<'_>>) -> T,
) -> Vec<T> {
    let tables = root.get(key).map(Entry::entries).unwrap_or_default();
    let written: Vec<(&str, T)> = tables.into_iter().map(|table| (table.key(), read(Some(table)))).collect();
    let rule = |kind: &Kind| written.iter().find(|(id, _)| *id == kind.id).map_or_else(|| read(None), |found| found.1);
    kinds.into_iter().flatten().map(rule).collect()
}

fn terrain(table: Option<Entry<'_>>) -> TerrainRule {
    TerrainRule {
        cost: number(table, "cost", 1, limits::MOVEMENT).unwrap_or(1),
        cover: number(table, "cover", 0, limits::COMBAT_COLUMNS).unwrap_or(0),
        exposure: number(table, "exposure", 0, limits::COMBAT_COLUMNS).unwrap_or(0),
    }
}

fn path(table: Option<Entry<'_>>) -> PathRule {
    PathRule { cost: number(table, "cost", 1, limits::MOVEMENT), single_file: flag(table, "single_file") }
}

fn edge(table: Option<Entry<'_>>) -> EdgeRule {
    if let Some(table) = table.filter(|_| flag(table, "closed") && flag(table, "one_sided")) {
        table.error(format!("`{}` cannot be closed from one side only", table.key()), "use a high `cost` instead");
    }
    EdgeRule {
        cost: number(table, "cost", 0, limits::MOVEMENT).unwrap_or(0),
        cover: number(table, "cover", 0, limits::COMBAT_COLUMNS).unwrap_or(0),
        doubles: flag(table, "doubles"),
        closed: flag(table, "closed"),
        waterway: flag(table, "waterway"),
        crossing: flag(table, "crossing"),
        one_sided: flag(table, "one_sided"),
    }
}

fn number(table: Option<Entry<'_>>, key: &str, least: u32, most: u32) -> Option<u32> {
    table?.get(key)?.within(least..=most)
}

fn flag(table: Option<Entry<'_>>, key: &str) -> bool {
    table.and_then(|table| table.optional(key)).unwrap_or(false)
}
