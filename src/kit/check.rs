//! Checking a project.

use super::Project;
use crate::base::Diagnostics;
use crate::check::{self, CheckOptions, Report};

impl Project {
    /// Runs the exact checks and, unless `options.games` is 0, has bots play the game.
    ///
    /// What is wrong with the game is in the report. An error is bad input, such as a claim that
    /// uses an unknown name.
    pub fn check(&self, options: &CheckOptions) -> Result<Report, Diagnostics> {
        check::check(&self.scenario, self.system.subject(&self.scenario), options)
    }
}
