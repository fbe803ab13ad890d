//! Diagnostics as the page shows them: at their lines, in files that it can open.

use serde_json::{Value, json};

use crate::base::Diagnostic;
use crate::source::Sources;

/// Each of `diagnostics`, with the path of its file if that is one of the scenario's own.
pub fn problems<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic>, sources: Option<&Sources>) -> Value {
    let problem = |it: &Diagnostic| {
        json!({
            "level": it.level(),
            "message": it.message(),
            "hint": it.hint(),
            "file": it.file(),
            "path": it.file().zip(sources).and_then(|(file, sources)| sources.own_path(file)),
            "line": it.line(),
        })
    };
    diagnostics.map(problem).collect()
}
