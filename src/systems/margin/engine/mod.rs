//! Plays the rules.
//!
//! [`Margin`] holds tables made once for a scenario, and a [`State`] holds one game. Hexes and
//! units are indices into flat arrays, and playing an action allocates nothing. What to play is
//! decided in `bots`.

mod audit;
mod combat;
mod ground;
mod legal;
mod movement;
mod notation;
mod setup;
mod state;
mod turn;

pub use combat::{Approach, Assault, Assessment};
pub use ground::{Cell, Ground, Toll, opposite, span};
pub use movement::{Reach, Start};
pub use setup::Margin;
pub use state::{Action, Fate, Phase, State, UnitId};
