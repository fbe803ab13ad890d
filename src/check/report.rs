//! Everything that one check found.

use super::{Bounds, Finding, Ruling};
use crate::base::Level;
use crate::model::Scenario;
use crate::parts::{Block, Table, Text};
use crate::source::Names;

/// Everything that one check found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) bounds: Option<Bounds>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) claims: Vec<Ruling>,
    pub(crate) tables: Vec<Table>,
    pub(crate) names: Names,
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

    /// Every name that notes and templates may use: the scenario's, the system's, and those of play.
    pub(crate) fn names(&self) -> Names {
        self.names.clone()
    }

    /// For the booklet, with no heading: each statement as it should be printed, and a page of
    /// simulated results if games were played.
    pub(crate) fn booklet_blocks(&self, _scenario: &Scenario) -> Vec<Block> {
        let printed = self.claims.iter().filter(|ruling| ruling.holds.is_some());
        let item = |ruling: &Ruling| {
            vec![Block::Paragraph(Text::from(ruling.correction.as_ref().unwrap_or(&ruling.text).as_str()))]
        };
        vec![Block::List { start: None, items: printed.map(item).collect() }]
    }
}
