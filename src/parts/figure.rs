//! Pictures in a booklet, a table or a report.

use super::{Card, CounterFace, MapView, Repeated};
use crate::base::{Color, Hex, Span};
use crate::model::Scenario;

/// A picture, drawn by the same code as the part it shows.
#[derive(Clone, Debug)]
pub enum Figure {
    /// Part of the map, or all of it.
    Map(MapView),
    /// Counter faces side by side, wrapping, each over a caption that may be empty.
    Counters(Vec<(CounterFace, String)>),
    /// One face enlarged, with words that point at its fields, as (field, words).
    CounterKey(Box<CounterFace>, Vec<(String, String)>),
    /// Card fronts side by side.
    Cards(Vec<Card>),
    /// One hex showing the terrain, path, edge or site with this look.
    Swatch(String),
    /// A picture in the scenario's folder, and where it was named.
    Art(String, Span),
    /// A chart.
    Chart(Chart),
}

impl MapView {
    /// The map, or an `area` of it, with every unit that starts there.
    pub fn opening(scenario: &Scenario, area: Option<(Hex, Hex)>) -> Self {
        let shown = |hex: &Hex| {
            area.is_none_or(|(a, b)| (a.col..=b.col).contains(&hex.col) && (a.row..=b.row).contains(&hex.row))
        };
        let units = scenario.roster.units.iter().filter(|unit| unit.arrives.is_none());
        let counters = units.filter_map(|unit| Some((unit.hex.filter(shown)?, CounterFace::at_start(scenario, unit))));
        // A scenario's card shows every counter already.
        let repeats = if scenario.listed().is_some() { Repeated::None } else { Repeated::Stacks };
        // The map is printed with the holders that the scenarios share.
        let holders = scenario.objectives.iter().filter(|_| !scenario.is_alone()).map(|it| it.holder).collect();
        Self { area, counters: counters.collect(), repeats, holders, ..Self::default() }
    }

    /// The counters that are shown again under it, hex by hex and bottom first.
    pub fn stacked(&self) -> Vec<&(Hex, CounterFace)> {
        let mut sorted: Vec<_> = self.counters.iter().filter(|_| self.repeats != Repeated::None).collect();
        sorted.sort_by_key(|(hex, _)| *hex);
        sorted
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|stack| stack.len() > 1 || self.repeats == Repeated::All)
            .flatten()
            .copied()
            .collect()
    }
}

/// One set of points in a chart.
#[derive(Clone, Debug, Default)]
pub struct Series {
    /// In the key; empty to leave it out.
    pub name: String,
    /// The theme chooses where this is `None`.
    pub color: Option<Color>,
    /// As (x, y), from left to right.
    pub points: Vec<(f64, f64)>,
    /// A low and a high y for each point of a line, shaded; or empty.
    pub spread: Vec<(f64, f64)>,
}

/// Bars or lines over two axes.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// Bars of this width in x; `None` for lines.
    pub bar_width: Option<f64>,
    /// Whether the series are parts of a whole, whose bars stand one on another and not side by side.
    pub stacked: bool,
    /// Under the x axis.
    pub x_title: String,
    /// Over the y axis.
    pub y_title: String,
    /// Names for x = 0, 1, 2 and so on, in place of numbers; or empty.
    pub categories: Vec<String>,
    /// The data.
    pub series: Vec<Series>,
    /// Upright rules at these x, each with a name: thresholds.
    pub marks: Vec<(f64, String)>,
}
