//! Plans for an army on a hex map: how they are read, told, saved and simplified.

mod orders;
mod tell;

pub use orders::{Goal, March, OWN_JUDGEMENT, Scheme, Stance, read};
pub use tell::{as_toml, in_words};
