//! Tests that run the `hexpress` binary as a user would.

mod architecture;
mod export;
mod check;
mod help;
mod manual;
mod score;
mod skirmish;
mod start;
mod support;
mod writing;
