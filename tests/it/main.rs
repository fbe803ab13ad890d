//! Tests that run the `hexpress` binary as a user would.

mod architecture;
mod art;
mod banners;
mod build;
mod charts;
mod check;
mod editions;
mod export;
mod frozen;
mod help;
mod language;
mod library;
mod manual;
mod paper;
mod press;
mod publisher;
mod released_api;
mod safety;
mod score;
mod skirmish;
mod start;
mod support;
mod tables;
mod verdict;
mod watch;
mod writing;
