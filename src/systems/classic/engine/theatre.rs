//! The map as tables: what each step costs, what protects a defender, and where zones and sight reach.

use crate::model::{Board, Scenario};
use crate::play::SIDES;
use crate::systems::classic::rules::{ClassicRules, GroundKind, Places, Protection, StepPrice, Twelfths};
use crate::systems::shared::hex::{CostTable, HexId, HexMap, acting_kinds};

/// The most parts of a movement point that a unit may have.
pub const MOST_PARTS: u32 = 240;
/// The cost of a step that takes a whole move.
pub const WHOLE_MOVE: u8 = 254;

/// Everything about the map that no move changes. Each list has an item for each cell, and one for the void.
#[derive(Clone, Debug)]
pub struct Theatre {
    pub map: HexMap,
    /// The part of a movement point in which costs are counted.
    pub part: Twelfths,
    /// For each class of mover.
    pub costs: Vec<CostTable>,
    /// For each kind of path that a phase keeps to, a table in which each step along it costs 1.
    pub tracks: Vec<Option<CostTable>>,
    /// For each class, whether a unit can stand there.
    pub stands: Vec<Vec<bool>>,
    /// A bit for each direction in which a unit there controls the next hex.
    pub zone_ways: Vec<u8>,
    /// A bit for each direction in which a unit there can attack.
    pub attack_ways: Vec<u8>,
    /// For a defender there, by its side.
    pub protection: Vec<[Protection; 2]>,
    /// An index into `hexsides` for an attack from there in each direction.
    pub crossed: Vec<[u32; 6]>,
    /// What a hexside does for a defender of each side; the first does nothing.
    pub hexsides: Vec<[Protection; 2]>,
    pub blocks_sight: Vec<bool>,
    /// A bit for each direction in which a path carries supply.
    pub supply_ways: Vec<u8>,
    /// The indices of the objectives there.
    pub objectives_at: Vec<Vec<usize>>,
    /// The cells of each objective.
    pub objectives: Vec<Vec<HexId>>,
    /// The cells of each exit.
    pub exits: Vec<Vec<HexId>>,
    /// The cells of each area, in order.
    pub areas: Vec<Vec<HexId>>,
}

/// The rules of what is in each hex, and on and through each hexside.
struct Layers<'a> {
    hexes: Vec<Vec<&'a GroundKind>>,
    /// Those that act on a unit which leaves a cell in a direction.
    hexsides: Vec<[Vec<&'a GroundKind>; 6]>,
    paths: Vec<[Vec<usize>; 6]>,
}

impl<'a> Layers<'a> {
    fn new(map: &HexMap, board: &Board, rules: &'a ClassicRules) -> Self {
        let (cells, ground) = (map.around.len(), &rules.ground);
        let terrain = |cell: usize| board.cells.get(cell).copied().flatten().map(|kind| &ground.terrains[kind]);
        let mut layers = Self {
            hexes: (0..cells).map(|cell| terrain(cell).into_iter().collect()).collect(),
            hexsides: vec![Default::default(); cells],
            paths: vec![Default::default(); cells],
        };
        let mut sites: Vec<(HexId, usize)> = board.sites.iter().map(|site| (map.cell(site.hex), site.kind)).collect();
        sites.sort_unstable();
        sites.dedup();
        sites.into_iter().for_each(|(cell, kind)| layers.hexes[usize::from(cell)].push(&ground.sites[kind]));
        let lies: Vec<_> = ground.edges.iter().map(|edge| edge.lie).collect();
        for (cell, dir, kind, _) in acting_kinds(board, &lies).into_iter().filter(|&(.., behind)| !behind) {
            layers.hexsides[cell][dir].push(&ground.edges[kind]);
        }
        for path in &board.paths {
            map.steps_along(&path.hexes).into_iter().for_each(|(cell, dir)| layers.paths[cell][dir].push(path.kind));
        }
        layers
    }

    fn is_closed(&self, cell: usize, dir: usize) -> bool {
        self.hexsides[cell][dir].iter().any(|edge| edge.lie.closed)
    }

    /// What a step costs one class, in parts of a point.
    fn price(
        &self,
        rules: &ClassicRules,
        class: usize,
        part: Twelfths,
        (from, dir, to): (usize, usize, usize),
    ) -> Option<u8> {
        let sum = |kinds: &[&GroundKind]| {
            kinds.iter().filter_map(|kind| kind.prices.get(class)).try_fold(0, |sum, price| match price {
                StepPrice::Points(points) => Some(sum + points.0 / part.0),
                StepPrice::All => Some(sum + (1 << 16)),
                StepPrice::Path | StepPrice::Closed => None,
            })
        };
        let has = |cell: usize, price| self.hexes[cell].iter().any(|kind| kind.prices.get(class) == Some(&price));
        if self.is_closed(from, dir) || has(to, StepPrice::Closed) {
            return None;
        }
        let hexside = sum(&self.hexsides[from][dir]);
        let across = sum(&self.hexes[to]).filter(|_| !has(from, StepPrice::Path)).zip(hexside).map(|(a, b)| a + b);
        let along = self.paths[from][dir].iter().map(|&kind| &rules.ground.paths[kind]).filter_map(|path| {
            let ground = if path.prices.is_empty() { sum(&self.hexes[to]) } else { sum(&[path]) };
            Some(ground? + if path.bridges { 0 } else { hexside? })
        });
        let least = along.chain(across).min()?;
        Some(if least >= 1 << 16 { WHOLE_MOVE } else { least.min(MOST_PARTS + 1) as u8 })
    }
}

impl Theatre {
    /// Works it all out.
    pub fn new(scenario: &Scenario, board: &Board, rules: &ClassicRules) -> Self {
        let map = HexMap::new(&board.grid);
        let (layers, part) = (Layers::new(&map, board, rules), rules.ground.smallest_cost(board, &rules.other_costs()));
        let (cells, classes) = (0..map.around.len(), 0..rules.armies.classes.len());
        let next = |cell: usize, dir: usize| usize::from(map.around[cell][dir]);
        let is_land =
            |cell: usize| board.cells.get(cell).copied().flatten().is_some_and(|it| !board.terrains[it].water);
        let ways = |is_open: &dyn Fn(usize, usize) -> bool| -> Vec<u8> {
            let open = |cell, dir| {
                is_land(cell) && is_land(next(cell, dir)) && !layers.is_closed(cell, dir) && is_open(cell, dir)
            };
            cells.clone().map(|cell| (0..6).map(|dir| u8::from(open(cell, dir)) << dir).sum::<u8>()).collect()
        };
        let join = if rules.fights.terrain_adds { Protection::plus } else { Protection::best };
        let protection = |kinds: &[&GroundKind]| {
            SIDES.map(|side| kinds.iter().map(|it| it.protection_of(side)).fold(Protection::NONE, join))
        };
        let mut hexsides = vec![[Protection::NONE; 2]];
        let mut list = |kinds: &Vec<&GroundKind>| {
            let found = protection(kinds);
            let at = hexsides.iter().position(|known| *known == found).unwrap_or_else(|| {
                hexsides.push(found);
                hexsides.len() - 1
            });
            at as u32
        };
        let crossed = layers.hexsides.iter().map(|sides| sides.each_ref().map(&mut list)).collect();
        let track = |kind: usize| {
            let price = |cell: usize, dir: usize| {
                (layers.paths[cell][dir].contains(&kind) && !layers.is_closed(cell, dir)).then_some(1)
            };
            rules.sequence.iter().any(|phase| phase.path == Some(kind)).then(|| CostTable::priced(&map, board, &price))
        };
        let stands = |class: usize| {
            let is_open =
                |cell: usize| layers.hexes[cell].iter().all(|it| it.prices.get(class) != Some(&StepPrice::Closed));
            cells.clone().map(|cell| is_land(cell) && is_open(cell)).collect()
        };
        let all = |hexes: &[crate::base::Hex]| hexes.iter().map(|&hex| map.cell(hex)).collect::<Vec<_>>();
        let objectives: Vec<Vec<HexId>> = scenario.objectives.iter().map(|it| all(&it.hexes)).collect();
        let mut objectives_at = vec![Vec::new(); cells.len()];
        for (at, objective) in objectives.iter().enumerate() {
            objective.iter().for_each(|&cell| objectives_at[usize::from(cell)].push(at));
        }
        let price = |class, cell, dir| layers.price(rules, class, part, (cell, dir, next(cell, dir)));
        Self {
            part,
            costs: classes
                .clone()
                .map(|class| CostTable::priced(&map, board, &|cell, dir| price(class, cell, dir)))
                .collect(),
            tracks: (0..board.path_kinds.len()).map(track).collect(),
            stands: classes.map(stands).collect(),
            zone_ways: ways(&|cell, dir| {
                !layers.hexsides[cell][dir].iter().chain(&layers.hexes[next(cell, dir)]).any(|it| it.blocks_zoc)
            }),
            attack_ways: ways(&|_, _| true),
            protection: layers.hexes.iter().map(|kinds| protection(kinds)).collect(),
            crossed,
            hexsides,
            blocks_sight: layers.hexes.iter().map(|kinds| kinds.iter().any(|kind| kind.blocks_sight)).collect(),
            supply_ways: ways(&|cell, dir| {
                layers.paths[cell][dir].iter().any(|kind| rules.supply.paths.contains(kind))
            }),
            objectives_at,
            objectives,
            exits: scenario.exits.iter().map(|exit| all(&exit.hexes)).collect(),
            areas: rules.areas.iter().map(|area| cells_of(&map, &area.places)).collect(),
            map,
        }
    }

    /// The direction from one cell to its neighbour.
    #[inline]
    pub fn direction(&self, from: HexId, to: HexId) -> Option<usize> {
        self.map.around[usize::from(from)].iter().position(|&next| next == to)
    }

    /// Whether a unit in `from` can attack `to` from close by.
    #[inline]
    pub fn touches(&self, from: HexId, to: HexId) -> bool {
        self.direction(from, to).is_some_and(|dir| self.attack_ways[usize::from(from)] >> dir & 1 == 1)
    }

    /// Whether the line between two hexes' centres is clear. Along a hexside it is blocked only by both hexes.
    pub fn sees(&self, from: HexId, to: HexId) -> bool {
        let (map, length) = (&self.map, self.map.distance(from, to) as i32);
        let axes = |cell: HexId| map.axes[usize::from(cell)].map(i32::from);
        let (start, end, mut here) = (axes(from), axes(to), [from; 2]);
        for step in 1..length {
            let gap = |&cell: &HexId| {
                let [a, b] =
                    [0, 1].map(|axis| length * axes(cell)[axis] - (length - step) * start[axis] - step * end[axis]);
                a * a + a * b + b * b
            };
            let near =
                || here.into_iter().flat_map(|cell| map.around[usize::from(cell)]).filter(|&cell| cell != map.void);
            let Some(nearest) = near().min_by_key(gap) else { return true };
            here = [nearest, near().find(|cell| *cell != nearest && gap(cell) == gap(&nearest)).unwrap_or(nearest)];
            if here.iter().all(|&cell| self.blocks_sight[usize::from(cell)]) {
                return false;
            }
        }
        true
    }
}

/// The cells of some places, in order.
pub fn cells_of(map: &HexMap, places: &Places) -> Vec<HexId> {
    let mut cells: Vec<HexId> = places.hexes.iter().map(|&hex| map.cell(hex)).collect();
    cells.sort_unstable();
    cells
}
