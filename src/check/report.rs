//! Everything that one check found.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::comparison::Comparison;
use super::simulation::{Evidence, Simulation};
use super::{Bounds, Finding, Forecast, PeoplesGames, Ruling};
use crate::base::Level;
use crate::model::{Rolls, Scenario, SideId};
use crate::parts::Table;
use crate::play::{Grade, MatchSpec, Plan};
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
    /// The games that people have played, where a folder of them was read.
    pub(crate) people: Option<PeoplesGames>,
    pub(super) ids: ScenarioIds,
    /// Where the witness of each grade was written.
    pub(crate) witness_files: BTreeMap<usize, String>,
    /// Where a game of each found plan was written, by its side and its id.
    pub(crate) plan_files: BTreeMap<(usize, String), String>,
    /// What the system adds to the JSON.
    pub(super) details: serde_json::Map<String, serde_json::Value>,
}

/// What a report must remember of its scenario, to name things in JSON.
#[derive(Clone, Debug, Default)]
pub struct ScenarioIds {
    pub sides: Vec<String>,
    pub units: Vec<String>,
    /// Each with its opening holder.
    pub objectives: Vec<(String, Option<SideId>)>,
    pub defections: Vec<(String, Rolls)>,
    pub turns: u32,
}

impl ScenarioIds {
    /// Those of `scenario`.
    pub fn of(scenario: &Scenario) -> Self {
        Self {
            sides: scenario.sides.iter().map(|side| side.id.clone()).collect(),
            units: scenario.roster.units.iter().map(|unit| unit.id.clone()).collect(),
            objectives: scenario.objectives.iter().map(|it| (it.id.clone(), it.holder)).collect(),
            defections: scenario.schedule.defections.iter().map(|it| (it.id.clone(), it.rolls)).collect(),
            turns: scenario.schedule.turns,
        }
    }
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
        let side = self.ids.sides.iter().take(2).position(|id| id == side)?;
        Some(self.played.as_ref()?.tally.score.win_rate(side).value)
    }

    /// Every name that notes and templates may use: the scenario's, the system's, and those of play.
    pub(crate) fn names(&self) -> TemplateContext {
        self.names.clone()
    }

    /// As [`Self::names`], for the text of `scenario`. What several scenarios share has its own title, turns and units.
    pub(crate) fn names_for(&self, scenario: &Scenario) -> TemplateContext {
        let mut names = self.names();
        if scenario.is_shared() {
            names.extend(&scenario.names());
        }
        names
    }

    pub(crate) fn add_findings(&mut self, findings: Vec<Finding>) {
        self.findings.extend(findings);
        self.findings.sort_by_key(|finding| finding.level);
    }

    /// Each plan that this check's search found and kept, with its side and a game that shows it.
    pub(crate) fn found_plans(&self) -> &[(usize, Arc<Plan>, MatchSpec)] {
        self.played.as_ref().and_then(|played| played.lineup.search.as_ref()).map_or(&[], |search| &search.examples)
    }

    /// The first game of the one pairing of plans that was asked for, if one was.
    pub(crate) fn pairing_game(&self) -> Option<MatchSpec> {
        let played = self.played.as_ref().filter(|played| played.lineup.pairing.is_some())?;
        Some(MatchSpec { seed: played.seed, index: 0, players: played.lineup.players(0) })
    }

    /// Each witnessed grade, with its index and the game that reaches it.
    pub(crate) fn witnesses(&self) -> Vec<(usize, Grade, MatchSpec)> {
        let evidence = self.played.iter().flat_map(|played| &played.evidence).enumerate();
        let witnessed = evidence.filter_map(|(index, evidence)| match evidence {
            Evidence::Witnessed(spec) => Some((index, self.grades[index].clone(), spec.clone())),
            Evidence::Impossible | Evidence::NotSeen => None,
        });
        witnessed.collect()
    }
}

/// The indices of `grades` in the order of the printed table: from the highest margin down, and
/// then those that do not depend on it.
pub fn printed_order(grades: &[Grade]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..grades.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(grades[index].from.or(grades[index].to.map(|_| i32::MIN))));
    order
}
