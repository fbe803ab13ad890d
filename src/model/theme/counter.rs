//! How counters and cards look.

use crate::source::Entry;

/// How counters and cards look.
#[derive(Clone, Debug)]
pub struct CounterStyle {}

impl CounterStyle {
    pub(super) fn read(_root: Entry<'_>) -> Option<Self> {
        Some(Self {})
    }
}
