//! Each action in words. No card is named until it is played face up.

use super::offers::card_face;
use crate::check::wording::{counted, listed};
use crate::model::Scenario;
use crate::play::Told;
use crate::systems::banners::engine::{Battle, BattleAction, BattlePhase, OpenState};
use crate::systems::banners::rules::{Arm, Pile};
use crate::systems::shared::umpiring::unit_name;

/// What `action` does, from the table before it and after it.
pub fn report(battle: &Battle, scenario: &Scenario, [table, after]: [&OpenState; 2], action: BattleAction) -> Told {
    let (rules, side) = (&battle.rules, &scenario.side(table.active).name);
    let (name, hex) = (|unit: usize| unit_name(scenario, unit), |cell| rules.field.name(cell));
    let (unit, victim) = (table.sortie.unit, table.blow.victim);
    let moved = |piece: usize, deed: String| {
        let movers = [piece].into_iter().chain(table.leader_of(piece)).collect();
        Told { movers, ..format!("{} {deed}.", name(piece)).into() }
    };
    let inspired = |inspire: bool| if inspire { ", inspired by its leader" } else { "" };
    let is_staked = matches!(after.phase, BattlePhase::Stakes { .. });
    let card = |pile: Pile, kind: u8| &rules.deck(pile)[usize::from(kind)].name;
    let gained = after.tokens[table.active.index()].saturating_sub(table.tokens[table.active.index()]);
    let tokens = counted(gained.into(), "token", "tokens");
    let told = match action {
        BattleAction::Command(kind) => format!("The {side} played {}.", card(Pile::Command, kind)).into(),
        BattleAction::FaceDown(_) => format!("The {side} played a card face down.").into(),
        BattleAction::Dragon(kind) => format!("They played the dragon card {}.", card(Pile::Dragon, kind)).into(),
        BattleAction::Move { from, to, .. } if from == to && after.phase == BattlePhase::Attack => Told::default(),
        BattleAction::Move { from, to, .. } if from == to => {
            format!("{} stood ready in {}.", name(table.unit(from)), hex(from)).into()
        }
        BattleAction::Move { from, to, inspire } if is_staked => {
            moved(table.unit(from), format!("tried to wade from {} to {}{}", hex(from), hex(to), inspired(inspire)))
        }
        BattleAction::Move { from, to, .. } => {
            moved(table.unit(from), format!("moved from {} to {}", hex(from), hex(to)))
        }
        BattleAction::Ride(from, to) => {
            let rode = |leader| moved(leader, format!("rode to {}", name(table.unit(to))));
            table.leader_of(table.unit(from)).map(rode).unwrap_or_default()
        }
        BattleAction::Escape(to) => moved(table.blow.imperilled.into(), format!("escaped to {}", name(table.unit(to)))),
        BattleAction::Attack { target, inspire } => {
            let verb = if after.blow.arm == Arm::Shot { "shot at" } else { "attacked" };
            format!("{} {verb} {} in {}{}.", name(unit), name(table.unit(target)), hex(target), inspired(inspire))
                .into()
        }
        BattleAction::Inspire => format!("The leader inspired {}.", name(victim)).into(),
        BattleAction::Retreat(_) => Told::default(),
        BattleAction::Advance { inspire } if is_staked => {
            moved(unit, format!("tried to take the ground in {}{}", hex(table.sortie.ground), inspired(inspire)))
        }
        BattleAction::Advance { .. } => moved(unit, format!("took the ground in {}", hex(table.sortie.ground))),
        BattleAction::Roll(score) => {
            let faces =
                [(score.hits, "hit", "hits"), (score.flags, "flag", "flags"), (score.tokens, "token", "tokens")];
            let faces =
                faces.into_iter().filter(|it| it.0 > 0).map(|(count, one, many)| counted(count.into(), one, many));
            let faces = Some(listed(&faces.collect::<Vec<_>>(), usize::MAX)).filter(|faces| !faces.is_empty());
            let (faces, dice) = (faces.unwrap_or("nothing".into()), counted(table.blow.dice.into(), "die", "dice"));
            let opening = match victim == unit {
                true => format!("{} battled back, and ", name(table.unit(table.sortie.ground))),
                false => String::new(),
            };
            let ignored = match score.flags.min(battle.steadiness(table, victim)) {
                flags if flags == 0 || score.hits >= table.steps[victim] => String::new(),
                flags => format!(" {} ignored {}.", name(victim), counted(flags.into(), "flag", "flags")),
            };
            Told {
                roll: Some(format!("{dice} on {}: {faces}", name(victim))),
                ..format!("{opening}{dice} gave {faces}.{ignored}").into()
            }
        }
        BattleAction::Stakes(cut) => {
            let BattlePhase::Stakes { to, .. } = table.phase else { return Told::default() };
            let roll = Some(format!("{}, stakes: {}", name(unit), if cut { "passed" } else { "held" }));
            let told = match cut {
                true => moved(unit, format!("passed the stakes, and entered {}", hex(to))),
                false => format!("The stakes held {}.", name(unit)).into(),
            };
            Told { roll, ..told }
        }
        BattleAction::Peril(falls) => {
            let (leader, fate) = (unit_name(scenario, table.blow.imperilled), if falls { "fell" } else { "lived" });
            Told {
                roll: Some(format!("{leader}, peril: {fate}")),
                ..format!("{leader} was in peril, and {fate}.").into()
            }
        }
        BattleAction::Draw(..) if matches!(table.phase, BattlePhase::Deal(..)) => Told::default(),
        BattleAction::Draw(Pile::Dragon, _) => "They took a dragon card.".to_owned().into(),
        BattleAction::Draw(pile, _) if gained > 0 => {
            format!("The {side} drew a {} card, and took {tokens}.", pile.id()).into()
        }
        BattleAction::Draw(pile, _) => format!("The {side} drew a {} card.", pile.id()).into(),
        BattleAction::TakeTokens => format!("They took {tokens}.").into(),
        BattleAction::Pass | BattleAction::TakeDragon => Told::default(),
    };
    let card = match action {
        BattleAction::Command(kind) => Some(card_face(Pile::Command, kind)),
        BattleAction::Dragon(kind) => Some(card_face(Pile::Dragon, kind)),
        _ => None,
    };
    flooded(battle, [table, after], action, Told { card, ..told })
}

/// `told`, with what the flood does at the end of the same action kept apart from what the action did.
fn flooded(battle: &Battle, [table, after]: [&OpenState; 2], action: BattleAction, mut told: Told) -> Told {
    let ends_turn = after.phase == BattlePhase::Draw(Pile::Command) && table.phase != after.phase;
    if !(battle.rules.river.flood && ends_turn) {
        return told;
    }
    let went_to = match (action, table.phase) {
        (BattleAction::Move { to, .. } | BattleAction::Ride(_, to), _) => Some(to),
        (BattleAction::Stakes(true), BattlePhase::Stakes { to, .. }) => Some(to),
        (BattleAction::Advance { .. }, _) => Some(table.sortie.ground),
        _ => None,
    };
    told.movers.retain(|&piece| went_to.is_none_or(|to| after.cell[piece] == to));
    let is_struck = matches!(action, BattleAction::Roll(_) | BattleAction::Retreat(_));
    let struck = [Some(table.blow.victim), table.leader_of(table.blow.victim)];
    let ours = (0..battle.rules.pieces.len()).filter(|&piece| battle.side_of(piece) == table.active);
    let adrift = ours.filter(|&piece| !(is_struck && struck.contains(&Some(piece))));
    Told { carried: Some(("drifted with the flood", adrift.collect())), ..told }
}
