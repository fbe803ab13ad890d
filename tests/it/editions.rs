//! Editions of the built-in games, and what people saved with the first release.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Desk, repository};

/// A checksum of the files of each game in the first release.
const SUMS: [(&str, u32); 5] = [
    ("alder-ford", 0x28a7_8c13),
    ("boshin-skirmish", 0x12ad_9af6),
    ("guandu", 0x1de2_2de5),
    ("second-uji", 0x51a4_1d67),
    ("toba-fushimi", 0x055a_0d8f),
];

fn stored(path: &str) -> PathBuf {
    repository().join("tests/format-1/built-in").join(path)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn records() -> Vec<(PathBuf, Value)> {
    let files = files_in(&stored("")).into_iter().filter(|path| path.extension().is_some_and(|it| it == "json"));
    files.map(|path| (path.clone(), serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap())).collect()
}

fn scenarios() -> Vec<Value> {
    Desk::new().run(["list", "--json"]).exits(0).json()["scenarios"].as_array().unwrap().clone()
}

#[test]
fn every_game_has_a_first_edition_and_none_past_its_newest() {
    let desk = Desk::new();
    for listing in scenarios() {
        let (name, count) = (listing["name"].as_str().unwrap(), listing["editions"].as_array().unwrap().len());
        assert_eq!(listing["editions"][0], format!("{name}@1"));
        let copy = |from: &str| {
            let files = desk.run(["new", &format!("of {from}"), "--from", from]).exits(0).stdout;
            files.lines().map(|file| std::fs::read(desk.path(file)).unwrap()).collect::<Vec<_>>()
        };
        assert!(copy(&format!("{name}@{count}")) == copy(name), "{name}");
        for edition in [(count + 1).to_string(), "0".to_owned(), "01".to_owned(), String::new()] {
            let said = desk.run(["check", &format!("{name}@{edition}")]).exits(2).stderr;
            assert!(said.contains("there is no scenario") && said.contains(&format!("`{name}@1`")), "{said}");
        }
    }
    desk.write("club/scenario.toml", "extends = 'guandu@9'");
    let said = desk.run(["check", "club"]).exits(2).stderr;
    assert!(said.contains("scenario.toml:1") && said.contains("`guandu@1`"), "{said}");
}

/// An older edition shares files with the newest. To change one of those, first copy it into `scenarios/NAME@1`.
#[test]
fn the_first_editions_are_as_they_were_released() {
    for (name, released) in SUMS {
        let desk = Desk::with(&format!("{name}@1"));
        let files = files_in(&desk.path("mine"));
        let bytes = files.iter().flat_map(|file| std::fs::read(file).unwrap());
        let sum =
            bytes.filter(|&byte| byte != b'\r').fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        assert_eq!(sum, released, "{name}");
    }
}

#[test]
fn a_new_edition_keeps_every_id_and_each_claims_number() {
    for listing in scenarios() {
        let name = listing["name"].as_str().unwrap();
        let desks = [format!("{name}@1"), name.to_owned()].map(|name| Desk::with(&name));
        let [old, new] = desks.each_ref().map(|desk| desk.read("mine/scenario.toml").parse::<toml::Table>().unwrap());
        for (key, old) in &old {
            let ids = |value: &toml::Value| -> Vec<Option<String>> {
                let listed = value.as_array().into_iter().flatten().map(|it| Some(it.get("id")?.to_string()));
                listed.chain(value.as_table().into_iter().flat_map(|it| it.keys().cloned().map(Some))).collect()
            };
            let (old, new) = (ids(old), ids(&new[key]));
            assert!(
                if key == "claim" { new.starts_with(&old) } else { old.iter().all(|id| new.contains(id)) },
                "{name}: {key}"
            );
        }
        let [old, new] = desks.each_ref().map(|desk| {
            let table = std::fs::read_to_string(desk.path("mine/units.csv")).unwrap_or_default();
            table.lines().map(|row| row.split(',').next().unwrap().to_owned()).collect::<Vec<_>>()
        });
        assert!(old.iter().all(|id| new.contains(id)), "{name}");
    }
}

#[test]
fn each_game_saved_with_the_first_release_replays_with_no_warning() {
    let records = records();
    assert!(records.len() >= 6);
    for (path, record) in records {
        let replayed = Desk::new().run(["replay".as_ref(), path.as_os_str(), "--json".as_ref()]).exits(0);
        let ending = replayed.json();
        assert!(["margin", "winner", "grade"].iter().all(|key| ending[key] == record["result"][key]), "{path:?}");
        assert_eq!(replayed.stderr, "", "{path:?}");
    }
}

#[test]
fn a_game_with_no_fingerprint_is_judged_by_an_edition_that_allows_it_unless_one_is_named() {
    let (desk, (_, mut record)) =
        (Desk::new(), records().into_iter().find(|it| it.0.ends_with("guandu.json")).unwrap());
    record["scenario"]["fingerprint"].take();
    desk.write("game.json", record.to_string());
    assert_eq!(desk.run(["replay", "game.json", "--json"]).exits(0).json()["margin"], record["result"]["margin"]);
    desk.run(["replay", "game.json", "--scenario", "guandu@2"]).exits(1);
}

#[test]
fn a_saved_variant_takes_the_newest_edition_that_it_fits() {
    let check = |name: &str, more: &[&str]| {
        Desk::new().run(["check", stored(name).to_str().unwrap(), "--games", "0", "--json"].iter().chain(more))
    };
    let locked_out = |report: Value| report["findings"].to_string().contains("arrival-blockable");
    let fitting = check("fitting", &[]).exits(0);
    assert!(fitting.stderr.is_empty() && !locked_out(fitting.json()), "{fitting:?}");
    let misfit = check("misfit", &[]).exits(0);
    assert!(
        misfit.stderr.contains("note: this variant is opened on `guandu@1`") && locked_out(misfit.json()),
        "{misfit:?}"
    );
    // A change that suits only the first edition is a fault in the change.
    check("fitting", &["--set", "unit.scouts.hex=2604"]).exits(2);
}

/// Their moves were chosen, and their results added up, by the printed rules and not by a bot.
#[test]
fn games_worked_out_from_the_booklets_keep_the_rules() {
    let games = files_in(&repository().join("tests/cases/played"));
    assert_eq!(games.len(), 4);
    for game in games {
        let replayed = Desk::new().run(["replay".as_ref(), game.as_os_str()]).exits(0);
        assert!(replayed.stdout.contains("keep the rules") && replayed.stderr.is_empty(), "{replayed:?}");
    }
}
