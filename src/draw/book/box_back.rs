//! The back of a box or a folio: what the game is, and a picture and a list of what is inside.

use kurbo::{Point, Rect, Size};

use super::cover::{self, fit_height};
use super::figure;
use super::galley::galley;
use super::paragraph::Flush;
use super::setter::{Setter, across};
use super::slug::{GalleyRoom, stacked};
use super::stack::{append, beside, centred};
use crate::canvas::{Frame, Pen, TextStyle};
use crate::draw::piece;
use crate::model::theme::PageManner;
use crate::parts::{Block, Book, Contents, Counter, Figure, ListedOn, MapView, Repeated};

/// The size of a card that is shown, against its own.
const CARD: f64 = 0.8;
/// Between the counters that are shown.
const APART: f64 = 2.0;

/// The back, of size `page`. A wide one has its words beside its pictures.
pub fn draw(setter: Setter<'_>, book: &Book, contents: &Contents, page: Size) -> Frame {
    let (style, unit) = (setter.style, cover::unit(page));
    let setter = Setter { scale: unit.max(0.62), ..setter.on(style.cover) };
    let mut frame = cover::ground(setter, page);
    let margin = if style.manner == PageManner::Brush { 13.0 } else { 7.0 } + 6.0 * unit;
    let (inner, gap) = (page.to_rect().inset(-margin), 7.0 * unit);
    let is_wide = page.width > 1.1 * page.height;
    let width = if is_wide { 0.42 * inner.width() } else { inner.width() };

    let flush = if style.manner == PageManner::Band { Flush::Left } else { Flush::Centre };
    let large = setter.scaled(if is_wide { 1.3 } else { 1.1 });
    let mut head = cover::titles(setter.scaled(0.7), book, width, flush);
    if !contents.box_text.is_empty() {
        append(&mut head, 0.0, 0.7 * gap, column(large.scaled(1.1), &contents.box_text, width));
    }
    let head = fit_height(head, inner.height() * if is_wide { 0.52 } else { 0.4 });
    let foot =
        fit_height(foot(large, book, contents, width, is_wide), inner.height() * if is_wide { 0.45 } else { 0.28 });
    let stage = if is_wide {
        Rect { x0: inner.x0 + width + gap, ..inner }
    } else {
        Rect { y0: inner.y0 + head.size.height + gap, y1: inner.y1 - foot.size.height - gap, ..inner }
    };
    let pictures = pictures(setter, contents, stage.size());
    frame.place(Rect::from_center_size(stage.center(), pictures.size).origin(), pictures);
    frame.place((inner.x0 + (width - head.size.width) * flush.share(), inner.y0), head);
    frame.place((inner.x0, inner.y1 - foot.size.height), foot);
    frame
}

/// Blocks in one column.
fn column(setter: Setter<'_>, blocks: &[Block], width: f64) -> Frame {
    stacked(galley(setter, blocks, GalleyRoom { column: width, full: width, height: width, loose: false }))
}

/// Under a rule, the list of components and the credits: side by side, or in a `narrow` column one over the other.
fn foot(setter: Setter<'_>, book: &Book, contents: &Contents, width: f64, narrow: bool) -> Frame {
    let (scenario, em, accent) = (setter.context.scenario, setter.em(), cover::trim(setter.style));
    let each = if narrow { width } else { width / 2.0 - em };
    let mut list = setter.lines(&scenario.words.say("book.components"), setter.label(1.15, accent), each, Flush::Left);
    append(&mut list, 0.0, 0.3 * em, column(setter, &[contents.list(scenario, ListedOn::Box)], each));
    let credits = cover::blurb(setter.scaled(0.85), book, each, Flush::Left);
    let mut frame = Frame::new((width, 0.0));
    across(&mut frame, 0.0, width, 0.0, Pen::new(accent, 0.35));
    if narrow {
        append(&mut frame, 0.0, em, list);
        append(&mut frame, 0.0, em, credits);
    } else {
        append(&mut frame, 0.0, em, beside(vec![list, credits], 2.0 * em));
    }
    frame
}

/// The map as it is set up, a few cards, and under them rows of counters.
fn pictures(setter: Setter<'_>, contents: &Contents, room: Size) -> Frame {
    let (scenario, gap) = (setter.context.scenario, 1.4 * setter.em());
    let decks = contents.decks.iter().filter_map(|deck| deck.cards.first());
    let more = contents.decks.iter().flat_map(|deck| deck.cards.iter().skip(1));
    let cards: Vec<_> = decks.chain(more).take(2).map(|(card, _)| card.clone()).collect();
    let has_map = contents.map.is_some() && scenario.board.is_some();
    let one_row = scenario.counter_size.0 + APART + 2.0 * setter.em() + gap;
    let above = room.height - if contents.counters.is_empty() || room.height < 3.0 * one_row { 0.0 } else { one_row };

    // Cards are shown only where their text can be read.
    let count = if has_map { 1 } else { cards.len() };
    let cards = cards.iter().take(count).map(|card| figure::cut_card(setter, card).scaled(CARD));
    let mut row: Vec<Frame> =
        cards.filter(|card| card.size.height <= above && card.size.width < 0.4 * room.width).collect();
    if has_map {
        let width = room.width - row.iter().map(|card| card.size.width + gap).sum::<f64>();
        let view = Figure::Map(MapView { repeats: Repeated::None, ..MapView::opening(scenario, None) });
        row.insert(0, figure::draw(setter, &view, Size::new(width, above)));
    }
    let tallest = row.iter().map(|picture| picture.size.height).fold(0.0, f64::max);
    let level = |picture: Frame| {
        let mut tall = Frame::new((picture.size.width, tallest));
        tall.place(Point::new(0.0, (tallest - picture.size.height) / 2.0), picture);
        tall
    };
    let mut frame = centred(beside(row.into_iter().map(level).collect(), gap), room.width);
    let counters = counters(setter, &contents.counters, room - Size::new(0.0, tallest + gap));
    let gap = if tallest > 0.0 && !counters.items.is_empty() { gap } else { 0.0 };
    append(&mut frame, 0.0, gap, counters);
    frame
}

/// As many counters as `room` holds at true size, taken evenly from the whole mix, over a caption.
fn counters(setter: Setter<'_>, all: &[Counter], room: Size) -> Frame {
    let (mut frame, size) = (Frame::new((room.width, 0.0)), setter.context.scenario.counter_size.0);
    let style = TextStyle { italic: true, ..setter.scaled(0.8).body() };
    let caption = setter.lines(&setter.context.scenario.words.say("book.true_size"), style, room.width, Flush::Centre);
    let usual: Vec<&Counter> = all.iter().filter(|counter| counter.front.size.0 <= size).collect();
    let across = ((room.width + APART) / (size + APART)) as usize;
    let down = (((room.height - caption.size.height) / (size + APART)) as usize).min(6);
    // Only whole rows, if there is more than one.
    let count =
        if usual.len() < across { usual.len() * down.min(1) } else { across * down.min(usual.len() / across.max(1)) };
    let cut = |index: usize| piece::cut_counter(setter.context, &usual[index * usual.len() / count].front, 1.0);
    for start in (0..count).step_by(across.max(1)) {
        let row = beside((start..count.min(start + across)).map(cut).collect(), APART);
        append(&mut frame, 0.0, if start == 0 { 0.0 } else { APART }, centred(row, room.width));
    }
    if count > 0 {
        append(&mut frame, 0.0, APART, caption);
    }
    frame
}
