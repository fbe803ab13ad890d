//! The folders `scenarios` and `templates` that ship with the program.
//!
//! A release holds them in the binary. A debug build with a disk reads them from the source tree as it runs,
//! so that editing one needs no compile.

pub(super) use store::{list, read};

#[cfg(not(all(debug_assertions, feature = "cli")))]
mod store {
    use include_dir::{Dir, include_dir};

    static SCENARIOS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
    static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

    fn split(path: &str) -> (&'static Dir<'static>, &str) {
        let (top, rest) = path.split_once('/').unwrap_or((path, ""));
        (if top == "scenarios" { &SCENARIOS } else { &TEMPLATES }, rest)
    }

    /// The file at `path`, such as `templates/ground.toml`.
    pub fn read(path: &str) -> Option<Vec<u8>> {
        let (top, rest) = split(path);
        Some(top.get_file(rest)?.contents().to_vec())
    }

    /// The names in the folder at `path`, in no order.
    pub fn list(path: &str) -> Vec<String> {
        let (top, rest) = split(path);
        let folder = if rest.is_empty() { Some(top) } else { top.get_dir(rest) };
        let entries = folder.into_iter().flat_map(Dir::entries);
        entries.filter_map(|entry| Some(entry.path().file_name()?.to_str()?.to_owned())).collect()
    }
}

#[cfg(all(debug_assertions, feature = "cli"))]
mod store {
    use std::path::Path;

    /// The file at `path`, such as `templates/ground.toml`.
    pub fn read(path: &str) -> Option<Vec<u8>> {
        std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).ok()
    }

    /// The names in the folder at `path`, in no order.
    pub fn list(path: &str) -> Vec<String> {
        crate::source::disk::names_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(path))
    }
}
