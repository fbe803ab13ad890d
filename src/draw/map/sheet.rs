//! Arranges the margin to fill a sheet of a given size, with nothing to read on a fold.
//!
//! The room beside and under the map is cut at the folds into columns. Things are dealt to the columns in a few ways,
//! the way that holds most and leaves least bare is kept, and then everything in a column stretches to fill it.

use kurbo::{Point, Rect, Size};

use super::border::border_reach;
use super::brush::Brush;
use super::furniture::{Furniture, MarginCharts, Need};
use super::key::MapKey;
use super::land::{HEX, Land};
use super::margin::{self, FurnishedSheet};
use crate::base::Diagnostic;
use crate::canvas::Frame;
use crate::model::{Board, Paper};
use crate::parts::MapPart;

/// The narrowest column.
const NARROWEST: f64 = 62.0;
/// The widths of column that are tried.
const COLUMNS: [f64; 3] = [140.0, 105.0, 250.0];
/// The shallowest room that is worth filling.
const SHALLOWEST: f64 = 18.0;
/// The least that is left bare at a sheet's edge.
const LEAST_EDGE: f64 = 5.0;
/// The sizes at which furniture is tried on a sheet with room to spare.
const SCALES: [f64; 3] = [1.2, 1.45, 1.75];
/// How much a sheet of no fixed size grows at a time, until it holds its furniture.
const GROWTH: f64 = 4.0;

/// What a printer asks of a map.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mounting {
    /// The paper that it is trimmed to.
    pub paper: Option<Paper>,
    /// The largest panel that it is folded to.
    pub panel: Option<Paper>,
    /// How far words stay from a fold.
    pub clearance: f64,
}

/// The sheet that the scenario or the printer chose; or else the usual one, made larger if folds or the author's
/// own charts need that.
pub fn arrange(
    brush: &Brush<'_>,
    board: &Board,
    land: &Land,
    part: &MapPart,
    charts: MarginCharts<'_>,
    mounting: Mounting,
) -> FurnishedSheet {
    let map = land.bounds().size() * (board.hex.0 / HEX);
    let (edge, gap, hex) = margin::spacing(map);
    let key = MapKey::new(brush, board, land, part, hex);
    let furniture = Furniture::new(brush, board, &key, part, charts);
    let packer = Packer { furniture: &furniture, mounting, map, reach: border_reach(brush), edge, gap };
    let chosen = board.sheet.as_ref().map(|&(paper, count, _)| (paper, count));
    if let Some((paper, count)) = chosen.or(mounting.paper.map(|paper| (paper, 1))) {
        if let Some(packing) = packer.fill(paper, count) {
            return packer.draw(packing);
        }
        if let Some((.., span)) = &board.sheet {
            let sheets = if count == 1 { paper.to_string() } else { format!("{count} sheets of {paper}") };
            let message =
                format!("the map, {:.0} × {:.0} mm, and its margin do not fit {sheets}", map.width, map.height);
            let hint = "choose a larger `sheet`, more `sheets` or a smaller `hex`, or put less on the map";
            brush.context.log.push(Diagnostic::error(span, message).with_hint(hint));
        }
    }
    let usual = margin::furnish(brush, board, &key, part, map);
    let (xs, ys) = Paper::folds(mounting.panel, usual.furniture.size, (1, 1));
    if charts.wanted.is_empty() && xs.is_empty() && ys.is_empty() {
        return usual;
    }
    let size = usual.furniture.size;
    let is_beside = size.height < map.height + 2.0 * edge + SHALLOWEST;
    // However it is folded, a sheet that is wide and long enough has columns for everything.
    let grown = |step: u32| {
        let (more, late) = (f64::from(step) * GROWTH, f64::from(step / 64) * NARROWEST);
        size + if is_beside { Size::new(more, late) } else { Size::new(late, more) }
    };
    let is_whole = |it: &Packing| it.lacks.0 <= usual.lacks.0 && it.lacks.1 <= usual.lacks.1;
    let packed =
        |step: u32| packer.packings(grown(step), (1, 1), 1.0, false).filter(is_whole).min_by_key(Packing::rank);
    (0..1_000).find_map(packed).map_or_else(
        || {
            let fault = Diagnostic::usage("what is to be printed in the map's margin does not fit between its folds");
            brush.context.log.push(fault.with_hint("shorten the longest chart, or print it on a play aid"));
            usual
        },
        |packing| packer.draw(packing),
    )
}

struct Packer<'a> {
    furniture: &'a Furniture<'a>,
    mounting: Mounting,
    map: Size,
    /// How far the map's border reaches past it.
    reach: f64,
    edge: f64,
    gap: f64,
}

/// A column, with its things and their least heights.
type MarginColumn = (Rect, Vec<(usize, f64)>);

/// Things dealt to the columns of a sheet.
struct Packing {
    size: Size,
    sheets: (usize, usize),
    /// The map's top left corner.
    map: Point,
    /// The size of the furniture, against its usual one.
    scale: f64,
    columns: Vec<MarginColumn>,
    /// How many of the system's tracks found no room, and whether its boxes found none.
    lacks: (usize, bool),
    /// How many play aids found none.
    left_out: usize,
    /// The area that its things can stretch to cover.
    covered: f64,
}

impl Packing {
    /// The lower, the better.
    fn rank(&self) -> ((usize, bool), usize, i64) {
        (self.lacks, self.left_out, -(self.covered as i64))
    }
}

impl Packer<'_> {
    /// The best way of laying `count` sheets of `paper`. If it holds everything, larger furniture is tried too.
    fn fill(&self, paper: Paper, count: usize) -> Option<Packing> {
        let Size { width, height } = paper.size();
        let grids = (1..=count).filter(|&across| count.is_multiple_of(across)).map(|across| (across, count / across));
        let sizes = grids.flat_map(|sheets| {
            [(width, height), (height, width)]
                .map(|(x, y)| (Size::new(x * sheets.0 as f64, y * sheets.1 as f64), sheets))
        });
        let best = sizes.flat_map(|(size, sheets)| self.packings(size, sheets, 1.0, true)).min_by_key(Packing::rank)?;
        let (size, sheets, is_whole) = (best.size, best.sheets, best.left_out == 0);
        let larger = SCALES.into_iter().filter(|_| is_whole).flat_map(|scale| self.packings(size, sheets, scale, true));
        [best].into_iter().chain(larger).min_by_key(Packing::rank)
    }

    /// Each way of dealing the things, `with_spares` or without, in which all that must stand finds room.
    fn packings(
        &self,
        size: Size,
        sheets: (usize, usize),
        scale: f64,
        with_spares: bool,
    ) -> impl Iterator<Item = Packing> {
        let ways = COLUMNS.into_iter().flat_map(|column| [(column, true), (column, false)]);
        ways.filter_map(move |(column, spreads)| {
            let (map, columns) = self.columns(size, sheets, scale, column)?;
            let columns = columns.into_iter().map(|area| (area, Vec::new())).collect();
            let empty = Packing { size, sheets, map, scale, columns, lacks: (0, false), left_out: 0, covered: 0.0 };
            self.deal(empty, with_spares, spreads)
        })
    }

    /// Puts each thing in the column with most room left; or if it `spreads` them, first in any that is empty.
    fn deal(&self, mut packing: Packing, with_spares: bool, spreads: bool) -> Option<Packing> {
        let scale = packing.scale;
        for (thing, need) in self.furniture.needs().enumerate().filter(|&(_, need)| with_spares || need != Need::Spare)
        {
            let place = |(index, (area, things)): (usize, &MarginColumn)| {
                let wants = self.furniture.least(thing, area.width() / scale) * scale;
                let free = area.height() - things.iter().map(|(_, height)| height + self.gap).sum::<f64>();
                // The title comes first.
                let merit = if things.is_empty() && (spreads || thing == 0) { i64::MAX } else { free.round() as i64 };
                (wants.height <= free && wants.width <= area.width() + 0.01).then_some((index, wants.height, merit))
            };
            // A later track does not take the place of an earlier one.
            let places = packing.columns.iter().enumerate().filter(|_| need != Need::Track || packing.lacks.0 == 0);
            match (places.filter_map(place).min_by_key(|&(.., merit)| -merit), need) {
                (Some((_, 0.0, _)), _) => {}
                (Some((index, height, _)), _) => packing.columns[index].1.push((thing, height)),
                (None, Need::Must) => return None,
                (None, Need::Track) => packing.lacks.0 += 1,
                (None, Need::Boxes) => packing.lacks.1 = true,
                (None, Need::Spare) => packing.left_out += 1,
            }
        }
        let tallest =
            |&(thing, least): &(usize, f64)| least + self.gap + scale * self.furniture.stretch(thing, least / scale);
        let covered =
            |(area, things): &(Rect, Vec<_>)| area.width() * area.height().min(things.iter().map(tallest).sum());
        Some(Packing { covered: packing.columns.iter().map(covered).sum(), ..packing })
    }

    /// The map's corner and the columns round it; `None` if the map does not fit.
    fn columns(&self, size: Size, sheets: (usize, usize), scale: f64, column: f64) -> Option<(Point, Vec<Rect>)> {
        let spare = size - self.map;
        let edge = self.edge.min(spare.min_side() / 2.0);
        if edge < LEAST_EDGE - 0.01 {
            return None;
        }
        let (inner, apart) = (size.to_rect().inset(self.reach - edge), self.reach + self.gap);
        let is_beside = spare.width - 2.0 * edge - self.gap >= NARROWEST;
        let is_under = spare.height - 2.0 * edge - self.gap >= SHALLOWEST;
        let corner = Point::new(
            if is_beside { edge } else { spare.width / 2.0 },
            if is_under { edge } else { spare.height / 2.0 },
        );
        let map = Rect::from_origin_size(corner, self.map);
        let beside = Rect { x0: map.x1 + apart, y1: if is_under { map.y1 + self.reach } else { inner.y1 }, ..inner };
        let strips = [is_beside.then_some(beside), is_under.then_some(Rect { y0: map.y1 + apart, ..inner })];

        let (xs, ys) = Paper::folds(self.mounting.panel, size, sheets);
        // A seam between sheets is a cut, from which words keep further.
        let clear =
            (self.gap / 2.0).max(self.mounting.clearance + 0.3).max(if sheets == (1, 1) { 0.0 } else { LEAST_EDGE });
        let between = |from: f64, to: f64, folds: &[f64], least: f64| {
            let starts = [from].into_iter().chain(folds.iter().map(|fold| fold + clear));
            let ends = folds.iter().map(|fold| fold - clear).chain([to]);
            let spans = starts.zip(ends).map(|(start, end)| (start.max(from), end.min(to)));
            spans.filter(|(start, end)| end - start >= least).collect::<Vec<_>>()
        };
        let mut columns = Vec::new();
        for strip in strips.into_iter().flatten() {
            for (y0, y1) in between(strip.y0, strip.y1, &ys, SHALLOWEST) {
                for (x0, x1) in between(strip.x0, strip.x1, &xs, NARROWEST * scale) {
                    let count = ((x1 - x0) / (column * scale) + 0.35).floor().max(1.0);
                    let pitch = (x1 - x0 + self.gap) / count;
                    // Widths are rounded, so that things need measuring once for columns that are alike.
                    let width = ((pitch - self.gap) * 100.0).floor() / 100.0;
                    let column =
                        |index: usize| Rect::from_origin_size((x0 + index as f64 * pitch, y0), (width, y1 - y0));
                    columns.extend((0..count as usize).map(column));
                }
            }
        }
        Some((corner, columns))
    }

    fn draw(&self, packing: Packing) -> FurnishedSheet {
        let (mut furniture, scale) = (Frame::new(packing.size), packing.scale);
        for (area, things) in packing.columns.iter().filter(|(_, things)| !things.is_empty()) {
            let gaps = (things.len() - 1) as f64;
            let spare = area.height() - gaps * self.gap - things.iter().map(|(_, height)| height).sum::<f64>();
            let stretch = |&(thing, height): &(usize, f64)| scale * self.furniture.stretch(thing, height / scale);
            let share = (spare / things.iter().map(stretch).sum::<f64>()).min(1.0);
            let draw = |placed @ &(thing, least): &(usize, f64)| {
                let (width, height) = (area.width() / scale, (least + share * stretch(placed)) / scale);
                let stretched =
                    Some(self.furniture.draw(thing, width, height)).filter(|it| it.size.height < height + 0.05);
                stretched.unwrap_or_else(|| self.furniture.draw(thing, width, 0.0)).scaled(scale)
            };
            let frames: Vec<Frame> = things.iter().map(draw).collect();
            let left = area.height() - frames.iter().map(|frame| frame.size.height).sum::<f64>();
            let (mut y, gap) = (area.y0, (left / gaps.max(1.0)).min(4.0 * self.gap));
            for frame in frames {
                let height = frame.size.height;
                furniture.place((area.x0, y), frame);
                y += height + gap;
            }
        }
        FurnishedSheet { furniture, map: packing.map, sheets: packing.sheets, lacks: packing.lacks }
    }
}
