//! What stands on and round the scenario's map.

use super::{CounterFace, Track};
use crate::base::{Color, Hex, Hexside};
use crate::model::SideId;

/// What a system adds to the printed map. Ground, objectives, exits and entries come from the scenario.
#[derive(Clone, Debug, Default)]
pub struct MapPart {
    /// Tracks for the margin, most wanted first. Those with no room are left to the play aids.
    pub tracks: Vec<Track>,
    /// Boxes for the margin that hold counters, each with a side's colour if it has one.
    pub boxes: Vec<(String, Option<Color>)>,
    /// A few words beside a kind of ground in the terrain key, by its id.
    pub key_notes: Vec<(String, String)>,
    /// Words for the key beside every kind of site that has none of its own.
    pub site_note: Option<String>,
    /// Dashed lines that divide the board into sections, each a chain of hexsides.
    pub dividers: Vec<Vec<Hexside>>,
    /// The names of the sections, each printed on the rim beside this hex.
    pub sections: Vec<(Hex, String)>,
    /// Hexes that carry an arrow towards another, as a river's flow does.
    pub flow: Vec<(Hex, Hex)>,
}

/// What an arrow on a figure means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrowKind {
    /// A move or an advance.
    Move,
    /// An attack or fire.
    Attack,
    /// A retreat.
    Retreat,
}

/// An arrow through hex centres.
#[derive(Clone, Debug)]
pub struct Arrow {
    /// What it means.
    pub kind: ArrowKind,
    /// From its tail to its head.
    pub hexes: Vec<Hex>,
    /// Its colour, unless it is an attack, which takes the theme's.
    pub color: Color,
}

/// A hex picked out on a figure.
#[derive(Clone, Debug)]
pub struct HexMark {
    pub hex: Hex,
    /// The colour of the mark.
    pub color: Color,
    /// From 0 to 1, drawn as a disc of that area, for a heat map; `None` outlines the hex.
    pub weight: Option<f64>,
    /// A few characters, such as the cost of a move so far.
    pub text: Option<String>,
}

/// The counters of a figure that must be read, though the map hides them or is too small for their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Repeated {
    #[default]
    None,
    /// Those that share a hex, for players who set up from it.
    Stacks,
    /// Every one, for a text that names them.
    All,
}

/// A view of the map with things on it.
#[derive(Clone, Debug, Default)]
pub struct MapView {
    /// The top left and bottom right hexes shown; `None` for the whole map.
    pub area: Option<(Hex, Hex)>,
    /// Counters and markers, bottom first.
    pub counters: Vec<(Hex, CounterFace)>,
    /// Which of those are shown again under it, at true size.
    pub repeats: Repeated,
    /// Hexes picked out.
    pub marks: Vec<HexMark>,
    /// Over everything else.
    pub arrows: Vec<Arrow>,
    /// Who holds each objective; empty for the opening holders.
    pub holders: Vec<Option<SideId>>,
    /// The system's dividers, section names and flow arrows, where the figure should show them.
    pub part: Option<Box<MapPart>>,
}
