//! Sets blocks on pages: the booklet, the play aids and reports.

use kurbo::Size;

use super::Studio;
use crate::canvas::Frame;
use crate::parts::{Block, Book, Track};

/// A booklet's pages in reading order: a multiple of four, from the cover to the summary on the back.
/// A background that reaches a page's edge runs 4 mm past it.
pub fn booklet(studio: &Studio<'_>, book: &Book, page: Size) -> Vec<Frame> {
    todo!("{:?} {book:?} {page}", studio.log)
}

/// Loose pages under a running `title`: play aids, a report, printing instructions.
pub fn sheets(studio: &Studio<'_>, title: &str, blocks: &[Block], page: Size) -> Vec<Frame> {
    todo!("{:?} {title} {blocks:?} {page}", studio.log)
}

/// A track at true size, no wider than `width`.
pub fn track(studio: &Studio<'_>, track: &Track, width: f64) -> Frame {
    todo!("{:?} {track:?} {width}", studio.log)
}
