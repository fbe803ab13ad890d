//! The type sizes, styles and small marks that a whole document shares.

use kurbo::{BezPath, Point, Rect};

use super::paragraph::{Flush, Paragraph, Styled};
use crate::base::{Color, Mm};
use crate::canvas::{Family, Frame, Link, Pen, TextStyle, polygon};
use crate::draw::DrawContext;
use crate::model::theme::{PageManner, PageStyle};
use crate::parts::{Outline, Shade, Text};

/// The finest rule, which every press and laser printer holds.
pub const HAIRLINE: f64 = 0.12;
/// The smallest type.
const SMALLEST: Mm = Mm::pt(5.5);
/// The contrast that text must have with what is behind it.
const READABLE: f64 = 4.6;
/// From baseline to baseline in tables and captions, in ems.
pub const CLOSE: f64 = 1.22;

/// Sets one document at one size.
#[derive(Clone, Copy)]
pub struct Setter<'a> {
    pub context: &'a DrawContext<'a>,
    pub style: &'a PageStyle,
    pub outline: &'a Outline,
    /// Starts every anchor's id, so that documents bound together keep theirs apart.
    pub document: &'a str,
    /// The size of all type, against the theme's.
    pub scale: f64,
    /// What text stands on.
    pub ground: Color,
    /// What is added to the height of each row of a table, and thrice over to each box of a track.
    pub air: f64,
}

impl<'a> Setter<'a> {
    pub fn new(context: &'a DrawContext<'a>, outline: &'a Outline, document: &'a str) -> Self {
        Self { context, style: &context.theme.pages, outline, document, scale: 1.0, ground: Color::WHITE, air: 0.0 }
    }

    /// This setter, for text on `ground`.
    pub fn on(self, ground: Color) -> Self {
        Self { ground, ..self }
    }

    /// This setter, with all type `factor` times as large.
    pub fn scaled(self, factor: f64) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// The em of running text.
    pub fn em(&self) -> f64 {
        self.style.size.0 * self.scale
    }

    /// From baseline to baseline in running text.
    pub fn leading(&self) -> f64 {
        self.em() * self.style.leading
    }

    /// Running text.
    pub fn body(&self) -> TextStyle {
        self.typeface(self.style.body, 1.0)
    }

    /// The type of tables and captions, `ems` times the size of running text.
    pub fn small(&self, ems: f64) -> TextStyle {
        self.typeface(self.style.tables, ems)
    }

    /// Bold type for the name of a table or a number, in `color` if that can be read.
    pub fn label(&self, ems: f64, color: Color) -> TextStyle {
        TextStyle { bold: true, color: self.readable(color), ..self.small(ems) }
    }

    /// The type of titles and section headings.
    pub fn title(&self, ems: f64) -> TextStyle {
        TextStyle { bold: true, color: self.readable(self.style.ink), ..self.typeface(self.style.headings, ems) }
    }

    fn typeface(&self, typeface: Family, ems: f64) -> TextStyle {
        let size = Mm((self.em() * ems).max(SMALLEST.0));
        TextStyle { size, color: self.ground.ink(), ..TextStyle::new(typeface, 0.0) }
    }

    /// `color` if text in it can be read here, or else black or white.
    pub fn readable(&self, color: Color) -> Color {
        if color.contrast(self.ground) >= READABLE { color } else { self.ground.ink() }
    }

    /// The wash that stands for `color`, if the theme has tints.
    pub fn tint(&self, color: Option<Color>) -> Option<Color> {
        Some(Color::WHITE.mix(color?, self.style.tint)).filter(|_| self.style.tint > 0.0)
    }

    /// The wash of a shaded cell, if the theme has tints.
    pub fn shade(&self, shade: Shade) -> Option<Color> {
        let (color, depth) = match shade {
            Shade::Warning => (self.style.warning, 1.0),
            Shade::Gain(depth) => (self.style.gain, 2.6 * depth),
        };
        Some(Color::WHITE.mix(color, self.style.tint * depth)).filter(|_| self.style.tint > 0.0)
    }

    /// The anchor of the heading with this id.
    pub fn anchor(&self, id: &str) -> String {
        format!("{}#{id}", self.document)
    }

    /// `text` in `base` and its emphases.
    pub fn styled(&self, text: &Text, base: TextStyle) -> Vec<Styled> {
        let styled = text.0.iter().map(|inline| {
            let mut style = TextStyle { bold: base.bold || inline.bold, italic: base.italic != inline.italic, ..base };
            if inline.code {
                style.family = Family::Sans;
            }
            let link = inline.link.as_ref().map(|link| {
                style.color = self.readable(self.style.accent);
                link.strip_prefix('#').map_or_else(|| Link::Url(link.clone()), |id| Link::Anchor(self.anchor(id)))
            });
            let whole = inline.code || inline.link.as_ref().is_some_and(|link| link.ends_with(&inline.text));
            let rise = [-0.16, 0.0, 0.36][(inline.rise.signum() + 1) as usize] * style.size.0;
            if inline.rise != 0 {
                style.size = Mm((0.68 * style.size.0).max(SMALLEST.0));
            }
            let language = inline.language.unwrap_or(self.context.scenario.words.language());
            Styled { text: inline.text.clone(), style, link, whole, language, struck: inline.struck, rise }
        });
        styled.collect()
    }

    /// Running text, which may be hyphenated.
    pub fn prose(&self, spans: Vec<Styled>) -> Paragraph<'a> {
        Paragraph::new(self.context.fonts, spans, true)
    }

    /// Text that is never hyphenated.
    pub fn phrase(&self, text: &Text, style: TextStyle) -> Paragraph<'a> {
        Paragraph::new(self.context.fonts, self.styled(text, style), false)
    }

    /// Plain words as a block of close lines, `width` wide.
    pub fn lines(&self, text: &str, style: TextStyle, width: f64, flush: Flush) -> Frame {
        self.phrase(&text.into(), style).block(width, flush, style.size.0 * CLOSE)
    }

    /// Sets one line with its left end, middle or right end at `at`, and gives its width.
    pub fn put(&self, frame: &mut Frame, at: impl Into<Point>, text: &str, style: &TextStyle, flush: Flush) -> f64 {
        let (line, at) = (self.context.fonts.shape(text, style), at.into());
        frame.text((at.x - flush.share() * line.width, at.y), &line);
        line.width
    }

    /// `text`, cut short with an ellipsis if it is wider than `width`.
    pub fn shorten(&self, text: &str, style: &TextStyle, width: f64) -> String {
        let fits = |text: &str| self.context.fonts.width(text, style) <= width;
        if fits(text) {
            return text.to_owned();
        }
        let ends: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
        let cut = |end: usize| format!("{}…", text[..end].trim_end());
        ends.get(ends.partition_point(|&end| fits(&cut(end))).saturating_sub(1))
            .map_or_else(String::new, |&end| cut(end))
    }

    /// A fine rule in the theme's colour.
    pub fn hairline(&self) -> Pen {
        Pen::new(self.style.rule, HAIRLINE)
    }

    /// The theme's ornament, `width` long, about `centre`.
    pub fn ornament(&self, frame: &mut Frame, centre: Point, width: f64) {
        let (half, color) = (width / 2.0, self.style.accent);
        match self.style.manner {
            PageManner::Brush => {
                frame.fill(lozenge(centre, 1.1), color);
                for side in [-1.0, 1.0] {
                    frame.fill(taper(centre.x + side * 2.4, centre.x + side * half, centre.y, 0.5), color);
                }
            }
            PageManner::Band => frame.fill(Rect::from_center_size(centre, (width / 3.0, 0.9)), color),
            PageManner::Line => across(frame, centre.x - half, centre.x + half, centre.y, Pen::new(color, 0.2)),
        }
    }
}

/// Fills `area`, unless `color` is bare paper.
pub fn wash(frame: &mut Frame, area: Rect, color: Color) {
    if color != Color::WHITE {
        frame.fill(area, color);
    }
}

/// Draws a level rule.
pub fn across(frame: &mut Frame, from: f64, to: f64, y: f64, pen: Pen) {
    frame.stroke(kurbo::Line::new((from, y), (to, y)), pen);
}

/// Draws an upright rule.
pub fn down(frame: &mut Frame, x: f64, from: f64, to: f64, pen: Pen) {
    frame.stroke(kurbo::Line::new((x, from), (x, to)), pen);
}

/// A level brush stroke that lands `weight` thick at `from` and thins towards `to`.
pub fn taper(from: f64, to: f64, y: f64, weight: f64) -> BezPath {
    let (half, tip, way) = (weight / 2.0, HAIRLINE / 2.0, (to - from).signum());
    let (head, waist) = (from + way * weight, from + (to - from) * 0.4);
    let mut path = BezPath::new();
    path.move_to((from, y));
    path.quad_to((from, y - half), (head, y - half));
    path.quad_to((waist, y - half * 0.8), (to, y - tip));
    path.line_to((to, y + tip));
    path.quad_to((waist, y + half * 0.8), (head, y + half));
    path.quad_to((from, y + half), (from, y));
    path.close_path();
    path
}

/// A square standing on its corner.
pub fn lozenge(centre: Point, radius: f64) -> BezPath {
    polygon([(0.0, -radius), (radius, 0.0), (0.0, radius), (-radius, 0.0)].map(|corner| centre + corner))
}
