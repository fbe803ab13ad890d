//! Counters, markers and tokens.

use std::collections::BTreeMap;

use crate::base::{Color, Hex, Mm, Span};
use crate::model::{CounterShape, Scenario, Side, SideId, Unit};
use crate::source::TemplateContext;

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
        let (schedule, member) = (&scenario.schedule, |group: &String| unit.group.as_ref() == Some(group));
        let wavering = schedule.defections.iter().any(|defection| member(&defection.group)).then_some(Flag::Wavering);
        let waiting = schedule.waiting.iter().any(|waiting| member(&waiting.group)).then_some(Flag::Waiting);
        let mut fields = columns(unit, look);
        let given = |column: &str| fields.get(column).map(String::as_str).filter(|text| !text.is_empty());
        let contingent = unit.contingent.map(|index| &scenario.roster.contingents[index]);
        let side = unit.side.map(|side| scenario.side(side));
        let face = Self {
            layout: given("layout")
                .or(scenario.counter_layout.as_ref().map(|(layout, _)| layout.as_str()))
                .unwrap_or("unit")
                .to_owned(),
            size: unit.size.unwrap_or(scenario.counter_size),
            shape: given("shape").and_then(|shape| shape.parse().ok()).unwrap_or(scenario.counter_shape),
            color: given("color").and_then(|color| color.parse().ok()).or(side.map(|side| side.color)),
            stripe: given("stripe").and_then(|color| color.parse().ok()).or(contingent.and_then(|own| own.color)),
            look,
            flag: wavering.or(waiting),
            fields: BTreeMap::new(),
            span: Some(unit.span.clone()),
        };
        let troop = unit
            .troop
            .as_ref()
            .map(|id| scenario.troops.iter().find(|troop| troop.id == *id).map_or(id, |troop| &troop.look));
        let arrives = unit
            .arrives
            .map(|turn| scenario.words.fill("counters.arrives", &TemplateContext::default().with("turn", turn)));
        let hex = match &scenario.board {
            Some(board) => unit.hex.map(|hex| board.grid.name(hex)),
            None => unit.columns.get("hex").filter(|text| !text.is_empty()).cloned(),
        };
        let usual = [
            ("name", Some(unit.name.clone())),
            ("symbol", troop.cloned()),
            ("crest", contingent.and_then(|own| own.crest.clone())),
            ("move", unit.movement.map(|points| points.to_string())),
            ("range", unit.range.map(|hexes| hexes.to_string())),
            ("factors", factors(&fields)),
            ("echelon", unit.columns.get("size").filter(|_| unit.size.is_none()).cloned()),
            ("setup", arrives.or(hex).filter(|_| look == Look::Full)),
        ];
        for (field, value) in usual {
            if fields.get(field).is_none_or(String::is_empty) {
                fields.extend(value.map(|value| (field.to_owned(), value)));
            }
        }
        Self { fields, ..face }.with("id", &unit.id).of_side(side)
    }

    /// A unit's face once it has gone over to `side`.
    pub fn unit_for(scenario: &Scenario, unit: &Unit, look: Look, side: SideId) -> Self {
        let face = Self::unit(scenario, unit, look);
        if unit.side == Some(side) {
            return face;
        }
        let side = scenario.side(side);
        Self { color: Some(side.color), flag: Some(Flag::Defected), ..face }.with("setup", "").of_side(Some(side))
    }

    fn of_side(self, side: Option<&Side>) -> Self {
        let Some(side) = side else { return self };
        self.with("side", &side.id)
            .with("side_name", &side.name)
            .with("side_crest", side.crest.as_deref().unwrap_or(""))
    }

    /// What messages call it, such as "unit `r1`".
    pub fn label(&self) -> String {
        let given = |field: &str| self.fields.get(field).filter(|text| !text.is_empty());
        match given("id") {
            Some(id) => format!("unit `{id}`"),
            None => format!("{} `{}`", self.layout, given("name").or(given("symbol")).map_or("", String::as_str)),
        }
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

/// A unit's columns as one face shows them: on the back, `reduced` is the strength and `back_NAME` is NAME.
fn columns(unit: &Unit, look: Look) -> BTreeMap<String, String> {
    let mut columns = unit.columns.clone();
    if let Some(strength) = unit.strength {
        columns.insert("strength".to_owned(), strength.to_string());
    }
    if look == Look::Reduced {
        let written = unit.columns.get("reduced").filter(|text| !text.is_empty()).cloned();
        if let Some(reduced) = unit.reduced.map(|strength| strength.to_string()).or(written) {
            columns.retain(|column, _| column != "factors" && column != "attack");
            columns.insert("strength".to_owned(), reduced);
        }
    }
    if look != Look::Full {
        columns.extend(backs(unit).map(|(column, text)| (column.to_owned(), text.clone())));
    }
    columns
}

/// The `back_NAME` columns that a unit fills, by NAME.
fn backs(unit: &Unit) -> impl Iterator<Item = (&str, &String)> {
    let filled = unit.columns.iter().filter(|(_, text)| !text.is_empty());
    filled.filter_map(|(column, text)| Some((column.strip_prefix("back_")?, text)))
}

/// Factors for the foot: a strength such as `4-6-5`, or the columns for attack, defence and movement.
fn factors(columns: &BTreeMap<String, String>) -> Option<String> {
    let given = |names: &[&str]| names.iter().find_map(|name| columns.get(*name).filter(|text| !text.is_empty()));
    let [strength, attack, defence, movement] =
        [&["strength"][..], &["attack"], &["defence", "defense", "defend"], &["move"]].map(given);
    let count = |text: &str, marks: &[char]| text.split(marks).filter(|part| !part.trim().is_empty()).count();
    // What is too long for the corner that holds a strength.
    let long = |text: &str| text.chars().count() > if text.bytes().all(|byte| byte.is_ascii_digit()) { 4 } else { 3 };
    let parts = match strength {
        _ if attack.and(defence).is_some() => [attack, defence, movement],
        Some(text) if count(text, &['-', '–', '/']) > 2 => [strength, None, None],
        Some(text) if defence.is_some() => [strength, defence.filter(|_| count(text, &['-', '–']) < 2), movement],
        Some(text) if long(text) => [strength, None, movement],
        None if attack.or(defence).is_some() => [attack, defence, movement],
        _ => return None,
    };
    Some(parts.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join("-"))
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

impl Counter {
    /// A unit's counter. Its back is its reduced side, or else its new colours if it may defect, or else its name.
    pub fn unit(scenario: &Scenario, unit: &Unit) -> Self {
        let two_steps = unit.columns.get("reduced").is_some_and(|text| !text.is_empty()) || unit.reduced.is_some();
        let front = CounterFace::unit(scenario, unit, Look::Full);
        let back =
            match scenario.schedule.defections.iter().find(|defection| unit.group.as_ref() == Some(&defection.group)) {
                Some(defection) if !two_steps => CounterFace::unit_for(scenario, unit, Look::Full, defection.to),
                None if !two_steps && backs(unit).next().is_none() => CounterFace::unit(scenario, unit, Look::Blank),
                _ => CounterFace::unit(scenario, unit, Look::Reduced),
            };
        let (back, hex) =
            (Some(CounterFace { shape: front.shape, ..back }), unit.hex.filter(|_| unit.arrives.is_none()));
        Self { id: unit.id.clone(), kind: CounterKind::Unit, count: 1, front, back, hex }
    }
}
