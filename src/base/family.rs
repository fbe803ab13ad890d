//! The three typefaces of a kit.

/// The job that a typeface does. The theme and the scenario say which fonts do it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Family {
    /// Book text and map names.
    #[default]
    Serif,
    /// Counters, tables and marks.
    Sans,
    /// Titles of about 16 points and more. It has one weight.
    Display,
}

impl Family {
    /// What files call each.
    pub const NAMES: [(&str, Self); 3] = [("serif", Self::Serif), ("sans", Self::Sans), ("display", Self::Display)];
}
