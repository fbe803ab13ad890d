//! OpenDocument spreadsheets.
//!
//! These hold each cell's text as it was shown, so that is what is read. A cell or a row may stand
//! for a million like it; nothing is repeated here past the limits.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::{Document, Node};

use super::cells::{CellKind, RawCell, RawSheet, WorkbookTab};
use super::styled::{self, RunStyle, TextHeight};
use super::xml::{self, attribute, child, children};
use crate::base::{Diagnostic, limits};

/// The `content.xml` of a workbook.
pub struct OdsWorkbook<'a, 'x> {
    tables: Vec<Node<'a, 'x>>,
    /// Each style, by its name.
    styles: BTreeMap<&'a str, Node<'a, 'x>>,
    /// The styles that hide a sheet.
    hiding: BTreeSet<&'a str>,
}

impl<'a, 'x> OdsWorkbook<'a, 'x> {
    /// `named` is its `styles.xml`, which has the styles that an author chooses from a list.
    pub fn new(content: &'a Document<'x>, named: Option<&'a Document<'x>>) -> Self {
        let body = content.descendants().find(|node| node.has_tag_name("spreadsheet"));
        let tables = body.into_iter().flat_map(|body| children(body, "table")).collect();
        let mut book = Self { tables, styles: BTreeMap::new(), hiding: BTreeSet::new() };
        for style in
            named.into_iter().chain([content]).flat_map(Document::descendants).filter(|node| node.has_tag_name("style"))
        {
            let Some(name) = attribute(style, "name") else { continue };
            book.styles.insert(name, style);
            if style.children().any(|part| attribute(part, "display") == Some("false")) {
                book.hiding.insert(name);
            }
        }
        book
    }

    pub fn tabs(&self) -> Vec<WorkbookTab> {
        let tab = |&table| WorkbookTab {
            name: attribute(table, "name").unwrap_or("").to_owned(),
            is_hidden: attribute(table, "style-name").is_some_and(|style| self.hiding.contains(style)),
        };
        self.tables.iter().map(tab).collect()
    }

    /// Puts the cells of the tab at `index` into `sheet`.
    pub fn fill(&self, index: usize, sheet: &mut RawSheet) -> Result<(), Diagnostic> {
        let parts = |name: &'static str| self.tables[index].descendants().filter(move |node| node.has_tag_name(name));
        let styles = parts("table-column").flat_map(|column| {
            std::iter::repeat_n(attribute(column, "default-cell-style-name"), times(column, "number-columns-repeated"))
        });
        let column_styles: Vec<Option<&str>> = styles.take(limits::SHEET_COLUMNS).collect();
        let (mut row, mut merged, mut read_to) = (1_usize, Vec::new(), 0);
        for line in parts("table-row") {
            // A table drawn inside a cell is no part of the sheet.
            if line.range().start < read_to {
                continue;
            }
            read_to = line.range().end;
            let rows = row..row.saturating_add(times(line, "number-rows-repeated"));
            let mut column = 1_usize;
            for cell in line.children().filter(|node| node.tag_name().name().ends_with("table-cell")) {
                let columns = column..column.saturating_add(times(cell, "number-columns-repeated"));
                let style = attribute(cell, "style-name").or(attribute(line, "default-cell-style-name"));
                for column in columns.clone().take_while(|_| cell.has_tag_name("table-cell")) {
                    let raw = self.shown(cell, style.or_else(|| *column_styles.get(column - 1)?));
                    if raw.text.trim().is_empty() {
                        break;
                    }
                    rows.clone().try_for_each(|row| sheet.put(row, column, raw.clone()))?;
                    let size = (times(cell, "number-rows-spanned"), times(cell, "number-columns-spanned"));
                    merged.extend((size != (1, 1)).then_some(((row, column), size)));
                }
                column = columns.end;
            }
            if matches!(attribute(line, "visibility"), Some("collapse" | "filter")) {
                sheet.hide(rows.clone());
            }
            row = rows.end;
        }
        merged.into_iter().try_for_each(|(first, size)| sheet.merge(first, size))
    }

    fn shown(&self, cell: Node<'_, '_>, style: Option<&str>) -> RawCell {
        let font = self.styled(RunStyle::default(), style);
        let mut runs = Vec::new();
        for paragraph in children(cell, "p") {
            self.gather(paragraph, font, limits::NESTING, &mut runs);
            runs.push(("\n", RunStyle::default()));
        }
        let (value, formula) = (attribute(cell, "value"), attribute(cell, "formula"));
        let is_sum = formula.is_some_and(RawCell::sums);
        if runs.is_empty() {
            match value.or(attribute(cell, "date-value")).or(attribute(cell, "string-value")) {
                Some(value) => runs.push((value, font)),
                None if formula.is_some() => return RawCell { is_sum, ..RawCell::uncalculated() },
                None => {}
            }
        }
        // LibreOffice gives an error a second `value-type`, in a namespace of its own.
        let is = |kind: &str| cell.attributes().any(|it| it.name() == "value-type" && it.value() == kind);
        let kind = match () {
            () if is("error") => CellKind::Failed,
            () if is("date") || is("time") => CellKind::Date,
            () => CellKind::Plain,
        };
        let shown = styled::cell(runs);
        match value.and_then(|value| value.parse().ok()) {
            Some(number) => {
                let text = shown.text.split_whitespace().collect::<Vec<_>>().join(" ");
                RawCell { text, number: Some(number), kind, is_sum, ..shown }
            }
            None => RawCell { kind, is_sum, ..shown },
        }
    }

    /// Adds the text within `node` to `runs`. Styles more than `depth` levels down are not followed.
    fn gather<'n>(&self, node: Node<'n, '_>, font: RunStyle, depth: usize, runs: &mut Vec<(&'n str, RunStyle)>) {
        for part in node.children() {
            match part.tag_name().name() {
                "s" | "tab" => runs.push((" ", font)),
                "line-break" => runs.push(("\n", font)),
                _ if part.is_text() => runs.extend(part.text().map(|text| (text, font))),
                _ if depth > 0 => self.gather(part, self.styled(font, attribute(part, "style-name")), depth - 1, runs),
                _ => runs.extend(part.descendants().filter(Node::is_text).filter_map(|it| Some((it.text()?, font)))),
            }
        }
    }

    /// `outer`, changed by what the style called `name` and its parents say.
    fn styled(&self, outer: RunStyle, name: Option<&str>) -> RunStyle {
        let find = |name: Option<&str>| self.styles.get(name?).copied();
        let line_of_descent = || {
            std::iter::successors(find(name), |&style| find(attribute(style, "parent-style-name")))
                .take(limits::NESTING)
        };
        let said = |key| line_of_descent().find_map(|style| attribute(child(style, "text-properties")?, key));
        let line = said("text-line-through-style").or_else(|| said("text-line-through-type"));
        let height = said("text-position").and_then(|position| position.split([' ', '%']).next());
        let baseline = height.map_or(outer.baseline, |height| match height.parse::<f64>() {
            Ok(0.0) => TextHeight::Level,
            _ if height == "sub" || height.starts_with('-') => TextHeight::Lowered,
            _ => TextHeight::Raised,
        });
        RunStyle { is_struck: line.map_or(outer.is_struck, |line| line != "none"), baseline }
    }
}

/// How many rows or columns an attribute says that something stands for.
fn times(node: Node<'_, '_>, name: &str) -> usize {
    xml::number(node, name).unwrap_or(1).max(1)
}
