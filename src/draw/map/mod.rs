//! The map: a landscape under a grid, in a furnished margin.

use kurbo::Point;

use super::Studio;
use crate::canvas::Frame;
use crate::parts::{MapPart, MapView};

/// The ground, drawn once for the sheet and every figure.
#[derive(Default)]
pub(super) struct Cache {}

/// The printed map.
#[derive(Clone, Debug)]
pub struct MapSheet {
    /// Map and margin. Its background reaches 20 mm past its size, for bleed.
    pub frame: Frame,
    /// Where the grid's top left corner lies: a hex's centre is this plus its grid centre in hex widths.
    pub origin: Point,
}

/// The whole map at true size; `None` if the scenario has none.
pub fn sheet(studio: &Studio<'_>, part: &MapPart) -> Option<MapSheet> {
    todo!("{:?} {part:?}", studio.log)
}

/// A figure of the map, `width` wide or at true size if that is less. Text that would be too small is left out.
pub fn view(studio: &Studio<'_>, view: &MapView, width: f64) -> Frame {
    todo!("{:?} {view:?} {width}", studio.log)
}

/// One hex, `width` from flat to flat, showing the terrain, path, edge or site with this look.
pub fn swatch(studio: &Studio<'_>, look: &str, width: f64) -> Frame {
    todo!("{:?} {look} {width}", studio.log)
}
