//! The sides, and the contingents within them.

use std::collections::BTreeMap;

use super::ids::identified;
use super::schedule::{Length, by_turn};
use crate::base::{Color, limits, slug};
use crate::model::{Contingent, Side};
use crate::source::{Entry, Row, SheetCell};

/// The colours of sides that name none, each after the word that asks for it.
const COLORS: [(&str, Color); 10] = [
    ("red", Color::rgb(0xb5, 0x33, 0x2e)),
    ("blue", Color::rgb(0x2b, 0x5c, 0x9e)),
    ("green", Color::rgb(0x4a, 0x74, 0x3f)),
    ("yellow", Color::rgb(0xe0, 0xb5, 0x3c)),
    ("grey", Color::rgb(0xa5, 0xa9, 0xad)),
    ("purple", Color::rgb(0x6b, 0x45, 0x86)),
    ("orange", Color::rgb(0xe0, 0x85, 0x35)),
    ("brown", Color::rgb(0x75, 0x52, 0x35)),
    ("black", Color::rgb(0x2a, 0x2a, 0x2c)),
    ("white", Color::rgb(0xf1, 0xed, 0xe2)),
];

/// Each `[[side]]`, and then those that only the unit table names, if there is no other or the author writes the rules.
pub fn sides(root: Entry<'_>, length: &Length<'_>, rows: &[Row], free_form: bool) -> Vec<Side> {
    let is_open = root.get("side").is_none() || free_form;
    let named = if is_open { distinct(root, rows, "side", limits::SIDES) } else { Vec::new() };
    let mut sides = identified(root, "side", limits::SIDES, |table, id| {
        let color: Option<Color> = table.optional("color");
        let spelt = named.iter().find(|(other, _)| *other == id).map_or(&id, |(_, cell)| &cell.text);
        let name: String = table.optional("name").unwrap_or_else(|| spelt.clone());
        let side = Side {
            adjective: table.optional("adjective").unwrap_or_else(|| name.clone()),
            name,
            color: Color::WHITE,
            crest: table.optional("crest"),
            activations: table.get("activations").map(|entry| activations(entry, length)).unwrap_or_default(),
            span: table.span().clone(),
            id,
        };
        Some((side, color))
    });
    let written: Vec<String> =
        sides.iter().flat_map(|(side, _)| [&side.id, &side.name].map(|it| slug(it, it))).collect();
    // One that is a letter off a written side is likelier a slip, and is reported at its row.
    let is_new =
        |id: &String| written.iter().all(|other| strsim::osa_distance(id, other) > usize::from(other.len() > 2));
    for (id, cell) in named.into_iter().filter(|(id, _)| is_new(id)).take(limits::SIDES.saturating_sub(sides.len())) {
        let (name, span) = (cell.text.clone(), cell.span.clone());
        let (adjective, activations) = (name.clone(), BTreeMap::new());
        sides.push((Side { id, name, adjective, color: Color::WHITE, crest: None, activations, span }, None));
    }
    for (side, color) in &mut sides {
        let id = side.id.replace("gray", "grey");
        *color = color.or_else(|| {
            COLORS.iter().find(|(word, _)| id.split('-').any(|part| part == *word)).map(|(_, color)| *color)
        });
    }
    let taken: Vec<Color> = sides.iter().filter_map(|(_, color)| *color).collect();
    let mut spare = COLORS.iter().map(|(_, color)| *color).filter(|color| !taken.contains(color)).cycle();
    sides
        .into_iter()
        .map(|(side, color)| Side { color: color.or_else(|| spare.next()).unwrap_or(Color::WHITE), ..side })
        .collect()
}

fn activations(entry: Entry<'_>, length: &Length<'_>) -> BTreeMap<u32, u32> {
    let count = |entry: Entry<'_>| entry.within(0..=limits::COUNTERS as u32);
    if !entry.is_table() {
        return count(entry).map(|count| (1, count)).into_iter().collect();
    }
    let counts = by_turn(entry, length, count);
    if counts.len() == entry.entries().len() && !counts.contains_key(&1) {
        entry.error("`activations` says nothing of turn 1", "start it with `1 = …`");
    }
    counts
}

/// Each `[[contingent]]`; where there are none, those that the unit table names.
pub fn contingents(root: Entry<'_>, rows: &[Row]) -> Vec<Contingent> {
    if root.get("contingent").is_none() {
        let plain =
            |(id, cell): (String, &SheetCell)| Contingent { id, name: cell.text.clone(), color: None, crest: None };
        return distinct(root, rows, "contingent", limits::ITEMS).into_iter().map(plain).collect();
    }
    identified(root, "contingent", limits::ITEMS, |table, id| {
        let name = table.optional("name").unwrap_or_else(|| id.clone());
        Some(Contingent { id, name, color: table.optional("color"), crest: table.optional("crest") })
    })
}

/// The first cell with each different value in `column`, and an id for it; no more than `most`.
pub fn distinct<'r>(root: Entry<'_>, rows: &'r [Row], column: &str, most: usize) -> Vec<(String, &'r SheetCell)> {
    let mut found: Vec<(String, &SheetCell)> = Vec::new();
    for cell in rows.iter().filter_map(|row| row.get(column)) {
        let id = slug(&cell.text, &cell.text);
        if found.iter().all(|(known, _)| *known != id) {
            if found.len() == most {
                cell.reject::<()>(
                    format!("the `{column}` column has too many different values"),
                    format!("the limit is {most}"),
                    root.log(),
                );
                break;
            }
            found.push((id, cell));
        }
    }
    found
}
