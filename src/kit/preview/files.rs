//! Notices that a scenario's files have changed, by their sizes and times.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use crate::base::limits;

/// A number that changes when any file in or at `places` does. Hidden files, editors' back-ups and `output` do not count.
pub fn stamp(places: &[PathBuf]) -> u64 {
    let (mut hasher, mut waiting) = (DefaultHasher::new(), VecDeque::from(places.to_vec()));
    // Shallow files come first, so a large folder deep inside cannot hide them.
    for _ in 0..limits::WATCHED_FILES {
        let Some(path) = waiting.pop_front() else { break };
        match std::fs::metadata(&path) {
            Ok(facts) if facts.is_dir() => {
                let entries = std::fs::read_dir(&path).into_iter().flatten().flatten().take(limits::WATCHED_FILES);
                let mut paths: Vec<PathBuf> = entries
                    .filter(|entry| counts(&entry.file_name().to_string_lossy()))
                    .map(|entry| entry.path())
                    .collect();
                paths.sort();
                waiting.extend(paths.into_iter().take(limits::WATCHED_FILES.saturating_sub(waiting.len())));
            }
            Ok(facts) => (path, facts.len(), facts.modified().ok()).hash(&mut hasher),
            Err(_) => {}
        }
    }
    hasher.finish()
}

fn counts(name: &str) -> bool {
    !name.starts_with(['.', '~', '#']) && !name.ends_with('~') && name != "output"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_authors_own_files_count() {
        let folder = tempfile::tempdir().unwrap();
        let changes = |name: &str, text: &str| {
            let (places, path) = ([folder.path().to_owned()], folder.path().join(name));
            let before = stamp(&places);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
            stamp(&places) != before
        };
        assert!(changes("units.csv", "a") && changes("units.csv", "ab") && changes("templates/words/map.toml", ""));
        for name in ["output/map.pdf", ".units.csv.swp", "units.csv~", "~$units.xlsx", ".git/index"] {
            assert!(!changes(name, "a"), "{name}");
        }
    }

    #[test]
    fn files_are_watched_up_to_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let (places, last) = ([folder.path().to_owned()], folder.path().join("last"));
        let last_is_watched = crate::source::testing::at_and_past(limits::WATCHED_FILES, |count| {
            // The folder is one, and `last` another.
            (2..count).for_each(|number| std::fs::write(folder.path().join(number.to_string()), "").unwrap());
            std::fs::write(&last, "").unwrap();
            let before = stamp(&places);
            std::fs::write(&last, "changed").unwrap();
            stamp(&places) != before
        });
        assert_eq!(last_is_watched, [true, false]);
    }
}
