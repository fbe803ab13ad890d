//! `hexpress templates`.

use std::path::PathBuf;

use super::{Done, Status, console};
use crate::kit::{built_in_templates, copy_templates};

/// List the built-in words, layouts, themes and rules text, or copy some into a scenario to edit
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hexpress templates layouts\n  hexpress templates words --out my-battle")]
pub struct TemplatesArgs {
    /// Files or folders, such as `words/map.toml` or `themes/classic` [default: list them all]
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// Copy them into this scenario's `templates` folder; no file there is overwritten
    #[arg(long, value_name = "DIR", requires = "paths")]
    out: Option<PathBuf>,
}

impl TemplatesArgs {
    pub fn run(self) -> Done {
        match &self.out {
            Some(folder) => {
                copy_templates(&self.paths, folder)?
                    .files
                    .iter()
                    .for_each(|file| console::result(folder.join(file).display()));
            }
            None => built_in_templates(&self.paths)?.iter().for_each(console::result),
        }
        Ok(Status::Done)
    }
}
