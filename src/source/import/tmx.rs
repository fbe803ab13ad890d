//! Tiled's XML in the shape of its JSON, so that one reader serves both.

use std::sync::Arc;

use kurbo::Vec2;
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value};

use crate::base::{Diagnostic, SourceText, Span, limits};

/// The elements that are layers, each with its `type` in JSON.
const LAYERS: [(&str, &str); 4] =
    [("layer", "tilelayer"), ("objectgroup", "objectgroup"), ("imagelayer", "imagelayer"), ("group", "group")];
/// The elements that make up a list, each with the list's key in JSON.
const LISTS: [(&str, &str); 9] = [
    ("tileset", "tilesets"),
    ("tile", "tiles"),
    ("object", "objects"),
    ("chunk", "chunks"),
    ("property", "properties"),
    ("wangset", "wangsets"),
    ("wangcolor", "colors"),
    ("wangtile", "wangtiles"),
    ("terrain", "terrains"),
];

/// A map or a tileset, whether `file` is XML or JSON. From XML, numbers come as text.
pub fn parse(file: &Arc<SourceText>) -> Result<Value, Diagnostic> {
    let damaged = |line: usize, error: String| {
        let start: usize = file.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        Diagnostic::error(&Span::new(file, start..start), format!("this file is damaged: {error}"))
            .with_hint("open it in Tiled and save it again")
    };
    if file.text.trim_start().starts_with('{') {
        return serde_json::from_str(&file.text).map_err(|error| damaged(error.line(), error.to_string()));
    }
    // Old maps name a DTD, which is never fetched. Entities, which could multiply, are not let in.
    let options = ParsingOptions { allow_dtd: !file.text.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = Document::parse_with_options(&file.text, options)
        .map_err(|error| damaged(error.pos().row as usize, error.to_string()))?;
    let mut root = element(document.root_element(), limits::NESTING).ok_or_else(|| {
        Diagnostic::error(&Span::whole(&file.name), "this file is nested too deeply")
            .with_hint(format!("the limit is {}", limits::NESTING))
    })?;
    root.insert("type".to_owned(), document.root_element().tag_name().name().into());
    Ok(root.into())
}

fn element(node: Node<'_, '_>, depth: usize) -> Option<Map<String, Value>> {
    let mut object: Map<String, Value> =
        node.attributes().map(|it| (it.name().to_owned(), it.value().into())).collect();
    if matches!(node.tag_name().name(), "data" | "chunk") {
        let tiles: Vec<Value> = node
            .children()
            .filter(|child| child.has_tag_name("tile"))
            .map(|tile| tile.attribute("gid").unwrap_or("0").into())
            .collect();
        object
            .insert("data".to_owned(), if tiles.is_empty() { node.text().unwrap_or("").into() } else { tiles.into() });
    }
    for child in node.children().filter(Node::is_element) {
        let (tag, mut inner) = (child.tag_name().name(), element(child, depth.checked_sub(1)?)?);
        let layer = LAYERS.iter().find(|(name, _)| *name == tag);
        inner.extend(layer.map(|(_, kind)| ("type".to_owned(), Value::from(*kind))));
        match layer.map(|_| "layers").or_else(|| LISTS.iter().find(|(name, _)| *name == tag).map(|(_, key)| *key)) {
            Some(key) => match object.get_mut(key) {
                Some(Value::Array(items)) => items.push(inner.into()),
                _ => drop(object.insert(key.to_owned(), vec![inner].into())),
            },
            None if matches!(tag, "data" | "properties" | "wangsets" | "terraintypes") => object.extend(inner),
            None if tag == "image" => object.extend(inner.remove("source").map(|source| ("image".to_owned(), source))),
            None if tag == "tileoffset" => drop(object.insert(tag.to_owned(), inner.into())),
            None if tag == "text" => {
                drop(object.insert("text".to_owned(), serde_json::json!({ "text": child.text() })))
            }
            None => drop(object.insert(tag.to_owned(), points(child))),
        }
    }
    Some(object)
}

/// The corners of a polyline or a polygon.
fn points(node: Node<'_, '_>) -> Value {
    let pairs = node.attribute("points").unwrap_or("").split_whitespace().filter_map(|pair| pair.split_once(','));
    pairs.map(|(x, y)| serde_json::json!({ "x": x, "y": y })).collect()
}

/// A number, whether it came as one or as text.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number| number.is_finite())
}

/// The items of a list; none if it is something else.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A text; empty if it is something else.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

/// Two numbers of an object, each 0 if it is absent.
pub fn pair(object: &Value, x: &str, y: &str) -> Vec2 {
    Vec2::new(number(&object[x]).unwrap_or(0.0), number(&object[y]).unwrap_or(0.0))
}
