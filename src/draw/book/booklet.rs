//! The booklet: cover, contents, text and back page, in a multiple of four pages.

use std::collections::BTreeMap;

use kurbo::{Point, Size};

use super::galley::galley;
use super::page::{Geometry, depth};
use super::paginate::{Page, paginate};
use super::paragraph::Flush;
use super::setter::{Setter, across, taper};
use super::sheets::{masthead, own_title};
use super::slug::{Join, Slug};
use super::{contents, cover, figure, heading};
use crate::base::{Diagnostic, Level, Mm};
use crate::canvas::{Frame, TextStyle};
use crate::draw::Studio;
use crate::model::theme::Manner;
use crate::parts::{Block, Book, Figure, Outline, unnumbered};

/// Leadings tried against the theme's, to end the text on the right page.
const LEADINGS: [f64; 9] = [1.0, 0.985, 1.02, 0.97, 1.04, 0.955, 1.06, 0.94, 1.08];
/// Type sizes tried when no leading will do.
const SIZES: [f64; 3] = [0.95, 1.055, 1.1];
/// A page of notes matters little in a booklet longer than this, so it is set only once.
const LONG: usize = 40;
/// The size of type in a single column on a small page.
const SMALL_PAGE: f64 = 0.94;
/// The text of the back page is not made smaller than this without a warning.
const SMALLEST_SUMMARY: Mm = Mm::pt(6.0);
/// The summary's short lines can stand in narrower columns than the rules'.
const TWO_COLUMNS: f64 = 150.0;
/// Between the ruled lines of a page of notes.
const RULING: f64 = 8.0;

/// One way of setting the text.
struct Trial {
    pages: Vec<Page>,
    leading: f64,
    /// Whether the contents have the inside of the cover to themselves.
    contents_apart: bool,
    cost: f64,
}

/// A booklet's pages in reading order: a multiple of four, from the cover to the summary on the back.
/// A background that reaches a page's edge runs 4 mm past it.
pub fn booklet(studio: &Studio<'_>, book: &Book, page: Size) -> Vec<Frame> {
    let mut blocks = [book.body.clone(), unnumbered(book.back.clone(), 0)].concat();
    let outline = Outline::new(&mut blocks);
    outline.cite(&mut blocks, studio.log);
    let (body, back) = blocks.split_at(book.body.len());
    let geometry = Geometry::book(page);
    let setter = Setter::new(studio, &outline, "rules").scaled(if geometry.columns == 1 { SMALL_PAGE } else { 1.0 });

    // The contents are as tall whatever numbers they show, so they are set blank first.
    let listed = contents::entries(&outline, body, back);
    let set_contents = |folios: &[usize]| contents::set(setter, &listed, folios, &geometry);
    let opening = set_contents(&vec![0; outline.topics.len()]);
    // The contents can have a page to themselves only if the map is there to fill it.
    let has_map = matches!(book.cover, Some(Figure::Map(_)));
    // A set-up map that would take most of a page in the text fills that page instead.
    let under_contents = geometry.text.height() - opening.iter().map(|slug| slug.frame.size.height).sum::<f64>();
    let set_up = body.iter().enumerate().find_map(|(index, block)| match block {
        Block::Figure(plate @ Figure::Map(view), caption)
            if !view.counters.is_empty() && figure::is_plate(setter, plate, geometry.measure()) =>
        {
            Some((index, view, caption))
        }
        _ => None,
    });
    let set_up = set_up.filter(|_| !opening.is_empty() && under_contents > 2.0 * cover::SMALLEST_PLATE);
    let rest = set_up.map(|(index, ..)| [&body[..index], &body[index + 1..]].concat());
    let body = rest.as_deref().unwrap_or(body);
    let apart: &[bool] = match (set_up, has_map && !opening.is_empty()) {
        (Some(_), _) => &[true],
        (None, true) => &[false, true],
        (None, false) => &[false],
    };
    let attempt = |size: f64| {
        let mut slugs = opening.clone();
        slugs.extend(galley(setter.scaled(size), body, geometry.measure()));
        (fit(&mut slugs, opening.len(), apart, size, &geometry), slugs)
    };
    let (mut trial, mut slugs) = attempt(1.0);
    for size in SIZES {
        // Smaller type is tried only where it could save a whole sheet.
        let spare = spare(&trial.pages, &geometry);
        let hopeful = size > 1.0 || 4.0 - spare < 0.2 * trial.pages.len() as f64;
        if spare > 0.7 && hopeful && trial.pages.len() <= LONG {
            let other = attempt(size);
            if other.0.cost < trial.cost {
                (trial, slugs) = other;
            }
        }
    }

    let inside = trial.pages.len() + padding(trial.pages.len());
    let mut folios = vec![inside + 2; outline.topics.len()];
    for (index, page) in trial.pages.iter().enumerate() {
        topics(page, &slugs).for_each(|topic| folios[topic] = index + 2);
    }
    slugs.splice(..opening.len(), set_contents(&folios));

    let mut frames = vec![cover::front(setter, book, page)];
    let mut section = None;
    for index in 0..inside {
        let (mut frame, mut used) = (Frame::new(page), 0.0);
        let mut running = studio.scenario.words.say("book.notes");
        if let Some(page) = trial.pages.get(index) {
            running = main_section(&outline, page, &slugs, &mut section).unwrap_or_default().to_owned();
            frame.place(geometry.text.origin(), geometry.stack(setter, page, &mut slugs, trial.leading));
            used = depth(page);
        }
        if let (0, Some((_, view, caption))) = (index, set_up) {
            cover::frontispiece(setter, view, caption, &geometry, used, &mut frame);
        } else if index == 0 && trial.contents_apart {
            cover::colophon(setter, book, &geometry, used, &mut frame);
        } else if index + 1 >= trial.pages.len() {
            close(setter, &geometry, used, &mut frame);
        }
        furnish(setter, &geometry, index + 2, &book.title, &running, &mut frame);
        frames.push(frame);
    }
    frames.push(back_page(Setter { scale: 1.0, ..setter }, book, back, page));
    frames
}

/// The pages to add to `inside` so that, with the covers, they fold.
fn padding(inside: usize) -> usize {
    (inside + 2).next_multiple_of(4) - inside - 2
}

/// The share of a page that its text leaves empty.
fn blank(page: &Page, geometry: &Geometry) -> f64 {
    1.0 - depth(page) / geometry.text.height()
}

/// How many pages, whole and in part, are left for notes.
fn spare(pages: &[Page], geometry: &Geometry) -> f64 {
    padding(pages.len()) as f64 + pages.last().map_or(0.0, |last| blank(last, geometry))
}

/// The best way to deal out slugs of this `size`. The first `opening` are contents, and `apart` lists
/// the choices of whether they have their own page, `false` first.
fn fit(slugs: &mut [Slug], opening: usize, apart: &[bool], size: f64, geometry: &Geometry) -> Trial {
    let trial = |slugs: &[Slug], leading: f64, contents_apart: bool| {
        let pages = paginate(slugs, geometry.room(leading));
        let inner = pages.iter().rev().skip(1).rev().skip(usize::from(contents_apart));
        let holes: f64 = inner.map(|page| blank(page, geometry).powi(2)).sum();
        let strain = 4.0 * (leading - 1.0).abs() + 5.0 * (size - 1.0).abs() + if contents_apart { 0.4 } else { 0.0 };
        let paper = 0.15 * (pages.len() + padding(pages.len())) as f64;
        // The last third of a page is no loss.
        let cost = 1.6 * (spare(&pages, geometry) - 0.33).max(0.0) + 2.0 * holes + strain + paper;
        Trial { pages, leading, contents_apart, cost }
    };
    let mut trials = Vec::new();
    for &apart in apart {
        if let Some(first) = slugs.get_mut(opening).filter(|_| apart) {
            first.join = Join::NewPage;
        }
        trials.extend(LEADINGS.map(|leading| trial(slugs, leading, apart)));
    }
    trials.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    trials.swap_remove(0)
}

/// The headings on a page, in order.
fn topics(page: &Page, slugs: &[Slug]) -> impl Iterator<Item = usize> {
    page.iter().flat_map(|band| band.columns.iter().flatten()).filter_map(|&index| slugs[index].topic)
}

/// The title of the section that fills most of a page. `current` follows the section from page to page.
fn main_section<'o>(outline: &'o Outline, page: &Page, slugs: &[Slug], current: &mut Option<usize>) -> Option<&'o str> {
    let mut areas: BTreeMap<usize, f64> = BTreeMap::new();
    for slug in page.iter().flat_map(|band| band.columns.iter().flatten()).map(|&index| &slugs[index]) {
        *current = slug.topic.filter(|&topic| outline.topics[topic].level == 1).or(*current);
        current.iter().for_each(|&topic| *areas.entry(topic).or_default() += slug.frame.size.area());
    }
    areas.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(topic, _)| outline.topics[topic].title.as_str())
}

/// Ends the text with an ornament, and rules any large space left for notes.
fn close(setter: Setter<'_>, geometry: &Geometry, used: f64, frame: &mut Frame) {
    let text = geometry.text;
    let mut y = text.y0 + used;
    if text.y1 - y > 0.4 * text.height() {
        let title = setter.studio.scenario.words.say("book.notes");
        let head = heading::section(setter, None, &title.into(), text.width());
        y += if used > 0.0 { 10.0 } else { 0.0 };
        let first = y + head.size.height + RULING;
        frame.place((text.x0, y), head);
        for y in (0..).map(|line| first + f64::from(line) * RULING).take_while(|&y| y <= text.y1) {
            across(frame, text.x0, text.x1, y, setter.hairline());
        }
    } else if text.y1 - y > 16.0 {
        setter.ornament(frame, Point::new(text.center().x, y + 10.0), 36.0);
    }
}

/// Adds the running head and the folio. The book's title stands at the spine, and the section's at the outer edge.
fn furnish(setter: Setter<'_>, geometry: &Geometry, folio: usize, title: &str, section: &str, frame: &mut Frame) {
    let (text, style) = (geometry.text, setter.style);
    let (left, right) = ((text.x0, Flush::Left), (text.x1, Flush::Right));
    let (outer, inner) = if folio.is_multiple_of(2) { (left, right) } else { (right, left) };
    let color = setter.readable(style.ink);
    let (y, head) = (text.y0 - 7.0, TextStyle { small_caps: true, tracking: 0.07, color, ..setter.scaled(0.9).body() });
    let head = if style.manner == Manner::Band { TextStyle { family: setter.small(1.0).family, ..head } } else { head };
    for ((x, flush), words) in [(outer, section), (inner, title)] {
        setter.put(frame, (x, y), &setter.shorten(words, &head, text.width() * 0.48), &head, flush);
    }
    across(frame, text.x0, text.x1, y + 1.9, setter.hairline());
    let (y, number) = (text.y1 + 8.0, folio.to_string());
    if style.manner == Manner::Brush {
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
    let mut factor = 1.08;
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
                setter.studio.log.push(problem.with_level(Level::Warning).with_hint("shorten the summary"));
            }
            return frame;
        }
        let filled = pages.iter().map(depth).sum::<f64>() / height;
        factor *= filled.powf(-0.22).min(0.975);
    }
}
