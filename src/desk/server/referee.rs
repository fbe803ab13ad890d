//! Plays the games behind a verdict, and gives them up when they are no longer wanted.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};

use crate::base::limits;
use crate::check::{CheckOptions, Circumstances, Effort, Onlooker};
use crate::desk::hub::Desk;
use crate::desk::verdict::judged;
use crate::kit::Project;

/// How long a save must stand before games are played, so that they do not slow its drawing.
const CALM: Duration = Duration::from_millis(800);

/// Runs of games, of which only the latest is wanted.
#[derive(Default)]
pub struct Referee {
    /// Counts the runs that have been called off.
    called_off: AtomicU64,
    /// What the latest run is doing, and the share of it that is done.
    progress: Mutex<(&'static str, f64)>,
}

/// One run of a [`Referee`]'s.
pub struct RefereedRun<'a>(&'a Referee, u64);

impl Onlooker for RefereedRun<'_> {
    fn is_wanted(&self) -> bool {
        self.0.called_off.load(Ordering::Relaxed) == self.1
    }

    fn hear(&self, caption: &'static str, share: f64) {
        if self.is_wanted() {
            *self.0.progress.lock().unwrap_or_else(PoisonError::into_inner) = (caption, share);
        }
    }
}

impl Referee {
    /// Ends the run in hand.
    pub fn call_off(&self) {
        self.called_off.fetch_add(1, Ordering::Relaxed);
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner) = Default::default();
    }

    /// A run that is wanted until the next is called off.
    pub fn run(&self) -> RefereedRun<'_> {
        RefereedRun(self, self.called_off.load(Ordering::Relaxed))
    }

    pub fn progress(&self) -> Value {
        json!(*self.progress.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Plays games for each edition that is still the latest after a pause, until the desk is stopped.
    pub fn play(&self, desk: &Desk) {
        let mut seen = 0;
        loop {
            let state = desk.after(seen, CALM);
            if state.stopped {
                return;
            }
            let calm = std::mem::replace(&mut seen, state.revision) == state.revision;
            let due = calm && desk.games > 0 && state.faults().is_none() && state.played.is_none();
            let Some(edition) = state.edition.clone().filter(|_| due) else { continue };
            let run = self.run();
            drop(state);
            let Some(verdict) = played(&edition.project, desk.games, &run) else { continue };
            desk.change(|state| {
                if state.edition.as_ref().is_some_and(|latest| latest.number == edition.number) {
                    state.played = Some(verdict);
                }
            });
        }
    }
}

/// The verdict after `games`, or `None` if it is no longer `wanted`.
fn played(project: &Project, games: u32, wanted: &dyn Onlooker) -> Option<Value> {
    project.subject().game?;
    // One core is left for the browser.
    let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, limits::THREADS));
    let options = CheckOptions { games, threads: Some(threads), effort: Effort::Quick, ..CheckOptions::default() };
    let report = project.check_in(Circumstances { wanted: Some(wanted), ..Circumstances::default() }, &options);
    wanted.is_wanted().then(|| match report {
        Ok(report) => judged(project, &report, report.findings()),
        Err(errors) => {
            json!({ "errors": errors.iter().count(), "warnings": 0, "findings": [], "text": errors.to_string() })
        }
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU32;

    use super::*;

    #[test]
    fn a_run_of_any_length_ends_with_no_verdict_once_it_is_not_wanted() {
        for (name, before) in [("alder-ford@1", 0), ("alder-ford@1", 3), ("second-uji", 0)] {
            let (project, asked) = (Project::load(name, &Default::default()).unwrap(), AtomicU32::new(0));
            assert_eq!(played(&project, 20_000, &|| asked.fetch_add(1, Ordering::Relaxed) < before), None);
        }
    }
}
