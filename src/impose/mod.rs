//! Arranges drawn components on printable sheets.
//!
//! Takes [`Frame`]s and a [`Profile`]; returns [`PrintSheet`]s measured in millimetres from the top left
//! corner of the trimmed page.
//!
//! Nothing is scaled: a map larger than the paper is tiled with an overlap. Every back lies behind
//! its front for the chosen [`Backs`].
//!
//! What a component shows is decided in `draw`; file formats belong to `export`.

mod calibration;
mod map;
mod marks;
mod pages;
mod pieces;
mod preflight;
#[cfg(test)]
mod preflight_tests;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod tiles;
mod wraps;

use std::sync::Arc;

use kurbo::{Affine, BezPath, Insets, Rect, Size, Vec2};

pub use pieces::{DrawnPiece, PieceFace, PieceSheets};
pub use preflight::Preflight;
pub use tiles::Tiling;

use crate::canvas::{Fonts, Frame};
use crate::model::{Backs, Profile, Words};

/// One page of a file.
#[derive(Clone, Debug)]
pub struct PrintSheet {
    /// What is printed. Its size is the trimmed size.
    pub frame: Arc<Frame>,
    /// How far the art runs past that.
    pub bleed: f64,
    /// How far the page runs past it, to hold the bleed and any marks.
    pub border: f64,
    /// Whether its left edge, and its right, lies in a binding and so has neither.
    pub is_bound: [bool; 2],
    /// Where a die cuts.
    pub die: Option<BezPath>,
    /// The title of the part that starts here.
    pub bookmark: Option<String>,
}

impl PrintSheet {
    /// A page that is not trimmed.
    pub fn new(frame: impl Into<Arc<Frame>>) -> Self {
        Self { frame: frame.into(), bleed: 0.0, border: 0.0, is_bound: [false; 2], die: None, bookmark: None }
    }

    /// The trimmed page with `past` more beyond each edge that is cut.
    pub fn reaching(&self, past: f64) -> Rect {
        let [left, right] = self.is_bound.map(|is_bound| if is_bound { 0.0 } else { past });
        self.frame.size.to_rect() + Insets::new(left, past, right, past)
    }

    /// The whole page with its border, as a picture shows it.
    pub fn untrimmed(&self) -> Frame {
        let mut page = Frame::new(self.frame.size + Size::new(2.0 * self.border, 2.0 * self.border));
        page.symbol(Affine::translate(Vec2::new(self.border, self.border)), &self.frame);
        page
    }
}

/// The edge that a sheet is turned over to print its other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    LongEdge,
    ShortEdge,
}

impl Flip {
    /// How a printer turns a sheet for `backs`, if it does.
    pub fn of(backs: Backs) -> Option<Self> {
        match backs {
            Backs::LongEdge => Some(Self::LongEdge),
            Backs::ShortEdge => Some(Self::ShortEdge),
            Backs::Fold | Backs::Separate => None,
        }
    }
}

/// The pages of one file.
#[derive(Clone, Debug)]
pub struct Document {
    pub sheets: Vec<PrintSheet>,
    /// `None` to print on one side.
    pub duplex: Option<Flip>,
}

impl Document {
    /// Pages to print on one side.
    pub fn single_sided(sheets: Vec<PrintSheet>) -> Self {
        Self { sheets, duplex: None }
    }
}

/// What every imposition needs.
#[derive(Clone, Copy)]
pub struct Imposer<'a> {
    pub profile: &'a Profile,
    /// For captions.
    pub fonts: &'a Fonts,
    pub words: &'a Words,
    /// The game's title.
    pub title: &'a str,
}

impl Imposer<'_> {
    /// How the printer turns a sheet, if it prints on both sides.
    pub fn flip(&self) -> Option<Flip> {
        Flip::of(self.profile.backs)
    }
}

/// Turns a page of `size` half round in its place.
fn half_turn(size: Size) -> Affine {
    Affine::new([-1.0, 0.0, 0.0, -1.0, size.width, size.height])
}

/// Turns a frame of `size` a quarter round clockwise, keeping it at the origin.
fn quarter_turn(size: Size) -> Affine {
    Affine::new([0.0, 1.0, -1.0, 0.0, size.height, 0.0])
}

fn transposed(size: Size) -> Size {
    Size::new(size.height, size.width)
}

/// How many things of `size`, `gap` apart, fit in `room`.
fn fitting(room: f64, size: f64, gap: f64) -> usize {
    ((room + gap + 1e-6) / (size + gap)).max(0.0) as usize
}
