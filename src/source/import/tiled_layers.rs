//! The layers of a Tiled map: tiles in every encoding, and objects as names and lines.

use std::collections::BTreeMap;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use kurbo::{Point, Vec2};
use serde_json::Value;

use super::draft::{DraftLine, MapDraft, hex_at, left_out};
use super::tmx::{items, number, text};
use crate::base::{Diagnostic, Dir, Hex, Log, Orientation, Span, Stagger, limits};

/// The bits of a tile's number that are not flips and turns.
const TILE_BITS: u32 = 0x0fff_ffff;

/// Reads layers into a draft.
pub struct TiledLayers<'a> {
    map: &'a Value,
    draft: &'a mut MapDraft,
    span: Span,
    log: &'a Log,
    /// Each tile's place among the draft's things.
    tiles: BTreeMap<u32, usize>,
    /// The bytes that may still be unpacked.
    room: usize,
    /// The hexes of all lines so far.
    steps: usize,
}

impl<'a> TiledLayers<'a> {
    /// Fills `draft` from `map`, and gives the number of the tile that each of its things is to be.
    pub fn read(map: &'a Value, draft: &'a mut MapDraft, log: &'a Log) -> Result<Vec<u32>, Diagnostic> {
        let span = draft.span.clone();
        let mut layers = Self { map, draft, span, log, tiles: BTreeMap::new(), room: limits::UNPACKED_BYTES, steps: 0 };
        layers.group(map, Vec2::ZERO)?;
        let mut tiles: Vec<(u32, usize)> = layers.tiles.into_iter().collect();
        tiles.sort_by_key(|&(_, place)| place);
        Ok(tiles.into_iter().map(|(tile, _)| tile).collect())
    }

    fn group(&mut self, group: &Value, offset: Vec2) -> Result<(), Diagnostic> {
        for layer in items(&group["layers"]) {
            let (name, offset) = (text(&layer["name"]), offset + pair(layer, "offsetx", "offsety"));
            match text(&layer["type"]) {
                _ if layer["visible"] == false || layer["visible"] == "0" => {
                    left_out(
                        format!("the hidden layer `{name}`"),
                        "show it in Tiled to have it read",
                        &self.span,
                        self.log,
                    );
                }
                "group" => self.group(layer, offset)?,
                "tilelayer" if layer["chunks"].is_array() => {
                    items(&layer["chunks"]).iter().try_for_each(|chunk| self.tiles(layer, chunk))?
                }
                "tilelayer" => self.tiles(layer, layer)?,
                "objectgroup" => self.objects(layer, offset)?,
                _ => left_out(
                    format!("the picture layer `{name}`"),
                    "a picture of the whole map can be its `map.painting`",
                    &self.span,
                    self.log,
                ),
            }
        }
        Ok(())
    }

    /// Lays the tiles of `part`, which is `layer` or one of its chunks.
    fn tiles(&mut self, layer: &Value, part: &Value) -> Result<(), Diagnostic> {
        let span = self.span.clone();
        let damaged = |why: String| {
            Diagnostic::error(&span, format!("the layer `{}` cannot be read: {why}", text(&layer["name"])))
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
        for (index, tile) in tiles.into_iter().map(|tile| tile & TILE_BITS).enumerate().filter(|&(_, tile)| tile != 0) {
            let hex =
                hex_at((origin.x + (index % width) as f64) as i64, (origin.y + (index / width) as f64) as i64, &span)?;
            let known = self.tiles.len();
            self.draft.lay(hex, [*self.tiles.entry(tile).or_insert(known)], &span)?;
        }
        Ok(())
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
        let mut shapes = 0;
        for object in items(&layer["objects"]) {
            let (at, half) = ((offset + pair(object, "x", "y")).to_point(), pair(object, "width", "height") / 2.0);
            let name =
                [&object["text"]["text"], &object["name"]].map(text).into_iter().find(|name| !name.trim().is_empty());
            let corners = |key| items(&object[key]).iter().map(move |corner| at + pair(corner, "x", "y"));
            if object["polyline"].is_array() {
                let kinds = [&object["class"], &object["type"], &object["name"], &layer["name"]].map(text);
                let kind = kinds.iter().filter(|kind| !kind.is_empty()).copied().collect::<Vec<_>>().join(" ");
                let hexes = self.chain(corners("polyline").collect())?;
                self.draft.lines.push(DraftLine {
                    kind,
                    name: name.map(str::to_owned),
                    hexes,
                    span: self.span.clone(),
                });
                continue;
            }
            let count = corners("polygon").len();
            let centre = match count {
                // A tile stands on its foot, and any other shape hangs from its top.
                0 => at + if object["gid"].is_null() { half } else { Vec2::new(half.x, -half.y) },
                _ => (corners("polygon").map(Point::to_vec2).fold(Vec2::ZERO, |sum, corner| sum + corner)
                    / count as f64)
                    .to_point(),
            };
            if let Some(name) = name {
                let hex = self.hex_under(centre)?;
                self.draft.labels.push((hex, name.to_owned(), self.span.clone()));
            }
            shapes += usize::from(name.is_none() || centre != at && object["text"].is_null());
        }
        if shapes > 0 {
            let what = format!("the shapes of {shapes} of the objects on `{}`", text(&layer["name"]));
            left_out(
                what,
                "an object's name becomes a label, and a polyline called a road or a river becomes one",
                &self.span,
                self.log,
            );
        }
        Ok(())
    }

    fn chain(&mut self, corners: Vec<Point>) -> Result<Vec<Hex>, Diagnostic> {
        let mut chain: Vec<Hex> = Vec::new();
        for corner in corners {
            let stop = self.hex_under(corner)?;
            let from = chain.pop().unwrap_or(stop);
            self.steps += self.draft.grid.distance(from, stop) as usize;
            if self.steps > limits::MAP_STEPS {
                let hint = format!("the limit is {} hexes in all", limits::MAP_STEPS);
                return Err(Diagnostic::error(&self.span, "the map's lines are too long").with_hint(hint));
            }
            chain.extend(self.draft.grid.line(from, stop));
        }
        Ok(chain)
    }

    /// The hex whose centre is nearest to a point in Tiled's pixels.
    fn hex_under(&self, point: Point) -> Result<Hex, Diagnostic> {
        let (grid, size) = (&self.draft.grid, pair(self.map, "tilewidth", "tileheight"));
        // Work as if the hexes were flat-topped: x runs across the lines, and y along them.
        let flat = |(x, y): (f64, f64)| if grid.orientation == Orientation::Flat { (x, y) } else { (y, x) };
        let ((across, along), (x, y)) = (flat(size.into()), flat(point.into()));
        let pitch = (across + number(&self.map["hexsidelength"]).unwrap_or(0.0)) / 2.0;
        let distance = |hex: &Hex| {
            let (line, place) = flat((f64::from(hex.col), f64::from(hex.row)));
            let is_shifted = (line.rem_euclid(2.0) == 1.0) == (grid.stagger == Stagger::Even);
            (line * pitch + across / 2.0 - x).hypot((place + if is_shifted { 1.0 } else { 0.5 }) * along - y)
        };
        let (col, row) = flat(((x / pitch).floor(), (y / along).floor()));
        let near = hex_at(col as i64, row as i64, &self.span)?;
        let around = Dir::ALL.into_iter().map(|dir| grid.neighbour(near, dir)).chain([near]);
        Ok(around.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(near))
    }
}

/// Two numbers of an object, each 0 if it is absent.
fn pair(object: &Value, x: &str, y: &str) -> Vec2 {
    Vec2::new(number(&object[x]).unwrap_or(0.0), number(&object[y]).unwrap_or(0.0))
}
