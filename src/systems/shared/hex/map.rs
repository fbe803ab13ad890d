//! A board's hexes by number, with their neighbours and distances.

use kurbo::Vec2;

use crate::base::{Dir, Grid, Hex};

/// A hex, by [`Grid::index`]. One more, [`HexMap::void`], stands for everywhere else.
pub type HexId = u16;

/// The geometry of a board.
#[derive(Clone, Debug)]
pub struct HexMap {
    /// Its shape and numbering.
    pub grid: Grid,
    /// The cell that is no hex.
    pub void: HexId,
    /// Each cell's place along the first two directions.
    pub axes: Vec<[i16; 2]>,
    /// Each cell's neighbours, across rivers too.
    pub around: Vec<[HexId; 6]>,
}

impl HexMap {
    /// Numbers the hexes of `grid`.
    pub fn new(grid: &Grid) -> Self {
        let (void, origin) = (grid.count() as HexId, grid.centre(Hex::default()));
        let [first, second]: [Vec2; 2] =
            [0, 1].map(|dir| grid.centre(grid.neighbour(Hex::default(), Dir::ALL[dir])) - origin);
        let axes = |hex| {
            let place = grid.centre(hex) - origin;
            [place.cross(second), first.cross(place)].map(|area| (area / first.cross(second)).round() as i16)
        };
        let around = |hex| Dir::ALL.map(|dir| grid.index(grid.neighbour(hex, dir)).map_or(void, |it| it as HexId));
        Self {
            grid: grid.clone(),
            void,
            axes: grid.hexes().map(axes).chain([[0; 2]]).collect(),
            around: grid.hexes().map(around).chain([[void; 6]]).collect(),
        }
    }

    /// A hex's cell; the void if it is off the map.
    pub fn cell(&self, hex: Hex) -> HexId {
        self.grid.index(hex).map_or(self.void, |index| index as HexId)
    }

    /// A cell's hex.
    pub fn hex(&self, cell: HexId) -> Hex {
        self.grid.at(usize::from(cell))
    }

    /// The name printed in a cell.
    pub fn name(&self, cell: HexId) -> String {
        self.grid.name(self.hex(cell))
    }

    /// The range from one cell to another, in hexes.
    #[inline]
    pub fn distance(&self, from: HexId, to: HexId) -> u32 {
        let (from, to) = (self.axes[usize::from(from)], self.axes[usize::from(to)]);
        span(to[0] - from[0], to[1] - from[1]) as u32
    }

    /// Each step of a chain of hexes, both ways, as a cell's index and a direction.
    pub fn steps_along(&self, hexes: &[Hex]) -> Vec<(usize, usize)> {
        let both_ways = hexes.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]);
        let step = |(from, to)| Some((self.grid.index(from)?, self.grid.direction(from, to)?.index()));
        both_ways.filter_map(step).collect()
    }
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
