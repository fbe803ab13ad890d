//! A game in progress, and the actions that change it.

use crate::model::SideId;
use crate::play::Outcome;
use crate::systems::shared::hex::HexId;

/// A unit, by its place in the roster.
pub type UnitIndex = u16;
/// The end of a stack.
pub const NOBODY: UnitIndex = UnitIndex::MAX;

/// One decision, or one result of chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassicAction {
    /// Ends a phase.
    Done,
    /// Sets a unit up, or returns an eliminated one.
    Place(UnitIndex, HexId),
    /// Gives a reduced unit its step back.
    Restore(UnitIndex),
    /// Moves a unit, or moves on the one that has just moved.
    Move(UnitIndex, HexId),
    /// Takes a unit off the map by the exit with this index.
    Exit(UnitIndex, u8),
    /// Adds a unit, a defending hex or both to the attack that is being made up.
    Attack(UnitIndex, HexId),
    /// That attack is complete.
    Resolve,
    /// That attack is taken back.
    Cancel,
    /// Chooses which declared attack is next, by a defending hex.
    Fight(HexId),
    /// The total of the combat dice.
    Die(u8),
    /// The weather die.
    Weather(u8),
    /// Whether a group wakes or defects.
    Roll(bool),
    /// A unit loses a step, or is eliminated for overstacking.
    Lose(UnitIndex),
    /// One hex of a retreat.
    Retreat(UnitIndex, HexId),
    /// An advance after combat.
    Advance(UnitIndex, HexId),
    /// Declines an advance, or a retreat that is optional.
    Stay,
}

/// Where a unit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    OnMap,
    /// It has yet to set up or to arrive.
    Due,
    Eliminated,
    /// It has left for good.
    Gone,
}

/// What may be true of a unit, as bits.
pub mod mark {
    /// It has moved, attacked or taken a replacement in this phase.
    pub const ACTED: u16 = 1;
    /// An attack on it has been made or declared in this phase.
    pub const TARGETED: u16 = 1 << 1;
    /// It has defended, or advanced as a defender, in this phase.
    pub const FOUGHT: u16 = 1 << 2;
    /// It must attack, or be attacked, in this phase.
    pub const BOUND: u16 = 1 << 3;
    /// It was pushed in this phase, and may not attack.
    pub const SILENCED: u16 = 1 << 4;
    /// Those that end with a phase.
    pub const OF_PHASE: u16 = ACTED | TARGETED | FOUGHT | BOUND | SILENCED;
    /// It has moved in this turn.
    pub const MARCHED: u16 = 1 << 5;
    /// It has moved in a phase that rules out the turn's others.
    pub const SPENT: u16 = 1 << 6;
    pub const UNSUPPLIED: u16 = 1 << 7;
    /// It waits to wake.
    pub const ASLEEP: u16 = 1 << 8;
    /// It takes no orders until it defects.
    pub const IDLE: u16 = 1 << 9;
    pub const DEFECTED: u16 = 1 << 10;
}

/// A unit in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trooper {
    pub is: Whereabouts,
    /// The void unless it is on the map.
    pub cell: HexId,
    /// The unit under it in its stack.
    pub under: UnitIndex,
    pub owner: SideId,
    /// The steps that it has lost.
    pub lost: u8,
    /// Bits from [`mark`].
    pub marks: u16,
}

impl Trooper {
    /// Whether it has any of these marks.
    #[inline]
    pub fn has(self, marks: u16) -> bool {
        self.marks & marks != 0
    }
}

/// What is in a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupants {
    /// The top of its stack.
    pub top: UnitIndex,
    /// How many units count towards stacking.
    pub load: u16,
    /// How many units of each side control it.
    pub zones: [u16; 2],
    pub side: Option<SideId>,
}

/// Some attackers, and the hexes that they attack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Engagement {
    pub attackers: Vec<UnitIndex>,
    pub hexes: Vec<HexId>,
}

/// The fight that is being settled.
#[derive(Clone, Debug, Default)]
pub struct Clash {
    /// The close attackers and then the defenders, each with the hex that it fought from.
    pub parties: [Vec<(UnitIndex, HexId)>; 2],
    /// Those who bombard.
    pub guns: Vec<UnitIndex>,
    pub column: usize,
    /// What is added to the roll.
    pub modifier: i32,
    /// What each defender's strength was multiplied by, in twelfths.
    pub multipliers: Vec<u32>,
    /// The strength that the defenders have lost, less what the attackers have.
    pub unmatched: i64,
    /// The first retreat from each hex: the unit, and every hex that it has stood in.
    pub trails: Vec<(UnitIndex, Vec<HexId>)>,
    /// The hexes of a chain of pushes, which it cannot come back to.
    pub pushed_from: Vec<HexId>,
    /// The units that have advanced, each with the emptied hex that it entered.
    pub advanced: Vec<(UnitIndex, HexId)>,
}

/// A retreat that has yet to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Withdrawal {
    pub unit: UnitIndex,
    /// Where it began.
    pub origin: HexId,
    /// The hexes still to go.
    pub left: u8,
    /// Who chooses the route.
    pub chooser: SideId,
    /// Whether the unit may stay where it is.
    pub is_optional: bool,
}

/// Something that must be done before the phase goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pending {
    SetUp(SideId),
    /// The turn's conditions and rolls.
    Dawn,
    Weather,
    /// The roll of a waiting group, by its index.
    Wake(usize),
    /// The roll of a defection.
    Defect(usize),
    /// The phase begins.
    Open,
    /// Units beyond the stacking limit are eliminated, and the phase ends.
    Close,
    /// The next declared attack.
    NextFight,
    Die,
    /// One party of the clash loses this many steps.
    Steps(usize, u32),
    /// The attackers lose steps until they match the defenders' loss.
    Match,
    /// One party's units retreat this many hexes.
    Retreats(usize, u8),
    Retreat(Withdrawal),
    /// Losses and retreats are over.
    Aftermath,
    /// One party may advance.
    Advance(usize),
    /// The fight is over.
    Lull,
}

/// Where and with what a move, or the rest of one, starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SettingOut {
    /// The void for a unit that is to enter the map.
    pub cell: HexId,
    /// In parts of a movement point.
    pub points: u8,
    /// It has not yet taken a step.
    pub is_fresh: bool,
    /// It may take one step, whatever that costs.
    pub has_free_step: bool,
}

/// The conditions on some units, taken together. Factors are in `GRAINS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burden {
    pub movement: i64,
    pub move_cap: u32,
    pub one_hex: bool,
    pub attack: i64,
    pub defence: i64,
    pub shift: i32,
    pub enemy_shift: i32,
    pub no_attacks: bool,
}

/// Everything about a game in progress.
#[derive(Clone, Debug)]
pub struct ClassicState {
    pub turn: u32,
    /// An index into the sequence of play.
    pub step: usize,
    /// The last is done first.
    pub pending: Vec<Pending>,
    pub units: Vec<Trooper>,
    pub cells: Vec<Occupants>,
    pub holders: Vec<Option<SideId>>,
    /// The total so far of each count that adds up as the game goes on.
    pub running: Vec<i32>,
    /// Each side's points from its score phases.
    pub banked: [i64; 2],
    /// A bit for each condition in force.
    pub conditions: u64,
    /// For each side, on units in supply and out of it.
    pub burdens: [[Burden; 2]; 2],
    /// Each side's replacement steps.
    pub stock: [u32; 2],
    /// In a replacement phase, whether each cell was in supply when it began.
    pub supplied: Vec<bool>,
    /// Whether each waiting group has woken.
    pub woken: Vec<bool>,
    /// Whether each defection has happened.
    pub defected: Vec<bool>,
    /// The unit that has just moved, and how that stretch of its move began.
    pub mover: Option<(UnitIndex, SettingOut)>,
    /// How many units have moved in this phase.
    pub moved: u32,
    /// The attack that is being made up.
    pub forming: Engagement,
    /// Those that are declared and not yet settled.
    pub declared: Vec<Engagement>,
    pub clash: Clash,
    pub outcome: Option<Outcome>,
}

impl ClassicState {
    #[inline]
    pub fn unit(&self, unit: UnitIndex) -> Trooper {
        self.units[usize::from(unit)]
    }

    #[inline]
    pub fn unit_mut(&mut self, unit: UnitIndex) -> &mut Trooper {
        &mut self.units[usize::from(unit)]
    }

    #[inline]
    pub fn at(&self, cell: HexId) -> Occupants {
        self.cells[usize::from(cell)]
    }

    /// The units in a hex, from the top down.
    #[inline]
    pub fn stack(&self, cell: HexId) -> impl Iterator<Item = UnitIndex> + Clone {
        let some = |unit: UnitIndex| (unit != NOBODY).then_some(unit);
        std::iter::successors(some(self.at(cell).top), move |&unit| some(self.unit(unit).under))
    }

    /// A side's units, wherever they are.
    pub fn army(&self, side: SideId) -> impl Iterator<Item = UnitIndex> + Clone {
        (0..self.units.len() as UnitIndex).filter(move |&unit| self.unit(unit).owner == side)
    }

    /// A side's units on the map.
    pub fn on_map(&self, side: SideId) -> impl Iterator<Item = UnitIndex> + Clone {
        self.army(side).filter(|&unit| self.unit(unit).is == Whereabouts::OnMap)
    }

    /// Whether the enemy of `side` stands in a hex.
    #[inline]
    pub fn has_enemy(&self, side: SideId, cell: HexId) -> bool {
        self.at(cell).side == Some(side.enemy())
    }

    /// Whether the enemy of `side` controls a hex.
    #[inline]
    pub fn is_zoned(&self, side: SideId, cell: HexId) -> bool {
        self.at(cell).zones[side.enemy().index() & 1] > 0
    }

    /// The conditions on a unit.
    #[inline]
    pub fn burden(&self, unit: UnitIndex) -> &Burden {
        let unit = self.unit(unit);
        &self.burdens[unit.owner.index()][usize::from(unit.has(mark::UNSUPPLIED))]
    }
}
