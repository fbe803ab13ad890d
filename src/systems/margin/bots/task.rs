//! What one unit is to do on this turn.

use super::tables::Destination;
use super::values::Duty;

/// What one unit is to do on this turn.
#[derive(Clone, Copy, Debug)]
pub struct Task<'a> {
    /// Where to go.
    pub mark: Option<Destination>,
    /// The distances that lead it there, with no unit in the way.
    pub field: &'a [u16],
    /// The detour that it follows in their place.
    pub detour: Option<u8>,
    pub duty: Duty,
    /// The points that each movement point nearer is worth.
    pub pull: f32,
    /// Whether a plan gave it.
    pub ordered: bool,
    /// Whether it turns aside for nothing but an enemy in its way.
    pub single_minded: bool,
    /// Whether it never attacks, and keeps out of harm's way.
    pub peaceful: bool,
}

impl<'a> Task<'a> {
    /// No task, with a field that leads nowhere.
    pub fn none(level: &'a [u16]) -> Self {
        Self {
            mark: None,
            field: level,
            detour: None,
            duty: Duty::Take,
            pull: 0.0,
            ordered: false,
            single_minded: false,
            peaceful: false,
        }
    }
}
