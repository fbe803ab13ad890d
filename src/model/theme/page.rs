//! How the booklet and play aids look.

use crate::source::Entry;

/// How the booklet and play aids look.
#[derive(Clone, Debug)]
pub struct PageStyle {}

impl PageStyle {
    pub(super) fn read(_root: Entry<'_>) -> Option<Self> {
        Some(Self {})
    }
}
