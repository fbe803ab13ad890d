//! Games, bots, and whole games played between them.
//!
//! A system implements [`Game`]. Chance is a node like any other and `apply` holds no generator,
//! so a game is replayed from its list of actions. What results mean is decided in `check`.

#[cfg(test)]
pub mod conformance;
mod dyn_game;
mod game;
mod playout;
mod replay;
mod summary;
#[cfg(test)]
pub mod toy;

pub use dyn_game::{DynGame, Facts};
pub use game::{
    Bot, Event, Game, Grade, Measure, Node, Observer, Outcome, Placed, Plan, Player, Position, SIDES, Skill, require,
};
pub use playout::{MatchSpec, Playout, pick, roll};
pub use replay::{Foul, Replay, ReplayedTurn};
pub use summary::{Summary, slot};
