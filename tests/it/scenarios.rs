//! The commands on a game of several scenarios.

use std::io::{Cursor, Read};

use serde_json::{Value, json};

use crate::paper::pages;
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

#[test]
fn the_specification_orders_as_many_cards_as_the_box_promises() {
    let desk = ridge();
    desk.write("ridge/templates/systems/classic/card.md", "# {{ scenario.title }}\n\n![](part:text)\n");
    let long = "A long story.\\n\\n".repeat(130);
    desk.write("ridge/scenario.toml", desk.read("ridge/scenario.toml").replace("Red must reach", &long));
    desk.run(words("build ridge --games 0 --profile press --only specification,tables,box --out kit")).exits(0);
    let text = |file: &str| -> Option<Vec<String>> {
        let page =
            |page: &crate::paper::Page| page.words.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" ");
        Some(pages(&desk.path("kit").join(file))?.iter().map(page).collect())
    };
    let Some(tables) = text("tables.pdf") else { return };
    assert!(text("box.pdf").unwrap().concat().contains("2 scenario cards"));
    let first = 1 + tables.iter().position(|page| page.contains("A long story")).unwrap();
    assert_eq!(tables.len(), first + 2, "Dawn takes two pages and Dusk one");

    let page = pages(&desk.path("kit/specification.pdf")).unwrap().remove(0);
    let row = |y: f64| page.words.iter().filter(|it| (it.y - y).abs() < 3.0).map(|it| it.text.as_str()).collect();
    let rows =
        |name: &str| -> Vec<Vec<&str>> { page.words.iter().filter(|it| it.text == name).map(|it| row(it.y)).collect() };
    let has = |row: &[&str], facts: [&str; 3]| assert!(facts.iter().all(|fact| row.contains(fact)), "{row:?}");
    let cards = rows("Scenario");
    assert_eq!(cards.len(), 2);
    has(&rows("Play")[0], [&(first - 1).to_string(), "4/0", "Loose"]);
    has(&cards[0], ["1", "4/0", &(first + 2).to_string()]);
    has(&cards[1], ["1", "4/4", &format!("{first}–{}", first + 1)]);
}

#[test]
fn the_terrain_chart_accounts_for_ground_that_does_nothing() {
    let chart = |rules: &str| {
        let desk = ridge();
        let more = "[[map.edge]]\nkind = 'river'\nbetween = [['0302', '0402'], ['0303', '0403']]\n\
            [[map.edge]]\nkind = 'span'\nbetween = [['0402', '0302']]\n\
            [[map.edge]]\nkind = 'border'\nbetween = [['0303', '0403'], ['0104', '0204']]\n\
            [[map.path]]\nkind = 'road'\nhexes = ['0302', '0402']\n\
            [[map.site]]\nkind = 'church'\nhex = '0101'\n\
            [edge.span]\nname = 'Bridge'\nlook = 'bridge'\n";
        desk.write("ridge/scenario.toml", desk.read("ridge/scenario.toml") + more + rules);
        desk.run(words("build ridge --games 0 --only tables --out kit")).exits(0);
        let all = pages(&desk.path("kit/tables.pdf"))?.into_iter().flat_map(|page| page.words);
        Some(all.map(|word| word.text).collect::<Vec<_>>().join(" "))
    };
    let Some(usual) = chart("") else { return };
    assert!(usual.contains("Border, Church: no effect") && usual.contains("None: the River"), "{usual}");
    assert!(usual.contains("waived"), "{usual}");
    let tolled = chart("[path.road]\nbridges = false").unwrap();
    assert!(tolled.contains("None: the River") && !tolled.contains("waived"), "{tolled}");
    let real = chart("crossing = true").unwrap();
    assert!(real.contains("Ignore the water") && !real.contains("None:"), "{real}");
}
