//! What each hex and hexside does in a fight.

use crate::model::Board;
use crate::systems::shared::hex::{CostTable, GroundRules, HexId, HexMap, Links, acting_edges, span};

/// The six directions in the axes of [`Tile::axes`].
const STEPS: [[i16; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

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
    /// Its [`HexMap::axes`], kept beside what else the bots ask of a hex.
    pub axes: [i16; 2],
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

/// The map, ready for play. Every unit pays the same costs.
#[derive(Clone, Debug)]
pub struct Battleground {
    map: HexMap,
    /// What each step costs. The hexes that a unit could step to are also its zone of control.
    pub costs: CostTable,
    /// For each cell.
    pub tiles: Vec<Tile>,
}

impl std::ops::Deref for Battleground {
    type Target = HexMap;

    fn deref(&self) -> &HexMap {
        &self.map
    }
}

impl Battleground {
    /// Single file and flank fire are added by the special rules.
    pub fn new(board: &Board, rules: &GroundRules) -> Self {
        let map = HexMap::new(&board.grid);
        let costs = CostTable::new(&map, board, rules);
        let tile = |cell: usize| {
            let land = board.cells.get(cell).copied().flatten().filter(|&kind| !board.terrains[kind].water);
            let cover = land.map_or(0, |kind| rules.terrains[kind].cover as u8);
            Tile { axes: map.axes[cell], cover, open: costs.open[cell], land: land.is_some(), ..Tile::default() }
        };
        let mut tiles: Vec<Tile> = (0..costs.links.len()).map(tile).collect();
        for (cell, dir, rule, behind) in acting_edges(board, rules) {
            if behind || !rule.one_sided {
                let tile = &mut tiles[cell];
                let Shelter { cover, doubles } = tile.shelter[dir];
                tile.shelter[dir] =
                    Shelter { cover: cover.saturating_add(rule.cover as u8), doubles: doubles || rule.doubles };
                tile.sheltered |= tile.shelter[dir] != Shelter::default();
            }
        }
        Self { map, costs, tiles }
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

    /// What a cell does in a fight.
    #[inline]
    pub fn tile(&self, cell: HexId) -> &Tile {
        &self.tiles[usize::from(cell)]
    }

    /// The ways out of a cell.
    #[inline]
    pub fn ways(&self, cell: HexId) -> &Links {
        self.costs.ways(cell)
    }

    /// What shelters `target` from a gun at `from`: the best of the hexsides that face it.
    pub fn shelter_from(&self, target: HexId, from: HexId) -> Shelter {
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
}
