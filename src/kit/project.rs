//! A scenario loaded with its rules, theme and fonts.

use std::path::Path;

use crate::base::Diagnostics;
use crate::canvas::Fonts;
use crate::model::{Scenario, Theme};
use crate::systems::System;

/// How to load a scenario.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Changes to the scenario, each `KEY=VALUE`.
    pub set: Vec<String>,
    /// A theme to use in place of the scenario's.
    pub theme: Option<String>,
}

/// A valid scenario, ready to build, check or export.
pub struct Project {
    pub(crate) scenario: Scenario,
    pub(crate) system: Box<dyn System>,
    pub(crate) theme: Theme,
    pub(crate) fonts: Fonts,
    pub(crate) warnings: Diagnostics,
}

impl Project {
    /// Loads a folder, a `scenario.toml`, or a built-in scenario by its name.
    pub fn load(scenario: impl AsRef<Path>, options: &LoadOptions) -> Result<Self, Diagnostics> {
        todo!("{:?} {options:?}", scenario.as_ref())
    }
}
