//! A game in progress, and the actions that change it.

use super::{Battleground, HexId, opposite};
use crate::base::limits;
use crate::model::SideId;

/// A unit, by its index in the roster.
pub type UnitId = u16;

/// In a hex that holds no unit.
const NOBODY: UnitId = UnitId::MAX;
/// A spot keeps its unit's side in the bits from this one up, which no id reaches.
const SIDE_BIT: u32 = 15;
const _: () = assert!(limits::COUNTERS < (1 << SIDE_BIT) - 1);

/// One decision, or one result of chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarginAction {
    /// The roll that is due succeeds or fails.
    Roll(bool),
    /// Activates a unit, which ends in this cell. Its own cell is standing still.
    Move(UnitId, HexId),
    /// Activates a unit, which leaves the map by an exit, from this cell.
    Leave(UnitId, u16, HexId),
    /// Ends the side's movement, or its attacks.
    Done,
    /// The first unit opens or joins an attack on the second. The first close attacker is the lead.
    Attack(UnitId, UnitId),
    /// No more units join the attack.
    Resolve,
    /// The combat die, from 1.
    Die(u8),
    /// The defender retreats to this cell.
    Retreat(HexId),
    /// The lead advances, or stays.
    Advance(bool),
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarginPhase {
    /// The roll for a group: defections are counted first, then waiting groups.
    Roll(usize),
    /// An activation.
    Move,
    /// An attack to be opened.
    Attack,
    /// More attackers, or the word to roll.
    Join,
    /// The combat die, in this column.
    Die(usize),
    /// The defender's choice of hex.
    Retreat,
    /// The lead's choice.
    Advance,
    /// Nothing. It holds the winner by sudden death, if there is one.
    Over(Option<SideId>),
}

/// Where a unit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It has not entered.
    Pending,
    /// On the map.
    Fielded,
    /// Eliminated.
    Lost,
    /// Gone by an exit.
    Exited,
}

/// One unit in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitState {
    /// Its hex, or its entry hex while it is pending.
    pub cell: HexId,
    /// Its CS now.
    pub strength: u16,
    /// Whose it is now.
    pub owner: SideId,
    /// Where it is.
    pub fate: Fate,
    /// Whether it has been flipped.
    pub reduced: bool,
    /// Whether it has gone over.
    pub turned: bool,
    /// Whether it is waiting to wake.
    pub asleep: bool,
    /// Whether it takes no orders until it goes over.
    pub idle: bool,
    /// Whether it has been activated this turn.
    pub activated: bool,
    /// Whether it has attacked, or been attacked, since the side to play began its movement.
    pub fought: bool,
}

/// One hex in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    unit: UnitId,
    /// For each side, a bit for each way out of it that leads to one of that side's units. It is in
    /// the zone of control of each such unit.
    zones: [u8; 2],
}

impl Spot {
    /// With nobody in or near it.
    pub const EMPTY: Self = Self { unit: NOBODY, zones: [0; 2] };

    /// Whether it holds no unit.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.unit == NOBODY
    }
}

/// The attack being declared or settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fight {
    /// The defender.
    pub target: UnitId,
    /// Its hex when it was attacked.
    pub cell: HexId,
    /// The first close attacker.
    pub lead: Option<UnitId>,
    /// The attackers so far.
    pub assault: super::Assault,
}

/// Everything about a game in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarginState {
    /// From 1.
    pub turn: u32,
    /// The side that is moving or attacking.
    pub side: SideId,
    /// What comes next.
    pub phase: MarginPhase,
    /// The activations that `side` had as its movement began.
    pub allowance: u32,
    /// The units that it has activated, in order.
    pub activated: Vec<UnitId>,
    /// The attack in hand.
    pub fight: Fight,
    /// Every unit of the roster.
    pub units: Vec<UnitState>,
    /// For each cell.
    pub spots: Vec<Spot>,
    /// Who holds each objective.
    pub holders: Vec<Option<SideId>>,
    /// Whether each group's roll has succeeded, in the order of [`MarginPhase::Roll`].
    pub rolled: Vec<bool>,
    /// The CS that each side has lost.
    pub lost: [u32; 2],
    /// The CS gone by each exit.
    pub exited: Vec<u32>,
}

impl MarginState {
    /// Becomes a copy of `other`, a state of the same game, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        let Self { turn, side, phase, allowance, activated, fight, units, spots, holders, rolled, lost, exited } =
            other;
        (self.turn, self.side, self.phase, self.allowance) = (*turn, *side, *phase, *allowance);
        (self.fight, self.lost) = (*fight, *lost);
        self.activated.clone_from(activated);
        self.units.clone_from(units);
        self.spots.clone_from(spots);
        self.holders.clone_from(holders);
        self.rolled.clone_from(rolled);
        self.exited.clone_from(exited);
    }

    /// A unit.
    #[inline]
    pub fn unit(&self, unit: UnitId) -> &UnitState {
        &self.units[usize::from(unit)]
    }

    #[inline]
    pub(super) fn unit_mut(&mut self, unit: UnitId) -> &mut UnitState {
        &mut self.units[usize::from(unit)]
    }

    /// Every unit with its id.
    pub fn roll_call(&self) -> impl Iterator<Item = (UnitId, &UnitState)> {
        self.units.iter().enumerate().map(|(unit, counter)| (unit as UnitId, counter))
    }

    /// The unit in a cell.
    #[inline]
    pub fn occupant(&self, cell: HexId) -> Option<UnitId> {
        Some(self.spots[usize::from(cell)].unit).filter(|&unit| unit != NOBODY).map(|unit| unit & !(1 << SIDE_BIT))
    }

    /// The side of the unit in a cell.
    #[inline]
    pub fn side_at(&self, cell: HexId) -> Option<SideId> {
        let unit = self.spots[usize::from(cell)].unit;
        (unit != NOBODY).then_some(SideId((unit >> SIDE_BIT) as u8))
    }

    /// A bit for each way out of a cell that leads to a unit of `side`. It means nothing in the void.
    #[inline]
    pub fn neighbours(&self, cell: HexId, side: SideId) -> u8 {
        self.spots[usize::from(cell)].zones[side.index() & 1]
    }

    /// Whether a cell is in a zone of control of `side`. The void may be.
    #[inline]
    pub fn zoned(&self, cell: HexId, side: SideId) -> bool {
        self.neighbours(cell, side) != 0
    }

    /// The activations that the side to play has left.
    pub fn activations_left(&self) -> u32 {
        self.allowance - self.activated.len() as u32
    }

    /// Stands a unit that is not on the map in an empty cell.
    pub(super) fn put(&mut self, ground: &Battleground, unit: UnitId, cell: HexId) {
        let counter = self.unit_mut(unit);
        (counter.cell, counter.fate) = (cell, Fate::Fielded);
        let side = counter.owner.index() & 1;
        self.spots[usize::from(cell)].unit = unit | (side as u16) << SIDE_BIT;
        for (dir, next) in ground.ways(cell).to.into_iter().enumerate() {
            self.spots[usize::from(next)].zones[side] |= 1 << opposite(dir);
        }
    }

    /// Takes a unit off the map, if it is on it.
    pub(super) fn lift(&mut self, ground: &Battleground, unit: UnitId, fate: Fate) {
        let counter = self.unit_mut(unit);
        let (cell, side) = (counter.cell, counter.owner.index() & 1);
        if std::mem::replace(&mut counter.fate, fate) == Fate::Fielded {
            self.spots[usize::from(cell)].unit = NOBODY;
            for (dir, next) in ground.ways(cell).to.into_iter().enumerate() {
                self.spots[usize::from(next)].zones[side] &= !(1 << opposite(dir));
            }
        }
    }
}
