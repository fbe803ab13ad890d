//! Values that several tables of the rules hold: words of a closed set, turns, kinds of troops and sets of hexes.

use crate::base::{Hex, limits};
use crate::model::{Board, Scenario, SideId};
use crate::source::Entry;

/// The meaning of the word under `key`; the first of `options` if there is none.
pub fn word<T: Copy>(table: Option<Entry<'_>>, key: &str, options: &[(&str, T)]) -> T {
    table.and_then(|table| table.get(key)?.choice(options)).unwrap_or(options[0].1)
}

/// A shift or a modifier under `key`; 0 if there is none.
pub fn modifier(table: Option<Entry<'_>>, key: &str) -> i32 {
    let most = limits::COMBAT_COLUMNS as i32;
    table.and_then(|table| table.get(key)?.within(-most..=most)).unwrap_or(0)
}

/// One of the game's turns.
pub fn turn(entry: Entry<'_>, scenario: &Scenario) -> Option<u32> {
    entry.within(1..=Some(scenario.schedule.track_length()).filter(|&turns| turns > 0).unwrap_or(limits::TURNS))
}

/// The list of turns under `key`, in order.
pub fn turns(table: Entry<'_>, key: &str, scenario: &Scenario) -> Vec<u32> {
    let mut turns: Vec<u32> = table.list(key).into_iter().filter_map(|entry| turn(entry, scenario)).collect();
    turns.sort_unstable();
    turns.dedup();
    turns
}

/// One of the first two sides, under `key`.
pub fn side(table: Entry<'_>, key: &str, scenario: &Scenario) -> Option<SideId> {
    scenario.read_side(table.get(key)?).filter(|side| side.index() < 2)
}

/// The ids of the kinds of troops under `types`; none stands for every kind.
pub fn types(table: Entry<'_>, scenario: &Scenario) -> Vec<String> {
    let known = |id: Entry<'_>| id.position("type", scenario.troops.iter().map(|troop| troop.id.as_str()));
    table
        .list_up_to("types", limits::ITEMS)
        .into_iter()
        .filter_map(known)
        .map(|at| scenario.troops[at].id.clone())
        .collect()
}

/// Whether a unit is of one of `types`, or there are none.
pub fn is_of(types: &[String], troop: Option<&String>) -> bool {
    types.is_empty() || troop.is_some_and(|troop| types.contains(troop))
}

/// One part of a set of hexes, as it was written and is printed.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Locality {
    /// One hex, by its name.
    Hex(String),
    /// Every hex in the columns and rows from one to another.
    Block(String, String),
    /// An edge of the map.
    Edge(&'static str),
}

/// A set of hexes on land.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[serde(transparent)]
pub struct Places {
    /// In order, each once.
    #[serde(skip)]
    pub hexes: Vec<Hex>,
    written: Vec<Locality>,
}

impl Places {
    /// Reads the list under `key`, of hexes, blocks such as `"0101..0305"` and edges such as `"west"`.
    pub fn read(table: Option<Entry<'_>>, key: &str, scenario: &Scenario) -> Self {
        let (items, mut places) = (table.map(|it| it.list_up_to(key, limits::ITEMS)), Self::default());
        let Some(board) = &scenario.board else { return places };
        for item in items.unwrap_or_default() {
            let Some((written, mut hexes)) = locality(item, board) else { continue };
            hexes.retain(|&hex| board.terrain(hex).is_some_and(|kind| !kind.water));
            if hexes.is_empty() {
                item.error("no unit can stand here", "choose hexes on land");
            }
            places.hexes.extend(hexes);
            places.hexes.sort_unstable();
            places.hexes.dedup();
            places.written.push(written);
        }
        places
    }

    /// Whether none was written.
    pub fn is_empty(&self) -> bool {
        self.written.is_empty()
    }
}

fn locality(item: Entry<'_>, board: &Board) -> Option<(Locality, Vec<Hex>)> {
    let (grid, text) = (&board.grid, if item.is_text() { item.text()? } else { "" });
    let edges = [("north", (0, -1)), ("east", (1, 0)), ("south", (0, 1)), ("west", (-1, 0))];
    if let Some((name, (right, down))) = edges.into_iter().find(|(name, _)| *name == text) {
        let beyond = |hex: &Hex| Hex { col: hex.col + right, row: hex.row + down };
        return Some((Locality::Edge(name), grid.hexes().filter(|hex| grid.index(beyond(hex)).is_none()).collect()));
    }
    let Some((first, last)) = text.split_once("..") else {
        let hex = board.read_hex(item)?;
        return Some((Locality::Hex(grid.name(hex)), vec![hex]));
    };
    let [a, b] = [first, last].map(|name| item.log().keep(board.find_hex(name, item.span())));
    let (a, b) = (a?, b?);
    let between = |at: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&at);
    let inside = grid.hexes().filter(|hex| between(hex.col, a.col, b.col) && between(hex.row, a.row, b.row));
    Some((Locality::Block(grid.name(a), grid.name(b)), inside.collect()))
}

/// An `[area.ID]`: hexes with a name, to set up in, to arrive by, or to score for.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Area {
    /// What the scenario calls it.
    pub id: String,
    /// What the kit calls it.
    pub name: String,
    /// Its hexes.
    pub places: Places,
}

impl Area {
    /// Reads every one.
    pub fn read_all(root: Entry<'_>, scenario: &Scenario) -> Vec<Self> {
        let area = |table: Entry<'_>| {
            table.need("hexes").filter(|hexes| hexes.items().is_empty()).inspect(|hexes| {
                hexes.error("`hexes` is empty", "list at least one hex");
            });
            let (id, places) = (table.key().to_owned(), Places::read(Some(table), "hexes", scenario));
            Self { name: table.optional("name").unwrap_or_else(|| id.clone()), id, places }
        };
        root.entries_up_to("area", limits::ITEMS).into_iter().map(area).collect()
    }
}
