//! The front cover, and the plain back of a booklet that has no summary.

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::figure::{self, SMALLEST_CARD};
use super::page::Geometry;
use super::paragraph::Flush;
use super::setter::{Setter, across, append, lozenge, taper, wash};
use crate::base::{Color, Hex};
use crate::canvas::{Frame, Group, Item, Pen, TextStyle};
use crate::draw::map;
use crate::model::Board;
use crate::model::theme::Manner;
use crate::parts::{Book, Card, Figure, MapView, Text};
use crate::source::Names;

/// How far a background runs past the page's edge.
const BLEED: f64 = 4.0;
/// The most that a map is enlarged past its true size.
const LARGEST_MAP: f64 = 1.25;
/// The least height that is worth giving to the map under the contents.
pub const SMALLEST_PLATE: f64 = 60.0;

/// The title above a large picture, with the blurb at the foot.
pub fn front(setter: Setter<'_>, book: &Book, page: Size) -> Frame {
    let (style, unit) = (setter.style, page.width / 210.0);
    let setter = Setter { scale: unit, ..setter.on(style.cover) };
    let mut frame = ground(setter, page);
    let margin = 10.0 + if style.manner == Manner::Brush { 11.0 } else { 6.0 } * unit;
    let inner = page.to_rect().inset(-margin);
    let flush = if style.manner == Manner::Band { Flush::Left } else { Flush::Centre };
    let (head, foot) = (titles(setter, book, inner.width(), flush), blurb(setter, book, inner.width(), flush));
    let head = fit_height(head, inner.height() * 0.45);
    let foot = fit_height(foot, inner.height() * 0.2);
    let window =
        Rect { y0: inner.y0 + head.size.height + 8.0 * unit, y1: inner.y1 - foot.size.height - 6.0 * unit, ..inner };
    let mut top = inner.y0;
    match book.cover.as_ref().map(|figure| picture(setter, figure, window.size())) {
        Some(picture) => {
            let area = Rect::from_center_size(window.center(), picture.size);
            if matches!(book.cover, Some(Figure::Map(_))) {
                frame.place(area.origin(), picture);
                frame.stroke(area, Pen::new(setter.readable(style.ink), 0.35));
            } else {
                if style.cover.ink() == Color::WHITE && !matches!(book.cover, Some(Figure::Cards(_))) {
                    frame.fill(window, Color::WHITE);
                }
                frame.place(area.origin(), picture);
            }
        }
        None => {
            top += window.height() * 0.36;
            if flush == Flush::Centre {
                setter.ornament(
                    &mut frame,
                    Point::new(inner.center().x, top + head.size.height + 12.0 * unit),
                    60.0 * unit,
                );
            }
        }
    }
    frame.place((inner.x0 + (inner.width() - head.size.width) * flush.share(), top), head);
    frame.place((inner.x0 + (inner.width() - foot.size.width) * flush.share(), inner.y1 - foot.size.height), foot);
    frame
}

/// The title, small, in the middle of the cover's colour.
pub fn back(setter: Setter<'_>, book: &Book, page: Size) -> Frame {
    let setter = setter.on(setter.style.cover);
    let mut frame = ground(setter, page);
    let words = fit_height(imprint(setter, book, page.width * 0.6), page.height / 2.0);
    frame.place(((page - words.size) / 2.0).to_vec2().to_point(), words);
    frame
}

/// Puts a map and its caption on a page that holds only the contents, which take up `used` of it.
pub fn frontispiece(
    setter: Setter<'_>,
    view: &MapView,
    caption: &Text,
    geometry: &Geometry,
    used: f64,
    frame: &mut Frame,
) {
    let room = Rect { y0: geometry.text.y0 + used + 6.0, ..geometry.text };
    let plate = captioned(setter, view, caption, room.size());
    frame.place(Rect::from_center_size(room.center(), plate.size).origin(), plate);
}

fn captioned(setter: Setter<'_>, view: &MapView, caption: &Text, room: Size) -> Frame {
    let words = figure::caption(setter, caption, room.width);
    let map = figure::map_within(setter, view, Size::new(room.width, room.height - words.size.height));
    let mut plate = figure::centred(map, room.width);
    append(&mut plate, 0.0, 0.0, words);
    plate
}

/// Puts the whole map and the title on a page that holds only the contents, which take up `used` of it.
pub fn colophon(setter: Setter<'_>, book: &Book, geometry: &Geometry, used: f64, frame: &mut Frame) {
    let (text, words) = (geometry.text, imprint(setter, book, geometry.text.width()));
    let mut room = Rect { y0: text.y0 + used + 8.0, ..text };
    if words.size.height > room.height() {
        return;
    }
    room.y1 -= words.size.height + 8.0;
    frame.place((text.x0, text.y1 - words.size.height), words);
    if room.height() > SMALLEST_PLATE {
        let caption = setter.studio.scenario.words.say("book.battlefield");
        let whole = captioned(setter, &MapView::default(), &caption.into(), room.size());
        let area = Rect::from_center_size(room.center(), whole.size);
        frame.place(area.origin(), whole);
    }
}

fn imprint(setter: Setter<'_>, book: &Book, width: f64) -> Frame {
    let mut frame = Frame::new((width, 5.0));
    setter.ornament(&mut frame, Point::new(width / 2.0, 1.5), 36.0);
    append(&mut frame, 0.0, 0.0, setter.lines(&book.title, setter.title(1.7), width, Flush::Centre));
    for words in book.subtitle.iter().cloned().chain(author(setter)) {
        append(
            &mut frame,
            0.0,
            1.0,
            setter.lines(&words, TextStyle { italic: true, ..setter.body() }, width, Flush::Centre),
        );
    }
    frame
}

fn author(setter: Setter<'_>) -> Option<String> {
    let scenario = setter.studio.scenario;
    Some(scenario.words.fill("book.author", &Names::default().with("author", scenario.author.as_deref()?)))
}

fn fit_height(frame: Frame, height: f64) -> Frame {
    let factor = height / frame.size.height;
    if factor < 1.0 { frame.scaled(factor) } else { frame }
}

/// The cover's colour, and its border.
fn ground(setter: Setter<'_>, page: Size) -> Frame {
    let (mut frame, style, border) = (Frame::new(page), setter.style, page.to_rect().inset(-10.5));
    wash(&mut frame, page.to_rect().inset(BLEED), style.cover);
    if style.manner == Manner::Brush {
        let fine = border.inset(-1.6);
        frame.stroke(border, Pen::new(style.ink, 0.8));
        frame.stroke(fine, Pen::new(style.ink, 0.2));
        let corners = fine.inset(-2.6);
        for corner in
            [(corners.x0, corners.y0), (corners.x1, corners.y0), (corners.x0, corners.y1), (corners.x1, corners.y1)]
        {
            frame.fill(lozenge(corner.into(), 1.1), style.accent);
        }
    }
    frame
}

/// The title in both scripts, and the subtitle.
fn titles(setter: Setter<'_>, book: &Book, width: f64, flush: Flush) -> Frame {
    let (style, em, mut frame) = (setter.style, setter.em(), Frame::new((width, 0.0)));
    let (largest, words) = match style.manner {
        Manner::Brush => (6.2, book.title.clone()),
        Manner::Band => (6.4, book.title.to_uppercase()),
        Manner::Line => (4.6, book.title.clone()),
    };
    // One line if it can be large, or else two or more at a size where the longest word fits.
    let measured = setter.phrase(&words.as_str().into(), setter.title(largest));
    let (one_line, longest) = (0.98 * width / measured.natural(), 0.98 * width / measured.narrowest());
    let factor = if one_line > 0.62 { one_line } else { (1.7 * one_line).clamp(0.35, 0.75).min(longest) };
    let title = setter.title(largest * factor.clamp(0.25, 1.0));
    if style.manner == Manner::Line {
        across(&mut frame, 0.0, width, 0.0, Pen::new(style.ink, 0.6));
        frame.size.height = 1.4 * em;
    }
    append(&mut frame, 0.0, 0.0, setter.phrase(&words.into(), title).block(width, flush, title.size.0 * 1.1));
    let accent = if style.manner == Manner::Band { style.series[1 % style.series.len()] } else { style.accent };
    if let Some(native) = &setter.studio.scenario.native {
        let script = TextStyle { tracking: 0.3, color: setter.readable(accent), ..setter.scaled(2.1).body() };
        let (lines, length) = (setter.lines(native, script, width, flush), setter.studio.fonts.width(native, &script));
        let (y, reach) = (frame.size.height + 0.5 * em + lines.size.height / 2.0, length / 2.0 + 1.6 * em);
        append(&mut frame, 0.0, 0.5 * em, lines);
        for side in [-1.0, 1.0].into_iter().filter(|_| style.manner == Manner::Brush && reach + 12.0 * em < width / 2.0)
        {
            frame.fill(taper(width / 2.0 + side * reach, width / 2.0 + side * (reach + 11.0 * em), y, 0.7), accent);
        }
    }
    if let Some(subtitle) = &book.subtitle {
        let style = match style.manner {
            Manner::Band => setter.small(1.75),
            _ => TextStyle { italic: true, color: setter.readable(style.ink), ..setter.scaled(1.6).body() },
        };
        append(&mut frame, 0.0, 0.8 * em, setter.lines(subtitle, style, width, flush));
    }
    frame
}

fn blurb(setter: Setter<'_>, book: &Book, width: f64, flush: Flush) -> Frame {
    let (mut frame, color) = (Frame::new((width, 0.0)), setter.readable(setter.style.ink));
    let size = setter.scaled(1.15 / setter.scale.min(1.0).sqrt());
    let style = match setter.style.manner {
        Manner::Band => size.small(1.05),
        _ => TextStyle { small_caps: true, tracking: 0.05, color, ..size.body() },
    };
    for words in book.blurb.iter().cloned().chain(author(setter)) {
        append(&mut frame, 0.0, 0.35 * setter.em(), setter.lines(&words, style, width, flush));
    }
    frame
}

/// A figure as large as the window allows. The whole map is shown close up, with the armies on it.
fn picture(setter: Setter<'_>, figure: &Figure, window: Size) -> Frame {
    let scenario = setter.studio.scenario;
    let picture = match (figure, &scenario.board) {
        (Figure::Map(view), Some(board)) if view.area.is_none() => {
            let starts = scenario.roster.units.iter().filter(|unit| unit.arrives.is_none()).filter_map(|unit| unit.hex);
            let placed = view.counters.iter().map(|(hex, _)| *hex);
            let area = heart(board, starts.chain(placed).collect(), window);
            let close = if view.counters.is_empty() {
                MapView::opening(scenario, area)
            } else {
                MapView { area, ..view.clone() }
            };
            map::view(setter.studio, &close, window.width)
        }
        (Figure::Cards(cards), _) if !cards.is_empty() => {
            let readable = |dealt: &Frame| {
                dealt.size.width * SMALLEST_CARD <= window.width && dealt.size.height * SMALLEST_CARD <= window.height
            };
            let mut fewer = [6, 4, 2].into_iter().map(|count| spread(setter, &cards[..cards.len().min(count)]));
            fewer.find(readable).unwrap_or_else(|| spread(setter, &cards[..1]))
        }
        _ => figure::draw(setter.on(Color::WHITE), figure, window * 0.86),
    };
    let room = if matches!(figure, Figure::Map(_) | Figure::Cards(_)) { window } else { window * 0.86 };
    let factor = (room.width / picture.size.width.max(1.0)).min(room.height / picture.size.height.max(1.0));
    picture.scaled(if matches!(figure, Figure::Map(_)) { factor.min(LARGEST_MAP) } else { factor })
}

/// Up to six cards, as if dealt on a table.
fn spread(setter: Setter<'_>, cards: &[Card]) -> Frame {
    const TURNS: [f64; 6] = [-6.0, 4.0, 5.0, -3.0, -4.0, 6.0];

    let (per_row, mut items, mut bounds) = (cards.len().div_ceil(2).max(2), Vec::new(), None::<Rect>);
    for (row, cards) in cards.chunks(per_row).enumerate() {
        for (column, card) in cards.iter().enumerate() {
            let card = figure::cut_card(setter, card);
            let across = column as f64 - (cards.len() - 1) as f64 / 2.0;
            let centre = Vec2::new(across * card.size.width * 1.04, row as f64 * card.size.height * 0.9);
            let turn = Affine::rotate(TURNS[row * per_row + column].to_radians());
            let place = Affine::translate(centre) * turn * Affine::translate(card.size.to_vec2() / -2.0);
            let area = place.transform_rect_bbox(card.size.to_rect());
            bounds = Some(bounds.map_or(area, |bounds| bounds.union(area)));
            items.push(Item::Group(Group::new(place, card.items)));
        }
    }
    let bounds = bounds.unwrap_or_default();
    let mut frame = Frame::new(bounds.size());
    frame.place((-bounds.x0, -bounds.y0), Frame { size: bounds.size(), items });
    frame
}

/// The part of the map that fits `window` at true size and holds the most of `hexes`.
fn heart(board: &Board, hexes: Vec<Hex>, window: Size) -> Option<(Hex, Hex)> {
    let (grid, whole) = (&board.grid, board.grid.size());
    let narrowest = window.width / board.hex.0 / LARGEST_MAP;
    let widest = (window.width / board.hex.0).min((whole.height * window.width / window.height).max(narrowest));
    let pitch = Vec2::new(whole.width / f64::from(grid.cols), whole.height / f64::from(grid.rows));
    let cols = if widest < whole.width { ((widest / pitch.x - 0.35) as i32).max(1) } else { grid.cols };
    let rows = (((f64::from(cols) * pitch.x).max(narrowest) * window.height / window.width / pitch.y) as i32)
        .clamp(1, grid.rows);
    // The best stretch along one axis holds the most hexes, and then has them nearest its middle.
    let start = |length: i32, all: i32, places: Vec<i32>| {
        let worth = |start: &i32| {
            let inside = places.iter().filter(|place| (*start..start + length).contains(place));
            let off_centre: i32 = inside.clone().map(|place| 2 * (place - start) + 1 - length).sum();
            (inside.count(), -off_centre.abs(), -(2 * start + length - all).abs())
        };
        (0..=all - length).max_by_key(worth).unwrap_or(0)
    };
    let row = start(rows, grid.rows, hexes.iter().map(|hex| hex.row).collect());
    let in_rows = hexes.iter().filter(|hex| (row..row + rows).contains(&hex.row));
    let col = start(cols, grid.cols, in_rows.map(|hex| hex.col).collect());
    Some((Hex { col, row }, Hex { col: col + cols - 1, row: row + rows - 1 }))
}
