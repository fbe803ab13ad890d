//! The game with one special rule switched off.

use super::bots::MarginBots;
use super::engine::Margin;
use super::rules::{MarginRules, Special};
use crate::base::Percent;
use crate::model::{Rolls, Scenario};
use crate::play::{Switch, Switches};
use crate::source::TemplateContext;

impl Switches for MarginBots {
    fn switches(&self) -> Vec<Switch<'_>> {
        let (scenario, mut switches) = (&self.scenario, Vec::<Switch<'_>>::new());
        let Some(board) = &scenario.board else { return switches };
        type Change = Box<dyn Fn(&mut Scenario, &mut MarginRules)>;
        let mut add = |kind: &str, (id, name): (&str, &str), change: Change| {
            let id = [kind, id].join(".").trim_end_matches('.').to_owned();
            let name = scenario
                .words
                .fill(&format!("margin-play.rule-{kind}"), &TemplateContext::default().with("name", name));
            let off = Box::new(move || {
                let (mut scenario, mut rules) = (scenario.clone(), self.rules.clone());
                change(&mut scenario, &mut rules);
                rules.specials = rules.in_force(&scenario);
                Box::new(Self::new(Margin::new(rules, &scenario, board))) as _
            });
            // Burning and the cost in activations are each one rule, however many objectives have them.
            if switches.iter().all(|known| known.id != id) {
                switches.push(Switch { id, name, off });
            }
        };
        // A roll that is sure is still made, so that later dice fall as they did.
        let sure = |rolls: &mut Rolls, from_turn, chance| {
            *rolls = Rolls { from_turn, chance: Percent::capped(chance), step: Percent::capped(0) }
        };
        let unnamed = ("", "");
        for &special in &self.rules.specials {
            match special {
                Special::SingleFile(at) => {
                    let kind = &board.path_kinds[at];
                    add(
                        "single-file",
                        (&kind.id, &kind.name),
                        Box::new(move |_, it| it.ground.paths[at].single_file = false),
                    );
                }
                Special::FlankFire(at) => {
                    let kind = &board.terrains[at];
                    add(
                        "flank-fire",
                        (&kind.id, &kind.name),
                        Box::new(move |_, it| it.ground.terrains[at].exposure = 0),
                    );
                }
                Special::Guns => {
                    add("guns", unnamed, Box::new(|_, it| it.units.iter_mut().for_each(|unit| unit.range = 1)))
                }
                // A fixed unit has no movement points to be given back.
                Special::FixedUnits => {}
                Special::Arrivals => add(
                    "arrivals",
                    unnamed,
                    Box::new(|it, _| {
                        it.roster
                            .units
                            .iter_mut()
                            .filter(|unit| unit.arrives.is_some())
                            .for_each(|unit| unit.hex = None);
                    }),
                ),
                Special::Exit(at) => {
                    let (exit, number) = (&scenario.exits[at], (at + 1).to_string());
                    let named = (number.as_str(), exit.name.as_deref().unwrap_or(&number));
                    add("exit", named, Box::new(move |it, _| it.exits[at].hexes.clear()));
                    if exit.blockable {
                        add("blocking", named, Box::new(move |it, _| it.exits[at].blockable = false));
                    }
                }
                Special::Batteries => add("batteries", unnamed, Box::new(|_, it| it.batteries_block = false)),
                Special::Waiting(at) => {
                    let group = &scenario.schedule.waiting[at];
                    add(
                        "waiting",
                        (&group.id, &group.name),
                        Box::new(move |it, _| sure(&mut it.schedule.waiting[at].rolls, 1, 100)),
                    );
                }
                Special::Defection(at) => {
                    let group = &scenario.schedule.defections[at];
                    let first = group.rolls.from_turn;
                    add(
                        "defection",
                        (&group.id, &group.name),
                        Box::new(move |it, _| sure(&mut it.schedule.defections[at].rolls, first, 0)),
                    );
                }
                Special::Burns(_) => {
                    add("burns", unnamed, Box::new(|it, _| it.objectives.iter_mut().for_each(|it| it.burns = false)))
                }
                Special::CostsActivations(_) => add(
                    "costs-activations",
                    unnamed,
                    Box::new(|it, _| {
                        it.objectives.iter_mut().for_each(|it| it.costs_activations = 0);
                    }),
                ),
                Special::SuddenDeath(at) => {
                    let objective = &scenario.objectives[at];
                    add(
                        "sudden-death",
                        (&objective.id, &objective.name),
                        Box::new(move |it, _| it.objectives[at].sudden_death = None),
                    );
                }
            }
        }
        switches
    }
}
