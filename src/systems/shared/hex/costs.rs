//! What each step costs one class of mover in one weather.

use std::collections::VecDeque;

use super::{EdgeRule, GroundRules, HexId, HexMap, opposite};
use crate::model::Board;

/// The cost of a step that cannot be taken. Every real cost is less.
const BARRED: u8 = u8::MAX;
/// In a distance field, a cell from which there is no way.
pub const FAR: u16 = u16::MAX;

/// The six ways out of a hex, by [`Dir::index`].
#[derive(Clone, Copy, Debug)]
pub struct Links {
    /// Where each leads: the void for water, the map's edge or a closed hexside.
    pub to: [HexId; 6],
    /// The movement points that each takes.
    pub cost: [u8; 6],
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

/// Every step of a board, priced.
#[derive(Clone, Debug)]
pub struct CostTable {
    /// For each cell.
    pub links: Vec<Links>,
    /// For each cell, a bit for each direction that leads somewhere.
    pub open: Vec<u8>,
    void: HexId,
}

impl CostTable {
    /// Prices every step by `rules`.
    pub fn new(map: &HexMap, board: &Board, rules: &GroundRules) -> Self {
        let void = map.void;
        let land = |cell: HexId| board.cells.get(usize::from(cell))?.filter(|&kind| !board.terrains[kind].water);
        let ways_from = |cell: HexId| {
            let entered = map.around[usize::from(cell)].map(|next| Some((next, land(cell).and(land(next))?)));
            let cost = entered.map(|it| it.map_or(BARRED, |(_, kind)| rules.terrains[kind].cost as u8));
            Links { to: entered.map(|it| it.map_or(void, |(next, _)| next)), cost }
        };
        let mut links: Vec<Links> = (0..=void).map(ways_from).collect();
        for path in &board.paths {
            let Some(cost) = rules.paths[path.kind].cost else { continue };
            for (cell, dir) in map.steps_along(&path.hexes) {
                if links[cell].to[dir] != void {
                    links[cell].cost[dir] = links[cell].cost[dir].min(cost as u8);
                }
            }
        }
        for (cell, dir, rule, behind) in acting_edges(board, rules) {
            let links = &mut links[cell];
            if rule.closed {
                (links.to[dir], links.cost[dir]) = (void, BARRED);
            }
            if links.to[dir] != void && !behind {
                links.cost[dir] = links.cost[dir].saturating_add(rule.cost as u8).min(BARRED - 1);
            }
        }
        Self::linked(links, void)
    }

    /// A table of prices that a system has worked out itself: `None` for a step that cannot be taken, and else
    /// less than 255. `price` is asked for each cell and direction that lead from land to land.
    pub fn priced(map: &HexMap, board: &Board, price: &dyn Fn(usize, usize) -> Option<u8>) -> Self {
        let is_land = |cell: HexId| cell != map.void && board.terrain(map.hex(cell)).is_some_and(|kind| !kind.water);
        let ways_from = |cell: HexId| {
            let around = map.around[usize::from(cell)];
            let cost: [Option<u8>; 6] =
                std::array::from_fn(|dir| (is_land(cell) && is_land(around[dir])).then(|| price(cell.into(), dir))?);
            let to = std::array::from_fn(|dir| cost[dir].map_or(map.void, |_| around[dir]));
            Links { to, cost: cost.map(|cost| cost.unwrap_or(BARRED)) }
        };
        Self::linked((0..=map.void).map(ways_from).collect(), map.void)
    }

    fn linked(links: Vec<Links>, void: HexId) -> Self {
        let open =
            links.iter().map(|links| (0..6).map(|dir| u8::from(links.to[dir] != void) << dir).sum::<u8>()).collect();
        Self { links, open, void }
    }

    /// The ways out of a cell.
    #[inline]
    pub fn ways(&self, cell: HexId) -> &Links {
        &self.links[usize::from(cell)]
    }

    /// The parts of the cost of the step from `from` in direction `dir`, which must be open.
    pub fn toll(&self, map: &HexMap, board: &Board, rules: &GroundRules, from: HexId, dir: usize) -> Toll {
        let to = self.ways(from).to[dir];
        let terrain = board.cells[usize::from(to)].map_or(0, |kind| rules.terrains[kind].cost);
        let followed = board.paths.iter().filter(|path| map.steps_along(&path.hexes).contains(&(from.into(), dir)));
        let cheapest = followed.filter_map(|path| Some((rules.paths[path.kind].cost?, path.kind))).min();
        let path = cheapest.filter(|&(cost, _)| cost <= terrain);
        let ground = path.map_or(terrain, |(cost, _)| cost);
        Toll { ground, path: path.map(|(_, kind)| kind), hexside: u32::from(self.ways(from).cost[dir]) - ground }
    }

    /// Fills `field` with the movement points from each cell to the nearest of `goals`.
    pub fn survey(&self, goals: impl Iterator<Item = HexId>, field: &mut Vec<u16>, open: &mut VecDeque<HexId>) {
        self.survey_with(goals, field, open, |_, _| 0);
    }

    /// As [`Self::survey`], where `extra` gives the points that a step from one cell to another costs besides.
    pub fn survey_with(
        &self,
        goals: impl Iterator<Item = HexId>,
        field: &mut Vec<u16>,
        open: &mut VecDeque<HexId>,
        extra: impl Fn(HexId, HexId) -> u16,
    ) {
        /// A unit may always move one hex, so no step is worth going far round.
        const DEAREST: u8 = 8;
        field.clear();
        field.resize(self.links.len(), FAR);
        open.extend(goals.inspect(|&cell| field[usize::from(cell)] = 0));
        while let Some(cell) = open.pop_front() {
            let here = field[usize::from(cell)];
            for (dir, from) in self.ways(cell).to.into_iter().enumerate().filter(|&(_, from)| from != self.void) {
                let there = here
                    .saturating_add(u16::from(self.ways(from).cost[opposite(dir)].min(DEAREST)) + extra(from, cell));
                if there < field[usize::from(from)] {
                    field[usize::from(from)] = there;
                    // Nearer cells first, so that few are visited twice.
                    match open.front() {
                        Some(&next) if there < field[usize::from(next)] => open.push_front(from),
                        _ => open.push_back(from),
                    }
                }
            }
        }
    }
}

/// Each edge that acts on a hexside, from both of its hexes: the cell's index, the direction, the edge's rule, and
/// whether the cell is on the bank that a one-sided edge shelters. An edge drawn twice counts once, and a crossing
/// cancels the waterways under it.
pub fn acting_edges(board: &Board, rules: &GroundRules) -> Vec<(usize, usize, EdgeRule, bool)> {
    let acting = acting_kinds(board, &rules.edges).into_iter();
    acting.map(|(cell, dir, kind, behind)| (cell, dir, rules.edges[kind], behind)).collect()
}

/// As [`acting_edges`], with each edge's kind in place of its rule.
pub fn acting_kinds(board: &Board, edges: &[EdgeRule]) -> Vec<(usize, usize, usize, bool)> {
    let mut laid = Vec::new();
    for edge in &board.edges {
        for &side in &edge.sides {
            for (side, behind) in [(side, edges[edge.kind].one_sided), (board.grid.across(side), false)] {
                laid.extend(board.grid.index(side.hex).map(|cell| ((cell, side.dir.index()), edge.kind, behind)));
            }
        }
    }
    laid.sort_unstable();
    laid.dedup();
    let mut acting = Vec::new();
    for together in laid.chunk_by(|a, b| a.0 == b.0) {
        let crossed = together.iter().any(|&(_, kind, _)| edges[kind].crossing);
        let each = together.iter().map(|&((cell, dir), kind, behind)| (cell, dir, kind, behind));
        acting.extend(each.filter(|&(_, _, kind, _)| !(crossed && edges[kind].waterway)));
    }
    acting
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Scenario;
    use crate::systems::shared::hex::{Reach, Start, TerrainRule};

    #[test]
    fn one_map_has_a_table_for_each_mover_and_weather() {
        let toml =
            "system = 'none'\n[map]\nhex = '19mm'\ngrid = \".\\nw\\n.\\n.\"\nlegend = { '.' = 'clear', w = 'woods' }";
        let scenario = Scenario::inline(&format!("format = 1\n{toml}"), "");
        let board = scenario.board.as_ref().unwrap();
        let map = HexMap::new(&board.grid);
        // The points left in each hex of the column, for a unit that starts at the top with 4.
        for (clear, woods, expected) in [(1, 2, [4, 2, 1, 0].map(Some)), (2, 3, [Some(4), Some(1), None, None])] {
            let rule =
                |id: &str| TerrainRule { cost: if id == "woods" { woods } else { clear }, cover: 0, exposure: 0 };
            let terrains = board.terrains.iter().map(|kind| rule(&kind.id)).collect();
            let costs = CostTable::new(&map, board, &GroundRules { terrains, paths: Vec::new(), edges: Vec::new() });
            let mut reach = Reach::default();
            reach.set_out(&costs, Start { cell: 0, movement: 4, escapes: None });
            reach.spread(&costs, |_| false);
            assert_eq!([0, 1, 2, 3].map(|cell| reach.left(cell)), expected);
        }
    }
}
