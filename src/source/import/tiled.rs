//! Tiled's hexagonal maps: their grid and tilesets. A missing tileset or picture loses only names.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::draft::{DraftTile, MapDraft, left_out};
use super::tiled_layers::TiledLayers;
use super::tmx::{self, items, number, text};
use crate::base::{Diagnostic, Grid, Log, Orientation, SourceText, Span, Stagger, limits};
use crate::source::decode::decode;
use crate::source::read_named;

/// The map in `file`, whose tilesets are named from `folder`.
pub fn read(file: &Arc<SourceText>, folder: &Path, log: &Log) -> Option<MapDraft> {
    let (map, span) = (log.keep(tmx::parse(file))?, Span::whole(&file.name));
    let mut draft = MapDraft::new(log.keep(grid(&map).map_err(|error| error.at(Some(&span))))?, span.clone());
    let tiles = log.keep(TiledLayers::read(&map, &mut draft, log))?;
    let sets = items(&map["tilesets"]).iter().take(limits::ITEMS);
    let sets: BTreeMap<u32, Tileset> = sets
        .map(|set| (number(&set["firstgid"]).unwrap_or(1.0) as u32, Tileset::read(set, folder, &span, log)))
        .collect();
    let thing = |tile: u32| match sets.range(..=tile).next_back() {
        Some((first, set)) => set.thing(tile - first),
        None => DraftTile { name: format!("tile {tile}"), clues: Vec::new() },
    };
    draft.things = tiles.into_iter().map(thing).collect();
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

struct Tileset {
    name: String,
    /// What is said of each tile, by its number in the set.
    clues: BTreeMap<u32, Vec<String>>,
}

impl Tileset {
    fn read(set: &Value, folder: &Path, span: &Span, log: &Log) -> Self {
        let source = text(&set["source"]);
        let external = (!source.is_empty()).then(|| external(source, folder)).and_then(|loaded| {
            let hint = "the map is whole without it, but its terrain cannot be guessed";
            loaded
                .map_err(|why| {
                    left_out(format!("the names in the tileset `{source}`: {}", why.message()), hint, span, log)
                })
                .ok()
        });
        let set = external.as_ref().unwrap_or(set);
        let tile = |tile: &Value| {
            let mut clues: Vec<String> = ["class", "type"].iter().map(|key| text(&tile[key]).to_owned()).collect();
            property_clues(&tile["properties"], &mut clues);
            clues.push(stem(text(&tile["image"])));
            clues.retain(|clue| !clue.is_empty());
            Some((number(&tile["id"])? as u32, clues))
        };
        let name = set["name"].as_str().map_or_else(|| stem(source), str::to_owned);
        let mut clues: BTreeMap<u32, Vec<String>> = items(&set["tiles"]).iter().filter_map(tile).collect();
        for (tile, terrain) in terrains(set) {
            clues.entry(tile).or_default().push(terrain.to_owned());
        }
        Self { name, clues }
    }

    fn thing(&self, tile: u32) -> DraftTile {
        let clues = self.clues.get(&tile).cloned().unwrap_or_default();
        let said = clues.first().map(|clue| format!(" \"{clue}\"")).unwrap_or_default();
        DraftTile { name: format!("tile {tile}{said} of {}", self.name), clues }
    }
}

/// Tilesets usually lie in a folder beside the map's, so `..` is followed; but only to a tileset, and never to another machine.
fn external(source: &str, folder: &Path) -> Result<Value, Diagnostic> {
    let is_tileset =
        [".tsx", ".tsj", ".json", ".xml"].iter().any(|extension| source.to_lowercase().ends_with(extension));
    if !is_tileset || source.starts_with(['/', '\\']) || source.contains(':') {
        return Err(Diagnostic::usage("only a relative path to a tileset is followed"));
    }
    let set = tmx::parse(&decode(source, &read_named(&folder.join(source))?, None, &Log::default())?);
    set.ok()
        .filter(|set| set["type"] == "tileset" || set["tilewidth"].is_number())
        .ok_or_else(|| Diagnostic::usage("it is not a tileset"))
}

/// Each tile that a terrain set holds, with the name of the terrain that covers most of it.
fn terrains(set: &Value) -> Vec<(u32, &str)> {
    let mut found = Vec::new();
    for group in items(&set["wangsets"]) {
        for tile in items(&group["wangtiles"]) {
            let name = commonest(&tile["wangid"], 1.0, &group["colors"]).map(|color| text(&color["name"]));
            // A set of one terrain often names only itself.
            let name = name
                .map(|name| if name.is_empty() && group["colors"][1].is_null() { text(&group["name"]) } else { name });
            found.extend(number(&tile["tileid"]).zip(name));
        }
    }
    // Before Tiled 1.5, a tile gave the terrain at each of its corners.
    for tile in items(&set["tiles"]) {
        let name = commonest(&tile["terrain"], 0.0, &set["terrains"]).map(|terrain| text(&terrain["name"]));
        found.extend(number(&tile["id"]).zip(name));
    }
    found.into_iter().filter(|(_, name)| !name.is_empty()).map(|(tile, name)| (tile as u32, name)).collect()
}

/// The one of `kinds`, counted from `first`, that most of a tile's corners and edges have. XML parts them by commas.
fn commonest<'a>(places: &Value, first: f64, kinds: &'a Value) -> Option<&'a Value> {
    const PLACES: usize = 8;
    let listed = text(places).split(',').map(|place| number(&place.into())).chain(items(places).iter().map(number));
    let places: Vec<f64> = listed.flatten().take(PLACES).filter(|&place| place >= first).collect();
    let most = places.iter().rev().max_by_key(|place| places.iter().filter(|other| other == place).count())?;
    items(kinds).get((most - first) as usize)
}

/// The texts among a tile's properties, and the names of those that are true.
fn property_clues(value: &Value, clues: &mut Vec<String>) {
    match value {
        Value::Array(properties) => {
            for property in properties {
                let value = &property["value"];
                property_clues(if *value == true || *value == "true" { &property["name"] } else { value }, clues);
                property_clues(&property["properties"], clues);
            }
        }
        Value::Object(fields) => fields.values().for_each(|field| property_clues(field, clues)),
        Value::String(text) if text != "false" && number(value).is_none() => clues.push(text.clone()),
        _ => {}
    }
}

/// A path's last part, without its extension.
fn stem(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_owned()
}
