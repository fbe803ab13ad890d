//! A side's part of the order of battle: a banner, and its contingents on one grid.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use super::counters::CounterCells;
use super::heading;
use super::paragraph::Flush;
use super::setter::{Setter, across};
use super::slug::{Join, Slug};
use super::stack::{GAP, append};
use crate::base::Color;
use crate::canvas::{Frame, Pen, TextStyle};
use crate::draw::piece;
use crate::parts::Force;
use crate::source::TemplateContext;

/// The height of a side's banner, in lines.
const BANNER: f64 = 1.9;
/// A side whose counters take less than this share of a page is never split.
const WHOLE: f64 = 0.33;

/// The banner, and a slug for each row of counters. A contingent starts beside the last if it fits in the row.
/// The rows stay together unless they would take much of a page of this `height`.
pub fn set(setter: Setter<'_>, force: &Force, width: f64, height: f64) -> Vec<Slug> {
    let cells = CounterCells::new(setter, force.groups.iter().flat_map(|(_, faces)| faces), width, None);
    let (pitch, style) = (cells.width + GAP, TextStyle { bold: true, ..heading::lesser(setter.scaled(0.92), 4) });
    // Each row has the names that start in it, and its counters.
    let (mut rows, mut taken) = (Vec::<[Frame; 2]>::new(), usize::MAX);
    for (name, faces) in force.groups.iter() {
        let name = setter.phrase(&name.as_str().into(), style);
        let span = faces.len().max(((name.natural() + 2.0 * GAP) / pitch).ceil() as usize).clamp(1, cells.per_row);
        for (index, faces) in faces.chunks(cells.per_row).enumerate() {
            if taken.saturating_add(span) > cells.per_row {
                rows.push([Frame::new((width, 0.0)), Frame::new((width, 0.0))]);
                taken = 0;
            }
            let Some([names, counters]) = rows.last_mut() else { continue };
            let (x, reach) = (taken as f64 * pitch + cells.margin(), span as f64 * pitch - GAP - 2.0 * cells.margin());
            if index == 0 && name.natural() > 0.0 {
                let mut head =
                    name.block(reach.max(name.natural().min(span as f64 * pitch - GAP)), Flush::Left, setter.leading());
                let y = head.size.height;
                across(&mut head, 0.0, reach, y, setter.hairline());
                head.size.height += 1.2;
                grow(names, x, head);
            }
            grow(counters, taken as f64 * pitch, cells.row(faces));
            taken += if index == 0 { span } else { cells.per_row };
        }
    }
    let head = |title: &str| (!force.title.is_empty()).then(|| banner(setter, force, title, width));
    let again =
        setter.context.scenario.words.fill("book.continued", &TemplateContext::default().with("title", &*force.title));
    let again = head(&again).map(|banner| Arc::new(Frame { size: banner.size + Size::new(0.0, GAP), ..banner }));
    let mut slugs =
        Vec::from_iter(head(&force.title).map(|banner| Slug { musters: true, ..Slug::new(banner, Join::Free) }));
    let is_whole = rows.iter().flatten().map(|part| part.size.height).sum::<f64>() < WHOLE * height;
    for [mut row, counters] in rows {
        let join = if slugs.len() == 1 || is_whole { Join::Never } else { Join::Reluctant };
        let before = if row.items.is_empty() { 1.2 * GAP } else { 0.35 * setter.leading() };
        append(&mut row, 0.0, 0.0, counters);
        slugs.push(Slug { before, head: again.clone(), ..Slug::new(row, join) });
    }
    slugs
}

/// Hangs `part` from the top of `frame`, and makes that as tall.
fn grow(frame: &mut Frame, x: f64, part: Frame) {
    frame.size.height = frame.size.height.max(part.size.height);
    frame.place((x, 0.0), part);
}

/// The side's crest and name, on its colour if the theme has tints, and ruled round where that would not show.
fn banner(setter: Setter<'_>, force: &Force, title: &str, width: f64) -> Frame {
    let (height, ground) = (BANNER * setter.leading(), force.color.filter(|_| setter.style.tint > 0.0));
    let (mut frame, setter) = (Frame::new((width, height)), setter.on(ground.unwrap_or(Color::WHITE)));
    ground.into_iter().for_each(|ground| frame.fill(frame.size.to_rect(), ground));
    if ground.is_none_or(|ground| ground.contrast(Color::WHITE) < 1.15) {
        frame.stroke(frame.size.to_rect().inset(-0.15), Pen::new(setter.style.ink, 0.3));
    }
    let (ink, mut x) = (setter.ground.ink(), 0.25 * height);
    if let Some(crest) =
        force.crest.as_deref().and_then(|crest| piece::silhouette(setter.context, crest, ink, setter.ground))
    {
        let area = Rect::from_origin_size((x, 0.13 * height), (0.74 * height, 0.74 * height));
        let fit = Affine::scale(area.width() / crest.size.max_side().max(1e-6));
        let centre = Affine::translate(area.center().to_vec2());
        frame.symbol(centre * fit * Affine::translate(crest.size.to_vec2() / -2.0), &crest);
        x += height;
    }
    let style = TextStyle { color: ink, ..setter.title(1.3) };
    let title = setter.shorten(title, &style, width - x - 1.0);
    setter.put(&mut frame, (x, height / 2.0 + 0.33 * style.size.0), &title, &style, Flush::Left);
    frame
}
