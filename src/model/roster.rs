//! The unit table.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::SideId;
use crate::base::{Color, Diagnostic, Hex, Log, Mm, Span, limits, suggest};

/// One counter. A row with a `count` gives that many.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Unique; made from the name if the table gives none.
    pub id: String,
    /// Its owner at the start.
    pub side: Option<SideId>,
    /// What charts and messages call it: its `name`, or else its type or its id.
    pub name: String,
    /// The `type` column: the id of a `[troop.ID]`.
    pub troop: Option<String>,
    /// The `strength` column, where it is a whole number.
    pub strength: Option<u32>,
    /// The strength on the back; a unit without one has a single step.
    pub reduced: Option<u32>,
    /// The `move` column.
    pub movement: Option<u32>,
    /// How many hexes its guns reach.
    pub range: Option<u32>,
    /// Where it sets up or enters.
    pub hex: Option<Hex>,
    /// The turn on which it enters, if it is not on the map at the start.
    pub arrives: Option<u32>,
    /// The defection or waiting group it belongs to.
    pub group: Option<String>,
    /// The `contingent` column, as an index into [`Roster::contingents`].
    pub contingent: Option<usize>,
    /// The `size` column: the width of a counter that differs from the rest.
    pub size: Option<Mm>,
    /// Every column as text, by its lower-case name, those above included.
    pub columns: BTreeMap<String, String>,
    /// Its row.
    pub span: Span,
    /// Where each of its columns was written.
    pub cells: Arc<BTreeMap<String, Span>>,
}

impl Unit {
    /// Whether its back shows a strength.
    pub fn has_two_steps(&self) -> bool {
        let is_filled = |column: &&str| self.columns.get(*column).is_some_and(|text| !text.is_empty());
        self.reduced.is_some() || ["reduced", "back_strength", "back_attack"].iter().any(is_filled)
    }

    /// Whether its `start` column says `word`.
    pub fn starts(&self, word: &str) -> bool {
        self.columns.get("start").is_some_and(|start| start.eq_ignore_ascii_case(word))
    }

    /// Where its value for `column` was written, or else its row.
    pub fn cell(&self, column: &str) -> &Span {
        self.cells.get(column).unwrap_or(&self.span)
    }
}

/// A counter's outline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum CounterShape {
    /// Cut in strips.
    #[default]
    Square,
    /// A disc.
    Round,
    /// A flat-topped hexagon, as wide from corner to corner as its size.
    Hexagon,
}

impl std::str::FromStr for CounterShape {
    type Err = String;

    /// Reads a unit table's `shape`. The error is a hint.
    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "square" => Ok(Self::Square),
            "round" | "circle" | "disc" => Ok(Self::Round),
            "hexagon" | "hex" => Ok(Self::Hexagon),
            _ => Err(suggest(text, ["square", "round", "hexagon"])),
        }
    }
}

/// A `[[contingent]]`: a clan, wing or corps, shown by a stripe or crest.
#[derive(Clone, Debug)]
pub struct Contingent {
    /// What the unit table calls it.
    pub id: String,
    /// What the kit calls it.
    pub name: String,
    /// Its stripe.
    pub color: Option<Color>,
    /// A built-in crest's name, or a picture in the scenario's folder.
    pub crest: Option<String>,
}

/// Every unit of a scenario.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// In the order of the table.
    pub units: Vec<Unit>,
    /// In the order written.
    pub contingents: Vec<Contingent>,
}

impl Roster {
    /// For a system that plays these units: each must fill the `needed` columns, and its strengths,
    /// movement and range must be whole numbers rather than free text.
    pub fn insist(&self, needed: &[&str], log: &Log) {
        for &column in needed {
            if let Some(first) =
                self.units.first().filter(|_| self.units.iter().all(|unit| !unit.columns.contains_key(column)))
            {
                let hint =
                    format!("add one, or say which it is: `units = {{ file = …, columns = {{ {column} = \"…\" }} }}`");
                let whole = Span::whole(&first.span.file.name);
                log.push(Diagnostic::error(&whole, format!("the unit table has no `{column}` column")).with_hint(hint));
                continue;
            }
            for unit in self.units.iter().filter(|unit| unit.columns.get(column).is_none_or(String::is_empty)) {
                let error = Diagnostic::error(unit.cell(column), format!("`{}` has no {column}", unit.name));
                log.push(error.with_hint(format!("fill in its `{column}`")));
            }
        }
        for unit in &self.units {
            let numbers = [
                ("strength", unit.strength),
                ("reduced", unit.reduced),
                ("move", unit.movement),
                ("range", unit.range),
            ];
            for (column, _) in numbers.into_iter().filter(|(_, number)| number.is_none()) {
                if let Some(text) = unit.columns.get(column).filter(|text| !text.is_empty()) {
                    let error = Diagnostic::error(unit.cell(column), format!("`{column}` cannot be `{text}`"));
                    log.push(error.with_hint(format!("these rules need a whole number from 0 to {}", limits::POINTS)));
                }
            }
        }
    }
}
