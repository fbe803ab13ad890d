//! Changes to units and their sides.

use serde_json::{Map, Value as Json, json};
use toml_edit::{InlineTable, Item, TableLike, Value};

use super::document;
use super::draft::{ScenarioDraft, fresh_id};
use crate::model::Unit;

/// Writes down every side with its colour, so that a change to one neither recolours nor leaves out another.
pub fn write_sides(draft: &mut ScenarioDraft<'_>) -> Result<(), String> {
    let written = draft.root.list("side");
    for side in &draft.scenario()?.sides {
        let table = written.iter().find(|it| it.get("id").and_then(|id| id.text()) == Some(&side.id));
        let mut fields = Map::new();
        if table.is_none() {
            fields.insert("name".to_owned(), json!(side.name));
        }
        if table.is_none_or(|table| table.get("color").is_none()) {
            fields.insert("color".to_owned(), json!(side.color.to_string()));
            draft.change("side", &side.id, &fields)?;
        }
    }
    Ok(())
}

fn unit<'a>(draft: &ScenarioDraft<'a>, id: &str) -> Result<&'a Unit, String> {
    draft.scenario()?.roster.units.iter().find(|unit| unit.id == id).ok_or_else(|| format!("there is no unit `{id}`"))
}

/// The id of a unit's row, which all its copies share.
fn row_id(unit: &Unit) -> &str {
    unit.columns.get("id").unwrap_or(&unit.id)
}

/// Whether the scenario's own file has its units as a list, and not as a table of ids.
fn is_listed(draft: &ScenarioDraft<'_>) -> bool {
    draft.document.get("unit").is_some_and(|units| units.is_array() || units.is_array_of_tables())
}

/// The place of a row in that list.
fn place(draft: &mut ScenarioDraft<'_>, unit: &Unit) -> Option<usize> {
    let rows = draft.document.get_mut("unit").map(document::tables).unwrap_or_default();
    let by_id = rows.iter().position(|row| row.get("id").and_then(Item::as_str) == Some(row_id(unit)));
    by_id.or_else(|| draft.own_place("unit", &unit.span))
}

/// The table in the scenario's own file that has the last word on a row, made if need be.
fn row<'d>(draft: &'d mut ScenarioDraft<'_>, id: &str, place: Option<usize>) -> Result<&'d mut dyn TableLike, String> {
    let lost = || format!("the row of `{id}` cannot be found");
    if !is_listed(draft) {
        return draft.table(&["unit", id])?.as_table_like_mut().ok_or_else(lost);
    }
    if place.is_none() {
        document::push(draft.table(&[])?, "unit", InlineTable::new())?;
    }
    let mut rows = draft.document.get_mut("unit").map(document::tables).unwrap_or_default();
    let row = place.filter(|&place| place < rows.len()).map(|place| rows.swap_remove(place)).or_else(|| rows.pop());
    let row = row.ok_or_else(lost)?;
    // An id that was made from the name must outlast a change of name.
    document::fill(row, "id", Some(id.into()));
    Ok(row)
}

/// A cell as an author would write it: a plain number bare, and all else in quotes.
fn cell(draft: &ScenarioDraft<'_>, column: &str, json: &Json) -> Value {
    let number = json.as_str().and_then(|text| text.parse::<i64>().ok().filter(|number| number.to_string() == text));
    number.filter(|_| column != "hex").map(Value::from).or_else(|| draft.value(json)).unwrap_or_else(|| "".into())
}

pub fn change(draft: &mut ScenarioDraft<'_>, id: &str, cells: &Map<String, Json>) -> Result<(), String> {
    let unit = unit(draft, id)?;
    let cells: Vec<_> = cells.iter().map(|(column, json)| (column, cell(draft, column, json))).collect();
    let (is_own, place) = (draft.owns(&unit.span), place(draft, unit));
    let row = row(draft, row_id(unit), place)?;
    for (column, value) in cells {
        // An empty text is needed only to empty a cell that was written elsewhere.
        document::fill(row, column, Some(value).filter(|value| !is_own || value.as_str() != Some("")));
    }
    Ok(())
}

pub fn add(draft: &mut ScenarioDraft<'_>, cells: &Map<String, Json>) -> Result<(), String> {
    let units = &draft.scenario()?.roster.units;
    let is_taken = |id: &str| {
        let is_written = draft.document.get("unit").is_some_and(|units| units.get(id).is_some());
        is_written || units.iter().any(|unit| unit.id.to_lowercase() == id)
    };
    let id = fresh_id(cells.get("name"), "unit", &is_taken);
    let cells: Vec<_> = cells.iter().map(|(column, json)| (column, cell(draft, column, json))).collect();
    let row = row(draft, &id, None)?;
    let filled = cells.into_iter().filter(|(_, value)| value.as_str() != Some(""));
    filled.for_each(|(column, value)| document::fill(row, column, Some(value)));
    Ok(())
}

pub fn remove(draft: &mut ScenarioDraft<'_>, id: &str) -> Result<(), String> {
    let unit = unit(draft, id)?;
    let (id, place) = (row_id(unit), place(draft, unit));
    if !draft.owns(&unit.span) {
        document::fill(row(draft, id, place)?, "remove", Some(true.into()));
        return Ok(());
    }
    let comments = match place.filter(|_| is_listed(draft)) {
        Some(place) => document::remove(draft.table(&[])?, "unit", place),
        None => document::remove(draft.table(&["unit"])?, id, 0),
    };
    draft.keep(&comments);
    Ok(())
}
