//! Excel's workbooks.
//!
//! These hold values and styles, from which each cell's text is worked out. They are read here because
//! `calamine` gives neither the styles within a text, nor hidden rows, nor whether the saved results were ever calculated.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::cells::{CellKind, RawCell, RawSheet, WorkbookTab};
use super::number_format::CellFormat;
use super::styled::{self, RunStyle, TextHeight};
use super::xml::{self, attribute, child, children, damaged, number};
use crate::base::Diagnostic;

/// Gives the text of the part at a path in the archive, if there is one.
pub type PartReader<'p> = &'p dyn Fn(&str) -> Result<Option<String>, Diagnostic>;

/// Stretches of text, each with its own style or else that of its cell.
type StyledRuns = Vec<(String, Option<RunStyle>)>;

/// What the sheets of a workbook share.
pub struct XlsxWorkbook<'a> {
    name: &'a str,
    part: PartReader<'a>,
    pub tabs: Vec<WorkbookTab>,
    /// The path of each tab's part.
    paths: Vec<String>,
    strings: Vec<StyledRuns>,
    /// Each style that a cell may have: its font, and the id of its number format.
    styles: Vec<(RunStyle, usize)>,
    formats: BTreeMap<usize, CellFormat>,
    is_from_1904: bool,
    /// Whether its writer asked for every formula to be calculated on opening.
    wants_calculating: bool,
}

/// A link from one part to another.
struct PartLink {
    id: String,
    /// The last word of its type, such as `worksheet`.
    kind: String,
    path: String,
}

impl<'a> XlsxWorkbook<'a> {
    /// Reads all but the sheets of the file called `name`.
    pub fn open(name: &'a str, part: PartReader<'a>) -> Result<Self, Diagnostic> {
        let main = links(name, part, "")?.into_iter().find(|link| link.kind == "officeDocument");
        let main = main.map_or("xl/workbook.xml".to_owned(), |link| link.path);
        let text = part(&main)?.ok_or_else(|| damaged(name, "it holds no sheets"))?;
        let (document, links) = (xml::parse(name, &text)?, links(name, part, &main)?);
        let root = document.root_element();
        let sheets = child(root, "sheets").ok_or_else(|| damaged(name, "it holds no sheets"))?;
        let targets: BTreeMap<&str, &PartLink> = links.iter().map(|link| (link.id.as_str(), link)).collect();
        let tab = |sheet| {
            let link = targets.get(attribute(sheet, "id")?).filter(|link| link.kind == "worksheet")?;
            let is_hidden = attribute(sheet, "state").is_some_and(|state| state != "visible");
            Some((WorkbookTab { name: attribute(sheet, "name")?.to_owned(), is_hidden }, link.path.clone()))
        };
        let (tabs, paths) = children(sheets, "sheet").filter_map(tab).unzip();
        let setting = |element, key| child(root, element).is_some_and(|element| is_on(element, key));
        let mut book = Self {
            name,
            part,
            tabs,
            paths,
            strings: Vec::new(),
            styles: Vec::new(),
            formats: BTreeMap::new(),
            is_from_1904: setting("workbookPr", "date1904"),
            wants_calculating: setting("calcPr", "fullCalcOnLoad"),
        };
        let linked = |kind: &str| match links.iter().find(|link| link.kind == kind) {
            Some(link) => part(&link.path),
            None => part(&format!("xl/{kind}.xml")),
        };
        if let Some(text) = linked("sharedStrings")? {
            book.strings = children(xml::parse(name, &text)?.root_element(), "si").map(runs).collect();
        }
        if let Some(text) = linked("styles")? {
            book.read_styles(xml::parse(name, &text)?.root_element());
        }
        Ok(book)
    }

    fn read_styles(&mut self, root: Node<'_, '_>) {
        let list = |list, item| child(root, list).into_iter().flat_map(move |list| children(list, item));
        let code = |format| Some((number(format, "numFmtId")?, attribute(format, "formatCode")?));
        let codes: BTreeMap<usize, &str> = list("numFmts", "numFmt").filter_map(code).collect();
        let fonts: Vec<RunStyle> = list("fonts", "font").map(font).collect();
        for style in list("cellXfs", "xf") {
            let id = number(style, "numFmtId").unwrap_or(0);
            self.formats.entry(id).or_insert_with(|| CellFormat::new(id, codes.get(&id).copied()));
            let font = number(style, "fontId").and_then(|font| fonts.get(font));
            self.styles.push((font.copied().unwrap_or_default(), id));
        }
    }

    /// Puts the cells of the tab at `index` into `sheet`.
    pub fn fill(&self, index: usize, sheet: &mut RawSheet) -> Result<(), Diagnostic> {
        let text = (self.part)(&self.paths[index])?.ok_or_else(|| damaged(self.name, "a sheet is missing"))?;
        let document = xml::parse(self.name, &text)?;
        let list = |list, item| children(document.root_element(), list).flat_map(move |list| children(list, item));
        let mut row = 0_usize;
        for line in list("sheetData", "row") {
            row = number(line, "r").unwrap_or(row.saturating_add(1));
            let mut column = 0_usize;
            for cell in children(line, "c") {
                (row, column) = attribute(cell, "r").and_then(place).unwrap_or((row, column + 1));
                sheet.put(row, column, self.shown(cell)?)?;
            }
            if is_on(line, "hidden") || attribute(line, "ht").is_some_and(|height| height.parse() == Ok(0.0)) {
                sheet.hide(row..row.saturating_add(1));
            }
        }
        for merged in list("mergeCells", "mergeCell") {
            let ends = attribute(merged, "ref").and_then(|range| range.split_once(':'));
            if let Some((first, last)) = ends.and_then(|(first, last)| place(first).zip(place(last))) {
                sheet.merge(first, (last.0.saturating_sub(first.0) + 1, last.1.saturating_sub(first.1) + 1))?;
            }
        }
        Ok(())
    }

    fn shown(&self, cell: Node<'_, '_>) -> Result<RawCell, Diagnostic> {
        let general = CellFormat::default();
        let (font, format) = match self.styles.get(number(cell, "s").unwrap_or(0)) {
            Some((font, id)) => (*font, &self.formats[id]),
            None => (RunStyle::default(), &general),
        };
        let (kind, formula) = (attribute(cell, "t").unwrap_or("n"), child(cell, "f"));
        let value = child(cell, "v").map(|value| value.text().unwrap_or(""));
        let is_sum = formula.and_then(|formula| formula.text()).is_some_and(RawCell::sums);
        // Programs that write formulas without working them out save no result, or a zero in its place.
        let is_empty = value.is_none_or(|value| value.is_empty() && kind != "str") && kind != "inlineStr";
        if formula.is_some() && (is_empty || (self.wants_calculating && matches!(value, Some("0" | "")))) {
            return Ok(RawCell { is_sum, ..RawCell::uncalculated() });
        }
        let text = |runs: &StyledRuns| {
            let cell = styled::cell(runs.iter().map(|(text, style)| (text.as_str(), style.unwrap_or(font))));
            RawCell { text: format.text(cell.text), ..cell }
        };
        let value = value.unwrap_or("");
        let plain = match (kind, value.trim().parse::<f64>().ok().filter(|number| number.is_finite())) {
            ("inlineStr", _) if child(cell, "is").is_some() => {
                return Ok(text(&children(cell, "is").flat_map(runs).collect()));
            }
            _ if value.is_empty() => RawCell::default(),
            ("s", _) => {
                let shared = value.trim().parse().ok().and_then(|index: usize| self.strings.get(index));
                return shared.map(text).ok_or_else(|| damaged(self.name, "a cell's text is missing"));
            }
            ("n", Some(number)) => format.number(number, self.is_from_1904),
            ("b", _) => RawCell::text(if matches!(value, "0" | "false") { "FALSE" } else { "TRUE" }),
            ("e", _) => RawCell { kind: CellKind::Failed, ..RawCell::text(value) },
            ("d", _) => RawCell { kind: CellKind::Date, ..RawCell::text(value) },
            _ => return Ok(text(&vec![(unescaped(value), None)])),
        };
        let shown = styled::cell([(plain.text.as_str(), font)]);
        Ok(RawCell { text: shown.text, loss: shown.loss.or(plain.loss), is_sum, ..plain })
    }
}

/// The links from the part at `path`, or from the archive itself if that is empty.
fn links(name: &str, part: PartReader<'_>, path: &str) -> Result<Vec<PartLink>, Diagnostic> {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let Some(text) = part(&format!("{folder}_rels/{file}.rels"))? else { return Ok(Vec::new()) };
    let link = |link: Node<'_, '_>| {
        let target = attribute(link, "Target")?;
        let is_whole = target.starts_with('/') || target.starts_with(folder);
        Some(PartLink {
            id: attribute(link, "Id")?.to_owned(),
            kind: attribute(link, "Type")?.rsplit('/').next()?.to_owned(),
            path: format!("{}{}", if is_whole { "" } else { folder }, target.trim_start_matches('/')),
        })
    };
    Ok(xml::parse(name, &text)?.root_element().children().filter_map(link).collect())
}

/// A text, without the readings that Japanese Excel keeps beside it.
fn runs(text: Node<'_, '_>) -> StyledRuns {
    let run = |node: Node<'_, '_>| match node.tag_name().name() {
        "t" => Some((unescaped(node.text()?), None)),
        "r" => Some((unescaped(child(node, "t")?.text()?), child(node, "rPr").map(font))),
        _ => None,
    };
    text.children().filter_map(run).collect()
}

fn font(font: Node<'_, '_>) -> RunStyle {
    let is_struck = child(font, "strike").is_some_and(|mark| attribute(mark, "val").is_none() || is_on(mark, "val"));
    let baseline = match child(font, "vertAlign").and_then(|mark| attribute(mark, "val")) {
        Some("superscript") => TextHeight::Raised,
        Some("subscript") => TextHeight::Lowered,
        _ => TextHeight::Level,
    };
    RunStyle { is_struck, baseline }
}

fn is_on(node: Node<'_, '_>, key: &str) -> bool {
    matches!(attribute(node, key), Some("1" | "true"))
}

/// The row and column of a name such as `C12`.
fn place(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) = name.split_at(name.bytes().take(3).take_while(u8::is_ascii_alphabetic).count());
    let column = letters.bytes().fold(0, |sum, letter| sum * 26 + usize::from(letter.to_ascii_uppercase() - b'A') + 1);
    Some((digits.parse::<u32>().ok()? as usize, column)).filter(|_| column > 0)
}

/// Excel writes a character that XML cannot hold as `_x000D_`.
fn unescaped(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, rest)) = text.split_once("_x") {
        plain.push_str(before);
        let code = rest.get(..5).and_then(|code| u32::from_str_radix(code.strip_suffix('_')?, 16).ok());
        match code.and_then(char::from_u32) {
            Some(character) => plain.push(character),
            None => plain.push_str("_x"),
        }
        text = if code.and_then(char::from_u32).is_some() { &rest[5..] } else { rest };
    }
    plain + text
}
