//! The game in players' words. Every number and every refusal comes from the engine.

mod objections;
mod offers;
mod report;

use super::bots::ClassicBots;
use super::engine::{Classic, ClassicAction, ClassicState, Pending, UnitIndex, Whereabouts, mark};
use super::print::Phrases;
use super::rules::{Compulsion, PhaseKind, Requirement};
use crate::base::Hex;
use crate::check::wording::counted;
use crate::model::{Scenario, SideId};
use crate::play::{Game, Objection, Offer, Reserve, SIDES, Scene, ScoreRow, Stage, Told, Umpire, UnitNote};
use crate::systems::shared::members;
use crate::systems::shared::umpiring::{control_markers, ended_by_margin, margin_row, unit_names};

impl Umpire for ClassicBots {
    fn aims(&self, _: &Scenario) -> Vec<String> {
        let (phrases, victory) = (Phrases::new(self), &self.rules.victory);
        // What both sides score alike is said once.
        let mut aims: Vec<(Option<SideId>, String)> = Vec::new();
        for award in &victory.awards {
            let (side, verb) = (self.rules.counts[award.count].side, if award.points < 0 { "loses" } else { "scores" });
            let when = if award.each_turn { ", in each of its scoring phases" } else { "" };
            let text = format!("{verb} {} VP for {}{when}.", award.points.abs(), phrases.each(award.count));
            match aims.iter_mut().find(|aim| aim.0 == Some(side.enemy()) && aim.1 == text) {
                Some(aim) => aim.0 = None,
                None => aims.push((Some(side), text)),
            }
        }
        let said =
            |(side, text): (Option<SideId>, _)| format!("{} {text}", side.map_or("A side", |it| phrases.side(it)));
        aims.into_iter().map(said).collect()
    }

    fn stage(&self, state: &ClassicState) -> Stage {
        let (side, name) = match state.pending.last() {
            Some(Pending::SetUp(side)) => (Some(side.index()), "Set-up".to_owned()),
            Some(Pending::Weather | Pending::Wake(_) | Pending::Defect(_)) => (None, "Rolls".to_owned()),
            _ => (Some(self.phase(state).side.index()), Phrases::new(self).phase(self.phase(state))),
        };
        Stage { side, name }
    }

    fn scene(&self, scenario: &Scenario, state: &ClassicState, _: Option<SideId>) -> Scene {
        let ((case, prompt), name) = (prompt(self, state), |cell| self.theatre.map.name(cell));
        let mut scene = Scene {
            prompt,
            case,
            score: score(self, state),
            counts: counts(self, state),
            notes: notes(self, state),
            reserves: reserves(self, state),
            barred: objections::barred(self, state),
            ..Scene::default()
        };
        if !self.rules.victory.by_standing {
            scene.markers = control_markers(scenario, &state.holders, |_| false);
        }
        if state.outcome.is_some() {
            scene.notes.retain(|note| !note.urgent);
            return scene;
        }
        if state.pending.contains(&Pending::Lull) {
            let ([attackers, defenders], guns) = (&state.clash.parties, state.clash.guns.iter().copied());
            scene.fighters = attackers.iter().map(|it| it.0).chain(guns).map(usize::from).collect();
            scene.targets = defenders.iter().map(|it| name(it.1)).collect();
            scene.targets.dedup();
        } else if !state.forming.hexes.is_empty() {
            scene.fighters = state.forming.attackers.iter().map(|&unit| unit.into()).collect();
            scene.targets = state.forming.hexes.iter().map(|&cell| name(cell)).collect();
            scene.odds = Some(offers::odds(self, state, &state.forming));
        }
        if state.pending.is_empty() {
            scene.owed = self.bound_hexes(state).into_iter().map(name).collect();
        }
        if let Some(next) = coming_combat(self, state) {
            scene.owed = self.bound_hexes(&next).into_iter().map(name).collect();
            let text = "Will have to attack";
            let note = |unit: UnitIndex| UnitNote {
                unit: unit.into(),
                text: text.into(),
                urgent: true,
                ..UnitNote::default()
            };
            scene.notes.extend(self.bound_units(&next).map(note));
            if !scene.owed.is_empty() {
                scene.prompt += " As things stand, those marked “!” will have to fight.";
            }
        }
        scene
    }

    fn offers(&self, _: &Scenario, state: &ClassicState, actions: &[ClassicAction]) -> Vec<Offer> {
        offers::offers(self, state, actions)
    }

    fn objection(&self, _: &Scenario, state: &ClassicState, unit: usize, hex: Option<Hex>) -> Option<Objection> {
        let cell = hex.map(|hex| self.theatre.map.cell(hex)).filter(|&cell| cell != self.void());
        objections::objection(self, state, unit as UnitIndex, cell)
    }

    fn report(&self, _: &Scenario, states: [&ClassicState; 2], action: ClassicAction) -> Told {
        report::report(self, states, action)
    }
}

/// The mover's combat phase as it would start if movement ended now, in a game where contact forces a fight.
fn coming_combat(game: &Classic, state: &ClassicState) -> Option<ClassicState> {
    let phase = game.phase(state);
    if game.rules.fights.compulsory == Compulsion::None || phase.kind != PhaseKind::Move || !state.pending.is_empty() {
        return None;
    }
    let mut next = state.clone();
    game.apply(&mut next, ClassicAction::Done, &mut ());
    let is_ours =
        |next: &ClassicState| game.phase(next).kind == PhaseKind::Combat && game.phase(next).side == phase.side;
    (next.outcome.is_none() && is_ours(&next)).then_some(next)
}

/// Why the game ended.
fn ending(game: &Classic, state: &ClassicState, margin: i32) -> String {
    let (phrases, count) = (Phrases::new(game), |at| game.count(state, at));
    match [false, true].into_iter().find_map(|is_over| game.achieved(&count, state.conditions, is_over)) {
        Some(win) if win.needs.is_empty() => {
            format!("The last turn ended, which gives {} the game.", phrases.side(win.side))
        }
        Some(win) => format!("{} won because {}.", phrases.side(win.side), phrases.requirements(&win.needs)),
        None => ended_by_margin(&game.scenario, margin),
    }
}

fn prompt(game: &Classic, state: &ClassicState) -> (&'static str, String) {
    if let Some(outcome) = state.outcome {
        return ("winning", ending(game, state, outcome.margin));
    }
    let (phase, said) = (game.phase(state), |case, text: &str| (case, text.to_owned()));
    match state.pending.last() {
        Some(Pending::SetUp(_)) => said("set-up", "Pick a unit that is off the map, then the hex where it sets up."),
        Some(Pending::Close) => said("stacking", "A hex holds too many units. Pick one to eliminate."),
        Some(Pending::NextFight) => said("attacking", "Pick the hex of the attack to settle next."),
        Some(&Pending::Steps(_, steps)) => {
            ("losses", format!("{} must be lost. Pick a unit.", counted(steps as usize, "step", "steps")))
        }
        Some(Pending::Match) => {
            let owed = offers::strength(state.clash.unmatched);
            ("losses", format!("An exchange: the attackers must lose {owed} more strength. Pick a unit."))
        }
        Some(Pending::Retreat(top)) => {
            let units = unit_names(&game.scenario, game.due_retreats(state).map(|it| it.unit));
            let verb = if top.is_optional { "may" } else { "must" };
            let how = match (state.clash.pushed_from.is_empty(), state.unit(top.unit).owner == top.chooser) {
                (false, _) => ", pushed by a friend",
                (true, false) => ", by a way that the winner chooses",
                (true, true) => "",
            };
            let what = if game.due_retreats(state).nth(1).is_some() { "a unit, then its hex" } else { "the hex" };
            ("retreat", format!("{units} {verb} retreat{how}. Pick {what}."))
        }
        Some(Pending::Advance(_)) => said("advance", "The enemy’s hex is empty. You may advance into it."),
        Some(_) => said("sequence", ""),
        None if phase.kind == PhaseKind::Move => {
            let limit = phase.limit.map(|most| format!(" {} more may move.", most.saturating_sub(state.moved)));
            let case = if phase.path.is_some() { "along" } else { "moving" };
            let contact = match game.rules.fights.compulsory {
                Compulsion::None => "",
                Compulsion::Enemies | Compulsion::All => " Ending in an enemy zone of control forces a fight.",
            };
            (case, format!("Pick a unit, then where it goes. Move any or all.{}{contact}", limit.unwrap_or_default()))
        }
        None if phase.kind == PhaseKind::Combat => {
            let can_attack = |unit| game.can_attack(state, unit) && !game.targets(state, unit).is_empty();
            if !state.forming.hexes.is_empty() {
                said("attacking", "Pick more units to join this attack, or go ahead with it.")
            } else if game.dutiful_attack(state).is_some() {
                said("compulsory", "Pick a unit, then the enemy that it attacks. Those marked “!” must fight.")
            } else if state.on_map(phase.side).any(can_attack) {
                said("attacking", "Pick a unit, then the enemy that it attacks.")
            } else {
                said("attacking", "No unit has an attack left to make.")
            }
        }
        None => {
            let steps = counted(state.stock[phase.side.index()] as usize, "replacement step", "replacement steps");
            ("replacements", format!("{steps} to spend. Pick a reduced or an eliminated unit."))
        }
    }
}

/// The points, and the conditions in force.
fn score(game: &Classic, state: &ClassicState) -> Vec<ScoreRow> {
    let (rules, mut score) = (&game.rules, Vec::new());
    if !rules.victory.awards.is_empty() {
        score.extend(SIDES.map(|side| ScoreRow::new(side, "VP", game.points(state, side))));
        score.push(margin_row(&game.scenario, game.margin(state)));
    }
    let in_force = members(state.conditions).map(|at| &rules.conditions[at]);
    score.extend(in_force.map(|it| ScoreRow::new(it.side, &it.name, "")));
    score
}

/// Each count that a win, or a condition that has yet to come, waits on; and what each condition in force does.
fn counts(game: &Classic, state: &ClassicState) -> Vec<(String, String)> {
    let (phrases, rules, mut counts) = (Phrases::new(game), &game.rules, Vec::new());
    let conditions = rules.conditions.iter().enumerate().filter(|(at, _)| state.conditions >> at & 1 == 0);
    let wins = rules.victory.wins.iter().map(|win| {
        (format!("{} wins {}", phrases.side(win.side), if win.at_end { "at the end" } else { "at once" }), &win.needs)
    });
    for (what, needs) in wins.chain(conditions.map(|(_, it)| (it.name.clone(), &it.once))) {
        for &need in needs {
            let (link, test) = (if needs.len() > 1 { "only if" } else { "if" }, phrases.requirement(need));
            let now = match need {
                Requirement::Between(count, ..) => game.count(state, count).to_string(),
                Requirement::InForce(at, _) => {
                    if state.conditions >> at & 1 == 1 { "it is" } else { "it is not" }.into()
                }
            };
            counts.push((format!("{what} {link} {test}"), now));
        }
    }
    let in_force = members(state.conditions).map(|at| &rules.conditions[at]);
    counts.extend(
        in_force.map(|it| (format!("{}: {}", it.label(&game.scenario), phrases.handicap(&it.effect)), "now".into())),
    );
    counts
}

fn notes(game: &Classic, state: &ClassicState) -> Vec<UnitNote> {
    let mut notes = Vec::new();
    for (unit, it) in (0..).zip(&state.units).filter(|(_, it)| it.is == Whereabouts::OnMap) {
        let must_attack = it.has(mark::BOUND) && game.can_attack(state, unit);
        let all = [
            (it.has(mark::ASLEEP), "Waiting", Some("marker-waiting"), false, false),
            (it.has(mark::IDLE), "Takes no orders yet", None, false, false),
            (it.has(mark::UNSUPPLIED), "Out of supply", Some("marker-unsupplied"), false, false),
            (it.has(mark::ACTED), "Has acted in this phase", None, true, false),
            (must_attack && !state.forming.attackers.contains(&unit), "Must attack", None, false, true),
        ];
        notes.extend(all.into_iter().filter(|note| note.0).map(|(_, text, face, spent, urgent)| UnitNote {
            unit: unit.into(),
            text: text.to_owned(),
            face: face.map(str::to_owned),
            spent,
            urgent,
        }));
    }
    notes
}

fn reserves(game: &Classic, state: &ClassicState) -> Vec<Reserve> {
    let reserves = (0..).zip(&state.units).filter_map(|(unit, it)| {
        let (lost, text) = match (it.is, game.row(unit).arrives) {
            (Whereabouts::Due, Some(turn)) => (it.lost, format!("Enters from turn {turn}")),
            (Whereabouts::Due, None) => (it.lost, "To be set up".to_owned()),
            (Whereabouts::Eliminated, _) if game.rules.replacements[it.owner.index()].steps > 0 => {
                (it.lost - 1, "Eliminated".to_owned())
            }
            _ => return None,
        };
        Some(Reserve { unit: unit.into(), owner: it.owner.index(), lost: lost.into(), text })
    });
    reserves.collect()
}
