//! The page's messages, answered in memory.
