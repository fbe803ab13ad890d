//! Games, bots, and whole games played between them.
//!
//! A system implements [`Game`]. Chance is a node like any other and `apply` holds no generator,
//! so a game is replayed from its list of actions. What results mean is decided in `check`.

mod arena;
mod game;

pub use arena::Arena;
pub use game::{Bot, Event, Game, Grade, Measure, Node, Observer, Outcome, Placed, Plan, Player, Position, Skill};
