//! The booklet: cover, contents, text and back page.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kurbo::{Point, Size};

use super::cover::Edges;
use super::fitting::{self, Binding, Fit, Makeup};
use super::galley::galley;
use super::page::{Geometry, depth};
use super::paginate::{PageBands, paginate};
use super::paragraph::Flush;
use super::setter::{Setter, across, taper};
use super::sheets::{masthead, own_title};
use super::slug::{Join, Slug};
use super::{contents, cover, figure, heading};
use crate::base::{Diagnostic, Level, Mm};
use crate::canvas::{Frame, TextStyle};
use crate::draw::{DrawContext, map};
use crate::model::theme::PageManner;
use crate::parts::{Block, Book, Cover, Figure, MapView, Outline, Text, unnumbered};

/// The size of type in a single column on a small page.
const SMALL_PAGE: f64 = 0.94;
/// The text of the back page is not made smaller than this without a warning.
const SMALLEST_SUMMARY: Mm = Mm::pt(6.0);
/// The summary's short lines can stand in narrower columns than the rules'.
const TWO_COLUMNS: f64 = 150.0;
/// The least and the greatest height of a frieze.
const FRIEZE: RangeInclusive<f64> = 26.0..=42.0;

/// A booklet's pages in reading order, from the cover to the summary on the back.
/// A background that reaches a page's edge runs 4 mm past it.
pub fn booklet(context: &DrawContext<'_>, book: &Book, page: Size, binding: Binding) -> Vec<Frame> {
    let mut blocks = [book.body.clone(), unnumbered(book.back.clone(), 0)].concat();
    let mut outline = Outline::new(&mut blocks);
    outline.cite(&mut blocks, context.log);
    let (body, back) = blocks.split_at(book.body.len());
    let geometry = Geometry::book(page);
    let setter = Setter::new(context, &outline, "rules").scaled(if geometry.columns == 1 { SMALL_PAGE } else { 1.0 });

    // The contents are as tall whatever numbers they show, so they are set blank first.
    let listed = contents::entries(&outline, body, back);
    let set_contents = |folios: &[usize]| contents::set(setter, &listed, folios, &geometry);
    let opening = set_contents(&vec![0; outline.topics.len()]);
    // A set-up map that would take most of a page in the text fills that page instead.
    let under_contents = geometry.text.height() - opening.iter().map(|slug| slug.frame.size.height).sum::<f64>();
    let set_up = body.iter().enumerate().find_map(|(index, block)| match block {
        Block::Figure(plate @ Figure::Map(view), caption)
            if !view.counters.is_empty()
                && view.stacked().len() <= cover::MOST_STACKED_ON_PLATE
                && figure::is_plate(setter, plate, geometry.measure()) =>
        {
            Some((index, view, caption))
        }
        _ => None,
    });
    let set_up = set_up.filter(|_| !opening.is_empty() && under_contents > 2.0 * cover::SMALLEST_PLATE);
    let is_appendix =
        |slug: &Slug| slug.opens && slug.topic.is_some_and(|topic| outline.topics[topic].number.is_none());
    let needs_back = !back.is_empty() && (binding == Binding::Loose || !book.back_is_spare);
    let is_whole_map = |block: &Block| matches!(block, Block::Figure(Figure::Map(MapView { area: None, .. }), _));
    let shows_map = book.body.iter().any(is_whole_map);
    let makeup = Makeup { binding, covers: 1 + usize::from(needs_back), furnished: 0, shows_map };
    // `plate` is the place in the body of a figure that is set under the contents instead.
    let fit = |plate: Option<usize>| {
        let rest = plate.map(|index| [&body[..index], &body[index + 1..]].concat());
        let furnished = usize::from(plate.is_some());
        let set = |size: f64| {
            let mut text = galley(setter.scaled(size), rest.as_deref().unwrap_or(body), geometry.measure());
            text.iter_mut().take(furnished).for_each(|first| first.join = Join::NewPage);
            opening.iter().cloned().chain(text).collect()
        };
        fitting::best(set, is_appendix, Makeup { furnished, ..makeup }, &geometry)
    };
    let usual = fit(set_up.map(|(index, ..)| index));
    // The map gives up its page where that saves a leaf.
    let tighter = (set_up.is_some() && makeup.is_odd(usual.pages.len())).then(|| fit(None));
    let tighter = tighter.filter(|tighter| tighter.pages.len() < usual.pages.len());
    let set_up = set_up.filter(|_| tighter.is_none());
    let Fit { mut slugs, pages, leading, .. } = tighter.unwrap_or(usual);

    // The first spare page is the back.
    let after_text = makeup.padding(pages.len()) + usize::from(needs_back);
    let inside = pages.len() + after_text.saturating_sub(1);
    let mut folios = vec![inside + 2; outline.topics.len()];
    for (index, page) in pages.iter().enumerate() {
        topics(page, &slugs).for_each(|topic| folios[topic] = index + 2);
    }
    slugs.splice(..opening.len(), set_contents(&folios));

    let (mut frames, mut section, mut pictures) = (vec![cover::front(setter, book, page, Edges::Cut)], None, 0);
    for index in 0..inside {
        let mut frame = Frame::new(page);
        let running = if let Some(page) = pages.get(index) {
            let running = main_section(&outline, page, &slugs, &mut section).unwrap_or_default().to_owned();
            frame.place(geometry.text.origin(), geometry.stack(setter, page, &mut slugs, leading));
            let next = pages.get(index + 1).and_then(|next| next.first()?.columns.first()?.first());
            let ends = next.is_none_or(|&next| slugs[next].opens);
            match set_up.filter(|_| index == 0) {
                Some((_, view, caption)) => cover::plate(setter, view, caption, &geometry, depth(page), &mut frame),
                None if ends => tailpiece(setter, book, &geometry, depth(page), &mut pictures, &mut frame),
                None => {}
            }
            running
        } else if index == pages.len() && context.scenario.board.is_some() {
            battlefield(setter, &geometry, &mut frame)
        } else {
            frames.push(frame);
            continue;
        };
        furnish(setter, &geometry, index + 2, &book.title, &running, &mut frame);
        frames.push(frame);
    }
    frames.extend((after_text > 0).then(|| back_page(Setter { scale: 1.0, ..setter }, book, back, page)));
    frames
}

/// The headings on a page, in order.
fn topics(page: &PageBands, slugs: &[Slug]) -> impl Iterator<Item = usize> {
    page.iter().flat_map(|band| band.columns.iter().flatten()).filter_map(|&index| slugs[index].topic)
}

/// The title of the section that opens a page, or else fills most of it. `current` follows the section from page to page.
fn main_section<'o>(
    outline: &'o Outline,
    page: &PageBands,
    slugs: &[Slug],
    current: &mut Option<usize>,
) -> Option<&'o str> {
    let mut areas: BTreeMap<usize, f64> = BTreeMap::new();
    for slug in page.iter().flat_map(|band| band.columns.iter().flatten()).map(|&index| &slugs[index]) {
        *current = slug.topic.filter(|&topic| outline.topics[topic].level == 1).or(*current);
        // A figure may have floated here from an earlier section.
        let area = if slug.floats { 0.0 } else { slug.frame.size.area() };
        current.iter().for_each(|&topic| *areas.entry(topic).or_default() += area);
    }
    let first = page.first().and_then(|band| band.columns.first()?.first()).map(|&index| &slugs[index]);
    let largest = || areas.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(topic, _)| topic);
    let topic = first.filter(|slug| slug.opens).and_then(|slug| slug.topic).or_else(largest)?;
    Some(&outline.topics[topic].title)
}

/// Puts a picture, or else an ornament, under text that ends `used` down its page. `pictures` counts those so far.
fn tailpiece(setter: Setter<'_>, book: &Book, geometry: &Geometry, used: f64, pictures: &mut usize, frame: &mut Frame) {
    let (text, left) = (geometry.text, geometry.text.height() - used);
    if left > FRIEZE.start() + 8.0 && matches!(cover::shown(setter.context, book), Cover::Art) {
        // A deep hole takes the hills, which can be drawn taller.
        let armies = pictures.is_multiple_of(2) && setter.context.scenario.sides.len() > 1 && left < 2.2 * FRIEZE.end();
        let tallest = if armies { FRIEZE.end().min(text.width() / 4.2) } else { (0.6 * left).max(*FRIEZE.end()) };
        let size = Size::new(text.width(), (left - 8.0).min(tallest).min(text.width() / 2.4));
        frame.place(
            (text.x0, text.y1 - size.height),
            if armies { map::frieze } else { map::skyline }(setter.context, size),
        );
        *pictures += 1;
    } else if left > 22.0 {
        setter.ornament(frame, Point::new(text.center().x, text.y0 + used + 12.0), 36.0);
    }
}

/// Puts the map and its key on a page that the text does not reach, and gives its title.
fn battlefield(setter: Setter<'_>, geometry: &Geometry, frame: &mut Frame) -> String {
    let (text, title) = (geometry.text, setter.context.scenario.words.say("components.battlefield"));
    let head = heading::section(setter, None, &Text::from(title.as_str()), text.width());
    let caption = Text::from(setter.context.scenario.words.say("components.battlefield_caption"));
    cover::plate(setter, &MapView::default(), &caption, geometry, head.size.height, frame);
    frame.place(text.origin(), head);
    title
}

/// Adds the running head and the folio. The book's title stands at the spine, and the section's at the outer edge.
fn furnish(setter: Setter<'_>, geometry: &Geometry, folio: usize, title: &str, section: &str, frame: &mut Frame) {
    let (text, style) = (geometry.text, setter.style);
    let (left, right) = ((text.x0, Flush::Left), (text.x1, Flush::Right));
    let (outer, inner) = if folio.is_multiple_of(2) { (left, right) } else { (right, left) };
    let color = setter.readable(style.ink);
    let (y, head) = (text.y0 - 7.0, TextStyle { small_caps: true, tracking: 0.07, color, ..setter.scaled(0.9).body() });
    let head =
        if style.manner == PageManner::Band { TextStyle { family: setter.small(1.0).family, ..head } } else { head };
    for ((x, flush), words) in [(outer, section), (inner, title)] {
        setter.put(frame, (x, y), &setter.shorten(words, &head, text.width() * 0.48), &head, flush);
    }
    // In that manner a heading has a rule over it, which this would double.
    if style.manner != PageManner::Line {
        across(frame, text.x0, text.x1, y + 1.9, setter.hairline());
    }
    let (y, number) = (text.y1 + 8.0, folio.to_string());
    if style.manner == PageManner::Brush {
        let width =
            setter.put(frame, (text.center().x, y), &number, &TextStyle { color, ..setter.body() }, Flush::Centre);
        for side in [-1.0, 1.0] {
            let from = text.center().x + side * (width / 2.0 + 2.0);
            frame.fill(taper(from, from + side * 7.0, y - 1.1, 0.35), style.accent);
        }
    } else {
        setter.put(frame, (outer.0, y), &number, &setter.label(1.0, style.accent), outer.1);
    }
}

/// The summary, in the largest type that fits one page. If it is one section, its heading is the masthead.
fn back_page(setter: Setter<'_>, book: &Book, blocks: &[Block], page: Size) -> Frame {
    if blocks.is_empty() {
        return cover::back(setter, book, page);
    }
    let geometry = Geometry::sheet(page);
    let (mut frame, blocks) = match own_title(setter, blocks) {
        Some((title, anchor, rest)) => {
            let mut frame = masthead(setter, &geometry, &title, &book.title);
            frame.items.push(anchor);
            (frame, rest)
        }
        None => (masthead(setter, &geometry, &book.title, ""), blocks.to_vec()),
    };
    // Shrinking is setting on a larger page and scaling that down, which also makes room for two columns.
    let mut factor = 1.24;
    loop {
        let (width, height) = (geometry.text.width() / factor, geometry.text.height() / factor);
        let larger = Geometry::sheet(page + Size::new(width, height) - geometry.text.size());
        let larger = Geometry { columns: if width < TWO_COLUMNS { 1 } else { geometry.columns.max(2) }, ..larger };
        let mut slugs = galley(setter, &blocks, larger.measure());
        slugs.iter_mut().filter(|slug| slug.join == Join::NewPage).for_each(|slug| slug.join = Join::Free);
        let pages = paginate(&slugs, larger.room(1.0));
        if pages.len() <= 1 {
            let text = pages.first().map(|only| larger.stack(setter, only, &mut slugs, 1.0).scaled(factor));
            frame.place(geometry.text.origin(), text.unwrap_or_default());
            if setter.scaled(factor).em() < SMALLEST_SUMMARY.0 {
                let problem = Diagnostic::usage("the back page holds so much that its type is very small");
                setter.context.log.push(problem.with_level(Level::Warning).with_hint("shorten the summary"));
            }
            return frame;
        }
        let filled = pages.iter().map(depth).sum::<f64>() / height;
        factor *= filled.powf(-0.22).min(0.975);
    }
}
