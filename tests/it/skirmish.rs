//! The `skirmish` system: the shipped supplement, and one written here as data alone.

use crate::support::{Desk, Run, tool};

const REIVERS: &str = r#"
title = "Border Reivers"
system = "skirmish"
points = { force = 12, unit = [2, 6] }
forces = [{ name = "Elliots", unit = [{ type = "riders", options = ["jacks"], count = 2 }] }]
stat = { men = { name = "Men", boxes = true }, save = { name = "Save", shown = "{{ save }}+" } }
type.riders = { name = "Riders", cost = 4, set = { men = 6, save = 6 } }
option.jacks = { name = "Jacks", for = ["riders"], cost = 1, add = { save = -1 }, text = "Quilted coats." }
procedure.volley.steps = { hits = { rolls = 6, at_least = 4 }, lost = { rolls = "hits", below = "save" } }
marker.spent = { name = "Spent", count = 4, back = { name = "Fresh" } }
ruler.bow = { inches = 10, bands = [{ name = "Short", from = 0, to = 5 }] }
claim = [{ text = "Jacks save half a man a volley.", holds = "odds.volley.bare.lost - odds.volley.jacks.lost == 0.5" }]

[study.volley]
name = "Under a volley"
procedure = "volley"
case.bare = { name = "Riders", unit = "riders" }
case.jacks = { name = "In jacks", unit = { type = "riders", options = ["jacks"] } }
figure.lost = { name = "Men lost", mean = "lost" }
chart = [{ figures = ["lost"] }]
"#;

#[test]
fn a_supplement_for_another_period_builds_and_checks() {
    let desk = Desk::new();
    desk.write("mine/scenario.toml", REIVERS);
    let report = desk.run(["check", "mine", "--json"]).exits(0).json();
    // Three hits on average, of which five in six, or four in six, are not saved.
    assert_eq!((&report["odds"]["volley"][0]["lost"], &report["odds"]["volley"][1]["lost"]), (&2.5.into(), &2.into()));
    assert_eq!((&report["forces"]["force-1"]["points"], &report["claims"][0]["holds"]), (&10.into(), &true.into()));
    assert_eq!(desk.run(["build", "mine", "--out", "kit"]).exits(0).stderr.matches("warning").count(), 0);
    for file in ["rules", "rules-booklet", "tables", "cards", "counters", "kit"] {
        assert!(desk.path(&format!("kit/{file}.pdf")).exists(), "{file}");
    }
    assert!(!desk.path("kit/map.pdf").exists());
}

#[test]
fn an_illegal_force_fails_the_check_and_is_not_printed() {
    let desk = Desk::with("boshin-skirmish");
    assert_eq!(desk.run(["check", "mine", "--json"]).exits(0).json()["ok"], true);
    desk.edit("mine/forces/aizu.csv", "shock-troops, fierce", "shock-troops");
    let finding = &desk.run(["check", "mine", "--json"]).exits(1).json()["findings"][0];
    let message = finding["message"].as_str().unwrap();
    assert_eq!(finding["code"], "force-illegal");
    assert!(message.contains("aizu.csv:2") && message.contains("Shock Troops needs Veteran or Fierce"), "{message}");
    desk.run(["build", "mine", "--out", "kit", "--only", "cards"]).exits(1);
    assert!(!desk.path("kit/cards.pdf").exists());
}

#[test]
fn the_twelve_inch_ruler_measures_twelve_inches() {
    const DPI: f64 = 600.0;
    let Some(mut pdftotext) = tool("pdftotext") else { return };
    let desk = Desk::new();
    desk.run(["build", "boshin-skirmish", "--out", "kit", "--only", "tables"]).exits(0);
    let pdf = desk.path("kit/tables.pdf");
    let boxes = Run::of(pdftotext.arg("-bbox").arg(&pdf).arg("-")).exits(0).stdout;
    let (page, words) = boxes.split("<page ").enumerate().find(|(_, page)| page.contains(">Twelve<")).unwrap();
    let words = &words[words.find(">Twelve<").unwrap()..];
    // Each strip runs from the first ink on the line of its last numeral to the first ink after that numeral.
    let strip = |last: &str| {
        let word = words.lines().filter(|line| line.contains(&format!(">{last}<")));
        let corners = word.map(|line| line.split('"').filter_map(|part| part.parse().ok()).collect::<Vec<f64>>());
        let corners = corners.min_by(|a, b| a[1].total_cmp(&b[1])).unwrap();
        let [right, row] = [corners[2], corners[1].midpoint(corners[3])].map(|points| (points / 72.0 * DPI) as usize);
        let options = format!("-gray -r {DPI} -f {page} -l {page} -x 0 -y {row} -W 4800 -H 1");
        let picture = tool("pdftoppm").unwrap().args(options.split(' ')).arg(&pdf).output().unwrap().stdout;
        let line = &picture[picture.len() - 4800..];
        let ink_from = |start: usize| start + line[start..].iter().position(|&grey| grey < 128).unwrap();
        (ink_from(right + 2) - ink_from(0)) as f64 / DPI
    };
    let inches = strip("6") + strip("12");
    assert!((inches - 12.0).abs() < 0.01, "{inches}");
}
