//! Sets blocks as one long run of slugs, with no pages yet.

use kurbo::{Circle, Point, Rect};

use super::paragraph::{Flush, Styled, baseline};
use super::setter::{Setter, down, lozenge, wash};
use super::slug::{GalleyRoom, Join, Slug, running};
use super::{figure, force, heading, ruler, table, track};
use crate::canvas::{Anchor, Frame, Item, Pen};
use crate::model::theme::PageManner;
use crate::parts::{Block, Table, Text};

/// A list of no more items than this, each of one line, is never broken.
const WHOLE_LIST: usize = 7;
/// Text of up to this many characters that introduces something wide, or lies between two such, is set wide too.
const SHORT_TEXT: usize = 360;
/// A table with fewer rows than this would stand alone in the first column, so it is set wide.
const LONG_TABLE: usize = 14;

/// Slugs for `blocks`, each set for a column or for the whole width.
pub fn galley(setter: Setter<'_>, blocks: &[Block], measure: GalleyRoom) -> Vec<Slug> {
    let mut flat = Vec::new();
    flatten(blocks, false, &mut flat);
    if !measure.loose {
        free_plates(setter, &mut flat, measure);
    }
    if measure.full > measure.column {
        widen(setter, &mut flat, measure);
    }
    let mut galley = Galley::new(setter, measure);
    for run in flat.chunk_by(|a, b| a.1 == b.1) {
        let (wide, start) = (run[0].1 && measure.full > measure.column, galley.slugs.len());
        let blocks: Vec<&Block> = run.iter().map(|(block, _)| *block).collect();
        galley.blocks(&blocks, if wide { measure.full } else { measure.column });
        galley.slugs[start..].iter_mut().for_each(|slug| slug.wide = wide);
    }
    galley.slugs
}

fn flatten<'b>(blocks: &'b [Block], wide: bool, flat: &mut Vec<(&'b Block, bool)>) {
    for block in blocks {
        match block {
            Block::Wide(inside) => flatten(inside, true, flat),
            _ => flat.push((block, wide)),
        }
    }
}

/// A map that takes most of a page cannot hold to its section's heading without leaving a great hole
/// above them. It goes before the heading, from where it floats to the top of the next page.
fn free_plates(setter: Setter<'_>, blocks: &mut [(&Block, bool)], measure: GalleyRoom) {
    for index in 0..blocks.len().saturating_sub(2) {
        if let [(Block::Heading { level: 1, .. }, _), (Block::Figure(figure, _), _), (next, _), ..] = blocks[index..]
            && !matches!(next, Block::Heading { level: 1, .. } | Block::PageBreak)
            && figure::is_plate(setter, figure, measure)
        {
            blocks.swap(index, index + 1);
        }
    }
}

/// Marks what is too wide for a column, and what would look stranded in one beside it.
fn widen(setter: Setter<'_>, blocks: &mut [(&Block, bool)], measure: GalleyRoom) {
    for (block, wide) in blocks.iter_mut() {
        *wide |= match block {
            Block::Table(table) => table::is_wide(setter, table, measure),
            Block::Figure(figure, _) => figure::is_wide(setter, figure, measure.column),
            Block::Force(_) | Block::Track(_) | Block::Ruler(_) => true,
            _ => false,
        };
    }
    let length = |blocks: &[(&Block, bool)]| -> usize {
        let length = |(block, _): &(&Block, bool)| match block {
            Block::Heading { .. } => 0,
            Block::Paragraph(text) => text.plain().chars().count(),
            Block::Table(table) if measure.loose && table.rows.len() < LONG_TABLE => SHORT_TEXT * 2 / 3,
            _ => SHORT_TEXT + 1,
        };
        blocks.iter().map(length).sum()
    };
    for page in blocks.split_mut(|(block, _)| matches!(block, Block::PageBreak)) {
        let mut runs = page.chunk_by_mut(|a, b| a.1 == b.1).peekable();
        let mut after_wide = false;
        while let Some(run) = runs.next() {
            // In a book, a float leaves the text before it alone, unless that text announces it.
            let announces = match run[run.len() - 1].0 {
                Block::Paragraph(text) => ends_with_colon(text),
                other => matches!(other, Block::Heading { .. }),
            };
            let before_wide = runs.peek().is_some_and(|next| measure.loose || announces || !floats(next[0].0));
            let is_heading = |(block, _): &(&Block, bool)| matches!(block, Block::Heading { .. });
            let mut from = run.len();
            if length(run) <= SHORT_TEXT && (before_wide || after_wide && measure.loose) {
                from = 0;
            } else if let Some(last) = run.iter().rposition(is_heading).filter(|_| before_wide)
                && length(&run[last..]) <= SHORT_TEXT
            {
                from = run[..last].iter().rposition(|block| !is_heading(block)).map_or(0, |other| other + 1);
            }
            run[from..].iter_mut().for_each(|(_, wide)| *wide = true);
            after_wide = true;
        }
    }
}

/// Whether a block names itself, and so can stand a little way from where it was written.
fn floats(block: &Block) -> bool {
    matches!(block, Block::Table(Table { title: Some(_), .. }) | Block::Figure(..) | Block::Track(_) | Block::Ruler(_))
}

fn ends_with_colon(text: &Text) -> bool {
    text.0.last().is_some_and(|inline| inline.text.trim_end().ends_with(':'))
}

struct Galley<'a> {
    setter: Setter<'a>,
    measure: GalleyRoom,
    slugs: Vec<Slug>,
    /// The space that the last block wants below it.
    after: f64,
    /// How the next block holds to the last.
    join: Join,
    /// Whether the last block was a heading, which holds the next one closer.
    headed: bool,
    /// How many lists and asides enclose this.
    depth: usize,
}

impl<'a> Galley<'a> {
    fn new(setter: Setter<'a>, measure: GalleyRoom) -> Self {
        Self { setter, measure, slugs: Vec::new(), after: 0.0, join: Join::Free, headed: false, depth: 0 }
    }

    /// Adds one block's slugs, with the space that it wants above and below, in lines.
    fn add(&mut self, mut slugs: Vec<Slug>, before: f64, after: f64) {
        let Some(first) = slugs.first_mut() else { return };
        let line = self.setter.leading();
        first.wants = before * line * if self.headed { 0.6 } else { 1.0 };
        first.before = self.after.max(first.wants);
        first.join = std::mem::take(&mut self.join);
        first.floats &= first.join == Join::Free && self.depth == 0;
        slugs.iter_mut().skip(1).for_each(|slug| slug.continues = true);
        (self.after, self.headed) = (after * line, false);
        slugs.iter_mut().rev().take(1).for_each(|last| last.after = self.after);
        self.slugs.append(&mut slugs);
    }

    fn blocks(&mut self, blocks: &[&Block], width: f64) {
        let (setter, mut rest) = (self.setter, blocks);
        let apart = if self.measure.loose { 1.25 } else { 0.85 };
        while let [block, after @ ..] = rest {
            rest = after;
            match block {
                Block::Heading { level, text, id, .. } => {
                    let topic = id.as_deref().and_then(|id| setter.outline.place(id));
                    let number = topic.and_then(|topic| setter.outline.topics[topic].number.as_deref());
                    let start = self.slugs.len();
                    if let (2 | 3, Some(number), Some(Block::Paragraph(body))) = (level, number, rest.first()) {
                        self.paragraph(
                            heading::run_in(setter, *level, number, text),
                            body,
                            width,
                            1.2 / f64::from(*level),
                        );
                        rest = &rest[1..];
                    } else {
                        let (frame, before, after) = heading::set(setter, *level, number, text, width);
                        self.add(vec![Slug { opens: *level == 1, ..Slug::new(frame, Join::Free) }], before, after);
                        (self.join, self.headed) = (Join::Never, true);
                    }
                    if let Some(topic) = topic {
                        let (id, title) = (&setter.outline.topics[topic].id, &setter.outline.topics[topic].title);
                        let title = number.map_or_else(|| title.clone(), |number| format!("{number} {title}"));
                        self.anchor(start, id, (*level <= 2).then_some((*level, title)));
                        self.slugs[start].topic = Some(topic);
                    }
                }
                Block::Paragraph(text) => self.paragraph(Vec::new(), text, width, 0.0),
                Block::List { start, items } => self.list(*start, items, width),
                Block::Aside(inside) => self.aside(inside, width),
                Block::Table(table) => {
                    let mut slugs = table::set(setter, table, width);
                    // On a play aid, the words after a table are about it.
                    let explained = self.measure.loose && matches!(rest.first(), Some(Block::Paragraph(_)));
                    slugs.iter_mut().take(1).for_each(|first| first.floats = table.title.is_some() && !explained);
                    self.titled(slugs, table.title.as_deref(), apart);
                }
                Block::Figure(figure, caption) => {
                    self.add(figure::set(setter, figure, caption, width, self.measure), 0.7, 0.8);
                }
                Block::Force(side) => self.add(force::set(setter, side, width, self.measure.height), 0.9, 0.9),
                Block::Track(track) => self.titled(track::set(setter, track, width), Some(&track.title), apart),
                Block::Holding(room) => self.titled(track::holding(setter, room, width), Some(&room.title), apart),
                Block::Ruler(ruler) => self.titled(ruler::set(setter, ruler, width), Some(&ruler.title), apart),
                Block::Wide(inside) => self.blocks(&inside.iter().collect::<Vec<_>>(), width),
                Block::PageBreak => self.join = Join::NewPage,
            }
            // A list, or a table with no title, is explained by the text above it.
            let is_text = matches!(block, Block::Paragraph(_) | Block::Heading { .. });
            if is_text && matches!(rest.first(), Some(Block::List { .. } | Block::Table(Table { title: None, .. }))) {
                self.join = Join::Never;
            }
        }
    }

    fn anchor(&mut self, slug: usize, id: &str, bookmark: Option<(u8, String)>) {
        let anchor = Anchor { id: self.setter.anchor(id), bookmark };
        self.slugs[slug].frame.items.push(Item::Anchor(Point::ZERO, anchor));
    }

    /// Adds a table, track or ruler, bookmarked by its title on loose sheets that have no headings.
    fn titled(&mut self, slugs: Vec<Slug>, title: Option<&str>, apart: f64) {
        let start = self.slugs.len();
        self.add(slugs, apart, apart);
        let marked = self.measure.loose && self.setter.outline.topics.is_empty() && start < self.slugs.len();
        if let Some(title) = title.filter(|title| marked && !title.is_empty()) {
            self.anchor(start, &format!("{title} {start}"), Some((1, title.to_owned())));
        }
    }

    fn paragraph(&mut self, mut spans: Vec<Styled>, text: &Text, width: f64, before: f64) {
        let setter = self.setter;
        spans.extend(setter.styled(text, setter.body()));
        // Justifying fewer than about forty letters opens rivers.
        let flush = if setter.style.justify && width > 18.0 * setter.em() { Flush::Justified } else { Flush::Left };
        let prose = setter.prose(spans);
        self.add(running(prose.lines(width, flush, setter.leading()), prose.is_leftward()), before, 0.36);
        if ends_with_colon(text) {
            self.join = Join::Never;
        }
    }

    fn nested(&self, setter: Setter<'a>, blocks: &[Block], width: f64) -> Vec<Slug> {
        let mut inner = Self { depth: self.depth + 1, ..Self::new(setter, self.measure) };
        inner.blocks(&blocks.iter().collect::<Vec<_>>(), width);
        inner.slugs
    }

    fn list(&mut self, start: Option<u64>, items: &[Vec<Block>], width: f64) {
        let (setter, em, mut slugs) = (self.setter, self.setter.em(), Vec::new());
        let style = setter.label(0.96, setter.style.accent);
        let number = |index: usize| start.map(|start| format!("{}.", start.saturating_add(index as u64)));
        let widest =
            number(items.len().saturating_sub(1)).map_or(0.0, |last| setter.context.fonts.width(&last, &style));
        let indent = (widest + 0.55 * em).max(1.25 * em).min(width / 3.0);
        for (index, item) in items.iter().enumerate() {
            let mut lines = self.nested(setter, item, width - indent);
            if lines.is_empty() {
                lines.push(Slug::new(Frame::new((width, setter.leading())), Join::Free));
            }
            let leftward = lines[0].leftward;
            lines.iter_mut().for_each(|slug| slug.indent(if leftward { 0.0 } else { indent }, width));
            let (first, y) = (&mut lines[0], baseline(em, setter.leading()));
            first.before = 0.14 * setter.leading();
            let dot = Point::new(if leftward { width - 0.4 * em } else { 0.4 * em }, y - 0.26 * em);
            match (number(index), setter.style.manner) {
                (Some(number), _) if leftward => {
                    let mirrored = format!(".{}", number.trim_end_matches('.'));
                    _ = setter.put(&mut first.frame, (width - indent + 0.45 * em, y), &mirrored, &style, Flush::Left)
                }
                (Some(number), _) => {
                    _ = setter.put(&mut first.frame, (indent - 0.45 * em, y), &number, &style, Flush::Right)
                }
                (None, _) if self.depth > 0 => {
                    first.frame.fill(Rect::from_center_size(dot, (0.4 * em, 0.2)), style.color)
                }
                (None, PageManner::Brush) => first.frame.fill(lozenge(dot, 0.21 * em), style.color),
                (None, PageManner::Band) => {
                    first.frame.fill(Rect::from_center_size(dot, (0.3 * em, 0.3 * em)), style.color)
                }
                (None, PageManner::Line) => first.frame.fill(Circle::new(dot, 0.14 * em), style.color),
            }
            // A list leaves no single line before or after a break.
            if slugs.len() == 1 || index + 1 == items.len() && index > 0 && lines.len() == 1 {
                lines[0].join = Join::Never;
            }
            slugs.append(&mut lines);
        }
        if slugs.len() == items.len() && items.len() <= WHOLE_LIST {
            slugs.iter_mut().skip(1).for_each(|line| line.join = Join::Never);
        }
        if self.depth > 0 {
            self.after = 0.14 * setter.leading();
        }
        self.add(slugs, if self.depth > 0 { 0.0 } else { 0.42 }, 0.45);
    }

    /// Each slug of an aside paints its own slice of the panel, so a long one can break.
    fn aside(&mut self, blocks: &[Block], width: f64) {
        /// Slices overlap, or viewers show a seam between them.
        const LAP: f64 = 0.15;
        let (style, pad) = (self.setter.style, 2.4);
        let (bar, right) = if style.manner == PageManner::Line { (0.3, 0.0) } else { (0.7, pad) };
        let mut slugs = self.nested(self.setter.on(style.panel).scaled(0.95), blocks, width - bar - pad - right);
        let count = slugs.len();
        let leftward = slugs.first().is_some_and(|slug| slug.leftward);
        let (edge, start) = if leftward { (width - bar / 2.0, right) } else { (bar / 2.0, bar + pad) };
        let whole = slugs.iter().map(|slug| slug.frame.size.height).sum::<f64>() < self.measure.height / 4.0;
        for (index, slug) in slugs.iter_mut().enumerate() {
            let (top, bottom) = (if index == 0 { right * 0.7 } else { slug.before }, right * 0.7);
            let height = top + slug.frame.size.height + if index + 1 == count { bottom } else { 0.0 };
            let (mut slice, reach) = (Frame::new((width, height)), height + if index + 1 < count { LAP } else { 0.0 });
            wash(&mut slice, Rect::new(0.0, 0.0, width, reach), style.panel);
            down(&mut slice, edge, 0.0, reach, Pen::new(style.accent, bar));
            slice.place((start, top), std::mem::take(&mut slug.frame));
            let join = if slug.join == Join::Never || whole { Join::Never } else { Join::Reluctant };
            *slug = Slug { topic: slug.topic, leftward: slug.leftward, ..Slug::new(slice, join) };
        }
        self.add(slugs, 0.65, 0.75);
    }
}
