//! Unit types, and the pieces of both armies.

use std::ops::RangeInclusive;

use super::{BattleBoard, BoardHex, TroopClass, number};
use crate::base::{Diagnostic, Log, suggest};
use crate::model::{Scenario, SideId, Unit};
use crate::source::Entry;
use crate::systems::banners::limits;

const STEPS: RangeInclusive<u8> = 1..=limits::STEPS;
const MOVE: RangeInclusive<u8> = 1..=6;
const RANGE: RangeInclusive<u8> = 2..=6;

/// How a unit moves and fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    /// On foot or mounted.
    pub class: TroopClass,
    /// The hits that eliminate it.
    pub steps: u8,
    /// Hexes in a move.
    pub movement: u8,
    /// Dice in close combat.
    pub close: u8,
    /// Dice when shooting; 0 without bows.
    pub shot: u8,
    /// How far it shoots; 0 without bows.
    pub range: u8,
}

impl Stats {
    /// A leader only rides with a unit, and has no steps or dice of his own.
    const LEADER: Self = Self { class: TroopClass::Mounted, steps: 0, movement: 0, close: 0, shot: 0, range: 0 };
}

/// A unit or a leader. Pieces are in the order of the roster.
#[derive(Clone, Copy, Debug)]
pub struct BattlePiece {
    pub side: SideId,
    /// An index into [`BattleRules::troops`](super::Rules::troops).
    pub troop: usize,
    /// Its type's values, changed by its own row.
    pub stats: Stats,
    /// The steps shown on its back; 0 if it has only one.
    pub reduced: u8,
    /// Where it sets up.
    pub start: BoardHex,
}

impl BattlePiece {
    /// Whether it is a leader, and not a unit.
    pub fn is_leader(&self) -> bool {
        self.stats.steps == 0
    }
}

/// Reads each `[troop.ID]`, in the order of the scenario's troops. One with no `class` cannot be fielded.
pub(super) fn read_troops(root: Entry<'_>, scenario: &Scenario) -> Vec<Option<Stats>> {
    let tables = root.get("troop");
    scenario.troops.iter().map(|troop| read_troop(tables?.get(&troop.id)?)).collect()
}

fn read_troop(entry: Entry<'_>) -> Option<Stats> {
    let classes = [("foot", Some(TroopClass::Foot)), ("mounted", Some(TroopClass::Mounted)), ("leader", None)];
    let class = entry.get("class").and_then(|class| class.choice(&classes));
    let dice = |key, least| number(entry, key, least..=limits::ROLL_DICE);
    let (steps, movement) = (number(entry, "steps", STEPS), number(entry, "move", MOVE));
    let (close, shot, range) = (dice("close", 1), dice("shot", 0).unwrap_or(0), number(entry, "range", RANGE));
    let Some(class) = class? else { return Some(Stats::LEADER) };
    for key in ["steps", "move", "close"].into_iter().chain((shot > 0).then_some("range")) {
        entry.need(key);
    }
    let range = if shot > 0 { range? } else { 0 };
    Some(Stats { class, steps: steps?, movement: movement?, close: close?, shot, range })
}

/// Makes a piece of each row of the unit table, and checks the set-up.
pub(super) fn muster(
    scenario: &Scenario,
    troops: &[Option<Stats>],
    field: &BattleBoard,
    log: &Log,
) -> Option<Vec<BattlePiece>> {
    let units = &scenario.roster.units;
    if let Some(extra) = units.get(limits::PIECES) {
        let hint = format!("keep to {} units and leaders in all", limits::PIECES);
        log.push(Diagnostic::error(&extra.span, format!("this battle has {} pieces", units.len())).with_hint(hint));
        return None;
    }
    // A row that the model could not read has been left out, or has lost a cell, with its own error.
    let faulty = log.failed();
    scenario.roster.insist(if faulty { &[] } else { &["side", "type", "hex"] }, log);
    let read = |unit: &Unit| {
        let (side, id, start) = (unit.side?, unit.troop.as_deref()?, field.cell(unit.hex?)?);
        let (troop, stats) = log.keep(troop_of(unit, id, scenario, troops))?;
        log.keep(piece(unit, BattlePiece { side, troop, stats, reduced: 0, start }, field))
    };
    let pieces = super::all(units.iter().map(read).collect())?;
    let mut sound = true;
    for (index, (piece, unit)) in pieces.iter().zip(units).enumerate() {
        let hex = field.name(piece.start);
        let rival = |other: &BattlePiece| other.start == piece.start && other.is_leader() == piece.is_leader();
        let host = |other: &BattlePiece| other.start == piece.start && other.side == piece.side && !other.is_leader();
        let error = if let Some(other) = pieces[..index].iter().position(rival) {
            (
                format!("`{}` and `{}` both set up in {hex}", units[other].name, unit.name),
                "a hex holds one unit and one leader: move one of them",
            )
        } else if !faulty && !pieces.iter().any(host) {
            (format!("the leader `{}` is alone in {hex}", unit.name), "give him the hex of a unit of his own side")
        } else {
            continue;
        };
        log.push(Diagnostic::error(unit.cell("hex"), error.0).with_hint(error.1));
        sound = false;
    }
    sound.then_some(pieces)
}

/// A unit's type, as its place among the scenario's troops, and that type's values.
fn troop_of(
    unit: &Unit,
    id: &str,
    scenario: &Scenario,
    troops: &[Option<Stats>],
) -> Result<(usize, Stats), Diagnostic> {
    let fielded = || troops.iter().enumerate().filter_map(|(at, stats)| Some((at, (*stats)?)));
    fielded().find(|&(at, _)| scenario.troops[at].id == id).ok_or_else(|| {
        let others = suggest(id, fielded().map(|(at, _)| &scenario.troops[at].id));
        Diagnostic::error(unit.cell("type"), format!("the type `{id}` has no values under `banners`"))
            .with_hint(format!("give `[troop.{id}]` a `class`, `steps`, `move` and `close`; or {others}"))
    })
}

/// A piece of its type, changed by its own row.
fn piece(unit: &Unit, mut piece: BattlePiece, field: &BattleBoard) -> Result<BattlePiece, Diagnostic> {
    let name = &unit.name;
    let fault = |column, message: String, hint: &str| Diagnostic::error(unit.cell(column), message).with_hint(hint);
    if !field.open.has(piece.start) {
        let message = format!("`{name}` sets up in {}, which no unit may enter", field.name(piece.start));
        return Err(fault("hex", message, "choose another hex"));
    }
    if unit.arrives.is_some() {
        return Err(fault(
            "arrives",
            format!("`{name}` cannot arrive later"),
            "under `banners` every piece starts on the board",
        ));
    }
    for column in ["steps", "close", "shot"] {
        if unit.columns.get(column).is_some_and(|text| !text.is_empty()) {
            let hint = "set steps in `strength`; for other dice, give the unit a `[troop.ID]` of its own";
            return Err(fault(column, format!("`{name}` cannot set its own `{column}`"), hint));
        }
    }
    let column = |column, given: Option<u32>, usual: u8, range: RangeInclusive<u8>| match given {
        None => Ok(usual),
        Some(_) if usual == 0 => {
            Err(fault(column, format!("`{name}` can have no `{column}`"), "leave this cell empty"))
        }
        Some(given) => u8::try_from(given).ok().filter(|given| range.contains(given)).ok_or_else(|| {
            let hint = format!("choose a whole number from {} to {}", range.start(), range.end());
            fault(column, format!("`{column}` cannot be {given}"), &hint)
        }),
    };
    let stats = &mut piece.stats;
    stats.steps = column("strength", unit.strength, stats.steps, STEPS)?;
    stats.movement = column("move", unit.movement, stats.movement, MOVE)?;
    stats.range = column("range", unit.range, stats.range, RANGE)?;
    let half = if stats.steps > 1 { stats.steps.div_ceil(2) } else { 0 };
    piece.reduced = column("reduced", unit.reduced, half, 1..=stats.steps.saturating_sub(1))?;
    Ok(piece)
}
