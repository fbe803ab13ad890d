//! Names for files, made from authors' ids.

use std::collections::BTreeSet;

/// A user's id or title as part of a file's name, which is safe on every system.
pub fn file_stem(text: &str) -> String {
    let plain = |c: char| if c.is_alphanumeric() || c == '_' { c } else { '-' };
    let stem: String = text.to_lowercase().chars().take(48).map(plain).collect();
    // Windows takes these for devices, whatever follows the dot.
    let is_device = ["con", "prn", "aux", "nul"].contains(&stem.as_str())
        || (["com", "lpt"].iter().any(|port| stem.strip_prefix(port).is_some_and(|rest| rest.parse::<u8>().is_ok())));
    if stem.is_empty() || is_device { stem + "-" } else { stem }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_is_never_a_windows_device() {
        assert_eq!(["Con", "COM1", "Condé", "a/b", ""].map(file_stem), ["con-", "com1-", "condé", "a-b", "-"]);
    }
}
