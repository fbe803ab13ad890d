//! Styled text, measured and set in lines.

use std::ops::Range;

use kurbo::Rect;

use super::breaks::{Fragment, break_lines};
use super::stack::append;
use crate::base::Language;
use crate::canvas::{Directions, Fonts, Frame, Glyph, Item, Line, Link, Pen, TextStyle};

const SOFT_HYPHEN: char = '\u{ad}';
const HYPHEN_PENALTY: f64 = 55.0;
/// Names are the last words to be divided.
const NAME_PENALTY: f64 = 160.0;
/// For ending a line inside `4–6` or `and/or`.
const JOINED_PENALTY: f64 = 250.0;
/// A word of this many letters leaves a hole in a line that it does not fit.
const LONG_WORD: usize = 14;
/// A run of more letters than this is no word, and is not hyphenated.
const LONGEST_WORD: usize = 64;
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

    /// The other side, if `mirrored`.
    pub fn mirrored(self, mirrored: bool) -> Self {
        match self {
            Self::Left if mirrored => Self::Right,
            Self::Right if mirrored => Self::Left,
            _ => self,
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
    pub language: Language,
    pub struck: bool,
    /// How far it stands above the baseline.
    pub rise: f64,
}

impl Styled {
    pub fn new(text: impl Into<String>, style: TextStyle) -> Self {
        Self {
            text: text.into(),
            style,
            link: None,
            whole: true,
            language: Language::ENGLISH,
            struck: false,
            rise: 0.0,
        }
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
        for (next, forced) in fonts.language.line_breaks(paragraph.text.trim_end()) {
            // A line never ends after the dashes of an option or a path's leading slash, nor inside a range.
            let leading = paragraph.text[start..next].chars().all(|c| matches!(c, '-' | '/' | '.'));
            if forced || !leading && !is_in_range(&paragraph.text, next) {
                paragraph.divide(paragraph.word(start..next, forced), hyphenate && !forced, &mut pieces);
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

    /// Whether its lines start at the right.
    pub fn is_leftward(&self) -> bool {
        self.directions().is_leftward()
    }

    /// Whether it is more than figures and signs.
    pub fn has_letters(&self) -> bool {
        self.text.contains(char::is_alphabetic)
    }

    fn directions(&self) -> Directions<'_> {
        Directions::new(&self.text, self.spans.iter().any(|(_, span)| span.language.is_right_to_left()))
    }

    /// Its lines, each in a frame `width` by `leading`. Hebrew and Arabic take `flush` from the other side.
    pub fn lines(&self, width: f64, flush: Flush, leading: f64) -> Vec<Frame> {
        let mut pieces = Vec::with_capacity(self.pieces.len());
        self.pieces.iter().for_each(|piece| self.cut(*piece, width, &mut pieces));
        let (directions, mut start) = (self.directions(), 0);
        let set = |end: usize| {
            self.line(&pieces[std::mem::replace(&mut start, end)..end], &directions, width, flush, leading)
        };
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
        let (mut start, mut used) = (word.start, 0.0);
        let (hyphens, penalty) = if hyphenate { self.hyphens(word.start..word.end) } else { Default::default() };
        for end in hyphens {
            let (width, hyphen) = (self.width(start..end), self.fonts.width("-", &self.span(start).style));
            pieces.push(Fragment { start, end, width, hyphen, penalty, ..Fragment::default() });
            (start, used) = (end, used + width);
        }
        pieces.push(Fragment { start, width: word.width - used, ..word });
    }

    /// The bytes before which a word may be hyphenated, and the penalty for doing so.
    fn hyphens(&self, word: Range<usize>) -> (Vec<usize>, f64) {
        let (text, span) = (&self.text[word.clone()], self.span(word.start));
        let (language, bare) = (span.language, text.trim_start_matches(|c: char| !c.is_alphanumeric()));
        let english = language.hyphenates_as_english();
        // An elided article, as in l’artillerie, is no part of the word.
        let elided = bare.split_once(['’', '\'']).filter(|(article, _)| !english && article.len() < 5);
        let bare = elided.map_or(bare, |(_, rest)| rest);
        let letters = bare.trim_end_matches(|c: char| !c.is_alphanumeric());
        let count = letters.chars().count();
        // German gives every noun a capital.
        let is_name = letters.starts_with(char::is_uppercase) && language.code() != "de";
        // A word that has a hyphen divides there, unless a part of it is very long.
        let marks: &[char] = if count < LONG_WORD { &['-', SOFT_HYPHEN] } else { &[SOFT_HYPHEN] };
        let plain = (if is_name { 9 } else { 6 }..=LONGEST_WORD).contains(&count)
            && !(span.whole || text.ends_with(marks) || self.text[..word.start].ends_with(marks))
            && (letters.is_ascii() || !english)
            && letters.starts_with(char::is_alphabetic)
            && letters.chars().skip(1).all(char::is_lowercase);
        let hyphens = if plain { language.hyphens(letters, if english { 3 } else { 2 }) } else { Vec::new() };
        let penalty = if is_name { NAME_PENALTY } else { HYPHEN_PENALTY };
        (hyphens.into_iter().map(|at| word.end - bare.len() + at).collect(), penalty)
    }

    /// Adds a piece to `pieces`. One that is wider than a whole line goes in syllables, or else letter by letter.
    fn cut(&self, piece: Fragment, width: f64, pieces: &mut Vec<Fragment>) {
        if piece.width <= width + 1e-6 || piece.start == piece.end {
            return pieces.push(piece);
        }
        let mut syllables = Vec::new();
        self.divide(piece, true, &mut syllables);
        if syllables.iter().all(|syllable| syllable.width + syllable.hyphen <= width) {
            return pieces.append(&mut syllables);
        }
        pieces.extend(self.text[piece.start..piece.end].char_indices().map(|(at, c)| {
            let (start, end) = (piece.start + at, piece.start + at + c.len_utf8());
            let rest =
                if end == piece.end { piece } else { Fragment { penalty: HYPHEN_PENALTY, ..Fragment::default() } };
            Fragment { start, end, width: self.width(start..end), ..rest }
        }));
    }

    fn line(&self, pieces: &[Fragment], directions: &Directions<'_>, width: f64, flush: Flush, leading: f64) -> Frame {
        let (first, last) = (pieces[0], pieces[pieces.len() - 1]);
        let divide = |run: Range<usize>, _| {
            let hyphenated = run.end == last.end && last.hyphen > 0.0;
            let mut parts: Vec<_> = self.parts(run).map(|(text, span)| (text.replace(SOFT_HYPHEN, ""), span)).collect();
            parts.last_mut().filter(|_| hyphenated).into_iter().for_each(|(text, _)| text.push('-'));
            parts
        };
        let arranged = directions.arrange(first.start..last.end, divide);
        let shaped: Vec<Line> = arranged
            .iter()
            .map(|((text, span), leftward)| self.fonts.shape_one_way(text, &span.style, *leftward))
            .collect();
        let parts: Vec<(String, &Styled)> = arranged.into_iter().map(|(part, _)| part).collect();
        let level = self.spans.iter().rfind(|(_, span)| span.rise == 0.0);
        let em = level.map_or_else(|| self.span(0), |(_, span)| span).style.size.0;
        let mut slack = width - shaped.iter().map(|line| line.width).sum::<f64>();
        let mut opening = 0.0;
        if flush == Flush::Justified && (!last.forced || slack < 0.0) {
            // Light marks hang a little into the margin, which makes the edge look straighter.
            let hangs = |text: &str| text.ends_with(['-', ',', '.']) && !directions.is_leftward();
            if let Some((text, span)) = parts.last().filter(|(text, _)| hangs(text)) {
                slack += 0.5 * self.fonts.width(&text[text.len() - 1..], &span.style);
            }
            let gaps: f64 = parts.iter().flat_map(|(text, _)| text.chars()).map(give).sum::<f64>()
                - self.text[first.start..last.end].chars().next_back().map_or(0.0, give);
            if gaps > 0.0 && slack / gaps < LOOSEST * em && (!last.forced || slack < 0.0) {
                opening = slack / gaps;
            }
        }
        let mut frame = Frame::new((width, leading));
        let mut x = match directions.is_leftward() {
            true if opening == 0.0 => slack * (1.0 - flush.share()),
            _ => slack * flush.share(),
        };
        for (mut line, (_, span)) in shaped.into_iter().zip(parts) {
            spread(&mut line, opening);
            let y = baseline(em, leading) - span.rise;
            frame.text((x, y), &line);
            if span.struck {
                let (size, middle) = (span.style.size.0, y - 0.27 * span.style.size.0);
                let pen = Pen::new(span.style.color, (0.05 * size).max(0.12));
                frame.stroke(kurbo::Line::new((x, middle), (x + line.width, middle)), pen);
            }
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
