//! What systems do alike: movement over hexes, combat tables, components, and each booklet's cover, component list,
//! order of battle, author's notes and checker's results.

mod bits;
mod booklet;
mod combat_table;
mod components;
mod forces;
pub mod hex;
mod needs;
mod plans;
mod scenery;
pub mod scheme;
#[cfg(test)]
pub mod testing;
pub mod umpiring;

pub use bits::{mask, members};
pub use booklet::Booklet;
pub use combat_table::{CombatResult, CombatTable, OddsRatio};
pub use components::{Components, WrittenCosts, effect_word, marker};
pub use forces::{force, order_of_battle, starting_forces};
pub use needs::need_two_sides;
pub use plans::read_plans;
pub use scenery::with_scenery_note;
