//! Everything that one check found.

use serde::ser::SerializeMap;
use serde_json::{Map, Value};

use super::comparison::Comparison;
use super::simulation::{Evidence, Simulation};
use super::{Bounds, Finding, Forecast, Ruling};
use crate::base::Level;
use crate::model::Scenario;
use crate::parts::{Block, Table};
use crate::play::{Grade, MatchSpec};
use crate::source::TemplateContext;

/// Everything that one check found. It serialises as `hexpress check --json` prints it.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(super) bounds: Option<Bounds>,
    pub(super) findings: Vec<Finding>,
    pub(super) claims: Vec<Ruling>,
    /// The system's exact odds and totals.
    pub(super) tables: Vec<Table>,
    pub(super) names: TemplateContext,
    pub(super) grades: Vec<Grade>,
    pub(super) forecast: Option<Forecast>,
    pub(super) played: Option<Simulation>,
    pub(super) comparison: Option<Comparison>,
    /// The keys of the JSON that need the scenario's ids.
    pub(super) details: Map<String, Value>,
}

impl Report {
    /// Whether no finding is an error.
    pub fn ok(&self) -> bool {
        self.findings.iter().all(|finding| finding.level != Level::Error)
    }

    /// What was found, errors first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The verdict on each printed statement, in the order written.
    pub fn claims(&self) -> &[Ruling] {
        &self.claims
    }

    /// The opening margin and the margins that no game can pass, where the game has a margin.
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }

    /// The share of the simulated games that the side with this id won; `None` if none were played.
    pub fn win_rate(&self, side: &str) -> Option<f64> {
        self.details.get("simulation")?.get("win_rate")?.get(side)?.as_f64()
    }

    /// Every name that notes and templates may use: the scenario's, the system's, and those of play.
    pub(crate) fn names(&self) -> TemplateContext {
        self.names.clone()
    }

    /// For the booklet, with no heading: each statement as it should be printed, and a page of
    /// simulated results if games were played.
    pub(crate) fn booklet_blocks(&self, scenario: &Scenario) -> Vec<Block> {
        super::pages::booklet(scenario, self)
    }

    pub(crate) fn add_findings(&mut self, findings: Vec<Finding>) {
        self.findings.extend(findings);
        self.findings.sort_by_key(|finding| finding.level);
    }

    /// Each witnessed grade, with its index and the game that reaches it.
    pub(crate) fn witnesses(&self) -> Vec<(usize, Grade, MatchSpec)> {
        let evidence = self.played.iter().flat_map(|played| &played.evidence).enumerate();
        let witnessed = evidence.filter_map(|(index, evidence)| match evidence {
            Evidence::Witnessed(fixture) => Some((index, self.grades[index].clone(), *fixture)),
            Evidence::Impossible | Evidence::NotSeen => None,
        });
        witnessed.collect()
    }

    /// Notes where the witness of a grade was written.
    pub(crate) fn set_witness(&mut self, grade: usize, path: String) {
        self.details["simulation"]["outcomes"][grade]["witness"] = path.into();
    }
}

/// The indices of `grades` in the order of the printed table: from the highest margin down, and
/// then those that do not depend on it.
pub fn printed_order(grades: &[Grade]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..grades.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(grades[index].from.or(grades[index].to.map(|_| i32::MIN))));
    order
}

impl serde::Serialize for Report {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("ok", &self.ok())?;
        map.serialize_entry("margin", &self.bounds)?;
        map.serialize_entry("findings", &self.findings)?;
        map.serialize_entry("claims", &self.claims)?;
        self.details.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        map.end()
    }
}
