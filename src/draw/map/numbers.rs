//! The grid: its lines, and a number at the top of each hex.

use std::collections::BTreeMap;

use kurbo::{BezPath, Point, Rect, RoundedRect, Vec2};

use super::brush::{Brush, centred};
use super::cache::Number;
use super::curve::{snap, unit};
use super::land::{HEX, Land};
use super::room::{Capsule, Occupancy, what};
use crate::base::{Color, Dir, Hex, Hexside, Mm, Orientation};
use crate::canvas::Frame;

/// Numbers are left out of hexes narrower than this on paper.
const LEAST_HEX: f64 = 11.0;
/// The contrast that a number keeps with the ground.
const CONTRAST: f64 = 4.6;

/// Paints the lines between `hexes`, each a shade of the ground that it crosses.
pub fn grid(frame: &mut Frame, brush: &Brush<'_>, land: &Land, hexes: &[Hex], room: &Occupancy, painted: bool) {
    let (style, mut lines) = (brush.style, BTreeMap::<Color, BezPath>::new());
    let ground = |hex: Hex| land.look(hex).and_then(|look| look.color()).unwrap_or(style.ground);
    for &hex in hexes {
        let mut pen: Option<Color> = None;
        for dir in &Dir::ALL[..3] {
            let (side, next) = (Hexside { hex, dir: *dir }, land.grid.neighbour(hex, *dir));
            let calm = land.is_wet(hex) && land.is_wet(next);
            if !land.is_playable(next) || !painted && !calm && land.wet_sides.contains(&side) {
                pen = None;
                continue;
            }
            // Dark ground, unlike water, is busy too, and needs a firmer line.
            let between = ground(hex).mix(ground(next), 0.5);
            let firmer = (if calm { 0.0 } else { style.ground.contrast(between) } * style.grid_strength).min(0.85);
            let color = between.mix(style.grid_color, firmer.max(style.grid_strength));
            let color = if painted { style.grid_color } else { color };
            let ([first, last], path) = (land.ends(side), lines.entry(color).or_default());
            let end = |corner: Point, other: Point, turn: i32| {
                let wet =
                    !painted && !land.is_wet(hex) && land.wet_sides.contains(&Hexside { hex, dir: dir.turned(turn) });
                snap(if wet { to_water(corner, unit(corner - other), room) } else { corner })
            };
            let (from, to) = (end(first, last, -1), end(last, first, 1));
            if pen.replace(color) != Some(color) {
                path.move_to(from);
            }
            path.line_to(to);
        }
    }
    for (color, path) in lines {
        frame.stroke(path, brush.pen(color, style.grid_width / brush.scale.max(1.0)));
    }
}

/// Where a line that ends at `corner` meets the stream that cuts that corner.
fn to_water(corner: Point, heading: Vec2, room: &Occupancy) -> Point {
    let mut onward = (0..16).map(|step| corner + heading * (0.25 * f64::from(step)));
    onward.find(|&at| !room.is_free(&Capsule::disc(at, 0.01), what::WATER)).unwrap_or(corner)
}

impl Number {
    fn body(&self, at: Point) -> Capsule {
        Capsule::about(at, Vec2::new(self.line.width / 2.0 - 0.15, 0.0), self.line.cap_height / 2.0 + 0.4)
    }

    /// Notes where it stands in another room.
    pub fn stand(&self, room: &mut Occupancy) {
        room.take(self.body(self.at), what::NUMBER);
    }

    /// Whether no name or mark touches it.
    pub fn is_clear(&self, room: &Occupancy) -> bool {
        room.is_free(&self.body(self.at), what::NAME | what::MARK)
    }

    /// Takes the free place nearest the top of the hex; `false` if names and marks fill them all.
    fn settle(&mut self, land: &Land, room: &mut Occupancy) -> bool {
        let (centre, half) = (land.centre(self.hex), self.line.width / 2.0);
        let top = if land.grid.orientation == Orientation::Flat { -7.9 } else { -7.6 } + self.line.cap_height / 2.0;
        let within = |at: &Point| {
            let reach =
                |step: Vec2| (*at - centre).dot(step) + half * step.x.abs() + self.line.cap_height / 2.0 * step.y.abs();
            Dir::ALL.into_iter().all(|dir| reach(land.step(dir)) < HEX / 2.0 - 0.3)
        };
        let row = |down: f64| {
            [0.0, -1.5, 1.5, -3.0, 3.0, -4.2, 4.2, -5.4, 5.4].map(|across| centre + Vec2::new(across, top + down))
        };
        let places = |downs: &'static [f64]| downs.iter().flat_map(|&down| row(down)).filter(within);
        let free = |mask: u16| {
            let (room, this) = (&*room, &*self);
            move |at: &Point| room.is_free(&this.body(*at), mask)
        };
        let clear = places(&[0.0, 0.9, 1.8, 2.8, 4.0]).find(free(what::SOLID));
        let anywhere = |mask: u16| places(&[0.0, 1.8, 4.0, 7.0, 10.0, 13.0]).find(free(what::NAME | what::MARK | mask));
        let Some(at) = clear.or_else(|| anywhere(what::BUILT)).or_else(|| anywhere(0)) else { return false };
        (self.at, self.backed) = (at, clear.is_none());
        self.ticket = room.take(self.body(at), what::NUMBER);
        true
    }
}

/// Whether hexes at this scale are large enough to be numbered.
pub fn are_shown(brush: &Brush<'_>) -> bool {
    HEX * brush.scale >= LEAST_HEX
}

/// Finds a place for the number of each of `hexes`, where it can be read whole inside `window`.
pub fn place(brush: &Brush<'_>, land: &Land, hexes: &[Hex], window: Rect, room: &mut Occupancy) -> Vec<Number> {
    if !are_shown(brush) {
        return Vec::new();
    }
    let mut style = brush.text_style(&brush.style.text.number);
    style.size = Mm((style.size.0 / brush.scale.max(1.0).sqrt()).max(brush.smallest()));
    let inks: Vec<Color> = land
        .terrains
        .iter()
        .map(|(_, look)| {
            let tints = look.washes.iter().filter(|wash| wash.inset >= 0.0 || wash.depth > 0).map(|wash| wash.color);
            let plots = look.plots.iter().flat_map(|plots| plots.colors.iter().copied());
            let stains = look.textures.iter().filter(|texture| texture.under).map(|texture| texture.color);
            let zones = land.zones.iter().map(|zone| super::zones::tint(brush.style, zone));
            readable(style.color, tints.chain(plots).chain(stains).chain(zones).chain([brush.style.ground]))
        })
        .collect();
    let mut numbers = Vec::with_capacity(hexes.len());
    for &hex in hexes {
        // The terrain above may reach into the top of the hex.
        let above = land.neighbours(hex).filter(|&next| land.centre(next).y < land.centre(hex).y - 1.0);
        let shades = above.chain([hex]).filter_map(|hex| Some(inks[land.terrain(hex)?]));
        let color = shades.min_by_key(|ink| ink.rgb.map(u32::from).iter().sum::<u32>()).unwrap_or(style.color);
        let line = brush.context.fonts.shape(&land.grid.name(hex), &crate::canvas::TextStyle { color, ..style });
        let mut number = Number { hex, line, at: Point::ZERO, ticket: 0, backed: false };
        if number.settle(land, room) && window.contains_rect(number.body(number.at).bounds()) {
            numbers.push(number);
        }
    }
    numbers
}

/// `ink`, darkened until it can be read on each of `grounds`.
pub fn readable(ink: Color, grounds: impl Iterator<Item = Color>) -> Color {
    let darkest = grounds.min_by(|a, b| a.luminance().total_cmp(&b.luminance())).unwrap_or(Color::WHITE);
    ink.legible(darkest, CONTRAST)
}

/// Moves the numbers that a name has had to cover.
pub fn make_way(numbers: &mut Vec<Number>, land: &Land, window: Rect, room: &mut Occupancy) {
    numbers.retain_mut(|number| {
        number.is_clear(room) || {
            room.release(number.ticket);
            number.settle(land, room) && window.contains_rect(number.body(number.at).bounds())
        }
    });
}

/// Paints the numbers. On an author's painting each has a patch behind it.
pub fn paint(frame: &mut Frame, brush: &Brush<'_>, numbers: &[Number], painted: bool) {
    let (mut patches, mut text) = (BezPath::new(), Frame::default());
    for number in numbers {
        if painted || number.backed {
            let size = (number.line.width + 0.6, number.line.cap_height + 0.6);
            let patch = RoundedRect::from_rect(Rect::from_center_size(number.at, size), 0.4);
            patches.extend(kurbo::Shape::path_elements(&patch, 0.05));
        }
        centred(&mut text, number.at, &number.line);
    }
    if !patches.is_empty() {
        frame.fill(patches, brush.style.halo);
    }
    frame.items.extend(text.named("hex numbers").items);
}
