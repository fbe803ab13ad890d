//! Tests that run the `hexpress` binary as a user would.

mod architecture;
mod export;
mod help;
mod manual;
mod score;
mod start;
mod support;
mod writing;
