//! Each unit as the rules see it: the unit table's figures, filled out from its kind of troops.

use super::keys::Area;
use crate::base::{Diagnostic, Log, limits, suggest};
use crate::model::{Scenario, SideId, Unit};
use crate::source::Entry;
use crate::systems::shared::hex::{flag, kinds, number};

/// The columns of the unit table that only these rules read.
pub const COLUMNS: [&str; 2] = ["area", "start"];
/// The class of troops that name none.
const FOOT: &str = "foot";

/// What a `[troop.ID]` does.
#[derive(Clone, Debug)]
struct ClassicTroop {
    movement: Option<u32>,
    range: Option<u32>,
    class: String,
    /// Its units have a zone of control.
    has_zoc: bool,
    /// They do not count towards stacking.
    stacks_free: bool,
}

/// One unit.
#[derive(Clone, Debug)]
pub struct UnitRule {
    pub side: SideId,
    /// How many steps it has: 1 or 2.
    pub steps: u8,
    /// Its attack with no step lost, one and two.
    pub attack: [u32; 3],
    /// Its defence likewise.
    pub defence: [u32; 3],
    /// Its movement points on its front and on its back.
    pub movement: [u32; 2],
    /// How far it bombards; 1 if it does not.
    pub range: u32,
    /// An index into the classes of mover.
    pub class: usize,
    pub has_zoc: bool,
    pub stacks_free: bool,
    /// The index of the area in which it sets up or arrives.
    pub area: Option<usize>,
    /// The steps that it has lost when the game starts.
    pub starts_lost: u8,
}

impl UnitRule {
    /// Whether it starts eliminated, and can come in only as a replacement.
    pub fn starts_in_pool(&self) -> bool {
        self.starts_lost == self.steps
    }
}

/// The units of a scenario, with what they are made from.
#[derive(Clone, Debug)]
pub struct Armies {
    /// In the order of the roster.
    pub units: Vec<UnitRule>,
    /// The name of each class of mover.
    pub classes: Vec<String>,
    /// Whether any counter shows an attack and a defence, in place of one strength.
    pub has_two_factors: bool,
}

impl Armies {
    /// Whether any unit can bombard.
    pub fn has_guns(&self) -> bool {
        self.units.iter().any(|unit| unit.range > 1)
    }

    /// Reads each `[troop.ID]` and each unit. One with neither its own `move` nor its kind's has `usual_move`.
    pub fn read(root: Entry<'_>, scenario: &Scenario, areas: &[Area], usual_move: u32) -> Self {
        let troop = |table: Option<Entry<'_>>| ClassicTroop {
            movement: number(table, "move", 0, limits::MOVEMENT),
            range: number(table, "range", 0, limits::MOVEMENT),
            class: table.and_then(|table| table.optional("class")).unwrap_or_else(|| FOOT.to_owned()),
            has_zoc: table.and_then(|table| table.optional("zoc")).unwrap_or(true),
            stacks_free: flag(table, "stacks_free"),
        };
        let troops = kinds(root, "troop", Some(&scenario.troops), troop);
        let mut classes = vec![FOOT.to_owned()];
        for (troop, kind) in troops.iter().zip(&scenario.troops) {
            if classes.contains(&troop.class) {
                continue;
            }
            classes.push(troop.class.clone());
            if let Some(span) = kind.span.as_ref().filter(|_| classes.len() == limits::CLASSES + 1) {
                let error = Diagnostic::error(span, "there are too many classes of mover");
                root.log().push(error.with_hint(format!("the limit is {}", limits::CLASSES)));
            }
        }
        let plain = troop(None);
        let rule = |unit: &Unit| {
            let kind = scenario.troops.iter().position(|kind| unit.troop.as_ref() == Some(&kind.id));
            let troop = kind.map_or(&plain, |kind| &troops[kind]);
            let class = classes.iter().position(|class| *class == troop.class).unwrap_or(0);
            UnitRule {
                class,
                ..UnitRow { unit, needs_place: !scenario.is_shared(), log: root.log() }.rule(troop, areas, usual_move)
            }
        };
        let units: Vec<UnitRule> = scenario.roster.units.iter().map(rule).collect();
        let shows_attack = |unit: &Unit| unit.columns.get("attack").is_some_and(|text| !text.is_empty());
        let has_two_factors =
            units.iter().any(|rule| rule.attack != rule.defence) || scenario.roster.units.iter().any(shows_attack);
        Self { units, classes, has_two_factors }
    }
}

/// A row of the unit table, and where its faults go.
struct UnitRow<'a> {
    unit: &'a Unit,
    /// False where each of several scenarios may give it one.
    needs_place: bool,
    log: &'a Log,
}

impl UnitRow<'_> {
    fn fault(&self, column: &str, what: &str, hint: &str) {
        self.log
            .push(Diagnostic::error(self.unit.cell(column), format!("`{}` {what}", self.unit.name)).with_hint(hint));
    }

    fn text(&self, column: &str) -> Option<&str> {
        self.unit.columns.get(column).map(String::as_str).filter(|text| !text.is_empty())
    }

    /// The number in the first of `columns` that is filled.
    fn figure(&self, columns: &[&str], most: u32) -> Option<u32> {
        let (column, text) = columns.iter().find_map(|column| Some((column, self.text(column)?)))?;
        let figure = text.parse().ok().filter(|&figure| figure <= most);
        if figure.is_none() {
            let hint = format!("these rules need a whole number from 0 to {most}");
            self.fault(column, &format!("cannot have `{text}` as its `{column}`"), &hint);
        }
        figure.or(Some(0))
    }

    fn rule(&self, troop: &ClassicTroop, areas: &[Area], usual_move: u32) -> UnitRule {
        let (unit, strength) = (self.unit, |columns: &[&str]| self.figure(columns, limits::POINTS.unsigned_abs()));
        let front = [strength(&["attack", "strength"]), strength(&["defence", "defense", "defend", "strength"])];
        let back = [
            strength(&["back_attack", "back_strength", "reduced"]),
            strength(&["back_defence", "back_defense", "back_defend", "back_strength", "reduced"]),
        ];
        if front.contains(&None) {
            self.fault("strength", "has no strength", "fill in its `strength`, or its `attack` and `defence`");
        } else if back[0].is_some() != back[1].is_some() {
            self.fault("back_attack", "has half a back", "fill in both `back_attack` and `back_defence`, or neither");
        } else if back[0] > front[0] || back[1] > front[1] {
            self.fault("reduced", "is stronger on its back", "make its back the weaker side, or leave it empty");
        } else if self.text("attack").is_some() && self.text("reduced").is_some() {
            self.fault(
                "reduced",
                "has two factors on its front and one on its back",
                "use `back_attack` and `back_defence`",
            );
        }
        let steps = 1 + u8::from(back[0].is_some());
        if self.figure(&["steps"], 100).is_some_and(|written| written != u32::from(steps)) {
            let hint = "a counter has a step for each side with a strength: fill in its back, or mend `steps`";
            self.fault(
                "steps",
                &format!("has {steps} step{}, whatever `steps` says", ["", "s"][usize::from(steps) - 1]),
                hint,
            );
        }
        if self.text("factors").is_some() {
            self.fault("factors", "would print factors that are not played", "give each factor its own column");
        }
        let movement = self.figure(&["move"], limits::MOVEMENT).or(troop.movement).unwrap_or(usual_move);
        let area = self.text("area").and_then(|id| {
            let at = areas.iter().position(|area| area.id == id);
            if at.is_none() {
                let hint = format!("add `[area.{id}]`, or {}", suggest(id, areas.iter().map(|area| &area.id)));
                self.fault("area", &format!("names the unknown area `{id}`"), &hint);
            }
            at
        });
        let starts_lost = self.starts_lost(steps);
        match (unit.hex.is_some(), self.text("area").is_some(), starts_lost == steps) {
            (true, true, _) => self.fault("area", "has both a hex and an area", "keep one of them"),
            (true, _, true) | (_, true, true) => {
                self.fault("start", "starts eliminated, but has a place", "clear one of them")
            }
            (false, false, false) if self.needs_place => {
                self.fault(
                    "hex",
                    "never comes into play",
                    "fill in its `hex` or its `area`, or set its `start` to `eliminated`",
                );
            }
            _ => {}
        }
        let faces = |factor: usize| [front[factor].unwrap_or(0), back[factor].unwrap_or(0), 0];
        UnitRule {
            side: unit.side.filter(|side| side.index() < 2).unwrap_or_default(),
            steps,
            attack: faces(0),
            defence: faces(1),
            movement: [movement, self.figure(&["back_move"], limits::MOVEMENT).unwrap_or(movement)],
            range: self.figure(&["range"], limits::MOVEMENT).or(troop.range).unwrap_or(1).max(1),
            class: 0,
            has_zoc: troop.has_zoc,
            stacks_free: troop.stacks_free,
            area,
            starts_lost,
        }
    }

    fn starts_lost(&self, steps: u8) -> u8 {
        match self.text("start").map(str::to_lowercase).as_deref() {
            None | Some("full") => return 0,
            Some("eliminated") => return steps,
            Some("reduced") if steps > 1 => return 1,
            Some("reduced") => {
                self.fault("start", "starts reduced, but has one step", "give it a strength on its back")
            }
            Some(other) => {
                self.fault(
                    "start",
                    &format!("cannot start `{other}`"),
                    &suggest(other, ["full", "reduced", "eliminated"]),
                );
            }
        }
        0
    }
}
