//! Where the fields of a counter or a card were written, so that a fault in one is reported there.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::Span;

/// The place of each field of one face.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldPlaces {
    /// The id of its row, which all the copies of that row share.
    pub row: Option<String>,
    /// The cells of its row, by column.
    pub cells: Arc<BTreeMap<String, Span>>,
    /// The fields that do not come from the column of their own name.
    pub others: Vec<(String, Span)>,
}

impl FieldPlaces {
    /// Where `field` was written, if an author wrote it.
    pub fn of(&self, field: &str) -> Option<&Span> {
        let other = self.others.iter().rfind(|(name, _)| name == field).map(|(_, span)| span);
        other.or_else(|| self.cells.get(field))
    }
}
