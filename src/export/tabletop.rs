//! A kit as a virtual table needs it: every piece cut out, and where it starts.

use std::path::Path;
use std::sync::Arc;

use kurbo::{Affine, Point};

use crate::base::{Color, Diagnostic, Grid, Hex, Log, Mm};
use crate::canvas::Frame;
use crate::model::Words;
use crate::parts::{CounterKind, CounterShape};

/// Takes one finished file, by its name.
pub type Put<'a> = &'a (dyn Fn(&str, &[u8]) -> Result<(), Diagnostic> + Sync);

/// Everything on the table.
pub struct Tabletop<'a> {
    /// The scenario's short name, fit for a file's.
    pub stem: String,
    /// The game's title.
    pub title: &'a str,
    /// A line about it.
    pub subtitle: &'a str,
    /// Each side's name.
    pub sides: Vec<&'a str>,
    /// The words of menus and buttons.
    pub words: &'a Words,
    /// Where to say what a format cannot hold.
    pub log: &'a Log,
    /// The map.
    pub map: Option<TabletopMap<'a>>,
    /// Counters, markers, tokens and the faces of dice.
    pub pieces: Vec<TabletopPiece>,
    /// Where those start. There is at least one.
    pub set_ups: Vec<TabletopSetUp>,
    /// Cards.
    pub decks: Vec<Pack>,
    /// The pages of the play aids.
    pub charts: Vec<Arc<Frame>>,
    /// The pages of the booklet.
    pub rules: Vec<Arc<Frame>>,
    /// The dice, as faces and how many.
    pub dice: Vec<(u32, u32)>,
}

/// The map, and where its hexes lie.
pub struct TabletopMap<'a> {
    /// Map and margin.
    pub frame: Arc<Frame>,
    /// The grid's top left corner.
    pub origin: Point,
    /// Its shape and numbering.
    pub grid: &'a Grid,
    /// Flat side to flat side.
    pub hex: Mm,
    /// The hexes that are on the map.
    pub hexes: Vec<Hex>,
}

impl TabletopMap<'_> {
    /// A hex's centre on the frame.
    pub fn centre(&self, hex: Hex) -> Point {
        self.origin + self.grid.centre(hex).to_vec2() * self.hex.0
    }
}

/// One counter, marker or token.
pub struct TabletopPiece {
    /// Unique among the pieces, and fit for a file's name.
    pub stem: String,
    /// What players call it.
    pub name: String,
    /// What it is for.
    pub kind: CounterKind,
    /// Its outline.
    pub shape: CounterShape,
    /// The colour at its edges.
    pub color: Color,
    /// How many there are.
    pub count: u32,
    /// Not clipped to its outline.
    pub front: Arc<Frame>,
    /// Not clipped to its outline.
    pub back: Option<Arc<Frame>>,
}

/// How a game starts.
pub struct TabletopSetUp {
    /// In a game of several scenarios, a name for this one that is fit for a file's, and its title.
    pub scenario: Option<(String, String)>,
    /// For each of the pieces; `None` for one that takes no part.
    pub starts: Vec<Option<PieceStart>>,
}

/// How one piece starts.
#[derive(Clone, Copy, Default)]
pub struct PieceStart {
    /// Where it stands, if it is on the map.
    pub hex: Option<Hex>,
    /// Whether its back is up.
    pub is_flipped: bool,
}

/// One deck.
pub struct Pack {
    /// Unique among the decks, and fit for a file's name.
    pub stem: String,
    /// What players call it.
    pub name: String,
    /// Each front, with its title and how many of it.
    pub cards: Vec<(String, Arc<Frame>, u32)>,
    /// The back of them all.
    pub back: Arc<Frame>,
}

impl Tabletop<'_> {
    /// A word from `templates/words/tabletop.toml`.
    pub fn say(&self, key: &str) -> String {
        self.words.say(&format!("tabletop.{key}"))
    }
}

impl TabletopSetUp {
    /// The pieces of `table` that take part, each with its start.
    pub fn pieces<'t>(&'t self, table: &'t Tabletop<'_>) -> impl Iterator<Item = (&'t TabletopPiece, PieceStart)> {
        table.pieces.iter().zip(&self.starts).filter_map(|(piece, start)| Some((piece, (*start)?)))
    }
}

impl TabletopPiece {
    /// A face as it is cut out.
    pub fn cut(&self, face: &Arc<Frame>) -> Frame {
        showing(face).clipped(crate::draw::piece::outline::of(self.shape, face.size.to_rect(), 0.0))
    }
}

/// A card's face with its corners rounded.
pub fn cut_card(face: &Arc<Frame>) -> Frame {
    showing(face).clipped(face.size.to_rect().to_rounded_rect(3.0))
}

/// A frame that shows `art`, with no copy made of it.
pub fn showing(art: &Arc<Frame>) -> Frame {
    let mut frame = Frame::new(art.size);
    frame.symbol(Affine::IDENTITY, art);
    frame
}

/// `dpi`, or less where that would give `frame` more than `pixels` along a side.
pub fn dpi_within(frame: &Frame, dpi: f64, pixels: u32) -> f64 {
    dpi.min(f64::from(pixels) * Mm::INCH.0 / frame.size.max_side())
}

/// What the user chose besides the format.
pub struct Settings<'a> {
    /// Where the files will lie.
    pub folder: &'a Path,
    pub base_url: Option<&'a str>,
    pub dpi: Option<u32>,
    pub page: Option<&'a Path>,
}
