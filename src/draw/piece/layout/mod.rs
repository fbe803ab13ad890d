//! A layout, compiled: what stands where on a counter or a card.

mod read;

use std::collections::BTreeSet;

use kurbo::{BezPath, Rect};

pub(super) use self::read::roles;
use crate::base::{Color, Mm, Span};
use crate::canvas::Family;
use crate::model::theme::Tint;
use crate::source::{FieldCondition, FieldText};

/// The most tiles of a pattern, across and down.
pub(super) const MOST_TILES: u32 = 40;

/// A layout, compiled.
#[derive(Debug)]
pub(super) struct PieceLayout {
    /// The background; the `ground` role where `None`.
    pub ground: Option<ItemColor>,
    /// Back to front.
    pub items: Vec<Slot>,
    /// Fields that a piece need not have, however plainly they are printed.
    pub optional: BTreeSet<String>,
}

/// An `[item.NAME]`.
#[derive(Debug)]
pub(super) struct Slot {
    pub name: String,
    pub span: Span,
    pub when: Option<FieldCondition>,
    /// The first of these whose condition holds is drawn in place of `usual`.
    pub instead: Vec<(FieldCondition, LayoutItem)>,
    pub usual: LayoutItem,
}

/// Something in a box.
#[derive(Debug)]
pub(super) struct LayoutItem {
    /// In hundredths of the safe area.
    pub area: Rect,
    pub ties: Ties,
    /// Whether a shape or picture runs off each edge that its box touches.
    pub bleed: Bleed,
    pub content: ItemContent,
    /// Of its text or symbol.
    pub color: ItemColor,
    pub fill: Option<ItemColor>,
    pub stroke: Option<ItemColor>,
    /// Of its lines.
    pub width: ItemLength,
    /// Of its corners.
    pub radius: ItemLength,
    pub lettering: ItemLettering,
    /// Left out, where it would be an error, if it does not fit.
    pub optional: bool,
}

/// How a box depends on earlier items, each named. One that was not drawn has no effect.
#[derive(Debug)]
pub(super) struct Ties {
    /// The box is in hundredths of this item; if it was not drawn, nor is this one.
    pub over: Option<String>,
    /// The box moves down until it is clear of these.
    pub after: Vec<String>,
    /// Its top is cut away to clear these.
    pub below: Vec<String>,
    /// Its bottom is cut away to clear these.
    pub above: Vec<String>,
    /// By how much it clears them.
    pub gap: ItemLength,
}

#[derive(Debug)]
pub(super) enum ItemContent {
    Text(FieldText),
    Paragraph(FieldText),
    Symbol(FieldText, Placing),
    Shape(ItemShape),
    Stats(FieldText),
    /// How many, and whether they are round.
    Ticks(FieldText, bool),
    Sections(FieldText),
}

/// How a symbol or picture is put in its box.
#[derive(Debug)]
pub(super) struct Placing {
    /// Fills the box and is cropped, where it would fit inside.
    pub cover: bool,
    /// Tiles the box, so many across.
    pub repeat: Option<u32>,
    /// Colours of the file, and what each becomes.
    pub recolor: Vec<(Color, ItemColor)>,
}

#[derive(Clone, Debug)]
pub(super) enum ItemShape {
    Rect,
    Disc,
    Hexagon,
    Diamond,
    /// The piece's own outline, inside the box.
    Edge,
    /// In hundredths of the box.
    Path(BezPath),
}

/// How text is set in its box.
#[derive(Clone, Copy, Debug)]
pub(super) struct ItemLettering {
    pub family: Family,
    pub bold: bool,
    pub italic: bool,
    pub caps: bool,
    pub size: ItemLength,
    pub tracking: f64,
    /// The most lines.
    pub lines: usize,
    /// The share of spare width that lies on its left, and of spare height above it.
    pub align: (f64, f64),
    /// Quarter turns clockwise.
    pub turn: u8,
    pub halo: bool,
}

/// A length, or hundredths of the safe area's shorter side.
#[derive(Clone, Copy, Debug)]
pub(super) enum ItemLength {
    Fixed(Mm),
    Share(f64),
}

/// A colour, or a field that holds one.
#[derive(Clone, Debug)]
pub(super) enum ItemColor {
    Fixed(Tint),
    Named(Box<FieldText>),
}

impl ItemLength {
    pub fn on(self, safe: Rect) -> f64 {
        match self {
            Self::Fixed(length) => length.0,
            Self::Share(share) => share / 100.0 * safe.size().min_side(),
        }
    }
}

/// Which sides of an item run off the piece, where they touch the edge of the safe area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bleed {
    None,
    /// The left and the right.
    Sideways,
    All,
}
