//! Fits a few words to a box: condensed, then smaller, then broken over lines. Never clipped.

use std::ops::Range;

use kurbo::{Affine, Rect, Size};

use crate::base::{Language, Mm, fill_lines};
use crate::canvas::{Fonts, Frame, Line, TextStyle};

/// The smallest type that is printed: 5 pt, and enough more that no file's rounding takes it under.
pub(super) const SMALLEST: Mm = Mm::pt(5.01);
/// Type is condensed this far before it is made smaller.
const CONDENSED: f64 = 0.86;
/// From one baseline to the next, in ems.
const LEADING: f64 = 1.0;
/// Another line must make the type this much larger to be worth having.
const WORTH_A_LINE: f64 = 1.12;
/// No box holds more characters than this, so longer text is refused unshaped.
const MOST_CHARACTERS: usize = 400;

/// Where text must go.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextBox {
    pub size: Size,
    /// The most lines.
    pub lines: usize,
    /// The share of spare width that lies on the left, and of spare height above.
    pub align: (f64, f64),
    /// How hard to try.
    pub effort: FitEffort,
}

/// What may be done to text that is already as small as it can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum FitEffort {
    /// It is condensed a little more.
    Easy,
    /// It is condensed as far as it stays legible.
    Crowded,
    /// A word may be broken with a hyphen, too.
    Cramped,
}

impl TextBox {
    /// Room for one centred line.
    pub fn line(size: Size) -> Self {
        Self { size, lines: 1, align: (0.5, 0.5), effort: FitEffort::Crowded }
    }
}

/// Text as it was fitted.
#[derive(Clone, Debug)]
pub(super) struct Fitted {
    /// As large as the room.
    pub frame: Frame,
    /// The box round its ink.
    pub ink: Rect,
    /// Its em.
    pub size: Mm,
}

/// `text` in `room`, at the size of `style` if it can be; `None` if it cannot be done at all.
pub(super) fn fit(fonts: &Fonts, text: &str, style: &TextStyle, room: TextBox) -> Option<Fitted> {
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        return None;
    }
    let style = TextStyle { size: Mm(style.size.0.max(SMALLEST.0)), ..*style };
    let forced: Vec<String> = text.lines().map(|line| line.trim().to_owned()).filter(|line| !line.is_empty()).collect();
    let mut best = Trial::new(fonts, forced.clone(), &style, room);
    if let [text] = &forced[..] {
        for hyphens in [None, Some((|text, language| by_patterns(text, language, 0)) as FindHyphens), Some(by_sound)] {
            if hyphens.is_some() && (best.is_some() || room.effort != FitEffort::Cramped) {
                break;
            }
            for count in 2..=room.lines {
                if best.as_ref().is_some_and(|best| best.scale * WORTH_A_LINE > 1.0) {
                    break;
                }
                let trial = Trial::new(fonts, balance(fonts, text, &style, count, hyphens), &style, room);
                let better =
                    |trial: &Trial| best.as_ref().is_none_or(|best| trial.merit() > best.merit() * WORTH_A_LINE);
                best = trial.filter(better).or(best);
            }
        }
    }
    Some(best?.set(fonts, &style, room))
}

/// Lines shaped at the wanted size, and how they must shrink.
struct Trial {
    texts: Vec<String>,
    lines: Vec<Line>,
    /// Each line's ink.
    inks: Vec<Rect>,
    leading: f64,
    /// Of both width and height.
    scale: f64,
    /// Of the width, after that.
    squeeze: f64,
}

impl Trial {
    fn new(fonts: &Fonts, texts: Vec<String>, style: &TextStyle, room: TextBox) -> Option<Self> {
        let (narrowest, room) = (if room.effort == FitEffort::Easy { 0.8 } else { 0.7 }, room.size);
        let lines: Vec<Line> = texts.iter().map(|text| fonts.shape(text, style)).collect();
        let inks: Vec<Rect> = lines.iter().map(Line::ink).collect();
        let clear = inks.windows(2).map(|pair| pair[0].y1 - pair[1].y0 + 0.05 * style.size.0);
        let leading = clear.fold(LEADING * style.size.0, f64::max);
        let height = inks.last()?.y1 - inks[0].y0 + leading * (lines.len() - 1) as f64;
        let width = inks.iter().map(Rect::width).fold(f64::MIN_POSITIVE, f64::max);
        let least = SMALLEST.0 / style.size.0;
        let scale = (room.width / (width * CONDENSED)).max(least).min(room.height / height).min(1.0);
        let squeeze = (room.width / (width * scale)).min(1.0);
        (scale >= least && squeeze >= narrowest).then_some(Self { texts, lines, inks, leading, scale, squeeze })
    }

    /// How well it reads, from 0 to 1.
    fn merit(&self) -> f64 {
        self.scale * self.squeeze
    }

    fn set(self, fonts: &Fonts, style: &TextStyle, room: TextBox) -> Fitted {
        let size = Mm((style.size.0 * self.scale).max(SMALLEST.0));
        let lines = match self.scale {
            1.0 => self.lines,
            _ => self.texts.iter().map(|text| fonts.shape(text, &TextStyle { size, ..*style })).collect(),
        };
        let leading = self.leading * self.scale;
        let drop = leading * (lines.len() - 1) as f64;
        // Capitals set the alignment, so that a row of names shares a baseline. The ink stays inside.
        let capitals = lines[0].cap_height;
        let baseline = capitals + (room.size.height - capitals - drop) * room.align.1;
        let (above, below) = (-self.inks[0].y0 * self.scale, self.inks[lines.len() - 1].y1 * self.scale);
        let baseline = baseline.min(room.size.height - drop - below).max(above);

        let mut frame = Frame::new(room.size);
        let mut whole: Option<Rect> = None;
        for (index, (line, ink)) in lines.iter().zip(&self.inks).enumerate() {
            let ink = ink.scale_from_origin(self.scale);
            let squeeze =
                (room.size.width / ink.width().max(f64::MIN_POSITIVE)).min(1.0).min(self.squeeze.max(CONDENSED));
            let left = (room.size.width - ink.width() * squeeze) * room.align.0 - ink.x0 * squeeze;
            let place = Affine::new([squeeze, 0.0, 0.0, 1.0, left, baseline + leading * index as f64]);
            frame.text_under(place, line);
            let placed = place.transform_rect_bbox(ink);
            whole = Some(whole.map_or(placed, |whole| whole.union(placed)));
        }
        Fitted { frame, ink: whole.unwrap_or_default(), size }
    }
}

/// `text` in at most `count` lines, the longest as short as it can be.
fn balance(fonts: &Fonts, text: &str, style: &TextStyle, count: usize, hyphens: Option<FindHyphens>) -> Vec<String> {
    let mut ends: Vec<(usize, &str)> = fonts.language.line_breaks(text).into_iter().map(|(end, _)| (end, "")).collect();
    if let Some(find) = hyphens {
        ends.extend(find(text, fonts.language).into_iter().map(|end| (end, "-")));
        ends.sort_unstable();
        ends.dedup_by_key(|(end, _)| *end);
    }
    let starts = std::iter::once(0).chain(ends.iter().map(|&(end, _)| end));
    let widths: Vec<f64> =
        starts.zip(&ends).map(|(start, &(end, _))| fonts.shape(&text[start..end], style).width).collect();
    let breaks = |limit: f64| fill_lines(widths.len(), &|pieces| widths[pieces].iter().sum::<f64>() <= limit);
    let (mut short, mut long) = (0.0, widths.iter().sum::<f64>() + 1.0);
    for _ in 0..16 {
        let middle = f64::midpoint(short, long);
        *(if breaks(middle).len() > count { &mut short } else { &mut long }) = middle;
    }
    let mut start = 0;
    let line = |pieces: Range<usize>| {
        let (end, hyphen) = ends[pieces.end - 1];
        format!("{}{hyphen}", text[std::mem::replace(&mut start, end)..end].trim())
    };
    breaks(long).into_iter().map(line).collect()
}

/// Finds the bytes of a name before which it may be hyphenated.
type FindHyphens = fn(&str, Language) -> Vec<usize>;

/// Hyphens by the patterns of the author's language, in words of `least` letters or more.
/// An English kit takes its names from every language, and has none.
pub(super) fn by_patterns(text: &str, language: Language, least: usize) -> Vec<usize> {
    let (mut hyphens, mut start) = (Vec::new(), 0);
    for word in text.split_inclusive(|c: char| !c.is_alphabetic()).filter(|_| !language.hyphenates_as_english()) {
        let letters = word.trim_end_matches(|c: char| !c.is_alphabetic());
        if letters.chars().count() >= least {
            hyphens.extend(language.hyphens(letters, 3).into_iter().map(|at| start + at));
        }
        start += word.len();
    }
    hyphens
}

/// Hyphens before a consonant and its vowel, three letters or more from either end of a word.
fn by_sound(text: &str, _: Language) -> Vec<usize> {
    let letters: Vec<(usize, char)> = text.char_indices().collect();
    let is_vowel = |letter: char| {
        let mut base = letter;
        unicode_normalization::char::decompose_canonical(letter, |part| {
            base = if part.is_ascii() { part } else { base }
        });
        "aeiouy".contains(base.to_ascii_lowercase())
    };
    let start = move |around: &[(usize, char)]| {
        let [before, here, next] = [2, 3, 4].map(|index| around[index].1);
        let pair = here == 'h' && "cstpz".contains(before) || (before, here) == ('t', 's');
        let word = around.iter().all(|(_, letter)| letter.is_alphabetic());
        (word && !is_vowel(here) && is_vowel(next)).then_some(around[if pair { 2 } else { 3 }].0)
    };
    letters.windows(6).filter_map(start).collect()
}
