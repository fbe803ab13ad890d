//! The XML inside a workbook. Programs differ in their namespaces, so names are matched without them.

use roxmltree::{Document, Node, ParsingOptions};

use crate::base::{Diagnostic, Span, limits};

/// The error for the workbook called `name`, which cannot be read because of `why`.
pub fn damaged(name: &str, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(&Span::whole(name), format!("this is not a workbook that can be read: {why}"))
        .with_hint("open it in a spreadsheet program and save it as XLSX, ODS or CSV")
}

/// One part of the workbook called `name`.
pub fn parse<'x>(name: &str, xml: &'x str) -> Result<Document<'x>, Diagnostic> {
    // A filled cell is three nodes, and each node takes far more memory than its XML.
    let options = ParsingOptions { nodes_limit: 8 * limits::SHEET_CELLS as u32, ..ParsingOptions::default() };
    Document::parse_with_options(xml, options).map_err(|error| damaged(name, error))
}

pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

/// An attribute that holds a whole number.
pub fn number(node: Node<'_, '_>, name: &str) -> Option<usize> {
    attribute(node, name)?.parse().ok()
}

pub fn children<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

pub fn child<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> Option<Node<'a, 'x>> {
    children(node, name).next()
}
