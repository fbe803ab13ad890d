//! The map: its hexes, and what runs through and between them.

use std::collections::BTreeSet;

use crate::base::{Color, Diagnostic, Grid, Hex, Hexside, Mm, Span};
use crate::source::Entry;

/// A kind of terrain, path, edge or site, from `[terrain.ID]`, `[path.ID]`, `[edge.ID]` or `[site.ID]`.
#[derive(Clone, Debug, Default)]
pub struct Kind {
    /// What the scenario calls it.
    pub id: String,
    /// What the kit calls it.
    pub name: String,
    /// Which of the theme's looks draws it; its id unless it borrows another's.
    pub look: String,
    /// Terrain in which no unit may stand.
    pub water: bool,
    /// Where its look was chosen.
    pub span: Option<Span>,
}

/// A `[[map.path]]`: something that runs through hex centres, such as a road.
#[derive(Clone, Debug)]
pub struct Path {
    /// An index into [`Board::path_kinds`].
    pub kind: usize,
    /// Printed along it.
    pub name: Option<String>,
    /// A chain of neighbours; a river of whole hexes runs downstream.
    pub hexes: Vec<Hex>,
    /// Where it was written.
    pub span: Span,
}

/// A `[[map.edge]]`: something that runs along hexsides, such as a river, or crosses one, such as a bridge.
#[derive(Clone, Debug)]
pub struct Edge {
    /// An index into [`Board::edge_kinds`].
    pub kind: usize,
    /// Printed along it.
    pub name: Option<String>,
    /// End to end in the order walked (downstream for water), each seen from the bank that was
    /// walked. A palisade shelters that bank and faces away from it.
    pub sides: Vec<Hexside>,
    /// The hexes of the bank that was walked.
    pub bank: Vec<Hex>,
    /// Where it was written.
    pub span: Span,
}

/// A `[[map.site]]`: a landmark drawn over a hex's terrain, such as a battery, a shrine or stakes.
#[derive(Clone, Debug)]
pub struct Site {
    /// An index into [`Board::site_kinds`].
    pub kind: usize,
    /// Where it stands.
    pub hex: Hex,
}

/// A `[[map.zone]]`: hexes under a tint, such as those in which a side sets up.
#[derive(Clone, Debug)]
pub struct TintedZone {
    /// What the key calls it.
    pub name: String,
    /// Its own colour, or its side's.
    pub color: Color,
    /// Its hexes.
    pub hexes: BTreeSet<Hex>,
}

/// How a label is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LabelStyle {
    /// A village or landmark.
    #[default]
    Place,
    /// A city or other large place.
    Major,
    /// A lake or river.
    Water,
    /// A stretch of country, or where a road leads.
    Region,
}

/// A `[[map.label]]`. One with the text of an objective, path or edge replaces that name's own label.
#[derive(Clone, Debug)]
pub struct Label {
    /// The name.
    pub text: String,
    /// The name in a second script, set under it.
    pub native: Option<String>,
    /// The hex it names.
    pub hex: Hex,
    /// How it is set.
    pub style: LabelStyle,
    /// Pins its centre this far right of and below the hex's centre.
    pub offset: Option<(Mm, Mm)>,
    /// Degrees clockwise.
    pub angle: Option<f64>,
    /// The size of its type.
    pub size: Option<Mm>,
    /// Prints nothing, to suppress a name.
    pub hidden: bool,
    /// Where it was written.
    pub span: Span,
}

/// The `[map]`.
#[derive(Clone, Debug, Default)]
pub struct Board {
    /// Its shape and numbering.
    pub grid: Grid,
    /// Flat side to flat side.
    pub hex: Mm,
    /// The ground that one hex stands for, as written.
    pub scale: Option<String>,
    /// An index into `terrains` for each hex, by [`Grid::index`]; `None` outside an irregular outline.
    pub cells: Vec<Option<usize>>,
    /// The hexes from which a side draws supply, which its rules fill in.
    pub supply: Vec<(super::SideId, Hex)>,
    /// Every terrain defined, used or not.
    pub terrains: Vec<Kind>,
    /// Every kind of path defined.
    pub path_kinds: Vec<Kind>,
    /// Every kind of edge defined.
    pub edge_kinds: Vec<Kind>,
    /// Every kind of site defined.
    pub site_kinds: Vec<Kind>,
    /// In the order written.
    pub paths: Vec<Path>,
    /// In the order written.
    pub edges: Vec<Edge>,
    /// In the order written.
    pub sites: Vec<Site>,
    /// In the order written.
    pub labels: Vec<Label>,
    /// In the order written.
    pub zones: Vec<TintedZone>,
    /// `show`: the rule system's parts that the author wants in the margin, and where each was named.
    pub shown: Vec<(String, Span)>,
    /// The paper that the map and its margin are to fill, how many sheets of it, and where that was said.
    pub sheet: Option<(super::Paper, usize, Span)>,
    /// The author's own picture of the ground, to stand under the grid, and where it was named.
    pub painting: Option<(String, Span)>,
}

impl Board {
    /// A hex's terrain; `None` off the map.
    pub fn terrain(&self, hex: Hex) -> Option<&Kind> {
        Some(&self.terrains[self.cells[self.grid.index(hex)?]?])
    }

    /// Reads the name of a hex on this map.
    pub fn read_hex(&self, entry: Entry<'_>) -> Option<Hex> {
        if !entry.is_text() {
            let example = self.grid.name(Hex::default());
            return entry.reject("a hex's name must be text", format!("put it in quotes, as in \"{example}\""));
        }
        entry.log().keep(self.find_hex(entry.text()?, entry.span()))
    }

    /// Reads a list of hexes on this map.
    pub fn read_hexes(&self, entry: Entry<'_>) -> Option<Vec<Hex>> {
        let hexes: Vec<Option<Hex>> = entry.items().into_iter().map(|item| self.read_hex(item)).collect();
        if hexes.is_empty() {
            return entry.reject(format!("`{}` is empty", entry.key()), "list at least one hex");
        }
        hexes.into_iter().collect()
    }

    /// The hex of this map that is called `name`, which was written at `span`.
    pub fn find_hex(&self, name: &str, span: &Span) -> Result<Hex, Diagnostic> {
        let grid = &self.grid;
        let (message, hint) = match grid.parse(name.trim()) {
            Some(hex) if self.terrain(hex).is_some() => return Ok(hex),
            Some(hex) if grid.index(hex).is_some() => (
                format!("hex `{name}` is off the map"),
                Some("the grid has a hole there; choose another hex".to_owned()),
            ),
            Some(_) => (format!("hex `{name}` is off the map"), None),
            None => (format!("`{name}` is not the name of a hex"), None),
        };
        Err(Diagnostic::error(span, message).with_hint(hint.unwrap_or_else(|| {
            let [first, last] =
                [Hex::default(), Hex { col: grid.cols - 1, row: grid.rows - 1 }].map(|hex| grid.name(hex));
            format!("this map runs from `{first}` at the top left to `{last}` at the bottom right")
        })))
    }
}
