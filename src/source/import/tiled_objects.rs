//! The objects of a Tiled map: each filled in from its template, and placed where Tiled draws it.

use std::collections::BTreeMap;

use kurbo::{Affine, Point, Vec2};
use serde_json::Value;

use super::draft::left_out;
use super::tiled_sets::{TILE_BITS, Tilesets, external, stem};
use super::tmx::{items, number, pair, text};
use crate::base::{Log, Span, limits};
use crate::source::ReadFile;

/// An object as Tiled shows it.
pub struct TiledObject {
    /// Its text, or else its name.
    pub name: Option<String>,
    /// Its class, or nothing.
    pub class: String,
    pub is_hidden: bool,
    pub shape: ObjectShape,
    pub centre: Point,
}

/// What an object is drawn as.
pub enum ObjectShape {
    /// A point or a text.
    Mark,
    /// A tile, by its number.
    Tile(u32),
    Polyline(Vec<Point>),
    /// The corners of a polygon, with the first again at the end; none for a rectangle or an ellipse.
    Area(Vec<Point>),
}

/// Reads objects, and each template once.
pub struct ObjectReader<'a> {
    pub sets: &'a Tilesets,
    /// Where the map's paths start from.
    pub beside: ReadFile<'a>,
    pub span: &'a Span,
    pub log: &'a Log,
    /// The object of each template so far, by its path.
    pub templates: BTreeMap<String, Value>,
}

impl ObjectReader<'_> {
    /// `object`, on a layer that is moved by `offset`.
    pub fn read(&mut self, object: &Value, offset: Vec2) -> TiledObject {
        let path = text(&object["template"]);
        if !path.is_empty() && !self.templates.contains_key(path) && self.templates.len() < limits::MAP_FEATURES {
            self.templates.insert(path.to_owned(), self.template(path));
        }
        let template = self.templates.get(path).unwrap_or(&Value::Null);
        let get = |key: &str| if object[key].is_null() { &template[key] } else { &object[key] };
        // An object turns about its own x and y.
        let turn = Affine::rotate(number(get("rotation")).unwrap_or(0.0).to_radians());
        let place = Affine::translate(offset + pair(object, "x", "y")) * turn;
        let corners = |key| -> Vec<Point> {
            items(get(key))
                .iter()
                .take(limits::MAP_STEPS)
                .map(|corner| place * pair(corner, "x", "y").to_point())
                .collect()
        };
        let size = Vec2::new(number(get("width")).unwrap_or(0.0), number(get("height")).unwrap_or(0.0));
        let (middle, mut outline) = (place * (size / 2.0).to_point(), corners("polygon"));
        let (shape, centre) = match number(get("gid")).map(|tile| tile as u32 & TILE_BITS) {
            Some(tile) if tile != 0 => (ObjectShape::Tile(tile), place * self.sets.middle(tile, size)),
            _ if get("polyline").is_array() => (ObjectShape::Polyline(corners("polyline")), middle),
            _ if !outline.is_empty() => {
                let sum = outline.iter().fold(Vec2::ZERO, |sum, corner| sum + corner.to_vec2());
                let centre = (sum / outline.len() as f64).to_point();
                outline.push(outline[0]);
                (ObjectShape::Area(outline), centre)
            }
            _ if size == Vec2::ZERO || !get("text").is_null() => (ObjectShape::Mark, middle),
            _ => (ObjectShape::Area(Vec::new()), middle),
        };
        let first =
            |values: [&Value; 2]| values.map(text).into_iter().find(|it| !it.trim().is_empty()).map(str::to_owned);
        TiledObject {
            name: first([&get("text")["text"], get("name")]),
            class: first([get("class"), get("type")]).unwrap_or_default(),
            is_hidden: *get("visible") == false || *get("visible") == "0",
            shape,
            centre,
        }
    }

    /// The object in the template at `path`, with its tile numbered as in the map.
    fn template(&self, path: &str) -> Value {
        let mut file = match external(path, self.beside, "template", &[".tx", ".tj"]) {
            Ok(file) => file,
            Err(why) => {
                let what = format!("the name and shape in the template `{path}`: {}", why.message());
                left_out(what, "put it where the map expects it, or detach its objects in Tiled", self.span, self.log);
                return Value::Null;
            }
        };
        // JSON holds one of each, and XML is read as a list of one.
        let mut only = |json: &str, xml: &str| {
            file.pointer_mut(json).map(Value::take).or_else(|| file.pointer_mut(xml).map(Value::take))
        };
        let (set, object) = (only("/tileset", "/tilesets/0").unwrap_or_default(), only("/object", "/objects/0"));
        let Some(mut object) = object.filter(Value::is_object) else { return Value::Null };
        if let Some(tile) = number(&object["gid"]) {
            let within = (tile as u32 & TILE_BITS).saturating_sub(number(&set["firstgid"]).unwrap_or(1.0) as u32);
            let first = self.sets.first_of(&stem(text(&set["source"])));
            object["gid"] = first.map(|first| first.saturating_add(within)).into();
        }
        object
    }
}
