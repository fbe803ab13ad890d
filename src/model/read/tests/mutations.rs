//! Damaged scenarios give a diagnostic, or else load, check and say what is in their kit. None panics.
//!
//! `HEXPRESS_FUZZ=50 cargo test damaged` runs fifty times as many.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::base::{Log, Rng};
use crate::check::CheckOptions;
use crate::source::Sources;
use crate::source::testing::{Files, damage, rounds};

/// Whether it loads. If so, it is put to work.
fn survives(files: &Files) -> bool {
    match files.load_with(&[]) {
        Ok(project) => {
            if let Ok(report) = project.check(&CheckOptions::exact()) {
                project.system.contents(&project.scenario, &report, &Log::default());
            }
            true
        }
        Err(errors) => {
            assert!(
                errors.to_string().contains("error: ") && !errors.to_string().contains("could not be loaded"),
                "{errors}"
            );
            false
        }
    }
}

#[test]
fn damaged_scenarios_never_panic() {
    let (mut outcomes, mut panics) = ([0; 2], Vec::new());
    for name in Sources::built_in_names() {
        let whole = Files::shipped(&name);
        let targets: Vec<&String> =
            whole.0.keys().filter(|file| file.ends_with(".toml") || file.ends_with(".csv")).collect();
        for seed in rounds(if whole.0["scenario.toml"].len() < 3000 { 50 } else { 4 }) {
            let mut rng = Rng::new(seed, &[]);
            let target = targets[rng.below(targets.len() as u32) as usize];
            let files = whole.clone().with(target, damage(&whole.0[target], &mut rng));
            match catch_unwind(AssertUnwindSafe(|| survives(&files))) {
                Ok(loaded) => outcomes[usize::from(loaded)] += 1,
                Err(_) => {
                    let (old, new) = (whole.text(target), String::from_utf8_lossy(&files.0[target]));
                    let only_in = |one: &str, other: &str| {
                        one.lines().filter(|line| !other.lines().any(|it| it == *line)).collect::<Vec<_>>().join(" / ")
                    };
                    panics.push(format!(
                        "{name}/{target}, seed {seed}: {} => {}",
                        only_in(&old, &new),
                        only_in(&new, &old)
                    ));
                }
            }
        }
    }
    assert!(panics.is_empty(), "{panics:#?}");
    assert!(outcomes.iter().all(|&count| count > 10), "refused and loaded: {outcomes:?}");
}
