//! Evidence about a game: arithmetic first, then simulated play.
//!
//! Takes a [`Subject`]; returns a [`Report`]. Only arithmetic may call a result impossible.
//! Files are read in `source` and written in `kit`.

mod balance;
mod calibrate;
mod claims;
mod comparison;
mod exact;
mod finding;
mod forecast;
mod json;
mod names;
mod options;
pub mod pages;
mod printed;
mod record;
mod report;
mod simulation;
mod stale;
mod stats;
mod subject;
#[cfg(test)]
mod tests;
pub mod verdict;
pub mod wording;

pub use calibrate::{Proposal, RARE, Spread, calibrated_parts, propose};
pub use claims::Ruling;
pub use comparison::Baseline;
pub use finding::Finding;
pub use forecast::Forecast;
pub use options::CheckOptions;
pub use printed::{band_grades, defection_table, victory_table, waking_table};
pub use record::{Ending, Origin, Record, fingerprint};
pub use report::Report;
pub use stale::stale_tables;
pub use subject::{Bounds, Subject};

use self::comparison::Comparison;
use self::simulation::Simulation;
use crate::base::{Diagnostics, Log};
use crate::model::Scenario;

/// Runs every check that `options` asks for, and compares with `baseline` if there is one.
pub fn check(
    scenario: &Scenario,
    subject: Subject<'_>,
    baseline: Option<&Baseline<'_>>,
    options: &CheckOptions,
) -> Result<Report, Diagnostics> {
    let pool = options.pool()?;
    let (bounds, bands) = (subject.bounds, band_grades(scenario));
    let facts = subject.facts(scenario);
    let mut findings: Vec<Finding> =
        bounds.iter().flat_map(|&bounds| exact::unreachable_grades(scenario, &facts.grades, bounds)).collect();
    findings.extend(exact::gaps_and_overlaps(scenario, &bands, bounds));
    findings.extend(subject.findings.iter().cloned());

    // A misspelt name is refused before any game is played.
    let log = Log::default();
    let mut known = names::Known::new(scenario, &subject, &facts, None);
    claims::rule(&scenario.claims, &known, &log);
    log.finish()?;

    let (played, comparison) = pool.run(|| {
        let game = subject.game.filter(|_| options.games > 0);
        let played = game.map(|game| Simulation::run(game, bounds, options));
        let comparison = baseline.map(|before| Comparison::new(before, scenario, &subject, played.as_ref(), options));
        (played, comparison)
    });
    if let Some(played) = &played {
        findings.extend(balance::findings(scenario, played));
        known = names::Known::new(scenario, &subject, &facts, Some(played));
    }
    let (claims, false_claims) = claims::rule(&scenario.claims, &known, &log);
    log.finish()?;
    findings.extend(false_claims);

    let mut report = Report {
        bounds,
        findings: Vec::new(),
        claims,
        tables: subject.tables,
        names: known.names,
        grades: facts.grades,
        forecast: subject.forecast.cloned(),
        played,
        comparison,
        ids: report::ScenarioIds::of(scenario),
        witness_files: Default::default(),
        details: subject.details,
    };
    report.add_findings(findings);
    Ok(report)
}
