//! `hexpress check`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::scenario::ScenarioArgs;
use super::{Done, Status, console};
use crate::base::{Diagnostic, Diagnostics, suggest};
use crate::check::{CheckOptions, Effort, Report, verdict};
use crate::kit::Project;
use crate::play::Skill;

/// Verify the victory thresholds: by arithmetic, then by simulated play
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hexpress check toba-fushimi --out report\n  hexpress check my-battle --set victory.line=10"
)]
pub struct CheckArgs {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    play: PlayArgs,
    /// Read the thresholds and chances back from the kit built in this folder
    #[arg(long, value_name = "DIR")]
    kit: Option<PathBuf>,
    /// Show the results of the games in this folder, which people played and saved, beside the simulated ones
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// Write the recorded games and an illustrated report here [default: the games alone, in output/<scenario>/check]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play this one pairing of plans, by their ids in the order of the sides, and record a game of it
    #[arg(long, value_name = "A,B", value_parser = plans)]
    plans: Option<[String; 2]>,
    /// Save the plans that the search finds into the scenario's file, keeping its comments
    #[arg(long, conflicts_with = "plans")]
    write_plans: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

/// How games are simulated.
#[derive(clap::Args)]
pub struct PlayArgs {
    /// The games behind the reported shares; 0 for the exact checks alone
    #[arg(long, value_name = "N", default_value_t = CheckOptions::default().games)]
    games: u32,
    /// The same seed gives the same results
    #[arg(long, value_name = "N", default_value_t = CheckOptions::default().seed)]
    seed: u64,
    /// Threads to play on; results do not depend on it [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// A bot for each side: passive, random, planner or search [default: planner,planner]
    #[arg(long, value_name = "A,B", value_parser = bots)]
    bots: Option<[Skill; 2]>,
    /// quick plays the scenario's plans; standard also searches for better; deep searches longer, and confirms with stronger bots
    #[arg(long, value_name = "LEVEL", value_parser = effort, default_value = Effort::default().name())]
    effort: Effort,
}

impl PlayArgs {
    /// The library's form of these arguments.
    pub fn options(&self) -> CheckOptions {
        let Self { games, seed, threads, bots, effort } = *self;
        CheckOptions { games, seed, threads, bots, effort, progress: true, plans: None }
    }
}

fn effort(name: &str) -> Result<Effort, String> {
    let known = Effort::NAMES.into_iter().find(|(known, _)| *known == name);
    known.map(|(_, effort)| effort).ok_or_else(|| suggest(name, Effort::NAMES.map(|(name, _)| name)))
}

fn plans(text: &str) -> Result<[String; 2], String> {
    let ids: Vec<String> = text.split(',').map(|id| id.trim().to_owned()).collect();
    ids.try_into().map_err(|_| "name one plan for each of the two sides, such as `press,hold`".to_owned())
}

fn bots(text: &str) -> Result<[Skill; 2], String> {
    let bot = |name: &str| {
        let known = Skill::NAMES.into_iter().find(|(known, _)| *known == name.trim());
        let unknown = || format!("unknown bot `{name}`; {}", suggest(name, Skill::NAMES.map(|(name, _)| name)));
        known.map(|(_, skill)| skill).ok_or_else(unknown)
    };
    let bots: Vec<Skill> = text.split(',').map(bot).collect::<Result<_, _>>()?;
    bots.try_into().map_err(|_| "name one bot for each of the two sides, such as `planner,random`".to_owned())
}

impl CheckArgs {
    pub fn run(self) -> Done {
        let project = self.scenario.load()?;
        console::report(&project.proof_read()?);
        let options = CheckOptions { plans: self.plans.clone(), ..self.play.options() };
        if self.write_plans {
            project.own_file()?;
            let follow_plans = options.bots.is_none_or(|bots| bots.iter().all(|bot| bot.plans()));
            if options.effort == Effort::Quick || options.games == 0 || !follow_plans {
                let hint = "leave out `--effort quick`, `--games 0` and any `passive` or `random` bot";
                return Err(Diagnostic::usage("this check makes no search, so there are no plans to write")
                    .with_hint(hint)
                    .into());
            }
        }
        let usual = project.usual_folder().join("check");
        let is_ok = if self.scenario.scenario_id.is_some() || project.scenario_id().is_none() {
            let usual = project.scenario_id().map_or(usual.clone(), |id| usual.join(id));
            self.check(&project, &options, self.out.as_ref().unwrap_or(&usual), &mut console::json)?
        } else {
            self.check_each(&project, &options, self.out.as_ref().unwrap_or(&usual))?
        };
        Ok(if is_ok { Status::Done } else { Status::Failed })
    }

    /// Checks each of several scenarios, with its files in a folder of its own under `out`.
    fn check_each(&self, project: &Project, options: &CheckOptions, out: &Path) -> Result<bool, Diagnostics> {
        let (mut reports, mut is_ok) = (Vec::new(), true);
        for (place, (id, title)) in project.scenario_titles().into_iter().enumerate() {
            if !self.json {
                let heading = format!("Scenario {id}: {title}").replace(char::is_control, " ");
                let (gap, rule) = (if place > 0 { "\n" } else { "" }, "=".repeat(heading.chars().count()));
                console::result(format_args!("{gap}{heading}\n{rule}"));
            }
            let mut keep = |report: &Report| reports.push(json!({ "id": id, "title": title, "report": report }));
            is_ok &= self.check(&project.in_scenario(id)?, options, &out.join(id), &mut keep)?;
        }
        if self.json {
            console::json(&json!({ "ok": is_ok, "scenarios": reports }));
        }
        Ok(is_ok)
    }

    /// Checks one scenario, and prints its verdict or hands its report to `as_json`. Returns whether it passed.
    fn check(
        &self,
        project: &Project,
        options: &CheckOptions,
        out: &Path,
        as_json: &mut dyn FnMut(&Report),
    ) -> Result<bool, Diagnostics> {
        // A kit that cannot be read is refused before any game is played.
        let stale = self.kit.as_ref().map(|kit| project.read_back(kit)).transpose()?;
        let people = self.records.as_ref().map(|folder| project.read_records(folder)).transpose()?;
        let fresh = self.kit.as_ref().filter(|_| stale.as_ref().is_some_and(Vec::is_empty));
        let baseline = project.baseline().unwrap_or_else(|_| {
            console::remark("note: there is no comparison, as the baseline does not load");
            None
        });
        let mut report = match &baseline {
            Some(baseline) => project.check_against(baseline, options)?,
            None => project.check(options)?,
        };
        report.add_findings(stale.unwrap_or_default());
        report.people = people;
        // The verdict took long to reach, so it is shown even if its files cannot be written.
        let saved = project.save_evidence(&mut report, out, self.out.is_some());
        if self.json {
            as_json(&report);
        } else {
            console::result(verdict::verdict(&project.scenario, &report, console::paint));
        }
        if let Some(kit) = fresh {
            console::remark(format_args!("the thresholds and chances in {} are up to date", kit.display()));
        }
        saved?;
        let written = [("recorded games", !report.witnesses().is_empty()), ("report.pdf", self.out.is_some())];
        let written: Vec<&str> = written.into_iter().filter(|(_, was)| *was).map(|(what, _)| what).collect();
        if !written.is_empty() {
            console::remark(format_args!("wrote {} to {}", written.join(" and "), out.display()));
        }
        if self.write_plans {
            match project.write_plans(&report)? {
                Some(path) => console::remark(format_args!("wrote the found plans to {}", path.display())),
                None => console::remark("the search found no better plans, so none were written"),
            }
        }
        Ok(report.ok())
    }
}
