//! The fonts of a kit: bundled, or the author's own. No system font is ever read.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex};

use super::direction::{Directions, is_joined};
use super::face::{Features, lock};
use super::{Family, FontFace, Glyph, Line, Run, TextStyle};
use crate::base::{Language, fill_lines};

macro_rules! bundled {
    ($($file:literal),*) => {
        [$(include_bytes!(concat!("../../fonts/", $file)).as_slice()),*]
    };
}

/// Read once for the process, so that their outlines and shape plans outlive a kit.
static BUNDLED: LazyLock<[Arc<FontFace>; 9]> = LazyLock::new(|| {
    let files = bundled![
        "SourceSerif4-Regular.otf",
        "SourceSerif4-It.otf",
        "SourceSerif4-Semibold.otf",
        "SourceSerif4-SemiboldIt.otf",
        "FiraSansCondensed-Regular.ttf",
        "FiraSansCondensed-Italic.ttf",
        "FiraSansCondensed-Bold.ttf",
        "SourceSerif4Display-Semibold.otf",
        "NotoSansCJK-Cut.otf"
    ];
    files.map(|bytes| Arc::new(FontFace::read(bytes).expect("a bundled font is sound")))
});

/// A font of the author's, and the job it does.
#[derive(Debug)]
pub struct OwnFont {
    /// The typeface it stands in for; `None` for one that is tried when a character is lacking.
    pub family: Option<Family>,
    /// Whether it is that typeface's heavier weight.
    pub bold: bool,
    /// Whether it is that typeface's italic.
    pub italic: bool,
    /// The font.
    pub face: FontFace,
}

/// Every font that a kit may use.
#[derive(Debug)]
pub struct Fonts {
    faces: Vec<Arc<FontFace>>,
    /// The language of the text that they set.
    pub language: Language,
    /// Its whole tag, which chooses between the forms of a character.
    tag: Option<String>,
    /// By family, then weight, then slant.
    stacks: Vec<Stack>,
}

/// The fonts tried in turn for one style, and the texts shaped in them for each choice of features.
#[derive(Debug)]
struct Stack {
    faces: Vec<Arc<FontFace>>,
    shaped: [Mutex<Shaped>; 8],
}

type Shaped = HashMap<Box<str>, Arc<[ShapedStretch]>>;

/// A stretch of text in one font, measured in ems.
#[derive(Debug)]
struct ShapedStretch {
    face: Arc<FontFace>,
    text: Arc<str>,
    glyphs: Vec<Glyph>,
    width: f64,
}

impl Fonts {
    /// The bundled fonts. `language` chooses between Japanese and Chinese forms of a character.
    pub fn bundled(language: Option<&str>) -> Self {
        Self::new(language, Vec::new())
    }

    /// The author's fonts, with the bundled ones for whatever they lack.
    pub fn new(language: Option<&str>, own: Vec<OwnFont>) -> Self {
        let mut faces = BUNDLED.to_vec();
        let own: Vec<_> =
            own.into_iter().map(|font| (font.family, font.bold, font.italic, adopt(&mut faces, font.face))).collect();
        let stack = |family: Family, bold: bool, italic: bool| {
            let of = |family: Option<Family>| own.iter().filter(move |font| font.0 == family);
            let nearest = |family: Family| {
                let distance = |b: bool, i: bool| (b && !bold || i && !italic, b != bold, i != italic);
                of(Some(family)).min_by_key(|font| distance(font.1, font.2))
            };
            let first = nearest(family).or_else(|| nearest(Family::Serif).filter(|_| family == Family::Display));
            let serif = 2 * usize::from(bold) + usize::from(italic);
            let sans = if bold { 6 } else { 4 + usize::from(italic) };
            let (main, other) = match family {
                Family::Serif => (serif, sans),
                Family::Sans => (sans, serif),
                Family::Display => (if italic { serif } else { 7 }, sans),
            };
            let faces = (first.map(|font| &font.3).into_iter().chain([&BUNDLED[main]]))
                .chain(of(None).map(|font| &font.3))
                .chain([other, 0, 4, 8].map(|index| &BUNDLED[index]));
            Stack { faces: faces.cloned().collect(), shaped: Default::default() }
        };
        let styles = [(false, false), (false, true), (true, false), (true, true)];
        let stacks = [Family::Serif, Family::Sans, Family::Display]
            .into_iter()
            .flat_map(|family| styles.map(|(bold, italic)| stack(family, bold, italic)))
            .collect();
        Self { faces, language: Language::new(language), tag: language.map(str::to_lowercase), stacks }
    }

    /// Shapes one line, falling back to other fonts for characters that its own lacks.
    pub fn shape(&self, text: &str, style: &TextStyle) -> Line {
        let directions = Directions::new(text, false);
        let arranged =
            directions.arrange(0..text.len(), |run, leftward| vec![self.pieces(&text[run], style, leftward)]);
        self.line(arranged.iter().flat_map(|(pieces, _)| pieces.iter()), style)
    }

    /// Shapes part of a line that [`Directions`] has arranged.
    pub fn shape_one_way(&self, text: &str, style: &TextStyle, leftward: bool) -> Line {
        self.line(self.pieces(text, style, leftward).iter(), style)
    }

    fn line<'p>(&self, pieces: impl Iterator<Item = &'p ShapedStretch>, style: &TextStyle) -> Line {
        let (em, mut tracking) = (style.size.0, 0.0);
        let mut line = Line { runs: Vec::new(), width: 0.0, cap_height: self.cap_height(style) };
        for piece in pieces {
            // Space between Arabic letters would break their joins.
            tracking = if style.tracking != 0.0 && piece.text.contains(is_joined) { 0.0 } else { style.tracking };
            let mut letters = 0.0;
            let place = |glyph: &Glyph| {
                letters += f64::from(u8::from(!glyph.text.is_empty()));
                Glyph { x: (glyph.x + (letters - 1.0) * tracking) * em, y: glyph.y * em, ..glyph.clone() }
            };
            let glyphs = piece.glyphs.iter().map(place).collect();
            let width = (piece.width + letters * tracking) * em;
            let (face, text) = (Arc::clone(&piece.face), Arc::clone(&piece.text));
            let run = Run { face, size: style.size, color: style.color, halo: style.halo, text, glyphs, width };
            line.runs.push((line.width, run));
            line.width += width;
        }
        // Space after the last letter would push centred text off its centre.
        if let Some((_, run)) = line.runs.last_mut() {
            run.width -= tracking * em;
            line.width -= tracking * em;
        }
        line
    }

    /// How wide [`Self::shape`] would set `text`.
    pub fn width(&self, text: &str, style: &TextStyle) -> f64 {
        if style.tracking != 0.0 || Directions::new(text, true).is_leftward() {
            return self.shape(text, style).width;
        }
        self.pieces(text, style, false).iter().map(|piece| piece.width).sum::<f64>() * style.size.0
    }

    /// The height of a capital letter.
    pub fn cap_height(&self, style: &TextStyle) -> f64 {
        self.stack(style).faces[0].cap_height * style.size.0
    }

    /// Breaks plain text into ragged lines no wider than `width`, where its words allow.
    pub fn wrap(&self, text: &str, style: &TextStyle, width: f64) -> Vec<Line> {
        let ends = self.language.line_breaks(text);
        let line = |words: Range<usize>| {
            text[words.start.checked_sub(1).map_or(0, |last| ends[last].0)..ends[words.end - 1].0].trim_end()
        };
        let fits = |words: Range<usize>| !ends[words.end - 2].1 && self.width(line(words), style) <= width + 1e-9;
        fill_lines(ends.len(), &fits).into_iter().map(|words| self.shape(line(words), style)).collect()
    }

    /// The first character of `text` that no font has.
    pub fn missing(&self, text: &str) -> Option<char> {
        text.chars().find(|&c| !c.is_ascii() && !is_blank(c) && !self.faces.iter().any(|face| face.has(c)))
    }

    fn stack(&self, style: &TextStyle) -> &Stack {
        &self.stacks[4 * style.family as usize + 2 * usize::from(style.bold) + usize::from(style.italic)]
    }

    /// Text that runs one way, shaped in each font that it needs, from left to right.
    fn pieces(&self, text: &str, style: &TextStyle, leftward: bool) -> Arc<[ShapedStretch]> {
        let stack = self.stack(style);
        let features = Features { ligatures: style.tracking == 0.0, small_caps: style.small_caps, leftward };
        let cache = &stack.shaped
            [4 * usize::from(leftward) + 2 * usize::from(features.ligatures) + usize::from(features.small_caps)];
        if let Some(pieces) = lock(cache).get(text) {
            return Arc::clone(pieces);
        }
        let shape = |(face, text): (usize, String)| {
            let face = Arc::clone(&stack.faces[face]);
            // The bundled font has one set of Chinese forms, which serves every kind of Chinese.
            let chinese = |tag: &str| tag.starts_with("zh") && Arc::ptr_eq(&face, &BUNDLED[8]);
            let language =
                self.tag.as_deref().and_then(|tag| harfrust::Language::new(if chinese(tag) { "zh" } else { tag }));
            let (glyphs, width) = face.shape(&text, language.as_ref(), features);
            ShapedStretch { face, text: text.into(), glyphs, width }
        };
        let mut stretches = stack.divide(text);
        if leftward {
            stretches.reverse();
        }
        let pieces = stretches.into_iter().map(shape).filter(|piece| !piece.glyphs.is_empty()).collect();
        lock(cache).insert(text.into(), Arc::clone(&pieces));
        pieces
    }
}

impl Stack {
    /// Cuts `text` into stretches that one font can set as one script, each with that font's place.
    fn divide(&self, text: &str) -> Vec<(usize, String)> {
        let mut stretches: Vec<(usize, String)> = Vec::new();
        let mut joined = None;
        for c in text.chars() {
            // A space that must not break is a plain space by now, so that a search finds it.
            let c = if c.is_control() || matches!(c, '\u{a0}' | '\u{2028}' | '\u{2029}') { ' ' } else { c };
            let joins = !c.is_ascii() && (is_blank(c) || unicode_normalization::char::is_combining_mark(c));
            let face = match stretches.last() {
                Some(&(face, _)) if joins && (is_blank(c) || self.faces[face].has(c)) => face,
                _ => self.faces.iter().position(|face| face.has(c)).unwrap_or(0),
            };
            let changes_script = c.is_alphabetic() && !joins && joined.replace(is_joined(c)) == Some(!is_joined(c));
            match stretches.last_mut() {
                Some((last, text)) if *last == face && !changes_script => text.push(c),
                _ => stretches.push((face, c.into())),
            }
        }
        stretches
    }
}

/// Adds a font under a name of its own, unless the same file is there already.
fn adopt(faces: &mut Vec<Arc<FontFace>>, mut face: FontFace) -> Arc<FontFace> {
    if let Some(same) = faces.iter().find(|known| known.data[..] == face.data[..]) {
        return Arc::clone(same);
    }
    if faces.iter().any(|known| known.name == face.name) {
        face.name = format!("{}-{}", face.name, faces.len());
    }
    let face = Arc::new(face);
    faces.push(Arc::clone(&face));
    face
}

/// Whether `c` needs no glyph of its own: a space, a joiner, a mark of direction or a variation selector.
fn is_blank(c: char) -> bool {
    c.is_control()
        || c.is_whitespace() && c != '\u{3000}'
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
        || matches!(c, '\u{61c}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{e0100}'..='\u{e01ef}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn serif() -> TextStyle {
        TextStyle::new(Family::Serif, 10.0)
    }

    fn ids(line: &Line) -> Vec<u16> {
        line.runs.iter().flat_map(|(_, run)| run.glyphs.iter().map(|glyph| glyph.id)).collect()
    }

    #[test]
    fn macrons_and_rare_characters_print_in_every_style() {
        let (fonts, text) = (Fonts::bundled(None), "Ōgaki Lǖ −25 帥冀兗 かなカナ → ½ × ★");
        assert_eq!(fonts.missing(text), None);
        assert_eq!(fonts.missing("a\u{ad}b\n\u{1f600}"), Some('\u{1f600}'));
        for family in [Family::Serif, Family::Sans, Family::Display] {
            for (bold, italic) in [(false, false), (true, false), (false, true), (true, true)] {
                let line = fonts.shape(text, &TextStyle { family, bold, italic, ..serif() });
                assert!(!ids(&line).contains(&0));
                let said = |run: &Run| run.glyphs.iter().map(|glyph| &run.text[glyph.text.clone()]).collect::<String>();
                assert_eq!(line.runs.iter().map(|(_, run)| said(run)).collect::<String>(), text);
            }
        }
    }

    #[test]
    fn the_language_chooses_the_form_of_a_character() {
        let forms = |language| ids(&Fonts::bundled(language).shape("冀兗", &serif()));
        assert_eq!(forms(None), forms(Some("ja")));
        assert_eq!(forms(Some("zh")), forms(Some("zh-Hant")));
        assert!(forms(Some("ja")).iter().zip(forms(Some("zh"))).all(|(japanese, chinese)| *japanese != chinese));
    }

    #[test]
    fn ink_stands_on_the_baseline_and_reaches_the_cap_height() {
        let line = Fonts::bundled(None).shape("HE", &serif());
        let ink = line.ink();
        assert!(ink.y1.abs() < 0.01 && (ink.y0 + line.cap_height).abs() < 0.01, "{ink:?}");
        assert!(ink.x0 > 0.0 && ink.x1 < line.width);
        assert!((kurbo::Shape::bounding_box(&line.runs[0].1.outline()).area() - ink.area()).abs() < 1e-6);
    }

    #[test]
    fn tracking_opens_only_the_gaps_between_letters() {
        let (fonts, open) = (Fonts::bundled(None), TextStyle { tracking: 0.1, ..serif() });
        assert!((fonts.width("HHH", &open) - fonts.width("HHH", &serif()) - 0.2 * open.size.0).abs() < 1e-9);
    }

    #[test]
    fn wrapping_keeps_every_word_within_the_width() {
        let lines = Fonts::bundled(None).wrap("one two three four five\nsix 鳥羽伏見の戦い鳥羽伏見", &serif(), 20.0);
        assert!(lines.iter().all(|line| line.width <= 20.0));
        let texts: Vec<String> = lines.iter().map(Line::text).collect();
        assert_eq!(texts[..2], ["one two", "three four"]);
        assert_eq!(texts.concat().replace(' ', ""), "onetwothreefourfivesix鳥羽伏見の戦い鳥羽伏見");
    }

    #[test]
    fn an_authors_font_comes_first_and_the_bundled_ones_fill_its_gaps() {
        let face = FontFace::read(BUNDLED[6].data.clone()).unwrap();
        let fonts = Fonts::new(None, vec![OwnFont { family: Some(Family::Serif), bold: false, italic: false, face }]);
        let line = fonts.shape("a帥", &TextStyle { italic: true, ..serif() });
        let names: Vec<&str> = line.runs.iter().map(|(_, run)| run.face.name.as_str()).collect();
        assert_eq!(names, ["FiraSansCondensed-Bold", "NotoSansCJKjp-Regular"]);
    }

    #[test]
    fn a_damaged_font_is_refused() {
        let whole = &BUNDLED[4].data[..];
        for bytes in [&[][..], b"not a font at all", b"wOF2", &whole[..400], &whole[..whole.len() / 4]] {
            assert!(FontFace::read(bytes.to_vec()).is_err());
        }
    }
}
