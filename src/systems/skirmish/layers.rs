//! One table as several files write it: the rulebook's, and the supplement's over that.

use crate::base::limits;
use crate::model::Scenario;
use crate::source::{Entry, FromEntry, Tree};

/// The same table in each file that has it, the last word last.
#[derive(Clone, Debug)]
pub struct IncludedTables<'a>(Vec<Entry<'a>>);

impl<'a> IncludedTables<'a> {
    /// With no `tables`, only [`Self::get`] and [`Self::optional`] may be asked.
    pub fn new(tables: impl IntoIterator<Item = Entry<'a>>) -> Self {
        Self(tables.into_iter().collect())
    }

    /// The table where it was last written, for its key and for errors.
    pub fn last(&self) -> Entry<'a> {
        self.0[self.0.len() - 1]
    }

    /// The last value written under `key`.
    pub fn get(&self, key: &str) -> Option<Entry<'a>> {
        self.0.iter().filter_map(|table| table.get(key)).fold(None, |_, later| Some(later))
    }

    /// That value as a `T`.
    pub fn optional<T: FromEntry>(&self, key: &str) -> Option<T> {
        self.get(key)?.read()
    }

    /// That value; its absence is an error.
    pub fn need(&self, key: &str) -> Option<Entry<'a>> {
        self.get(key).or_else(|| self.last().need(key))
    }

    /// The items under `key` in every file.
    pub fn list(&self, key: &str) -> Vec<Entry<'a>> {
        self.0.iter().flat_map(|table| table.list_up_to(key, limits::ITEMS)).collect()
    }

    /// Each value of the table under `key`, whose keys the author chooses, in the order first written.
    pub fn named(&self, key: &str) -> Vec<Self> {
        let mut named: Vec<Self> = Vec::new();
        for entry in self.0.iter().flat_map(|table| table.entries_up_to(key, limits::ITEMS)) {
            match named.iter().position(|layers| layers.id() == entry.key()) {
                Some(at) => named[at].0.push(entry),
                None if named.len() == limits::ITEMS => {
                    let hint = format!("the limit is {}, over all the included files", limits::ITEMS);
                    entry.error(format!("there are too many of `{key}`"), hint);
                    break;
                }
                None => named.push(Self(vec![entry])),
            }
        }
        named
    }

    /// The key that it stands under.
    pub fn id(&self) -> &'a str {
        self.last().key()
    }

    /// Its `name`, or else its id.
    pub fn name(&self) -> String {
        self.optional("name").unwrap_or_else(|| self.id().to_owned())
    }
}

/// A cost or a stat.
pub fn number(entry: Entry<'_>) -> Option<i32> {
    entry.within(-limits::POINTS..=limits::POINTS)
}

/// `[least, most]`.
pub fn span(entry: Entry<'_>) -> Option<(i32, i32)> {
    match entry.items().into_iter().map(number).collect::<Option<Vec<i32>>>()?[..] {
        [least, most] if least <= most => Some((least, most)),
        _ => {
            entry.reject(format!("`{}` is not a range", entry.key()), "write the least and the most, such as `[2, 9]`")
        }
    }
}

/// The TOML file that `entry` names.
pub fn tree(entry: Entry<'_>, scenario: &Scenario) -> Option<Tree> {
    Tree::parse(&entry.log().keep(scenario.sources.text(entry.text()?, entry.span()))?, entry.log())
}
