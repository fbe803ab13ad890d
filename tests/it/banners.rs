//! Second Uji, built and checked as a user would.

use crate::support::{Desk, Run, tool};

#[test]
fn second_uji_bears_out_its_statements_and_its_games_replay() {
    let desk = Desk::new();
    let report = desk.run(["check", "second-uji", "--games", "100", "--effort", "quick", "--json"]).exits(0).json();
    let claims = report["claims"].as_array().unwrap();
    assert!(claims.len() >= 4 && claims.iter().all(|claim| claim["holds"] == true), "{claims:?}");
    // Red stops at five banners, or six by the flood. Yellow may take all nine while it waits to cross.
    assert_eq!(report["margin"], serde_json::json!({ "opening": 0, "min": -6, "max": 9 }));
    for side in ["red", "yellow"] {
        assert!((0.3..=0.7).contains(&report["simulation"]["win_rate"][side].as_f64().unwrap()), "{report}");
        let outcomes = report["simulation"]["outcomes"].as_array().unwrap();
        let witness = outcomes.iter().find(|outcome| outcome["winner"] == side).unwrap()["witness"].as_str().unwrap();
        assert_eq!(desk.run(["replay", witness, "--json"]).exits(0).json()["winner"], side);
    }
}

#[test]
fn a_verdict_gives_the_length_of_a_game_once() {
    let said = Desk::new().run(["check", "second-uji", "--games", "2", "--bots", "passive,passive"]).stdout;
    assert!(said.matches("24.0").count() == 1 && !said.contains('='), "{said}");
}

#[test]
fn changing_the_die_makes_the_printed_stake_odds_false() {
    let faces = r#"dice.faces=["honour", "flag", "horse", "soldier", "sword", "sword"]"#;
    let report = Desk::new().run(["check", "second-uji", "--games", "0", "--set", faces, "--json"]).exits(1).json();
    let findings = report["findings"].as_array().unwrap();
    assert!(findings.len() == 1 && findings[0]["code"] == "claim-false", "{findings:?}");
    assert!(findings[0]["message"].as_str().unwrap().contains("11 times in 36"));
}

#[test]
fn the_second_uji_kit_prints_its_odds_and_every_card() {
    let desk = Desk::new();
    let run = desk.run(["build", "second-uji", "--games", "0", "--only", "tables,cards", "--out", "kit"]).exits(0);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    let text = |file: &str| Some(Run::of(tool("pdftotext")?.arg(desk.path(file)).arg("-")).exits(0).stdout);
    let (Some(tables), Some(cards)) = (text("kit/tables.pdf"), text("kit/cards.pdf")) else { return };
    assert!(tables.contains("11/36") && tables.contains("91/216"));
    // 45 command cards and 18 dragon cards, nine to a sheet, each sheet with its back.
    assert_eq!(cards.matches('\u{c}').count(), 2 * (5 + 2));
    assert_eq!(cards.matches("Cut the Ropes").count(), 2);
}
