//! Legal actions as things to click, and the odds of an attack.

use crate::play::{Odds, Offer, OfferKind};
use crate::systems::margin::engine::{Fate, Margin, MarginAction, MarginPhase, MarginState, Reach};
use crate::systems::shared::umpiring::{shift_step, unit_name};
use crate::systems::shared::{CombatResult, effect_word};

/// The label of the offer that settles an attack.
pub const ROLL: &str = "Roll the die";

/// `actions`, less all but the first way for each unit to leave by each exit.
pub fn offers(game: &Margin, state: &MarginState, actions: &[MarginAction]) -> Vec<Offer> {
    let (name, hex) = (|unit: u16| unit_name(&game.scenario, unit), |cell| game.ground.name(cell));
    let (mut reach, mut reached, mut leaving) = (Reach::default(), None, None);
    let offers = actions.iter().filter_map(|&action| {
        let offer = |kind, label: String| Offer::new(game.write_action(action), kind, label);
        Some(match action {
            MarginAction::Move(unit, to) if state.unit(unit).fate == Fate::Fielded && state.unit(unit).cell == to => {
                offer(OfferKind::Other, format!("Activate {} where it stands", name(unit))).by(unit)
            }
            MarginAction::Move(unit, to) => {
                if reached.replace(unit) != Some(unit) {
                    game.find_reach(state, unit, &mut reach);
                }
                let cost = game.piece(unit).movement.saturating_sub(reach.left(to)?);
                let kind = if state.zoned(to, state.side.enemy()) { OfferKind::Contact } else { OfferKind::Move };
                let offer = offer(kind, format!("Move {} to {}", name(unit), hex(to)));
                Offer { badge: Some(cost.to_string()), ..offer.by(unit).at(hex(to)) }
            }
            MarginAction::Leave(unit, exit, from) if leaving.replace((unit, exit)) != Some((unit, exit)) => {
                offer(OfferKind::Other, format!("Take {} off the map, from {}", name(unit), hex(from))).by(unit)
            }
            MarginAction::Done if state.phase == MarginPhase::Move => offer(OfferKind::Proceed, "End movement".into()),
            MarginAction::Done => offer(OfferKind::Proceed, "End combat".into()),
            MarginAction::Attack(unit, _) if state.phase == MarginPhase::Join => {
                offer(OfferKind::Join, format!("Add {} to the attack", name(unit))).by(unit)
            }
            MarginAction::Attack(unit, target) => {
                let mut opened = state.clone();
                game.perform(&mut opened, action, &mut ());
                let badge = game.declared(&opened).map(|it| game.rules.combat.columns[it.column].to_string());
                let offer = offer(OfferKind::Attack, format!("Attack {} with {}", name(target), name(unit)));
                Offer { badge, ..offer.by(unit).at(hex(state.unit(target).cell)) }
            }
            MarginAction::Resolve => offer(OfferKind::Proceed, ROLL.into()),
            MarginAction::Retreat(to) => {
                let unit = state.fight.target;
                offer(OfferKind::Move, format!("Retreat {} to {}", name(unit), hex(to))).by(unit).at(hex(to))
            }
            MarginAction::Advance(true) => {
                let (unit, to) = (state.fight.lead?, hex(state.fight.cell));
                offer(OfferKind::Move, format!("Advance {} to {to}", name(unit))).by(unit).at(to)
            }
            MarginAction::Advance(false) => offer(OfferKind::Proceed, "Do not advance".into()),
            MarginAction::Leave(..) | MarginAction::Roll(_) | MarginAction::Die(_) => return None,
        })
    });
    offers.collect()
}

/// A result's code and its meaning, as the play aids print them.
pub fn result_words(game: &Margin, result: CombatResult) -> [String; 2] {
    ["code", "effect"].map(|kind| game.scenario.words.say(&format!("margin.{kind}_{}", effect_word(result))))
}

/// The attack that has been declared so far.
pub fn odds(game: &Margin, state: &MarginState) -> Odds {
    let (table, fight) = (&game.rules.combat, state.fight);
    let Some(it) = game.declared(state) else {
        let (attack, defence) = (fight.assault.strength, state.unit(fight.target).strength);
        let short =
            format!("{attack} against {defence} does not reach {} once the ground is counted.", table.columns[0]);
        return Odds { title: "Too weak".to_owned(), steps: vec![short], case: "odds", ..Odds::default() };
    };
    let doubled = if it.doubled { ", the defender being doubled," } else { "" };
    let steps = [
        Some(format!("{} against {}{doubled} gives {}.", it.attack, it.defence, table.columns[it.base])),
        shift_step("The defender’s terrain", -(it.terrain_cover as i32)),
        shift_step("The hexside", -(it.hexside_cover as i32)),
        shift_step("Exposed ground", it.flank as i32),
        Some(fight.lead.map_or("Fire alone has no lead, and risks nothing.".to_owned(), |lead| {
            format!("The lead is {}.", unit_name(&game.scenario, lead))
        })),
    ];
    let (title, steps) = (table.columns[it.column].to_string(), steps.into_iter().flatten().collect());
    let mut odds = Odds { title, steps, case: "odds", ..Odds::default() };
    for die in 1..=table.rows.len() as u32 {
        let [code, meaning] = result_words(game, table.effect(it.column, die));
        odds.add(&code, meaning, 1);
    }
    odds
}
