//! The rules in play: a list of phases, and a stack of what is pending in the present one.

mod clash;
mod combat;
mod duties;
mod flow;
mod game;
mod legal;
mod movement;
mod notation;
mod retreat;
mod score;
mod setup;
mod state;
mod supply;
mod theatre;

pub use clash::ATTACKERS;
pub use combat::Appraisal;
pub use setup::Classic;
pub use state::{ClassicAction, ClassicState, Engagement, Pending, SettingOut, Trooper, UnitIndex, Whereabouts, mark};
pub use theatre::MOST_PARTS;
