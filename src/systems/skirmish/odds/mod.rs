//! Exact odds: tables whose rows are cases and whose columns are figures from dice procedures.

mod procedure;
mod read;

use serde_json::{Map, Value, json};

pub use read::read;

use crate::check::wording::figure;
use crate::source::Template;

/// A `[study.ID]`, worked out.
#[derive(Clone, Debug)]
pub struct Study {
    pub id: String,
    pub name: String,
    /// What the booklet says of it, in Markdown.
    pub text: Option<Template>,
    /// Under its table.
    pub note: Option<String>,
    /// What its rows differ in. The last is the table's first column, and the others its subheadings.
    pub axes: Vec<StudyAxis>,
    pub columns: Vec<StudyColumn>,
    pub rows: Vec<StudyRow>,
    pub charts: Vec<StudyPlot>,
}

/// One thing that rows differ in: a number that is varied, or the cases.
#[derive(Clone, Debug)]
pub struct StudyAxis {
    /// `case` for the cases.
    pub id: String,
    /// Empty for the cases.
    pub name: String,
    /// Each value, as claims and as the table name it.
    pub points: Vec<(Value, String)>,
}

/// A `[study.ID.figure.ID]`.
#[derive(Clone, Debug)]
pub struct StudyColumn {
    pub id: String,
    /// A figure with no name is for claims and other figures alone.
    pub name: Option<String>,
    /// Its name in a chart.
    pub legend: String,
    /// Whether it is printed as a percentage.
    pub percent: bool,
    pub decimals: usize,
}

/// One row of a study.
#[derive(Clone, Debug)]
pub struct StudyRow {
    /// An index into each axis's points.
    pub place: Vec<usize>,
    /// Each column's figure, and whether it is printed bold.
    pub figures: Vec<(f64, bool)>,
}

/// A chart of some columns along the last axis.
#[derive(Clone, Debug)]
pub struct StudyPlot {
    pub columns: Vec<usize>,
    /// The point of each other axis at which it is drawn.
    pub at: Vec<usize>,
    pub y_title: String,
    pub caption: String,
}

impl Study {
    /// Whether it has a table; a study with no named figure serves claims and notes alone.
    pub fn is_printed(&self) -> bool {
        self.columns.iter().any(|column| column.name.is_some())
    }

    /// Each row, as its place on each axis and its figures.
    pub fn rows_json(&self) -> Value {
        let row = |row: &StudyRow| {
            let place =
                self.axes.iter().zip(&row.place).map(|(axis, &point)| (axis.id.clone(), axis.points[point].0.clone()));
            Value::Object(place.chain(self.figures(row)).collect())
        };
        self.rows.iter().map(row).collect()
    }

    /// What claims see: `rows`, and each row's figures under its place, as in `[0][7].chance`.
    pub fn names(&self) -> Value {
        let mut names = json!({ "rows": self.rows_json() });
        for row in &self.rows {
            let mut slot = &mut names;
            for (axis, &point) in self.axes.iter().zip(&row.place) {
                let key = &axis.points[point].0;
                slot = &mut slot[key.as_str().map_or_else(|| key.to_string(), str::to_owned)];
            }
            self.figures(row).into_iter().for_each(|(id, figure)| slot[id] = figure);
        }
        names
    }

    fn figures(&self, row: &StudyRow) -> Map<String, Value> {
        self.columns.iter().zip(&row.figures).map(|(column, &(value, _))| (column.id.clone(), figure(value))).collect()
    }
}
