//! Running text and what stands in it.

use super::{Figure, Force, Ruler, Table, Track};
use crate::base::Span;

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

/// One piece of a booklet or a play aid.
#[derive(Clone, Debug)]
pub enum Block {
    /// A heading: a section (4.0) at level 1, a case (4.1) at level 2, unnumbered below.
    Heading {
        /// From 1.
        level: u8,
        /// What it says.
        text: Text,
        /// What links call it.
        id: Option<String>,
        /// Whether it takes a number.
        numbered: bool,
    },
    /// A paragraph.
    Paragraph(Text),
    /// A list.
    List {
        /// The first number; `None` for bullets.
        start: Option<u64>,
        /// The blocks of each item.
        items: Vec<Vec<Block>>,
    },
    /// An example or a note, set off in a panel.
    Aside(Vec<Block>),
    /// A table.
    Table(Table),
    /// A picture and its caption.
    Figure(Figure, Text),
    /// One side's part of the order of battle.
    Force(Force),
    /// Boxes that markers stand on, at true size.
    Track(Track),
    /// A measuring stick at true size.
    Ruler(Ruler),
    /// Blocks that run across the page, not down a column.
    Wide(Vec<Block>),
    /// What follows starts a new page.
    PageBreak,
}

/// The picture on a booklet's cover.
#[derive(Clone, Debug, Default)]
pub enum Cover {
    /// None: the title stands alone.
    #[default]
    Plain,
    /// The scenario's armies in its landscape.
    Art,
    /// A figure under the title.
    Figure(Box<Figure>),
}

/// A booklet. Its cover, contents and running heads are made when it is drawn.
#[derive(Clone, Debug, Default)]
pub struct Book {
    /// On the cover and in the running head.
    pub title: String,
    /// Under the title.
    pub subtitle: Option<String>,
    /// The picture on the cover.
    pub cover: Cover,
    /// A line or two at the foot of the cover: players, time, scale.
    pub blurb: Vec<String>,
    /// The text.
    pub body: Vec<Block>,
    /// The one-page summary on the back.
    pub back: Vec<Block>,
    /// Pages that are printed only where the text leaves a page empty, each with its title; the last is wanted most.
    pub fillers: Vec<(String, Vec<Block>)>,
}
