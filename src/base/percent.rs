//! Chances as authors give them.

/// A chance from 0 to 100. The field is private, so the range always holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percent(u8);

impl Percent {
    /// `None` above 100.
    pub fn new(value: u8) -> Option<Self> {
        (value <= 100).then_some(Self(value))
    }

    /// `value`, or certainty if it is more.
    pub fn capped(value: u32) -> Self {
        Self(value.min(100) as u8)
    }

    /// From 0 to 100.
    pub fn get(self) -> u32 {
        u32::from(self.0)
    }
}
