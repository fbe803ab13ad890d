//! Helpers for reading keys.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::source::Entry;

/// The whole number under `key`, if there is one.
pub fn number<T: TryFrom<i64> + PartialOrd + Display>(
    table: Entry<'_>,
    key: &str,
    range: RangeInclusive<T>,
) -> Option<T> {
    table.get(key)?.within(range)
}

/// Every value, if each was read. Taking a list means that all were tried, and each fault noted.
pub fn all<T>(values: Vec<Option<T>>) -> Option<Vec<T>> {
    values.into_iter().collect()
}
