//! The tree of one of a game's several scenarios: its `[[scenario]]` laid over the rest of the file.

use super::Tree;
use super::tree::{TomlNode, TomlTable, TomlValue};
use crate::base::Log;

/// The key of the list.
const LIST: &str = "scenario";
/// The keys of a `[[scenario]]` that describe it. Any other is a change to the rest of the file.
pub const OWN_KEYS: [&str; 6] = ["id", "title", "text", "first_turn", "last_turn", "set_up"];
/// The key under which a narrowed tree holds those.
pub const THIS_SCENARIO: &str = "this scenario";

impl Tree {
    fn scenarios(&self) -> &[TomlNode] {
        let TomlValue::Table(root) = &self.0.value else { return &[] };
        match root.fields.iter().find(|field| field.key == LIST).map(|field| &field.node.value) {
            Some(TomlValue::List(items)) => items,
            _ => &[],
        }
    }

    /// How many `[[scenario]]`s it lists.
    pub fn scenario_count(&self) -> usize {
        self.scenarios().len()
    }

    /// As [`Self::report_unread`], for a narrowed tree. The keys at its top were judged when the shared part was read.
    pub fn report_unread_changes(&self, log: &Log) {
        self.root(log).entries();
        self.report_unread(log);
    }

    /// This tree with the scenario at `place` laid over it, as a variant is, and with no list of scenarios.
    pub fn narrowed(&self, place: usize, log: &Log) -> Option<Self> {
        let TomlNode { span, value: TomlValue::Table(written) } = self.scenarios().get(place)? else { return None };
        let table = |fields| TomlNode {
            span: span.clone(),
            value: TomlValue::Table(TomlTable { fields, ..TomlTable::default() }),
        };
        let (own, changes) = written.fields.iter().cloned().partition(|field| OWN_KEYS.contains(&field.key.as_str()));
        let mut shared = self.clone();
        if let TomlValue::Table(root) = &mut shared.0.value {
            root.fields.retain(|field| field.key != LIST);
        }
        Some(Self(TomlNode::table(THIS_SCENARIO, table(own))).over(Self(table(changes)).extending(shared, log)))
    }
}
