//! Styled text, measured and set in lines.

use std::ops::Range;

use kurbo::Rect;
use unicode_linebreak::BreakOpportunity;

use super::breaks::{Fragment, break_lines};
use super::stack::append;
use crate::canvas::{Fonts, Frame, Glyph, Item, Line, Link, TextStyle};

const SOFT_HYPHEN: char = '\u{ad}';
const HYPHEN_PENALTY: f64 = 55.0;
/// Names are the last words to be divided.
const NAME_PENALTY: f64 = 160.0;
/// For ending a line inside `4–6` or `and/or`.
const JOINED_PENALTY: f64 = 250.0;
/// The widest that justification opens a gap, in ems. A line that needs more is left short.
const LOOSEST: f64 = 0.9;

/// Where lines stand in their measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flush {
    Justified,
    Left,
    Centre,
    Right,
}

impl Flush {
    /// The share of a line's slack that lies to its left.
    pub fn share(self) -> f64 {
        match self {
            Self::Justified | Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// A stretch of text in one style.
#[derive(Clone, Debug)]
pub struct Styled {
    pub text: String,
    pub style: TextStyle,
    pub link: Option<Link>,
    /// Never hyphenated.
    pub whole: bool,
}

impl Styled {
    pub fn new(text: impl Into<String>, style: TextStyle) -> Self {
        Self { text: text.into(), style, link: None, whole: true }
    }
}

/// Text that knows where it may break, ready for any width.
pub struct Paragraph<'a> {
    fonts: &'a Fonts,
    text: String,
    /// Each stretch, after the bytes of `text` that it covers.
    spans: Vec<(Range<usize>, Styled)>,
    pieces: Vec<Fragment>,
}

impl<'a> Paragraph<'a> {
    pub fn new(fonts: &'a Fonts, spans: Vec<Styled>, hyphenate: bool) -> Self {
        let mut text = String::new();
        let placed = |span: Styled| {
            text.push_str(&span.text);
            (text.len() - span.text.len()..text.len(), span)
        };
        let spans = spans.into_iter().filter(|span| !span.text.is_empty()).map(placed).collect();
        let mut paragraph = Self { fonts, text, spans, pieces: Vec::new() };
        let (mut pieces, mut start) = (Vec::new(), 0);
        for (next, kind) in unicode_linebreak::linebreaks(paragraph.text.trim_end()) {
            let forced = kind == BreakOpportunity::Mandatory;
            // A line never ends after the dashes of an option or a path's leading slash, nor inside a range.
            let leading = paragraph.text[start..next].chars().all(|c| matches!(c, '-' | '/' | '.'));
            if forced || !leading && !is_in_range(&paragraph.text, next) {
                paragraph.divide(paragraph.word(start..next, forced), hyphenate, &mut pieces);
                start = next;
            }
        }
        paragraph.pieces = pieces;
        paragraph
    }

    /// The width at which it needs no more lines than it has line feeds.
    pub fn natural(&self) -> f64 {
        let line = |pieces: &[Fragment]| pieces.iter().map(|piece| piece.width + piece.space).sum::<f64>();
        self.pieces.split_inclusive(|piece| piece.forced).map(line).fold(0.0, f64::max)
    }

    /// The least width at which no word is cut.
    pub fn narrowest(&self) -> f64 {
        let whole = |pieces: &[Fragment]| pieces.iter().map(|piece| piece.width + piece.hyphen).sum::<f64>();
        self.pieces.split_inclusive(|piece| piece.penalty < JOINED_PENALTY).map(whole).fold(0.0, f64::max)
    }

    /// Its lines, each in a frame `width` by `leading`.
    pub fn lines(&self, width: f64, flush: Flush, leading: f64) -> Vec<Frame> {
        let pieces: Vec<Fragment> = self.pieces.iter().flat_map(|piece| self.cut(*piece, width)).collect();
        let mut start = 0;
        let set = |end: usize| self.line(&pieces[std::mem::replace(&mut start, end)..end], width, flush, leading);
        break_lines(&pieces, width, flush == Flush::Justified).into_iter().map(set).collect()
    }

    /// How many ragged lines it takes.
    pub fn line_count(&self, width: f64) -> usize {
        break_lines(&self.pieces, width, false).len()
    }

    /// Its lines in one frame.
    pub fn block(&self, width: f64, flush: Flush, leading: f64) -> Frame {
        let mut frame = Frame::new((width, 0.0));
        self.lines(width, flush, leading).into_iter().for_each(|line| append(&mut frame, 0.0, 0.0, line));
        frame
    }

    /// The parts of `range` in each style.
    fn parts(&self, range: Range<usize>) -> impl Iterator<Item = (&str, &Styled)> {
        let first = self.spans.partition_point(|(span, _)| span.end <= range.start);
        let inside = self.spans[first..].iter().take_while(move |(span, _)| span.start < range.end);
        inside.map(move |(span, styled)| (&self.text[span.start.max(range.start)..span.end.min(range.end)], styled))
    }

    fn width(&self, range: Range<usize>) -> f64 {
        let tracked = |style: &TextStyle| style.tracking * style.size.0;
        let parts = self.parts(range).filter(|(text, _)| !text.is_empty());
        parts.map(|(text, span)| self.fonts.width(text, &span.style) + tracked(&span.style)).sum()
    }

    /// The span that holds the byte `at`.
    fn span(&self, at: usize) -> &Styled {
        &self.spans[self.spans.partition_point(|(span, _)| span.end <= at).min(self.spans.len() - 1)].1
    }

    fn word(&self, range: Range<usize>, forced: bool) -> Fragment {
        let word = self.text[range.clone()].trim_end();
        let (start, end) = (range.start, range.start + word.len());
        let space = if forced { 0.0 } else { self.width(end..range.end) };
        let mut piece = Fragment {
            start,
            end,
            width: self.width(start..end),
            space,
            stretch: space * 0.6,
            forced,
            ..Fragment::default()
        };
        let Some(last) = word.chars().next_back().filter(|_| space == 0.0 && !forced) else { return piece };
        let style = &self.span(end - 1).style;
        match last {
            SOFT_HYPHEN => (piece.hyphen, piece.penalty) = (self.fonts.width("-", style), HYPHEN_PENALTY),
            '–' | '/' => piece.penalty = JOINED_PENALTY,
            '-' if word.len() <= 3 => piece.penalty = JOINED_PENALTY,
            _ if is_wide(last) => piece.stretch = style.size.0 * 0.08,
            _ => piece.penalty = HYPHEN_PENALTY * 0.6,
        }
        piece
    }

    /// Adds a word to `pieces`, in syllables if it may be hyphenated.
    fn divide(&self, word: Fragment, hyphenate: bool, pieces: &mut Vec<Fragment>) {
        let text = &self.text[word.start..word.end];
        let bare = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let letters = bare.trim_end_matches(|c: char| !c.is_alphanumeric());
        let is_name = letters.starts_with(|c: char| c.is_uppercase());
        let in_compound = text.ends_with(['-', SOFT_HYPHEN]) || self.text[..word.start].ends_with(['-', SOFT_HYPHEN]);
        let plain = (if is_name { 9 } else { 6 }..=40).contains(&letters.len())
            && letters.starts_with(|c: char| c.is_ascii_alphabetic())
            && letters.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
        let (mut start, mut used) = (word.start, 0.0);
        if hyphenate && plain && !word.forced && !in_compound && !self.span(start).whole {
            let (mut end, stop) = (word.end - bare.len(), word.end - bare.len() + letters.len());
            let penalty = if is_name { NAME_PENALTY } else { HYPHEN_PENALTY };
            for syllable in hypher::hyphenate_bounded(letters, hypher::Lang::English, 3, 3) {
                end += syllable.len();
                if end < stop {
                    let (width, hyphen) = (self.width(start..end), self.fonts.width("-", &self.span(start).style));
                    pieces.push(Fragment { start, end, width, hyphen, penalty, ..Fragment::default() });
                    (start, used) = (end, used + width);
                }
            }
        }
        pieces.push(Fragment { start, width: word.width - used, ..word });
    }

    /// A piece as it is, or letter by letter if it is wider than a whole line.
    fn cut(&self, piece: Fragment, width: f64) -> impl Iterator<Item = Fragment> {
        let text = if piece.width > width + 1e-6 { &self.text[piece.start..piece.end] } else { "" };
        let letters = text.char_indices().map(move |(at, c)| {
            let (start, end) = (piece.start + at, piece.start + at + c.len_utf8());
            let rest =
                if end == piece.end { piece } else { Fragment { penalty: HYPHEN_PENALTY, ..Fragment::default() } };
            Fragment { start, end, width: self.width(start..end), ..rest }
        });
        letters.chain(text.is_empty().then_some(piece))
    }

    fn line(&self, pieces: &[Fragment], width: f64, flush: Flush, leading: f64) -> Frame {
        let (first, last) = (pieces[0], pieces[pieces.len() - 1]);
        let mut parts: Vec<(String, &Styled)> =
            self.parts(first.start..last.end).map(|(text, span)| (text.replace(SOFT_HYPHEN, ""), span)).collect();
        if let Some((text, _)) = parts.last_mut().filter(|_| last.hyphen > 0.0) {
            text.push('-');
        }
        let shaped: Vec<Line> = parts.iter().map(|(text, span)| self.fonts.shape(text, &span.style)).collect();
        let em = self.span(self.text.len()).style.size.0;
        let mut slack = width - shaped.iter().map(|line| line.width).sum::<f64>();
        let mut opening = 0.0;
        if flush == Flush::Justified && (!last.forced || slack < 0.0) {
            // Light marks hang a little into the margin, which makes the edge look straighter.
            if let Some((text, span)) = parts.last().filter(|(text, _)| text.ends_with(['-', ',', '.'])) {
                slack += 0.5 * self.fonts.width(&text[text.len() - 1..], &span.style);
            }
            let gaps: f64 = parts.iter().flat_map(|(text, _)| text.chars()).map(give).sum::<f64>()
                - parts.last().and_then(|(text, _)| text.chars().next_back()).map_or(0.0, give);
            if gaps > 0.0 && slack / gaps < LOOSEST * em && (!last.forced || slack < 0.0) {
                opening = slack / gaps;
            }
        }
        let mut frame = Frame::new((width, leading));
        let mut x = slack * flush.share();
        for (mut line, (_, span)) in shaped.into_iter().zip(parts) {
            spread(&mut line, opening);
            frame.text((x, baseline(em, leading)), &line);
            frame
                .items
                .extend(span.link.clone().map(|link| Item::Link(Rect::new(x, 0.0, x + line.width, leading), link)));
            x += line.width;
        }
        frame
    }
}

/// How far below the top of a line its baseline lies.
pub fn baseline(em: f64, leading: f64) -> f64 {
    leading / 2.0 + 0.32 * em
}

/// Whether `c` belongs to a script that is written without spaces.
fn is_wide(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ff60}' | '\u{20000}'..='\u{3ffff}')
}

/// How much of a line's opening goes after `c`.
fn give(c: char) -> f64 {
    match c {
        ' ' | '\u{a0}' => 1.0,
        _ if is_wide(c) => 0.5,
        _ => 0.0,
    }
}

/// Widens each space by `opening`.
fn spread(line: &mut Line, opening: f64) {
    if opening == 0.0 {
        return;
    }
    let mut total = 0.0;
    for (x, run) in &mut line.runs {
        let mut shift = 0.0;
        let moved = |glyph: &Glyph| {
            let moved = Glyph { x: glyph.x + shift, ..glyph.clone() };
            shift += opening * run.text[glyph.text.clone()].chars().map(give).sum::<f64>();
            moved
        };
        run.glyphs = run.glyphs.iter().map(moved).collect();
        (*x, run.width, total) = (*x + total, run.width + shift, total + shift);
    }
    line.width += total;
}

/// Whether `at` follows the dash of a range such as 1–5.
fn is_in_range(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    let digit = |c: char| c.is_ascii_digit();
    before.strip_suffix('–').is_some_and(|before| before.ends_with(digit)) && after.starts_with(digit)
}
