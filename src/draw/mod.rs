//! Turns parts into frames.
//!
//! Takes what a kit says and a [`DrawContext`]; returns frames at true size. It knows no rule system,
//! and no paper beyond the page size it is given: sheets belong to `impose`.

pub mod book;
mod context;
mod ingredients;
pub mod map;
pub mod piece;
#[cfg(test)]
pub mod testing;

pub use context::DrawContext;
pub use ingredients::try_ingredients;
