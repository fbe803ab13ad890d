//! Changes to a scenario's tree: a variant laid over its base, and `--set KEY=VALUE`.
//!
//! A dotted path steps into a table by key, and into a list by an item's `id` or its number from 1.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use toml::de::DeValue;

use super::Tree;
use super::decode::tidy;
use super::tree::{TomlField, TomlNode, TomlTable, TomlValue, node};
use crate::base::{Diagnostic, Log, SourceText, Span, limits, suggest};

/// What stands for a file's name in the place of a change made on the command line.
pub(super) const SET: &str = "--set";
/// The keys whose values pile up, base first, since each changes the rows of the one before.
const PILED: [&str; 2] = ["units", "unit"];
/// The one list of tables that makes sense only as a whole.
const REPLACED: &str = "band";
/// Two ways to write a victory table. A variant that uses one takes the other out of its base.
const LINE: &[&str] = &["victory.line", "victory.grades"];
const BANDS: &[&str] = &["victory.band"];

impl Tree {
    /// This variant laid over `base`, less what its `without` names.
    ///
    /// Tables merge key by key. In a list of tables, an item changes the one with its `id`, or takes
    /// it out with `remove = true`, and any other is added. Every other value replaces.
    pub(super) fn extending(mut self, mut base: Self, log: &Log) -> Self {
        // Numbers count in the base as it was written, so nothing is taken out until all is found.
        let (mut doomed, mut units) = (BTreeSet::new(), Vec::new());
        for entry in self.root(log).list_up_to("without", limits::ITEMS) {
            let Some(path) = entry.text() else { continue };
            match &keys(path)[..] {
                [unit, id] if unit == "unit" => {
                    units.push(([unit, id, "remove"].map(str::to_owned), entry.span().clone()))
                }
                keys => {
                    let found = log.keep(base.0.find(keys).map_err(|error| error.at(Some(entry.span()))));
                    doomed.extend(found.map(|(_, places)| places));
                }
            }
        }
        base.0.number_for(&self.0);
        doomed.iter().rev().for_each(|places| base.0.remove(places));
        for (keys, span) in units {
            let removal = TomlNode { span: span.clone(), value: TomlValue::Bool(true) };
            log.keep(base.put(&keys, removal).map_err(|error| error.at(Some(&span))));
        }
        for key in PILED {
            if let (Some(lower), Some(upper)) = (base.0.child(key), self.0.child(key)) {
                let items = [lower.clone(), upper.clone()].into_iter().flat_map(TomlNode::into_items).collect();
                upper.value = TomlValue::List(items);
                let place = base.0.place(key);
                base.0.remove(place.as_slice());
            }
        }
        for (one, other) in [(LINE, BANDS), (BANDS, LINE)] {
            if one.iter().any(|path| self.0.find(&keys(path)).is_ok()) {
                for path in other {
                    let places = base.0.find(&keys(path)).map(|(_, places)| places);
                    base.0.remove(&places.unwrap_or_default());
                }
            }
        }
        base.0.absorb(self.0, &|key, old, new| merge_lists(key, old, new, log));
        base
    }

    /// Applies `KEY=VALUE`. The value is read as TOML where it can be, and else as text.
    pub fn set(&mut self, change: &str) -> Result<(), Diagnostic> {
        let file = Arc::new(SourceText { name: SET.to_owned(), text: tidy(change) });
        let whole = Span::new(&file, 0..file.text.len());
        let Some((path, text)) = file.text.split_once('=').filter(|(path, _)| !path.trim().is_empty()) else {
            return Err(Diagnostic::error(&whole, "a change needs a key and a value")
                .with_hint("write KEY=VALUE, as in `victory.line=10`"));
        };
        let (keys, text) = (keys(path), text.trim());
        if keys.len() > limits::NESTING {
            return Err(Diagnostic::error(&whole, "this key has too many parts")
                .with_hint(format!("the limit is {}", limits::NESTING)));
        }
        let was_text = self.0.find(&keys).is_ok_and(|(old, _)| matches!(old.value, TomlValue::Text(_)));
        let faults = Log::default();
        let parsed = DeValue::parse(text).ok().filter(|value| {
            !was_text || matches!(value.get_ref(), DeValue::String(_) | DeValue::Table(_) | DeValue::Array(_))
        });
        let parsed = parsed.map(|value| node(&file, &value, &faults)).filter(|_| !faults.failed());
        let mut new =
            parsed.unwrap_or_else(|| TomlNode { span: whole.clone(), value: TomlValue::Text(text.to_owned()) });
        new.place_at(&whole);
        self.put(&keys, new).map_err(|error| error.at(Some(&whole)))
    }

    fn put(&mut self, keys: &[String], new: TomlNode) -> Result<(), Diagnostic> {
        let span = new.span.clone();
        let nested = |keys: &[String], new| keys.iter().rev().fold(new, |inner, key| TomlNode::table(key, inner));
        match (keys, self.0.child(&keys[0])) {
            ([key, rest @ ..], Some(old)) if key == "unit" && !rest.is_empty() => {
                old.value = TomlValue::List(old.clone().into_items().into_iter().chain([nested(rest, new)]).collect());
                return Ok(());
            }
            ([key, _, ..], Some(old)) if key == "units" && matches!(old.value, TomlValue::Text(_)) => {
                *old = TomlNode::table("file", old.clone())
            }
            _ => {}
        }
        let mut here = &mut self.0;
        for (depth, key) in keys.iter().enumerate() {
            if here.child(key).is_none()
                && let TomlValue::Table(table) = &mut here.value
            {
                table.fields.push(TomlField {
                    key: key.clone(),
                    key_span: span,
                    node: nested(&keys[depth + 1..], new),
                });
                return Ok(());
            }
            here = here.step(&keys[..depth], key)?;
        }
        *here = new;
        Ok(())
    }
}

/// The parts of a dotted path. A part with a dot in it goes in quotes.
pub fn keys(path: &str) -> Vec<String> {
    let mut quoted = false;
    let parts = path.split(|c| {
        quoted ^= c == '"';
        c == '.' && !quoted
    });
    parts.map(|part| part.trim().trim_matches('"').to_owned()).collect()
}

fn merge_lists(key: &str, mut old: Vec<TomlNode>, new: Vec<TomlNode>, log: &Log) -> Vec<TomlNode> {
    let is_table = |item: &TomlNode| matches!(item.value, TomlValue::Table(_));
    if key == REPLACED || new.is_empty() || !old.iter().chain(&new).all(is_table) {
        return new;
    }
    let ids = old.iter().enumerate().rev().filter_map(|(place, item)| Some((item.id()?.to_owned(), place)));
    let mut unchanged: BTreeMap<String, usize> = ids.collect();
    let folded: BTreeMap<String, String> = unchanged.keys().map(|id| (id.to_lowercase(), id.clone())).collect();
    let mut removed = BTreeSet::new();
    for mut item in new {
        let id = item.id().unwrap_or("").to_owned();
        let remove = item.child("remove").is_some_and(|flag| matches!(flag.value, TomlValue::Bool(true)));
        let span = item.child("id").map(|id| id.span.clone()).unwrap_or_else(|| item.span.clone());
        // An id that comes twice is added the second time, and so reported as a duplicate.
        match (unchanged.remove(&id), folded.get(&id.to_lowercase()).filter(|other| **other != id)) {
            (Some(place), _) if remove => drop(removed.insert(place)),
            (Some(place), _) => old[place].absorb(item, &|key, old, new| merge_lists(key, old, new, log)),
            (None, Some(meant)) => log.push(
                Diagnostic::error(&span, format!("the base has no {key} `{id}`"))
                    .with_hint(format!("did you mean `{meant}`?")),
            ),
            (None, None) if remove => log.push(
                Diagnostic::error(&span, format!("there is no {key} `{id}` to remove"))
                    .with_hint(suggest(&id, unchanged.keys().take(limits::ITEMS))),
            ),
            (None, None) => old.push(item),
        }
    }
    old.into_iter().enumerate().filter(|(place, _)| !removed.contains(place)).map(|(_, item)| item).collect()
}

impl TomlNode {
    pub(super) fn table(key: &str, inner: Self) -> Self {
        let span = inner.span.clone();
        let fields = vec![TomlField { key: key.to_owned(), key_span: span.clone(), node: inner }];
        Self { span, value: TomlValue::Table(TomlTable { fields, ..TomlTable::default() }) }
    }

    fn into_items(self) -> Vec<Self> {
        if let TomlValue::List(items) = self.value { items } else { vec![self] }
    }

    fn id(&self) -> Option<&str> {
        let TomlValue::Table(table) = &self.value else { return None };
        match &table.fields.iter().find(|field| field.key == "id")?.node.value {
            TomlValue::Text(id) => Some(id),
            _ => None,
        }
    }

    /// The names by which a path steps to each thing in this one.
    fn names(&self) -> Vec<String> {
        match &self.value {
            TomlValue::Table(table) => table.fields.iter().map(|field| field.key.clone()).collect(),
            TomlValue::List(items) => items
                .iter()
                .zip(1..)
                .map(|(item, number): (_, usize)| item.id().map_or_else(|| number.to_string(), str::to_owned))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn place(&self, key: &str) -> Option<usize> {
        let names = self.names();
        let numbered = || {
            key.parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|&place| matches!(self.value, TomlValue::List(_)) && place < names.len())
        };
        names.iter().position(|name| name == key).or_else(numbered)
    }

    fn child(&mut self, key: &str) -> Option<&mut Self> {
        let place = self.place(key)?;
        match &mut self.value {
            TomlValue::Table(table) => Some(&mut table.fields[place].node),
            TomlValue::List(items) => Some(&mut items[place]),
            _ => None,
        }
    }

    /// The thing called `key` in this one, which `path` led to.
    fn step(&mut self, path: &[String], key: &str) -> Result<&mut Self, Diagnostic> {
        let (names, path) =
            (self.names(), if path.is_empty() { "the scenario".to_owned() } else { format!("`{}`", path.join(".")) });
        let hint =
            if names.is_empty() { format!("{path} is one value; give the whole of it") } else { suggest(key, names) };
        self.child(key).ok_or_else(|| Diagnostic::usage(format!("{path} has no `{key}`")).with_hint(hint))
    }

    /// What a path leads to, and the place of each step on the way.
    fn find(&mut self, keys: &[String]) -> Result<(&Self, Vec<usize>), Diagnostic> {
        let (mut here, mut places) = (self, Vec::new());
        for (depth, key) in keys.iter().enumerate() {
            places.extend(here.place(key));
            here = here.step(&keys[..depth], key)?;
        }
        Ok((here, places))
    }

    fn remove(&mut self, places: &[usize]) {
        match (places, &mut self.value) {
            ([place], TomlValue::Table(table)) => drop(table.fields.remove(*place)),
            ([place], TomlValue::List(items)) => drop(items.remove(*place)),
            ([place, rest @ ..], TomlValue::Table(table)) => table.fields[*place].node.remove(rest),
            ([place, rest @ ..], TomlValue::List(items)) => items[*place].remove(rest),
            _ => {}
        }
    }

    /// Where `variant` gives the number of an item that has no id for its own id, gives that item the same.
    fn number_for(&mut self, variant: &Self) {
        match (&variant.value, &mut self.value) {
            (TomlValue::Table(theirs), TomlValue::Table(_)) => {
                for field in theirs.fields.iter().filter(|field| !PILED.contains(&field.key.as_str())) {
                    self.child(&field.key).into_iter().for_each(|own| own.number_for(&field.node));
                }
            }
            (TomlValue::List(theirs), TomlValue::List(items)) => {
                for (id, span) in theirs.iter().filter_map(|item| Some((item.id()?, &item.span))) {
                    let item = id.parse::<usize>().ok().and_then(|number| items.get_mut(number.checked_sub(1)?));
                    if let Some(Self { value: TomlValue::Table(table), .. }) = item.filter(|item| item.id().is_none()) {
                        let node = Self { span: span.clone(), value: TomlValue::Text(id.to_owned()) };
                        table.fields.push(TomlField { key: "id".to_owned(), key_span: span.clone(), node });
                    }
                }
            }
            _ => {}
        }
    }

    /// Has this and all in it seem written at `span`.
    fn place_at(&mut self, span: &Span) {
        self.span = span.clone();
        match &mut self.value {
            TomlValue::List(items) => items.iter_mut().for_each(|item| item.place_at(span)),
            TomlValue::Table(table) => table.fields.iter_mut().for_each(|field| {
                field.key_span = span.clone();
                field.node.place_at(span);
            }),
            _ => {}
        }
    }
}
