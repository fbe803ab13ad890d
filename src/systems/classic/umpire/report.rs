//! Each action in words.

use crate::base::signed;
use crate::play::Told;
use crate::systems::classic::engine::{Classic, ClassicAction, ClassicState, Pending, UnitIndex, Whereabouts};
use crate::systems::classic::print::Phrases;
use crate::systems::classic::rules::{Casualties, PhaseKind};
use crate::systems::shared::members;
use crate::systems::shared::umpiring::{group_roll, unit_name, unit_names};

/// What `action` does in `state`, and each condition that comes into force with it.
pub fn report(game: &Classic, [state, after]: [&ClassicState; 2], action: ClassicAction) -> Told {
    let brought = members(after.conditions & !state.conditions)
        .map(|at| &game.rules.conditions[at])
        .map(|it| format!("{} came into force. {}", it.label(&game.scenario), Phrases::new(game).handicap(&it.effect)));
    let mut told = deed(game, state, action);
    let trapped = trapped(game, [state, after], action);
    if !trapped.is_empty() {
        told.text += &format!(" {} had no route of retreat.", unit_names(&game.scenario, trapped));
    }
    Told { sequel: brought.collect::<Vec<_>>().join(" "), ..told }
}

/// The units that `action` harms where it calls for retreats alone.
fn trapped(game: &Classic, [state, after]: [&ClassicState; 2], action: ClassicAction) -> Vec<UnitIndex> {
    let (crt, clash) = (&game.rules.crt, &state.clash);
    let only_retreats = match action {
        ClassicAction::Die(total) => {
            let result = &crt.results[crt.result(clash.column, i32::from(total) + clash.modifier)];
            [result.attacker, result.defender].map(|it| it.loses == Casualties::Steps(0))
        }
        ClassicAction::Retreat(..) => [true; 2],
        _ => [false; 2],
    };
    let units = clash.parties.iter().zip(only_retreats).filter(|it| it.1).flat_map(|it| it.0).map(|it| it.0);
    units.filter(|&unit| after.unit(unit).lost > state.unit(unit).lost).collect()
}

fn deed(game: &Classic, state: &ClassicState, action: ClassicAction) -> Told {
    let (scenario, crt, hex) = (&game.scenario, &game.rules.crt, |cell| game.theatre.map.name(cell));
    let name = |unit: UnitIndex| unit_name(scenario, unit);
    let moved =
        |unit: UnitIndex, deed: String| Told { movers: vec![unit.into()], ..format!("{} {deed}.", name(unit)).into() };
    match (action, state.pending.last()) {
        (ClassicAction::Place(unit, to), Some(_)) => moved(unit, format!("set up in {}", hex(to))),
        (ClassicAction::Place(unit, to), None) => moved(unit, format!("came back as a replacement, in {}", hex(to))),
        (ClassicAction::Move(unit, to), _) if state.unit(unit).is == Whereabouts::Due => {
            moved(unit, format!("came on to the map, to {}", hex(to)))
        }
        (ClassicAction::Move(unit, to), _) => {
            moved(unit, format!("moved from {} to {}", hex(state.unit(unit).cell), hex(to)))
        }
        (ClassicAction::Exit(unit, _), _) => moved(unit, format!("left the map from {}", hex(state.unit(unit).cell))),
        (ClassicAction::Resolve, _) => {
            let (fight, is_later) = (&state.forming, game.rules.fights.declare_first);
            let defenders = unit_names(scenario, fight.hexes.iter().flat_map(|&cell| state.stack(cell)));
            let is_close = |&unit: &UnitIndex| game.theatre.touches(state.unit(unit).cell, fight.hexes[0]);
            let verb = match (is_later, fight.attackers.iter().any(is_close)) {
                (true, _) => "declared an attack on",
                (false, true) => "attacked",
                (false, false) => "bombarded",
            };
            let is_idle = !is_later && game.appraisal_of(state, fight).column.is_none();
            let result = if is_idle { ", too weakly to have any effect" } else { "" };
            format!("{} {verb} {defenders}{result}.", unit_names(scenario, fight.attackers.clone())).into()
        }
        (ClassicAction::Die(total), _) => {
            let (clash, dice) = (&state.clash, if crt.dice == 1 { "die" } else { "dice" });
            let result = &crt.results[crt.result(clash.column, i32::from(total) + clash.modifier)];
            let modifier = if clash.modifier == 0 { String::new() } else { format!(" {}", signed(clash.modifier)) };
            let (column, code, meaning) = (&crt.heads[clash.column], &result.code, Phrases::new(game).result(result));
            let defenders = unit_names(scenario, clash.parties[1].iter().map(|it| it.0));
            let whom = if game.rules.fights.declare_first { format!(" on {defenders},") } else { String::new() };
            Told {
                roll: Some(format!("{column} on {defenders}: {total}{modifier}, {code}")),
                ..format!("At {column}{whom} the {dice} showed {total}{modifier} ({code}). {meaning}").into()
            }
        }
        (ClassicAction::Weather(face), _) => {
            Told { roll: Some(format!("Weather: {face}")), ..format!("The weather die showed {face}.").into() }
        }
        (ClassicAction::Roll(succeeds), Some(&Pending::Wake(at))) => {
            let group = &scenario.schedule.waiting[at];
            group_roll(&group.name, "wake", group.rolls, state.turn, succeeds)
        }
        (ClassicAction::Roll(succeeds), Some(&Pending::Defect(at))) => {
            let group = &scenario.schedule.defections[at];
            group_roll(&group.name, "change sides", group.rolls, state.turn, succeeds)
        }
        (ClassicAction::Lose(_), Some(Pending::Close)) => "A hex held too many units.".to_owned().into(),
        (ClassicAction::Retreat(unit, to), _) if !state.clash.pushed_from.is_empty() => {
            moved(unit, format!("made way, to {}", hex(to)))
        }
        (ClassicAction::Retreat(unit, to), _) => moved(unit, format!("retreated to {}", hex(to))),
        (ClassicAction::Advance(unit, to), _) => moved(unit, format!("advanced into {}", hex(to))),
        (ClassicAction::Done, _) if game.phase(state).kind == PhaseKind::Move && state.moved == 0 => {
            format!("{} moved no unit.", scenario.side(game.phase(state).side).name).into()
        }
        _ => Told::default(),
    }
}
