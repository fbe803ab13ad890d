//! Each action in words.

use super::offers::result_words;
use crate::play::Told;
use crate::systems::margin::engine::{Fate, Margin, MarginAction, MarginPhase, MarginState};
use crate::systems::shared::CombatResult;
use crate::systems::shared::umpiring::{group_roll, unit_name};

/// What `action` does in `state`.
pub fn report(game: &Margin, [state, after]: [&MarginState; 2], action: MarginAction) -> Told {
    let (scenario, hex) = (&game.scenario, |cell| game.ground.name(cell));
    let name = |unit: u16| unit_name(scenario, unit);
    let moved =
        |unit: u16, deed: String| Told { movers: vec![unit.into()], ..format!("{} {deed}.", name(unit)).into() };
    match (action, state.phase) {
        (MarginAction::Roll(succeeds), MarginPhase::Roll(at)) => {
            let (group, schedule) = (&game.groups[at], &scenario.schedule);
            let (name, deed) = match group.defection {
                Some(at) => (&schedule.defections[at].name, "change sides"),
                None => (&schedule.waiting[at - schedule.defections.len()].name, "wake"),
            };
            group_roll(name, deed, group.rolls, state.turn, succeeds)
        }
        (MarginAction::Move(unit, to), _) => match *state.unit(unit) {
            it if it.fate == Fate::Pending => moved(unit, format!("came on to the map, to {}", hex(to))),
            it if it.cell == to => moved(unit, format!("stood ready in {}", hex(to))),
            it => moved(unit, format!("moved from {} to {}", hex(it.cell), hex(to))),
        },
        (MarginAction::Leave(unit, _, from), _) => moved(unit, format!("left the map from {}", hex(from))),
        (MarginAction::Attack(unit, _), MarginPhase::Join) => format!("{} joined the attack.", name(unit)).into(),
        (MarginAction::Attack(unit, target), _) => {
            format!("{} attacked {} in {}.", name(unit), name(target), hex(state.unit(target).cell)).into()
        }
        (MarginAction::Die(die), MarginPhase::Die(column)) => {
            let (result, target) = (game.rules.combat.effect(column, die.into()), state.fight.target);
            let [code, mut meaning] = result_words(game, result);
            let must_retreat = result == CombatResult::Retreat
                || (result == CombatResult::DefenderLoss && !state.unit(target).reduced && after.unit(target).reduced);
            if must_retreat && game.retreats(state, target).next().is_none() {
                meaning += " It had nowhere to go.";
            }
            let column = game.rules.combat.columns[column];
            Told {
                roll: Some(format!("{column} on {}: {die}, {code}", name(state.fight.target))),
                ..format!("At {column} the die showed {die} ({code}). {meaning}").into()
            }
        }
        (MarginAction::Retreat(to), _) => moved(state.fight.target, format!("retreated to {}", hex(to))),
        (MarginAction::Advance(true), _) => {
            let advanced = |lead| moved(lead, format!("advanced into {}", hex(state.fight.cell)));
            state.fight.lead.map(advanced).unwrap_or_default()
        }
        (MarginAction::Done, MarginPhase::Move) if state.activated.is_empty() => {
            format!("{} activated no unit.", scenario.side(state.side).name).into()
        }
        _ => Told::default(),
    }
}
