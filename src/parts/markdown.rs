//! Markdown as blocks.
//!
//! `# Title {#id}` is a section and `## Title {#id}` a case; `{.unnumbered}` leaves the number out.
//! `[](#id)` prints that heading's number. A quotation is an aside. An image on a line of its own
//! is a figure: a file, `counter:ID,ID`, `map:0101-0505`, or `part:NAME` for blocks made in code.

use std::collections::BTreeMap;

use super::Block;
use crate::base::Log;
use crate::model::Scenario;
use crate::source::{Names, Template};

/// Blocks made in code, by the name that `![caption](part:NAME)` gives. A caption replaces a figure's own.
pub type Inserts = BTreeMap<String, Vec<Block>>;

/// Fills `names` into `source` and reads it as Markdown.
pub fn markdown(source: &Template, names: &Names, inserts: &Inserts, scenario: &Scenario, log: &Log) -> Vec<Block> {
    todo!("{source:?} {names:?} {inserts:?} {scenario:?} {log:?}")
}
