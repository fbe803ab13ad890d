//! The board as tables: ground, neighbours, sections, lines of sight and the ways home.

use kurbo::Point;

use super::{BoardHex, HexSet, NONE, number};
use crate::base::{Dir, Grid, Hex, Hexside};
use crate::model::{Board, Kind, SideId};
use crate::source::Entry;
use crate::systems::banners::limits;

/// The farthest that any unit shoots, with the help of two cards.
const FARTHEST: u8 = 12;

/// What a `[terrain.ID]` does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GroundEffect {
    /// No unit may enter.
    pub impassable: bool,
    /// A unit that enters must stop.
    pub stop: bool,
    /// Bows cannot shoot through it.
    pub screens: bool,
    /// It is part of the river.
    pub river: bool,
    /// Dice added to a blow against a unit in it, by [`Arm`](super::Arm).
    pub against: [i8; 2],
    /// The most close-combat dice that a unit in it has, before cards and leaders.
    pub most_dice: Option<u8>,
    /// A unit in it cannot shoot.
    pub no_bows: bool,
    /// The flags that a unit in it ignores.
    pub steady: u8,
}

impl GroundEffect {
    fn read(entry: Option<Entry<'_>>, kind: &Kind) -> Self {
        let Some(entry) = entry else { return Self { impassable: kind.water, ..Self::default() } };
        let flag = |key| entry.optional(key).unwrap_or(false);
        Self {
            impassable: flag("impassable") || kind.water,
            stop: flag("stop"),
            screens: flag("screens"),
            river: flag("river"),
            against: ["close", "shot"].map(|key| number(entry, key, -3..=3).unwrap_or(0)),
            most_dice: number(entry, "most_dice", 1..=limits::ROLL_DICE),
            no_bows: entry.optional("bows") == Some(false),
            steady: number(entry, "steady", 0..=3).unwrap_or(0),
        }
    }

    /// Reads every terrain of the board, in its order.
    pub(super) fn read_all(root: Entry<'_>, board: &Board) -> Vec<Self> {
        let tables = root.get("terrain");
        board.terrains.iter().map(|kind| Self::read(tables.and_then(|tables| tables.get(&kind.id)), kind)).collect()
    }
}

/// The edge of the board at which a player sits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// The first row.
    Top,
    /// The last row.
    Bottom,
}

/// The board. Every list is by [`BoardHex`].
#[derive(Clone, Debug)]
pub struct BattleBoard {
    /// Its shape and numbering.
    pub grid: Grid,
    /// Each side's edge.
    pub homes: [Home; 2],
    /// Every hex on it.
    pub hexes: Vec<Hex>,
    /// Each hex's ground.
    pub ground: Vec<GroundEffect>,
    /// Each hex's neighbours.
    pub around: Vec<HexSet>,
    /// The hexes that a unit may enter.
    pub open: HexSet,
    /// The hexes that end a move.
    pub stop: HexSet,
    /// The river.
    pub river: HexSet,
    /// Left, centre and right, as each side sees them.
    pub sections: [[HexSet; 3]; 2],
    /// For each side, the open neighbours of each hex that lie nearer to its edge.
    pub homeward: [Vec<HexSet>; 2],
    distances: Vec<u8>,
    /// By range and then by hex: the hexes in sight, from 2 away up to that range.
    sight: Vec<Vec<HexSet>>,
}

impl BattleBoard {
    /// Works out the tables. `flank` is how many hexes at each end of a row belong to a wing.
    pub(super) fn new(board: &Board, grounds: &[GroundEffect], homes: [Home; 2], flank: usize) -> Self {
        let grid = board.grid.clone();
        let (hexes, ground): (Vec<Hex>, Vec<GroundEffect>) =
            grid.hexes().zip(&board.cells).filter_map(|(hex, terrain)| Some((hex, grounds[(*terrain)?]))).unzip();
        let count = hexes.len();
        let select = |test: &dyn Fn(usize) -> bool| {
            (0..count).filter(|&at| test(at)).map(|at| at as BoardHex).collect::<HexSet>()
        };
        let apart = |from: &Hex, to: &Hex| grid.distance(*from, *to).min(NONE.into()) as u8;
        let distances: Vec<u8> = hexes.iter().flat_map(|from| hexes.iter().map(move |to| apart(from, to))).collect();
        let around: Vec<HexSet> = (0..count).map(|from| select(&|to| distances[from * count + to] == 1)).collect();
        let open = select(&|at| !ground[at].impassable);

        let beside = |at: usize, others: &[Hex]| others.iter().filter(|hex| hex.row == hexes[at].row).count();
        let left = select(&|at| beside(at, &hexes[..at]) < flank);
        let right = select(&|at| beside(at, &hexes[at + 1..]) < flank) - left;
        let centre = select(&|_| true) - left - right;
        let sections = homes.map(|home| match home {
            Home::Top => [right, centre, left],
            Home::Bottom => [left, centre, right],
        });

        let homeward = homes.map(|home| {
            let nearer = |from: usize, to: BoardHex| {
                let down = grid.centre(hexes[usize::from(to)]).y - grid.centre(hexes[from]).y;
                if home == Home::Top { down < -0.1 } else { down > 0.1 }
            };
            (0..count).map(|from| (around[from] & open).into_iter().filter(|&to| nearer(from, to)).collect()).collect()
        });

        let (stop, river) = (select(&|at| ground[at].stop), select(&|at| ground[at].river));
        let sight = Vec::new();
        Self { grid, homes, hexes, ground, around, open, stop, river, sections, homeward, distances, sight }
    }

    /// Works out the lines of sight, up to the longest range that the battle can see.
    pub(super) fn survey(&mut self, longest: u8) {
        let screens: Vec<(BoardHex, [Point; 6])> = (self.cells().filter(|&cell| self.at(cell).screens))
            .map(|cell| {
                let hex = self.hex(cell);
                (cell, Dir::ALL.map(|dir| self.grid.ends(Hexside { hex, dir })[0]))
            })
            .collect();
        let mut sight = vec![vec![HexSet::default(); self.hexes.len()]; usize::from(FARTHEST) + 1];
        for (from, to) in self.cells().flat_map(|from| self.cells().map(move |to| (from, to))) {
            let distance = self.distance(from, to);
            if !(2..=longest).contains(&distance) {
                continue;
            }
            let (start, end) = (self.grid.centre(self.hex(from)), self.grid.centre(self.hex(to)));
            let between = |cell: BoardHex| self.distance(from, cell) < distance && self.distance(cell, to) < distance;
            // A line along a hexside may pass on either hand of it, so try it nudged each way.
            let clear = [-1e-6, 1e-6].into_iter().any(|nudge| {
                !screens.iter().filter(|(cell, _)| between(*cell)).any(|(_, corners)| {
                    let left = corners.iter().filter(|&&corner| (corner - start).cross(end - start) > nudge).count();
                    (1..6).contains(&left)
                })
            });
            if clear {
                sight[usize::from(distance)..].iter_mut().for_each(|seen| seen[usize::from(from)].insert(to));
            }
        }
        self.sight = sight;
    }

    /// Every hex.
    pub fn cells(&self) -> impl Iterator<Item = BoardHex> + use<> {
        0..self.hexes.len() as BoardHex
    }

    /// A hex's number; `None` off the board.
    pub fn cell(&self, hex: Hex) -> Option<BoardHex> {
        self.hexes.binary_search_by_key(&(hex.row, hex.col), |hex| (hex.row, hex.col)).ok().map(|at| at as BoardHex)
    }

    /// The reverse of [`Self::cell`].
    pub fn hex(&self, cell: BoardHex) -> Hex {
        self.hexes[usize::from(cell)]
    }

    /// The name printed in a hex.
    pub fn name(&self, cell: BoardHex) -> String {
        self.grid.name(self.hex(cell))
    }

    /// A hex's ground.
    #[inline]
    pub fn at(&self, cell: BoardHex) -> &GroundEffect {
        &self.ground[usize::from(cell)]
    }

    /// A hex's neighbours.
    #[inline]
    pub fn next_to(&self, cell: BoardHex) -> HexSet {
        self.around[usize::from(cell)]
    }

    /// The distance from a hex to every other.
    pub fn distances(&self, from: BoardHex) -> &[u8] {
        &self.distances[usize::from(from) * self.hexes.len()..][..self.hexes.len()]
    }

    /// The distance between two hexes.
    pub fn distance(&self, from: BoardHex, to: BoardHex) -> u8 {
        self.distances(from)[usize::from(to)]
    }

    /// The hexes that bows with this range reach from `from`.
    #[inline]
    pub fn in_sight(&self, from: BoardHex, range: u8) -> HexSet {
        self.sight[usize::from(range)][usize::from(from)]
    }

    /// Which of `side`'s sections holds a hex.
    pub fn section(&self, side: SideId, cell: BoardHex) -> usize {
        let [left, centre, _] = &self.sections[side.index()];
        if left.has(cell) { 0 } else { 2 - usize::from(centre.has(cell)) }
    }

    /// The row at a side's edge.
    pub fn edge(&self, side: SideId) -> HexSet {
        let end = match self.homes[side.index()] {
            Home::Top => self.hexes.first(),
            Home::Bottom => self.hexes.last(),
        };
        self.cells().filter(|&cell| end.is_some_and(|end| end.row == self.hex(cell).row)).collect()
    }

    /// The hexes within `steps` of `from` by way of `through`, where those in `stop` lead no further.
    pub fn spread(&self, from: HexSet, steps: u8, through: HexSet, stop: HexSet) -> HexSet {
        let (mut reached, mut rim) = (from, from);
        for _ in 0..steps {
            let mut next = HexSet::default();
            for cell in rim {
                next |= self.next_to(cell);
            }
            next = (next & through) - reached;
            reached |= next;
            rim = next - stop;
            if rim.is_empty() {
                break;
            }
        }
        reached
    }
}
