//! Legal actions as things to click, and the odds of each roll.

use std::cmp::Ordering;

use crate::base::signed;
use crate::check::wording::counted;
use crate::model::Scenario;
use crate::play::{Game, Objection, Odds, Offer, OfferKind};
use crate::systems::banners::engine::{Battle, BattleAction, BattlePhase, BattleState, OpenState};
use crate::systems::banners::rules::{Arm, HexSet, Pile};
use crate::systems::shared::members;
use crate::systems::shared::umpiring::unit_name;

/// A card, as a hand shows it.
pub fn card_face(pile: Pile, kind: u8) -> String {
    format!("{}/{kind}", pile.id())
}

/// One legal decision.
pub fn offer(battle: &Battle, scenario: &Scenario, state: &BattleState, action: BattleAction) -> Option<Offer> {
    let (rules, table) = (&battle.rules, &state.table);
    let (name, hex) = (|unit: usize| unit_name(scenario, unit), |cell| rules.field.name(cell));
    let offer = |kind, label: String| Offer::new(action.write(rules), kind, label);
    let card = |pile: Pile, kind: u8, how: String| {
        let label = format!("Play {}{how}", rules.deck(pile)[usize::from(kind)].name);
        Offer { card: Some(card_face(pile, kind)), ..offer(OfferKind::Other, label) }
    };
    let tokens = |count: u8| counted(count.into(), "token", "tokens");
    let inspired = |inspire: bool| match inspire {
        true => format!(", inspired for {}", tokens(rules.leaders.inspire_cost)),
        false => String::new(),
    };
    let (unit, victim) = (table.sortie.unit, table.blow.victim);
    let offer = match action {
        BattleAction::Pass => {
            let label = match table.phase {
                BattlePhase::Dragon => "Play no dragon card",
                BattlePhase::Order => "Give no more orders",
                BattlePhase::Attack => "Do not attack",
                BattlePhase::Answer => "Battle back",
                _ => "Do not take the ground",
            };
            offer(OfferKind::Proceed, label.into())
        }
        BattleAction::Command(kind) => Offer { kind: OfferKind::Proceed, ..card(Pile::Command, kind, String::new()) },
        BattleAction::FaceDown(kind) => {
            let orders = counted(rules.hand.face_down.into(), "unit", "units");
            card(Pile::Command, kind, format!(" face down, to order any {orders}"))
        }
        BattleAction::Dragon(kind) => {
            let cost = rules.deck(Pile::Dragon)[usize::from(kind)].cost;
            Offer { kind: OfferKind::Proceed, ..card(Pile::Dragon, kind, format!(", for {}", tokens(cost))) }
        }
        BattleAction::Move { from, to, .. } if from == to => {
            offer(OfferKind::Other, format!("Order {} where it stands", name(table.unit(from)))).by(table.unit(from))
        }
        BattleAction::Move { from, to, inspire } => {
            let label = format!("Move {} to {}{}", name(table.unit(from)), hex(to), inspired(inspire));
            let (field, way) = (&rules.field, rules.field.open - table.occupied());
            let hexes = (1..u8::MAX).find(|&hexes| field.spread(HexSet::only(from), hexes, way, field.stop).has(to));
            Offer {
                badge: hexes.map(|it| it.to_string()),
                ..offer(OfferKind::Move, label).by(table.unit(from)).at(hex(to))
            }
        }
        BattleAction::Ride(from, to) => {
            let leader = table.leader_of(table.unit(from))?;
            offer(OfferKind::Move, format!("Send {} to {}", name(leader), name(table.unit(to)))).by(leader).at(hex(to))
        }
        BattleAction::Escape(to) => {
            let leader = usize::from(table.blow.imperilled);
            offer(OfferKind::Move, format!("Send {} to {}", name(leader), name(table.unit(to)))).by(leader).at(hex(to))
        }
        BattleAction::Attack { target, inspire } => {
            let verb = if battle.sortie_targets(table).0 == Arm::Shot { "Shoot at" } else { "Attack" };
            let label = format!("{verb} {}{}", name(table.unit(target)), inspired(inspire));
            offer(OfferKind::Attack, label).by(unit).at(hex(target))
        }
        BattleAction::Inspire => offer(OfferKind::Other, format!("Battle back{}", inspired(true))),
        BattleAction::Retreat(to) => {
            offer(OfferKind::Move, format!("Retreat {} to {}", name(victim), hex(to))).by(victim).at(hex(to))
        }
        BattleAction::Advance { inspire } => {
            let to = hex(table.sortie.ground);
            offer(OfferKind::Move, format!("Take the ground in {to}{}", inspired(inspire))).by(unit).at(to)
        }
        BattleAction::TakeTokens => offer(OfferKind::Other, format!("Take {}", tokens(rules.hand.income))),
        BattleAction::TakeDragon => offer(OfferKind::Other, "Take a dragon card".into()),
        BattleAction::Draw(..) | BattleAction::Roll(_) | BattleAction::Stakes(_) | BattleAction::Peril(_) => {
            return None;
        }
    };
    let mut after = state.clone();
    battle.apply(&mut after, action, &mut ());
    let odds = odds(battle, scenario, table, &after);
    let badge = odds
        .as_ref()
        .filter(|_| offer.kind == OfferKind::Attack)
        .map(|odds| odds.title.clone())
        .or(offer.badge.clone());
    if offer.card.is_none() {
        return Some(Offer { odds, badge, ..offer });
    }
    let enables: Vec<usize> = members(battle.in_command(&after.table)).collect();
    let is_wasted = enables.is_empty() && matches!(action, BattleAction::Command(_));
    let warning = is_wasted
        .then(|| Objection::new("face-down", "This card orders none of your units. You can play it face down."));
    Some(Offer { enables, warning, ..offer })
}

/// The roll that `state` waits for, if it is a blow or a try at the stakes. `before` is the table one action earlier.
fn odds(battle: &Battle, scenario: &Scenario, before: &OpenState, state: &BattleState) -> Option<Odds> {
    let (rules, table, blow) = (&battle.rules, &state.table, state.table.blow);
    let unit = if before.phase == BattlePhase::Answer { before.blow.victim } else { table.sortie.unit };
    let (cell, stats) = (table.cell[unit], &rules.pieces[unit].stats);
    let (dice, arm, own, case) = match table.phase {
        BattlePhase::Stakes { dice, .. } => (dice, Arm::Close, battle.stakes_dice(table, unit), "stakes"),
        BattlePhase::Roll if unit != table.sortie.unit => {
            (blow.dice, blow.arm, battle.answer_dice(table, unit), "dice")
        }
        BattlePhase::Roll => {
            (blow.dice, blow.arm, battle.attack_dice(table, unit, cell, blow.arm, table.sortie.moved), "dice")
        }
        _ => return None,
    };
    let is_blow = table.phase == BattlePhase::Roll;
    let base = i32::from(if arm == Arm::Shot { stats.shot } else { rules.close_dice(stats, cell) });
    let moved = if arm == Arm::Shot && table.sortie.moved { -i32::from(rules.combat.moved_shot) } else { 0 };
    let side = battle.side_of(unit).index();
    let leader = if table.tokens[side] < before.tokens[side] { rules.leaders.inspire_dice.into() } else { 0 };
    let ground = if is_blow { rules.field.at(table.cell[blow.victim]).against[arm as usize].into() } else { 0 };
    let limited = if arm == Arm::Close && base < stats.close.into() { ", the most that its ground allows" } else { "" };
    let mut steps =
        vec![format!("{} has {}{limited}.", unit_name(scenario, unit), counted(base as usize, "die", "dice"))];
    let changes =
        [("Moving", moved), ("Cards", own - base - moved), ("Its leader", leader), ("The target’s ground", ground)];
    steps.extend(changes.into_iter().filter(|it| it.1 != 0).map(|(why, dice)| format!("{why}: {}.", signed(dice))));
    let rolled = counted(dice.into(), "die", "dice");
    match i32::from(dice).cmp(&(own + leader + ground)) {
        Ordering::Greater => steps.push(format!("A roll never has fewer than {rolled}.")),
        Ordering::Less => steps.push(format!("A roll never has more than {rolled}.")),
        Ordering::Equal => {}
    }
    let ignored = if is_blow { battle.steadiness(table, blow.victim) } else { 0 };
    let target = unit_name(scenario, blow.victim);
    steps.extend((ignored > 0).then(|| format!("{target} ignores {}.", counted(ignored.into(), "flag", "flags"))));

    let (mut odds, mut results) = (Odds { title: rolled, steps, case, ..Odds::default() }, Vec::new());
    battle.chances(state, &mut results);
    for (result, ways) in results {
        let meaning = match result {
            BattleAction::Roll(score) if score.hits >= table.steps[blow.victim] => "Eliminated".to_owned(),
            BattleAction::Roll(score) => match (counted(score.hits.into(), "hit", "hits"), score.flags > ignored) {
                (_, false) if score.hits == 0 => "No effect".to_owned(),
                (_, true) if score.hits == 0 => "Must retreat".to_owned(),
                (hits, false) => hits,
                (hits, true) => format!("{hits}, and must retreat"),
            },
            BattleAction::Stakes(true) => "It passes the stakes".to_owned(),
            _ => "The stakes hold it".to_owned(),
        };
        odds.add("", meaning, ways);
    }
    Some(odds)
}
