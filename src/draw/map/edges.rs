//! What runs along hexsides: rivers that join and widen, walls, and the bridges across them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use kurbo::{Point, Vec2};

use super::curve::{Course, STEPS, noise, unit};
use super::land::{HEX, Land, PlacedStamp, Way};
use super::looks;
use super::region::meander;
use crate::base::{Hex, Hexside, Log};
use crate::model::Board;
use crate::model::theme::map::{MapStyle, WayForm, WayLook};

/// The three hexes round a corner, in order.
type Corner = [Hex; 3];

/// Hexsides end to end.
struct Chain {
    look: Arc<WayLook>,
    name: Option<String>,
    sides: Vec<Hexside>,
    /// One more than there are sides.
    corners: Vec<Corner>,
}

impl Chain {
    fn last(&self) -> Corner {
        self.corners[self.sides.len()]
    }
}

/// The corners at the ends of a hexside, clockwise round its hex.
fn corners(land: &Land, side: Hexside) -> [Corner; 2] {
    [-1, 1].map(|turn| {
        let [across, beside] = [side.dir, side.dir.turned(turn)].map(|dir| land.grid.neighbour(side.hex, dir));
        let mut corner = [side.hex, across, beside];
        corner.sort();
        corner
    })
}

fn point(land: &Land, corner: Corner) -> Point {
    land.centre(corner[0]).midpoint(land.centre(corner[1])).lerp(land.centre(corner[2]), 1.0 / 3.0)
}

/// Cuts hexsides into runs that lie end to end, each with its corners.
fn runs(land: &Land, sides: &[Hexside]) -> Vec<(Vec<Hexside>, Vec<Corner>)> {
    let mut runs: Vec<(Vec<Hexside>, Vec<Corner>)> = Vec::new();
    for (index, &side) in sides.iter().enumerate() {
        let [a, b] = corners(land, side);
        match runs.last_mut().filter(|(_, corners)| [Some(&a), Some(&b)].contains(&corners.last())) {
            Some((sides, corners)) => {
                sides.push(side);
                corners.push(if corners.last() == Some(&a) { b } else { a });
            }
            None => {
                let backwards = sides.get(index + 1).is_some_and(|&next| corners(land, next).contains(&a));
                runs.push((vec![side], if backwards { vec![b, a] } else { vec![a, b] }));
            }
        }
    }
    runs
}

/// Hexsides as straight lines from corner to corner.
pub fn straight(land: &Land, sides: &[Hexside]) -> Vec<Course> {
    runs(land, sides).iter().map(|(_, corners)| angular(land, corners)).collect()
}

fn angular(land: &Land, corners: &[Corner]) -> Course {
    Course { points: corners.iter().map(|&corner| point(land, corner)).collect(), closed: false, angular: true }
}

/// Lays every edge of the board.
pub fn lay(land: &mut Land, board: &Board, style: &MapStyle, log: &Log) {
    let (mut rivers, mut crossed) = (Vec::new(), HashSet::new());
    for edge in &board.edges {
        let Some(look) = looks::find(&style.edges, &board.edge_kinds[edge.kind], "edge", "wall", log) else { continue };
        let both = |&side: &Hexside| [side, board.grid.across(side)];
        if let WayForm::Crossing(stamp) = &look.form {
            crossed.extend(edge.sides.iter().flat_map(both));
            for &side in &edge.sides {
                let (middle, over) = (land.middle(side), land.step(side.dir) * 3.0);
                let heading = unit(land.warp(middle + over) - land.warp(middle - over));
                land.crossings.push(PlacedStamp { stamp: stamp.clone(), at: land.warp(middle), heading });
            }
            land.named_crossings.extend(edge.name.clone().zip(edge.sides.first().map(|&side| land.middle(side))));
            continue;
        }
        for (sides, corners) in runs(land, &edge.sides) {
            let chain = Chain { look: Arc::clone(&look), name: edge.name.clone(), sides, corners };
            if matches!(look.form, WayForm::Water(..)) {
                land.wet_sides.extend(chain.sides.iter().flat_map(both));
                rivers.push(chain);
            } else {
                land.walls.push(wall(land, chain));
            }
        }
    }
    let is_channel = |side: &Hexside| {
        let banks = [side.hex, board.grid.across(*side).hex];
        let entered = |&hex: &Hex| board.terrain(hex).is_some_and(|kind| !kind.water);
        banks.iter().all(entered) && banks.into_iter().any(|hex| land.is_wet(hex))
    };
    land.channels = land.wet_sides.iter().copied().filter(is_channel).collect();
    land.waters = Basin::new(land, &rivers, &crossed).ways();
}

fn wall(land: &Land, chain: Chain) -> Way {
    let mut course = angular(land, &chain.corners);
    if !chain.look.angular {
        let ends = [chain.corners[0], chain.last()].map(|corner| point(land, corner));
        let middles = chain.sides.iter().map(|&side| land.middle(side));
        course = Course::through([ends[0]].into_iter().chain(middles).chain([ends[1]]).collect(), false);
        course = course.moved(|_, point| land.warp(point));
    }
    if chain.corners[0] != corners(land, chain.sides[0])[0] {
        course.points.reverse();
    }
    Way { look: chain.look, course, widths: Vec::new(), name: chain.name }
}

/// Every river, and which runs on into which.
struct Basin<'a> {
    land: &'a Land,
    rivers: &'a [Chain],
    crossed: &'a HashSet<Hexside>,
    /// The river that starts where this one ends, and takes its place.
    next: Vec<Option<usize>>,
    /// The reverse of `next`.
    before: Vec<Option<usize>>,
    /// For each river, the corner at which each tributary joins it, and that tributary's length.
    fed: Vec<Vec<(usize, usize)>>,
    /// The rivers at each corner.
    meeting: HashMap<Corner, Vec<usize>>,
}

impl<'a> Basin<'a> {
    fn new(land: &'a Land, rivers: &'a [Chain], crossed: &'a HashSet<Hexside>) -> Self {
        let mut meeting: HashMap<Corner, Vec<usize>> = HashMap::new();
        for (index, river) in rivers.iter().enumerate() {
            river.corners.iter().for_each(|&corner| meeting.entry(corner).or_default().push(index));
        }
        let (mut next, mut before) = (vec![None; rivers.len()], vec![None; rivers.len()]);
        for (index, river) in rivers.iter().enumerate() {
            let starts = |&other: &usize| rivers[other].corners[0] == river.last() && before[other].is_none();
            if let Some(other) = meeting[&river.last()].iter().copied().find(starts) {
                (next[index], before[other]) = (Some(other), Some(index));
            }
        }
        let mut fed = vec![Vec::new(); rivers.len()];
        for (index, river) in rivers.iter().enumerate().filter(|&(index, _)| next[index].is_none()) {
            for &other in meeting[&river.last()].iter().filter(|&&other| other != index) {
                // Where one river runs on into the next, only the upper one is fed.
                if before[other].is_some() && rivers[other].corners[0] == river.last() {
                    continue;
                }
                let joins = rivers[other].corners.iter().position(|&corner| corner == river.last());
                fed[other].extend(joins.map(|corner| (corner, river.sides.len())));
            }
        }
        Self { land, rivers, crossed, next, before, fed, meeting }
    }

    fn ways(&self) -> Vec<Way> {
        // A tributary ends on the curve of the river it joins, so each is laid twice.
        let loose: Vec<Way> = (0..self.rivers.len()).map(|index| self.way(index, &[])).collect();
        let warped = |way: Way| Way { course: way.course.moved(|_, point| self.land.warp(point)), ..way };
        (0..self.rivers.len()).map(|index| warped(self.way(index, &loose))).collect()
    }

    /// The water's width at a river's side number `side`.
    fn width(&self, index: usize, side: usize) -> f64 {
        /// The hexsides in which a river makes half its growth.
        const GROWTH: f64 = 45.0;
        let WayForm::Water(source, mouth) = self.rivers[index].look.form else { return 0.0 };
        let upstream = std::iter::successors(self.before[index], |&river| self.before[river]).take(8);
        // A tributary's water is added over a few hexsides, or the river would have a shoulder.
        let above = |river: usize, side: usize| {
            let added = |&(corner, run): &(usize, usize)| {
                run as f64 * ((side + 3).saturating_sub(corner) as f64 / 4.0).min(1.0)
            };
            side as f64 + self.fed[river].iter().map(added).sum::<f64>()
        };
        let run = above(index, side) + upstream.map(|river| above(river, self.rivers[river].sides.len())).sum::<f64>();
        source + (mouth - source) * run / (run + GROWTH)
    }

    /// The point and heading with which a river passes its side number `side`.
    fn knot(&self, index: usize, side: usize) -> (Point, Vec2) {
        let (land, river) = (self.land, &self.rivers[index]);
        let [from, to] = [side, side + 1].map(|corner| point(land, river.corners[corner]));
        let (middle, along) = (from.midpoint(to), unit(to - from));
        let behind = river.sides[..side].last().or_else(|| self.rivers[self.before[index]?].sides.last());
        let ahead = river.sides.get(side + 1).or_else(|| self.rivers[self.next[index]?].sides.first());
        let (behind, ahead) =
            (behind.map_or(from, |&side| land.middle(side)), ahead.map_or(to, |&side| land.middle(side)));
        // Under a bridge it holds its general course, to which the eye squares the deck.
        let is_crossed = self.crossed.contains(&river.sides[side]);
        (middle, if is_crossed { unit(ahead - behind) } else { meander(ahead - behind, along) })
    }

    /// The knots beyond one end of a river, going outwards, and whether it ends there on dry land.
    fn end(&self, index: usize, corner: Corner, from: Point, loose: &[Way]) -> (Vec<(Point, Vec2)>, bool) {
        let (land, at) = (self.land, point(self.land, corner));
        let outward = unit(at - from);
        let joined =
            self.meeting[&corner].iter().filter(|&&other| other != index).filter_map(|&other| loose.get(other));
        let points = joined.flat_map(|way| way.course.points.iter().copied());
        let gap = |point: &Point| (point.distance(at + outward * 2.0) * 100.0) as i64;
        if let Some(nearest) = points.min_by_key(gap) {
            return (vec![(nearest, unit(nearest - from))], false);
        }
        let furthest = |test: &dyn Fn(Hex) -> bool| {
            let hexes = corner.into_iter().filter(|&hex| test(hex));
            let pull = hexes.map(|hex| land.centre(hex) - at).reduce(|sum, pull| sum + pull)?;
            Some(unit(unit(pull) + outward * 0.3))
        };
        if let Some(heading) = furthest(&|hex| land.is_playable(hex) && land.is_wet(hex)) {
            (vec![(at + heading * (0.3 * HEX), heading)], false)
        } else if let Some(heading) = furthest(&|hex| !land.is_playable(hex)) {
            // Off the board it turns towards the nearest edge of the sheet.
            let (start, bounds) = (at + heading * (0.25 * HEX), land.bounds());
            let edges = [
                (start.x - bounds.x0, (-1.0, 0.0)),
                (bounds.x1 - start.x, (1.0, 0.0)),
                (start.y - bounds.y0, (0.0, -1.0)),
                (bounds.y1 - start.y, (0.0, 1.0)),
            ];
            let nearest = edges.into_iter().filter(|(gap, _)| *gap < HEX).min_by(|a, b| a.0.total_cmp(&b.0));
            let away = nearest.map_or(heading, |(_, out)| unit(heading + Vec2::from(out) * 1.5));
            ([0.0, 0.5, 1.0].map(|far| (start + away * (far * HEX), away)).into(), false)
        } else {
            (vec![(at, outward)], true)
        }
    }

    fn way(&self, index: usize, loose: &[Way]) -> Way {
        let river = &self.rivers[index];
        let mut knots: Vec<_> =
            (0..river.sides.len()).map(|side| (self.knot(index, side), self.width(index, side))).collect();
        let (((first, _), source), ((last, _), mouth)) = (knots[0], knots[knots.len() - 1]);
        if let Some(next) = self.next[index] {
            knots.push((self.knot(next, 0), self.width(next, 0)));
        } else {
            let (beyond, dry) = self.end(index, river.last(), last, loose);
            // A tributary must end inside the river that it joins.
            let joins = self.meeting[&river.last()].len() > 1;
            knots.extend(beyond.into_iter().map(|knot| {
                (
                    knot,
                    mouth
                        * if dry {
                            0.3
                        } else if joins {
                            0.75
                        } else {
                            1.1
                        },
                )
            }));
        }
        if self.before[index].is_none() {
            let (beyond, dry) = self.end(index, river.corners[0], first, loose);
            let width = source * if dry { 0.15 } else { 1.0 };
            knots.splice(0..0, beyond.into_iter().rev().map(|(at, heading)| ((at, -heading), width)));
        }
        let (knots, widths): (Vec<_>, Vec<f64>) = knots.into_iter().unzip();
        let course = Course::spline(&knots, false);
        let swell =
            if matches!(river.look.form, WayForm::Water(source, mouth) if source == mouth) { 0.0 } else { 0.14 };
        let width = |(index, &point): (usize, &Point)| {
            let (span, share) = (index / STEPS, (index % STEPS) as f64 / STEPS as f64);
            let even = widths[span] * (1.0 - share) + widths.get(span + 1).unwrap_or(&0.0) * share;
            even * (1.0 + swell * noise(self.land.seed + 2, point, 11.0))
        };
        let widths = course.points.iter().enumerate().map(width).collect();
        Way { look: Arc::clone(&river.look), course, widths, name: river.name.clone() }
    }
}
