//! Parts of sentences that the booklet, the play aids and the checker share.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::model::SideId;
use crate::source::TemplateContext;
use crate::systems::classic::engine::Classic;
use crate::systems::classic::rules::{
    Condition, CountKind, CrtResult, Handicap, Phase, Places, Requirement, SideResult, Win,
};

/// Puts a game's rules into the words of `templates/words/classic.toml`.
#[derive(Clone, Copy)]
pub struct Phrases<'a> {
    pub game: &'a Classic,
}

impl<'a> Phrases<'a> {
    pub fn new(game: &'a Classic) -> Self {
        Self { game }
    }

    /// One of the words under `classic.`.
    pub fn say(self, key: &str) -> String {
        self.fill(key, Value::Null)
    }

    /// One of the words under `classic.`, with the fields of a JSON object filled in.
    pub fn fill(self, key: &str, values: Value) -> String {
        let names: TemplateContext =
            values.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value.clone())).collect();
        self.game.scenario.words.fill(&format!("classic.{key}"), &names).trim().to_owned()
    }

    /// "A, B and C".
    pub fn all_of(self, items: impl IntoIterator<Item = impl Into<Value>>) -> String {
        self.fill("all_of", json!({ "items": items.into_iter().collect::<Value>() }))
    }

    /// "A, B or C".
    pub fn any_of(self, items: impl IntoIterator<Item = impl Into<Value>>) -> String {
        self.fill("any_of", json!({ "items": items.into_iter().collect::<Value>() }))
    }

    pub fn side(self, side: SideId) -> &'a str {
        &self.game.scenario.side(side).name
    }

    /// The names of some kinds of troops.
    pub fn types(self, ids: &[String]) -> String {
        let troops = &self.game.scenario.troops;
        self.all_of(troops.iter().filter(|troop| ids.contains(&troop.id)).map(|troop| troop.name.as_str()))
    }

    /// Some hexes, as alternatives.
    pub fn places(self, places: &Places) -> String {
        let place =
            |it: &Value| self.fill("place", json!({ "hex": it["hex"], "block": it["block"], "edge": it["edge"] }));
        self.any_of(json!(places).as_array().into_iter().flatten().map(place))
    }

    /// An area with its hexes.
    pub fn area(self, at: usize) -> String {
        let area = &self.game.rules.areas[at];
        self.fill("area", json!({ "name": area.name, "places": self.places(&area.places) }))
    }

    /// What a condition does, and which phases its limits on movement spare.
    pub fn handicap(self, effect: &Handicap) -> String {
        let mut facts = json!(effect);
        facts["spared"] = self.any_of(self.path_phases()).into();
        self.fill("handicap", facts)
    }

    /// The names of the phases in which units keep to a path.
    pub fn path_phases(self) -> BTreeSet<String> {
        self.game.rules.sequence.iter().filter(|phase| phase.path.is_some()).map(|phase| self.phase(phase)).collect()
    }

    /// When a condition is in force.
    pub fn occasion(self, condition: &Condition) -> String {
        let facts = json!({
            "turns": self.all_of(condition.turns.iter().copied()),
            "several": condition.turns.len() > 1,
            "rolled": !condition.rolls.is_empty(),
            "once": self.requirements(&condition.once),
        });
        self.fill("occasion", facts)
    }

    /// What a phase is called.
    pub fn phase(self, phase: &Phase) -> String {
        let path = self.game.scenario.board.as_ref().zip(phase.path).map(|(board, kind)| &board.path_kinds[kind].name);
        let usual =
            || self.fill("phase", json!({ "kind": phase.kind, "path": path, "types": self.types(&phase.types) }));
        phase.name.clone().unwrap_or_else(usual)
    }

    /// What a code of the table means.
    pub fn result(self, result: &CrtResult) -> String {
        let two_factors = self.game.rules.armies.has_two_factors;
        let part = |who: &str, it: SideResult| {
            self.fill("result", json!({ "guns": self.game.rules.armies.has_guns(), "two_factors": two_factors, "who": who, "loses": it.loses, "retreats": it.retreats }))
        };
        let parts = [part("defender", result.defender), part("attacker", result.attacker)];
        self.fill("meaning", json!({ "name": result.name, "text": parts.join(" ").trim() }))
    }

    fn count(self, at: usize) -> Value {
        let (count, scenario) = (&self.game.rules.counts[at], &self.game.scenario);
        let objectives = count.objectives.iter().map(|&it| scenario.objectives[it].name.as_str());
        json!({
            "kind": count.kind,
            "side": self.side(count.side),
            "whose": self.side(count.troops_of()),
            "per": count.per,
            "types": self.types(&count.types),
            "objectives": self.all_of(objectives),
            "several": count.objectives.len(),
            "area": count.area.map(|area| self.area(area)),
            "exit": count.exit.and_then(|exit| scenario.exits[exit].name.as_ref()),
            "turns": self.fill("turns", json!({ "first": count.turns.0, "last": Some(count.turns.1).filter(|&it| it < u32::MAX) })),
        })
    }

    /// One of what a count counts, to follow "1 VP for".
    pub fn each(self, at: usize) -> String {
        self.fill("each", self.count(at))
    }

    /// A test, as a clause.
    pub fn requirement(self, need: Requirement) -> String {
        match need {
            Requirement::InForce(at, holds) => {
                self.fill("in_force", json!({ "name": self.game.rules.conditions[at].name, "holds": holds }))
            }
            Requirement::Between(at, least, most) => {
                let mut count = self.count(at);
                let number = json!({ "least": least, "most": Some(most).filter(|&most| most < i32::MAX) });
                let is_all = self.game.rules.counts[at].kind == CountKind::Held && count["several"] == least;
                (count["number"], count["all"], count["never"]) =
                    (self.fill("number", number).into(), is_all.into(), (most == 0).into());
                self.fill("requirement", count)
            }
        }
    }

    /// What a side needs for a win, to follow its name: that side is "it" if the clause starts with it.
    pub fn needs(self, win: &Win) -> String {
        let needs = self.requirements(&win.needs);
        // One side's name may begin with the other's.
        let is_own = !needs.starts_with(self.side(win.side.enemy()));
        let rest = needs.strip_prefix(self.side(win.side)).and_then(|rest| rest.strip_prefix(' '));
        rest.filter(|_| is_own).map_or_else(|| needs.clone(), |rest| self.fill("own_needs", json!({ "rest": rest })))
    }

    /// Tests that must all hold.
    pub fn requirements(self, needs: &[Requirement]) -> String {
        self.all_of(needs.iter().map(|&need| self.requirement(need)))
    }
}
