//! A scenario's own files, and the templates built into the binary.

use std::sync::Arc;

use super::Tree;
use crate::base::{Diagnostic, Log, SourceText, Span};

/// Where a scenario's files come from. Nothing outside its folder is read.
#[derive(Clone, Debug)]
pub struct Sources {}

impl Sources {
    /// Opens a folder, a `scenario.toml`, or the name of a built-in scenario.
    pub fn open(scenario: &std::path::Path) -> Result<Self, Diagnostic> {
        todo!("{scenario:?}")
    }

    /// The scenario's short name, which names its output folder.
    pub fn name(&self) -> &str {
        todo!()
    }

    /// A file in the scenario's folder. `named_at` is where the author asked for it.
    pub fn bytes(&self, path: &str, named_at: &Span) -> Result<Arc<[u8]>, Diagnostic> {
        todo!("{path} {named_at}")
    }

    /// A text file in the scenario's folder, decoded.
    pub fn text(&self, path: &str, named_at: &Span) -> Result<Arc<SourceText>, Diagnostic> {
        todo!("{path} {named_at}")
    }

    /// `templates/<path>`: the scenario's own if it has one, or else the built-in one.
    pub fn template(&self, path: &str, log: &Log) -> Option<Arc<SourceText>> {
        todo!("{path} {log:?}")
    }

    /// The TOML file `templates/<path>`: the scenario's own, laid over the built-in one.
    pub fn template_tree(&self, path: &str, log: &Log) -> Option<Tree> {
        todo!("{path} {log:?}")
    }

    /// The names of the files and folders in `templates/<folder>`, the scenario's and built in, sorted.
    pub fn template_names(&self, folder: &str) -> Vec<String> {
        todo!("{folder}")
    }
}
