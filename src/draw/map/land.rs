//! The board as a landscape: what lies in each hex, and the courses of its roads and rivers.
//!
//! Everything here is measured as if a hex were [`HEX`] wide, from the grid's top left corner.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use kurbo::{Point, Rect, Vec2};

use super::curve::{Course, drift};
use super::looks;
use crate::base::{Dir, Grid, Hex, Hexside, Log, Orientation};
use crate::model::theme::map::{GlyphStamp, Looks, MapStyle, TerrainLook, WayLook};
use crate::model::{Board, TintedZone};

/// The width of a hex, for which a theme's lengths are written.
pub const HEX: f64 = 19.0;
/// How far the land runs on past the grid.
const RIM: f64 = 4.0;
/// The rings of hexes beyond the board that take their terrain from it.
const BEYOND: i32 = 3;

/// A road, a river or a wall.
#[derive(Clone, Debug)]
pub struct Way {
    /// How it is drawn.
    pub look: Arc<WayLook>,
    /// Downstream for water; a wall has its sheltered side on the right.
    pub course: Course,
    /// The water's width at each point; empty if it is dry.
    pub widths: Vec<f64>,
    /// Printed along it.
    pub name: Option<String>,
}

impl Way {
    /// How far it reaches from its middle at a point.
    pub fn reach(&self, index: usize) -> f64 {
        self.look.reach() + self.widths.get(index).map_or(0.0, |width| width / 2.0)
    }

    /// Its stretches whose points pass a test.
    pub fn stretches(&self, keep: impl Fn(Point) -> bool) -> Vec<Self> {
        let kept: Vec<usize> = (0..self.course.points.len()).filter(|&index| keep(self.course.points[index])).collect();
        let stretch = |run: &[usize]| {
            let range = run[0]..run[0] + run.len();
            Self {
                look: Arc::clone(&self.look),
                course: Course { points: self.course.points[range.clone()].to_vec(), ..self.course },
                widths: self.widths.get(range).unwrap_or_default().to_vec(),
                name: self.name.clone(),
            }
        };
        kept.chunk_by(|a, b| a + 1 == *b).filter(|run| run.len() > 1).map(stretch).collect()
    }
}

/// A glyph in its place.
#[derive(Clone, Debug)]
pub struct PlacedStamp {
    /// The glyph and its size.
    pub stamp: GlyphStamp,
    /// Its middle.
    pub at: Point,
    /// The way its right hand points.
    pub heading: Vec2,
}

/// A block of hexes, which may reach beyond the board.
#[derive(Clone, Debug)]
pub struct Patch {
    cols: Range<i32>,
    rows: Range<i32>,
}

impl Patch {
    /// Every hex, row by row.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Hex { col, row }))
    }

    /// A hex's place in that order.
    pub fn index(&self, hex: Hex) -> Option<usize> {
        let (col, row) = (hex.col - self.cols.start, hex.row - self.rows.start);
        let inside = col >= 0 && row >= 0 && hex.col < self.cols.end && hex.row < self.rows.end;
        inside.then(|| (row * (self.cols.end - self.cols.start) + col) as usize)
    }

    /// How many hexes it holds.
    pub fn count(&self) -> usize {
        self.cols.len() * self.rows.len()
    }
}

/// A board's landscape.
pub struct Land {
    /// The grid.
    pub grid: Grid,
    /// The theme's seed.
    pub seed: u64,
    /// The theme's terrains, and stand-ins for those it lacks.
    pub terrains: Looks<TerrainLook>,
    /// Roads, and the currents that name whole-hex water.
    pub roads: Vec<Way>,
    /// Rivers along hexsides.
    pub waters: Vec<Way>,
    /// Walls and palisades.
    pub walls: Vec<Way>,
    /// Bridges and fords.
    pub crossings: Vec<PlacedStamp>,
    /// The names of bridges and fords, and where they stand.
    pub named_crossings: Vec<(String, Point)>,
    /// Sites and keeps, before they step off the road.
    pub landmarks: Vec<PlacedStamp>,
    /// Hexsides that a river stands for, from both sides.
    pub wet_sides: HashSet<Hexside>,
    /// Those among them that units may cross into or out of wet ground, such as shallows.
    pub channels: HashSet<Hexside>,
    /// Where the road through a hex has its middle, and its heading there.
    pub hubs: HashMap<Hex, (Point, Vec2)>,
    /// For each hex of a town, a point on its main street and that street's heading.
    pub plans: HashMap<Hex, (Point, Vec2)>,
    /// Hexes under a tint.
    pub zones: Vec<TintedZone>,
    bounds: Rect,
    wobble: f64,
    all: Patch,
    cells: Vec<Option<usize>>,
    playable: Vec<bool>,
    steps: [Vec2; 6],
}

impl Land {
    /// A board's terrain alone, with nothing built on it. Looks that the theme lacks are reported in `log`.
    pub fn bare(board: &Board, style: &MapStyle, log: &Log) -> Self {
        let grid = &board.grid;
        let all = Patch { cols: -BEYOND..grid.cols + BEYOND, rows: -BEYOND..grid.rows + BEYOND };
        let (mut terrains, mut found) = (style.terrains.clone(), vec![None; board.terrains.len()]);
        let mut look = |kind: usize| {
            *found[kind].get_or_insert_with(|| looks::terrain(&mut terrains, &board.terrains[kind], style, log))
        };
        let cells: Vec<Option<usize>> = all.hexes().map(|hex| board.cells[grid.index(hex)?].map(&mut look)).collect();
        let origin = Hex::default();
        let mut land = Self {
            grid: grid.clone(),
            seed: style.seed,
            terrains,
            roads: Vec::new(),
            waters: Vec::new(),
            walls: Vec::new(),
            crossings: Vec::new(),
            named_crossings: Vec::new(),
            landmarks: Vec::new(),
            wet_sides: HashSet::new(),
            channels: HashSet::new(),
            hubs: HashMap::new(),
            plans: HashMap::new(),
            zones: board.zones.clone(),
            bounds: bounds(board),
            wobble: style.wobble,
            all,
            playable: cells.iter().map(Option::is_some).collect(),
            cells,
            steps: Dir::ALL.map(|dir| grid.centre(grid.neighbour(origin, dir)) - grid.centre(origin)),
        };
        (0..BEYOND).for_each(|_| land.spread());
        land
    }

    /// Gives each empty hex beside the land the terrain of its nearest neighbour inwards.
    fn spread(&mut self) {
        let borrowed = |hex: Hex| {
            let inward = Hex { col: hex.col.clamp(0, self.grid.cols - 1), row: hex.row.clamp(0, self.grid.rows - 1) };
            let sources = self.neighbours(hex).filter_map(|next| Some((next, self.terrain(next)?)));
            let (_, terrain) =
                sources.min_by_key(|(next, _)| (next.col - inward.col).abs() + (next.row - inward.row).abs())?;
            // Walls stop at the edge of the board.
            Some(terrain).filter(|&terrain| !self.terrains[terrain].1.angular)
        };
        self.cells = self.all.hexes().map(|hex| self.terrain(hex).or_else(|| borrowed(hex))).collect();
    }

    /// The one of `hexes` nearest their middle.
    pub fn middle_hex(&self, hexes: &[Hex]) -> Option<Hex> {
        let sum: Vec2 = hexes.iter().map(|&hex| self.centre(hex).to_vec2()).fold(Vec2::ZERO, |sum, at| sum + at);
        let middle = (sum / hexes.len() as f64).to_point();
        hexes.iter().copied().min_by_key(|&hex| (self.centre(hex).distance(middle) * 100.0) as i64)
    }

    /// All the land that is drawn.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The hexes in `window`, and `extra` rings beyond.
    pub fn patch(&self, window: Rect, extra: i32) -> Patch {
        let (first, last) = (self.hex_at(window.origin()), self.hex_at(Point::new(window.x1, window.y1)));
        Patch { cols: first.col - 1 - extra..last.col + 2 + extra, rows: first.row - 1 - extra..last.row + 2 + extra }
    }

    /// A hex's place in [`Self::terrains`]. Hexes just off the board have one too.
    pub fn terrain(&self, hex: Hex) -> Option<usize> {
        self.cells[self.all.index(hex)?]
    }

    /// A hex's look.
    pub fn look(&self, hex: Hex) -> Option<&Arc<TerrainLook>> {
        Some(&self.terrains[self.terrain(hex)?].1)
    }

    /// Whether a hex is drawn as water.
    pub fn is_wet(&self, hex: Hex) -> bool {
        self.look(hex).is_some_and(|look| look.wet)
    }

    /// Whether any hex has the look called `name`.
    pub fn has_terrain(&self, name: &str) -> bool {
        looks::position(&self.terrains, name).is_some_and(|index| self.cells.contains(&Some(index)))
    }

    /// Whether any hex is drawn as water.
    pub fn has_water(&self) -> bool {
        self.grid.hexes().any(|hex| self.is_wet(hex))
    }

    /// Whether a hex is on the board.
    pub fn is_playable(&self, hex: Hex) -> bool {
        self.all.index(hex).is_some_and(|index| self.playable[index])
    }

    /// The six hexes round one.
    pub fn neighbours(&self, hex: Hex) -> std::array::IntoIter<Hex, 6> {
        Dir::ALL.map(|dir| self.grid.neighbour(hex, dir)).into_iter()
    }

    /// The unit vector of a direction.
    pub fn step(&self, dir: Dir) -> Vec2 {
        self.steps[dir.index()]
    }

    /// A hex's centre.
    pub fn centre(&self, hex: Hex) -> Point {
        (self.grid.centre(hex).to_vec2() * HEX).to_point()
    }

    /// The middle of a hexside.
    pub fn middle(&self, side: Hexside) -> Point {
        self.centre(side.hex) + self.step(side.dir) * (HEX / 2.0)
    }

    /// The ends of a hexside, clockwise round its hex.
    pub fn ends(&self, side: Hexside) -> [Point; 2] {
        let centre = self.centre(side.hex);
        [-1, 1].map(|turn| centre + (self.step(side.dir) + self.step(side.dir.turned(turn))) * (HEX / 3.0))
    }

    /// The hex that holds a point.
    pub fn hex_at(&self, point: Point) -> Hex {
        let (wide, tall) = match self.grid.orientation {
            Orientation::Flat => (HEX * 0.75f64.sqrt(), HEX),
            Orientation::Pointy => (HEX, HEX * 0.75f64.sqrt()),
        };
        let mut hex = Hex { col: (point.x / wide).floor() as i32, row: (point.y / tall).floor() as i32 };
        loop {
            let out = point - self.centre(hex);
            match Dir::ALL.into_iter().find(|&dir| out.dot(self.step(dir)) > HEX / 2.0 + 1e-6) {
                Some(dir) => hex = self.grid.neighbour(hex, dir),
                None => return hex,
            }
        }
    }

    /// The ways off the board from a hex, those that lead most directly out first.
    pub fn ways_off(&self, hex: Hex) -> Vec<Dir> {
        let mut dirs: Vec<Dir> = Dir::ALL.into();
        dirs.retain(|&dir| !self.is_playable(self.grid.neighbour(hex, dir)));
        let out = dirs.iter().fold(Vec2::ZERO, |sum, &dir| sum + self.step(dir));
        dirs.sort_by_key(|&dir| -(self.step(dir).dot(out) * 100.0).round() as i64);
        dirs
    }

    /// One of several smooth pushes, as large as the theme's wobble, whose humps are `wave` apart.
    pub fn wander(&self, point: Point, which: u64, wave: f64) -> Vec2 {
        drift(self.seed + 10 + which, point, wave) * self.wobble
    }

    /// Where the cartographer's hand puts a point. Whatever met before still meets.
    pub fn warp(&self, point: Point) -> Point {
        point + self.wander(point, 2, 19.0) * 0.9 + self.wander(point, 3, 8.0) * 0.25
    }
}

/// The box round a board's hexes, and its rim.
fn bounds(board: &Board) -> Rect {
    let grid = &board.grid;
    let one = Grid { cols: 1, rows: 1, orientation: grid.orientation, ..Grid::default() }.size();
    let hexes = grid.hexes().filter(|&hex| board.terrain(hex).is_some());
    let all = hexes.map(|hex| Rect::from_center_size(grid.centre(hex), one)).reduce(|all, hex| all.union(hex));
    all.unwrap_or(one.to_rect()).scale_from_origin(HEX).inflate(RIM, RIM)
}
