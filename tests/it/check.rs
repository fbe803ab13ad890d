//! `check`, `replay` and `calibrate`.

use serde_json::{Value, json};

use crate::support::Desk;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn codes(report: &Value) -> Vec<&str> {
    report["findings"].as_array().unwrap().iter().map(|finding| finding["code"].as_str().unwrap()).collect()
}

#[test]
fn the_starter_is_sound_and_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let check =
        |threads: u32| desk.run(words(&format!("check alder-ford@1 --games 24 --json --threads {threads}"))).exits(0);
    let (one, three) = (check(1), check(3));
    assert_eq!(one.stdout, three.stdout);
    let report = one.json();
    assert_eq!((&report["ok"], &report["margin"]["opening"]), (&json!(true), &json!(10)));
    let outcomes = report["simulation"]["outcomes"].as_array().unwrap();
    assert_eq!(outcomes.iter().map(|outcome| outcome["games"].as_u64().unwrap()).sum::<u64>(), 24);
    for outcome in outcomes.iter().filter(|outcome| outcome["status"] == "witnessed") {
        let replayed = desk.run(["replay", outcome["witness"].as_str().unwrap(), "--json"]).exits(0).json();
        assert_eq!((&replayed["winner"], &replayed["grade"]), (&outcome["winner"], &outcome["grade"]));
    }
}

#[test]
fn simulated_defections_match_the_printed_chances() {
    let report =
        Desk::new().run(words("check alder-ford@1 --games 3000 --bots passive,passive --json")).exits(0).json();
    for (turn, exact) in [("3", 0.25), ("4", 0.55), ("5", 0.7975), ("6", 0.93925)] {
        let seen = report["simulation"]["defections"][0]["by_turn"][turn].as_f64().unwrap();
        assert!((seen - exact).abs() < 0.03, "turn {turn}: {seen}");
    }
}

#[test]
fn planted_errors_fail_the_check() {
    let grades = "line = 5\ngrades = { tactical = 3, operational = 15, strategic = 30 }";
    let bands = |from| {
        format!("band = [{{ name = 'a', winner = 'blue', to = 0 }}, {{ name = 'b', winner = 'red', from = {from} }}]")
    };
    for (old, new, code) in [
        ("strategic = 30", "strategic = 65".to_owned(), "grade-unreachable"),
        (grades, bands(2), "band-gap"),
        (grades, bands(0), "band-overlap"),
        ("opening_margin == 10", "opening_margin == 11".to_owned(), "claim-false"),
    ] {
        let desk = Desk::with("alder-ford@1");
        desk.edit("mine/scenario.toml", old, &new);
        desk.write("mine/notes.md", "");
        let report = desk.run(words("check mine --games 0 --json")).exits(1).json();
        assert_eq!(codes(&report)[0], code);
        assert!(report["simulation"].is_null() && !desk.path("output").exists());
    }
}

#[test]
fn a_hopeless_line_is_one_sided_and_won_by_doing_nothing() {
    let desk = Desk::with("alder-ford@1");
    desk.edit("mine/scenario.toml", "line = 5", "line = 70");
    desk.edit("mine/scenario.toml", "tactical = 3, operational = 15, strategic = 30", "tactical = 3");
    let report = desk.run(words("check mine --games 16 --json")).json();
    assert!(["one-sided", "passive-win", "grade-unseen"].iter().all(|code| codes(&report).contains(code)), "{report}");
}

#[test]
fn a_kit_is_stale_once_a_threshold_or_a_chance_changes() {
    let desk = Desk::with("alder-ford@1");
    desk.run(words("build mine --out kit --games 0 --only tables,rules,rules-booklet")).exits(0);
    let check = |set: &str| desk.run(words(&format!("check mine --games 0 --kit kit --json{set}")));
    check("").exits(0);
    for (set, printed) in [("victory.grades.operational=16", "+20 to +34"), ("defection.levy.step=20", "1–8 40% 55%")]
    {
        let report = check(&format!(" --set {set}")).exits(1).json();
        let message = report["findings"][0]["message"].as_str().unwrap();
        assert!(codes(&report)[0] == "kit-stale" && message.contains("tables.pdf"), "{report}");
        assert!(set.starts_with("defection") || message.contains(printed), "{message}");
    }
    assert!(desk.run(words("check mine --kit mine")).exits(2).stderr.contains("there is no kit"));
    desk.write("kit/tables.pdf", "%PDF-1.7 and no more");
    assert!(check("").exits(2).stderr.contains("cannot be read"));
}

#[test]
fn a_change_is_real_only_if_it_changes_the_games() {
    let compare = |set: &str| {
        let line = format!("check alder-ford@1 --games 60 --bots random,random --json --set {set}");
        Desk::new().run(words(&line)).json()["comparison"]["differences"].clone()
    };
    assert!(compare("subtitle=Other").as_array().unwrap().iter().all(|it| it["real"] == false && it["high"] == 0.0));
    let red_wins = &compare("victory.line=-20")[0];
    assert!(red_wins["real"] == true && red_wins["low"].as_f64().unwrap() > 0.0, "{red_wins}");
}

#[test]
fn a_record_replays_from_anywhere_with_its_changes_and_not_once_tampered_with() {
    let desk = Desk::with("alder-ford@1");
    let report =
        desk.run(words("check mine --games 4 --bots random,random --set turns.count=7 --out seen --json")).json();
    assert!(lopdf::Document::load(desk.path("seen/report.pdf")).unwrap().get_pages().len() > 1);
    let outcomes = report["simulation"]["outcomes"].as_array().unwrap();
    let text = desk.read(outcomes.iter().find_map(|outcome| outcome["witness"].as_str()).unwrap());
    let elsewhere = Desk::new();
    elsewhere.write("game.json", &text);
    assert_eq!(elsewhere.run(words("replay game.json --json --out drawn")).exits(0).json()["turns"][6]["turn"], 7);
    assert!(lopdf::Document::load(elsewhere.path("drawn/game.pdf")).unwrap().get_pages().len() >= 8);

    let tampered = |change: &dyn Fn(&mut Value), code| {
        let mut record: Value = serde_json::from_str(&text).unwrap();
        change(&mut record);
        elsewhere.write("bad.json", serde_json::to_string_pretty(&record).unwrap());
        elsewhere.run(["replay", "bad.json"]).exits(code).stderr
    };
    assert!(tampered(&|record| record["moves"][2] = "fly".into(), 1).contains("move 3, `fly`, is not allowed"));
    assert!(
        tampered(&|record| record["moves"].as_array_mut().unwrap().truncate(5), 1).contains("before the game is over")
    );
    assert!(tampered(&|record| record["result"]["margin"] = 999.into(), 1).contains("but its moves give"));
    assert!(tampered(&|record| record["format"] = 2.into(), 2).contains("format 2"));
    assert!(tampered(&|record| record["moves"] = 3.into(), 2).contains("not a recorded game"));
    desk.edit("mine/scenario.toml", "Crow Hill", "Rook Hill");
    assert!(elsewhere.run(["replay", "game.json"]).exits(0).stderr.contains("has changed since"));
}

#[test]
fn calibration_mends_a_hopeless_line_and_keeps_the_comments() {
    let desk = Desk::with("alder-ford@1");
    desk.edit("mine/scenario.toml", "line = 5", "line = 44 # too high");
    let before = desk.read("mine/scenario.toml");
    let proposal = desk.run(words("calibrate mine --games 100 --bots random,random --json")).exits(0).json();
    assert_eq!(desk.read("mine/scenario.toml"), before);
    desk.run(words("calibrate mine --games 100 --bots random,random --write")).exits(0);
    let after = desk.read("mine/scenario.toml");
    assert!(after.contains(&format!("line = {} # too high", proposal["line"])), "{after}");
    assert_eq!(before.lines().zip(after.lines()).filter(|(old, new)| old != new).count(), 2);
    let report = desk.run(words("check mine --games 200 --seed 9 --bots random,random --json")).exits(0).json();
    let rate = |side: &str| report["simulation"]["win_rate"][side].as_f64().unwrap();
    assert!((0.3..0.7).contains(&(rate("red") / (rate("red") + rate("blue")))), "{report}");
    assert!(desk.run(words("calibrate alder-ford@1 --write")).exits(2).stderr.contains("is built in"));
}

#[test]
fn an_authors_estimates_give_the_chances_worked_on_paper() {
    let desk = Desk::new();
    let scenario = r##"
        system = "none"
        side = [{ id = "a", name = "A", color = "#aa2222", losses = [0, 1] }, { id = "b", name = "B", color = "#2222aa", losses = [0, 2] }]
        objective = [{ id = "hill", name = "Hill", points = 2, holder = "b", chance = 25 }]
        victory = { side = "a", line = 0, grades = { win = 1 } }
    "##;
    desk.write("mine/scenario.toml", scenario);
    // Losses net −1, 0, +1, +2 in 1, 2, 2, 1 of 6. With the hill (+2) A always wins; without it (−2) it draws once in 6.
    let forecast = &desk.run(words("check mine --json")).exits(0).json()["forecast"];
    for (found, expected) in
        [(&forecast["win_rate"]["a"], 0.25), (&forecast["win_rate"]["b"], 0.625), (&forecast["mean_margin"], -0.5)]
    {
        assert!((found.as_f64().unwrap() - expected).abs() < 1e-12, "{forecast}");
    }
}

#[test]
fn bad_options_are_usage_errors() {
    for (options, expected) in [
        ("--bots planer,random", "`planner`"),
        ("--bots random", "each of the two sides"),
        ("--threads 0", "from 1 to"),
    ] {
        assert!(Desk::new().run(words(&format!("check alder-ford@1 {options}"))).exits(2).stderr.contains(expected));
    }
}

#[test]
fn among_three_sides_the_margin_is_one_against_the_rest_and_estimates_are_refused() {
    let desk = Desk::new();
    let scenario = r#"
        system = "none"
        side = [{ id = "a" }, { id = "b" }, { id = "c" }]
        objective = [{ id = "hill", points = 2, holder = "a" }, { id = "mill", points = 7, holder = "c" }]
        victory = { side = "c", band = [{ name = "win", winner = "c" }] }
        claim = [{ text = "C is five ahead.", holds = "opening_margin == 5" }]
    "#;
    desk.write("mine/scenario.toml", scenario);
    assert_eq!(desk.run(words("check mine --json")).exits(0).json()["margin"]["opening"], 5);
    desk.edit("mine/scenario.toml", "points = 2", "points = 2, chance = 50");
    assert!(desk.run(words("calibrate mine")).exits(2).stderr.contains("needs a margin between two sides"));
}
