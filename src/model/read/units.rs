//! Reads the rows of the unit table as units.

use std::collections::BTreeSet;

use super::schedule;
use super::sides::distinct;
use crate::base::{Color, Diagnostic, Hex, Log, Mm, limits, slug, suggest};
use crate::model::{Board, CounterShape, Kind, Scenario, SideId, Unit};
use crate::source::{Entry, Row, SheetCell};

/// The widths that a counter may have, in millimetres.
pub const COUNTER_SIZES: std::ops::RangeInclusive<f64> = 8.0..=80.0;
/// The columns that are numbers where they can be.
const FACTORS: [&str; 4] = ["strength", "reduced", "move", "range"];
/// What is summed over all units, and the most of each.
const TOTALS: [(&str, usize); 4] = [
    ("there are too many counters", limits::COUNTERS),
    ("the units' total strength is too great", limits::TOTAL_STRENGTH as usize),
    ("the unit table has too many cells", limits::SHEET_CELLS),
    ("the unit table has too many bytes of text", limits::SHEET_BYTES),
];

/// Adds a unit for each counter that `rows` ask for.
pub fn read(root: Entry<'_>, rows: &[Row], free_form: bool, scenario: &mut Scenario) {
    let log = root.log();
    if free_form {
        add_troops(root, rows, scenario);
    }
    let mut ids: BTreeSet<String> = rows.iter().filter_map(|row| row.text("id")).map(str::to_owned).collect();
    let (mut units, mut totals) = (Vec::new(), [0; 4]);
    for row in rows {
        let count = row.get("count").map_or(Some(1), |cell| cell.within("count", 0..=limits::COUNTERS as u32, log));
        let (Some(unit), Some(count)) = (unit(row, scenario, !free_form, log), count) else { continue };
        let bytes = unit.columns.values().map(String::len).sum();
        let each = [1, unit.strength.unwrap_or(0) as usize, unit.columns.len(), bytes];
        totals = std::array::from_fn(|index| totals[index] + each[index] * count as usize);
        if let Some(((message, limit), _)) = TOTALS.into_iter().zip(totals).find(|((_, limit), total)| total > limit) {
            log.push(Diagnostic::error(unit.cell("count"), message).with_hint(format!("the limit is {limit}")));
            break;
        }
        // The first keeps the row's id, and the others are numbered from 2.
        let spare = (2..).map(|number| format!("{}-{number}", unit.id)).filter(|id| ids.insert(id.clone()));
        let copies: Vec<Unit> =
            spare.take((count as usize).saturating_sub(1)).map(|id| Unit { id, ..unit.clone() }).collect();
        units.extend((count > 0).then_some(unit).into_iter().chain(copies));
    }
    scenario.roster.units = units;
}

/// Where the author writes the rules, any word in the `type` column is a kind of troops.
fn add_troops(root: Entry<'_>, rows: &[Row], scenario: &mut Scenario) {
    let defined = scenario.troops.len();
    for (id, cell) in distinct(root, rows, "type", limits::ITEMS) {
        if scenario.troops.iter().any(|troop| slug(&troop.id, "") == id || slug(&troop.name, "") == id) {
            continue;
        }
        if let Some(near) = scenario.troops[..defined].iter().find(|troop| strsim::osa_distance(&troop.id, &id) <= 1) {
            let warning = Diagnostic::warning(&cell.span, format!("unknown type `{}`", cell.text));
            root.log().push(warning.with_hint(format!("did you mean `{}`?", near.id)));
        }
        scenario.troops.push(Kind { name: cell.text.clone(), look: id.clone(), id, ..Kind::default() });
    }
}

/// The unit in `row`, unless a cell of it is faulty. If it `is_played`, its factors are numbers whatever their format.
fn unit(row: &Row, scenario: &Scenario, is_played: bool, log: &Log) -> Option<Unit> {
    let name = row.text("name");
    let sides = scenario.sides.iter().map(|side| (&side.id, &side.name));
    let side = optional(row, "side", |cell| pick(cell, "side", sides, log));
    let troops = scenario.troops.iter().map(|troop| (&troop.id, &troop.name));
    let troop = optional(row, "type", |cell| pick(cell, "type", troops, log));
    let contingents = scenario.roster.contingents.iter().map(|it| (&it.id, &it.name));
    let contingent = optional(row, "contingent", |cell| pick(cell, "contingent", contingents, log));
    let figure = |cell: &SheetCell| if is_played { cell.number() } else { cell.whole() };
    let [strength, reduced, movement, range] = FACTORS.map(|column| number(row, column, &figure, log));
    let hex =
        scenario.board.as_ref().map_or(Some(None), |board| optional(row, "hex", |cell| hex(cell, board, name, log)));
    let arrives = optional(row, "arrives", |cell| arrival(cell, scenario, log));
    let size = size(row, log);
    for column in ["color", "stripe", "back_color", "back_stripe"] {
        parses::<Color>(row, column, "a colour", log);
    }
    parses::<CounterShape>(row, "shape", "a shape", log);
    let (id, troop) = (row.text("id")?, troop?.map(|index| &scenario.troops[index]));
    Some(Unit {
        id: id.to_owned(),
        side: side?.map(|index| SideId(index as u8)),
        name: name.or(troop.map(|troop| troop.name.as_str())).unwrap_or(id).to_owned(),
        troop: troop.map(|troop| troop.id.clone()),
        strength: strength?,
        reduced: reduced?,
        movement: movement?,
        range: range?,
        hex: hex?,
        arrives: arrives?,
        group: row.text("group").map(str::to_owned),
        contingent: contingent?,
        size: size?,
        columns: row.cells.iter().map(|(column, cell)| (column.clone(), printed(column, cell, &figure))).collect(),
        span: row.span.clone(),
        cells: row.places(),
    })
}

/// Notes an error unless the cell is blank or reads as `what`.
fn parses<T: std::str::FromStr<Err = String>>(row: &Row, column: &str, what: &str, log: &Log) {
    if let Some((cell, hint)) = row.get(column).and_then(|cell| Some((cell, cell.text.parse::<T>().err()?))) {
        cell.reject::<()>(format!("`{}` is not {what}", cell.text), hint, log);
    }
}

/// A cell's text, with a factor that a spreadsheet wrote as `4.0` put back to `4`. Plain digits, as in `04`, stay.
fn printed(column: &str, cell: &SheetCell, figure: &dyn Fn(&SheetCell) -> Option<u32>) -> String {
    let bare = column.strip_prefix("back_").unwrap_or(column);
    let is_number = FACTORS.contains(&bare) || ["attack", "defence", "defense", "defend", "steps"].contains(&bare);
    let is_plain = cell.text.bytes().all(|byte| byte.is_ascii_digit());
    figure(cell)
        .filter(|&number| (column == "arrives" || (is_number && !is_plain)) && number < u32::MAX)
        .map_or_else(|| cell.text.clone(), |number| number.to_string())
}

/// `Some(None)` for a blank cell, and `None` for a faulty one.
fn optional<T>(row: &Row, column: &str, read: impl FnOnce(&SheetCell) -> Option<T>) -> Option<Option<T>> {
    row.get(column).map_or(Some(None), |cell| read(cell).map(Some))
}

/// Which of `known`, each an id and a name, the cell gives either of. Case and punctuation do not matter.
fn pick<'k>(
    cell: &SheetCell,
    what: &str,
    known: impl Iterator<Item = (&'k String, &'k String)> + Clone,
    log: &Log,
) -> Option<usize> {
    known.clone().position(|(id, _)| *id == cell.text).or_else(|| {
        let wanted = slug(&cell.text, &cell.text);
        let by_id = known.clone().position(|(id, _)| slug(id, id) == wanted);
        by_id.or_else(|| known.clone().position(|(_, name)| slug(name, name) == wanted)).or_else(|| {
            cell.reject(format!("unknown {what} `{}`", cell.text), suggest(&cell.text, known.map(|(id, _)| id)), log)
        })
    })
}

/// A factor. One that is not a whole number, such as `4-6-5` or `(2)`, stays text for the counter to print.
fn number(row: &Row, column: &str, figure: &dyn Fn(&SheetCell) -> Option<u32>, log: &Log) -> Option<Option<u32>> {
    match row.get(column).filter(|cell| figure(cell).is_some()) {
        Some(cell) => cell.within(column, 0..=limits::POINTS.unsigned_abs(), log).map(Some),
        None => Some(None),
    }
}

/// The turn that a cell names.
pub(super) fn arrival(cell: &SheetCell, scenario: &Scenario, log: &Log) -> Option<u32> {
    let text = cell.number().map_or_else(|| cell.text.clone(), |turn| turn.to_string());
    log.keep(schedule::turn(&text, scenario.schedule.turns, &cell.span))
}

/// The hex on land that a cell names.
pub(super) fn hex(cell: &SheetCell, board: &Board, unit: Option<&str>, log: &Log) -> Option<Hex> {
    let grid = &board.grid;
    // A spreadsheet takes 0404 for the number 404.
    let width = 2 * grid.numbering.digits((grid.cols, grid.rows));
    let padded = cell.number().filter(|_| !grid.numbering.lettered).map(|number| format!("{number:0width$}"));
    let name = padded.filter(|name| grid.parse(name).is_some_and(|hex| board.terrain(hex).is_some()));
    let hex = log.keep(board.find_hex(name.as_ref().unwrap_or(&cell.text), &cell.span))?;
    if board.terrain(hex)?.water {
        let message = format!("`{}` stands in water at `{}`", unit.unwrap_or("this unit"), grid.name(hex));
        return cell.reject(message, "choose a hex on land", log);
    }
    Some(hex)
}

/// The counter's width. Many tables use `size` for a battalion or a brigade, which stays text.
fn size(row: &Row, log: &Log) -> Option<Option<Mm>> {
    let Some((cell, size)) = row.get("size").and_then(|cell| Some((cell, cell.text.parse::<Mm>().ok()?))) else {
        return Some(None);
    };
    let hint = format!("choose a length from {}mm to {}mm", COUNTER_SIZES.start(), COUNTER_SIZES.end());
    if COUNTER_SIZES.contains(&size.0) {
        Some(Some(size))
    } else {
        cell.reject(format!("`size` cannot be {}", cell.text), hint, log)
    }
}
