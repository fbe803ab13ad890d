//! Print profiles: what a printer or a vendor wants, as data in `templates/profiles`.

mod choices;
mod paper;
mod read;

use kurbo::{Size, Vec2};

pub use choices::{Backs, CardOrder, Output, Part, Standard};
pub use paper::Paper;

use crate::base::Mm;

/// How a kit is to be printed. `templates/profiles/home.toml` explains each key.
#[derive(Clone, Debug)]
pub struct Profile {
    pub name: String,
    pub output: Output,
    /// What a build writes unless it is told otherwise.
    pub parts: Vec<Part>,
    pub paper: Paper,
    /// The booklet's pages, where they are not of that paper.
    pub booklet: Option<Paper>,
    /// Whether a binder wants the booklet's cover as a file of its own, and no bleed at the gutter of its pages.
    pub cover_apart: bool,
    pub margin: Mm,
    pub bleed: Mm,
    /// How far text stays from the cut edge of a page, a card or the map.
    pub safe: Mm,
    /// Whether press pages carry crop and fold marks.
    pub marks: bool,
    pub backs: Backs,
    /// Right and down, looking at the back.
    pub back_offset: Vec2,
    pub dpi: u32,
    pub map: MapPrint,
    pub counters: CounterPrint,
    pub card_order: CardOrder,
    /// What the sides of a vendor's cards are multiples of; zero for any size.
    pub card_step: Mm,
    pub press: PressPrint,
    pub preflight: Tolerances,
    pub stock: Stock,
}

/// `[stock]`: the paper or board of each component, in a printer's words; empty where the vendor chooses.
#[derive(Clone, Debug)]
pub struct Stock {
    pub map: String,
    pub counters: String,
    pub cards: String,
    pub aids: String,
    pub rules: String,
    /// The paper that wraps a box.
    pub wrap: String,
    /// A folio, or the sheets in a bag.
    pub cover: String,
}

/// `[map]`.
#[derive(Clone, Debug)]
pub struct MapPrint {
    /// Of the whole map; `None` for a page that just holds it.
    pub paper: Option<Paper>,
    /// Between tiles.
    pub overlap: Mm,
    pub bleed: Mm,
    /// The largest panel that a press map folds to.
    pub panel: Option<Paper>,
}

/// `[counters]`.
#[derive(Clone, Debug)]
pub struct CounterPrint {
    pub safe: Mm,
    /// The only sizes that the vendor cuts, smallest first; empty for any.
    pub sizes: Vec<Mm>,
    /// Whether every sheet has the same places, for one die.
    pub die: bool,
    /// `None` for the profile's paper.
    pub sheet: Option<Paper>,
    /// Whether a die's sheet is halved while it holds every counter, and then filled up with blank ones.
    pub fill: bool,
    /// The most squares that abut in a die.
    pub strip: usize,
    /// The gaps in a cut file that hold a piece in its sheet.
    pub nick: Mm,
}

/// `[press]`.
#[derive(Clone, Debug)]
pub struct PressPrint {
    pub standard: Standard,
    /// A file in `templates/icc`.
    pub icc: String,
    /// The registered name of the printing condition that `icc` describes.
    pub condition: String,
    /// The condition that the vendor asks for, where `icc` is only a stand-in.
    pub wants: Option<String>,
    /// The most ink at any point, in per cent over all four plates.
    pub ink_limit: u32,
    /// Whether black text overprints.
    pub overprint: bool,
    pub outlines: bool,
    pub die_color: String,
}

/// `[preflight]`: the least that passes.
#[derive(Clone, Debug)]
pub struct Tolerances {
    pub type_size: Mm,
    pub line_width: Mm,
    pub image_dpi: u32,
    pub fold_clearance: Mm,
}

impl Profile {
    /// The profile of a build that names none, which lies under every other.
    pub const DEFAULT: &str = "home";
    /// The furthest that backs may be moved, either way.
    pub const OFFSETS: std::ops::RangeInclusive<f64> = -10.0..=10.0;

    /// The size at which a card of `size` is made: the vendor's, if that is within a millimetre each way.
    pub fn card_size(&self, size: Size) -> Size {
        let step = self.card_step.0.max(f64::EPSILON);
        let made = (size / step).round() * step;
        if self.card_step.0 > 0.0 && (made.width - size.width).abs().max((made.height - size.height).abs()) <= 1.0 {
            made
        } else {
            size
        }
    }
}

impl CounterPrint {
    /// The size at which a counter of `size` is made: the vendor's nearest that leaves most of the room for art.
    pub fn size_for(&self, size: Mm) -> Mm {
        /// The least of a counter's width that a move must leave inside the safe zone.
        const ART: f64 = 0.65;
        let roomy = self.sizes.iter().filter(|made| made.0 - 2.0 * self.safe.0 >= ART * size.0);
        let nearest = roomy.min_by(|a, b| (a.0 - size.0).abs().total_cmp(&(b.0 - size.0).abs()));
        nearest.or(self.sizes.last()).copied().unwrap_or(size)
    }
}

#[cfg(test)]
impl Profile {
    /// A built-in profile.
    pub fn sample(name: &str) -> Self {
        Self::load(name, &crate::source::Sources::bare()).unwrap()
    }
}
