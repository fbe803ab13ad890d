//! The map: a landscape under a grid, in a furnished margin.
//!
//! `settle` lays out the `land` once, with `roads`, `edges`, `crossings` and `works`. A `plate` is one
//! window on it at one scale: marks, numbers and names take their places in `room`, and then `ground`, `fields` and
//! `scatter` paint round them. Nothing is transparent, and every colour and glyph is the theme's.

mod border;
mod brush;
pub(super) mod cache;
mod captions;
mod cartouche;
mod cover_art;
mod crossings;
mod curve;
mod edges;
mod fields;
mod furniture;
mod ground;
mod key;
mod label;
mod land;
mod looks;
mod margin;
mod marks;
mod names;
mod numbers;
mod plate;
mod region;
mod roads;
mod room;
mod scatter;
mod settle;
mod sheet;
mod sieve;
mod strips;
mod swatch;
#[cfg(test)]
mod tests;
mod towns;
mod view;
mod works;
mod zones;

use std::sync::{Arc, PoisonError};

use kurbo::{Line, Point, Rect, Size, Vec2};

use self::brush::Brush;
use self::cache::Plate;
pub use self::cover_art::{cover_art, frieze, skyline};
pub use self::furniture::MarginCharts;
use self::land::{HEX, Land};
pub use self::margin::MapSheet;
pub use self::sheet::Mounting;
use super::DrawContext;
use crate::canvas::Frame;
use crate::model::{Board, Paper};
use crate::parts::{MapPart, MapView};

/// From one scale at which a small figure of the whole map is drawn to the next.
const SCALE_STEP: f64 = 1.25;

/// The width of a hex in a key on a page.
const KEY_HEX: f64 = 7.0;

/// About how many hexes a square backdrop shows across.
const BACKDROP: f64 = 8.5;

/// The room that a backdrop needs to show a counter whole.
const WHOLE: f64 = 0.9 * HEX;

fn land<'a>(context: &'a DrawContext<'_>) -> Option<(&'a Board, &'a Land)> {
    let board = context.scenario.board.as_ref()?;
    Some((board, context.map.land.get_or_init(|| Land::new(board, &context.theme.map, context.log))))
}

/// The whole map at true size, for no printer in particular; `None` if the scenario has none.
#[cfg(test)]
pub fn sheet(context: &DrawContext<'_>, part: &MapPart) -> Option<MapSheet> {
    mounted(
        context,
        part,
        MarginCharts { wanted: &[], aids: &[], set: |_, _, _, _| Frame::default() },
        Mounting::default(),
    )
}

/// The whole map at true size; `None` if the scenario has none.
pub fn mounted(
    context: &DrawContext<'_>,
    part: &MapPart,
    charts: MarginCharts<'_>,
    mounting: Mounting,
) -> Option<MapSheet> {
    let (board, land) = land(context)?;
    let (brush, plain) = (Brush::new(context, board.hex.0 / HEX), Brush::new(context, 1.0));
    let margin = sheet::arrange(&plain, board, land, part, charts, mounting);
    // The folds, as they lie on the land.
    let ((xs, ys), bounds) = (Paper::folds(mounting.panel, margin.furniture.size, margin.sheets), land.bounds());
    let upright = xs
        .iter()
        .map(|x| bounds.x0 + (x - margin.map.x) / brush.scale)
        .map(|x| Line::new((x, bounds.y0), (x, bounds.y1)));
    let level = ys
        .iter()
        .map(|y| bounds.y0 + (y - margin.map.y) / brush.scale)
        .map(|y| Line::new((bounds.x0, y), (bounds.x1, y)));
    let reach = (mounting.clearance + 0.3) / brush.scale;
    let folds: Vec<(Line, f64)> = upright.chain(level).map(|fold| (fold, reach)).collect();
    let plate = Plate::new(&brush, board, land, [bounds; 2], part, &folds);
    plate.crowded().iter().for_each(|warning| context.log.push(warning.clone()));
    Some(margin.around(&plain, plate.frame(&brush, land, Some(&[]), &[]), bounds.origin().to_vec2() * brush.scale))
}

/// Reports a map, or what must stand round it, that does not fit the sheet which its author chose.
pub fn try_margin(context: &DrawContext<'_>, part: &MapPart, charts: MarginCharts<'_>) {
    let has_sheet = context.scenario.board.as_ref().is_some_and(|board| board.sheet.is_some());
    if let Some((board, land)) = has_sheet.then(|| land(context)).flatten() {
        sheet::arrange(&Brush::new(context, 1.0), board, land, part, charts, Mounting::default());
    }
}

/// A figure of the map, `width` wide or at true size if that is less. Text that would be too small is left out.
pub fn view(context: &DrawContext<'_>, view: &MapView, width: f64) -> Frame {
    let Some((board, land)) = land(context) else { return Frame::default() };
    let window = view::window(land, view.area);
    let scale = (width.max(1.0) / window.width()).min(board.hex.0 / HEX);
    // The whole map is drawn at one of a few scales and enlarged, so that figures of about one size share a plate.
    let step = SCALE_STEP.powi(scale.log(SCALE_STEP).floor() as i32);
    let brush = Brush::new(context, if view.area.is_none() && scale < 0.5 { step } else { scale });
    let key = ([window.x0, window.y0, window.x1, window.y1, brush.scale].map(f64::to_bits), view.part.is_some());
    let plate = Arc::clone(context.map.plates.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default());
    let plate = plate.get_or_init(|| {
        Plate::new(&brush, board, land, [window; 2], view.part.as_deref().unwrap_or(&MapPart::default()), &[])
    });
    let overlay = view::Overlay::new(context, land, window, scale);
    // In a detail that outlines hexes, an objective's outline and points would be taken for part of the lesson.
    let is_lesson = view.area.is_some() && view.marks.iter().any(|mark| mark.weight.is_none());
    let holders = (!is_lesson).then_some(&view.holders[..]);
    let mut frame = plate.frame(&brush, land, holders, &overlay.covers(view, board.hex)).scaled(scale / brush.scale);
    overlay.paint(&mut frame, view, board.hex);
    frame
}

/// The map where the armies stand, enlarged to fill `size`, with nothing to read within `margin` of its edges.
pub fn backdrop(context: &DrawContext<'_>, size: Size, margin: Vec2) -> Frame {
    let Some((board, land)) = land(context) else { return Frame::new(size) };
    let (bounds, mut view) = (land.bounds(), MapView::opening(context.scenario, None));
    let scale =
        (size.area().sqrt() / (BACKDROP * HEX)).max(size.width / bounds.width()).max(size.height / bounds.height());
    let places = || view.counters.iter().map(|(hex, _)| land.centre(*hex));
    let sum = places().fold(Vec2::ZERO, |sum, at| sum + at.to_vec2());
    let middle = if view.counters.is_empty() { bounds.center() } else { (sum / view.counters.len() as f64).to_point() };
    // Along an axis on which every counter fits, the picture is centred on them all, so that none is left out.
    let all = places().map(|at| Rect::from_center_size(at, (WHOLE, WHOLE))).reduce(|all, one| all.union(one));
    let room = (size.to_vec2() - 2.0 * margin) / scale;
    let middle = all.map_or(middle, |all| {
        let x = if all.width() < room.x { all.center().x } else { middle.x };
        Point::new(x, if all.height() < room.y { all.center().y } else { middle.y })
    });
    let (slack, corner) = (bounds.size() - size / scale, middle - (size / scale).to_vec2() / 2.0 - bounds.origin());
    let corner = Vec2::new(corner.x.min(slack.width).max(0.0), corner.y.min(slack.height).max(0.0));
    let window = Rect::from_origin_size(bounds.origin() + corner, size / scale);
    let legible = window.inflate(-margin.x / scale, -margin.y / scale);
    view.counters.retain(|(hex, _)| legible.inset(-WHOLE / 2.0).contains(land.centre(*hex)));
    // Stacks would hide one another's type.
    view.counters.reverse();
    view.counters.sort_by_key(|(hex, _)| *hex);
    view.counters.dedup_by_key(|(hex, _)| *hex);
    let brush = Brush::new(context, scale);
    let plate = Plate::new(&brush, board, land, [window, legible], &MapPart::default(), &[]);
    let overlay = view::Overlay::new(context, land, window, scale);
    let mut frame = plate.frame(&brush, land, Some(&[]), &overlay.covers(&view, board.hex));
    overlay.counters(&mut frame, &view, HEX * scale / board.hex.0);
    frame
}

/// The map's key, `width` wide, for a page.
pub fn key(context: &DrawContext<'_>, width: f64) -> Frame {
    let Some((board, land)) = land(context) else { return Frame::default() };
    let brush = Brush::new(context, 1.0);
    key::MapKey::new(&brush, board, land, &MapPart::default(), KEY_HEX).frame(&brush, width, 0.0)
}

/// The widest that a figure of the map can be and still fit `room`.
pub fn width_within(context: &DrawContext<'_>, view: &MapView, room: Size) -> f64 {
    let Some((_, land)) = land(context) else { return room.width };
    let window = view::window(land, view.area);
    room.width.min(room.height * window.width() / window.height())
}

/// One hex, `width` from flat to flat, showing the terrain, path, edge or site with this look.
pub fn swatch(context: &DrawContext<'_>, look: &str, width: f64) -> Frame {
    let (key, swatches) = ((look.to_owned(), width.to_bits()), &context.map.swatches);
    let known = swatches.lock().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
    Arc::unwrap_or_clone(known.unwrap_or_else(|| {
        let land = land(context).map(|(_, land)| land);
        let drawn = Arc::new(swatch::draw(context, land, swatch::class_of(context, look), look, width));
        swatches.lock().unwrap_or_else(PoisonError::into_inner).insert(key, Arc::clone(&drawn));
        drawn
    }))
}
