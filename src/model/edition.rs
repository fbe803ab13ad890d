//! How a publisher dresses a game: its cover, its imprint and what it is sold in.

use kurbo::Size;

use crate::base::{Mm, Span};
use crate::source::Template;

/// `cover`.
#[derive(Clone, Debug)]
pub enum CoverChoice {
    /// The author's picture under the title, and where it was named.
    Framed(String, Span),
    /// The author's picture, running off every edge.
    Bled(String, Span, CoverLettering),
    /// The armies in a drawn landscape.
    Landscape,
    /// The game's own map.
    Map,
    /// Type alone.
    Plain,
}

/// How the title and credits stand on an author's picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CoverLettering {
    /// On bands of the cover's colour.
    #[default]
    Bands,
    /// Straight on a dark picture.
    Light,
    /// Straight on a light one.
    Dark,
    /// Not at all: the picture has its own.
    None,
}

/// Whose game it is, on the cover, the box and the map.
#[derive(Clone, Debug, Default)]
pub struct Imprint {
    /// `logo`, and where it was named.
    pub logo: Option<(String, Span)>,
    /// `credits`, a line each.
    pub credits: Vec<String>,
}

/// `box.kind`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PackagingKind {
    /// A lid and a base of board, each wrapped in paper.
    #[default]
    Box,
    /// One sheet, folded round the game.
    Folio,
    /// A front and a back for a zip bag.
    Bag,
}

/// `[box]`.
#[derive(Clone, Debug)]
pub struct Packaging {
    pub kind: PackagingKind,
    /// The width and height of its front; `None` for a size that suits the kit's paper.
    pub front: Option<Size>,
    /// The depth of a box, or the spine of a folio.
    pub depth: Mm,
    /// The thickness of a box's board.
    pub board: Mm,
    /// Markdown for its back.
    pub text: Option<Template>,
}

impl Packaging {
    /// Between the lid and the base, on each side.
    const PLAY: f64 = 0.5;
    /// Between the base and a page, on each side, in a box whose size is not given.
    const ROOM: f64 = 3.0;

    /// One of this kind, of which nothing more is said.
    pub fn usual(kind: PackagingKind) -> Self {
        let depth = Mm(if kind == PackagingKind::Box { 40.0 } else { 0.0 });
        Self { kind, front: None, depth, board: Mm(2.0), text: None }
    }

    /// The outside of its front, in a kit whose pages are of size `paper`.
    pub fn outside(&self, paper: Size) -> Size {
        let room = if self.kind == PackagingKind::Box { self.walls() + 2.0 * Self::ROOM } else { 0.0 };
        self.front.unwrap_or(paper + Size::new(room, room))
    }

    /// The outside of the base that fits a `lid`.
    pub fn base(&self, lid: Size) -> Size {
        lid - Size::new(2.0, 2.0) * (self.board.0 + Self::PLAY)
    }

    /// The largest sheet that it holds.
    pub fn inside(&self, paper: Size) -> Size {
        self.outside(paper) - Size::new(self.walls(), self.walls())
    }

    fn walls(&self) -> f64 {
        if self.kind == PackagingKind::Box { 4.0 * self.board.0 + 2.0 * Self::PLAY } else { 0.0 }
    }
}
