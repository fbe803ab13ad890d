//! A scenario's TOML as one tree: its own file over those that it extends, then the `--set` changes.

use std::path::Path;
use std::sync::Arc;

use super::change::SET;
use super::disk::Refusal;
use super::files::{Layer, MAIN, explain, in_place_of};
use super::folder::{SourceFolder, inside, locate};
use super::sheet::{is_spreadsheet, scenario_for_sheet};
use super::{Entry, Sources, Tree, edition};
use crate::base::{Diagnostic, Log, SourceText, Span, limits};

impl Sources {
    /// The scenario's tree, with each `KEY=VALUE` of `set` applied. Afterwards, a file that the
    /// scenario lacks is looked for in those that it extends.
    pub fn document(&mut self, set: &[String], log: &Log) -> Option<Tree> {
        self.layers.truncate(1);
        let mut trees = vec![self.layer_tree(0, log)?];
        while let Some(entry) = trees.last()?.root(log).get("extends") {
            let base = self.base_layer(entry)?;
            self.layers.push(base);
            trees.push(self.layer_tree(self.layers.len() - 1, log)?);
        }
        let mut tree = trees.into_iter().rev().reduce(|base, variant| variant.extending(base, log))?;
        for change in set {
            log.keep(tree.set(change));
        }
        Some(tree)
    }

    /// How many steps of `extends` lead to the file of `span`: 0 for the scenario's own, and for `--set`.
    pub fn depth_of(&self, span: &Span) -> usize {
        self.depth_of_file(&span.file.name)
    }

    /// As [`Self::depth_of`], for a file by the name that diagnostics give it.
    pub fn depth_of_file(&self, name: &str) -> usize {
        self.layers.iter().position(|layer| layer.folder.show(&layer.main) == name).unwrap_or(0)
    }

    /// Whether `upper` was laid over `lower`: by a scenario that extends it, or by `--set`.
    pub fn overrides(&self, upper: &Span, lower: &Span) -> bool {
        self.depth_of(upper) < self.depth_of(lower) || (upper.file.name == SET && lower.file.name != SET)
    }

    /// Whether what stands at `span` was given by `--set`.
    pub fn was_set(span: &Span) -> bool {
        span.file.name == SET
    }

    /// The file at `path`, if the scenario has one that is not merely its base's.
    pub fn own_file(&self, path: &str) -> Option<Span> {
        let [own, bases @ ..] = &self.layers[..] else { return None };
        let name = own.folder.show(path);
        let is_shared = bases.iter().any(|base| base.folder.show(path) == name);
        (!is_shared && own.folder.read(path, &self.allowed).is_ok()).then(|| Span::whole(name))
    }

    /// These sources without the scenarios that extend the one in which `span` lies.
    pub(super) fn as_seen_from(&self, span: &Span) -> Self {
        let mut seen = self.clone();
        seen.layers.drain(..self.depth_of(span));
        seen
    }

    fn layer_tree(&self, depth: usize, log: &Log) -> Option<Tree> {
        let Layer { folder, main } = &self.layers[depth];
        let name = folder.show(main);
        let bytes = log.keep(folder.read(main, &self.allowed).map_err(|refusal| explain(&refusal, &name)))?;
        let file = match is_spreadsheet(main) {
            true => {
                let text = scenario_for_sheet(main, &name, &bytes, log)?;
                Arc::new(SourceText { text, name: format!("<the scenario made for {name}>") })
            }
            false if is_map(main) => {
                log.push(
                    Diagnostic::error(&Span::whole(name), "this is a map, not a scenario")
                        .with_hint("make one from it with `hexpress import FILE --out DIR`"),
                );
                return None;
            }
            false if main.to_lowercase().ends_with(".toml") => log.keep(self.decode(&name, &bytes))?,
            // A file of another name is a scenario only if it reads as one.
            false => {
                let file = self.decode(&name, &bytes).ok().filter(|file| Tree::parse(file, &Log::default()).is_some());
                log.keep(file.ok_or_else(|| {
                    Diagnostic::error(&Span::whole(name), "this is not a scenario or a spreadsheet")
                        .with_hint("give a scenario's folder, a `.toml` file, or a CSV, XLSX or ODS table of units")
                }))?
            }
        };
        Tree::parse(&file, log)
    }

    /// The scenario that `entry`, the `extends` of the last layer so far, names.
    fn base_layer(&self, entry: Entry<'_>) -> Option<Layer> {
        let (target, Layer { folder, .. }) = (entry.text()?, self.layers.last()?);
        if self.layers.len() > limits::EXTENDS {
            return entry.reject("this chain of `extends` is too long", format!("the limit is {}", limits::EXTENDS));
        }
        let older = self.edition.and_then(|number| Layer::built_in(&edition::named(target, number)));
        let found = match (older.or_else(|| Layer::built_in(target)), folder) {
            (Some(layer), _) => Ok(layer),
            (None, SourceFolder::Disk { root, shown, .. }) => locate(root, target, &self.allowed)
                .and_then(
                    |path| if path.is_dir() && !path.join(MAIN).exists() { Err(Refusal::Missing) } else { Ok(path) },
                )
                .and_then(|path| Ok(Layer::on_disk(&path, &shown.join(Path::new(&target.replace('\\', "/"))))?)),
            (None, _) => {
                folder.read(target, &[]).and_then(|_| Ok(Layer { folder: folder.clone(), main: inside(target)? }))
            }
        };
        match found {
            Ok(layer) if self.layers.iter().any(|earlier| earlier.is(&layer)) => entry.reject(
                format!("`{target}` extends itself"),
                "take `extends` out of the scenario that the others build on",
            ),
            Ok(layer) => Some(layer),
            Err(Refusal::Missing) => entry.reject(format!("there is no scenario `{target}`"), in_place_of(target)),
            Err(refusal) => entry.log().keep(Err(explain(&refusal, target).at(Some(entry.span())))),
        }
    }
}

fn is_map(file: &str) -> bool {
    [".tmx", ".tmj", ".json"].iter().any(|extension| file.to_lowercase().ends_with(extension))
}

impl Layer {
    fn is(&self, other: &Self) -> bool {
        self.main == other.main
            && match (&self.folder, &other.folder) {
                (SourceFolder::Disk { root, .. }, SourceFolder::Disk { root: other, .. }) => root == other,
                (one, other) => one.show("") == other.show(""),
            }
    }
}
