//! Field works, such as trenches, which run as one line through the hexes that hold them.

use std::collections::BTreeSet;

use kurbo::{Point, Vec2};

use super::curve::{Course, right, unit};
use super::land::{HEX, Land, PlacedStamp};
use crate::base::Hex;
use crate::model::theme::map::GlyphStamp;

/// How far a line runs on past the centre of its last hex.
const TAIL: f64 = 0.42 * HEX;
/// Works that stand alone lie towards any others that are no further off than this.
const IN_SIGHT: f64 = 3.0 * HEX;

/// `stamp`, end to end along the lines through `hexes`.
pub fn lay(land: &Land, stamp: &GlyphStamp, hexes: &BTreeSet<Hex>) -> Vec<PlacedStamp> {
    let stamp = GlyphStamp { align: true, ..stamp.clone() };
    let along = |course: Course| {
        // A whole number of glyphs, so that both ends are alike.
        let length: f64 = course.segments().map(|(from, to)| from.distance(to)).sum();
        course.stations(length / (length / stamp.size).ceil())
    };
    let stations = lines(land, hexes).into_iter().flat_map(along);
    stations.map(|(at, heading)| PlacedStamp { stamp: stamp.clone(), at, heading }).collect()
}

/// Lines that between them pass through every hex once. A branch starts in the middle of the line that it leaves.
fn lines(land: &Land, hexes: &BTreeSet<Hex>) -> Vec<Course> {
    let (mut left, mut lines) = (hexes.clone(), Vec::new());
    let onward = |left: &BTreeSet<Hex>, hex: Hex| land.neighbours(hex).filter(|next| left.contains(next)).count();
    let mut firsts = Vec::from_iter(hexes.iter().copied());
    firsts.sort_by_key(|&hex| onward(hexes, hex));
    for first in firsts {
        if !left.remove(&first) {
            continue;
        }
        let mut chain = vec![first];
        let mut next = |hex: Hex| {
            let next = land.neighbours(hex).filter(|it| left.contains(it)).min_by_key(|&it| onward(&left, it))?;
            left.take(&next)
        };
        while let Some(hex) = next(chain[chain.len() - 1]) {
            chain.push(hex);
        }
        // An end may meet an earlier line, or its own start.
        let joins = |end: Hex, is_last: bool| {
            let is_laid = |it: &Hex| hexes.contains(it) && !left.contains(it) && !chain.contains(it);
            let closes = |it: &Hex| is_last && chain.len() > 3 && *it == first;
            land.neighbours(end).find(|it| is_laid(it) || closes(it))
        };
        let (before, after) = (joins(first, false), joins(chain[chain.len() - 1], true).filter(|_| chain.len() > 1));
        let mut points: Vec<Point> = chain.iter().map(|&hex| land.centre(hex)).collect();
        if after == Some(first) {
            lines.push(Course::through(points, true));
            continue;
        }
        points.splice(0..0, before.map(|hex| land.centre(hex)));
        points.extend(after.map(|hex| land.centre(hex)));
        if let [centre] = points[..] {
            points = alone(land, centre, hexes);
        } else {
            let past = |end: Point, inner: Point| end + unit(end - inner) * TAIL;
            let (start, end) = (past(points[0], points[1]), past(points[points.len() - 1], points[points.len() - 2]));
            points.splice(0..0, before.is_none().then_some(start));
            points.extend(after.is_none().then_some(end));
        }
        lines.push(Course::through(points, false));
    }
    lines
}

/// A bow across one hex.
fn alone(land: &Land, centre: Point, hexes: &BTreeSet<Hex>) -> Vec<Point> {
    let others = hexes.iter().map(|&hex| land.centre(hex) - centre).filter(|to| (1.0..IN_SIGHT).contains(&to.hypot()));
    let along = others.min_by(|a, b| a.hypot2().total_cmp(&b.hypot2())).map_or(Vec2::new(1.0, 0.0), unit);
    let sag = right(along) * (0.06 * HEX);
    vec![centre - along * TAIL + sag, centre - sag, centre + along * TAIL + sag]
}
