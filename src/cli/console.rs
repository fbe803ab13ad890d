//! Writing to the terminal. A closed pipe is no error: the reader has all it wanted.

use std::fmt::Display;
use std::io::{IsTerminal, Write};

use crate::base::{Diagnostics, Level};

/// Prints a result on stdout.
pub fn result(text: impl Display) {
    let _ = writeln!(std::io::stdout().lock(), "{text}");
}

/// Prints a result on stdout as JSON.
pub fn json(value: &impl serde::Serialize) {
    result(serde_json::to_string_pretty(value).expect("results have only text keys"));
}

/// Prints a remark on stderr.
pub fn remark(text: impl Display) {
    let _ = writeln!(std::io::stderr().lock(), "{text}");
}

/// Prints diagnostics on stderr.
pub fn report(diagnostics: &Diagnostics) {
    let colored = wants_color(&std::io::stderr());
    for diagnostic in diagnostics.iter() {
        let (level, text) = (diagnostic.level(), diagnostic.to_string());
        remark(format_args!("{}\n", text.replacen(&level.to_string(), &paint(level, colored), 1)));
    }
}

/// Whether to colour what goes to `stream`: only a terminal, and never under `NO_COLOR`.
pub fn wants_color(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A level's name, in its colour if `colored`.
pub fn paint(level: Level, colored: bool) -> String {
    use clap::builder::styling::AnsiColor;
    let color = match level {
        Level::Error => AnsiColor::Red,
        Level::Warning => AnsiColor::Yellow,
        Level::Note => AnsiColor::Cyan,
    };
    let style = color.on_default().bold();
    if colored { format!("{style}{level}{style:#}") } else { level.to_string() }
}
