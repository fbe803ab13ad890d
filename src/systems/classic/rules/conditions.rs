//! What hinders an army for a time or for good: mud, night, demoralisation and lack of supply.

use std::collections::BTreeMap;

use super::counts::{CountReader, Requirement};
use super::keys::{modifier, side, turn, turns};
use super::twelfths::Twelfths;
use crate::base::limits;
use crate::model::{Scenario, SideId};
use crate::source::{Entry, TemplateContext};
use crate::systems::shared::hex::{flag, number};

/// What a condition does to the units under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Handicap {
    /// What their movement points are multiplied by.
    pub movement: Twelfths,
    /// The most movement points that they have.
    pub move_cap: Option<u32>,
    /// They move one hex at most.
    pub one_hex: bool,
    /// What their attack is multiplied by.
    pub attack: Twelfths,
    /// What their defence is multiplied by.
    pub defence: Twelfths,
    /// Columns to the right when they attack.
    pub shift: i32,
    /// Columns to the right when they are attacked.
    pub enemy_shift: i32,
    /// They cannot attack.
    pub no_attacks: bool,
}

impl Handicap {
    /// No effect at all.
    pub const NONE: Self = Self {
        movement: Twelfths::ONE,
        move_cap: None,
        one_hex: false,
        attack: Twelfths::ONE,
        defence: Twelfths::ONE,
        shift: 0,
        enemy_shift: 0,
        no_attacks: false,
    };

    /// Reads the effects in a `[[condition]]` or in `[supply]`.
    pub fn read(table: Option<Entry<'_>>) -> Self {
        let scale =
            |key| table.and_then(|it| Twelfths::read(it.get(key)?, limits::MULTIPLIER)).unwrap_or(Twelfths::ONE);
        Self {
            movement: scale("move"),
            move_cap: number(table, "move_cap", 0, limits::MOVEMENT),
            one_hex: flag(table, "one_hex"),
            attack: scale("attack"),
            defence: scale("defence"),
            shift: modifier(table, "shift"),
            enemy_shift: modifier(table, "enemy_shift"),
            no_attacks: flag(table, "no_attacks"),
        }
    }
}

/// A `[[condition]]`.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Condition {
    pub id: String,
    pub name: String,
    /// The only side that it acts on.
    #[serde(skip)]
    pub side: Option<SideId>,
    /// The turns on which it is sure.
    pub turns: Vec<u32>,
    /// For a turn, the faces of the weather die that bring it.
    #[serde(skip)]
    pub rolls: BTreeMap<u32, Vec<u32>>,
    /// What brings it for the rest of the game.
    #[serde(skip)]
    pub once: Vec<Requirement>,
    pub effect: Handicap,
}

impl Condition {
    /// The tables of all of them, each with its id.
    pub fn tables(root: Entry<'_>) -> Vec<(Entry<'_>, String)> {
        let mut tables: Vec<(Entry<'_>, String)> = Vec::new();
        for table in root.list_up_to("condition", limits::CONDITIONS) {
            let id: String = table.required("id").unwrap_or_default();
            if !id.is_empty() && tables.iter().any(|(_, other)| *other == id) {
                table.error(format!("two of `condition` have the id `{id}`"), "change one");
            }
            tables.push((table, id));
        }
        tables
    }

    /// Its name, with its side if it has one.
    pub fn label(&self, scenario: &Scenario) -> String {
        let names = TemplateContext::default().with("name", self.name.as_str());
        let side = self.side.map(|side| scenario.side(side).name.as_str());
        scenario.words.fill("classic.condition_name", &names.with("side", side))
    }

    /// Reads one. The weather die has `faces`.
    pub fn read(table: Entry<'_>, id: &str, faces: u32, counts: &mut CountReader<'_>) -> Self {
        let scenario = counts.scenario;
        let roll = |entry: Entry<'_>| {
            let (when, rolls) = (entry.need("turns").map(|_| turns(entry, "turns", scenario)), entry.need("on"));
            let rolls: Vec<u32> = rolls?.items().into_iter().filter_map(|face| face.within(1..=faces)).collect();
            Some(when?.into_iter().map(move |turn| (turn, rolls.clone())))
        };
        let side = side(table, "side", scenario);
        let condition = Self {
            id: id.to_owned(),
            name: table.optional("name").unwrap_or_else(|| id.to_owned()),
            side,
            turns: table.list("turns").into_iter().filter_map(|entry| turn(entry, scenario)).collect(),
            rolls: table.list_up_to("weather", limits::ITEMS).into_iter().filter_map(roll).flatten().collect(),
            once: counts.requirements(table, "once", side),
            effect: Handicap::read(Some(table)),
        };
        let [turns, weather, once] = ["turns", "weather", "once"].map(|key| !table.list(key).is_empty());
        if !turns && !weather && !once {
            table.error(format!("nothing brings the condition `{id}`"), "give it `turns`, `weather` or `once`");
        } else if once && (turns || weather) {
            table.error(format!("`{id}` cannot both pass and last for good"), "write two conditions");
        }
        condition
    }
}
