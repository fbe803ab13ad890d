//! The headings of a document: their numbers, and the references that lead to them.

use std::collections::BTreeMap;

use super::{Block, Inline, Text};
use crate::base::{Diagnostic, Level, Log, suggest};

/// Starts the id of each heading of an author's notes. It has a space, so nobody can write it.
const OWN: &str = "notes ";

/// One heading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic {
    /// From 1.
    pub level: u8,
    /// `4.0` for a section, `4.1` for a case and `4.1.1` under that.
    pub number: Option<String>,
    /// What it says.
    pub title: String,
    /// What links call it, which no other heading shares.
    pub id: String,
}

/// Every heading of a document, in order.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The headings.
    pub topics: Vec<Topic>,
    places: BTreeMap<String, usize>,
}

impl Outline {
    /// Numbers the headings of `blocks` and gives each an id: its own, or else one made from its words.
    /// A case takes a number only inside a section that has one.
    pub fn new(blocks: &mut [Block]) -> Self {
        let mut outline = Self::default();
        let (mut section, mut case, mut point) = (0, None, 0);
        visit(blocks, &mut |block| {
            if let Block::Heading { id: Some(id), .. } = block {
                outline.places.insert(id.clone(), usize::MAX);
            }
        });
        visit(blocks, &mut |block| {
            let Block::Heading { level, text, id, numbered } = block else { return };
            match (*level, *numbered) {
                (1, true) => (section, case) = (section + 1, Some(0)),
                (1, false) => case = None,
                (2, true) => case = case.map(|case| case + 1),
                _ => {}
            }
            point = if *numbered && *level <= 2 { 0 } else { point + usize::from(*numbered) };
            let number = case.filter(|_| *numbered).map(|case| match point {
                0 => format!("{section}.{case}"),
                _ => format!("{section}.{case}.{point}"),
            });
            let (title, place) = (text.plain(), outline.topics.len());
            let own = id.take().filter(|id| outline.places[id] == usize::MAX);
            let name = own.unwrap_or_else(|| match slug(&title) {
                name if outline.places.contains_key(&name) => format!("{name} {place}"),
                name => name,
            });
            *id = Some(name.clone());
            outline.places.insert(name.clone(), place);
            outline.topics.push(Topic { level: *level, number, title, id: name });
        });
        outline
    }

    /// The place in [`Self::topics`] of the heading with this id.
    pub fn place(&self, id: &str) -> Option<usize> {
        self.places.get(id).or_else(|| self.places.get(&format!("{OWN}{id}"))).copied()
    }

    /// Fills in each reference with its heading's number, or its words if it has none.
    /// A link that leads nowhere is reported, and stays as text.
    pub fn cite(&mut self, blocks: &mut [Block], log: &Log) {
        inlines(blocks, &mut |inline| {
            let Some(link) = inline.link.take() else { return };
            let problem = match link.strip_prefix('#').map(|id| (id, self.place(id))) {
                Some((_, Some(place))) => {
                    self.fill(place, inline);
                    None
                }
                Some((id, None)) => Some(
                    Diagnostic::usage(format!("no heading has the id `{id}`"))
                        .with_hint(suggest(id, self.places.keys().map(|id| id.trim_start_matches(OWN)))),
                ),
                None if ["http://", "https://", "mailto:"].iter().any(|scheme| link.starts_with(scheme)) => {
                    if inline.text.is_empty() {
                        inline.text.clone_from(&link);
                    }
                    None
                }
                None => Some(
                    Diagnostic::usage(format!("`{link}` is not a web address, so it is printed without a link"))
                        .with_level(Level::Warning)
                        .with_hint("start it with `https://`, or with `#` for a heading"),
                ),
            };
            match problem {
                Some(problem) => log.push(problem.at(inline.span.as_ref())),
                None => inline.link = Some(link),
            }
        });
        // A heading may itself hold a reference.
        let mut topics = self.topics.iter_mut();
        visit(blocks, &mut |block| {
            if let Block::Heading { text, .. } = block
                && let Some(topic) = topics.next()
            {
                topic.title = text.plain();
            }
        });
    }

    fn fill(&self, place: usize, inline: &mut Inline) {
        let topic = &self.topics[place];
        if inline.text.is_empty() {
            inline.italic ^= topic.number.is_none();
            inline.text = topic.number.clone().unwrap_or_else(|| topic.title.clone());
        }
    }
}

/// An author's notes, whose references lead to their own headings before those of the rules round them.
pub fn self_contained(mut blocks: Vec<Block>) -> Vec<Block> {
    let own = Outline::new(&mut blocks);
    visit(&mut blocks, &mut |block| {
        if let Block::Heading { id: Some(id), .. } = block {
            id.insert_str(0, OWN);
        }
    });
    inlines(&mut blocks, &mut |inline| {
        let id = inline.link.as_deref().and_then(|link| link.strip_prefix('#'));
        if let Some(id) = id.filter(|id| own.place(id).is_some()) {
            inline.link = Some(format!("#{OWN}{id}"));
        }
    });
    blocks
}

/// `blocks` with no numbers on their headings, and each heading `deeper` levels lower.
pub fn unnumbered(mut blocks: Vec<Block>, deeper: u8) -> Vec<Block> {
    visit(&mut blocks, &mut |block| {
        if let Block::Heading { level, numbered, .. } = block {
            (*level, *numbered) = (level.saturating_add(deeper), false);
        }
    });
    blocks
}

/// The id that Markdown viewers give a heading: `The first day` is `the-first-day`.
fn slug(title: &str) -> String {
    let kept = |c: &char| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_');
    title.trim().to_lowercase().chars().filter(kept).collect::<String>().replace(' ', "-")
}

fn visit(blocks: &mut [Block], each: &mut impl FnMut(&mut Block)) {
    for block in blocks {
        each(block);
        match block {
            Block::List { items, .. } => items.iter_mut().for_each(|item| visit(item, each)),
            Block::Aside(inside) | Block::Wide(inside) => visit(inside, each),
            _ => {}
        }
    }
}

fn inlines(blocks: &mut [Block], each: &mut impl FnMut(&mut Inline)) {
    let mut all = |text: &mut Text| text.0.iter_mut().for_each(&mut *each);
    visit(blocks, &mut |block| match block {
        Block::Heading { text, .. } | Block::Paragraph(text) | Block::Figure(_, text) => all(text),
        Block::Table(table) => {
            let heads = table.columns.iter_mut().map(|column| &mut column.title);
            let cells = table.rows.iter_mut().flatten().map(|cell| &mut cell.text);
            heads.chain(cells).chain(&mut table.notes).for_each(&mut all);
        }
        _ => {}
    });
}
