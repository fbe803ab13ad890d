//! Fills `{{ names }}` into authors' text, and judges expressions over the same names.
//!
//! `language` says what an author may write, and `parse`, `program` and `bounds` keep it within the limits.

mod bounds;
mod fault;
mod formula;
mod language;
mod names;
mod parse;
mod program;

use std::collections::BTreeSet;
use std::sync::Arc;

use minijinja::{Error, ErrorKind};

use self::fault::Fault;
pub use self::formula::Formula;
use self::language::{PLAIN, is_global};
pub use self::names::TemplateContext;
use self::program::Program;
use super::{Entry, FromEntry};
use crate::base::{Diagnostic, SourceText, Span, limits};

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

impl Template {
    /// A whole file as a template.
    pub fn file(file: &Arc<SourceText>) -> Self {
        Self { text: file.text.clone(), span: Span::new(file, 0..file.text.len()) }
    }

    /// The text with `names` filled in.
    pub fn fill(&self, names: &TemplateContext, markup: Markup) -> Result<String, Diagnostic> {
        if self.is_literal() {
            return Ok(self.text.clone());
        }
        let source = self.source();
        let program = Program::template(&source).map_err(|fault| self.explain(&fault))?;
        let (output, _) = program.run(names.context(), markup).map_err(|fault| {
            let used = PLAIN.template_from_str(&source).map(|template| template.undeclared_variables(true));
            self.explain_with(&fault, names, used.unwrap_or_default())
        })?;
        if output.len() > limits::TEMPLATE_BYTES {
            let hint = format!("the limit is {} MiB", limits::TEMPLATE_BYTES >> 20);
            return Err(Diagnostic::error(&self.span, "this template writes too much").with_hint(hint));
        }
        Ok(output.replace(HEADING_ID_MASK, "{#"))
    }

    /// Whether the text, as an expression, is true.
    pub fn holds(&self, names: &TemplateContext) -> Result<bool, Diagnostic> {
        let program = Program::expression(&self.text).map_err(|fault| self.explain(&fault))?;
        let holds = program.run(names.context(), Markup::Plain).and_then(|(_, value)| {
            if value.is_undefined() { Err(Error::from(ErrorKind::UndefinedError).into()) } else { Ok(value.is_true()) }
        });
        holds.map_err(|fault| self.explain_with(&fault, names, self.in_expression(true).unwrap_or_default()))
    }

    /// Whether the text, as an expression or as a template, uses the top-level name `name`.
    pub fn mentions(&self, name: &str) -> bool {
        self.in_expression(false).or_else(|_| self.uses()).is_ok_and(|names| names.contains(name))
    }

    /// The top-level names that the text uses as a template, or what is wrong with its syntax.
    pub fn uses(&self) -> Result<BTreeSet<String>, Diagnostic> {
        if self.is_literal() {
            return Ok(BTreeSet::new());
        }
        let source = self.source();
        let template = parse::template(&source).and_then(|_| Ok(PLAIN.template_from_str(&source)?));
        let used = template.map_err(|fault| self.explain(&fault))?.undeclared_variables(false);
        Ok(used.into_iter().filter(|name| !is_global(name)).collect())
    }

    /// What is wrong with the text's syntax as an expression.
    pub fn check_expression(&self) -> Result<(), Diagnostic> {
        self.in_expression(false).map(drop)
    }

    /// The names that the text uses as an expression: whole `dotted` paths, or only their first parts.
    fn in_expression(&self, dotted: bool) -> Result<BTreeSet<String>, Diagnostic> {
        let expression = parse::expression(&self.text).and_then(|_| Ok(PLAIN.compile_expression(&self.text)?));
        Ok(expression.map_err(|fault| self.explain(&fault))?.undeclared_variables(dotted).into_iter().collect())
    }

    /// Whether the text has no tag, and so is the same whatever the names.
    pub fn is_literal(&self) -> bool {
        !self.text.contains("{{") && !self.text.contains("{%")
    }

    fn source(&self) -> String {
        self.text.replace("{#", HEADING_ID_MASK)
    }

    fn explain(&self, fault: &Fault) -> Diagnostic {
        let span = fault.range.clone().map_or_else(|| self.span.clone(), |range| self.span.inner(&self.text, range));
        Diagnostic::error(&span, &fault.message).with_hint(&fault.hint)
    }

    /// As [`Self::explain`], but blames a name from `used` that is unknown and stands on the line at fault.
    fn explain_with(
        &self,
        fault: &Fault,
        names: &TemplateContext,
        used: impl IntoIterator<Item = String>,
    ) -> Diagnostic {
        if !fault.may_be_a_name {
            return self.explain(fault);
        }
        let (start, line) = fault.range.as_ref().map_or((0, self.text.as_str()), |range| {
            let start = self.text.get(..range.start).and_then(|text| text.rfind(['\n', '{'])).map_or(0, |at| at + 1);
            (start, self.text[start..].split(['\n', '}']).next().unwrap_or(""))
        });
        let unknown = used
            .into_iter()
            .filter(|name| !is_global(name))
            .filter_map(|name| Some((line.find(&name)?, names.lacks(&name)?, name)));
        let Some((at, hint, name)) = unknown.min() else { return self.explain(fault) };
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
