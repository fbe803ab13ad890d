//! A theme's named colours and small drawings.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{BezPath, Shape};

use super::keys::{each, number};
use crate::base::{Color, Span, suggest};
use crate::source::Entry;

/// The colour of part of a glyph.
#[derive(Clone, Copy, Debug)]
pub enum GlyphColor {
    /// Always this one.
    Fixed(Color),
    /// The `color` of whatever places the glyph.
    Current,
}

/// One path of a glyph, in a box from −50 to 50.
#[derive(Clone, Debug)]
pub struct GlyphPart {
    /// The path.
    pub path: BezPath,
    /// Inside it.
    pub fill: Option<GlyphColor>,
    /// An even line along it.
    pub line: Option<GlyphColor>,
    /// A line along it that swells and tapers.
    pub brush: Option<GlyphColor>,
    /// The width of either line.
    pub width: f64,
    /// How far the path is shaken.
    pub rough: f64,
}

/// What a glyph shows.
#[derive(Clone, Debug)]
pub enum GlyphPicture {
    /// Paths, back to front.
    Parts(Vec<GlyphPart>),
    /// A picture in the scenario's folder, and where it was named.
    File(Span),
}

/// A small drawing, such as a tree.
#[derive(Clone, Debug)]
pub struct MapGlyph {
    /// Its key under `[glyph]`, or its file.
    pub name: String,
    /// What it shows.
    pub picture: GlyphPicture,
}

/// `[palette]` and `[glyph]`.
pub(super) struct GlyphLibrary {
    palette: BTreeMap<String, Color>,
    glyphs: BTreeMap<String, Arc<MapGlyph>>,
    /// The picture files named so far.
    pub pictures: RefCell<Vec<(String, Span)>>,
}

impl GlyphLibrary {
    /// How far from its middle a glyph may reach.
    const REACH: f64 = 500.0;

    pub fn read(root: Entry<'_>) -> Self {
        let entries = |key| root.get(key).map(Entry::entries).unwrap_or_default();
        // A faulty colour keeps its name, so that it is reported once and not at every use.
        let named = |entry: Entry<'_>| (entry.key().to_owned(), entry.read().unwrap_or(Color::BLACK));
        let mut library = Self {
            palette: entries("palette").into_iter().map(named).collect(),
            glyphs: BTreeMap::new(),
            pictures: RefCell::default(),
        };
        for entry in entries("glyph") {
            let parts = entry.items().into_iter().filter_map(|part| library.part(part)).collect();
            let glyph = MapGlyph { name: entry.key().to_owned(), picture: GlyphPicture::Parts(parts) };
            library.glyphs.insert(glyph.name.clone(), Arc::new(glyph));
        }
        library
    }

    /// Reads a colour, or the name of one in the palette.
    pub fn color(&self, entry: Entry<'_>) -> Option<Color> {
        let text = entry.text()?;
        if text.starts_with('#') || text.contains('(') {
            return entry.read();
        }
        let known = self.palette.get(text).copied();
        known.or_else(|| entry.reject(format!("`{text}` is not in the palette"), suggest(text, self.palette.keys())))
    }

    /// The colour under `key`, if there is one.
    pub fn optional_color(&self, table: Entry<'_>, key: &str) -> Option<Color> {
        self.color(table.get(key)?)
    }

    /// Reads the name of a glyph, or of a picture file.
    pub fn glyph(&self, entry: Entry<'_>) -> Option<Arc<MapGlyph>> {
        let name = entry.text()?;
        if name.contains('.') {
            self.pictures.borrow_mut().push((name.to_owned(), entry.span().clone()));
            return Some(Arc::new(MapGlyph {
                name: name.to_owned(),
                picture: GlyphPicture::File(entry.span().clone()),
            }));
        }
        let known = self.glyphs.get(name).cloned();
        known.or_else(|| entry.reject(format!("unknown glyph `{name}`"), suggest(name, self.glyphs.keys())))
    }

    /// The one or more glyphs that `table` must name.
    pub fn glyphs(&self, table: Entry<'_>) -> Option<Vec<Arc<MapGlyph>>> {
        let list = table.need("glyph")?;
        if list.items().is_empty() {
            return list.reject("`glyph` is empty", "name at least one glyph");
        }
        Some(each(table, "glyph", |entry| self.glyph(entry))).filter(|glyphs| !glyphs.is_empty())
    }

    fn part(&self, table: Entry<'_>) -> Option<GlyphPart> {
        let [fill, line, brush] = ["fill", "line", "brush"].map(|key| {
            let entry = table.get(key)?;
            if entry.text()? == "current" {
                Some(GlyphColor::Current)
            } else {
                self.color(entry).map(GlyphColor::Fixed)
            }
        });
        let (width, rough) = (number(table, "width", 100.0, 3.0), number(table, "rough", 50.0, 0.0));
        let data = table.need("path")?;
        let near = |path: &BezPath| {
            let bounds = path.bounding_box();
            path.is_finite() && [bounds.x0, bounds.y0, bounds.x1, bounds.y1].iter().all(|at| at.abs() <= Self::REACH)
        };
        let text = data.text()?.trim_start();
        let Some(path) = text.starts_with(['M', 'm']).then(|| BezPath::from_svg(text).ok()).flatten().filter(near)
        else {
            let hint = "write SVG path data in a box from -50 to 50, such as \"M-40 30 L0 -40 L40 30 Z\"";
            return data.reject("`path` cannot be read", hint);
        };
        Some(GlyphPart { path, fill, line, brush, width, rough })
    }
}
