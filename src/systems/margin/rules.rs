//! The one [`MarginRules`] value that both the engine and the booklet read.

use crate::base::limits;
use crate::model::{Scenario, SideId, Unit};
use crate::play::Plan;
use crate::source::Entry;
use crate::systems::shared::hex::{GroundRules, kinds, number};
use crate::systems::shared::{CombatTable, scheme};

/// How far a unit moves and strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TroopRule {
    /// Movement points; 0 for a unit that never leaves its hex.
    pub movement: u32,
    /// 1 for a unit that attacks only its neighbours; more for a gun.
    pub range: u32,
}

impl TroopRule {
    /// Whether it is a gun that cannot move.
    pub fn is_battery(&self) -> bool {
        self.movement == 0 && self.range > 1
    }
}

/// A rule that only some scenarios use. Numbers are indices into the scenario's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    /// This kind of path is on the map, and is walked in single file.
    SingleFile(usize),
    /// This terrain is on the map, and exposes those in it.
    FlankFire(usize),
    /// Some unit has a range above 1.
    Guns,
    /// Some unit has no movement points.
    FixedUnits,
    /// Some unit enters after the start.
    Arrivals,
    /// Units may leave by this exit.
    Exit(usize),
    /// A gun that cannot move helps to block the enemy's exit.
    Batteries,
    /// This group stands still until it wakes.
    Waiting(usize),
    /// This group may change sides.
    Defection(usize),
    /// This objective stays with whoever first takes it.
    Burns(usize),
    /// This objective's opening holder has fewer activations while the enemy holds it.
    CostsActivations(usize),
    /// A side wins by standing on this objective.
    SuddenDeath(usize),
}

/// Every number and switch of one scenario's game.
#[derive(Clone, Debug)]
pub struct MarginRules {
    /// The side that goes first in each turn.
    pub first: SideId,
    /// How many hexes from a blocked entry hex an arrival may come on.
    pub entry_spread: u32,
    /// Whether a gun that cannot move covers each hex of an enemy's exit within its range.
    pub batteries_block: bool,
    /// The combat table.
    pub combat: CombatTable,
    /// What terrain, paths and hexsides do, for every unit alike.
    pub ground: GroundRules,
    /// One for each unit of the roster: its own columns, or else its type's numbers.
    pub units: Vec<TroopRule>,
    /// The special rules in force, in the order of [`Special`].
    pub specials: Vec<Special>,
    /// Each side's `[[plan]]`s, for the bots.
    pub plans: [Vec<Plan>; 2],
}

impl MarginRules {
    /// Reads every key of the system, and needs none of them. Faults go to the log of `root`.
    pub fn read(root: Entry<'_>, scenario: &Scenario) -> Self {
        let general = root.get("rules");
        let movement = number(general, "move", 0, limits::MOVEMENT).unwrap_or(1);
        let plain = TroopRule { movement, range: 1 };
        let troops = kinds(root, "troop", Some(&scenario.troops), |entry| TroopRule {
            movement: number(entry, "move", 0, limits::MOVEMENT).unwrap_or(movement),
            range: number(entry, "range", 1, limits::MOVEMENT).unwrap_or(1),
        });
        let of_unit = |unit: &Unit| {
            let troop = scenario.troops.iter().position(|troop| Some(&troop.id) == unit.troop.as_ref());
            let usual = troop.map_or(plain, |troop| troops[troop]);
            TroopRule {
                movement: unit.movement.unwrap_or(usual.movement),
                range: unit.range.unwrap_or(usual.range).max(1),
            }
        };
        let mut rules = Self {
            first: general.and_then(|table| scenario.read_side(table.get("first")?)).unwrap_or_default(),
            entry_spread: number(general, "entry_spread", 0, limits::MOVEMENT).unwrap_or(0),
            batteries_block: general.and_then(|table| table.optional("batteries_block")).unwrap_or(false),
            combat: root.get("combat").map(CombatTable::read).unwrap_or_default(),
            ground: GroundRules::read(root, scenario),
            units: scenario.roster.units.iter().map(of_unit).collect(),
            specials: Vec::new(),
            plans: scheme::read(root, scenario, true),
        };
        rules.specials = rules.in_force(scenario);
        rules
    }

    /// The special rules that these numbers and `scenario` call for.
    pub fn in_force(&self, scenario: &Scenario) -> Vec<Special> {
        let mut specials = Vec::new();
        if let Some(board) = &scenario.board {
            let drawn = |kind: &usize| board.paths.iter().any(|path| path.kind == *kind);
            let narrow = (0..self.ground.paths.len()).filter(|&kind| self.ground.paths[kind].single_file);
            specials.extend(narrow.filter(drawn).map(Special::SingleFile));
            let open = (0..self.ground.terrains.len()).filter(|&kind| self.ground.terrains[kind].exposure > 0);
            let stood_in = |kind: &usize| !board.terrains[*kind].water && board.cells.contains(&Some(*kind));
            specials.extend(open.filter(stood_in).map(Special::FlankFire));
        }
        specials.extend(self.units.iter().any(|unit| unit.range > 1).then_some(Special::Guns));
        specials.extend(self.units.iter().any(|unit| unit.movement == 0).then_some(Special::FixedUnits));
        specials.extend(scenario.roster.units.iter().any(|unit| unit.arrives.is_some()).then_some(Special::Arrivals));
        specials.extend((0..scenario.exits.len()).map(Special::Exit));
        let is_blockable = scenario.exits.iter().any(|exit| exit.blockable);
        let has_battery = self.units.iter().any(TroopRule::is_battery);
        specials.extend((self.batteries_block && is_blockable && has_battery).then_some(Special::Batteries));
        specials.extend((0..scenario.schedule.waiting.len()).map(Special::Waiting));
        specials.extend((0..scenario.schedule.defections.len()).map(Special::Defection));
        let (all, objectives) = (|| 0..scenario.objectives.len(), &scenario.objectives);
        specials.extend(all().filter(|&at| objectives[at].burns).map(Special::Burns));
        specials.extend(all().filter(|&at| objectives[at].costs_activations > 0).map(Special::CostsActivations));
        specials.extend(all().filter(|&at| objectives[at].sudden_death.is_some()).map(Special::SuddenDeath));
        specials
    }
}
