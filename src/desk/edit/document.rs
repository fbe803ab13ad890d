//! Tables and lists in a TOML document, whichever way their author wrote them.

use serde_json::Value as Json;
use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Table, TableLike, Value};

/// The item at `keys` under `root`, if there is one.
pub fn find<'i>(root: &'i mut Item, keys: &[&str]) -> Option<&'i mut Item> {
    keys.iter().try_fold(root, |item, key| item.as_table_like_mut()?.get_mut(key))
}

/// The table at `keys` under `root`. It is made, in the manner of the table round it, if there is none.
pub fn table<'i>(root: &'i mut Item, keys: &[&str]) -> Result<&'i mut Item, String> {
    keys.iter().try_fold(root, |item, &key| {
        let is_inline = item.is_inline_table();
        let outer = item.as_table_like_mut().ok_or_else(|| format!("what holds `{key}` is not a table"))?;
        if !outer.contains_key(key) {
            let mut headed = Table::new();
            headed.set_implicit(true);
            outer.insert(key, if is_inline { Item::Value(InlineTable::new().into()) } else { Item::Table(headed) });
        }
        outer.get_mut(key).filter(|inner| inner.is_table_like()).ok_or_else(|| format!("`{key}` is not a table"))
    })
}

/// Sets `key` in the table `item`, or with `None` takes it out. The comment beside an old value stays.
pub fn set(item: &mut Item, key: &str, value: Option<Value>) {
    if let Some(table) = item.as_table_like_mut() {
        fill(table, key, value);
    }
}

/// As [`set`], in any kind of table.
pub fn fill(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let is_new = !table.contains_key(key);
    // In a table on one line, the space before the closing brace belongs to the last value.
    if let Some(last) = table.iter_mut().last().and_then(|(_, last)| last.as_value_mut()).filter(|_| is_new)
        && last.decor().suffix().and_then(|it| it.as_str()) == Some(" ")
    {
        let prefix = last.decor().prefix().cloned();
        last.decor_mut().clear();
        prefix.into_iter().for_each(|prefix| last.decor_mut().set_prefix(prefix));
    }
    match value {
        Some(value) => crate::kit::rewrite::put(table, key, value),
        None => drop(table.remove(key)),
    }
}

/// The tables of a list. One table by itself is a list of one.
pub fn tables(list: &mut Item) -> Vec<&mut dyn TableLike> {
    match list {
        Item::ArrayOfTables(tables) => tables.iter_mut().map(|it| it as &mut dyn TableLike).collect(),
        Item::Value(Value::Array(items)) => {
            items.iter_mut().filter_map(|it| Some(it.as_inline_table_mut()? as &mut dyn TableLike)).collect()
        }
        one => one.as_table_like_mut().into_iter().collect(),
    }
}

/// Adds `new` to the list called `key` in the table `outer`.
pub fn push(outer: &mut Item, key: &str, new: InlineTable) -> Result<(), String> {
    let is_inline = outer.is_inline_table();
    let outer = outer.as_table_like_mut().ok_or_else(|| format!("what holds `{key}` is not a table"))?;
    if !outer.contains_key(key) {
        outer.insert(key, if is_inline { Item::Value(Array::new().into()) } else { ArrayOfTables::new().into() });
    }
    let list = outer.get_mut(key).ok_or_else(|| format!("`{key}` cannot be made"))?;
    match list {
        Item::Table(one) => *list = ArrayOfTables::from_iter([one.clone()]).into(),
        Item::Value(one @ Value::InlineTable(_)) => *one = Array::from_iter([one.clone()]).into(),
        _ => {}
    }
    match list {
        Item::ArrayOfTables(tables) => tables.push(new.into_table()),
        Item::Value(Value::Array(items)) => {
            // A list with a line for each item gets another line.
            let lead = items.iter().last().and_then(|last| last.decor().prefix()?.as_str());
            match lead.and_then(|lead| Some(lead.rsplit_once('\n')?.1.to_owned())) {
                Some(indent) => items.push_formatted(Value::from(new).decorated(format!("\n{indent}"), "")),
                None => items.push(new),
            }
        }
        _ => return Err(format!("`{key}` is not a list")),
    }
    Ok(())
}

/// Takes the item at `index` out of the list called `key` in `outer`. Gives the comments above it that found no new place.
pub fn remove(outer: &mut Item, key: &str, index: usize) -> String {
    let Some(outer) = outer.as_table_like_mut() else { return String::new() };
    match outer.get_mut(key) {
        Some(Item::ArrayOfTables(tables)) if index < tables.len() => {
            let above = comments(&tables.remove(index));
            match tables.get_mut(index).filter(|_| !above.is_empty()) {
                Some(next) => {
                    let lead = format!("{above}{}", comments(next));
                    next.decor_mut().set_prefix(lead);
                    String::new()
                }
                None => above,
            }
        }
        Some(Item::Value(Value::Array(items))) if index < items.len() => {
            items.remove(index);
            String::new()
        }
        _ => outer.remove(key).as_ref().and_then(Item::as_table).map(comments).unwrap_or_default(),
    }
}

/// The lines above a table, if any is a comment.
pub fn comments(table: &Table) -> String {
    table.decor().prefix().and_then(|it| it.as_str()).filter(|lead| lead.contains('#')).unwrap_or("").to_owned()
}

/// `json` as TOML; `None` for `null`.
pub fn value(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map(Value::from).or_else(|| number.as_f64().map(Value::from))?,
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().filter_map(value).collect::<Array>().into(),
        Json::Object(fields) => {
            fields.iter().filter_map(|(key, it)| Some((key.as_str(), value(it)?))).collect::<InlineTable>().into()
        }
    })
}
