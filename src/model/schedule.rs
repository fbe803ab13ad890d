//! The turns, and the rolls that fall due in them.

use std::collections::BTreeMap;

use super::SideId;
use crate::base::Percent;

/// A roll made each turn, at a rising chance, until it succeeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rolls {
    /// The turn of the first roll.
    pub from_turn: u32,
    /// The chance of the first roll.
    pub chance: Percent,
    /// Percentage points added each turn.
    pub step: Percent,
}

impl Rolls {
    /// The chance of the roll on `turn`; `None` before the first.
    pub fn chance_on(self, turn: u32) -> Option<Percent> {
        Some(Percent::capped(self.chance.get() + turn.checked_sub(self.from_turn)? * self.step.get()))
    }

    /// The exact chance, from 0 to 1, that a roll has succeeded by the end of `turn`.
    pub fn by_turn(self, turn: u32) -> f64 {
        self.each_turn().take(turn as usize).last().map_or(0.0, |(_, by_then)| by_then)
    }

    /// For each turn from the first, the chance of its roll and [`Self::by_turn`].
    pub fn each_turn(self) -> impl Iterator<Item = (Percent, f64)> {
        (1..).scan(1.0, move |fails, turn| {
            let chance = self.chance_on(turn).unwrap_or_default();
            *fails *= f64::from(100 - chance.get()) / 100.0;
            Some((chance, 1.0 - *fails))
        })
    }

    /// The faces of the smallest of a d10, a d20 and a d100 that gives every chance exactly.
    pub fn die(self) -> u32 {
        let fits = |faces: &u32| [self.chance, self.step].iter().all(|part| (part.get() * faces).is_multiple_of(100));
        [10, 20].into_iter().find(fits).unwrap_or(100)
    }
}

/// A `[[defection]]`: a group that may change sides.
#[derive(Clone, Debug)]
pub struct Defection {
    /// What reports call it.
    pub id: String,
    /// What the kit calls it.
    pub name: String,
    /// The `group` of its units.
    pub group: String,
    /// The side it joins.
    pub to: SideId,
    /// When it goes over.
    pub rolls: Rolls,
    /// Whether it takes no orders until then.
    pub idle: bool,
    /// Indices of the objectives that change hands with it.
    pub brings: Vec<usize>,
}

/// A `[[waiting]]`: a group that stands still until it wakes.
#[derive(Clone, Debug)]
pub struct Waiting {
    /// What reports call it.
    pub id: String,
    /// What the kit calls it.
    pub name: String,
    /// The `group` of its units.
    pub group: String,
    /// When it wakes.
    pub rolls: Rolls,
}

/// The game's clock. Turns count from 1.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// The last turn: `turns.count`, unless a scenario ends sooner; 0 for a game with no turn track.
    pub turns: u32,
    /// How many turns of the track lie before a scenario's first, and after its last.
    pub unplayed: (u32, u32),
    /// `turns.labels`: a caption for a turn.
    pub labels: BTreeMap<u32, String>,
    /// `turns.times`: the day and hour of a turn.
    pub times: BTreeMap<u32, String>,
    /// The colour of each turn that is shaded.
    pub tints: BTreeMap<u32, crate::base::Color>,
    /// In the order written.
    pub defections: Vec<Defection>,
    /// In the order written.
    pub waiting: Vec<Waiting>,
}

impl Schedule {
    /// The turn on which play starts.
    pub fn first_turn(&self) -> u32 {
        self.unplayed.0 + 1
    }

    /// `turns.count`. A rule may name any turn up to that, though a scenario plays only some.
    pub fn track_length(&self) -> u32 {
        self.turns + self.unplayed.1
    }
}
