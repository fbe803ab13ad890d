//! How a command ends.

use crate::base::Diagnostics;

/// How a command that understood its input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Exit status 0.
    Done,
    /// The check or preflight found an error: exit status 1.
    Failed,
}

/// What a command returns. An error is bad input or usage: exit status 2.
pub type Done = Result<Status, Diagnostics>;
