//! Finds each name a place where it touches no other name and no mark, and sets it there.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};

use super::brush::{Brush, facing};
use super::curve::{Course, right, unit};
use super::land::{HEX, Land, Way};
use super::names::{Aim, Name};
use super::room::{Capsule, Occupancy, what};
use super::sieve::NameSieve;
use super::towns::NearbyTowns;
use crate::base::{Color, Dir, Mm};
use crate::canvas::{Frame, Glyph, Item, Line, Run, TextStyle};

/// How far a halo reaches, in ems.
const HALO: f64 = 0.11;
/// The cost of lying across the line round an objective.
const ON_OUTLINE: f64 = 60.0;

/// The places round a point that are `open` to a block of this size, each with what is wrong with it, best first.
fn around(size: Size, stride: f64, open: impl Fn(Vec2) -> bool) -> Vec<(f64, Vec2)> {
    let place = |by: Vec2| {
        // What matters most is the gap between the point and the nearest letter.
        let gap = Vec2::new((by.x.abs() - 0.4 * size.width).max(0.0), (by.y.abs() - 0.5 * size.height).max(0.0));
        let far = gap.hypot2().sqrt() / stride;
        (far + 0.05 * far * far + (0.3 * by.x.abs() + 0.2 * by.y.abs()) / stride, by)
    };
    let mut places = Vec::new();
    for y in -20..21 {
        for x in -14..15 {
            let by = Vec2::new(f64::from(x) * 2.0 * stride, f64::from(y) * 1.1 * stride);
            if open(by) {
                places.push(place(by));
            }
        }
    }
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    places
}

/// Sets names on one drawing.
pub struct LabelSetter<'a> {
    brush: &'a Brush<'a>,
    room: &'a mut Occupancy,
    land: &'a Land,
    /// Whether an author's painting hides the land's colours.
    painted: bool,
    /// No name reaches outside this.
    window: Rect,
    sieve: NameSieve,
}

/// Lines of a name one over the other, about the origin.
struct LabelLines {
    /// Each line, its em, and the height of its middle.
    lines: Vec<(Line, f64, f64)>,
}

impl LabelLines {
    fn new(lines: Vec<(Line, f64)>) -> Self {
        let mut top = -lines.iter().map(|(_, em)| 1.14 * em).sum::<f64>() / 2.0;
        let mut stack = |(line, em): (Line, f64)| {
            top += 1.14 * em;
            (line, em, top - 0.57 * em)
        };
        Self { lines: lines.into_iter().map(&mut stack).collect() }
    }

    fn size(&self) -> Size {
        let add =
            |size: Size, (line, em, _): &(Line, f64, f64)| Size::new(size.width.max(line.width), size.height + em);
        self.lines.iter().fold(Size::ZERO, add)
    }

    fn bodies(&self, place: Affine) -> impl Iterator<Item = Capsule> + '_ {
        self.lines.iter().flat_map(move |(line, em, y)| bodies(line.width, *em, move |x| place * Point::new(x, *y)))
    }
}

/// Short capsules that cover a line `width` long, whose middle runs through `at(x)` for x about 0.
fn bodies(width: f64, em: f64, at: impl Fn(f64) -> Point) -> impl Iterator<Item = Capsule> {
    let count = (width / (1.5 * em)).ceil().clamp(1.0, 24.0);
    let along = move |piece: usize| at(width * (piece as f64 / count - 0.5));
    (0..count as usize).map(move |piece| Capsule {
        from: along(piece),
        to: along(piece + 1),
        radius: (0.52 + HALO) * em,
    })
}

/// From the start of a line's baseline to its middle.
fn to_middle(line: &Line, em: f64) -> Affine {
    Affine::translate((-line.width / 2.0, 0.28 * em))
}

/// A line with its halo in another colour.
fn haloed(line: &Line, color: Color) -> Line {
    let mut line = line.clone();
    line.runs.iter_mut().filter_map(|(_, run)| run.halo.as_mut()).for_each(|halo| halo.0 = color);
    line
}

/// A gentle bow that a name follows.
#[derive(Clone, Copy)]
struct Bow {
    middle: Point,
    heading: Vec2,
    /// The bow falls away to its right hand by this times the square of the distance along it.
    bend: f64,
}

impl Bow {
    fn at(&self, x: f64) -> Point {
        self.middle + self.heading * x + right(self.heading) * (self.bend * x * x)
    }
}

impl<'a> LabelSetter<'a> {
    /// Sets names on `land` inside `window`, clear of what stands in `room`.
    pub fn new(brush: &'a Brush<'a>, land: &'a Land, room: &'a mut Occupancy, window: Rect, painted: bool) -> Self {
        Self { brush, room, land, painted, window, sieve: NameSieve::new(window, (0.52 + HALO) * brush.smallest()) }
    }

    fn take(&mut self, body: Capsule) {
        self.room.take(body, what::NAME);
        self.sieve.take(body);
    }

    /// Sets a name; `None` if there is no room for it.
    pub fn set(&mut self, name: &Name<'_>) -> Option<Frame> {
        let full = self.brush.text_style(&name.lettering);
        let sized = |share: f64| {
            let size = (full.size.0 * share).max(self.brush.smallest());
            TextStyle { size: Mm(size), halo: Some((self.brush.style.halo, Mm(HALO * size))), ..full }
        };
        let drawn = [1.0, 0.8].into_iter().find_map(|share| match &name.aim {
            Aim::Pinned(at) => self.near(name, &sized(share), *at, true).filter(|_| share == 1.0),
            Aim::Near(at) => self.near(name, &sized(share), *at, false),
            Aim::Along(ways, hint) => self.along(name, &sized(share), ways, *hint),
        });
        let drawn = drawn.or_else(|| match &name.aim {
            Aim::Pinned(at) => self.near(name, &sized(1.0), *at, false),
            Aim::Near(_) => None,
            Aim::Along(ways, hint) => {
                let points = &ways.first()?.course.points;
                let at = Some(hint.unwrap_or(points[points.len() / 2])).filter(|&at| self.window.contains(at))?;
                self.near(name, &sized(1.0), at, false)
            }
        });
        Some(drawn?.named(&format!("label `{}`", name.text)))
    }

    fn is_on_board(&self, bow: &Bow, width: f64) -> bool {
        [-0.45, 0.0, 0.45].into_iter().all(|share| self.land.is_playable(self.land.hex_at(bow.at(share * width))))
    }

    /// A halo that is a paler shade of the ground at a point.
    fn halo(&self, at: Point) -> Color {
        let ground = self.land.look(self.land.hex_at(at)).and_then(|look| look.color()).filter(|_| !self.painted);
        ground.map_or(self.brush.style.halo, |ground| ground.mix(self.brush.style.halo, 0.6))
    }

    /// What a name would hide here, giving up at `limit`; `None` if it may not stand here.
    fn cost(&self, bodies: impl Iterator<Item = Capsule>, limit: f64) -> Option<f64> {
        const WEIGHTS: [(u16, f64); 9] = [
            (what::FRAME, ON_OUTLINE),
            (what::NUMBER, 14.0),
            (what::BUILT, 9.0),
            (what::WALL, 24.0),
            (what::WATER, 7.0),
            (what::ROAD, 14.0),
            (what::SIGHT, 5.0),
            (what::COUNTER, 9.0),
            (what::SET_UP, 9.0),
        ];
        let mut cost = 0.0;
        for body in bodies {
            if !self.window.contains_rect(body.bounds()) {
                return None;
            }
            let met = self.room.meets(&body, u16::MAX);
            cost += WEIGHTS.iter().filter(|(what, _)| met & what != 0).map(|(_, weight)| weight).sum::<f64>();
            // To lie across water is worse than to touch its bank.
            if met & what::WATER != 0 && !self.room.is_free(&Capsule { radius: 0.0, ..body }, what::WATER) {
                cost += 14.0;
            }
            if met & (what::NAME | what::MARK | what::FOLD) != 0 || cost >= limit {
                return None;
            }
        }
        Some(cost)
    }

    fn native(&self, name: &Name<'_>, style: &TextStyle) -> Option<(Line, f64)> {
        let size = (0.82 * style.size.0).max(1.15 * self.brush.smallest());
        let style = TextStyle { size: Mm(size), bold: false, italic: false, tracking: 0.12, ..*style };
        // A small figure has no room for a second script.
        name.native
            .filter(|_| self.brush.scale > 0.5)
            .map(|native| (self.brush.context.fonts.shape(native, &style), size))
    }

    /// The name on one line, and on two if it has a space to break at.
    fn blocks(&self, name: &Name<'_>, style: &TextStyle) -> Vec<LabelLines> {
        let text = self.brush.cased(name.text, &name.lettering);
        let block = |parts: &[&str]| {
            let lines = parts.iter().map(|part| (self.brush.context.fonts.shape(part.trim(), style), style.size.0));
            LabelLines::new(lines.chain(self.native(name, style)).collect())
        };
        if text.contains('\n') {
            return vec![block(&text.lines().collect::<Vec<_>>())];
        }
        let space = text.match_indices(' ').map(|(at, _)| at).min_by_key(|at| at.abs_diff(text.len() / 2));
        let broken = space.filter(|&at| at > 3 && text.len() - at > 3).map(|at| block(&[&text[..at], &text[at..]]));
        std::iter::once(block(&[&text])).chain(broken).collect()
    }

    fn near(&mut self, name: &Name<'_>, style: &TextStyle, aim: Point, pinned: bool) -> Option<Frame> {
        let (blocks, stride) = (self.blocks(name, style), (style.size.0 / 3.5).max(1.0));
        let place = |by: Vec2| Affine::translate(aim.to_vec2() + by) * Affine::rotate(name.angle);
        let (mut best, own) = ((f64::INFINITY, None), self.land.hex_at(aim));
        let differs = |dir| self.land.terrain(self.land.grid.neighbour(own, dir)) != self.land.terrain(own);
        let is_lone = Dir::ALL.into_iter().all(differs);
        let (towns, is_crop) = (
            NearbyTowns::round(self.land, self.brush.context.scenario.board.as_ref(), own),
            !self.window.inflate(HEX, HEX).contains_rect(self.land.bounds()),
        );
        // A figure of part of the map does without a name that it could only put in so bad a place.
        best.0 = if is_crop { ON_OUTLINE } else { best.0 };
        if pinned {
            let inside = blocks[0].bodies(place(Vec2::ZERO)).all(|body| self.window.contains_rect(body.bounds()));
            let clear =
                blocks[0].bodies(place(Vec2::ZERO)).all(|body| self.room.is_free(&body, what::NAME | what::MARK));
            best.1 = (inside && clear).then(|| (&blocks[0], place(Vec2::ZERO)));
        }
        for (index, block) in blocks.iter().enumerate().filter(|_| !pinned) {
            let least = 4.0 * index as f64;
            if least >= best.0 {
                break;
            }
            let spine: Vec<Point> = block.bodies(place(Vec2::ZERO)).flat_map(|body| [body.from, body.to]).collect();
            let middle = spine[spine.len() / 2];
            for (stray, by) in around(block.size(), stride, |by| !self.sieve.stops(middle + by)) {
                let base = stray + least;
                if base >= best.0 {
                    break;
                } else if spine.iter().any(|&point| self.sieve.stops(point + by)) {
                    continue;
                }
                if let Some(cost) = self.cost(block.bodies(place(by)), best.0 - base) {
                    // A name across a river seems to belong to the other bank.
                    let reach = Capsule { from: aim, to: aim + by, radius: 0.1 };
                    let cost = base + cost + if self.room.is_free(&reach, what::WATER) { 0.0 } else { 9.0 };
                    // In a neighbour's wood or field, it hides that and seems to name it.
                    let under = self.land.hex_at(aim + by);
                    let strange = self.land.terrain(own) != self.land.terrain(under);
                    let covers = strange && self.land.look(under).is_some_and(|look| look.color().is_some());
                    let cost = cost + if covers { 5.0 } else { 0.0 };
                    // A place of one hex, such as a village, has no room for both its name and its picture.
                    let hides = is_lone && spine.iter().any(|&point| self.land.hex_at(point + by) == own);
                    let cost = cost + if hides { 25.0 } else { 0.0 };
                    // A figure of part of the map does without a name that the whole map must carry.
                    let misleads = cost < best.0 && towns.is_misleading(spine.iter().map(|&point| point + by));
                    let cost = cost
                        + if !misleads {
                            0.0
                        } else if is_crop {
                            f64::INFINITY
                        } else {
                            30.0
                        };
                    if cost < best.0 {
                        best = (cost, Some((block, place(by))));
                    }
                }
            }
        }
        let ((block, place), mut frame) = (best.1?, Frame::default());
        for body in block.bodies(place) {
            self.take(body);
        }
        for (line, em, y) in &block.lines {
            frame.text_under(
                place * Affine::translate((0.0, *y)) * to_middle(line, *em),
                &haloed(line, self.halo(place * Point::ZERO)),
            );
        }
        Some(frame)
    }

    fn along(&mut self, name: &Name<'_>, style: &TextStyle, ways: &[&Way], hint: Option<Point>) -> Option<Frame> {
        let (em, mut line) =
            (style.size.0, self.brush.context.fonts.shape(&self.brush.cased(name.text, &name.lettering), style));
        if let Some((native, _)) = self.native(name, style) {
            let start = line.width + 0.6 * em;
            line.runs.extend(native.runs.into_iter().map(|(x, run)| (start + x, run)));
            line.width = start + native.width;
        }
        let mut best = (f64::INFINITY, None);
        for way in ways {
            for (base, bow) in
                bows(way, line.width, em, hint).into_iter().filter(|(_, bow)| self.is_on_board(bow, line.width))
            {
                if let Some(cost) =
                    (base < best.0).then(|| self.cost(bodies(line.width, em, |x| bow.at(x)), best.0 - base)).flatten()
                {
                    best = (base + cost, Some(bow));
                }
            }
        }
        let bow = best.1?;
        for body in bodies(line.width, em, |x| bow.at(x)) {
            self.take(body);
        }
        Some(self.bowed(&line, em, bow))
    }

    /// Sets a line along a bow, letter by letter unless it is straight.
    fn bowed(&self, line: &Line, em: f64, bow: Bow) -> Frame {
        let (mut frame, halo) = (Frame::default(), self.halo(bow.middle));
        if bow.bend == 0.0 {
            frame.text_under(facing(bow.middle, bow.heading) * to_middle(line, em), &haloed(line, halo));
            return frame;
        }
        let mut halos = BezPath::new();
        for (start, run) in &line.runs {
            let clusters: Vec<&[Glyph]> = run.glyphs.chunk_by(|a, b| a.text == b.text).collect();
            for (index, glyphs) in clusters.iter().enumerate() {
                let (left, text) = (glyphs[0].x, &run.text[glyphs[0].text.clone()]);
                let width = clusters.get(index + 1).map_or(run.width, |next| next[0].x) - left;
                let alone = |glyph: &Glyph| Glyph { x: glyph.x - left, text: 0..text.len(), ..*glyph };
                let glyphs: Arc<[Glyph]> = glyphs.iter().map(alone).collect();
                let letter = Run { glyphs, text: text.into(), width, halo: None, ..run.clone() };
                let x = start + left + (width - line.width) / 2.0;
                let place = facing(bow.at(x), unit(bow.at(x + 0.1) - bow.at(x - 0.1)))
                    * Affine::translate((-width / 2.0, 0.28 * em));
                halos.extend(place * letter.outline());
                frame.items.push(Item::Text(place, letter));
            }
        }
        // One halo under the whole name, so that no letter's halo bites the letter before it.
        let mut backed = Frame::default();
        backed.paint(halos, Some(halo), Some(self.brush.pen(halo, 2.0 * HALO * em)));
        backed.items.extend(frame.items);
        backed
    }
}

/// The bows beside a way on which a name `width` long could lie, each with what is wrong with it.
fn bows(way: &Way, width: f64, em: f64, hint: Option<Point>) -> Vec<(f64, Bow)> {
    const STEP: f64 = 1.5;
    let course = Course::open(way.course.stations(STEP).into_iter().map(|(at, _)| at).collect());
    let (count, half) = (course.points.len(), (0.58 * width / STEP).ceil().max(2.0) as usize);
    let reach = (0..way.course.points.len()).step_by(8).map(|index| way.reach(index)).fold(0.0, f64::max);
    let eased = (0..14).fold(course.clone(), |course, _| course.relaxed(0.9));
    let mut bows = Vec::new();
    for index in (half..count.saturating_sub(half)).step_by(2 + count / 250) {
        let [first, middle, last] = [index - half, index, index + half].map(|index| eased.points[index]);
        let mut heading = unit(last - first);
        // Names read from left to right, or upwards.
        if heading.x < 0.08 * heading.y.signum() {
            heading = -heading;
        }
        let (chord, sag) = (first.distance(last).max(1.0), (first.midpoint(last) - middle).dot(right(heading)));
        let wanted = 4.0 * sag / (chord * chord);
        let mut bow = Bow { middle, heading, bend: wanted.clamp(-0.3 / width.max(20.0), 0.3 / width.max(20.0)) };
        if (bow.bend * width * width / 4.0).abs() < 0.45 {
            let square = Vec2::new(heading.x.round(), heading.y.round());
            bow = Bow {
                bend: 0.0,
                heading: if unit(square).dot(heading) > 0.996 { unit(square) } else { heading },
                middle,
            };
        }
        let aside = |point: &Point| (*point - bow.at((*point - middle).dot(bow.heading))).dot(right(bow.heading));
        let asides = course.points[index - half..=index + half].iter().map(aside);
        let (low, high) = asides.fold((0.0_f64, 0.0_f64), |(low, high), aside| (low.min(aside), high.max(aside)));
        let astray = match hint {
            Some(hint) => 6.0 * hint.distance(middle) / HEX,
            None => 14.0 * (index as f64 / count as f64 - 0.5).abs(),
        };
        let base = astray + 2.5 * (high - low) + 3.0 * heading.y.abs();
        let moved = |by: f64| Bow { middle: middle + right(bow.heading) * by, ..bow };
        if way.look.strokes.is_empty() {
            bows.push((base, bow));
        }
        for gap in [0.1, 1.2, 2.6] {
            let clear = reach + (0.52 + HALO) * em + gap;
            bows.extend([(base + 2.0 * gap, moved(low - clear)), (base + 2.0 * gap + 1.5, moved(high + clear))]);
        }
    }
    bows.sort_by(|a, b| a.0.total_cmp(&b.0));
    bows
}
