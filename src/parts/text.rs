//! Text in a mix of styles.

use crate::base::{Language, Span};

/// A stretch of text in one style.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inline {
    /// What it says; a line feed breaks the line.
    pub text: String,
    /// Strong emphasis.
    pub bold: bool,
    /// Emphasis.
    pub italic: bool,
    /// A command or a key, set in another typeface and never hyphenated.
    pub code: bool,
    /// Struck through.
    pub struck: bool,
    /// 1 for a superscript, and −1 for a subscript.
    pub rise: i8,
    /// Its language, if it comes from a Markdown file.
    pub language: Option<Language>,
    /// Where it leads: a web address, or `#id` for a heading or case. With no text it prints that heading's number.
    pub link: Option<String>,
    /// Where the link was written.
    pub span: Option<Span>,
}

/// Text in any mix of styles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub Vec<Inline>);

impl Text {
    /// Text that is all bold.
    pub fn bold(text: impl Into<String>) -> Self {
        Self(vec![Inline { text: text.into(), bold: true, ..Inline::default() }])
    }

    /// Whether it would print nothing.
    pub fn is_blank(&self) -> bool {
        self.0.iter().all(|inline| inline.link.is_none() && inline.text.trim().is_empty())
    }

    /// What it says, without its styles.
    pub fn plain(&self) -> String {
        self.0.iter().map(|inline| inline.text.as_str()).collect()
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(vec![Inline { text, ..Inline::default() }])
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
