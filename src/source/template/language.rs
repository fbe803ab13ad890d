//! The language of templates: Jinja with our filters, and with values escaped for Markdown.

use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, State, UndefinedBehavior, Value};

use super::case;
use crate::base::{limits, signed};

pub static PLAIN: LazyLock<Environment<'static>> = LazyLock::new(|| environment(Markup::Plain));
static MARKDOWN: LazyLock<Environment<'static>> = LazyLock::new(|| environment(Markup::Markdown));

/// What a template's output is read as, and so how a value is escaped to stay text in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    /// Nothing is escaped.
    Plain,
    /// Markdown's punctuation is escaped, unless a value passes through `| safe`.
    Markdown,
}

impl Markup {
    pub(super) fn environment(self) -> &'static Environment<'static> {
        if self == Self::Markdown { &MARKDOWN } else { &PLAIN }
    }

    /// With escaping on, what a macro or a `set` block wrote is not escaped a second time.
    fn escaping(self) -> AutoEscape {
        if self == Self::Markdown { AutoEscape::Custom("markdown".into()) } else { AutoEscape::None }
    }
}

/// What `signed` and `percent` print for a figure that is not known.
const NO_VALUE: &str = "–";

pub fn is_global(name: &str) -> bool {
    PLAIN.globals().any(|(global, _)| global == name)
}

fn environment(markup: Markup) -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().keep_trailing_newline(true).build().unwrap_or_default());
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_debug(false);
    // Fuel pays for steps and for the text that they make. The engine fails on the step that uses the last of it.
    environment.set_fuel(Some(limits::TEMPLATE_STEPS + 1));
    environment.set_recursion_limit(100);
    // A namespace can come to hold itself, and could then never be printed.
    environment.remove_global("namespace");
    environment.remove_global("debug");
    environment.add_filter("signed", |number: Option<f64>| {
        number.map_or_else(|| NO_VALUE.to_owned(), |number| signed(number.round() as i32))
    });
    environment.add_filter("percent", percent);
    environment.add_filter("runs", runs);
    case::add_filters(&mut environment);
    environment.add_function("grade", grade);
    environment.set_auto_escape_callback(move |_| markup.escaping());
    environment.set_formatter(move |out, _, value| {
        let written = match value.as_str() {
            _ if value.is_none() || value.is_undefined() => Ok(()),
            Some(text) if markup == Markup::Markdown && !value.is_safe() => out.write_str(&escape_markdown(text)),
            _ => write!(out, "{value}"),
        };
        written.map_err(Error::from)
    });
    environment
}

fn percent(share: Option<f64>, decimals: Option<usize>) -> String {
    let Some(share) = share else { return NO_VALUE.to_owned() };
    let text = format!("{:.*}", decimals.unwrap_or(0).min(10), share * 100.0);
    format!("{}%", if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text })
}

/// The first of the name `bands` that holds `margin`: its `name`, `winner`, `rank`, `from` and `to`.
fn grade(state: &State<'_, '_>, margin: f64) -> Result<Value, Error> {
    let end = |band: &Value, key: &str| band.get_attr(key).ok()?.as_i64();
    let margin = margin.round() as i64;
    let holds = |band: &Value| {
        end(band, "from").is_none_or(|from| from <= margin) && end(band, "to").is_none_or(|to| margin <= to)
    };
    let band = state.lookup("bands").and_then(|bands| bands.try_iter().ok()?.find(holds));
    band.ok_or_else(|| Error::new(ErrorKind::InvalidOperation, format!("no grade has a margin of {margin}")))
}

/// Rising numbers as pairs of the first and last of each unbroken run.
fn runs(numbers: Vec<i64>) -> Vec<Vec<i64>> {
    numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(|run| vec![run[0], run[run.len() - 1]]).collect()
}

/// `text` on one line, with a backslash before whatever Markdown would act on.
fn escape_markdown(text: &str) -> String {
    let first_word = text.split_whitespace().next().unwrap_or("");
    let starts_a_block = first_word.chars().all(|c| "-+=".contains(c))
        || first_word.strip_suffix(['.', ')']).is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
    // `:::` is a fence, and `Table:` a title.
    let is_a_keyword = first_word.starts_with(':') || first_word.starts_with("Table:");
    let (mut escaped, mut last) = (String::with_capacity(text.len()), ' ');
    // An indented line would be code.
    let text = if text.starts_with("    ") || text.starts_with('\t') { text.trim_start() } else { text };
    for c in text.chars() {
        // Smart punctuation would make a dash of `--`, an ellipsis of `...` and an opening quote of an inch mark.
        let is_repeat = std::mem::replace(&mut last, c) == c && "-.".contains(c);
        if "\\`*_{}[]<>#|&~\"".contains(c)
            || is_repeat
            || (starts_a_block && "-+=.)".contains(c))
            || (is_a_keyword && c == ':')
        {
            escaped.push('\\');
        }
        escaped.push(if matches!(c, '\n' | '\r') { ' ' } else { c });
    }
    escaped
}
