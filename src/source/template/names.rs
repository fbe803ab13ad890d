//! The values that templates can name.

use std::collections::BTreeMap;
use std::sync::Arc;

use minijinja::value::{Enumerator, Object, Value};
use serde_json::Value as Json;

use super::case::LANGUAGE;
use crate::base::{Language, suggest};

/// The values that notes, templates and claims can name. Cloning is cheap.
///
/// A name with hyphens is also found with underscores, so `objective.old_mill` is `objective["old-mill"]`.
#[derive(Clone, Debug, Default)]
pub struct TemplateContext(Arc<NamedValues>);

#[derive(Clone, Debug, Default)]
struct NamedValues {
    /// The order in which a loop meets them.
    order: Vec<Arc<str>>,
    items: BTreeMap<Arc<str>, NamedValue>,
}

#[derive(Clone, Debug)]
enum NamedValue {
    Value(Value),
    Nested(TemplateContext),
}

impl TemplateContext {
    /// Sets a name. Dots nest it, as in `strength.red`.
    pub fn set(&mut self, name: &str, value: impl Into<Json>) {
        let item = name.rsplit('.').fold(NamedValue::from(value.into()), |item, key| {
            let mut names = Self::default();
            names.put(key.into(), item);
            NamedValue::Nested(names)
        });
        if let NamedValue::Nested(names) = item {
            self.extend(&names);
        }
    }

    /// These names and one more.
    pub fn with(mut self, name: &str, value: impl Into<Json>) -> Self {
        self.set(name, value);
        self
    }

    /// These names, for a template whose filters change case as `language` does.
    pub(crate) fn in_language(mut self, language: Language) -> Self {
        Arc::make_mut(&mut self.0).items.insert(LANGUAGE.into(), NamedValue::Value(language.code().into()));
        self
    }

    /// Adds all of `other`, merging nested names.
    pub fn extend(&mut self, other: &Self) {
        for key in &other.0.order {
            self.put(Arc::clone(key), other.0.items[key].clone());
        }
    }

    fn put(&mut self, key: Arc<str>, item: NamedValue) {
        let scope = Arc::make_mut(&mut self.0);
        match (scope.items.get_mut(&key), item) {
            (Some(NamedValue::Nested(old)), NamedValue::Nested(new)) => old.extend(&new),
            (Some(old), item) => *old = item,
            (None, item) => {
                scope.order.push(Arc::clone(&key));
                scope.items.insert(key, item);
            }
        }
    }

    pub(super) fn context(&self) -> Value {
        Value::from_dyn_object(Arc::clone(&self.0))
    }

    /// A hint, if some part of the dotted `path` names nothing.
    pub(super) fn lacks(&self, path: &str) -> Option<String> {
        let (key, rest) = path.split_once('.').unwrap_or((path, ""));
        match self.0.find(key) {
            None => Some(suggest(key, self.0.order.iter().map(|key| key.replace('-', "_")))),
            Some(NamedValue::Nested(names)) if !rest.is_empty() => names.lacks(rest),
            Some(_) => None,
        }
    }
}

/// Names taken as they stand: a dot in one nests nothing.
impl<'n, V: Into<Json>> FromIterator<(&'n str, V)> for TemplateContext {
    fn from_iter<I: IntoIterator<Item = (&'n str, V)>>(pairs: I) -> Self {
        let mut names = Self::default();
        pairs.into_iter().for_each(|(name, value)| names.put(name.into(), value.into().into()));
        names
    }
}

impl NamedValues {
    fn find(&self, key: &str) -> Option<&NamedValue> {
        let alike = |name: &str| {
            name.len() == key.len()
                && name.bytes().zip(key.bytes()).all(|(a, b)| a == b || (matches!(a, b'-' | b' ') && b == b'_'))
        };
        self.items.get(key).or_else(|| self.items.iter().find(|(name, _)| alike(name)).map(|(_, item)| item))
    }
}

impl Object for NamedValues {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str() {
            Some(key) => self.get_value_by_str(key),
            None => self.get_value_by_str(&key.as_i64()?.to_string()),
        }
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        self.find(key).map(NamedValue::value)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.order.iter().map(|key| Value::from(&**key)).collect())
    }
}

impl NamedValue {
    fn value(&self) -> Value {
        match self {
            Self::Value(value) => value.clone(),
            Self::Nested(names) => names.context(),
        }
    }
}

impl From<Json> for NamedValue {
    fn from(json: Json) -> Self {
        Self::Value(match json {
            Json::Null => Value::from(()),
            Json::Bool(flag) => Value::from(flag),
            Json::Number(number) => {
                number.as_i64().map_or_else(|| Value::from(number.as_f64().unwrap_or(0.0)), Value::from)
            }
            Json::String(text) => Value::from(text),
            Json::Array(items) => {
                Value::from(items.into_iter().map(|item| Self::from(item).value()).collect::<Vec<_>>())
            }
            Json::Object(fields) => {
                let mut names = TemplateContext::default();
                fields.into_iter().for_each(|(key, value)| names.put(key.into(), value.into()));
                return Self::Nested(names);
            }
        })
    }
}
