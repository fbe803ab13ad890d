//! Tables.

use super::{Figure, Text};
use crate::base::Color;

/// Where text stands in a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// At the left.
    #[default]
    Left,
    /// In the middle.
    Centre,
    /// At the right.
    Right,
}

/// The head of a column.
#[derive(Clone, Debug, Default)]
pub struct Column {
    /// Its heading.
    pub title: Text,
    /// Where its text stands.
    pub align: Align,
}

impl Column {
    /// A column with this heading.
    pub fn new(title: impl Into<Text>, align: Align) -> Self {
        Self { title: title.into(), align }
    }
}

/// A tint in the theme's own colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shade {
    /// Something to fear.
    Warning,
    /// Something to hope for, more so from 0 to 1.
    Gain(f64),
}

/// One cell. An empty one is room to write in.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// What it says.
    pub text: Text,
    /// A small picture before the text, such as a counter or a terrain.
    pub figure: Option<Box<Figure>>,
    /// A colour, such as a side's, that tints the cell.
    pub tint: Option<Color>,
    /// A tint for a cell that has none of its own.
    pub shade: Option<Shade>,
}

impl Cell {
    /// Whether it holds neither words nor a picture.
    pub fn is_empty(&self) -> bool {
        self.text.is_blank() && self.figure.is_none()
    }
}

impl<T: Into<Text>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// A table. It may break between rows, and then repeats its head.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Above it.
    pub title: Option<String>,
    /// Its head.
    pub columns: Vec<Column>,
    /// A row with a single cell is a subheading across all the columns.
    pub rows: Vec<Vec<Cell>>,
    /// Below it, in small type.
    pub notes: Vec<Text>,
}

impl Table {
    /// A note that tells what a `code` in a table means.
    pub fn meaning(code: &str, meaning: &str) -> Text {
        Text([Text::bold(code).0, Text::from(format!(" {meaning}")).0].concat())
    }
}
