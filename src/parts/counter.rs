//! Counters, markers and tokens.

use std::collections::BTreeMap;

use crate::base::{Color, Hex, Mm, Span};
use crate::model::{Scenario, Unit};

/// What a counter is for, as the component list and the manifest count it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum CounterKind {
    /// Troops or a leader.
    #[default]
    Unit,
    /// Something that records the state of play.
    Marker,
    /// Something that players earn and spend.
    Token,
    /// A face to stick on a die.
    DieFace,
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

/// Which state a face shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    /// Full strength.
    #[default]
    Full,
    /// A step lost: a pale band.
    Reduced,
    /// The back of a unit with nothing to show there: its name alone.
    Blank,
}

/// A warning printed on a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    /// It stands still until it wakes.
    Waiting,
    /// It may change sides.
    Wavering,
    /// It has changed sides.
    Defected,
}

/// One side of a counter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CounterFace {
    /// The layout that draws it: `unit`, `marker`, `symbol`, or one of the author's.
    pub layout: String,
    /// Its width and height.
    pub size: Mm,
    /// Its outline.
    pub shape: CounterShape,
    /// Its background; the theme's neutral marker colour where `None`.
    pub color: Option<Color>,
    /// Its contingent's stripe.
    pub stripe: Option<Color>,
    /// Which state it shows.
    pub look: Look,
    /// A warning printed on it.
    pub flag: Option<Flag>,
    /// What the layout may print. `unit` knows `name`, `symbol`, `crest`, `strength`, `move`,
    /// `range`, `setup`, `badge` and `echelon`; `marker` knows `name`, `symbol`, `crest` and `value`.
    pub fields: BTreeMap<String, String>,
    /// The row it comes from.
    pub span: Option<Span>,
}

impl CounterFace {
    /// A unit's face in its own side's colours.
    pub fn unit(scenario: &Scenario, unit: &Unit, look: Look) -> Self {
        todo!("{scenario:?} {unit:?} {look:?}")
    }

    /// A marker with a name and, unless it is empty, a symbol.
    pub fn marker(scenario: &Scenario, name: &str, symbol: &str, color: Option<Color>) -> Self {
        Self { layout: "marker".to_owned(), size: scenario.counter_size, color, ..Self::default() }
            .with("name", name)
            .with("symbol", symbol)
    }

    /// This face with a field set.
    pub fn with(mut self, field: &str, value: impl ToString) -> Self {
        self.fields.insert(field.to_owned(), value.to_string());
        self
    }
}

/// A piece to cut out.
#[derive(Clone, Debug, Default)]
pub struct Counter {
    /// Unique in the kit; a unit's own id.
    pub id: String,
    /// What it is for.
    pub kind: CounterKind,
    /// How many to print.
    pub count: u32,
    /// Its front.
    pub front: CounterFace,
    /// Its back, of the same size and shape.
    pub back: Option<CounterFace>,
    /// Where it stands when the game starts.
    pub hex: Option<Hex>,
}
