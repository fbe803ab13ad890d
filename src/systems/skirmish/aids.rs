//! Markers and rulers.

use std::collections::BTreeMap;

use super::catalogue::UnitCatalogue;
use super::layers::IncludedTables;
use super::unit::{Order, ProfiledUnit};
use crate::base::{Color, Mm, limits};
use crate::parts::Ruler;
use crate::source::{Entry, Formula};

/// One side of a marker.
#[derive(Clone, Debug)]
pub struct MarkerFace {
    pub name: String,
    pub symbol: String,
    /// A large number or word.
    pub value: Option<String>,
    pub color: Option<Color>,
}

/// A `[marker.ID]`.
#[derive(Clone, Debug)]
pub struct Marker {
    pub id: String,
    pub count: u32,
    pub front: MarkerFace,
    /// Whatever its `back` does not say is as on the front.
    pub back: MarkerFace,
}

/// Reads every `[marker.ID]`.
pub fn markers(root: &IncludedTables<'_>) -> Vec<Marker> {
    let marker = |table: &IncludedTables<'_>| {
        let front = MarkerFace {
            name: table.name(),
            symbol: table.optional("symbol").unwrap_or_default(),
            value: table.get("value").and_then(Entry::shown),
            color: table.optional("color"),
        };
        let back = IncludedTables::new(table.get("back"));
        let back = MarkerFace {
            name: back.optional("name").unwrap_or_else(|| front.name.clone()),
            symbol: back.optional("symbol").unwrap_or_else(|| front.symbol.clone()),
            value: back.get("value").and_then(Entry::shown).or_else(|| front.value.clone()),
            color: back.optional("color").or(front.color),
        };
        let count = table.get("count").and_then(|count| count.within(1..=(limits::COUNTERS / limits::ITEMS) as u32));
        Marker { id: table.id().to_owned(), count: count.unwrap_or(1), front, back }
    };
    root.named("marker").iter().map(marker).collect()
}

/// Reads every `[ruler.ID]`. Its distances are inches, and may be worked out from a `unit`'s stats.
pub fn rulers(root: &IncludedTables<'_>, catalogue: &UnitCatalogue) -> Vec<Ruler> {
    root.named("ruler").iter().filter_map(|table| ruler(table, catalogue)).collect()
}

fn ruler(table: &IncludedTables<'_>, catalogue: &UnitCatalogue) -> Option<Ruler> {
    let mut values = catalogue.constant_values();
    let unit = table.get("unit").and_then(|unit| Order::read(unit, catalogue));
    values.extend(unit.into_iter().flat_map(|order| ProfiledUnit::new(order, catalogue, &BTreeMap::new()).values()));
    let inches = |entry: Entry<'_>, most: f64| {
        let find = |name: &str| values.get(name).map(|&value| value as f64);
        let inches = entry.log().keep(entry.read::<Formula>()?.value(find, || values.keys().cloned().collect()))?;
        let off = || entry.reject(format!("{inches} inches is off the ruler"), format!("choose from 0 to {most}"));
        Some(inches).filter(|inches| (0.0..=most).contains(inches)).or_else(off)
    };
    let length =
        table.need("inches").and_then(|entry| inches(entry, limits::RULER_INCHES.into())).map(|it| it.ceil().max(1.0));
    let band = |band: Entry<'_>| {
        let at =
            |entry| inches(entry, length.unwrap_or(limits::RULER_INCHES.into())).map(|inches| Mm(inches * Mm::INCH.0));
        let (name, from, to) = (band.required("name"), band.need("from").and_then(at), band.get("to").and_then(at));
        let (from, to) = (from?, to.or(from)?);
        if to < from {
            return band.reject("this band ends before it starts", "let `to` be `from` or more");
        }
        Some((from, to, name?))
    };
    let bands = table.get("bands").map(Entry::items).unwrap_or_default().into_iter().filter_map(band).collect();
    Some(Ruler { title: table.name(), bands, inches: length? as u32 })
}
