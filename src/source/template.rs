//! Fills `{{ names }}` into authors' text, and judges expressions over the same names.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, State, UndefinedBehavior, Value};

use super::{Entry, FromEntry, Names};
use crate::base::{Diagnostic, SourceText, Span, limits, signed};

/// What a template's output is read as, and so how a value is escaped to stay text in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    /// Nothing is escaped.
    Plain,
    /// Markdown's punctuation is escaped, unless a value passes through `| safe`.
    Markdown,
}

/// Text with `{{ names }}` and `{% tags %}` in it, or one bare expression.
///
/// An unknown name is an error. `| signed` prints a number with its sign, and `| percent` a share
/// from 0 to 1 as a percentage (`| percent(1)` with up to one decimal). `{#` starts no comment,
/// since Markdown's headings use it.
#[derive(Clone, Debug)]
pub struct Template {
    /// As written.
    pub text: String,
    /// Where it was written.
    pub span: Span,
}

pub(super) static PLAIN: LazyLock<Environment<'static>> = LazyLock::new(|| environment(Markup::Plain));
static MARKDOWN: LazyLock<Environment<'static>> = LazyLock::new(|| environment(Markup::Markdown));

impl Template {
    /// A whole file as a template.
    pub fn file(file: &Arc<SourceText>) -> Self {
        Self { text: file.text.clone(), span: Span::new(file, 0..file.text.len()) }
    }

    /// The text with `names` filled in.
    pub fn fill(&self, names: &Names, markup: Markup) -> Result<String, Diagnostic> {
        if self.is_literal() {
            return Ok(self.text.clone());
        }
        let environment = if markup == Markup::Markdown { &*MARKDOWN } else { &*PLAIN };
        let source = self.source();
        let template = environment.template_from_str(&source).map_err(|error| self.explain(&error))?;
        let mut output = Bounded(Vec::new());
        if let Err(error) = template.render_captured_to(names.context(), &mut output) {
            return Err(self.explain_with(&error, names, template.undeclared_variables(true)));
        }
        Ok(String::from_utf8_lossy(&output.0).replace(HEADING_ID_MASK, "{#"))
    }

    /// Whether the text, as an expression, is true.
    pub fn holds(&self, names: &Names) -> Result<bool, Diagnostic> {
        let expression = PLAIN.compile_expression(&self.text).map_err(|error| self.explain(&error))?;
        let value = expression.eval(names.context()).and_then(|value| {
            if value.is_undefined() { Err(Error::from(ErrorKind::UndefinedError)) } else { Ok(value.is_true()) }
        });
        value.map_err(|error| self.explain_with(&error, names, expression.undeclared_variables(true)))
    }

    /// Whether the text, as an expression or as a template, uses the top-level name `name`.
    pub fn mentions(&self, name: &str) -> bool {
        match PLAIN.compile_expression(&self.text) {
            Ok(expression) => expression.undeclared_variables(false).contains(name),
            Err(_) => self.uses().is_ok_and(|names| names.contains(name)),
        }
    }

    /// The top-level names that the text uses as a template, or what is wrong with its syntax.
    pub fn uses(&self) -> Result<BTreeSet<String>, Diagnostic> {
        if self.is_literal() {
            return Ok(BTreeSet::new());
        }
        let source = self.source();
        let template = PLAIN.template_from_str(&source).map_err(|error| self.explain(&error))?;
        Ok(template.undeclared_variables(false).into_iter().filter(|name| !is_global(name)).collect())
    }

    /// What is wrong with the text's syntax as an expression.
    pub fn check_expression(&self) -> Result<(), Diagnostic> {
        PLAIN.compile_expression(&self.text).map(drop).map_err(|error| self.explain(&error))
    }

    /// Whether the text has no tag, and so is the same whatever the names.
    pub fn is_literal(&self) -> bool {
        !self.text.contains("{{") && !self.text.contains("{%")
    }

    fn source(&self) -> String {
        self.text.replace("{#", HEADING_ID_MASK)
    }

    pub(super) fn explain(&self, error: &Error) -> Diagnostic {
        let span = error.range().map_or_else(|| self.span.clone(), |range| self.span.inner(&self.text, range));
        let (message, hint) = match error.kind() {
            ErrorKind::OutOfFuel => {
                ("this template takes too many steps".to_owned(), format!("the limit is {}", limits::TEMPLATE_STEPS))
            }
            ErrorKind::WriteFailure => {
                ("this template writes too much".to_owned(), format!("the limit is {} MiB", limits::TEMPLATE_BYTES >> 20))
            }
            ErrorKind::UndefinedError => {
                ("this names nothing".to_owned(), "check its spelling, or test it with `is defined`".to_owned())
            }
            kind => (
                error.detail().map_or_else(|| kind.to_string(), |detail| format!("{kind}: {detail}")),
                "write a value as `{{ name }}`, a condition as `{% if name %}…{% endif %}`, and a comparison as `a == b`".to_owned(),
            ),
        };
        Diagnostic::error(&span, message).with_hint(hint)
    }

    /// As [`Self::explain`], but blames a name from `used` that is unknown and stands on the line at fault.
    fn explain_with(&self, error: &Error, names: &Names, used: impl IntoIterator<Item = String>) -> Diagnostic {
        if !matches!(error.kind(), ErrorKind::UndefinedError | ErrorKind::InvalidOperation) {
            return self.explain(error);
        }
        let start =
            error.range().and_then(|range| self.text.get(..range.start)?.rfind(['\n', '{'])).map_or(0, |at| at + 1);
        let line = if error.range().is_some() {
            self.text[start..].split(['\n', '}']).next().unwrap_or("")
        } else {
            &self.text
        };
        let unknown = used
            .into_iter()
            .filter(|name| !is_global(name))
            .filter_map(|name| Some((line.find(&name)?, names.lacks(&name)?, name)));
        let Some((at, hint, name)) = unknown.min() else { return self.explain(error) };
        let span = self.span.inner(&self.text, start + at..start + at + name.len());
        Diagnostic::error(&span, format!("unknown name `{name}`")).with_hint(hint)
    }
}

impl FromEntry for Template {
    fn from_entry(entry: Entry<'_>) -> Option<Self> {
        Some(Self { text: entry.text()?.to_owned(), span: entry.span().clone() })
    }
}

/// Stands for `{#` while a template is filled. It has the same length, so places in the text hold.
const HEADING_ID_MASK: &str = "\u{1}#";

/// What `signed` and `percent` print for a figure that is not known.
const NO_VALUE: &str = "–";

pub(super) fn is_global(name: &str) -> bool {
    PLAIN.globals().any(|(global, _)| global == name)
}

fn environment(markup: Markup) -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().keep_trailing_newline(true).build().unwrap_or_default());
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_debug(false);
    environment.set_fuel(Some(limits::TEMPLATE_STEPS));
    environment.set_recursion_limit(100);
    environment.remove_global("debug");
    environment.add_filter("signed", |number: Option<f64>| {
        number.map_or_else(|| NO_VALUE.to_owned(), |number| signed(number.round() as i32))
    });
    environment.add_filter("percent", percent);
    environment.add_filter("runs", runs);
    environment.add_function("grade", grade);
    if markup == Markup::Markdown {
        // With escaping on, what a macro or a `set` block wrote is not escaped a second time.
        environment.set_auto_escape_callback(|_| AutoEscape::Custom("markdown".into()));
    }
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
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if "\\`*_{}[]<>#|&~".contains(c) || (starts_a_block && "-+=.)".contains(c)) {
            escaped.push('\\');
        }
        escaped.push(if c == '\n' { ' ' } else { c });
    }
    escaped
}

/// Output that refuses to grow past the limit.
struct Bounded(Vec<u8>);

impl std::io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() + bytes.len() > limits::TEMPLATE_BYTES {
            return Err(std::io::ErrorKind::FileTooLarge.into());
        }
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
