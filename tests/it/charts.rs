//! An author's own charts and tracks, and a map that fills its sheet.

use serde_json::json;

use crate::paper::{build, manifest, pages};
use crate::publisher::{game, words};
use crate::support::Desk;

const AIDS: &str = r#"
[[chart]]
id = "fire"
title = "Fire"
file = "fire.csv"
tints = { "K/2" = "firebrick" }
key = { "K/2" = "Halved." }
on = ["map", "aids", "booklet"]

[[chart]]
id = "going"
title = "Going"
columns = "Ground Cost"
rows = [["terrain:woods", "All"]]
on = []

[[track]]
id = "morale"
title = "Morale"
from = -2
to = 3
on = "map"

[[holding_box]]
id = "reserve"
title = "Reserve"
side = "blue"
"#;

fn charted(more: &str) -> Desk {
    let desk = game(&format!("{more}\n{AIDS}"));
    desk.write("mine/fire.csv", "Die Roll,1:1,2:1\n1-3,,Pin\n4-6,Pin,K/2\n");
    desk
}

fn map_size(desk: &Desk) -> serde_json::Value {
    let files = manifest(desk, "kit")["files"].clone();
    let map = files.as_array().unwrap().iter().find(|file| file["path"] == "map.pdf").unwrap();
    json!([map["pages"], map["size_mm"]])
}

#[test]
fn each_aid_is_printed_where_its_author_says_and_nowhere_else() {
    let desk = charted("");
    desk.edit("mine/rules.md", "Slide.", "![](part:going)");
    assert_eq!(build(&desk, "kit", "--only map,tables,rules").exits(0).stderr, "");
    let everywhere = ["Die Roll", "2:1", "K/2 Halved."];
    for (file, more) in [("map.pdf", "Morale"), ("tables.pdf", "Reserve"), ("rules.pdf", "Going")] {
        let Some(text) = words(&desk, file).map(|pages| pages.join(" ")) else { return };
        assert!(everywhere.iter().all(|said| text.contains(said)), "{file}: {text}");
        assert!(
            ["Morale", "Reserve", "Going"].iter().all(|&title| text.contains(title) == (title == more)),
            "{file}: {text}"
        );
    }
    assert!(words(&desk, "map.pdf").unwrap()[0].contains("−2"));
}

#[test]
fn tints_and_shaded_turns_colour_the_map() {
    let picture = |turns: &str, tints: bool| {
        let desk = charted("");
        desk.edit("mine/scenario.toml", "count = 4", turns);
        desk.edit("mine/scenario.toml", "firebrick", if tints { "#ff0000" } else { "#0000ff" });
        desk.edit("mine/scenario.toml", "map = { ", "map = { show = 'turn-track', ");
        desk.run(["export", "mine", "--to", "svg", "--out", "svg"]).exits(0);
        desk.read("svg/map.svg")
    };
    // The theme moves white 22% of the way to a tint.
    let (plain, tinted) = (picture("count = 4", false), picture("count = 4, tints = { 2 = '#00ff00' }", true));
    assert!(["#ffc7c7", "#c7ffc7"].iter().all(|tint| tinted.contains(tint) && !plain.contains(tint)));
}

#[test]
fn the_author_names_the_score_and_puts_the_combat_table_on_the_map() {
    let desk = game(
        "victory = { word = 'VP', line = 0, grades = { clear = 1 } }\ncombat = { columns = ['7:2'], results = ['X', 'Y'] }",
    );
    desk.edit("mine/scenario.toml", "map = { ", "map = { show = 'combat', ");
    build(&desk, "kit", "--only map,tables,counters").exits(0);
    for file in ["map.pdf", "tables.pdf", "counters.pdf"] {
        let Some(text) = words(&desk, file).map(|pages| pages.join(" ")) else { return };
        assert!(
            !text.to_lowercase().contains("margin") && (file == "map.pdf" || text.contains("VP")),
            "{file}: {text}"
        );
    }
    assert!(words(&desk, "map.pdf").unwrap()[0].contains("7:2"));
}

#[test]
fn faults_in_charts_and_sheets_are_told_with_their_places() {
    let faults = [
        ("[\"terrain:woods\", \"All\"]", "'a b c'", "this row has 3 cells"),
        ("terrain:woods", "terrain:wood", "did you mean `woods`"),
        ("tints = { \"K/2\"", "tints = { \"K/3\"", "nothing here says `K/3`"),
        ("file = \"fire.csv\"", "", "needs one source"),
        ("id = \"morale\"", "id = \"fire\"", "two aids have the id"),
        ("id = \"morale\"", "id = \"turn-track\"", "already has a part"),
        ("to = 3", "to = -3", "cannot have 0 boxes"),
        ("map = { ", "map = { show = 'turn-trak', ", "did you mean `turn-track`"),
        ("map = { ", "map = { sheet = '100x100mm', ", "do not fit 100 × 100 mm"),
        ("map = { ", "map = { sheets = 2, ", "needs a size"),
        ("map = { ", "map = { zone = [{ hexes = '0101' }], ", "nobody's"),
    ];
    for (old, new, said) in faults {
        let desk = charted("");
        desk.edit("mine/scenario.toml", old, new);
        let told = desk.run(["check", "mine", "--games", "0"]).exits(2).stderr;
        assert!(told.contains(said) && told.contains("scenario.toml:") && told.contains("hint"), "{new}: {told}");
    }
}

#[test]
fn a_map_fills_the_sheet_that_its_author_chose_with_no_word_on_a_fold() {
    let desk = Desk::new();
    desk.write("mine/scenario.toml", "extends = 'velgorod'\n[map]\nsheet = '17x22'");
    let told = build(&desk, "kit", "--profile press --only map").exits(0).stderr;
    assert_eq!(told, "");
    let size = map_size(&desk);
    assert!(size == json!([1, [431.8, 558.8]]) || size == json!([1, [558.8, 431.8]]), "{size}");
    let Some(pages) = pages(&desk.path("kit/map.pdf")) else { return };
    assert!(pages[0].words.iter().any(|word| word.text == "(CRT)"), "spare room takes the play aids' charts");
    for (far, along) in
        [(pages[0].width, (|word| word.x) as fn(&crate::paper::Word) -> f64), (pages[0].height, |word| word.y)]
    {
        assert!(pages[0].words.iter().map(along).fold(0.0, f64::max) > 0.88 * far);
    }
}

#[test]
fn a_map_is_parted_into_several_sheets() {
    let desk = Desk::new();
    desk.write("mine/scenario.toml", "extends = 'marengo'\n[map]\nsheet = 'a3'\nsheets = 2");
    assert_eq!(build(&desk, "kit", "--profile press --only map").exits(0).stderr, "");
    let size = map_size(&desk);
    assert!(size == json!([2, [297.0, 420.0]]) || size == json!([2, [420.0, 297.0]]), "{size}");
}
