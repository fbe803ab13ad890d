//! Writes sheets and frames as files.
