//! The arguments that name a scenario, which most commands share.

use std::path::PathBuf;

use super::console;
use crate::base::{Diagnostic, Diagnostics};
use crate::kit::{LoadOptions, Project};

/// A scenario, and how to load it.
#[derive(clap::Args, Clone, Debug)]
pub struct ScenarioArgs {
    /// A folder or a zip file of one, a scenario.toml, a spreadsheet of units, or the name of a built-in scenario
    pub scenario: PathBuf,
    /// One of the game's several scenarios [default: all of them, where the command can take all]
    #[arg(long, value_name = "ID")]
    pub scenario_id: Option<String>,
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
        LoadOptions {
            theme: self.theme.clone(),
            set: self.set.clone(),
            allow_read: self.allow_read.clone(),
            scenario_id: self.scenario_id.clone(),
        }
    }

    /// Loads the scenario and prints its warnings.
    pub fn load(&self) -> Result<Project, Diagnostics> {
        let project = Project::load(&self.scenario, &self.options())?;
        console::report(&project.warnings);
        Ok(project)
    }

    /// As [`Self::load`], for a command that takes one scenario at a time.
    pub fn load_one(&self) -> Result<Project, Diagnostics> {
        let project = self.load()?;
        if self.scenario_id.is_none() && project.scenario_ids().len() > 1 {
            let hint = format!("add `--scenario-id` with one of `{}`", project.scenario_ids().join("`, `"));
            return Err(Diagnostic::usage(format!("{} has several scenarios", project.title())).with_hint(hint).into());
        }
        Ok(project)
    }
}
