//! `hexpress export`.

use std::collections::BTreeSet;
use std::io::Read;

use serde_json::Value;

use crate::paper::{build, manifest, pages};
use crate::support::Desk;

const NAME: &str = "I/1; <Lü> & \"=\"";

/// A small game with a map, counters, a deck and a name that needs escaping everywhere.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write(
        "mine/scenario.toml",
        format!(
            r#"title = '{NAME}'
            system = "none"
            units = "units.csv"
            side = [{{ id = "red", name = '{NAME}' }}, {{ id = "blue" }}]
            map = {{ grid = "...\n...", legend = {{ "." = "clear" }} }}
            deck = [{{ id = "events", name = "Events", cards = "cards.csv", back = "dragon" }}]"#
        ),
    );
    let quoted = format!("\"{}\"", NAME.replace('"', "\"\""));
    let units = format!("id,side,name,strength,reduced,hex,shape\nr1,red,{quoted},4,2,0202,\nb1,blue,Holt,3,,,round\n");
    desk.write("mine/units.csv", units);
    desk.write("mine/cards.csv", format!("title,text,count\nRain,No **fire**.,3\n{quoted},Odd.,1\n"));
    desk
}

#[test]
fn a_vassal_module_holds_every_piece_and_picture_and_is_the_same_each_time() {
    let desk = desk();
    let [first, second] = ["a", "b"].map(|out| {
        desk.run(["export", "mine", "--to", "vassal", "--out", out]).exits(0);
        std::fs::read(desk.path(out).join("mine.vmod")).unwrap()
    });
    assert!(first == second);

    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(first)).unwrap();
    let mut text = String::new();
    zip.by_name("buildFile.xml").unwrap().read_to_string(&mut text).unwrap();
    let images: BTreeSet<&str> = text
        .split(['"', ';', ','])
        .filter(|word| word.ends_with(".png"))
        .map(|word| word.trim_start_matches('G'))
        .collect();
    assert!(images.iter().all(|image| zip.by_name(&format!("images/{image}")).is_ok()));
    assert_eq!(zip.len(), images.len() + 2, "and `buildFile.xml` and `moduledata`");

    let module = roxmltree::Document::parse(&text).unwrap();
    let all = |class: &'static str| module.descendants().filter(move |node| node.tag_name().name().ends_with(class));
    assert_eq!(module.root_element().attribute("name"), Some(NAME));
    let unit = all("PieceSlot").find(|slot| slot.attribute("entryName") == Some(NAME)).unwrap();
    assert_eq!(unit.parent().unwrap().attribute("name"), Some("0202"));
    assert!(unit.text().unwrap().contains("emb2;"));
    assert_eq!([all("CardSlot").count(), all("DrawPile").count(), all("PlayerHand").count()], [4, 2, 2]);
    assert!(all(".Map").next().unwrap().attribute("moveToFormat").unwrap().starts_with("$pieceName$ moves"));
    assert!(unit.text().unwrap().contains("footprint;84,130;"));
    // Each flip, loss, draw and move is told.
    assert_eq!(unit.text().unwrap().matches("report;").count(), 2);
    assert!(all("CardSlot").all(|card| card.text().unwrap().contains("report;")));
    assert!(all(".Map").all(|map| {
        ["moveWithinFormat", "createFormat"].iter().all(|key| map.attribute(*key).unwrap().contains("$pieceName$"))
    }));
    assert!(all("PlayerHand").all(|hand| !hand.attribute("moveToFormat").unwrap().contains("$pieceName$")));
    desk.run(["export", "mine", "--to", "vassal", "--out", "c", "--set", "subtitle=Second"]).exits(0);
    let mut changed = zip::ZipArchive::new(std::fs::File::open(desk.path("c/mine.vmod")).unwrap()).unwrap();
    let changed = std::io::read_to_string(changed.by_name("moduledata").unwrap()).unwrap();
    assert!(
        changed.contains("<version>1.0-") && !changed.contains(module.root_element().attribute("version").unwrap())
    );
    let ids: Vec<&str> = all("Slot").map(|slot| slot.attribute("gpid").unwrap()).collect();
    assert_eq!(ids.iter().collect::<BTreeSet<_>>().len(), ids.len());
}

#[test]
fn a_tabletop_simulator_save_names_its_pictures_under_the_base_url() {
    let desk = desk();
    desk.run(["export", "mine", "--to", "tts", "--base-url", "https://example.org/game/"]).exits(0);
    let text = desk.read("output/mine/tts/mine.json");
    let images: Vec<&str> = text.split('"').filter(|word| word.ends_with(".png")).collect();
    assert!(images.len() > 6);
    for image in images {
        let file =
            std::fs::read(desk.path("output/mine/tts").join(image.strip_prefix("https://example.org/game/").unwrap()));
        let picture = tiny_skia::Pixmap::decode_png(&file.unwrap()).unwrap();
        assert!(picture.width().max(picture.height()) < 4096);
    }

    let save: Value = serde_json::from_str(&text).unwrap();
    let named = |name: &str| save["ObjectStates"].as_array().unwrap().iter().find(|it| it["Nickname"] == name).unwrap();
    let (unit, snaps) = (named(NAME), save["SnapPoints"].as_array().unwrap());
    assert_ne!(unit["CustomImage"]["ImageURL"], unit["CustomImage"]["ImageSecondaryURL"]);
    // 0202 is the fifth of six hexes, and lies nearer the player than the first.
    assert_eq!(
        [&unit["Transform"]["posX"], &unit["Transform"]["posZ"]],
        [&snaps[4]["Position"]["x"], &snaps[4]["Position"]["z"]]
    );
    assert!(snaps.len() == 6 && snaps[4]["Position"]["z"].as_f64() < snaps[0]["Position"]["z"].as_f64());
    let hands = save["ObjectStates"].as_array().unwrap().iter().filter(|it| it["Name"] == "HandTrigger");
    assert_eq!(hands.map(|hand| &hand["FogColor"]).collect::<Vec<_>>(), ["White", "Green"]);
    desk.run(["export", "mine", "--to", "tts", "--out", "#1 at 100%"]).exits(0);
    assert!(desk.read("#1 at 100%/mine.json").contains("/%231 at 100%25/images/"));
    assert_eq!(named("Holt")["CustomImage"]["CustomTile"]["Type"], 2);
    assert_eq!(named("Events")["DeckIDs"], serde_json::json!([100, 100, 100, 101]));
    assert_eq!(named("Events")["ContainedObjects"][3]["Nickname"], NAME);
}

#[test]
fn pictures_are_at_true_size_and_clear_outside_their_outline() {
    let desk = desk();
    desk.run(["export", "mine", "--to", "png", "--dpi", "80", "--out", "out"]).exits(0);
    let picture = |name: &str| tiny_skia::Pixmap::decode_png(&std::fs::read(desk.path(name)).unwrap()).unwrap();
    let (round, card) = (picture("out/counters/b1-back.png"), picture("out/cards/events/002.png"));
    assert_eq!([round.width(), card.width(), card.height()], [50, 200, 280]);
    assert_eq!([round.pixel(1, 1), round.pixel(25, 25)].map(|pixel| pixel.unwrap().alpha()), [0, 255]);

    desk.run(["export", "mine", "--to", "svg", "--out", "out"]).exits(0);
    for file in ["map", "counters/r1-front", "counters/r1-back", "cards/events/back", "cards/events/002"] {
        roxmltree::Document::parse(&desk.read(&format!("out/{file}.svg"))).unwrap();
    }
    assert!(desk.path("out/map.png").exists(), "one export leaves another's files alone");
}

#[test]
fn bad_options_and_bad_decks_write_nothing() {
    let desk = desk();
    let refused = |args: &[&str], cause: &str| {
        let run = desk.run(["export", "mine", "--to"].iter().chain(args)).exits(2);
        assert!(run.stderr.contains(cause) && !desk.path("output").exists(), "{}", run.stderr);
    };
    refused(&["tts", "--base-url", "example.org"], "not the address of a folder");
    refused(&["svg", "--base-url", "https://example.org"], "only for `--to tts`");
    refused(&["png", "--dpi", "0"], "cannot be 0 dpi");
    desk.write("mine/cards.csv", "title,count\nRain,many\n");
    refused(&["svg"], "cards.csv:2");
    desk.write("mine/cards.csv", "foo,bar\nRain,Wet\n");
    refused(&["svg"], "would be blank");
}

#[test]
fn a_game_that_fails_the_exact_checks_is_exported_only_by_force() {
    let desk = desk();
    desk.edit(
        "mine/scenario.toml",
        "units = ",
        "claim = [{ text = 'Red has 5.', holds = 'strength.red == 5' }]\nunits = ",
    );
    assert!(desk.run(["export", "mine", "--to", "svg"]).exits(1).stderr.contains("claim-false"));
    assert!(!desk.path("output").exists());
    desk.run(["export", "mine", "--to", "svg", "--force"]).exits(0);
    assert!(desk.path("output/mine/svg/map.svg").exists());
}

#[test]
fn discards_go_back_to_their_own_deck_when_two_decks_share_a_name() {
    let desk = desk();
    desk.edit("mine/scenario.toml", "deck = [", "deck = [{ id = 'more', name = 'Events', cards = 'cards.csv' }, ");
    desk.run(["export", "mine", "--to", "vassal", "--out", "out"]).exits(0);
    let mut zip = zip::ZipArchive::new(std::fs::File::open(desk.path("out/mine.vmod")).unwrap()).unwrap();
    let text = std::io::read_to_string(zip.by_name("buildFile.xml").unwrap()).unwrap();
    let module = roxmltree::Document::parse(&text).unwrap();
    let piles: Vec<_> = module.descendants().filter(|node| node.tag_name().name().ends_with("DrawPile")).collect();
    let targets = [1, 3].map(|pile| piles[pile].attribute("reshuffleTarget"));
    assert!(targets[0] != targets[1] && targets == [0, 2].map(|pile| piles[pile].attribute("name")));
}

/// The module and the save have tests of their own.
#[test]
fn a_name_with_marks_is_text_in_pictures_sheets_and_the_booklet() {
    let desk = desk();
    let bare = |text: &str| text.replace(char::is_whitespace, "");
    desk.run(["export", "mine", "--to", "svg", "--out", "out"]).exits(0);
    for file in ["map", "counters/r1-front", "cards/events/002"] {
        let text = desk.read(&format!("out/{file}.svg"));
        let picture = roxmltree::Document::parse(&text).unwrap();
        let said: String =
            picture.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).collect();
        assert!(bare(&said).to_lowercase().contains(&bare(NAME).to_lowercase()), "{file}: {said}");
    }

    let desk = Desk::with("alder-ford");
    desk.edit("mine/scenario.toml", "\"Alder Ford\"", &format!("'T{NAME}'"));
    desk.edit("mine/units.csv", "Ashby", &format!("\"U{}\"", NAME.replace('"', "\"\"")));
    build(&desk, "kit", "--only counters,tables,rules").exits(0);
    assert_eq!(manifest(&desk, "kit")["title"], format!("T{NAME}"));
    for (file, whose) in [("counters", "U"), ("tables", "U"), ("rules", "U"), ("rules", "T")] {
        let Some(pages) = pages(&desk.path(&format!("kit/{file}.pdf"))) else { return };
        let said: String = pages.iter().flat_map(|page| &page.words).map(|word| word.text.as_str()).collect();
        assert!(said.to_lowercase().contains(&bare(&format!("{whose}{NAME}")).to_lowercase()), "{file}: {said}");
    }
}

#[test]
fn a_module_has_a_six_sided_die_unless_the_scenario_chooses_another() {
    let desk = desk();
    for (change, sides) in [("title=Game", "6"), ("dice=d10", "10")] {
        desk.run(["export", "mine", "--to", "vassal", "--out", "out", "--set", change]).exits(0);
        let mut module = zip::ZipArchive::new(std::fs::File::open(desk.path("out/mine.vmod")).unwrap()).unwrap();
        let xml = std::io::read_to_string(module.by_name("buildFile.xml").unwrap()).unwrap();
        let tree = roxmltree::Document::parse(&xml).unwrap();
        assert_eq!(tree.descendants().filter_map(|node| node.attribute("nSides")).collect::<Vec<_>>(), [sides]);
    }
}

#[test]
fn a_unit_that_starts_reduced_is_set_up_on_its_back() {
    let desk = Desk::new();
    let game = "system = 'classic'\nunits = 'units.csv'\nturns.count = 1\nside = [{ id = 'red' }, { id = 'blue' }]\n\
                victory.band = [{ name = 'draw' }]\nmap = { grid = '...', legend = { '.' = 'clear' } }";
    desk.write("mine/scenario.toml", game);
    desk.write(
        "mine/units.csv",
        "side,name,strength,reduced,hex,start\nred,Worn,4,2,0101,reduced\nblue,Whole,4,2,0301,\n",
    );
    desk.run(["export", "mine", "--to", "tts", "--base-url", "https://example.org/"]).exits(0);
    let save: serde_json::Value = serde_json::from_str(&desk.read("output/mine/tts/mine.json")).unwrap();
    let tile = |name: &str| save["ObjectStates"].as_array().unwrap().iter().find(|it| it["Nickname"] == name).unwrap();
    assert_eq!(["Worn", "Whole"].map(|name| tile(name)["Transform"]["rotZ"].as_f64()), [Some(180.0), Some(0.0)]);
    desk.run(["export", "mine", "--to", "vassal", "--out", "out"]).exits(0);
    let mut module = zip::ZipArchive::new(std::fs::File::open(desk.path("out/mine.vmod")).unwrap()).unwrap();
    let xml = std::io::read_to_string(module.by_name("buildFile.xml").unwrap()).unwrap();
    let level = |name: &str| {
        let slot = xml.lines().find(|line| line.contains(&format!("entryName=\"{name}\""))).unwrap();
        // The state of the layer that shows the back comes last before that of the piece itself.
        slot.split("null;0;0").next().unwrap().chars().rfind(char::is_ascii_digit)
    };
    assert_eq!(["Worn", "Whole"].map(level), [Some('2'), Some('1')]);
}

#[test]
fn each_box_in_the_margin_of_a_module_is_a_zone_with_its_name() {
    let desk = crate::publisher::game("holding_box = [{ id = 'reserve', title = 'Reserve', on = 'map' }]");
    desk.run(["export", "mine", "--to", "vassal", "--out", "v", "--set", "map.sheet=a4"]).exits(0);
    let mut zip = zip::ZipArchive::new(std::fs::File::open(desk.path("v/mine.vmod")).unwrap()).unwrap();
    let text = std::io::read_to_string(zip.by_name("buildFile.xml").unwrap()).unwrap();
    let module = roxmltree::Document::parse(&text).unwrap();
    let zones = module.descendants().filter(|node| node.tag_name().name().ends_with(".Zone"));
    let names: Vec<&str> = zones.map(|zone| zone.attribute("name").unwrap()).collect();
    let (boxes, margin) = names.split_at(names.len() - 4);
    let expected = ["Reserve", "Turn track 1", "Turn track 2", "Turn track 3", "Turn track 4"];
    assert_eq!((BTreeSet::from_iter(boxes), margin), (BTreeSet::from_iter(&expected), &["the margin"; 4][..]));
}
