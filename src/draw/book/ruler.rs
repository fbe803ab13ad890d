//! Measuring sticks at true size, in strips that join.

use kurbo::{Point, Rect};

use super::heading;
use super::paragraph::Flush;
use super::setter::{HAIRLINE, Setter, across, down, wash};
use super::slug::{Join, Slug};
use crate::base::{Color, Mm};
use crate::canvas::{Frame, Pen, polygon};
use crate::parts::Ruler;

const INCH: f64 = Mm::INCH.0;
/// The length of the tab that the next strip is glued over.
const TAB: f64 = 8.0;
/// The height of the ticks and their numbers.
const SCALE: f64 = 8.5;
/// The height of a row of bands.
const LANE: f64 = 4.6;

/// A band or mark on one strip.
struct Stretch {
    from: f64,
    to: f64,
    /// Its name, and where that starts.
    name: (String, f64),
    /// What it and its name cover.
    extent: (f64, f64),
    lane: usize,
    /// Its place among the ruler's bands.
    index: usize,
}

/// A slug for the title, each strip and the instructions.
pub fn set(setter: Setter<'_>, ruler: &Ruler, width: f64) -> Vec<Slug> {
    let (inches, words) = (ruler.inches.max(1), &setter.context.scenario.words);
    let longest = if f64::from(inches) * INCH <= width { inches } else { (((width - TAB) / INCH) as u32).max(1) };
    let length = inches.div_ceil(inches.div_ceil(longest));
    let spans: Vec<(u32, u32)> =
        (0..inches).step_by(length as usize).map(|from| (from, inches.min(from + length))).collect();
    let bands: Vec<Vec<Stretch>> = spans.iter().map(|&(from, to)| stretches(setter, ruler, from, to)).collect();
    let lanes = bands.iter().flatten().map(|stretch| stretch.lane + 1).max().unwrap_or(1);
    let mut slugs = vec![Slug { floats: true, ..Slug::new(heading::caption(setter, &ruler.title, width), Join::Free) }];
    for (&(from, to), bands) in spans.iter().zip(&bands) {
        let mut frame = Frame::new((width, SCALE + lanes as f64 * LANE));
        let area = Rect::new(0.0, 0.0, f64::from(to - from) * INCH, frame.size.height);
        bands.iter().for_each(|stretch| band(setter, stretch, &mut frame));
        ticks(setter, from, to, &mut frame);
        frame.stroke(area, Pen::new(Color::BLACK, 0.15));
        if to < inches {
            let tab =
                [(0.0, 0.0), (TAB, 1.5), (TAB, area.y1 - 1.5), (0.0, area.y1)].map(|(x, y)| Point::new(area.x1 + x, y));
            frame.stroke(polygon(tab), Pen::new(Color::BLACK, HAIRLINE));
            let style = setter.small(0.62);
            let glue = setter.shorten(&words.say("book.glue"), &style, TAB - 1.0);
            setter.put(&mut frame, (area.x1 + TAB / 2.0, area.center().y + 0.6), &glue, &style, Flush::Centre);
        }
        let (before, join) = if from == 0 { (0.0, Join::Never) } else { (3.0, Join::Reluctant) };
        slugs.push(Slug { before, ..Slug::new(frame, join) });
    }
    if spans.len() > 1 {
        slugs.push(Slug::new(heading::note(setter, &words.say("book.ruler_note").into(), width, 1.2), Join::Never));
    }
    slugs
}

/// A tick for every eighth of an inch, and a number for every whole one.
fn ticks(setter: Setter<'_>, from: u32, to: u32, frame: &mut Frame) {
    let style = setter.label(1.0, Color::BLACK);
    for eighth in from * 8..=to * 8 {
        let x = f64::from(eighth - from * 8) * INCH / 8.0;
        let order = eighth.trailing_zeros().min(3) as usize;
        down(
            frame,
            x,
            0.0,
            [1.5, 2.3, 3.3, SCALE - 1.0][order],
            Pen::new(Color::BLACK, [HAIRLINE, HAIRLINE, 0.15, 0.22][order]),
        );
        if order == 3 && eighth > from * 8 {
            setter.put(frame, (x - 0.9, SCALE - 1.4), &(eighth / 8).to_string(), &style, Flush::Right);
        }
    }
}

/// The bands that touch one strip, each in the first lane with room for it and its name.
fn stretches(setter: Setter<'_>, ruler: &Ruler, from: u32, to: u32) -> Vec<Stretch> {
    let (start, length, style) = (f64::from(from) * INCH, f64::from(to - from) * INCH, setter.small(0.8));
    let mut placed: Vec<Stretch> = Vec::new();
    for (index, (near, far, name)) in ruler.bands.iter().enumerate() {
        let is_mark = far.0 <= near.0;
        let (near, far) = (near.0 - start, far.0.max(near.0) - start);
        let here = if is_mark {
            (near > 0.01 || from == 0) && near <= length + 0.01
        } else {
            far > 0.01 && near < length - 0.01
        };
        if !here {
            continue;
        }
        let (from, to, name) = (near.max(0.0), far.min(length), setter.shorten(name, &style, length * 0.6));
        let width = setter.context.fonts.width(&name, &style);
        let x = match () {
            () if width + 2.0 <= to - from => f64::midpoint(from, to) - width / 2.0,
            () if from > width + 2.5 => from - width - 1.8,
            () => (to + 1.8).min(length - width - 0.5),
        };
        let extent = (from.min(x - 0.8), to.max(x + width + 0.8));
        let clear = |lane: &usize| {
            placed.iter().all(|other| {
                other.lane != *lane || other.extent.1 <= extent.0 + 0.01 || extent.1 <= other.extent.0 + 0.01
            })
        };
        let lane = (0..placed.len()).find(clear).unwrap_or(placed.len());
        placed.push(Stretch { from, to, name: (name, x), extent, lane, index });
    }
    placed
}

fn band(setter: Setter<'_>, stretch: &Stretch, frame: &mut Frame) {
    let (top, style) = (SCALE + stretch.lane as f64 * LANE, setter.style);
    let area = Rect::new(stretch.from, top, stretch.to, top + LANE);
    if area.width() > 0.0 {
        let color = style.series[stretch.index % style.series.len()];
        wash(frame, area, setter.tint(Some(color)).unwrap_or(Color::WHITE));
        frame.stroke(area, Pen::new(style.ink, 0.15));
    } else {
        let (x, pen) = (stretch.from, Pen::new(style.accent, 0.45));
        down(frame, x, top, area.y1, pen.clone());
        across(frame, (x - 1.2).max(0.0), x, area.center().y, pen);
    }
    setter.put(frame, (stretch.name.1, top + LANE * 0.7), &stretch.name.0, &setter.small(0.8), Flush::Left);
}
