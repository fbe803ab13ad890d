//! The changes that the editor's forms and tools make.
//!
//! Each is written into the scenario's own TOML file, whose comments and order stay. No other file is rewritten: a
//! change to a unit from a spreadsheet becomes a `[unit.ID]`, and one to a base becomes its variant's.

pub mod columns;
mod document;
mod draft;
mod ground;
mod units;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::edition::Edition;
use super::opening::Upload;
use super::shelf::FileChange;
use super::text;
use crate::base::{Diagnostic, Diagnostics, Log};
use crate::kit::rewrite::edited;
use crate::source::Sources;
use draft::ScenarioDraft;

/// The lists in `[map]` that the map's tools add to.
pub const FEATURES: [&str; 4] = ["path", "edge", "site", "label"];

/// One change, named by its key `do`. In `fields` and `cells`, `null` takes a key out.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum ScenarioEdit {
    /// Gives a dotted key a value.
    Set {
        key: String,
        value: Value,
    },
    /// Adds a table to the list at a dotted key. If it `needs_id`, one is made from its name.
    Add {
        list: String,
        fields: Map<String, Value>,
        #[serde(default)]
        needs_id: bool,
    },
    /// Changes the table with this id in a list.
    Change {
        list: String,
        id: String,
        fields: Map<String, Value>,
    },
    /// Takes a table out of a list, by its place there in this edition.
    Remove {
        list: String,
        index: usize,
        edition: u64,
    },
    /// Changes a unit, or adds one if no id is given.
    Unit {
        id: Option<String>,
        cells: Map<String, Value>,
    },
    RemoveUnit {
        id: String,
    },
    Paint {
        hexes: Vec<String>,
        terrain: String,
    },
    /// Makes a map, or adds or cuts columns at its right and rows at its foot.
    Resize {
        columns: usize,
        rows: usize,
    },
    /// Reads a column of the unit table as one of ours, or with `""` as none.
    Column {
        theirs: String,
        ours: String,
    },
    /// Adds a file to the scenario's folder, and then makes changes in which `$FILE` stands for its path.
    Attach {
        file: Upload,
        then: Vec<ScenarioEdit>,
    },
    /// Adds a spreadsheet, and takes it as the unit table.
    Army {
        file: Upload,
    },
}

/// What `edits` do to the files of `sources`, whose `edition` is given if they load.
pub fn plan(
    edits: &[ScenarioEdit],
    sources: &Sources,
    edition: Option<&Edition>,
) -> Result<Vec<FileChange>, Diagnostics> {
    let (main, log) = (sources.main(), Log::default());
    let (before, mut layered) = (text::text(sources, main)?, sources.clone());
    let tree = layered.document(&[], &log);
    let Some(tree) = tree else { return log.finish().map(|_| Vec::new()) };
    let mut changes = Vec::new();
    let after = edited(&before, |document| {
        let (root, attached) = (tree.root(&log), None);
        let mut draft = ScenarioDraft { document, root, sources: &layered, edition, added: &mut changes, attached };
        edits.iter().try_for_each(|edit| apply(edit, &mut draft))
    });
    let after = after.map_err(|why| {
        Diagnostic::usage(format!("that change cannot be made: {why}")).with_hint("nothing was changed")
    })?;
    changes.push(FileChange { path: main.to_owned(), before: Some(before.into()), after: Some(after.into()) });
    Ok(changes)
}

fn apply(edit: &ScenarioEdit, draft: &mut ScenarioDraft<'_>) -> Result<(), String> {
    match edit {
        ScenarioEdit::Set { key, value } => draft.set(key, value),
        ScenarioEdit::Add { list, fields, needs_id } => draft.add(list, fields, *needs_id),
        ScenarioEdit::Change { list, id, fields } => {
            if list == "side" {
                units::write_sides(draft)?;
            }
            draft.change(list, id, fields)
        }
        ScenarioEdit::Remove { list, index, edition } => match draft.edition {
            Some(now) if now.number == *edition => draft.remove(list, *index),
            _ => Err("the scenario has changed since the page showed it".to_owned()),
        },
        ScenarioEdit::Unit { id: Some(id), cells } => units::change(draft, id, cells),
        ScenarioEdit::Unit { id: None, cells } => units::add(draft, cells),
        ScenarioEdit::RemoveUnit { id } => units::remove(draft, id),
        ScenarioEdit::Paint { hexes, terrain } => ground::paint(draft, hexes, terrain),
        ScenarioEdit::Resize { columns, rows } => ground::resize(draft, *columns, *rows),
        ScenarioEdit::Column { theirs, ours } => columns::read_as(draft, theirs, ours),
        ScenarioEdit::Attach { file, then } => {
            draft.attached = Some(draft.attach(file)?);
            then.iter().try_for_each(|edit| apply(edit, draft))
        }
        ScenarioEdit::Army { file } => columns::adopt(draft, file),
    }
}
