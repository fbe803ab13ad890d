//! The layers of a Tiled map: tiles in every encoding, and objects as names and lines.

use std::collections::BTreeMap;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use kurbo::{Point, Vec2};
use serde_json::Value;

use super::draft::{DraftLine, MapDraft, hex_at, left_out};
use super::meaning::{EDGES, PATHS, meaning};
use super::tiled_geometry::TiledGeometry;
use super::tiled_objects::{ObjectReader, ObjectShape};
use super::tiled_sets::{TILE_BITS, Tilesets};
use super::tmx::{items, number, pair, text};
use crate::base::{Diagnostic, Hex, Log, Span, limits};
use crate::source::ReadFile;

/// Reads layers into a draft.
pub struct TiledLayers<'a> {
    map: &'a Value,
    draft: &'a mut MapDraft,
    geometry: TiledGeometry,
    objects: ObjectReader<'a>,
    span: &'a Span,
    log: &'a Log,
    /// Each tile's place among the draft's things.
    tiles: BTreeMap<u32, usize>,
    /// The bytes that may still be unpacked.
    room: usize,
    /// The hexes of all lines so far.
    steps: usize,
}

impl TiledLayers<'_> {
    /// Fills `draft` from `map`, and gives the number of the tile that each of its things is to be.
    pub fn read(
        map: &Value,
        sets: &Tilesets,
        beside: ReadFile<'_>,
        draft: &mut MapDraft,
        log: &Log,
    ) -> Result<Vec<u32>, Diagnostic> {
        let (span, geometry) = (&draft.span.clone(), TiledGeometry::new(map, &draft.grid));
        let objects = ObjectReader { sets, beside, span, log, templates: BTreeMap::new() };
        let (tiles, room) = (BTreeMap::new(), limits::UNPACKED_BYTES);
        let mut layers = TiledLayers { map, draft, geometry, objects, span, log, tiles, room, steps: 0 };
        // The lowest tiles are the ground, and all else lands where it is drawn over them.
        layers.group(map, -ground_offset(map).unwrap_or_default())?;
        let mut tiles: Vec<(u32, usize)> = layers.tiles.into_iter().collect();
        tiles.sort_by_key(|&(_, place)| place);
        Ok(tiles.into_iter().map(|(tile, _)| tile).collect())
    }

    fn group(&mut self, group: &Value, offset: Vec2) -> Result<(), Diagnostic> {
        for layer in items(&group["layers"]) {
            let (name, offset) = (text(&layer["name"]), offset + pair(layer, "offsetx", "offsety"));
            match text(&layer["type"]) {
                _ if is_hidden(layer) => {
                    left_out(
                        format!("the hidden layer `{name}`"),
                        "show it in Tiled to have it read",
                        self.span,
                        self.log,
                    );
                }
                "group" => self.group(layer, offset)?,
                "tilelayer" if layer["chunks"].is_array() => {
                    items(&layer["chunks"]).iter().try_for_each(|chunk| self.tiles(layer, chunk, offset))?
                }
                "tilelayer" => self.tiles(layer, layer, offset)?,
                "objectgroup" => self.objects(layer, offset)?,
                _ => left_out(
                    format!("the picture layer `{name}`"),
                    "a picture of the whole map can be its `map.painting`",
                    self.span,
                    self.log,
                ),
            }
        }
        Ok(())
    }

    /// Lays the tiles of `part`, which is `layer` or one of its chunks, moved by `offset`.
    fn tiles(&mut self, layer: &Value, part: &Value, offset: Vec2) -> Result<(), Diagnostic> {
        let span = self.span;
        let damaged = |why: String| {
            Diagnostic::error(span, format!("the layer `{}` cannot be read: {why}", text(&layer["name"])))
                .with_hint("save it again from Tiled, with CSV as its layer format")
        };
        let tiles = self.numbers(layer, &part["data"]).map_err(damaged)?;
        let size = |key| number(&part[key]).or(number(&self.map[key])).unwrap_or(0.0) as usize;
        let (width, origin) = (size("width"), pair(part, "x", "y"));
        // An infinite map's empty layer has no chunks, and no tiles.
        let is_blank = tiles.is_empty() && (self.map["infinite"] == true || self.map["infinite"] == "1");
        if !is_blank && Some(tiles.len()) != width.checked_mul(size("height")) {
            return Err(damaged(format!("it has {} tiles, but is {width} by {}", tiles.len(), size("height"))));
        }
        let offset = if offset == Vec2::ZERO { offset } else { self.geometry.snapped(offset, span)? };
        for (index, tile) in tiles.into_iter().map(|tile| tile & TILE_BITS).enumerate().filter(|&(_, tile)| tile != 0) {
            let hex =
                hex_at((origin.x + (index % width) as f64) as i64, (origin.y + (index / width) as f64) as i64, span)?;
            let moved = || self.geometry.hex_under(self.geometry.centre(hex) + offset, span);
            self.lay(if offset == Vec2::ZERO { hex } else { moved()? }, tile)?;
        }
        Ok(())
    }

    fn lay(&mut self, hex: Hex, tile: u32) -> Result<(), Diagnostic> {
        let known = self.tiles.len();
        self.draft.lay(hex, [*self.tiles.entry(tile).or_insert(known)], self.span)
    }

    fn numbers(&mut self, layer: &Value, data: &Value) -> Result<Vec<u32>, String> {
        let tile = |value: Option<f64>| {
            value
                .filter(|&number| f64::from(number as u32) == number)
                .map(|number| number as u32)
                .ok_or("a tile's number is faulty".to_owned())
        };
        if data.is_array() {
            return items(data).iter().map(|item| tile(number(item))).collect();
        }
        let packed: String = text(data).split_whitespace().collect();
        if layer["encoding"] != "base64" {
            return packed.split(',').filter(|item| !item.is_empty()).map(|item| tile(item.parse().ok())).collect();
        }
        let bytes = BASE64_STANDARD.decode(packed).map_err(|error| error.to_string())?;
        let stream: Box<dyn Read> = match text(&layer["compression"]) {
            "" => Box::new(&bytes[..]),
            "gzip" => Box::new(flate2::read::GzDecoder::new(&bytes[..])),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(&bytes[..])),
            "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&bytes[..]).map_err(|error| error.to_string())?),
            other => return Err(format!("unknown compression `{other}`")),
        };
        let mut unpacked = Vec::new();
        stream.take(self.room as u64 + 1).read_to_end(&mut unpacked).map_err(|error| error.to_string())?;
        self.room = self
            .room
            .checked_sub(unpacked.len())
            .ok_or(format!("the layers unpack to more than the limit of {} MiB", limits::UNPACKED_BYTES >> 20))?;
        Ok(unpacked.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect())
    }

    fn objects(&mut self, layer: &Value, offset: Vec2) -> Result<(), Diagnostic> {
        let (layer_name, mut hidden, mut shapes) = (text(&layer["name"]), 0, 0);
        for object in items(&layer["objects"]) {
            let object = self.objects.read(object, offset);
            let is_line = meaning(&object.class, PATHS).or(meaning(&object.class, EDGES)).is_some();
            let hex = self.geometry.hex_under(object.centre, self.span);
            match object.shape {
                _ if object.is_hidden => {
                    hidden += 1;
                    continue;
                }
                ObjectShape::Polyline(corners) => {
                    self.line(&corners, [&object.class, layer_name], object.name)?;
                    continue;
                }
                ObjectShape::Area(corners) if is_line && !corners.is_empty() => {
                    self.line(&corners, [&object.class, layer_name], object.name)?;
                    continue;
                }
                ObjectShape::Tile(tile) if hex.as_ref().is_ok_and(|hex| self.draft.cells.contains_key(hex)) => {
                    self.lay(hex.clone()?, tile)?;
                }
                ObjectShape::Mark if object.name.is_some() => {}
                _ => shapes += 1,
            }
            if let Some(name) = object.name {
                self.draft.labels.push((hex?, name, self.span.clone()));
            }
        }
        if hidden > 0 {
            let what = format!("the hidden objects on `{layer_name}`, of which there are {hidden}");
            left_out(what, "show one in Tiled to have it read", self.span, self.log);
        }
        if shapes > 0 {
            let hint = "an object's name becomes a label, and a polyline called a road or a river becomes one";
            left_out(format!("the shapes of {shapes} of the objects on `{layer_name}`"), hint, self.span, self.log);
        }
        Ok(())
    }

    /// Adds a line. What it is may be said by its class, its name or its layer, and the first that says wins.
    fn line(&mut self, corners: &[Point], [class, layer]: [&str; 2], name: Option<String>) -> Result<(), Diagnostic> {
        let clues: Vec<&str> =
            [class, name.as_deref().unwrap_or(""), layer].into_iter().filter(|it| !it.is_empty()).collect();
        let telling = clues.iter().find(|clue| meaning(clue, PATHS).or(meaning(clue, EDGES)).is_some());
        let kind = telling.map_or_else(|| clues.join(" "), |&clue| clue.to_owned());
        let hexes = self.chain(corners)?;
        self.draft.lines.push(DraftLine { kind, name, hexes, span: self.span.clone() });
        Ok(())
    }

    fn chain(&mut self, corners: &[Point]) -> Result<Vec<Hex>, Diagnostic> {
        let mut chain: Vec<Hex> = Vec::new();
        for &corner in corners {
            let stop = self.geometry.hex_under(corner, self.span)?;
            let from = chain.pop().unwrap_or(stop);
            self.steps += self.draft.grid.distance(from, stop) as usize;
            if self.steps > limits::MAP_STEPS {
                let hint = format!("the limit is {} hexes in all", limits::MAP_STEPS);
                return Err(Diagnostic::error(self.span, "the map's lines are too long").with_hint(hint));
            }
            chain.extend(self.draft.grid.line(from, stop));
        }
        Ok(chain)
    }
}

fn is_hidden(layer: &Value) -> bool {
    layer["visible"] == false || layer["visible"] == "0" || number(&layer["opacity"]) == Some(0.0)
}

/// How far the lowest visible layer of tiles in `group` is moved.
fn ground_offset(group: &Value) -> Option<Vec2> {
    items(&group["layers"]).iter().filter(|layer| !is_hidden(layer)).find_map(|layer| {
        let inner = if layer["type"] == "tilelayer" { Vec2::ZERO } else { ground_offset(layer)? };
        Some(inner + pair(layer, "offsetx", "offsety"))
    })
}
