//! Changes to the map's grid.

use toml_edit::Value;

use super::document;
use super::draft::ScenarioDraft;
use crate::base::limits;
use crate::source::Entry;

/// The terrain of a hex that is added.
const PLAIN: &str = "clear";

fn grid<'a>(draft: &ScenarioDraft<'a>) -> &'a str {
    draft.root.get("map").and_then(|map| map.get("grid")).and_then(Entry::text).unwrap_or("")
}

/// The legend's mark for `terrain`, which is added if it has none.
fn mark(draft: &mut ScenarioDraft<'_>, terrain: &str) -> Result<char, String> {
    let legend = draft.root.get("map").and_then(|map| map.get("legend")).map(Entry::entries).unwrap_or_default();
    let marks: Vec<(char, &str)> = legend.into_iter().filter_map(|it| it.key().parse().ok().zip(it.text())).collect();
    if let Some(&(mark, _)) = marks.iter().find(|(_, meant)| *meant == terrain) {
        return Ok(mark);
    }
    let natural = (terrain == PLAIN).then_some('.').into_iter().chain(terrain.chars().take(1));
    let capital = terrain.chars().take(1).flat_map(char::to_uppercase);
    let mut spare = natural.chain(capital).chain(terrain.chars().chain('0'..).filter(|c| c.is_alphanumeric()));
    let mark = spare.find(|mark| marks.iter().all(|(taken, _)| taken != mark)).ok_or("the legend is full")?;
    document::set(draft.table(&["map", "legend"])?, &mark.to_string(), Some(terrain.into()));
    Ok(mark)
}

fn put_grid(draft: &mut ScenarioDraft<'_>, text: String) -> Result<(), String> {
    document::set(draft.table(&["map"])?, "grid", Some(Value::from(text)));
    Ok(())
}

/// Gives `hexes` this terrain. The grid keeps its spaces.
pub fn paint(draft: &mut ScenarioDraft<'_>, hexes: &[String], terrain: &str) -> Result<(), String> {
    let board = draft.scenario()?.board.as_ref().ok_or("there is no map")?;
    let mut is_painted = vec![false; board.grid.count()];
    for name in hexes {
        let index = board.grid.parse(name).and_then(|hex| board.grid.index(hex));
        is_painted[index.ok_or_else(|| format!("the map has no hex `{name}`"))?] = true;
    }
    let (mark, mut cells) = (mark(draft, terrain)?, is_painted.into_iter());
    let painted =
        grid(draft).chars().map(|old| if !old.is_whitespace() && cells.next() == Some(true) { mark } else { old });
    put_grid(draft, painted.collect())
}

pub fn resize(draft: &mut ScenarioDraft<'_>, columns: usize, rows: usize) -> Result<(), String> {
    if [columns, rows].iter().any(|side| !(1..=limits::MAP_SIDE).contains(side)) {
        return Err(format!("a map has from 1 to {} columns and rows", limits::MAP_SIDE));
    }
    let old = grid(draft).lines().map(|line| line.chars().filter(|c| !c.is_whitespace()).collect::<Vec<_>>());
    let (old, plain): (Vec<_>, _) = (old.filter(|row| !row.is_empty()).collect(), mark(draft, PLAIN)?);
    let line = |row: usize| {
        let marks = (0..columns).map(|column| old.get(row).and_then(|it| it.get(column)).unwrap_or(&plain).to_string());
        marks.collect::<Vec<_>>().join(" ") + "\n"
    };
    put_grid(draft, (0..rows).map(line).collect())
}
