//! A game of several scenarios: each is read as changes to what they share, and all go into one kit.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::base::{Diagnostic, Diagnostics, Level, Log, suggest};
use crate::check::{self, CheckOptions, Circumstances, Report, pages};
use crate::model::{AcrossScenarios, Scenario, ScenarioRole, Unit, is_scenarios_own, lay_over_defaults};
use crate::parts::{Contents, ScenarioPages, ScenarioSet};
use crate::source::{Sources, Tree};
use crate::systems::{System, complete, read_shared};

/// A scenario with its rules.
pub struct RuledScenario {
    pub scenario: Scenario,
    pub system: Arc<dyn System>,
}

/// Every scenario of a game.
pub struct ScenarioList {
    /// What they share.
    pub shared: RuledScenario,
    /// In the order written. There is at least one.
    pub each: Vec<RuledScenario>,
}

/// Makes the changes of `set` in `tree`. Where that lists scenarios, it returns instead those that are for them to make.
pub fn set_shared<'s>(tree: &mut Tree, set: &'s [String], log: &Log) -> Vec<&'s String> {
    let mut own = Vec::new();
    for change in set {
        if tree.scenario_count() > 0 && is_scenarios_own(change.split('=').next().unwrap_or(change)) {
            own.push(change);
        } else {
            log.keep(tree.set(change));
        }
    }
    if tree.scenario_count() == 0 {
        own.drain(..).for_each(|change| _ = log.keep(tree.set(change)));
    }
    own
}

impl ScenarioList {
    /// Reads each scenario of the tree that was `written`. The `changes` are made in the one with that id, or in all.
    pub fn read(
        mut scenario: Scenario,
        system: Arc<dyn System>,
        written: &Tree,
        (chosen, changes): (Option<&str>, &[&String]),
        log: &Log,
    ) -> Option<Self> {
        let said = log.finish().unwrap_or_else(|all| all);
        log.extend(&said);
        let (mut said, mut each): (Vec<Diagnostic>, _) = (said.iter().cloned().collect(), Vec::new());
        let tables = written.clone();
        for (place, table) in tables.root(log).list("scenario").into_iter().enumerate() {
            let (id, own) = (table.optional::<String>("id")?, Log::default());
            let changes = if chosen.is_none_or(|chosen| chosen == id) { changes } else { &[] };
            each.push(written.narrowed(place, &own).and_then(|tree| read_one(tree, changes, &scenario.sources, &own)));
            // What is wrong in the shared part is said once.
            for found in own.finish().unwrap_or_else(|all| all).iter() {
                if !said.contains(found) {
                    said.push(found.clone());
                    log.push(found.clone().led_by(&format!("in scenario `{id}`")));
                }
            }
        }
        let mut each: Vec<RuledScenario> = each.into_iter().collect::<Option<_>>()?;
        warn_of_unused(&scenario, &each, log);
        let mut across = AcrossScenarios::default();
        each.iter().for_each(|it| across.add(&it.scenario));
        for it in &mut each {
            if let ScenarioRole::Listed(listed) = &mut it.scenario.role {
                listed.starts = across.starts.clone();
            }
        }
        scenario.role = ScenarioRole::Shared(across);
        borrow_set_up(&mut scenario, &each.iter().rev().max_by_key(|it| it.scenario.roster.units.len())?.scenario);
        Some(Self { shared: RuledScenario { scenario, system }, each })
    }

    /// The scenario with this id.
    pub fn find(&self, id: &str) -> Result<&RuledScenario, Diagnostic> {
        self.each.iter().find(|it| it.id() == id).ok_or_else(|| {
            let hint = suggest(id, self.each.iter().map(RuledScenario::id));
            Diagnostic::usage(format!("{} has no scenario `{id}`", self.shared.scenario.title)).with_hint(hint)
        })
    }

    /// The kit, with the card of the `chosen` scenario or of every one. `reports` are theirs, as far as they go.
    pub fn contents(&self, chosen: Option<&str>, reports: &[Report], log: &Log) -> Option<Contents> {
        let is_printed = |it: &RuledScenario| chosen.is_none_or(|id| it.id() == id);
        let mut given = reports.iter();
        let report = |it: &RuledScenario| match is_printed(it).then(|| given.next()).flatten() {
            Some(report) => Some(report.clone()),
            None => it.exact_report().map_err(|faults| log.extend(&faults)).ok(),
        };
        let reports: Vec<Report> = self.each.iter().map(report).collect::<Option<_>>()?;
        let checked = || self.each.iter().zip(&reports);
        let pages = |(it, report): (&RuledScenario, &Report)| {
            Some(ScenarioPages { is_printed: is_printed(it), ..it.system.several()?.pages(&it.scenario, report, log) })
        };
        let printed = checked().filter(|(it, _)| is_printed(it)).map(|(it, report)| (&it.scenario, report));
        let scenarios = ScenarioSet {
            each: checked().map(pages).collect::<Option<_>>()?,
            results: pages::booklet_of_several(printed),
            examples: self.each[0].system.several()?.examples(&self.each[0].scenario),
        };
        self.each.iter().filter_map(|it| it.scenario.words.finish().err()).for_each(|faults| log.extend(&faults));
        Some(self.shared.system.several()?.shared_contents(&self.shared.scenario, &reports[0], &scenarios, log))
    }
}

impl RuledScenario {
    fn id(&self) -> &str {
        self.scenario.listed().map_or("", |listed| &listed.id)
    }

    fn exact_report(&self) -> Result<Report, Diagnostics> {
        let subject = self.system.subject(&self.scenario);
        check::check(&self.scenario, subject, Circumstances::default(), &CheckOptions::exact())
    }
}

fn read_one(mut tree: Tree, changes: &[&String], sources: &Sources, log: &Log) -> Option<RuledScenario> {
    changes.iter().for_each(|change| _ = log.keep(tree.set(change)));
    let tree = lay_over_defaults(tree, sources, log)?;
    let (mut scenario, reader) = read_shared(tree.root(log), sources);
    let system = (reader?.read)(tree.root(log), &scenario);
    tree.report_unread_changes(log);
    system.iter().for_each(|system| complete(&mut scenario, &**system));
    Some(RuledScenario { scenario, system: system?.into() })
}

/// Where the unit table sets nothing up, the cover, the box and the notes show how the `largest` scenario starts.
fn borrow_set_up(shared: &mut Scenario, largest: &Scenario) {
    let starters = largest.roster.units.iter().filter(|unit| unit.arrives.is_none());
    let starters: BTreeMap<&String, &Unit> = starters.map(|unit| (&unit.id, unit)).collect();
    if shared.roster.units.iter().all(|unit| unit.hex.is_none()) {
        for unit in shared.roster.units.iter_mut().filter(|unit| unit.arrives.is_none()) {
            let Some(placed) = starters.get(&unit.id) else { continue };
            unit.hex = placed.hex;
            if placed.starts("reduced") {
                unit.columns.insert("start".to_owned(), "reduced".to_owned());
            }
        }
    }
}

/// A counter that no scenario uses is more likely forgotten than spare.
fn warn_of_unused(shared: &Scenario, each: &[RuledScenario], log: &Log) {
    let used: BTreeSet<&String> =
        each.iter().flat_map(|it| &it.scenario.roster.units).filter_map(|unit| unit.columns.get("id")).collect();
    let unused = shared.roster.units.iter().filter(|unit| unit.side.is_some());
    let unused: Vec<_> = unused.filter(|unit| unit.columns.get("id").is_some_and(|id| !used.contains(id))).collect();
    if let Some(first) = unused.first().filter(|_| !log.failed()) {
        let others = if unused.len() > 1 { format!(" or {} more", unused.len() - 1) } else { String::new() };
        let note = Diagnostic::error(&first.span, format!("no scenario sets up `{}`{others}", first.name));
        log.push(note.with_level(Level::Note).with_hint("it is printed all the same; to use it, add it to a `set_up`"));
    }
}
