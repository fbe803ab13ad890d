//! Running text and what stands in it.

use super::{Figure, Force, HoldingBox, Ruler, Table, Text, Track};
use crate::base::Span;
use crate::model::{CoverChoice, CoverLettering, Scenario};

/// One piece of a booklet or a play aid.
#[derive(Clone, Debug)]
pub enum Block {
    /// A heading: a section (4.0) at level 1, a case (4.1) at level 2, and at level 3 a part of one (4.1.1).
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
    /// Room for counters.
    Holding(HoldingBox),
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
    /// The landscape if there are soldiers to stand in it, else the map, else none.
    Usual,
    /// The scenario's armies in its landscape.
    Art,
    /// The map, with the armies set up.
    Map,
    /// The author's picture, running off every edge.
    Bled(String, Span, CoverLettering),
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
    /// Whether the summary only repeats the play aids, and so is not worth another sheet of a stapled booklet.
    pub back_is_spare: bool,
}

impl Book {
    /// The scenario's title and cover, with no text.
    pub fn titled(scenario: &Scenario) -> Self {
        let cover = match scenario.cover.clone() {
            Some(CoverChoice::Framed(file, span)) => Cover::Figure(Box::new(Figure::Art(file, span))),
            Some(CoverChoice::Bled(file, span, lettering)) => Cover::Bled(file, span, lettering),
            Some(CoverChoice::Landscape) => Cover::Art,
            Some(CoverChoice::Map) => Cover::Map,
            None if scenario.board.is_some() || scenario.sides.len() > 1 => Cover::Usual,
            Some(CoverChoice::Plain) | None => Cover::Plain,
        };
        Self { title: scenario.title.clone(), subtitle: scenario.subtitle.clone(), cover, ..Self::default() }
    }
}
