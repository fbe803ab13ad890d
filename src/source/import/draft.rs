//! A map as another tool has it, in that tool's own columns and rows.

use std::collections::BTreeMap;

use crate::base::{Diagnostic, Grid, Hex, Level, Log, Span, limits};

/// How far from zero a tool's column or row may be, so that no sum of them overflows.
const FARTHEST: i64 = 1_000_000;

/// What was made out of a file.
pub struct MapDraft {
    /// Which hexes touch. Its size is not used.
    pub grid: Grid,
    /// Whether column 0 and row 0 are called 01, and the map should keep the names it has.
    pub keeps_names: bool,
    /// What lies in each hex, lowest first, as indices into `things`.
    pub cells: BTreeMap<Hex, Vec<usize>>,
    pub things: Vec<DraftTile>,
    pub lines: Vec<DraftLine>,
    pub labels: Vec<(Hex, String, Span)>,
    /// The file.
    pub span: Span,
    /// The top left and bottom right of `cells`.
    bounds: Option<(Hex, Hex)>,
}

/// A tile, or a type of hex.
pub struct DraftTile {
    /// What to call it to the author.
    pub name: String,
    /// Whatever the file says of it, most telling first.
    pub clues: Vec<String>,
}

/// A road, a river or the like, through hex centres.
pub struct DraftLine {
    /// What the file says that it is.
    pub kind: String,
    pub name: Option<String>,
    /// A chain of neighbours, which may leave the map.
    pub hexes: Vec<Hex>,
    pub span: Span,
}

impl MapDraft {
    pub fn new(grid: Grid, span: Span) -> Self {
        Self {
            grid,
            keeps_names: false,
            cells: BTreeMap::new(),
            things: Vec::new(),
            lines: Vec::new(),
            labels: Vec::new(),
            span,
            bounds: None,
        }
    }

    /// Lays `things` over what `hex` has. Past a limit, the error lies at `span`.
    pub fn lay(&mut self, hex: Hex, things: impl IntoIterator<Item = usize>, span: &Span) -> Result<(), Diagnostic> {
        let (low, high) = self.bounds.unwrap_or((hex, hex));
        let low = Hex { col: low.col.min(hex.col), row: low.row.min(hex.row) };
        let high = Hex { col: high.col.max(hex.col), row: high.row.max(hex.row) };
        if (high.col - low.col).max(high.row - low.row) as usize >= limits::MAP_SIDE {
            let hint = format!("the limit is {0} columns and {0} rows", limits::MAP_SIDE);
            return Err(Diagnostic::error(span, "this map is too large").with_hint(hint));
        }
        self.bounds = Some((low, high));
        let cell = self.cells.entry(hex).or_default();
        cell.extend(things);
        if cell.len() > limits::MAP_LAYERS {
            return Err(Diagnostic::error(span, "too much lies in one hex")
                .with_hint(format!("the limit is {} layers", limits::MAP_LAYERS)));
        }
        Ok(())
    }

    /// The top left and bottom right of the hexes, if there are any.
    pub fn bounds(&self) -> Option<(Hex, Hex)> {
        self.bounds
    }
}

/// The hex at a tool's column and row, unless that is absurdly far away.
pub fn hex_at(col: i64, row: i64, span: &Span) -> Result<Hex, Diagnostic> {
    if [col, row].iter().any(|number| !(-FARTHEST..=FARTHEST).contains(number)) {
        return Err(Diagnostic::error(span, "this lies too far from the map's origin")
            .with_hint(format!("the limit is {FARTHEST} hexes")));
    }
    Ok(Hex { col: col as i32, row: row as i32 })
}

/// Reports something in the file that the scenario does not have.
pub fn left_out(what: impl AsRef<str>, hint: &str, span: &Span, log: &Log) {
    log.push(Diagnostic::warning(span, format!("not carried over: {}", what.as_ref())).with_hint(hint));
}

/// Reports something that the scenario has in another form.
pub fn changed(message: impl Into<String>, hint: &str, span: &Span, log: &Log) {
    log.push(Diagnostic::error(span, message).with_level(Level::Note).with_hint(hint));
}
