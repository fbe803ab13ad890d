//! A layout's texts and conditions, compiled once and worked out over the fields of many pieces.
//!
//! A field is a cell's text. It is a number if it would print the same as one, as `4` does and `0404` does not, and it
//! then equals both `4` and `'4'`. A field that a piece lacks is empty.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use minijinja::{Environment, Value};

use super::case::LANGUAGE;
use super::language::PLAIN;
use super::text::{CompiledExpression, Template, judge, render};
use super::tokens::{self, Token, is_word};
use crate::base::{Diagnostic, Language, Span, limits};
use crate::source::{Entry, FromEntry};

/// Gives a piece's field by its name.
type FieldLookup<'f, 'a> = &'f dyn Fn(&str) -> &'a str;

/// Text with fields in it. A fault in its syntax is reported when it is first filled.
#[derive(Clone, Debug)]
pub struct FieldText {
    source: FieldSource,
    /// An environment that holds the text as its only template.
    compiled: Result<Environment<'static>, Diagnostic>,
    /// The fields that it prints as they are, if it does nothing else.
    printed: Vec<String>,
    /// Whether it is one such field and no more.
    is_one_field: bool,
}

impl FieldText {
    /// Compiles `template`.
    pub fn new(template: Template) -> Self {
        let tags = tokens::tags(&template.text, false);
        let bare = |tag: &Vec<Token<'_>>| (tag.len() == 1 && is_field(tag, 0)).then(|| tag[0].1.to_owned());
        let printed: Vec<String> = tags.iter().map(bare).collect::<Option<_>>().unwrap_or_default();
        let inside = template.text.strip_prefix("{{").and_then(|text| text.strip_suffix("}}"));
        let is_one_field = printed.first().is_some_and(|field| inside.map(str::trim) == Some(field));
        let (source, engine_text) = FieldSource::new(template, false);
        let compiled = engine_text.source().and_then(|text| {
            let mut environment = PLAIN.clone();
            environment.add_template_owned("", text).map_err(|error| source.template.explain(&error.into()))?;
            Ok(environment)
        });
        Self { source, compiled, printed, is_one_field }
    }

    /// The fields that it prints as they are, if it does nothing else.
    pub fn printed(&self) -> impl Iterator<Item = &str> {
        self.printed.iter().map(String::as_str)
    }

    /// Every field that it names.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.source.fields.keys().map(|field| &**field)
    }

    /// Where it was written.
    pub fn span(&self) -> &Span {
        &self.source.template.span
    }

    /// The text for one piece, with its case changed as `language` does.
    pub fn fill<'a>(&self, field: FieldLookup<'_, 'a>, language: Language) -> Result<Cow<'a, str>, Diagnostic> {
        if self.is_one_field {
            return Ok(field(&self.printed[0]).into());
        }
        let template = self.compiled.as_ref().map_err(Clone::clone)?.get_template("").map_err(Into::into);
        let mut values = self.source.values(field, true);
        if language != Language::ENGLISH {
            values.insert(LANGUAGE.into(), language.code().into());
        }
        let filled = template.and_then(|template| render(&template, Value::from_object(values)));
        filled.map(Cow::Owned).map_err(|fault| self.source.template.explain(&fault))
    }
}

/// An expression that is true or false of a piece. A fault in its syntax is reported when it is first judged.
#[derive(Clone, Debug)]
pub struct FieldCondition {
    source: FieldSource,
    compiled: Result<Arc<CompiledExpression>, Diagnostic>,
}

impl FieldCondition {
    /// Compiles `expression`.
    pub fn new(expression: Template) -> Self {
        let (source, engine_text) = FieldSource::new(expression, true);
        Self { source, compiled: engine_text.expression().map(Arc::new) }
    }

    /// Whether it is true of one piece.
    pub fn holds(&self, field: FieldLookup<'_, '_>) -> Result<bool, Diagnostic> {
        judge(self.compiled.as_ref().map_err(Clone::clone)?, Value::from_object(self.source.values(field, false)))
            .map_err(|fault| self.source.template.explain(&fault))
    }
}

impl FromEntry for FieldText {
    fn from_entry(entry: Entry<'_>) -> Option<Self> {
        entry.read().map(Self::new)
    }
}

impl FromEntry for FieldCondition {
    fn from_entry(entry: Entry<'_>) -> Option<Self> {
        entry.read().map(Self::new)
    }
}

/// What an author wrote, and the fields that it names.
#[derive(Clone, Debug)]
struct FieldSource {
    template: Template,
    /// Each field, and whether it stands beside `<`, `>`, `<=` or `>=` with no quoted text on the other side.
    fields: BTreeMap<Arc<str>, bool>,
}

impl FieldSource {
    /// Also gives the text for the engine, in which `'4'` never equals 4. In that text a quoted number that is compared
    /// with a field has spaces for its quotes, so that places in it still hold.
    fn new(template: Template, is_expression: bool) -> (Self, Template) {
        let (mut fields, mut engine_text) = (BTreeMap::new(), template.clone());
        let tags = tokens::tags(&template.text, is_expression);
        // An author's own variable holds what it was given, and is no field.
        let own: Vec<&str> =
            tags.iter().filter(|tag| matches!(token(tag, 0, 0), "set" | "for")).map(|tag| token(tag, 0, 1)).collect();
        for tag in tags.iter().filter(|tag| tag.len() <= limits::TEMPLATE_WORDS) {
            for place in (0..tag.len()).filter(|&place| is_field(tag, place)) {
                let is_ranked = [-1, 1].into_iter().any(|side| {
                    token(tag, place, side).starts_with(['<', '>']) && unquoted(token(tag, place, 2 * side)).is_none()
                });
                *fields.entry(tag[place].1.into()).or_default() |= is_ranked;
                for (at, quoted) in compared_with(tag, place).into_iter().filter(|_| !own.contains(&tag[place].1)) {
                    if let Some(digits) = unquoted(quoted).filter(|text| number(text).is_some()) {
                        engine_text.text.replace_range(at..at + quoted.len(), &format!(" {digits} "));
                    }
                }
            }
        }
        (Self { template, fields }, engine_text)
    }

    /// The fields of one piece. Text would count as greater than any number, so a field that is ranked is a number or
    /// nothing, if that can change nothing that the template `prints`.
    fn values(&self, field: FieldLookup<'_, '_>, prints: bool) -> BTreeMap<Arc<str>, Value> {
        let values = self.fields.iter().map(|(name, &is_ranked)| {
            let text = field(name);
            let value = number(text).unwrap_or_else(|| match is_ranked && (!prints || text.is_empty()) {
                true => text.parse::<f64>().ok().filter(|number| number.is_finite()).into(),
                false => text.into(),
            });
            (Arc::clone(name), value)
        });
        values.collect()
    }
}

/// `text` as a number, if that would print the same.
fn number(text: &str) -> Option<Value> {
    let whole = text.parse::<i64>().ok().filter(|whole| whole.to_string() == text).map(Value::from);
    let decimal = || text.parse::<f64>().ok().filter(|number| number.to_string() == text).map(Value::from);
    if text.contains('.') { decimal() } else { whole }
}

fn unquoted(token: &str) -> Option<&str> {
    token.strip_prefix(['\'', '"'])?.strip_suffix(['\'', '"'])
}

/// The token that lies so many `steps` from `place`; empty past either end.
fn token<'t>(tag: &[Token<'t>], place: usize, steps: isize) -> &'t str {
    place.checked_add_signed(steps).and_then(|place| tag.get(place)).map_or("", |(_, token)| token)
}

/// The words that join expressions.
const JOINING_WORDS: [&str; 7] = ["and", "or", "not", "in", "if", "elif", "else"];

fn is_field(tag: &[Token<'_>], place: usize) -> bool {
    let word = tag[place].1;
    is_word(word)
        && !JOINING_WORDS.contains(&word)
        && !["is", "true", "false", "True", "False"].contains(&word)
        && !matches!(token(tag, place, -1), "|" | "." | "is")
        && token(tag, place, 1) != "("
}

/// The single tokens that the field at `place` is compared with, as it stands: by `==` or `!=`, or in a list after `in`.
fn compared_with<'t>(tag: &[Token<'t>], place: usize) -> Vec<Token<'t>> {
    let near = |steps: isize| token(tag, place, steps);
    let is_edge = |steps: isize| {
        JOINING_WORDS.contains(&near(steps)) || matches!(near(steps), "" | "(" | ")" | "," | "=" | "-" | "]")
    };
    for side in [-1, 1] {
        if matches!(near(side), "==" | "!=") && is_edge(-side) && is_edge(3 * side) {
            return Vec::from_iter(place.checked_add_signed(2 * side).and_then(|other| tag.get(other).copied()));
        }
    }
    let keyword = if near(1) == "not" { 2 } else { 1 };
    if !(is_edge(-1) && near(keyword) == "in" && matches!(near(keyword + 1), "[" | "(")) {
        return Vec::new();
    }
    let items = tag[place + keyword as usize + 2..].chunks_exact(2);
    let mut is_open = true;
    items.take_while(|item| std::mem::replace(&mut is_open, item[1].1 == ",")).map(|item| item[0]).collect()
}
