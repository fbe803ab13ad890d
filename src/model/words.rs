//! Every word that a kit prints, so that a club can translate it.
//!
//! `templates/words/AREA.toml` holds `key = "text with {{ names }}"`, asked for as `AREA.key`.
//! Keys may stand in tables, which adds a dot.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use crate::base::{Diagnostic, Diagnostics, Language, Log, Span, suggest};
use crate::source::{Entry, Markup, Sources, Template, TemplateContext};

type Texts = BTreeMap<String, Template>;

/// The names by which a text may use `victory.word`. Each is empty unless the author gave one, and it has that sense.
const SCORE_WORDS: [&str; 2] = ["score_word", "points_word"];

static BUILT_IN: LazyLock<Texts> = LazyLock::new(|| {
    let (sources, log) = (Sources::bare(), Log::default());
    let texts = sources.template_names("words").iter().flat_map(|file| read_area(file, &sources, &log)).collect();
    debug_assert!(!log.failed(), "{}", log.finish().unwrap_or_else(|errors| errors));
    texts
});

/// The printed words of one scenario. The default is the built-in English.
#[derive(Clone, Debug, Default)]
pub struct Words {
    /// Those that the scenario words differently.
    own: Arc<Texts>,
    /// The language of those.
    language: Language,
    /// The author's own word for the score or for victory points, after the one of [`SCORE_WORDS`] that gives it.
    score: (&'static str, Option<String>),
    /// What went wrong in filling them in.
    faults: Arc<Log>,
}

impl Words {
    /// The built-in words, with the scenario's `templates/words` over them.
    pub(super) fn load(sources: &Sources, language: Language, log: &Log) -> Self {
        let mut own = Texts::new();
        for file in sources.own_template_names("words").iter().filter(|file| file.ends_with(".toml")) {
            let shipped = Sources::bare().template_names("words");
            if !shipped.contains(file) {
                let error = Diagnostic::error(
                    &Span::whole(format!("templates/words/{file}")),
                    "no words are read from this file",
                );
                log.push(error.with_hint(suggest(file, shipped)));
                continue;
            }
            let changed = read_area(file, sources, log)
                .into_iter()
                .filter(|(key, text)| BUILT_IN.get(key).is_none_or(|old| old.text != text.text));
            own.extend(changed.filter(|(key, text)| log.keep(check(key, text)).is_some()));
        }
        Self { own: Arc::new(own), language, ..Self::default() }
    }

    /// These words, with the author's own for the score.
    pub(super) fn scoring(self, score: (&'static str, Option<String>)) -> Self {
        Self { score, ..self }
    }

    /// English, unless the scenario has words of its own.
    pub fn language(&self) -> Language {
        if self.own.is_empty() { Language::ENGLISH } else { self.language }
    }

    /// The text of `key`.
    pub fn say(&self, key: &str) -> String {
        self.fill(key, &TemplateContext::default())
    }

    /// The text of `key` with `names` filled in.
    pub fn fill(&self, key: &str, names: &TemplateContext) -> String {
        self.fill_as(key, names, Markup::Plain)
    }

    /// As [`Self::fill`], with the values escaped for `markup`.
    pub fn fill_as(&self, key: &str, names: &TemplateContext, markup: Markup) -> String {
        let used = SCORE_WORDS.into_iter().find(|name| BUILT_IN.get(key).is_some_and(|text| text.text.contains(name)));
        let word = |name: &str| self.score.1.as_deref().filter(|_| self.score.0 == name).unwrap_or("");
        let scored = used.map(|name| names.clone().with(name, word(name)));
        let names = scored.as_ref().unwrap_or(names);
        if let Some(text) = self
            .own
            .get(key)
            .and_then(|text| self.faults.keep(text.fill(&names.clone().in_language(self.language), markup)))
        {
            return text;
        }
        let text = BUILT_IN.get(key).ok_or_else(|| Diagnostic::usage(format!("there are no words for `{key}`")));
        let text = text.and_then(|text| text.fill(names, markup));
        debug_assert!(text.is_ok(), "{}", text.unwrap_err());
        self.faults.keep(text).unwrap_or_else(|| key.to_owned())
    }

    /// The texts that the scenario words differently.
    pub fn own(&self) -> impl Iterator<Item = &Template> {
        self.own.values()
    }

    /// Whether any of the scenario's own words in `area` has a tag, which may fail when it is filled in.
    pub fn computes_in(&self, area: &str) -> bool {
        self.own.iter().any(|(key, text)| key.split('.').next() == Some(area) && !text.is_literal())
    }

    /// Fails if a text could not be filled in since this was last asked. Ask before writing a kit.
    pub fn finish(&self) -> Result<(), Diagnostics> {
        self.faults.finish().map(drop)
    }
}

fn read_area(file: &str, sources: &Sources, log: &Log) -> Texts {
    fn gather(prefix: &str, table: Entry<'_>, texts: &mut Texts) {
        for entry in table.entries() {
            let key = format!("{prefix}.{}", entry.key());
            if entry.is_table() {
                gather(&key, entry, texts);
            } else {
                texts.extend(entry.read().map(|text| (key, text)));
            }
        }
    }
    let mut texts = Texts::new();
    if let Some(area) = file.strip_suffix(".toml")
        && let Some(tree) = sources.template_tree(&format!("words/{file}"), log)
    {
        gather(area, tree.root(log), &mut texts);
    }
    texts
}

/// A scenario's own text must replace a built-in one, and may use only the names that that one does.
fn check(key: &str, text: &Template) -> Result<(), Diagnostic> {
    let Some(original) = BUILT_IN.get(key) else {
        let (area, name) = key.split_once('.').unwrap_or_default();
        let known = BUILT_IN.keys().filter_map(|key| key.strip_prefix(area)?.strip_prefix('.'));
        return Err(Diagnostic::error(&text.span, format!("unknown key `{name}`")).with_hint(suggest(name, known)));
    };
    let offered = original.uses()?;
    match text.uses()?.difference(&offered).next() {
        Some(name) => {
            Err(Diagnostic::error(&text.span, format!("unknown name `{name}`")).with_hint(suggest(name, &offered)))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
impl Words {
    /// The key of some built-in text that has no names in it.
    pub(super) fn any_plain_key(&self) -> &'static str {
        BUILT_IN.iter().find(|(_, text)| text.is_literal()).map(|(key, _)| key.as_str()).unwrap()
    }
}
