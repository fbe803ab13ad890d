//! OpenDocument spreadsheets.
//!
//! These hold each cell's text as it was shown, so that is what is read. A cell or a row may stand
//! for a million like it; nothing is repeated here past the limits.

use roxmltree::{Document, Node, ParsingOptions};

use super::cells::{RawCell, RawSheet, WorkbookTab};
use crate::base::{Diagnostic, limits};

/// The `content.xml` of a workbook.
pub struct OdsWorkbook<'x>(Document<'x>);

impl<'x> OdsWorkbook<'x> {
    pub fn parse(content: &'x str) -> Result<Self, roxmltree::Error> {
        // A filled cell is three nodes, and each node takes far more memory than its XML.
        let nodes_limit = 8 * limits::SHEET_CELLS as u32;
        Document::parse_with_options(content, ParsingOptions { nodes_limit, ..ParsingOptions::default() }).map(Self)
    }

    pub fn tabs(&self) -> Vec<WorkbookTab> {
        let hides = |style: &Node<'_, '_>| style.children().any(|part| attribute(part, "display") == Some("false"));
        let styles = self.0.descendants().filter(|node| node.has_tag_name("style")).filter(hides);
        let hidden: std::collections::BTreeSet<&str> = styles.filter_map(|style| attribute(style, "name")).collect();
        let tab = |table| WorkbookTab {
            name: attribute(table, "name").unwrap_or("").to_owned(),
            is_hidden: attribute(table, "style-name").is_some_and(|style| hidden.contains(style)),
        };
        self.tables().map(tab).collect()
    }

    /// Puts the cells of the sheet at `index` into `cells`.
    pub fn fill(&self, index: usize, cells: &mut RawSheet) -> Result<(), Diagnostic> {
        let lines = self.tables().nth(index).into_iter().flat_map(|table| table.descendants());
        let (mut row, mut merged) = (1_usize, Vec::new());
        let mut read_to = 0;
        for line in lines.filter(|node| node.has_tag_name("table-row")) {
            // A table drawn inside a cell is no part of the sheet.
            if line.range().start < read_to {
                continue;
            }
            read_to = line.range().end;
            let rows = row..row.saturating_add(number(line, "number-rows-repeated"));
            let mut column = 1_usize;
            for cell in line.children().filter(|node| node.tag_name().name().ends_with("table-cell")) {
                let columns = column..column.saturating_add(number(cell, "number-columns-repeated"));
                let raw = shown(cell);
                if cell.has_tag_name("table-cell") && !raw.text.trim().is_empty() {
                    rows.clone().try_for_each(|row| {
                        columns.clone().try_for_each(|column| cells.put(row, column, raw.clone()))
                    })?;
                    merged.push((row, column, number(cell, "number-rows-spanned")));
                }
                column = columns.end;
            }
            row = rows.end;
        }
        merged
            .into_iter()
            .filter(|&(.., rows)| rows > 1)
            .try_for_each(|(row, column, rows)| cells.merge_down(row, column, rows))
    }

    fn tables(&self) -> impl Iterator<Item = Node<'_, 'x>> {
        let body = self.0.descendants().find(|node| node.has_tag_name("spreadsheet"));
        body.into_iter().flat_map(|body| body.children()).filter(|node| node.has_tag_name("table"))
    }
}

fn shown(cell: Node<'_, '_>) -> RawCell {
    let mut text = String::new();
    for paragraph in cell.children().filter(|node| node.has_tag_name("p")) {
        for part in paragraph.descendants() {
            match part.tag_name().name() {
                "s" | "tab" if text.len() <= limits::CELL_CHARS => text.push(' '),
                "line-break" => text.push('\n'),
                _ if part.is_text() => text.push_str(part.text().unwrap_or("")),
                _ => {}
            }
        }
        text.push('\n');
    }
    if text.trim().is_empty() {
        text = ["value", "date-value", "string-value"]
            .into_iter()
            .find_map(|name| attribute(cell, name))
            .unwrap_or("")
            .to_owned();
    }
    RawCell { is_date: matches!(attribute(cell, "value-type"), Some("date" | "time")), ..RawCell::text(text) }
}

/// An attribute in any namespace.
fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

fn number(node: Node<'_, '_>, name: &str) -> usize {
    attribute(node, name).and_then(|text| text.parse().ok()).unwrap_or(1).max(1)
}
