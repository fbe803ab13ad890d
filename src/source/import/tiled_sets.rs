//! The tilesets of a Tiled map. A missing tileset or picture loses only names.

use std::collections::BTreeMap;
use std::path::Path;

use kurbo::{Point, Vec2};
use serde_json::Value;

use super::draft::{DraftTile, left_out};
use super::tmx::{self, items, number, pair, text};
use crate::base::{Diagnostic, Log, Span, limits};
use crate::source::ReadFile;
use crate::source::decode::decode;

/// The bits of a tile's number that are not flips and turns.
pub const TILE_BITS: u32 = 0x0fff_ffff;

/// A map's tilesets, each by the number of its first tile.
pub struct Tilesets(BTreeMap<u32, Tileset>);

impl Tilesets {
    /// Those of `map`, whose files are read by `beside`.
    pub fn read(map: &Value, beside: ReadFile<'_>, span: &Span, log: &Log) -> Self {
        let read =
            |set: &Value| (number(&set["firstgid"]).unwrap_or(1.0) as u32, Tileset::read(set, beside, span, log));
        Self(items(&map["tilesets"]).iter().take(limits::ITEMS).map(read).collect())
    }

    /// What is known of the tile with this number.
    pub fn tile(&self, tile: u32) -> DraftTile {
        match self.0.range(..=tile).next_back() {
            Some((first, set)) => set.tile(tile - first),
            None => DraftTile { name: format!("tile {tile}"), clues: Vec::new() },
        }
    }

    /// The number of the first tile of the set whose file has this `stem`.
    pub fn first_of(&self, stem: &str) -> Option<u32> {
        self.0.iter().find(|(_, set)| set.stem == stem).map(|(&first, _)| first)
    }

    /// The middle of an object that shows `tile`, from the object's own x and y. It may give no `size`.
    pub fn middle(&self, tile: u32, size: Vec2) -> Point {
        let Some((_, set)) = self.0.range(..=tile).next_back() else { return Point::new(size.x / 2.0, -size.y / 2.0) };
        let size = if size == Vec2::ZERO { set.size } else { size };
        (set.offset + Vec2::new((0.5 - set.anchor.x) * size.x, (0.5 - set.anchor.y) * size.y)).to_point()
    }
}

struct Tileset {
    name: String,
    /// The name of its file, without the extension; empty if it is in the map.
    stem: String,
    /// The size of its tiles.
    size: Vec2,
    /// How far its tiles are drawn from their places.
    offset: Vec2,
    /// The point of a tile that an object's x and y give, from (0, 0) at its top left to (1, 1).
    anchor: Vec2,
    /// What is said of each tile, by its number in the set.
    clues: BTreeMap<u32, Vec<String>>,
}

impl Tileset {
    fn read(set: &Value, beside: ReadFile<'_>, span: &Span, log: &Log) -> Self {
        let source = text(&set["source"]);
        let external =
            (!source.is_empty()).then(|| external(source, beside, "tileset", &[".tsx", ".tsj"])).and_then(|loaded| {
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
        let aligned = Some(text(&set["objectalignment"])).filter(|word| !["", "unspecified"].contains(word));
        let aligned = aligned.unwrap_or("bottomleft");
        let share = |low, high| {
            if aligned.contains(low) {
                0.0
            } else if aligned.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        Self {
            name,
            stem: stem(source),
            size: pair(set, "tilewidth", "tileheight"),
            offset: pair(&set["tileoffset"], "x", "y"),
            anchor: Vec2::new(share("left", "right"), share("top", "bottom")),
            clues,
        }
    }

    fn tile(&self, tile: u32) -> DraftTile {
        let clues = self.clues.get(&tile).cloned().unwrap_or_default();
        let said = clues.first().map(|clue| format!(" \"{clue}\"")).unwrap_or_default();
        DraftTile { name: format!("tile {tile}{said} of {}", self.name), clues }
    }
}

/// The file at `source`, which is to be a `what` of Tiled's with one of these `extensions`, or XML or JSON.
///
/// Such files usually lie in a folder beside the map's, so `..` is followed; but never a path to another machine.
pub fn external(source: &str, beside: ReadFile<'_>, what: &str, extensions: &[&str]) -> Result<Value, Diagnostic> {
    let is_likely =
        extensions.iter().chain(&[".json", ".xml"]).any(|extension| source.to_lowercase().ends_with(extension));
    if !is_likely || source.starts_with(['/', '\\']) || source.contains(':') {
        return Err(Diagnostic::usage(format!("only a relative path to a {what} is followed")));
    }
    let file = tmx::parse(&decode(source, &beside(Path::new(source))?, None, &Log::default())?);
    file.ok()
        .filter(|file| file["type"] == what || file["tilewidth"].is_number())
        .ok_or_else(|| Diagnostic::usage(format!("it is not a {what}")))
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
pub fn stem(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_owned()
}
