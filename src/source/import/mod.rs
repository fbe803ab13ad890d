//! Other tools' files as scenarios.
//!
//! Takes a Tiled or Text Mapper map, or a spreadsheet of units; returns the files of a scenario,
//! with whatever could not be carried over in the log. Writing them is left to `kit`.

mod draft;
mod meaning;
#[cfg(test)]
mod placing_tests;
#[cfg(test)]
mod tests;
mod text_mapper;
mod tiled;
mod tiled_geometry;
mod tiled_layers;
mod tiled_objects;
mod tiled_sets;
mod tmx;
mod write;

use std::path::Path;

use super::decode::decode;
use super::files::{MAIN, NamedFiles, ReadFile};
use super::sheet::{is_spreadsheet, scenario_for_sheet};
use super::starter_text::title_for;
use crate::base::{Diagnostic, Log, Span};

/// The files of a scenario made from `file`. `read` gives that file, and any that it names.
///
/// A name that is not `printable` is left out, so that the scenario builds.
pub fn import(file: &Path, read: ReadFile<'_>, printable: &dyn Fn(&str) -> bool, log: &Log) -> Option<NamedFiles> {
    let (shown, bytes) = (file.display().to_string(), log.keep(read(file))?);
    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let stem = title_for(&name);
    let is_text_file = name.to_lowercase().ends_with(".txt");
    let as_table = || {
        Some(vec![
            (MAIN.to_owned(), scenario_for_sheet(&name, &shown, &bytes, log)?.into()),
            (name.clone(), bytes.clone()),
        ])
    };
    if is_spreadsheet(&name) && !is_text_file {
        return as_table();
    }
    let text = log.keep(decode(&shown, &bytes, None, log))?;
    let draft = match text.text.trim_start().chars().next() {
        _ if text_mapper::has_hexes(&text.text) => text_mapper::read(&text, log)?,
        Some('<' | '{') if !text.text.contains(" attributes ") || text.text.contains("orientation") => {
            tiled::read(&text, &|path| read(&file.parent().unwrap_or(Path::new("")).join(path)), log)?
        }
        _ if text_mapper::has_styles_or_paths(&text.text) => {
            let error = Diagnostic::error(&Span::whole(shown), "this is a Text Mapper file with no hexes");
            return log.keep(Err(error.with_hint("import the map that includes it, with lines such as `0101 forest`")));
        }
        _ if is_text_file && text.text.contains(['\t', ',', ';']) => return as_table(),
        _ => {
            let error =
                Diagnostic::error(&Span::whole(shown), "this is not a Tiled map, a Text Mapper map or a spreadsheet");
            return log.keep(Err(error.with_hint(
                "import a TMX or JSON map, lines such as `0101 forest`, or a CSV, TSV, XLSX or ODS table",
            )));
        }
    };
    let toml = write::scenario(&draft, if printable(&stem) { &stem } else { "Map" }, printable, log)?;
    Some(vec![(MAIN.to_owned(), toml.into())])
}
