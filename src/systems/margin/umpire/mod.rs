//! The game in players' words. Every number and every refusal comes from the engine.

mod objections;
mod offers;
mod report;

use super::bots::MarginBots;
use super::engine::{Fate, Margin, MarginAction, MarginPhase, MarginState};
use crate::base::Hex;
use crate::check::wording::counted;
use crate::model::{Scenario, SideId};
use crate::play::{Objection, Offer, Reserve, SIDES, Scene, ScoreRow, Stage, Told, Umpire, UnitNote};
use crate::systems::shared::umpiring::{as_sentence, control_markers, ended_by_margin, margin_row, unit_name};

impl Umpire for MarginBots {
    fn aims(&self, scenario: &Scenario) -> Vec<String> {
        let usual = "Each side scores the objectives that it holds, and the strength that the enemy has lost.";
        let exits = scenario.exits.iter().map(|exit| {
            format!("{} also scores for strength that leaves the map by its exit.", scenario.side(exit.side).name)
        });
        let sudden = scenario.objectives.iter().filter_map(|it| {
            Some(format!("{} wins at once by stopping in {}.", scenario.side(it.sudden_death?).name, it.name))
        });
        [usual.to_owned()].into_iter().chain(exits).chain(sudden).collect()
    }

    fn stage(&self, state: &MarginState) -> Stage {
        let (side, name) = match state.phase {
            MarginPhase::Roll(_) => (None, "Rolls"),
            MarginPhase::Move => (Some(state.side.index()), "Movement"),
            _ => (Some(state.side.index()), "Combat"),
        };
        Stage { side, name: name.to_owned() }
    }

    fn scene(&self, scenario: &Scenario, state: &MarginState, _: Option<SideId>) -> Scene {
        let (case, prompt) = prompt(self, state);
        let mut score = vec![margin_row(scenario, self.margin(state))];
        score.extend(SIDES.map(|side| ScoreRow::new(side, "Strength lost", state.lost[side.index()])));
        let exited = state.exited.iter().copied().reduce(|sum, more| sum + more);
        score.extend(exited.map(|strength| ScoreRow::new(None, "Left the map", strength)));
        let mut scene = Scene {
            prompt,
            case,
            score,
            notes: notes(state),
            reserves: reserves(self, state),
            markers: control_markers(scenario, &state.holders, |at| self.is_burned(state, at)),
            ..Scene::default()
        };
        if let MarginPhase::Join | MarginPhase::Die(_) | MarginPhase::Retreat | MarginPhase::Advance = state.phase {
            scene.targets.push(self.ground.name(state.fight.cell));
            scene.fighters.extend(state.fight.lead.map(usize::from));
        }
        if let MarginPhase::Join | MarginPhase::Die(_) = state.phase {
            scene.odds = Some(offers::odds(self, state));
            // The engine keeps only their number, so they are known where no earlier attacker is in reach as well.
            let reaches = |&unit: &u16| self.approach(state, unit, state.unit(unit).cell, state.fight.cell).is_some();
            let fought = state.activated.iter().copied().filter(|&unit| state.unit(unit).fought);
            let attackers: Vec<usize> = fought
                .filter(|&unit| state.unit(unit).fate == Fate::Fielded)
                .filter(reaches)
                .map(usize::from)
                .collect();
            if attackers.len() == state.fight.assault.count as usize {
                scene.fighters = attackers;
            }
        }
        if let (MarginPhase::Join, Err(why)) = (state.phase, self.judge(state, MarginAction::Resolve)) {
            scene.barred.push((offers::ROLL.to_owned(), Objection::new("odds", as_sentence(scenario, &why))));
        }
        scene
    }

    fn offers(&self, _: &Scenario, state: &MarginState, actions: &[MarginAction]) -> Vec<Offer> {
        offers::offers(self, state, actions)
    }

    fn objection(&self, _: &Scenario, state: &MarginState, unit: usize, hex: Option<Hex>) -> Option<Objection> {
        objections::objection(self, state, unit as u16, hex.map(|hex| self.ground.cell(hex)))
    }

    fn report(&self, _: &Scenario, states: [&MarginState; 2], action: MarginAction) -> Told {
        report::report(self, states, action)
    }
}

fn prompt(game: &Margin, state: &MarginState) -> (&'static str, String) {
    let name = |unit: u16| unit_name(&game.scenario, unit);
    let defender = name(state.fight.target);
    match state.phase {
        MarginPhase::Move => {
            let idle = state.roll_call().filter(|&(unit, _)| game.may_activate(state, unit)).count();
            let left = counted(idle.min(state.activations_left() as usize), "activation", "activations");
            ("activations", format!("{left} left. Pick a unit, then where it goes. Only activated units may attack."))
        }
        MarginPhase::Attack => {
            let is_open = |(unit, _)| game.is_target(state, unit) && game.all_out(state, unit).is_some();
            let text = if state.roll_call().any(is_open) {
                "Pick an activated unit, then the enemy that it attacks. The first one next to the enemy is the lead."
            } else {
                "No activated unit has an attack left to make."
            };
            ("attacking", text.to_owned())
        }
        MarginPhase::Join if game.attackers(state, state.fight.target).next().is_some() => {
            ("attacking", format!("Pick more units to join the attack on {defender}, or roll."))
        }
        MarginPhase::Join => ("odds", format!("No more units can join the attack on {defender}.")),
        MarginPhase::Retreat => ("retreat", format!("{defender} must retreat. Pick its hex.")),
        MarginPhase::Advance => {
            ("advance", format!("{} may advance into the empty hex.", state.fight.lead.map_or("", name)))
        }
        MarginPhase::Over(None) => ("winning", ended_by_margin(&game.scenario, game.margin(state))),
        MarginPhase::Over(Some(side)) => {
            let mut objectives = game.scenario.objectives.iter().zip(&state.holders);
            let taken = objectives.find(|(it, holder)| it.sudden_death == Some(side) && **holder == Some(side));
            let place = taken.map_or("its objective", |(it, _)| it.name.as_str());
            ("winning", format!("{} entered {place}, which wins at once.", game.scenario.side(side).name))
        }
        MarginPhase::Roll(_) | MarginPhase::Die(_) => ("sequence", String::new()),
    }
}

fn notes(state: &MarginState) -> Vec<UnitNote> {
    let fielded = state.roll_call().filter(|(_, it)| it.fate == Fate::Fielded);
    let notes = fielded.filter_map(|(unit, it)| {
        let (text, face, spent) = match () {
            () if it.asleep => ("Waiting", Some("marker-waiting"), false),
            () if it.idle => ("Takes no orders yet", None, false),
            () if it.activated && it.fought => ("Has attacked", Some("marker-activated/back"), true),
            () if it.activated => ("Activated", Some("marker-activated"), state.phase == MarginPhase::Move),
            () => return None,
        };
        Some(UnitNote { unit: unit.into(), text: text.into(), face: face.map(Into::into), spent, urgent: false })
    });
    notes.collect()
}

fn reserves(game: &Margin, state: &MarginState) -> Vec<Reserve> {
    let due = state.roll_call().filter(|&(unit, it)| it.fate == Fate::Pending && game.piece(unit).arrives < u32::MAX);
    let reserves = due.map(|(unit, it)| Reserve {
        unit: unit.into(),
        owner: it.owner.index(),
        lost: 0,
        text: format!("Enters from turn {}", game.piece(unit).arrives),
    });
    reserves.collect()
}
