//! The front cover, and the plain back of a booklet that has no summary.

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::figure::{self, SMALLEST_CARD};
use super::page::Geometry;
use super::paragraph::Flush;
use super::setter::{Setter, across, taper, wash};
use super::stack::{GAP, append, centred};
use crate::base::Color;
use crate::canvas::{Frame, Group, Item, Pen, TextStyle};
use crate::draw::{DrawContext, map, piece};
use crate::model::theme::{PageManner, PageStyle};
use crate::model::{CoverLettering, SideId};
use crate::parts::{Book, Card, Cover, Figure, MapView, Text};
use crate::source::TemplateContext;

/// How far a background runs past the page's edge.
pub const BLEED: f64 = 4.0;
/// From the page's edge to a cover's border.
const BORDER: f64 = 10.5;
/// The least height that is worth giving to the map under the contents.
pub const SMALLEST_PLATE: f64 = 60.0;
/// The most stacked counters that there is room to show under that map.
pub const MOST_STACKED_ON_PLATE: usize = 12;

/// The share of its width that a map of the set-up keeps when it makes room for its key.
const KEYED: f64 = 0.9;

/// What becomes of a cover's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    /// They are trimmed, so a picture may run off them.
    Cut,
    /// They are creases, which would show any drift of a picture that ended on them.
    Folded,
}

/// What a book's cover shows, which is never [`Cover::Usual`].
pub fn shown<'b>(context: &DrawContext<'_>, book: &'b Book) -> &'b Cover {
    let scenario = context.scenario;
    match &book.cover {
        Cover::Usual if !piece::troops(context, SideId(0)).foot.is_empty() => &Cover::Art,
        // A painting would be enlarged past its pixels.
        Cover::Usual if scenario.board.as_ref().is_some_and(|board| board.painting.is_none()) => &Cover::Map,
        Cover::Usual => &Cover::Plain,
        chosen => chosen,
    }
}

/// The size of a cover's type and spaces, against those of an A4 page.
pub fn unit(page: Size) -> f64 {
    (page.width / 210.0).min(page.height / 250.0)
}

/// The title in the sky of the landscape, or over the map or a picture, with the blurb at the foot.
pub fn front(setter: Setter<'_>, book: &Book, page: Size, edges: Edges) -> Frame {
    let (style, unit, cover) = (setter.style, unit(page), shown(setter.context, book));
    let under_title = match cover {
        Cover::Bled(.., CoverLettering::Light) => Color::BLACK,
        Cover::Bled(.., CoverLettering::Dark) => Color::WHITE,
        _ => style.cover,
    };
    let under_blurb = if matches!(cover, Cover::Art) { setter.context.theme.map.cover_art.bank } else { under_title };
    let setter = Setter { scale: unit, ..setter.on(under_title) };
    let (mut frame, is_bled) = (ground(setter, page), matches!(cover, Cover::Bled(..)));
    let margin = 10.0 + if style.manner == PageManner::Band || is_bled { 6.0 } else { 11.0 } * unit;
    let (inner, outer) = (page.to_rect().inset(-margin), page.to_rect().inset(BLEED));
    let flush = if style.manner == PageManner::Band { Flush::Left } else { Flush::Centre };
    let head = fit_height(titles(setter, book, inner.width(), flush), inner.height() * 0.4);
    let foot = fit_height(blurb(setter.on(under_blurb), book, inner.width(), flush), inner.height() * 0.2);
    let window =
        Rect { y0: inner.y0 + head.size.height + 8.0 * unit, y1: inner.y1 - foot.size.height - 6.0 * unit, ..inner };
    let (area, rule) = match (style.manner, edges) {
        (PageManner::Band, Edges::Cut) => (outer, None),
        (PageManner::Band, Edges::Folded) => {
            let area = if matches!(cover, Cover::Map) { inner } else { page.to_rect().inset(-BORDER) };
            (area, Some(Pen::new(trim(style), 1.4 * unit)))
        }
        _ => (page.to_rect().inset(-BORDER - 1.6), Some(Pen::new(setter.readable(style.ink), 0.25))),
    };
    let mut top = inner.y0;
    match cover {
        Cover::Art => {
            let stage = window.y0 - area.y0 - 4.0 * unit..window.y1 - area.y0;
            frame.place(area.origin(), map::cover_art(setter.context, area.size(), stage, style.cover));
            rule.into_iter().for_each(|rule| frame.stroke(area, rule));
        }
        Cover::Map => {
            let area = Rect { y0: window.y0, y1: if foot.items.is_empty() { area.y1 } else { window.y1 }, ..area };
            let clear = Vec2::new((BORDER - area.x0).max(1.0), (area.y1 - page.height + BORDER).max(1.0));
            frame.place(area.origin(), map::backdrop(setter.context, area.size(), clear));
            if let Some(rule) = rule {
                frame.stroke(area, rule);
            } else {
                let edges = [area.y0, area.y1].into_iter().filter(|&y| y < page.height);
                edges.for_each(|y| across(&mut frame, area.x0, area.x1, y, Pen::new(trim(style), 1.4 * unit)));
            }
        }
        Cover::Bled(name, span, lettering) => {
            frame.items.clear();
            wash(&mut frame, outer, under_title);
            if let Some(art) = piece::art(setter.context, name, under_title.ink(), Some(span)) {
                let factor = (outer.width() / art.size.width.max(0.01)).max(outer.height() / art.size.height.max(0.01));
                let (corner, mut whole) = (outer.center() - art.size.to_vec2() * factor / 2.0, Frame::new(page));
                whole.symbol(Affine::translate(corner.to_vec2()) * Affine::scale(factor), &art);
                frame.items.extend(whole.clipped(outer).items);
            }
            if *lettering == CoverLettering::None {
                return frame;
            }
            let bands =
                [Some(Rect { y1: window.y0, ..outer }), foot.items.first().map(|_| Rect { y0: window.y1, ..outer })];
            for band in bands.into_iter().flatten().filter(|_| *lettering == CoverLettering::Bands) {
                frame.fill(band, style.cover);
            }
        }
        Cover::Figure(figure) => {
            let picture = picture(setter, figure, window.size());
            frame.place(Rect::from_center_size(window.center(), picture.size).origin(), picture);
        }
        Cover::Plain | Cover::Usual => {
            top += window.height() * 0.36;
            if flush == Flush::Centre {
                let centre = Point::new(inner.center().x, top + head.size.height + 12.0 * unit);
                setter.ornament(&mut frame, centre, 60.0 * unit);
            }
        }
    }
    frame.place((inner.x0 + (inner.width() - head.size.width) * flush.share(), top), head);
    frame.place((inner.x0 + (inner.width() - foot.size.width) * flush.share(), inner.y1 - foot.size.height), foot);
    frame
}

/// The colour of ornaments on the cover's colour.
pub fn trim(style: &PageStyle) -> Color {
    if style.manner == PageManner::Band { style.series[1 % style.series.len()] } else { style.accent }
}

/// The title, small, in the middle of the cover's colour.
pub fn back(setter: Setter<'_>, book: &Book, page: Size) -> Frame {
    let setter = setter.on(setter.style.cover);
    let mut frame = ground(setter, page);
    let words = fit_height(colophon(setter, book, page.width * 0.6), page.height / 2.0);
    frame.place(((page - words.size) / 2.0).to_vec2().to_point(), words);
    frame
}

/// Puts a map and its caption on a page of which `used` is taken, and the map's key if the map can spare the room.
pub fn plate(setter: Setter<'_>, view: &MapView, caption: &Text, geometry: &Geometry, used: f64, frame: &mut Frame) {
    let room = Rect { y0: geometry.text.y0 + used + 6.0, ..geometry.text };
    let mut words = Frame::new((room.width(), 0.0));
    figure::stacks(setter, view, room.width()).into_iter().for_each(|row| append(&mut words, 0.0, GAP, row));
    append(&mut words, 0.0, 0.0, figure::caption(setter, caption, room.width()));
    let (key, left) =
        (map::key(setter.context, room.width()), Size::new(room.width(), room.height() - words.size.height));
    let keyed = left - Size::new(0.0, key.size.height + 2.0 * GAP);
    let width = |room: Size| map::width_within(setter.context, view, room);
    // A map with no counters on it says little without its key, and is of use at any size.
    let least = if view.counters.is_empty() { 0.5 } else { KEYED };
    let has_key = width(keyed) >= least * width(left);
    if has_key {
        append(&mut words, 0.0, 2.0 * GAP, key);
    }
    let map = figure::map_within(setter, view, if has_key { keyed } else { left });
    let mut plate = centred(map, room.width());
    append(&mut plate, 0.0, 0.0, words);
    frame.place(Rect::from_center_size(room.center(), plate.size).origin(), plate);
}

fn colophon(setter: Setter<'_>, book: &Book, width: f64) -> Frame {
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
    let scenario = setter.context.scenario;
    Some(scenario.words.fill("book.author", &TemplateContext::default().with("author", scenario.author.as_deref()?)))
}

/// `frame`, made smaller if it is taller than `height`.
pub fn fit_height(frame: Frame, height: f64) -> Frame {
    let factor = height / frame.size.height;
    if factor < 1.0 { frame.scaled(factor) } else { frame }
}

/// The cover's colour, and its border.
pub fn ground(setter: Setter<'_>, page: Size) -> Frame {
    let (mut frame, style, border) = (Frame::new(page), setter.style, page.to_rect().inset(-BORDER));
    wash(&mut frame, page.to_rect().inset(BLEED), style.cover);
    if style.manner == PageManner::Brush {
        let fine = border.inset(-1.6);
        frame.stroke(border, Pen::new(setter.readable(style.ink), 0.8));
        frame.stroke(fine, Pen::new(setter.readable(style.ink), 0.2));
    }
    frame
}

/// The title in both scripts, and the subtitle.
pub fn titles(setter: Setter<'_>, book: &Book, width: f64, flush: Flush) -> Frame {
    let (style, em, mut frame) = (setter.style, setter.em(), Frame::new((width, 0.0)));
    let (largest, words) = match style.manner {
        PageManner::Brush => (6.2, book.title.clone()),
        PageManner::Band => (6.4, setter.context.fonts.language.upper(&book.title)),
        PageManner::Line => (5.4, book.title.clone()),
    };
    // One line if it can be large, or else two or more at a size where the longest word fits.
    let measured = setter.phrase(&words.as_str().into(), setter.title(largest));
    let (one_line, longest) = (0.98 * width / measured.natural(), 0.98 * width / measured.narrowest());
    let factor = if one_line > 0.62 { one_line } else { (1.7 * one_line).clamp(0.35, 0.75).min(longest) };
    let title = setter.title(largest * factor.clamp(0.25, 1.0));
    append(&mut frame, 0.0, 0.0, setter.phrase(&words.into(), title).block(width, flush, title.size.0 * 1.1));
    let accent = trim(style);
    if let Some(native) = &setter.context.scenario.native {
        let script = TextStyle { tracking: 0.3, color: setter.readable(accent), ..setter.scaled(2.1).body() };
        let (lines, length) = (setter.lines(native, script, width, flush), setter.context.fonts.width(native, &script));
        let (y, reach) = (frame.size.height + 0.5 * em + lines.size.height / 2.0, length / 2.0 + 1.6 * em);
        append(&mut frame, 0.0, 0.5 * em, lines);
        for side in
            [-1.0, 1.0].into_iter().filter(|_| style.manner == PageManner::Brush && reach + 12.0 * em < width / 2.0)
        {
            frame.fill(taper(width / 2.0 + side * reach, width / 2.0 + side * (reach + 11.0 * em), y, 0.7), accent);
        }
    }
    if let Some(subtitle) = &book.subtitle {
        let style = match style.manner {
            PageManner::Band => setter.small(1.75),
            _ => TextStyle { italic: true, color: setter.readable(style.ink), ..setter.scaled(1.6).body() },
        };
        append(&mut frame, 0.0, 0.8 * em, setter.lines(subtitle, style, width, flush));
    }
    frame
}

/// The blurb, the credits and the logo: beside them if they are ranged left, or else under them.
pub fn blurb(setter: Setter<'_>, book: &Book, width: f64, flush: Flush) -> Frame {
    let room = Size::new((42.0 * setter.scale).min(0.35 * width), 16.0 * setter.scale);
    let logo = piece::logo(setter.context, room, setter.ground);
    let measure = width - logo.as_ref().filter(|_| flush == Flush::Left).map_or(0.0, |logo| logo.size.width + 4.0);
    let (mut frame, color) = (Frame::new((width, 0.0)), setter.readable(setter.style.ink));
    let size = setter.scaled(1.15 / setter.scale.min(1.0).sqrt());
    let style = match setter.style.manner {
        PageManner::Band => size.small(1.05),
        _ => TextStyle { small_caps: true, tracking: 0.05, color, ..size.body() },
    };
    for words in book.blurb.iter().cloned().chain(author(setter)) {
        append(&mut frame, 0.0, 0.35 * setter.em(), setter.lines(&words, style, measure, flush));
    }
    let small = if flush == Flush::Left { size.small(0.8) } else { TextStyle { color, ..size.scaled(0.8).body() } };
    for (index, credit) in setter.context.scenario.imprint.credits.iter().enumerate() {
        let gap = if index == 0 { 0.6 } else { 0.1 } * setter.em();
        append(&mut frame, 0.0, gap, setter.lines(credit, small, measure, flush));
    }
    match logo {
        Some(logo) if flush == Flush::Left => {
            frame.size.height = frame.size.height.max(logo.size.height);
            frame.place((frame.size - logo.size).to_vec2().to_point(), logo);
        }
        Some(logo) => append(&mut frame, 0.0, 0.9 * setter.em(), centred(logo, width)),
        None => {}
    }
    frame
}

/// A figure as large as the window allows.
pub fn picture(setter: Setter<'_>, figure: &Figure, window: Size) -> Frame {
    let picture = match figure {
        Figure::Cards(cards) if !cards.is_empty() => {
            let readable = |dealt: &Frame| {
                dealt.size.width * SMALLEST_CARD <= window.width && dealt.size.height * SMALLEST_CARD <= window.height
            };
            let mut fewer = [6, 4, 2].into_iter().map(|count| spread(setter, &cards[..cards.len().min(count)]));
            fewer.find(readable).unwrap_or_else(|| spread(setter, &cards[..1]))
        }
        _ => figure::draw(setter, figure, window),
    };
    let factor = (window.width / picture.size.width.max(1.0)).min(window.height / picture.size.height.max(1.0));
    picture.scaled(factor)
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
