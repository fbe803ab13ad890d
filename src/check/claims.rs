//! Rulings on the statements that a kit prints.

use super::Finding;
use super::names::Known;
use crate::base::{Diagnostic, Log};
use crate::model::Claim;
use crate::source::{Markup, Template, TemplateContext};

/// The verdict on one statement.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Ruling {
    /// The statement.
    pub text: String,
    /// `None` if it needs simulated play and there was none, or speaks of something that a change has taken out.
    pub holds: Option<bool>,
    /// What is printed in its place, if it is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correction: Option<String>,
    /// The figures behind the verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
}

/// Rules on each claim. A faulty expression or template goes to `log`, unless it is sound under one of the `former`
/// sets of names: then it speaks of something that a change has taken out.
pub fn rule<'a>(
    claims: &[Claim],
    known: &Known,
    former: &dyn Fn() -> &'a [TemplateContext],
    log: &Log,
) -> (Vec<Ruling>, Vec<Finding>) {
    let (mut rulings, mut findings) = (Vec::new(), Vec::new());
    for claim in claims {
        match rule_on(claim, known) {
            Ok(ruling) => {
                findings.extend(finding(claim, &ruling));
                rulings.push(ruling);
            }
            Err(fault) => {
                let Some(names) = former().iter().find(|names| rehearse(claim, names).is_ok()) else {
                    log.push(fault);
                    continue;
                };
                let text =
                    claim.text.fill(names, Markup::Plain).unwrap_or_else(|_| claim.text.text.clone()).trim().to_owned();
                let message = format!(
                    "\"{text}\" is not judged or printed, as it speaks of something that has been switched off or taken out"
                );
                findings.push(Finding::note("claim-unjudged", message));
                rulings.push(Ruling { text, holds: None, correction: None, evidence: None });
            }
        }
    }
    (rulings, findings)
}

/// Tries a claim on stand-in figures, to find a misspelt name in what cannot be judged or printed yet.
fn rehearse(claim: &Claim, names: &TemplateContext) -> Result<bool, Diagnostic> {
    let holds = claim.holds.holds(names)?;
    for template in [Some(&claim.text), claim.correction.as_ref(), claim.evidence.as_ref()].into_iter().flatten() {
        template.fill(names, Markup::Plain).map(drop).or_else(only_unknown_names)?;
    }
    Ok(holds)
}

fn rule_on(claim: &Claim, known: &Known) -> Result<Ruling, Diagnostic> {
    let fill = |template: &Template| template.fill(&known.names, Markup::Plain).map(|text| text.trim().to_owned());
    let waits = |template: &Template| known.missing.iter().any(|name| template.mentions(name));
    let rehearsed = rehearse(claim, &known.rehearsal)?;
    let holds = (!waits(&claim.holds) && !waits(&claim.text)).then_some(rehearsed);
    let shown = |template: &Template| {
        if waits(template) { fill(template).or(Ok(template.text.clone())) } else { fill(template) }
    };
    Ok(Ruling {
        text: shown(&claim.text)?,
        holds,
        correction: claim.correction.as_ref().filter(|_| holds == Some(false)).map(shown).transpose()?,
        evidence: claim.evidence.as_ref().filter(|text| holds.is_some() && !waits(text)).map(fill).transpose()?,
    })
}

/// Words that are not printed may well make no sense of these figures; only a misspelling is a fault.
fn only_unknown_names(error: Diagnostic) -> Result<(), Diagnostic> {
    if error.message().starts_with("unknown name") { Err(error) } else { Ok(()) }
}

fn finding(claim: &Claim, ruling: &Ruling) -> Option<Finding> {
    if ruling.holds? {
        return None;
    }
    let text = &ruling.text;
    Some(match &ruling.correction {
        Some(_) => Finding::note("claim-false", format!("\"{text}\" is false, so its correction is printed")),
        None => {
            let (test, place) = (claim.holds.text.trim(), &claim.holds.span);
            let evidence = ruling.evidence.as_ref().map(|evidence| format!(" ({evidence})")).unwrap_or_default();
            let mend = if claim.is_inherited {
                let id = claim.id.as_deref().unwrap_or("NUMBER");
                format!(
                    "leave it out with `without = [\"claim.{id}\"]`, or add a `[[claim]]` with `id = \"{id}\"` and a \
                     `correction` to print in its place"
                )
            } else {
                "change the statement or the scenario, or add a `correction` to print in its place".to_owned()
            };
            Finding::error("claim-false", format!("\"{text}\" is false{evidence}: `{test}` fails at {place}; {mend}"))
        }
    })
}
