//! Everything that one check found.

use crate::model::Scenario;
use crate::parts::Block;
use crate::source::Names;

/// Everything that one check found.
#[derive(Clone, Debug, Default)]
pub struct Report {}

impl Report {
    /// Every name that notes and templates may use: the scenario's, the system's, and those of play.
    pub(crate) fn names(&self) -> Names {
        todo!()
    }

    /// For the booklet, with no heading: each statement as it should be printed, and a page of
    /// simulated results if games were played.
    pub(crate) fn booklet_blocks(&self, scenario: &Scenario) -> Vec<Block> {
        todo!("{scenario:?}")
    }
}
