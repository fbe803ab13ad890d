//! Reads and validates the keys that every rule system shares.
//!
//! Takes the root of a scenario's tree; returns a [`Scenario`], with every fault in the log. A thing
//! with a faulty detail keeps its id where it can, so that whatever names it raises no second error.

mod decks;
mod edition;
mod features;
mod goals;
mod ids;
mod map;
mod own_aids;
mod rows;
mod schedule;
mod set_up;
mod several;
mod sides;
#[cfg(test)]
mod tests;
mod units;
mod unprinted;
mod victory;
mod walk;

use self::ids::placed;
pub use self::own_aids::tints;
pub use self::several::is_scenarios_own;
use self::units::COUNTER_SIZES;
use super::{Board, Roster, Scenario, Schedule, SystemTerms, Words};
use crate::base::{Diagnostic, Language, Log, Mm, Span, limits};
use crate::source::{Entry, Sources, Template, Tree};

/// The newest `format` of scenario file.
const FORMAT: i64 = 1;
/// The width of a counter where the scenario gives none: 5/8 in.
const COUNTER_SIZE: Mm = Mm(15.875);

/// A scenario's own tree over its system's defaults, over the ground that every scenario has.
///
/// Gives `None` for a file of a later format, about whose keys nothing can be said.
pub fn lay_over_defaults(tree: Tree, sources: &Sources, log: &Log) -> Option<Tree> {
    let root = tree.root(log);
    if let Some(entry) = root.get("format")
        && let Some(format) = entry.within(1..=if entry.is_text() { FORMAT } else { i64::MAX })
        && format > FORMAT
    {
        let hint = format!("this version of hexpress reads format {FORMAT}; a later one is needed");
        return entry.reject(format!("this scenario is in format {format}"), hint);
    }
    let defaults = root.optional::<String>("system").map(|system| format!("systems/{system}/defaults.toml"));
    let mut base = sources.template_tree("ground.toml", log)?;
    if let Some(path) = defaults.filter(|path| sources.has_template(path)) {
        base = sources.template_tree(&path, log)?.over(base);
    }
    Some(tree.over(base))
}

impl Scenario {
    /// Reads the shared keys of `root`. Faults go to its log, and what is faulty is left out.
    pub fn read(root: Entry<'_>, sources: &Sources, terms: SystemTerms) -> Self {
        terms.refuse_the_rest(root);
        let counters = root.get("counters");
        let size = counters.and_then(|counters| counters.get("size"));
        let language = root.get("language").and_then(language);
        let victory = root.get("victory").filter(|_| terms.free_form || terms.names_points);
        let word: Option<String> = victory.and_then(|victory| victory.optional("word"));
        let score = if terms.names_points { ("points_word", word) } else { ("score_word", word) };
        let words = Words::load(sources, Language::new(language.as_deref()), root.log()).scoring(score);
        let mut scenario = Self {
            sources: sources.clone(),
            role: several::role(root),
            title: root.optional("title").unwrap_or_else(|| sources.name().to_owned()),
            subtitle: root.optional("subtitle"),
            native: root.optional("native"),
            date: root.optional("date"),
            published: root.get("published").and_then(published),
            author: root.optional("author"),
            cover: edition::cover(root),
            imprint: edition::imprint(root),
            packaging: edition::packaging(root),
            case_levels: root.get("case_levels").and_then(|levels| levels.within(2..=3)).unwrap_or(2),
            language,
            counter_size: size.and_then(|size| size.length(COUNTER_SIZES)).unwrap_or(COUNTER_SIZE),
            counter_symbols: counters.and_then(|counters| placed(counters, "symbols")),
            counter_shape: counters.and_then(|counters| counters.get("shape")?.parse("a shape")).unwrap_or_default(),
            counter_layout: counters.and_then(|counters| placed(counters, "layout")),
            named_pictures: named_pictures(root),
            sides: Vec::new(),
            schedule: Schedule::default(),
            board: None,
            roster: Roster::default(),
            troops: map::kinds(root, "troop", "symbol"),
            objectives: Vec::new(),
            exits: Vec::new(),
            victory: None,
            own_aids: Vec::new(),
            claims: goals::claims(root, sources),
            decks: decks::decks(root, sources),
            notes: root.get("notes").and_then(|entry| notes(entry, sources)),
            inherits_notes: sources.base().is_some()
                && root.optional::<String>("notes").is_some_and(|path| sources.own_file(&path).is_none()),
            words,
        };
        scenario.schedule = schedule::turns(root, sources);
        scenario.board = map::board(root, sources);
        let table = rows::read(root, sources, terms);
        let length = schedule::Length::of(root, scenario.schedule.turns, sources);
        scenario.sides = sides::sides(root, &length, &table.rows, terms.free_form);
        let zones = features::zones(root, &scenario);
        scenario.board = scenario.board.take().map(|board| Board { zones, ..board });
        scenario.own_aids = own_aids::read(root, &scenario);
        scenario.roster.contingents = sides::contingents(root, &table.rows);
        scenario.objectives = goals::objectives(root, &scenario);
        scenario.exits = goals::exits(root, &scenario);
        scenario.victory = root.get("victory").and_then(|table| victory::scale(table, &scenario));
        units::read(root, &table.rows, terms.free_form, &mut scenario);
        schedule::groups(root, &table, terms.free_form, &mut scenario);
        several::narrow(root, &mut scenario);
        if let (Some(board), Some(size)) = (&scenario.board, size) {
            warn_of_wide_counter(scenario.counter_size, board.hex, size.span(), root.log());
        }
        scenario
    }
}

fn named_pictures(root: Entry<'_>) -> Vec<(String, Span)> {
    let lists = ["side", "contingent"].into_iter().flat_map(|key| root.list(key).into_iter().take(limits::ITEMS));
    let troops = root.entries_up_to("troop", limits::ITEMS).into_iter().filter_map(|table| placed(table, "symbol"));
    lists.filter_map(|table| placed(table, "crest")).chain(troops).collect()
}

fn notes(entry: Entry<'_>, sources: &Sources) -> Option<Template> {
    let notes = Template::file(&entry.log().keep(sources.text(entry.text()?, entry.span()))?);
    entry.log().keep(notes.uses()).map(|_| notes)
}

fn published(entry: Entry<'_>) -> Option<String> {
    let text = entry.text()?;
    let is_date = text.len() == 10 && text.parse::<toml::value::Datetime>().is_ok_and(|date| date.time.is_none());
    if is_date {
        Some(text.to_owned())
    } else {
        entry.reject(format!("`{text}` is not a date"), "write it as \"2024-05-31\"")
    }
}

fn language(entry: Entry<'_>) -> Option<String> {
    let text = entry.text()?;
    let is_tag = text
        .split('-')
        .all(|part| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    if is_tag && (2..=3).contains(&text.split('-').next()?.len()) {
        return Some(text.to_owned());
    }
    entry
        .reject(format!("`{text}` is not a language's code"), "write one such as \"en\", \"de\", \"ja\" or \"zh-Hant\"")
}

fn warn_of_wide_counter(counter: Mm, hex: Mm, span: &Span, log: &Log) {
    // Less than this is only the rounding between inches and millimetres.
    if counter.0 - hex.0 >= 0.1 {
        let message = format!("a counter of {:.1}mm is wider than a hex of {:.1}mm", counter.0, hex.0);
        log.push(Diagnostic::warning(span, message).with_hint("make the counters smaller, or `map.hex` larger"));
    }
}
