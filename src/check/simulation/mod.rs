//! Evidence from games that bots play.
//!
//! First every plan meets every plan, and a search looks for better ones. The reported games are then played on
//! fresh dice under each side's best mix, and again with each rule switched off. Last comes the hunt for rare grades.
//! Every budget is counted, so the same seed gives the same evidence on any machine.

mod budget;
mod equilibrium;
mod evidence;
mod hunt;
mod lineup;
mod matters;
mod mix;
mod paired;
mod plans;
mod progress;
mod race;
mod runner;
mod search;
mod tally;
#[cfg(test)]
mod tests;

pub use evidence::{Evidence, Simulation};
pub use mix::best_plans;
pub use paired::{Gain, paired};
pub use plans::{Matrix, Standing};
pub use runner::{Onlooker, Wanted};
pub use tally::WinCount;
