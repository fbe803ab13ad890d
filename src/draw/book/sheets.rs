//! Loose pages under a masthead: play aids, reports and the back of the booklet.

use kurbo::{Rect, Size};

use super::galley::galley;
use super::page::Geometry;
use super::paginate::paginate;
use super::paragraph::Flush;
use super::setter::{Setter, across, taper};
use crate::canvas::{Frame, Pen, TextStyle};
use crate::draw::Studio;
use crate::model::theme::Manner;
use crate::parts::{Block, Outline};
use crate::source::Names;

/// Loose pages under a running `title`: play aids, a report, printing instructions.
pub fn sheets(studio: &Studio<'_>, title: &str, blocks: &[Block], page: Size) -> Vec<Frame> {
    let mut blocks = blocks.to_vec();
    let outline = Outline::new(&mut blocks);
    outline.cite(&mut blocks, studio.log);
    let (setter, geometry) = (Setter::new(studio, &outline, title), Geometry::sheet(page));
    let set = |scale: f64| {
        let slugs = galley(setter.scaled(scale), &blocks, geometry.measure());
        (paginate(&slugs, geometry.room(1.0)), slugs)
    };
    let (mut pages, mut slugs) = set(1.0);
    // Slightly smaller type is better than a last sheet that is nearly empty.
    if pages.len() > 1 && pages.last().is_some_and(|last| super::page::depth(last) < 0.4 * geometry.text.height()) {
        let tighter = set(0.92);
        if tighter.0.len() < pages.len() {
            (pages, slugs) = tighter;
        }
    }
    let sheet = |(index, content)| {
        let mut aside = studio.scenario.title.clone();
        if pages.len() > 1 {
            let names = Names::default().with("page", index + 1).with("pages", pages.len());
            aside = format!("{aside} · {}", studio.scenario.words.fill("book.sheet", &names));
        }
        let mut frame = masthead(setter, &geometry, title, &aside);
        frame.place(geometry.text.origin(), geometry.stack(setter, content, &mut slugs, 1.0));
        frame
    };
    pages.iter().enumerate().map(sheet).collect()
}

/// An empty page with `title` above its text area, and the smaller words `aside` at the right.
pub fn masthead(setter: Setter<'_>, geometry: &Geometry, title: &str, aside: &str) -> Frame {
    let (mut frame, style, text) = (Frame::new(geometry.page), setter.style, geometry.text);
    let foot = text.y0 - 4.5;
    let (setter, inset, y) = match style.manner {
        Manner::Brush => {
            frame.fill(taper(text.x0, text.x1, foot - 0.4, 0.9), style.ink);
            (setter, 0.0, foot - 3.2)
        }
        Manner::Band => {
            frame.fill(Rect::new(text.x0, foot - 10.0, text.x1, foot), style.head);
            (setter.on(style.head), 3.0, foot - 3.1)
        }
        Manner::Line => {
            across(&mut frame, text.x0, text.x1, foot - 0.4, Pen::new(style.ink, 0.4));
            (setter, 0.0, foot - 3.0)
        }
    };
    let small = TextStyle { color: setter.readable(style.accent), small_caps: true, tracking: 0.05, ..setter.body() };
    let aside = setter.shorten(aside, &small, text.width() * 0.45);
    let room =
        text.width() - setter.put(&mut frame, (text.x1 - inset, y), &aside, &small, Flush::Right) - 4.0 - 2.0 * inset;
    let largest = if style.manner == Manner::Brush { 2.1 } else { 1.65 };
    let natural = setter.studio.fonts.width(title, &setter.title(largest)).max(1.0);
    let large = setter.title(largest * (0.99 * room / natural).clamp(0.6, 1.0));
    setter.put(&mut frame, (text.x0 + inset, y), &setter.shorten(title, &large, room), &large, Flush::Left);
    frame
}
