//! Bridges and fords: each lies square across the water as that is drawn, and its road runs through both its ends.

use kurbo::{Point, Vec2};

use super::curve::{Course, STEPS, right, unit};
use super::land::{HEX, Land, PlacedStamp};

/// How far from a crossing its road starts to swing towards it.
const APPROACH: f64 = HEX;
/// A way that passes further than this from the middle of a crossing does not use it.
const NEAR: f64 = 0.16 * HEX;
/// A railway that runs further than this to one side of the deck has a deck of its own.
const ASIDE: f64 = 1.2;

/// Fits every crossing to its river, and every road to its crossings.
pub fn fit(land: &mut Land) {
    let (mut twins, mut passages) = (Vec::new(), Vec::new());
    for index in 0..land.crossings.len() {
        span_the_water(land, index);
        let deck = land.crossings[index].clone();
        let passing = |road: usize| {
            let way = &land.roads[road];
            let index = nearest(&way.course, deck.at).filter(|_| !way.look.strokes.is_empty())?;
            let aside = (way.course.points[index] - deck.at).dot(right(deck.heading));
            (way.course.heading(index).dot(deck.heading).abs() > 0.5).then_some((road, index, aside))
        };
        let users: Vec<_> = (0..land.roads.len()).filter_map(passing).collect();
        let Some(&(road, index, _)) = users.iter().min_by(|a, b| a.2.abs().total_cmp(&b.2.abs())) else { continue };
        let swing = Swing::new(&deck, &land.roads[road].course, index);
        // All roads move together, so that they still meet.
        let painted = land.roads.iter_mut().filter(|way| !way.look.strokes.is_empty());
        let points = painted.flat_map(|way| &mut way.course.points).chain(land.hubs.values_mut().map(|hub| &mut hub.0));
        points.for_each(|point| *point = swing.moved(*point));
        for (road, _, aside) in users {
            let mut own = deck.clone();
            if aside.abs() > ASIDE {
                own.at += right(deck.heading) * aside;
                twins.push(own.clone());
            }
            passages.push((road, own));
        }
    }
    // This comes last, since the swing to one bridge may move the road on the next.
    passages.iter().for_each(|(road, deck)| straighten(&mut land.roads[*road].course, deck));
    land.crossings.extend(twins);
}

/// The place in `course` of its point nearest to `at`, if that is near.
fn nearest(course: &Course, at: Point) -> Option<usize> {
    let gaps = course.points.iter().map(|point| point.distance_squared(at)).enumerate();
    gaps.filter(|(_, gap)| *gap < NEAR * NEAR).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// Turns a crossing square to the widest river under it, and makes it a little longer than that is wide.
fn span_the_water(land: &mut Land, index: usize) {
    let deck = &mut land.crossings[index];
    let under = land.waters.iter().filter_map(|way| Some((way, nearest(&way.course, deck.at)?)));
    let widest = under.max_by(|a, b| a.0.widths[a.1].total_cmp(&b.0.widths[b.1]));
    deck.stamp.size *= 0.62 + 0.125 * widest.map_or(1.0, |(way, at)| way.widths[at].max(1.0));
    if let Some((way, at)) = widest {
        let [above, below] = [-1, 1].map(|end| way.course.beside(at, end * STEPS as isize / 3));
        let across = right(unit(below - above));
        deck.heading = across * across.dot(deck.heading).signum();
    }
}

/// 1 up to `near`, falling smoothly to 0 at `far`.
fn fade(distance: f64, near: f64, far: f64) -> f64 {
    let share = ((far - distance.abs()) / (far - near)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A sideways push on the land round a crossing that brings its road into line with it. Nothing on the river moves.
struct Swing {
    at: Point,
    heading: Vec2,
    half: f64,
    /// How steeply the road leaves the line of the deck, behind it and ahead of it.
    slopes: [f64; 2],
}

impl Swing {
    fn new(deck: &PlacedStamp, road: &Course, middle: usize) -> Self {
        let mut slopes = [0.0; 2];
        for end in [-1, 1] {
            let out = road.beside(middle, end * STEPS as isize / 2) - road.points[middle];
            let along = out.dot(deck.heading);
            if along.abs() > 1.0 {
                slopes[usize::from(along > 0.0)] = (out.dot(right(deck.heading)) / along).clamp(-1.0, 1.0);
            }
        }
        Self { at: deck.at, heading: deck.heading, half: deck.stamp.size / 2.0, slopes }
    }

    fn moved(&self, point: Point) -> Point {
        let out = point - self.at;
        if out.hypot2() > 4.0 * APPROACH * APPROACH {
            return point;
        }
        let (along, aside) = (out.dot(self.heading), out.dot(right(self.heading)));
        let (slope, reach) = (self.slopes[usize::from(along > 0.0)], (1.3 * self.half).min(0.3 * HEX));
        // Past the end of the deck the push stops growing, and then dies away.
        let push = slope * along / (1.0 + (along / reach).powi(4)).sqrt().sqrt() * fade(along, reach, APPROACH);
        point - right(self.heading) * (push * fade(aside - slope * along, 0.15 * HEX, 0.6 * HEX))
    }
}

/// Lays a road that is nearly in line with a deck exactly along it.
fn straighten(road: &mut Course, deck: &PlacedStamp) {
    let (half, side) = (deck.stamp.size / 2.0, right(deck.heading));
    for point in &mut road.points {
        let (along, aside) = ((*point - deck.at).dot(deck.heading), (*point - deck.at).dot(side));
        *point -= side * (aside * fade(along, half, half + 0.2 * HEX) * fade(aside, ASIDE, NEAR));
    }
}
