//! The hidden folder in which files wait, and the renames that put them in place or take them back.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::fault::WriteFault;

const PREFIX: &str = ".hexpress-stage-";

/// Every stage in use. It is held while a stage's files are made or renamed, so that an interrupt
/// comes before a swap or after it.
static LIVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn live() -> MutexGuard<'static, Vec<PathBuf>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes everything staged and lets nothing more be written, for a process that is about to exit.
pub fn abandon_writes() {
    let live = live();
    for stage in live.iter() {
        let _ = fs::remove_dir_all(stage);
    }
    std::mem::forget(live);
}

/// Waits until no other run is opening a stage in `root` or putting files in place there, and keeps them out
/// while the result lives. `None` where a folder cannot be locked.
pub fn take_turn(root: &Path) -> Option<File> {
    File::open(root).ok().filter(|folder| folder.lock().is_ok())
}

pub struct StagingFolder {
    root: PathBuf,
    path: PathBuf,
    /// The folders made to hold it, deepest first.
    made: Vec<PathBuf>,
    /// Locked while the stage is in use, which tells it from one left by a killed run.
    lock: Option<File>,
    /// The stages of runs that were killed in the middle of a swap.
    interrupted: Vec<PathBuf>,
}

impl StagingFolder {
    pub fn new(root: &Path) -> io::Result<Self> {
        let absent = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let made = root.ancestors().take_while(absent).map(Path::to_owned).collect();
        fs::create_dir_all(root)?;
        let turn = take_turn(root);
        let mut live = live();
        let interrupted = sweep(root, turn.is_some());
        let path = tempfile::Builder::new().prefix(PREFIX).tempdir_in(root)?.keep();
        // The lock takes its name only once it is held.
        let lock = File::create(path.join("opening")).ok().filter(|lock| lock.try_lock().is_ok());
        let lock = lock.filter(|_| fs::rename(path.join("opening"), path.join("lock")).is_ok());
        live.push(path.clone());
        Ok(Self { root: root.to_owned(), path, made, lock, interrupted })
    }

    /// Each file called `name` that a run killed in the middle of its swap had yet to put in place.
    pub fn stranded(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        self.interrupted.iter().map(move |stage| stage.join("new").join(name)).filter(|path| path.is_file())
    }

    /// Removes the stages that hold a file called `name`, once nothing more is needed from them.
    pub fn clear_stranded(&self, name: &str) {
        for stage in self.interrupted.iter().filter(|stage| stage.join("new").join(name).is_file()) {
            let _ = fs::remove_dir_all(stage);
        }
    }

    pub fn create(&self, name: &str) -> io::Result<File> {
        let _live = live();
        File::create_new(with_parent(self.path.join("new").join(name))?)
    }

    /// Moves the files `fresh` into the root and the files `stale` out of it: all of them, or none.
    pub(super) fn swap(&self, fresh: &[String], stale: &[String]) -> Result<(), WriteFault> {
        let _live = live();
        let mut touched = Vec::new();
        let mut step = |name: &String, replace: bool| {
            let (target, spare) = (self.root.join(name), with_parent(self.path.join("old").join(name))?);
            let existed = target.exists();
            // A second link keeps the old file in its place until the new one takes it.
            if existed && !(replace && fs::hard_link(&target, &spare).is_ok()) {
                fs::rename(&target, &spare)?;
            }
            touched.push((target.clone(), existed.then_some(spare)));
            if replace { fs::rename(self.path.join("new").join(name), with_parent(target)?) } else { Ok(()) }
        };
        let mut steps = stale.iter().map(|name| (name, false)).chain(fresh.iter().map(|name| (name, true)));
        let swapped = steps.try_for_each(|(name, replace)| {
            step(name, replace).map_err(|error| WriteFault::new(self.root.join(name), error))
        });
        if swapped.is_err() {
            for (target, spare) in touched.into_iter().rev() {
                let _ = spare.map_or_else(|| fs::remove_file(&target), |spare| fs::rename(spare, &target));
            }
            return swapped;
        }
        for (end, name) in stale.iter().flat_map(|name| name.rmatch_indices('/').map(move |(end, _)| (end, name))) {
            // This fails, as it should, unless the folder is now empty.
            let _ = fs::remove_dir(self.root.join(&name[..end]));
        }
        Ok(())
    }
}

impl Drop for StagingFolder {
    fn drop(&mut self) {
        let mut live = live();
        self.lock = None;
        let _ = fs::remove_dir_all(&self.path);
        let _ = self.made.iter().try_for_each(fs::remove_dir);
        live.retain(|path| *path != self.path);
    }
}

/// Removes the stages that killed runs left in `root`, and returns instead those with a swap half done.
/// If no other run can be opening a stage, we are `alone`, and a stage that has no lock is a dead one too.
fn sweep(root: &Path, alone: bool) -> Vec<PathBuf> {
    let mut interrupted = Vec::new();
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let stage = entry.path();
        let is_stage = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir());
        let lock = stage.join("lock");
        let is_dead =
            || if lock.is_file() { File::open(&lock).is_ok_and(|lock| lock.try_lock().is_ok()) } else { alone };
        if !is_stage || !is_dead() {
            continue;
        }
        let mut waiting = fs::read_dir(stage.join("new")).into_iter().flatten().flatten();
        if stage.join("old").exists() && waiting.any(|entry| entry.path().is_file()) {
            interrupted.push(stage);
        } else {
            let _ = fs::remove_dir_all(stage);
        }
    }
    interrupted
}

fn with_parent(path: PathBuf) -> io::Result<PathBuf> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(path)
}
