//! The sides of a game.

use std::collections::BTreeMap;

use crate::base::{Color, Span};

/// A side's place among the `[[side]]` tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SideId(pub u8);

impl SideId {
    /// Its place, from 0.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The other side of two.
    pub fn enemy(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A `[[side]]`.
#[derive(Clone, Debug)]
pub struct Side {
    /// What the scenario calls it.
    pub id: String,
    /// What the kit calls it.
    pub name: String,
    /// What stands before "victory", such as "French"; its name, unless it has one of its own.
    pub adjective: String,
    /// The background of its counters.
    pub color: Color,
    /// A built-in crest's name, or a picture in the scenario's folder.
    pub crest: Option<String>,
    /// How many counters it may use in a turn, from each of these turns on.
    pub activations: BTreeMap<u32, u32>,
    /// Where it was written.
    pub span: Span,
}

impl Side {
    /// How many counters it may use on `turn`; `None` where no limit is set.
    pub fn activations_on(&self, turn: u32) -> Option<u32> {
        self.activations.range(..=turn).next_back().map(|(_, &count)| count)
    }
}
