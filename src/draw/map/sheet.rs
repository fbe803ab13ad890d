//! Arranges the margin to fill a sheet of a given size, with nothing to read on a fold.
//!
//! The room beside and under the map is cut at the folds into columns. Each thing goes into the column that has most
//! room left, and then everything in a column stretches to fill it.

use kurbo::{Point, Rect, Size};

use super::border::border_reach;
use super::brush::Brush;
use super::furniture::{Furniture, Need};
use super::key::MapKey;
use super::land::{HEX, Land};
use super::margin::{self, FurnishedSheet};
use crate::base::Diagnostic;
use crate::canvas::Frame;
use crate::model::{Board, Paper};
use crate::parts::{Block, MapPart};

/// The narrowest column, and the width that suits most things.
const COLUMN: (f64, f64) = (62.0, 140.0);
/// The shallowest room that is worth filling.
const SHALLOWEST: f64 = 18.0;
/// The least that is left bare at a sheet's edge.
const LEAST_EDGE: f64 = 5.0;
/// The sizes at which furniture is tried on a sheet with room to spare.
const SCALES: [f64; 4] = [1.75, 1.5, 1.3, 1.15];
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
    aids: &[Block],
    mounting: Mounting,
) -> FurnishedSheet {
    let map = land.bounds().size() * (board.hex.0 / HEX);
    let (edge, gap, hex) = margin::spacing(map);
    let key = MapKey::new(brush, board, land, part, hex);
    let furniture = Furniture::new(brush, board, &key, part, aids);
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
    if part.wanted.is_empty() && xs.is_empty() && ys.is_empty() {
        return usual;
    }
    let size = usual.furniture.size;
    let is_beside = size.height < map.height + 2.0 * edge + SHALLOWEST;
    // However it is folded, a sheet that is wide and long enough has columns for everything.
    let grown = |step: u32| {
        let (more, late) = (f64::from(step) * GROWTH, f64::from(step / 64) * COLUMN.0);
        size + if is_beside { Size::new(more, late) } else { Size::new(late, more) }
    };
    let packed = |step: u32| packer.pack(grown(step), (1, 1), 1.0, Need::Usual).filter(|it| it.held >= usual.held);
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

/// Things dealt to the columns of a sheet.
struct Packing {
    size: Size,
    sheets: (usize, usize),
    /// The map's top left corner.
    map: Point,
    /// The size of the furniture, against its usual one.
    scale: f64,
    /// Each column, with its things and their least heights.
    columns: Vec<(Rect, Vec<(usize, f64)>)>,
    /// How many of the system's own tracks and boxes found room, and how many things of any kind found none.
    held: usize,
    left_out: usize,
}

impl Packer<'_> {
    /// The way of laying `count` sheets of `paper` that holds most, with the furniture as large as then fits.
    fn fill(&self, paper: Paper, count: usize) -> Option<Packing> {
        let Size { width, height } = paper.size();
        let grids = (1..=count).filter(|&across| count.is_multiple_of(across)).map(|across| (across, count / across));
        let sizes = grids.flat_map(|sheets| {
            [(width, height), (height, width)]
                .map(|(x, y)| (Size::new(x * sheets.0 as f64, y * sheets.1 as f64), sheets))
        });
        // Of two that hold as much, the one whose margin lies along a single side is the neater.
        let spare = |packing: &Packing| (packing.size - self.map).min_side() as u32;
        let packings = sizes.filter_map(|(size, sheets)| self.pack(size, sheets, 1.0, Need::Spare));
        let best = packings.min_by_key(|it| (std::cmp::Reverse(it.held), it.left_out, spare(it)))?;
        let larger = |scale: f64| self.pack(best.size, best.sheets, scale, Need::Spare).filter(|it| it.left_out == 0);
        SCALES.into_iter().filter(|_| best.left_out == 0).find_map(larger).or(Some(best))
    }

    /// Deals the things that are wanted at least as much as `least`; `None` if one that must stand finds no room.
    fn pack(&self, size: Size, sheets: (usize, usize), scale: f64, least: Need) -> Option<Packing> {
        let (map, columns) = self.columns(size, sheets, scale)?;
        let columns = columns.into_iter().map(|area| (area, Vec::new())).collect();
        let mut packing = Packing { size, sheets, map, scale, columns, held: 0, left_out: 0 };
        for (thing, need) in
            self.furniture.needs().enumerate().filter(|&(_, need)| need != Need::Spare || least == need)
        {
            let place = |(index, (area, things)): (usize, &(Rect, Vec<(usize, f64)>))| {
                let wants = self.furniture.least(thing, area.width() / scale) * scale;
                let free = area.height() - things.iter().map(|(_, height)| height + self.gap).sum::<f64>();
                (wants.height <= free && wants.width <= area.width() + 0.01).then_some((index, wants.height, free))
            };
            let mut places = packing.columns.iter().enumerate().filter_map(place);
            // The title comes first.
            let best = if thing == 0 { places.next() } else { places.min_by_key(|&(.., free)| -(free.round() as i64)) };
            match best {
                Some((_, 0.0, _)) => {}
                Some((index, height, _)) => packing.columns[index].1.push((thing, height)),
                None if need == Need::Must => return None,
                None => packing.left_out += 1,
            }
            packing.held += usize::from(best.is_some() && need == Need::Usual);
        }
        Some(packing)
    }

    /// The map's corner and the columns round it; `None` if the map does not fit.
    fn columns(&self, size: Size, sheets: (usize, usize), scale: f64) -> Option<(Point, Vec<Rect>)> {
        let spare = size - self.map;
        let edge = self.edge.min(spare.min_side() / 2.0);
        if edge < LEAST_EDGE - 0.01 {
            return None;
        }
        let (inner, apart) = (size.to_rect().inset(self.reach - edge), self.reach + self.gap);
        let is_beside = spare.width - 2.0 * edge - self.gap >= COLUMN.0;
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
                for (x0, x1) in between(strip.x0, strip.x1, &xs, COLUMN.0 * scale) {
                    let count = ((x1 - x0) / (COLUMN.1 * scale) + 0.35).floor().max(1.0);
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
        FurnishedSheet { furniture, map: packing.map, sheets: packing.sheets, held: packing.held }
    }
}
