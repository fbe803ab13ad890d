//! A card's text: ragged paragraphs with bold and italic, as large as their box allows.

use std::ops::Range;

use kurbo::Size;

use super::fit::{Fitted, SMALLEST, by_patterns};
use crate::base::{Mm, fill_lines};
use crate::canvas::{Directions, Fonts, Frame, TextStyle};
use crate::parts::Inline;

/// From one baseline to the next, in ems.
const LEADING: f64 = 1.24;
/// Between paragraphs, in ems.
const GAP: f64 = 0.4;
/// A bullet's indent, in ems.
const INDENT: f64 = 0.85;
/// How far ink may reach above and below a baseline, and beside a line, in ems.
const REACH: (f64, f64, f64) = (0.9, 0.26, 0.06);
/// Each trial makes the type this much smaller.
const STEP: Mm = Mm::pt(0.25);
/// No card holds more characters than this, so longer text is refused unshaped.
const MOST_CHARACTERS: usize = 20_000;
/// Ragged lines need no hyphens, except in words of this many letters.
const LONG_WORD: usize = 13;
const SOFT_HYPHEN: char = '\u{ad}';

struct CardParagraph {
    bullet: bool,
    text: String,
    /// Stretches of `text`, each bold or not and italic or not.
    styles: Vec<(Range<usize>, bool, bool)>,
    /// Where each word or syllable ends, and its width in ems inside a line and at the end of one.
    words: Vec<(usize, f64, f64)>,
    /// The ends that are inside a word.
    hyphens: Vec<usize>,
}

/// `text` in a box, or `None` if it overflows at the smallest size. Each line of it is a paragraph.
pub(super) fn fit(fonts: &Fonts, text: &str, style: &TextStyle, room: Size, align: (f64, f64)) -> Option<Fitted> {
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        return None;
    }
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let paragraphs: Vec<CardParagraph> = lines.map(|line| CardParagraph::new(fonts, line, style)).collect();
    let sizes = (0..).map(|step| style.size.0 - STEP.0 * f64::from(step)).take_while(|&size| size > SMALLEST.0);
    let (em, breaks, height) = sizes.chain([SMALLEST.0]).find_map(|em| {
        let measure = room.width / em - 2.0 * REACH.2;
        let breaks: Vec<_> = paragraphs.iter().map(|paragraph| paragraph.lines(measure)).collect::<Option<_>>()?;
        let count = breaks.iter().map(Vec::len).sum::<usize>() as f64;
        let height = em * (REACH.0 + REACH.1 + (count - 1.0) * LEADING + (breaks.len() as f64 - 1.0) * GAP);
        (height <= room.height).then_some((em, breaks, height))
    })?;

    let (style, top) = (TextStyle { size: Mm(em), ..*style }, (room.height - height) * align.1);
    let mut frame = Frame::new(room);
    // A list reads badly under centred lines.
    let across = if paragraphs.iter().any(|paragraph| paragraph.bullet) { 0.0 } else { align.0 };
    let mut baseline = top + REACH.0 * em;
    for (paragraph, lines) in paragraphs.iter().zip(breaks) {
        let directions = Directions::new(&paragraph.text, fonts.language.is_right_to_left());
        // Where `width` starts if it is `indent` from the side at which the paragraph's lines begin.
        let left =
            |indent: f64, width: f64| if directions.is_leftward() { room.width - indent - width } else { indent };
        if paragraph.bullet {
            let bullet = fonts.shape("•", &style);
            frame.text((left(REACH.2 * em, bullet.width), baseline), &bullet);
        }
        for range in lines {
            let mut runs = directions.arrange(range.clone(), |run, _| paragraph.runs(run, &style).collect());
            if let Some(&((_, style), _)) = runs.last().filter(|_| paragraph.is_divided_at(range.end)) {
                runs.push((("-", style), false));
            }
            let runs: Vec<_> =
                runs.iter().map(|((text, style), leftward)| fonts.shape_one_way(text, style, *leftward)).collect();
            let width = runs.iter().map(|run| run.width).sum::<f64>();
            let spare = room.width - 2.0 * REACH.2 * em - width;
            let mut x = left(REACH.2 * em + if paragraph.bullet { INDENT * em } else { spare * across }, width);
            for run in &runs {
                frame.text((x, baseline), run);
                x += run.width;
            }
            baseline += LEADING * em;
        }
        baseline += GAP * em;
    }
    Some(Fitted { frame, ink: kurbo::Rect::new(0.0, top, room.width, top + height), size: Mm(em) })
}

impl CardParagraph {
    fn new(fonts: &Fonts, line: &str, style: &TextStyle) -> Self {
        let item = line.strip_prefix("- ");
        let mut this = Self {
            bullet: item.is_some(),
            text: String::new(),
            styles: Vec::new(),
            words: Vec::new(),
            hyphens: Vec::new(),
        };
        for inline in emphasis(item.unwrap_or(line)) {
            let start = this.text.len();
            this.text += &inline.text;
            this.styles.push((start..this.text.len(), inline.bold, inline.italic));
        }
        let mut ends: Vec<usize> = fonts.language.line_breaks(&this.text).into_iter().map(|(end, _)| end).collect();
        this.hyphens = by_patterns(&this.text, fonts.language, LONG_WORD);
        this.hyphens
            .extend(ends.iter().filter(|&&end| end < this.text.len() && this.text[..end].ends_with(SOFT_HYPHEN)));
        ends.extend(&this.hyphens);
        ends.sort_unstable();
        ends.dedup();
        let ems = |range: Range<usize>| {
            let widths = this.runs(range, style).map(|(text, style)| fonts.shape(text, &style).width / style.size.0);
            widths.sum::<f64>()
        };
        let mut start = 0;
        let word = |end| {
            let start = std::mem::replace(&mut start, end);
            let hyphen = if this.is_divided_at(end) { fonts.width("-", style) / style.size.0 } else { 0.0 };
            (end, ems(start..end), ems(start..start + this.text[start..end].trim_end().len()) + hyphen)
        };
        this.words = ends.into_iter().map(word).collect();
        this
    }

    fn is_divided_at(&self, end: usize) -> bool {
        self.hyphens.contains(&end)
    }

    fn runs(&self, range: Range<usize>, style: &TextStyle) -> impl Iterator<Item = (&str, TextStyle)> {
        self.styles.iter().filter_map(move |(stretch, bold, italic)| {
            let text = self.text.get(stretch.start.max(range.start)..stretch.end.min(range.end))?;
            let style = TextStyle { bold: style.bold || *bold, italic: style.italic != *italic, ..*style };
            (!text.is_empty()).then_some((text, style))
        })
    }

    /// Its lines in a measure of so many ems; `None` if a word is longer than that.
    fn lines(&self, measure: f64) -> Option<Vec<Range<usize>>> {
        let measure = measure - if self.bullet { INDENT } else { 0.0 };
        let lines = self.fill(measure)?;
        // Narrow the measure while that adds no line, so that no word is left alone at the end.
        let narrower = (1..=6).map(|step| self.fill(measure * (1.0 - 0.04 * f64::from(step))));
        let stub = |lines: &[Range<usize>]| lines.len() > 1 && lines[lines.len() - 1].len() * 4 < lines[0].len();
        let mut even = narrower.flatten().take_while(|other| other.len() == lines.len());
        Some(if stub(&lines) {
            even.find(|other| !stub(other)).unwrap_or_else(|| lines.clone())
        } else {
            lines.clone()
        })
    }

    fn fill(&self, measure: f64) -> Option<Vec<Range<usize>>> {
        let fits = |words: Range<usize>| {
            self.words[words.start..words.end - 1].iter().map(|word| word.1).sum::<f64>() + self.words[words.end - 1].2
                <= measure
        };
        let bytes = |words: Range<usize>| {
            let start = words.start.checked_sub(1).map_or(0, |last| self.words[last].0);
            start..start + self.text[start..self.words[words.end - 1].0].trim_end().len()
        };
        let lines = || fill_lines(self.words.len(), &fits).into_iter().map(bytes).collect();
        self.words.iter().all(|word| word.2 <= measure).then(lines)
    }
}

/// Reads `**bold**` and `*italic*`. Any other star, and all other punctuation, is text.
fn emphasis(mut text: &str) -> Vec<Inline> {
    let mut inlines = vec![Inline::default()];
    let (mut bold, mut italic, mut previous) = (false, false, ' ');
    while let Some(character) = text.chars().next() {
        let mark = if text.starts_with("**") && (bold || !italic || !text.starts_with("***")) { "**" } else { "*" };
        let state = if mark == "**" { &mut bold } else { &mut italic };
        let toggles = text.strip_prefix(mark).filter(|rest| {
            let opens = !previous.is_ascii_alphanumeric() && !rest.starts_with(' ') && rest.contains(mark);
            if *state { previous != ' ' } else { opens }
        });
        if let Some(rest) = toggles {
            (*state, text) = (!*state, rest);
            inlines.push(Inline { bold, italic, ..Inline::default() });
        } else {
            inlines.last_mut().into_iter().for_each(|inline| inline.text.push(character));
            (previous, text) = (character, &text[character.len_utf8()..]);
        }
    }
    inlines.retain(|inline| !inline.text.is_empty());
    inlines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_word_is_hyphenated_as_its_language_or_its_author_says() {
        for (tag, word) in [("de", "Aufklärungsabteilung"), ("en", "Aufklärungs\u{ad}abteilung")] {
            let (fonts, style) = (Fonts::bundled(Some(tag)), TextStyle::new(crate::canvas::Family::Serif, 10.0));
            let (fitted, mut set) = (fit(&fonts, word, &style, Size::new(21.0, 30.0), (0.0, 0.0)).unwrap(), Vec::new());
            fitted.frame.walk(&mut |item, _, _| {
                if let crate::canvas::Item::Text(_, run) = item {
                    set.push(run.text.replace(SOFT_HYPHEN, ""));
                }
            });
            assert_eq!((set.join("|").as_str(), fitted.size), ("Aufklärungs|-|abteilung", style.size));
        }
    }

    #[test]
    fn only_paired_stars_are_emphasis() {
        let read = |text: &str| {
            let mark =
                |inline: &Inline| ["", "i:", "b:", "bi:"][usize::from(inline.bold) * 2 + usize::from(inline.italic)];
            emphasis(text).iter().map(|inline| format!("{}{}", mark(inline), inline.text)).collect::<Vec<_>>()
        };
        assert_eq!(read("Order **two** units *now*."), ["Order ", "b:two", " units ", "i:now", "."]);
        assert_eq!(read("***both***"), ["bi:both"]);
        for text in ["2*3*4", "a * b * c", "5 points*", "<b> &amp; _x_"] {
            assert_eq!(read(text), [text]);
        }
    }
}
