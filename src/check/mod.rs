//! Evidence about a game: arithmetic first, then simulated play.
//!
//! Takes a [`Subject`]; returns a [`Report`]. Only arithmetic may call a result impossible.

mod claims;
mod exact;
mod finding;
mod forecast;
mod options;
mod printed;
mod report;
mod subject;
pub mod wording;

pub use claims::Ruling;
pub use finding::Finding;
pub use forecast::Forecast;
pub use options::CheckOptions;
pub use printed::{band_grades, defection_table, victory_table, waking_table};
pub use report::Report;
pub use subject::{Bounds, Subject};

use crate::base::{Diagnostics, Log};
use crate::model::Scenario;

/// Runs every check that `options` asks for.
pub fn check(scenario: &Scenario, subject: Subject<'_>, _options: &CheckOptions) -> Result<Report, Diagnostics> {
    let Subject { bounds, mut findings, tables, arena, .. } = subject;
    let bands = band_grades(scenario);
    let grades = arena.map_or_else(|| bands.clone(), |arena| arena.facts().grades);
    findings.extend(bounds.iter().flat_map(|&bounds| exact::unreachable_grades(scenario, &grades, bounds)));
    findings.extend(exact::gaps_and_overlaps(scenario, &bands, bounds));
    let mut names = scenario.names().with("simulated", false);
    names.extend(&subject.names);
    let log = Log::default();
    let (claims, false_claims) = claims::rule(&scenario.claims, &names, false, &log);
    log.finish()?;
    findings.extend(false_claims);
    findings.sort_by_key(|finding| finding.level);
    Ok(Report { bounds, findings, claims, tables, names })
}
