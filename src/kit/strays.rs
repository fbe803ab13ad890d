//! Warns of each file under a scenario's `templates/` that nothing reads.

use std::cell::LazyCell;

use crate::base::{Diagnostic, Log, limits, suggest};
use crate::model::{Scenario, Theme};
use crate::source::{Sources, Tree};

/// The most folders, one inside another, that are looked into. No template lies half as deep.
const DEPTH: usize = 7;

/// `borrowed` are the templates that the scenario's system reads outside its own folder.
pub(super) fn report(tree: &Tree, scenario: &Scenario, theme: &Theme, borrowed: &[&str], log: &Log) {
    let (sources, bare) = (&scenario.sources, Sources::bare());
    let system: String = tree.root(log).optional("system").unwrap_or_default();
    let paths = own_paths(sources);
    let texts = LazyCell::new(|| authors_texts(tree, scenario, &paths));
    let is_named = |name: &str, but: &str| texts.iter().any(|(path, text)| path != but && text.contains(name));
    for path in paths.iter().filter(|path| !borrowed.contains(&path.as_str())) {
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        let stem = |ending: &str| file.strip_suffix(ending);
        let hint = match path.split('/').collect::<Vec<_>>()[..] {
            ["ground.toml"] | ["map", "glyphs.toml"] | ["symbols", "aliases.toml" | "figures.toml"] | ["icc", _] => {
                continue;
            }
            ["themes", _, "map.toml" | "counters.toml" | "pages.toml"] => continue,
            ["words" | "profiles", _] if stem(".toml").is_some() => continue,
            ["systems", name, _] if name != system => format!("this scenario reads `templates/systems/{system}/`"),
            ["systems", _, "defaults.toml"] => continue,
            ["systems", _, _] if stem(".md").is_some() && bare.has_template(path) => continue,
            ["layouts", _] if let Some(name) = stem(".toml") => {
                if bare.has_template(path) || is_named(name, path) {
                    continue;
                }
                format!("give a unit or a deck `layout = \"{name}\"`, or put that under `[counters]`")
            }
            ["symbols", set, _] if stem(".svg").is_some() => {
                if theme.counters.symbol_sets(scenario.counter_symbols.as_ref()).contains(&set) {
                    continue;
                }
                format!("put `symbols = \"{set}\"` under `[counters]`, or move it to `templates/symbols/common/`")
            }
            _ => nearest(path, &bare),
        };
        // A picture or a font may lie anywhere, and a layout may put its name together.
        let is_asked_for = || is_named(&format!("templates/{path}"), path) || is_named(&format!("{folder}/{{"), path);
        let is_linked = || stem(".toml").or(stem(".md")).or(stem(".svg")).is_none() && is_named(file, path);
        let bytes = |sources: &Sources| sources.template_bytes(path, &Log::default());
        if let Some(span) = sources.own_file(&format!("templates/{path}"))
            // Nothing is lost with a copy that has not been changed.
            && bytes(sources) != bytes(&bare)
            && !is_asked_for()
            && !is_linked()
        {
            log.push(Diagnostic::warning(&span, "nothing reads this file").with_hint(hint));
        }
    }
}

/// The files under the scenario's `templates/`, and its empty folders.
fn own_paths(sources: &Sources) -> Vec<String> {
    let (mut paths, mut waiting) = (Vec::new(), sources.own_template_names(""));
    while let Some(path) = waiting.pop().filter(|_| paths.len() < limits::COPIED_FILES) {
        let inside = if path.split('/').count() < DEPTH { sources.own_template_names(&path) } else { Vec::new() };
        waiting.extend(inside.iter().map(|name| format!("{path}/{name}")));
        paths.extend(inside.is_empty().then_some(path));
    }
    paths.sort();
    paths
}

/// Every text that could name a file, each after the path of the template that holds it, if one does.
fn authors_texts(tree: &Tree, scenario: &Scenario, paths: &[String]) -> Vec<(String, String)> {
    let mut all = String::new();
    let mut take = |text: &str| all.extend([text, "\n"]);
    tree.each_text(&["grid"], &mut |text, _| take(text));
    scenario.notes.iter().for_each(|notes| take(&notes.text));
    scenario.roster.units.iter().flat_map(|unit| unit.columns.values()).for_each(|text| take(text));
    for card in scenario.decks.iter().flat_map(|deck| deck.cards.iter().map(|(card, _)| card).chain([&deck.back])) {
        card.fields.values().chain([&card.layout]).for_each(|text| take(text));
    }
    let written = paths.iter().filter(|path| [".toml", ".md", ".svg"].iter().any(|ending| path.ends_with(ending)));
    let written = written.filter_map(|path| {
        let bytes = scenario.sources.template_bytes(path, &Log::default())?;
        Some((path.clone(), String::from_utf8_lossy(&bytes).into_owned()))
    });
    written.chain([(String::new(), all)]).map(|(path, text)| (path, text.replace('\\', "/"))).collect()
}

/// A hint for the first step of `path` that no built-in template shares.
fn nearest(path: &str, bare: &Sources) -> String {
    let mut folder = String::new();
    for step in path.split('/') {
        let known = bare.template_names(folder.trim_end_matches('/'));
        if !known.is_empty() && !known.iter().any(|name| name == step) {
            return format!("in `templates/{folder}`, {}", suggest(step, known));
        }
        folder = format!("{folder}{step}/");
    }
    "a scenario cannot change this template".to_owned()
}
