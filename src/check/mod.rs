//! Evidence about a game: arithmetic first, then simulated play.
//!
//! Takes a [`Subject`]; returns a [`Report`]. Only arithmetic may call a result impossible.
//! Files are read in `source` and written in `kit`.

mod balance;
mod calibrate;
mod claims;
mod comparison;
mod exact;
mod fairness;
mod finding;
mod forecast;
mod json;
mod names;
mod options;
pub mod pages;
mod people;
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
pub use options::{CheckOptions, Effort};
pub use people::{PeoplesGame, PeoplesGames};
pub use printed::{band_grades, defection_table, victory_table, waking_table};
pub use record::{Ending, Origin, Record, Seat, fingerprint};
pub use report::{Report, printed_order};
pub use simulation::{Onlooker, best_plans};
pub use stale::stale_tables;
pub use subject::{Bounds, Subject};

use self::comparison::Comparison;
use self::simulation::{Simulation, Wanted};
use crate::base::{Diagnostics, Log};
use crate::model::Scenario;
use crate::source::TemplateContext;

/// What a check is told besides its scenario.
#[derive(Clone, Copy, Default)]
pub struct Circumstances<'a> {
    /// A scenario to compare with.
    pub baseline: Option<&'a Baseline<'a>>,
    /// Gives the [`claim_names`] of each scenario that this one is a change of.
    pub former_names: Option<&'a dyn Fn() -> Vec<TemplateContext>>,
    /// Lets the check be given up. Its report then means nothing.
    pub wanted: Option<Wanted<'a>>,
}

/// Every name that a scenario's claims may use, with stand-ins for the figures of play.
pub fn claim_names(scenario: &Scenario, subject: &Subject<'_>) -> TemplateContext {
    names::Known::new(scenario, subject, &subject.facts(scenario), None).rehearsal
}

/// Runs every check that `options` asks for.
pub fn check(
    scenario: &Scenario,
    subject: Subject<'_>,
    circumstances: Circumstances<'_>,
    options: &CheckOptions,
) -> Result<Report, Diagnostics> {
    let pool = options.pool()?;
    let (bounds, bands) = (subject.bounds, band_grades(scenario));
    let facts = subject.facts(scenario);
    options.check_plans(scenario, &facts)?;
    let (Circumstances { baseline, wanted, .. }, former) =
        (circumstances, std::cell::LazyCell::new(|| circumstances.former_names.map_or(Vec::new(), |names| names())));
    let mut findings: Vec<Finding> =
        bounds.iter().flat_map(|&bounds| exact::unreachable_grades(scenario, &facts.grades, bounds)).collect();
    findings.extend(exact::gaps_and_overlaps(scenario, &bands, bounds));
    findings.extend(subject.findings.iter().cloned());

    // A misspelt name is refused before any game is played.
    let log = Log::default();
    let mut known = names::Known::new(scenario, &subject, &facts, None);
    claims::rule(&scenario.claims, &known, &|| &former, &log);
    log.finish()?;

    let (played, comparison) = pool.run(|| {
        let game = subject.game.filter(|_| options.games > 0);
        let played = game.map(|game| Simulation::run(game, bounds, options, wanted.unwrap_or(&|| true)));
        let comparison = baseline.map(|before| Comparison::new(before, scenario, &subject, played.as_ref(), options));
        (played, comparison)
    });
    if let Some(played) = &played {
        findings.extend(balance::findings(scenario, played));
        known = names::Known::new(scenario, &subject, &played.facts, Some(played));
    }
    let (claims, false_claims) = claims::rule(&scenario.claims, &known, &|| &former, &log);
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
        people: None,
        ids: report::ScenarioIds::of(scenario),
        witness_files: Default::default(),
        plan_files: Default::default(),
        details: subject.details,
    };
    report.add_findings(findings);
    Ok(report)
}
