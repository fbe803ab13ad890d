//! What may stand in a map's margin, each thing drawn to the width and height that it is given.

use std::cell::RefCell;
use std::collections::BTreeMap;

use kurbo::Size;

use super::brush::Brush;
use super::cartouche;
use super::key::MapKey;
use super::margin::holding_box;
use crate::base::Color;
use crate::canvas::Frame;
use crate::draw::book;
use crate::model::Board;
use crate::parts::{Block, MapPart, Table};

/// A play aid with more rows than this is a list, and is left off the map.
const LIST: usize = 24;
/// The most rows of counters that a holding box grows to hold.
const DEEPEST: f64 = 7.0;

/// How much a thing is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// The title, the key, and what the author asked for.
    Must,
    /// The system's tracks and boxes.
    Usual,
    /// A play aid, to fill spare room.
    Spare,
}

enum Furnishing {
    Title,
    Key,
    Chart(Block),
    Holding(String, Option<Color>),
}

/// The things for one map's margin, most wanted first.
pub struct Furniture<'a> {
    brush: &'a Brush<'a>,
    board: &'a Board,
    key: &'a MapKey,
    things: Vec<(Need, Furnishing)>,
    /// The least size of a thing, by its place and the bits of its width.
    sizes: RefCell<BTreeMap<(usize, u64), Size>>,
}

impl<'a> Furniture<'a> {
    pub fn new(brush: &'a Brush<'a>, board: &'a Board, key: &'a MapKey, part: &MapPart, aids: &[Block]) -> Self {
        let tracks = part.tracks.iter().cloned().map(Block::Track);
        let charts = aids.iter().filter(|block| matches!(block, Block::Table(table) if suits_a_map(table))).cloned();
        let (mut things, mut titles) =
            (vec![(Need::Must, Furnishing::Title), (Need::Must, Furnishing::Key)], Vec::new());
        let mut add = |need: Need, block: Block| {
            let title = match &block {
                Block::Table(table) => table.title.clone().unwrap_or_default(),
                Block::Track(track) => track.title.clone(),
                Block::Holding(room) => room.title.clone(),
                _ => return,
            };
            if need == Need::Must || !titles.contains(&title) {
                let is_holding = if let Block::Holding(room) = &block { Some(room.color) } else { None };
                things.push((
                    need,
                    is_holding.map_or(Furnishing::Chart(block), |color| Furnishing::Holding(title.clone(), color)),
                ));
                titles.push(title);
            }
        };
        part.wanted.iter().for_each(|block| add(Need::Must, block.clone()));
        tracks.for_each(|block| add(Need::Usual, block));
        for (title, color) in part.boxes.iter().cloned() {
            add(Need::Usual, Block::Holding(crate::parts::HoldingBox { title, color }));
        }
        charts.for_each(|block| add(Need::Spare, block));
        Self { brush, board, key, things, sizes: RefCell::default() }
    }

    /// How much each thing is wanted.
    pub fn needs(&self) -> impl Iterator<Item = Need> {
        self.things.iter().map(|(need, _)| *need)
    }

    /// The least size of a thing that is given `width`. It is wider only if it cannot be made to fit.
    pub fn least(&self, thing: usize, width: f64) -> Size {
        *self.sizes.borrow_mut().entry((thing, width.to_bits())).or_insert_with(|| self.draw(thing, width, 0.0).size)
    }

    /// How much taller than its `least` height a thing can be and still look well.
    pub fn stretch(&self, thing: usize, least: f64) -> f64 {
        match self.things[thing].1 {
            Furnishing::Holding(..) => (DEEPEST - 1.0) * self.brush.context.scenario.counter_size.0,
            _ => 0.4 * least,
        }
    }

    /// A thing, `width` wide, and as near `height` as it can be made.
    pub fn draw(&self, thing: usize, width: f64, height: f64) -> Frame {
        let brush = self.brush;
        match &self.things[thing].1 {
            Furnishing::Title => cartouche::draw(brush, self.board, width, height),
            Furnishing::Key => self.key.frame(brush, width, height),
            Furnishing::Chart(block) => book::chart(brush.context, block, width, height),
            Furnishing::Holding(title, color) => {
                let band = 2.2 * brush.style.text.heading.size;
                let least = band + brush.context.scenario.counter_size.0 + 3.0;
                holding_box(brush, title, *color, Size::new(width, height.max(least)), band)
            }
        }
    }
}

/// Whether a play aid is a short chart with a title, which is not written in and refers to no page.
fn suits_a_map(table: &Table) -> bool {
    let cells = || table.rows.iter().flatten();
    let mut texts = cells().map(|cell| &cell.text).chain(&table.notes);
    let is_form = table.rows.iter().all(|row| row.last().is_none_or(|cell| cell.is_empty()));
    table.title.is_some()
        && table.rows.len() <= LIST
        && !is_form
        && texts.all(|text| text.0.iter().all(|inline| inline.link.is_none()))
}
