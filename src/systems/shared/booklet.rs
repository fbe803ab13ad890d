//! A system's Markdown, made into a book.

use crate::base::{Diagnostic, Log, suggest};
use crate::check::{Report, pages};
use crate::model::Scenario;
use crate::parts::{Align, Block, Book, Cell, Column, Contents, Inserts, ListedOn, Table, markdown, self_contained};
use crate::source::{Template, TemplateContext};

/// What a system's Markdown templates can print.
///
/// Besides the system's own inserts there are `part:components`, `part:record`, `part:notes` (the author's
/// Markdown) and `part:results` (the checker's), with the names `has_units`, `has_notes` and `has_results`.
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
        mut inserts: Inserts,
        log: &'a Log,
    ) -> Self {
        let mut all = report.names();
        all.extend(names);
        inserts.insert("components".to_owned(), vec![contents.list(scenario, ListedOn::Booklet)]);
        inserts.insert("record".to_owned(), vec![record(scenario)]);
        for aid in &scenario.own_aids {
            let is_taken = ["results", "notes"].contains(&aid.id.as_str());
            if inserts.insert(aid.id.clone(), vec![Block::own(aid)]).is_some_and(|old| !old.is_empty()) || is_taken {
                let fault = Diagnostic::error(&aid.span, format!("this kit already has a part called `{}`", aid.id));
                log.push(fault.with_hint("give this one another `id`"));
            }
        }
        let results = pages::booklet(scenario, report);
        all.set("has_results", !results.is_empty());
        inserts.insert("results".to_owned(), results);
        let notes =
            scenario.notes.as_ref().map(|notes| markdown(notes, &all, &inserts, scenario, log)).unwrap_or_default();
        all.set("has_units", !scenario.roster.units.is_empty());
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
