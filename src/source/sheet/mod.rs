//! Spreadsheets, as people save them.
//!
//! Takes a CSV, TSV, XLSX or ODS file; returns rows of text under named columns, each cell knowing
//! its place. Titles, blank rows and the like are passed over. What a column means is the caller's.

mod cells;
mod delimited;
mod guess;
mod header;
mod mapping;
mod ods;
mod options;
mod read;
mod spoilt;
mod table;
#[cfg(test)]
mod tests;
mod workbook;

pub(super) use guess::scenario_for_sheet;
pub use header::column_name;
pub(super) use read::is_spreadsheet;
pub use table::{Row, Sheet, SheetCell, UNIT_COLUMNS};
