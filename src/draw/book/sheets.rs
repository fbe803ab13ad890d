//! Loose pages under a masthead: play aids, reports and the back of the booklet.

use kurbo::{Point, Rect, Size};

use super::galley::galley;
use super::page::{Geometry, depth};
use super::paginate::{PageBands, paginate};
use super::paragraph::Flush;
use super::setter::{Setter, across};
use super::slug::Slug;
use crate::canvas::{Anchor, Frame, Item, Pen, TextStyle};
use crate::draw::DrawContext;
use crate::model::theme::PageManner;
use crate::parts::{Block, Outline};
use crate::source::TemplateContext;

/// Loose pages under a running `title`: play aids, a report, printing instructions.
///
/// Where the blocks between two page breaks are one unnumbered section, its heading is their title.
pub fn sheets(context: &DrawContext<'_>, title: &str, blocks: &[Block], page: Size) -> Vec<Frame> {
    let mut blocks = blocks.to_vec();
    let mut outline = Outline::new(&mut blocks);
    outline.cite(&mut blocks, context.log);
    let (setter, geometry, mut texts) = (Setter::new(context, &outline, title), Geometry::sheet(page), Vec::new());
    for blocks in blocks.split(|block| matches!(block, Block::PageBreak)) {
        let (own, rest) = own_title(setter, blocks)
            .map_or_else(|| (None, blocks.to_vec()), |(title, anchor, rest)| (Some((title, anchor)), rest));
        let mut pages = set(setter, &rest, &geometry);
        let (own, anchor) = own.unzip();
        pages.iter_mut().zip(anchor).for_each(|(first, anchor)| first.items.push(anchor));
        texts.extend(pages.into_iter().map(|text| (own.clone().unwrap_or_else(|| title.to_owned()), text)));
    }
    let (scenario, count) = (context.scenario, texts.len());
    let sheet = |(index, (title, text)): (usize, (String, Frame))| {
        let names = TemplateContext::default().with("page", index + 1).with("pages", count);
        let folio = (count > 1).then(|| scenario.words.fill("book.sheet", &names));
        let game = Some(scenario.title.clone()).filter(|game| !title.contains(game));
        let mut frame = masthead(setter, &geometry, &title, &Vec::from_iter(game.into_iter().chain(folio)).join(" · "));
        frame.place(geometry.text.origin(), text);
        frame
    };
    texts.into_iter().enumerate().map(sheet).collect()
}

/// If `blocks` are one unnumbered section: its title, its anchor, and the blocks under its heading.
pub fn own_title(setter: Setter<'_>, blocks: &[Block]) -> Option<(String, Item, Vec<Block>)> {
    let (first, rest) = match blocks {
        [Block::Wide(inside), rest @ ..] => (inside.first()?, [&[Block::Wide(inside[1..].to_vec())], rest].concat()),
        [first, rest @ ..] => (first, rest.to_vec()),
        [] => return None,
    };
    let Block::Heading { level: 1, text, id: Some(id), numbered: false } = first else { return None };
    let anchor = Anchor { id: setter.anchor(id), bookmark: Some((1, text.plain())) };
    let alone = !rest.iter().any(|block| matches!(block, Block::Heading { level: 1, .. }));
    (alone && !rest.is_empty()).then(|| (text.plain(), Item::Anchor(Point::ZERO, anchor), rest))
}

/// The text area of each sheet. Slightly smaller type is better than a last sheet that is nearly
/// empty, and tables that leave their one sheet part empty are set larger.
fn set(setter: Setter<'_>, blocks: &[Block], geometry: &Geometry) -> Vec<Frame> {
    let attempt = |scale: f64| {
        let slugs = galley(setter.scaled(scale), blocks, geometry.measure());
        (paginate(&slugs, geometry.room(1.0)), slugs)
    };
    let (mut pages, mut slugs) = attempt(1.0);
    let filled = pages.last().map_or(1.0, |last| depth(last) / geometry.text.height());
    let has_table = blocks.iter().any(|block| matches!(block, Block::Table(_)));
    let (scales, most): (&[f64], usize) = match pages.len() {
        1 if filled < 0.85 && has_table => (&[1.16, 1.08], 1),
        count @ 2.. if filled < 0.45 => (&[0.91], count - 1),
        _ => (&[], 0),
    };
    // Larger type must not push a table out of its column.
    let wide = |slugs: &[Slug]| slugs.iter().filter(|slug| slug.wide).count();
    let hopeful = scales.iter().filter(|&&scale| scale * filled < 1.03);
    let fits = |other: &(Vec<PageBands>, Vec<Slug>)| other.0.len() <= most && wide(&other.1) <= wide(&slugs);
    if let Some(better) = hopeful.map(|&scale| attempt(scale)).find(fits) {
        (pages, slugs) = better;
    }
    pages.iter().map(|page| geometry.stack(setter, page, &mut slugs, 1.0)).collect()
}

/// An empty page with `title` above its text area, and the smaller words `aside` at the right.
pub fn masthead(setter: Setter<'_>, geometry: &Geometry, title: &str, aside: &str) -> Frame {
    let (mut frame, style, text) = (Frame::new(geometry.page), setter.style, geometry.text);
    let foot = text.y0 - 4.5;
    let (setter, inset, y) = match style.manner {
        PageManner::Brush => {
            across(&mut frame, text.x0, text.x1, foot - 1.0, Pen::new(style.ink, 0.55));
            across(&mut frame, text.x0, text.x1, foot, Pen::new(style.ink, 0.15));
            (setter, 0.0, foot - 3.6)
        }
        PageManner::Band => {
            frame.fill(Rect::new(text.x0, foot - 10.0, text.x1, foot), style.head);
            (setter.on(style.head), 3.0, foot - 3.1)
        }
        PageManner::Line => {
            across(&mut frame, text.x0, text.x1, foot - 0.4, Pen::new(style.ink, 0.4));
            (setter, 0.0, foot - 3.0)
        }
    };
    let small = TextStyle { color: setter.readable(style.accent), small_caps: true, tracking: 0.05, ..setter.body() };
    let aside = setter.shorten(aside, &small, text.width() * 0.45);
    let room =
        text.width() - setter.put(&mut frame, (text.x1 - inset, y), &aside, &small, Flush::Right) - 4.0 - 2.0 * inset;
    let largest = if style.manner == PageManner::Brush { 2.1 } else { 1.65 };
    let natural = setter.context.fonts.width(title, &setter.title(largest)).max(1.0);
    let large = setter.title(largest * (0.99 * room / natural).clamp(0.6, 1.0));
    setter.put(&mut frame, (text.x0 + inset, y), &setter.shorten(title, &large, room), &large, Flush::Left);
    frame
}
