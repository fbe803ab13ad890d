//! Why a unit cannot do what was asked of it, and the case that says so.

use crate::check::wording::counted;
use crate::play::Objection;
use crate::systems::margin::engine::{Fate, HexId, Margin, MarginAction, MarginPhase, MarginState, Reach, UnitId};
use crate::systems::shared::hex::Start;
use crate::systems::shared::umpiring::{as_sentence, unit_name};

/// Why `unit` is offered nothing, or nothing in `cell`.
pub fn objection(game: &Margin, state: &MarginState, unit: UnitId, cell: Option<HexId>) -> Option<Objection> {
    let cell = cell.filter(|&cell| cell != game.ground.void);
    let (name, it) = (unit_name(&game.scenario, unit), state.unit(unit));
    match (state.phase, cell) {
        (MarginPhase::Move, Some(cell)) if game.may_activate(state, unit) => unreached(game, state, unit, cell),
        (MarginPhase::Move, _) if it.owner == state.side && it.fate == Fate::Pending => {
            let text = match game.piece(unit).arrives {
                turn if turn > state.turn => format!("{name} cannot enter before turn {turn}."),
                _ => format!("{name} has no free hex to enter by."),
            };
            Some(Objection::new("arrivals", text))
        }
        (MarginPhase::Move, _) => {
            let why = game.judge(state, MarginAction::Move(unit, it.cell)).err()?;
            let case = match () {
                () if it.owner == state.side && it.asleep => "waiting",
                () if it.owner == state.side && it.idle => "defection",
                () => "activations",
            };
            Some(Objection::new(case, as_sentence(&game.scenario, &why)))
        }
        (MarginPhase::Attack | MarginPhase::Join, _) => no_attack(game, state, unit, cell),
        (MarginPhase::Retreat, Some(cell)) if unit == state.fight.target => {
            let why = "it must be an empty hex next to it, that it could enter, and in no enemy zone of control";
            Some(Objection::new("retreat", format!("{name} cannot retreat to {}: {why}.", game.ground.name(cell))))
        }
        (MarginPhase::Retreat, _) => {
            let defender = unit_name(&game.scenario, state.fight.target);
            Some(Objection::new("retreat", format!("No other unit may act until {defender} has retreated.")))
        }
        (MarginPhase::Advance, _) => {
            let (lead, hex) = (unit_name(&game.scenario, state.fight.lead?), game.ground.name(state.fight.cell));
            Some(Objection::new("advance", format!("Only the lead, {lead}, may advance, and only into {hex}.")))
        }
        _ => None,
    }
}

fn unreached(game: &Margin, state: &MarginState, unit: UnitId, cell: HexId) -> Option<Objection> {
    game.judge(state, MarginAction::Move(unit, cell)).err()?;
    let (name, hex, movement) = (unit_name(&game.scenario, unit), game.ground.name(cell), game.piece(unit).movement);
    let is_within = |movement: u8| {
        let mut reach = Reach::default();
        reach.set_out(&game.ground.costs, Start { cell: state.unit(unit).cell, movement, escapes: None });
        reach.spread(&game.ground.costs, |_| false);
        reach.left(cell).is_some()
    };
    let points = counted(movement.into(), "movement point", "movement points");
    let (case, text) = match state.side_at(cell) {
        Some(side) if side != state.side => (
            "stacking",
            format!("No unit may enter an enemy’s hex. Move next to {hex}, and attack once movement ends."),
        ),
        Some(_) => ("stacking", format!("{hex} is occupied, and a move must end in an empty hex.")),
        None if movement == 0 => ("fixed", format!("{name} has no movement points.")),
        None if !game.ground.tile(cell).land => ("stacking", format!("No unit may enter {hex}.")),
        None if state.unit(unit).fate == Fate::Pending => {
            ("arrivals", format!("{name} cannot reach {hex} from its entry hex, with {points}."))
        }
        None if is_within(movement) => {
            ("zone-effects", format!("An enemy zone of control stops {name} before it reaches {hex}."))
        }
        None => ("moving", format!("{name} has {points}, which is not enough to reach {hex}.")),
    };
    Some(Objection::new(case, text))
}

fn no_attack(game: &Margin, state: &MarginState, unit: UnitId, cell: Option<HexId>) -> Option<Objection> {
    let (name, it) = (unit_name(&game.scenario, unit), state.unit(unit));
    let open = (state.phase == MarginPhase::Join).then_some(state.fight.target);
    let (case, text) = match cell.and_then(|cell| state.occupant(cell)).or(open) {
        _ if it.owner != state.side && it.fought => ("attacking", format!("{name} has been attacked already.")),
        _ if it.owner != state.side && open.is_some() => ("attacking", "Settle this attack before the next.".into()),
        _ if it.owner != state.side && game.attackers(state, unit).next().is_some() => {
            ("odds", format!("No attack on {name} can reach {}.", game.rules.combat.columns[0]))
        }
        _ if it.owner != state.side => ("attacking", format!("No activated unit is placed to attack {name}.")),
        _ if !it.activated => ("activations", format!("{name} was not activated in this turn, so it cannot attack.")),
        _ if it.fought => ("attacking", format!("{name} has had its attack for this turn.")),
        Some(target) => {
            let why = game.judge(state, MarginAction::Attack(unit, target)).err()?;
            let to = state.unit(target).cell;
            let (range, distance) = (u32::from(game.piece(unit).range), game.ground.distance(it.cell, to));
            let case = match game.approach(state, unit, it.cell, to) {
                Some(_) if game.is_target(state, target) => "odds",
                None if range > 1 && distance > range => "guns",
                None if range > 1 => "file",
                _ => "attacking",
            };
            (case, as_sentence(&game.scenario, &why))
        }
        None if cell.is_some() => ("attacking", "Movement is over: pick an enemy unit to attack.".into()),
        None => ("attacking", format!("{name} has no enemy in reach that it may attack.")),
    };
    Some(Objection::new(case, text))
}
