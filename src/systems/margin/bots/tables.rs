//! What the bots know of a scenario in every game: distances, odds, gates and moves.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::gates::{Gate, gates, survey_round};
use super::reaches::Reaches;
use crate::systems::margin::engine::{Battleground, HexId, Margin};
use crate::systems::shared::CombatResult;

/// The most objectives, and exits, that the bots march on: the most valuable. They still take any
/// other that comes within a move.
const LANDMARKS: usize = 32;

/// A place to march on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    /// An objective, by its index.
    Objective(usize),
    /// An exit, by its index.
    Exit(usize),
    /// A hex that a plan passes, or the middle of a district.
    Waypoint(HexId),
}

impl Destination {
    /// Its hexes.
    pub fn cells<'a>(&'a self, game: &'a Margin) -> &'a [HexId] {
        match self {
            Self::Objective(at) => &game.sites[*at].cells,
            Self::Exit(at) => &game.exits[*at],
            Self::Waypoint(cell) => std::slice::from_ref(cell),
        }
    }
}

/// The chance of each thing that one column can do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chances {
    /// The lead loses a step.
    pub lead_loss: f32,
    /// The defender loses a step and stays.
    pub exchange: f32,
    /// The defender retreats unhurt.
    pub retreat: f32,
    /// The defender loses a step and retreats.
    pub rout: f32,
    /// The defender is eliminated.
    pub eliminated: f32,
}

impl Chances {
    /// The CS that a defender expects to lose, and the chance that its hex is emptied. `step` is
    /// what its next loss costs it.
    #[inline]
    pub fn harm(&self, strength: f32, step: f32, trapped: bool) -> (f32, f32) {
        let (one, all) = if trapped {
            (self.exchange + self.retreat, self.rout + self.eliminated)
        } else {
            (self.exchange + self.rout, self.eliminated)
        };
        let driven = if trapped { all } else { all + self.retreat + self.rout };
        let emptied =
            if step >= strength { self.exchange + self.retreat + self.rout + self.eliminated } else { driven };
        (one * step + all * strength, emptied)
    }
}

/// A place, and the cells of the enemies to go round.
type DetourKey = (Destination, Vec<HexId>);

/// Tables that every bot shares.
#[derive(Debug)]
pub struct BotTables {
    /// The objectives, the most valuable first, and then the exits.
    pub prizes: Vec<Destination>,
    /// The distances to each objective, to each exit and to each cell, worked out when first asked for.
    fields: [Vec<OnceLock<Vec<u16>>>; 3],
    /// The distances to a place round enemies in some cells, as far as there is room to keep them.
    detours: Mutex<HashMap<DetourKey, Arc<[u16]>>>,
    /// Bridges, fords and passes.
    pub gates: Vec<Gate>,
    /// For each cell, the middle of its district. Units with nothing better to do
    /// march on districts that hold enemies, which needs no survey during a game.
    pub districts: Vec<Option<HexId>>,
    /// A field that leads nowhere.
    pub level: Vec<u16>,
    /// For each column.
    pub chances: Vec<Chances>,
    /// Moves that no enemy hinders.
    pub reaches: Reaches,
}

/// A game, and the tables that its bots share.
pub struct MarginBots {
    /// The engine.
    pub game: Margin,
    tables: OnceLock<BotTables>,
}

impl std::ops::Deref for MarginBots {
    type Target = Margin;

    fn deref(&self) -> &Margin {
        &self.game
    }
}

impl MarginBots {
    /// The bots of `game`.
    pub fn new(game: Margin) -> Self {
        Self { game, tables: OnceLock::new() }
    }

    /// What the bots know, worked out when the first of them plays.
    #[inline]
    pub fn tables(&self) -> &BotTables {
        self.tables.get_or_init(|| BotTables::new(self))
    }

    /// The movement points from each cell to a place, with no unit in the way.
    #[inline]
    pub fn field(&self, mark: Destination) -> &[u16] {
        let [objectives, exits, cells] = &self.tables().fields;
        let known = match mark {
            Destination::Objective(at) => &objectives[at],
            Destination::Exit(at) => &exits[at],
            Destination::Waypoint(cell) => &cells[usize::from(cell)],
        };
        known.get_or_init(|| {
            let mut field = Vec::new();
            self.ground.costs.survey(mark.cells(self).iter().copied(), &mut field, &mut VecDeque::new());
            field
        })
    }

    /// The movement points from each cell to a place, going round enemies in `blockers`.
    pub fn field_round(&self, mark: Destination, blockers: &[HexId]) -> Arc<[u16]> {
        /// The most distances that are kept, in all fields together.
        const ROOM: usize = 4 << 20;
        let (known, key) =
            (|| self.tables().detours.lock().unwrap_or_else(PoisonError::into_inner), (mark, blockers.to_vec()));
        if let Some(field) = known().get(&key) {
            return Arc::clone(field);
        }
        let mut field = Vec::new();
        survey_round(&self.ground, mark.cells(self), blockers, &mut field);
        let (field, mut known) = (Arc::<[u16]>::from(field), known());
        if known.len() * field.len() >= ROOM {
            known.clear();
        }
        known.insert(key, Arc::clone(&field));
        field
    }
}

impl BotTables {
    fn new(game: &Margin) -> Self {
        let mut objectives: Vec<usize> = (0..game.sites.len()).collect();
        objectives.sort_by_cached_key(|&at| {
            let it = &game.scenario.objectives[at];
            (it.sudden_death.is_none(), -i64::from(it.points) - 3 * i64::from(it.costs_activations))
        });
        let mut prizes: Vec<Destination> = objectives.into_iter().take(LANDMARKS).map(Destination::Objective).collect();
        prizes.extend((0..game.exits.len()).take(LANDMARKS).map(Destination::Exit));
        let cells = game.ground.tiles.len();
        Self {
            prizes,
            fields: [game.sites.len(), game.exits.len(), cells].map(|count| vec![OnceLock::new(); count]),
            detours: Mutex::default(),
            gates: gates(&game.ground),
            districts: districts(&game.ground),
            level: vec![0; cells],
            chances: (0..game.rules.combat.columns.len()).map(|column| chances(game, column)).collect(),
            reaches: Reaches::default(),
        }
    }
}

/// Divides the land into districts a few steps across, and gives the middle of each cell's.
fn districts(ground: &Battleground) -> Vec<Option<HexId>> {
    /// So that a map of many islands does not take a field for each.
    const MOST: usize = 300;
    let radius = (ground.tiles.len() / 200).isqrt().max(2);
    let mut steps = vec![usize::MAX; ground.tiles.len()];
    let (mut districts, mut open, mut count) = (vec![None; steps.len()], VecDeque::new(), 0);
    for middle in (0..ground.void).filter(|&cell| ground.tile(cell).land) {
        if districts[usize::from(middle)].is_some() || count == MOST {
            continue;
        }
        open.push_back((middle, 0));
        while let Some((cell, taken)) = open.pop_front() {
            if cell != ground.void && taken <= radius && taken < steps[usize::from(cell)] {
                (steps[usize::from(cell)], districts[usize::from(cell)]) = (taken, Some(middle));
                open.extend(ground.ways(cell).to.map(|next| (next, taken + 1)));
            }
        }
        count += 1;
    }
    districts
}

fn chances(game: &Margin, column: usize) -> Chances {
    let rows = &game.rules.combat.rows;
    let share = |effect| rows.iter().filter(|row| row[column] == effect).count() as f32 / rows.len() as f32;
    Chances {
        lead_loss: share(CombatResult::AttackerLoss) + share(CombatResult::Exchange),
        exchange: share(CombatResult::Exchange),
        retreat: share(CombatResult::Retreat),
        rout: share(CombatResult::DefenderLoss),
        eliminated: share(CombatResult::Eliminated),
    }
}
