//! A TOML document whose values remember where they were written and whether anyone read them.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::syntax;
use crate::base::{Diagnostic, Log, SourceText, Span, limits, suggest};

/// One or more TOML files, merged. Read it through [`Tree::root`], then call [`Tree::report_unread`].
#[derive(Clone, Debug)]
pub struct Tree(pub(super) TomlNode);

#[derive(Clone, Debug)]
pub(super) struct TomlNode {
    pub span: Span,
    pub value: TomlValue,
}

#[derive(Clone, Debug)]
pub(super) enum TomlValue {
    Text(String),
    Integer(i64),
    Float(f64),
    Bool(bool),
    List(Vec<TomlNode>),
    Table(TomlTable),
}

#[derive(Clone, Debug, Default)]
pub(super) struct TomlTable {
    /// In the order written.
    pub fields: Vec<TomlField>,
    /// Every key that a reader looked for, to suggest in place of an unknown one.
    pub asked: RefCell<BTreeSet<String>>,
    /// Whether a reader looked inside. If none did, its own error has been reported already.
    pub opened: Cell<bool>,
}

#[derive(Clone, Debug)]
pub(super) struct TomlField {
    pub key: String,
    pub key_span: Span,
    pub node: TomlNode,
}

impl Tree {
    /// Parses one file, noting every syntax error in `log`.
    pub fn parse(file: &Arc<SourceText>, log: &Log) -> Option<Self> {
        let (table, errors) = DeTable::parse_recoverable(&file.text);
        let places = errors.iter().map(|error| (error.span().unwrap_or(0..0), error.message()));
        syntax::explain(file, places).into_iter().for_each(|error| log.push(error));
        let value = errors.is_empty().then(|| table_value(file, table.get_ref(), log))?;
        let root = TomlNode { span: Span::new(file, 0..0), value };
        if let Some(deep) = root.deeper_than(limits::NESTING) {
            let hint = format!("the limit is {} tables and lists within one another", limits::NESTING);
            return log.keep(Err(Diagnostic::error(&deep.span, "this is nested too deeply").with_hint(hint)));
        }
        Some(Self(root))
    }

    /// This tree laid over `base`: tables merge key by key, and any other value replaces.
    pub fn over(self, mut base: Self) -> Self {
        base.0.absorb(self.0, &|_, _, new| new);
        base
    }

    /// Calls `visit` with every text and its place, except those under a key in `skipped`.
    pub fn each_text(&self, skipped: &[&str], visit: &mut dyn FnMut(&str, &Span)) {
        self.0.each_text(skipped, visit);
    }

    /// Notes an error for each key that no reader asked for, suggesting the nearest that one did.
    pub fn report_unread(&self, log: &Log) {
        report_unread(&self.0, log);
    }
}

#[cfg(test)]
impl Tree {
    /// The dotted path of every key that a reader looked for. An item of a list adds `[]`.
    pub fn asked(&self) -> BTreeSet<String> {
        fn gather(node: &TomlNode, path: &str, found: &mut BTreeSet<String>) {
            let under = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
            if let TomlValue::Table(table) = &node.value {
                found.extend(table.asked.borrow().iter().map(|key| under(key)));
            }
            for (key, child) in node.children() {
                gather(child, &if key.is_empty() { format!("{path}[]") } else { under(key) }, found);
            }
        }
        let mut found = BTreeSet::new();
        gather(&self.0, "", &mut found);
        found
    }
}

fn table_value(file: &Arc<SourceText>, table: &DeTable<'_>, log: &Log) -> TomlValue {
    let mut pairs: Vec<_> = table.iter().collect();
    pairs.sort_by_key(|(key, _)| key.span().start);
    let fields = pairs
        .into_iter()
        .map(|(key, value)| TomlField {
            key: key.get_ref().to_string(),
            key_span: Span::new(file, key.span()),
            node: node(file, value, log),
        })
        .collect();
    TomlValue::Table(TomlTable { fields, ..TomlTable::default() })
}

pub(super) fn node(file: &Arc<SourceText>, value: &Spanned<DeValue<'_>>, log: &Log) -> TomlNode {
    let span = Span::new(file, value.span());
    let unreadable = || {
        log.push(Diagnostic::error(&span, "this number is too large").with_hint("use a smaller one"));
        TomlValue::Integer(0)
    };
    let value = match value.get_ref() {
        DeValue::String(text) => TomlValue::Text(text.to_string()),
        DeValue::Integer(n) => {
            i64::from_str_radix(n.as_str(), n.radix()).map_or_else(|_| unreadable(), TomlValue::Integer)
        }
        DeValue::Float(n) => {
            n.as_str().parse().ok().filter(|n: &f64| n.is_finite()).map_or_else(unreadable, TomlValue::Float)
        }
        DeValue::Boolean(flag) => TomlValue::Bool(*flag),
        DeValue::Datetime(date) => TomlValue::Text(date.to_string()),
        DeValue::Array(items) => TomlValue::List(items.iter().map(|item| node(file, item, log)).collect()),
        DeValue::Table(table) => table_value(file, table, log),
    };
    TomlNode { span, value }
}

/// Makes one list of two that stand under the same key: the older, then the newer.
type JoinLists<'j> = &'j dyn Fn(&str, Vec<TomlNode>, Vec<TomlNode>) -> Vec<TomlNode>;

impl TomlNode {
    /// Lays `top` over this: tables merge key by key, lists as `join` says, and any other value replaces.
    pub(super) fn absorb(&mut self, top: Self, join: JoinLists<'_>) {
        self.span = top.span;
        let (TomlValue::Table(merged), true) = (&mut self.value, matches!(top.value, TomlValue::Table(_))) else {
            self.value = top.value;
            return;
        };
        let TomlValue::Table(changes) = top.value else { return };
        let places: BTreeMap<String, usize> = merged.fields.iter().map(|field| field.key.clone()).zip(0..).collect();
        for mut field in changes.fields {
            let Some(old) = places.get(&field.key).map(|&place| &mut merged.fields[place]) else {
                merged.fields.push(field);
                continue;
            };
            if let (TomlValue::List(older), TomlValue::List(newer)) = (&mut old.node.value, &mut field.node.value) {
                *newer = join(&field.key, std::mem::take(older), std::mem::take(newer));
            }
            old.key_span = field.key_span;
            old.node.absorb(field.node, join);
        }
        merged.asked.get_mut().extend(changes.asked.into_inner());
    }

    /// What this table or list holds, each with its key if it has one.
    fn children(&self) -> Vec<(&str, &Self)> {
        match &self.value {
            TomlValue::List(items) => items.iter().map(|item| ("", item)).collect(),
            TomlValue::Table(table) => table.fields.iter().map(|field| (field.key.as_str(), &field.node)).collect(),
            _ => Vec::new(),
        }
    }

    fn deeper_than(&self, depth: usize) -> Option<&Self> {
        self.children()
            .into_iter()
            .find_map(|(_, child)| depth.checked_sub(1).map_or(Some(child), |depth| child.deeper_than(depth)))
    }

    fn each_text(&self, skipped: &[&str], visit: &mut dyn FnMut(&str, &Span)) {
        if let TomlValue::Text(text) = &self.value {
            visit(text, &self.span);
        }
        for (_, child) in self.children().into_iter().filter(|(key, _)| !skipped.contains(key)) {
            child.each_text(skipped, visit);
        }
    }
}

impl TomlField {
    /// The error for a key that no reader knows.
    pub(super) fn unknown(&self, hint: String) -> Diagnostic {
        Diagnostic::error(&self.key_span, format!("unknown key `{}`", self.key)).with_hint(hint)
    }
}

fn report_unread(node: &TomlNode, log: &Log) {
    match &node.value {
        TomlValue::List(items) => {
            for item in items {
                // Any item of a list may have an id, by which a variant or `--set` finds it.
                if let TomlValue::Table(table) = &item.value {
                    table.asked.borrow_mut().insert("id".to_owned());
                }
                report_unread(item, log);
            }
        }
        TomlValue::Table(table) if table.opened.get() => {
            let asked = table.asked.borrow();
            for field in &table.fields {
                if asked.contains(&field.key) {
                    report_unread(&field.node, log);
                } else {
                    log.push(field.unknown(suggest(&field.key, asked.iter())));
                }
            }
        }
        _ => {}
    }
}
