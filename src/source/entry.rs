//! Reads typed values out of a [`Tree`].
//!
//! A bad value is noted in the log and read as `None`, so a reader goes on and one run reports
//! every fault. Ask for every key that a table may hold, even after a fault: a key that nobody
//! asks for is reported as unknown.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::tree::{TomlField, TomlNode, TomlTable, TomlValue, Tree};
use crate::base::{Color, Diagnostic, Log, Mm, Percent, Span, suggest};

/// One value in a tree, with the key it stands under.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    key: &'a str,
    node: &'a TomlNode,
    log: &'a Log,
}

/// A type that can be read from one value.
pub trait FromEntry: Sized {
    /// The value, or `None` with the fault noted.
    fn from_entry(entry: Entry<'_>) -> Option<Self>;
}

impl Tree {
    /// The top table. Whatever is wrong with a value read from it is noted in `log`.
    pub fn root<'a>(&'a self, log: &'a Log) -> Entry<'a> {
        Entry { key: "", node: &self.0, log }
    }
}

impl<'a> Entry<'a> {
    /// The key that this value, or its list, stands under.
    pub fn key(self) -> &'a str {
        self.key
    }

    /// Where the value was written.
    pub fn span(self) -> &'a Span {
        &self.node.span
    }

    /// This value, with its faults noted in another log.
    pub fn noting_in(self, log: &'a Log) -> Self {
        Self { log, ..self }
    }

    /// Where faults are noted.
    pub fn log(self) -> &'a Log {
        self.log
    }

    /// Notes an error at this value.
    pub fn error(self, message: impl Into<String>, hint: impl Into<String>) {
        self.log.push(Diagnostic::error(self.span(), message).with_hint(hint));
    }

    /// Notes an error at this value, which is then read as `None`.
    pub fn reject<T>(self, message: impl Into<String>, hint: impl Into<String>) -> Option<T> {
        self.error(message, hint);
        None
    }

    /// Whether this is a table, for a key that takes more than one form.
    pub fn is_table(self) -> bool {
        matches!(self.node.value, TomlValue::Table(_))
    }

    /// Whether this is text, for a key that takes more than one form.
    pub fn is_text(self) -> bool {
        matches!(self.node.value, TomlValue::Text(_))
    }

    /// Whether this is a list, for a key that takes more than one form.
    pub fn is_list(self) -> bool {
        matches!(self.node.value, TomlValue::List(_))
    }

    /// The value under `key`, if there is one.
    pub fn get(self, key: &str) -> Option<Self> {
        let table = self.table()?;
        table.asked.borrow_mut().insert(key.to_owned());
        table.fields.iter().find(|field| field.key == key).map(|field| self.field(field))
    }

    /// As [`Self::get`], for a key that is only to be refused: it is never suggested, and nothing in it is unknown.
    pub fn peek(self, key: &str) -> Option<Self> {
        self.table()?.fields.iter().any(|field| field.key == key).then(|| self.get(key))?
    }

    /// The value under `key`; its absence is an error.
    pub fn need(self, key: &str) -> Option<Self> {
        let table = self.table()?;
        self.get(key).or_else(|| {
            // A misspelt key is one fault, not a missing key and an unknown one.
            let is_slip = |other: &str| key.len() > 3 && strsim::osa_distance(key, &other.to_lowercase()) <= 1;
            if let Some(slip) =
                table.fields.iter().find(|field| is_slip(&field.key) && !table.asked.borrow().contains(&field.key))
            {
                self.log.push(slip.unknown(format!("did you mean `{key}`?")));
                return None;
            }
            let place = if self.key.is_empty() {
                "at the top of the file".to_owned()
            } else {
                format!("to this `{}`", self.key)
            };
            self.reject(format!("`{key}` is missing"), format!("add `{key} = …` {place}"))
        })
    }

    /// The value under `key` as a `T`, if there is one.
    pub fn optional<T: FromEntry>(self, key: &str) -> Option<T> {
        self.get(key)?.read()
    }

    /// The value under `key` as a `T`; its absence is an error.
    pub fn required<T: FromEntry>(self, key: &str) -> Option<T> {
        self.need(key)?.read()
    }

    /// The items of the list, or the `[[tables]]`, under `key`; none if it is absent.
    pub fn list(self, key: &str) -> Vec<Self> {
        self.get(key).map(Self::items).unwrap_or_default()
    }

    /// As [`Self::list`], but more than `most` items are an error, and the rest are left out.
    pub fn list_up_to(self, key: &str, most: usize) -> Vec<Self> {
        Self::up_to(self.list(key), key, most)
    }

    /// The values of the table under `key`, whose keys the author chooses; no more than `most`.
    pub fn entries_up_to(self, key: &str, most: usize) -> Vec<Self> {
        Self::up_to(self.get(key).map(Self::entries).unwrap_or_default(), key, most)
    }

    fn up_to(mut items: Vec<Self>, key: &str, most: usize) -> Vec<Self> {
        if let Some(extra) = items.get(most) {
            extra.error(format!("there are {} of `{key}`", items.len()), format!("the limit is {most}"));
            items.truncate(most);
        }
        items
    }

    /// This value as a `T`.
    pub fn read<T: FromEntry>(self) -> Option<T> {
        T::from_entry(self)
    }

    /// The items of this list. A single value counts as a list of one.
    pub fn items(self) -> Vec<Self> {
        match &self.node.value {
            TomlValue::List(items) => items.iter().map(|node| Self { node, ..self }).collect(),
            _ => vec![self],
        }
    }

    /// Every value of a table whose keys the author chooses, in the order written.
    pub fn entries(self) -> Vec<Self> {
        let Some(table) = self.table() else { return Vec::new() };
        table.asked.borrow_mut().extend(table.fields.iter().map(|field| field.key.clone()));
        table.fields.iter().map(|field| self.field(field)).collect()
    }

    /// The keys of this table, none of which counts as asked for.
    pub fn keys(self) -> Vec<&'a str> {
        self.table().iter().flat_map(|table| &table.fields).map(|field| field.key.as_str()).collect()
    }

    /// This value as text.
    pub fn text(self) -> Option<&'a str> {
        match &self.node.value {
            TomlValue::Text(text) => Some(text),
            _ => self.mistyped("text", "put it in quotes"),
        }
    }

    /// This text, number or flag as a spreadsheet would show it.
    pub fn shown(self) -> Option<String> {
        match &self.node.value {
            TomlValue::Text(text) => Some(text.clone()),
            TomlValue::Integer(number) => Some(number.to_string()),
            TomlValue::Float(number) => Some(number.to_string()),
            TomlValue::Bool(flag) => Some(flag.to_string()),
            TomlValue::List(_) | TomlValue::Table(_) => self.mistyped("text or a number", "give one value"),
        }
    }

    /// This value as a whole number within `range`.
    pub fn within<T: TryFrom<i64> + PartialOrd + Display>(self, range: RangeInclusive<T>) -> Option<T> {
        let (first, last) = (range.start(), range.end());
        let hint = if first == last {
            format!("write {first}")
        } else {
            format!("choose a whole number from {first} to {last}")
        };
        let TomlValue::Integer(number) = self.node.value else {
            return self.mistyped("a whole number", &format!("{hint}, without quotes"));
        };
        let value = T::try_from(number).ok().filter(|value| range.contains(value));
        value.or_else(|| self.reject(format!("`{}` cannot be {number}", self.key), hint))
    }

    /// This value as a number within `range`.
    pub fn decimal(self, range: RangeInclusive<f64>) -> Option<f64> {
        let hint = format!("choose a number from {} to {}", range.start(), range.end());
        let number = match self.node.value {
            TomlValue::Integer(number) => number as f64,
            TomlValue::Float(number) => number,
            _ => return self.mistyped("a number", &format!("{hint}, without quotes")),
        };
        if range.contains(&number) {
            Some(number)
        } else {
            self.reject(format!("`{}` cannot be {number}", self.key), hint)
        }
    }

    /// This value as a length within `range`, in millimetres.
    pub fn length(self, range: RangeInclusive<f64>) -> Option<Mm> {
        if !self.is_text() {
            return self.mistyped("a length", "write a number and its unit in quotes, such as \"19mm\" or \"5/8in\"");
        }
        let length: Mm = self.parse("a length")?;
        let hint = format!("choose a length from {}mm to {}mm", range.start(), range.end());
        if range.contains(&length.0) {
            Some(length)
        } else {
            self.reject(format!("`{}` cannot be {}", self.key, self.text()?), hint)
        }
    }

    /// The meaning of this value, which must be one of the words in `options`.
    pub fn choice<T: Copy>(self, options: &[(&str, T)]) -> Option<T> {
        self.position(self.key, options.iter().map(|(word, _)| *word)).map(|index| options[index].1)
    }

    /// Which of `ids` this value names. `what` is the kind of thing, such as "side".
    pub fn position<'i>(self, what: &str, ids: impl IntoIterator<Item = &'i str>) -> Option<usize> {
        let (text, ids): (&str, Vec<&str>) = (self.text()?, ids.into_iter().collect());
        ids.iter()
            .position(|id| *id == text)
            .or_else(|| self.reject(format!("unknown {what} `{text}`"), suggest(text, &ids)))
    }

    /// This text parsed as `what`; the parser's error is the hint.
    pub fn parse<T: FromStr<Err = String>>(self, what: &str) -> Option<T> {
        let text = self.text()?;
        text.parse().map_err(|hint: String| self.error(format!("`{text}` is not {what}"), hint)).ok()
    }

    fn table(self) -> Option<&'a TomlTable> {
        let TomlValue::Table(table) = &self.node.value else {
            return self.mistyped("a table", &format!("start it with `[{}]`, or write `{{ key = value }}`", self.key));
        };
        table.opened.set(true);
        Some(table)
    }

    fn field(self, field: &'a TomlField) -> Self {
        Self { key: &field.key, node: &field.node, log: self.log }
    }

    fn mistyped<T>(self, wanted: &str, hint: &str) -> Option<T> {
        self.reject(format!("`{}` must be {wanted}", self.key), hint)
    }
}

impl FromEntry for String {
    fn from_entry(entry: Entry<'_>) -> Option<Self> {
        entry.text().map(str::to_owned)
    }
}

impl FromEntry for bool {
    fn from_entry(entry: Entry<'_>) -> Option<Self> {
        match entry.node.value {
            TomlValue::Bool(flag) => Some(flag),
            _ => entry.mistyped("true or false", "write `true` or `false`, without quotes"),
        }
    }
}

impl FromEntry for Percent {
    fn from_entry(entry: Entry<'_>) -> Option<Self> {
        Self::new(entry.within(0..=100)?)
    }
}

impl FromEntry for Color {
    fn from_entry(entry: Entry<'_>) -> Option<Self> {
        entry.parse("a colour")
    }
}

impl<T: FromEntry> FromEntry for Vec<T> {
    fn from_entry(entry: Entry<'_>) -> Option<Self> {
        // Read every item before giving up, so that each fault is noted.
        let items: Vec<Option<T>> = entry.items().into_iter().map(Entry::read).collect();
        items.into_iter().collect()
    }
}
