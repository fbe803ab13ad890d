//! Sets blocks on pages: the booklet, the play aids, the box and reports.
//!
//! `galley` sets blocks as slugs, strips as wide as a column or the page. `paginate` deals them out
//! by their heights, as `fitting` finds best, `page` stacks them, and `booklet` and `sheets` add the furniture. Nothing is
//! transparent, and no rule is finer than a press can hold.

mod booklet;
mod box_back;
mod breaks;
mod chart;
mod contents;
mod counters;
mod cover;
mod figure;
mod fitting;
mod force;
mod galley;
mod heading;
#[cfg(test)]
mod language_tests;
mod page;
mod paginate;
mod paragraph;
mod ruler;
mod setter;
mod sheets;
mod slug;
mod stack;
mod table;
#[cfg(test)]
mod tests;
mod track;
mod wrap;

pub use booklet::booklet;
pub use cover::shown as cover_shown;
pub use fitting::Binding;
#[cfg(test)]
pub use sheets::aids;
pub use sheets::{aids_by_run, margin_chart, sheets};
pub use track::track;
pub use wrap::{Wrap, wraps};
