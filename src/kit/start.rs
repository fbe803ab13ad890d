//! Starts a scenario folder: from another scenario, or from another tool's file.

use std::path::Path;

use super::{Folder, LoadOptions, Project};
use crate::base::{Diagnostics, Log};
use crate::canvas::Fonts;
use crate::source::{self, Sources};

/// The scenario that a new one is copied from, unless another is named.
const STARTER: &str = "alder-ford";

/// A scenario folder that was just written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Started {
    /// Its files, by their paths in the folder, with `/` between folders.
    pub files: Vec<String>,
    /// What was guessed, changed or left out.
    pub remarks: Diagnostics,
}

/// Copies the scenario `from`, or else a small starter, into `folder`. No file there is overwritten.
pub fn new_scenario(folder: impl AsRef<Path>, from: Option<&Path>) -> Result<Started, Diagnostics> {
    let files = Sources::open(from.unwrap_or(Path::new(STARTER)))?.all_files()?;
    write(folder.as_ref(), files, Diagnostics::default())
}

/// Makes a scenario in `folder` from a Tiled or Text Mapper map, or a spreadsheet of units.
///
/// Nothing is written unless the scenario loads, and no file there is overwritten.
pub fn import(file: impl AsRef<Path>, folder: impl AsRef<Path>) -> Result<Started, Diagnostics> {
    let (log, fonts) = (Log::default(), Fonts::bundled(None));
    let printable = |text: &str| !text.contains(|c: char| c.is_control() && c != '\n') && fonts.missing(text).is_none();
    let files = source::import(file.as_ref(), &printable, &log).unwrap_or_default();
    if !log.failed() {
        let sources = Sources::in_memory("import", files.iter().map(|(name, bytes)| (name.as_str(), bytes)));
        let loaded = Project::from_sources(sources, &LoadOptions::default()).map(|project| project.warnings);
        loaded.unwrap_or_else(|errors| errors).iter().for_each(|diagnostic| log.push(diagnostic.clone()));
    }
    write(folder.as_ref(), files, log.finish()?)
}

fn write(root: &Path, files: Vec<(String, Vec<u8>)>, remarks: Diagnostics) -> Result<Started, Diagnostics> {
    let folder = Folder::fresh(root)?;
    for (name, bytes) in &files {
        // A spreadsheet may be imported into the folder that it is in.
        if name == source::MAIN || source::read_named(&root.join(name)).ok().as_ref() != Some(bytes) {
            folder.add(name, bytes)?;
        }
    }
    folder.commit()?;
    Ok(Started { files: files.into_iter().map(|(name, _)| name).collect(), remarks })
}
