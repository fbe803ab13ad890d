//! Turns a scenario and its rules into the tables that games are played from.

use super::state::{Fight, Spot, UnitState};
use super::{Battleground, Fate, HexId, MarginPhase, MarginState, UnitId};
use crate::model::{Board, Rolls, Scenario, SideId, Unit};
use crate::systems::margin::rules::{MarginRules, Special, TroopRule};

/// What never changes about a unit.
#[derive(Clone, Copy, Debug)]
pub struct UnitTraits {
    /// Movement points.
    pub movement: u8,
    /// 1, or more for a gun.
    pub range: u8,
    /// The CS on its back.
    pub reduced: Option<u16>,
    /// The first turn on which it may enter; [`u32::MAX`] if it never does.
    pub arrives: u32,
}

/// An objective in play.
#[derive(Clone, Debug, Default)]
pub struct ObjectiveSite {
    /// Its hexes.
    pub cells: Vec<HexId>,
    /// Whether its first taker keeps it.
    pub burns: bool,
    /// Who wins by standing in it.
    pub sudden_death: Option<SideId>,
}

/// A group that is rolled for.
#[derive(Clone, Debug)]
pub struct RollGroup {
    /// Its units.
    pub members: Vec<UnitId>,
    /// When, and at what chance.
    pub rolls: Rolls,
    /// Its index among the defections; `None` for a waiting group.
    pub defection: Option<usize>,
}

/// One scenario's game.
pub struct Margin {
    /// Its rules.
    pub rules: MarginRules,
    /// Its facts.
    pub scenario: Scenario,
    /// Its map.
    pub ground: Battleground,
    /// For each unit.
    pub pieces: Vec<UnitTraits>,
    /// For each objective.
    pub sites: Vec<ObjectiveSite>,
    /// Each cell of each objective, with that objective, sorted.
    pub(super) marks: Vec<(HexId, usize)>,
    /// The objectives that cost activations.
    pub(super) supplies: Vec<usize>,
    /// The cells of each exit.
    pub exits: Vec<Vec<HexId>>,
    /// The guns whose fire helps to block an exit.
    pub batteries: Vec<UnitId>,
    /// The defections, then the waiting groups.
    pub groups: Vec<RollGroup>,
}

impl Margin {
    /// Makes the tables. `board` is the scenario's own.
    pub fn new(rules: MarginRules, scenario: &Scenario, board: &Board) -> Self {
        let ground = Battleground::new(board, &rules.ground);
        let piece = |(unit, rule): (&Unit, &TroopRule)| UnitTraits {
            movement: rule.movement as u8,
            range: 1,
            reduced: unit.reduced.map(|back| back as u16),
            arrives: u32::MAX,
        };
        let site = |hexes: &[_]| ObjectiveSite {
            cells: hexes.iter().map(|&hex| ground.cell(hex)).collect(),
            ..ObjectiveSite::default()
        };
        let mut game = Self {
            pieces: scenario.roster.units.iter().zip(&rules.units).map(piece).collect(),
            sites: scenario.objectives.iter().map(|objective| site(&objective.hexes)).collect(),
            marks: Vec::new(),
            supplies: Vec::new(),
            exits: Vec::new(),
            batteries: Vec::new(),
            groups: Vec::new(),
            scenario: scenario.clone(),
            ground,
            rules,
        };
        for (objective, site) in game.sites.iter().enumerate() {
            game.marks.extend(site.cells.iter().map(|&cell| (cell, objective)));
            site.cells.iter().for_each(|&cell| game.ground.tiles[usize::from(cell)].marked = true);
        }
        game.marks.sort_unstable();
        for special in game.rules.specials.clone() {
            game.enact(special, board);
        }
        game.groups.sort_by_key(|group| group.defection.is_none());
        game
    }

    /// Puts one special rule into the tables.
    fn enact(&mut self, special: Special, board: &Board) {
        let (scenario, units) = (&self.scenario, &self.scenario.roster.units);
        let members = |group: &String| {
            (0..units.len()).filter(|&unit| units[unit].group.as_ref() == Some(group)).map(|it| it as UnitId).collect()
        };
        match special {
            Special::SingleFile(kind) => self.ground.lay_single_file(board, kind),
            Special::FlankFire(kind) => {
                self.ground.lay_exposure(board, kind, self.rules.ground.terrains[kind].exposure)
            }
            Special::Guns => {
                self.pieces.iter_mut().zip(&self.rules.units).for_each(|(piece, rule)| piece.range = rule.range as u8);
            }
            // Having no movement points is the whole rule.
            Special::FixedUnits => {}
            Special::Arrivals => {
                for (piece, unit) in self.pieces.iter_mut().zip(units) {
                    piece.arrives = unit.hex.and(unit.arrives).unwrap_or(u32::MAX);
                }
            }
            Special::Exit(exit) => {
                self.exits.push(scenario.exits[exit].hexes.iter().map(|&hex| self.ground.cell(hex)).collect());
            }
            Special::Batteries => {
                let fixed = self.rules.units.iter().enumerate().filter(|(_, rule)| rule.is_battery());
                self.batteries = fixed.map(|(unit, _)| unit as UnitId).collect();
            }
            Special::Waiting(at) => {
                let group = &scenario.schedule.waiting[at];
                self.groups.push(RollGroup { members: members(&group.group), rolls: group.rolls, defection: None });
            }
            Special::Defection(at) => {
                let group = &scenario.schedule.defections[at];
                self.groups.push(RollGroup { members: members(&group.group), rolls: group.rolls, defection: Some(at) });
            }
            Special::Burns(objective) => self.sites[objective].burns = true,
            Special::CostsActivations(objective) => self.supplies.push(objective),
            Special::SuddenDeath(at) => self.sites[at].sudden_death = scenario.objectives[at].sudden_death,
        }
    }

    /// The opening position.
    pub fn opening(&self) -> MarginState {
        let units = &self.scenario.roster.units;
        let counter = |unit: &Unit| UnitState {
            cell: unit.hex.map_or(self.ground.void, |hex| self.ground.cell(hex)),
            strength: unit.strength.unwrap_or(0) as u16,
            owner: unit.side.unwrap_or_default(),
            fate: Fate::Pending,
            reduced: false,
            turned: false,
            asleep: false,
            idle: false,
            activated: false,
            fought: false,
        };
        let mut state = MarginState {
            turn: 1,
            side: self.rules.first,
            phase: MarginPhase::Move,
            allowance: 0,
            activated: Vec::with_capacity(units.len()),
            fight: Fight::default(),
            units: units.iter().map(counter).collect(),
            spots: vec![Spot::EMPTY; self.ground.tiles.len()],
            holders: self.scenario.objectives.iter().map(|objective| objective.holder).collect(),
            rolled: vec![false; self.groups.len()],
            lost: [0; 2],
            exited: vec![0; self.exits.len()],
        };
        for group in &self.groups {
            for &unit in &group.members {
                match group.defection {
                    Some(at) => state.unit_mut(unit).idle |= self.scenario.schedule.defections[at].idle,
                    None => state.unit_mut(unit).asleep = true,
                }
            }
        }
        for (unit, _) in units.iter().enumerate().filter(|(_, unit)| unit.hex.is_some() && unit.arrives.is_none()) {
            let cell = state.units[unit].cell;
            state.put(&self.ground, unit as UnitId, cell);
            self.wake_around(&mut state, unit as UnitId);
        }
        self.next_roll(&mut state, 0);
        state
    }

    /// What never changes about a unit.
    #[inline]
    pub fn piece(&self, unit: UnitId) -> &UnitTraits {
        &self.pieces[usize::from(unit)]
    }

    /// The objectives that a cell is part of.
    pub fn sites_at(&self, cell: HexId) -> impl Iterator<Item = usize> {
        let marked = self.ground.tile(cell).marked;
        let first = if marked { self.marks.partition_point(|mark| mark.0 < cell) } else { self.marks.len() };
        self.marks[first..].iter().take_while(move |mark| mark.0 == cell).map(|mark| mark.1)
    }
}
