//! Writing to the terminal. Colours reach only one that shows them, and none under `NO_COLOR`.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::OnceLock;

use clap::builder::styling::AnsiColor;

use crate::base::{Diagnostic, Diagnostics, Level};
use crate::check::Finding;

/// Why a result was not printed.
static LOST: OnceLock<std::io::Error> = OnceLock::new();

/// Prints a result on stdout.
pub fn result(text: impl Display) {
    // A closed pipe is no error: the reader has all it wanted.
    if let Err(error) = anstream::stdout().write_all(format!("{text}\n").as_bytes())
        && error.kind() != ErrorKind::BrokenPipe
    {
        LOST.get_or_init(|| error);
    }
}

/// Prints a result on stdout as JSON.
pub fn json(value: &impl serde::Serialize) {
    result(serde_json::to_string_pretty(value).expect("results have only text keys"));
}

/// Fails if a result could not be printed, as when stdout is a file on a full disk.
pub fn finish() -> Result<(), Diagnostic> {
    LOST.get().map_or(Ok(()), |error| Err(Diagnostic::usage(format!("cannot print the result: {error}"))))
}

/// Prints a remark on stderr.
pub fn remark(text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Prints diagnostics on stderr.
pub fn report(diagnostics: &Diagnostics) {
    for diagnostic in diagnostics.iter() {
        let (level, text) = (diagnostic.level(), diagnostic.to_string());
        remark(format_args!("{}\n", text.replacen(&level.to_string(), &paint(level), 1)));
    }
}

/// Prints on stderr the errors and warnings among what the checks before a build or an export found.
pub fn findings(findings: &[Finding], refused: bool) {
    for finding in findings.iter().filter(|finding| finding.level != Level::Note) {
        remark(format_args!("{}[{}]: {}", paint(finding.level), finding.code, finding.message));
    }
    if refused {
        remark("nothing was written: mend the errors, or add `--force`");
    }
}

/// A level's name, in its colour.
pub fn paint(level: Level) -> String {
    let color = match level {
        Level::Error => AnsiColor::Red,
        Level::Warning => AnsiColor::Yellow,
        Level::Note => AnsiColor::Cyan,
    };
    let style = color.on_default().bold();
    format!("{style}{level}{style:#}")
}
