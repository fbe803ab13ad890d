//! Why a template failed, in an author's words.

use std::ops::Range;

use minijinja::{Error, ErrorKind};

use crate::base::limits;

/// What went wrong, and at which bytes of the template.
#[derive(Clone, Debug)]
pub(crate) struct TemplateFault {
    pub message: String,
    pub hint: String,
    pub range: Option<Range<usize>>,
    /// Whether a misspelt name could be the cause.
    pub may_be_a_name: bool,
}

impl TemplateFault {
    /// A limit that was passed, at the bytes `range`.
    pub fn past(limit: impl std::fmt::Display, message: &str, range: Option<Range<usize>>) -> Self {
        Self { message: message.to_owned(), hint: format!("the limit is {limit}"), range, may_be_a_name: false }
    }
}

impl From<Error> for TemplateFault {
    fn from(error: Error) -> Self {
        const SYNTAX: &str =
            "write a value as `{{ name }}`, a condition as `{% if name %}…{% endif %}`, and a comparison as `a == b`";
        let range = error.range();
        let (message, hint) = match error.kind() {
            ErrorKind::OutOfFuel => {
                return Self::past(limits::TEMPLATE_STEPS, "this template takes too many steps", range);
            }
            ErrorKind::WriteFailure => {
                let limit = format_args!("{} MiB", limits::TEMPLATE_BYTES >> 20);
                return Self::past(limit, "this template writes too much", range);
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
