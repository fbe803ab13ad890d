//! Markdown read as blocks.
