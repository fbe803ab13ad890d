//! The map on its own sheets.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use super::pages::{SLUG, showing};
use super::{Document, Imposer, PrintSheet, marks, transposed};
use crate::base::{Color, Diagnostic};
use crate::canvas::Frame;
use crate::draw::map::Mounting;
use crate::model::{Output, Paper};

impl Imposer<'_> {
    /// The map, with a page for each of its `sheets` across and down: at home with a ruler on the profile's map
    /// paper, at a press with fold marks.
    pub fn whole_map(&self, map: &Arc<Frame>, sheets: (usize, usize)) -> Result<Document, Diagnostic> {
        let size = Size::new(map.size.width / sheets.0 as f64, map.size.height / sheets.1 as f64);
        let page = |index: usize| {
            let corner = (-((index % sheets.0) as f64) * size.width, -((index / sheets.0) as f64) * size.height);
            let part = if sheets == (1, 1) {
                Arc::clone(map)
            } else {
                Arc::new(showing(map, Affine::translate(corner), size))
            };
            match self.profile.output {
                Output::Home => self.map_on_paper(&part),
                _ => Ok(self.trimmed_with(&part, self.profile.map.bleed.0, |page, outer| {
                    let (xs, ys) = self.folds(size, (1, 1));
                    page.stroke(marks::ticks(outer, &xs, &ys, SLUG - 1.0), marks::pen().dashed(&[0.9, 0.6]));
                })),
            }
        };
        Ok(Document::single_sided((0..sheets.0 * sheets.1).map(page).collect::<Result<_, _>>()?))
    }

    /// Where a map of `size` is folded, or parted into its `sheets`, across and down.
    pub fn folds(&self, size: Size, sheets: (usize, usize)) -> (Vec<f64>, Vec<f64>) {
        Paper::folds(self.profile.map.panel, size, sheets)
    }

    /// What a map must suit to be printed so. At home it is not folded, and lies in the middle of any larger paper.
    pub fn mounting(&self) -> Mounting {
        let (map, clearance) = (&self.profile.map, self.profile.preflight.fold_clearance.0);
        match self.profile.output {
            Output::Home => Mounting::default(),
            _ => Mounting { paper: map.paper, panel: map.panel, clearance },
        }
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
