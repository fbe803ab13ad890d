//! What is worked out once for a map, and kept for every figure that shows it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use kurbo::{Point, Rect, Vec2};

use super::curve::Course;
use super::land::{Land, Way};
use super::room::{Capsule, Occupancy};
use crate::base::{Diagnostic, Hex};
use crate::canvas::{Frame, Line};
use crate::model::SideId;

/// What a mark says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// A disc with an objective's points.
    Points,
    /// A diamond with the activations that losing an objective costs.
    Cost,
    /// A star on an objective that ends the game.
    SuddenDeath,
    /// An arrow off the board.
    Exit,
    /// A pointer onto the board, with the turn.
    Entry,
    /// A half-filled disc on a source of supply.
    Supply,
}

/// One mark.
#[derive(Clone, Debug)]
pub struct MapMark {
    /// What it says.
    pub sign: Sign,
    /// Its figures.
    pub text: String,
    /// Whose it is at the start.
    pub side: Option<SideId>,
    /// The index of its objective.
    pub objective: Option<usize>,
    /// Its hex.
    pub hex: Hex,
    /// Its middle.
    pub at: Point,
    /// The way an arrow points.
    pub heading: Vec2,
    /// What layout tests call it.
    pub name: String,
}

/// A hex's number in its place.
#[derive(Clone)]
pub struct Number {
    pub hex: Hex,
    pub line: Line,
    pub at: Point,
    pub ticket: usize,
    /// Whether it stands on something other than a wash, and needs a patch behind it.
    pub backed: bool,
}

/// What a window shows that captions must know.
pub struct CaptionScene {
    /// The window.
    pub window: Rect,
    /// The hexes in it.
    pub hexes: Vec<Hex>,
    /// The rivers, roads and walls in it.
    pub ways: Vec<Way>,
    /// The names of the board's sections.
    pub sections: Vec<(Hex, String)>,
    /// Whether an author's painting stands for the ground.
    pub painted: bool,
}

/// Marks, numbers and names in their places.
pub struct Captions {
    /// To be painted in their holders' colours.
    pub marks: Vec<MapMark>,
    /// The numbers and names.
    pub text: Arc<Frame>,
    /// Warnings of what found no room. They hold only where the window is the whole map.
    pub crowded: Vec<Diagnostic>,
    pub numbers: Vec<Number>,
}

/// A window on the map, with all but the colours of its objectives settled.
pub struct Plate {
    /// What it shows. The scene's window, which captions keep within, may be smaller.
    pub window: Rect,
    pub scene: CaptionScene,
    /// What lies under the lines round objectives.
    pub flat: Arc<Frame>,
    pub outlines: Vec<(usize, Course)>,
    /// What stands over them.
    pub raised: Arc<Frame>,
    /// The room as it was before the captions took their places.
    pub bare: Occupancy,
    pub captions: Captions,
    /// The captions as they last made way for a figure, since a booklet sets its figures several times.
    pub moved: Mutex<Option<(Vec<Capsule>, Arc<Captions>)>>,
}

/// The bits of a window's sides and of its scale, and whether it shows what the system adds.
pub type PlateKey = ([u64; 5], bool);

/// The land, laid out once, and each window on it that a figure has shown.
#[derive(Default)]
pub struct MapCache {
    pub land: OnceLock<Land>,
    /// By their looks and the bits of their widths.
    pub swatches: Mutex<BTreeMap<(String, u64), Arc<Frame>>>,
    pub plates: Mutex<BTreeMap<PlateKey, Arc<OnceLock<Plate>>>>,
}
