//! Names for files that must differ from each other.

use std::collections::BTreeSet;

use super::file_stem;

/// Makes ids into stems, no two alike.
#[derive(Default)]
pub struct Stems(BTreeSet<String>);

impl Stems {
    /// The stem of `id`, with a number if another id had the same.
    pub fn of(&mut self, id: &str) -> String {
        let stem = file_stem(id);
        // No id gives a dot, so no later one gives this.
        let stem = if self.0.contains(&stem) { format!("{stem}.{}", self.0.len()) } else { stem };
        self.0.insert(stem.clone());
        stem
    }
}
