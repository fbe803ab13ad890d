//! Roads: curves through hex centres that meet cleanly and run off the rim.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{ParamCurve, Point, QuadBez, Vec2};

use super::curve::{Course, STEPS, unit};
use super::land::{HEX, Land, Way};
use super::looks;
use crate::base::{Dir, Hex, Hexside, Log};
use crate::model::theme::map::MapStyle;
use crate::model::{Board, Site};

/// The roads in one hex. The first two exits are the through road, which the others join.
#[derive(Default)]
struct Junction {
    exits: Vec<Dir>,
}

impl Junction {
    fn add(&mut self, dir: Dir) {
        if !self.exits.contains(&dir) {
            self.exits.push(dir);
        }
    }

    /// From the middle of the hex to one of its sides.
    fn arm(&self, land: &Land, hex: Hex, dir: Dir) -> QuadBez {
        let (centre, end) = (land.centre(hex), land.middle(Hexside { hex, dir }));
        QuadBez::new(self.hub(land, hex).0, centre.midpoint(end), end)
    }

    fn hub(&self, land: &Land, hex: Hex) -> (Point, Vec2) {
        match self.exits[..] {
            [a, b, ..] => {
                let (a, b) = (land.step(a), land.step(b));
                (land.centre(hex) + (a + b) * (HEX / 9.5), unit(b - a))
            }
            [only] => (land.centre(hex), land.step(only)),
            [] => (land.centre(hex), Vec2::new(1.0, 0.0)),
        }
    }
}

/// How roads stray from the straight in open country. They keep their line near whatever they must meet or miss.
struct Sway {
    /// The middles of the rivers, walls and bridges in each hex.
    pins: BTreeMap<Hex, Vec<Point>>,
}

impl Sway {
    fn new(land: &Land, board: &Board, spans: &BTreeSet<Hex>) -> Self {
        let mut pins: BTreeMap<Hex, Vec<Point>> = spans.iter().map(|&hex| (hex, vec![land.centre(hex)])).collect();
        for &side in board.edges.iter().flat_map(|edge| &edge.sides) {
            for hex in [side.hex, land.grid.across(side).hex] {
                let pins = pins.entry(hex).or_default();
                pins.extend(Some(land.middle(side)).filter(|pin| !pins.contains(pin)));
            }
        }
        Self { pins }
    }

    fn moved(&self, land: &Land, point: Point) -> Point {
        let hex = land.hex_at(point);
        let pins = land.neighbours(hex).chain([hex]).filter_map(|hex| self.pins.get(&hex)).flatten();
        let free = pins.map(|pin| pin.distance(point) / HEX).fold(1.0, f64::min);
        land.warp(point) + land.wander(point, 4, 1.5 * HEX) * (1.9 * free * free * (3.0 - 2.0 * free))
    }
}

/// Lays every path of the board.
pub fn lay(land: &mut Land, board: &Board, style: &MapStyle, log: &Log) {
    let look = |kind: usize| looks::find(&style.paths, &board.path_kinds[kind], "path", "track", log);
    let paths: Vec<_> = board.paths.iter().filter_map(|path| Some((path, look(path.kind)?))).collect();
    let aligned = |site: &&Site| {
        looks::position(&style.sites, &board.site_kinds[site.kind].look).is_some_and(|index| style.sites[index].1.align)
    };
    let spans: BTreeSet<Hex> = board.sites.iter().filter(aligned).map(|site| site.hex).collect();
    let sway = Sway::new(land, board, &spans);
    // A current shares no junction with the road that fords it.
    for painted in [false, true] {
        let paths = || paths.iter().filter(|(_, look)| look.strokes.is_empty() != painted);
        let chains: Vec<&[Hex]> = paths().map(|(path, _)| &path.hexes[..]).collect();
        let (junctions, exits) = junctions(land, &chains, &spans);
        for (path, look) in paths() {
            let course = course(land, &path.hexes, &junctions, &exits).moved(|_, point| sway.moved(land, point));
            if course.points.len() > 1 {
                land.roads.push(Way { look: look.clone(), course, widths: Vec::new(), name: path.name.clone() });
            }
        }
        for (&hex, junction) in junctions.iter().filter(|_| painted) {
            let (at, heading) = junction.hub(land, hex);
            let [behind, hub, ahead] = [-1.0, 0.0, 1.0].map(|along| sway.moved(land, at + heading * along));
            land.hubs.insert(hex, (hub, unit(ahead - behind)));
        }
    }
}

/// The junction in each hex, and the way on from each hex where a road ends on the rim, or at a
/// site such as a broken bridge that `spans` the next hex.
fn junctions(land: &Land, chains: &[&[Hex]], spans: &BTreeSet<Hex>) -> (BTreeMap<Hex, Junction>, BTreeMap<Hex, Dir>) {
    let mut junctions: BTreeMap<Hex, Junction> = BTreeMap::new();
    let mut link = |hex: Hex, next: Hex| {
        land.grid.direction(hex, next).into_iter().for_each(|dir| junctions.entry(hex).or_default().add(dir));
    };
    for three in chains.iter().flat_map(|chain| chain.windows(3)) {
        link(three[1], three[0]);
        link(three[1], three[2]);
    }
    for pair in chains.iter().flat_map(|chain| chain.windows(2)) {
        link(pair[0], pair[1]);
        link(pair[1], pair[0]);
    }
    let mut exits = BTreeMap::new();
    for (&hex, junction) in &mut junctions {
        let [only] = junction.exits[..] else { continue };
        let onward = |dir: &Dir| land.step(*dir).dot(land.step(only)) < 0.0;
        let spanned = Dir::ALL.into_iter().filter(|&dir| spans.contains(&land.grid.neighbour(hex, dir)));
        if let Some(dir) = land.ways_off(hex).into_iter().chain(spanned).find(onward) {
            junction.add(dir);
            exits.insert(hex, dir);
        }
    }
    (junctions, exits)
}

fn course(land: &Land, hexes: &[Hex], junctions: &BTreeMap<Hex, Junction>, exits: &BTreeMap<Hex, Dir>) -> Course {
    let arm = |hex: Hex, dir: Dir| {
        let curve = junctions[&hex].arm(land, hex, dir);
        (0..=STEPS).map(move |step| curve.eval(step as f64 / STEPS as f64))
    };
    let off_board = |hex: Option<&Hex>| {
        let Some((&hex, &dir)) = hex.and_then(|hex| exits.get_key_value(hex)) else { return Vec::new() };
        let edge = land.middle(Hexside { hex, dir });
        let beyond = (1..=2 * STEPS).map(|step| edge + land.step(dir) * (1.3 * HEX * step as f64 / (2 * STEPS) as f64));
        arm(hex, dir).chain(beyond.filter(|_| !land.is_playable(land.grid.neighbour(hex, dir)))).collect()
    };
    let mut points: Vec<Point> = off_board(hexes.first()).into_iter().rev().collect();
    for pair in hexes.windows(2) {
        if let Some(dir) = land.grid.direction(pair[0], pair[1]) {
            points.extend(arm(pair[0], dir).chain(arm(pair[1], dir.opposite()).rev()));
        }
    }
    points.extend(off_board(hexes.last()));
    points.dedup_by(|a, b| a.distance_squared(*b) < 1e-9);
    Course::open(points)
}
