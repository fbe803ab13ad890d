//! What every system's booklet does alike: the cover, the component list, the order of battle, the
//! author's notes and the checker's results.

mod booklet;
mod forces;

pub use booklet::Booklet;
pub use forces::{force, order_of_battle};
