//! How the map looks.

use crate::source::Entry;

/// How the map looks.
#[derive(Clone, Debug)]
pub struct MapStyle {}

impl MapStyle {
    pub(super) fn read(_root: Entry<'_>) -> Option<Self> {
        Some(Self {})
    }
}
