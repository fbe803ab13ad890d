//! Cards: a system's own, or a `[[deck]]` that an author lists in a spreadsheet.

use std::collections::BTreeMap;

use super::FieldPlaces;
use crate::base::{Color, Mm, Span};

/// One face of a card.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    /// The layout that draws it: `card`, `card-back`, a system's own, or one of the author's.
    pub layout: String,
    /// Its main colour.
    pub color: Option<Color>,
    /// What the layout may print. Each layout lists the `fields` that it knows.
    pub fields: BTreeMap<String, String>,
    /// Where it was written.
    pub span: Option<Span>,
    /// Where each of its fields was written.
    pub places: FieldPlaces,
}

/// Cards of one size with one back.
#[derive(Clone, Debug)]
pub struct Deck {
    /// Unique in the kit.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// Width and height.
    pub size: (Mm, Mm),
    /// Each front, and how many of it.
    pub cards: Vec<(Card, u32)>,
    /// The back of them all.
    pub back: Card,
}

impl Deck {
    /// The size of a poker card.
    pub const POKER: (Mm, Mm) = (Mm(63.5), Mm(88.9));
}
