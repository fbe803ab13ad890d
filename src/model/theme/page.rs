//! How the booklet and play aids look.

use super::FontFiles;
use crate::base::{Color, Family, Mm};
use crate::source::Entry;

/// The manner of the cover, headings, table heads and ornaments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageManner {
    /// A framed cover, ornamented rules and washed panels.
    Brush,
    /// Solid bands of colour with the type reversed out.
    Band,
    /// Plain rules, hatching, and no filled area.
    Line,
}

/// How the booklet and play aids look.
#[derive(Clone, Debug)]
pub struct PageStyle {
    /// `manner`.
    pub manner: PageManner,
    /// The typeface of running text.
    pub body: Family,
    /// The typeface of titles and section headings.
    pub headings: Family,
    /// The typeface of tables, tracks, captions and charts.
    pub tables: Family,
    /// The size of running text in two columns.
    pub size: Mm,
    /// From baseline to baseline, in ems.
    pub leading: f64,
    /// Whether running text is flush on both sides.
    pub justify: bool,
    /// Titles, headings and heavy rules.
    pub ink: Color,
    /// Numbers, links and ornaments.
    pub accent: Color,
    /// Fine rules.
    pub rule: Color,
    /// Behind asides and subheadings.
    pub panel: Color,
    /// Behind every other row of a table.
    pub stripe: Color,
    /// Behind the head of a table.
    pub head: Color,
    /// Behind the cover.
    pub cover: Color,
    /// Tints a result that the attacker fears.
    pub warning: Color,
    /// Tints a result that the attacker hopes for.
    pub gain: Color,
    /// How strongly a side's colour tints a cell or a box, from 0 for not at all to 0.4.
    pub tint: f64,
    /// For the series of a chart that have no colour of their own; never empty.
    pub series: Vec<Color>,
    /// The theme's own fonts.
    pub fonts: FontFiles,
}

impl PageStyle {
    pub(super) fn read(root: Entry<'_>) -> Option<Self> {
        let manners = [("brush", PageManner::Brush), ("band", PageManner::Band), ("line", PageManner::Line)];
        let manner = root.need("manner").and_then(|entry| entry.choice(&manners));
        let fonts = FontFiles::read(root);
        let (text, colors) = (root.need("type"), root.need("color"));
        let text = |key: &str| text?.need(key);
        let color = |key: &str| colors?.need(key);
        let [body, headings, tables] = ["body", "headings", "tables"].map(|key| text(key)?.choice(&Family::NAMES));
        let size = text("size").and_then(|entry| entry.length(2.8..=5.0));
        let leading = text("leading").and_then(|entry| entry.decimal(1.2..=1.8));
        let justify = text("justify").and_then(Entry::read);
        let [ink, accent, rule, panel, stripe, head, cover, warning, gain] =
            ["ink", "accent", "rule", "panel", "stripe", "head", "cover", "warning", "gain"]
                .map(|key| color(key)?.read());
        let tint = color("tint").and_then(|entry| entry.decimal(0.0..=0.4));
        let series = color("series").and_then(|entry| match entry.read::<Vec<Color>>()? {
            colors if colors.is_empty() => entry.reject("`series` is empty", "list at least one colour"),
            colors => Some(colors),
        });
        Some(Self {
            manner: manner?,
            body: body?,
            headings: headings?,
            tables: tables?,
            size: size?,
            leading: leading?,
            justify: justify?,
            ink: ink?,
            accent: accent?,
            rule: rule?,
            panel: panel?,
            stripe: stripe?,
            head: head?,
            cover: cover?,
            warning: warning?,
            gain: gain?,
            tint: tint?,
            series: series?,
            fonts,
        })
    }
}
