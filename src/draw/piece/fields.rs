//! The text and the conditions of a layout, over the fields of one piece.
//!
//! A plain `{{ field }}` and a simple condition are compiled once and need no template engine;
//! anything else goes to [`Template`]. A field that a piece lacks is empty.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::base::Diagnostic;
use crate::source::{Entry, Markup, Template, TemplateContext};

/// What a layout can name on one piece.
#[derive(Clone)]
pub(super) struct Fields<'a> {
    /// What the drawing knows, such as which face this is. These come first.
    pub facts: Vec<(&'static str, &'a str)>,
    /// The piece's own.
    pub own: &'a BTreeMap<String, String>,
}

impl<'a> Fields<'a> {
    pub fn get(&self, name: &str) -> &'a str {
        let fact = self.facts.iter().find(|(fact, _)| *fact == name).map(|&(_, value)| value);
        fact.or_else(|| self.own.get(name).map(String::as_str)).unwrap_or("")
    }

    /// The fields that `template` may be using. Numbers are numbers, unless they would print otherwise, like `0404`.
    /// Text would count as greater than any number, so a field beside `<` or `>` is a number or nothing, if that can
    /// change nothing that the template `prints`.
    fn names(&self, template: &Template, prints: bool) -> TemplateContext {
        let mut names = TemplateContext::default();
        for name in words(&template.text).filter(|word| !FUNCTIONS.contains(word) || !self.get(word).is_empty()) {
            let value = self.get(name);
            match (value.parse::<i64>(), value.parse::<f64>().ok().filter(|number| number.is_finite())) {
                (Ok(whole), _) if whole.to_string() == value => names.set(name, whole),
                (_, Some(number)) if value.contains('.') && number.to_string() == value => names.set(name, number),
                (_, number) if (!prints || value.is_empty()) && is_ranked(name, &template.text) => {
                    names.set(name, number);
                }
                _ => names.set(name, value),
            }
        }
        names
    }
}

/// Whether `name` stands beside `<`, `>`, `<=` or `>=` in `text`, with no quoted text on the other side.
fn is_ranked(name: &str, text: &str) -> bool {
    let in_name = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(['<', '>']).any(|(at, _)| {
        let (left, right) = (text[..at].trim_end(), text[at + 1..].trim_start_matches('=').trim_start());
        let beside =
            left.rsplit(|c| !in_name(c)).next() == Some(name) || right.split(|c| !in_name(c)).next() == Some(name);
        beside && !left.ends_with(['\'', '"']) && !right.starts_with(['\'', '"'])
    })
}

/// Names that the template engine has its own use for.
const FUNCTIONS: [&str; 3] = ["loop", "dict", "namespace"];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| is_name(word))
}

fn is_name(word: &str) -> bool {
    const RESERVED: [&str; 11] = ["and", "or", "not", "in", "is", "if", "else", "true", "false", "True", "False"];
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !RESERVED.contains(&word)
}

fn template(entry: Entry<'_>) -> Option<Template> {
    Some(Template { text: entry.read()?, span: entry.span().clone() })
}

/// Text with fields in it.
#[derive(Clone, Debug)]
pub(super) enum Wording {
    /// Fixed text and then a field, in turn; the last field's name is empty.
    Plain(Vec<(String, String)>),
    Full(Template),
}

impl Wording {
    pub fn read(entry: Entry<'_>) -> Option<Self> {
        let template = template(entry)?;
        Some(Self::plain(&template.text).map_or(Self::Full(template), Self::Plain))
    }

    fn plain(mut text: &str) -> Option<Vec<(String, String)>> {
        if text.contains("{%") || text.contains("{#") {
            return None;
        }
        let mut parts = Vec::new();
        while let Some((fixed, rest)) = text.split_once("{{") {
            let (name, rest) = rest.split_once("}}").filter(|(name, _)| is_name(name.trim()))?;
            parts.push((fixed.to_owned(), name.trim().to_owned()));
            text = rest;
        }
        parts.extend((!text.is_empty()).then(|| (text.to_owned(), String::new())));
        Some(parts)
    }

    /// The fields that it prints as they are.
    pub fn printed(&self) -> impl Iterator<Item = &str> {
        let parts = if let Self::Plain(parts) = self { &parts[..] } else { &[] };
        parts.iter().map(|(_, name)| name.as_str()).filter(|name| !name.is_empty())
    }

    pub fn fill<'a>(&self, fields: &Fields<'a>) -> Result<Cow<'a, str>, Diagnostic> {
        Ok(match self {
            Self::Plain(parts) => match &parts[..] {
                [(fixed, name)] if fixed.is_empty() => fields.get(name).into(),
                parts => {
                    let field = |name: &str| if name.is_empty() { "" } else { fields.get(name) };
                    parts.iter().flat_map(|(fixed, name)| [fixed.as_str(), field(name)]).collect::<String>().into()
                }
            },
            Self::Full(template) => template.fill(&fields.names(template, true), Markup::Plain)?.into(),
        })
    }
}

/// An expression that is true or false of a piece.
#[derive(Clone, Debug)]
pub(super) enum Condition {
    /// True if all the tests of any list are.
    Simple(Vec<Vec<Test>>),
    Full(Template),
}

/// `field`, `not field`, `field == 'text'` or `field != 'text'`.
#[derive(Clone, Debug)]
pub(super) struct Test {
    field: String,
    equals: Option<String>,
    wanted: bool,
}

impl Condition {
    pub fn read(entry: Entry<'_>) -> Option<Self> {
        let template = template(entry)?;
        let all = |tests: &str| tests.split(" and ").map(Test::parse).collect::<Option<Vec<_>>>();
        let simple: Option<_> = template.text.split(" or ").map(all).collect();
        Some(simple.map_or(Self::Full(template), Self::Simple))
    }

    pub fn holds(&self, fields: &Fields<'_>) -> Result<bool, Diagnostic> {
        match self {
            Self::Simple(any) => Ok(any.iter().any(|all| all.iter().all(|test| test.holds(fields)))),
            Self::Full(template) => template.holds(&fields.names(template, false)),
        }
    }
}

impl Test {
    fn parse(text: &str) -> Option<Self> {
        let (field, equals, wanted) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [field] => (field, None, true),
            ["not", field] => (field, None, false),
            [field, sign @ ("==" | "!="), quoted] => {
                let value = quoted.strip_prefix('\'')?.strip_suffix('\'').filter(|value| !value.contains(['\'', '\\']));
                (field, Some(value?.to_owned()), sign == "==")
            }
            _ => return None,
        };
        is_name(field).then(|| Self { field: field.to_owned(), equals, wanted })
    }

    fn holds(&self, fields: &Fields<'_>) -> bool {
        let value = fields.get(&self.field);
        self.wanted == self.equals.as_ref().map_or(!matches!(value, "" | "0"), |equals| value == equals)
    }
}
