//! Games, bots, and games played between them.
//!
//! A system implements [`Game`] and [`Bots`]. Chance is a node like any other and `apply` holds no generator,
//! so a game is replayed from its list of actions. An [`Umpire`] puts it into words for people. What results
//! mean is decided in `check`.

mod bots;
#[cfg(test)]
pub mod conformance;
#[cfg(test)]
pub mod contest;
mod dyn_game;
mod game;
mod plan;
mod playout;
mod replay;
mod scene;
mod session;
#[cfg(test)]
mod strict;
mod summary;
#[cfg(test)]
pub mod toy;
mod umpire;

pub use bots::{Bot, Bots, Player, Skill};
pub use dyn_game::{DynGame, Facts, Switch, Switches};
pub use game::{Event, Game, Grade, Measure, Node, Observer, Outcome, Placed, Position, SIDES, require};
pub use plan::{Plan, PlanOrders, PlanSpace};
pub use playout::{MatchSpec, Playout, pick, roll};
pub use replay::{Foul, Replay, ReplayedTurn};
pub use scene::{
    HeldCard, HexMarker, Objection, Odds, Offer, OfferKind, Reserve, Scene, ScoreRow, Stage, Told, UnitNote,
};
pub use session::Session;
pub use summary::{Summary, slot};
pub use umpire::Umpire;
