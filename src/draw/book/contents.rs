//! The table of contents.

use kurbo::Rect;

use super::heading;
use super::page::Geometry;
use super::paragraph::{Flush, baseline};
use super::setter::{Setter, across};
use super::slug::{Join, Slug};
use super::stack::append;
use crate::canvas::{Frame, Item, Link, Pen, TextStyle};
use crate::parts::{Block, Outline};

/// A booklet with fewer sections than this needs no contents.
const FEWEST: usize = 4;
/// Rows are dealt to columns in groups of this many, so that very long contents can break.
const GROUP: usize = 24;

/// The sections to list, by their places in the outline. The back page is listed once.
pub fn entries(outline: &Outline, body: &[Block], back: &[Block]) -> Vec<usize> {
    let in_body =
        Outline::new(&mut body.iter().filter(|block| holds_headings(block)).cloned().collect::<Vec<_>>()).topics.len();
    let listed = in_body + usize::from(matches!(back.first(), Some(Block::Heading { .. })));
    let sections: Vec<usize> = (0..listed).filter(|&topic| outline.topics[topic].level == 1).collect();
    if sections.len() < FEWEST { Vec::new() } else { sections }
}

fn holds_headings(block: &Block) -> bool {
    matches!(block, Block::Heading { .. } | Block::Wide(_) | Block::Aside(_) | Block::List { .. })
}

/// The contents across the page. `folios` holds the page of every heading in the outline.
pub fn set(setter: Setter<'_>, entries: &[usize], folios: &[usize], geometry: &Geometry) -> Vec<Slug> {
    if entries.is_empty() {
        return Vec::new();
    }
    let (full, columns) = (geometry.measure().full, geometry.columns.max(2));
    let pitch = (full + geometry.gutter) / columns as f64;
    let title = setter.context.scenario.words.say("book.contents");
    let mut slugs = vec![Slug::new(heading::section(setter, None, &title.into(), full), Join::Free)];
    for group in entries.chunks(GROUP * columns) {
        let mut frame = Frame::new((full, 0.0));
        for (index, topics) in group.chunks(group.len().div_ceil(columns)).enumerate() {
            let mut column = Frame::default();
            for &topic in topics {
                append(&mut column, 0.0, 0.0, entry(setter, topic, folios[topic], pitch - geometry.gutter));
            }
            frame.size.height = frame.size.height.max(column.size.height);
            frame.place((index as f64 * pitch, 0.0), column);
        }
        frame.size.height += 1.5;
        slugs.push(Slug { before: 2.0, ..Slug::new(frame, if slugs.len() == 1 { Join::Never } else { Join::Free }) });
    }
    slugs.iter_mut().for_each(|slug| slug.wide = true);
    slugs
}

fn entry(setter: Setter<'_>, topic: usize, folio: usize, width: f64) -> Frame {
    let (em, topic, body) = (setter.em(), &setter.outline.topics[topic], setter.body());
    let (leading, mut frame) = (setter.leading() * 1.1, Frame::new((width, 0.0)));
    let indent = if setter.outline.topics.iter().any(|topic| topic.number.is_some()) { 2.5 * em } else { 0.0 };
    if let Some(number) = &topic.number {
        let style = setter.label(0.96, setter.style.accent);
        setter.put(&mut frame, (indent - 0.7 * em, baseline(em, leading)), number, &style, Flush::Right);
    }
    let (style, mut end) = (TextStyle { italic: topic.number.is_none() && indent > 0.0, ..body }, indent);
    let room = width - indent - 2.2 * em;
    for line in setter.phrase(&topic.title.as_str().into(), style).lines(room, Flush::Left, leading) {
        let reach =
            |item: &Item| if let Item::Text(place, run) = item { place.translation().x + run.width } else { 0.0 };
        end = indent + line.items.iter().map(reach).fold(0.0, f64::max);
        append(&mut frame, indent, 0.0, line);
    }
    frame.size.height = frame.size.height.max(leading);
    let y = frame.size.height - leading + baseline(em, leading);
    setter.put(&mut frame, (width, y), &folio.to_string(), &body, Flush::Right);
    // Dots run leftwards, so that they line up from row to row.
    if end + 2.0 < width - 1.7 * em {
        across(
            &mut frame,
            width - 1.7 * em,
            end + 1.2,
            y - 0.15,
            Pen::new(setter.style.ink, 0.25).round().dashed(&[0.01, 1.5]),
        );
    }
    let area = Rect::from_origin_size((0.0, 0.0), frame.size);
    frame.items.push(Item::Link(area, Link::Anchor(setter.anchor(&topic.id))));
    frame
}
