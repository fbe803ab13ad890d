//! A TOML document whose values remember where they were written and whether anyone read them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Entry;
use crate::base::{Diagnostic, Log, SourceText, Span, suggest};

/// One or more TOML files, merged. Read it through [`Tree::root`], then call [`Tree::report_unread`].
#[derive(Clone, Debug)]
pub struct Tree(Node);

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Text(String),
    Integer(i64),
    Float(f64),
    Bool(bool),
    List(Vec<Node>),
    Table(Table),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// In the order written.
    pub fields: Vec<Field>,
    /// Every key that a reader looked for, to suggest in place of an unknown one.
    pub asked: RefCell<BTreeSet<String>>,
    /// Whether a reader looked inside. If none did, its own error has been reported already.
    pub opened: Cell<bool>,
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub key: String,
    pub key_span: Span,
    pub node: Node,
}

impl Tree {
    /// Parses one file, noting every syntax error in `log`.
    pub fn parse(file: &Arc<SourceText>, log: &Log) -> Option<Self> {
        let (table, errors) = DeTable::parse_recoverable(&file.text);
        for error in &errors {
            let span = Span::new(file, error.span().unwrap_or(0..0));
            log.push(
                Diagnostic::error(&span, error.message())
                    .with_hint("write `key = value`, with text in straight quotes and each key once"),
            );
        }
        let value = errors.is_empty().then(|| table_value(file, table.get_ref(), log))?;
        Some(Self(Node { span: Span::new(file, 0..0), value }))
    }

    /// This tree laid over `base`: tables merge key by key, and any other value replaces.
    pub fn over(self, base: Self) -> Self {
        Self(merge(base.0, self.0))
    }

    /// The top table. Whatever is wrong with a value read from it is noted in `log`.
    pub fn root<'a>(&'a self, log: &'a Log) -> Entry<'a> {
        Entry::root(&self.0, log)
    }

    /// Notes an error for each key that no reader asked for, suggesting the nearest that one did.
    pub fn report_unread(&self, log: &Log) {
        report_unread(&self.0, log);
    }
}

fn table_value(file: &Arc<SourceText>, table: &DeTable<'_>, log: &Log) -> Value {
    let mut pairs: Vec<_> = table.iter().collect();
    pairs.sort_by_key(|(key, _)| key.span().start);
    let fields = pairs
        .into_iter()
        .map(|(key, value)| Field {
            key: key.get_ref().to_string(),
            key_span: Span::new(file, key.span()),
            node: node(file, value, log),
        })
        .collect();
    Value::Table(Table { fields, ..Table::default() })
}

fn node(file: &Arc<SourceText>, value: &Spanned<DeValue<'_>>, log: &Log) -> Node {
    let span = Span::new(file, value.span());
    let unreadable = || {
        log.push(Diagnostic::error(&span, "this number is too large").with_hint("use a smaller one"));
        Value::Integer(0)
    };
    let value = match value.get_ref() {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(n) => i64::from_str_radix(n.as_str(), n.radix()).map_or_else(|_| unreadable(), Value::Integer),
        DeValue::Float(n) => {
            n.as_str().parse().ok().filter(|n: &f64| n.is_finite()).map_or_else(unreadable, Value::Float)
        }
        DeValue::Boolean(flag) => Value::Bool(*flag),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => Value::List(items.iter().map(|item| node(file, item, log)).collect()),
        DeValue::Table(table) => table_value(file, table, log),
    };
    Node { span, value }
}

fn merge(base: Node, top: Node) -> Node {
    let value = match (base.value, top.value) {
        (Value::Table(mut merged), Value::Table(changes)) => {
            for field in changes.fields {
                match merged.fields.iter_mut().find(|old| old.key == field.key) {
                    Some(old) => *old = Field { node: merge(old.node.clone(), field.node), ..field },
                    None => merged.fields.push(field),
                }
            }
            merged.asked.get_mut().extend(changes.asked.into_inner());
            Value::Table(merged)
        }
        (_, value) => value,
    };
    Node { span: top.span, value }
}

fn report_unread(node: &Node, log: &Log) {
    match &node.value {
        Value::List(items) => items.iter().for_each(|item| report_unread(item, log)),
        Value::Table(table) if table.opened.get() => {
            let asked = table.asked.borrow();
            for field in &table.fields {
                if asked.contains(&field.key) {
                    report_unread(&field.node, log);
                } else {
                    let message = format!("unknown key `{}`", field.key);
                    log.push(Diagnostic::error(&field.key_span, message).with_hint(suggest(&field.key, asked.iter())));
                }
            }
        }
        _ => {}
    }
}
