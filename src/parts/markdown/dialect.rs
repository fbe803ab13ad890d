//! Rewrites what other Markdown programs know as plainer events: footnotes, task lists, a few HTML tags, comments,
//! and quotation marks in the author's language.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::base::Language;

/// An event, and the bytes that it was read from.
type LocatedEvent<'a> = (Event<'a>, Range<usize>);
pub type Events<'a> = Peekable<std::vec::IntoIter<LocatedEvent<'a>>>;

/// The events of `text`, and the labels of the footnotes that nothing cites.
///
/// A footnote becomes a raised number, and an item of a list in an aside at the end of its section.
pub fn events(text: &str, options: Options, language: Language) -> (Events<'_>, Vec<String>) {
    let options = options | Options::ENABLE_SMART_PUNCTUATION | Options::ENABLE_STRIKETHROUGH;
    let mut rewriter = EventRewriter { text, quotes: language.quotes(), ..EventRewriter::default() };
    let (mut body, mut open) = (Vec::new(), Vec::new());
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        match (event, open.last()) {
            (Event::Start(Tag::FootnoteDefinition(label)), _) => open.push(label.to_lowercase()),
            (Event::End(TagEnd::FootnoteDefinition), _) => drop(open.pop()),
            (event, Some(label)) => rewriter.uncited.entry(label.clone()).or_default().push((event, range)),
            (event, None) => body.push((event, range)),
        }
    }
    let mut depth = 0;
    for (event, range) in body {
        if depth == 0 && matches!(event, Event::Rule | Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })) {
            rewriter.set_footnotes();
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        rewriter.push(event, range);
    }
    rewriter.set_footnotes();
    (rewriter.events.into_iter().peekable(), rewriter.uncited.into_keys().collect())
}

/// HTML without its comments. One that is never closed stays as text.
pub fn without_comments(mut html: &str) -> String {
    let mut kept = String::new();
    while let Some((before, rest)) = html.split_once("<!--")
        && let Some((_, after)) = rest.split_once("-->")
    {
        kept.push_str(before);
        html = after;
    }
    kept + html
}

#[derive(Default)]
struct EventRewriter<'a> {
    text: &'a str,
    quotes: [&'static str; 4],
    /// Whether a quotation, and one inside it, is open in this paragraph.
    quoting: [bool; 2],
    events: Vec<LocatedEvent<'a>>,
    /// What each footnote says, by its label, until it is cited.
    uncited: BTreeMap<String, Vec<LocatedEvent<'a>>>,
    /// The number of each that has been cited.
    numbers: BTreeMap<String, usize>,
    /// Those that have been cited and not yet set.
    waiting: Vec<Vec<LocatedEvent<'a>>>,
}

impl<'a> EventRewriter<'a> {
    fn push(&mut self, event: Event<'a>, range: Range<usize>) {
        let events = match event {
            Event::Text(mark) if matches!(&self.text[range.clone()], "\"" | "'") => {
                vec![Event::Text(self.quote(&mark, range.clone()).map_or(mark, Into::into))]
            }
            Event::FootnoteReference(label) => {
                let (label, next) = (label.to_lowercase(), self.numbers.len() + 1);
                let number = *self.numbers.entry(label.clone()).or_insert(next);
                self.waiting.extend((number == next).then(|| self.uncited.remove(&label).unwrap_or_default()));
                let follows = matches!(self.events.last(), Some((Event::End(TagEnd::Superscript), _)));
                let mark = Event::Text(format!("{}{number}", if follows { "," } else { "" }).into());
                vec![Event::Start(Tag::Superscript), mark, Event::End(TagEnd::Superscript)]
            }
            // One tilde means "about" or a range far more often than it strikes out.
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough)
                if !self.text[range.clone()].starts_with("~~") =>
            {
                vec![Event::Text("~".into())]
            }
            // Stars between figures multiply them.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
                if self.text[..range.start].ends_with(|c: char| c.is_ascii_digit())
                    && self.text[range.end..].starts_with(|c: char| c.is_ascii_digit()) =>
            {
                vec![Event::Text("*".into())]
            }
            Event::TaskListMarker(done) => vec![Event::Text(if done { "☑ " } else { "☐ " }.into())],
            Event::InlineHtml(html) => match html.to_ascii_lowercase().replace(' ', "").as_str() {
                "<br>" | "<br/>" => vec![Event::HardBreak],
                "<sup>" => vec![Event::Start(Tag::Superscript)],
                "</sup>" => vec![Event::End(TagEnd::Superscript)],
                "<sub>" => vec![Event::Start(Tag::Subscript)],
                "</sub>" => vec![Event::End(TagEnd::Subscript)],
                "<s>" | "<del>" => vec![Event::Start(Tag::Strikethrough)],
                "</s>" | "</del>" => vec![Event::End(TagEnd::Strikethrough)],
                comment if comment.starts_with("<!--") => {
                    // The spaces on its two sides would make a gap.
                    if let Some((Event::Text(before), _)) = self.events.last_mut()
                        && self.text[range.end..].starts_with(char::is_whitespace)
                    {
                        *before = before.trim_end().to_owned().into();
                    }
                    Vec::new()
                }
                _ => vec![Event::InlineHtml(html)],
            },
            event => {
                if matches!(
                    event,
                    Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableCell)
                ) {
                    self.quoting = [false; 2];
                }
                vec![event]
            }
        };
        self.events.extend(events.into_iter().map(|event| (event, range.clone())));
    }

    /// The language's own mark for an English one at `range`. An apostrophe, or the mark for inches, stays English.
    fn quote(&mut self, mark: &str, range: Range<usize>) -> Option<&'static str> {
        const ENGLISH: [&str; 4] = ["“", "”", "‘", "’"];
        let (before, after) = (&self.text[..range.start], &self.text[range.end..]);
        let starts_a_word = after.starts_with(char::is_alphanumeric);
        // The parser takes a mark for inches to open a quotation, and so the next one to close it.
        let index = match ENGLISH.iter().position(|english| *english == mark)? {
            0 if before.ends_with(|c: char| c.is_ascii_digit()) => 1,
            1 if before.ends_with(' ') && starts_a_word => 0,
            index => index,
        };
        let (open, opens) = (&mut self.quoting[index / 2], index % 2 == 0);
        if !opens && (!*open || index == 3 && starts_a_word) {
            return Some(ENGLISH[index]);
        }
        *open = opens;
        Some(self.quotes[index])
    }

    fn set_footnotes(&mut self) {
        if self.waiting.is_empty() {
            return;
        }
        let first = (self.numbers.len() - self.waiting.len() + 1) as u64;
        self.events.extend([Tag::BlockQuote(None), Tag::List(Some(first))].map(|tag| (Event::Start(tag), 0..0)));
        // A footnote may cite another, which then waits in its turn.
        while !self.waiting.is_empty() {
            for footnote in std::mem::take(&mut self.waiting) {
                self.events.push((Event::Start(Tag::Item), 0..0));
                footnote.into_iter().for_each(|(event, range)| self.push(event, range));
                self.events.push((Event::End(TagEnd::Item), 0..0));
            }
        }
        self.events.extend([TagEnd::List(true), TagEnd::BlockQuote(None)].map(|tag| (Event::End(tag), 0..0)));
    }
}
