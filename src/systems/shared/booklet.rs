//! A system's Markdown, made into a book.

use crate::base::Log;
use crate::check::Report;
use crate::model::Scenario;
use crate::parts::{Block, Book, Contents, CounterKind, Figure, Inserts, MapView, markdown};
use crate::source::{Names, Template};

/// What a system's Markdown templates can print.
///
/// Besides the system's own inserts there are `part:components`, `part:notes` (the author's
/// Markdown) and `part:results` (the checker's), with the names `has_units`, `has_notes` and `has_results`.
pub struct Booklet<'a> {
    scenario: &'a Scenario,
    log: &'a Log,
    names: Names,
    inserts: Inserts,
}

impl<'a> Booklet<'a> {
    /// `names` and `inserts` are the system's own. `contents` holds the components to list.
    pub fn new(
        scenario: &'a Scenario,
        report: &Report,
        contents: &Contents,
        names: &Names,
        mut inserts: Inserts,
        log: &'a Log,
    ) -> Self {
        let mut all = report.names();
        all.extend(names);
        inserts.insert("components".to_owned(), vec![components(scenario, contents)]);
        let results = report.booklet_blocks(scenario);
        all.set("has_results", !results.is_empty());
        inserts.insert("results".to_owned(), results);
        let notes =
            scenario.notes.as_ref().map(|notes| markdown(notes, &all, &inserts, scenario, log)).unwrap_or_default();
        all.set("has_units", !scenario.roster.units.is_empty());
        all.set("has_notes", !notes.is_empty());
        inserts.insert("notes".to_owned(), notes);
        Self { scenario, log, names: all, inserts }
    }

    /// The blocks of the Markdown file `templates/<path>`.
    pub fn blocks(&self, path: &str) -> Vec<Block> {
        let Some(file) = self.scenario.sources.template(path, self.log) else { return Vec::new() };
        let source = Template::file(&file);
        markdown(&source, &self.names, &self.inserts, self.scenario, self.log)
    }

    /// A book of the scenario's title with this text and back page, and the map on its cover.
    pub fn bind(&self, body: Vec<Block>, back: Vec<Block>, blurb: Vec<String>) -> Book {
        let scenario = self.scenario;
        Book {
            title: scenario.title.clone(),
            subtitle: scenario.subtitle.clone(),
            cover: scenario.board.as_ref().map(|_| Figure::Map(MapView::default())),
            blurb,
            body,
            back,
        }
    }
}

/// What is in the kit, counted from the kit itself.
fn components(scenario: &Scenario, contents: &Contents) -> Block {
    let words = &scenario.words;
    let counted =
        |key: &str, count: u32, names: Names| (count > 0).then(|| words.fill(key, &names.with("count", count)));
    let mut lines = vec![counted("components.map", u32::from(contents.map.is_some()), Names::default())];
    for (kind, key) in [
        (CounterKind::Unit, "components.units"),
        (CounterKind::Marker, "components.markers"),
        (CounterKind::Token, "components.tokens"),
        (CounterKind::DieFace, "components.die_faces"),
    ] {
        let count = contents.counters.iter().filter(|counter| counter.kind == kind).map(|counter| counter.count).sum();
        lines.push(counted(key, count, Names::default()));
    }
    for deck in &contents.decks {
        let count = deck.cards.iter().map(|(_, count)| count).sum();
        lines.push(counted("components.deck", count, Names::default().with("name", deck.name.as_str())));
    }
    lines.push(Some(words.say("components.paper")));
    for &(faces, count) in &contents.dice {
        lines.push(counted("components.dice", count, Names::default().with("faces", faces)));
    }
    Block::List {
        start: None,
        items: lines.into_iter().flatten().map(|line| vec![Block::Paragraph(line.into())]).collect(),
    }
}
