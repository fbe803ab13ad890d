//! Tests that run the `hexpress` binary as a user would.

mod architecture;
mod support;
