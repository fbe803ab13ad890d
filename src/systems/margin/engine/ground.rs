//! The map as flat tables: what each step costs, and what each hex and hexside does in a fight.

use kurbo::Vec2;

use crate::base::{Dir, Grid, Hex, Hexside};
use crate::model::Board;
use crate::systems::margin::rules::{EdgeRule, Rules};

/// A hex, by [`Grid::index`]. One more, [`Ground::void`], stands for everywhere else.
pub type Cell = u16;

/// The cost of a step that cannot be taken. Every real cost is less.
const BARRED: u8 = u8::MAX;
/// The six directions in the axes of [`Tile::axes`].
const STEPS: [[i16; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

/// The six ways out of a hex, by [`Dir::index`].
#[derive(Clone, Copy, Debug)]
pub struct Links {
    /// Where each leads: the void for water, the map's edge or a closed hexside. These hexes are
    /// also the zone of control of a unit that stands here.
    pub to: [Cell; 6],
    /// The movement points that each takes.
    pub cost: [u8; 6],
}

/// What a hexside does for the defender behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shelter {
    /// Columns to the left.
    pub cover: u8,
    /// Whether the defender is doubled.
    pub doubles: bool,
}

/// What a hex does in a fight.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tile {
    /// Its place along the first two directions.
    pub axes: [i16; 2],
    /// Its neighbours, across rivers too.
    pub around: [Cell; 6],
    /// Against an attack from each direction.
    pub shelter: [Shelter; 6],
    /// Columns to the left for its terrain.
    pub cover: u8,
    /// Columns to the right for flank fire; 0 on firm ground.
    pub exposure: u8,
    /// A bit for each direction in which a single-file path leaves it.
    pub file: u8,
    /// A bit for each direction that leads somewhere.
    pub open: u8,
    /// Whether any of its hexsides shelters it.
    pub sheltered: bool,
    /// Whether a unit may stand in it.
    pub land: bool,
    /// Whether it is part of an objective.
    pub marked: bool,
}

/// The parts of one step's cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Toll {
    /// For the hex entered: its terrain's cost, or the path's.
    pub ground: u32,
    /// The kind of path whose cost was paid in place of the terrain's.
    pub path: Option<usize>,
    /// For the hexside crossed.
    pub hexside: u32,
}

/// The map, ready for play.
#[derive(Clone, Debug)]
pub struct Ground {
    /// Its shape and numbering.
    pub grid: Grid,
    /// The cell that is no hex.
    pub void: Cell,
    /// For each cell.
    pub links: Vec<Links>,
    /// For each cell.
    pub tiles: Vec<Tile>,
}

impl Ground {
    /// Prices every step. Single file and flank fire are added by the special rules.
    pub fn new(board: &Board, rules: &Rules) -> Self {
        let grid = board.grid.clone();
        let void = grid.count() as Cell;
        let links = vec![Links { to: [void; 6], cost: [BARRED; 6] }; grid.count() + 1];
        let tiles = vec![Tile { around: [void; 6], ..Tile::default() }; grid.count() + 1];
        let mut ground = Self { grid, void, links, tiles };
        ground.lay_terrain(board, rules);
        for path in &board.paths {
            let Some(cost) = rules.paths[path.kind].cost else { continue };
            for (cell, dir) in ground.steps_along(&path.hexes) {
                let links = &mut ground.links[cell];
                if links.to[dir] != void {
                    links.cost[dir] = links.cost[dir].min(cost as u8);
                }
            }
        }
        for side in hexsides(board, rules).chunk_by(|a, b| a.side == b.side) {
            ground.lay_hexside(side, rules);
        }
        for (tile, links) in ground.tiles.iter_mut().zip(&ground.links) {
            tile.open = (0..6).map(|dir| u8::from(links.to[dir] != void) << dir).sum();
            tile.sheltered = tile.shelter != [Shelter::default(); 6];
        }
        ground
    }

    /// Makes every path of this kind firm ground, walked in single file.
    pub fn lay_single_file(&mut self, board: &Board, kind: usize) {
        for path in board.paths.iter().filter(|path| path.kind == kind) {
            for (cell, dir) in self.steps_along(&path.hexes) {
                self.tiles[cell].file |= 1 << dir;
                self.tiles[cell].exposure = 0;
            }
        }
    }

    /// Exposes every hex of this terrain that is not firm ground.
    pub fn lay_exposure(&mut self, board: &Board, kind: usize, exposure: u32) {
        for (tile, terrain) in self.tiles.iter_mut().zip(&board.cells) {
            if *terrain == Some(kind) && tile.file == 0 {
                tile.exposure = exposure as u8;
            }
        }
    }

    /// A hex's cell; the void if it is off the map.
    pub fn cell(&self, hex: Hex) -> Cell {
        self.grid.index(hex).map_or(self.void, |index| index as Cell)
    }

    /// A cell's hex.
    pub fn hex(&self, cell: Cell) -> Hex {
        self.grid.at(usize::from(cell))
    }

    /// The name printed in a cell.
    pub fn name(&self, cell: Cell) -> String {
        self.grid.name(self.hex(cell))
    }

    /// What a cell does in a fight.
    #[inline]
    pub fn tile(&self, cell: Cell) -> &Tile {
        &self.tiles[usize::from(cell)]
    }

    /// The ways out of a cell.
    #[inline]
    pub fn ways(&self, cell: Cell) -> &Links {
        &self.links[usize::from(cell)]
    }

    /// The range from one cell to another, in hexes.
    #[inline]
    pub fn distance(&self, from: Cell, to: Cell) -> u32 {
        let (from, to) = (self.tile(from).axes, self.tile(to).axes);
        span(to[0] - from[0], to[1] - from[1]) as u32
    }

    /// What shelters `target` from a gun at `from`: the best of the hexsides that face it.
    pub fn shelter_from(&self, target: Cell, from: Cell) -> Shelter {
        let (tile, gun) = (self.tile(target), self.tile(from).axes);
        let (a, b) = (gun[0] - tile.axes[0], gun[1] - tile.axes[1]);
        let mut best = Shelter::default();
        if tile.sheltered {
            for (step, shelter) in STEPS.iter().zip(tile.shelter) {
                if span(a - step[0], b - step[1]) < span(a, b) {
                    best = Shelter { cover: best.cover.max(shelter.cover), doubles: best.doubles || shelter.doubles };
                }
            }
        }
        best
    }

    /// The parts of the cost of the step from `from` in direction `dir`, which must be open.
    pub fn toll(&self, board: &Board, rules: &Rules, from: Cell, dir: usize) -> Toll {
        let to = self.ways(from).to[dir];
        let terrain = board.cells[usize::from(to)].map_or(0, |kind| rules.terrains[kind].cost);
        let followed = board.paths.iter().filter(|path| self.steps_along(&path.hexes).contains(&(from.into(), dir)));
        let cheapest = followed.filter_map(|path| Some((rules.paths[path.kind].cost?, path.kind))).min();
        let path = cheapest.filter(|&(cost, _)| cost <= terrain);
        let ground = path.map_or(terrain, |(cost, _)| cost);
        Toll { ground, path: path.map(|(_, kind)| kind), hexside: u32::from(self.ways(from).cost[dir]) - ground }
    }

    fn lay_terrain(&mut self, board: &Board, rules: &Rules) {
        let grid = &board.grid;
        let origin = grid.centre(Hex::default());
        let [first, second]: [Vec2; 2] =
            [0, 1].map(|dir| grid.centre(grid.neighbour(Hex::default(), Dir::ALL[dir])) - origin);
        let land = |cell: Cell| board.cells.get(usize::from(cell))?.filter(|&kind| !board.terrains[kind].water);
        for (index, hex) in grid.hexes().enumerate() {
            let place = grid.centre(hex) - origin;
            let axes =
                [place.cross(second), first.cross(place)].map(|area| (area / first.cross(second)).round() as i16);
            let around = Dir::ALL.map(|dir| self.cell(grid.neighbour(hex, dir)));
            let here = land(index as Cell);
            let cover = here.map_or(0, |kind| rules.terrains[kind].cover as u8);
            self.tiles[index] = Tile { axes, around, cover, land: here.is_some(), ..Tile::default() };
            for (dir, next) in around.into_iter().enumerate() {
                if let Some(kind) = here.and(land(next)) {
                    self.links[index].to[dir] = next;
                    self.links[index].cost[dir] = rules.terrains[kind].cost as u8;
                }
            }
        }
    }

    /// Applies all that lies on one hexside, as seen from one of its hexes.
    fn lay_hexside(&mut self, features: &[Feature], rules: &Rules) {
        let side = features[0].side;
        let (cell, dir) = (usize::from(self.cell(side.hex)), side.dir.index());
        let rule = |feature: &Feature| -> EdgeRule { rules.edges[feature.kind] };
        let crossed = features.iter().any(|feature| rule(feature).crossing);
        for feature in features.iter().filter(|feature| !(crossed && rule(feature).waterway)) {
            let (rule, links) = (rule(feature), &mut self.links[cell]);
            if rule.closed {
                (links.to[dir], links.cost[dir]) = (self.void, BARRED);
            }
            if links.to[dir] != self.void && !(rule.one_sided && feature.behind) {
                links.cost[dir] = links.cost[dir].saturating_add(rule.cost as u8).min(BARRED - 1);
            }
            if feature.behind || !rule.one_sided {
                let shelter = &mut self.tiles[cell].shelter[dir];
                shelter.cover = shelter.cover.saturating_add(rule.cover as u8);
                shelter.doubles |= rule.doubles;
            }
        }
    }

    /// Each step of a chain of hexes, both ways, as a cell's index and a direction.
    fn steps_along(&self, hexes: &[Hex]) -> Vec<(usize, usize)> {
        let both_ways = hexes.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]);
        let step = |(from, to)| Some((self.grid.index(from)?, self.grid.direction(from, to)?.index()));
        both_ways.filter_map(step).collect()
    }
}

/// One kind of edge on one hexside, seen from one hex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Feature {
    side: Hexside,
    kind: usize,
    /// Whether that hex is on the bank that a one-sided edge shelters.
    behind: bool,
}

/// Every feature from both of its hexes, sorted by hexside. One drawn twice counts once.
fn hexsides(board: &Board, rules: &Rules) -> Vec<Feature> {
    let mut features = Vec::new();
    for edge in &board.edges {
        for &side in &edge.sides {
            let behind = rules.edges[edge.kind].one_sided;
            features.push(Feature { side, kind: edge.kind, behind });
            features.push(Feature { side: board.grid.across(side), kind: edge.kind, behind: false });
        }
    }
    features.retain(|feature| board.grid.index(feature.side.hex).is_some());
    features.sort_unstable();
    features.dedup();
    features
}

/// The direction that leads back from direction `dir`.
#[inline]
pub fn opposite(dir: usize) -> usize {
    (dir + 3) % 6
}

/// The length in hexes of an offset along the two axes.
#[inline]
pub fn span(a: i16, b: i16) -> i16 {
    a.abs().max(b.abs()).max((a + b).abs())
}
