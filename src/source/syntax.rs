//! What to tell an author whose TOML does not parse.

use std::ops::Range;
use std::sync::Arc;

use crate::base::{Diagnostic, SourceText, Span};

/// A diagnostic for each line that has one of `errors`, each a place and the parser's message.
///
/// The parser sees only a symptom, so the line is searched for the usual causes first.
pub(super) fn explain<'m>(
    file: &Arc<SourceText>,
    errors: impl Iterator<Item = (Range<usize>, &'m str)>,
) -> Vec<Diagnostic> {
    let text = &file.text;
    let mut errors: Vec<_> = errors.collect();
    errors.sort_by_key(|(range, _)| range.start);
    let (mut found, mut next_line) = (Vec::new(), 0);
    for (range, message) in errors {
        if range.start < next_line {
            continue;
        }
        let at = text.floor_char_boundary(range.start);
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].lines().next().unwrap_or("");
        next_line = start + line.len() + 1;
        let (range, message, hint) = match cause(line, at - start, message) {
            Some((place, message, hint)) => (start + place.start..start + place.end, message, hint),
            None => (at..range.end, message, "write `key = value`, with text in straight quotes and each key once"),
        };
        found.push(Diagnostic::error(&Span::new(file, range), message).with_hint(hint));
    }
    found
}

/// A usual cause of a fault `at` a place in `line`: where it is, what it is, and a hint.
fn cause(line: &str, at: usize, message: &str) -> Option<(Range<usize>, &'static str, &'static str)> {
    // What stands in straight quotes or in a comment is not at fault.
    let mut quoted = false;
    let bare = line.char_indices().filter(|&(_, c)| {
        quoted ^= c == '"';
        !quoted
    });
    for (place, c) in bare.take_while(|&(_, c)| c != '#') {
        let (message, hint) = match c {
            '“' | '”' | '„' | '‘' | '’' | '«' | '»' => (
                "this is a curly quote",
                "type a straight one (\"), in a plain text editor rather than a word processor",
            ),
            '\u{a0}' | '\u{3000}' | '\u{200b}' | '\u{202f}' => {
                ("this is a special space, such as a no-break space", "delete it and type an ordinary one")
            }
            '−' | '–' => ("this is a dash", "type a hyphen (-) for a minus sign"),
            '\u{ff01}'..='\u{ff5e}' => ("this is a full-width character", "type it again with the input method off"),
            '`' if line.starts_with("```") => ("this is a Markdown code fence", "delete the line"),
            _ => continue,
        };
        return Some((place..place + c.len_utf8(), message, hint));
    }
    let (place, message, hint) = if let Some(place) = line.find(['“', '”']).filter(|_| quoted) {
        (place, "this is a curly quote", "type a straight one (\")")
    } else if let Some(place) = line.find('\\').filter(|_| message.contains("escape") || message.contains("unicode")) {
        (place, "a backslash in quotes starts an escape", "write a path with `/`, which works on Windows too")
    } else if message.contains("leading zero") {
        (at, "a number cannot start with a zero", "if it is a hex, put it in quotes, as in \"0101\"")
    } else if line.starts_with("{\\rtf") {
        (0, "this file was saved as rich text", "save it as plain text")
    } else if line.get(at..).is_some_and(|rest| rest.starts_with('#')) && line[..at].trim_end().ends_with('=') {
        (at, "`#` starts a comment", "put a colour in quotes, as in \"#b5332e\"")
    } else {
        return None;
    };
    Some((place..place + 1, message, hint))
}
