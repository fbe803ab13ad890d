//! A system's Markdown, made into a book.

use crate::base::Log;
use crate::check::{Report, pages};
use crate::model::Scenario;
use crate::parts::{
    Align, Block, Book, Cell, Column, Contents, CounterKind, Cover, Figure, Inserts, MapView, Table, Text, markdown,
    self_contained,
};
use crate::source::{Template, TemplateContext};

/// What a system's Markdown templates can print.
///
/// Besides the system's own inserts there are `part:components`, `part:notes` (the author's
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
        inserts.insert("components".to_owned(), vec![components(scenario, contents)]);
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

    /// A book of the scenario's title with this text and back page.
    pub fn bind(&self, body: Vec<Block>, back: Vec<Block>, blurb: Vec<String>) -> Book {
        let scenario = self.scenario;
        let cover = match &scenario.cover {
            Some((file, span)) => Cover::Figure(Box::new(Figure::Art(file.clone(), span.clone()))),
            None if scenario.board.is_some() || scenario.sides.len() > 1 => Cover::Art,
            None => Cover::Plain,
        };
        Book {
            title: scenario.title.clone(),
            subtitle: scenario.subtitle.clone(),
            cover,
            blurb,
            body,
            back,
            fillers: fillers(scenario),
        }
    }
}

/// The map alone, and a form for the results of games.
fn fillers(scenario: &Scenario) -> Vec<(String, Vec<Block>)> {
    /// More than a page holds: the rest are left out.
    const GAMES: usize = 40;
    let say = |key: &str| scenario.words.say(&format!("components.{key}"));
    let map = scenario.board.as_ref().map(|_| Block::Figure(Figure::Map(MapView::default()), Text::default()));
    let players = scenario.sides.iter().take(2).map(|side| side.name.clone());
    let heads = [say("record_date")].into_iter().chain(players).chain([say("record_result"), say("record_remarks")]);
    let columns: Vec<Column> = heads.map(|head| Column::new(head, Align::Left)).collect();
    let rows = vec![vec![Cell::default(); columns.len()]; GAMES];
    let record = Block::Table(Table { columns, rows, ..Table::default() });
    let pages = [("battlefield", map), ("record", Some(record))];
    pages.into_iter().filter_map(|(title, block)| Some((say(title), vec![Block::Wide(vec![block?])]))).collect()
}

/// What is in the kit, counted from the kit itself.
fn components(scenario: &Scenario, contents: &Contents) -> Block {
    let words = &scenario.words;
    let counted = |key: &str, count: u32, names: TemplateContext| {
        (count > 0).then(|| words.fill(key, &names.with("count", count)))
    };
    let mut lines = vec![counted("components.map", u32::from(contents.map.is_some()), TemplateContext::default())];
    for (kind, key) in [
        (CounterKind::Unit, "components.units"),
        (CounterKind::Marker, "components.markers"),
        (CounterKind::Token, "components.tokens"),
        (CounterKind::DieFace, "components.die_faces"),
    ] {
        let count = contents.counters.iter().filter(|counter| counter.kind == kind).map(|counter| counter.count).sum();
        lines.push(counted(key, count, TemplateContext::default()));
    }
    for deck in &contents.decks {
        let count = deck.cards.iter().map(|(_, count)| count).sum();
        lines.push(counted("components.deck", count, TemplateContext::default().with("name", deck.name.as_str())));
    }
    lines.push(Some(words.say("components.paper")));
    let die = |&(faces, count): &(u32, u32)| {
        counted("components.dice", count, TemplateContext::default().with("faces", faces))
    };
    let dice: Vec<String> = contents.dice.iter().filter_map(die).collect();
    lines.push(counted("components.own", dice.len() as u32, TemplateContext::default().with("dice", dice)));
    Block::List {
        start: None,
        items: lines.into_iter().flatten().map(|line| vec![Block::Paragraph(line.into())]).collect(),
    }
}
