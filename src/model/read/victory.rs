//! The `[victory]` table: a line with grades, or bands as a game prints them.

use crate::base::{Span, limits};
use crate::model::{Band, GradeName, Scenario, SideId, VictoryScale};
use crate::source::Entry;

/// Words that mean something else under `victory.` in templates.
const RESERVED: [&str; 2] = ["line", "side"];

/// The victory table, unless it is faulty.
pub fn scale(table: Entry<'_>, scenario: &Scenario) -> Option<VictoryScale> {
    let side = table.get("side").map_or(Some(SideId(0)), |side| scenario.read_side(side));
    let (line, grades) = (table.get("line"), table.get("grades"));
    if scenario.is_shared() && line.or(grades).or(table.get("band")).is_none() {
        return None;
    }
    let (line, bands) = if table.get("band").is_some() {
        let bands: Vec<_> =
            table.list_up_to("band", limits::ITEMS).into_iter().map(|table| band(table, scenario)).collect();
        if let Some(extra) = line.or(grades) {
            return extra.reject(
                format!("`{}` cannot go with `[[victory.band]]`", extra.key()),
                "give a line with grades, or bands, not both",
            );
        }
        let mut bands: Vec<Band> = bands.into_iter().collect::<Option<_>>()?;
        bands.sort_by_key(|band| (band.from, band.to.unwrap_or(i32::MAX)));
        (None, bands)
    } else {
        let (line, distances) = (line.map_or(Some(0), margin), distances(table));
        (line, graded(side?, line?, &distances?))
    };
    if bands.is_empty() {
        return table.reject("the victory table has no results", "add `grades`, or a `[[victory.band]]`");
    }
    let (side, sides) = (side?, scenario.sides.len());
    if sides == 0 || (line.is_some() && sides != 2) {
        return table
            .reject(format!("a margin lies between two sides, but there are {sides}"), "give two `[[side]]` tables");
    }
    Some(VictoryScale { side, line, bands })
}

fn margin(entry: Entry<'_>) -> Option<i32> {
    entry.within(-limits::POINTS..=limits::POINTS)
}

fn band(table: Entry<'_>, scenario: &Scenario) -> Option<Band> {
    let name = table.required::<String>("name");
    let winner = table.get("winner").map_or(Some(None), |side| scenario.read_side(side).map(Some));
    let [from, to] = ["from", "to"].map(|key| table.get(key).map_or(Some(None), |end| margin(end).map(Some)));
    let (from, to) = (from?, to?);
    if let Some((from, to)) = from.zip(to).filter(|(from, to)| from > to) {
        return table.get("to")?.reject(
            format!("this band runs from {from} down to {to}"),
            "`from` is the lower margin, and `to` the higher",
        );
    }
    Some(Band { name: name?.as_str().into(), winner: winner?, from, to, span: table.span().clone() })
}

/// Each grade's distance beyond the line, its name and its place, nearest first.
fn distances(table: Entry<'_>) -> Option<Vec<(i32, &str, &Span)>> {
    if table.get("grades").is_none() {
        return Some(vec![(1, "victory", table.span())]);
    }
    let mut grades: Vec<(i32, &str, &Span)> = Vec::new();
    let entries = table.entries_up_to("grades", limits::ITEMS);
    for &entry in &entries {
        let (name, Some(distance)) = (entry.key(), entry.within(1..=limits::POINTS)) else { continue };
        if RESERVED.contains(&name) || !matches!(name.into(), GradeName::Named(_)) {
            entry.error(
                format!("a grade cannot be called `{name}`"),
                "choose another name; whatever falls short of the first grade is a draw",
            );
        } else if let Some((_, other, _)) = grades.iter().find(|grade| grade.0 == distance) {
            entry.error(
                format!("`{other}` and `{name}` both start at {distance}"),
                "give each grade its own distance beyond the line",
            );
        } else {
            grades.push((distance, name, entry.span()));
        }
    }
    grades.sort_by_key(|grade| grade.0);
    (grades.len() == entries.len() && table.get("grades")?.is_table()).then_some(grades)
}

fn graded(side: SideId, line: i32, grades: &[(i32, &str, &Span)]) -> Vec<Band> {
    let Some(&(nearest, _, span)) = grades.first() else { return Vec::new() };
    let band = |name, winner, from, to, span: &Span| Band { name, winner, from, to, span: span.clone() };
    let mut bands = vec![band(GradeName::Draw, None, Some(line - nearest + 1), Some(line + nearest - 1), span)];
    for (index, &(near, name, span)) in grades.iter().enumerate() {
        let far = grades.get(index + 1).map(|next| next.0 - 1);
        bands.push(band(name.into(), Some(side), Some(line + near), far.map(|far| line + far), span));
        bands.insert(0, band(name.into(), Some(side.enemy()), far.map(|far| line - far), Some(line - near), span));
    }
    bands
}
