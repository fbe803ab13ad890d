//! A page's margins, and the text stacked inside them.

use kurbo::{Affine, Rect, Size};

use super::paginate::{PageBands, PageRoom};
use super::setter::Setter;
use super::slug::{GalleyRoom, Slug};
use crate::base::{Diagnostic, Level};
use crate::canvas::Frame;

/// The narrowest column that justifies well.
const NARROWEST: f64 = 78.0;
/// To end flush, a column may open the spaces between its blocks by this share, and then its leading by this.
const STRETCH: (f64, f64) = (0.9, 0.035);

/// Where text goes on a page.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub page: Size,
    /// The text area.
    pub text: Rect,
    pub columns: usize,
    pub gutter: f64,
    pub loose: bool,
}

impl Geometry {
    /// A page of the booklet.
    pub fn book(page: Size) -> Self {
        let side = (page.width * 0.08).clamp(13.5, 20.0);
        let (top, bottom) = if page.width < 170.0 { (19.5, 18.5) } else { (23.0, 21.0) };
        Self::new(page, Rect::new(side, top, page.width - side, page.height - bottom), false)
    }

    /// A loose sheet, under a masthead.
    pub fn sheet(page: Size) -> Self {
        Self::new(page, Rect::new(12.0, 26.0, page.width - 12.0, page.height - 12.0), true)
    }

    fn new(page: Size, text: Rect, loose: bool) -> Self {
        let text = text.with_size((text.width().max(40.0), text.height().max(40.0)));
        let gutter = 6.5;
        let columns = (((text.width() + gutter) / (NARROWEST + gutter)) as usize).clamp(1, 4);
        Self { page, text, columns, gutter, loose }
    }

    pub fn measure(&self) -> GalleyRoom {
        let column = (self.text.width() + self.gutter) / self.columns as f64 - self.gutter;
        let full = if self.columns == 1 { column } else { self.text.width() };
        GalleyRoom { column, full, height: self.text.height(), loose: self.loose }
    }

    pub fn room(&self, leading: f64) -> PageRoom {
        PageRoom { columns: self.columns, height: self.text.height(), leading, loose: self.loose }
    }

    /// The text of one page, in a frame the size of the text area. It takes the frames out of its slugs.
    pub fn stack(&self, setter: Setter<'_>, page: &PageBands, slugs: &mut [Slug], leading: f64) -> Frame {
        let (mut frame, pitch) = (Frame::new(self.text.size()), self.measure().column + self.gutter);
        let all = || page.iter().flat_map(|band| band.columns.iter().flatten()).map(|&index| &slugs[index]);
        // A page that is mostly Hebrew or Arabic starts with its right-hand column.
        let leftward = 2 * all().filter(|slug| slug.leftward).count() > all().filter(|slug| slug.elastic).count();
        for band in page {
            for (index, column) in band.columns.iter().enumerate().filter(|(_, column)| !column.is_empty()) {
                let index = if leftward && !slugs[column[0]].wide { self.columns - 1 - index } else { index };
                let mut stacked = stack(column, slugs, leading, band.height);
                if stacked.size.height > band.height + 0.01 {
                    let message = "something is taller than a page, so it is printed smaller";
                    let hint = "divide the longest table cell, caption or heading";
                    setter.context.log.push(Diagnostic::usage(message).with_level(Level::Warning).with_hint(hint));
                    let factor = band.height / stacked.size.height;
                    stacked = stacked.scaled(factor);
                }
                frame.place((index as f64 * pitch, band.top), stacked);
            }
        }
        frame
    }
}

/// How far down its page the text reaches.
pub fn depth(page: &PageBands) -> f64 {
    page.last().map_or(0.0, |band| band.top + band.height)
}

/// One column, made exactly `height` tall if a little stretching will do it.
fn stack(column: &[usize], slugs: &mut [Slug], leading: f64, height: f64) -> Frame {
    let mut frame = Frame::default();
    let mut y = slugs[column[0]].head.as_ref().map_or(0.0, |head| {
        frame.symbol(Affine::IDENTITY, head);
        head.size.height
    });
    let all = || column.iter().map(|&index| &slugs[index]);
    let gap = |pair: &[usize]| {
        if pair[0] + 1 == pair[1] { slugs[pair[1]].before } else { slugs[pair[1]].under(&slugs[pair[0]]) }
    };
    let gaps: Vec<f64> = [0.0].into_iter().chain(column.windows(2).map(|pair| gap(pair) * leading)).collect();
    let spaces: f64 = gaps.iter().sum();
    let lines: f64 = all().filter(|slug| slug.elastic).map(|slug| slug.height(leading)).sum();
    let slack = height - y - spaces - all().map(|slug| slug.height(leading)).sum::<f64>();
    let (most_spaces, most_lines) = (spaces * STRETCH.0, lines * STRETCH.1);
    let (open, feather) = match slack {
        ..0.0 if spaces > 0.0 => ((slack / spaces).max(-0.5), 0.0),
        _ if slack > 0.0 && slack <= most_spaces + most_lines => {
            let share = slack / (most_spaces + most_lines);
            (share * STRETCH.0, share * STRETCH.1)
        }
        _ => (0.0, 0.0),
    };
    for (gap, &index) in gaps.iter().zip(column) {
        let slug = &mut slugs[index];
        y += gap * (1.0 + open);
        let (height, size) = (slug.height(leading * (1.0 + feather)), slug.frame.size);
        frame.place((0.0, y), std::mem::replace(&mut slug.frame, Frame::new(size)));
        y += height;
    }
    frame.size.height = y;
    frame
}
