//! `hexpress build`.

use std::path::PathBuf;

use super::scenario::ScenarioArgs;
use super::{Done, Status, console};
use crate::base::{Diagnostic, Mm};
use crate::kit::{Build, BuildOptions};
use crate::model::{Backs, Paper, Part};

/// Write the kit: map, counters, cards, tables and booklet
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexpress build alder-ford --paper letter
  hexpress build mine --only counters --back-offset -1.5,0.5
  hexpress build mine --changed-since output/mine
  hexpress build mine --profile press --icc printer.icc")]
pub struct BuildArgs {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The kit's folder [default: output/<scenario>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// a4, letter, a3, tabloid, or a size such as 8x10in [default: the profile's]
    #[arg(long)]
    paper: Option<Paper>,
    /// Centre map.pdf on this paper, such as a2, a1 or 22x34
    #[arg(long, value_name = "PAPER")]
    map_paper: Option<Paper>,
    /// A print profile (see `hexpress list`), or a file of your own [default: home]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Write only these: map, map-tiles, counters, cards, tables, rules, rules-booklet, kit, preview,
    /// calibration, cut, die, specification, box
    #[arg(long, value_name = "PART,…", value_delimiter = ',')]
    only: Vec<Part>,
    /// The games behind the booklet's page of results; 0 leaves the page out
    #[arg(long, value_name = "N", default_value_t = BuildOptions::default().games)]
    games: u32,
    /// Write the kit even if the exact checks or preflight find an error
    #[arg(long)]
    force: bool,

    /// How backs get behind their fronts: long-edge, short-edge, fold or separate
    #[arg(long, value_name = "HOW", help_heading = "At home")]
    backs: Option<Backs>,
    /// Move the backs right and down, in mm, by the readings from calibration.pdf
    #[arg(long, value_name = "X,Y", value_parser = offset, allow_hyphen_values = true, help_heading = "At home")]
    back_offset: Option<[f64; 2]>,
    /// Reprint only these counters, by id or name, leaving the full sheets as they are
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', help_heading = "At home")]
    counters: Vec<String>,
    /// Reprint only the counters that differ from those of the kit in this folder
    #[arg(long, value_name = "DIR", help_heading = "At home")]
    changed_since: Option<PathBuf>,

    /// The printer's own CMYK profile
    #[arg(long, value_name = "FILE", help_heading = "At a press")]
    icc: Option<PathBuf>,
    /// Draw text as outlines, with no fonts
    #[arg(long, help_heading = "At a press")]
    outlines: bool,
}

fn offset(text: &str) -> Result<[f64; 2], String> {
    let length = |text: &str| text.parse::<Mm>().or_else(|_| format!("{text}mm").parse()).ok().map(|length| length.0);
    let both = text.split_once(',').and_then(|(x, y)| Some([length(x)?, length(y)?]));
    both.ok_or_else(|| "give two numbers of millimetres, such as -1.5,0.5".to_owned())
}

/// `SOURCE_DATE_EPOCH`, by which reproducible builds date their files.
fn epoch() -> Result<Option<u64>, Diagnostic> {
    let text = std::env::var("SOURCE_DATE_EPOCH").ok().filter(|text| !text.is_empty());
    text.map(|text| text.parse()).transpose().map_err(|_| {
        Diagnostic::usage("SOURCE_DATE_EPOCH is not a whole number").with_hint("give it in seconds since 1970")
    })
}

impl BuildArgs {
    pub fn run(self) -> Done {
        let build = self.scenario.load()?.build(&BuildOptions {
            out: self.out,
            profile: self.profile,
            paper: self.paper,
            map_paper: self.map_paper,
            backs: self.backs,
            back_offset: self.back_offset,
            only: self.only,
            counters: self.counters,
            changed_since: self.changed_since,
            games: self.games,
            force: self.force,
            icc: self.icc,
            outlines: self.outlines,
            epoch: epoch()?,
            progress: true,
        })?;
        console::report(&build.warnings);
        console::findings(&build.findings, build.refused);
        if build.refused {
            return Ok(Status::Failed);
        }
        list(&build);
        Ok(Status::Done)
    }
}

/// A line for each file, or for each folder of them.
fn list(build: &Build) {
    let top = |name: &str| name.split_inclusive('/').next().unwrap_or(name).to_owned();
    let lines = build.files.chunk_by(|a, b| top(&a.name) == top(&b.name)).map(|files| {
        let (count, what) = if files[0].name.contains('/') { (files.len(), "file") } else { (files[0].pages, "page") };
        let path = build.folder.join(top(&files[0].name)).display().to_string();
        (path, format!("{count:>3} {what}{}", if count == 1 { "" } else { "s" }))
    });
    let lines: Vec<(String, String)> = lines.collect();
    let width = lines.iter().map(|(path, _)| path.chars().count()).max().unwrap_or(0);
    lines.iter().for_each(|(path, size)| console::result(format_args!("{path:width$} {size}")));
}
