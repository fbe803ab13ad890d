//! The page's messages, answered in memory.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::hub::{Desk, DeskUse};
use super::messages::{DeskReply, Message};
use super::shelf::MemoryShelf;
use crate::kit::Project;
use crate::source::Sources;

struct Editor(Desk);

fn upload(name: &str, contents: impl AsRef<[u8]>) -> Value {
    json!({ "name": name, "data": BASE64_STANDARD.encode(contents) })
}

impl Editor {
    fn from(from: Value) -> Self {
        let editor = Self(Desk::new(DeskUse::Edit, Arc::new(MemoryShelf::default()), Default::default(), 0));
        let started = editor.ask(json!({ "ask": "start", "from": from }));
        assert_eq!(started["state"]["loads"], true, "{started}");
        editor
    }

    fn with(files: &[(&str, &str)]) -> Self {
        Self::from(json!({ "files": files.iter().map(|(name, text)| upload(name, text)).collect::<Value>() }))
    }

    fn ask(&self, message: Value) -> Value {
        match self.0.answer(Message::parse(message.to_string().as_bytes()), &|| true) {
            DeskReply::Json(value) => value,
            DeskReply::Png(bytes) => bytes.len().into(),
        }
    }

    /// Why the edit was refused, if it was.
    fn try_edit(&self, edit: Value) -> Option<String> {
        self.ask(json!({ "ask": "edit", "edits": [edit] }))["refused"].as_str().map(str::to_owned)
    }

    #[track_caller]
    fn edit(&self, edit: Value) -> &Self {
        assert_eq!(self.try_edit(edit), None);
        self
    }

    fn file(&self, path: &str) -> String {
        String::from_utf8(self.0.sources().unwrap().own_bytes(path).unwrap()).unwrap()
    }

    fn text(&self) -> String {
        self.file("scenario.toml")
    }

    fn game(&self) -> Value {
        self.ask(json!({ "ask": "outline" }))["game"].take()
    }

    fn remove(&self, list: &str, index: usize) -> &Self {
        self.edit(json!({ "do": "remove", "list": list, "index": index, "edition": self.game()["edition"] }))
    }

    fn terrain(&self, name: &str) -> String {
        let edition = self.0.edition().unwrap();
        let board = edition.project.scenario.board.as_ref().unwrap();
        board.terrain(board.grid.parse(name).unwrap()).unwrap().id.clone()
    }
}

const SMALL: &str = "\u{feff}# My game\r\nsystem = \"none\" # ours\r\n\r\n[map] # the ground\r\ngrid = \"\"\"\r\n. . .\r\n.  . w\r\n\"\"\" # rows\r\n\
                     legend = { \".\" = \"clear\", w = \"woods\" }\r\n\r\n# Roads\r\n[[map.path]]\r\nkind = \"road\"\r\nhexes = [\"0101\", \"0301\"]\r\n";

#[test]
fn an_edit_changes_only_its_own_lines_and_is_undone_to_the_byte() {
    let editor = Editor::with(&[("scenario.toml", SMALL)]);
    editor.edit(json!({ "do": "paint", "hexes": ["0202", "0101"], "terrain": "marsh" }));
    let painted =
        SMALL.replace(". . .\r\n.  . w", "m . .\r\n.  m w").replace("\"woods\" }", "\"woods\", m = \"marsh\" }");
    assert_eq!(editor.text(), painted);
    editor.edit(json!({ "do": "add", "list": "map.path", "fields": { "kind": "track", "name": null, "hexes": ["0102", "0202"] } }));
    assert_eq!(
        editor.text(),
        format!("{painted}\r\n[[map.path]]\r\nkind = \"track\"\r\nhexes = [\"0102\", \"0202\"]\r\n")
    );
    assert!(
        editor
            .remove("map.path", 0)
            .text()
            .ends_with("# Roads\r\n[[map.path]]\r\nkind = \"track\"\r\nhexes = [\"0102\", \"0202\"]\r\n")
    );
    let states = ["undo", "undo", "undo", "undo", "redo"]
        .map(|way| (editor.ask(json!({ "ask": way }))["undo"].clone(), editor.text()));
    assert_eq!(states[3], (json!(false), SMALL.to_owned()));
    assert_eq!(states[4], (json!(true), painted));
}

#[test]
fn an_edit_that_would_break_the_game_is_refused_with_the_reason() {
    let editor = Editor::from(json!({ "shipped": "alder-ford" }));
    let before = editor.text();
    for (edit, reason) in [
        (json!({ "do": "paint", "hexes": ["0404"], "terrain": "water" }), "stands in water"),
        (json!({ "do": "paint", "hexes": ["9999"], "terrain": "woods" }), "no hex `9999`"),
        (json!({ "do": "resize", "columns": 3, "rows": 3 }), "off the map"),
        (json!({ "do": "resize", "columns": 100_000, "rows": 100_000 }), "from 1 to 250"),
        (json!({ "do": "unit", "id": "r1", "cells": { "strength": "lots" } }), "whole number"),
        (json!({ "do": "remove", "list": "map.path", "index": 0, "edition": 999 }), "has changed"),
        (json!({ "do": "attach", "file": upload("../x.png", "x"), "then": [] }), "not a plain name"),
        (json!({ "do": "set", "key": "title.x", "value": 1 }), "not a table"),
    ] {
        assert!(editor.try_edit(edit.clone()).is_some_and(|why| why.contains(reason)), "{edit}");
    }
    assert_eq!((editor.text(), &editor.ask(json!({ "ask": "state" }))["undo"]), (before, &json!(false)));
}

#[test]
fn units_are_changed_in_the_scenario_however_they_were_written() {
    for units in [
        "units = 'u.csv'",
        "unit = [{ name = 'Guard', strength = 3 }, { name = 'Line', count = 2 }]",
        "[[unit]]\nname = 'Guard'\nstrength = 3\n[[unit]]\nname = 'Line'\ncount = 2",
        "[unit.guard]\nname = 'Guard'\nstrength = 3\n[unit.line]\nname = 'Line'\ncount = 2",
        "unit.guard = { name = 'Guard', strength = 3 }\nunit.line = { name = 'Line', count = 2 }",
    ] {
        let sheet = "name,strength,count\nGuard,3,\nLine,,2\n";
        let editor = Editor::with(&[("scenario.toml", &format!("system = 'none'\n{units}\n")), ("u.csv", sheet)]);
        editor.edit(json!({ "do": "unit", "id": "guard", "cells": { "name": "Old \"Guard\" <b>", "strength": "" } }));
        editor.edit(json!({ "do": "unit", "id": "guard", "cells": { "move": "5" } }));
        editor.edit(json!({ "do": "unit", "cells": { "name": "Guard", "strength": "04" } }));
        editor.edit(json!({ "do": "remove_unit", "id": "line-2" }));
        let shown = |unit: &Value| {
            ["id", "name", "strength", "move"].map(|key| unit["columns"][key].as_str().unwrap_or("").to_owned())
        };
        let shown: Vec<_> = editor.game()["units"].as_array().unwrap().iter().map(shown).collect();
        assert_eq!(shown, [["guard", "Old \"Guard\" <b>", "", "5"], ["guard-2", "Guard", "04", ""]], "{units}");
        assert_eq!(editor.file("u.csv"), sheet);
    }
}

#[test]
fn recolouring_one_side_leaves_the_other_as_it_was() {
    let editor = Editor::with(&[("army.csv", "Unit,Army\nA,North\nB,South\n")]);
    let south = editor.game()["sides"][1].clone();
    editor.edit(json!({ "do": "change", "list": "side", "id": "north", "fields": { "color": "#112233" } }));
    let crest = json!({ "do": "change", "list": "side", "id": "north", "fields": { "crest": "$FILE" } });
    for radius in [4, 4, 5] {
        let art = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'><circle r='{radius}'/></svg>");
        editor.edit(json!({ "do": "attach", "file": upload("art/sun.svg", art), "then": [crest] }));
    }
    let north = json!({ "id": "north", "name": "North", "color": "#112233", "crest": "art/sun-2.svg" });
    assert_eq!(editor.game()["sides"], json!([north, south]));
    assert!(editor.file("art/sun.svg").contains("r='4'"));
}

#[test]
fn a_variant_takes_the_changes_to_its_base() {
    let editor = Editor::with(&[("scenario.toml", "extends = 'alder-ford@1'\nwithout = ['claim']\n")]);
    let kinds =
        || editor.game()["map"]["features"].as_array().unwrap().iter().map(|it| it["kind"].clone()).collect::<Value>();
    editor.edit(json!({ "do": "paint", "hexes": ["0101"], "terrain": "paddy" }));
    editor.edit(json!({ "do": "add", "list": "map.edge", "fields": { "kind": "wall", "between": ["0101", "0102"] } }));
    assert_eq!(kinds(), json!(["Road", "Stream", "Bridge", "Wall", null]));
    editor.remove("map.edge", 0).remove("map.edge", 0);
    assert_eq!(kinds(), json!(["Road", "Wall", null]));
    editor
        .remove("map.edge", 0)
        .edit(json!({ "do": "change", "list": "objective", "id": "weston", "fields": { "points": 19 } }));
    assert_eq!((kinds(), &editor.game()["objectives"][0]["points"]), (json!(["Road", null]), &json!(19)));
    assert_eq!([editor.terrain("0101"), editor.terrain("0301")], ["paddy", "woods"]);
}

#[test]
fn a_column_is_read_as_what_it_is_matched_with() {
    let editor = Editor::with(&[("army.csv", "Einheit,Kraft,strength,range\nGarde,7,2,3\n")]);
    let read = |theirs: &str, ours: &str| {
        editor.edit(json!({ "do": "column", "theirs": theirs, "ours": ours }));
        let cells = editor.game()["units"][0]["columns"].take();
        ["name", "strength", "move", "range"].map(|key| cells[key].as_str().unwrap_or("").to_owned())
    };
    assert_eq!(read("kraft", "strength"), ["Garde", "7", "", "3"]);
    assert_eq!(read("strength", "move"), ["Garde", "7", "2", "3"]);
    assert_eq!(read("range", ""), ["Garde", "7", "2", ""]);
    assert_eq!(read("range", "range"), ["Garde", "7", "2", "3"]);
    assert_eq!(read("strength", "strength"), ["Garde", "2", "", "3"]);
    let columns = editor.ask(json!({ "ask": "outline" }))["sheet"]["columns"].take();
    assert_eq!(columns[1], json!({ "theirs": "kraft", "ours": "", "samples": ["7"] }));
    assert_eq!(editor.ask(json!({ "ask": "proof" }))["problems"], json!([]));
}

#[test]
fn a_faulty_text_is_saved_and_its_fault_is_given_a_line() {
    let editor = Editor::with(&[("scenario.toml", SMALL), ("book.csv", "PK\u{3}\u{4}\0")]);
    let read = editor.ask(json!({ "ask": "read", "path": "scenario.toml" }));
    let typed = read["text"].as_str().unwrap().replace("road", "raod");
    let write = json!({ "ask": "write", "path": "scenario.toml", "text": typed, "stamp": read["stamp"] });
    let problem = editor.ask(write.clone())["state"]["problems"][0].take();
    assert_eq!((&problem["path"], &problem["line"]), (&json!("scenario.toml"), &json!(13)));
    assert_eq!(editor.text(), SMALL.replace("road", "raod"));
    assert!(editor.ask(write)["refused"].as_str().unwrap().contains("another editor"));
    assert!(editor.ask(json!({ "ask": "read", "path": "book.csv" }))["refused"].is_string());
}

#[test]
fn a_map_its_tileset_and_an_army_open_together_and_again_from_their_zip() {
    let map = r#"<map orientation="hexagonal" width="2" height="1" tilewidth="32" tileheight="28" hexsidelength="16" staggeraxis="x"
        staggerindex="odd"><tileset firstgid="1" source="../sets/land.tsx"/><layer width="2" height="1"><data encoding="csv">1,2</data></layer></map>"#;
    let set = r#"<tileset tilewidth="32" tileheight="28" tilecount="2"><tile id="0" type="forest"/><tile id="1" type="swamp"/></tileset>"#;
    let first = Editor::with(&[("army.csv", "Unit,CS\nGuard,3\n"), ("land.tsx", set), ("vale.tmx", map)]);
    let again = Editor::from(json!({ "files": [first.ask(json!({ "ask": "pack" }))] }));
    assert_eq!([again.terrain("0101"), again.terrain("0201")], ["woods", "marsh"]);
    assert_eq!((&again.game()["units"][0]["name"], again.text()), (&json!("Guard"), first.text()));
}

#[test]
fn the_games_offered_for_play_are_those_that_can_be_played() {
    let is_played = |name: &String| Project::load(name, &Default::default()).unwrap().subject().game.is_some();
    let played: Value = Sources::built_in_names().into_iter().filter(is_played).collect();
    assert_eq!(super::outline::catalogue()["playable"], played);
}

#[test]
fn no_order_names_a_file_outside_the_scenario() {
    let editor = Editor::from(json!("blank"));
    let refused = editor.ask(json!({ "ask": "build", "profile": "Cargo.toml" }));
    assert!(refused["refused"].as_str().unwrap().contains("unknown profile"), "{refused}");
    assert!(editor.ask(json!({ "ask": "file", "path": "../Cargo.toml" }))["refused"].is_string());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// The expected map is kept beside the scenario, as a plain table.
    #[test]
    fn the_map_is_what_was_painted(strokes in prop::collection::vec((1..4_usize, 1..3_usize, 0..5_usize), 1..6)) {
        const KINDS: [&str; 5] = ["woods", "water", "marsh", "mountain", "clear"];
        let (editor, mut expected) = (Editor::with(&[("scenario.toml", SMALL)]), [["clear"; 3]; 3]);
        expected[2][1] = "woods";
        for (column, row, kind) in strokes {
            editor.edit(json!({ "do": "paint", "hexes": [format!("0{column}0{row}")], "terrain": KINDS[kind] }));
            expected[column - 1][row - 1] = KINDS[kind];
        }
        editor.edit(json!({ "do": "resize", "columns": 3, "rows": 3 }));
        for (column, row) in (0..9).map(|at| (at / 3, at % 3)) {
            prop_assert_eq!(editor.terrain(&format!("0{}0{}", column + 1, row + 1)), expected[column][row]);
        }
    }
}
