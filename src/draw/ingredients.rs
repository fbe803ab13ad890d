//! Tries all of the author's that the map and the pages might use, without drawing them.

use std::sync::Arc;

use kurbo::Size;

use super::{DrawContext, book, map, piece};
use crate::base::{Color, Span};
use crate::canvas::Frame;
use crate::model::{Deck, SideId};
use crate::parts::{Block, Book, Contents, CounterFace, Cover, Figure, Outline, unnumbered};

/// A scale at which any counter is drawn as a miniature.
const FAR_OFF: f64 = 0.05;

/// Reads each picture, draws each piece that stands in a figure, and follows each reference. Faults go to the log;
/// some may be of things that a build would leave out. Returns the pictures.
pub fn try_ingredients(context: &DrawContext<'_>, contents: &Contents) -> Vec<Arc<Frame>> {
    let (scenario, mut trial) = (context.scenario, IngredientTrial { context, pictures: Vec::new() });
    if let Some(board) = &scenario.board {
        let named = board.painting.iter().chain(&context.theme.map.pictures);
        named.for_each(|(file, span)| trial.picture(file, Some(span)));
    }
    let crests = scenario.sides.iter().map(|side| &side.crest);
    let crests = crests.chain(scenario.roster.contingents.iter().map(|contingent| &contingent.crest));
    crests.flatten().for_each(|crest| trial.picture(crest, None));
    if let Some(counter) = contents.counters.first() {
        piece::cut_counter(context, &counter.front, FAR_OFF);
    }
    trial.text(contents.aids_and_cards());
    if let Some(book) = &contents.book {
        trial.text(book.body.iter().cloned().chain(unnumbered(book.back.clone(), 0)).collect());
    }
    if contents.book.is_some() || scenario.packaging.is_some() {
        match book::cover_shown(context, contents.book.as_ref().unwrap_or(&Book::titled(scenario))) {
            Cover::Plain | Cover::Usual | Cover::Map => {}
            Cover::Bled(name, span, _) => trial.picture(name, Some(span)),
            Cover::Figure(figure) => trial.figure(figure),
            Cover::Art => (0..scenario.sides.len()).for_each(|side| trial.army(SideId(side as u8))),
        }
    }
    scenario.imprint.logo.iter().for_each(|(name, span)| trial.picture(name, Some(span)));
    trial.blocks(&contents.box_text);
    let charts = map::MarginCharts { wanted: &contents.map_charts, aids: &[], set: book::margin_chart };
    contents.map.iter().for_each(|part| map::try_margin(context, part, charts));
    trial.pictures
}

struct IngredientTrial<'a> {
    context: &'a DrawContext<'a>,
    pictures: Vec<Arc<Frame>>,
}

impl IngredientTrial<'_> {
    fn picture(&mut self, name: &str, named_at: Option<&Span>) {
        self.pictures.extend(piece::art(self.context, name, Color::BLACK, named_at));
    }

    fn army(&mut self, side: SideId) {
        let piece::Troops { foot, leader, mounted, engines, .. } = piece::troops(self.context, side);
        foot.iter().chain(&leader).chain(&mounted).chain(&engines).for_each(|name| self.picture(name, None));
    }

    fn text(&mut self, mut blocks: Vec<Block>) {
        Outline::new(&mut blocks).cite(&mut blocks, self.context.log);
        self.blocks(&blocks);
    }

    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::List { items, .. } => items.iter().for_each(|item| self.blocks(item)),
                Block::Aside(inside) | Block::Wide(inside) => self.blocks(inside),
                Block::Figure(figure, _) => self.figure(figure),
                Block::Table(table) => {
                    let figures = table.rows.iter().flatten().filter_map(|cell| cell.figure.as_deref());
                    figures.for_each(|figure| self.figure(figure));
                }
                // An order of battle shows only the sides' crests and the kit's own counters.
                _ => {}
            }
        }
    }

    fn figure(&mut self, figure: &Figure) {
        let context = self.context;
        let counter = |face: &CounterFace| drop(piece::cut_counter(context, face, 1.0));
        match figure {
            Figure::Art(name, span) => self.picture(name, Some(span)),
            Figure::Counters(faces) => faces.iter().for_each(|(face, _)| counter(face)),
            Figure::CounterKey(face, _) => counter(face),
            Figure::Cards(cards) => {
                let size = Size::new(Deck::POKER.0.0, Deck::POKER.1.0);
                cards.iter().for_each(|card| drop(piece::card(context, card, size)));
            }
            Figure::Map(_) | Figure::Swatch(_) | Figure::Chart(_) => {}
        }
    }
}
