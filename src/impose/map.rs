//! The map on one sheet.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use super::pages::{SLUG, showing};
use super::{Document, Imposer, PrintSheet, marks, transposed};
use crate::base::{Color, Diagnostic};
use crate::canvas::Frame;
use crate::model::Output;

impl Imposer<'_> {
    /// The whole map: at home with a ruler on the profile's map paper, at a press with fold marks.
    pub fn whole_map(&self, map: &Arc<Frame>) -> Result<Document, Diagnostic> {
        let sheet = match self.profile.output {
            Output::Home => self.map_on_paper(map)?,
            _ => self.trimmed_with(map, self.profile.map.bleed.0, |page, outer| {
                let (xs, ys) = self.folds(map.size);
                page.stroke(marks::ticks(outer, &xs, &ys, SLUG - 1.0), marks::pen().dashed(&[0.9, 0.6]));
            }),
        };
        Ok(Document::single_sided(vec![sheet]))
    }

    /// Where a map of `size` folds, across and down, into the fewest equal panels.
    pub fn folds(&self, size: Size) -> (Vec<f64>, Vec<f64>) {
        let Some(panel) = self.profile.map.panel else { return Default::default() };
        let count = |length: f64, panel: f64| ((length / panel - 1e-9).ceil() as u32).max(1);
        let [upright, turned] = [panel.size(), transposed(panel.size())]
            .map(|panel| (count(size.width, panel.width), count(size.height, panel.height)));
        let (across, down) = if turned.0 * turned.1 < upright.0 * upright.1 { turned } else { upright };
        let lines = |length: f64, count: u32| (1..count).map(|n| length * f64::from(n) / f64::from(count)).collect();
        (lines(size.width, across), lines(size.height, down))
    }

    /// The profile's map paper, if it has one, turned to take a map of `size`.
    pub fn map_paper(&self, map: Size) -> Result<Option<Size>, Diagnostic> {
        let Some(paper) = self.profile.map.paper else { return Ok(None) };
        let size = if map.width > map.height { transposed(paper.size()) } else { paper.size() };
        if map.width > size.width + 1e-6 || map.height > size.height + 1e-6 {
            let message = format!("the map, {:.0} × {:.0} mm, does not fit {paper}", map.width, map.height);
            return Err(Diagnostic::usage(message)
                .with_hint("choose a larger `--map-paper`, or smaller hexes; the map is never scaled"));
        }
        Ok(Some(size))
    }

    /// The map as a press is to trim it: in the middle of the profile's map paper, if there is one, on `ground`.
    pub fn mounted(&self, map: &Arc<Frame>, ground: Color) -> Result<Arc<Frame>, Diagnostic> {
        let paper = self.map_paper(map.size)?.filter(|_| self.profile.output != Output::Home);
        let Some(size) = paper else { return Ok(Arc::clone(map)) };
        let (mut sheet, bleed) = (Frame::new(size), self.profile.map.bleed.0);
        sheet.fill(size.to_rect().inflate(bleed, bleed), ground);
        sheet.symbol(Affine::translate((size - map.size).to_vec2() / 2.0), map);
        Ok(Arc::new(sheet))
    }

    fn map_on_paper(&self, map: &Arc<Frame>) -> Result<PrintSheet, Diagnostic> {
        let bleed = self.profile.map.bleed.0;
        let border = self.profile.margin.0 + bleed + marks::REACH - marks::FOOT.0 + 0.5;
        let roomy = map.size + Size::new(2.0 * border, 2.0 * border);
        let size = self.map_paper(map.size)?.unwrap_or(roomy.max(Size::new(80.0, 0.0)));
        let trim = Rect::from_center_size(size.to_rect().center(), map.size);
        let outer = trim.inflate(bleed, bleed);
        let mut page = showing(map, Affine::translate(trim.origin().to_vec2()), size).clipped(outer);
        page.stroke(marks::crop(outer, trim, marks::REACH), marks::pen());
        let (caption, margin) = (self.words.say("print.map"), self.profile.margin.0);
        if size.height + 1e-6 >= roomy.height {
            self.foot(&mut page, &caption);
        } else if size.width + 1e-6 >= roomy.width {
            self.foot_at(&mut page, self.up_the_side(size), size.height - 2.0 * margin, &caption);
        }
        Ok(PrintSheet::new(page))
    }

    /// Places a foot in the right margin of a page of `size`, reading upwards.
    pub(super) fn up_the_side(&self, size: Size) -> Affine {
        let margin = self.profile.margin.0;
        Affine::new([0.0, -1.0, 1.0, 0.0, size.width - margin + marks::FOOT.0, size.height - margin])
    }
}
