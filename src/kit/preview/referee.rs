//! Plays the games behind the verdict, and gives them up when the scenario is saved again.

use serde_json::{Value, json};

use crate::base::{Level, limits};
use crate::check::{CheckOptions, Circumstances, Effort, Report};
use crate::kit::Project;

/// A report as the page shows it.
pub fn judged(project: &Project, report: &Report) -> Value {
    let count = |level| report.findings().iter().filter(|finding| finding.level == level).count();
    json!({ "errors": count(Level::Error), "warnings": count(Level::Warning), "text": project.verdict(report) })
}

/// The verdict after `games`, or `None` if `wanted` turns false. It must then stay false.
pub fn played(project: &Project, games: u32, wanted: &(dyn Fn() -> bool + Sync)) -> Option<Value> {
    project.subject().game?;
    // One core is left for the browser.
    let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, limits::THREADS));
    let options = CheckOptions { games, threads: Some(threads), effort: Effort::Quick, ..CheckOptions::default() };
    let report = project.check_in(Circumstances { wanted: Some(wanted), ..Circumstances::default() }, &options);
    wanted().then(|| match report {
        Ok(report) => judged(project, &report),
        Err(errors) => json!({ "errors": errors.iter().count(), "warnings": 0, "text": errors.to_string() }),
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    #[test]
    fn a_run_of_any_length_ends_with_no_verdict_once_it_is_not_wanted() {
        for (name, before) in [("alder-ford@1", 0), ("alder-ford@1", 3), ("second-uji", 0)] {
            let (project, asked) = (Project::load(name, &Default::default()).unwrap(), AtomicU32::new(0));
            assert_eq!(played(&project, 20_000, &|| asked.fetch_add(1, Ordering::Relaxed) < before), None);
        }
    }
}
