//! A box's wraps, a folio or a bag's covers, each on a page of its own size.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Line, Shape};

use super::pages::{SLUG, showing};
use super::{Document, Imposer, PrintSheet, marks};
use crate::base::Color;
use crate::canvas::{Frame, Pen};
use crate::draw::book::Wrap;
use crate::model::{Output, Standard};

/// A crease on a die, on and off.
const CREASE: [f64; 2] = [3.0, 2.0];

impl Imposer<'_> {
    /// The printed sheets. At home a wrap has its outline drawn on it, where the box will hide the line.
    pub fn wraps(&self, wraps: &[Wrap]) -> Document {
        let layered = self.profile.output == Output::Press && self.profile.press.standard == Standard::X4;
        let sheet = |wrap: &Wrap| match (self.profile.output, &wrap.cut) {
            (Output::Home, None) => PrintSheet::new(Arc::clone(&wrap.frame)),
            (Output::Home, Some(cut)) => {
                let mut page = showing(&wrap.frame, Affine::IDENTITY, wrap.frame.size);
                page.stroke(cut, Pen::new(Color::WHITE, 0.5));
                page.stroke(cut, marks::pen());
                let ((xs, ys), border) = (fold_places(&wrap.folds), self.profile.margin.0 + SLUG);
                page.stroke(marks::ticks(page.size.to_rect().inset(4.0), &xs, &ys, SLUG), marks::fold_pen());
                PrintSheet::new(PrintSheet { border, ..PrintSheet::new(page) }.untrimmed())
            }
            _ => PrintSheet { die: die(wrap).filter(|_| layered), ..self.trimmed_wrap(wrap, &wrap.frame) },
        };
        Document::single_sided(wraps.iter().map(sheet).collect())
    }

    /// The cuts and creases alone, for those wraps that need a die.
    pub fn wrap_dies(&self, wraps: &[Wrap]) -> Document {
        let sheet = |wrap: &Wrap| {
            let blank = Arc::new(Frame::new(wrap.frame.size));
            Some(PrintSheet { die: Some(die(wrap)?), ..self.trimmed_wrap(wrap, &blank) })
        };
        Document::single_sided(wraps.iter().filter(|_| self.profile.output != Output::Home).filter_map(sheet).collect())
    }

    fn trimmed_wrap(&self, wrap: &Wrap, art: &Arc<Frame>) -> PrintSheet {
        self.trimmed_with(art, self.profile.bleed.0, |page, outer| {
            let (xs, ys) = fold_places(&wrap.folds);
            page.stroke(marks::ticks(outer, &xs, &ys, SLUG - 1.0), marks::pen().dashed(&[0.9, 0.6]));
        })
    }
}

/// Where the upright folds lie across the sheet, and the level ones down it.
fn fold_places(folds: &[Line]) -> (Vec<f64>, Vec<f64>) {
    let (upright, level): (Vec<&Line>, Vec<&Line>) = folds.iter().partition(|fold| fold.p0.x == fold.p1.x);
    (upright.iter().map(|fold| fold.p0.x).collect(), level.iter().map(|fold| fold.p0.y).collect())
}

/// The outline whole, and the creases in dashes.
fn die(wrap: &Wrap) -> Option<BezPath> {
    let mut die = wrap.cut.clone()?;
    wrap.folds.iter().for_each(|fold| die.extend(kurbo::dash(fold.path_elements(0.1), 0.0, &CREASE)));
    Some(die)
}
