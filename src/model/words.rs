//! Every word that a kit prints, so that a club can translate it.
//!
//! `templates/words/AREA.toml` holds `key = "text with {{ names }}"`, asked for as `AREA.key`.

use crate::source::Names;

/// The printed words of one scenario.
#[derive(Clone, Debug, Default)]
pub struct Words {}

impl Words {
    /// The text of `key`.
    pub fn say(&self, key: &str) -> String {
        self.fill(key, &Names::default())
    }

    /// The text of `key` with `names` filled in.
    pub fn fill(&self, key: &str, names: &Names) -> String {
        todo!("{key} {names:?}")
    }
}
