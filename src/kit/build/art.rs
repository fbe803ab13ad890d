//! The drawings that a build needs, each made once, and their preflight.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::parallel;
use crate::canvas::Frame;
use crate::check::Finding;
use crate::draw::book::{Binding, Wrap};
use crate::impose::{DrawnPiece, Imposer, Preflight};
use crate::kit::Drawings;
use crate::model::{Output, Part};

/// What has been drawn. What the kit lacks, or the build does not need, is empty.
#[derive(Default)]
pub struct KitArt {
    pub map: Option<Arc<Frame>>,
    /// How many sheets the map is parted into, across and down.
    pub map_sheets: (usize, usize),
    pub counters: Vec<DrawnPiece>,
    pub decks: Vec<Vec<DrawnPiece>>,
    pub aids: Vec<Arc<Frame>>,
    /// How many of the last of those pages each scenario's card takes.
    pub card_pages: Vec<usize>,
    pub rules: Vec<Arc<Frame>>,
    /// The booklet set again, on pages half the size.
    pub booklet: Vec<Arc<Frame>>,
    pub wraps: Vec<Wrap>,
}

/// The parts that `kit.pdf` binds, in its order.
pub const BOUND: [Part; 5] = [Part::MapTiles, Part::Counters, Part::Cards, Part::Tables, Part::Rules];

/// The parts of the game itself. The other files hold the same things in another order, or help to make them.
pub const COMPONENTS: [Part; 5] = [Part::Map, Part::Counters, Part::Cards, Part::Tables, Part::Rules];

/// The parts in `wanted`, and those that they are made from.
pub fn needs(wanted: &BTreeSet<Part>) -> BTreeSet<Part> {
    let mut needed = wanted.clone();
    for part in wanted {
        match part {
            Part::Kit => needed.extend(BOUND),
            Part::Preview | Part::Specification => needed.extend(COMPONENTS),
            Part::Die | Part::Cut => needed.extend([Part::Counters]),
            _ => {}
        }
    }
    needed
}

fn if_needed<T>(needed: bool, draw: impl FnOnce() -> Vec<T>) -> Vec<T> {
    if needed { draw() } else { Vec::new() }
}

impl KitArt {
    /// Draws the parts side by side, or those of a large kit in turn. They wait on each other's caches, so
    /// each that is drawn beside another has a thread of its own.
    pub fn draw(drawings: &Drawings<'_>, imposer: &Imposer<'_>, needed: &BTreeSet<Part>) -> Self {
        let (paper, needs) = (imposer.profile.paper.size(), |part| needed.contains(&part));
        let binding = if imposer.profile.output == Output::Home { Binding::Loose } else { Binding::Stapled };
        let page = imposer.profile.booklet.unwrap_or(imposer.profile.paper).size();
        let boxed = needs(Part::Box) || needs(Part::Specification) && drawings.context.scenario.packaging.is_some();
        let mut art = Self::default();
        let jobs: &mut [&mut (dyn FnMut() + Send)] = &mut [
            &mut || {
                let map =
                    (needs(Part::Map) || needs(Part::MapTiles)).then(|| drawings.map_for(imposer.mounting())).flatten();
                art.map_sheets = map.as_ref().map_or((1, 1), |map| map.sheets);
                art.map = map.map(|map| Arc::new(map.frame));
            },
            &mut || art.counters = if_needed(needs(Part::Counters), || drawings.counters(imposer.profile)),
            &mut || {
                art.decks = if_needed(needs(Part::Cards), || drawings.decks_at(&|size| imposer.profile.card_size(size)))
            },
            &mut || {
                if needs(Part::Tables) {
                    (art.aids, art.card_pages) = drawings.aids_and_cards(paper);
                }
            },
            &mut || art.rules = if_needed(needs(Part::Rules), || drawings.booklet(page, binding)),
            &mut || {
                art.booklet =
                    if_needed(needs(Part::RulesBooklet), || drawings.booklet(imposer.half_page(), Binding::Stapled))
            },
            &mut || art.wraps = if_needed(boxed, || drawings.wraps(paper)),
        ];
        if drawings.is_large() {
            jobs.iter_mut().for_each(|job| job());
        } else {
            parallel::side_by_side(jobs);
        }
        art
    }

    /// What a press would find wrong.
    pub fn preflight(&self, imposer: &Imposer<'_>) -> Vec<Finding> {
        let mut preflight = Preflight::new(imposer.profile);
        self.map.iter().for_each(|map| preflight.map(map, imposer.folds(map.size, self.map_sheets)));
        for counter in &self.counters {
            preflight.counter("the front", &counter.front.frame, counter.shape);
            if let Some(back) = &counter.back {
                preflight.counter("the back", &back.frame, counter.shape);
            }
        }
        for deck in &self.decks {
            deck.iter().for_each(|card| preflight.page(&format!("`{}`", card.id), &card.front.frame));
            if let Some((card, back)) = deck.first().and_then(|card| Some((card, card.back.as_ref()?))) {
                preflight.page(&format!("the back of `{}`", card.id), &back.frame);
            }
        }
        for (part, pages) in [(Part::Tables, &self.aids), (Part::Rules, &self.rules)] {
            for (index, page) in pages.iter().enumerate() {
                preflight.page(&format!("page {} of the {}", index + 1, part.name()), page);
            }
        }
        self.wraps.iter().for_each(|wrap| preflight.page(&format!("the box's {}", wrap.piece.name()), &wrap.frame));
        preflight.findings()
    }
}
