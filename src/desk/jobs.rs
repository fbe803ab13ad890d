//! The work that takes a while: a check, and the files to download.

use std::collections::BTreeMap;
use std::str::FromStr;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::problems::problems;
use super::verdict::in_full;
use crate::base::{Diagnostic, Diagnostics, slug, suggest};
use crate::check::{CheckOptions, Circumstances, Effort, Finding, Onlooker};
use crate::export::ExportFormat;
use crate::kit::{BuildOptions, ExportOptions, Project, file_stem};
use crate::source::archive;

/// How to check, as the flags of `check` say it.
#[derive(Deserialize)]
pub struct CheckOrder {
    effort: String,
    games: Option<u32>,
}

impl CheckOrder {
    /// The verdict; `null` if the `onlooker` stopped waiting for it.
    pub fn run(&self, project: &Project, onlooker: &dyn Onlooker) -> Result<Value, Diagnostics> {
        let (_, effort) = Effort::NAMES.into_iter().find(|(name, _)| *name == self.effort).ok_or_else(|| {
            let hint = suggest(&self.effort, Effort::NAMES.map(|(name, _)| name));
            Diagnostic::usage(format!("unknown effort `{}`", self.effort)).with_hint(hint)
        })?;
        let usual = CheckOptions::default();
        let options = CheckOptions { effort, games: self.games.unwrap_or(usual.games), ..usual };
        let report = project.check_in(Circumstances { wanted: Some(onlooker), ..Circumstances::default() }, &options);
        if onlooker.is_wanted() { in_full(project, &report?) } else { Ok(Value::Null) }
    }
}

/// What to build, as the flags of `build` say it. No file is named, so none can be reached.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct BuildOrder {
    profile: Option<String>,
    paper: Option<String>,
    backs: Option<String>,
    only: Vec<String>,
    counters: Vec<String>,
    /// Whether the booklet has its page of simulated results.
    simulate: bool,
    force: bool,
}

fn meaning<T: FromStr<Err = String>>(word: &String) -> Result<T, Diagnostic> {
    word.parse().map_err(|hint| Diagnostic::usage(format!("`{word}` cannot be chosen here")).with_hint(hint))
}

impl BuildOrder {
    pub fn run(self, project: &Project) -> Result<Value, Diagnostics> {
        let profiles = project.scenario.sources.template_names("profiles");
        if let Some(name) = self.profile.as_ref().filter(|name| !profiles.contains(&format!("{name}.toml"))) {
            let known = profiles.iter().filter_map(|file| file.strip_suffix(".toml"));
            return Err(Diagnostic::usage(format!("unknown profile `{name}`")).with_hint(suggest(name, known)).into());
        }
        let usual = BuildOptions::default();
        let label = self.profile.clone().unwrap_or_else(|| "kit".to_owned());
        let options = BuildOptions {
            profile: self.profile,
            paper: self.paper.as_ref().map(meaning).transpose()?,
            backs: self.backs.as_ref().map(meaning).transpose()?,
            only: self.only.iter().map(meaning).collect::<Result<_, _>>()?,
            counters: self.counters,
            games: if self.simulate { usual.games } else { 0 },
            force: self.force,
            ..usual
        };
        let (build, mut files) = project.build_in_memory(&options)?;
        if let [only] = &build.files[..] {
            let name = if options.counters.is_empty() { &only.name } else { "reprint.pdf" };
            files = files.remove(&only.name).map(|bytes| (name.to_owned(), bytes)).into_iter().collect();
        }
        download(project, &label, files, &build.findings, &build.warnings)
    }
}

/// The kit for a virtual table, or as pictures.
pub fn export(project: &Project, to: &String, force: bool) -> Result<Value, Diagnostics> {
    let format: ExportFormat = meaning(to)?;
    let (exported, files) = project.export_in_memory(format, &ExportOptions { force, ..ExportOptions::default() })?;
    download(project, format.name(), files, &exported.findings, &exported.warnings)
}

/// One file as it is, or several in a zip file, with what making them found. With no file, it was refused.
fn download(
    project: &Project,
    label: &str,
    mut files: BTreeMap<String, Vec<u8>>,
    findings: &[Finding],
    warnings: &Diagnostics,
) -> Result<Value, Diagnostics> {
    let stem = file_stem(&slug(project.title(), project.name()));
    let file = match files.len() {
        0 | 1 => files.pop_first().map(|(name, bytes)| match name.starts_with(&file_stem(project.name())) {
            true => (name, bytes),
            false => (format!("{stem}-{}", name.replace('/', "-")), bytes),
        }),
        _ => Some((format!("{stem}-{label}.zip"), archive::pack(files)?)),
    };
    Ok(json!({
        "file": file.map(|(name, bytes)| json!({ "name": name, "data": BASE64_STANDARD.encode(bytes) })),
        "findings": findings,
        "problems": problems(warnings.iter(), Some(&project.scenario.sources)),
    }))
}
