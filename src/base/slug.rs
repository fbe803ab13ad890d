//! Ids made from names.

use unicode_normalization::UnicodeNormalization;

/// An id made from `name`, or `fallback` if it has no letter or digit.
pub fn slug(name: &str, fallback: &str) -> String {
    let lower: String = name.nfkc().flat_map(char::to_lowercase).take(56).collect();
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { fallback.to_owned() } else { words.join("-") }
}
