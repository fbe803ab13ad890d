//! What systems do alike: sets of pieces, and each booklet's cover, component list, order of battle,
//! author's notes and checker's results.

mod bits;
mod booklet;
mod forces;

pub use bits::{mask, members};
pub use booklet::Booklet;
pub use forces::{force, order_of_battle};
