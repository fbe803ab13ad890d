//! The numbers and names that the booklet's prose is filled in with, all under `game`.

use serde_json::{Value, json};

use super::MarginKit;
use crate::base::Hex;
use crate::model::{Objective, SideId, Unit};
use crate::source::TemplateContext;
use crate::systems::margin::rules::{Special, TroopRule};
use crate::systems::shared::effect_word;
use crate::systems::shared::hex::EdgeRule;

/// The name of each kind of special rule. The booklet prints a case for each that has entries.
const SPECIALS: [&str; 12] = [
    "files",
    "exposed",
    "guns",
    "fixed",
    "arrivals",
    "exits",
    "batteries",
    "waiting",
    "defections",
    "burns",
    "costs",
    "sudden",
];

impl<'a> MarginKit<'a> {
    pub(super) fn facts(self) -> TemplateContext {
        let (scenario, rules) = (self.scenario, self.rules);
        let effects: Vec<Value> = self
            .effects()
            .map(|effect| json!({ "id": effect_word(effect), "code": self.effect_code(effect) }))
            .collect();
        let columns: Vec<String> = rules.combat.columns.iter().map(ToString::to_string).collect();
        let mut game = json!({
            "turns": scenario.schedule.turns,
            "scale": scenario.board.as_ref().and_then(|board| Some(board.scale.as_ref()?.replace(' ', "\u{a0}"))),
            "first": self.side_facts(rules.first),
            "second": self.side_facts(rules.first.enemy()),
            "scorer": self.side_name(scenario.counted_for()),
            "opponent": self.side_name(scenario.counted_for().enemy()),
            "die": rules.combat.rows.len(),
            "columns": columns,
            "effects": effects,
            "entry_spread": rules.entry_spread,
            "margin_places": self.margin_places(),
            "wide_objectives": scenario.objectives.iter().any(|objective| objective.hexes.len() > 1),
            "water": scenario.board.iter().flat_map(|board| board.grid.hexes().filter_map(|hex| board.terrain(hex))).any(|kind| kind.water),
            "closed": self.edge_names(|rule| rule.closed),
            "crossings": self.edge_names(|rule| rule.crossing),
            "waterways": self.edge_names(|rule| rule.waterway),
            "doubling": self.edge_names(|rule| rule.doubles),
            "covering": self.edge_names(|rule| rule.cover > 0),
            "one_sided": self.edge_names(|rule| rule.one_sided),
        });
        let specials: Vec<(&str, Value)> = rules.specials.iter().map(|&special| self.special(special)).collect();
        for kind in SPECIALS {
            game[kind] = specials.iter().filter(|(name, _)| *name == kind).map(|(_, facts)| facts.clone()).collect();
        }
        TemplateContext::default().with("game", game)
    }

    /// The name in [`SPECIALS`] that a rule is listed under, and what its case says.
    fn special(self, special: Special) -> (&'static str, Value) {
        let scenario = self.scenario;
        let board = scenario.board.as_ref();
        match special {
            Special::SingleFile(kind) => ("files", json!(board.map(|board| &board.path_kinds[kind].name))),
            Special::FlankFire(kind) => {
                let name = board.map(|board| &board.terrains[kind].name);
                ("exposed", json!({ "name": name, "columns": self.ground.terrains[kind].exposure }))
            }
            Special::Guns => ("guns", json!(true)),
            Special::FixedUnits => ("fixed", json!(true)),
            Special::Arrivals => ("arrivals", json!(true)),
            Special::Exit(index) => {
                let exit = &scenario.exits[index];
                let facts = json!({
                    "name": exit.name,
                    "side": self.side_name(exit.side),
                    "enemy": self.side_name(exit.side.enemy()),
                    "hexes": self.hex_list(&exit.hexes),
                    "points": exit.points_per_strength,
                    "blockable": exit.blockable,
                });
                ("exits", facts)
            }
            Special::Batteries => ("batteries", self.battery_facts()),
            Special::Waiting(index) => {
                let group = &scenario.schedule.waiting[index];
                (
                    "waiting",
                    json!({ "name": group.name, "turn": group.rolls.from_turn, "units": self.group_names(&group.group) }),
                )
            }
            Special::Defection(index) => {
                let group = &scenario.schedule.defections[index];
                let brings: Vec<&str> = group.brings.iter().map(|&at| scenario.objectives[at].name.as_str()).collect();
                let facts = json!({
                    "name": group.name,
                    "turn": group.rolls.from_turn,
                    "units": self.group_names(&group.group),
                    "to": self.side_name(group.to),
                    "idle": group.idle,
                    "brings": brings,
                    "flips": self.group(&group.group).any(|unit| unit.reduced.is_none()),
                    "replaced": self.group(&group.group).any(|unit| unit.reduced.is_some()),
                });
                ("defections", facts)
            }
            Special::Burns(index) => ("burns", self.objective_facts(&scenario.objectives[index])),
            Special::CostsActivations(index) => ("costs", self.objective_facts(&scenario.objectives[index])),
            Special::SuddenDeath(index) => ("sudden", self.objective_facts(&scenario.objectives[index])),
        }
    }

    /// Each battery that can come to serve against an exit, with the hexes of it that its guns reach.
    fn battery_facts(self) -> Value {
        let scenario = self.scenario;
        let guns = scenario.roster.units.iter().zip(&self.rules.units).filter(|(_, rule)| rule.is_battery());
        let facts = |(unit, rule): (&Unit, &TroopRule)| {
            let (grid, from) = (&scenario.board.as_ref()?.grid, unit.hex?);
            let defection = scenario.schedule.defections.iter().find(|it| unit.group.as_ref() == Some(&it.group));
            let side = defection.map(|it| it.to).or(unit.side)?;
            let exits = scenario.exits.iter().filter(|exit| exit.blockable && exit.side != side);
            let hexes = exits.flat_map(|exit| exit.hexes.iter().copied());
            let hexes: Vec<Hex> = hexes.filter(|&hex| grid.distance(from, hex) <= rule.range).collect();
            let facts = json!({ "name": unit.name, "defects": defection.is_some(), "hexes": self.hex_list(&hexes) });
            (!hexes.is_empty()).then_some(facts)
        };
        guns.filter_map(facts).collect()
    }

    fn objective_facts(self, objective: &Objective) -> Value {
        json!({
            "name": objective.name,
            "hexes": self.hex_list(&objective.hexes),
            "holder": objective.holder.map(|side| self.side_name(side)),
            "activations": objective.costs_activations,
            "winner": objective.sudden_death.map(|side| self.side_name(side)),
        })
    }

    fn side_facts(self, side: SideId) -> Value {
        let side = self.scenario.side(side);
        let steps: Vec<Value> =
            side.activations.iter().map(|(turn, count)| json!({ "turn": turn, "count": count })).collect();
        json!({ "name": side.name, "activations": steps })
    }

    pub(super) fn side_name(self, side: SideId) -> String {
        self.scenario.side(side).name.clone()
    }

    fn group(self, group: &str) -> impl Iterator<Item = &'a Unit> {
        self.scenario.roster.units.iter().filter(move |unit| unit.group.as_deref() == Some(group))
    }

    fn group_names(self, group: &str) -> Vec<String> {
        self.group(group).map(|unit| unit.name.clone()).collect()
    }

    /// The names of the kinds of hexside on the map whose rule is `chosen`.
    fn edge_names(self, chosen: impl Fn(&EdgeRule) -> bool) -> Vec<String> {
        let Some(board) = &self.scenario.board else { return Vec::new() };
        let used = (0..board.edge_kinds.len()).filter(|&kind| board.edges.iter().any(|edge| edge.kind == kind));
        used.filter(|&kind| chosen(&self.ground.edges[kind])).map(|kind| board.edge_kinds[kind].name.clone()).collect()
    }
}
