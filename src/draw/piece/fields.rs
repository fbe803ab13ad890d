//! The fields of one piece, as a layout names them. A field that a piece lacks is empty.

use std::collections::BTreeMap;

/// What a layout can name on one piece.
#[derive(Clone)]
pub(super) struct Fields<'a> {
    /// What the drawing knows, such as which face this is. These come first.
    pub facts: Vec<(&'static str, &'a str)>,
    /// The piece's own.
    pub own: &'a BTreeMap<String, String>,
}

impl<'a> Fields<'a> {
    pub fn get(&self, name: &str) -> &'a str {
        let fact = self.facts.iter().find(|(fact, _)| *fact == name).map(|&(_, value)| value);
        fact.or_else(|| self.own.get(name).map(String::as_str)).unwrap_or("")
    }
}
