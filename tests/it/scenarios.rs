//! The commands on a game of several scenarios.

use std::io::{Cursor, Read};

use serde_json::{Value, json};

use crate::support::{Desk, repository};

/// The game of the manual's page, in a folder called `ridge`.
fn ridge() -> Desk {
    let (desk, page) = (Desk::new(), std::fs::read_to_string(repository().join("docs/scenarios.md")).unwrap());
    for block in page.split("```").skip(1).step_by(2) {
        let (info, text) = block.split_once('\n').unwrap();
        info.split('"').nth(1).into_iter().for_each(|file| desk.write(file, text));
    }
    desk
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn unpacked(zip: &[u8], name: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    zip::ZipArchive::new(Cursor::new(zip)).unwrap().by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn each_scenario_is_checked_and_its_games_say_which_it_is() {
    let desk = ridge();
    let all = desk.run(words("check ridge --effort quick --games 6 --json")).exits(0).json();
    let one = desk.run(words("check ridge --effort quick --games 6 --json --scenario-id dusk")).exits(0).json();
    assert_eq!((&all["ok"], &all["scenarios"][0]["id"]), (&json!(true), &json!("dawn")));
    assert_eq!(all["scenarios"][1], json!({ "id": "dusk", "title": "Dusk", "report": one }));

    let record =
        one["simulation"]["outcomes"].as_array().unwrap().iter().find_map(|it| it["witness"].as_str()).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&desk.read(record)).unwrap()["scenario"]["scenario_id"], "dusk");
    let replayed = desk.run(["replay", record, "--json"]).exits(0);
    assert_eq!((&replayed.json()["turns"][0]["turn"], replayed.stderr.as_str()), (&json!(4), ""));
    assert!(desk.run(["replay", record, "--scenario-id", "dawn"]).exits(2).stderr.contains("not of `dawn`"));
}

#[test]
fn a_command_that_takes_one_scenario_asks_which() {
    let desk = ridge();
    assert!(desk.run(words("score ridge")).exits(2).stderr.contains("one of `dawn`, `dusk`"));
    assert!(desk.run(words("score ridge --scenario-id dask")).exits(2).stderr.contains("did you mean `dusk`?"));
    assert!(desk.run(words("score alder-ford --scenario-id dusk")).exits(2).stderr.contains("only one scenario"));
    let margin = |id| desk.run(["score", "ridge", "--json", "--scenario-id", id]).exits(0).json()["margin"].clone();
    assert_eq!([margin("dawn"), margin("dusk")], [-5, 1]);
}

#[test]
fn a_kit_has_every_card_and_the_counters_of_any_one_scenario() {
    let desk = ridge();
    desk.run(words("build ridge --games 0 --only map,counters,tables,rules --out all")).exits(0);
    desk.run(words("build ridge --games 0 --only map,counters,tables --out one --scenario-id dusk")).exits(0);
    for file in ["map.pdf", "counters.pdf"] {
        let [all, one] = ["all", "one"].map(|kit| std::fs::read(desk.path(kit).join(file)).unwrap());
        assert!(all == one, "{file}");
    }
    let listed = |kit: &str| serde_json::from_str::<Value>(&desk.read(kit)).unwrap()["scenarios"].clone();
    assert_eq!(listed("all/manifest.json").as_array().unwrap().len(), 2);
    assert_eq!(listed("one/manifest.json"), json!([{ "id": "dusk", "title": "Dusk" }]));
    desk.run(words("check ridge --games 0 --kit all")).exits(0);
    let stale = desk.run(words("check ridge --games 0 --kit all --set scenario.dusk.victory.line=2")).exits(1).stdout;
    assert!(
        stale.split_once("Scenario dusk").is_some_and(|(a, b)| !a.contains("kit-stale") && b.contains("kit-stale"))
    );
}

#[test]
fn one_module_holds_every_set_up_and_a_table_gets_a_save_for_each() {
    let desk = ridge();
    desk.run(words("export ridge --to vassal --out v")).exits(0);
    let module = std::fs::read(desk.path("v/ridge.vmod")).unwrap();
    let xml = String::from_utf8(unpacked(&module, "buildFile.xml")).unwrap();
    assert!(xml.contains("PredefinedSetup name=\"Dusk\" file=\"scenario-2.vsav\""));
    let save = String::from_utf8(unpacked(&unpacked(&module, "scenario-2.vsav"), "savedGame")).unwrap();
    let boards = ["begin_save", "MapBoardPicker\tDusk\t0\t0", "Off the mapBoardPicker\tDusk\t0\t0", "end_save"];
    assert_eq!(save.split('\u{1b}').collect::<Vec<_>>(), boards);
    let stacks = |board: &str| -> Vec<&str> {
        let owned = xml.lines().filter(|line| line.contains(&format!("owningBoard=\"{board}\"")));
        owned.filter_map(|line| line.split('"').nth(1)).collect()
    };
    assert_eq!(stacks("Dawn"), ["0102", "0103", "0502", "0503"]);
    assert_eq!(stacks("Dusk"), ["0302", "0303", "0602", "0603", "Guard"]);

    desk.run(words("export ridge --to tts --out t")).exits(0);
    let guards = |id: &str| desk.read(&format!("t/ridge-{id}.json")).matches("\"Nickname\": \"Guard\"").count();
    assert_eq!([guards("dawn"), guards("dusk")], [0, 1]);
}
