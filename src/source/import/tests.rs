use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::base::{Dir, Hex, Log, Rng, limits};
use crate::model::Board;
use crate::source::testing::{Files, damage, holds_up_to, rounds, says};

/// The scenario made from the first of `files`, and what was said of it.
pub fn import(files: &[(&str, &[u8])]) -> Result<(Files, String), String> {
    let desk = tempfile::TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(desk.path().join(name), bytes).unwrap());
    let log = Log::default();
    let made = super::import(
        &desk.path().join(files[0].0),
        &crate::source::read_named,
        &|text| !text.contains(|c: char| (c.is_control() && c != '\n') || c > 'ÿ'),
        &log,
    );
    let remarks = log.finish().map_err(|errors| errors.to_string())?;
    Ok((Files(made.unwrap().into_iter().collect()), remarks.to_string()))
}

#[track_caller]
pub fn board(name: &str, text: &str) -> (Board, String) {
    let (files, remarks) = import(&[(name, text.as_bytes())]).unwrap_or_else(|errors| panic!("{errors}"));
    (files.load().scenario.board.unwrap(), remarks)
}

fn terrains(board: &Board) -> Vec<&str> {
    board.grid.hexes().map(|hex| board.terrain(hex).map_or("-", |kind| kind.id.as_str())).collect()
}

const TILES: &str = r#"<tileset firstgid="1" name="t"><tile id="0" type="Plains"/><tile id="1"><image source="a/dark_forest.png"/></tile></tileset>"#;

fn tmx(data: &str) -> String {
    format!(
        r#"<map orientation="hexagonal" width="2" height="2" staggeraxis="x" staggerindex="odd">{TILES}<layer name="L" width="2" height="2">{data}</layer></map>"#
    )
}

#[test]
fn every_hex_keeps_the_neighbours_it_has_in_tiled() {
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        for (left, top) in [(0, 0), (1, 2), (-3, -2), (-4, -1)] {
            // Where Tiled draws each hex, with tiles of true proportions, 52 pixels between centres.
            let centre = |(x, y): (i32, i32)| {
                let (line, along) = if axis == "x" { (x, y) } else { (y, x) };
                let shift = if (line & 1 == 1) == (index == "odd") { 26 } else { 0 };
                let (across, along) = (f64::from(line * 45 + 30), f64::from(along * 52 + 26 + shift));
                if axis == "x" { (across, along) } else { (along, across) }
            };
            let places: Vec<(i32, i32)> = (0..16).map(|at| (left + at % 4, top + at / 4)).collect();
            let objects: Vec<_> = places.iter().map(|&place| json!({ "name": format!("{place:?}"), "x": centre(place).0 + 15.0, "y": centre(place).1 - 15.0 })).collect();
            let map = json!({
                "orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index, "infinite": true, "hexsidelength": 30,
                "tilewidth": if axis == "x" { 60 } else { 52 }, "tileheight": if axis == "x" { 52 } else { 60 },
                "layers": [
                    { "type": "tilelayer", "chunks": [{ "x": left, "y": top, "width": 4, "height": 4, "data": vec![1; 16] }] },
                    { "type": "objectgroup", "objects": objects },
                ],
            });
            let (board, _) = board("map.json", &map.to_string());
            let ours: Vec<Hex> = board.labels.iter().map(|label| label.hex).collect();
            assert_eq!(ours, board.grid.hexes().collect::<Vec<_>>());
            for (a, b) in (0..16).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let (p, q) = (centre(places[a]), centre(places[b]));
                assert_eq!(
                    board.grid.distance(ours[a], ours[b]) == 1,
                    (p.0 - q.0).hypot(p.1 - q.1) < 53.0,
                    "{axis} {index} {left} {top}"
                );
            }
        }
    }
}

#[test]
fn every_layer_format_gives_the_same_map() {
    let tiles = [1_u32, 2 | 0xf000_0000, 0, 3];
    let raw: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let (mut gzip, mut zlib) = (
        flate2::write::GzEncoder::new(Vec::new(), Default::default()),
        flate2::write::ZlibEncoder::new(Vec::new(), Default::default()),
    );
    gzip.write_all(&raw).and(zlib.write_all(&raw)).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [("", raw), ("gzip", gzip.finish().unwrap()), ("zlib", zlib.finish().unwrap()), ("zstd", zstd)];
    let mut forms = packed
        .map(|(kind, bytes)| {
            format!("<data encoding=\"base64\" compression=\"{kind}\">\n {}\n</data>", BASE64_STANDARD.encode(bytes))
        })
        .to_vec();
    forms.push(format!("<data encoding=\"csv\">1,{},\n0,3</data>", tiles[1]));
    forms.push(r#"<data><tile gid="1"/><tile gid="2"/><tile/><tile gid="3"/></data>"#.to_owned());
    for data in forms {
        let (board, remarks) = board("map.tmx", &tmx(&data));
        assert_eq!(terrains(&board), ["clear", "woods", "-", "clear"], "{data}");
        says(remarks, &["no known terrain for 1 of the legend's 3 marks", "FILL IN"]);
    }
}

#[test]
fn a_tileset_may_be_in_another_file_and_form_or_missing() {
    let map =
        tmx("<data encoding=\"csv\">1,1,1,2</data>").replace(TILES, r#"<tileset firstgid="1" source="set.tsj"/>"#);
    let set = json!({ "type": "tileset", "tiles": [{ "id": 1, "properties": [{ "name": "terrain", "value": "DeepWater" }] }] }).to_string();
    let (files, _) = import(&[("map.tmx", map.as_bytes()), ("set.tsj", set.as_bytes())]).unwrap();
    assert_eq!(terrains(&files.load().scenario.board.unwrap())[3], "water");
    says(board("map.tmx", &map).1, &["not carried over: the names in the tileset `set.tsj`"]);
}

#[test]
fn a_tile_takes_the_terrain_that_covers_most_of_it_in_a_terrain_set() {
    let xml = |inside: &str| format!(r#"<tileset name="t" tilewidth="60">{inside}</tileset>"#);
    let sets = [
        xml(r#"<wangsets><wangset name="Ground"><wangcolor name="Forest"/><wangcolor name="Lake"/>
            <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,2,0,2,0,2"/></wangset>
            <wangset name="Swamp"><wangcolor name=""/><wangtile tileid="2" wangid="1,0,1,0,0,0,0,0"/></wangset></wangsets>"#),
        xml(r#"<terraintypes><terrain name="Forest"/><terrain name="Lake"/><terrain name="Swamp"/></terraintypes>
            <tile id="0" terrain="0,0,0,0"/><tile id="1" terrain="0,1,1,1"/><tile id="2" terrain=",,,2"/>"#),
        json!({ "type": "tileset", "wangsets": [{
            "colors": [{ "name": "Forest" }, { "name": "Lake" }, { "name": "Swamp" }],
            "wangtiles": [{ "tileid": 0, "wangid": [1, 1, 1, 1, 1, 1, 1, 1] }, { "tileid": 1, "wangid": [1, 2, 2, 2, 2, 2, 3, 3] },
                          { "tileid": 2, "wangid": [0, 0, 0, 0, 0, 0, 0, 3] }, { "tileid": 3, "wangid": [9, 9, 9, 9, 9, 9, 9, 9] }],
        }] })
        .to_string(),
    ];
    let map =
        tmx("<data encoding=\"csv\">1,2,3,4</data>").replace(TILES, r#"<tileset firstgid="1" source="set.tsx"/>"#);
    for set in sets {
        let (files, _) = import(&[("map.tmx", map.as_bytes()), ("set.tsx", set.as_bytes())]).unwrap();
        assert_eq!(terrains(&files.load().scenario.board.unwrap()), ["woods", "water", "marsh", "clear"], "{set}");
    }
}

#[test]
fn what_is_no_hex_map_is_refused_with_its_cause() {
    let good = tmx("<data encoding=\"csv\">1,1,1,1</data>");
    for (text, cause) in [
        (good.replace("hexagonal", "orthogonal"), "not a hex map: its orientation is `orthogonal`"),
        (good.replace("1,1,1,1", "1,1,1"), "it has 3 tiles, but is 2 by 2"),
        (good.replace("1,1,1,1", "0,0,0,0"), "has no hexes"),
        (good.replace("</map>", ""), "damaged"),
        (TILES.to_owned(), "a Tiled tileset, not a map"),
        ("<svg/>".to_owned(), "a picture"),
        ("hello".to_owned(), "not a Tiled map, a Text Mapper map or a spreadsheet"),
    ] {
        says(import(&[("map.tmx", text.as_bytes())]).err().unwrap(), &[cause, "map.tmx"]);
    }
}

const TEXT_MAP: &str = "# A valley\n0203 light-green forest “Old Wood” 20\n0204 blue\n0303 grass shrine name=\"Shrine\"\n0304 swamp\n\
    0403 hill pyramid\n0404 grass village \"🐦\"\n0103-0503 road \"High Road\"\n0303-0304 river\n0203-0404 border\n\
    forest attributes fill=\"green\"\ninclude https://example.org/tiles.txt\n";

#[test]
fn a_text_mapper_map_keeps_its_names_and_says_what_it_lost() {
    let (board, remarks) = board("valley.txt", TEXT_MAP);
    let names = |hexes: &[Hex]| hexes.iter().map(|&hex| board.grid.name(hex)).collect::<Vec<_>>();
    assert_eq!(terrains(&board), ["woods", "clear", "hill", "water", "marsh", "town"]);
    assert_eq!(names(&board.paths[0].hexes), ["0203", "0303", "0403"]);
    let labels: Vec<_> = board.labels.iter().map(|label| (label.text.as_str(), board.grid.name(label.hex))).collect();
    assert_eq!(labels, [("Old Wood", "0203".to_owned()), ("Shrine", "0303".to_owned())]);
    assert_eq!((board.sites.len(), names(&board.edges[0].bank)), (1, vec!["0303".to_owned(), "0304".to_owned()]));
    // Odd columns are the higher ones.
    assert_eq!(board.grid.name(board.grid.neighbour(Hex::default(), Dir::ALL[1])), "0303");
    says(
        remarks,
        &[
            "`border`",
            "names none: pyramid\n",
            "include https://",
            "never read",
            "styles",
            "along their sides",
            "no bundled font",
            "valley.txt:10",
        ],
    );
}

#[test]
fn text_mapper_coordinates_may_be_negative_or_dotted() {
    for text in [
        "-01-01 hill\n00-01 lake\n0000 wood\n-01-01-0000 trail",
        "99.100 hill\n100.100 lake\n100.101 wood\n99.100-100.101 trail",
    ] {
        let (board, remarks) = board("map.txt", text);
        assert_eq!(terrains(&board), ["hill", "water", "-", "woods"]);
        assert_eq!(
            board.paths[0].hexes.iter().map(|&hex| board.grid.name(hex)).collect::<Vec<_>>(),
            ["0101", "0201", "0202"]
        );
        says(remarks, &["renumbered"]);
    }
}

#[test]
fn an_import_stops_at_its_limits() {
    let imports = |text: String| import(&[("map.txt", text.as_bytes())]).map(|_| ());
    let wide = |columns: usize| imports(format!("01.01 hill\n{columns}.01 hill"));
    let deep = |layers: usize| imports(format!("0101{}", " hill".repeat(layers)));
    says(holds_up_to(limits::MAP_SIDE, wide), &["too large", "map.txt:2"]);
    says(holds_up_to(limits::MAP_LAYERS, deep), &["too much lies in one hex"]);
    says(imports("0101 hill\n01.01-999999.01 road".to_owned()).unwrap_err(), &["too long"]);
    let many: String = (0..900).map(|at| format!("{:02}{:02} type{at}\n", at % 30 + 1, at / 30 + 1)).collect();
    assert_eq!(board("map.txt", &many).0.cells.len(), 900);
}

#[test]
fn a_spreadsheet_gets_a_mapping_for_its_own_headings() {
    let table = "Our army\nUnit;Nation;Att;Def;MP;Qty\nJäger;Prussia;4;6;5;2\nHQ;France;;;8;1";
    let (files, remarks) = import(&[("army.csv", table.as_bytes())]).unwrap();
    let scenario = files.load().scenario;
    let units: Vec<_> = scenario
        .roster
        .units
        .iter()
        .map(|unit| {
            (unit.name.as_str(), unit.side.unwrap().0, ["attack", "defence", "move"].map(|it| &*unit.columns[it]))
        })
        .collect();
    assert_eq!(units, [("Jäger", 0, ["4", "6", "5"]), ("Jäger", 0, ["4", "6", "5"]), ("HQ", 1, ["", "", "8"])]);
    assert_ne!(scenario.sides[0].color, scenario.sides[1].color);
    says(remarks, &["`unit` as `name`", "`qty` as `count`"]);
}

#[test]
fn damaged_maps_are_refused_or_become_scenarios_that_load() {
    let objects =
        r#"<objectgroup><object name="road" x="9" y="9"><polyline points="0,0 50,70"/></object></objectgroup></map>"#;
    let tiled = tmx("<data encoding=\"csv\">1,2,2,1</data>")
        .replace("</map>", objects)
        .replace("<map", r#"<map tilewidth="60" tileheight="52" hexsidelength="30""#);
    let mut loaded = 0;
    for seed in rounds(200) {
        let (name, text) = if seed % 2 == 0 { ("map.tmx", tiled.as_str()) } else { ("map.map", TEXT_MAP) };
        if let Ok((files, _)) = import(&[(name, &damage(text.as_bytes(), &mut Rng::new(seed, &[])))]) {
            files.load();
            loaded += 1;
        }
    }
    assert!(loaded > 50, "{loaded}");
}
