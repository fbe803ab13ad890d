//! The steps of a build, in their order.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::art::{self, KitArt};
use super::files::{self, FileBody, PlannedFile};
use super::titles::title;
use super::{BuildOptions, manifest, packing, press, reprint};
use crate::base::{Diagnostic, Diagnostics, Level, Log, Mm, parallel};
use crate::check::{CheckOptions, Effort, Finding};
use crate::export::{pdf, png, svg};
use crate::impose::Imposer;
use crate::kit::output::{FileBytes, LedgerFacts, MANIFEST, MemorySink, OpenSink, Sink};
use crate::kit::{Drawings, Project};
use crate::model::{Output, Part, Profile};
use crate::parts::Contents;

/// What a build did.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "the build may have been refused"]
pub struct Build {
    /// The kit's folder; empty for a build in memory.
    pub folder: PathBuf,
    /// The files written into it, but for the manifest, each with its part and its number of pages.
    pub files: Vec<BuiltFile>,
    /// What the exact checks and preflight found; and, as a warning, each claim that simulated play proved false.
    pub findings: Vec<Finding>,
    /// What drawing found, such as a picture that could not be shown in full.
    pub warnings: Diagnostics,
    /// Whether an error among the findings stopped the build, so that nothing was written.
    pub refused: bool,
}

/// One file of a kit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltFile {
    /// Its path in the kit's folder, with `/` between folders.
    pub name: String,
    /// The part that it belongs to.
    pub part: Part,
    /// How many pages it has; one for a picture.
    pub pages: usize,
}

impl Build {
    /// Notes findings; returns whether the build must stop.
    fn stopped_by(&mut self, findings: impl IntoIterator<Item = Finding>, force: bool) -> bool {
        self.findings.extend(findings);
        self.refused = !force && self.findings.iter().any(|finding| finding.level == Level::Error);
        self.refused
    }
}

impl Project {
    /// Writes the kit, unless the exact checks or preflight find an error: see [`Build::refused`].
    ///
    /// An error is bad input, or a folder that cannot be written. The kit that was there is then left whole.
    #[cfg(feature = "cli")]
    pub fn build(&self, options: &BuildOptions) -> Result<Build, Diagnostics> {
        let folder = reprint::destination(self.usual_folder(), options);
        Ok(self
            .build_into(folder, options, &|folder| Ok(Box::new(crate::kit::Folder::with_ledger(folder, MANIFEST)?)))?
            .0)
    }

    /// As `build`, but nothing is written. Returns the bytes of each file by its name, with `manifest.json` among them.
    pub fn build_in_memory(&self, options: &BuildOptions) -> Result<(Build, BTreeMap<String, Vec<u8>>), Diagnostics> {
        self.build_into(PathBuf::new(), options, &|_| Ok(Box::new(MemorySink::new(Some(MANIFEST)))))
    }

    fn build_into(
        &self,
        folder: PathBuf,
        options: &BuildOptions,
        open: OpenSink<'_>,
    ) -> Result<(Build, FileBytes), Diagnostics> {
        let mut build =
            Build { folder, files: Vec::new(), findings: Vec::new(), warnings: Diagnostics::default(), refused: false };
        let log = Log::default();
        let made = self.make(options, open, &mut build, &log);
        made.as_ref().err().into_iter().for_each(|errors| log.extend(errors));
        Ok((Build { warnings: log.finish()?, ..build }, made?))
    }

    /// An error may be in `log` alone.
    fn make(
        &self,
        options: &BuildOptions,
        open: OpenSink<'_>,
        build: &mut Build,
        log: &Log,
    ) -> Result<FileBytes, Diagnostics> {
        let scenario = self.printed();
        let mut profile = options.resolve(&scenario.sources, log)?;
        packing::fold_to_fit(scenario, &mut profile);
        let wanted = options.parts(&profile, scenario)?;
        let job = press::PressJob::new(scenario, &mut profile, options, log);
        let (mut reports, findings) = self.check_each(&CheckOptions::exact())?;
        if log.failed() || build.stopped_by(findings, options.force) {
            return Ok(FileBytes::new());
        }
        let sink = open(&build.folder)?;
        let books = [Part::Rules, Part::RulesBooklet, Part::Kit, Part::Specification];
        if options.games > 0 && books.iter().any(|part| wanted.contains(part)) {
            let findings;
            (reports, findings) = self.check_each(&CheckOptions {
                games: options.games,
                progress: options.progress,
                effort: Effort::Quick,
                ..Default::default()
            })?;
            // Only arithmetic stops a build, but the author must hear of a printed claim that play proves false.
            let later = findings.iter().filter(|it| it.level == Level::Error && !build.findings.contains(it));
            let later: Vec<_> = later.map(|finding| Finding { level: Level::Warning, ..finding.clone() }).collect();
            build.findings.extend(later);
        }

        let contents = self.contents_of_each(&reports, log);
        let chosen = reprint::chosen(&options.counters, &contents.counters, log);
        let drawings = Drawings::new(self, &contents, log);
        let imposer = Imposer { profile: &profile, fonts: &self.fonts, words: &scenario.words, title: &scenario.title };
        let needed = art::needs(&wanted);
        let mut art = KitArt::draw(&drawings, &imposer, &needed);
        if art.map_sheets == (1, 1) {
            art.map = art.map.map(|map| imposer.mounted(&map, self.theme.map.paper)).transpose()?;
        }
        let counters = reprint::printed_counters(&mut art, &chosen, &*sink, &wanted, options)?;
        if options.reprints() && art.counters.is_empty() && !log.failed() {
            log.push(Diagnostic::usage("no counter has changed, so nothing was written").with_level(Level::Note));
            return Ok(FileBytes::new());
        }
        note_moved_sizes(&contents, &profile, &needed, log);
        let faults = if profile.output == Output::Home { Vec::new() } else { art.preflight(&imposer) };
        if log.failed() || build.stopped_by(faults, options.force) {
            return Ok(FileBytes::new());
        }

        let mut files = files::plan(&art, &drawings, &imposer, &needed, &wanted)?;
        packing::warn_of_misfits(&art, &drawings, &imposer, log);
        for part in options.only.iter().filter(|&&part| files.iter().all(|file| file.part != part)) {
            log.push(Diagnostic::usage(format!("this kit has no `{}`", part.name())).with_level(Level::Note));
        }
        let facts = manifest::of_kit(scenario, &profile, &contents, counters, options.reprints());
        let is_large = drawings.is_large();
        drop(art);
        drop(drawings);
        drop(contents);
        let press = job.as_ref().map(|job| job.for_pdf(&profile));
        let reuse = pdf::Reuse::default();
        let (outlines, reuse) = (profile.press.outlines, Some(&reuse));
        let printed = pdf::Setup { outlines, press, reuse, in_turn: is_large, ..pdf::Setup::titled("") };
        let stage = |file: &PlannedFile| self.stage(file, &*sink, &profile, printed);
        build.files = if is_large {
            // Each drawing is freed with the last file that shows it, and previews, which need the most room, come last.
            files.sort_by_key(|file| file.part);
            files.into_iter().map(|file| stage(&file)).collect::<Result<_, _>>()?
        } else {
            parallel::try_map(files.len(), |index| stage(&files[index]))?
        };
        build.files.sort_by_key(|file| file.part);
        scenario.words.finish()?;
        if log.failed() {
            return Ok(FileBytes::new());
        }
        let whole = options.only.is_empty() && !options.reprints();
        let rebuilt = |facts: &LedgerFacts| wanted.iter().any(|part| facts.get("part") == Some(&part.name().into()));
        Ok(sink.finish(facts, &|file| !whole && !rebuilt(file))?)
    }

    /// `printed` is how a PDF that is to be printed is written, but for its title and its author.
    fn stage(
        &self,
        file: &PlannedFile,
        sink: &dyn Sink,
        profile: &Profile,
        printed: pdf::Setup<'_>,
    ) -> Result<BuiltFile, Diagnostic> {
        let scenario = self.printed();
        let (facts, mut pages) = (manifest::of_file(file, profile, &scenario.words), 1);
        match &file.body {
            FileBody::Pdf(document) => {
                let title = match file.part {
                    Part::Kit => scenario.title.clone(),
                    part => format!("{}: {}", scenario.title, title(part, &scenario.words)),
                };
                // The specification is read, not printed.
                let setup = if file.part == Part::Specification { pdf::Setup::titled("") } else { printed };
                let setup = pdf::Setup { title: &title, author: scenario.author.as_deref(), ..setup };
                sink.put(&file.name, facts, &pdf::bytes(document, &setup)?)?;
                pages = document.sheets.len();
            }
            FileBody::Png(frame, raster, _) => {
                sink.stream(&file.name, facts, &|out| png::write(frame, *raster, out))?
            }
            FileBody::Svg(frame) => sink.put(&file.name, facts, svg::document(frame).as_bytes())?,
        }
        Ok(BuiltFile { name: file.name.clone(), part: file.part, pages })
    }
}

fn note_moved_sizes(contents: &Contents, profile: &Profile, needed: &BTreeSet<Part>, log: &Log) {
    let mut sizes: Vec<Mm> = contents.counters.iter().map(|counter| counter.front.size).collect();
    sizes.dedup();
    for (size, made) in sizes.into_iter().map(|size| (size.0, profile.counters.size_for(size).0)) {
        if needed.contains(&Part::Counters) && (size - made).abs() > 0.01 {
            let message = format!("counters of {size:.1} mm are made at {made:.1} mm, a size that this vendor cuts");
            log.push(
                Diagnostic::usage(message).with_hint("see that the hexes and tracks hold them").with_level(Level::Note),
            );
        }
    }
}
