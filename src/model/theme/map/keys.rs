//! Reads the optional keys of a look, each with its default.

use crate::source::Entry;

pub fn each<T>(table: Entry<'_>, key: &str, read: impl Fn(Entry<'_>) -> Option<T>) -> Vec<T> {
    table.list(key).into_iter().filter_map(read).collect()
}

pub fn flag(table: Entry<'_>, key: &str) -> bool {
    table.optional(key).unwrap_or(false)
}

pub fn number(table: Entry<'_>, key: &str, most: f64, default: f64) -> f64 {
    table.get(key).and_then(|entry| entry.decimal(0.0..=most)).unwrap_or(default)
}

pub fn length(table: Entry<'_>, key: &str, most: f64, default: f64) -> f64 {
    length_within(table, key, 0.0..=most).unwrap_or(default)
}

pub fn length_within(table: Entry<'_>, key: &str, range: std::ops::RangeInclusive<f64>) -> Option<f64> {
    Some(table.get(key)?.length(range)?.0)
}
