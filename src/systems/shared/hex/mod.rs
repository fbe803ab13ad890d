//! What any game of hexes and movement points needs: the map as flat tables, what each step costs, and where a move
//! can end.
//!
//! A system makes one [`HexMap`], and a [`CostTable`] for each class of mover in each weather. Zones of control and
//! stacking are its own.

mod costs;
mod map;
mod reach;
mod rules;

pub use costs::{CostTable, FAR, Links, Toll, acting_edges, acting_kinds};
pub use map::{HexId, HexMap, opposite, span};
pub use reach::{Reach, Start};
pub use rules::{EdgeRule, GroundRules, PathRule, TerrainRule, flag, kinds, number};
