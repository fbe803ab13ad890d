//! The names that every scenario offers to notes, templates and claims.

use serde_json::{Map, Value, json};

use super::{Board, Rolls, Scenario, SideId, Unit};
use crate::source::TemplateContext;

impl Scenario {
    /// The names that every scenario offers to notes, templates and claims.
    pub fn names(&self) -> TemplateContext {
        let mut names = TemplateContext::default()
            .with("title", self.title.as_str())
            .with("subtitle", self.subtitle.clone())
            .with("date", self.date.clone())
            .with("author", self.author.clone())
            .with("turns", self.schedule.turns)
            .with("opening_margin", self.opening_margin())
            .with("objective_total", self.objectives.iter().map(|objective| objective.points).sum::<i32>())
            .with("objective_count", self.objectives.iter().filter(|objective| objective.points != 0).count());
        self.name_sides(&mut names);
        self.name_groups(&mut names);
        self.name_victory(&mut names);
        for objective in &self.objectives {
            let holder = objective.holder.map(|side| self.side(side).id.as_str());
            let facts = json!({
                "name": objective.name,
                "points": objective.points,
                "holder": holder,
                "costs_activations": objective.costs_activations,
            });
            names.set("objective", json!({ &objective.id: facts }));
        }
        if let Some(board) = &self.board {
            name_map(board, &mut names);
        }
        names
    }

    fn name_sides(&self, names: &mut TemplateContext) {
        for (index, side) in self.sides.iter().enumerate() {
            let id = SideId(index as u8);
            let (units, strength) = self.tally(|unit| unit.side == Some(id));
            let activations: Vec<_> = (1..=self.schedule.turns).map(|turn| side.activations_on(turn)).collect();
            names.set("side", json!({ &side.id: { "name": side.name } }));
            names.set("units", json!({ &side.id: units }));
            names.set("strength", json!({ &side.id: strength }));
            names.set("points", json!({ &side.id: self.opening_points(id) }));
            names.set("activations", json!({ &side.id: activations }));
        }
    }

    fn name_groups(&self, names: &mut TemplateContext) {
        let defections = self.schedule.defections.iter().map(|it| ("defection", &it.id, &it.name, &it.group, it.rolls));
        let waiting = self.schedule.waiting.iter().map(|it| ("waiting", &it.id, &it.name, &it.group, it.rolls));
        for (kind, id, name, group, rolls) in defections.chain(waiting) {
            let (units, strength) = self.tally(|unit| unit.group.as_ref() == Some(group));
            let (chance, by_turn) = chances(rolls, self.schedule.turns);
            let facts = json!({
                "name": name,
                "from_turn": rolls.from_turn,
                "step": rolls.step.get(),
                "chance": chance,
                "by_turn": by_turn,
            });
            names.set(kind, json!({ id: facts }));
            names.set("groups", json!({ group: { "units": units, "strength": strength } }));
        }
    }

    fn name_victory(&self, names: &mut TemplateContext) {
        let Some(victory) = &self.victory else { return };
        names.set("victory.side", self.side(victory.side).id.as_str());
        let Some(line) = victory.line.or_else(|| victory.middle()) else { return };
        names.set("victory.line", line);
        for band in victory.bands.iter().filter(|band| victory.line.is_some() && band.winner == Some(victory.side)) {
            names.set("victory", json!({ band.name.as_str(): band.from.map(|from| from - line) }));
        }
    }

    /// How many units are `chosen`, and their strength.
    fn tally(&self, chosen: impl Fn(&Unit) -> bool) -> (u32, u32) {
        let units = self.roster.units.iter().filter(|unit| chosen(unit));
        units.fold((0, 0), |(count, sum), unit| (count + 1, sum + unit.strength.unwrap_or(0)))
    }
}

/// For each turn, the chance of its roll in per cent, and the share of games in which one has succeeded by its end.
fn chances(rolls: Rolls, turns: u32) -> (Map<String, Value>, Map<String, Value>) {
    let (mut chance, mut by_turn) = (Map::new(), Map::new());
    for (turn, (percent, by_then)) in (1..=turns).zip(rolls.each_turn()) {
        chance.insert(turn.to_string(), percent.get().into());
        // Rounded, so that a claim can compare it with a figure written in decimals.
        by_turn.insert(turn.to_string(), ((by_then * 1e12).round() / 1e12).into());
    }
    (chance, by_turn)
}

fn name_map(board: &Board, names: &mut TemplateContext) {
    names.set("map", json!({ "columns": board.grid.cols, "rows": board.grid.rows, "scale": board.scale }));
    for (index, kind) in board.edge_kinds.iter().enumerate() {
        let edges = board.edges.iter().filter(|edge| edge.kind == index);
        names.set("edge_hexes", json!({ &kind.id: edges.clone().map(|edge| edge.bank.len()).sum::<usize>() }));
        names.set("edge_count", json!({ &kind.id: edges.count() }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Span;
    use crate::source::{Markup, Template};

    #[test]
    fn the_starter_offers_the_figures_worked_on_paper() {
        let names = Scenario::sample("alder-ford@1").names();
        for (expression, expected) in [
            ("opening_margin | signed", "+10"),
            ("[objective_total, objective_count, victory.line, victory.operational]", "[40, 3, 5, 15]"),
            ("[strength.red, strength.blue, units.red, units.blue, points.blue]", "[18, 19, 6, 5, 15]"),
            ("activations.red", "[3, 3, 4, 4, 4, 4]"),
            ("[defection.levy.chance[4], defection.levy.by_turn[4], groups.levy.strength]", "[40, 0.55, 2]"),
            ("defection.levy.by_turn[5] | percent(2)", "79.75%"),
            ("[edge_hexes.stream, edge_count.bridge]", "[8, 1]"),
            ("objective.mill.name", "The Mill"),
        ] {
            let template = Template { text: format!("{{{{ {expression} }}}}"), span: Span::whole("test") };
            assert_eq!(template.fill(&names, Markup::Markdown).unwrap(), expected);
        }
    }
}
