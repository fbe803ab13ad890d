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
use crate::draw::DrawContext;
use crate::model::Board;
use crate::parts::{Block, Cell, MapPart, Table};

/// A play aid with more rows than this is a list, and is left off the map; one of terrain may have twice as many.
const LIST: usize = 14;
/// The most rows of counters that a holding box grows to hold.
const DEEPEST: f64 = 7.0;
/// Between holding boxes.
const APART: f64 = 4.0;

/// The charts that may stand round a map.
#[derive(Clone, Copy)]
pub struct MarginCharts<'a> {
    /// Those that must be found room.
    pub wanted: &'a [Block],
    /// The play aids, whose charts fill any room that a chosen sheet has to spare.
    pub aids: &'a [Block],
    /// Sets one to a width and a height. The caller gives it, since a chart may itself show the map.
    pub set: fn(&DrawContext<'_>, &Block, f64, f64) -> Frame,
}

/// How much a thing is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// The title, the key, and what the author asked for.
    Must,
    /// One of the system's tracks.
    Track,
    /// The system's holding boxes.
    Boxes,
    /// A play aid, to fill spare room.
    Spare,
}

enum Furnishing {
    Title,
    Key,
    Chart(Block),
    /// Side by side, as far as they fit.
    Holding(Vec<(String, Option<Color>)>),
}

/// The things for one map's margin, most wanted first.
pub struct Furniture<'a> {
    brush: &'a Brush<'a>,
    board: &'a Board,
    key: &'a MapKey,
    charts: MarginCharts<'a>,
    things: Vec<(Need, Furnishing)>,
    /// The least size of a thing, by its place and the bits of its width.
    sizes: RefCell<BTreeMap<(usize, u64), Size>>,
}

impl<'a> Furniture<'a> {
    pub fn new(
        brush: &'a Brush<'a>,
        board: &'a Board,
        key: &'a MapKey,
        part: &MapPart,
        charts: MarginCharts<'a>,
    ) -> Self {
        let title = |block: &Block| match block {
            Block::Table(table) => table.title.clone(),
            Block::Track(track) => Some(track.title.clone()),
            _ => None,
        };
        let is_new = |block: &Block| charts.wanted.iter().all(|wanted| title(wanted) != title(block));
        let mut things = vec![(Need::Must, Furnishing::Title), (Need::Must, Furnishing::Key)];
        things.extend(charts.wanted.iter().map(|block| match block {
            Block::Holding(room) => (Need::Must, Furnishing::Holding(vec![(room.title.clone(), room.color)])),
            _ => (Need::Must, Furnishing::Chart(block.clone())),
        }));
        let tracks = part.tracks.iter().cloned().map(Block::Track).filter(is_new);
        things.extend(tracks.map(|block| (Need::Track, Furnishing::Chart(block))));
        things.extend((!part.boxes.is_empty()).then(|| (Need::Boxes, Furnishing::Holding(part.boxes.clone()))));
        let tables = charts.aids.iter().filter(|block| is_new(block));
        let mut tables: Vec<&Table> =
            tables.filter_map(|it| if let Block::Table(table) = it { Some(table) } else { None }).collect();
        // Those of combat and terrain are looked at most.
        tables
            .sort_by_key(|table| table.rows.iter().flatten().all(|cell| cell.shade.is_none() && cell.figure.is_none()));
        let spare = tables.into_iter().filter(|table| suits_a_map(table));
        things.extend(spare.map(|table| (Need::Spare, Furnishing::Chart(Block::Table(table.clone())))));
        Self { brush, board, key, charts, things, sizes: RefCell::default() }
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
            Furnishing::Chart(block) => (self.charts.set)(brush.context, block, width, height),
            Furnishing::Holding(boxes) => {
                let (band, counter) = (2.2 * brush.style.text.heading.size, brush.context.scenario.counter_size.0);
                let most = (((width + APART) / (3.5 * counter + APART)) as usize).max(1);
                let rows = boxes.chunks(boxes.len().div_ceil(boxes.len().div_ceil(most)));
                let pitch = ((height + APART) / rows.len() as f64).max(band + counter + 3.0 + APART);
                let mut frame = Frame::new((width, pitch * rows.len() as f64 - APART));
                for (down, row) in rows.enumerate() {
                    let each = (width + APART) / row.len() as f64;
                    for (across, (title, color)) in row.iter().enumerate() {
                        let drawn = holding_box(brush, title, *color, Size::new(each - APART, pitch - APART), band);
                        frame.place((across as f64 * each, down as f64 * pitch), drawn);
                    }
                }
                frame
            }
        }
    }
}

/// Whether a play aid is a short chart with a title, which is not written in and refers to no page.
fn suits_a_map(table: &Table) -> bool {
    let cells = || table.rows.iter().flatten();
    let mut texts = cells().map(|cell| &cell.text).chain(&table.notes);
    let is_form = table.rows.last().is_none_or(|row| row.last().is_none_or(Cell::is_empty));
    let most = if cells().any(|cell| cell.figure.is_some()) { 2 * LIST } else { LIST };
    table.title.is_some()
        && table.rows.len() <= most
        && !is_form
        && texts.all(|text| text.0.iter().all(|inline| inline.link.is_none()))
}
