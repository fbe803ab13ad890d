//! A program written against release 0.1.0, which names every item, field, variant and trait that it exported.
//!
//! It must compile for ever. Add to it with each release, and change nothing in it.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;

use hexpress::{
    Backs, Bounds, Build, BuildOptions, BuiltFile, Calibration, Catalogue, CheckOptions, Diagnostic, Diagnostics,
    Ending, ExportFormat, ExportOptions, Exported, Finding, Finish, Level, Listing, LoadOptions, Paper, Part, Preview,
    PreviewOptions, Project, Recording, Report, Ruling, Score, Skill, Started,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

type Outcome<T> = Result<T, Diagnostics>;

/// Each of the types has these traits.
macro_rules! have {
    ([$($bounds:tt)+] $($kind:ty),+) => {
        const _: () = {
            const fn has<T: $($bounds)+>() {}
            $(has::<$kind>();)+
        };
    };
}

/// The type has these public fields.
macro_rules! fields {
    ($kind:ty { $($field:ident: $form:ty),+ }) => {
        $(const _: fn(&mut $kind) -> &mut $form = |value| &mut value.$field;)+
    };
}

/// Each function has this signature.
macro_rules! functions {
    ($($function:expr => $signature:ty;)+) => {
        $(const _: $signature = $function;)+
    };
}

have!([Debug + Send + Sync + Unpin + 'static] Backs, Bounds, Build, BuildOptions, BuiltFile, Calibration, Catalogue,
    CheckOptions, Diagnostic, Diagnostics, Ending, ExportFormat, ExportOptions, Exported, Finding, Finish, Level, Listing,
    LoadOptions, Paper, Part, Preview, PreviewOptions, Project, Recording, Report, Ruling, Score, Skill, Started);
have!([Clone] Build, BuildOptions, BuiltFile, Calibration, Catalogue, CheckOptions, Diagnostic, Diagnostics, Ending,
    ExportOptions, Exported, Finding, Finish, Listing, LoadOptions, PreviewOptions, Report, Ruling, Score, Started);
have!([UnwindSafe + RefUnwindSafe] Backs, Bounds, Build, BuildOptions, BuiltFile, Calibration, Catalogue, CheckOptions,
    Diagnostic, Diagnostics, Ending, ExportFormat, ExportOptions, Exported, Finding, Finish, Level, Listing, LoadOptions,
    Paper, Part, PreviewOptions, Ruling, Score, Skill, Started);
have!([Copy + PartialEq] Backs, Bounds, ExportFormat, Level, Paper, Part, Skill);
have!([Eq] Backs, Bounds, BuiltFile, Diagnostic, Ending, ExportFormat, Finding, Level, Part, Ruling, Skill);
have!([Ord] Level, Part);
have!([Hash] ExportFormat, Part);
have!([Default] BuildOptions, CheckOptions, Diagnostics, ExportOptions, Finish, LoadOptions, PreviewOptions, Report);
have!([Display] Diagnostic, Diagnostics, Ending, Level, Paper);
have!([FromStr<Err = String>] Backs, ExportFormat, Paper, Part);
have!([Serialize] Bounds, Calibration, Catalogue, Ending, Finding, Level, Listing, Report, Ruling);
have!([DeserializeOwned] Ending);
have!([std::error::Error + From<Diagnostic>] Diagnostics);

fields!(Bounds { opening: i32, min: i32, max: i32 });
fields!(Build { folder: PathBuf, files: Vec<BuiltFile>, findings: Vec<Finding>, warnings: Diagnostics, refused: bool });
fields!(BuildOptions { out: Option<PathBuf>, profile: Option<String>, paper: Option<Paper>, map_paper: Option<Paper>,
    backs: Option<Backs>, back_offset: Option<[f64; 2]>, only: Vec<Part>, counters: Vec<String>,
    changed_since: Option<PathBuf>, games: u32, force: bool, icc: Option<PathBuf>, outlines: bool, epoch: Option<u64>,
    progress: bool });
fields!(BuiltFile { name: String, part: Part, pages: usize });
fields!(Catalogue { scenarios: Vec<Listing>, themes: Vec<Listing>, profiles: Vec<Listing> });
fields!(CheckOptions { games: u32, seed: u64, threads: Option<usize>, bots: Option<[Skill; 2]>, progress: bool });
fields!(Ending { margin: i32, winner: Option<String>, grade: Option<String> });
fields!(ExportOptions { out: Option<PathBuf>, base_url: Option<String>, dpi: Option<u32>, force: bool });
fields!(Exported { folder: PathBuf, files: Vec<String>, findings: Vec<Finding>, warnings: Diagnostics, refused: bool });
fields!(Finding { level: Level, code: &'static str, message: String });
fields!(Finish { holds: Vec<(String, String)>, lost: Vec<(String, u32)>, exited: Vec<u32>, exit_blocked: bool });
fields!(Listing { name: String, about: String });
fields!(LoadOptions { set: Vec<String>, theme: Option<String>, allow_read: Vec<PathBuf> });
fields!(PreviewOptions { port: Option<u16>, games: u32 });
fields!(Ruling { text: String, holds: Option<bool>, correction: Option<String>, evidence: Option<String> });
fields!(Score { ending: Ending, warnings: Diagnostics });
fields!(Started { files: Vec<String>, remarks: Diagnostics });

functions! {
    hexpress::run_command_line => fn() -> ExitCode;
    hexpress::json_schema => fn() -> String;
    hexpress::built_in_templates => fn(&[String]) -> Outcome<Vec<String>>;
    Backs::name => fn(Backs) -> &'static str;
    Part::name => fn(Part) -> &'static str;
    ExportFormat::name => fn(ExportFormat) -> &'static str;
    Calibration::line => fn(&Calibration) -> i32;
    Calibration::grades => fn(&Calibration) -> &[(String, i32)];
    Catalogue::built_in => fn() -> Catalogue;
    CheckOptions::exact => fn() -> CheckOptions;
    Diagnostic::level => fn(&Diagnostic) -> Level;
    Diagnostic::message => fn(&Diagnostic) -> &str;
    Diagnostic::hint => fn(&Diagnostic) -> Option<&str>;
    Diagnostic::file => fn(&Diagnostic) -> Option<&str>;
    Diagnostic::line => fn(&Diagnostic) -> Option<usize>;
    Diagnostics::is_empty => fn(&Diagnostics) -> bool;
    |all| all.iter().next() => fn(&Diagnostics) -> Option<&Diagnostic>;
    Preview::url => fn(&Preview) -> String;
    Preview::wait => fn(Preview);
    Project::name => fn(&Project) -> &str;
    Project::title => fn(&Project) -> &str;
    Project::warnings => fn(&Project) -> &Diagnostics;
    Project::build => fn(&Project, &BuildOptions) -> Outcome<Build>;
    Project::export => fn(&Project, ExportFormat, &ExportOptions) -> Outcome<Exported>;
    Project::check => fn(&Project, &CheckOptions) -> Outcome<Report>;
    Project::check_against => fn(&Project, &Project, &CheckOptions) -> Outcome<Report>;
    Project::verdict => fn(&Project, &Report) -> String;
    Project::baseline => fn(&Project) -> Outcome<Option<Project>>;
    Project::calibrate => fn(&Project, &CheckOptions) -> Outcome<Calibration>;
    Project::apply_calibration => fn(&Project, &Calibration) -> Outcome<PathBuf>;
    Project::score => fn(&Project, &Finish) -> Outcome<Score>;
    Recording::staleness => fn(&Recording) -> Option<Diagnostic>;
    Recording::replay => fn(&Recording) -> Outcome<Ending>;
    Report::ok => fn(&Report) -> bool;
    Report::findings => fn(&Report) -> &[Finding];
    Report::claims => fn(&Report) -> &[Ruling];
    Report::bounds => fn(&Report) -> Option<Bounds>;
    Report::win_rate => fn(&Report, &str) -> Option<f64>;
}

/// These take anything that can be seen as a path.
fn functions_of_paths<P: AsRef<Path>>() {
    let _: fn(P, Option<&Path>) -> Outcome<Started> = hexpress::new_scenario;
    let _: fn(&[String], P) -> Outcome<Started> = hexpress::copy_templates;
    let _: fn(P, String) -> Outcome<Started> = hexpress::import;
    let _: fn(P, &LoadOptions, &PreviewOptions) -> Outcome<Preview> = Preview::start;
    let _: fn(P, &LoadOptions) -> Outcome<Project> = Project::load;
    let _: fn(&Project, P, &mut Report) -> Outcome<()> = Project::check_kit;
    let _: fn(&Project, &mut Report, P, bool) -> Outcome<()> = Project::save_evidence;
    let _: fn(P, Option<&Path>, &LoadOptions) -> Outcome<Recording> = Recording::open;
    let _: fn(&Recording, P) -> Outcome<PathBuf> = Recording::draw;
}
const _: fn() = functions_of_paths::<&str>;

#[test]
fn variants_keep_their_words_and_their_order() {
    use Part::*;
    let parts = [
        Map,
        MapTiles,
        Counters,
        Die,
        Cut,
        Cards,
        Tables,
        Rules,
        RulesBooklet,
        Calibration,
        Kit,
        Specification,
        Preview,
    ];
    let words = "map map-tiles counters die cut cards tables rules rules-booklet calibration kit specification preview";
    assert!(parts.is_sorted() && parts.map(Part::name).join(" ") == words);
    let backs = [Backs::LongEdge, Backs::ShortEdge, Backs::Fold, Backs::Separate];
    assert_eq!(backs.map(Backs::name), ["long-edge", "short-edge", "fold", "separate"]);
    let formats = [ExportFormat::Vassal, ExportFormat::Tts, ExportFormat::Png, ExportFormat::Svg];
    assert_eq!(formats.map(ExportFormat::name), ["vassal", "tts", "png", "svg"]);
    assert!(Level::Error < Level::Warning && Level::Warning < Level::Note);
    assert_eq!([Skill::Passive, Skill::Random, Skill::Planner, Skill::Search].map(|skill| skill as u8), [0, 1, 2, 3]);
}
