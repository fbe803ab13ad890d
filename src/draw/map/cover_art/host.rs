//! One side's army in a picture: its counters' own figures, under flags with its crests.
//!
//! The first side stands on the left and faces right; the second is its mirror image.

use kurbo::{Affine, BezPath, Circle, Line, Point, Rect, Vec2};

use super::landscape::Landscape;
use crate::base::Color;
use crate::canvas::{Frame, Group, Item, Pen};
use crate::draw::map::brush::polygon;
use crate::draw::map::curve::Chance;
use crate::draw::{DrawContext, piece};
use crate::model::SideId;
use crate::parts::{CounterFace, Look};

/// How one rank is drawn.
#[derive(Clone, Copy)]
pub struct RankStyle {
    /// A soldier's height.
    pub height: f64,
    /// How far its colours fade into the ground, from 0 to 1.
    pub haze: f64,
    /// What it stands against.
    pub ground: Color,
}

pub struct ArmyFigures {
    side: SideId,
    color: Color,
    troops: piece::Troops,
    /// The side's own first, and then its contingents'.
    crests: Vec<String>,
    /// Counters with different symbols, for an army that has no figures.
    counters: Vec<CounterFace>,
}

impl ArmyFigures {
    pub fn new(context: &DrawContext<'_>, side: SideId) -> Self {
        let scenario = context.scenario;
        let (mut crests, mut counters) = (Vec::from_iter(scenario.side(side).crest.clone()), Vec::new());
        for unit in scenario.roster.units.iter().filter(|unit| unit.side == Some(side)).take(200) {
            let crest = unit.contingent.and_then(|index| scenario.roster.contingents[index].crest.clone());
            crests.extend(crest.filter(|crest| !crests.contains(crest)));
            let face = CounterFace::unit(scenario, unit, Look::Full);
            if counters.iter().all(|other: &CounterFace| other.fields.get("symbol") != face.fields.get("symbol")) {
                counters.push(face);
            }
        }
        Self { side, color: scenario.side(side).color, troops: piece::troops(context, side), crests, counters }
    }

    pub fn is_left(&self) -> bool {
        self.side.index() == 0
    }

    /// From a distance out from this side's own edge to an x.
    fn x(&self, landscape: &Landscape<'_>, out: f64) -> f64 {
        if self.is_left() { out } else { landscape.size.width - out }
    }

    /// Puts a drawing's origin on the ground, turned towards the enemy.
    fn stand(&self, at: Point) -> Affine {
        Affine::translate(at.to_vec2()) * Affine::scale_non_uniform(if self.is_left() { 1.0 } else { -1.0 }, 1.0)
    }

    /// Companies in line, from this side's edge out to `front`, each under a flag.
    pub fn rank(
        &self,
        frame: &mut Frame,
        landscape: &Landscape<'_>,
        stance: RankStyle,
        front: f64,
        ground: impl Fn(f64) -> f64,
    ) {
        let (height, foot) = (stance.height, &self.troops.foot);
        let mut chance = Chance::at(landscape.seed, self.side.index() as i64, height as i64);
        let (mut out, mut company) = (front - 0.8 * height, chance.pick(3));
        let place = |out: f64| Point::new(self.x(landscape, out), ground(self.x(landscape, out)));
        while out > -height {
            let (count, pitch) = (3 + chance.pick(3), 0.52 * height);
            self.flag(frame, landscape, stance, place(out - 1.6 * pitch), 1.75 * height, company);
            let riders = self.troops.mounted.first().filter(|_| company % 4 == 3);
            let engine = self.troops.engines.first().filter(|_| company % 4 == 1);
            if let Some(name) = riders.or(foot.get(company % foot.len().max(1))) {
                let (grown, pitch) = if riders.is_some() { (1.2, 2.2 * pitch) } else { (1.0, pitch) };
                for file in (0..count).rev() {
                    let stance = RankStyle { height: height * (grown + 0.04 * chance.signed()), ..stance };
                    self.figure(frame, landscape, stance, name, place(out - file as f64 * pitch));
                }
                out -= count as f64 * pitch + 0.5 * height;
            } else {
                out -= 2.0 * count as f64 * pitch;
            }
            if let Some(name) = engine {
                self.figure(frame, landscape, RankStyle { height: 0.9 * height, ..stance }, name, place(out));
                out -= 1.3 * height;
            }
            company += 1;
        }
    }

    /// A few soldiers, a rider and the side's own flags, reaching out to `front`; or else two of its counters.
    pub fn vanguard(
        &self,
        frame: &mut Frame,
        landscape: &Landscape<'_>,
        stance: RankStyle,
        front: f64,
        ground: impl Fn(f64) -> f64,
    ) {
        let (height, foot) = (stance.height, &self.troops.foot);
        let place = |back: f64| {
            let x = self.x(landscape, front - back * height);
            Point::new(x, ground(x))
        };
        let room = front / height;
        for (index, back) in [2.12, 3.3].into_iter().enumerate().filter(|(_, back)| *back < room - 0.1) {
            self.flag(frame, landscape, stance, place(back), (1.85 - 0.12 * index as f64) * height, index);
        }
        if foot.is_empty() {
            for (index, face) in self.counters.iter().take(2).enumerate().rev() {
                let counter = piece::cut_counter(landscape.brush.context, face, 0.74 * height / face.size.0);
                let at = place(0.66 + 0.8 * index as f64) + Vec2::new(0.0, -0.52 * height);
                let turn = Affine::rotate([0.09, -0.07][(index + self.side.index()) % 2]);
                let place = Affine::translate(at.to_vec2()) * turn * Affine::translate(counter.size.to_vec2() / -2.0);
                frame.items.push(Item::Group(Group::new(place, counter.items)));
            }
            return;
        }
        for (name, back) in self.troops.leader.as_ref().map(|name| (name, 1.95)).into_iter().filter(|_| room > 2.2) {
            self.figure(frame, landscape, RankStyle { height: 1.22 * height, ..stance }, name, place(back));
        }
        let files = [(0.66, 0), (1.1, 1), (2.8, 0), (3.25, 0), (3.7, 2)];
        for (back, kind) in files.into_iter().rev().filter(|(back, _)| *back < room - 0.4) {
            self.figure(frame, landscape, stance, &foot[kind % foot.len()], place(back));
        }
    }

    /// The colour of soldiers and poles: the side's own, dark enough to stand out.
    fn ink(&self, landscape: &Landscape<'_>, stance: RankStyle) -> Color {
        let mut shades = (0..=10).map(|step| self.color.mix(landscape.look.bank, f64::from(step) / 10.0));
        let dark = shades.find(|shade| shade.contrast(landscape.look.plain) >= 4.6).unwrap_or(landscape.look.bank);
        landscape.look.line.unwrap_or(dark.mix(stance.ground, stance.haze))
    }

    fn figure(&self, frame: &mut Frame, landscape: &Landscape<'_>, stance: RankStyle, name: &str, at: Point) {
        let Some(art) = piece::silhouette(landscape.brush.context, name, self.ink(landscape, stance), stance.ground)
        else {
            return;
        };
        let feet = Affine::translate((-art.size.width / 2.0, -0.97 * art.size.height));
        let place = self.stand(at) * Affine::scale(stance.height / art.size.height.max(1e-6)) * feet;
        // A fine line of the ground's colour parts a large figure from those behind it.
        let rim = piece::silhouette(landscape.brush.context, name, stance.ground, stance.ground);
        for (rim, turn) in rim.iter().filter(|_| stance.haze == 0.0).flat_map(|rim| (0..8).map(move |turn| (rim, turn)))
        {
            let aside = Vec2::from_angle(f64::from(turn) * std::f64::consts::FRAC_PI_4) * (0.011 * stance.height);
            frame.symbol(Affine::translate(aside) * place, rim);
        }
        frame.symbol(place, &art);
    }

    /// A flag on a pole `tall` high, with one of the crests.
    fn flag(
        &self,
        frame: &mut Frame,
        landscape: &Landscape<'_>,
        stance: RankStyle,
        at: Point,
        tall: f64,
        which: usize,
    ) {
        let cloth = match landscape.look.line {
            Some(line) => landscape.brush.context.side_tone(self.color).unwrap_or(line),
            None => self.color.mix(stance.ground, 0.7 * stance.haze),
        };
        let (ink, mut flag) = (self.ink(landscape, stance), Frame::default());
        let (outline, emblem) = if self.troops.upright_flags { upright() } else { flying() };
        let pole = Pen::new(ink, (0.013f64).max(0.15 / tall)).round();
        flag.paint(outline, Some(cloth), Some(Pen::new(ink, (0.004f64).max(0.11 / tall))));
        flag.stroke(Line::new((0.0, 0.0), (0.0, -1.0)), pole.clone());
        if self.troops.upright_flags {
            flag.stroke(Line::new((0.02, -0.96), (-0.2, -0.96)), Pen { width: 0.8 * pole.width, ..pole });
        }
        flag.fill(Circle::new((0.0, -1.0), 0.014), ink);
        let place = self.stand(at) * Affine::rotate(0.05) * Affine::scale(tall);
        frame.items.push(Item::Group(Group::new(place, flag.items)));

        // A crest is never mirrored.
        let (area, device) = (place.transform_rect_bbox(emblem), cloth.mix(cloth.ink(), 0.9));
        let device = if landscape.look.line.is_some() { cloth.ink() } else { device };
        let crest = self.crests.get(which % self.crests.len().max(1)).filter(|_| area.width() > 2.5);
        match crest.and_then(|crest| piece::silhouette(landscape.brush.context, crest, device, cloth)) {
            Some(art) => {
                let fit = Affine::scale(area.width() / art.size.max_side().max(1e-6));
                let centre = Affine::translate(area.center().to_vec2());
                frame.symbol(centre * fit * Affine::translate(art.size.to_vec2() / -2.0), &art);
            }
            None if self.crests.is_empty() => {}
            None => frame.fill(Circle::new(area.center(), 0.36 * area.width()), device),
        }
    }
}

/// The cloth of a flag that hangs down a pole of height 1, and the place of its crest.
fn upright() -> (BezPath, Rect) {
    let mut cloth = polygon([(-0.012, -0.36), (-0.012, -0.95), (-0.195, -0.95)]);
    cloth.pop();
    cloth.curve_to((-0.19, -0.75), (-0.235, -0.6), (-0.215, -0.385));
    cloth.quad_to((-0.12, -0.35), (-0.012, -0.36));
    cloth.close_path();
    (cloth, Rect::from_center_size((-0.105, -0.83), (0.135, 0.135)))
}

/// The same for a flag that streams from its pole, with a swallow's tail.
fn flying() -> (BezPath, Rect) {
    let mut cloth = BezPath::new();
    cloth.move_to((0.0, -0.97));
    cloth.curve_to((0.14, -1.01), (0.26, -0.91), (0.44, -0.95));
    cloth.quad_to((0.39, -0.88), (0.33, -0.83));
    cloth.quad_to((0.38, -0.76), (0.43, -0.72));
    cloth.curve_to((0.26, -0.67), (0.14, -0.76), (0.0, -0.72));
    cloth.close_path();
    (cloth, Rect::from_center_size((0.15, -0.85), (0.17, 0.17)))
}
