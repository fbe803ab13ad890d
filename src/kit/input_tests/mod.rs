//! Whole scenarios, damaged or at a limit.

mod damaged;
mod judgement;
mod limits;
mod manual;
mod several;

use super::{Drawings, Project};
use crate::base::{Diagnostics, Log};
use crate::check::CheckOptions;
use crate::model::Profile;

/// Runs the exact checks on a project, and draws every part of its kit.
fn draw(project: &Project) -> Result<Diagnostics, Diagnostics> {
    let report = project.check(&CheckOptions::exact())?;
    let (log, profile) = (Log::default(), Profile::sample(Profile::DEFAULT));
    let contents = project.contents(&report, &log);
    let (drawings, page) = (Drawings::new(project, &contents, &log), profile.paper.size());
    drop((drawings.map(), drawings.counters(&profile), drawings.decks()));
    drop((drawings.aids(page), drawings.booklet(page, crate::draw::book::Binding::Stapled)));
    log.finish()
}
