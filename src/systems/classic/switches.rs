//! The game with one rule switched off.

use super::bots::ClassicBots;
use super::engine::Classic;
use super::rules::{ClassicRules, Compulsion, Condition, Handicap};
use crate::base::Percent;
use crate::model::{Rolls, Scenario};
use crate::play::{Switch, Switches};
use crate::source::TemplateContext;

/// What switches one rule off.
type RuleChange = Box<dyn Fn(&mut Scenario, &mut ClassicRules)>;

impl Switches for ClassicBots {
    fn switches(&self) -> Vec<Switch<'_>> {
        let (scenario, rules, mut switches) = (&self.scenario, &self.rules, Vec::new());
        let Some(board) = &scenario.board else { return switches };
        let mut add = |kind: &str, (id, name): (&str, &str), change: RuleChange| {
            let off = Box::new(move || {
                let (mut scenario, mut rules) = (scenario.clone(), rules.clone());
                change(&mut scenario, &mut rules);
                Box::new(Self::new(Classic::new(rules, &scenario, board))) as _
            });
            let name =
                scenario.words.fill(&format!("classic.switch.{kind}"), &TemplateContext::default().with("name", name));
            switches.push(Switch { id: [kind, id].join(".").trim_end_matches('.').to_owned(), name, off });
        };
        let unnamed = ("", "");
        // A scenario may cover only some of its game's turns, and what falls outside them is no rule of its own.
        let turns = scenario.schedule.first_turn()..=scenario.schedule.turns;
        let can_act = |it: &Condition| {
            let can_come =
                !it.once.is_empty() || it.turns.iter().chain(it.rolls.keys()).any(|turn| turns.contains(turn));
            can_come && it.effect != Handicap::NONE
        };
        for (at, condition) in rules.conditions.iter().enumerate().filter(|(_, it)| can_act(it)) {
            add(
                "condition",
                (&condition.id, &condition.label(scenario)),
                Box::new(move |_, it| it.conditions[at].effect = Handicap::NONE),
            );
        }
        if rules.supply.effect != Handicap::NONE {
            add("supply", unnamed, Box::new(|_, it| it.supply.effect = Handicap::NONE));
        }
        for (at, side) in scenario.sides.iter().enumerate().filter(|&(at, _)| rules.replacements[at].steps > 0) {
            add("replacements", (&side.id, &side.name), Box::new(move |_, it| it.replacements[at].steps = 0));
        }
        if rules.fights.compulsory != Compulsion::None {
            add("compulsory", unnamed, Box::new(|_, it| it.fights.compulsory = Compulsion::None));
        }
        if rules.armies.has_guns() {
            add("bombardment", unnamed, Box::new(|_, it| it.armies.units.iter_mut().for_each(|unit| unit.range = 1)));
        }
        for (at, side) in scenario.sides.iter().enumerate() {
            let is_late =
                move |unit: &crate::model::Unit| unit.arrives.is_some() && unit.side.is_some_and(|it| it.index() == at);
            if scenario.roster.units.iter().any(is_late) {
                let never = move |it: &mut Scenario, _: &mut ClassicRules| {
                    it.roster
                        .units
                        .iter_mut()
                        .filter(|unit| is_late(unit))
                        .for_each(|unit| unit.arrives = Some(u32::MAX));
                };
                add("arrivals", (&side.id, &side.name), Box::new(never));
            }
        }
        for (at, exit) in scenario.exits.iter().enumerate() {
            let number = (at + 1).to_string();
            add(
                "exit",
                (&number, exit.name.as_deref().unwrap_or(&number)),
                Box::new(move |it, _| it.exits[at].hexes.clear()),
            );
        }
        let sure = |chance| Rolls { from_turn: 1, chance: Percent::capped(chance), step: Percent::capped(0) };
        for (at, group) in scenario.schedule.waiting.iter().enumerate() {
            add("waiting", (&group.id, &group.name), Box::new(move |it, _| it.schedule.waiting[at].rolls = sure(100)));
        }
        for (at, group) in scenario.schedule.defections.iter().enumerate() {
            add(
                "defection",
                (&group.id, &group.name),
                Box::new(move |it, _| it.schedule.defections[at].rolls = sure(0)),
            );
        }
        switches
    }
}
