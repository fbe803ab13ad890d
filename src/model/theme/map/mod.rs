//! How the map looks: a theme's `map.toml`, laid over the glyphs that all themes share.
//!
//! Lengths are millimetres on a hex 19 mm wide, and grow and shrink with the hex.

mod cover_art;
mod glyph;
mod keys;
mod look;

use std::sync::Arc;

use self::glyph::GlyphLibrary;
use self::keys::{each, flag, length, number};
use crate::base::{Color, Family, Span};
use crate::source::Entry;
pub use cover_art::CoverArtLook;
pub use glyph::{GlyphColor, GlyphPart, GlyphPicture, MapGlyph};
pub use look::{GlyphStamp, Stroke, TerrainLook, Texture, Wash, WayForm, WayLook};

/// Looks by their names, in the order written.
pub type Looks<T> = Vec<(String, Arc<T>)>;

/// How one kind of text on the map is set.
#[derive(Clone, Copy, Debug)]
pub struct MapLettering {
    /// The typeface.
    pub font: Family,
    /// In the heavier weight.
    pub bold: bool,
    /// In italics.
    pub italic: bool,
    /// In capitals.
    pub capitals: bool,
    /// The em.
    pub size: f64,
    /// Extra space after each character, in ems.
    pub tracking: f64,
    /// The ink.
    pub color: Color,
}

/// The lettering of each kind of text.
#[derive(Clone, Debug)]
pub struct Letterings {
    /// Hex numbers.
    pub number: MapLettering,
    /// Villages and landmarks.
    pub place: MapLettering,
    /// Cities, and the objectives worth most.
    pub major: MapLettering,
    /// Lakes and rivers.
    pub water: MapLettering,
    /// Stretches of country, and sections of the board.
    pub region: MapLettering,
    /// Roads, walls and exits.
    pub road: MapLettering,
    /// The title in the margin.
    pub title: MapLettering,
    /// Headings in the margin.
    pub heading: MapLettering,
    /// Everything else in the margin.
    pub note: MapLettering,
}

/// How the map looks.
#[derive(Clone, Debug)]
pub struct MapStyle {
    /// Chooses where every tree stands and how every outline wanders.
    pub seed: u64,
    /// How far outlines, rivers and roads stray from the grid.
    pub wobble: f64,
    /// The margin.
    pub paper: Color,
    /// The land, under every terrain.
    pub ground: Color,
    /// Rules and the outlines of marks.
    pub ink: Color,
    /// Behind names.
    pub halo: Color,
    /// Inside the cartouche and the boxes.
    pub panel: Color,
    /// Ornaments, and the lines between sections.
    pub accent: Color,
    /// How far land off the board is faded towards the paper, from 0 to 1.
    pub fade: f64,
    /// Whether marks take their side's colour; if not, they are black, white or grey.
    pub side_colors: bool,
    /// The colour that hex lines lean towards.
    pub grid_color: Color,
    /// How far they lean from the ground they cross, from 0 to 1.
    pub grid_strength: f64,
    /// Their width.
    pub grid_width: f64,
    /// Rules round the map and the cartouche.
    pub border: Vec<Stroke>,
    /// The north arrow.
    pub compass: GlyphStamp,
    /// The arrow that shows a river's flow, pointing right.
    pub flow: GlyphStamp,
    /// Washes for terrains that have no look.
    pub spare: Vec<Color>,
    /// Type.
    pub text: Letterings,
    /// Terrains, back to front.
    pub terrains: Looks<TerrainLook>,
    /// Roads.
    pub paths: Looks<WayLook>,
    /// Rivers, walls and what crosses them.
    pub edges: Looks<WayLook>,
    /// Landmarks.
    pub sites: Looks<GlyphStamp>,
    /// The landscape on the booklet's cover.
    pub cover_art: CoverArtLook,
    /// The picture files that stand for glyphs in any of these, and where each was named.
    pub pictures: Vec<(String, Span)>,
}

impl MapStyle {
    /// The template that lies under every theme's `map.toml`.
    pub(super) const SHARED: &str = "map/glyphs.toml";

    pub(super) fn read(root: Entry<'_>) -> Option<Self> {
        let library = &GlyphLibrary::read(root);
        let color = |table: Option<Entry<'_>>, key| library.color(table?.need(key)?);
        let stamp = |table: Option<Entry<'_>>, key| GlyphStamp::read(table?.need(key)?, library);
        let (sheet, grid) = (root.need("sheet"), root.need("grid"));
        let [paper, ground, ink, halo, panel, accent] =
            ["paper", "ground", "ink", "halo", "panel", "accent"].map(|key| color(sheet, key));
        let (grid_color, compass, flow) = (color(grid, "color"), stamp(sheet, "compass"), stamp(sheet, "flow"));
        let text = root.need("text").and_then(|text| Letterings::read(text, library));
        let names: Vec<&str> = root.get("terrain").into_iter().flat_map(Entry::entries).map(Entry::key).collect();
        let terrains = looks(root, "terrain", |entry| Some(TerrainLook::read(entry, library, &names)));
        let paths = looks(root, "path", |entry| WayLook::read(entry, library));
        let edges = looks(root, "edge", |entry| WayLook::read(entry, library));
        let sites = looks(root, "site", |entry| GlyphStamp::read(entry, library));
        let cover_art = root.need("vista").and_then(|table| CoverArtLook::read(table, library));
        let (sheet, grid) = (sheet?, grid?);
        let (grid_strength, grid_width) = (number(grid, "strength", 1.0, 0.3), length(grid, "width", 2.0, 0.15));
        Some(Self {
            seed: sheet.get("seed").and_then(|seed| seed.within(0..=u32::MAX)).map_or(1, u64::from),
            wobble: length(sheet, "wobble", 2.0, 1.0),
            fade: number(sheet, "fade", 1.0, 0.5),
            side_colors: sheet.optional("side_colors").unwrap_or(true),
            border: each(sheet, "border", |entry| Stroke::read(entry, library)),
            spare: each(sheet, "spare", |entry| library.color(entry)),
            paper: paper?,
            ground: ground?,
            ink: ink?,
            halo: halo?,
            panel: panel?,
            accent: accent?,
            grid_color: grid_color?,
            grid_strength,
            grid_width,
            compass: compass?,
            flow: flow?,
            text: text?,
            terrains,
            paths,
            edges,
            sites,
            cover_art: cover_art?,
            pictures: library.pictures.take(),
        })
    }
}

impl Letterings {
    fn read(table: Entry<'_>, library: &GlyphLibrary) -> Option<Self> {
        let [number, place, major, water, region, road, title, heading, note] =
            ["number", "place", "major", "water", "region", "road", "title", "heading", "note"]
                .map(|key| MapLettering::read(table.need(key)?, library));
        Some(Self {
            number: number?,
            place: place?,
            major: major?,
            water: water?,
            region: region?,
            road: road?,
            title: title?,
            heading: heading?,
            note: note?,
        })
    }
}

impl MapLettering {
    fn read(table: Entry<'_>, library: &GlyphLibrary) -> Option<Self> {
        let size = table.need("size").and_then(|size| size.length(1.0..=40.0));
        Some(Self {
            font: table.get("font").and_then(|font| font.choice(&Family::NAMES)).unwrap_or_default(),
            bold: flag(table, "bold"),
            italic: flag(table, "italic"),
            capitals: flag(table, "capitals"),
            tracking: number(table, "tracking", 1.0, 0.0),
            color: library.color(table.need("color")?)?,
            size: size?.0,
        })
    }
}

fn looks<T>(root: Entry<'_>, key: &str, read: impl Fn(Entry<'_>) -> Option<T>) -> Looks<T> {
    let entries = root.get(key).map(Entry::entries).unwrap_or_default();
    entries.into_iter().filter_map(|entry| Some((entry.key().to_owned(), Arc::new(read(entry)?)))).collect()
}
