//! Plays the rules.
//!
//! [`Margin`] holds tables made once for a scenario, and a [`MarginState`] holds one game. Hexes and
//! units are indices into flat arrays, and playing an action allocates nothing. What to play is
//! decided in `bots`.

mod assault;
mod audit;
mod combat;
mod game;
mod ground;
mod legal;
mod movement;
mod notation;
mod setup;
mod state;
mod turn;

pub use assault::{Approach, Assault};
pub use combat::Assessment;
pub use ground::Battleground;
pub use setup::Margin;
pub use state::{Fate, MarginAction, MarginPhase, MarginState, UnitId};

pub use crate::systems::shared::hex::{HexId, Reach, opposite, span};
