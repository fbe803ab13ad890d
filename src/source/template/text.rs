//! An author's template or expression, with the place where it was written.

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::Arc;

use minijinja::{Error, ErrorKind, Expression, Value};

use super::fault::TemplateFault;
use super::language::{Markup, PLAIN, is_global};
use super::{TemplateContext, tokens};
use crate::base::{Diagnostic, SourceText, Span, limits};
use crate::source::{Entry, FromEntry};

/// An expression that is ready to be worked out.
pub(super) type CompiledExpression = Expression<'static, 'static>;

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
        let source = self.source()?;
        let template = markup.environment().template_from_str(&source).map_err(|error| self.explain(&error.into()))?;
        render(&template, names.context())
            .map_err(|fault| self.explain_with(&fault, names, template.undeclared_variables(true)))
    }

    /// Whether the text, as an expression, is true.
    pub fn holds(&self, names: &TemplateContext) -> Result<bool, Diagnostic> {
        let expression = self.expression()?;
        judge(&expression, names.context())
            .map_err(|fault| self.explain_with(&fault, names, expression.undeclared_variables(true)))
    }

    /// Whether the text, as an expression or as a template, uses the top-level name `name`.
    pub fn mentions(&self, name: &str) -> bool {
        match self.expression() {
            Ok(expression) => expression.undeclared_variables(false).contains(name),
            Err(_) => self.uses().is_ok_and(|names| names.contains(name)),
        }
    }

    /// The top-level names that the text uses as a template, or what is wrong with its syntax.
    pub fn uses(&self) -> Result<BTreeSet<String>, Diagnostic> {
        if self.is_literal() {
            return Ok(BTreeSet::new());
        }
        let source = self.source()?;
        let used =
            PLAIN.template_from_str(&source).map_err(|error| self.explain(&error.into()))?.undeclared_variables(false);
        Ok(used.into_iter().filter(|name| !is_global(name)).collect())
    }

    /// What is wrong with the text's syntax as an expression.
    pub fn check_expression(&self) -> Result<(), Diagnostic> {
        self.expression().map(drop)
    }

    /// The text, compiled as an expression.
    pub(super) fn expression(&self) -> Result<CompiledExpression, Diagnostic> {
        tokens::check_length(&self.text, true).map_err(|fault| self.explain(&fault))?;
        PLAIN.compile_expression_owned(self.text.clone()).map_err(|error| self.explain(&error.into()))
    }

    /// Whether the text has no tag, and so is the same whatever the names.
    pub fn is_literal(&self) -> bool {
        !self.text.contains("{{") && !self.text.contains("{%")
    }

    /// The text as the engine is to read it as a template.
    pub(super) fn source(&self) -> Result<String, Diagnostic> {
        tokens::check_length(&self.text, false).map_err(|fault| self.explain(&fault))?;
        Ok(self.text.replace("{#", HEADING_ID_MASK))
    }

    pub(super) fn explain(&self, fault: &TemplateFault) -> Diagnostic {
        let span = fault.range.clone().map_or_else(|| self.span.clone(), |range| self.span.inner(&self.text, range));
        Diagnostic::error(&span, &fault.message).with_hint(&fault.hint)
    }

    /// As [`Self::explain`], but blames a name from `used` that is unknown and stands on the line at fault.
    fn explain_with(
        &self,
        fault: &TemplateFault,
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

/// What `template` writes with the names in `context`.
pub(super) fn render(template: &minijinja::Template<'_, '_>, context: Value) -> Result<String, TemplateFault> {
    let mut output = BoundedOutput::default();
    template.render_captured_to(context, &mut output)?;
    Ok(String::from_utf8_lossy(&output.0).replace(HEADING_ID_MASK, "{#"))
}

/// Whether `expression` is true of the names in `context`.
pub(super) fn judge(expression: &CompiledExpression, context: Value) -> Result<bool, TemplateFault> {
    let value = expression.eval(context)?;
    if value.is_undefined() { Err(Error::from(ErrorKind::UndefinedError).into()) } else { Ok(value.is_true()) }
}

/// What a template has written. A write that would pass the limit fails.
#[derive(Default)]
struct BoundedOutput(Vec<u8>);

impl Write for BoundedOutput {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() + bytes.len() > limits::TEMPLATE_BYTES {
            return Err(std::io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
