//! The search for better plans, and verdicts against battles whose truth is proved.

use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Desk, Run, repository};

fn case(name: &str) -> PathBuf {
    repository().join("tests/cases/checker").join(name)
}

/// A desk with a copy of a case in a folder called `mine`.
fn desk_with(name: &str) -> Desk {
    let desk = Desk::new();
    for file in ["scenario.toml", "units.csv"] {
        desk.write(&format!("mine/{file}"), std::fs::read(case(name).join(file)).unwrap());
    }
    desk
}

fn run(desk: &Desk, line: &str) -> Run {
    desk.run(line.split(' '))
}

fn finding<'a>(report: &'a Value, code: &str) -> Option<&'a str> {
    report["findings"].as_array()?.iter().find(|finding| finding["code"] == code)?["message"].as_str()
}

/// Each case's first line gives its truth, and the lines after it the proof.
#[test]
#[ignore = "it needs an optimised build: run it with `--release`, or name one in HEXPRESS_OPTIMISED"]
fn the_default_check_is_right_about_every_proved_battle() {
    let desk = Desk::new();
    let check = |scenario: &std::ffi::OsStr| {
        let binary = std::env::var_os("HEXPRESS_OPTIMISED").unwrap_or(env!("CARGO_BIN_EXE_hexpress").into());
        Run::of(Command::new(binary).current_dir(desk.path("")).args(["check", "--json"]).arg(scenario)).json()
    };
    let (mut proved, mut wrong) = (0, Vec::new());
    for folder in std::fs::read_dir(case("")).unwrap().map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(folder.join("scenario.toml")).unwrap_or_default();
        let Some(truth) = text.strip_prefix("# Truth: red wins ").and_then(|rest| rest.split('%').next()) else {
            continue;
        };
        let said = 100.0 * check(folder.as_os_str())["simulation"]["win_rate"]["red"].as_f64().unwrap();
        proved += 1;
        wrong.extend(
            ((said - truth.parse::<f64>().unwrap()).abs() > 3.0).then(|| format!("{folder:?}: {said}, not {truth}")),
        );
    }
    assert!(proved >= 27 && wrong.is_empty(), "{proved} battles; {wrong:#?}");
    let report = check("toba-fushimi@1".as_ref());
    assert!(
        report["simulation"]["win_rate"]["shogunate"].as_f64().unwrap() >= 0.75
            && finding(&report, "one-sided").is_some()
    );
}

#[test]
fn even_a_quick_check_walks_to_the_ford_and_sits_in_the_fort() {
    for (name, truth) in [("far-ford", 1.0), ("sit-in-fort", 0.0), ("tempting-village", 0.0)] {
        let report = run(&desk_with(name), "check mine --games 40 --effort quick --json").json();
        assert_eq!(report["simulation"]["win_rate"]["red"], truth, "{name}");
        assert_eq!(
            (&report["simulation"]["search"]["effort"], &report["simulation"]["search"]["games"]),
            (&json!("quick"), &json!(0))
        );
    }
}

#[test]
fn a_found_plan_is_told_watched_saved_and_played_again() {
    let desk = desk_with("bare-granary");
    let before = desk.read("mine/scenario.toml");
    let blue = |flags: &str| {
        run(&desk, &format!("check mine --games 20 --json {flags}")).json()["simulation"]["win_rate"]["blue"].clone()
    };
    assert_eq!(blue("--effort quick"), 0.0);
    let report = run(&desk, "check mine --games 20 --write-plans --json").exits(0).json();
    let simulation = &report["simulation"];
    let found = simulation["plans"]["sides"]["blue"].as_array().unwrap().last().unwrap();
    assert_eq!((&simulation["win_rate"]["blue"], &found["found"]), (&json!(1.0), &json!(true)));
    assert!(found["name"].as_str().unwrap().contains("Granary"), "{found}");
    let [gain, low, high] = ["gain", "low", "high"].map(|key| simulation["search"][key]["blue"].as_f64().unwrap());
    assert!(low <= gain && gain <= high && simulation["search"]["games"].as_u64() > Some(0));
    assert_eq!(simulation["matters"][0]["difference"], 1.0, "without the granary's cost, red wins every game");
    assert_eq!(desk.run(["replay", found["record"].as_str().unwrap(), "--json"]).exits(0).json()["winner"], "blue");

    assert!(desk.read("mine/scenario.toml").starts_with(&before));
    assert_eq!(["--effort quick", "--plans free,do-nothing", "--plans free,found"].map(blue), [1.0, 0.0, 1.0]);
    assert_eq!(run(&desk, "replay output/mine/check/plans-free-v-found.json --json").exits(0).json()["winner"], "blue");
}

#[test]
fn nothing_is_written_for_another_game_or_without_a_search() {
    let desk = desk_with("far-ford");
    let before = desk.read("mine/scenario.toml");
    for (line, said) in [
        ("calibrate mine --write --set turns.count=3", "`--set`"),
        ("check mine --write-plans --set turns.count=3", "`--set`"),
        ("check mine --write-plans --effort quick", "makes no search"),
        ("check alder-ford@1 --write-plans", "is built in"),
        ("check mine --plans fre,free", "did you mean `free`?"),
        ("check mine --effort depe", "did you mean `deep`?"),
    ] {
        let told = run(&desk, line).exits(2).stderr;
        assert!(told.contains(said), "{line}: {told}");
    }
    assert_eq!(desk.read("mine/scenario.toml"), before);
}

#[test]
fn the_lock_out_in_guandu_is_found_and_its_proof_replays() {
    let desk = Desk::new();
    let report = run(&desk, "check guandu@1 --games 0 --json").exits(0).json();
    assert!(
        finding(&report, "arrival-blockable").is_some_and(|it| it.starts_with("Yuan Shao can keep Cao Cao")),
        "{report}"
    );
    desk.run(["replay".as_ref(), case("guandu-lockout.json").as_os_str()]).exits(0);
}

#[test]
fn a_claim_about_a_rule_that_is_switched_off_is_not_judged() {
    for set in ["river.flood=false", "side.yellow.across=0"] {
        let report =
            run(&Desk::new(), &format!("check second-uji@1 --games 4 --effort quick --json --set {set}")).json();
        let unjudged = report["claims"].as_array().unwrap().iter().filter(|claim| claim["holds"].is_null());
        assert!(unjudged.count() == 1 && finding(&report, "claim-unjudged").is_some(), "{set}: {report}");
    }
}
