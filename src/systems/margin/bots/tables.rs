//! What the bots know of a scenario in every game: distances, odds, plans and moves.

use std::collections::VecDeque;
use std::sync::OnceLock;

use super::derived;
use super::reaches::Reaches;
use crate::play::SIDES;
use crate::systems::margin::engine::{Battleground, HexId, Margin};
use crate::systems::margin::plan::Scheme;
use crate::systems::shared::CombatResult;

/// The most objectives, and exits, that the bots march on: the most valuable. They still take any
/// other that comes within a move.
const LANDMARKS: usize = 32;
/// What a landmark is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// An objective, by its index.
    Objective(usize),
    /// An exit, by its index.
    Exit(usize),
    /// A hex that a plan passes, or the middle of a district.
    Waypoint(HexId),
}

/// A place to march on.
#[derive(Debug)]
pub struct Landmark {
    pub mark: Destination,
    field: OnceLock<Vec<u16>>,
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

/// Tables that every bot shares.
#[derive(Debug)]
pub struct BotTables {
    /// Objectives and exits, then waypoints.
    pub landmarks: Vec<Landmark>,
    /// How many of them are objectives and exits.
    pub prizes: usize,
    /// For each cell, the landmark in the middle of its district. Units with nothing better to do
    /// march on districts that hold enemies, which needs no survey during a game.
    pub districts: Vec<Option<u16>>,
    /// A field that leads nowhere.
    pub level: Vec<u16>,
    /// For each column.
    pub chances: Vec<Chances>,
    /// Each side's plans.
    pub schemes: [Vec<Scheme>; 2],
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
}

impl BotTables {
    fn new(game: &Margin) -> Self {
        let schemes = SIDES.map(|side| derived::schemes(game, side));
        let goals = || schemes.iter().flatten().flat_map(|scheme| &scheme.goals);
        let mut objectives: Vec<usize> = (0..game.sites.len()).collect();
        objectives.sort_by_cached_key(|at| {
            let (it, planned) = (&game.scenario.objectives[*at], goals().any(|goal| goal.objectives.contains(at)));
            let worth = i64::from(it.points) + 3 * i64::from(it.costs_activations);
            (it.sudden_death.is_none(), !planned, -worth)
        });
        let mut marks: Vec<Destination> = objectives.into_iter().take(LANDMARKS).map(Destination::Objective).collect();
        marks.extend((0..game.exits.len()).take(LANDMARKS).map(Destination::Exit));
        let prizes = marks.len();
        for waypoint in goals().flat_map(|goal| &goal.via).map(|&hex| Destination::Waypoint(game.ground.cell(hex))) {
            if !marks.contains(&waypoint) {
                marks.push(waypoint);
            }
        }
        let districts = districts(&game.ground, &mut marks);
        let landmarks = marks.into_iter().map(|mark| Landmark { mark, field: OnceLock::new() }).collect();
        let chances = (0..game.rules.combat.columns.len()).map(|column| chances(game, column)).collect();
        Self {
            landmarks,
            prizes,
            level: vec![0; districts.len()],
            districts,
            chances,
            schemes,
            reaches: Reaches::default(),
        }
    }

    /// The movement points from each cell to a landmark, with no unit in the way.
    #[inline]
    pub fn field(&self, game: &Margin, landmark: usize) -> &[u16] {
        let landmark = &self.landmarks[landmark];
        landmark.field.get_or_init(|| {
            let cells = match &landmark.mark {
                Destination::Objective(at) => &game.sites[*at].cells[..],
                Destination::Exit(at) => &game.exits[*at],
                Destination::Waypoint(cell) => std::slice::from_ref(cell),
            };
            let mut field = Vec::new();
            game.ground.costs.survey(cells.iter().copied(), &mut field, &mut VecDeque::new());
            field
        })
    }

    /// The landmark that is `mark`.
    pub fn find(&self, mark: Destination) -> Option<usize> {
        self.landmarks.iter().position(|landmark| landmark.mark == mark)
    }
}

/// Divides the land into districts a few steps across, and adds the middle of each to `marks`.
fn districts(ground: &Battleground, marks: &mut Vec<Destination>) -> Vec<Option<u16>> {
    /// So that a map of many islands does not take a field for each.
    const MOST: usize = 300;
    let radius = (ground.tiles.len() / 200).isqrt().max(2);
    let mut steps = vec![usize::MAX; ground.tiles.len()];
    let (mut districts, mut open, first) = (vec![None; steps.len()], VecDeque::new(), marks.len());
    for middle in (0..ground.void).filter(|&cell| ground.tile(cell).land) {
        if districts[usize::from(middle)].is_some() || marks.len() - first == MOST {
            continue;
        }
        open.push_back((middle, 0));
        while let Some((cell, taken)) = open.pop_front() {
            if cell != ground.void && taken <= radius && taken < steps[usize::from(cell)] {
                (steps[usize::from(cell)], districts[usize::from(cell)]) = (taken, u16::try_from(marks.len()).ok());
                open.extend(ground.ways(cell).to.map(|next| (next, taken + 1)));
            }
        }
        marks.push(Destination::Waypoint(middle));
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
