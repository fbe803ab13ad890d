//! Why a unit cannot do what was asked of it, and the case that says so.

use super::offers::{done_label, resolve_label};
use crate::play::{Game, Objection};
use crate::systems::classic::engine::{Classic, ClassicAction, ClassicState, Pending, UnitIndex, Whereabouts, mark};
use crate::systems::classic::rules::{PhaseKind, Twelfths};
use crate::systems::shared::hex::{HexId, Reach};
use crate::systems::shared::umpiring::{as_sentence, unit_name, unit_names};

/// The way on, by its label, where the rules bar it.
pub fn barred(game: &Classic, state: &ClassicState) -> Vec<(String, Objection)> {
    if !state.pending.is_empty() || state.outcome.is_some() {
        return Vec::new();
    }
    let (action, label, case) = match game.phase(state).kind {
        PhaseKind::Combat if state.forming.hexes.is_empty() => {
            (ClassicAction::Done, done_label(game, state), "compulsory")
        }
        PhaseKind::Combat if game.stranded(state, &state.forming).is_empty() => {
            (ClassicAction::Resolve, resolve_label(game), "odds")
        }
        PhaseKind::Combat => (ClassicAction::Resolve, resolve_label(game), "compulsory"),
        _ => (ClassicAction::Done, done_label(game, state), "arrivals"),
    };
    let objection = |why: String| (label.to_owned(), Objection::new(case, naming_defenders(game, state, &why)));
    game.allows(state, action).err().map(objection).into_iter().collect()
}

/// A refusal as a sentence, which says who is in each hex that must be attacked, since counters hide the hexes' numbers.
fn naming_defenders(game: &Classic, state: &ClassicState, why: &str) -> String {
    let (owed, sentence) = (game.bound_hexes(state), as_sentence(&game.scenario, why));
    let words = sentence.split(' ').map(|word| {
        match owed.iter().find(|&&cell| game.theatre.map.name(cell) == word.trim_end_matches([',', '.', ':', ';'])) {
            Some(&cell) => format!("{} in {word}", unit_names(&game.scenario, state.stack(cell))),
            None => word.to_owned(),
        }
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Why `unit` is offered nothing, or nothing in `cell`.
pub fn objection(game: &Classic, state: &ClassicState, unit: UnitIndex, cell: Option<HexId>) -> Option<Objection> {
    let (name, hex) = (unit_name(&game.scenario, unit), cell.map(|cell| game.theatre.map.name(cell)));
    let (case, text) = match (state.pending.last(), game.phase(state).kind) {
        (None, PhaseKind::Move) => no_move(game, state, unit, cell),
        (None, PhaseKind::Combat) => no_attack(game, state, unit, cell)?,
        (None, _) => ("replacements", format!("{name} cannot take a replacement{}.", hex.map_or("", |_| " there"))),
        (Some(Pending::SetUp(_)), _) if hex.is_none() => {
            ("set-up", format!("{name} is not one that you have yet to set up."))
        }
        (Some(Pending::Retreat(_)), _) if hex.is_none() => ("retreat", format!("{name} has no retreat to make now.")),
        (Some(Pending::Advance(_)), _) if hex.is_none() => {
            ("advance", format!("{name} cannot advance after this fight. Those that can are blue."))
        }
        (Some(Pending::Steps(..) | Pending::Match), _) => {
            ("losses", "The loss must fall on a unit that fought. Those are blue.".into())
        }
        (Some(Pending::Close), _) => {
            ("stacking", "The unit must come from a hex that holds too many. Those are blue.".into())
        }
        (Some(Pending::SetUp(_)), _) => ("set-up", format!("{name} cannot set up in {}.", hex?)),
        (Some(Pending::Retreat(_)), _) => ("retreat", format!("{name} has no route of retreat through {}.", hex?)),
        (Some(Pending::Advance(_)), _) => ("advance", format!("{name} cannot advance into {}.", hex?)),
        _ => return None,
    };
    Some(Objection::new(case, text))
}

fn no_move(game: &Classic, state: &ClassicState, unit: UnitIndex, cell: Option<HexId>) -> (&'static str, String) {
    let (name, it, phase) = (unit_name(&game.scenario, unit), state.unit(unit), game.phase(state));
    let is_zoned = it.is == Whereabouts::OnMap && state.is_zoned(it.owner, it.cell);
    let start = match game.setting_out(state, unit) {
        Ok(start) => start,
        Err(_) if it.owner != phase.side => return ("sequence", format!("{name} belongs to the other side.")),
        Err(why) => {
            let case = match () {
                () if it.is != Whereabouts::OnMap && game.row(unit).arrives.is_some() => "arrivals",
                () if it.has(mark::ASLEEP) => "waiting",
                () if it.has(mark::IDLE) => "defection",
                () if why.contains("zone of control") => "zone-effects",
                () if it.has(mark::ACTED) => "moving",
                () => "sequence",
            };
            return (case, format!("{name} {why}."));
        }
    };
    let usual = if phase.path.is_some() { "along" } else { "moving" };
    let Some(cell) = cell else {
        return match it.is {
            Whereabouts::Due => ("arrivals", format!("{name} has no free hex to enter by.")),
            _ if !start.is_fresh => (usual, format!("{name} has finished its move.")),
            _ => (if is_zoned { "zone-effects" } else { usual }, format!("{name} has nowhere that it can go.")),
        };
    };
    let hex = game.theatre.map.name(cell);
    if state.has_enemy(it.owner, cell) {
        return (
            "moving",
            format!("No unit may enter an enemy’s hex. Move next to {hex}, and attack once movement ends."),
        );
    }
    let (mut unzoned, mut reach) = (state.clone(), Reach::default());
    unzoned.cells.iter_mut().for_each(|cell| cell.zones = [0; 2]);
    game.reach(&unzoned, unit, start, &mut reach);
    let part = if phase.path.is_some() { Twelfths::ONE } else { game.theatre.part };
    let points = Twelfths(u32::from(start.points) * part.0);
    match reach.left(cell) {
        Some(_) => ("zone-effects", format!("An enemy zone of control keeps {name} from reaching {hex}.")),
        None => (usual, format!("{name} cannot reach {hex} with the movement points that it has ({points}).")),
    }
}

fn no_attack(
    game: &Classic,
    state: &ClassicState,
    unit: UnitIndex,
    cell: Option<HexId>,
) -> Option<(&'static str, String)> {
    let (name, it, forming) = (unit_name(&game.scenario, unit), state.unit(unit), &state.forming);
    let text = match cell.or(forming.hexes.first().copied()) {
        _ if it.is != Whereabouts::OnMap => format!("{name} is not on the map."),
        _ if it.owner != game.phase(state).side => match () {
            () if it.has(mark::TARGETED) => format!("{name} has been attacked in this phase already."),
            () if forming.hexes.contains(&it.cell) => format!("{name} is the target of this attack."),
            () if forming.hexes.is_empty() => format!("No unit of yours is placed to attack {name}."),
            () => {
                let refusal = |&attacker: &UnitIndex| Some((attacker, game.may_join(state, attacker, it.cell).err()?));
                let (attacker, why) = forming.attackers.iter().find_map(refusal)?;
                let whose = || format!("{} {why}", unit_name(&game.scenario, attacker));
                let why = why.strip_prefix("cannot join: ").map_or_else(whose, str::to_owned);
                format!("{name} cannot be added to this attack: {why}.")
            }
        },
        _ if it.has(mark::ACTED) => format!("{name} has had its attack for this phase."),
        _ if it.has(mark::SILENCED) => return Some(("retreat", format!("{name} was pushed, and cannot attack."))),
        _ if !game.can_attack(state, unit) => format!("{name} cannot attack in this phase."),
        Some(cell) => {
            let why = game.may_join(state, unit, cell).err()?;
            let is_far = game.is_target(state, it.owner, cell) && !game.theatre.touches(it.cell, cell);
            let case = if is_far && game.rule(unit).range > 1 { "bombard" } else { "attacking" };
            return Some((case, format!("{name} {why}.")));
        }
        None => format!("{name} has no enemy in reach that it may attack."),
    };
    Some(("attacking", text))
}
