//! What a map has besides terrain: paths, edges, sites, labels and zones.

use super::walk::{self, Hand};
use crate::base::{Hex, Hexside, Mm, limits};
use crate::model::{Board, Edge, Kind, Label, LabelStyle, Path, Scenario, Site, TintedZone};
use crate::source::{Entry, TemplateContext};

/// The keys of `[map]` that are read here.
pub const KEYS: [&str; 4] = ["path", "edge", "site", "label"];

/// Adds the features of `map` to a board that has its grid.
pub fn read(map: Entry<'_>, board: &mut Board) {
    let [paths, edges, sites, labels] = KEYS.map(|key| map.list_up_to(key, limits::MAP_FEATURES));
    let mut steps = 0;
    board.paths = paths.into_iter().filter_map(|table| path(table, board, &mut steps)).collect();
    board.edges = edges.into_iter().filter_map(|table| edge(table, board, &mut steps)).flatten().collect();
    board.sites = sites.into_iter().filter_map(|table| site(table, board)).flatten().collect();
    if board.sites.len() > limits::MAP_FEATURES {
        map.error(format!("the map has {} sites", board.sites.len()), format!("the limit is {}", limits::MAP_FEATURES));
    }
    board.labels = labels.into_iter().filter_map(|table| label(table, board)).collect();
}

/// The `[[map.zone]]`s, which are read after the sides that they name.
pub fn zones(root: Entry<'_>, scenario: &Scenario) -> Vec<TintedZone> {
    let tables = root.get("map").map(|map| map.list_up_to("zone", limits::ZONES)).unwrap_or_default();
    scenario.board.iter().flat_map(|board| tables.iter().filter_map(|&table| zone(table, board, scenario))).collect()
}

fn zone(table: Entry<'_>, board: &Board, scenario: &Scenario) -> Option<TintedZone> {
    let (name, color) = (table.optional::<String>("name"), table.get("color").map(Entry::read));
    let side = table.get("side").map(|side| Some(scenario.side(scenario.read_side(side)?)));
    let listed = table.get("hexes").map(|hexes| board.read_hexes(hexes));
    let block = table.get("corners").map(|corners| match board.read_hexes(corners)?[..] {
        [a, b] => {
            let (cols, rows) = (a.col.min(b.col)..=a.col.max(b.col), a.row.min(b.row)..=a.row.max(b.row));
            let hexes = cols.flat_map(|col| rows.clone().map(move |row| Hex { col, row }));
            Some(hexes.filter(|&hex| board.terrain(hex).is_some()).collect::<Vec<_>>())
        }
        _ => corners.reject("`corners` must be two hexes", "name opposite corners, as in [\"0101\", \"0312\"]"),
    });
    if listed.is_none() && block.is_none() {
        return table.reject("this zone lies nowhere", "give its `corners`, its `hexes`, or both");
    }
    let (name, color) = match (side, name, color) {
        (Some(side), name, color) => {
            let (side, words) = (side?, &scenario.words);
            let usual = || words.fill("map.zone", &TemplateContext::default().with("side", side.name.as_str()));
            (name.unwrap_or_else(usual), color.unwrap_or(Some(side.color))?)
        }
        (None, Some(name), Some(color)) => (name, color?),
        _ => return table.reject("this zone is nobody's", "give it a `side`, or a `name` and a `color`"),
    };
    let hexes: Option<Vec<Vec<Hex>>> = listed.into_iter().chain(block).collect();
    Some(TintedZone { name, color, hexes: hexes?.into_iter().flatten().collect() })
}

fn kind(table: Entry<'_>, kinds: &[Kind]) -> Option<usize> {
    table.need("kind")?.position(&format!("kind of {}", table.key()), kinds.iter().map(|kind| kind.id.as_str()))
}

/// Adds `hexes` to `steps`, the count over all paths and edges. The first to pass the limit is told so.
fn spend(hexes: usize, steps: &mut usize, entry: Entry<'_>) -> Option<()> {
    if *steps <= limits::MAP_STEPS && *steps + hexes > limits::MAP_STEPS {
        entry.error(
            "the map's paths and edges are too long",
            format!("the limit is {} hexes in all", limits::MAP_STEPS),
        );
    }
    *steps += hexes;
    (*steps <= limits::MAP_STEPS).then_some(())
}

/// The listed hexes joined by straight lines.
fn chain(entry: Entry<'_>, board: &Board, steps: &mut usize) -> Option<Vec<Hex>> {
    let (grid, stops) = (&board.grid, board.read_hexes(entry)?);
    spend(1 + stops.windows(2).map(|pair| grid.distance(pair[0], pair[1]) as usize).sum::<usize>(), steps, entry)?;
    let mut hexes = vec![stops[0]];
    hexes.extend(stops.windows(2).flat_map(|pair| grid.line(pair[0], pair[1]).into_iter().skip(1)));
    if let Some(&hole) = hexes.iter().find(|&&hex| board.terrain(hex).is_none()) {
        return entry
            .reject(format!("this line leaves the map at `{}`", grid.name(hole)), "list more hexes, to lead it round");
    }
    if hexes.len() < 2 {
        return entry.reject("a line needs two hexes", "list where it starts, where it bends and where it ends");
    }
    Some(hexes)
}

fn path(table: Entry<'_>, board: &Board, steps: &mut usize) -> Option<Path> {
    let (kind, name) = (kind(table, &board.path_kinds), table.optional("name"));
    let hexes = chain(table.need("hexes")?, board, steps)?;
    Some(Path { kind: kind?, name, hexes, span: table.span().clone() })
}

fn edge(table: Entry<'_>, board: &Board, steps: &mut usize) -> Option<Vec<Edge>> {
    let (kind, name): (_, Option<String>) = (kind(table, &board.edge_kinds), table.optional("name"));
    let forms = "give `hexes` and `on` to walk a bank, or `between` for single hexsides";
    let runs = match (table.get("hexes"), table.get("on"), table.get("between")) {
        (Some(hexes), _, None) => {
            let hand = table.need("on").and_then(|on| on.choice(&[("left", Hand::Left), ("right", Hand::Right)]));
            let bank = chain(hexes, board, steps)?;
            match walk::hexsides(board, &bank, hand?) {
                Ok(sides) => vec![(sides, bank)],
                Err(hex) => {
                    return hexes.reject(
                        format!("this walk turns back on itself at `{}`", board.grid.name(hex)),
                        "walk one bank from end to end",
                    );
                }
            }
        }
        (None, None, Some(between)) => {
            let items = between.items();
            let pairs = if items.first().is_some_and(|item| item.is_list()) { items } else { vec![between] };
            spend(pairs.len(), steps, between)?;
            let sides: Vec<Option<Hexside>> = pairs.into_iter().map(|pair| hexside(pair, board)).collect();
            let sides: Vec<Hexside> = sides.into_iter().collect::<Option<_>>()?;
            let runs = sides.chunk_by(|&a, &b| walk::meet(&board.grid, a, b));
            runs.map(|run| (run.to_vec(), run.iter().map(|side| side.hex).collect())).collect()
        }
        (None, _, None) if table.is_table() => return table.reject("this edge lies nowhere", forms),
        (_, _, between) => return between?.reject("`between` cannot go with `hexes` or `on`", forms),
    };
    let kind = kind?;
    let edge = |(sides, mut bank): (Vec<Hexside>, Vec<Hex>)| {
        bank.dedup();
        if bank.len() > 1 && bank.first() == bank.last() {
            bank.pop();
        }
        Edge { kind, name: name.clone(), sides, bank, span: table.span().clone() }
    };
    Some(runs.into_iter().map(edge).collect())
}

fn hexside(pair: Entry<'_>, board: &Board) -> Option<Hexside> {
    let [hex, other] = board.read_hexes(pair)?[..] else {
        return pair.reject("a hexside lies between two hexes", "list two neighbours, or a list of such pairs");
    };
    let grid = &board.grid;
    grid.direction(hex, other).map(|dir| Hexside { hex, dir }).or_else(|| {
        let around = crate::base::Dir::ALL.into_iter().map(|dir| grid.neighbour(hex, dir));
        let names: Vec<String> = around.filter(|&hex| board.terrain(hex).is_some()).map(|hex| grid.name(hex)).collect();
        let (name, other) = (grid.name(hex), grid.name(other));
        pair.reject(
            format!("`{name}` and `{other}` are not neighbours"),
            format!("`{name}` touches `{}`", names.join("`, `")),
        )
    })
}

fn site(table: Entry<'_>, board: &Board) -> Option<Vec<Site>> {
    let kind = kind(table, &board.site_kinds);
    let hexes = match (table.get("hex"), table.get("hexes")) {
        (Some(_), Some(hexes)) => return hexes.reject("`hexes` cannot go with `hex`", "keep one of them"),
        (_, Some(hexes)) => board.read_hexes(hexes)?,
        (_, None) => vec![board.read_hex(table.need("hex")?)?],
    };
    let kind = kind?;
    Some(hexes.into_iter().map(|hex| Site { kind, hex }).collect())
}

fn label(table: Entry<'_>, board: &Board) -> Option<Label> {
    let styles = [
        ("place", LabelStyle::Place),
        ("major", LabelStyle::Major),
        ("water", LabelStyle::Water),
        ("region", LabelStyle::Region),
    ];
    let (text, hex) = (table.required("text"), table.need("hex").and_then(|hex| board.read_hex(hex)));
    Some(Label {
        native: table.optional("native"),
        style: table.get("style").and_then(|style| style.choice(&styles)).unwrap_or_default(),
        offset: table.get("offset").and_then(offset),
        angle: table.get("angle").and_then(|angle| angle.decimal(-360.0..=360.0)),
        size: table.get("size").and_then(|size| size.length(1.0..=60.0)),
        hidden: table.optional("hidden").unwrap_or(false),
        span: table.span().clone(),
        text: text?,
        hex: hex?,
    })
}

fn offset(entry: Entry<'_>) -> Option<(Mm, Mm)> {
    let [right, down] = entry.items()[..] else {
        return entry
            .reject("`offset` must be two lengths", "write how far right and how far down, as in [\"3mm\", \"-5mm\"]");
    };
    right.length(-500.0..=500.0).zip(down.length(-500.0..=500.0))
}
