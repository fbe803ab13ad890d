//! The only reader of files.
//!
//! Takes a scenario folder, or the name of a built-in one; returns text, bytes and trees that
//! remember where each value was written. What the values mean is decided in `model` and `systems`.

mod built_in;
mod change;
mod charset;
mod copy;
mod decode;
mod disk;
mod document;
mod entry;
mod files;
mod folder;
mod import;
mod pdf_text;
mod sheet;
mod syntax;
mod template;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod tree;

pub use copy::shipped_templates;
pub use entry::{Entry, FromEntry};
pub use files::{MAIN, Sources, read_named};
pub use import::import;
pub use pdf_text::pdf_text;
pub use sheet::{Row, Sheet, SheetCell, UNIT_COLUMNS, column_name};
pub use template::{Formula, Markup, Template, TemplateContext};
pub use tree::Tree;

/// `text` as a TOML string.
pub fn quoted(text: &str) -> String {
    // JSON's escapes are all TOML's too, and unlike TOML's own writers it keeps to one line and one kind of quote.
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// A title for a scenario made from `file`: `river_crossing.tmx` gives `River crossing`.
fn title_for(file: &str) -> String {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem).replace('_', " ");
    let mut letters = stem.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
