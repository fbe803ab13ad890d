//! A system's Markdown, made into a book.

use serde_json::json;

use crate::base::{Diagnostic, Log, suggest};
use crate::check::{Report, pages};
use crate::model::Scenario;
use crate::parts::{
    Align, Block, Book, Cell, Column, Contents, Inserts, ListedOn, ScenarioPages, ScenarioSet, SetUpCard, Table,
    markdown, self_contained, unnumbered,
};
use crate::source::{Template, TemplateContext};

/// The parts that differ from one scenario to the next. In a game of several, each scenario prints its own.
const EACH_ITS_OWN: [&str; 7] =
    ["victory", "objectives", "score-sheet", "set-up", "special-set-up", "set-up-map", "margin-track"];

/// What a system's Markdown templates can print.
///
/// Besides the system's own inserts there are `part:components`, `part:record`, `part:notes` (the author's
/// Markdown) and `part:results` (the checker's), with the names `has_units`, `has_notes` and `has_results`,
/// and `has_starts` if some counter shows its set-up hex or turn.
/// A game of several scenarios has `part:scenarios` and the list `scenarios`, and each of those has `part:text`.
pub struct Booklet<'a> {
    scenario: &'a Scenario,
    log: &'a Log,
    names: TemplateContext,
    inserts: Inserts,
}

impl<'a> Booklet<'a> {
    /// `names` and `inserts` are the system's own. `contents` holds the components to list.
    pub fn new(
        scenario: &'a Scenario,
        report: &Report,
        contents: &Contents,
        names: &TemplateContext,
        inserts: Inserts,
        log: &'a Log,
    ) -> Self {
        Self::with_scenarios(scenario, report, contents, names, inserts, &ScenarioSet::default(), log)
    }

    /// As [`Self::new`], for a game that may have several `scenarios`.
    pub fn with_scenarios(
        scenario: &'a Scenario,
        report: &Report,
        contents: &Contents,
        names: &TemplateContext,
        mut inserts: Inserts,
        scenarios: &ScenarioSet,
        log: &'a Log,
    ) -> Self {
        let mut all = report.names_for(scenario);
        all.extend(names);
        all.set("scenarios", scenarios.each.iter().map(|it| it.facts.clone()).collect::<serde_json::Value>());
        let sections = scenarios.each.iter().filter(|it| it.is_printed).flat_map(|it| it.section.iter().cloned());
        inserts.insert("scenarios".to_owned(), sections.collect());
        if scenario.is_shared() {
            inserts.extend(EACH_ITS_OWN.map(|name| (name.to_owned(), Vec::new())));
        }
        inserts.insert("components".to_owned(), vec![contents.list(scenario, ListedOn::Booklet)]);
        inserts.insert("record".to_owned(), vec![record(scenario)]);
        for aid in &scenario.own_aids {
            let is_taken = ["results", "notes", "scenarios"].contains(&aid.id.as_str());
            if inserts.insert(aid.id.clone(), vec![Block::own(aid)]).is_some_and(|old| !old.is_empty()) || is_taken {
                let fault = Diagnostic::error(&aid.span, format!("this kit already has a part called `{}`", aid.id));
                log.push(fault.with_hint("give this one another `id`"));
            }
        }
        if let Some(listed) = scenario.listed() {
            let (first, last) = (scenario.schedule.first_turn(), scenario.schedule.turns);
            all.set(
                "scenario",
                json!({ "id": listed.id, "title": listed.title, "first_turn": first, "last_turn": last }),
            );
            all.set("has_set_up_map", inserts.get("set-up-map").is_some_and(|map| !map.is_empty()));
            let text = listed.text.as_ref().map(|text| markdown(text, &all, &inserts, scenario, log));
            inserts.insert("text".to_owned(), unnumbered(text.unwrap_or_default(), 2));
            return Self { scenario, log, names: all, inserts };
        }
        let results = if scenario.is_shared() { scenarios.results.clone() } else { pages::booklet(scenario, report) };
        all.set("has_results", !results.is_empty());
        inserts.insert("results".to_owned(), results);
        let notes =
            scenario.notes.as_ref().map(|notes| markdown(notes, &all, &inserts, scenario, log)).unwrap_or_default();
        all.set("has_units", !scenario.roster.units.is_empty());
        let shows_start = |unit| scenario.counter_layout.is_none() && scenario.printed_start(unit).is_some();
        all.set("has_starts", scenario.roster.units.iter().any(shows_start));
        all.set("has_notes", !notes.is_empty());
        inserts.insert("notes".to_owned(), self_contained(notes));
        Self { scenario, log, names: all, inserts }
    }

    /// The blocks of the Markdown file `templates/<path>`.
    pub fn blocks(&self, path: &str) -> Vec<Block> {
        let Some(file) = self.scenario.sources.template(path, self.log) else { return Vec::new() };
        let source = Template::file(&file);
        markdown(&source, &self.names, &self.inserts, self.scenario, self.log)
    }

    /// This booklet, with the Markdown file `templates/<path>` as `part:<name>`.
    pub fn with_part(mut self, name: &str, path: &str) -> Self {
        self.inserts.insert(name.to_owned(), self.blocks(path));
        self
    }

    /// What one of several scenarios has to say, in the words of `templates/systems/<system>`.
    pub fn scenario_pages(&self, system: &str, contents: Contents, game: serde_json::Value) -> ScenarioPages {
        let (id, title) = self.scenario.listed().map(|it| (it.id.clone(), it.title.clone())).unwrap_or_default();
        let [blocks, section] = ["card", "scenario"].map(|file| self.blocks(&format!("systems/{system}/{file}.md")));
        ScenarioPages {
            facts: json!({ "id": id, "title": title, "game": game }),
            card: SetUpCard { id, title, blocks, counters: contents.counters },
            section,
            boxes: contents.map.map(|map| map.boxes).unwrap_or_default(),
            is_printed: true,
        }
    }

    /// Puts the parts that `map.show` names in the margin of the kit's map.
    pub fn furnish_map(&self, contents: &mut Contents) {
        let Some(board) = &self.scenario.board else { return };
        let is_chart = |block: &Block| matches!(block, Block::Table(_) | Block::Track(_) | Block::Holding(_));
        let charts = || self.inserts.iter().filter(|(_, blocks)| !blocks.is_empty() && blocks.iter().all(is_chart));
        for (name, span) in &board.shown {
            if let Some((_, blocks)) = charts().find(|(known, _)| *known == name) {
                contents.map_charts.extend(blocks.iter().cloned());
            } else {
                let fault = Diagnostic::error(span, format!("this kit has no chart or track called `{name}`"));
                self.log.push(fault.with_hint(suggest(name, charts().map(|(known, _)| known))));
            }
        }
    }

    /// A book of the scenario's title with this text and back page.
    pub fn bind(&self, body: Vec<Block>, back: Vec<Block>, blurb: Vec<String>) -> Book {
        Book { blurb, body, back, ..Book::titled(self.scenario) }
    }
}

/// A form for the results of games.
fn record(scenario: &Scenario) -> Block {
    const GAMES: usize = 12;
    let say = |key: &str| scenario.words.say(&format!("components.{key}"));
    let players = scenario.sides.iter().take(2).map(|side| side.name.clone());
    let heads = [say("record_date")].into_iter().chain(players).chain([say("record_result"), say("record_remarks")]);
    let columns: Vec<Column> = heads.map(|head| Column::new(head, Align::Left)).collect();
    let rows = vec![vec![Cell::default(); columns.len()]; GAMES];
    Block::Wide(vec![Block::Table(Table { title: Some(say("record")), columns, rows, ..Table::default() })])
}
