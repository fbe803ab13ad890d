//! Things land where Tiled and Text Mapper draw them.

use serde_json::json;

use super::tests::{board, import};
use crate::base::{Hex, Orientation, Stagger};
use crate::model::Board;
use crate::source::testing::{case, says};

/// The board made from the first of some files under `tests/cases/maps`, and what was said of it.
fn case_board(paths: &[&str]) -> (Board, String) {
    let bytes: Vec<Vec<u8>> = paths.iter().map(|path| case(&format!("maps/{path}"))).collect();
    let files: Vec<(&str, &[u8])> =
        paths.iter().zip(&bytes).map(|(path, bytes)| (path.rsplit('/').next().unwrap(), &bytes[..])).collect();
    let (files, remarks) = import(&files).unwrap();
    (files.load().scenario.board.unwrap(), remarks)
}

fn labels(board: &Board) -> Vec<String> {
    board.labels.iter().map(|label| format!("{} {}", board.grid.name(label.hex), label.text)).collect()
}

fn names(board: &Board, hexes: &[Hex]) -> String {
    hexes.iter().map(|&hex| board.grid.name(hex)).collect::<Vec<_>>().join(" ")
}

fn towns(board: &Board) -> String {
    let is_town = |&hex: &Hex| board.terrain(hex).is_some_and(|kind| kind.id == "town");
    names(board, &board.grid.hexes().filter(is_town).collect::<Vec<_>>())
}

#[test]
fn an_odd_tile_size_loses_a_pixel_at_every_hex() {
    let (board, _) = case_board(&["odd-tile-size.tmx"]);
    assert!(board.labels.len() > 5);
    board.labels.iter().for_each(|label| assert_eq!(label.text, format!("Row {}", label.hex.row + 1)));
    // Pointy hexes 65 high with a side of 33 lie 48 apart before Tiled 1.10.1, and 49 from then on.
    for (version, pitch) in [("1.9.2", 48), ("1.10.0", 48), ("1.10.1", 49), ("1.11.2", 49)] {
        let map = json!({
            "orientation": "hexagonal", "tiledversion": version, "staggeraxis": "y", "staggerindex": "odd",
            "width": 61, "height": 61, "tilewidth": 55, "tileheight": 65, "hexsidelength": 33,
            "layers": [
                { "type": "tilelayer", "data": vec![1; 61 * 61] },
                { "type": "objectgroup", "objects": [{ "name": "Far", "x": 60 * 54 + 27, "y": 60 * pitch + 32 }] },
            ],
        });
        assert_eq!(labels(&super::tests::board("map.json", &map.to_string()).0), ["6161 Far"], "{version}");
    }
}

#[test]
fn objects_are_aligned_turned_hidden_and_filled_in_from_templates() {
    let (board, remarks) = case_board(&["objects.tmx", "town.tx", "road.tx"]);
    assert_eq!(labels(&board), ["0504 Centred", "0301 Templated Town", "0701 Two\nLines"]);
    let roads: Vec<String> = board.paths.iter().map(|path| names(&board, &path.hexes)).collect();
    assert_eq!(roads[0], "0302 0303 0304");
    assert!(roads[1].starts_with("0107") && roads[1].ends_with("0507"), "{roads:?}");
    says(remarks, &["the hidden objects on `o`, of which there are 1"]);
    says(case_board(&["objects.tmx"]).1, &["the name and shape in the template `town.tx`"]);
}

#[test]
fn a_layer_of_tiles_lands_where_its_offset_takes_it() {
    let (board, _) = case_board(&["layer-offset/off.tmx", "layer-offset/town.tx"]);
    // Two more towns are tiles that stand as objects.
    assert_eq!(towns(&board), "0301 0102 0303");
    assert_eq!(labels(&board), ["0302 At0302", "0102 At0102", "0301 Hamlet"]);
}

#[test]
fn what_is_moved_with_the_ground_stays_on_it_and_a_template_brings_its_tile() {
    let map = json!({
        "orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd",
        "width": 3, "height": 2, "tilewidth": 60, "tileheight": 52, "hexsidelength": 30,
        "tilesets": [{ "firstgid": 1, "name": "plain" }, { "firstgid": 5, "source": "set.tsj" }],
        "layers": [{ "type": "group", "offsetx": 500, "offsety": -77, "layers": [
            { "type": "tilelayer", "data": vec![1; 6] },
            { "type": "tilelayer", "offsetx": 44, "offsety": 20, "data": [6, 0, 0, 0, 0, 0] },
            { "type": "objectgroup", "objects": [{ "template": "town.tj", "name": "Own", "x": 90, "y": 52 }] },
        ] }],
    });
    let set = json!({ "type": "tileset", "objectalignment": "topleft", "tiles": [{ "id": 1, "type": "town" }] });
    let template = json!({
        "type": "template", "tileset": { "firstgid": 1, "source": "../set.tsj" },
        "object": { "gid": 2, "name": "Usual", "width": 60, "height": 52 },
    });
    let [map, set, template] = [map, set, template].map(|json| json.to_string().into_bytes());
    let (files, _) = import(&[("map.json", &map), ("set.tsj", &set), ("town.tj", &template)]).unwrap();
    let board = files.load().scenario.board.unwrap();
    assert_eq!((towns(&board), labels(&board)), ("0201 0302".to_owned(), vec!["0302 Own".to_owned()]));
}

#[test]
fn text_mapper_options_turn_and_stagger_the_hexes() {
    let (options, remarks) = case_board(&["options.txt"]);
    assert_eq!((options.grid.orientation, options.grid.stagger), (Orientation::Pointy, Stagger::Odd));
    // The first row lies to the right, so 0101 touches 0202.
    assert_eq!((names(&options, &options.paths[0].hexes), remarks), ("0101 0202".to_owned(), String::new()));
    let (late, _) = board("map.txt", "0101 hill\n0202 hill\noption horizontal");
    assert_eq!((late.grid.orientation, late.grid.stagger), (Orientation::Pointy, Stagger::Even));
}

#[test]
fn a_text_mapper_hex_has_the_name_that_is_drawn_in_it() {
    let (named, remarks) = case_board(&["labels.txt"]);
    assert_eq!(labels(&named), ["0101 Old Wood", "0102 Real Name", "0103 Hamlet", "0201 Smith & Sons"]);
    says(remarks, &["`Big Region`", "`1200`"]);
    let text =
        "0101 hill pop=\"9\"\n0102 hill \"Caf&#233; &lt;1&gt;\"\n0103 hill \"R & R\"\n0104 hill \"notes/keep|Keep\"";
    assert_eq!(labels(&board("map.txt", text).0), ["0102 Café <1>", "0103 R & R", "0104 Keep"]);
}

#[test]
fn a_text_mapper_file_with_no_hexes_is_refused_as_one() {
    for text in [case("maps/styles-only.txt"), b"include gnomeyland.txt".into(), b"0101-0303 road".into()] {
        says(import(&[("styles.txt", &text)]).err().unwrap(), &["a Text Mapper file with no hexes"]);
    }
}
