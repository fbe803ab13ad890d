//! Where Tiled draws each hex, in its pixels.

use kurbo::{Point, Vec2};
use serde_json::Value;

use super::draft::hex_at;
use super::tmx::{number, text};
use crate::base::{Diagnostic, Dir, Grid, Hex, Orientation, Span, Stagger};

/// The first version of Tiled that takes an odd tile size as it stands when it works out the distance between lines.
const UNROUNDED_SINCE: [u32; 3] = [1, 10, 1];

/// A map's hexes in pixels. Sizes are as if they were flat-topped: across the lines of hexes, and along them.
pub struct TiledGeometry {
    grid: Grid,
    across: f64,
    along: f64,
    /// From one line to the next.
    pitch: f64,
}

impl TiledGeometry {
    /// Tiled halves sizes in whole pixels, so an odd size loses a pixel at every hex.
    pub fn new(map: &Value, grid: &Grid) -> Self {
        let size = |key| number(&map[key]).unwrap_or(0.0);
        let half = |size: f64| (size / 2.0).trunc();
        let (across, along) = flat(grid, (size("tilewidth"), size("tileheight")));
        let version: Vec<u32> = text(&map["tiledversion"]).split('.').map_while(|part| part.parse().ok()).collect();
        let is_old = match version[..] {
            [] => !text(&map["version"]).starts_with("1.1") || map["version"] == "1.1",
            _ => version[..] < UNROUNDED_SINCE[..],
        };
        let side = size("hexsidelength");
        let slope = half(if is_old { 2.0 * half(across) } else { across } - side);
        Self { grid: grid.clone(), across: side + 2.0 * slope, along: 2.0 * half(along), pitch: side + slope }
    }

    /// The centre of a hex.
    pub fn centre(&self, hex: Hex) -> Point {
        let (line, place) = flat(&self.grid, (f64::from(hex.col), f64::from(hex.row)));
        let is_shifted = (line.rem_euclid(2.0) == 1.0) == (self.grid.stagger == Stagger::Even);
        let along = (place + if is_shifted { 1.0 } else { 0.5 }) * self.along;
        flat(&self.grid, (line * self.pitch + self.across / 2.0, along)).into()
    }

    /// The hex whose centre is nearest to `point`. If that is absurdly far away, the error lies at `span`.
    pub fn hex_under(&self, point: Point, span: &Span) -> Result<Hex, Diagnostic> {
        let (x, y) = flat(&self.grid, point.into());
        let (col, row) = flat(&self.grid, ((x / self.pitch).floor(), (y / self.along).floor()));
        let near = hex_at(col as i64, row as i64, span)?;
        let around = Dir::ALL.into_iter().map(|dir| self.grid.neighbour(near, dir)).chain([near]);
        let distance = |hex: &Hex| self.centre(*hex).distance(point);
        Ok(around.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(near))
    }

    /// The nearest move to `offset` that takes every hex onto another.
    pub fn snapped(&self, offset: Vec2, span: &Span) -> Result<Vec2, Diagnostic> {
        let start = self.centre(Hex::default());
        Ok(self.centre(self.hex_under(start + offset, span)?) - start)
    }
}

/// An x and a y as they would be if the hexes were flat-topped, or back again.
fn flat(grid: &Grid, (x, y): (f64, f64)) -> (f64, f64) {
    if grid.orientation == Orientation::Flat { (x, y) } else { (y, x) }
}
