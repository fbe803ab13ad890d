//! A damaged scenario gives a diagnostic, or else is checked, played and drawn. Nothing panics.
//!
//! `HEXPRESS_FUZZ=50 cargo test --lib damaged` runs fifty times as many.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::draw;
use crate::base::{Log, Rng};
use crate::check::CheckOptions;
use crate::kit::{LoadOptions, Recording};
use crate::play::{MatchSpec, Skill};
use crate::source::Sources;
use crate::source::testing::{Files, damage, rounds};

/// Whether it loads. If so, it is checked and its text is set out; and it is drawn and played if `in_full`.
fn survives(files: &Files, seed: u64, in_full: bool) -> bool {
    let project = match files.load_with(&[]) {
        Ok(project) => project,
        Err(errors) => {
            let shown = errors.to_string();
            assert!(shown.contains("error: ") && !shown.contains("could not be loaded"), "{shown}");
            return false;
        }
    };
    // An error in checking or drawing is a fair answer.
    if !in_full {
        let _ = project.check(&CheckOptions::exact()).map(|report| project.contents(&report, &Log::default()));
        return true;
    }
    let _ = draw(&project);
    if let Some(game) = project.subject().game {
        let plans = game.facts().plans.map(|plans| plans[seed as usize % plans.len()].clone());
        for skills in [[Skill::Planner, Skill::Random], [Skill::Random, Skill::Planner]] {
            let mut spec = MatchSpec::between(skills, seed, 0);
            spec.players.iter_mut().zip(plans.clone()).for_each(|(player, plan)| player.plan = Some(plan));
            game.play_strictly(&spec).unwrap();
        }
    }
    true
}

/// Damages one of `targets` in each of so many `cases`. Drawing and playing take longest, so of those that load they
/// are done for one in `drawn`. Returns how many were refused, and how many loaded.
fn try_damaging(whole: &Files, targets: &Files, cases: u64, drawn: usize) -> [usize; 2] {
    let (mut outcomes, mut panics) = ([0; 2], Vec::new());
    for seed in rounds(cases) {
        let mut rng = Rng::new(seed, &[]);
        let (target, bytes) = targets.0.iter().nth(rng.below(targets.0.len() as u32) as usize).unwrap();
        let files = whole.clone().with(target, damage(bytes, &mut rng));
        match catch_unwind(AssertUnwindSafe(|| survives(&files, seed, outcomes[1] % drawn == 0))) {
            Ok(loaded) => outcomes[usize::from(loaded)] += 1,
            Err(_) => {
                let (old, new) = (targets.text(target), String::from_utf8_lossy(&files.0[target]));
                let only_in = |one: &str, other: &str| {
                    one.lines().filter(|line| !other.lines().any(|it| it == *line)).collect::<Vec<_>>().join(" / ")
                };
                panics.push(format!("{target}, seed {seed}: {} => {}", only_in(&old, &new), only_in(&new, &old)));
            }
        }
    }
    println!("refused and loaded: {outcomes:?}");
    assert!(panics.is_empty(), "{panics:#?}");
    outcomes
}

#[test]
fn damaged_scenarios_never_panic() {
    crate::base::parallel::map_items(&Sources::built_in_names(), |name| {
        let whole = Files::shipped(name);
        let mut targets = whole.clone();
        targets.0.retain(|file, _| [".toml", ".csv", ".md"].iter().any(|kind| file.ends_with(kind)));
        let drawn = if whole.0["scenario.toml"].len() < 3000 { 3 } else { 20 };
        let [refused, loaded] = try_damaging(&whole, &targets, 40, drawn);
        assert!(refused >= 5 && loaded >= 5, "{name}: {refused} refused and {loaded} loaded");
    });
}

#[test]
fn damaged_copies_of_the_built_in_templates_never_panic() {
    let (built_in, mut targets) = (Sources::bare(), Files::default());
    for folder in ["themes/period", "systems/margin", "map", "layouts"] {
        for name in built_in.template_names(folder) {
            let is_used = folder != "layouts" || name == "unit.toml" || name == "marker.toml";
            let bytes = built_in.template_bytes(&format!("{folder}/{name}"), &Log::default());
            let bytes = bytes.filter(|_| is_used && name != "schema.toml");
            targets.0.extend(bytes.map(|bytes| (format!("templates/{folder}/{name}"), bytes.to_vec())));
        }
    }
    assert!(try_damaging(&Files::starter(), &targets, 8, 1)[1] > 0);
}

#[test]
fn damaged_records_are_refused_or_are_games() {
    let (file, mut fouls) = (tempfile::NamedTempFile::new().unwrap(), 0);
    for name in Sources::built_in_names() {
        let project = Files::shipped(&name).load();
        let Some(game) = project.subject().game else { continue };
        let moves = game.record(&MatchSpec::between([Skill::Random; 2], 1, 0));
        for seed in rounds(16) {
            let damaged = damage(moves.join("\n").as_bytes(), &mut Rng::new(seed, &[]));
            let lines: Vec<String> = String::from_utf8_lossy(&damaged).lines().map(str::to_owned).collect();
            fouls += usize::from(game.replay(&lines).is_err_and(|foul| foul.line <= lines.len()));
        }
        let record = serde_json::json!({ "format": 1, "scenario": { "name": name, "set": [] }, "moves": moves });
        for seed in rounds(1) {
            std::fs::write(&file, damage(format!("{record:#}").as_bytes(), &mut Rng::new(seed, &[]))).unwrap();
            let replayed = Recording::open(&file, None, &LoadOptions::default()).and_then(|game| game.replay());
            assert!(replayed.err().is_none_or(|errors| errors.to_string().starts_with("error: ")));
        }
    }
    assert!(fouls > 30, "{fouls}");
}
