//! Counters and cards on sheets, each back behind its front.
//!
//! Only fronts are arranged. A back is placed by mirroring its front's place, and then mirroring
//! the art back, so the piece turns over like a page of a book.

mod arrange;
mod block;
mod drawn;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Size};

pub use self::drawn::{DrawnPiece, PieceFace};
use super::marks::{self, FOOT, REACH};
use super::{Document, Flip, Imposer, PrintSheet, half_turn};
use crate::base::{Color, Diagnostic};
use crate::canvas::{Frame, Group, Item, Pen};
use crate::model::{Backs, Output, Standard};
use crate::parts::CounterShape;
use crate::source::TemplateContext;
use block::PieceBlock;

/// Between a fold and the nearest bleed.
const FOLD_GUTTER: f64 = 5.0;
/// A vendor sells whole, half and quarter sheets.
const HALVINGS: usize = 2;
/// How near the paper's edge cards may lie, so that nine fit a Letter sheet.
const CARD_MARGIN: f64 = 6.0;

/// Pieces in their places on the fronts of sheets.
pub struct PieceSheets<'p> {
    pieces: &'p [DrawnPiece],
    page: Size,
    /// `None` where no piece has a back.
    backs: Option<Backs>,
    sheets: arrange::Sheets,
    /// Whether one die cuts every sheet.
    die: bool,
    /// The key of the words that name a sheet.
    caption: &'static str,
}

impl PieceSheets<'_> {
    /// How many sheets are cut.
    pub fn leaves(&self) -> usize {
        self.sheets.len()
    }

    /// How many pieces are cut from them all, and how many of those are blank.
    pub fn cut_and_blank(&self) -> (usize, usize) {
        let places = || self.sheets.iter().flatten().flat_map(|block| &block.pieces);
        (places().count(), places().filter(|piece| piece.is_none()).count())
    }

    /// The size of each sheet.
    pub fn page(&self) -> Size {
        self.page
    }

    /// Where the front of a sheet is cut.
    fn cuts(&self, sheet: usize, nick: f64) -> BezPath {
        self.sheets[sheet].iter().flat_map(|block| block.cuts(nick)).collect()
    }

    /// From a place on the front of a sheet to the same place on its back, turned over its upright axis.
    fn mirror(&self) -> Affine {
        Affine::new([-1.0, 0.0, 0.0, 1.0, self.page.width, 0.0])
    }

    /// Paints the fronts of `blocks`, or their backs.
    fn paint(&self, page: &mut Frame, blocks: &[PieceBlock], back: bool, bleed: f64) {
        let view = if back { self.mirror() } else { Affine::IDENTITY };
        for block in blocks {
            if block.shape == CounterShape::Square {
                page.fill(view * block.ground(bleed), block.grounds[usize::from(back)]);
            }
            for (index, piece) in block.pieces.iter().enumerate() {
                let Some(piece) = piece.map(|piece| &self.pieces[piece]) else { continue };
                let reach = view * block.reach(index, bleed);
                let face = if back { piece.back.as_ref() } else { Some(&piece.front) };
                let Some(face) = face else {
                    page.fill(reach, piece.front.background);
                    continue;
                };
                let unmirror = Affine::new([-1.0, 0.0, 0.0, 1.0, piece.size().width, 0.0]);
                let place = if back { view * block.place(index) * unmirror } else { block.place(index) };
                let items = vec![Item::Symbol(place, Arc::clone(&face.frame))];
                page.items.push(Item::Group(Group { clip: Some(reach), ..Group::new(Affine::IDENTITY, items) }));
            }
        }
    }
}

impl Imposer<'_> {
    /// Arranges counters as the profile says.
    pub fn counter_layout<'p>(&self, pieces: &'p [DrawnPiece]) -> Result<PieceSheets<'p>, Diagnostic> {
        let (counters, bleed, margin) = (&self.profile.counters, self.profile.bleed.0, self.profile.margin.0);
        let (mut page, backs) = (counters.sheet.unwrap_or(self.profile.paper).size(), self.backs(pieces));
        let area = |page: Size| self.front_area(page.to_rect().inflate(-margin, -margin), backs);
        let sheets = if counters.die {
            let on = |page: Size| arrange::for_die(pieces, area(page), bleed, counters.strip, counters.fill);
            let mut sheets = on(page)?;
            for _ in 0..if counters.fill { HALVINGS } else { 0 } {
                let half = Size::new(page.width.min(page.height / 2.0), page.width.max(page.height / 2.0));
                let Some(fewer) = on(half).ok().filter(|sheets| sheets.len() == 1) else { break };
                (page, sheets) = (half, fewer);
            }
            sheets
        } else {
            let area = area(page);
            arrange::for_knife(pieces, Rect { y1: area.y1 - (bleed + REACH - FOOT.0), ..area }, bleed)?
        };
        Ok(PieceSheets { pieces, page, backs, sheets, die: counters.die, caption: "print.counter_sheet" })
    }

    /// Arranges cards on home paper, leaving room for a ruler at the foot or up one side.
    pub fn card_layout<'p>(&self, pieces: &'p [DrawnPiece]) -> Result<PieceSheets<'p>, Diagnostic> {
        let (page, backs, ruled) = (self.profile.paper.size(), self.backs(pieces), self.ruled_margin());
        let areas = [(CARD_MARGIN, ruled), (ruled, CARD_MARGIN)];
        let areas = areas.map(|(x, y)| self.front_area(page.to_rect().inflate(-x, -y), backs));
        let sheets = arrange::for_cards(pieces, &areas)?;
        Ok(PieceSheets { pieces, page, backs, sheets, die: false, caption: "print.card_sheet" })
    }

    /// How near the paper's edge pieces may lie where there is a ruler.
    fn ruled_margin(&self) -> f64 {
        self.profile.margin.0 + self.profile.bleed.0 + REACH - FOOT.0
    }

    fn backs(&self, pieces: &[DrawnPiece]) -> Option<Backs> {
        pieces.iter().any(|piece| piece.back.is_some()).then_some(self.profile.backs)
    }

    /// The part of `area`, which is centred on the page, that fronts may use.
    fn front_area(&self, area: Rect, backs: Option<Backs>) -> Rect {
        let fold = area.center().x - FOLD_GUTTER - self.profile.bleed.0;
        if backs == Some(Backs::Fold) { Rect { x1: fold, ..area } } else { area }
    }

    /// Each front followed by its back, or each front beside its back.
    pub fn piece_sheets(&self, layout: &PieceSheets<'_>) -> Document {
        let both = !matches!(layout.backs, None | Some(Backs::Fold));
        let sides = (0..layout.leaves()).flat_map(|index| [(index, false), (index, true)]);
        let sheets = sides.filter(|&(_, back)| both || !back).map(|(index, back)| self.piece_side(layout, index, back));
        Document { sheets: sheets.collect(), duplex: layout.backs.and_then(Flip::of) }
    }

    fn piece_side(&self, layout: &PieceSheets<'_>, index: usize, back: bool) -> PrintSheet {
        let (blocks, bleed) = (&layout.sheets[index], self.profile.bleed.0);
        let mut page = Frame::new(layout.page);
        layout.paint(&mut page, blocks, back, bleed);
        let (view, fold) = (if back { layout.mirror() } else { Affine::IDENTITY }, layout.backs == Some(Backs::Fold));
        if fold {
            layout.paint(&mut page, blocks, true, bleed);
            let (x, end) = (layout.page.width / 2.0, self.profile.margin.0 - FOOT.0 + 0.5);
            page.stroke(kurbo::Line::new((x, end), (x, layout.page.height - end)), marks::fold_pen());
        }
        // A mark on a back that drifts would show on the piece.
        if !layout.die && (!back || layout.backs == Some(Backs::Separate)) {
            page.stroke(view * blocks.iter().flat_map(|block| block.marks(bleed)).collect::<BezPath>(), marks::pen());
        }
        if self.profile.output != Output::Images {
            self.furnish(&mut page, layout, index, if fold { "fold" } else { ["front", "back"][usize::from(back)] });
        }
        let turn = if layout.backs == Some(Backs::ShortEdge) { half_turn(layout.page) } else { Affine::IDENTITY };
        let shift = if back { Affine::translate(self.profile.back_offset) * turn } else { Affine::IDENTITY };
        let page = Arc::new(Frame { items: vec![Item::Group(Group::new(shift, page.items))], ..page });
        // Without a layer to switch off, the die stays in a file of its own.
        let layered = layout.die && self.profile.press.standard == Standard::X4;
        match self.profile.output {
            Output::Home => PrintSheet::new(page),
            _ => PrintSheet { die: layered.then(|| view * layout.cuts(index, 0.0)), ..self.trimmed(&page) },
        }
    }

    fn furnish(&self, page: &mut Frame, layout: &PieceSheets<'_>, index: usize, side: &str) {
        let names =
            TemplateContext::default().with("number", index + 1).with("count", layout.leaves()).with("side", side);
        let caption = self.words.fill(layout.caption, &names);
        let (top, margin) = (layout.sheets[index][0].origin.y, self.profile.margin.0);
        self.registration(page);
        if top + 1e-6 < margin.min(self.ruled_margin()) {
            self.foot_at(page, self.up_the_side(layout.page), layout.page.height - 2.0 * margin, &caption);
        } else {
            self.foot(page, &caption);
        }
    }

    /// The die alone, as it cuts the fronts; `None` if the layout has none.
    pub fn die(&self, layout: &PieceSheets<'_>) -> Option<Document> {
        let sheet =
            || PrintSheet { die: Some(layout.cuts(0, 0.0)), ..self.trimmed(&Arc::new(Frame::new(layout.page))) };
        layout.die.then(|| Document::single_sided(vec![sheet()]))
    }

    /// The cuts of each sheet's front, or of the one die, on a page the size of the printed one.
    pub fn cut_files(&self, layout: &PieceSheets<'_>) -> Vec<Frame> {
        let file = |index: usize| {
            let mut page = Frame::new(layout.page);
            page.stroke(layout.cuts(index, self.profile.counters.nick.0), Pen::new(Color::rgb(255, 0, 0), 0.1));
            match self.profile.output {
                Output::Images => PrintSheet { border: self.profile.bleed.0, ..PrintSheet::new(page) }.untrimmed(),
                _ => page,
            }
        };
        (0..if layout.die { 1 } else { layout.leaves() }).map(file).collect()
    }
}
