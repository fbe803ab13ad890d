//! Section headings, cases and lesser headings, in the theme's manner.

use kurbo::{Point, Rect};

use super::paragraph::{Flush, Styled, baseline};
use super::setter::{Setter, across, lozenge};
use super::stack::append;
use crate::canvas::{Frame, Pen, TextStyle};
use crate::model::theme::PageManner;
use crate::parts::Text;

/// A heading on lines of its own, with the space that it wants above and below, in lines.
pub fn set(setter: Setter<'_>, level: u8, number: Option<&str>, text: &Text, width: f64) -> (Frame, f64, f64) {
    match level {
        0 | 1 => (section(setter, number, text, width), 1.45, 0.5),
        _ if level == 2 || number.is_some() => {
            let mut spans: Vec<Styled> = number.map(|number| case_number(setter, number)).into_iter().collect();
            let size = if number.is_some() { setter.body() } else { setter.scaled(1.1).body() };
            spans.extend(setter.styled(text, TextStyle { bold: true, italic: level > 2, ..size }));
            spans.iter_mut().for_each(|span| span.whole = true);
            let before = if number.is_some() { 0.6 } else { 0.85 };
            (setter.prose(spans).block(width, Flush::Left, size.size.0 * setter.style.leading), before, 0.15)
        }
        _ => (setter.phrase(text, lesser(setter, level)).block(width, Flush::Left, setter.leading()), 0.6, 0.15),
    }
}

/// The type of a heading below a case.
pub fn lesser(setter: Setter<'_>, level: u8) -> TextStyle {
    TextStyle { bold: level == 3, italic: true, color: setter.readable(setter.style.accent), ..setter.body() }
}

/// A case's number and name, to open its first paragraph.
pub fn run_in(setter: Setter<'_>, level: u8, number: &str, text: &Text) -> Vec<Styled> {
    let style = TextStyle { bold: true, italic: level > 2, ..setter.body() };
    let mut spans = vec![case_number(setter, number)];
    spans.extend(setter.styled(text, style).into_iter().map(|span| Styled { whole: true, ..span }));
    if !text.is_blank() {
        let closed = !text.plain().ends_with(|c: char| c.is_alphanumeric() && c < '\u{2e80}' || c == ')');
        spans.push(Styled::new(if closed { " " } else { ". " }, style));
    }
    spans
}

fn case_number(setter: Setter<'_>, number: &str) -> Styled {
    // An en space does not stretch, so the names of cases line up.
    Styled::new(format!("{number}\u{2002}"), setter.label(1.0, setter.style.accent))
}

/// The heading of a section, which also heads the contents.
pub fn section(setter: Setter<'_>, number: Option<&str>, text: &Text, width: f64) -> Frame {
    let (style, mut frame) = (setter.style, Frame::new((width, 0.0)));
    match style.manner {
        PageManner::Brush => {
            append(&mut frame, 0.0, 0.0, numbered(setter, number, text, setter.title(1.62), width));
            let y = frame.size.height + 0.5;
            across(&mut frame, 0.0, width - 2.6, y, Pen::new(style.ink, 0.22));
            frame.fill(lozenge(Point::new(width - 0.9, y), 0.9), style.accent);
            frame.size.height += 0.9;
        }
        PageManner::Band => {
            let (reversed, pad) = (setter.on(style.head), 0.55 * setter.em());
            let words = numbered(reversed, number, text, reversed.title(1.22), width - 2.0 * pad);
            let height = words.size.height + 0.8 * pad;
            frame.fill(Rect::new(0.0, 0.0, width, height), style.head);
            frame.place((pad, 0.4 * pad), words);
            frame.size.height = height;
        }
        PageManner::Line => {
            across(&mut frame, 0.0, width, 0.15, Pen::new(style.ink, 0.3));
            append(&mut frame, 0.0, 1.4, numbered(setter, number, text, setter.title(1.32), width));
            frame.size.height -= 0.8;
        }
    }
    frame
}

/// Words that hang clear of their number.
fn numbered(setter: Setter<'_>, number: Option<&str>, text: &Text, style: TextStyle, width: f64) -> Frame {
    let (em, mut frame) = (style.size.0, Frame::new((width, 0.0)));
    let (leading, accent) = (1.18 * em, TextStyle { color: setter.readable(setter.style.accent), ..style });
    let words = setter.phrase(text, style);
    let (x, flush) = if words.is_leftward() { (width, Flush::Right) } else { (0.0, Flush::Left) };
    let mut put = |number| setter.put(&mut frame, (x, baseline(em, leading)), number, &accent, flush) + 0.5 * em;
    let indent = number.map_or(0.0, &mut put);
    append(&mut frame, indent * (1.0 - flush.share()), 0.0, words.block(width - indent, Flush::Left, leading));
    frame.size.height = frame.size.height.max(leading);
    frame
}

/// The name of a table, track or ruler, with the space below it.
pub fn caption(setter: Setter<'_>, title: &str, width: f64) -> Frame {
    let style = match setter.style.manner {
        PageManner::Brush => {
            TextStyle { bold: true, color: setter.readable(setter.style.accent), ..setter.scaled(1.08).body() }
        }
        PageManner::Band | PageManner::Line => setter.label(1.06, setter.style.ink),
    };
    let mut frame = setter.lines(title, style, width, Flush::Left);
    frame.size.height += if title.is_empty() { 0.0 } else { 0.9 };
    frame
}

/// Small type under a table, track or ruler, with the space above it.
pub fn note(setter: Setter<'_>, text: &Text, width: f64, gap: f64) -> Frame {
    let (style, mut frame) = (setter.small(0.78), Frame::new((width, 0.0)));
    append(&mut frame, 0.0, gap, setter.phrase(text, style).block(width, Flush::Left, style.size.0 * 1.27));
    frame
}
