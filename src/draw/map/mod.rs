//! The map: a landscape under a grid, in a furnished margin.
//!
//! `settle` lays out the `land` once, with `roads` and `edges`. A `plate` is one window on it at one
//! scale: marks, numbers and names take their places in `room`, and then `ground`, `fields` and
//! `scatter` paint round them. Nothing is transparent, and every colour and glyph is the theme's.

mod border;
mod brush;
pub(super) mod cache;
mod captions;
mod cartouche;
mod cover_art;
mod curve;
mod edges;
mod fields;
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
mod sieve;
mod strips;
mod swatch;
#[cfg(test)]
mod tests;
mod view;

use std::sync::{Arc, PoisonError};

use kurbo::Size;

use self::brush::Brush;
use self::cache::Plate;
pub use self::cover_art::{cover_art, frieze, skyline};
use self::land::{HEX, Land};
pub use self::margin::MapSheet;
use super::DrawContext;
use crate::canvas::Frame;
use crate::model::Board;
use crate::parts::{MapPart, MapView};

/// From one scale at which a small figure of the whole map is drawn to the next.
const SCALE_STEP: f64 = 1.25;

fn land<'a>(context: &'a DrawContext<'_>) -> Option<(&'a Board, &'a Land)> {
    let board = context.scenario.board.as_ref()?;
    Some((board, context.map.land.get_or_init(|| Land::new(board, &context.theme.map, context.log))))
}

/// The whole map at true size; `None` if the scenario has none.
pub fn sheet(context: &DrawContext<'_>, part: &MapPart) -> Option<MapSheet> {
    let (board, land) = land(context)?;
    let brush = Brush::new(context, board.hex.0 / HEX);
    let plate = Plate::new(&brush, board, land, land.bounds(), part);
    plate.crowded().iter().for_each(|warning| context.log.push(warning.clone()));
    let map = plate.frame(&brush, land, &[], &[]);
    Some(margin::furnish(&Brush::new(context, 1.0), board, land, part, map, brush.scale))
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
    let plate = plate
        .get_or_init(|| Plate::new(&brush, board, land, window, view.part.as_deref().unwrap_or(&MapPart::default())));
    let overlay = view::Overlay::new(context, land, window, scale);
    let mut frame =
        plate.frame(&brush, land, &view.holders, &overlay.covers(view, board.hex)).scaled(scale / brush.scale);
    overlay.paint(&mut frame, view, board.hex);
    frame
}

/// The widest that a figure of the map can be and still fit `room`.
pub fn width_within(context: &DrawContext<'_>, view: &MapView, room: Size) -> f64 {
    let Some((_, land)) = land(context) else { return room.width };
    let window = view::window(land, view.area);
    room.width.min(room.height * window.width() / window.height())
}

/// One hex, `width` from flat to flat, showing the terrain, path, edge or site with this look.
pub fn swatch(context: &DrawContext<'_>, look: &str, width: f64) -> Frame {
    swatch::draw(context, land(context).map(|(_, land)| land), swatch::class_of(context, look), look, width)
}
