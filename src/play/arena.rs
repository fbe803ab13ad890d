//! Any game behind one object, so that the checker needs no type of a system's.

use super::Game;

/// A game that can be played, recorded and replayed.
pub trait Arena: Sync {}

impl<G: Game> Arena for G {}
