//! Fills `{{ names }}` into authors' text, and judges expressions over the same names.

use serde_json::{Map, Value};

use crate::base::{Diagnostic, Span};

/// The values that notes, templates and claims can name.
#[derive(Clone, Debug, Default)]
pub struct Names(Map<String, Value>);

impl Names {
    /// Sets a name. Dots nest it, as in `strength.red`.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        todo!("{name} {}", value.into())
    }

    /// These names and one more.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.set(name, value);
        self
    }

    /// Adds all of `other`, merging nested names.
    pub fn extend(&mut self, other: &Self) {
        todo!("{other:?}")
    }
}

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
/// from 0 to 1 as a percentage.
#[derive(Clone, Debug)]
pub struct Template {
    /// As written.
    pub text: String,
    /// Where it was written.
    pub span: Span,
}

impl Template {
    /// The text with `names` filled in.
    pub fn fill(&self, names: &Names, markup: Markup) -> Result<String, Diagnostic> {
        todo!("{names:?} {markup:?}")
    }

    /// Whether the text, as an expression, is true.
    pub fn holds(&self, names: &Names) -> Result<bool, Diagnostic> {
        todo!("{names:?}")
    }

    /// Whether the text, as an expression, uses the top-level name `name`.
    pub fn mentions(&self, name: &str) -> bool {
        todo!("{name}")
    }
}
