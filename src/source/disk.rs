//! Reading the disk. Without the `cli` feature every way to it is closed here.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::base::limits;

/// Why a file was not read.
#[derive(Debug)]
pub(super) enum Refusal {
    Missing,
    Outside,
    NotAFile,
    TooLarge,
    Failed(io::Error),
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::Missing,
            _ => Self::Failed(error),
        }
    }
}

/// `path`, if this build has a disk.
pub(super) fn reach(path: &Path) -> io::Result<&Path> {
    if cfg!(feature = "cli") { Ok(path) } else { Err(io::Error::other("this build of hexpress reads no disk")) }
}

/// Where `path` really leads, with links followed.
pub(super) fn real_path(path: &Path) -> io::Result<PathBuf> {
    reach(path)?.canonicalize()
}

/// A whole plain file. A pipe or a device, which might never end, is refused.
pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, Refusal> {
    let facts = reach(path)?.metadata()?;
    if !facts.is_file() {
        return Err(Refusal::NotAFile);
    }
    if facts.len() > limits::FILE_BYTES as u64 {
        return Err(Refusal::TooLarge);
    }
    let mut bytes = Vec::with_capacity(facts.len() as usize);
    File::open(path)?.take(limits::FILE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The names in a folder on disk, in no order.
pub(super) fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}
