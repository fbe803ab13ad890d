//! Why a piece cannot do what was asked of it, and the case that says so.

use crate::check::wording::counted;
use crate::model::{Scenario, SideId};
use crate::play::Objection;
use crate::systems::banners::engine::{Battle, BattlePhase, OpenState};
use crate::systems::banners::rules::{BoardHex, CardEffect, Home, NONE};
use crate::systems::shared::umpiring::unit_name;

/// Where a side's three sections are, as it sees them, and as the screen does if that differs.
pub fn sections(battle: &Battle, side: SideId) -> [&'static str; 3] {
    match battle.rules.field.homes[side.index()] == Home::Top {
        true => ["on your left (the map’s right)", "in the centre", "on your right (the map’s left)"],
        false => ["on your left", "in the centre", "on your right"],
    }
}

/// Why `piece` is offered nothing, or nothing in `cell`.
pub fn objection(
    battle: &Battle,
    scenario: &Scenario,
    table: &OpenState,
    piece: usize,
    cell: Option<BoardHex>,
) -> Option<Objection> {
    let (name, field) = (unit_name(scenario, piece), &battle.rules.field);
    let (case, text) = match table.phase {
        _ if table.cell[piece] == NONE => return None,
        BattlePhase::Order => no_order(battle, name, table, piece, cell),
        BattlePhase::Attack if battle.side_of(piece) != table.active => {
            no_attack(battle, unit_name(scenario, table.sortie.unit), table, table.cell[piece])
        }
        BattlePhase::Attack if piece == table.sortie.unit => no_attack(battle, name, table, cell?),
        BattlePhase::Attack | BattlePhase::Advance if piece != table.sortie.unit => (
            "orders",
            format!("Finish with {} before you choose the next unit.", unit_name(scenario, table.sortie.unit)),
        ),
        BattlePhase::Retreat if piece == table.blow.victim => {
            ("retreat", format!("{} is not an empty hex next to {name} and nearer its own edge.", field.name(cell?)))
        }
        BattlePhase::Command => {
            ("command", "No unit can act until you play a command card. Yours are under the map.".into())
        }
        BattlePhase::Dragon => {
            ("dragon", "No unit can act until you play a dragon card, or choose to play none.".into())
        }
        BattlePhase::Retreat => (
            "retreat",
            format!("No other unit can act until {} has retreated.", unit_name(scenario, table.blow.victim)),
        ),
        BattlePhase::Escape => {
            ("peril", "The leader must ride to a friendly unit in his reach that has no leader.".into())
        }
        BattlePhase::Answer => (
            "battle-back",
            format!("No unit can act until {} has battled back.", unit_name(scenario, table.blow.victim)),
        ),
        BattlePhase::Advance => {
            ("ground", format!("{name} can take only {}, the hex that it attacked.", field.name(table.sortie.ground)))
        }
        BattlePhase::Reward => ("draw", "Your orders for this turn are over, so no unit can act.".into()),
        _ => return None,
    };
    Some(Objection::new(case, text))
}

fn no_order(
    battle: &Battle,
    name: &str,
    table: &OpenState,
    piece: usize,
    cell: Option<BoardHex>,
) -> (&'static str, String) {
    let (rules, side, unit) = (&battle.rules, table.active, table.unit(table.cell[piece]));
    let has = |bits: u64, piece: usize| bits >> piece & 1 == 1;
    match cell.map(|cell| (cell, rules.field.name(cell))) {
        _ if battle.side_of(piece) != side => {
            ("orders", format!("{name} belongs to the other side. To attack it, first order a unit of your own."))
        }
        _ if has(table.ordered, piece) => ("orders", format!("{name} has had its order for this turn.")),
        _ if !has(battle.fitting(table, side, table.orders.only), unit) && table.free_orders == 0 => {
            ("command", format!("Your card does not order units such as {name}."))
        }
        _ if !has(battle.in_command(table), unit) => {
            let section = sections(battle, side)[rules.field.section(side, table.cell[unit])];
            ("command", format!("{name} is {section}, where you have no order to give."))
        }
        _ if piece != unit => {
            let ride = counted(rules.leaders.ride.into(), "hex", "hexes");
            ("ride", format!("{name} can ride only to a friendly unit with no leader, within {ride}."))
        }
        Some((cell, hex)) if table.held[side.enemy().index()].has(cell) => {
            ("orders", format!("To attack {hex}, first move {name} or order it where it stands."))
        }
        Some((cell, hex)) if table.occupied().has(cell) => ("move", format!("{hex} holds a unit already.")),
        Some((cell, hex)) if !rules.field.open.has(cell) => ("terrain", format!("No unit may enter {hex}.")),
        Some((cell, hex)) => {
            let hexes = rules.pieces[unit].stats.movement + table.boost[side.index()][CardEffect::Move];
            if rules.field.distance(table.cell[unit], cell) > hexes {
                ("move", format!("{name} moves {} at most.", counted(hexes.into(), "hex", "hexes")))
            } else {
                ("terrain", format!("Terrain or other units stop {name} before it reaches {hex}."))
            }
        }
        None => ("orders", format!("{name} can take no order now.")),
    }
}

fn no_attack(battle: &Battle, name: &str, table: &OpenState, cell: BoardHex) -> (&'static str, String) {
    let (field, unit) = (&battle.rules.field, table.sortie.unit);
    let (from, enemies, hex) = (table.cell[unit], table.held[table.active.enemy().index()], field.name(cell));
    let range = battle.longest_blow(table, unit);
    match () {
        () if !enemies.has(cell) => ("orders", format!("{name} can move no more. Pick an enemy, or do not attack.")),
        () if battle.rules.pieces[unit].stats.shot == 0 => ("close", format!("{name} is not next to {hex}.")),
        () if table.sortie.bonus => ("bonus", "A bonus combat must be close combat.".to_owned()),
        () if !(field.next_to(from) & enemies).is_empty() => {
            ("shooting", format!("{name} cannot shoot while an enemy is next to it."))
        }
        () if field.distance(from, cell) > range => {
            ("shooting", format!("{name} shoots {} at most.", counted(range.into(), "hex", "hexes")))
        }
        () => ("shooting", format!("{name} has no sight of {hex}.")),
    }
}
