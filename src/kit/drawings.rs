//! A kit's parts, drawn at true size: the step that building, previewing and exporting share.

use std::sync::Arc;

use kurbo::Size;

use super::Project;
use crate::base::{Diagnostics, Log, parallel};
use crate::canvas::Frame;
use crate::check::Report;
use crate::draw::map::MapSheet;
use crate::draw::piece::Drawn;
use crate::draw::{DrawContext, book, map, piece};
use crate::export::pdf;
use crate::impose::{Document, DrawnPiece, PieceFace, PrintSheet};
use crate::model::CounterPrint;
use crate::parts::{Block, Contents, Counter, CounterFace, CounterShape, Deck};

/// A4, for pages that follow no print profile: those of reports, previews and virtual tables.
pub const PLAIN_PAGE: Size = Size::new(210.0, 297.0);

/// Draws what a kit says. Each call draws afresh, and calls may run side by side.
pub struct Drawings<'a> {
    pub context: DrawContext<'a>,
    pub contents: &'a Contents,
}

impl<'a> Drawings<'a> {
    /// Faults, such as a name that will not fit, go to `log`.
    pub fn new(project: &'a Project, contents: &'a Contents, log: &'a Log) -> Self {
        Self { context: project.context(log), contents }
    }

    /// The map, if the kit has one.
    pub fn map(&self) -> Option<MapSheet> {
        map::sheet(&self.context, self.contents.map.as_ref()?)
    }

    /// Every counter, in the order of the contents.
    pub fn counters(&self, print: &CounterPrint) -> Vec<DrawnPiece> {
        let draw = |written: &CounterFace| {
            let made = CounterFace { size: print.size_for(written.size), ..written.clone() };
            face(piece::counter(&self.context, &made, print.safe))
        };
        let piece = |counter: &Counter| DrawnPiece {
            id: counter.id.clone(),
            count: counter.count,
            shape: counter.front.shape,
            front: draw(&counter.front),
            back: counter.back.as_ref().map(draw),
        };
        parallel::map_items(&self.contents.counters, piece)
    }

    /// The cards of each deck, in the order of the contents. A card's id is its deck's and its number.
    pub fn decks(&self) -> Vec<Vec<DrawnPiece>> {
        let deck = |deck: &Deck| {
            let draw = |card| face(piece::card(&self.context, card, Size::new(deck.size.0.0, deck.size.1.0)));
            let back = draw(&deck.back);
            parallel::map(deck.cards.len(), |index| DrawnPiece {
                id: format!("{}-{}", deck.id, index + 1),
                count: deck.cards[index].1,
                shape: CounterShape::Square,
                front: draw(&deck.cards[index].0),
                back: Some(back.clone()),
            })
        };
        self.contents.decks.iter().map(deck).collect()
    }

    /// The play aids on pages of `size`; none if the kit has none.
    pub fn aids(&self, size: Size) -> Vec<Arc<Frame>> {
        self.loose(&self.context.scenario.words.say("print.tables"), &self.contents.aids, size)
    }

    /// The booklet on pages of `size`; none if the kit has none.
    pub fn booklet(&self, size: Size) -> Vec<Arc<Frame>> {
        let pages = self.contents.book.iter().flat_map(|text| book::booklet(&self.context, text, size));
        pages.map(Arc::new).collect()
    }

    /// Any blocks on pages of `size`.
    pub fn loose(&self, title: &str, blocks: &[Block], size: Size) -> Vec<Arc<Frame>> {
        let pages = if blocks.is_empty() { Vec::new() } else { book::sheets(&self.context, title, blocks, size) };
        pages.into_iter().map(Arc::new).collect()
    }
}

fn face(drawn: Drawn) -> PieceFace {
    PieceFace { frame: Arc::new(drawn.frame), background: drawn.background }
}

impl Project {
    /// What the kit says: all that its system prints, and the author's own decks.
    pub(crate) fn contents(&self, report: &Report, log: &Log) -> Contents {
        let mut contents = self.system.contents(&self.scenario, report, log);
        contents.decks.extend(self.scenario.decks.iter().cloned());
        contents
    }

    pub(crate) fn context<'a>(&'a self, log: &'a Log) -> DrawContext<'a> {
        DrawContext::new(&self.scenario, &self.theme, &self.fonts, log)
    }

    /// A report as an ordinary PDF.
    pub(super) fn loose_pages(&self, title: &str, blocks: &[Block]) -> Result<Vec<u8>, Diagnostics> {
        let log = Log::default();
        let pages = book::sheets(&self.context(&log), title, blocks, PLAIN_PAGE);
        log.finish()?;
        self.scenario.words.finish()?;
        let document = Document::single_sided(pages.into_iter().map(PrintSheet::new).collect());
        Ok(pdf::bytes(&document, &pdf::Setup::titled(title))?)
    }
}
