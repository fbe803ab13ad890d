//! Tests that run the `hexpress` binary as a user would.

mod architecture;
mod check;
mod export;
mod help;
mod manual;
mod score;
mod skirmish;
mod start;
mod support;
mod writing;
