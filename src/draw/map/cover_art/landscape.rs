//! The stage on which the hills and the armies are drawn.

use kurbo::Size;

use crate::draw::map::brush::Brush;
use crate::draw::map::land::Land;
use crate::model::theme::map::CoverArtLook;

pub struct Landscape<'a> {
    pub brush: Brush<'a>,
    pub look: &'a CoverArtLook,
    pub land: Option<&'a Land>,
    pub seed: u64,
    pub size: Size,
    pub horizon: f64,
    /// The top of the bank in front.
    pub foot: f64,
}
