//! The only reader of files.
//!
//! Takes a scenario folder, or the name of a built-in one; returns text, bytes and trees that
//! remember where each value was written. What the values mean is decided in `model` and `systems`.

pub mod archive;
mod built_in;
mod change;
mod copy;
mod decode;
mod disk;
mod document;
mod edition;
mod entry;
mod files;
mod folder;
mod import;
mod narrow;
mod pdf_text;
mod sheet;
mod starter_text;
mod syntax;
mod template;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod tree;

pub use change::keys as path_keys;
pub use copy::shipped_templates;
pub use decode::to_text;
pub use entry::{Entry, FromEntry};
pub use files::{MAIN, NamedFiles, ReadFile, Sources, read_named};
pub use folder::{UnsavedFiles, plain_path};
pub use import::import;
pub use narrow::{OWN_KEYS, THIS_SCENARIO};
pub use pdf_text::pdf_text;
pub use sheet::{
    Row, Sheet, SheetCell, TableKind, UNIT_COLUMNS, column_name, is_spreadsheet, layout_words, plain_rows,
};
pub use starter_text::quoted;
pub use template::{FieldCondition, FieldText, Formula, Markup, Template, TemplateContext};
pub use tree::Tree;
