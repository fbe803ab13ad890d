//! The terrain table: what each kind of ground on this map does.

use serde_json::json;

use super::Components;
use crate::model::{Board, Kind};
use crate::parts::{Align, Cell, Figure, Table};
use crate::systems::shared::hex::{EdgeRule, PathRule, TerrainRule};
use crate::systems::shared::with_scenery_note;

impl Components<'_> {
    pub(super) fn terrain_table(self) -> Option<Table> {
        let board = self.scenario.board.as_ref().filter(|_| self.is_played() || self.ground_is_given())?;
        let mut rows = Vec::new();
        for (heading, group) in
            [("hexes", self.terrain_rows(board)), ("paths", self.path_rows(board)), ("hexsides", self.edge_rows(board))]
        {
            if !group.is_empty() {
                rows.push(vec![self.say(heading).into()]);
                rows.extend(group);
            }
        }
        let heads = [("ground", Align::Left), ("move_cost", Align::Centre), ("in_combat", Align::Left)];
        Some(with_scenery_note(self.table(self.say("terrain_title"), &heads, rows), self.scenario, board))
    }

    /// Whether the author gave any ground a rule of its own.
    fn ground_is_given(self) -> bool {
        self.written_costs.is_some_and(|costs| !costs.is_empty())
            || self.ground.terrains.iter().any(|rule| *rule != TerrainRule { cost: 1, cover: 0, exposure: 0 })
            || self.ground.paths.iter().any(|rule| *rule != PathRule::default())
            || self.ground.edges.iter().any(|rule| *rule != EdgeRule::default())
    }

    fn terrain_rows(self, board: &Board) -> Vec<Vec<Cell>> {
        let used = (0..board.terrains.len()).filter(|&kind| board.cells.contains(&Some(kind)));
        let row = |kind: usize| {
            let TerrainRule { cost, cover, exposure } = self.ground.terrains[kind];
            let kind = &board.terrains[kind];
            self.ground_row(
                kind,
                "terrain",
                json!({ "water": kind.water, "cost": cost, "cover": cover, "exposure": exposure }),
            )
        };
        used.map(row).collect()
    }

    fn path_rows(self, board: &Board) -> Vec<Vec<Cell>> {
        let used = (0..board.path_kinds.len()).filter(|&kind| board.paths.iter().any(|path| path.kind == kind));
        let row = |kind: usize| {
            let PathRule { cost, single_file } = self.ground.paths[kind];
            self.ground_row(&board.path_kinds[kind], "path", json!({ "cost": cost, "single_file": single_file }))
        };
        let has_rule = |&kind: &usize| {
            self.ground.paths[kind] != PathRule::default()
                || self.written_cost("path", &board.path_kinds[kind]).is_some()
        };
        used.filter(has_rule).map(row).collect()
    }

    fn edge_rows(self, board: &Board) -> Vec<Vec<Cell>> {
        let used = (0..board.edge_kinds.len()).filter(|&kind| board.edges.iter().any(|edge| edge.kind == kind));
        let row = |kind: usize| {
            let EdgeRule { cost, cover, doubles, closed, waterway: _, crossing, one_sided } = self.ground.edges[kind];
            let rule = json!({ "cost": cost, "cover": cover, "doubles": doubles, "closed": closed, "crossing": crossing, "one_sided": one_sided });
            self.ground_row(&board.edge_kinds[kind], "edge", rule)
        };
        used.map(row).collect()
    }

    fn written_cost(self, table: &'static str, kind: &Kind) -> Option<String> {
        self.written_costs?.get(&(table, kind.id.clone())).cloned()
    }

    /// What moving there takes. Of an author's own costs, one that starts with a figure is worded as a number is.
    fn movement(self, kind: &Kind, table: &'static str, mut rule: serde_json::Value) -> String {
        let is_barred = rule["water"] == true || rule["closed"] == true;
        match self.written_cost(table, kind).filter(|_| rule["closed"] != true) {
            Some(cost) if kind.water || !cost.starts_with(char::is_numeric) => return cost,
            Some(cost) => {
                rule["cost"] = cost.parse::<u32>().ok().filter(|&cost| cost > 0).map_or(json!(cost), Into::into)
            }
            None if !self.is_played() && !is_barred => return self.say("no_effect"),
            None => {}
        }
        self.fill(&format!("{table}_move"), rule)
    }

    fn ground_row(self, kind: &Kind, table: &'static str, rule: serde_json::Value) -> Vec<Cell> {
        let swatch = Cell { figure: Some(Box::new(Figure::Swatch(kind.look.clone()))), ..kind.name.as_str().into() };
        let (movement, combat) =
            (self.movement(kind, table, rule.clone()), self.fill(&format!("{table}_combat"), rule));
        let combat = if combat.trim().is_empty() { self.say("no_effect") } else { combat.trim().to_owned() };
        vec![swatch, movement.into(), combat.into()]
    }
}
