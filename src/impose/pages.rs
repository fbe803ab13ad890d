//! Whole pages: play aids, the booklet in both orders, press pages, and parts bound into one file.

use std::sync::Arc;

use kurbo::{Affine, Insets, Rect, Size};

use super::{Document, DrawnPiece, Flip, Imposer, PrintSheet, half_turn, marks, quarter_turn, transposed};
use crate::canvas::Frame;
use crate::model::{CardOrder, Output};

/// How far past the bleed a press's marks reach.
pub(super) const SLUG: f64 = 6.0;

impl Imposer<'_> {
    /// Play aids. At home each has a ruler, since counters stand on their tracks.
    pub fn aids(&self, pages: &[Arc<Frame>]) -> Document {
        let sheet = |page: &Arc<Frame>| {
            let mut sheet = showing(page, Affine::IDENTITY, page.size);
            self.foot(&mut sheet, &self.words.say("print.tables"));
            PrintSheet::new(sheet)
        };
        Document::single_sided(match self.profile.output {
            Output::Home => pages.iter().map(sheet).collect(),
            _ => pages.iter().map(|page| self.trimmed(page)).collect(),
        })
    }

    /// The booklet in reading order. A press gets a multiple of four pages.
    pub fn reading_order(&self, pages: &[Arc<Frame>]) -> Document {
        match self.profile.output {
            Output::Home => Document {
                sheets: pages.iter().cloned().map(PrintSheet::new).collect(),
                duplex: self.flip().and(Some(Flip::LongEdge)),
            },
            _ => {
                let sheet = |(index, page): (usize, &Arc<Frame>)| PrintSheet {
                    is_bound: [0, 1].map(|edge| self.profile.cover_apart && index % 2 == edge),
                    ..self.trimmed(page)
                };
                Document {
                    sheets: in_fours(pages).iter().enumerate().map(sheet).collect(),
                    duplex: Some(Flip::LongEdge),
                }
            }
        }
    }

    /// The booklet's last page and its first as one sheet, if the profile wants a cover by itself.
    pub fn cover(&self, pages: &[Arc<Frame>]) -> Option<Document> {
        let (front, back) = pages.first().zip(pages.last()).filter(|_| self.profile.cover_apart)?;
        let (size, bleed) = (front.size, self.profile.bleed.0);
        let mut spread = Frame::new((2.0 * size.width, size.height));
        for (x, page, (left, right)) in [(0.0, back, (bleed, 0.0)), (size.width, front, (0.0, bleed))] {
            let shown = size.to_rect() + Insets::new(left, bleed, right, bleed);
            spread.place((x, 0.0), showing(page, Affine::IDENTITY, size).clipped(shown));
        }
        Some(Document::single_sided(vec![self.trimmed(&Arc::new(spread))]))
    }

    /// The size of a page of which two fill a sheet.
    pub fn half_page(&self) -> Size {
        let paper = self.profile.paper.size();
        Size::new(paper.height / 2.0, paper.width)
    }

    /// Pages of [`Self::half_page`] size, two to a side, in the order that folds into a booklet.
    pub fn saddle_stitched(&self, pages: &[Arc<Frame>]) -> Document {
        let (pages, half) = (in_fours(pages), self.half_page());
        let side = |side: usize| {
            let (early, late) = (side, pages.len() - 1 - side);
            let mut sheet = Frame::new((2.0 * half.width, half.height));
            for (x, page) in [0.0, half.width].into_iter().zip([[late, early], [early, late]][side % 2]) {
                sheet.place((x, 0.0), showing(&pages[page], Affine::IDENTITY, half).clipped(half.to_rect()));
            }
            PrintSheet::new(sheet)
        };
        Document { sheets: (0..pages.len() / 2).map(side).collect(), duplex: Some(Flip::ShortEdge) }
    }

    /// A deck for a press: one face to a page, in the profile's order.
    pub fn single_cards(&self, deck: &[DrawnPiece]) -> Document {
        let mut sheets = Vec::new();
        let back = deck.first().and_then(|card| card.back.as_ref()).map(|back| self.trimmed(&back.frame));
        for card in deck {
            let front = Some(self.trimmed(&card.front.frame));
            let faces = match self.profile.card_order {
                CardOrder::FrontBack => [front, back.clone()],
                CardOrder::BackFront => [back.clone(), front],
                CardOrder::BackLast => [front, None],
            };
            (0..card.count).for_each(|_| sheets.extend(faces.iter().flatten().cloned()));
        }
        sheets.extend(back.filter(|_| self.profile.card_order == CardOrder::BackLast));
        Document::single_sided(sheets)
    }

    /// A page that a press trims: with bleed, and with crop marks if the profile wants them.
    pub fn trimmed(&self, art: &Arc<Frame>) -> PrintSheet {
        self.trimmed_with(art, self.profile.bleed.0, |_, _| {})
    }

    /// As [`Self::trimmed`]; `more` adds marks of its own outside the bleed that it is given.
    pub(super) fn trimmed_with(&self, art: &Arc<Frame>, bleed: f64, more: impl Fn(&mut Frame, Rect)) -> PrintSheet {
        let trim = art.size.to_rect();
        let outer = trim.inflate(bleed, bleed);
        let mut page = showing(art, Affine::IDENTITY, art.size);
        if self.profile.marks {
            page = page.clipped(outer);
            page.stroke(marks::crop(outer, trim, SLUG - 1.0), marks::pen());
            more(&mut page, outer);
        }
        PrintSheet { bleed, border: bleed + if self.profile.marks { SLUG } else { 0.0 }, ..PrintSheet::new(page) }
    }

    /// Titled parts as one file of upright pages, to print in one go, with the page on which each part starts
    /// and then the number of pages.
    ///
    /// Where that is on both sides, a single-sided sheet gets a blank back and every part starts on a front.
    pub fn bound(&self, parts: &[(String, &Document)]) -> (Document, Vec<usize>) {
        let (duplex, paper) = (self.flip(), self.profile.paper.size());
        let (mut sheets, mut starts) = (Vec::new(), Vec::new());
        for (title, part) in parts {
            starts.push(sheets.len());
            for (index, sheet) in part.sheets.iter().enumerate() {
                let size = sheet.frame.size;
                let other_flip = duplex.zip(part.duplex).is_some_and(|(ours, theirs)| ours != theirs);
                let page = if size.width > size.height {
                    PrintSheet::new(showing(&sheet.frame, quarter_turn(size), transposed(size)))
                } else if other_flip && index % 2 == 1 {
                    PrintSheet::new(showing(&sheet.frame, half_turn(size), size))
                } else {
                    sheet.clone()
                };
                sheets.push(PrintSheet { bookmark: (index == 0).then(|| title.clone()), ..page });
                let ends_leaf = part.duplex.is_none() || index + 1 == part.sheets.len();
                if duplex.is_some() && ends_leaf && sheets.len() % 2 == 1 {
                    sheets.push(PrintSheet::new(Frame::new(paper)));
                }
            }
        }
        starts.push(sheets.len());
        (Document { sheets, duplex }, starts)
    }
}

/// A frame of `size` that shows `art` under `place`.
pub(super) fn showing(art: &Arc<Frame>, place: Affine, size: Size) -> Frame {
    let mut frame = Frame::new(size);
    frame.symbol(place, art);
    frame
}

/// The pages with blanks before the last, up to a multiple of four.
fn in_fours(pages: &[Arc<Frame>]) -> Vec<Arc<Frame>> {
    let Some((last, rest)) = pages.split_last() else { return Vec::new() };
    let mut padded = rest.to_vec();
    padded.resize(pages.len().next_multiple_of(4) - 1, Arc::new(Frame::new(last.size)));
    padded.push(Arc::clone(last));
    padded
}
