//! Why a template failed, in an author's words.

use std::ops::Range;

use minijinja::{Error, ErrorKind};

use crate::base::limits;

/// What went wrong, and at which bytes of the template.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub message: String,
    pub hint: String,
    pub range: Option<Range<usize>>,
    /// Whether a misspelt name could be the cause.
    pub may_be_a_name: bool,
}

impl Fault {
    pub fn new(message: &str, hint: impl Into<String>) -> Self {
        Self { message: message.to_owned(), hint: hint.into(), range: None, may_be_a_name: false }
    }

    /// A limit that was passed.
    pub fn past(limit: impl std::fmt::Display, message: &str) -> Self {
        Self::new(message, format!("the limit is {limit}"))
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

/// Carries a fault of ours out through the engine, which adds its place.
impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::from(ErrorKind::InvalidOperation).with_source(fault)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        const SYNTAX: &str =
            "write a value as `{{ name }}`, a condition as `{% if name %}…{% endif %}`, and a comparison as `a == b`";
        let range = error.range();
        if let Some(ours) = std::error::Error::source(&error).and_then(|source| source.downcast_ref::<Self>()) {
            return Self { range, ..ours.clone() };
        }
        let (message, hint) = match error.kind() {
            ErrorKind::OutOfFuel => {
                return Self { range, ..Self::past(limits::TEMPLATE_STEPS, "this template takes too many steps") };
            }
            ErrorKind::UndefinedError => {
                ("this names nothing".to_owned(), "check its spelling, or test it with `is defined`")
            }
            kind => (error.detail().map_or_else(|| kind.to_string(), |detail| format!("{kind}: {detail}")), SYNTAX),
        };
        let may_be_a_name = matches!(error.kind(), ErrorKind::UndefinedError | ErrorKind::InvalidOperation);
        Self { message, hint: hint.to_owned(), range, may_be_a_name }
    }
}
