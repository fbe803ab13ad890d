//! What an author or a caller says about how a table is to be read.

use super::TableKind;
use crate::source::Entry;
use crate::source::decode::Charset;

/// How to read a file. What is not given is found out.
#[derive(Default)]
pub struct SheetOptions<'a> {
    pub kind: TableKind<'a>,
    /// Which sheet of a workbook.
    pub tab: Option<Entry<'a>>,
    pub charset: Option<Charset>,
    pub separator: Option<char>,
    pub header_row: Option<usize>,
    /// Names that the header is likely to hold.
    pub expected: Vec<String>,
    /// Those among them in which a date is an error.
    pub vital: Vec<String>,
    /// The headings that the column of names may have, the likeliest first.
    pub naming: Vec<String>,
}
