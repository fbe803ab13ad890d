//! The words and signs inside a template's tags. The engine's own lexer is not public.

use super::fault::TemplateFault;
use crate::base::limits;

/// A word, a number, a quoted text or a sign, with the offset at which it starts.
pub type Token<'t> = (usize, &'t str);

/// The tokens of each tag in `text`, or of all of it if it `is_expression`.
pub fn tags(text: &str, is_expression: bool) -> Vec<Vec<Token<'_>>> {
    if is_expression {
        return vec![tag(text, &mut 0)];
    }
    let (mut tags, mut at) = (Vec::new(), 0);
    while let Some(brace) = text[at..].find('{') {
        at += brace + 1;
        if text[at..].starts_with(['{', '%']) {
            at += 1;
            tags.push(tag(text, &mut at));
        }
    }
    tags
}

/// The tokens from `at` to the end of their tag, where `at` is left.
fn tag<'t>(text: &'t str, at: &mut usize) -> Vec<Token<'t>> {
    let (mut tokens, mut braces) = (Vec::new(), 0_usize);
    loop {
        let rest = text[*at..].trim_start();
        *at = text.len() - rest.len();
        if rest.is_empty() || (braces == 0 && (rest.starts_with("}}") || rest.starts_with("%}"))) {
            return tokens;
        }
        let token = &rest[..token_length(rest).unwrap_or(rest.len())];
        braces = (braces + usize::from(token == "{")).saturating_sub(usize::from(token == "}"));
        tokens.push((*at, token));
        *at += token.len();
    }
}

/// The length of the token that `text` starts with, unless it runs to the end.
fn token_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let mut is_escaped = false;
    match first {
        '\'' | '"' => {
            let closes = |c: char| {
                let closes = c == first && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                closes
            };
            Some(text[1..].find(closes)? + 2)
        }
        '0'..='9' => text.find(|c: char| !c.is_ascii_digit() && c != '.'),
        '=' | '!' | '<' | '>' if text[1..].starts_with('=') => Some(2),
        _ if is_word(text) => text.find(|c: char| !c.is_alphanumeric() && c != '_'),
        _ => Some(first.len_utf8()),
    }
}

/// Whether a token is a name or a keyword.
pub fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

/// Refuses a long chain of operators or of `elif`. The engine parses one by recursion, before any fuel is counted, and
/// would overflow the stack.
pub fn check_length(text: &str, is_expression: bool) -> Result<(), TemplateFault> {
    if text.len() <= limits::TEMPLATE_WORDS {
        return Ok(());
    }
    let tags = tags(text, is_expression);
    let word = tags.iter().find_map(|tag| tag.get(limits::TEMPLATE_WORDS));
    let branch = tags.iter().flatten().filter(|(_, token)| *token == "elif").nth(limits::TEMPLATE_WORDS);
    let (message, &(at, token)) = match (word, branch) {
        (Some(word), _) => ("this expression has too many words and signs", word),
        (_, Some(branch)) => ("this template has too many of `elif`", branch),
        _ => return Ok(()),
    };
    Err(TemplateFault::past(limits::TEMPLATE_WORDS, message, Some(at..at + token.len())))
}
