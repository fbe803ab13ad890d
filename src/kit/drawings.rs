//! A kit's parts, drawn at true size: the step that building, previewing and exporting share.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kurbo::Size;

use super::Project;
use crate::base::{Diagnostic, Diagnostics, Level, Log, parallel};
use crate::canvas::Frame;
use crate::check::Report;
use crate::draw::book::{Binding, Wrap};
use crate::draw::map::{MapSheet, Mounting};
use crate::draw::piece::Drawn;
use crate::draw::{DrawContext, book, map, piece};
use crate::export::pdf;
use crate::impose::{Document, DrawnPiece, PieceFace, PrintSheet};
use crate::model::{Packaging, PackagingKind, Profile};
use crate::parts::{Block, Contents, Counter, CounterFace, CounterShape, Deck, Inserts, markdown};

/// A4, for pages that follow no print profile: those of reports, previews and virtual tables.
pub const PLAIN_PAGE: Size = Size::new(210.0, 297.0);

/// The hexes of a large kit, with each counter counted as three, which is about what it takes in memory.
const LARGE: usize = 15_000;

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

    /// Whether the kit is so large that its parts should be made one after another on one thread. Each then works in
    /// the memory that the last one freed, which an allocator does not hand from thread to thread.
    pub fn is_large(&self) -> bool {
        let hexes = self.context.scenario.board.as_ref().map_or(0, |board| board.cells.len());
        hexes + 3 * self.contents.counters.len() > LARGE
    }

    /// The map, if the kit has one, laid out for no printer in particular.
    pub fn map(&self) -> Option<MapSheet> {
        self.map_for(Mounting::default())
    }

    /// The map, laid out to fill a press's paper and to keep its words off the folds.
    pub fn map_for(&self, mounting: Mounting) -> Option<MapSheet> {
        let charts =
            map::MarginCharts { wanted: &self.contents.map_charts, aids: &self.contents.aids, set: book::margin_chart };
        map::mounted(&self.context, self.contents.map.as_ref()?, charts, mounting)
    }

    /// Every counter, in the order of the contents.
    pub fn counters(&self, profile: &Profile) -> Vec<DrawnPiece> {
        let print = &profile.counters;
        let draw = |written: &CounterFace| {
            let made = CounterFace { size: print.size_for(written.size), ..written.clone() };
            piece::counter(&self.context, &made, print.safe)
        };
        let piece = |counter: &Counter| {
            let mut front = draw(&counter.front);
            let left_off = std::mem::take(&mut front.left_off);
            let (front, back) = (face(front), counter.back.as_ref().map(draw).map(face));
            (
                DrawnPiece { id: counter.id.clone(), count: counter.count, shape: counter.front.shape, front, back },
                left_off,
            )
        };
        let (pieces, left_off): (_, Vec<_>) = parallel::map_items(&self.contents.counters, piece).into_iter().unzip();
        self.report_left_off(&left_off, profile);
        pieces
    }

    /// Warns once for each field that some counters had no room for. `left_off` has those of each counter.
    fn report_left_off(&self, left_off: &[Vec<String>], profile: &Profile) {
        let mut lacking: BTreeMap<&str, Vec<&CounterFace>> = BTreeMap::new();
        for (counter, fields) in self.contents.counters.iter().zip(left_off) {
            for field in fields.iter().map(String::as_str).collect::<BTreeSet<_>>() {
                lacking.entry(field).or_default().push(&counter.front);
            }
        }
        for (field, faces) in lacking {
            let others = if faces.len() > 1 { format!(" and {} more", faces.len() - 1) } else { String::new() };
            let message = format!("there is no room for `{field}` on {}{others}, so it is left off", faces[0].label());
            let hint = format!(
                "shorten the name, or make the counters larger; the profile `{}` keeps text {:.1} mm from the cut",
                profile.name, profile.counters.safe.0
            );
            let warning = Diagnostic::usage(message).at(faces[0].span.as_ref()).with_level(Level::Warning);
            self.context.log.push(warning.with_hint(hint));
        }
    }

    /// The cards of each deck, in the order of the contents. A card's id is its deck's and its number.
    pub fn decks(&self) -> Vec<Vec<DrawnPiece>> {
        self.decks_at(&|size| size)
    }

    /// The same, with each deck at the size that `made` gives for its own.
    pub fn decks_at(&self, made: &dyn Fn(Size) -> Size) -> Vec<Vec<DrawnPiece>> {
        let deck = |deck: &Deck| {
            let size = made(Size::new(deck.size.0.0, deck.size.1.0));
            let draw = |card| face(piece::card(&self.context, card, size));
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
        self.aids_and_cards(size).0
    }

    /// The same pages, and how many of them each scenario's card takes. The cards come last.
    pub fn aids_and_cards(&self, size: Size) -> (Vec<Arc<Frame>>, Vec<usize>) {
        let (title, blocks) = (self.context.scenario.words.say("print.tables"), self.contents.aids_and_cards());
        let runs = if blocks.is_empty() { Vec::new() } else { book::aids_by_run(&self.context, &title, &blocks, size) };
        let (mut lengths, mut cards) = (runs.iter().rev().map(Vec::len), Vec::new());
        for card in self.contents.set_ups.iter().rev().filter(|card| !card.blocks.is_empty()) {
            let breaks = card.blocks.iter().filter(|block| matches!(block, Block::PageBreak)).count();
            cards.insert(0, lengths.by_ref().take(breaks + 1).sum());
        }
        (runs.into_iter().flatten().map(Arc::new).collect(), cards)
    }

    /// The booklet on pages of `size`; none if the kit has none.
    pub fn booklet(&self, size: Size, binding: Binding) -> Vec<Arc<Frame>> {
        let pages = self.contents.book.iter().flat_map(|text| book::booklet(&self.context, text, size, binding));
        pages.map(Arc::new).collect()
    }

    /// The scenario's packaging, or else a box that suits its paper.
    pub fn packaging(&self) -> Packaging {
        self.context.scenario.packaging.clone().unwrap_or_else(|| Packaging::usual(PackagingKind::Box))
    }

    /// The sheets of that, in a kit whose pages are of size `paper`.
    pub fn wraps(&self, paper: Size) -> Vec<Wrap> {
        book::wraps(&self.context, self.contents, &self.packaging(), paper)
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
    /// What the kit says: all that its system prints, and the author's own decks, aids and box.
    pub(crate) fn contents(&self, report: &Report, log: &Log) -> Contents {
        self.contents_of_each(std::slice::from_ref(report), log)
    }

    /// The same, with the report of each scenario that is printed, as far as they go. There is at least one.
    pub(crate) fn contents_of_each(&self, reports: &[Report], log: &Log) -> Contents {
        let (scenario, report) = (self.printed(), &reports[0]);
        let mut contents = match &self.list {
            Some(list) => list.contents(self.options.scenario_id.as_deref(), reports, log).unwrap_or_default(),
            None => self.system.contents(scenario, report, log),
        };
        contents.decks.extend(scenario.decks.iter().cloned());
        contents.place_own_aids(scenario);
        if let Some(text) = scenario.packaging.as_ref().and_then(|packaging| packaging.text.as_ref()) {
            contents.box_text = markdown(text, &report.names_for(scenario), &Inserts::new(), scenario, log);
            if !contents.box_text.iter().all(|block| matches!(block, Block::Paragraph(_) | Block::List { .. })) {
                let fault = Diagnostic::error(&text.span, "the back of the box takes only paragraphs and lists");
                log.push(fault.with_hint("the title, the pictures and the list of components are added for you"));
            }
        }
        contents
    }

    pub(crate) fn context<'a>(&'a self, log: &'a Log) -> DrawContext<'a> {
        DrawContext::new(self.printed(), &self.theme, &self.fonts, log)
    }

    /// A report as an ordinary PDF.
    pub(crate) fn loose_pages(&self, title: &str, blocks: &[Block]) -> Result<Vec<u8>, Diagnostics> {
        let log = Log::default();
        let context = DrawContext::new(&self.scenario, &self.theme, &self.fonts, &log);
        let pages = book::sheets(&context, title, blocks, PLAIN_PAGE);
        log.finish()?;
        self.scenario.words.finish()?;
        let document = Document::single_sided(pages.into_iter().map(PrintSheet::new).collect());
        Ok(pdf::bytes(&document, &pdf::Setup::titled(title))?)
    }
}
