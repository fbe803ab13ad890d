//! Scatters a terrain's glyphs from the seed. A glyph's place depends on no other glyph, so a figure matches the sheet.

use std::sync::Arc;

use kurbo::{Affine, Point, Vec2};

use super::brush::Brush;
use super::curve::{Chance, noise};
use super::fields;
use super::ground::{Ground, Region};
use super::land::{HEX, Land};
use super::room::{Capsule, Room, what};
use crate::base::{Dir, Hex};
use crate::canvas::{Frame, Item};
use crate::model::theme::map::Texture;

/// Below this scale glyphs are specks, and are left out.
pub const LEAST_SCALE: f64 = 0.17;

/// Tells whether points lie well inside the terrain of one hex.
pub struct Inside<'a> {
    land: &'a Land,
    centre: Point,
    foreign: [bool; 6],
}

impl<'a> Inside<'a> {
    /// For points in `hex`.
    pub fn new(land: &'a Land, hex: Hex) -> Self {
        let foreign = |next: Hex| land.terrain(next) != land.terrain(hex) || !land.is_playable(next);
        Self { land, centre: land.centre(hex), foreign: Dir::ALL.map(|dir| foreign(land.grid.neighbour(hex, dir))) }
    }

    /// Whether a point is in the hex.
    pub fn holds(&self, point: Point) -> bool {
        Dir::ALL.into_iter().all(|dir| (point - self.centre).dot(self.land.step(dir)) < HEX / 2.0)
    }

    /// About how far a point in the hex is from other terrain.
    pub fn depth(&self, point: Point) -> f64 {
        let out = point - self.centre;
        let depth = |dir: Dir| {
            let along = out.dot(self.land.step(dir));
            // Between two foreign hexsides the outline cuts the corner.
            let rounded = along > 0.0
                && [-1, 1].iter().any(|&turn| {
                    let beside = dir.turned(turn);
                    self.foreign[beside.index()] && out.dot(self.land.step(beside)) > along / 2.0
                });
            if rounded { 0.46 * HEX - out.hypot2().sqrt() } else { 0.48 * HEX - along }
        };
        Dir::ALL.into_iter().filter(|dir| self.foreign[dir.index()]).map(depth).fold(HEX, f64::min)
    }
}

/// Paints the textures that lie under everything.
pub fn stains(frame: &mut Frame, brush: &Brush<'_>, land: &Land, region: &Region<'_>) {
    for (index, texture) in region.look.textures.iter().enumerate().filter(|(_, texture)| texture.under) {
        let sown = Sowing::new(brush, land, texture, index, 1.0);
        for &hex in &region.hexes {
            sown.sow(&Inside::new(land, hex), |_, _| true, |_, item| frame.items.push(item));
        }
    }
}

/// Paints trees, reeds and roofs wherever there is room, the nearer over the further.
pub fn textures(frame: &mut Frame, brush: &Brush<'_>, ground: &Ground<'_>, room: &mut Room) {
    let (land, mut standing) = (ground.land, Vec::new());
    // On a small figure, fewer and larger glyphs read better.
    let coarse = (0.55 / brush.scale).clamp(1.0, 1.7);
    for region in &ground.regions {
        fields::roofs(frame, brush, ground, region, room);
        for (index, texture) in region.look.textures.iter().enumerate().filter(|(_, texture)| !texture.under) {
            let sown = Sowing::new(brush, land, texture, index, if texture.size < 6.0 { coarse } else { 1.0 });
            for &hex in region.hexes.iter().filter(|&&hex| land.is_playable(hex)) {
                let inside = Inside::new(land, hex);
                let fits = |at: Point, size: f64| {
                    let body = Capsule::about(at, Vec2::new(sown.half.0 * size, 0.0), sown.half.1 * size);
                    inside.depth(at) > 0.3 * size && room.is_free(&body, what::SOLID)
                };
                sown.sow(&inside, fits, |at, item| standing.push((at.y, item)));
            }
        }
    }
    standing.sort_by(|a, b| a.0.total_cmp(&b.0));
    frame.items.extend(standing.into_iter().map(|(_, item)| item));
}

/// One texture on its lattice.
struct Sowing<'a> {
    texture: &'a Texture,
    frames: Vec<Arc<Frame>>,
    seed: u64,
    spacing: f64,
    /// The size at which `frames` are drawn: the least that is placed.
    least: f64,
    /// The half length and radius of a capsule round a glyph of size 1.
    half: (f64, f64),
}

impl<'a> Sowing<'a> {
    fn new(brush: &Brush<'_>, land: &Land, texture: &'a Texture, index: usize, coarse: f64) -> Self {
        let least = texture.size * coarse * (1.0 - texture.vary);
        let frames: Vec<_> = texture.glyphs.iter().map(|glyph| brush.glyph(glyph, least, texture.color)).collect();
        let (mut wide, mut tall) = (0.0_f64, 0.0_f64);
        for item in frames.iter().flat_map(|frame| &frame.items) {
            let bounds = match item {
                Item::Shape(shape) => kurbo::Shape::bounding_box(&shape.path).scale_from_origin(1.0 / least),
                _ => kurbo::Rect::new(-0.5, -0.5, 0.5, 0.5),
            };
            (wide, tall) = (wide.max(-bounds.x0).max(bounds.x1), tall.max(-bounds.y0).max(bounds.y1));
        }
        let half = if texture.turn > 30.0 { (0.0, wide.max(tall)) } else { ((wide - tall).max(0.0), tall) };
        let spacing = HEX * coarse / texture.density.sqrt();
        Self { texture, frames, seed: land.seed + 100 + index as u64, spacing, least, half }
    }

    /// Gives `put` each glyph in a hex that `fits`. One that does not is tried smaller and a little aside.
    fn sow(&self, inside: &Inside<'_>, fits: impl Fn(Point, f64) -> bool, mut put: impl FnMut(Point, Item)) {
        let (texture, pitch) = (self.texture, Vec2::new(self.spacing, self.spacing * 0.866));
        let reach = 0.58 * HEX + self.spacing * texture.jitter / 2.0;
        let cells =
            |middle: f64, pitch: f64| ((middle - reach) / pitch).floor() as i64..=((middle + reach) / pitch) as i64;
        for row in cells(inside.centre.y, pitch.y) {
            for column in cells(inside.centre.x, pitch.x) {
                let mut chance = Chance::at(self.seed, column, row);
                let even = Point::new((column as f64 + 0.5 * (row & 1) as f64) * pitch.x, row as f64 * pitch.y);
                let at = even + Vec2::new(chance.signed(), chance.signed()) * (self.spacing * texture.jitter / 2.0);
                if !inside.holds(at) || chance.unit() < texture.clump * (0.5 + 1.5 * noise(self.seed, at, 1.3 * HEX)) {
                    continue;
                }
                let grown = 1.0 + 2.0 * texture.vary * chance.unit() / (1.0 - texture.vary);
                let (frame, turn) = (&self.frames[chance.pick(self.frames.len())], chance.signed() * texture.turn);
                let retries = if texture.jitter > 0.0 { 1 + (self.least / 2.0) as usize } else { 0 };
                let mut aside =
                    || (at + Vec2::new(chance.signed(), chance.signed()) * (0.35 * self.spacing.min(HEX)), 1.0);
                let mut tries = std::iter::once((at, grown)).chain(std::iter::repeat_with(&mut aside).take(retries));
                if let Some((at, grown)) = tries.find(|&(at, grown)| fits(at, self.least * grown)) {
                    let place =
                        Affine::translate(at.to_vec2()) * Affine::rotate(turn.to_radians()) * Affine::scale(grown);
                    put(at, Item::Symbol(place, Arc::clone(frame)));
                }
            }
        }
    }
}
