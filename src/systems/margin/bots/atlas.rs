//! What the bots know of a scenario in every game: distances, odds, plans and moves.

use std::collections::VecDeque;
use std::sync::OnceLock;

use super::derived;
use super::reaches::Reaches;
use crate::play::SIDES;
use crate::systems::margin::engine::{Cell, Ground, Margin, opposite};
use crate::systems::margin::plan::Scheme;
use crate::systems::margin::table::Effect;

/// The most objectives, and exits, that the bots march on: the most valuable. They still take any
/// other that comes within a move.
const LANDMARKS: usize = 32;
/// In a distance field, a cell from which there is no way.
pub const FAR: u16 = u16::MAX;

/// What a landmark is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// An objective, by its index.
    Objective(usize),
    /// An exit, by its index.
    Exit(usize),
    /// A hex that a plan passes, or the middle of a district.
    Waypoint(Cell),
}

/// A place to march on.
#[derive(Debug)]
pub struct Landmark {
    /// What it is.
    pub mark: Mark,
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
pub struct Atlas {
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

impl Margin {
    /// What the bots know.
    #[inline]
    pub fn atlas(&self) -> &Atlas {
        self.atlas.get_or_init(|| Atlas::new(self))
    }
}

impl Atlas {
    fn new(game: &Margin) -> Self {
        let schemes = SIDES.map(|side| derived::schemes(game, side));
        let goals = || schemes.iter().flatten().flat_map(|scheme| &scheme.goals);
        let mut objectives: Vec<usize> = (0..game.sites.len()).collect();
        objectives.sort_by_cached_key(|at| {
            let (it, planned) = (&game.scenario.objectives[*at], goals().any(|goal| goal.objectives.contains(at)));
            let worth = i64::from(it.points) + 3 * i64::from(it.costs_activations);
            (it.sudden_death.is_none(), !planned, -worth)
        });
        let mut marks: Vec<Mark> = objectives.into_iter().take(LANDMARKS).map(Mark::Objective).collect();
        marks.extend((0..game.exits.len()).take(LANDMARKS).map(Mark::Exit));
        let prizes = marks.len();
        for waypoint in goals().flat_map(|goal| &goal.via).map(|&hex| Mark::Waypoint(game.ground.cell(hex))) {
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
                Mark::Objective(at) => &game.sites[*at].cells[..],
                Mark::Exit(at) => &game.exits[*at],
                Mark::Waypoint(cell) => std::slice::from_ref(cell),
            };
            let mut field = Vec::new();
            survey(&game.ground, cells.iter().copied(), &mut field, &mut VecDeque::new());
            field
        })
    }

    /// The landmark that is `mark`.
    pub fn find(&self, mark: Mark) -> Option<usize> {
        self.landmarks.iter().position(|landmark| landmark.mark == mark)
    }
}

/// Fills `field` with the movement points from each cell to the nearest of `goals`.
pub fn survey(ground: &Ground, goals: impl Iterator<Item = Cell>, field: &mut Vec<u16>, open: &mut VecDeque<Cell>) {
    /// A unit may always move one hex, so no step is worth going far round.
    const DEAREST: u8 = 8;
    field.clear();
    field.resize(ground.tiles.len(), FAR);
    open.extend(goals.inspect(|&cell| field[usize::from(cell)] = 0));
    while let Some(cell) = open.pop_front() {
        let here = field[usize::from(cell)];
        for (dir, from) in ground.ways(cell).to.into_iter().enumerate().filter(|&(_, from)| from != ground.void) {
            let there = here.saturating_add(ground.ways(from).cost[opposite(dir)].min(DEAREST).into());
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

/// Divides the land into districts a few steps across, and adds the middle of each to `marks`.
fn districts(ground: &Ground, marks: &mut Vec<Mark>) -> Vec<Option<u16>> {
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
        marks.push(Mark::Waypoint(middle));
    }
    districts
}

fn chances(game: &Margin, column: usize) -> Chances {
    let rows = &game.rules.combat.rows;
    let share = |effect| rows.iter().filter(|row| row[column] == effect).count() as f32 / rows.len() as f32;
    Chances {
        lead_loss: share(Effect::AttackerLoss) + share(Effect::Exchange),
        exchange: share(Effect::Exchange),
        retreat: share(Effect::Retreat),
        rout: share(Effect::DefenderLoss),
        eliminated: share(Effect::Eliminated),
    }
}
