//! A scenario's own file while it is changed, and the changes that any of its keys and lists can have.

use serde_json::{Map, Value as Json};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};

use super::document;
use crate::base::{Log, Span, slug};
use crate::desk::edition::Edition;
use crate::desk::opening::Upload;
use crate::desk::shelf::FileChange;
use crate::model::Scenario;
use crate::source::{Entry, Sources, plain_path};

/// What stands for the path of the file that was last attached.
const ATTACHED: &str = "$FILE";

/// A scenario in the middle of an edit. All but `document` and `added` are as they were before it.
pub struct ScenarioDraft<'a> {
    pub document: &'a mut DocumentMut,
    /// Its own file over those that it extends.
    pub root: Entry<'a>,
    pub sources: &'a Sources,
    pub edition: Option<&'a Edition>,
    /// New files.
    pub added: &'a mut Vec<FileChange>,
    /// The path of the file that was last attached.
    pub attached: Option<String>,
}

/// A dotted key, as the tables that lead to it and its own name.
fn split(key: &str) -> (Vec<&str>, &str) {
    key.rsplit_once('.').map_or((Vec::new(), key), |(outer, name)| (outer.split('.').collect(), name))
}

/// The items of the list at a dotted key.
fn items<'a>(root: Entry<'a>, list: &str) -> Vec<Entry<'a>> {
    list.split('.').try_fold(root, Entry::get).map(Entry::items).unwrap_or_default()
}

/// Whether two readings of the same files mean the same place.
pub fn is_same_place(one: &Span, other: &Span) -> bool {
    one.range == other.range && one.file.name == other.file.name
}

impl<'a> ScenarioDraft<'a> {
    /// The scenario, which must load.
    pub fn scenario(&self) -> Result<&'a Scenario, String> {
        self.edition
            .map(|it| it.project.printed())
            .ok_or_else(|| "the scenario's errors must be mended first".to_owned())
    }

    /// The table at `keys` in its own file, made if need be.
    pub fn table(&mut self, keys: &[&str]) -> Result<&mut Item, String> {
        document::table(self.document.as_item_mut(), keys)
    }

    /// Whether `span` lies in the scenario's own file.
    pub fn owns(&self, span: &Span) -> bool {
        self.sources.own_path(&span.file.name).as_deref() == Some(self.sources.main())
    }

    pub fn value(&self, json: &Json) -> Option<Value> {
        self.attached.as_ref().filter(|_| json == ATTACHED).map(Value::from).or_else(|| document::value(json))
    }

    pub fn set(&mut self, key: &str, value: &Json) -> Result<(), String> {
        let ((outer, name), value) = (split(key), self.value(value));
        document::set(self.table(&outer)?, name, value);
        Ok(())
    }

    pub fn add(&mut self, list: &str, fields: &Map<String, Json>, needs_id: bool) -> Result<(), String> {
        let mut table = InlineTable::new();
        if needs_id {
            let taken: Vec<&str> = items(self.root, list).into_iter().filter_map(|it| it.get("id")?.text()).collect();
            table.insert("id", fresh_id(fields.get("name"), split(list).1, &|id| taken.contains(&id)).into());
        }
        table.extend(fields.iter().filter_map(|(key, json)| Some((key.as_str(), self.value(json)?))));
        let (outer, name) = split(list);
        document::push(self.table(&outer)?, name, table)
    }

    /// Changes the item of `list` that has this `id`. One that only a base has is changed by a new item with its id.
    pub fn change(&mut self, list: &str, id: &str, fields: &Map<String, Json>) -> Result<(), String> {
        let values: Vec<_> = fields.iter().map(|(key, json)| (key.as_str(), self.value(json))).collect();
        let keys: Vec<&str> = list.split('.').collect();
        let own = document::find(self.document.as_item_mut(), &keys).map(document::tables).unwrap_or_default();
        if let Some(table) = own.into_iter().find(|table| table.get("id").and_then(Item::as_str) == Some(id)) {
            values.into_iter().for_each(|(key, value)| document::fill(table, key, value));
            return Ok(());
        }
        let values = values.into_iter().filter_map(|(key, value)| Some((key, value?)));
        let (outer, name) = split(list);
        document::push(self.table(&outer)?, name, [("id", id.into())].into_iter().chain(values).collect())
    }

    /// Takes out the item at `index` of the whole list, whether it is the scenario's own or a base's.
    pub fn remove(&mut self, list: &str, index: usize) -> Result<(), String> {
        let item = *items(self.root, list).get(index).ok_or_else(|| format!("`{list}` has no such item"))?;
        let (log, (outer, name)) = (Log::default(), split(list));
        let place_in = |mut sources: Sources| {
            let tree = sources.document(&[], &log)?;
            items(tree.root(&log), list).iter().position(|other| is_same_place(other.span(), item.span()))
        };
        let inherited = self.sources.base().and_then(place_in);
        let id = item.get("id").and_then(Entry::text);
        let own = match inherited {
            None => self.own_place(list, item.span()),
            Some(_) => {
                let keys: Vec<&str> = list.split('.').collect();
                let own = document::find(self.document.as_item_mut(), &keys).map(document::tables).unwrap_or_default();
                own.iter().position(|table| id.is_some() && table.get("id").and_then(Item::as_str) == id)
            }
        };
        if let Some(index) = own {
            let comments = document::remove(self.table(&outer)?, name, index);
            self.keep(&comments);
        }
        if let Some(index) = inherited {
            let mut paths: Array = self
                .root
                .list("without")
                .into_iter()
                .filter(|it| self.owns(it.span()))
                .filter_map(Entry::text)
                .collect();
            paths.push(format!("{list}.{}", index + 1));
            document::set(self.table(&[])?, "without", Some(paths.into()));
        }
        Ok(())
    }

    /// The place, in the scenario's own `list`, of the item that was written at `span`.
    pub fn own_place(&self, list: &str, span: &Span) -> Option<usize> {
        let log = Log::default();
        let tree = crate::source::Tree::parse(&span.file, &log).filter(|_| self.owns(span))?;
        items(tree.root(&log), list).iter().position(|item| item.span().range == span.range)
    }

    /// Keeps `comments` whose table has gone, at the end of the file.
    pub fn keep(&mut self, comments: &str) {
        let end = format!("{}{comments}", self.document.trailing().as_str().unwrap_or(""));
        self.document.set_trailing(end);
    }

    /// Adds a file, and gives its path. It is numbered if another has its name, so that none is overwritten.
    pub fn attach(&mut self, file: &Upload) -> Result<String, String> {
        let bytes = file.bytes().map_err(|error| error.message().to_owned())?;
        let (stem, extension) = file
            .name
            .rsplit_once('.')
            .filter(|_| plain_path(&file.name))
            .ok_or_else(|| format!("`{}` is not a plain name for a file", file.name))?;
        let mut paths = (2..).map(|number| format!("{stem}-{number}.{extension}"));
        let mut path = file.name.clone();
        while let Some(held) = self.sources.own_bytes(&path) {
            if held == bytes {
                return Ok(path);
            }
            path = paths.next().unwrap_or_default();
        }
        self.added.push(FileChange { path: path.clone(), before: None, after: Some(bytes) });
        Ok(path)
    }
}

/// An id made from `name`, or else from `fallback`, that is not taken.
pub fn fresh_id(name: Option<&Json>, fallback: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let stem = slug(name.and_then(Json::as_str).unwrap_or(""), fallback);
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    [stem.clone()].into_iter().chain(numbered).find(|id| !is_taken(id)).unwrap_or_default()
}
