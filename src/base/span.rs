//! Places in an author's files.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A decoded file, kept so that a diagnostic can quote it.
#[derive(PartialEq, Eq)]
pub struct SourceText {
    /// The name to show to the author.
    pub name: String,
    /// The whole text; empty for a file that is not text.
    pub text: String,
}

impl SourceText {
    /// What the name of each file that comes with the program starts with.
    pub(crate) const BUILT_IN: &str = "<built in>";

    /// Whether it comes with the program.
    pub(crate) fn is_built_in(&self) -> bool {
        self.name.starts_with(Self::BUILT_IN)
    }
}

/// A stretch of a file, a cell of a spreadsheet, or a file as a whole.
#[derive(Clone, PartialEq, Eq)]
pub struct Span {
    /// The file.
    pub file: Arc<SourceText>,
    /// Byte offsets into its text; `None` for the whole file.
    pub range: Option<Range<usize>>,
    /// The row and column of a spreadsheet cell, from 1.
    pub cell: Option<(usize, usize)>,
}

impl Span {
    /// The bytes `range` of `file`.
    pub fn new(file: &Arc<SourceText>, range: Range<usize>) -> Self {
        Self { file: Arc::clone(file), range: Some(range), cell: None }
    }

    /// A file as a whole.
    pub fn whole(name: impl Into<String>) -> Self {
        let file = Arc::new(SourceText { name: name.into(), text: String::new() });
        Self { file, range: None, cell: None }
    }

    /// The bytes `range` of `value`, a text written within this span.
    ///
    /// Where escapes make the file differ from the value, this is the span as it stands.
    pub fn inner(&self, value: &str, range: Range<usize>) -> Self {
        let outer = self.range.clone().unwrap_or(0..self.file.text.len());
        match self.file.text.get(outer.clone()).and_then(|written| written.rfind(value)) {
            Some(at) => {
                Self { range: Some(outer.start + at + range.start..outer.start + at + range.end), ..self.clone() }
            }
            None => self.clone(),
        }
    }

    /// The line, or the spreadsheet row, from 1.
    pub fn line(&self) -> Option<usize> {
        self.cell.map(|(row, _)| row).or_else(|| Some(self.before()?.matches('\n').count() + 1))
    }

    /// The line on which the span starts, cut in three: before the span, inside it, and after it.
    pub fn excerpt(&self) -> Option<[&str; 3]> {
        let range = self.range.as_ref()?;
        let lead = self.before()?.rsplit('\n').next()?;
        let rest = self.file.text.get(range.start..)?.lines().next().unwrap_or("");
        let (inside, after) = rest.split_at_checked(range.len()).unwrap_or((rest, ""));
        Some([lead, inside, after])
    }

    fn before(&self) -> Option<&str> {
        self.file.text.get(..self.range.as_ref()?.start)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.name)?;
        match (self.cell, self.line(), self.excerpt()) {
            // An option on the command line has no lines.
            _ if self.file.name.starts_with("--") => Ok(()),
            (Some((row, column)), ..) => write!(f, ":{row} (row {row}, column {})", super::numbering::letters(column)),
            (None, Some(line), Some([lead, ..])) => write!(f, ":{line}:{}", lead.chars().count() + 1),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
