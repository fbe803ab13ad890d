//! Fills `{{ names }}` into authors' text, and judges expressions over the same names.
//!
//! One engine, minijinja, works them all out. `language` says what an author may write, and sets its limits.

mod case;
mod fault;
mod fields;
mod formula;
mod language;
mod names;
mod text;
mod tokens;

pub use fields::{FieldCondition, FieldText};
pub use formula::Formula;
pub use language::Markup;
pub use names::TemplateContext;
pub use text::Template;
