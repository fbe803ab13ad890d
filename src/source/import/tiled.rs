//! Tiled's hexagonal maps.

use std::sync::Arc;

use serde_json::Value;

use super::draft::MapDraft;
use super::tiled_layers::TiledLayers;
use super::tiled_sets::Tilesets;
use super::tmx::{self, text};
use crate::base::{Diagnostic, Grid, Log, Orientation, SourceText, Span, Stagger};
use crate::source::ReadFile;

/// The map in `file`, whose tilesets and templates are read by `beside`.
pub fn read(file: &Arc<SourceText>, beside: ReadFile<'_>, log: &Log) -> Option<MapDraft> {
    let (map, span) = (log.keep(tmx::parse(file))?, Span::whole(&file.name));
    let mut draft = MapDraft::new(log.keep(grid(&map).map_err(|error| error.at(Some(&span))))?, span.clone());
    let sets = Tilesets::read(&map, beside, &span, log);
    let tiles = log.keep(TiledLayers::read(&map, &sets, beside, &mut draft, log))?;
    draft.things = tiles.into_iter().map(|tile| sets.tile(tile)).collect();
    Some(draft)
}

fn grid(map: &Value) -> Result<Grid, Diagnostic> {
    let refuse = |message: &str, hint: &str| Err(Diagnostic::usage(message).with_hint(hint));
    match (text(&map["type"]), text(&map["orientation"])) {
        ("tileset", _) => return refuse("this is a Tiled tileset, not a map", "import a map that uses it"),
        ("map" | "", "hexagonal") => {}
        ("map" | "", other @ ("orthogonal" | "isometric" | "staggered" | "oblique")) => {
            return refuse(
                &format!("this is not a hex map: its orientation is `{other}`"),
                "only Tiled's hexagonal maps can be imported",
            );
        }
        ("svg", _) => {
            return refuse(
                "this is a picture, not a map or a table",
                "name it in a scenario, as a `crest` or as `map.painting`",
            );
        }
        _ => return refuse("this is not a Tiled map", "save it from Tiled as TMX or JSON"),
    }
    let orientation = if map["staggeraxis"] == "x" { Orientation::Flat } else { Orientation::Pointy };
    // Tiled counts from 0, so its odd lines are our even ones.
    let stagger = if map["staggerindex"] == "even" { Stagger::Odd } else { Stagger::Even };
    Ok(Grid { orientation, stagger, ..Grid::default() })
}
