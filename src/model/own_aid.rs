//! Charts, tracks and holding boxes of the author's own.

use std::collections::BTreeMap;

use crate::base::{Color, Span};

/// A `[[chart]]`, a `[[track]]` or a `[[holding_box]]`.
#[derive(Clone, Debug)]
pub struct OwnAid {
    /// What `part:ID` calls it.
    pub id: String,
    /// Above it.
    pub title: String,
    pub form: AidForm,
    /// Where it is printed, besides wherever Markdown names it.
    pub on: Vec<AidPlace>,
    /// Where it was written.
    pub span: Span,
}

/// Where an aid of the author's is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AidPlace {
    /// In the map's margin.
    Map,
    /// After the other play aids.
    Aids,
    /// At the end of the booklet.
    Booklet,
}

/// The colour of each cell or box that says just this.
pub type Tints = BTreeMap<String, Color>;

/// What an aid holds.
#[derive(Clone, Debug)]
pub enum AidForm {
    /// A table.
    Chart {
        columns: Vec<String>,
        /// A row of one cell is a subheading.
        rows: Vec<Vec<ChartCell>>,
        tints: Tints,
        /// Each code and its meaning.
        key: Vec<(String, String)>,
        notes: Vec<String>,
    },
    /// A row of boxes for a marker.
    Track { boxes: Vec<String>, tints: Tints, note: Option<String> },
    /// Room for counters.
    HoldingBox(Option<Color>),
}

/// One cell of a chart.
#[derive(Clone, Debug, Default)]
pub struct ChartCell {
    pub text: String,
    /// The look of the ground that it shows a hex of.
    pub look: Option<String>,
}
