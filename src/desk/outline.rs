//! What the editor's forms show of a scenario, and what they offer.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::edit::{FEATURES, columns};
use super::edition::Edition;
use crate::base::{Diagnostic, Hex, Log};
use crate::draw::map::swatch;
use crate::export::png::{self, Raster};
use crate::kit::{Catalogue, Project};
use crate::model::{Backs, Board, Kind, Paper, Unit};
use crate::source::{Entry, Sources};

/// The keys that the forms show as they were written.
const SETTINGS: [&str; 12] = [
    "title",
    "subtitle",
    "author",
    "theme",
    "notes",
    "turns.count",
    "counters.size",
    "counters.symbols",
    "counters.shape",
    "map.hex",
    "map.painting",
    "victory.line",
];

/// What can be chosen before any scenario is open.
pub fn catalogue() -> Value {
    let built_in = Catalogue::built_in();
    let mut catalogue = json!(built_in);
    catalogue["playable"] = built_in.scenarios.iter().filter(|it| it.is_played).map(|it| it.name.as_str()).collect();
    catalogue["papers"] = json!(Paper::names().collect::<Vec<_>>());
    catalogue["backs"] = json!(Backs::WORDS.map(|(word, _)| word));
    catalogue
}

/// The scenario's facts. Its unit table's columns are given even if it does not load, since they may be why.
pub fn outline(sources: &Sources, edition: Option<&Edition>) -> Value {
    let (mut sources, log) = (sources.clone(), Log::default());
    let tree = sources.document(&[], &log);
    let Some(root) = tree.as_ref().map(|tree| tree.root(&log)) else { return json!({}) };
    let setting = |path: &'static str| Some((path, path.split('.').try_fold(root, Entry::get)?.shown()?));
    let settings: BTreeMap<&str, String> = SETTINGS.into_iter().filter_map(setting).collect();
    let game = edition.map(|edition| game(edition, root));
    json!({ "settings": settings, "sheet": columns::describe(root, &sources), "game": game })
}

fn game(edition: &Edition, root: Entry<'_>) -> Value {
    let (scenario, theme) = (edition.project.printed(), &edition.project.theme);
    let side = |id: Option<crate::model::SideId>| id.map(|id| &scenario.side(id).id);
    let name = |hex: Hex| scenario.board.as_ref().map(|board| board.grid.name(hex));
    let symbols = |sets: &[&str]| -> BTreeSet<String> {
        let files = sets.iter().flat_map(|set| scenario.sources.template_names(&format!("symbols/{set}")));
        files
            .filter_map(|file| Some(file.strip_suffix(".svg")?.to_owned()))
            .filter(|it| !it.contains("echelon"))
            .collect()
    };
    let [chosen, common, crests, last] = theme.counters.symbol_sets(scenario.counter_symbols.as_ref());
    let mut sets = scenario.sources.template_names("symbols");
    sets.retain(|set| !set.contains('.') && set != common && set != crests);
    let unit = |unit: &Unit| {
        json!({
            "id": unit.id, "name": unit.name, "side": side(unit.side), "type": unit.troop,
            "hex": unit.hex.and_then(name), "arrives": unit.arrives, "columns": unit.columns,
        })
    };
    let sides = scenario.sides.iter();
    let objectives = scenario.objectives.iter().map(|it| {
        let hexes: Vec<_> = it.hexes.iter().filter_map(|&hex| name(hex)).collect();
        json!({ "id": it.id, "name": it.name, "points": it.points, "holder": side(it.holder), "hexes": hexes })
    });
    json!({
        "edition": edition.number,
        "sides": sides.map(|it| json!({ "id": it.id, "name": it.name, "color": it.color.to_string(), "crest": it.crest })).collect::<Value>(),
        "units": scenario.roster.units.iter().map(unit).collect::<Value>(),
        "objectives": objectives.collect::<Value>(),
        "troops": kinds(&scenario.troops),
        "symbols": symbols(&[chosen, last, common]),
        "crests": symbols(&[crests]),
        "sets": sets,
        "map": scenario.board.as_ref().map(|board| map(board, root)),
    })
}

fn kinds(kinds: &[Kind]) -> Value {
    kinds.iter().map(|kind| json!({ "id": kind.id, "name": kind.name })).collect()
}

/// The kinds of each class of ground.
fn classes(board: &Board) -> [(&str, &[Kind]); 4] {
    [
        ("terrain", &board.terrains),
        ("path", &board.path_kinds),
        ("edge", &board.edge_kinds),
        ("site", &board.site_kinds),
    ]
}

fn map(board: &Board, root: Entry<'_>) -> Value {
    let mut features = Vec::new();
    for list in FEATURES {
        for (index, table) in root.get("map").map(|map| map.list(list)).unwrap_or_default().into_iter().enumerate() {
            let text = |key: &str| table.get(key).and_then(Entry::text);
            let kinds = classes(board).into_iter().filter(|(class, _)| *class == list).flat_map(|(_, kinds)| kinds);
            let kind = kinds.into_iter().find(|kind| Some(kind.id.as_str()) == text("kind")).map(|kind| &kind.name);
            let hexes: BTreeSet<String> =
                touched(board, list, table).into_iter().map(|it| board.grid.name(it)).collect();
            let name = text("name").or(text("text"));
            features.push(json!({ "list": list, "index": index, "kind": kind, "name": name, "hexes": hexes }));
        }
    }
    let classes: BTreeMap<&str, Value> = classes(board).into_iter().map(|(class, all)| (class, kinds(all))).collect();
    json!({ "columns": board.grid.cols, "rows": board.grid.rows, "kinds": classes, "features": features })
}

/// The hexes that the feature written in `table` lies in or beside.
fn touched(board: &Board, list: &str, table: Entry<'_>) -> Vec<Hex> {
    let is_it = |span: &crate::base::Span| span.range == table.span().range && span.file.name == table.span().file.name;
    match list {
        "path" => board.paths.iter().filter(|it| is_it(&it.span)).flat_map(|it| it.hexes.clone()).collect(),
        "edge" => {
            let sides = board.edges.iter().filter(|it| is_it(&it.span)).flat_map(|it| &it.sides);
            let banks = sides.flat_map(|&side| [side.hex, board.grid.across(side).hex]);
            banks.filter(|&hex| board.terrain(hex).is_some()).collect()
        }
        _ => table.get("hexes").or(table.get("hex")).and_then(|hexes| board.read_hexes(hexes)).unwrap_or_default(),
    }
}

/// A picture of one hex with each kind of ground, as a PNG file in base 64, by `CLASS.ID`.
pub fn swatches(project: &Project) -> Result<Value, Diagnostic> {
    const WIDTH: f64 = 19.0;
    let (log, raster) = (Log::default(), Raster { background: None, quick: true, ..Raster::at(130.0) });
    let (context, mut pictures) = (project.context(&log), serde_json::Map::new());
    for (class, kinds) in project.printed().board.iter().flat_map(classes) {
        for kind in kinds {
            let picture = png::bytes(&swatch(&context, &kind.look, WIDTH), raster)?;
            pictures.insert(format!("{class}.{}", kind.id), BASE64_STANDARD.encode(picture).into());
        }
    }
    Ok(pictures.into())
}
