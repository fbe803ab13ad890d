//! The text of one paragraph, heading or cell.

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::dialect::Events;
use crate::base::{Language, Span};
use crate::parts::{Inline, Text};

/// Styled text, and the images that stood in it.
#[derive(Default)]
pub(super) struct Phrase {
    pub text: Text,
    /// What each names, and its caption.
    pub images: Vec<(String, Text)>,
}

pub(super) fn is_inline(event: &Event<'_>) -> bool {
    match event {
        Event::Start(tag) => is_inline(&Event::End(tag.to_end())),
        Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => true,
        Event::End(TagEnd::Strikethrough | TagEnd::Superscript | TagEnd::Subscript) => true,
        Event::Text(_) | Event::Code(_) | Event::InlineHtml(_) | Event::SoftBreak | Event::HardBreak => true,
        _ => false,
    }
}

impl Phrase {
    /// Takes the inline events at the front of `events`. `locate` finds where a link's target was written.
    pub fn read(events: &mut Events<'_>, language: Option<Language>, locate: impl Fn(&str) -> Option<Span>) -> Self {
        let mut phrase = Self::default();
        let (mut bold, mut italic, mut in_image, mut link, mut span) = (0, 0, 0, None, None);
        let (mut struck, mut rise) = (false, 0);
        while let Some((event, _)) = events.next_if(|(event, _)| is_inline(event)) {
            let mut said = None;
            match &event {
                Event::Start(Tag::Strong) => bold += 1,
                Event::End(TagEnd::Strong) => bold -= 1,
                Event::Start(Tag::Emphasis) => italic += 1,
                Event::End(TagEnd::Emphasis) => italic -= 1,
                Event::Start(Tag::Strikethrough) => struck = true,
                Event::End(TagEnd::Strikethrough) => struck = false,
                Event::Start(Tag::Superscript) => rise = 1,
                Event::Start(Tag::Subscript) => rise = -1,
                Event::End(TagEnd::Superscript | TagEnd::Subscript) => rise = 0,
                Event::Start(Tag::Image { dest_url, .. }) => {
                    in_image += 1;
                    phrase.images.push((dest_url.to_string(), Text::default()));
                }
                Event::End(TagEnd::Image) => in_image -= 1,
                Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                    let scheme = if *link_type == LinkType::Email { "mailto:" } else { "" };
                    (link, span) = (Some(format!("{scheme}{dest_url}")), locate(dest_url));
                    // A link with no words is a reference, whose number is filled in later.
                    said = matches!(events.peek(), Some((Event::End(TagEnd::Link), _))).then_some("");
                }
                Event::End(TagEnd::Link) => (link, span) = (None, None),
                Event::Text(text) if text.is_empty() => {}
                Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => said = Some(text),
                Event::HardBreak => said = Some("\n"),
                _ => said = Some(" "),
            }
            let Some(said) = said else { continue };
            let text = match phrase.images.last_mut() {
                Some((_, caption)) if in_image > 0 => caption,
                _ => &mut phrase.text,
            };
            let (bold, italic, code) = (bold > 0, italic > 0, matches!(event, Event::Code(_)));
            let alike = |last: &Inline| {
                (last.bold, last.italic, last.code, last.struck, last.rise, &last.link)
                    == (bold, italic, code, struck, rise, &link)
            };
            match text.0.last_mut() {
                Some(last) if alike(last) && !said.is_empty() && !last.text.is_empty() => last.text.push_str(said),
                _ => text.0.push(Inline {
                    text: said.into(),
                    bold,
                    italic,
                    code,
                    struck,
                    rise,
                    language,
                    link: link.clone(),
                    span: span.clone(),
                }),
            }
        }
        phrase
    }
}
