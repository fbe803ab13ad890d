//! Files of format 1, which every version must still open, and the JSON keys that it must still print.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Desk, Run, repository};

fn stored(path: &str) -> PathBuf {
    repository().join("tests/format-1").join(path)
}

fn stored_json(path: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(stored(path)).unwrap()).unwrap()
}

/// Runs `command` on a stored file, with `--json`.
fn run(command: &str, path: &str, options: &str) -> Run {
    Run::of(Desk::new().command().arg(command).arg(stored(path)).args(options.split_whitespace()).arg("--json"))
}

/// Requires each key of `old` in `new`, holding the same sort of thing. Figures may differ, as bots improve.
#[track_caller]
fn keeps_keys(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Null, _) => {}
        // These keys are the margins and the turns that games reached.
        (Value::Object(_), Value::Object(_)) if path.ends_with(".margins") || path.ends_with(".by_turn") => {}
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                let path = format!("{path}.{key}");
                keeps_keys(old, new.get(key).unwrap_or_else(|| panic!("`{path}` is gone")), &path);
            }
        }
        (Value::Array(old), Value::Array(new)) => old.iter().zip(new).for_each(|(old, new)| keeps_keys(old, new, path)),
        (_, Value::Null) if path.contains(".witness") => {}
        _ => assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "`{path}` was {old}, and is {new}"),
    }
}

#[test]
fn a_stored_scenario_of_each_system_opens_and_bears_out_its_claims() {
    for (system, margin, claims) in [
        // West may take all 17 points, destroy 17 CS and take 26 out at 2 each; or lose the 17 and its 28 CS.
        ("margin", json!({ "opening": -7, "min": -45, "max": 86 }), json!([true, false])),
        ("banners", json!({ "opening": 0, "min": -4, "max": 4 }), json!([true])),
        ("skirmish", Value::Null, json!([true])),
        ("none", json!({ "opening": -3, "min": -11, "max": 12 }), json!([true])),
    ] {
        let checked = run("check", system, "--games 0").exits(0);
        let report = checked.json();
        let held: Value = report["claims"].as_array().unwrap().iter().map(|claim| claim["holds"].clone()).collect();
        assert_eq!((&report["margin"], held, checked.stderr.as_str()), (&margin, claims, ""), "{system}");
    }
}

#[test]
fn each_stored_game_replays_to_its_result() {
    for system in ["margin", "banners"] {
        let games: Vec<_> = std::fs::read_dir(stored(system).join("games")).unwrap().map(Result::unwrap).collect();
        assert!(!games.is_empty());
        for game in games {
            let path = format!("{system}/games/{}", game.file_name().display());
            let replayed = run("replay", &path, "").exits(0);
            let (ending, recorded) = (replayed.json(), &stored_json(&path)["result"]);
            assert!(["margin", "winner", "grade"].iter().all(|key| ending[key] == recorded[key]), "{path}: {ending}");
            assert_eq!(replayed.stderr, "", "{path} must keep its fingerprint");
        }
    }
}

#[test]
fn json_keeps_every_key() {
    for (file, command, path, options) in [
        ("margin/check.json", "check", "margin", "--games 2 --set victory.side=west"),
        ("margin/score.json", "score", "margin", "--holds town=west"),
        ("margin/replay.json", "replay", "margin/games/draw.json", ""),
        ("skirmish/check.json", "check", "skirmish", ""),
        ("none/check.json", "check", "none", ""),
        ("none/calibrate.json", "calibrate", "none", ""),
    ] {
        keeps_keys(&stored_json(file), &run(command, path, options).exits(0).json(), file);
    }
}

#[test]
fn a_draw_is_called_a_draw_whatever_its_band_is_called() {
    for ending in [run("score", "margin", ""), run("replay", "margin/games/draw.json", "")] {
        let ending = ending.exits(0).json();
        assert_eq!((&ending["winner"], &ending["grade"]), (&Value::Null, &json!("draw")));
    }
}
