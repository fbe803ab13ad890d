//! Markdown as blocks.
//!
//! `# Title {#id}` is a section and `## Title {#id}` a case; `{.unnumbered}` leaves the number out.
//! `[](#id)` prints that heading's number. A quotation is an aside. An image on a line of its own
//! is a figure: a file, `counter:ID,ID`, `map:0101-0505`, or `part:NAME` for blocks made in code.
//! `---` starts a page, `::: wide` and `:::` enclose what runs across it, and `Table: title` names
//! the table below it. Footnotes and the few HTML tags that are read belong to `dialect`; other HTML is text.
//!
//! References are followed later, by [`Outline`](super::Outline), when the whole book is known.

mod diagram;
mod dialect;
mod inline;
mod picture;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use pulldown_cmark::{Alignment, Event, Options, Tag};

use self::dialect::Events;
use super::{Align, Block, Cell, Column, Inline, Table, Text};
use crate::base::{Diagnostic, Language, Log, Span, limits};
use crate::model::Scenario;
use crate::source::{Markup, Template, TemplateContext};
use inline::{Phrase, is_inline};

/// Blocks made in code, by the name that `![caption](part:NAME)` gives. A caption replaces that of a lone figure
/// or table, and follows anything else.
pub type Inserts = BTreeMap<String, Vec<Block>>;

const OPEN_WIDE: &str = "::: wide";
const CLOSE_WIDE: &str = ":::";
const TABLE_TITLE: &str = "Table:";

/// Fills `names` into `source` and reads it as Markdown.
pub fn markdown(
    source: &Template,
    names: &TemplateContext,
    inserts: &Inserts,
    scenario: &Scenario,
    log: &Log,
) -> Vec<Block> {
    let language = if source.span.file.is_built_in() { Language::ENGLISH } else { scenario.language() };
    let Some(filled) = log.keep(source.fill(&names.clone().in_language(language), Markup::Markdown)) else {
        return Vec::new();
    };
    // Markdown knows no fences, so each is made a paragraph of its own.
    let apart = |line: &str| if line.starts_with(CLOSE_WIDE) { format!("\n{line}\n\n") } else { format!("{line}\n") };
    let text: String = filled.lines().map(apart).collect();
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_TASKLISTS;
    let (events, uncited) = dialect::events(&text, options, language);
    for label in uncited {
        let message = format!("nothing refers to the footnote `{label}`, so it is not printed");
        let warning = Diagnostic::warning(&locate(source, &format!("[^{label}]")), message);
        log.push(warning.with_hint(format!("write `[^{label}]` after the words that it explains")));
    }
    MarkdownReader { text: &text, events, language, ids: BTreeSet::new(), source, inserts, scenario, log }.blocks(0)
}

impl Text {
    /// A line or two of Markdown: emphasis, code, links, and the quotation marks of `language`.
    /// Each line feed breaks the line.
    pub fn markdown(source: &str, language: Language) -> Self {
        let mut text = Self::default();
        for (index, line) in source.lines().enumerate() {
            text.0.extend((index > 0).then(|| Inline { text: "\n".to_owned(), ..Inline::default() }));
            // After a word joiner and a space, a leading `1.`, `-` or `#` is not a list or a heading.
            let line = format!("\u{2060} {}", line.trim());
            let (mut events, _) = dialect::events(&line, Options::empty(), language);
            events.next();
            let mut inlines = Phrase::read(&mut events, None, |_| None).text.0;
            if let Some(first) = inlines.first_mut() {
                first.text = first.text.trim_start_matches(['\u{2060}', ' ']).to_owned();
            }
            text.0.extend(inlines.into_iter().filter(|inline| !inline.text.is_empty() || inline.link.is_some()));
        }
        text
    }
}

struct MarkdownReader<'a> {
    text: &'a str,
    events: Events<'a>,
    language: Language,
    ids: BTreeSet<String>,
    source: &'a Template,
    inserts: &'a Inserts,
    scenario: &'a Scenario,
    log: &'a Log,
}

/// Where the author wrote `needle`. Filling in names moves text, so it is looked for afresh.
fn locate(source: &Template, needle: &str) -> Span {
    let (file, start) = (&source.span.file, source.span.range.as_ref().map_or(0, |range| range.start));
    let rest = file.text.get(start..).unwrap_or_default();
    let whole = |at: &usize| !rest[at + needle.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '-');
    let found = rest.match_indices(needle).map(|(at, _)| at).find(whole).filter(|_| !needle.is_empty());
    found.map_or_else(|| source.span.clone(), |at| Span::new(file, start + at..start + at + needle.len()))
}

impl MarkdownReader<'_> {
    /// The blocks up to the end of the enclosing one.
    fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let (mut blocks, mut wide_from, mut title) = (Vec::new(), None, None);
        while let Some((event, range)) = self.events.peek().cloned() {
            let written = self.text[range].trim();
            if is_inline(&event) {
                self.paragraph(&mut blocks);
                continue;
            }
            self.events.next();
            match event {
                Event::End(_) => break,
                Event::Rule => blocks.push(Block::PageBreak),
                Event::Start(Tag::Paragraph) if written.starts_with(CLOSE_WIDE) => {
                    self.skip();
                    match (written.replace(' ', "") == OPEN_WIDE.replace(' ', ""), wide_from) {
                        (true, None) => wide_from = Some(blocks.len()),
                        (false, Some(start)) if written == CLOSE_WIDE => {
                            let inside = blocks.split_off(start);
                            blocks.push(Block::Wide(inside));
                            wide_from = None;
                        }
                        _ => self.fence_error(written, format!("`{written}` is out of place")),
                    }
                }
                Event::Start(Tag::Paragraph) => {
                    let before = blocks.len();
                    self.paragraph(&mut blocks);
                    self.events.next();
                    let table_follows = !written.starts_with("Table\\")
                        && matches!(self.events.peek(), Some((Event::Start(Tag::Table(_)), _)));
                    if let ([Block::Paragraph(text)], true) = (&blocks[before..], table_follows) {
                        title = text.plain().strip_prefix(TABLE_TITLE).map(|title| title.trim().to_owned());
                        if title.is_some() {
                            self.refuse_references(text);
                        }
                        blocks.truncate(before + usize::from(title.is_none()));
                    }
                }
                Event::Start(Tag::Heading { level, id, classes, attrs }) => {
                    let mut heading = self.heading(level as u8, id.as_deref(), classes.iter().map(|class| &**class));
                    // Braces that name no id or class are words.
                    let braces = written.lines().next().and_then(|line| line.get(line.rfind('{')?..));
                    if let (Block::Heading { text, .. }, Some(braces)) = (&mut heading, braces)
                        && id.is_none()
                        && classes.is_empty()
                        && !attrs.is_empty()
                    {
                        text.0.push(Inline { text: format!(" {braces}"), ..Inline::default() });
                    }
                    blocks.push(heading);
                }
                Event::Start(Tag::Table(alignments)) => blocks.push(self.table(title.take(), &alignments)),
                Event::Start(Tag::List(_) | Tag::BlockQuote(_)) if depth >= limits::MARKDOWN_NESTING => {
                    let message = format!("lists and asides are nested more than {} deep", limits::MARKDOWN_NESTING);
                    self.error(written.lines().next().unwrap_or_default(), message, "use headings to divide the text");
                    self.skip();
                }
                Event::Start(Tag::BlockQuote(_)) => blocks.push(Block::Aside(self.blocks(depth + 1))),
                Event::Start(Tag::List(start)) => {
                    let mut items = Vec::new();
                    while let Some((Event::Start(Tag::Item), _)) = self.events.next() {
                        items.push(self.blocks(depth + 1));
                    }
                    blocks.push(Block::List { start, items });
                }
                Event::Start(tag) => blocks.extend(self.verbatim(matches!(tag, Tag::CodeBlock(_)))),
                _ => {}
            }
        }
        if wide_from.is_some() {
            self.fence_error(OPEN_WIDE, format!("`{OPEN_WIDE}` is never closed"));
        }
        blocks
    }

    fn phrase(&mut self) -> Phrase {
        Phrase::read(&mut self.events, Some(self.language), |target| Some(locate(self.source, target)))
    }

    /// A paragraph, and after it the figures named in it.
    fn paragraph(&mut self, blocks: &mut Vec<Block>) {
        let Phrase { text, images } = self.phrase();
        let said = text.plain();
        let is_attributes = !images.is_empty() && said.starts_with('{') && said.ends_with('}') && said.contains('=');
        if is_attributes {
            let warning =
                Diagnostic::warning(&locate(self.source, &said), format!("`{said}` does not change the picture"));
            self.log.push(warning.with_hint("leave it out: a picture has its own size, or that of the column"));
        }
        blocks.extend((!text.is_blank() && !is_attributes).then_some(Block::Paragraph(text)));
        blocks.extend(images.into_iter().flat_map(|(target, caption)| self.picture(&target, caption)));
    }

    fn heading<'c>(&mut self, level: u8, id: Option<&str>, classes: impl Iterator<Item = &'c str>) -> Block {
        let Phrase { text, images } = self.phrase();
        self.events.next();
        for (target, _) in images {
            self.error(&target, "a heading cannot hold a picture", "put it on a line of its own");
        }
        if let Some(id) = id.filter(|id| !self.ids.insert((*id).to_owned())) {
            self.error(&format!("{{#{id}"), format!("two headings have the id `{id}`"), "rename one of them");
        }
        let mut numbered = level <= self.scenario.case_levels;
        for class in classes {
            numbered = false;
            if class != "unnumbered" {
                self.error(&format!(".{class}"), format!("unknown class `.{class}`"), "did you mean `.unnumbered`?");
            }
        }
        Block::Heading { level, text, id: id.map(str::to_owned), numbered }
    }

    fn table(&mut self, title: Option<String>, alignments: &[Alignment]) -> Block {
        let mut rows = Vec::new();
        while let Some((Event::Start(_), _)) = self.events.next() {
            let mut row: Vec<Cell> = Vec::new();
            while let Some((Event::Start(_), _)) = self.events.next() {
                let Phrase { text, images } = self.phrase();
                self.events.next();
                if let Some((target, _)) = images.get(1) {
                    self.error(target, "a cell holds one picture", "name several counters as `counter:ID,ID`");
                }
                if let Some((target, _)) = images.first().filter(|_| rows.is_empty()) {
                    self.error(target, "a table's head cannot hold a picture", "put it in a row below the head");
                }
                let figure = images.first().and_then(|(target, _)| self.figure(target)).map(Box::new);
                row.push(Cell { text, figure, ..Cell::default() });
            }
            let bold = |cell: &Cell| !cell.text.is_blank() && cell.text.0.iter().all(|inline| inline.bold);
            if !rows.is_empty() && row.first().is_some_and(bold) && row[1..].iter().all(Cell::is_empty) {
                row.truncate(1);
            }
            rows.push(row);
        }
        let column = |(cell, alignment): (Cell, &Alignment)| match alignment {
            Alignment::Center => Column::new(cell.text, Align::Centre),
            Alignment::Right => Column::new(cell.text, Align::Right),
            Alignment::Left | Alignment::None => Column::new(cell.text, Align::Left),
        };
        let mut rows = rows.into_iter();
        let columns = rows.next().unwrap_or_default().into_iter().zip(alignments).map(column).collect();
        Block::Table(Table { title, columns, rows: rows.collect(), notes: Vec::new() })
    }

    /// Code, or HTML without its comments, line for line.
    fn verbatim(&mut self, code: bool) -> Option<Block> {
        let mut text = String::new();
        while let Some((Event::Text(line) | Event::Html(line), _)) = self.events.next() {
            text.push_str(&line);
        }
        let text = if code { text.trim_end().to_owned() } else { dialect::without_comments(&text).trim().to_owned() };
        (!text.is_empty()).then(|| Block::Paragraph(Text(vec![Inline { text, code, ..Inline::default() }])))
    }

    /// Passes over the rest of the block just opened.
    fn skip(&mut self) {
        let mut open = 1;
        while open > 0 {
            match self.events.next() {
                Some((Event::Start(_), _)) => open += 1,
                Some((Event::End(_), _)) | None => open -= 1,
                _ => {}
            }
        }
    }

    /// A table's title is plain words.
    fn refuse_references(&self, text: &Text) {
        let reference = text.0.iter().find_map(|inline| inline.link.as_ref().filter(|_| inline.text.is_empty()));
        if let Some(link) = reference {
            self.error(link, "a table's title cannot hold a reference", "put it in the text before the title");
        }
    }

    fn fence_error(&self, written: &str, message: String) {
        self.error(
            written,
            message,
            format!("put `{OPEN_WIDE}` on a line before the blocks, and `{CLOSE_WIDE}` after"),
        );
    }

    fn error(&self, written: &str, message: impl Into<String>, hint: impl Into<String>) {
        self.log.push(Diagnostic::error(&locate(self.source, written), message).with_hint(hint));
    }
}
