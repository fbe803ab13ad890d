//! The tables and figures that the play aids and the booklet share.

use std::collections::BTreeMap;

use serde_json::json;

use super::Components;
use crate::base::{Hex, signed};
use crate::check::{defection_table, victory_table, waking_table};
use crate::model::{Objective, SideId, Unit};
use crate::parts::{
    Align, Block, Cell, Column, Counter, CounterFace, Figure, Inserts, Look, MapView, Shade, Table, Text,
};
use crate::systems::shared::CombatResult;
use crate::systems::shared::order_of_battle;

/// The strength, or the row of factors, on each face of a unit's counter.
struct CounterFigures {
    front: Option<String>,
    back: Option<String>,
    are_factors: bool,
}

impl Components<'_> {
    /// Each by its name in Markdown; empty where the scenario has none.
    pub fn aids(self) -> Inserts {
        let scenario = self.scenario;
        let table = |table: Option<Table>| table.map(Block::Table).into_iter().collect();
        let opening = MapView::opening(self.scenario, None);
        let diagram = (!opening.counters.is_empty()).then(|| Block::Figure(Figure::Map(opening), Text::default()));
        let aids = [
            ("turn-track", self.turn_track().map(Block::Track).into_iter().collect()),
            ("margin-track", self.margin_track().map(Block::Track).into_iter().collect()),
            ("victory", table(victory_table(scenario))),
            ("defection", table(defection_table(scenario))),
            ("waking", table(waking_table(scenario))),
            ("terrain", table(self.terrain_table())),
            ("combat", table(self.combat_table())),
            ("objectives", table(self.objective_table())),
            ("score-sheet", table(self.score_sheet())),
            ("set-up", self.set_up_tables().map(Block::Table).collect()),
            ("set-up-map", diagram.into_iter().collect()),
            ("order-of-battle", order_of_battle(scenario)),
        ];
        aids.into_iter().map(|(name, blocks)| (name.to_owned(), blocks)).collect()
    }

    pub(super) fn table(self, title: String, heads: &[(&str, Align)], rows: Vec<Vec<Cell>>) -> Table {
        let columns = heads.iter().map(|&(word, align)| Column::new(self.say(word), align)).collect();
        Table { title: Some(title), columns, rows, ..Table::default() }
    }

    /// How a result of the combat table is printed.
    pub fn effect_code(self, effect: CombatResult) -> String {
        self.say(&format!("code_{}", effect_word(effect)))
    }

    /// The results that the combat table really holds.
    pub fn effects(self) -> impl Iterator<Item = CombatResult> {
        CombatResult::ALL.into_iter().filter(move |effect| self.combat.rows.iter().flatten().any(|cell| cell == effect))
    }

    fn combat_table(self) -> Option<Table> {
        let combat = Some(&self.combat).filter(|combat| !combat.rows.is_empty())?;
        let row = |(face, effects): (u32, &Vec<CombatResult>)| {
            (face.to_string(), effects.iter().map(|&effect| self.effect_cell(effect)).collect())
        };
        let key = self.effects().map(|effect| self.effect_note(effect));
        let columns = combat.columns.iter().map(ToString::to_string);
        Some(self.combat_chart(columns.collect(), (1..).zip(&combat.rows).map(row).collect(), key.collect()))
    }

    /// A result as it stands in the combat table.
    pub fn effect_cell(self, effect: CombatResult) -> Cell {
        Cell { shade: shade(effect), ..self.effect_code(effect).into() }
    }

    /// A result's code and its meaning.
    pub fn effect_note(self, effect: CombatResult) -> (String, String) {
        (self.effect_code(effect), self.say(&format!("effect_{}", effect_word(effect))))
    }

    /// A combat table with these heads, each roll's results, and a key of codes and their meanings.
    pub fn combat_chart(
        self,
        columns: Vec<String>,
        rows: Vec<(String, Vec<Cell>)>,
        key: Vec<(String, String)>,
    ) -> Table {
        let row = |(roll, results): (String, Vec<Cell>)| [Text::bold(roll).into()].into_iter().chain(results).collect();
        let mut table =
            self.table(self.say("combat_title"), &[("die", Align::Centre)], rows.into_iter().map(row).collect());
        table.columns.extend(columns.into_iter().map(|head| Column::new(head, Align::Centre)));
        table.notes = key.iter().map(|(code, meaning)| Table::meaning(code, meaning)).collect();
        table
    }

    fn objective_table(self) -> Option<Table> {
        let row = |objective: &Objective| {
            let holder = objective.holder.map_or_else(|| self.say("nobody").into(), |side| self.side_cell(side));
            let terrain = self.scenario.board.as_ref().and_then(|board| board.terrain(*objective.hexes.first()?));
            let place = json!({ "hexes": self.hex_list(&objective.hexes), "terrain": terrain.map(|kind| &kind.name) });
            vec![
                objective.name.as_str().into(),
                self.fill("objective_place", place).into(),
                Text::bold(objective.points.to_string()).into(),
                holder,
            ]
        };
        let heads =
            [("objective", Align::Left), ("hex", Align::Left), ("points", Align::Centre), ("starts_with", Align::Left)];
        let objectives = &self.scenario.objectives;
        let mut table = self.table(self.say("objectives_title"), &heads, objectives.iter().map(row).collect());
        let name = |side: SideId| &self.scenario.side(side).name;
        let mut costly: BTreeMap<(SideId, u32), Vec<&str>> = BTreeMap::new();
        for objective in objectives {
            if let Some(side) = objective.sudden_death {
                let facts = json!({ "place": objective.name, "side": name(side) });
                table.notes.push(self.fill("objective_sudden", facts).into());
            }
            if let Some(holder) = objective.holder.filter(|_| objective.costs_activations > 0) {
                costly.entry((holder, objective.costs_activations)).or_default().push(&objective.name);
            }
        }
        for ((side, count), places) in costly {
            let facts = json!({ "places": places, "side": name(side), "count": count });
            table.notes.push(self.fill("objective_costs", facts).into());
        }
        (!objectives.is_empty()).then_some(table)
    }

    /// Every term of the margin, with room to write it in.
    fn score_sheet(self) -> Option<Table> {
        let scenario = self.scenario;
        scenario.victory.as_ref().filter(|_| scenario.sides.len() == 2)?;
        let sides = [scenario.counted_for(), scenario.counted_for().enemy()];
        let blank = |label: String| vec![label.into(), Cell::default(), Cell::default()];
        let scoring = scenario.objectives.iter().filter(|objective| objective.points != 0);
        let mut rows: Vec<Vec<Cell>> = scoring
            .map(|it| blank(self.fill("score_objective", json!({ "name": it.name, "points": it.points }))))
            .collect();
        rows.push(blank(self.say("score_losses")));
        for exit in &scenario.exits {
            rows.push(blank(self.fill(
                "score_exit",
                json!({ "side": scenario.side(exit.side).name, "points": exit.points_per_strength }),
            )));
        }
        rows.push(vec![Text::bold(self.say("score_total")).into(), Cell::default(), Cell::default()]);
        let mut table = self.table(self.say("score_title"), &[("score_for", Align::Left)], rows);
        let [first, second] = sides.map(|side| scenario.side(side).name.as_str());
        table.columns.extend([first, second].map(|name| Column::new(name, Align::Centre)));
        let facts = json!({ "first": first, "second": second, "opening": signed(scenario.opening_margin()) });
        table.notes.push(self.fill("score_note", facts).into());
        Some(table)
    }

    /// For each side, its units that have a hex: those on the map first, then arrivals by turn.
    fn set_up_tables(self) -> impl Iterator<Item = Table> {
        let scenario = self.scenario;
        let owners = (0..scenario.sides.len()).map(|index| Some(SideId(index as u8))).chain([None]);
        owners.filter_map(move |owner| {
            let mut units: Vec<&Unit> =
                scenario.roster.units.iter().filter(|unit| unit.side == owner && unit.hex.is_some()).collect();
            units.sort_by_key(|unit| (unit.arrives, unit.hex));
            let figures: Vec<CounterFigures> = units.iter().map(|unit| self.figures(unit)).collect();
            let two_steps = figures.iter().any(|figures| figures.back.is_some());
            let strength = if figures.iter().any(|figures| figures.are_factors) { "factors" } else { "strength" };
            let remarks = units.iter().any(|unit| unit.arrives.is_some() || unit.group.is_some());
            let columns = if remarks { 4 } else { 3 };
            let rows: Vec<Vec<Cell>> = units
                .into_iter()
                .zip(&figures)
                .map(|(unit, figures)| self.set_up_row(unit, figures)[..columns].to_vec())
                .collect();
            let heads =
                [("hex", Align::Centre), ("unit", Align::Left), (strength, Align::Centre), ("remark", Align::Left)];
            let title = self.fill("set_up_side", json!({ "side": owner.map(|side| &scenario.side(side).name) }));
            let notes = Vec::from_iter(two_steps.then(|| self.say("set_up_note").into()));
            (!rows.is_empty()).then(|| Table { notes, ..self.table(title, &heads[..columns], rows) })
        })
    }

    fn figures(self, unit: &Unit) -> CounterFigures {
        let Counter { front, back, .. } = Counter::unit(self.scenario, unit);
        let field = |face: &CounterFace, name: &str| face.fields.get(name).filter(|text| !text.is_empty()).cloned();
        let shown = |face: &CounterFace| field(face, "factors").or_else(|| field(face, "strength"));
        let back = back.filter(|back| back.look == Look::Reduced).as_ref().and_then(shown);
        let back = back.filter(|back| unit.reduced.is_some() || Some(back) != shown(&front).as_ref());
        CounterFigures { front: shown(&front), back, are_factors: field(&front, "factors").is_some() }
    }

    fn set_up_row(self, unit: &Unit, figures: &CounterFigures) -> Vec<Cell> {
        let schedule = &self.scenario.schedule;
        let of = |group: &String| unit.group.as_ref() == Some(group);
        let remark = json!({
            "arrives": unit.arrives,
            "waits": schedule.waiting.iter().find(|group| of(&group.group)).map(|group| &group.name),
            "wavers": schedule.defections.iter().find(|group| of(&group.group)).map(|group| &group.name),
        });
        let strength = json!({ "strength": figures.front, "reduced": figures.back });
        vec![
            Text::bold(self.hex_list(unit.hex.as_slice())).into(),
            unit.name.as_str().into(),
            self.fill("set_up_strength", strength).into(),
            self.fill("set_up_remark", remark).into(),
        ]
    }

    fn side_cell(self, side: SideId) -> Cell {
        let side = self.scenario.side(side);
        Cell { tint: Some(side.color), ..side.name.as_str().into() }
    }

    /// Hexes by name, with commas between.
    pub fn hex_list(self, hexes: &[Hex]) -> String {
        let Some(board) = &self.scenario.board else { return self.say("no_effect") };
        hexes.iter().map(|&hex| board.grid.name(hex)).collect::<Vec<_>>().join(", ")
    }
}

/// How good an effect is for the attacker.
fn shade(effect: CombatResult) -> Option<Shade> {
    match effect {
        CombatResult::AttackerLoss => Some(Shade::Warning),
        CombatResult::Nothing | CombatResult::Exchange => None,
        CombatResult::Retreat => Some(Shade::Gain(0.3)),
        CombatResult::DefenderLoss => Some(Shade::Gain(0.62)),
        CombatResult::Eliminated => Some(Shade::Gain(1.0)),
    }
}

/// What an effect is called in words files and in Markdown.
pub fn effect_word(effect: CombatResult) -> &'static str {
    match effect {
        CombatResult::AttackerLoss => "attacker_loss",
        CombatResult::Nothing => "nothing",
        CombatResult::Exchange => "exchange",
        CombatResult::Retreat => "retreat",
        CombatResult::DefenderLoss => "defender_loss",
        CombatResult::Eliminated => "eliminated",
    }
}
