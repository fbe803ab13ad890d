//! Spreadsheets, as people save them.
//!
//! Takes a CSV, TSV, XLSX or ODS file; returns rows of text under named columns, each cell knowing
//! its place. Titles, blank rows and the like are passed over. What a column means is the caller's.

mod cells;
mod delimited;
mod guess;
mod header;
mod kind;
mod mapping;
mod number_format;
mod ods;
mod options;
mod other_rows;
mod plain;
mod read;
#[cfg(test)]
mod shown_tests;
mod spoilt;
mod starter;
mod styled;
mod table;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod word_tests;
mod workbook;
mod xlsx;
mod xml;

pub use header::column_name;
pub use kind::{TableKind, UNIT_COLUMNS};
pub use plain::plain_rows;
pub use read::{is_spreadsheet, layout_words};
pub(super) use starter::scenario_for_sheet;
pub use table::{Row, Sheet, SheetCell};
