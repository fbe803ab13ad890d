//! Counters, markers and tokens.

use std::collections::BTreeMap;

use crate::base::{Color, Hex, Mm, Span};
use crate::model::{CounterShape, FieldPlaces, Scenario, Side, SideId, Unit, UnitStart, factor_columns};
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
    /// Where each of its fields was written.
    pub places: FieldPlaces,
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
            flag: wavering.or(waiting.filter(|_| scenario.is_alone())),
            fields: BTreeMap::new(),
            span: Some(unit.span.clone()),
            places: places(scenario, unit, look, &fields),
        };
        let troop = unit
            .troop
            .as_ref()
            .map(|id| scenario.troops.iter().find(|troop| troop.id == *id).map_or(id, |troop| &troop.look));
        let start = scenario.printed_start(unit);
        // A layout tells a turn from a hex by this field, which must not change from scenario to scenario.
        match &start {
            Some(UnitStart::Turn(turn)) if !scenario.is_alone() => {
                _ = fields.insert("arrives".to_owned(), turn.to_string())
            }
            Some(UnitStart::Hex(_)) if !scenario.is_alone() => _ = fields.remove("arrives"),
            _ => {}
        }
        let setup = start.filter(|_| look == Look::Full).map(|start| match start {
            UnitStart::Turn(turn) => {
                scenario.words.fill("counters.arrives", &TemplateContext::default().with("turn", turn))
            }
            UnitStart::Hex(name) => name,
        });
        let usual = [
            ("name", Some(String::new())),
            ("symbol", troop.cloned()),
            ("crest", contingent.and_then(|own| own.crest.clone())),
            ("move", unit.movement.map(|points| points.to_string())),
            ("range", unit.range.map(|hexes| hexes.to_string())),
            ("factors", factors(&fields)),
            ("echelon", unit.columns.get("size").filter(|_| unit.size.is_none()).cloned()),
            ("setup", setup),
        ];
        for (field, value) in usual {
            if fields.get(field).is_none_or(String::is_empty) {
                fields.extend(value.map(|value| (field.to_owned(), value)));
            }
        }
        Self { fields, ..face }.with("id", &unit.id).of_side(side)
    }

    /// The face that a unit shows when the game starts.
    pub fn at_start(scenario: &Scenario, unit: &Unit) -> Self {
        Self::unit(scenario, unit, if starts_flipped(unit) { Look::Reduced } else { Look::Full })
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

    /// What messages call it, such as "unit `r1`". The copies of a row are called alike, as they share its faults.
    pub fn label(&self) -> String {
        let given = |field: &str| self.fields.get(field).filter(|text| !text.is_empty());
        match self.places.row.as_ref().or(given("id")) {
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

fn starts_flipped(unit: &Unit) -> bool {
    unit.starts("reduced") && (unit.has_two_steps() || backs(unit).next().is_some())
}

/// A unit's columns as one face shows them: on the back, `reduced` is the strength and `back_NAME` is NAME.
fn columns(unit: &Unit, look: Look) -> BTreeMap<String, String> {
    let mut columns = unit.columns.clone();
    // A number keeps the zeros that it was written with.
    let figure = |column: &str, number: u32| {
        unit.columns
            .get(column)
            .filter(|text| text.parse() == Ok(number))
            .cloned()
            .unwrap_or_else(|| number.to_string())
    };
    if let Some(strength) = unit.strength {
        columns.insert("strength".to_owned(), figure("strength", strength));
    }
    if look == Look::Reduced {
        let written = unit.columns.get("reduced").filter(|text| !text.is_empty()).cloned();
        if let Some(reduced) = unit.reduced.map(|strength| figure("reduced", strength)).or(written) {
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

/// The columns that make the factors for the foot, each with its text.
fn factor_parts(columns: &BTreeMap<String, String>) -> Vec<(&'static str, &str)> {
    let given = |name: &str| columns.get(name).map(String::as_str).filter(|text| !text.is_empty());
    factor_columns(&given).into_iter().filter_map(|column| Some((column, given(column)?))).collect()
}

/// Factors for the foot: a strength such as `4-6-5`, or the columns for attack, defence and movement.
fn factors(columns: &BTreeMap<String, String>) -> Option<String> {
    let parts: Vec<&str> = factor_parts(columns).into_iter().map(|(_, text)| text).collect();
    (!parts.is_empty()).then(|| parts.join("-"))
}

/// Where the fields of a unit's face were written. `shown` are its columns as that face shows them.
fn places(scenario: &Scenario, unit: &Unit, look: Look, shown: &BTreeMap<String, String>) -> FieldPlaces {
    let mut places =
        FieldPlaces { row: unit.columns.get("id").cloned(), cells: unit.cells.clone(), others: Vec::new() };
    let is_blank = |field: &str| shown.get(field).is_none_or(String::is_empty);
    let mut borrow = |field: &str, column: &str| {
        let span = places.of(column).cloned();
        places.others.extend(span.map(|span| (field.to_owned(), span)));
    };
    if look == Look::Reduced && !is_blank("reduced") {
        borrow("strength", "reduced");
    }
    for (field, _) in backs(unit).filter(|_| look != Look::Full) {
        borrow(field, &format!("back_{field}"));
    }
    let longest =
        factor_parts(shown).into_iter().max_by_key(|(_, text)| text.len()).map(|(column, _)| ("factors", column));
    for (field, column) in [("symbol", "type"), ("echelon", "size"), ("setup", "hex")].into_iter().chain(longest) {
        if is_blank(field) {
            borrow(field, column);
        }
    }
    let layout = scenario.counter_layout.as_ref().filter(|_| is_blank("layout"));
    places.others.extend(layout.map(|(_, span)| ("layout".to_owned(), span.clone())));
    places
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
    /// Whether it starts with its back up.
    pub is_flipped: bool,
    /// Whether it is a marker that the rules call for, and no row of the unit table.
    pub is_for_the_rules: bool,
}

impl Counter {
    /// A unit's counter. Its back is its reduced side, or else its new colours if it may defect, or else its name.
    pub fn unit(scenario: &Scenario, unit: &Unit) -> Self {
        let two_steps = unit.has_two_steps();
        let front = CounterFace::unit(scenario, unit, Look::Full);
        let back =
            match scenario.schedule.defections.iter().find(|defection| unit.group.as_ref() == Some(&defection.group)) {
                Some(defection) if !two_steps => CounterFace::unit_for(scenario, unit, Look::Full, defection.to),
                None if !two_steps && backs(unit).next().is_none() => CounterFace::unit(scenario, unit, Look::Blank),
                _ => CounterFace::unit(scenario, unit, Look::Reduced),
            };
        let (back, hex) =
            (Some(CounterFace { shape: front.shape, ..back }), unit.hex.filter(|_| unit.arrives.is_none()));
        let is_marker = front.layout.split('-').any(|word| word == "marker") || unit.troop.as_deref() == Some("marker");
        let kind = if is_marker { CounterKind::Marker } else { CounterKind::Unit };
        Self {
            id: unit.id.clone(),
            kind,
            count: 1,
            front,
            back,
            hex,
            is_flipped: starts_flipped(unit),
            ..Self::default()
        }
    }
}
