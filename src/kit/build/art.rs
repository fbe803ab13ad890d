//! The drawings that a build needs, each made once, and their preflight.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::thread::{self, ScopedJoinHandle};

use crate::canvas::Frame;
use crate::check::Finding;
use crate::impose::{Imposer, Piece, Preflight};
use crate::kit::Drawings;
use crate::model::Part;

/// What has been drawn. What the kit lacks, or the build does not need, is empty.
pub struct Art {
    pub map: Option<Arc<Frame>>,
    pub counters: Vec<Piece>,
    pub decks: Vec<Vec<Piece>>,
    pub aids: Vec<Arc<Frame>>,
    pub rules: Vec<Arc<Frame>>,
    /// The booklet set again, on pages half the size.
    pub booklet: Vec<Arc<Frame>>,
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

impl Art {
    /// Draws the parts side by side. They wait on each other's caches, so each has a thread of its own.
    pub fn draw(drawings: &Drawings<'_>, imposer: &Imposer<'_>, needed: &BTreeSet<Part>) -> Self {
        fn take<T: Default>(job: Option<ScopedJoinHandle<'_, T>>) -> T {
            job.map(|job| job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))).unwrap_or_default()
        }
        let (paper, needs) = (imposer.profile.paper.size(), |part| needed.contains(&part));
        thread::scope(|scope| {
            let map = (needs(Part::Map) || needs(Part::MapTiles)).then(|| scope.spawn(|| drawings.map()));
            let counters = needs(Part::Counters).then(|| scope.spawn(|| drawings.counters(&imposer.profile.counters)));
            let decks = needs(Part::Cards).then(|| scope.spawn(|| drawings.decks()));
            let aids = needs(Part::Tables).then(|| scope.spawn(|| drawings.aids(paper)));
            let rules = needs(Part::Rules).then(|| scope.spawn(|| drawings.booklet(paper)));
            let booklet = needs(Part::RulesBooklet).then(|| scope.spawn(|| drawings.booklet(imposer.half_page())));
            Self {
                map: take(map).map(|map| Arc::new(map.frame)),
                counters: take(counters),
                decks: take(decks),
                aids: take(aids),
                rules: take(rules),
                booklet: take(booklet),
            }
        })
    }

    /// What a press would find wrong.
    pub fn preflight(&self, imposer: &Imposer<'_>) -> Vec<Finding> {
        let mut preflight = Preflight::new(imposer.profile);
        self.map.iter().for_each(|map| preflight.map(map, imposer.folds(map.size)));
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
        preflight.findings()
    }
}
