//! The `[map]`: its grid and legend, and the kinds of ground.

use std::collections::BTreeMap;

use super::features;
use super::ids::placed;
use crate::base::{Diagnostic, Grid, Mm, Numbering, Orientation, Span, Stagger, limits, suggest};
use crate::model::{Board, Kind, Paper};
use crate::source::{Entry, FromEntry, Sources};

/// The width of a hex where the scenario gives none.
const HEX_SIZE: Mm = Mm(19.0);
/// What the legend calls a hole in the map's outline.
const HOLE: &str = "none";

/// Each `[KEY.ID]` table. `look` is the key with which one borrows another's drawing.
pub fn kinds(root: Entry<'_>, key: &str, look: &str) -> Vec<Kind> {
    let read = |table: Entry<'_>| {
        let id = table.key().to_owned();
        let mut letters = id.chars().map(|c| if c == '-' || c == '_' { ' ' } else { c });
        let plain_name = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Kind {
            name: table.optional("name").unwrap_or(plain_name),
            look: table.optional(look).unwrap_or_else(|| id.clone()),
            water: key == "terrain" && table.optional("water").unwrap_or(false),
            span: Some(table.get(look).unwrap_or(table).span().clone()),
            id,
        }
    };
    let tables = root.entries_up_to(key, limits::ITEMS);
    let mut folded = BTreeMap::new();
    for table in &tables {
        let first = *folded.entry(table.key().to_lowercase()).or_insert(table.key());
        if first != table.key() {
            let message = format!("this adds the {key} `{}`, and leaves `{first}` as it is", table.key());
            root.log().push(Diagnostic::warning(table.span(), message).with_hint(format!("did you mean `{first}`?")));
        }
    }
    tables.into_iter().map(read).collect()
}

/// The map, if there is one and its grid can be made out.
pub fn board(root: Entry<'_>, sources: &Sources) -> Option<Board> {
    let mut board = Board {
        terrains: kinds(root, "terrain", "look"),
        path_kinds: kinds(root, "path", "look"),
        edge_kinds: kinds(root, "edge", "look"),
        site_kinds: kinds(root, "site", "look"),
        ..Board::default()
    };
    let map = root.get("map")?;
    board.hex = map.get("hex").and_then(|hex| hex.length(5.0..=150.0)).unwrap_or(HEX_SIZE);
    board.scale = map.optional("scale");
    board.painting = placed(map, "painting").filter(|(path, span)| map.log().keep(sources.bytes(path, span)).is_some());
    let shown = |entry: Entry<'_>| Some((entry.read()?, entry.span().clone()));
    board.shown = map.list_up_to("show", limits::OWN_AIDS).into_iter().filter_map(shown).collect();
    board.sheet = sheet(map);
    let orientations = [("flat", Orientation::Flat), ("pointy", Orientation::Pointy)];
    let staggers = [("even", Stagger::Even), ("odd", Stagger::Odd)];
    board.grid = Grid {
        orientation: map.get("orientation").and_then(|entry| entry.choice(&orientations)).unwrap_or_default(),
        stagger: map.get("stagger").and_then(|entry| entry.choice(&staggers)).unwrap_or_default(),
        ..Grid::default()
    };
    let numbering = map.get("numbering").map_or_else(|| Some(Numbering::default()), Entry::read);
    let legend = map.need("legend").and_then(|entry| legend(entry, &board.terrains));
    let filled = map.need("grid").and_then(|grid| fill(&mut board, grid, legend.as_ref()));
    let (Some(numbering), Some(())) = (numbering, filled) else {
        // With no grid, or no names for it, nothing can be said of a hex.
        features::KEYS.into_iter().for_each(|key| drop(map.list(key)));
        return None;
    };
    board.grid.numbering = numbering;
    features::read(map, &mut board);
    Some(board)
}

/// `sheet` and `sheets`.
fn sheet(map: Entry<'_>) -> Option<(Paper, usize, Span)> {
    match (map.get("sheet"), map.get("sheets")) {
        (Some(paper), count) => {
            let count = count.map_or(Some(1), |count| count.within(1..=limits::MAP_SHEETS));
            Some((paper.parse("a paper")?, count?, paper.span().clone()))
        }
        (None, count) => count?.reject("`sheets` needs a size", "add `sheet = \"22x34in\"`, or another paper"),
    }
}

/// The terrain of each character; `None` for a hole.
type Legend = BTreeMap<char, Option<usize>>;

fn legend(table: Entry<'_>, terrains: &[Kind]) -> Option<Legend> {
    let mut legend = Legend::new();
    let mut whole = table.is_table();
    for entry in table.entries() {
        let ids = terrains.iter().map(|kind| kind.id.as_str()).chain([HOLE]);
        let terrain = entry.position("terrain", ids).unwrap_or_else(|| stand_in(terrains));
        match entry.key().parse::<char>() {
            Ok(mark) if !mark.is_whitespace() => {
                legend.insert(mark, (terrain < terrains.len()).then_some(terrain));
            }
            _ => {
                whole = false;
                entry.error(format!("`{}` cannot stand for a hex", entry.key()), "use one character, and not a space");
            }
        }
    }
    whole.then_some(legend)
}

/// Dry land to put in place of a faulty hex, so that what stands there raises no second error.
fn stand_in(terrains: &[Kind]) -> usize {
    terrains.iter().position(|kind| !kind.water).unwrap_or(0)
}

/// Sets the board's size and cells from the text of `grid`.
fn fill(board: &mut Board, grid: Entry<'_>, legend: Option<&Legend>) -> Option<()> {
    let text = grid.text()?;
    let rows = marks(text);
    let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
    if widest == 0 {
        return grid.reject("the grid is empty", "write one line for each row, with one character for each hex");
    }
    if widest.max(rows.len()) > limits::MAP_SIDE {
        let hint = format!("the limit is {0} columns and {0} rows", limits::MAP_SIDE);
        return grid.reject(format!("the grid has {widest} columns and {} rows", rows.len()), hint);
    }
    let error = |range, message: String, hint: String| {
        grid.log().push(Diagnostic::error(&grid.span().inner(text, range), message).with_hint(hint));
    };
    let alike = |width: usize| rows.iter().filter(|row| row.len() == width).count();
    let usual = rows.iter().rev().map(Vec::len).max_by_key(|&width| alike(width))?;
    let mut unknown = Vec::new();
    for (row, number) in rows.iter().zip(1..) {
        if let ([(start, _), ..], [.., (end, last)], true) = (&row[..], &row[..], row.len() != usual) {
            let message = format!("row {number} of the grid has {} hexes, but the others have {usual}", row.len());
            error(
                *start..end + last.len_utf8(),
                message,
                format!("make every row as long; a mark whose legend is \"{HOLE}\" leaves a hole"),
            );
        }
        for column in 0..widest {
            let known = row.get(column).zip(legend).and_then(|(&(at, mark), legend)| {
                if !legend.contains_key(&mark) && unknown.len() < limits::ITEMS && !unknown.contains(&mark) {
                    unknown.push(mark);
                    let others = suggest("", legend.keys().map(char::to_string));
                    error(
                        at..at + mark.len_utf8(),
                        format!("`{mark}` is not in the legend"),
                        format!("add it to `legend`, or {others}"),
                    );
                }
                legend.get(&mark).copied()
            });
            board.cells.push(known.unwrap_or(Some(stand_in(&board.terrains))));
        }
    }
    if board.cells.iter().all(Option::is_none) {
        return grid.reject("the grid has only holes", "give at least one hex a terrain");
    }
    (board.grid.cols, board.grid.rows) = (widest as i32, rows.len() as i32);
    (!board.terrains.is_empty()).then_some(())
}

/// Each row's characters with their places in `text`, without spaces and blank lines.
fn marks(text: &str) -> Vec<Vec<(usize, char)>> {
    let mut rows = vec![Vec::new()];
    for (at, mark) in text.char_indices() {
        match rows.last_mut() {
            Some(row) if !mark.is_whitespace() => row.push((at, mark)),
            Some(row) if mark == '\n' && !row.is_empty() => rows.push(Vec::new()),
            _ => {}
        }
    }
    rows.retain(|row| !row.is_empty());
    rows
}

impl FromEntry for Numbering {
    fn from_entry(entry: Entry<'_>) -> Option<Self> {
        let first = |entry: Entry<'_>| entry.parse::<Self>("a numbering");
        if !entry.is_table() {
            return first(entry);
        }
        let corners = [
            ("top-left", (false, false)),
            ("top-right", (true, false)),
            ("bottom-left", (false, true)),
            ("bottom-right", (true, true)),
        ];
        let corner = entry.get("from").map_or(Some((false, false)), |from| from.choice(&corners));
        let row_first = entry.get("row_first").map_or(Some(false), Entry::read);
        let letterings = [("spreadsheet", false), ("doubled", true)];
        let doubled = entry.get("letters").map_or(Some(false), |letters| letters.choice(&letterings));
        let oblique = entry.get("oblique").map_or(Some(false), Entry::read);
        let first = entry.get("first").map_or_else(|| Some(Self::default()), first)?;
        let ((from_right, from_bottom), row_first) = (corner?, row_first?);
        if doubled? && !(first.lettered && first.origin.0 <= 27) {
            return entry.reject("doubled letters need a first hex from A to AA", "add `first = \"A1\"`");
        }
        let origin = if row_first { (first.origin.1, first.origin.0) } else { first.origin };
        Some(Self { origin, row_first, from_right, from_bottom, doubled: doubled?, oblique: oblique?, ..first })
    }
}
