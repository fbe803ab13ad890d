//! Rows of boxes that markers stand on.

use kurbo::{Point, Rect};

use super::heading;
use super::paragraph::{Flush, baseline};
use super::setter::{CLOSE, Setter, across, wash};
use super::slug::{Join, Slug, stacked};
use super::stack::append;
use crate::base::{Color, Mm};
use crate::canvas::{Frame, Pen, TextStyle};
use crate::draw::DrawContext;
use crate::parts::{HoldingBox, Outline, Track, TrackBox};

/// How much wider and taller than a counter its box is.
const CLEARANCE: f64 = 1.6;
/// The width that a box's caption and lines want.
const FOR_WORDS: f64 = 27.0;
/// Inside a box, round its words.
const PAD: f64 = 1.3;

/// A track at true size, no wider than `width` unless that is too narrow for one counter.
pub fn track(context: &DrawContext<'_>, track: &Track, width: f64) -> Frame {
    stacked(set(Setter::new(context, &Outline::default(), ""), track, width))
}

/// A holding box, under its title.
pub fn holding(setter: Setter<'_>, room: &HoldingBox, width: f64) -> Vec<Slug> {
    let mut frame = Frame::new((width, 2.0 * (setter.context.scenario.counter_size.0 + CLEARANCE) + 3.0 * setter.air));
    let area = frame.size.to_rect();
    wash(&mut frame, area, setter.tint(room.color).unwrap_or(setter.style.stripe));
    frame.stroke(area, Pen::new(setter.style.ink, 0.25));
    let frame = frame.named_box(&room.title);
    let title = Slug { floats: true, ..Slug::new(heading::caption(setter, &room.title, width), Join::Free) };
    vec![title, Slug::new(frame, Join::Never)]
}

/// A slug for the title, each row and the note.
pub fn set(setter: Setter<'_>, track: &Track, width: f64) -> Vec<Slug> {
    let place = setter.context.scenario.counter_size.0 + CLEARANCE;
    let wordy = track.boxes.iter().any(|item| item.caption.is_some() || has_lines(item));
    // A caption here and there does not widen every box.
    let captions = || track.boxes.iter().filter_map(|item| item.caption.as_deref());
    let busy = track.boxes.iter().any(has_lines) || 4 * captions().count() > track.boxes.len();
    let longest_word = |caption: &str| setter.phrase(&caption.into(), caption_style(setter)).narrowest() + 2.0 * PAD;
    let least = if busy { place.max(FOR_WORDS) } else { captions().map(longest_word).fold(place, f64::max) };
    let (count, most) = (track.boxes.len().max(1), ((width / least + 1e-6) as usize).max(1));
    let even = |count: usize| count.div_ceil(count.div_ceil(most));
    let per_row = match track.per_row.filter(|&wanted| wanted > 0) {
        Some(wanted) if wanted as f64 * place <= width && (!busy || width / wanted as f64 > FOR_WORDS * 0.75) => wanted,
        Some(wanted) => even(wanted),
        None => even(count),
    };
    let pitch = (width / per_row as f64).clamp(place, least * 3.2);
    let roomy = setter.scaled((pitch / FOR_WORDS).clamp(1.0, 1.2));
    let place = place + 3.0 * setter.air;
    let used = pitch * per_row as f64;
    let mut slugs = vec![Slug::new(heading::caption(setter, &track.title, used), Join::Free)];
    for row in track.boxes.chunks(per_row) {
        let words: Vec<Frame> = row.iter().map(|item| details(roomy, item, pitch - 2.0 * PAD)).collect();
        let below = words.iter().map(|words| words.size.height).fold(0.0, f64::max);
        let mut frame = Frame::new((used, place + if below > 0.0 { below + 1.6 * PAD } else { 0.0 }));
        let area = |index: usize, height: f64| Rect::from_origin_size((index as f64 * pitch, 0.0), (pitch, height));
        for (index, (item, words)) in row.iter().zip(words).enumerate() {
            let (top, ground) = (area(index, place), setter.tint(item.tint).unwrap_or(setter.style.stripe));
            if wordy {
                frame.fill(area(index, frame.size.height), Color::WHITE);
            }
            wash(&mut frame, top, ground);
            label(setter.on(ground), item, top, &mut frame);
            if below > 0.0 {
                across(&mut frame, top.x0, top.x1, place, setter.hairline());
                frame.place((top.x0 + PAD, place + 0.8 * PAD), words);
            }
        }
        for (index, item) in row.iter().enumerate() {
            let mut rule = Frame::default();
            rule.stroke(area(index, frame.size.height), Pen::new(setter.style.ink, 0.25));
            frame.items.extend(rule.named_box(&format!("{} {}", track.title, item.label)).items);
        }
        let first = slugs.len() == 1;
        slugs.push(Slug {
            before: if wordy && !first { 1.5 } else { 0.0 },
            ..Slug::new(frame, if first { Join::Never } else { Join::Reluctant })
        });
    }
    let note = track.note.as_deref().map(|note| heading::note(setter, &note.into(), used, 1.2));
    slugs.extend(note.map(|note| Slug::new(note, Join::Never)));
    slugs[0].floats = true;
    slugs
}

/// The large label and the heading, where the marker stands.
fn label(setter: Setter<'_>, item: &TrackBox, area: Rect, frame: &mut Frame) {
    let room = area.inset(-0.8);
    let set = |factor: f64| {
        let large = TextStyle { size: Mm((room.height() * 0.42 * factor).max(Mm::pt(5.5).0)), ..setter.title(1.0) };
        let words = setter.phrase(&item.label.as_str().into(), large);
        let mut block = words.block(room.width(), Flush::Centre, large.size.0 * 1.15);
        if let Some(heading) = &item.heading {
            append(
                &mut block,
                0.0,
                0.0,
                setter.lines(heading, setter.small(0.8 * factor.sqrt()), room.width(), Flush::Centre),
            );
        }
        (words.narrowest() <= room.width() && block.size.height <= room.height(), block)
    };
    let fitting = [1.0, 0.85, 0.7, 0.58, 0.48].into_iter().map(set).find(|(fits, _)| *fits);
    let (_, block) = fitting.unwrap_or_else(|| set(0.3));
    let factor = (room.height() / block.size.height).min(1.0);
    let block = block.scaled(factor);
    frame.place(Rect::from_center_size(room.center(), block.size).origin(), block);
}

fn has_lines(item: &TrackBox) -> bool {
    !item.lines.is_empty() || !item.conditions.is_empty()
}

fn caption_style(setter: Setter<'_>) -> TextStyle {
    TextStyle { italic: true, ..setter.scaled(0.74).body() }
}

/// The caption and lines under a box's label.
fn details(setter: Setter<'_>, item: &TrackBox, width: f64) -> Frame {
    let (mut frame, style) = (Frame::new((width, 0.0)), setter.small(0.72));
    let em = style.size.0;
    if let Some(caption) = &item.caption {
        append(&mut frame, 0.0, 0.0, setter.lines(caption, caption_style(setter), width, Flush::Left));
        frame.size.height += if has_lines(item) { 0.5 } else { 0.0 };
    }
    for (index, (color, words)) in item.lines.iter().chain(&item.conditions).enumerate() {
        let style = TextStyle { bold: style.bold || index >= item.lines.len(), ..style };
        if index > 0 && index == item.lines.len() {
            let y = frame.size.height + 0.5;
            across(&mut frame, 0.0, width, y, setter.hairline());
            frame.size.height += 0.7;
        }
        let indent = if color.is_some() { 1.05 * em } else { 0.0 };
        if let Some(color) = color {
            let centre = Point::new(0.36 * em, frame.size.height + 0.2 + baseline(em, em * CLOSE) - 0.34 * em);
            chip(setter, *color, Rect::from_center_size(centre, (0.66 * em, 0.66 * em)), &mut frame);
        }
        append(&mut frame, indent, 0.2, setter.lines(words, style, width - indent, Flush::Left));
    }
    frame
}

/// A square of a side's colour, or of its tone in a theme without tints.
fn chip(setter: Setter<'_>, color: Color, area: Rect, frame: &mut Frame) {
    if setter.style.tint > 0.0 {
        // A pale colour needs an edge to stand out from the paper.
        let edge = (color.contrast(Color::WHITE) < 1.6).then(|| Pen::new(setter.style.ink, 0.15));
        return frame.paint(area, Some(color), edge);
    }
    frame.paint(area, setter.context.side_tone(color), Some(Pen::new(Color::BLACK, 0.15)));
}
