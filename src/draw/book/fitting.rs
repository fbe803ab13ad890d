//! Chooses the type size, leading and page breaks with which a booklet's text best fills its sheets.

use super::page::{Geometry, depth};
use super::paginate::{PageBands, paginate};
use super::slug::{Join, Slug};

/// Leadings tried against the theme's.
const LEADINGS: [f64; 11] = [1.0, 0.985, 1.015, 0.97, 1.03, 0.955, 1.045, 0.94, 1.06, 1.07, 1.08];
/// Type sizes tried when no leading will do.
const SIZES: [f64; 4] = [0.975, 0.95, 1.05, 1.1];
/// An empty page matters little in a booklet longer than this, so it is set only once.
const LONG: usize = 40;
/// The share of a page that a tailpiece fills well.
const TAILPIECE: f64 = 0.3;
/// The cost of holes and flaws past which other sizes of type are tried.
const TOLERATED: f64 = 1.0;
/// The cost of a page. Four cost more than any holes that they could mend.
const PAGE: f64 = 2.0;
/// The cost of a page that has nothing new to show. Half a page of white costs less.
const FILLER: f64 = 2.5;
/// The cost of a summary that would not be on the back of the last leaf. It never buys a page.
const ODD: f64 = 0.9 * PAGE;
/// A column can be stretched to hide a hole of this height.
const SHORT: f64 = 22.0;

/// One way of setting the text.
pub struct Fit {
    pub slugs: Vec<Slug>,
    pub pages: Vec<PageBands>,
    pub leading: f64,
    cost: f64,
}

/// How a booklet's pages hold together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// Single pages, as many as there are.
    Loose,
    /// Folded sheets, each of four pages.
    Stapled,
}

/// What stands round the text.
#[derive(Clone, Copy)]
pub struct Makeup {
    pub binding: Binding,
    /// The covers that must be printed.
    pub covers: usize,
    /// The first pages of text, which something else fills.
    pub furnished: usize,
    /// Whether the text shows the whole map, which a spare page could then only repeat.
    pub shows_map: bool,
}

impl Makeup {
    /// The pages to add to those of the `text` and the covers, so that they fold.
    pub fn padding(self, text: usize) -> usize {
        let pages = text + self.covers;
        if self.binding == Binding::Stapled { pages.next_multiple_of(4) - pages } else { 0 }
    }

    /// Whether loose pages, printed on both sides, would have their summary inside and a blank back.
    pub fn is_odd(self, text: usize) -> bool {
        self.binding == Binding::Loose && self.covers > 1 && !(text + self.covers).is_multiple_of(2)
    }
}

/// The best fit of the slugs that `set` makes at a size of type. `is_appendix` tells a heading that may start a page.
pub fn best(
    set: impl Fn(f64) -> Vec<Slug>,
    is_appendix: impl Fn(&Slug) -> bool,
    makeup: Makeup,
    geometry: &Geometry,
) -> Fit {
    let stapled = makeup.binding == Binding::Stapled;
    let attempt = |size: f64| deal(set(size), |slug| stapled && is_appendix(slug), makeup, size, geometry);
    let mut best = attempt(1.0);
    for size in SIZES {
        let count = best.pages.len();
        let spare = makeup.padding(count) as f64 + best.pages.last().map_or(0.0, |last| blank(last, geometry));
        let faulty = holes(&best.pages, makeup, geometry) + flaws(&best.pages, &best.slugs) > TOLERATED;
        // Smaller type is tried where it could save a sheet, and larger only where the sheet is printed anyway.
        let overflow = if stapled { 4.0 } else { 1.0 } - spare;
        let hopeful = if size > 1.0 {
            stapled && (spare > 0.7 || faulty)
        } else if makeup.is_odd(count) && overflow < 0.15 * count as f64 {
            true
        } else if size > SIZES[1] {
            faulty
        } else {
            overflow < if stapled { 0.2 * count as f64 } else { (0.06 * count as f64).min(0.4) }
        };
        if hopeful && count <= LONG {
            best = std::cmp::min_by(best, attempt(size), |a, b| a.cost.total_cmp(&b.cost));
        }
    }
    best
}

/// The share of a page that its text leaves empty.
fn blank(page: &PageBands, geometry: &Geometry) -> f64 {
    1.0 - depth(page) / geometry.text.height()
}

/// The cost of the space left on pages. One page nearly empty is worse than two pages half full.
fn holes(pages: &[PageBands], makeup: Makeup, geometry: &Geometry) -> f64 {
    let hole = |blank: f64| 0.3 * blank + 2.4 * (blank - TAILPIECE).max(0.0) + 8.0 * (blank - 0.5).max(0.0).powi(2);
    // Loose pages end where their text does.
    let judged = pages.len().saturating_sub(usize::from(makeup.binding == Binding::Loose));
    pages[..judged].iter().skip(makeup.furnished).map(|page| hole(blank(page, geometry))).sum()
}

/// What a typesetter would mend: a figure or table that has left its case or its spread, a table or an
/// aside that is broken, and a column that ends short.
fn flaws(pages: &[PageBands], slugs: &[Slug]) -> f64 {
    // The text starts on a left-hand page.
    let (mut spreads, mut cost, mut last_heading) = (vec![0; slugs.len()], 0.0, 0);
    for (number, page) in pages.iter().enumerate() {
        for band in page {
            cost += (band.slack - SHORT).max(0.0) / 70.0;
            for column in &band.columns {
                cost +=
                    if column.first().is_some_and(|&first| slugs[first].join == Join::Reluctant) { 0.25 } else { 0.0 };
                for &index in column {
                    spreads[index] = number / 2;
                    last_heading = if slugs[index].topic.is_some() { index } else { last_heading };
                    if slugs[index].floats && index > 0 {
                        cost += if last_heading > index { 0.35 } else { 0.0 };
                        cost += if spreads[index - 1] < number / 2 { 0.5 } else { 0.0 };
                    }
                }
            }
        }
    }
    cost
}

fn deal(
    mut slugs: Vec<Slug>,
    is_appendix: impl Fn(&Slug) -> bool,
    makeup: Makeup,
    size: f64,
    geometry: &Geometry,
) -> Fit {
    let starts = (0..slugs.len()).rev().filter(|&index| is_appendix(&slugs[index]) && slugs[index].join == Join::Free);
    // The last two may each start a page, and so may the first.
    let mut starts: Vec<usize> = starts.collect();
    starts.drain(starts.len().min(2)..starts.len().saturating_sub(1).max(starts.len().min(2)));
    // So may the last side of the order of battle, though that earns nothing in itself.
    let sections = (1_usize << starts.len()) - 1;
    if makeup.binding == Binding::Stapled && makeup.shows_map {
        starts.extend(slugs.iter().rposition(|slug| slug.musters && slug.join == Join::Free));
    }
    let choose = |slugs: &mut [Slug], breaks: usize| {
        for (bit, &start) in starts.iter().enumerate() {
            slugs[start].join = if breaks >> bit & 1 == 1 { Join::NewPage } else { Join::Free };
        }
    };
    let (mut best, mut chosen) = (Fit { slugs: Vec::new(), pages: Vec::new(), leading: 1.0, cost: f64::INFINITY }, 0);
    for breaks in 0..1_usize << starts.len() {
        choose(&mut slugs, breaks);
        for leading in LEADINGS {
            let pages = paginate(&slugs, geometry.room(leading));
            let holes = holes(&pages, makeup, geometry);
            let strain = 4.0 * (leading - 1.0).abs() + 5.0 * (size - 1.0).abs();
            let (spare, long) = (makeup.padding(pages.len()), pages.len() > LONG);
            let paper = PAGE * (pages.len() + spare) as f64 + 0.7 * (spare as f64).powf(1.7);
            // With no summary, the first spare page is the back cover.
            let fillers = if makeup.shows_map { (spare + makeup.covers).saturating_sub(2) } else { 0 };
            let paper = paper + FILLER * fillers as f64 + if makeup.is_odd(pages.len()) { ODD } else { 0.0 };
            let cost =
                holes + flaws(&pages, &slugs) + strain + paper - 0.35 * f64::from((breaks & sections).count_ones());
            if cost < best.cost {
                (best, chosen) = (Fit { slugs: Vec::new(), pages, leading, cost }, breaks);
            }
            if long {
                break;
            }
        }
    }
    choose(&mut slugs, chosen);
    Fit { slugs, ..best }
}
