//! The outlines of groups of hexes.

use kurbo::{Point, Vec2};

use super::curve::{Course, noise, right, unit};
use super::land::{HEX, Land, Patch, Way};
use crate::base::{Dir, Hex, Hexside};
use crate::model::theme::map::TerrainLook;

/// How far the middle of a hexside is drawn towards its neighbours, to hide the honeycomb.
const EASE: f64 = 0.12;

/// The heading of a river, or of its bank, across the middle of a hexside that runs `along`. It
/// swings towards each hexside in turn, so that it meanders and yet is plainly on them.
pub fn meander(onward: Vec2, along: Vec2) -> Vec2 {
    unit(unit(onward).lerp(along, 0.62))
}

/// Each loop of hexsides round the hexes of `patch` that pass a test, with those hexes on its right.
fn loops(land: &Land, patch: &Patch, inside: impl Fn(Hex) -> bool) -> Vec<Vec<Hexside>> {
    let members: Vec<bool> = patch.hexes().map(inside).collect();
    let member = |hex: Hex| patch.index(hex).filter(|&index| members[index]);
    let (mut walked, mut loops) = (vec![[false; 6]; patch.count()], Vec::new());
    for hex in patch.hexes().zip(&members).filter_map(|(hex, &member)| member.then_some(hex)) {
        for dir in Dir::ALL.into_iter().filter(|&dir| member(land.grid.neighbour(hex, dir)).is_none()) {
            let (mut side, mut sides) = (Hexside { hex, dir }, Vec::new());
            while let Some(index) = member(side.hex).filter(|&index| !walked[index][side.dir.index()]) {
                walked[index][side.dir.index()] = true;
                sides.push(side);
                let beside = land.grid.neighbour(side.hex, side.dir.turned(1));
                side = match member(beside) {
                    Some(_) => Hexside { hex: beside, dir: side.dir.turned(-1) },
                    None => Hexside { hex: side.hex, dir: side.dir.turned(1) },
                };
            }
            if !sides.is_empty() {
                loops.push(sides);
            }
        }
    }
    loops
}

/// Outlines that follow the hexsides exactly.
pub fn angular(land: &Land, patch: &Patch, inside: impl Fn(Hex) -> bool) -> Vec<Course> {
    let corners = |sides: Vec<Hexside>| sides.into_iter().map(|side| land.ends(side)[0]).collect();
    let outline = |sides| Course { points: corners(sides), closed: true, angular: true };
    loops(land, patch, inside).into_iter().map(outline).collect()
}

/// Outlines that wander near the middles of the hexsides.
pub fn soft(land: &Land, patch: &Patch, inside: impl Fn(Hex) -> bool) -> Vec<Course> {
    let outline = |sides: Vec<Hexside>| {
        let points = sides.iter().map(|&side| land.middle(side)).collect();
        let middles = Course { points, closed: true, angular: false };
        // A river is its own boundary. Elsewhere there are bays and capes, the same from both sides.
        let bank = |index: usize| land.wet_sides.contains(&sides[index]);
        let eased = middles.relaxed(EASE).moved(|index, point| {
            if bank(index) { middles.points[index] } else { point + land.wander(middles.points[index], 0, 10.0) * 1.7 }
        });
        let heading = |index: usize| {
            let along = right(land.step(sides[index].dir));
            if bank(index) {
                meander(middles.heading(index), along)
            } else {
                unit(eased.heading(index).lerp(along, 0.2))
            }
        };
        let knots: Vec<_> = (0..sides.len()).map(|index| (eased.points[index], heading(index))).collect();
        Course::spline(&knots, true).moved(|_, point| land.warp(point) + land.wander(point, 1, 4.5) * 0.55)
    };
    loops(land, patch, inside).into_iter().map(outline).collect()
}

/// An outline moved inwards, and shaken by up to `rough`.
pub fn inset(outline: &Course, by: f64, rough: f64, seed: u64) -> Course {
    let mut course = outline.clone();
    if !outline.angular && by.abs() > 2.0 {
        // A deep inset would loop at sharp bends.
        course = (0..by.abs() as usize).fold(course, |course, _| course.relaxed(0.6));
    }
    course = course.offset(|_, point| if rough > 0.0 { by + rough * 0.8 * noise(seed, point, 6.0) } else { by });
    if rough > 0.0 {
        course = course.offset(|_, point| rough.min(0.6) * 0.35 * noise(seed + 1, point, 1.7));
    }
    course
}

/// One terrain's outlines: its own, and those one and two rings of hexes inside it.
pub struct Region<'a> {
    /// Its place in [`Land::terrains`].
    pub terrain: usize,
    /// How it is drawn.
    pub look: &'a TerrainLook,
    /// Its hexes.
    pub hexes: Vec<Hex>,
    /// By depth.
    pub outlines: Vec<Vec<Course>>,
}

/// The part of the land that one drawing shows.
pub struct VisibleLand<'a> {
    /// What is looked at.
    pub window: kurbo::Rect,
    /// The whole land.
    pub land: &'a Land,
    /// Back to front.
    pub regions: Vec<Region<'a>>,
    /// Roads and currents.
    pub roads: Vec<Way>,
    /// Rivers.
    pub waters: Vec<Way>,
    /// Walls.
    pub walls: Vec<Way>,
}

/// Tells whether points lie well inside the terrain of one hex.
pub struct Inside<'a> {
    land: &'a Land,
    /// The middle of the hex.
    pub centre: Point,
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
