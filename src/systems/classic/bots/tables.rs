//! What every bot of a game shares: the worth of units, the odds of each column, and distances.

use std::collections::VecDeque;
use std::sync::OnceLock;

use crate::systems::classic::engine::{Classic, UnitIndex};
use crate::systems::classic::rules::{Casualties, PhaseKind, Twelfths};
use crate::systems::shared::hex::{CostTable, HexId};

/// Somewhere to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    Objective(usize),
    Area(usize),
    Exit(usize),
    /// A side's sources of supply.
    Sources(usize),
    Hex(HexId),
}

/// What an attack in one column does on average, as shares of 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct ColumnRisk {
    /// The defender loses all.
    pub wiped: f32,
    /// It loses steps, and stays.
    pub bled: f32,
    /// It loses steps, and retreats.
    pub routed: f32,
    /// It retreats unhurt.
    pub driven: f32,
    /// The attacker loses as much as the defender, or a step.
    pub paid: f32,
    /// The attacker loses all.
    pub ruined: f32,
}

/// The engine, with the tables that bots need.
#[derive(Debug)]
pub struct ClassicBots {
    pub game: Classic,
    /// Each unit's worth in a fight with no step lost, one and two.
    pub worth: Vec<[f32; 3]>,
    /// The worth of the average unit.
    pub average: f32,
    /// The worth of the average army.
    pub army: f32,
    /// The half points that each unit can march in a turn.
    pub pace: Vec<f32>,
    /// For each column.
    pub risks: Vec<ColumnRisk>,
    /// For each column, each result's index and chance with no modifier.
    pub chances: Vec<Vec<(usize, f32)>>,
    /// The longest retreat of a defender.
    pub longest_retreat: u32,
    /// For each class, steps priced in half points.
    marches: Vec<CostTable>,
    /// For each class and bearing, worked out when first wanted.
    fields: Vec<OnceLock<Vec<u16>>>,
}

impl std::ops::Deref for ClassicBots {
    type Target = Classic;

    fn deref(&self) -> &Classic {
        &self.game
    }
}

impl ClassicBots {
    /// Makes the tables.
    pub fn new(game: Classic) -> Self {
        /// Any unit fills a hex of the line, which is worth this much of the average strength.
        const BODY: f32 = 0.3;
        let (rules, theatre, units) = (&game.rules, &game.theatre, &game.rules.armies.units);
        let count = units.len().max(1) as f32;
        let strength = |unit: usize, lost: usize| (units[unit].attack[lost] + units[unit].defence[lost]) as f32 / 2.0;
        let body = BODY * ((0..units.len()).map(|unit| strength(unit, 0)).sum::<f32>() / count).max(1.0);
        let faces = |unit: usize| {
            [0, 1, 2].map(|lost| if lost < units[unit].steps.into() { strength(unit, lost) + body } else { 0.0 })
        };
        let worth: Vec<[f32; 3]> = (0..units.len()).map(faces).collect();
        let total = worth.iter().map(|it| it[0]).sum::<f32>().max(1.0);
        let pace = |unit: usize| {
            let phases = rules.sequence.iter().enumerate().filter(|(step, it)| {
                it.kind == PhaseKind::Move
                    && it.side == units[unit].side
                    && it.path.is_none()
                    && game.acts_in(unit as UnitIndex, *step)
            });
            (2 * phases.map(|(_, it)| it.allowance.unwrap_or(units[unit].movement[0])).sum::<u32>()).max(1) as f32
        };
        let chances: Vec<_> = (0..rules.crt.heads.len()).map(|column| rules.crt.chances(column, 0)).collect();
        let risk = |chances: &Vec<(usize, f32)>| {
            let mut risk = ColumnRisk::default();
            for &(result, chance) in chances {
                let (result, none) = (&rules.crt.results[result], Casualties::Steps(0));
                match (result.defender.loses, result.defender.retreats > 0) {
                    (Casualties::Steps(0), false) => {}
                    (Casualties::Steps(0), true) => risk.driven += chance,
                    (Casualties::Steps(1), false) => risk.bled += chance,
                    (Casualties::Steps(1), true) => risk.routed += chance,
                    _ => risk.wiped += chance,
                }
                match result.attacker.loses {
                    Casualties::All => risk.ruined += chance,
                    loses if loses != none => risk.paid += chance,
                    _ => {}
                }
            }
            risk
        };
        let halves = |costs: &CostTable| {
            let mut costs = costs.clone();
            let halved = |cost: u8| (2 * u32::from(cost) * theatre.part.0 / Twelfths::ONE.0).clamp(1, 8) as u8;
            costs.links.iter_mut().for_each(|links| links.cost = links.cost.map(halved));
            costs
        };
        let bearings =
            theatre.objectives.len() + theatre.areas.len() + theatre.exits.len() + 2 + theatre.map.around.len();
        Self {
            average: total / count,
            army: total / 2.0,
            pace: (0..units.len()).map(pace).collect(),
            risks: chances.iter().map(risk).collect(),
            longest_retreat: rules.crt.results.iter().map(|it| it.defender.retreats).max().unwrap_or(0),
            marches: theatre.costs.iter().map(halves).collect(),
            fields: (0..bearings * theatre.costs.len()).map(|_| OnceLock::new()).collect(),
            chances,
            worth,
            game,
        }
    }

    /// The cells of a bearing.
    pub fn cells<'a>(&'a self, bearing: &'a Bearing) -> &'a [HexId] {
        match bearing {
            Bearing::Objective(at) => &self.theatre.objectives[*at],
            Bearing::Area(at) => &self.theatre.areas[*at],
            Bearing::Exit(at) => &self.theatre.exits[*at],
            Bearing::Sources(side) => &self.sources[*side],
            Bearing::Hex(cell) => std::slice::from_ref(cell),
        }
    }

    /// The half points from each cell to a bearing, for one class of mover.
    #[inline]
    pub fn field(&self, bearing: Bearing, class: usize) -> &[u16] {
        let theatre = &self.theatre;
        let (objectives, areas, exits) = (theatre.objectives.len(), theatre.areas.len(), theatre.exits.len());
        let at = match bearing {
            Bearing::Objective(at) => at,
            Bearing::Area(at) => objectives + at,
            Bearing::Exit(at) => objectives + areas + at,
            Bearing::Sources(side) => objectives + areas + exits + side,
            Bearing::Hex(cell) => objectives + areas + exits + 2 + usize::from(cell),
        };
        self.fields[at * self.marches.len() + class].get_or_init(|| {
            let mut field = Vec::new();
            self.marches[class].survey(self.cells(&bearing).iter().copied(), &mut field, &mut VecDeque::new());
            field
        })
    }

    /// How many turns a unit in `cell` needs to reach a bearing.
    #[inline]
    pub fn turns_to(&self, bearing: Bearing, unit: UnitIndex, cell: HexId) -> f32 {
        f32::from(self.field(bearing, self.rule(unit).class)[usize::from(cell)]) / self.pace[usize::from(unit)]
    }
}
