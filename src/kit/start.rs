//! Writes files for an author to edit: a copy of a scenario or of templates, or a scenario from another tool's file.

use std::path::Path;

#[cfg(feature = "cli")]
use super::Folder;
use super::{LoadOptions, Project};
use crate::base::{Diagnostic, Diagnostics, Level, Log};
use crate::canvas::Fonts;
use crate::source::{self, NamedFiles, ReadFile, Sources};

/// The scenario that a new one is copied from, unless another is named.
const STARTER: &str = "alder-ford";

/// What was just written to a scenario's folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Started {
    /// Its files, by their paths in the folder, with `/` between folders.
    pub files: Vec<String>,
    /// What was guessed, changed or left out.
    pub remarks: Diagnostics,
}

/// Copies the scenario `from`, or else a small starter, into `folder`. No file there is overwritten.
#[cfg(feature = "cli")]
pub fn new_scenario(folder: impl AsRef<Path>, from: Option<&Path>) -> Result<Started, Diagnostics> {
    let files = Sources::open(from.unwrap_or(Path::new(STARTER)))?.all_files()?;
    let log = Log::default();
    if let Err(faults) = load(&files) {
        leave_to_mend(&faults, "of a scenario, only its own folder is copied", &log);
    }
    write(folder.as_ref(), files, log.finish()?)
}

/// Copies built-in templates into the `templates` of the scenario in `folder`. No file there is overwritten.
///
/// `paths` are files and folders, as for [`built_in_templates`](super::built_in_templates).
#[cfg(feature = "cli")]
pub fn copy_templates(paths: &[String], folder: impl AsRef<Path>) -> Result<Started, Diagnostics> {
    let files = source::shipped_templates(paths)?.into_iter().map(|(path, bytes)| (format!("templates/{path}"), bytes));
    write(folder.as_ref(), files.collect(), Diagnostics::default())
}

/// Notes the `faults` of a scenario that is written all the same, with its errors as warnings.
fn leave_to_mend(faults: &Diagnostics, hint: &str, log: &Log) {
    faults.iter().for_each(|fault| log.push(fault.clone().with_level(fault.level().max(Level::Warning))));
    let warning = Diagnostic::usage("the copy will not build until these are mended").with_level(Level::Warning);
    log.push(warning.with_hint(hint));
}

/// The warnings of the scenario that `files` make, or its faults.
fn load(files: &[(String, Vec<u8>)]) -> Result<Diagnostics, Diagnostics> {
    Project::load_from_memory("scenario", files.iter().map(|(name, bytes)| (name, bytes)), &LoadOptions::default())
        .map(|project| project.warnings)
}

/// Makes a scenario in `folder` from a Tiled or Text Mapper map, or a spreadsheet of units.
///
/// A fault that stops the scenario from loading is only a warning, so that there is something to mend. No file there is
/// overwritten.
#[cfg(feature = "cli")]
pub fn import(file: impl AsRef<Path>, folder: impl AsRef<Path>) -> Result<Started, Diagnostics> {
    let (files, remarks) = imported(file.as_ref(), &source::read_named)?;
    write(folder.as_ref(), files, remarks)
}

/// The files of a scenario made from `file`, and what was guessed. `read` gives that file, and any that it names.
pub fn imported(file: &Path, read: ReadFile<'_>) -> Result<(NamedFiles, Diagnostics), Diagnostics> {
    let (log, fonts) = (Log::default(), Fonts::bundled(None));
    let printable = |text: &str| !text.contains(|c: char| c.is_control() && c != '\n') && fonts.missing(text).is_none();
    let files = source::import(file, read, &printable, &log).unwrap_or_default();
    if !log.failed() {
        match load(&files) {
            Ok(warnings) => warnings.iter().for_each(|warning| log.push(warning.clone())),
            Err(faults) => leave_to_mend(&faults, "mend them in the new folder's files", &log),
        }
    }
    Ok((files, log.finish()?))
}

#[cfg(feature = "cli")]
fn write(root: &Path, files: Vec<(String, Vec<u8>)>, remarks: Diagnostics) -> Result<Started, Diagnostics> {
    write_fresh(root, &files)?;
    Ok(Started { files: files.into_iter().map(|(name, _)| name).collect(), remarks })
}

/// Writes all of `files` into the folder `root`, or none. No file there is overwritten.
#[cfg(feature = "cli")]
pub fn write_fresh(root: &Path, files: &NamedFiles) -> Result<(), Diagnostic> {
    let folder = Folder::fresh(root)?;
    for (name, bytes) in files {
        // A spreadsheet may be imported into the folder that it is in.
        if name == source::MAIN || source::read_named(&root.join(name)).ok().as_ref() != Some(bytes) {
            folder.add(name, bytes)?;
        }
    }
    folder.commit()
}
