//! The closed choices of a profile, each under the word that files and flags use for it.

use std::str::FromStr;

use crate::base::suggest;

/// A part of a kit, as `--only` names it: the stem of its file, or the name of its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The map on one sheet.
    Map,
    /// The map across home paper.
    MapTiles,
    /// Counter sheets.
    Counters,
    /// The die that cuts every counter sheet.
    Die,
    /// SVG files for a craft cutter or a laser.
    Cut,
    /// Cards.
    Cards,
    /// The play aids.
    Tables,
    /// The booklet in reading order.
    Rules,
    /// The booklet imposed for stapling.
    RulesBooklet,
    /// The sheet that measures how far a printer's backs drift.
    Calibration,
    /// Everything for a home printer.
    Kit,
    /// The components, for a printer's quote.
    Specification,
    /// A picture of each part.
    Preview,
    /// The wraps of a box, or the cover of a folio or a zip bag.
    Box,
}

impl Part {
    pub(crate) const WORDS: [(&str, Self); 14] = [
        ("map", Self::Map),
        ("map-tiles", Self::MapTiles),
        ("counters", Self::Counters),
        ("die", Self::Die),
        ("cut", Self::Cut),
        ("cards", Self::Cards),
        ("tables", Self::Tables),
        ("rules", Self::Rules),
        ("rules-booklet", Self::RulesBooklet),
        ("calibration", Self::Calibration),
        ("kit", Self::Kit),
        ("specification", Self::Specification),
        ("preview", Self::Preview),
        ("box", Self::Box),
    ];

    /// The word for it.
    pub fn name(self) -> &'static str {
        word(&Self::WORDS, self)
    }
}

impl FromStr for Part {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        meaning(&Self::WORDS, text)
    }
}

/// How the back of a counter or card gets behind its front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backs {
    /// The sheet is turned over its long edge.
    LongEdge,
    /// The sheet is turned over its short edge.
    ShortEdge,
    /// Backs stand beside fronts, and the sheet is folded.
    Fold,
    /// Backs have a sheet of their own, as label paper needs.
    Separate,
}

impl Backs {
    pub(crate) const WORDS: [(&str, Self); 4] = [
        ("long-edge", Self::LongEdge),
        ("short-edge", Self::ShortEdge),
        ("fold", Self::Fold),
        ("separate", Self::Separate),
    ];

    /// The word for it.
    pub fn name(self) -> &'static str {
        word(&Self::WORDS, self)
    }
}

impl FromStr for Backs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        meaning(&Self::WORDS, text)
    }
}

/// What kind of files a profile makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// RGB PDFs on sheets of paper.
    Home,
    /// PDF/X with bleed.
    Press,
    /// PNGs with bleed.
    Images,
}

impl Output {
    pub const WORDS: [(&str, Self); 3] = [("home", Self::Home), ("press", Self::Press), ("images", Self::Images)];

    /// Whether `part` can be made as this kind of file.
    pub fn makes(self, part: Part) -> bool {
        match part {
            Part::MapTiles | Part::RulesBooklet | Part::Calibration | Part::Kit => self == Self::Home,
            Part::Die => self != Self::Home,
            _ => true,
        }
    }
}

/// The order of a deck's pages at a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardOrder {
    FrontBack,
    BackFront,
    /// Every front, then the one back.
    BackLast,
}

impl CardOrder {
    pub const WORDS: [(&str, Self); 3] =
        [("front-back", Self::FrontBack), ("back-front", Self::BackFront), ("back-last", Self::BackLast)];
}

/// A PDF/X standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    X1a,
    X4,
}

impl Standard {
    pub const WORDS: [(&str, Self); 2] = [("pdf/x-1a", Self::X1a), ("pdf/x-4", Self::X4)];

    /// The value of a file's version key.
    pub fn title(self) -> &'static str {
        match self {
            Self::X1a => "PDF/X-1a:2003",
            Self::X4 => "PDF/X-4",
        }
    }
}

fn word<T: PartialEq>(words: &[(&'static str, T)], value: T) -> &'static str {
    words.iter().find(|(_, known)| *known == value).map_or("", |(word, _)| word)
}

fn meaning<T: Copy>(words: &[(&str, T)], text: &str) -> Result<T, String> {
    let found = words.iter().find(|(word, _)| *word == text.trim()).map(|&(_, value)| value);
    found.ok_or_else(|| suggest(text, words.iter().map(|(word, _)| word)))
}
