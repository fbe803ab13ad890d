//! How one kind of terrain, path, edge or site is drawn.

use std::sync::Arc;

use super::glyph::{GlyphLibrary, MapGlyph};
use super::keys::{each, flag, length, length_within, number};
use crate::base::Color;
use crate::source::Entry;

/// A flat tint inside a region's outline.
#[derive(Clone, Debug, Default)]
pub struct Wash {
    /// The tint.
    pub color: Color,
    /// How far inside the outline it starts; negative to spread beyond.
    pub inset: f64,
    /// How far its edge wanders.
    pub rough: f64,
    /// How many rings of hexes inside the region it starts.
    pub depth: u32,
    /// A line round it, and its width.
    pub line: Option<(Color, f64)>,
}

/// A line, a row of ticks or a row of glyphs along an outline, a road or a wall.
#[derive(Clone, Debug)]
pub struct Stroke {
    /// Its colour.
    pub color: Color,
    /// Its width. On water, how much wider than the stream it is.
    pub width: f64,
    /// How far it lies inside the region, or on the sheltered side.
    pub inset: f64,
    /// How many rings of hexes inside the region it lies.
    pub depth: u32,
    /// Whether it is repeated on the other side.
    pub mirror: bool,
    /// Lengths on and off.
    pub dash: Vec<f64>,
    /// The length of tapering ticks that point outwards, drawn in place of the line.
    pub ticks: Option<f64>,
    /// A glyph drawn in place of the line, `width` wide, with its top outwards.
    pub glyph: Option<Arc<MapGlyph>>,
    /// From one tick or glyph to the next; `None` for one at each corner.
    pub every: Option<f64>,
    /// How much ticks vary, from 0 to 1.
    pub jitter: f64,
}

/// Glyphs scattered over a terrain.
#[derive(Clone, Debug)]
pub struct Texture {
    /// One is chosen for each place.
    pub glyphs: Vec<Arc<MapGlyph>>,
    /// Their `current` colour.
    pub color: Color,
    /// The width of a glyph's box.
    pub size: f64,
    /// How many to a hex.
    pub density: f64,
    /// How far they stray from even rows, from 0 to 1.
    pub jitter: f64,
    /// How much their sizes vary, from 0 to 0.6.
    pub vary: f64,
    /// How far they turn either way, in degrees.
    pub turn: f64,
    /// How much they gather in clumps, from 0 to 1.
    pub clump: f64,
    /// Stains in the wash, which lie under everything and avoid nothing.
    pub under: bool,
}

/// A patchwork of fields.
#[derive(Clone, Debug)]
pub struct Plots {
    /// The long side of a plot.
    pub size: f64,
    /// Each plot takes one.
    pub colors: Vec<Color>,
    /// The furrows along some of them.
    pub furrows: Option<Color>,
    /// The dykes or hedges between them, and their width.
    pub line: Option<(Color, f64)>,
}

/// Roofs along roads and lanes.
#[derive(Clone, Debug)]
pub struct Streets {
    /// Roofs seen from above, with their ridges running left to right.
    pub glyphs: Vec<Arc<MapGlyph>>,
    /// The length of a roof.
    pub size: f64,
    /// The lanes.
    pub color: Color,
}

/// One glyph at one size.
#[derive(Clone, Debug)]
pub struct GlyphStamp {
    /// The glyph.
    pub glyph: Arc<MapGlyph>,
    /// The width of its box.
    pub size: f64,
    /// Its `current` colour.
    pub color: Color,
    /// Whether it turns to lie along the road, in the middle of its hex.
    pub align: bool,
    /// Whether it is a building seen from the side, which can stand in the cover's landscape.
    pub upright: bool,
    /// Whether it is a ring round the middle of its hex, open at the top, which leaves the ground inside it as it is.
    pub ring: bool,
    /// Whether it is repeated along one line through the neighbouring hexes that have it.
    pub line: bool,
    /// Whether roads are drawn over it.
    pub under: bool,
}

/// A `[terrain.LOOK]`.
#[derive(Clone, Debug, Default)]
pub struct TerrainLook {
    /// Back to front; none for open ground.
    pub washes: Vec<Wash>,
    /// Along its outline.
    pub strokes: Vec<Stroke>,
    /// Scattered over it.
    pub textures: Vec<Texture>,
    /// Fields.
    pub plots: Option<Plots>,
    /// Houses.
    pub streets: Option<Streets>,
    /// Drawn once in each region, as a castle's keep is.
    pub landmark: Option<GlyphStamp>,
    /// The looks under which it runs on, as a hill does under a mountain.
    pub under: Vec<String>,
    /// Whether rivers run into it.
    pub wet: bool,
    /// Whether its outline is straight from corner to corner, as a wall is.
    pub angular: bool,
}

/// What a path or an edge is.
#[derive(Clone, Debug)]
pub enum WayForm {
    /// A line of even width. A path with no strokes only carries a name.
    Line,
    /// Water, with its width at the source and far downstream.
    Water(f64, f64),
    /// A glyph across a hexside, running left to right.
    Crossing(GlyphStamp),
}

/// A `[path.LOOK]` or an `[edge.LOOK]`.
#[derive(Clone, Debug)]
pub struct WayLook {
    pub form: WayForm,
    /// Back to front.
    pub strokes: Vec<Stroke>,
    /// Whether it runs straight from corner to corner.
    pub angular: bool,
    /// How far to one side of a road it runs where they share their hexes; 0 for a road.
    pub beside: f64,
}

fn line(table: Entry<'_>, library: &GlyphLibrary) -> Option<(Color, f64)> {
    let width = length(table, "width", 5.0, 0.15);
    Some((library.optional_color(table, "line")?, width))
}

fn inset(table: Entry<'_>) -> f64 {
    length_within(table, "inset", -7.0..=7.0).unwrap_or(0.0)
}

fn depth(table: Entry<'_>) -> u32 {
    table.get("depth").and_then(|depth| depth.within(0..=2)).unwrap_or(0)
}

fn size(table: Entry<'_>, least: f64) -> Option<f64> {
    Some(table.need("size")?.length(least..=40.0)?.0)
}

fn current(table: Entry<'_>, library: &GlyphLibrary) -> Color {
    library.optional_color(table, "color").unwrap_or(Color::BLACK)
}

impl Wash {
    fn read(table: Entry<'_>, library: &GlyphLibrary) -> Option<Self> {
        Some(Self {
            inset: inset(table),
            rough: length(table, "rough", 3.0, 0.0),
            depth: depth(table),
            line: line(table, library),
            color: library.color(table.need("color")?)?,
        })
    }
}

impl Stroke {
    pub(super) fn read(table: Entry<'_>, library: &GlyphLibrary) -> Option<Self> {
        if table.get("glyph").is_some() {
            table.need("width");
        }
        Some(Self {
            color: current(table, library),
            width: length_within(table, "width", -10.0..=10.0).unwrap_or(0.0),
            inset: inset(table),
            depth: depth(table),
            mirror: flag(table, "mirror"),
            dash: each(table, "dash", |entry| Some(entry.length(0.1..=40.0)?.0)),
            ticks: length_within(table, "ticks", -6.0..=6.0),
            glyph: table.get("glyph").and_then(|entry| library.glyph(entry)),
            every: length_within(table, "every", 0.4..=100.0),
            jitter: number(table, "jitter", 1.0, 0.0),
        })
    }
}

impl Texture {
    fn read(table: Entry<'_>, library: &GlyphLibrary) -> Option<Self> {
        let (glyphs, size) = (library.glyphs(table), size(table, 0.2));
        Some(Self {
            color: current(table, library),
            density: table.get("density").and_then(|entry| entry.decimal(0.01..=60.0)).unwrap_or(4.0),
            jitter: number(table, "jitter", 1.0, 0.6),
            vary: number(table, "vary", 0.6, 0.15),
            turn: number(table, "turn", 180.0, 0.0),
            clump: number(table, "clump", 1.0, 0.0),
            under: flag(table, "under"),
            glyphs: glyphs?,
            size: size?,
        })
    }
}

impl Plots {
    fn read(table: Entry<'_>, library: &GlyphLibrary) -> Option<Self> {
        let colors = each(table, "colors", |entry| library.color(entry));
        let furrows = library.optional_color(table, "furrows");
        Some(Self { colors, furrows, line: line(table, library), size: size(table, 2.0)? })
    }
}

impl Streets {
    fn read(table: Entry<'_>, library: &GlyphLibrary) -> Option<Self> {
        let (glyphs, size) = (library.glyphs(table), size(table, 1.5));
        Some(Self { color: current(table, library), glyphs: glyphs?, size: size? })
    }
}

impl GlyphStamp {
    pub(super) fn read(table: Entry<'_>, library: &GlyphLibrary) -> Option<Self> {
        let (glyph, size) = (table.need("glyph").and_then(|entry| library.glyph(entry)), size(table, 0.5));
        let [align, upright, ring, line, under] =
            ["align", "upright", "ring", "line", "under"].map(|key| flag(table, key));
        Some(Self { color: current(table, library), align, upright, ring, line, under, glyph: glyph?, size: size? })
    }
}

impl TerrainLook {
    /// Reads one of the terrains called `looks`.
    pub(super) fn read(table: Entry<'_>, library: &GlyphLibrary, looks: &[&str]) -> Self {
        Self {
            washes: each(table, "washes", |entry| Wash::read(entry, library)),
            strokes: each(table, "strokes", |entry| Stroke::read(entry, library)),
            textures: each(table, "textures", |entry| Texture::read(entry, library)),
            plots: table.get("plots").and_then(|entry| Plots::read(entry, library)),
            streets: table.get("streets").and_then(|entry| Streets::read(entry, library)),
            landmark: table.get("landmark").and_then(|entry| GlyphStamp::read(entry, library)),
            under: each(table, "under", |entry| {
                Some(looks[entry.position("terrain", looks.iter().copied())?].to_owned())
            }),
            wet: flag(table, "wet"),
            angular: flag(table, "angular"),
        }
    }

    /// The tint at the middle of a lone hex; `None` for open ground.
    pub fn color(&self) -> Option<Color> {
        self.washes.iter().rfind(|wash| wash.depth == 0).map(|wash| wash.color)
    }
}

impl WayLook {
    pub(super) fn read(table: Entry<'_>, library: &GlyphLibrary) -> Option<Self> {
        let strokes = each(table, "strokes", |entry| Stroke::read(entry, library));
        let (angular, beside) = (flag(table, "angular"), length(table, "beside", 4.0, 0.0));
        let form = match (table.get("water"), table.get("crossing")) {
            (Some(water), None) if table.list("strokes").is_empty() => {
                return water
                    .reject("water with no `strokes` would not be drawn", "add `strokes = [{ color = \"water\" }]`");
            }
            (Some(water), None) => match each(table, "water", |entry| entry.length(0.1..=7.0))[..] {
                [source, mouth] => WayForm::Water(source.0, mouth.0),
                _ => return water.reject("`water` needs two widths", "write `water = [\"1mm\", \"2mm\"]`"),
            },
            (None, Some(crossing)) => WayForm::Crossing(GlyphStamp::read(crossing, library)?),
            (None, None) => WayForm::Line,
            (Some(water), Some(_)) => return water.reject("a crossing cannot be water too", "keep one of the two"),
        };
        Some(Self { form, strokes, angular, beside })
    }

    /// How far its strokes reach from its middle, or from the water's edge.
    pub fn reach(&self) -> f64 {
        let reach = |stroke: &Stroke| match stroke.ticks {
            Some(ticks) => stroke.inset.abs().max((ticks - stroke.inset).abs()),
            None => stroke.inset.abs() + stroke.width / 2.0,
        };
        self.strokes.iter().map(reach).fold(0.0, f64::max)
    }
}
