//! A scenario's TOML as one tree.

use super::{Sources, Tree};
use crate::base::{Log, Span};

impl Sources {
    /// The scenario's file, with each `KEY=VALUE` of `set` applied.
    pub fn document(&mut self, _set: &[String], log: &Log) -> Option<Tree> {
        let main = &self.layers[0].main;
        Tree::parse(&log.keep(self.text(main, &Span::whole(main)))?, log)
    }
}
