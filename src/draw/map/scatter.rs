//! Scatters a terrain's glyphs from the seed, on a lattice that is the same for the sheet and every figure.

use std::sync::Arc;

use kurbo::{Point, Rect, Shape, Vec2};

use super::brush::{Brush, roughly};
use super::curve::{Chance, noise};
use super::fields;
use super::land::{HEX, Land};
use super::region::{Inside, Region, VisibleLand};
use super::room::{Capsule, Occupancy, what};
use crate::canvas::{Frame, Item};
use crate::model::theme::map::Texture;

/// Below this scale glyphs are specks, and are left out.
pub const LEAST_SCALE: f64 = 0.17;

/// Paints the textures that lie under everything.
pub fn stains(frame: &mut Frame, brush: &Brush<'_>, land: &Land, region: &Region<'_>) {
    for (index, texture) in region.look.textures.iter().enumerate().filter(|(_, texture)| texture.under) {
        let sown = Sowing::new(brush, land, texture, index, 1.0);
        for &hex in &region.hexes {
            let seeds = sown.seeds(&Inside::new(land, hex));
            frame.items.extend(
                seeds.into_iter().map(|(at, mut chance)| sown.glyph(at, sown.growth(&mut chance), &mut chance)),
            );
        }
    }
}

/// Paints trees, reeds and roofs wherever there is room, the nearer over the further.
pub fn textures(frame: &mut Frame, brush: &Brush<'_>, ground: &VisibleLand<'_>, room: &mut Occupancy) {
    let (land, mut standing) = (ground.land, Vec::new());
    // On a small figure, fewer and larger glyphs read better.
    let coarse = (0.55 / brush.scale).clamp(1.0, 1.7);
    for region in &ground.regions {
        fields::roofs(frame, brush, ground, region, room);
        for (index, texture) in region.look.textures.iter().enumerate().filter(|(_, texture)| !texture.under) {
            let sown =
                Sowing::new(brush, land, texture, index, if texture.size < 6.0 { coarse } else { coarse.sqrt() });
            let dwarf = Sowing::new(brush, land, texture, index, 0.7);
            for &hex in region.hexes.iter().filter(|&&hex| land.is_playable(hex)) {
                let (inside, before) = (Inside::new(land, hex), standing.len());
                for (at, chance) in sown.seeds(&inside) {
                    let tries = if texture.jitter > 0.0 { 2 + texture.size as usize } else { 1 };
                    standing.extend(sown.plant(&inside, at, chance, tries, 0.5 * sown.spacing.min(HEX), room));
                }
                // Every hex shows its terrain in grey, however crowded it is or thinly sown. A keep does that by itself.
                let least = if texture.size < 6.0 { (texture.density / 2.5).clamp(1.0, 4.0) as usize } else { 1 };
                let wanted = if texture.clump < 1.0 && region.look.landmark.is_none() { least } else { 0 };
                for turn in standing.len() - before..wanted {
                    let (chance, reach) = (Chance::near(sown.seed + turn as u64, inside.centre), 0.36 * HEX);
                    let full = sown.plant(&inside, inside.centre, chance, 8, 0.7 * reach, room);
                    let chance = Chance::near(sown.seed + 9 + turn as u64, inside.centre);
                    standing.extend(full.or_else(|| dwarf.plant(&inside, inside.centre, chance, 30, reach, room)));
                }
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
    /// The half length and the radius of a capsule round a glyph of that size.
    body: (f64, f64),
}

impl<'a> Sowing<'a> {
    fn new(brush: &Brush<'_>, land: &Land, texture: &'a Texture, index: usize, coarse: f64) -> Self {
        let least = texture.size * coarse * (1.0 - texture.vary);
        let frames: Vec<_> = texture.glyphs.iter().map(|glyph| brush.glyph(glyph, least, texture.color)).collect();
        let (mut wide, mut tall) = (0.0_f64, 0.0_f64);
        for item in frames.iter().flat_map(|frame| &frame.items) {
            let bounds = match item {
                Item::Shape(shape) => shape.path.unpacked().bounding_box(),
                _ => Rect::from_center_size(Point::ZERO, (least, least)),
            };
            (wide, tall) = (wide.max(-bounds.x0).max(bounds.x1), tall.max(-bounds.y0).max(bounds.y1));
        }
        let body = if texture.turn > 30.0 { (0.0, wide.max(tall)) } else { ((wide - tall).max(0.0), tall) };
        let spacing = HEX * coarse / texture.density.sqrt();
        Self { texture, frames, seed: land.seed + 100 + index as u64, spacing, least, body }
    }

    /// The points of the lattice that fall in a hex, each with its own chances.
    fn seeds(&self, inside: &Inside<'_>) -> Vec<(Point, Chance)> {
        let (texture, pitch, mut seeds) = (self.texture, Vec2::new(self.spacing, self.spacing * 0.866), Vec::new());
        let stray = self.spacing * texture.jitter / 2.0;
        let reach = 0.58 * HEX + stray;
        let cells =
            |middle: f64, pitch: f64| ((middle - reach) / pitch).floor() as i64..=((middle + reach) / pitch) as i64;
        for row in cells(inside.centre.y, pitch.y) {
            for column in cells(inside.centre.x, pitch.x) {
                let mut chance = Chance::at(self.seed, column, row);
                let even = Point::new((column as f64 + 0.5 * (row & 1) as f64) * pitch.x, row as f64 * pitch.y);
                let at = even + Vec2::new(chance.signed(), chance.signed()) * stray;
                if inside.holds(at) && chance.unit() >= texture.clump * (0.5 + 1.5 * noise(self.seed, at, 1.3 * HEX)) {
                    seeds.push((at, chance));
                }
            }
        }
        seeds
    }

    fn growth(&self, chance: &mut Chance) -> f64 {
        1.0 + 2.0 * self.texture.vary * chance.unit() / (1.0 - self.texture.vary)
    }

    fn glyph(&self, at: Point, grown: f64, chance: &mut Chance) -> Item {
        let turn = (chance.signed() * self.texture.turn).to_radians();
        let frame = Arc::clone(&self.frames[chance.pick(self.frames.len())]);
        Item::Symbol(roughly(at, turn, grown), frame)
    }

    /// A glyph at a seed, or else ever smaller within `reach` of it, with the depth at which it stands.
    fn plant(
        &self,
        inside: &Inside<'_>,
        seed: Point,
        mut chance: Chance,
        tries: usize,
        reach: f64,
        room: &mut Occupancy,
    ) -> Option<(f64, Item)> {
        let full = self.growth(&mut chance);
        for attempt in 0..tries {
            let at = seed + Vec2::new(chance.signed(), chance.signed()) * if attempt == 0 { 0.0 } else { reach };
            let grown = full + (1.0 - full) * (1.5 * attempt as f64 / tries as f64).min(1.0);
            let body = Capsule::about(at, Vec2::new(self.body.0 * grown, 0.0), self.body.1 * grown);
            // Glyphs may overlap, as trees do, but not stand on one another.
            let foot = Capsule::disc(at, (0.3 * self.spacing).min(0.55 * self.least));
            if inside.depth(at) > 0.3 * self.least * grown
                && room.is_free(&body, what::SOLID)
                && room.is_free(&foot, what::GROWTH)
            {
                room.take(foot, what::GROWTH);
                return Some((at.y + body.radius, self.glyph(at, grown, &mut chance)));
            }
        }
        None
    }
}
