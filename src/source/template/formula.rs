//! An author's sum over named numbers, read once and worked many times.

use std::collections::BTreeMap;

use minijinja::Value;

use super::language::is_global;
use super::text::{CompiledExpression, Template};
use crate::base::{Diagnostic, Span, suggest};
use crate::source::{Entry, FromEntry};

/// A whole number, or an expression in the language of claims. True counts as 1, and false as 0.
pub struct Formula {
    source: Template,
    compiled: CompiledExpression,
    /// The names that it uses, sorted.
    names: Vec<String>,
}

impl Formula {
    /// Where it was written.
    pub fn span(&self) -> &Span {
        &self.source.span
    }

    /// Its value, given that of each name. `known` lists the names, for a hint if one is unknown.
    pub fn value(
        &self,
        find: impl Fn(&str) -> Option<f64>,
        known: impl Fn() -> Vec<String>,
    ) -> Result<f64, Diagnostic> {
        let mut context = BTreeMap::new();
        for name in &self.names {
            let unknown =
                || Diagnostic::error(self.span(), format!("unknown name `{name}`")).with_hint(suggest(name, known()));
            let number = find(name).ok_or_else(unknown)?;
            // Whole numbers stay whole, so that `//` and `%` are exact.
            context.insert(
                name.clone(),
                if number.fract() == 0.0 { Value::from(number as i64) } else { Value::from(number) },
            );
        }
        let value =
            self.compiled.eval(Value::from_object(context)).map_err(|error| self.source.explain(&error.into()))?;
        let number = bool::try_from(value.clone()).map(f64::from).or_else(|_| f64::try_from(value.clone()));
        number.ok().filter(|number| number.is_finite()).ok_or_else(|| {
            Diagnostic::error(self.span(), format!("this comes to `{value}`, which is not a number"))
                .with_hint("divide by nothing that can be 0, and give every `if` an `else`")
        })
    }
}

impl FromEntry for Formula {
    fn from_entry(entry: Entry<'_>) -> Option<Self> {
        let source = Template { text: entry.shown()?, span: entry.span().clone() };
        let compiled = entry.log().keep(source.expression())?;
        // `range` is a fair name for a distance, so a function's name counts unless it is called.
        let called = |name: &str| is_global(name) && source.text.contains(&format!("{name}("));
        let mut names: Vec<String> =
            compiled.undeclared_variables(false).into_iter().filter(|name| !called(name)).collect();
        names.sort();
        Some(Self { source, compiled, names })
    }
}
