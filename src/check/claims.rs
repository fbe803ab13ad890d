//! Rulings on the statements that a kit prints.

use super::Finding;
use crate::base::{Diagnostic, Log};
use crate::model::Claim;
use crate::source::{Markup, Names, Template};

/// The top-level names that have a value only once games are played.
const NAMES_OF_PLAY: [&str; 10] = [
    "win_rate",
    "draw_rate",
    "mean_margin",
    "mean_turns",
    "grade_rate",
    "measure",
    "plan",
    "versus",
    "passive",
    "passive_win_rate",
];

/// The verdict on one statement.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Ruling {
    /// The statement.
    pub text: String,
    /// `None` if it needs simulated play and there was none.
    pub holds: Option<bool>,
    /// What is printed in its place, if it is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correction: Option<String>,
    /// The figures behind the verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
}

/// Rules on each claim. A faulty expression or template goes to `log`.
pub fn rule(claims: &[Claim], names: &Names, played: bool, log: &Log) -> (Vec<Ruling>, Vec<Finding>) {
    let (mut rulings, mut findings) = (Vec::new(), Vec::new());
    for claim in claims {
        let Some(ruling) = log.keep(rule_on(claim, names, played)) else { continue };
        findings.extend(finding(claim, &ruling));
        rulings.push(ruling);
    }
    (rulings, findings)
}

fn rule_on(claim: &Claim, names: &Names, played: bool) -> Result<Ruling, Diagnostic> {
    let fill = |template: &Template| template.fill(names, Markup::Plain).map(|text| text.trim().to_owned());
    // Without games, words that cannot be filled in wait for a check that plays some.
    let waits = |template: &Template| !played && NAMES_OF_PLAY.iter().any(|name| uses(template, name));
    let as_written = |template: &Template| if waits(template) { Ok(template.text.clone()) } else { fill(template) };
    let needs_play = !played && NAMES_OF_PLAY.iter().any(|name| claim.holds.mentions(name));
    if needs_play || waits(&claim.text) {
        return Ok(Ruling { text: as_written(&claim.text)?, holds: None, correction: None, evidence: None });
    }
    let holds = claim.holds.holds(names)?;
    if !holds && claim.correction.as_ref().is_some_and(waits) {
        return Ok(Ruling { text: fill(&claim.text)?, holds: None, correction: None, evidence: None });
    }
    Ok(Ruling {
        text: fill(&claim.text)?,
        holds: Some(holds),
        correction: claim.correction.as_ref().filter(|_| !holds).map(fill).transpose()?,
        evidence: claim.evidence.as_ref().filter(|evidence| !waits(evidence)).map(fill).transpose()?,
    })
}

/// Whether text with `{{ names }}` in it uses the top-level name `name`.
fn uses(template: &Template, name: &str) -> bool {
    let tags = template.text.split('{').filter_map(|part| Some(part.split_once('}')?.0));
    tags.flat_map(|tag| tag.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.')))
        .any(|path| path.split('.').next() == Some(name))
}

fn finding(claim: &Claim, ruling: &Ruling) -> Option<Finding> {
    if ruling.holds? {
        return None;
    }
    let text = &ruling.text;
    Some(match &ruling.correction {
        Some(correction) => {
            Finding::note("claim-false", format!("\"{text}\" is false, and is printed as \"{correction}\""))
        }
        None => {
            let (test, place) = (claim.holds.text.trim(), &claim.holds.span);
            let evidence = ruling.evidence.as_ref().map(|evidence| format!(" ({evidence})")).unwrap_or_default();
            let mend = "change the statement or the scenario, or add a `correction` to print in its place";
            Finding::error("claim-false", format!("\"{text}\" is false{evidence}: `{test}` fails at {place}; {mend}"))
        }
    })
}
