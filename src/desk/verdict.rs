//! A report as the page shows it.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::base::{Diagnostics, Level, Log};
use crate::check::{Finding, Record, Report, pages};
use crate::draw::book;
use crate::export::svg;
use crate::kit::Project;

/// The width of the chart, and the most that its height may be, in millimetres.
const CHART: f64 = 130.0;

/// A report in brief and in full, with the `findings` that go with it and how many are errors and warnings.
pub fn judged(project: &Project, report: &Report, findings: &[Finding]) -> Value {
    let count = |level| findings.iter().filter(|finding| finding.level == level).count();
    json!({
        "errors": count(Level::Error),
        "warnings": count(Level::Warning),
        "findings": findings,
        "paragraphs": pages::in_brief(&project.scenario, report),
        "text": project.verdict(report),
    })
}

/// The same, with its chart, its JSON, and the games that it rests on.
pub fn in_full(project: &Project, report: &Report) -> Result<Value, Diagnostics> {
    let (log, chart) = (Log::default(), pages::margins(&project.scenario, report));
    let chart = chart.map(|chart| svg::document(&book::margin_chart(&project.context(&log), &chart, CHART, CHART)));
    log.finish()?;
    let mut verdict = judged(project, report, report.findings());
    verdict["chart"] = json!(chart);
    verdict["report"] = json!(serde_json::to_string_pretty(report).expect("a report has only text keys"));
    verdict["pdf"] = json!(BASE64_STANDARD.encode(project.illustrated(report)?));
    verdict["games"] = json!(telling_games(project, report));
    Ok(verdict)
}

/// A recorded game for each result that was reached, and for each plan that was found.
fn telling_games(project: &Project, report: &Report) -> Vec<Value> {
    let (scenario, Some(game)) = (&project.scenario, project.subject().game) else { return Vec::new() };
    let origin = project.travelling_origin();
    let results = report.witnesses().into_iter().map(|(_, grade, spec)| {
        let name = grade.name.as_str().replace('-', " ");
        (grade.winner.map_or(name.clone(), |side| format!("{}: {name}", scenario.side(side).name)), spec)
    });
    let plans = report.found_plans().iter();
    let plans =
        plans.map(|(side, plan, spec)| (format!("{}: {}", scenario.sides[*side].name, plan.name), spec.clone()));
    let recorded = |(name, spec)| {
        let record = Record::play(scenario, game, origin.clone(), &spec).ok()?;
        Some(json!({ "name": name, "record": record.text() }))
    };
    results.chain(plans).filter_map(recorded).collect()
}
