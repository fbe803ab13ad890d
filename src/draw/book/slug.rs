//! The strips that pages are stacked from: a line, a row of a table, a figure.

use std::sync::Arc;

use super::stack::append;
use crate::canvas::Frame;

/// How firmly a slug holds to the one above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Join {
    /// A column may end between them.
    #[default]
    Free,
    /// A column ends between them only to avoid a large hole.
    Reluctant,
    /// They are parted only if together they are taller than the page.
    Never,
    /// It starts a new page.
    NewPage,
}

/// One strip, as wide as its column or as the page.
#[derive(Clone, Debug, Default)]
pub struct Slug {
    pub frame: Frame,
    /// The space above it, which vanishes at the top of a column and grows to fill one.
    pub before: f64,
    /// The part of that which it asks for itself.
    pub wants: f64,
    /// The space that it needs below it if floats put a stranger there.
    pub after: f64,
    /// Whether it is a line of running text, whose leading may change a little.
    pub elastic: bool,
    pub join: Join,
    /// Whether it is a line of Hebrew or Arabic, which starts at the right.
    pub leftward: bool,
    /// Whether it runs across the page.
    pub wide: bool,
    /// Whether text may pass it, and what is joined below it, when it does not fit.
    pub floats: bool,
    /// The head of its table, set again if a column starts with it.
    pub head: Option<Arc<Frame>>,
    /// Whether it opens a section.
    pub opens: bool,
    /// Whether it heads a side's forces, which may start a page that would otherwise be spare.
    pub musters: bool,
    /// Whether it goes on with the paragraph, list or table of the slug above.
    pub continues: bool,
    /// The heading that it sets, by its place in the outline.
    pub topic: Option<usize>,
}

impl Slug {
    pub fn new(frame: Frame, join: Join) -> Self {
        Self { frame, join, ..Self::default() }
    }

    /// Its height, where leading is `leading` times the usual.
    pub fn height(&self, leading: f64) -> f64 {
        self.frame.size.height * if self.elastic { leading } else { 1.0 }
    }

    /// The space above it when floats have put it under a slug that did not come before it.
    pub fn under(&self, stranger: &Self) -> f64 {
        stranger.after.max(if self.continues { self.before } else { self.wants })
    }

    /// Moves it right, in a strip that is then `width` wide.
    pub fn indent(&mut self, by: f64, width: f64) {
        let moved = |frame: Frame| {
            let mut strip = Frame::new((width, frame.size.height));
            strip.place((by, 0.0), frame);
            strip
        };
        self.frame = moved(std::mem::take(&mut self.frame));
        self.head = self.head.take().map(|head| Arc::new(moved(Arc::unwrap_or_clone(head))));
    }
}

/// Lines, which may be `leftward`, as slugs that leave neither their first nor their last alone in a column.
pub fn running(lines: Vec<Frame>, leftward: bool) -> Vec<Slug> {
    let count = lines.len();
    let slug = |(index, line)| {
        let join = if index == 1 || index > 0 && index + 1 == count { Join::Never } else { Join::Free };
        Slug { elastic: true, leftward, ..Slug::new(line, join) }
    };
    lines.into_iter().enumerate().map(slug).collect()
}

/// Slugs one under another, as wide as the widest.
pub fn stacked(slugs: Vec<Slug>) -> Frame {
    let mut frame = Frame::default();
    for slug in slugs {
        let gap = if frame.items.is_empty() { 0.0 } else { slug.before };
        frame.size.width = frame.size.width.max(slug.frame.size.width);
        append(&mut frame, 0.0, gap, slug.frame);
    }
    frame
}

/// The room that blocks are set in.
#[derive(Clone, Copy, Debug)]
pub struct GalleyRoom {
    /// The width of a column.
    pub column: f64,
    /// The width across all the columns.
    pub full: f64,
    /// The height of a page's text.
    pub height: f64,
    /// Whether these are loose sheets, whose tables stand on their own and are bookmarked.
    pub loose: bool,
}
