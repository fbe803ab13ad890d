//! What each of a game's several scenarios adds to the kit that they share.

use super::{Block, Contents, Counter, CounterKind, Inserts, SetUpCard};
use crate::base::Color;
use crate::source::TemplateContext;

/// All that one scenario has to say.
#[derive(Clone, Debug, Default)]
pub struct ScenarioPages {
    /// Its card.
    pub card: SetUpCard,
    /// Its section of the booklet.
    pub section: Vec<Block>,
    /// What the shared rules may ask about it, such as whether any unit arrives.
    pub facts: serde_json::Value,
    /// The boxes that it needs on the map.
    pub boxes: Vec<(String, Option<Color>)>,
    /// Whether its card and its section are wanted. Its markers are printed even if not.
    pub is_printed: bool,
}

/// What the shared kit is told of its scenarios.
#[derive(Clone, Debug, Default)]
pub struct ScenarioSet {
    /// In the order written.
    pub each: Vec<ScenarioPages>,
    /// The checker's results for those that are printed.
    pub results: Vec<Block>,
    /// The rules' figures and worked examples, from a game of the first.
    pub examples: (TemplateContext, Inserts),
}

impl Contents {
    /// Gives a shared kit the cards of its scenarios, and every marker and box that any of them needs.
    pub fn take_in(&mut self, scenarios: &ScenarioSet) {
        self.counters.retain(|counter| !counter.is_for_the_rules);
        let first = self.counters.len();
        for marker in scenarios.each.iter().flat_map(|it| &it.card.counters).filter(|it| it.is_for_the_rules) {
            let markers = &mut self.counters[first..];
            match markers.iter_mut().find(|known| known.is_like(marker)) {
                Some(known) => known.count = known.count.max(marker.count),
                None => {
                    let is_taken = markers.iter().any(|known| known.id == marker.id);
                    let id = if is_taken { format!("{}-{}", marker.id, markers.len()) } else { marker.id.clone() };
                    self.counters.push(Counter { id, ..marker.clone() });
                }
            }
        }
        if let Some(map) = &mut self.map {
            for room in scenarios.each.iter().flat_map(|it| &it.boxes) {
                map.boxes.extend((!map.boxes.contains(room)).then(|| room.clone()));
            }
        }
        self.set_ups = scenarios.each.iter().filter(|it| it.is_printed).map(|it| it.card.clone()).collect();
    }

    /// The play aids, and then each set-up card on sheets of its own.
    pub fn aids_and_cards(&self) -> Vec<Block> {
        let sheets = [&self.aids].into_iter().chain(self.set_ups.iter().map(|card| &card.blocks));
        sheets.filter(|blocks| !blocks.is_empty()).cloned().collect::<Vec<_>>().join(&Block::PageBreak)
    }
}

impl Counter {
    fn is_like(&self, other: &Self) -> bool {
        self.kind == CounterKind::Marker && (&self.front, &self.back) == (&other.front, &other.back)
    }
}
