//! Legal actions as things to click, and the odds of an attack.

use crate::base::signed;
use crate::check::wording::counted;
use crate::play::{Objection, Odds, Offer, OfferKind};
use crate::systems::classic::engine::{Classic, ClassicAction, ClassicState, Engagement, Pending, UnitIndex};
use crate::systems::classic::print::Phrases;
use crate::systems::classic::rules::{CrtBasis, GRAINS, PhaseKind, Twelfths};
use crate::systems::shared::hex::{HexId, Reach};
use crate::systems::shared::umpiring::{shift_step, unit_name, unit_names};

/// A strength in `GRAINS`, as it is written.
pub fn strength(grains: i64) -> Twelfths {
    Twelfths((grains.max(0) * 12 / GRAINS) as u32)
}

/// The label of the offer that completes an attack.
pub fn resolve_label(game: &Classic) -> &'static str {
    match game.rules.crt.dice {
        _ if game.rules.fights.declare_first => "Declare this attack",
        1 => "Roll the die",
        _ => "Roll the dice",
    }
}

/// The label of the offer that ends a phase.
pub fn done_label(game: &Classic, state: &ClassicState) -> &'static str {
    match game.phase(state).kind {
        PhaseKind::Move => "End movement",
        PhaseKind::Combat if !state.declared.is_empty() => "Settle the attacks",
        PhaseKind::Combat => "End combat",
        PhaseKind::Replace | PhaseKind::Supply | PhaseKind::Score => "End the phase",
    }
}

/// `actions`, with one offer for each unit that can join the attack at hand.
pub fn offers(game: &Classic, state: &ClassicState, actions: &[ClassicAction]) -> Vec<Offer> {
    let (name, hex) = (|unit: UnitIndex| unit_name(&game.scenario, unit), |cell| game.theatre.map.name(cell));
    let (forming, mut reach, mut reached, mut joined) = (&state.forming, Reach::default(), None, Vec::new());
    let joins = |unit| forming.hexes.iter().any(|&cell| actions.contains(&ClassicAction::Attack(unit, cell)));
    let offers = actions.iter().filter_map(|&action| {
        let offer = |kind, label: String| Offer::new(game.write_action(action), kind, label);
        let sent = |verb: &str, unit: UnitIndex, to: HexId| {
            offer(OfferKind::Move, format!("{verb} {} to {}", name(unit), hex(to))).by(unit).at(hex(to))
        };
        Some(match action {
            ClassicAction::Done => {
                let text =
                    format!("Some of {} will be eliminated.", unit_names(&game.scenario, game.overstacked(state)));
                let warning = game.overstacked(state).next().map(|_| Objection::new("stacking", text));
                Offer { warning, ..offer(OfferKind::Proceed, done_label(game, state).into()) }
            }
            ClassicAction::Place(unit, to) => sent("Bring", unit, to),
            ClassicAction::Restore(unit) => offer(OfferKind::Other, format!("Give {} a step", name(unit))).by(unit),
            ClassicAction::Move(unit, to) => {
                if reached.is_none_or(|(known, _)| known != unit) {
                    let start = game.setting_out(state, unit).ok()?;
                    game.reach(state, unit, start, &mut reach);
                    reached = Some((unit, start.points));
                }
                let part = if game.phase(state).path.is_some() { Twelfths::ONE } else { game.theatre.part };
                let spent = Twelfths(u32::from(reached?.1.saturating_sub(reach.left(to)?)) * part.0);
                let warning = (!game.has_room(state, unit, to)).then(|| {
                    let text =
                        format!("{} is full. If it holds too many as the phase ends, one is eliminated.", hex(to));
                    Objection::new("stacking", text)
                });
                let kind =
                    if state.is_zoned(state.unit(unit).owner, to) { OfferKind::Contact } else { OfferKind::Move };
                Offer { kind, badge: (spent.0 > 0).then(|| spent.to_string()), warning, ..sent("Move", unit, to) }
            }
            ClassicAction::Exit(unit, exit) => {
                let by = game.scenario.exits[usize::from(exit)].name.as_ref().map(|name| format!(", by {name}"));
                offer(OfferKind::Other, format!("Take {} off the map{}", name(unit), by.unwrap_or_default())).by(unit)
            }
            ClassicAction::Attack(unit, _) if joined.contains(&unit) => return None,
            ClassicAction::Attack(unit, cell) if forming.hexes.contains(&cell) => {
                joined.push(unit);
                offer(OfferKind::Join, format!("Add {} to the attack", name(unit))).by(unit)
            }
            // It can add that hex once it has joined.
            ClassicAction::Attack(unit, _) if joins(unit) => return None,
            ClassicAction::Attack(unit, cell) => {
                let (mut fight, enemy) = (forming.clone(), unit_names(&game.scenario, state.stack(cell)));
                let label = if fight.attackers.contains(&unit) {
                    format!("Attack {enemy} as well")
                } else {
                    fight.attackers.push(unit);
                    format!("Attack {enemy} with {}", name(unit))
                };
                fight.hexes.push(cell);
                let badge = game.appraisal_of(state, &fight).column.map(|it| game.rules.crt.heads[it].clone());
                Offer { badge, ..offer(OfferKind::Attack, label).by(unit).at(hex(cell)) }
            }
            ClassicAction::Resolve => offer(OfferKind::Proceed, resolve_label(game).into()),
            ClassicAction::Cancel => offer(OfferKind::Other, "Call off this attack".into()),
            ClassicAction::Fight(cell) => {
                let odds =
                    state.declared.iter().find(|it| it.hexes.contains(&cell)).and_then(|it| due(game, state, it));
                Offer { odds, ..offer(OfferKind::Attack, format!("Settle the attack on {}", hex(cell))).at(hex(cell)) }
            }
            ClassicAction::Lose(unit) => {
                let is_last =
                    state.pending.last() == Some(&Pending::Close) || state.unit(unit).lost + 1 == game.rule(unit).steps;
                let verb = if is_last { "Eliminate" } else { "Take a step from" };
                offer(OfferKind::Other, format!("{verb} {}", name(unit))).by(unit)
            }
            ClassicAction::Retreat(unit, to) if !game.has_room(state, unit, to) => {
                let offer = sent("Retreat", unit, to);
                Offer {
                    label: format!("{}, on to {}", offer.label, unit_names(&game.scenario, state.stack(to))),
                    ..offer
                }
            }
            ClassicAction::Retreat(unit, to) => sent("Retreat", unit, to),
            ClassicAction::Advance(unit, to) => sent("Advance", unit, to),
            ClassicAction::Stay if matches!(state.pending.last(), Some(Pending::Retreat(_))) => {
                offer(OfferKind::Proceed, "Do not retreat".into())
            }
            ClassicAction::Stay => offer(OfferKind::Proceed, "Do not advance".into()),
            ClassicAction::Die(_) | ClassicAction::Weather(_) | ClassicAction::Roll(_) => return None,
        })
    });
    offers.collect()
}

/// The odds of a declared attack with those who are still there to make it, if it will be rolled for.
fn due(game: &Classic, state: &ClassicState, declared: &Engagement) -> Option<Odds> {
    let mut begun = state.clone();
    crate::play::Game::apply(game, &mut begun, ClassicAction::Fight(declared.hexes[0]), &mut ());
    let [attackers, defenders] = &begun.clash.parties;
    let attackers = attackers.iter().map(|it| it.0).chain(begun.clash.guns.iter().copied()).collect();
    let mut fight = Engagement { attackers, hexes: defenders.iter().map(|it| it.1).collect() };
    fight.hexes.dedup();
    let is_this = fight.hexes.iter().all(|hex| declared.hexes.contains(hex));
    (is_this && begun.pending.last() == Some(&Pending::Die)).then(|| odds(game, state, &fight))
}

/// An attack, worked out.
pub fn odds(game: &Classic, state: &ClassicState, fight: &Engagement) -> Odds {
    let (it, crt, phrases) = (game.appraisal_of(state, fight), &game.rules.crt, Phrases::new(game));
    let defenders = || fight.hexes.iter().flat_map(|&hex| state.stack(hex));
    let plain: i64 = defenders().map(|unit| game.defence_of(state, unit)).sum();
    let forces = match crt.by {
        CrtBasis::Attackers => counted(fight.attackers.len(), "attacker", "attackers"),
        CrtBasis::Odds | CrtBasis::Difference => format!("{} against {}", strength(it.attack), strength(it.defence)),
    };
    let [attackers, defenders] =
        [unit_names(&game.scenario, fight.attackers.clone()), unit_names(&game.scenario, defenders())];
    let steps = [
        Some(format!("{attackers} against {defenders}.")),
        (it.defence > plain)
            .then(|| format!("The terrain makes a defence of {} into {}.", strength(plain), strength(it.defence))),
        Some(match it.base {
            Some(base) => format!("{forces} gives {}.", crt.heads[base]),
            None => format!("{forces} is worse than {}.", crt.heads[0]),
        }),
        shift_step("Terrain", -it.cover),
        shift_step("Conditions and supply", it.shift),
        (it.modifier != 0).then(|| format!("Terrain: {} to the roll.", signed(it.modifier))),
    ];
    let title = it.column.map_or("Too weak".to_owned(), |column| crt.heads[column].clone());
    let mut odds = Odds { title, steps: steps.into_iter().flatten().collect(), case: "odds", ..Odds::default() };
    for (column, total) in it.column.into_iter().flat_map(|column| crt.totals().map(move |total| (column, total))) {
        let result = &crt.results[crt.result(column, total as i32 + it.modifier)];
        odds.add(&result.code, phrases.result(result), crt.ways(total));
    }
    odds
}
