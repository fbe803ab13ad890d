//! What is wrong with an input, where, and how to mend it.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Span, limits};

/// How much a diagnostic or a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// The work cannot go on, or its result must not be printed.
    Error,
    /// The work goes on, but the author should look.
    Warning,
    /// Worth knowing.
    Note,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

/// One problem with an input. It displays with its place, the offending text and a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    level: Level,
    span: Option<Box<Span>>,
    message: String,
    hint: Option<String>,
}

impl Diagnostic {
    pub(crate) fn error(span: &Span, message: impl Into<String>) -> Self {
        Self::usage(message).at(Some(span))
    }

    pub(crate) fn warning(span: &Span, message: impl Into<String>) -> Self {
        Self::error(span, message).with_level(Level::Warning)
    }

    /// An error that belongs to no file, such as a bad option.
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self { level: Level::Error, span: None, message: message.into(), hint: None }
    }

    pub(crate) fn at(self, span: Option<&Span>) -> Self {
        Self { span: span.cloned().map(Box::new), ..self }
    }

    pub(crate) fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// This diagnostic, with a few words on where it arose before its message.
    pub(crate) fn led_by(self, lead: &str) -> Self {
        Self { message: format!("{lead}: {}", self.message), ..self }
    }

    /// How much it matters.
    pub fn level(&self) -> Level {
        self.level
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&str> {
        Some(&self.span.as_ref()?.file.name)
    }

    /// The line or spreadsheet row at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.span.as_ref()?.line()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The most characters quoted from each part of a line.
        const QUOTED: usize = 80;
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        // A message may quote a stranger's text, which must neither flood the terminal nor steer it.
        let clean = |text: &str| {
            let chars = text.chars().map(|c| if c == '\n' { c } else { printable(c) });
            chars.take(12 * QUOTED).chain(text.chars().nth(12 * QUOTED).map(|_| '…')).collect::<String>()
        };
        let width = |text: &str| text.chars().map(|c| if c >= '\u{2e80}' { 2 } else { 1 }).sum::<usize>();
        write!(f, "{}: {}", self.level, clean(&self.message))?;
        if let Some(span) = &self.span {
            write!(f, "\n  --> {}", clean(&span.to_string()))?;
            if let Some([lead, inside, after]) = span.excerpt() {
                let skipped = lead.chars().count().saturating_sub(QUOTED);
                let [lead, inside, after] = [(lead, skipped), (inside, 0), (after, 0)]
                    .map(|(text, skip)| text.chars().skip(skip).take(QUOTED).map(printable).collect::<String>());
                let (indent, marks) = (" ".repeat(width(&lead)), "^".repeat(width(&inside).max(1)));
                write!(f, "\n   | {lead}{inside}{after}\n   | {indent}{marks}")?;
            }
        }
        self.hint.iter().try_for_each(|hint| write!(f, "\n  hint: {}", clean(hint)))
    }
}

/// Everything found wrong in one run. As an error, it holds at least one [`Level::Error`].
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Each diagnostic, file by file and from the top of each.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn and(mut self, last: Diagnostic) -> Self {
        self.0.push(last);
        self
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Vec<String> = self.iter().map(Diagnostic::to_string).collect();
        f.write_str(&texts.join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// Collects diagnostics, so that work goes on and one run reports them all.
#[derive(Debug, Default)]
pub struct Log(Mutex<Vec<Diagnostic>>);

impl Log {
    /// Notes one more.
    pub fn push(&self, diagnostic: Diagnostic) {
        self.entries().push(diagnostic);
    }

    /// Notes each of these.
    pub fn extend(&self, diagnostics: &Diagnostics) {
        self.entries().extend(diagnostics.iter().cloned());
    }

    /// Moves here all that `other` has noted.
    pub fn absorb(&self, other: &Self) {
        let noted = std::mem::take(&mut *other.entries());
        self.entries().extend(noted);
    }

    /// The value of `result`, or `None` with its error noted.
    pub fn keep<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// Whether an error has been noted.
    pub fn failed(&self) -> bool {
        self.entries().iter().any(|entry| entry.level == Level::Error)
    }

    /// Empties the log, dropping repeats: the warnings, or everything as an error if one is among them.
    pub fn finish(&self) -> Result<Diagnostics, Diagnostics> {
        let failed = self.failed();
        let mut entries = std::mem::take(&mut *self.entries());
        let mut seen = HashSet::new();
        entries.retain(|entry| {
            let place = entry.span.as_ref().map(|span| (span.file.name.clone(), span.range.clone(), span.cell));
            seen.insert((place, entry.message.clone()))
        });
        // File by file in the order met, and from the top of each.
        let mut files = HashMap::new();
        entries.sort_by_cached_key(|entry| {
            let met = files.len();
            let file = *files.entry(entry.file().map(str::to_owned)).or_insert(met);
            (file, entry.span.as_ref().map(|span| (span.cell, span.range.as_ref().map(|range| range.start))))
        });
        if entries.len() > limits::DIAGNOSTICS {
            entries.sort_by_key(|entry| entry.level);
            let more = entries.drain(limits::DIAGNOSTICS..).count();
            entries.push(Diagnostic::usage(format!("{more} more are not shown")).with_level(Level::Note));
        }
        if failed { Err(Diagnostics(entries)) } else { Ok(Diagnostics(entries)) }
    }

    fn entries(&self) -> MutexGuard<'_, Vec<Diagnostic>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A hint for a name that is not among `known`: the nearest of them, or else a list.
pub fn suggest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    const LISTED: usize = 16;
    let known: Vec<S> = known.into_iter().collect();
    let folded = |name: &str| name.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
    let wrong = folded(wrong);
    let distance = |name: &str| strsim::osa_distance(&wrong, &folded(name));
    let Some(nearest) = known.iter().map(S::as_ref).min_by_key(|name| distance(name)) else {
        return "none is defined here".to_owned();
    };
    if distance(nearest) <= wrong.chars().count().div_ceil(3) {
        return format!("did you mean `{nearest}`?");
    }
    let mut names: Vec<&str> = known.iter().map(S::as_ref).collect();
    names.sort_by_cached_key(|name| distance(name));
    let more = if names.len() > LISTED { ", …" } else { "" };
    names.truncate(LISTED);
    format!("choose from `{}`{more}", names.join("`, `"))
}
