//! A game as a person is shown it: what lies on the table, what can be clicked, and why something cannot.
//!
//! Nothing here holds a rule. Units are indices into the roster, sides are indices too, and hexes are their printed
//! numbers. A `case` is the id of a heading in the booklet.

use serde::Serialize;

use crate::model::SideId;

/// The part of a turn that is being played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stage {
    /// Whose it is; `None` for rolls that belong to neither side.
    pub side: Option<usize>,
    pub name: String,
}

/// All that one person sees, besides the units on the map.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scene {
    /// What the side that must decide is to do; or why the game ended, once it has.
    pub prompt: String,
    /// The rule for that.
    pub case: &'static str,
    pub score: Vec<ScoreRow>,
    /// Each count that a win or a condition waits on, after the test that it must pass.
    pub counts: Vec<(String, String)>,
    pub notes: Vec<UnitNote>,
    pub reserves: Vec<Reserve>,
    pub markers: Vec<HexMarker>,
    /// Both hands. The cards of one that the viewer may not see show their backs.
    pub cards: Vec<HeldCard>,
    /// The units in the fight at hand.
    pub fighters: Vec<usize>,
    /// The hexes that they attack.
    pub targets: Vec<String>,
    /// Hexes that must still be attacked.
    pub owed: Vec<String>,
    /// The attack that is being made up.
    pub odds: Option<Odds>,
    /// What a player might expect to be offered, by its label, and why it is not.
    pub barred: Vec<(String, Objection)>,
}

/// A number that is kept, or a condition that is in force.
#[derive(Clone, Debug, Serialize)]
pub struct ScoreRow {
    /// Whose it is, if it is one side's.
    pub side: Option<usize>,
    pub name: String,
    pub value: String,
}

impl ScoreRow {
    /// One of `side`'s, or else of the game's.
    pub fn new(side: impl Into<Option<SideId>>, name: impl Into<String>, value: impl ToString) -> Self {
        Self { side: side.into().map(SideId::index), name: name.into(), value: value.to_string() }
    }
}

/// Something that is true of a unit and is not printed on it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct UnitNote {
    pub unit: usize,
    pub text: String,
    /// The face of the marker that shows it, if the kit has one.
    pub face: Option<String>,
    /// Whether the unit has had its go.
    pub spent: bool,
    /// Whether it must act.
    pub urgent: bool,
}

/// A unit off the map that may yet come on to it.
#[derive(Clone, Debug, Serialize)]
pub struct Reserve {
    pub unit: usize,
    pub owner: usize,
    /// The steps that it will lack.
    pub lost: u32,
    pub text: String,
}

/// A marker that lies in a hex.
#[derive(Clone, Debug, Serialize)]
pub struct HexMarker {
    pub hex: String,
    /// The id of a counter, with `/back` after it for its back.
    pub face: String,
    pub text: String,
}

/// A card in a hand.
#[derive(Clone, Debug, Serialize)]
pub struct HeldCard {
    pub side: usize,
    /// The id of its deck, a slash, and then its place in the deck or `back`.
    pub face: String,
}

/// What an offer does, which decides how it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum OfferKind {
    /// A unit goes to a hex.
    Move,
    /// It goes to a hex in an enemy zone of control.
    Contact,
    /// An attack is opened or added to.
    Attack,
    /// A unit joins the attack at hand, and a click on it is enough.
    Join,
    /// The usual way on: the dice are rolled, or the phase ends.
    Proceed,
    #[default]
    Other,
}

/// One thing that may be done. It is reached by clicking its card or its unit, and then its hex; with none of them it is
/// a button.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Offer {
    /// Its line in a recorded game.
    pub line: String,
    pub kind: OfferKind,
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hex: Option<String>,
    /// As [`HeldCard::face`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// The units that it would let act.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub enables: Vec<usize>,
    /// A few characters to show in its hex: a cost, or a column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub badge: Option<String>,
    /// The roll that follows at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds: Option<Odds>,
    /// A harm that it does and a new player might not foresee.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<Objection>,
}

impl Offer {
    /// An offer of `line`, as a button.
    pub fn new(line: String, kind: OfferKind, label: impl Into<String>) -> Self {
        Self { line, kind, label: label.into(), ..Self::default() }
    }

    /// This offer, reached by clicking a unit.
    pub fn by(self, unit: impl Into<usize>) -> Self {
        Self { unit: Some(unit.into()), ..self }
    }

    /// This offer, reached by clicking a hex.
    pub fn at(self, hex: String) -> Self {
        Self { hex: Some(hex), ..self }
    }
}

/// A roll worked out beforehand.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Odds {
    /// Its column, or its number of dice.
    pub title: String,
    /// How that is reached, a sentence for each step.
    pub steps: Vec<String>,
    /// Every result that it can have; none if no roll can be made.
    pub results: Vec<OddsRow>,
    /// The sum of their ways.
    pub of: u32,
    pub case: &'static str,
}

/// One result of a roll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct OddsRow {
    /// As the table prints it, if it does.
    pub code: String,
    pub meaning: String,
    /// In how many ways the dice give it.
    pub ways: u32,
}

impl Odds {
    /// Counts `ways` more for a result.
    pub fn add(&mut self, code: &str, meaning: String, ways: u32) {
        self.of += ways;
        match self.results.iter_mut().find(|row| row.code == code && row.meaning == meaning) {
            Some(row) => row.ways += ways,
            None => self.results.push(OddsRow { code: code.to_owned(), meaning, ways }),
        }
    }
}

/// Why something cannot be done.
#[derive(Clone, Debug, Serialize)]
pub struct Objection {
    pub text: String,
    pub case: &'static str,
}

impl Objection {
    /// One that rests on `case`.
    pub fn new(case: &'static str, text: impl Into<String>) -> Self {
        Self { text: text.into(), case }
    }
}

/// An action in words that both players may read. What it does to units and objectives is told from the position.
#[derive(Clone, Debug, Default)]
pub struct Told {
    /// Whole sentences in the past tense; empty for an action that is not worth a line.
    pub text: String,
    /// A short form, if it is a roll.
    pub roll: Option<String>,
    /// The card that it plays face up, as [`HeldCard::face`].
    pub card: Option<String>,
    /// The units whose going or coming `text` has told of.
    pub movers: Vec<usize>,
    /// Any other unit that moves has retreated, unless it is among these, which did as the words say.
    pub carried: Option<(&'static str, Vec<usize>)>,
    /// What follows the losses, such as a condition that they bring.
    pub sequel: String,
}

impl From<String> for Told {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}
