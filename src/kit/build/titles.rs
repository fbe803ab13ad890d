//! The printed names of a kit's parts.

use crate::model::{Part, Words};

/// What a part is called in print.
pub fn title(part: Part, words: &Words) -> String {
    words.say(&word_key(part))
}

/// The key of a part's name among the printed words, with which the keys of its other words begin.
pub fn word_key(part: Part) -> String {
    format!("print.{}", part.name().replace('-', "_"))
}
