//! Pictures with their captions.

use std::sync::Arc;

use kurbo::{Affine, Size};

use super::paragraph::Flush;
use super::setter::Setter;
use super::slug::{GalleyRoom, Join, Slug};
use super::stack::{GAP, append, beside, centred};
use super::{chart, counters};
use crate::canvas::{Frame, Pen, TextStyle};
use crate::draw::{map, piece};
use crate::parts::{Card, Deck, Figure, MapView, Text};

/// The share of a page's height that a figure in a column may take, and one across the page.
const TALLEST: (f64, f64) = (0.55, 0.92);
/// A map that would be smaller than this share of true size in a column goes across the page.
const SMALLEST_MAP: f64 = 0.4;
/// This many counters are a figure even with no caption; more are a roster.
const FEW: usize = 6;
/// More stacked counters than this are not shown again under their map.
const MOST_STACKED: usize = 500;
/// The height of a picture in a table.
const IN_CELL: f64 = 9.5;
/// The size at which cards are drawn, before they are scaled.
const CARD: Size = Size::new(Deck::POKER.0.0, Deck::POKER.1.0);
/// The least scale at which a card's small print can be read.
pub const SMALLEST_CARD: f64 = 0.68;
/// How much wider than its column a row of cards may be.
const OVERHANG: f64 = 3.0;

/// Whether a figure needs more than a column.
pub fn is_wide(setter: Setter<'_>, figure: &Figure, column: f64) -> bool {
    let (Figure::Map(view), Some(board)) = (figure, &setter.context.scenario.board) else { return false };
    let across =
        view.area.map_or(board.grid.size().width, |(a, b)| board.grid.centre(b).x - board.grid.centre(a).x + 1.0);
    across * board.hex.0 * SMALLEST_MAP > column
}

/// Whether a figure is the whole map, and takes more than half a page.
pub fn is_plate(setter: Setter<'_>, figure: &Figure, measure: GalleyRoom) -> bool {
    let (Figure::Map(MapView { area: None, .. }), Some(board)) = (figure, &setter.context.scenario.board) else {
        return false;
    };
    let whole = board.grid.size() * board.hex.0;
    is_wide(setter, figure, measure.column.min(90.0))
        && whole.height * (measure.full / whole.width).min(1.0) > 0.5 * measure.height
}

/// A figure over its caption. Rows of counters or cards may part; any other figure floats.
pub fn set(setter: Setter<'_>, figure: &Figure, caption: &Text, width: f64, measure: GalleyRoom) -> Vec<Slug> {
    let share = if width > measure.column || is_plate(setter, figure, measure) { TALLEST.1 } else { TALLEST.0 };
    let mut measured = width;
    let (rows, floats) = match figure {
        Figure::Counters(faces) => {
            (counters::rows(setter, faces, width, faces.len() <= FEW || !caption.is_blank()), !caption.is_blank())
        }
        Figure::Cards(cards) => (card_rows(setter, cards, width), !caption.is_blank()),
        _ => {
            let picture = draw(setter, figure, Size::new(width, measure.height * share));
            // A caption is no wider than its picture, unless that is narrow.
            measured = if picture.size.width > 0.7 * width { picture.size.width } else { width };
            let mut rows = vec![centred(picture, width)];
            if let Figure::Map(view) = figure {
                rows.extend(stacks(setter, view, width));
            }
            (rows, true)
        }
    };
    let join = if floats { Join::Reluctant } else { Join::Free };
    let mut slugs: Vec<Slug> = rows.into_iter().map(|row| Slug { before: 1.2 * GAP, ..Slug::new(row, join) }).collect();
    slugs.iter_mut().rev().take(1).for_each(|last| last.join = Join::Never);
    if !caption.is_blank() {
        slugs.push(Slug::new(centred(self::caption(setter, caption, measured), width), Join::Never));
    }
    slugs.iter_mut().take(1).for_each(|first| first.floats = floats);
    slugs
}

/// The counters of each stack on a map, which hide one another there, side by side over the name of their hex.
pub fn stacks(setter: Setter<'_>, view: &MapView, width: f64) -> Vec<Frame> {
    let Some(board) = &setter.context.scenario.board else { return Vec::new() };
    let stacked = view.stacked();
    if stacked.is_empty() || stacked.len() > MOST_STACKED {
        return Vec::new();
    }
    let faces: Vec<_> = stacked.into_iter().map(|(hex, face)| (face.clone(), board.grid.name(*hex))).collect();
    counters::rows(setter, &faces, width, true)
}

/// The words under a figure, with the space above them.
pub fn caption(setter: Setter<'_>, text: &Text, width: f64) -> Frame {
    let style = TextStyle { italic: true, ..setter.scaled(0.88).body() };
    let words = setter.phrase(text, style);
    let flush = if words.natural() <= width { Flush::Centre } else { Flush::Left };
    let mut frame = Frame::new((width, 0.0));
    append(&mut frame, 0.0, 1.6, words.block(width, flush, style.size.0 * 1.28));
    frame
}

/// A figure no larger than `room`.
pub fn draw(setter: Setter<'_>, figure: &Figure, room: Size) -> Frame {
    let context = setter.context;
    let stacked = |rows: Vec<Frame>| {
        let mut frame = Frame::new((room.width, -GAP));
        rows.into_iter().for_each(|row| append(&mut frame, 0.0, GAP, row));
        frame
    };
    let frame = match figure {
        Figure::Map(view) => map_within(setter, view, room),
        Figure::Counters(faces) => stacked(counters::rows(setter, faces, room.width, true)),
        Figure::Cards(cards) => stacked(card_rows(setter, cards, room.width)),
        Figure::CounterKey(face, words) => piece::counter_key(context, face, words, room.width.min(100.0)),
        Figure::Swatch(look) => map::swatch(context, look, 19.0),
        Figure::Chart(chart) => chart::draw(setter, chart, room.width),
        Figure::Art(name, span) => {
            piece::art(context, name, setter.ground.ink(), Some(span)).map(|art| placed(&art)).unwrap_or_default()
        }
    };
    shrunk(frame, room)
}

/// A view of the map, drawn for the size at which it fits `room`, so that its type can be read.
pub fn map_within(setter: Setter<'_>, view: &MapView, room: Size) -> Frame {
    let mut frame = map::view(setter.context, view, map::width_within(setter.context, view, room));
    frame.stroke(frame.size.to_rect(), Pen::new(setter.style.ink, 0.2));
    frame
}

/// A figure small enough for a cell of a table.
pub fn small(setter: Setter<'_>, figure: &Figure) -> Frame {
    match figure {
        Figure::Swatch(look) => map::swatch(setter.context, look, IN_CELL * 0.85).scaled(setter.scale.max(1.0)),
        Figure::Counters(faces) => {
            let counters = faces
                .iter()
                .map(|(face, _)| piece::cut_counter(setter.context, face, (IN_CELL / face.size.0).min(1.0)));
            let mut frame = Frame::new((0.0, -0.8));
            for row in counters.collect::<Vec<_>>().chunks(4).map(|row| beside(row.to_vec(), 0.8)) {
                frame.size.width = frame.size.width.max(row.size.width);
                append(&mut frame, 0.0, 0.8, row);
            }
            frame
        }
        Figure::Art(..) => draw(setter, figure, Size::new(IN_CELL * 2.0, IN_CELL * 0.7)),
        _ => draw(setter, figure, Size::new(42.0, 60.0)),
    }
}

/// Art at its own size, or large enough to see if that is tiny.
fn placed(art: &Arc<Frame>) -> Frame {
    let factor = (22.0 / art.size.max_side().max(0.01)).max(1.0);
    let mut frame = Frame::new(art.size * factor);
    frame.symbol(Affine::scale(factor), art);
    frame
}

fn shrunk(frame: Frame, room: Size) -> Frame {
    let factor = (room.width / frame.size.width).min(room.height / frame.size.height);
    if (0.0..0.999).contains(&factor) { frame.scaled(factor) } else { frame }
}

/// A card as it looks cut out.
pub fn cut_card(setter: Setter<'_>, card: &Card) -> Frame {
    let outline = CARD.to_rounded_rect(3.0);
    let mut frame = piece::card(setter.context, card, CARD).frame.clipped(outline);
    frame.stroke(outline, Pen::new(setter.style.ink, 0.25));
    frame
}

/// Cards as small as their type allows.
fn card_rows(setter: Setter<'_>, cards: &[Card], width: f64) -> Vec<Frame> {
    let per_row = (((width + GAP + OVERHANG) / (CARD.width * SMALLEST_CARD + GAP)) as usize).max(1);
    let scale = (((width + GAP) / per_row as f64 - GAP) / CARD.width).clamp(SMALLEST_CARD, 0.8);
    let cut = |card: &Card| cut_card(setter, card).scaled(scale);
    cards.chunks(per_row).map(|row| centred(beside(row.iter().map(cut).collect(), GAP), width)).collect()
}
