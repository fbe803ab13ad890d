//! Plays the games behind the verdict, and gives them up when the scenario is saved again.

use serde_json::{Value, json};

use crate::base::{Level, limits};
use crate::check::{self, CheckOptions, Report, Subject};
use crate::kit::Project;
use crate::play::{DynGame, Facts, MatchSpec, Session, Summary};

/// A report as the page shows it.
pub fn judged(project: &Project, report: &Report) -> Value {
    let count = |level| report.findings().iter().filter(|finding| finding.level == level).count();
    json!({ "errors": count(Level::Error), "warnings": count(Level::Warning), "text": project.verdict(report) })
}

/// The verdict after `games`, or `None` if `wanted` turns false. It must then stay false.
pub fn played(project: &Project, games: u32, wanted: &(dyn Fn() -> bool + Sync)) -> Option<Value> {
    let subject = project.subject();
    let game = Abandonable { game: subject.game?, wanted };
    // One core is left for the browser.
    let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, limits::THREADS));
    let options = CheckOptions { games, threads: Some(threads), ..CheckOptions::default() };
    let report = check::check(&project.scenario, Subject { game: Some(&game), ..subject }, None, &options);
    wanted().then(|| match report {
        Ok(report) => judged(project, &report),
        Err(errors) => json!({ "errors": errors.iter().count(), "warnings": 0, "text": errors.to_string() }),
    })
}

/// A game that is cut off before its first move once it is no longer wanted.
struct Abandonable<'a> {
    game: &'a dyn DynGame,
    wanted: &'a (dyn Fn() -> bool + Sync),
}

impl DynGame for Abandonable<'_> {
    fn facts(&self) -> Facts {
        self.game.facts()
    }

    fn play(&self, spec: &MatchSpec) -> Summary {
        if (self.wanted)() { self.game.play(spec) } else { Summary::default() }
    }

    fn session(&self, spec: &MatchSpec) -> Box<dyn Session + '_> {
        self.game.session(spec)
    }

    #[cfg(test)]
    fn play_strictly(&self, spec: &MatchSpec) -> Result<Summary, String> {
        self.game.play_strictly(spec)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    #[test]
    fn a_run_of_any_length_ends_with_no_verdict_once_it_is_not_wanted() {
        for (name, before) in [("alder-ford", 0), ("alder-ford", 3), ("second-uji", 0)] {
            let (project, asked) = (Project::load(name, &Default::default()).unwrap(), AtomicU32::new(0));
            assert_eq!(played(&project, 20_000, &|| asked.fetch_add(1, Ordering::Relaxed) < before), None);
        }
    }
}
