//! A scenario's folder on disk, as the editor's shelf. Nothing outside it is written.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::{Diagnostic, Diagnostics};
use crate::desk::shelf::{FileChange, Shelf, outcome};
use crate::kit::imported;
use crate::source::{MAIN, NamedFiles, Sources, is_spreadsheet, plain_path, read_named};

/// A scenario on disk, or one that will be once it is changed.
pub struct DiskShelf {
    /// What the user called the scenario, or the folder that it will have.
    path: PathBuf,
    /// Whether `path` may still lack a scenario.
    is_new: bool,
    /// What stands for the scenario until then.
    original: Option<Sources>,
    /// What was last written to each file, by its real path, since anyone else changed one.
    written: Mutex<BTreeMap<PathBuf, Option<Vec<u8>>>>,
}

impl DiskShelf {
    /// A scenario that is only read.
    pub fn reading(path: &Path) -> Result<Self, Diagnostics> {
        Sources::open(path)?;
        Ok(Self { path: path.to_owned(), is_new: false, original: None, written: Mutex::default() })
    }

    /// A scenario to edit. One that has no folder of its own, such as a built-in game or a spreadsheet, is copied at its
    /// first change to a folder named after it. A folder with no scenario in it waits for one.
    pub fn editing(path: &Path) -> Result<Self, Diagnostics> {
        let new = |path: PathBuf, original| Ok(Self { path, is_new: true, original, written: Mutex::default() });
        let sources = match Sources::open(path) {
            Ok(sources) => sources,
            Err(_) if path.is_dir() || (!path.exists() && path.extension().is_none()) => {
                return new(path.to_owned(), None);
            }
            Err(error) => return Err(error.into()),
        };
        let files = match is_spreadsheet(sources.main()) {
            true => imported(path, &read_named)?.0,
            false if sources.folders().is_empty() => sources.all_files()?,
            false => return Self::reading(path),
        };
        new(path.with_file_name(sources.name()), Some(Sources::in_memory(sources.name(), files)))
    }

    fn is_waiting(&self) -> bool {
        self.is_new && !self.path.join(MAIN).exists()
    }

    /// The scenario's folder, as the user would name it.
    pub fn root(&self) -> &Path {
        Some(self.path.as_path()).filter(|path| !path.is_file()).or(self.path.parent()).unwrap_or(Path::new(""))
    }

    fn written(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Option<Vec<u8>>>> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the files at `paths` hold just what this shelf put in them, so that there is nothing to load.
    pub fn explains(&self, paths: &[PathBuf]) -> bool {
        let mut written = self.written();
        let is_ours = !paths.is_empty() && paths.iter().all(|path| written.get(path) == Some(&read_named(path).ok()));
        if !is_ours {
            written.clear();
        }
        is_ours
    }

    /// Where `path` really leads, if that is inside the scenario's folder. The folders on the way are made.
    fn locate(&self, path: &str) -> std::io::Result<PathBuf> {
        let outside = || std::io::Error::other("it lies outside the scenario's folder");
        let root = Path::new(".").join(self.root()).canonicalize()?;
        let mut steps = plain_path(path).then(|| path.split('/').peekable()).ok_or_else(outside)?;
        let mut here = root.clone();
        while let Some(step) = steps.next() {
            here.push(step);
            match here.symlink_metadata() {
                Ok(_) => {
                    here = Some(here.canonicalize()?).filter(|real| real.starts_with(&root)).ok_or_else(outside)?
                }
                Err(_) if steps.peek().is_some() => std::fs::create_dir(&here)?,
                Err(_) => {}
            }
        }
        Ok(here)
    }

    /// Puts the new file in the old one's place in one step, if that still holds what it did.
    fn replace(&self, change: &FileChange) -> Result<(), Diagnostic> {
        let failed = |error: std::io::Error| {
            Diagnostic::usage(format!("cannot change `{}`: {error}", change.path))
                .with_hint("nothing was changed; check that you may write there, and that the disk has room")
        };
        let file = self.locate(&change.path).map_err(failed)?;
        let permissions = file.metadata().ok().map(|facts| facts.permissions());
        if permissions.as_ref().is_some_and(std::fs::Permissions::readonly) {
            return Err(failed(std::io::Error::other("it is read-only")));
        }
        let draft = |bytes: &Vec<u8>| {
            let create = |path: &Path| std::fs::File::create_new(path);
            let mut draft =
                tempfile::Builder::new().prefix(".changed-").make_in(file.parent().unwrap_or(&file), create)?;
            draft.write_all(bytes).and_then(|()| draft.as_file().sync_all())?;
            permissions.iter().try_for_each(|kept| draft.as_file().set_permissions(kept.clone())).map(|()| draft)
        };
        let draft = change.after.as_ref().map(draft).transpose().map_err(failed)?;
        change.fits(permissions.as_ref().map(|_| read_named(&file)).transpose()?.as_deref())?;
        self.written().insert(file.clone(), change.after.clone());
        match draft {
            Some(draft) => draft.persist(&file).map(drop).map_err(|error| failed(error.error)),
            None => std::fs::remove_file(&file).map_err(failed),
        }
    }
}

impl Shelf for DiskShelf {
    fn sources(&self) -> Result<Option<Sources>, Diagnostic> {
        if self.is_waiting() { Ok(self.original.clone()) } else { Sources::open(&self.path).map(Some) }
    }

    fn save(&self, changes: &[FileChange]) -> Result<(), Diagnostic> {
        if let Some(original) = self.original.as_ref().filter(|_| self.is_waiting()) {
            return self.start(original.name(), original.once_saved(outcome(changes)).all_files()?);
        }
        for (index, change) in changes.iter().enumerate() {
            if let Err(error) = self.replace(change) {
                changes[..index].iter().rev().for_each(|made| drop(self.replace(&made.reversed())));
                return Err(error);
            }
        }
        Ok(())
    }

    fn start(&self, _: &str, files: NamedFiles) -> Result<(), Diagnostic> {
        if !self.is_waiting() {
            let hint = "run `hexpress edit` with the name of a new folder";
            return Err(Diagnostic::usage("this folder has a scenario already").with_hint(hint));
        }
        crate::kit::write_fresh(&self.path, &files)
    }

    fn folder(&self) -> Option<String> {
        Some(std::path::absolute(Path::new(".").join(self.root())).ok()?.display().to_string())
    }
}
