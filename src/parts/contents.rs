//! A kit as a whole, and the list of its components.

use super::{Block, Book, Counter, CounterKind, MapPart};
use crate::model::{Deck, Scenario};
use crate::source::TemplateContext;

/// Everything in a kit. A part that is empty is not printed.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// What stands on and round the scenario's map.
    pub map: Option<MapPart>,
    /// What the author wants in the map's margin, which must be found room.
    pub map_charts: Vec<Block>,
    /// Units, markers and tokens.
    pub counters: Vec<Counter>,
    /// Cards.
    pub decks: Vec<Deck>,
    /// The play aids of `tables.pdf`.
    pub aids: Vec<Block>,
    /// The card of each scenario, in a game that has several.
    pub set_ups: Vec<SetUpCard>,
    /// The rules booklet.
    pub book: Option<Book>,
    /// The author's words for the back of the box.
    pub box_text: Vec<Block>,
    /// The dice that players need, as faces and how many.
    pub dice: Vec<(u32, u32)>,
}

/// How one scenario starts.
#[derive(Clone, Debug, Default)]
pub struct SetUpCard {
    pub id: String,
    pub title: String,
    /// The card itself, which follows the play aids.
    pub blocks: Vec<Block>,
    /// The counters and markers that it uses, each in its place.
    pub counters: Vec<Counter>,
}

/// Where a list of components is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListedOn {
    Booklet,
    Box,
}

impl Contents {
    /// What is in the kit, counted from the kit itself.
    pub fn list(&self, scenario: &Scenario, on: ListedOn) -> Block {
        let (words, none) = (&scenario.words, TemplateContext::default);
        let counted = |key: &str, count: u32, names: TemplateContext| {
            (count > 0).then(|| words.fill(key, &names.with("count", count)))
        };
        let mut lines = vec![counted("components.map", u32::from(self.map.is_some()), none())];
        for (kind, key) in [
            (CounterKind::Unit, "components.units"),
            (CounterKind::Marker, "components.markers"),
            (CounterKind::Token, "components.tokens"),
            (CounterKind::DieFace, "components.die_faces"),
        ] {
            let count = self.counters.iter().filter(|counter| counter.kind == kind).map(|counter| counter.count).sum();
            lines.push(counted(key, count, none()));
        }
        for deck in &self.decks {
            let count = deck.cards.iter().map(|(_, count)| count).sum();
            lines.push(counted("components.deck", count, none().with("name", deck.name.as_str())));
        }
        lines.push(counted("scenarios.cards", self.set_ups.len() as u32, none()));
        match on {
            ListedOn::Booklet => lines.push(Some(words.say("components.paper"))),
            ListedOn::Box => lines.extend([
                self.book.is_some().then(|| words.say("components.booklet")),
                (!self.aids.is_empty()).then(|| words.say("components.aids")),
            ]),
        }
        let die = |&(faces, count): &(u32, u32)| counted("components.dice", count, none().with("faces", faces));
        let dice: Vec<String> = self.dice.iter().filter_map(die).collect();
        let key = if on == ListedOn::Box { "components.played_with" } else { "components.own" };
        lines.push(counted(key, dice.len() as u32, none().with("dice", dice)));
        let items = lines.into_iter().flatten().map(|line| vec![Block::Paragraph(line.into())]).collect();
        Block::List { start: None, items }
    }
}
