//! Shaped text.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Vec2};

use super::FontFace;
use super::face::Glyph;
use crate::base::{Color, Family, Mm};

/// How text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The typeface.
    pub family: Family,
    /// Its heavier weight.
    pub bold: bool,
    /// Its italic.
    pub italic: bool,
    /// Small capitals for lower-case letters, where the font has them.
    pub small_caps: bool,
    /// The em.
    pub size: Mm,
    /// The ink.
    pub color: Color,
    /// Extra space after each character, in ems.
    pub tracking: f64,
    /// An outline behind the glyphs, and how far it reaches past them.
    pub halo: Option<(Color, Mm)>,
}

impl TextStyle {
    /// Plain black text of `points` points.
    pub fn new(family: Family, points: f64) -> Self {
        Self {
            family,
            bold: false,
            italic: false,
            small_caps: false,
            size: Mm::pt(points),
            color: Color::BLACK,
            tracking: 0.0,
            halo: None,
        }
    }
}

/// Glyphs of one font, size and colour.
#[derive(Clone, Debug)]
pub struct Run {
    /// The font.
    pub face: Arc<FontFace>,
    /// The em.
    pub size: Mm,
    /// The ink.
    pub color: Color,
    /// An outline behind the glyphs, and how far it reaches past them. It is not text in any file.
    pub halo: Option<(Color, Mm)>,
    /// What it says.
    pub text: Arc<str>,
    /// From left to right.
    pub glyphs: Arc<[Glyph]>,
    /// How far the pen moves.
    pub width: f64,
}

impl Run {
    /// The glyphs as one path, from the start of the baseline.
    pub fn outline(&self) -> BezPath {
        let mut path = BezPath::new();
        for glyph in self.glyphs.iter() {
            let place = self.place(glyph);
            path.extend(self.face.outline(glyph.id).path.iter().map(|element| place * element));
        }
        path
    }

    /// The box round the ink, from the start of the baseline.
    pub fn ink(&self) -> Rect {
        self.glyph_inks().reduce(|all, ink| all.union(ink)).unwrap_or_default()
    }

    /// The box round each glyph that leaves ink, from the start of the baseline.
    pub fn glyph_inks(&self) -> impl Iterator<Item = Rect> {
        self.glyphs
            .iter()
            .filter_map(|glyph| Some(self.place(glyph).transform_rect_bbox(self.face.outline(glyph.id).ink?)))
    }

    fn place(&self, glyph: &Glyph) -> Affine {
        Affine::new([self.size.0, 0.0, 0.0, self.size.0, glyph.x, glyph.y])
    }
}

/// One line of shaped text, in as many runs as it needs fonts.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Each run, after its distance from the start.
    pub runs: Vec<(f64, Run)>,
    /// How far the pen moves.
    pub width: f64,
    /// The height of a capital letter.
    pub cap_height: f64,
}

impl Line {
    /// The box round the ink, from the start of the baseline.
    pub fn ink(&self) -> Rect {
        let inks = self.runs.iter().flat_map(|(x, run)| run.glyph_inks().map(|ink| ink + Vec2::new(*x, 0.0)));
        inks.reduce(|all, ink| all.union(ink)).unwrap_or_default()
    }

    /// What it says.
    #[cfg(test)]
    pub fn text(&self) -> String {
        self.runs.iter().map(|(_, run)| &*run.text).collect()
    }
}
