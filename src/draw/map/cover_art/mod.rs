//! The battlefield seen from the ground, for the booklet's cover, and a frieze for the end of a section.
//!
//! The hills, river, trees and buildings are those that the map has; `host` adds the two armies.
//! Sizes are shares of the picture's width, so it suits any page. Gradients are drawn in steps.

mod host;
mod landscape;

use std::ops::Range;

use kurbo::{Affine, BezPath, Circle, Point, Rect, RoundedRect, Shape, Size, Vec2};

use self::host::ArmyFigures;
use self::landscape::Landscape;
use super::brush::{Brush, polygon};
use super::curve::{Chance, Course, noise};
use crate::base::Color;
use crate::canvas::{Frame, Pen};
use crate::draw::DrawContext;
use crate::model::SideId;
use crate::model::theme::map::GlyphStamp;

/// The flat tints of a gradient.
const STEPS: u32 = 28;
/// Each rank of soldiers, from the back: how far it stands from the horizon to the foot, and a soldier's height.
const RANKS: [(f64, f64); 3] = [(0.16, 0.032), (0.31, 0.05), (0.5, 0.072)];
/// The height of a soldier in front.
const FOREMOST: f64 = 0.18;

/// A picture of `size` under a `sky` of one colour. All but the sky and the bank in front lies within `stage`, from the top.
pub fn cover_art(context: &DrawContext<'_>, size: Size, stage: Range<f64>, sky: Color) -> Frame {
    let horizon = stage.start + 0.4 * (stage.end - stage.start);
    let (landscape, mut frame) = (Landscape::new(context, size, horizon, stage.end), Frame::new(size));
    let high = horizon - stage.start;
    let middle = stage.start + 0.42 * high;
    fade(&mut frame, size.to_rect(), stage.start..middle, [sky, landscape.look.haze]);
    fade(
        &mut frame,
        Rect { y0: middle, ..size.to_rect() },
        middle..horizon - 0.15 * high,
        [landscape.look.haze, landscape.look.glow],
    );
    landscape.distance(&mut frame, high);
    landscape.plain(&mut frame);
    frame.clipped(size.to_rect())
}

/// The hills, trees and buildings alone, on bare paper.
pub fn skyline(context: &DrawContext<'_>, size: Size) -> Frame {
    let horizon = size.height - 0.025 * size.width;
    let (landscape, mut frame) =
        (Landscape::new(context, size, horizon, horizon + 0.24 * size.width), Frame::new(size));
    landscape.distance(&mut frame, horizon);
    let ground = Rect { y0: horizon, ..size.to_rect().inset(1.0) };
    landscape.shape(&mut frame, ground, landscape.look.glow.mix(landscape.look.plain, 0.7));
    landscape.scenery(&mut frame);
    frame.clipped(size.to_rect())
}

/// The two armies face to face on a strip of ground.
pub fn frieze(context: &DrawContext<'_>, size: Size) -> Frame {
    let (landscape, mut frame) = (Landscape::new(context, size, 0.0, size.height), Frame::new(size));
    let (y, middle) = (size.height - 1.0, size.width / 2.0);
    let swell = |x: f64| 1.0 - (x / middle - 1.0).powi(2);
    let top = Course::open((0..=40).map(|step| Point::new(f64::from(step) * middle / 20.0, y)).collect());
    let ground = top.band(|index| 0.15 + 1.3 * swell(top.points[index].x)).path();
    for host in landscape.hosts() {
        let stance = host::RankStyle { height: 0.56 * y, haze: 0.0, ground: Color::WHITE };
        host.vanguard(&mut frame, &landscape, stance, 0.94 * middle, |_| y - 0.2);
    }
    frame.fill(ground, landscape.look.line.unwrap_or(landscape.look.bank));
    frame
}

impl<'a> Landscape<'a> {
    fn new(context: &'a DrawContext<'a>, size: Size, horizon: f64, foot: f64) -> Self {
        let style = &context.theme.map;
        let seed =
            context.scenario.title.bytes().fold(style.seed, |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte));
        let land = super::land(context).map(|(_, land)| land);
        Self { brush: Brush::new(context, 1.0), look: &style.cover_art, land, seed: seed >> 8, size, horizon, foot }
    }

    fn hosts(&self) -> Vec<ArmyFigures> {
        let sides = 0..self.brush.context.scenario.sides.len().min(2);
        sides.map(|side| ArmyFigures::new(self.brush.context, SideId(side as u8))).collect()
    }

    /// Fills a shape, and outlines it in a theme of lines.
    fn shape(&self, frame: &mut Frame, shape: impl Shape, color: Color) {
        frame.paint(shape, Some(color), self.look.line.map(|line| Pen::new(line, 0.22).round()));
    }

    /// A line across the picture, at the height that `y` gives for each x.
    fn skyline(&self, y: impl Fn(f64) -> f64) -> Vec<Point> {
        (-1..=161).map(|step| f64::from(step) * self.size.width / 160.0).map(|x| Point::new(x, y(x))).collect()
    }

    /// Everything under a skyline, down to `bottom`.
    fn under(skyline: &[Point], bottom: f64) -> BezPath {
        let corners = [skyline[skyline.len() - 1], skyline[0]].map(|end| Point::new(end.x, bottom));
        polygon(skyline.iter().copied().chain(corners))
    }

    /// How far across the picture the hills part for the sun.
    fn valley(&self) -> f64 {
        [0.5, 0.3, 0.7][Chance::at(self.seed, 0, 1).pick(3)]
    }

    /// The sun, a few bars of cloud, and three ranges of hills, all within `high` of the horizon.
    fn distance(&self, frame: &mut Frame, high: f64) {
        let (look, width) = (self.look, self.size.width);
        let relief = if self.land.is_some_and(|land| land.has_terrain("mountain")) { 1.0 } else { 0.66 };
        let radius = (0.36 * high).min(0.16 * width);
        let sun = Point::new(self.valley() * width, self.horizon - (0.18 + 0.34 * relief) * high);
        self.shape(frame, Circle::new(sun, radius), look.sun);
        let mut chance = Chance::at(self.seed, 1, 1);
        for (side, y) in [(-1.0, -0.46), (-1.0, -0.24), (1.0, 0.0)] {
            let x = side * (self.valley() - 0.51).signum() * -(0.9 + 0.7 * chance.unit());
            let (y, length) = (y + 0.05 * chance.signed(), 1.1 + 0.9 * chance.unit());
            let bar = Rect::from_center_size(sun + Vec2::new(x, y) * radius, (length * radius, 0.11 * radius));
            let bar = bar.intersect(self.size.to_rect().inset(-0.02 * width));
            self.shape(frame, RoundedRect::from_rect(bar, bar.height()), look.glow.mix(Color::WHITE, 0.35));
        }
        for (index, (nearness, height)) in [(0.36, 0.86), (0.64, 0.56), (1.0, 0.3)].into_iter().enumerate() {
            self.range(frame, index as u64, look.glow.mix(look.hills, nearness), height * high * relief, relief);
        }
    }

    /// A range of hills that parts for the sun, with mist at its foot and shade on the right of each top.
    fn range(&self, frame: &mut Frame, index: u64, color: Color, height: f64, rugged: f64) {
        let (width, seed) = (self.size.width, self.seed + 7 * index);
        let rise = |x: f64| {
            let octave = |octave: u64, wave: f64| noise(seed + octave, Point::new(x, 0.0), wave * width);
            let ridge = 1.0 - (octave(0, 0.2).powi(2) + 0.02 * (1.0 - rugged)).sqrt();
            let valley = 0.3 + 0.7 * (2.4 * (x / width - self.valley()).abs()).min(1.0);
            valley * (0.3 + 0.56 * ridge * ridge + rugged * (0.1 * octave(1, 0.06) + 0.035 * octave(2, 0.018)) + 0.08)
        };
        let skyline = self.skyline(|x| self.horizon - height * rise(x));
        let (outline, depths) = (Self::under(&skyline, self.horizon + 2.0), self.horizon - 0.75 * height..self.horizon);
        let mut shades = BezPath::new();
        let highest = |&at: &usize| skyline[at - 7..=at + 7].iter().all(|other| other.y >= skyline[at].y);
        for top in (7..skyline.len() - 7).filter(highest) {
            let (from, fall) = (skyline[top], self.horizon - skyline[top].y);
            let spur = (0..=12).map(|step| f64::from(step) / 12.0).map(|down| {
                let sway = noise(seed + 3, Point::new(from.x, 40.0 * down), 7.0);
                from + Vec2::new((0.22 * down + 0.2 * sway * down.sqrt()) * fall, down * fall)
            });
            let saddle = (top + 4..skyline.len() - 4).find(|&at| skyline[at + 4].y < skyline[at].y);
            let slope = &skyline[top..=saddle.unwrap_or(skyline.len() - 1)];
            let end = Point::new(slope[slope.len() - 1].x + 0.35 * fall, self.horizon);
            shades.extend(polygon(spur.chain([end]).chain(slope.iter().rev().copied())));
        }
        let (mist, mut hills, mut shaded) = (self.look.glow.mix(color, 0.16), Frame::default(), Frame::default());
        fade(&mut hills, outline.bounding_box(), depths.clone(), [color, mist]);
        match self.look.line {
            Some(line) => {
                shaded.stroke(hatching(outline.bounding_box(), 1.5 - 0.3 * index as f64), Pen::new(line, 0.11))
            }
            None => fade(&mut shaded, outline.bounding_box(), depths, [color.mix(self.look.bank, 0.16), mist]),
        }
        hills.items.extend(shaded.clipped(shades).items);
        frame.items.extend(hills.clipped(&outline).items);
        if let Some(line) = self.look.line {
            frame.stroke(Course::open(skyline).path(), Pen::new(line, 0.22).round());
        }
    }

    /// The height at which something stands, `near` of the way from the horizon to the foot.
    fn level(&self, near: f64) -> f64 {
        self.horizon + near * (self.foot - self.horizon)
    }

    /// The middle and the width of the river or road that parts the armies, `near` of the way to the foot.
    fn divide(&self, near: f64) -> (f64, f64) {
        let (width, bend) = (self.size.width, (9.0 * near.max(0.0).sqrt() + (self.seed % 63) as f64 / 10.0).sin());
        (width * (0.5 + bend * (0.02 + 0.045 * near)), width * (0.008 + 0.13 * near))
    }

    /// Everything from the horizon down.
    fn plain(&self, frame: &mut Frame) {
        let (look, width, bottom) = (self.look, self.size.width, self.size.height + 1.0);
        let ground = |near: f64| look.glow.mix(look.plain, (0.3 + 1.4 * near).min(1.0));
        let swell = |near: f64, x: f64| {
            self.level(near)
                + 0.028 * width * near.sqrt() * noise(self.seed + 40, Point::new(x, 900.0 * near), 0.3 * width)
        };
        for near in [0.0, 0.06, RANKS[0].0, RANKS[1].0, RANKS[2].0] {
            let fold = self.skyline(|x| swell(near, x) - 0.07 * near * (self.foot - self.horizon));
            self.shape(frame, Self::under(&fold, bottom), ground(near));
        }
        self.river(frame);
        self.scenery(frame);
        let hosts = self.hosts();
        for (near, height) in RANKS {
            let stance = host::RankStyle { height: height * width, haze: 0.72 - 0.72 * near, ground: ground(near) };
            let (middle, broad) = self.divide(near);
            let front = |host: &ArmyFigures| if host.is_left() { middle } else { width - middle } - broad;
            hosts.iter().for_each(|host| host.rank(frame, self, stance, front(host), |x| swell(near, x)));
        }
        let crest = |x: f64| self.foot - 0.045 * width * (1.0 - (std::f64::consts::PI * x / width).sin());
        let stance = host::RankStyle { height: FOREMOST * width, haze: 0.0, ground: look.plain };
        hosts.iter().for_each(|host| host.vanguard(frame, self, stance, 0.485 * width, |x| crest(x) + 0.5));
        let mut bank = self.skyline(|x| crest(x) + 0.002 * width * noise(self.seed, Point::new(x, 0.0), 0.02 * width));
        bank[0].x -= 1.0;
        self.shape(frame, Self::under(&bank, bottom), look.bank);
        frame.fill(self.grass(crest), look.line.unwrap_or(look.bank));
    }

    fn river(&self, frame: &mut Frame) {
        let wet = self.land.is_none_or(|land| !land.waters.is_empty() || land.has_water());
        let bank = |side: f64| {
            (0..=128).map(move |step| (f64::from(step) / 120.0).powi(2)).map(move |near| {
                let (middle, broad) = self.divide(near);
                let bays = 1.0 + 0.3 * noise(self.seed + 50, Point::new(40.0 * side, 14.0 * near.sqrt()), 1.0);
                Point::new(middle + side * bays * broad / 2.0, self.level(near))
            })
        };
        let color = if wet { self.look.water } else { self.look.glow };
        self.shape(frame, polygon(bank(-1.0).chain(bank(1.0).rev())), color);
        let mut glints = BezPath::new();
        for step in (6..24).filter(|_| wet) {
            let mut chance = Chance::at(self.seed, step.into(), 0);
            let near = ((f64::from(step) + 0.8 * chance.unit()) / 24.0).powi(2);
            let (middle, broad) = self.divide(near);
            let (hump, humps) = (0.085 * broad, 2 + chance.pick(3));
            let mut at = Point::new(middle + broad * (0.52 * chance.unit() - 0.42), self.level(near));
            glints.move_to(at);
            for _ in 0..humps {
                glints.quad_to(at + Vec2::new(0.5, 0.45) * hump, at + Vec2::new(hump, 0.0));
                at.x += hump;
            }
        }
        frame.stroke(glints, Pen::new(self.look.line.unwrap_or(self.look.glow), 0.25).round());
    }

    /// Trees along the horizon, and the map's own buildings among them.
    fn scenery(&self, frame: &mut Frame) {
        let width = self.size.width;
        let mut buildings: Vec<&GlyphStamp> = Vec::new();
        for stamp in self.land.iter().flat_map(|land| &land.landmarks).map(|placed| &placed.stamp) {
            if stamp.upright && buildings.iter().all(|known| known.glyph.name != stamp.glyph.name) {
                buildings.push(stamp);
            }
        }
        let mist = if self.look.line.is_some() { 0.0 } else { 0.36 };
        let (far, near) = (self.brush.hazy(self.look.glow, mist), self.brush.hazy(self.look.glow, 0.5 * mist));
        let plots = [(0.27, 0.09), (0.72, 0.075), (0.87, 0.045), (0.1, 0.045)];
        let trees = self.look.trees.iter().map(|glyph| far.glyph(glyph, 0.022 * width, self.look.hills));
        let trees: Vec<_> = trees.collect();
        for (row, near) in [(0, 0.02), (1, 0.05)] {
            for step in 0..70 {
                let mut chance = Chance::at(self.seed + 60, step, row);
                let (x, grown) = ((step as f64 + chance.unit()) * width / 70.0, 1.0 + 0.5 * chance.unit() + 6.0 * near);
                let wooded = noise(self.seed + 61, Point::new(x, row as f64 * 9.0), 0.07 * width) > 0.1;
                let built = plots.iter().take(buildings.len()).any(|(at, size)| (x / width - at).abs() < 0.55 * size);
                if wooded && !built && (x - self.divide(near).0).abs() > 0.05 * width {
                    let at = Vec2::new(x, self.level(near) - 0.01 * width * grown);
                    frame.symbol(Affine::translate(at) * Affine::scale(grown), &trees[chance.pick(trees.len())]);
                }
            }
        }
        for (stamp, (x, size)) in buildings.into_iter().zip(plots) {
            let at = Vec2::new(x * width, self.level(0.075) - 0.42 * size * width);
            frame.symbol(Affine::translate(at), &near.glyph(&stamp.glyph, size * width, stamp.color));
        }
    }

    /// Blades along the top of the bank.
    fn grass(&self, crest: impl Fn(f64) -> f64) -> BezPath {
        let (width, mut blades) = (self.size.width, BezPath::new());
        for step in 0..240 {
            let mut chance = Chance::at(self.seed + 80, step, 0);
            let x = (step as f64 + chance.unit()) * width / 240.0;
            let tall = width * 0.022 * (noise(self.seed + 81, Point::new(x, 0.0), 0.025 * width) + 0.3 * chance.unit());
            if tall > 0.004 * width {
                let (root, lean) = (Point::new(x, crest(x) + 0.4), (0.6 * chance.signed() + 0.15) * tall);
                let half = Vec2::new(0.0013 * width, 0.0);
                blades.move_to(root - half);
                blades.quad_to(root + Vec2::new(0.0, -0.7 * tall) - half, root + Vec2::new(lean, -tall));
                blades.quad_to(root + Vec2::new(0.0, -0.6 * tall) + half, root + half);
            }
        }
        blades
    }
}

/// Fills `area` with one colour above `heights`, another below, and steps between them.
fn fade(frame: &mut Frame, area: Rect, heights: Range<f64>, [top, bottom]: [Color; 2]) {
    frame.fill(area, top);
    for share in (1..=STEPS).filter(|_| top != bottom).map(|step| f64::from(step) / f64::from(STEPS)) {
        let [y0, y1] =
            [share, share + 2.0 / f64::from(STEPS)].map(|at| heights.start + at * (heights.end - heights.start));
        frame
            .fill(Rect { y0, y1: if share < 1.0 { y1.min(area.y1) } else { area.y1 }, ..area }, top.mix(bottom, share));
    }
}

/// Slanting lines over `area`, `every` apart.
fn hatching(area: Rect, every: f64) -> BezPath {
    let mut lines = BezPath::new();
    for x in (0..).map(|line| area.x0 - area.height() + f64::from(line) * every).take_while(|&x| x < area.x1) {
        lines.move_to((x, area.y0));
        lines.line_to((x + 0.7 * area.height(), area.y1));
    }
    lines
}
