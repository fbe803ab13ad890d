//! What a game is sold in, laid flat: the wraps of a lid and a base, a folio, or the two sheets of a zip bag.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Line, Point, Rect, Size, Vec2};

use super::box_back;
use super::cover::{self, BLEED, Edges};
use super::paragraph::Flush;
use super::setter::{Setter, wash};
use crate::canvas::{Frame, Group, Item, polygon};
use crate::draw::{DrawContext, piece};
use crate::model::theme::PageManner;
use crate::model::{Packaging, PackagingKind};
use crate::parts::{Book, Contents, Outline};

/// How far a wrap turns into its box, past the board's edge.
const TURN_IN: f64 = 15.0;
/// How far the ears of two sides reach round the corners.
const EAR: f64 = 12.0;
/// How far an author's picture runs on over the front's folds, so that a wrap that strays shows no edge.
const OVERRUN: f64 = 3.0;
/// The narrowest side or spine that carries the title.
const LETTERED: f64 = 6.0;

/// Which sheet of the packaging a wrap is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrapPiece {
    Lid,
    Base,
    Folio,
    Front,
    Back,
}

impl WrapPiece {
    /// The word for it.
    pub fn name(self) -> &'static str {
        ["lid", "base", "folio", "front", "back"][self as usize]
    }
}

/// One printed sheet.
#[derive(Clone, Debug)]
pub struct Wrap {
    pub piece: WrapPiece,
    /// Its art, which runs 4 mm past every cut.
    pub frame: Arc<Frame>,
    /// Its main panel, and the depth of the sides round that.
    pub panel: (Size, f64),
    /// Its outline, if that is not the frame's.
    pub cut: Option<BezPath>,
    /// Where it is creased.
    pub folds: Vec<Line>,
}

/// The sheets of `packaging`, in a kit whose pages are of size `paper`.
pub fn wraps(context: &DrawContext<'_>, contents: &Contents, packaging: &Packaging, paper: Size) -> Vec<Wrap> {
    let (outline, titled) = (Outline::default(), Book::titled(context.scenario));
    let (setter, book) = (Setter::new(context, &outline, "box"), contents.book.as_ref().unwrap_or(&titled));
    let (size, depth) = (packaging.outside(paper), packaging.depth.0);
    let edges = if packaging.kind == PackagingKind::Bag { Edges::Cut } else { Edges::Folded };
    let (front, back) = (cover::front(setter, book, size, edges), |size| box_back::draw(setter, book, contents, size));
    match packaging.kind {
        PackagingKind::Box => {
            let (board, base) = (packaging.board.0, packaging.base(size));
            let lid = tray(setter, WrapPiece::Lid, front, depth, board, Some(book));
            vec![lid, tray(setter, WrapPiece::Base, back(base), depth - board, board, None)]
        }
        PackagingKind::Folio => vec![folio(setter, book, [back(size), front], depth)],
        PackagingKind::Bag => {
            let flat =
                |(piece, art)| Wrap { piece, frame: Arc::new(art), panel: (size, 0.0), cut: None, folds: Vec::new() };
            [(WrapPiece::Front, front), (WrapPiece::Back, back(size))].map(flat).into()
        }
    }
}

/// The wrap of a lid or a base, with `art` on its panel and the title of a `book` on its sides.
fn tray(setter: Setter<'_>, piece: WrapPiece, art: Frame, depth: f64, board: f64, book: Option<&Book>) -> Wrap {
    let (size, reach) = (art.size, depth + board + TURN_IN);
    let panel = Rect::from_origin_size((reach, reach), size);
    let (Rect { x0, y0, x1, y1 }, whole, rim) = (panel, panel.inset(reach), panel.inset(depth));
    let mut frame = Frame::new(whole.size());
    for arm in [panel.inflate(0.0, reach), panel.inflate(reach, EAR)] {
        wash(&mut frame, arm.inset(BLEED), setter.style.cover);
    }
    frame.place(panel.origin(), art.clipped(size.to_rect().inset(OVERRUN)));
    for (turn, book) in (0..4).filter_map(|turn| Some((turn, book?))) {
        let (along, out) = if turn % 2 == 0 { (size.width, size.height) } else { (size.height, size.width) };
        // Each side reads upright when the box lies lid up.
        let place = Affine::translate(panel.center().to_vec2())
            * Affine::rotate(f64::from(turn) * FRAC_PI_2)
            * Affine::translate((-along / 2.0, out / 2.0 + OVERRUN));
        frame.items.push(Item::Group(Group::new(place, side(setter, book, Size::new(along, depth - OVERRUN)).items)));
    }

    // The top right quarter of the outline, from the middle. The turn-in narrows by the board that it passes.
    let (corner, far) = (size.to_vec2() / 2.0, whole.size().to_vec2() / 2.0);
    let quarter = [
        (corner.x - board, far.y),
        (corner.x, corner.y + depth),
        (corner.x, corner.y),
        (corner.x + EAR / 2.0, corner.y + EAR),
        (far.x, corner.y + EAR),
    ];
    let mirrored = |across: f64, down: f64| quarter.map(|(x, y)| panel.center() + Vec2::new(across * x, down * y));
    let outline = (mirrored(1.0, -1.0).into_iter())
        .chain(mirrored(1.0, 1.0).into_iter().rev())
        .chain(mirrored(-1.0, 1.0))
        .chain(mirrored(-1.0, -1.0).into_iter().rev());
    let level = [y0, y1].map(|y| Line::new((whole.x0, y), (whole.x1, y)));
    let upright = [x0, x1].map(|x| Line::new((x, y0), (x, y1)));
    let rims = [
        [rim.y0, rim.y1].map(|y| Line::new((x0, y), (x1, y))),
        [rim.x0, rim.x1].map(|x| Line::new((x, y0 - EAR), (x, y1 + EAR))),
    ];
    let folds = [level, upright, rims[0], rims[1]].concat();
    Wrap { piece, frame: Arc::new(frame), panel: (size, depth), cut: Some(polygon(outline)), folds }
}

/// The back, a spine if it has one, and the front.
fn folio(setter: Setter<'_>, book: &Book, [back, front]: [Frame; 2], spine: f64) -> Wrap {
    let size = front.size;
    let (mut frame, outer) = (Frame::new((2.0 * size.width + spine, size.height)), size.to_rect().inset(BLEED));
    let whole = frame.size.to_rect();
    wash(&mut frame, whole.inset(BLEED), setter.style.cover);
    frame.place(Point::ZERO, back.clipped(Rect { x1: size.width, ..outer }));
    frame.place((size.width + spine, 0.0), front.clipped(Rect { x0: 0.0, ..outer }));
    let downwards = Affine::translate((size.width + spine, 0.0)) * Affine::rotate(FRAC_PI_2);
    frame.items.push(Item::Group(Group::new(downwards, side(setter, book, Size::new(size.height, spine)).items)));
    let mut folds = [size.width, size.width + spine].map(|x| Line::new((x, 0.0), (x, size.height))).to_vec();
    folds.dedup();
    Wrap { piece: WrapPiece::Folio, frame: Arc::new(frame), panel: (size, spine), cut: None, folds }
}

/// The title and the logo, along a side of `size`.
fn side(setter: Setter<'_>, book: &Book, size: Size) -> Frame {
    let (mut frame, setter) = (Frame::new(size), setter.on(setter.style.cover));
    if size.height < LETTERED {
        return frame;
    }
    let (fonts, end) = (setter.context.fonts, 0.05 * size.width + 4.0);
    let logo = piece::logo(setter.context, Size::new(0.14 * size.width, 0.5 * size.height), setter.ground);
    let room = size.width - 2.0 * (end + logo.as_ref().map_or(0.0, |logo| logo.size.width + 4.0));
    let title =
        if setter.style.manner == PageManner::Band { fonts.language.upper(&book.title) } else { book.title.clone() };
    let ems = (0.46 * size.height / setter.em()).min(0.98 * room / fonts.width(&title, &setter.title(1.0)).max(1.0));
    let style = setter.title(ems);
    let baseline = (size.height + fonts.shape(&title, &style).cap_height) / 2.0;
    setter.put(&mut frame, (size.width / 2.0, baseline), &setter.shorten(&title, &style, room), &style, Flush::Centre);
    if let Some(logo) = logo {
        frame.place((size.width - end - logo.size.width, (size.height - logo.size.height) / 2.0), logo);
    }
    frame
}
