//! What a project's kit holds.

use super::Project;
use crate::base::Log;
use crate::check::Report;
use crate::parts::Contents;

impl Project {
    /// What the kit says: all that its system prints, and the author's own decks.
    pub(crate) fn contents(&self, report: &Report, log: &Log) -> Contents {
        let mut contents = self.system.contents(&self.scenario, report, log);
        contents.decks.extend(self.scenario.decks.iter().cloned());
        contents
    }
}
