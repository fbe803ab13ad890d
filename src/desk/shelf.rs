//! Where a scenario's files are kept while it is edited.

use std::sync::{Mutex, PoisonError};

use crate::base::Diagnostic;
use crate::source::{NamedFiles, Sources, UnsavedFiles};

/// One file as it was and as it is to be; `None` where there is no such file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileChange {
    pub path: String,
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

impl FileChange {
    /// The change that takes this one back.
    pub fn reversed(&self) -> Self {
        Self { path: self.path.clone(), before: self.after.clone(), after: self.before.clone() }
    }

    /// Refuses the change unless the file still holds what it did.
    pub fn fits(&self, now: Option<&[u8]>) -> Result<(), Diagnostic> {
        if now == self.before.as_deref() { Ok(()) } else { Err(changed_elsewhere(&self.path)) }
    }
}

/// Why a file that another program has changed is left as it is.
pub fn changed_elsewhere(path: &str) -> Diagnostic {
    Diagnostic::usage(format!("`{path}` has been changed in another editor, so it was left as it is"))
        .with_hint("make your change again, in the file as it is now")
}

/// What the files hold after `changes`.
pub fn outcome(changes: &[FileChange]) -> UnsavedFiles {
    changes.iter().map(|change| (change.path.clone(), change.after.clone())).collect()
}

/// A home for one scenario.
pub trait Shelf: Send + Sync {
    /// The scenario as it stands; `None` until there is one.
    fn sources(&self) -> Result<Option<Sources>, Diagnostic>;
    /// Makes all of `changes`, or none.
    fn save(&self, changes: &[FileChange]) -> Result<(), Diagnostic>;
    /// Takes a new scenario called `name`.
    fn start(&self, name: &str, files: NamedFiles) -> Result<(), Diagnostic>;
    /// The folder on disk that changes go to, as its user knows it.
    fn folder(&self) -> Option<String> {
        None
    }
}

/// Keeps a scenario in memory.
#[cfg_attr(not(any(test, feature = "web")), expect(dead_code, reason = "only the single file has no disk"))]
#[derive(Default)]
pub struct MemoryShelf(Mutex<Option<Sources>>);

impl Shelf for MemoryShelf {
    fn sources(&self) -> Result<Option<Sources>, Diagnostic> {
        Ok(self.0.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    fn save(&self, changes: &[FileChange]) -> Result<(), Diagnostic> {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *held = held.as_ref().map(|sources| sources.once_saved(outcome(changes)));
        Ok(())
    }

    fn start(&self, name: &str, files: NamedFiles) -> Result<(), Diagnostic> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(Sources::in_memory(name, files));
        Ok(())
    }
}
