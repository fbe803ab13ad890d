//! One folder of files: on disk, built in, or in memory. Reads are confined to it here.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::disk::{Refusal, names_in, read_file, real_path};
use super::{built_in, edition};
use crate::base::{SourceText, limits};

/// What files are about to hold, by their paths; `None` for one that is about to go.
pub type UnsavedFiles = BTreeMap<String, Option<Vec<u8>>>;

/// Where a scenario's files are.
#[derive(Clone, Debug)]
pub(super) enum SourceFolder {
    /// `root` has no links in it; `shown` is the path as the user gave it. What is `unsaved` is read in place of the disk.
    Disk { root: PathBuf, shown: PathBuf, unsaved: Arc<UnsavedFiles> },
    /// A path such as `scenarios/NAME`, or `scenarios/NAME@1` for an edition.
    BuiltIn(String),
    /// Files by their paths.
    Memory(Arc<BTreeMap<String, Vec<u8>>>),
}

impl SourceFolder {
    /// The file at `path`, which must lie in this folder or in one of `allowed`.
    pub fn read(&self, path: &str, allowed: &[PathBuf]) -> Result<Vec<u8>, Refusal> {
        match self {
            Self::Disk { root, unsaved, .. } => match inside(path).ok().and_then(|path| unsaved.get(&path)) {
                Some(bytes) => bytes.clone().ok_or(Refusal::Missing),
                None => read_file(&locate(root, path, allowed)?),
            },
            Self::BuiltIn(folder) => {
                let (path, folders) = (inside(path)?, edition::folders(folder));
                folders.iter().find_map(|folder| built_in::read(&format!("{folder}/{path}"))).ok_or(Refusal::Missing)
            }
            Self::Memory(files) => match files.get(&inside(path)?).ok_or(Refusal::Missing)? {
                bytes if bytes.len() > limits::FILE_BYTES => Err(Refusal::TooLarge),
                bytes => Ok(bytes.clone()),
            },
        }
    }

    /// The names in the folder at `path`, sorted, without hidden ones.
    pub fn list(&self, path: &str, allowed: &[PathBuf]) -> Vec<String> {
        let mut names = match (self, inside(path)) {
            (Self::Disk { root, .. }, _) => {
                locate(root, path, allowed).map(|found| names_in(&found)).unwrap_or_default()
            }
            (Self::BuiltIn(folder), Ok(path)) => {
                let names = |folder: &String| built_in::list(format!("{folder}/{path}").trim_end_matches('/'));
                edition::folders(folder).iter().flat_map(names).collect()
            }
            (Self::Memory(files), Ok(path)) => {
                let prefix = if path.is_empty() { path } else { format!("{path}/") };
                files
                    .keys()
                    .filter_map(|file| Some(file.strip_prefix(&prefix)?.split('/').next()?.to_owned()))
                    .collect()
            }
            _ => Vec::new(),
        };
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        names.dedup();
        names
    }

    /// What to call the file at `path` in a diagnostic.
    pub fn show(&self, path: &str) -> String {
        match self {
            Self::Disk { shown, .. } => shown.join(path).display().to_string(),
            Self::BuiltIn(folder) => format!("{}/{folder}/{path}", SourceText::BUILT_IN),
            Self::Memory(_) => path.to_owned(),
        }
    }
}

/// `path` with `/` between its parts and no `.` or `..`, unless it leads out of its folder.
pub(super) fn inside(path: &str) -> Result<String, Refusal> {
    if path.starts_with(['/', '\\']) || path.as_bytes().get(1) == Some(&b':') {
        return Err(Refusal::Outside);
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or(Refusal::Outside)?),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

/// Whether `path` is written plainly, stays in its folder on any system, and passes nothing hidden.
pub fn plain_path(path: &str) -> bool {
    let is_plain = |part: &str| !part.starts_with('.') && !part.contains(|c: char| c.is_control() || c == ':');
    !path.is_empty() && inside(path).is_ok_and(|tidied| tidied == path) && path.split('/').all(is_plain)
}

/// Where `path` really leads from `root`, links followed, if that is in `root` or in one of `allowed`.
pub(super) fn locate(root: &Path, path: &str, allowed: &[PathBuf]) -> Result<PathBuf, Refusal> {
    let path = match inside(path) {
        Ok(path) => path,
        // Refuse before looking, so that a scenario cannot learn what exists elsewhere, nor name a network share.
        Err(refusal) if allowed.is_empty() => return Err(refusal),
        Err(_) => path.replace('\\', "/"),
    };
    // Text is read composed, but a file's name may have been saved either way.
    let found = real_path(&root.join(&path)).or_else(|_| real_path(&root.join(path.nfd().collect::<String>())))?;
    let permitted = found.starts_with(root) || allowed.iter().any(|folder| found.starts_with(folder));
    if permitted { Ok(found) } else { Err(Refusal::Outside) }
}
