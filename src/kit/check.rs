//! Checking a project, reading its kit back, and saving the evidence.

use std::path::Path;

#[cfg(feature = "cli")]
use super::{Folder, records::origin};
use super::{LoadOptions, Project, Stems};
use crate::base::{Diagnostic, Diagnostics};
use crate::check::{
    self, Baseline, CheckOptions, Circumstances, Finding, Record, Report, Subject, pages, verdict, wording,
};
#[cfg(feature = "cli")]
use crate::play::MatchSpec;
use crate::source::{TemplateContext, pdf_text};

/// The files of a kit that print its victory table and its rolls.
const READ_BACK: [&str; 4] = ["tables.pdf", "rules.pdf", "rules-booklet.pdf", "kit.pdf"];

impl Project {
    /// Runs the exact checks and, unless `options.games` is 0, has bots play the game.
    ///
    /// What is wrong with the game is in the report. An error is bad input, such as a claim that
    /// uses an unknown name.
    pub fn check(&self, options: &CheckOptions) -> Result<Report, Diagnostics> {
        self.check_in(Circumstances::default(), options)
    }

    /// As [`Self::check`], and also plays `baseline` on the same dice to show what differs.
    pub fn check_against(&self, baseline: &Self, options: &CheckOptions) -> Result<Report, Diagnostics> {
        let baseline = Baseline { scenario: &baseline.scenario, subject: baseline.subject() };
        self.check_in(Circumstances { baseline: Some(&baseline), ..Circumstances::default() }, options)
    }

    /// Checks each scenario that a kit would hold. Returns their reports, and all their findings.
    pub(crate) fn check_each(&self, options: &CheckOptions) -> Result<(Vec<Report>, Vec<Finding>), Diagnostics> {
        if self.list.is_none() || self.options.scenario_id.is_some() {
            let report = self.check(options)?;
            let findings = report.findings().to_vec();
            return Ok((vec![report], findings));
        }
        let (mut reports, mut findings) = (Vec::new(), Vec::new());
        for id in self.scenario_ids() {
            let report = self.in_scenario(id)?.check(options)?;
            findings.extend(report.findings().iter().map(|finding| finding.clone().of_scenario(id)));
            reports.push(report);
        }
        Ok((reports, findings))
    }

    pub(crate) fn check_in(
        &self,
        circumstances: Circumstances<'_>,
        options: &CheckOptions,
    ) -> Result<Report, Diagnostics> {
        let former_names = || {
            let former = std::iter::successors(self.baseline().ok().flatten(), |it| it.baseline().ok().flatten());
            former.map(|it| check::claim_names(&it.scenario, &it.subject())).collect()
        };
        let circumstances = Circumstances { former_names: Some(&former_names), ..circumstances };
        check::check(&self.scenario, self.subject(), circumstances, options)
    }

    /// This project's `report` in words, as `hexpress check` prints it.
    pub fn verdict(&self, report: &Report) -> String {
        verdict::verdict(&self.scenario, report, |level| level.to_string())
    }

    /// What this project is a variant of: itself without its `set` changes, or else the scenario it extends.
    pub fn baseline(&self) -> Result<Option<Self>, Diagnostics> {
        if self.options.set.is_empty() { self.base().transpose() } else { self.with_changes(Vec::new()).map(Some) }
    }

    /// Reads the thresholds and chances back from the PDFs of the kit in `kit`, and adds a
    /// `kit-stale` finding to `report` for each table that differs from this scenario's.
    #[cfg(feature = "cli")]
    pub fn check_kit(&self, kit: impl AsRef<Path>, report: &mut Report) -> Result<(), Diagnostics> {
        report.add_findings(self.read_back(kit.as_ref())?);
        Ok(())
    }

    #[cfg(feature = "cli")]
    pub(crate) fn read_back(&self, kit: &Path) -> Result<Vec<Finding>, Diagnostic> {
        let present = READ_BACK.into_iter().filter(|name| kit.join(name).exists());
        let files: Vec<(String, String)> =
            present.map(|name| Ok((name.to_owned(), pdf_text(&kit.join(name))?))).collect::<Result<_, Diagnostic>>()?;
        if files.is_empty() {
            let hint = format!("name a folder that `hexpress build` wrote, with one of {}", READ_BACK.join(", "));
            return Err(Diagnostic::usage(format!("there is no kit in `{}`", kit.display())).with_hint(hint));
        }
        Ok(check::stale_tables(&self.scenario, &files))
    }

    /// Writes into `out` a recorded game for each witnessed grade, each found plan and a pairing that was asked for,
    /// and notes their paths in `report`, which must be this project's own. If `illustrated`, it adds `report.pdf`.
    #[cfg(feature = "cli")]
    pub fn save_evidence(
        &self,
        report: &mut Report,
        out: impl AsRef<Path>,
        illustrated: bool,
    ) -> Result<(), Diagnostics> {
        let (out, witnesses) = (out.as_ref(), report.witnesses());
        if witnesses.is_empty() && !illustrated {
            return Ok(());
        }
        let folder = Folder::open(out, "check")?;
        let (mut stems, origin) = (Stems::default(), origin(self, out));
        let mut save = |label: String, spec: &MatchSpec| -> Result<String, Diagnostics> {
            let Some(game) = self.subject().game else { return Ok(String::new()) };
            let record = Record::play(&self.scenario, game, origin.clone(), spec).map_err(|foul| {
                Diagnostic::usage(format!("the game of `{label}` breaks the rules: {}", foul.reason))
                    .with_hint("this is a fault in hexpress; please report it, with the scenario and the seed")
            })?;
            let name = format!("{}.json", stems.of(&label));
            folder.add(&name, record.text())?;
            Ok(out.join(name).display().to_string())
        };
        for (index, grade, spec) in witnesses {
            report.witness_files.insert(index, save(wording::grade_label(&self.scenario, &grade), &spec)?);
        }
        for (side, plan, spec) in report.found_plans().to_vec() {
            let file = save(format!("plan {} {}", self.scenario.sides[side].id, plan.id), &spec)?;
            report.plan_files.insert((side, plan.id.clone()), file);
        }
        if let Some(spec) = report.pairing_game() {
            let ids: Vec<&str> = spec.players.iter().filter_map(|it| Some(it.plan.as_ref()?.id.as_str())).collect();
            save(format!("plans {}", ids.join(" v ")), &spec)?;
        }
        if illustrated {
            folder.add("report.pdf", self.illustrated(report)?)?;
        }
        Ok(folder.commit()?)
    }

    /// All that `report` found, with its charts and maps, as a PDF.
    pub(crate) fn illustrated(&self, report: &Report) -> Result<Vec<u8>, Diagnostics> {
        let names = TemplateContext::default().with("title", self.scenario.title.as_str());
        let title = self.scenario.words.fill("check.report_title", &names);
        self.loose_pages(&title, &pages::illustrated(&self.scenario, report))
    }

    pub(crate) fn subject(&self) -> Subject<'_> {
        self.system.subject(&self.scenario)
    }

    /// The same files, loaded with these changes in place of its own.
    pub(super) fn with_changes(&self, set: Vec<String>) -> Result<Self, Diagnostics> {
        let scenario_id = self.scenario_id().map(str::to_owned);
        Self::from_sources(self.scenario.sources.clone(), &LoadOptions { set, scenario_id, ..self.options.clone() })
    }
}
