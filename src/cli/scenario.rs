//! The arguments that name a scenario, which most commands share.

use std::path::PathBuf;

use super::console;
use crate::base::Diagnostics;
use crate::kit::{LoadOptions, Project};

/// A scenario, and how to load it.
#[derive(clap::Args, Clone, Debug)]
pub struct ScenarioArgs {
    /// A folder or a zip file of one, a scenario.toml, a spreadsheet of units, or the name of a built-in scenario
    pub scenario: PathBuf,
    /// Use this theme in place of the scenario's (see `hexpress list`)
    #[arg(long, value_name = "NAME")]
    pub theme: Option<String>,
    /// Change the scenario for this run, as in `victory.line=10` or `unit.r1.strength=5`
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Let the scenario read files in this folder as well as its own
    #[arg(long, value_name = "DIR")]
    pub allow_read: Vec<PathBuf>,
}

impl ScenarioArgs {
    /// The library's form of these arguments.
    pub fn options(&self) -> LoadOptions {
        LoadOptions { theme: self.theme.clone(), set: self.set.clone(), allow_read: self.allow_read.clone() }
    }

    /// Loads the scenario and prints its warnings.
    pub fn load(&self) -> Result<Project, Diagnostics> {
        let project = Project::load(&self.scenario, &self.options())?;
        console::report(&project.warnings);
        Ok(project)
    }
}
