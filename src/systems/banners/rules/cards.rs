//! Command cards and dragon cards. What a card does is data; its printed text is made from that.

use std::ops::{Add, Index};

use super::{Stats, TroopClass, number};
use crate::base::Span;
use crate::source::Entry;
use crate::systems::banners::limits;

/// One of the two decks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pile {
    /// Cards that give orders.
    Command,
    /// Stratagems, paid for with tokens.
    Dragon,
}

impl Pile {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Command, Self::Dragon];

    /// The table that holds its cards in a scenario.
    pub fn id(self) -> &'static str {
        match self {
            Self::Command => "command",
            Self::Dragon => "dragon",
        }
    }
}

/// The sections by their names in a scenario, as a player sees them from their own edge.
pub const SECTIONS: [&str; 3] = ["left", "centre", "right"];

/// The units that a command card may order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Only {
    /// Any.
    #[default]
    Any,
    /// Units on foot.
    Foot,
    /// Mounted units.
    Mounted,
    /// Units with bows.
    Bows,
    /// Units without bows.
    Blades,
    /// Units with a friendly leader, or next to one.
    Led,
}

impl Only {
    /// Each by its name in a scenario.
    pub const ALL: [(&'static str, Self); 6] = [
        ("any", Self::Any),
        ("foot", Self::Foot),
        ("mounted", Self::Mounted),
        ("bows", Self::Bows),
        ("blades", Self::Blades),
        ("led", Self::Led),
    ];

    /// Its name in a scenario.
    pub fn id(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// Whether a unit of this kind may be ordered, wherever the leaders are.
    pub fn admits(self, stats: &Stats) -> bool {
        match self {
            Self::Any | Self::Led => true,
            Self::Foot => stats.class == TroopClass::Foot,
            Self::Mounted => stats.class == TroopClass::Mounted,
            Self::Bows => stats.shot > 0,
            Self::Blades => stats.shot == 0,
        }
    }
}

/// Something that a card grants, until its player's next turn begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardEffect {
    /// More orders, for any units.
    Orders,
    /// More hexes of movement.
    Move,
    /// More close-combat dice for ordered units, against the stakes too.
    Close,
    /// More dice when shooting.
    Shot,
    /// More hexes of range for bows.
    Range,
    /// More dice against the stakes.
    Stakes,
    /// Steps regained by each ordered unit with no enemy next to it.
    Rally,
    /// Fewer dice for the enemy's shooting.
    Shield,
    /// More flags ignored.
    Steady,
    /// More dice when battling back.
    Riposte,
    /// Tokens taken from the enemy.
    Steal,
}

impl CardEffect {
    /// Each by its key on a card.
    pub const ALL: [(&'static str, Self); 11] = [
        ("orders", Self::Orders),
        ("move", Self::Move),
        ("close", Self::Close),
        ("shot", Self::Shot),
        ("range", Self::Range),
        ("stakes", Self::Stakes),
        ("rally", Self::Rally),
        ("shield", Self::Shield),
        ("steady", Self::Steady),
        ("riposte", Self::Riposte),
        ("steal", Self::Steal),
    ];
    /// The most that one card grants of any effect.
    pub const MOST: u8 = 3;
}

/// How much of each [`CardEffect`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Boost([u8; CardEffect::ALL.len()]);

impl Boost {
    /// Each effect that it grants, with its key and amount.
    pub fn granted(self) -> impl Iterator<Item = (&'static str, CardEffect, u8)> {
        CardEffect::ALL
            .into_iter()
            .map(move |(key, effect)| (key, effect, self[effect]))
            .filter(|granted| granted.2 > 0)
    }
}

impl Index<CardEffect> for Boost {
    type Output = u8;

    fn index(&self, effect: CardEffect) -> &u8 {
        &self.0[effect as usize]
    }
}

impl Add for Boost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|effect| self.0[effect] + other.0[effect]))
    }
}

/// The orders that a command card gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orders {
    /// In each of the [`SECTIONS`].
    pub sections: [u8; 3],
    /// In any section.
    pub anywhere: u8,
    /// Who may take them.
    pub only: Only,
}

/// A `[command.ID]` or a `[dragon.ID]`.
#[derive(Clone, Debug)]
pub struct BattleCard {
    /// What the scenario and recorded games call it.
    pub id: String,
    /// Its title.
    pub name: String,
    /// Its picture.
    pub symbol: Option<String>,
    /// A line that has no effect on play.
    pub motto: Option<String>,
    /// How many the deck holds.
    pub count: u8,
    /// Tokens to pay; none for a command card.
    pub cost: u8,
    /// None for a dragon card.
    pub orders: Orders,
    /// What else it grants.
    pub boost: Boost,
    /// Where it was written.
    pub span: Span,
}

/// Reads a deck, leaving out cards whose `count` is 0.
pub(super) fn read(root: Entry<'_>, pile: Pile) -> Option<Vec<BattleCard>> {
    let table = root.need(pile.id())?;
    let mut cards = super::all(table.entries().into_iter().map(|entry| read_card(entry, pile)).collect())?;
    cards.retain(|card| card.count > 0);
    if cards.len() > limits::CARD_KINDS {
        let hint = format!("keep to {}; `count = 0` takes a card out", limits::CARD_KINDS);
        return table.reject(format!("the {} deck has {} kinds of card", pile.id(), cards.len()), hint);
    }
    Some(cards)
}

fn read_card(entry: Entry<'_>, pile: Pile) -> Option<BattleCard> {
    let id = entry.key();
    let (name, symbol, motto) = (entry.required("name"), entry.optional("symbol"), entry.optional("motto"));
    let count = entry.get("count").map_or(Some(1), |count| count.within(0..=20));
    let boost = Boost(CardEffect::ALL.map(|(key, _)| number(entry, key, 0..=CardEffect::MOST).unwrap_or(0)));
    let (mut cost, mut orders) = (0, Orders::default());
    let idle = match pile {
        Pile::Command => {
            orders.sections = SECTIONS.map(|key| number(entry, key, 0..=9).unwrap_or(0));
            orders.anywhere = number(entry, "anywhere", 0..=9).unwrap_or(0);
            orders.only = entry.get("only").and_then(|only| only.choice(&Only::ALL)).unwrap_or_default();
            (orders.sections == [0; 3] && orders.anywhere == 0).then_some("`left`, `centre`, `right` or `anywhere`")
        }
        Pile::Dragon => {
            cost = number(entry, "cost", 0..=9).unwrap_or(0);
            (boost == Boost::default()).then_some("an effect, such as `close = 1`")
        }
    };
    if let Some(keys) = idle {
        return entry.reject(format!("the card `{id}` does nothing"), format!("give it {keys}"));
    }
    if id.is_empty() || id.contains(char::is_whitespace) {
        return entry.reject(format!("`{id}` cannot be a card's id"), "write it without spaces, such as `left-wing`");
    }
    let span = entry.span().clone();
    Some(BattleCard { id: id.to_owned(), name: name?, symbol, motto, count: count?, cost, orders, boost, span })
}
