//! What statistics need to know of one game.

use super::{Event, Observer, Outcome};
use crate::base::Hex;
use crate::model::SideId;

/// What happened in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// How it ended. A game that was cut off has no grade.
    pub outcome: Outcome,
    /// Whether the rules ended it, and not the limit on its length.
    pub finished: bool,
    /// The decisions that the bots made.
    pub actions: u32,
    /// The turn on which play started.
    pub first_turn: u32,
    /// The last turn begun.
    pub turns: u32,
    /// The margin at the end of each turn.
    pub margins: Vec<i32>,
    /// Each objective that changed hands, and who took it, in order.
    pub captures: Vec<(usize, SideId)>,
    /// The hex of each fight.
    pub fights: Vec<Hex>,
    /// Whether each unit mattered; those past its end did not.
    pub mattered: Vec<bool>,
    /// Each group that went over, and on which turn.
    pub defections: Vec<(usize, u32)>,
    /// The total of each measure; those past its end are 0.
    pub counts: Vec<i64>,
}

impl Default for Summary {
    fn default() -> Self {
        Self {
            outcome: Outcome { margin: 0, grade: None },
            finished: false,
            actions: 0,
            first_turn: 1,
            turns: 1,
            margins: Vec::new(),
            captures: Vec::new(),
            fights: Vec::new(),
            mattered: Vec::new(),
            defections: Vec::new(),
            counts: Vec::new(),
        }
    }
}

impl Observer for Summary {
    fn see(&mut self, event: Event) {
        match event {
            Event::TurnBegan(turn) => self.turns = turn,
            Event::TurnEnded(margin) => self.margins.push(margin),
            Event::Captured(objective, side) => self.captures.push((objective, side)),
            Event::Fight(hex) => self.fights.push(hex),
            Event::Mattered(unit) => *slot(&mut self.mattered, unit) = true,
            Event::Defected(group) => self.defections.push((group, self.turns)),
            Event::Counted(measure, amount) => *slot(&mut self.counts, measure) += i64::from(amount),
        }
    }
}

/// The item at `index`, after growing the list to hold it.
pub fn slot<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}
