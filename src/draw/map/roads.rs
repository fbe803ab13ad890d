//! Roads: curves through hex centres that meet cleanly and run off the rim.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use kurbo::{CubicBez, ParamCurve, Point, Vec2};

use super::curve::{Course, STEPS, right, unit};
use super::land::{HEX, Land, Way};
use super::looks;
use crate::base::{Dir, Hex, Hexside, Log};
use crate::model::theme::map::{MapStyle, WayLook};
use crate::model::{Board, Site};

/// How far from its hex's centre a road takes a bend, as a share of the way to the chord; and a bend of a zigzag,
/// whose chords lie nearly in one line.
const CUT: (f64, f64) = (0.42, 0.9);

/// The roads in one hex. The first two exits are the through road, which the others join.
#[derive(Default)]
struct Junction {
    exits: Vec<Dir>,
    /// Whether the through road bends here only to bend back in the next hex.
    zigzags: bool,
}

impl Junction {
    fn add(&mut self, dir: Dir) {
        if !self.exits.contains(&dir) {
            self.exits.push(dir);
        }
    }

    /// Towards the inside of the through road's bend, and the longer the sharper that is.
    fn bend(&self, land: &Land) -> Vec2 {
        if let [a, b, ..] = self.exits[..] { land.step(a) + land.step(b) } else { Vec2::ZERO }
    }

    /// From the middle of the hex to one of its sides, which it crosses with this `heading`.
    fn arm(&self, land: &Land, hex: Hex, dir: Dir, heading: Vec2) -> CubicBez {
        let ((hub, through), end) = (self.hub(land, hex), land.middle(Hexside { hex, dir }));
        let (reach, is_through) = (hub.distance(end) / 3.0, self.exits[..self.exits.len().min(2)].contains(&dir));
        let out = if is_through { through * through.dot(land.step(dir)).signum() } else { unit(end - hub) };
        CubicBez::new(hub, hub + out * reach, end - heading * reach, end)
    }

    fn hub(&self, land: &Land, hex: Hex) -> (Point, Vec2) {
        match self.exits[..] {
            [a, b, ..] => {
                let cut = if self.zigzags { CUT.1 } else { CUT.0 };
                (land.centre(hex) + self.bend(land) * (cut * HEX / 4.0), unit(land.step(b) - land.step(a)))
            }
            [only] => (land.centre(hex), land.step(only)),
            [] => (land.centre(hex), Vec2::new(1.0, 0.0)),
        }
    }
}

/// Roads that share their junctions.
struct Network {
    junctions: BTreeMap<Hex, Junction>,
    /// The way on from each hex where a road ends on the rim, or at a site that spans the next hex.
    exits: BTreeMap<Hex, Dir>,
}

/// How roads stray from the straight in open country. They keep their line near whatever they must meet or miss.
struct Sway {
    /// The middles of the rivers, walls and bridges in each hex, and of hexes where a road is held in its place.
    pins: BTreeMap<Hex, Vec<Point>>,
}

impl Sway {
    fn new(land: &Land, board: &Board, fixed: &BTreeSet<Hex>) -> Self {
        let mut pins: BTreeMap<Hex, Vec<Point>> = fixed.iter().map(|&hex| (hex, vec![land.centre(hex)])).collect();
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
    // A current shares no junction with the road that fords it, nor a railway with the road beside it.
    let class = |look: &WayLook| if look.strokes.is_empty() { 0 } else { 1 + usize::from(look.beside == 0.0) };
    let roads = paths.iter().filter(|(_, look)| class(look) == 2).flat_map(|(path, _)| path.hexes.windows(2));
    let roads: HashSet<[Hex; 2]> = roads.flat_map(|pair| [[pair[0], pair[1]], [pair[1], pair[0]]]).collect();
    let of_class = |laid: usize| paths.iter().filter(move |(_, look)| class(look) == laid);
    let networks =
        [0, 1, 2].map(|laid| network(land, &Vec::from_iter(of_class(laid).map(|(path, _)| &path.hexes[..])), &spans));
    // What has left the centre of its hex, to run straight or beside a road, strays no further.
    let straightened =
        networks.iter().flat_map(|it| &it.junctions).filter(|(_, junction)| junction.zigzags).map(|(hex, _)| hex);
    let shared = networks[1].junctions.keys().filter(|hex| networks[2].junctions.contains_key(hex));
    let sway = Sway::new(land, board, &spans.iter().chain(straightened).chain(shared).copied().collect());
    for (laid, network) in networks.iter().enumerate() {
        for (path, look) in of_class(laid) {
            let mut course = course(land, &path.hexes, network);
            if laid == 1 && course.points.len() > 1 {
                let shared = path.hexes.windows(2).map(|pair| [pair[0], pair[1]]).filter(|pair| roads.contains(pair));
                course = stepped_aside(land, &course, shared, look.beside);
            }
            let course = course.moved(|_, point| sway.moved(land, point));
            if course.points.len() > 1 {
                land.roads.push(Way { look: look.clone(), course, widths: Vec::new(), name: path.name.clone() });
            }
        }
        for (&hex, junction) in network.junctions.iter().filter(|_| laid > 0) {
            let (at, heading) = junction.hub(land, hex);
            let [behind, hub, ahead] = [-1.0, 0.0, 1.0].map(|along| sway.moved(land, at + heading * along));
            land.hubs.insert(hex, (hub, unit(ahead - behind)));
        }
    }
}

/// `course`, moved `by` to the outside of its bends along the steps from hex to hex that it shares with a road.
fn stepped_aside(land: &Land, course: &Course, shared: impl Iterator<Item = [Hex; 2]>, by: f64) -> Course {
    let mut middles: BTreeMap<Hex, Vec<Point>> = BTreeMap::new();
    for pair in shared {
        let middle = land.centre(pair[0]).midpoint(land.centre(pair[1]));
        pair.into_iter().for_each(|hex| middles.entry(hex).or_default().push(middle));
    }
    let points = course.points.iter().enumerate().filter(|(_, point)| middles.contains_key(&land.hex_at(**point)));
    let inwards =
        points.map(|(index, &point)| (land.centre(land.hex_at(point)) - point).dot(right(course.heading(index))));
    let by = if inwards.sum::<f64>() < -1.0 { -by } else { by };
    let aside = course.offset(|_, point| {
        let near = middles.get(&land.hex_at(point)).into_iter().flatten();
        let gap = near.map(|middle| middle.distance(point) / HEX).fold(1.0, f64::min);
        let share = ((0.85 - gap) / 0.35).clamp(0.0, 1.0);
        by * share * share * (3.0 - 2.0 * share)
    });
    // The inside of a sharp bend would have a kink.
    (0..6).fold(aside, |course, _| course.relaxed(0.6))
}

/// The junctions of `chains`. A road that ends beside a site such as a broken bridge, which `spans` a hex, runs up to it.
fn network(land: &Land, chains: &[&[Hex]], spans: &BTreeSet<Hex>) -> Network {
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
    // A town's street runs through its middle.
    let gentle = |hex: Hex| Some(junctions.get(&hex)?.bend(land)).filter(|bend| (0.5..1.5).contains(&bend.hypot2()));
    let zigzags = |(&hex, junction): (&Hex, &Junction)| {
        let bend = gentle(hex).filter(|_| land.look(hex).is_none_or(|look| look.streets.is_none()))?;
        let mut others = junction.exits.iter().take(2).filter_map(|&dir| gentle(land.grid.neighbour(hex, dir)));
        others.any(|other| other.dot(bend) < -0.9).then_some(hex)
    };
    let zigzags: BTreeSet<Hex> = junctions.iter().filter_map(zigzags).collect();
    junctions.iter_mut().for_each(|(hex, junction)| junction.zigzags = zigzags.contains(hex));
    Network { junctions, exits }
}

/// The course through `hexes`.
fn course(land: &Land, hexes: &[Hex], Network { junctions, exits }: &Network) -> Course {
    let arm = |hex: Hex, dir: Dir| {
        let (here, next) = (&junctions[&hex], land.grid.neighbour(hex, dir));
        let there = junctions.get(&next).filter(|there| there.exits.contains(&dir.opposite()));
        let heading = match there.filter(|there| here.zigzags || there.zigzags) {
            Some(there) => unit(there.hub(land, next).0 - here.hub(land, hex).0),
            None => land.step(dir),
        };
        let curve = here.arm(land, hex, dir, heading);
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
