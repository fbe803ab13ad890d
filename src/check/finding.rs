//! One thing that the checker found.

use crate::base::Level;

/// One thing that the checker found, and what to change.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub level: Level,
    /// Its kind, such as `band-gap`.
    pub code: &'static str,
    /// What was found, and what to change.
    pub message: String,
}

impl Finding {
    /// This finding, as one of the scenario `id`.
    pub(crate) fn of_scenario(self, id: &str) -> Self {
        Self { message: format!("in scenario `{id}`: {}", self.message), ..self }
    }

    pub(crate) fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self { level: Level::Error, code, message: message.into() }
    }

    pub(crate) fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self { level: Level::Warning, code, message: message.into() }
    }

    pub(crate) fn note(code: &'static str, message: impl Into<String>) -> Self {
        Self { level: Level::Note, code, message: message.into() }
    }
}
