//! Writes a set of files so that nothing is lost.
//!
//! Files are staged in a hidden folder and renamed into place together, so a failed, interrupted
//! or disk-full run leaves what was there. A ledger records what hexpress wrote: a file that is not
//! in it, or that has been edited since, is never replaced or removed.
//!
//! Only a kill during the renames themselves leaves old files beside new ones. The ledger moves last,
//! so the next run finds it in the stage, and knows both sets for its own.
//!
//! Runs in one folder take turns at their renames. One that finds that another has finished first gives way.

mod fault;
mod stage;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::output::{Checksum, FileBytes, Ledger, LedgerEntry, LedgerFacts, Sink, WriteFile};
use crate::base::{Diagnostic, limits};
use fault::WriteFault;
pub use stage::abandon_writes;
use stage::{StagingFolder, take_turn};

/// A folder being written. Dropping it before [`Folder::commit`] changes nothing.
pub struct Folder {
    root: PathBuf,
    /// The ledger's file name, and what it held at the start.
    ledger: Option<(String, Ledger)>,
    /// The ledger as it was written at the start, without the records of killed runs.
    ledger_text: String,
    stage: StagingFolder,
    staged: Mutex<BTreeMap<String, LedgerEntry>>,
}

impl Folder {
    /// For `job`, such as `check`, whose next run here replaces these files and removes stale ones.
    pub fn open(root: &Path, job: &str) -> Result<Self, Diagnostic> {
        Self::with_ledger(root, &format!(".hexpress-{job}.json"))
    }

    /// As [`Folder::open`], keeping the ledger in the file called `ledger`.
    pub fn with_ledger(root: &Path, ledger: &str) -> Result<Self, Diagnostic> {
        let (mut earlier, folder) = (read_ledger(&root.join(ledger))?, Self::fresh(root)?);
        let ledger_text = earlier.to_json();
        for stranded in folder.stage.stranded(ledger).filter_map(|path| read_ledger(&path).ok()) {
            // Of two records of one file, the later counts.
            earlier.files.extend(stranded.files.into_iter().filter(|record| folder.holds(record)));
        }
        Ok(Self { ledger: Some((ledger.to_owned(), earlier)), ledger_text, ..folder })
    }

    /// For files that become the user's own: none may be there already, and no ledger is left.
    pub fn fresh(root: &Path) -> Result<Self, Diagnostic> {
        let stage = StagingFolder::new(root).map_err(|error| unwritable(root, error))?;
        Ok(Self { root: root.to_owned(), ledger: None, ledger_text: String::new(), stage, staged: Mutex::default() })
    }

    /// Stages a file. `name` is relative, with `/` between folders.
    pub fn add(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
        self.put(name, LedgerFacts::new(), bytes.as_ref())
    }

    /// Puts every staged file in place, and removes the last run's others.
    pub fn commit(self) -> Result<(), Diagnostic> {
        self.commit_with(LedgerFacts::new(), |_| false)
    }

    /// As [`Folder::commit`], with `facts` in the ledger, and sparing each of the last run's files
    /// whose own facts `keep` accepts.
    pub fn commit_with(self, facts: LedgerFacts, keep: impl Fn(&LedgerFacts) -> bool) -> Result<(), Diagnostic> {
        let mut records = std::mem::take(&mut *self.staged.lock().unwrap_or_else(PoisonError::into_inner));
        let _turn = take_turn(&self.root);
        if let Some((name, _)) = &self.ledger {
            let now = read_ledger(&self.root.join(name))?;
            if now.to_json() != self.ledger_text {
                let is_same_work = *now.facts() == facts && records.values().all(|record| self.holds(record));
                return if is_same_work { Ok(()) } else { Err(overtaken(&self.root)) };
            }
        }
        let earlier = self.ledger.iter().flat_map(|(_, ledger)| &ledger.files);
        let earlier: BTreeMap<&str, &LedgerEntry> = earlier.map(|record| (record.path.as_str(), record)).collect();
        for (name, record) in &records {
            self.make_way(record, earlier.get(name.as_str()).copied())?;
        }
        let mut fresh: Vec<String> = records.keys().cloned().collect();
        let mut stale = Vec::new();
        for (name, record) in earlier {
            if records.contains_key(name) || !self.holds(record) {
                continue;
            } else if keep(&record.facts) {
                records.insert(name.to_owned(), record.clone());
            } else {
                stale.push(name.to_owned());
            }
        }
        if let Some((name, _)) = &self.ledger {
            self.add(name, Ledger::new(facts, records.into_values().collect()).to_json())?;
            fresh.push(name.clone());
        }
        self.stage.swap(&fresh, &stale)?;
        self.ledger.iter().for_each(|(name, _)| self.stage.clear_stranded(name));
        Ok(())
    }

    /// Refuses unless the place of `new` is free, or holds the same bytes or those of `old`.
    fn make_way(&self, new: &LedgerEntry, old: Option<&LedgerEntry>) -> Result<(), Diagnostic> {
        let path = self.root.join(&new.path);
        if let Some(obstacle) = self.obstacle(&new.path) {
            return Err(in_the_way(&obstacle, "is not a plain folder"));
        }
        let ours = || self.ledger.is_some() && (old.is_some_and(|old| self.holds(old)) || self.holds(new));
        match old {
            _ if path.symlink_metadata().is_err() || ours() => Ok(()),
            Some(_) => Err(match path.is_file().then(|| checksum(&path)) {
                Some(Err(error)) => unwritable(&path, error),
                _ => in_the_way(&path, "has been changed since hexpress wrote it"),
            }),
            None if self.ledger.is_none() => Err(in_the_way(&path, "is there already")),
            None => Err(in_the_way(&path, "was not written by hexpress")),
        }
    }

    /// A file or a link where `name` needs a folder. A link could lead out of the root.
    fn obstacle(&self, name: &str) -> Option<PathBuf> {
        let mut folders = name.match_indices('/').map(|(end, _)| self.root.join(&name[..end]));
        folders.find(|folder| folder.symlink_metadata().is_ok_and(|found| !found.is_dir()))
    }

    /// Whether the file of `record` is there, just as it was written.
    fn holds(&self, record: &LedgerEntry) -> bool {
        let path = self.root.join(&record.path);
        stays_inside(&record.path)
            && self.obstacle(&record.path).is_none()
            && fs::symlink_metadata(&path).is_ok_and(|found| found.is_file())
            && checksum(&path).is_ok_and(|stamp| stamp == record.stamp)
    }
}

impl Sink for Folder {
    fn stream(&self, name: &str, facts: LedgerFacts, write: WriteFile<'_>) -> Result<(), Diagnostic> {
        if !stays_inside(name) {
            return Err(Diagnostic::usage(format!("`{name}` cannot name a file in `{}`", self.root.display())));
        }
        let failed = |error| unwritable(&self.root.join(name), error);
        let file = FaultKeeper { file: self.stage.create(name).map_err(failed)?, fault: None };
        let mut out = flate2::CrcWriter::new(BufWriter::new(file));
        let written = write(&mut out).and_then(|()| out.flush().map_err(failed));
        out.get_mut().get_mut().fault.take().map(failed).map_or(written, Err)?;
        let record = LedgerEntry { path: name.to_owned(), stamp: Checksum::new(out.crc()), facts };
        self.staged.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned(), record);
        Ok(())
    }

    fn earlier_facts(&self) -> Option<&LedgerFacts> {
        self.ledger.as_ref().map(|(_, ledger)| ledger.facts())
    }

    fn finish(
        self: Box<Self>,
        facts: LedgerFacts,
        keep: &dyn Fn(&LedgerFacts) -> bool,
    ) -> Result<FileBytes, Diagnostic> {
        self.commit_with(facts, keep).map(|()| FileBytes::new())
    }
}

/// A file that remembers why a write failed, since an encoder reports that in its own words or not at all.
struct FaultKeeper {
    file: File,
    fault: Option<io::Error>,
}

impl Write for FaultKeeper {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write_all(bytes).map(|()| bytes.len()).map_err(|error| self.fault.insert(error).kind().into())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn checksum(path: &Path) -> io::Result<Checksum> {
    let mut sink = flate2::CrcWriter::new(io::sink());
    io::copy(&mut File::open(path)?, &mut sink)?;
    Ok(Checksum::new(sink.crc()))
}

/// The ledger at `path`; an empty one if there is none.
fn read_ledger(path: &Path) -> Result<Ledger, Diagnostic> {
    match path.symlink_metadata() {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Ledger::default()),
        Ok(found) if !found.is_file() => Err(in_the_way(path, "was not written by hexpress")),
        Ok(found) if found.len() > limits::MANIFEST_BYTES => {
            Err(in_the_way(path, &format!("is larger than the limit of {} MiB", limits::MANIFEST_BYTES >> 20)))
        }
        _ => Ledger::parse(&fs::read(path).map_err(|error| unwritable(path, error))?)
            .map_err(|why| in_the_way(path, why)),
    }
}

fn stays_inside(name: &str) -> bool {
    let plain = |part: Component<'_>| matches!(part, Component::Normal(_));
    !name.is_empty() && !name.contains('\\') && Path::new(name).components().all(plain)
}

fn in_the_way(path: &Path, why: &str) -> Diagnostic {
    Diagnostic::usage(format!("`{}` {why}, so nothing was written", path.display()))
        .with_hint("move it away, or choose another folder")
}

fn overtaken(root: &Path) -> Diagnostic {
    let message = format!("another run of hexpress wrote to `{}` while this one was working", root.display());
    Diagnostic::usage(message)
        .with_hint("its files were kept, and this one wrote nothing; run it again, or give each its own folder")
}

fn unwritable(path: &Path, error: io::Error) -> Diagnostic {
    WriteFault::new(path, error).into()
}
