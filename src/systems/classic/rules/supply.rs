//! Supply and replacements.

use super::conditions::Handicap;
use super::contact::ZoneBar;
use super::keys::{Places, turns};
use crate::base::limits;
use crate::model::Scenario;
use crate::source::Entry;
use crate::systems::shared::hex::{flag, number};

/// The `[supply]` table. Each side names its own sources.
#[derive(Clone, Debug, serde::Serialize)]
pub struct SupplyRules {
    /// The most hexes in a line.
    pub range: Option<u32>,
    /// The kinds of path along which it may then run for any distance.
    #[serde(skip)]
    pub paths: Vec<usize>,
    pub zoc: ZoneBar,
    /// What being out of supply does.
    pub effect: Handicap,
}

impl SupplyRules {
    /// Reads it.
    pub fn read(table: Option<Entry<'_>>, scenario: &Scenario) -> Self {
        let kinds = || scenario.board.iter().flat_map(|board| &board.path_kinds).map(|kind| kind.id.as_str());
        let paths = table.map(|table| table.list("paths")).unwrap_or_default();
        let range = number(table, "range", 1, limits::MAP_SIDE as u32);
        if let Some(first) = paths.first().filter(|_| table.and_then(|table| table.get("range")).is_none()) {
            first.error("a line of any length needs no path", "add `range`, the most hexes from a unit to the path");
        }
        Self {
            range,
            paths: paths.into_iter().filter_map(|path| path.position("kind of path", kinds())).collect(),
            zoc: ZoneBar::read(table),
            effect: Handicap::read(table),
        }
    }
}

/// A side's `replacements`.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Replacements {
    /// The steps that it gets in a turn.
    pub steps: u32,
    /// The only turns on which it gets them; none for all.
    pub turns: Vec<u32>,
    /// Those that it does not use are kept.
    pub saved: bool,
    /// Where eliminated units return.
    pub places: Places,
    /// They may also return in an objective that it holds, and that is in supply.
    pub in_objectives: bool,
    /// Hexes that need no supply for this.
    pub exempt: Places,
}

impl Replacements {
    /// Reads a number of steps, or a table. Units return at the side's `sources` unless it names other hexes.
    pub fn read(entry: Entry<'_>, sources: &Places, scenario: &Scenario) -> Self {
        let table = Some(entry).filter(|entry| entry.is_table());
        let steps = table.map_or(Some(entry), |table| table.need("steps"));
        let places = Places::read(table, "hexes", scenario);
        Self {
            steps: steps.and_then(|steps| steps.within(0..=limits::ITEMS as u32)).unwrap_or(0),
            turns: table.map(|table| turns(table, "turns", scenario)).unwrap_or_default(),
            saved: flag(table, "saved"),
            places: if places.is_empty() { sources.clone() } else { places },
            in_objectives: flag(table, "in_objectives"),
            exempt: Places::read(table, "exempt", scenario),
        }
    }

    /// The steps that come on `turn`.
    pub fn on(&self, turn: u32) -> u32 {
        if self.turns.is_empty() || self.turns.contains(&turn) { self.steps } else { 0 }
    }
}
