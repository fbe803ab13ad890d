//! Turns a theme's strokes, glyphs and letterings into items, for one scale of drawing.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Affine, BezPath, PathEl, Point, Vec2};

use super::curve::{Chance, Course, drift, right, snap, snap_roughly, unit};
use super::land::PlacedStamp;
use super::room::{Capsule, Occupancy, what};
use crate::base::{Color, Mm};
use crate::canvas::{Frame, Line, Pen, TextStyle};
use crate::draw::{DrawContext, piece};
use crate::model::theme::map::{GlyphColor, GlyphPart, GlyphPicture, MapGlyph, MapLettering, MapStyle, Stroke};

/// The thinnest line that a press holds, with a little in hand for rounding.
const HAIR: f64 = 0.102;
/// The smallest type, likewise.
const SMALLEST: Mm = Mm::pt(5.02);

/// Draws at one scale.
pub struct Brush<'a> {
    /// The scenario, theme and fonts.
    pub context: &'a DrawContext<'a>,
    /// Its map theme.
    pub style: &'a MapStyle,
    /// Millimetres on paper to one unit drawn.
    pub scale: f64,
    /// What every colour is faded towards, and how far.
    fade: (Color, f64),
    glyphs: RefCell<BTreeMap<(String, Color, u64), Arc<Frame>>>,
}

impl<'a> Brush<'a> {
    /// A brush for a drawing that is printed at `scale`.
    pub fn new(context: &'a DrawContext<'a>, scale: f64) -> Self {
        Self { context, style: &context.theme.map, scale, fade: (Color::WHITE, 0.0), glyphs: RefCell::default() }
    }

    /// A brush for the land off the board.
    pub fn faded(&self) -> Self {
        self.hazy(self.style.paper, self.style.fade)
    }

    /// A brush for what is far off, whose colours are `share` of the way to `haze`.
    pub fn hazy(&self, haze: Color, share: f64) -> Self {
        Self { fade: (haze, share), ..Self::new(self.context, self.scale) }
    }

    /// A colour as this brush lays it.
    pub fn color(&self, color: Color) -> Color {
        color.mix(self.fade.0, self.fade.1)
    }

    /// A round pen. One too thin to print is made wider and paler.
    pub fn pen(&self, color: Color, width: f64) -> Pen {
        let least = HAIR / self.scale;
        let paler = (1.0 - width / least).clamp(0.0, 1.0) * 0.6;
        let color = if color == Color::BLACK { color } else { color.mix(self.style.ground, paler) };
        Pen::new(self.color(color), width.max(least)).round()
    }

    /// The style of a lettering, at a size that can be read.
    pub fn text_style(&self, lettering: &MapLettering) -> TextStyle {
        TextStyle {
            bold: lettering.bold,
            italic: lettering.italic,
            size: Mm(lettering.size.max(self.smallest())),
            color: lettering.color,
            tracking: lettering.tracking,
            ..TextStyle::new(lettering.font, 0.0)
        }
    }

    /// The smallest em that can be read.
    pub fn smallest(&self) -> f64 {
        SMALLEST.0 / self.scale
    }

    /// Text in the case that a lettering asks for.
    pub fn cased(&self, text: &str, lettering: &MapLettering) -> String {
        if lettering.capitals { self.context.fonts.language.upper(text) } else { text.to_owned() }
    }

    /// One line in a lettering.
    pub fn line(&self, text: &str, lettering: &MapLettering) -> Line {
        self.context.fonts.shape(&self.cased(text, lettering), &self.text_style(lettering))
    }

    /// Text broken into lines no wider than `width`.
    pub fn wrap(&self, text: &str, lettering: &MapLettering, width: f64) -> Vec<Line> {
        self.context.fonts.wrap(&self.cased(text, lettering), &self.text_style(lettering), width)
    }

    /// A glyph `size` wide about the origin. It may be placed larger, but not smaller.
    pub fn glyph(&self, glyph: &MapGlyph, size: f64, current: Color) -> Arc<Frame> {
        let key = (glyph.name.clone(), current, size.to_bits());
        let draw = || {
            let mut frame = Frame::new((size, size));
            match &glyph.picture {
                GlyphPicture::Parts(parts) => {
                    let seed = glyph.name.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(31) ^ u64::from(byte));
                    parts.iter().for_each(|part| self.part(&mut frame, part, size / 100.0, current, seed));
                }
                GlyphPicture::File(span) => {
                    if let Some(art) = piece::art(self.context, &glyph.name, current, Some(span)) {
                        let fit = Affine::scale(size / art.size.max_side().max(1e-6));
                        frame.symbol(fit * Affine::translate(art.size.to_vec2() / -2.0), &art);
                    }
                }
            }
            Arc::new(frame)
        };
        Arc::clone(self.glyphs.borrow_mut().entry(key).or_insert_with(draw))
    }

    /// Draws a glyph in its place.
    pub fn stamp(&self, frame: &mut Frame, placed: &PlacedStamp) {
        let stamp = &placed.stamp;
        frame.symbol(facing(placed.at, placed.heading), &self.glyph(&stamp.glyph, stamp.size, stamp.color));
    }

    fn part(&self, frame: &mut Frame, part: &GlyphPart, factor: f64, current: Color, seed: u64) {
        let color = |paint: GlyphColor| match paint {
            GlyphColor::Fixed(color) => color,
            GlyphColor::Current => current,
        };
        let mut path = part.path.clone();
        if part.rough > 0.0 {
            let shake = |point: Point| {
                drift(seed, point, 34.0) + drift(seed, point, 13.0) * 0.4 + drift(seed, point, 5.0) * 0.14
            };
            path = BezPath::new();
            for course in flattened(&part.path, 5.0) {
                course.moved(|_, point| point + shake(point) * part.rough).thinned(0.2).trace_straight(&mut path);
            }
        }
        let shrink = Affine::scale(factor);
        let pen = part.line.map(|line| self.pen(color(line), part.width * factor));
        if part.fill.is_some() || pen.is_some() {
            frame.paint(shrink * &path, part.fill.map(|fill| self.color(color(fill))), pen);
        }
        if let Some(ink) = part.brush {
            let (mut bands, width) = (BezPath::new(), part.width.max(HAIR / self.scale / factor));
            for mut course in flattened(&path, 9.0) {
                if std::mem::take(&mut course.closed) {
                    course.points.push(course.points[0]);
                }
                // The brush lands, presses early, and lifts slowly.
                let last = (course.points.len() - 1) as f64;
                let pressure =
                    |index: usize| 0.2 + 0.8 * ((index as f64 / last).powf(0.65) * std::f64::consts::PI).sin();
                course.band(|index| width * pressure(index)).thinned(0.15).trace_straight(&mut bands);
            }
            frame.fill(shrink * bands, self.pen(color(ink), part.width * factor).color);
        }
    }

    /// Draws a stroke along lines. Ticks and glyphs keep off text and whatever of `avoid` is in `room`;
    /// a line breaks for text if `avoid` holds numbers.
    pub fn stroke(&self, frame: &mut Frame, courses: &[&Course], stroke: &Stroke, room: &Occupancy, avoid: u16) {
        let mut path = BezPath::new();
        let sides: &[f64] = if stroke.mirror { &[1.0, -1.0] } else { &[1.0] };
        for (course, &side) in courses.iter().flat_map(|course| sides.iter().map(move |side| (course, side))) {
            let course = super::region::inset(course, stroke.inset * side, 0.0, 0);
            if stroke.ticks.is_none() && stroke.glyph.is_none() {
                if avoid & what::NUMBER == 0 {
                    course.trace(&mut path)
                } else {
                    path.extend(broken(&course, room))
                }
                continue;
            }
            let corners =
                || (0..course.points.len()).map(|index| (course.points[index], course.heading(index))).collect();
            // On a small figure ticks would run together.
            let stations: Vec<_> =
                stroke.every.map_or_else(corners, |every| course.stations(every.max(0.4 / self.scale)));
            for (at, heading) in stations {
                let mut chance = Chance::near(self.style.seed, at);
                let length = stroke.ticks.unwrap_or(0.0) * (1.0 - stroke.jitter * chance.unit());
                let tip =
                    at - unit(right(heading) + heading * (0.2 * stroke.jitter * chance.signed())) * (length * side);
                if !room.is_free(&Capsule { from: at, to: tip, radius: 0.1 }, avoid | what::NAME | what::NUMBER) {
                    continue;
                }
                if let Some(glyph) = &stroke.glyph {
                    frame.symbol(
                        facing(snap(at), snap((heading * side).to_point()).to_vec2()),
                        &self.glyph(glyph, stroke.width.abs(), stroke.color),
                    );
                } else {
                    let half = heading * (stroke.width.max(1.5 * HAIR / self.scale) / 2.0);
                    path.extend(polygon([at - half, at + half, tip]));
                }
            }
        }
        match stroke.ticks {
            _ if path.is_empty() => {}
            Some(_) => frame.fill(path, self.color(stroke.color)),
            None if stroke.dash.is_empty() => frame.stroke(path, self.pen(stroke.color, stroke.width)),
            None => {
                let pen = self.pen(stroke.color, stroke.width);
                frame.stroke(path, Pen::new(pen.color, pen.width).dashed(&stroke.dash));
            }
        }
    }
}

/// A line that breaks for names and numbers, as a contour does.
pub fn broken(course: &Course, room: &Occupancy) -> BezPath {
    let mut path = BezPath::new();
    let clear = |point: Point| room.is_free(&Capsule::disc(point, 0.25), what::NAME | what::NUMBER);
    course.stretches(clear).iter().for_each(|stretch| stretch.trace(&mut path));
    path
}

/// Moves the origin to `at`, and turns the x axis to `heading`.
pub fn facing(at: Point, heading: Vec2) -> Affine {
    Affine::new([heading.x, heading.y, -heading.y, heading.x, at.x, at.y])
}

/// A small glyph's place, in few digits. It is never made smaller.
pub fn roughly(at: Point, turn: f64, grown: f64) -> Affine {
    let heading = (Vec2::from_angle(turn) * (grown * 50.0)).expand() / 50.0;
    facing(snap_roughly(at), heading)
}

/// Sets a line with the middle of its capitals at `centre`.
pub fn centred(frame: &mut Frame, centre: Point, line: &Line) {
    frame.text(centre + Vec2::new(-line.width / 2.0, line.cap_height / 2.0), line);
}

/// A closed path through corners.
pub fn polygon(corners: impl IntoIterator<Item = impl Into<Point>>) -> BezPath {
    Course { points: corners.into_iter().map(Into::into).collect(), closed: true, angular: true }.path()
}

/// Each subpath as three or more points, no more than `step` apart.
fn flattened(path: &BezPath, step: f64) -> Vec<Course> {
    let mut courses: Vec<Course> = Vec::new();
    kurbo::flatten(path, 0.5, |element| match (element, courses.last_mut()) {
        (PathEl::MoveTo(point), _) => courses.push(Course::open(vec![point])),
        (PathEl::LineTo(to), Some(course)) => {
            let from = course.points[course.points.len() - 1];
            let pieces = (from.distance(to) / step).ceil().max(if course.points.len() == 1 { 2.0 } else { 1.0 });
            course.points.extend((1..=pieces as usize).map(|piece| from.lerp(to, piece as f64 / pieces)));
        }
        (PathEl::ClosePath, Some(course)) => course.closed = true,
        _ => {}
    });
    courses.retain(|course| course.points.len() > 2);
    courses
}
