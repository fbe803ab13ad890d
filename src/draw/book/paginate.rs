//! Deals slugs out to columns and pages.
//!
//! Works on heights alone. Columns are filled in turn, and balanced above anything wide and at the
//! end. A float that does not fit waits for the next column or page while the text passes it.

use std::collections::VecDeque;
use std::ops::Range;

use super::slug::{Join, Slug};

/// A hole shorter than this is not worth moving a float for.
const SMALL_HOLE: f64 = 9.0;
/// A hole taller than this is worth breaking a table for, or letting a heading pass a float.
const LARGE_HOLE: f64 = 42.0;
/// The most floats that wait at once.
const WAITING: usize = 3;
/// The share of the space between blocks that may be taken away to fit one more line.
const SQUEEZE: f64 = 0.15;

/// Slugs that stand together.
type SlugRun = Range<usize>;

/// Columns side by side, or one column across the page.
#[derive(Clone, Debug)]
pub struct ColumnBand {
    pub top: f64,
    pub height: f64,
    /// How far short of that its shortest column ends.
    pub slack: f64,
    /// The slugs of each column.
    pub columns: Vec<Vec<usize>>,
}

/// The bands of one page, from the top.
pub type PageBands = Vec<ColumnBand>;

/// The page that slugs are dealt to.
#[derive(Clone, Copy, Debug)]
pub struct PageRoom {
    pub columns: usize,
    pub height: f64,
    /// The leading of running text, against the usual.
    pub leading: f64,
    /// Whether tables are kept whole at the cost of larger holes, as on play aids.
    pub loose: bool,
}

/// The pages that `slugs` fill.
pub fn paginate(slugs: &[Slug], room: PageRoom) -> Vec<PageBands> {
    let mut tops = vec![0.0];
    let mut gaps = vec![0.0];
    let mut queue: VecDeque<SlugRun> = VecDeque::new();
    for (index, slug) in slugs.iter().enumerate() {
        tops.push(tops[index] + slug.before * room.leading + slug.height(room.leading));
        gaps.push(gaps[index] + slug.before * room.leading);
        match queue.back_mut() {
            Some(unit) if matches!(slug.join, Join::Reluctant | Join::Never) && slug.wide == slugs[unit.start].wide => {
                unit.end += 1;
            }
            _ => queue.push_back(index..index + 1),
        }
    }
    let dealer = Dealer { slugs, room, tops, gaps };
    std::iter::from_fn(|| (!queue.is_empty()).then(|| dealer.page(&mut queue))).collect()
}

struct Dealer<'a> {
    slugs: &'a [Slug],
    room: PageRoom,
    /// The height of all the slugs before each, and of the spaces among them.
    tops: Vec<f64>,
    gaps: Vec<f64>,
}

/// Columns filled from a run of units, and what is left of the run.
struct Deal {
    columns: Vec<Vec<usize>>,
    tallest: f64,
    shortest: f64,
    rest: VecDeque<SlugRun>,
}

impl Dealer<'_> {
    fn page(&self, queue: &mut VecDeque<SlugRun>) -> PageBands {
        let (mut page, mut waiting, mut bottom): (PageBands, Vec<SlugRun>, f64) = (Vec::new(), Vec::new(), 0.0);
        while let Some(first) = queue.front().map(|unit| &self.slugs[unit.start]) {
            if first.join == Join::NewPage && !page.is_empty() {
                break;
            }
            let top = if page.is_empty() { 0.0 } else { bottom + self.gap(first) };
            let (room, fresh) = (self.room.height - top, page.is_empty());
            let mut run = self.take_run(queue, VecDeque::new());
            let mut deal = self.settle(&run, first.wide, room, fresh);
            if first.wide {
                // Floats that are left over wait, and the columns after them go on here.
                let all_float = deal.rest.iter().all(|unit| self.slugs[unit.start].floats);
                if all_float && waiting.len() + deal.rest.len() <= WAITING && room - deal.tallest > LARGE_HOLE {
                    waiting.extend(deal.rest.drain(..));
                }
            } else {
                // Rather than end early or unevenly above a wide float, the columns run on past it.
                while deal.rest.is_empty() && waiting.len() < WAITING {
                    let fits =
                        |unit: &SlugRun, left: f64| self.height(unit, true) + self.gap(&self.slugs[unit.start]) <= left;
                    let text_follows = queue
                        .get(1)
                        .map(|unit| &self.slugs[unit.start])
                        .is_some_and(|slug| !slug.wide && slug.join != Join::NewPage);
                    let uneven = text_follows && deal.tallest - deal.shortest > LARGE_HOLE * 0.6;
                    let passable = |unit: &mut SlugRun| {
                        let slug = &self.slugs[unit.start];
                        slug.wide
                            && slug.floats
                            && (uneven || !fits(unit, room - deal.tallest))
                            && self.height(unit, true) <= self.room.height
                    };
                    let Some(float) = queue.pop_front_if(passable) else { break };
                    waiting.push(float);
                    run = self.take_run(queue, run);
                    deal = self.settle(&run, false, room, fresh);
                }
            }
            let full = !deal.rest.is_empty();
            // A few lines under something wide would be taken for its caption.
            if full && !first.wide && !fresh && room < LARGE_HOLE * 0.7 {
                run.into_iter().rev().for_each(|unit| queue.push_front(unit));
                break;
            }
            if deal.tallest > 0.0 || deal.columns.iter().any(|column| !column.is_empty()) {
                let height = if full && !first.wide { room } else { deal.tallest.min(room) };
                page.push(ColumnBand { top, height, slack: height - deal.shortest, columns: deal.columns });
                bottom = top + height;
            }
            deal.rest.into_iter().rev().for_each(|unit| queue.push_front(unit));
            if full {
                break;
            }
            if !first.wide {
                waiting.drain(..).rev().for_each(|unit| queue.push_front(unit));
            }
        }
        waiting.into_iter().rev().for_each(|unit| queue.push_front(unit));
        page
    }

    /// The space between two bands.
    fn gap(&self, first: &Slug) -> f64 {
        first.before.max(4.0) * self.room.leading
    }

    /// Adds to `run` the units of its width at the front of the queue: all, or more than a page holds.
    fn take_run(&self, queue: &mut VecDeque<SlugRun>, mut run: VecDeque<SlugRun>) -> VecDeque<SlugRun> {
        let (mut height, plenty) = (0.0, self.room.height * (self.room.columns + WAITING + 1) as f64);
        while let Some(unit) = queue.pop_front_if(|unit| {
            let (slug, first) = (&self.slugs[unit.start], run.front().map(|unit| &self.slugs[unit.start]));
            first.is_none_or(|first| slug.wide == first.wide && slug.join != Join::NewPage && height < plenty)
        }) {
            height += self.height(&unit, false);
            run.push_back(unit);
        }
        run
    }

    /// Deals a run to one band of at most `room`, with its columns balanced if it all fits.
    fn settle(&self, run: &VecDeque<SlugRun>, wide: bool, room: f64, fresh: bool) -> Deal {
        let count = if wide { 1 } else { self.room.columns };
        let hole = if self.room.loose { LARGE_HOLE * 2.2 } else { LARGE_HOLE };
        let full = self.deal(run, count, room, hole, fresh);
        if !full.rest.is_empty() || count == 1 {
            return full;
        }
        let shortest = |hole: f64| {
            let (mut low, mut high) = (0.0, room);
            let mut best = Some(self.deal(run, count, high, hole, false)).filter(|deal| deal.rest.is_empty())?;
            while high - low > 0.4 {
                let middle = f64::midpoint(low, high);
                match self.deal(run, count, middle, hole, false) {
                    deal if deal.rest.is_empty() => (high, best) = (middle, deal),
                    _ => low = middle,
                }
            }
            Some(best)
        };
        match (shortest(f64::INFINITY), shortest(LARGE_HOLE * 0.6)) {
            (Some(whole), Some(broken)) if whole.tallest - broken.tallest > hole * 0.6 => broken,
            (whole, broken) => whole.or(broken).unwrap_or(full),
        }
    }

    fn deal(&self, run: &VecDeque<SlugRun>, count: usize, room: f64, hole: f64, fresh: bool) -> Deal {
        let mut deal = Deal { columns: Vec::new(), tallest: 0.0, shortest: room, rest: run.clone() };
        for _ in 0..count {
            let (column, height) = self.fill(&mut deal.rest, room, hole, fresh);
            deal.columns.push(column);
            (deal.tallest, deal.shortest) = (deal.tallest.max(height), deal.shortest.min(height));
        }
        deal
    }

    /// Fills one column. It breaks a table to avoid a `hole`, and on a `fresh` page always takes something.
    fn fill(&self, rest: &mut VecDeque<SlugRun>, room: f64, hole: f64, fresh: bool) -> (Vec<usize>, f64) {
        let (mut column, mut waiting, mut used, mut spaces) = (Vec::new(), Vec::new(), 0.0, 0.0);
        while let Some(unit) = rest.pop_front() {
            let (slug, left) = (&self.slugs[unit.start], room - used);
            let height = self.height(&unit, column.is_empty()) + self.parting(&column, &unit);
            let above = if column.is_empty() { self.gaps[unit.start + 1] } else { self.gaps[unit.start] };
            let with = spaces + self.gaps[unit.end] - above;
            // In a book, figures keep their order.
            let passes = slug.topic.is_some() && left < LARGE_HOLE || slug.floats && !self.room.loose;
            let overtakes = passes && !waiting.is_empty();
            if height <= left + with * SQUEEZE && !overtakes {
                column.extend(unit);
                (used, spaces) = (used + height, with);
            } else if slug.floats && left > SMALL_HOLE && waiting.len() < WAITING && height < self.room.height * 0.9 {
                waiting.push(unit);
            } else {
                rest.push_front(unit);
                break;
            }
        }
        // The floats that waited follow the end of the paragraph or list that the column broke.
        let broken = rest.iter().take_while(|unit| self.slugs[unit.start].continues).count();
        waiting.into_iter().rev().for_each(|unit| rest.insert(broken, unit));
        let (at_top, must) = (column.is_empty(), column.is_empty() && fresh);
        if let Some(unit) = rest.front_mut() {
            let parting = self.parting(&column, unit);
            let endless = self.height(unit, true) > self.room.height && hole.is_finite();
            if must || room - used > if endless { hole.min(LARGE_HOLE * 0.6) } else { hole } {
                let fitting = (unit.start + 1..unit.end)
                    .take_while(|&end| self.height(&(unit.start..end), at_top) + parting <= room - used);
                let (mut willing, mut any) = (None, unit.start + 1);
                for end in fitting {
                    (willing, any) = ((self.slugs[end].join == Join::Reluctant).then_some(end).or(willing), end);
                }
                if let Some(end) = willing.or(must.then_some(any)) {
                    used += self.height(&(unit.start..end), at_top) + parting;
                    column.extend(unit.start..end);
                    unit.start = end;
                }
            }
            rest.pop_front_if(|unit| unit.start == unit.end);
        }
        (column, used)
    }

    /// The change in the space that a unit needs under a column's last slug, if it did not follow that in the galley.
    fn parting(&self, column: &[usize], unit: &SlugRun) -> f64 {
        let stranger = column.last().filter(|&&last| last + 1 != unit.start);
        let slug = &self.slugs[unit.start];
        stranger.map_or(0.0, |&last| (slug.under(&self.slugs[last]) - slug.before) * self.room.leading)
    }

    /// The height of a unit. At the top of a column it loses the space above it, and repeats its table's head.
    fn height(&self, unit: &SlugRun, at_top: bool) -> f64 {
        let (first, height) = (&self.slugs[unit.start], self.tops[unit.end] - self.tops[unit.start]);
        let head = first.head.as_ref().map_or(0.0, |head| head.size.height);
        if at_top { height - first.before * self.room.leading + head } else { height }
    }
}
