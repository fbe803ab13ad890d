//! Reads each `[[deck]]` and its spreadsheet of cards.

use std::collections::BTreeMap;

use super::ids::identified;
use crate::base::{Color, Diagnostic, Log, Mm, limits};
use crate::model::{Card, Deck};
use crate::source::{Entry, Row, Sheet, Sources};

/// The columns that mean something here or to the `card` layout.
const COLUMNS: [&str; 15] = [
    "title", "name", "count", "layout", "color", "kind", "cost", "symbol", "picture", "sections", "stats", "ticks",
    "text", "flavour", "footer",
];

const SIZES: [(&str, (Mm, Mm)); 5] = [
    ("poker", Deck::POKER),
    ("bridge", (Mm(57.15), Mm(88.9))),
    ("mini", (Mm(44.45), Mm(63.5))),
    ("tarot", (Mm(69.85), Mm(120.65))),
    ("square", (Mm(63.5), Mm(63.5))),
];

/// Every deck that is sound.
pub fn decks(root: Entry<'_>, sources: &Sources) -> Vec<Deck> {
    let mut total = 0;
    identified(root, "deck", limits::ITEMS, |table, id| {
        let name = table.optional("name").unwrap_or_else(|| id.clone());
        let (size, color) = (table.get("size").map_or(Some(Deck::POKER), size), table.optional("color"));
        let usual = Card { layout: table.optional("layout").unwrap_or("card".to_owned()), color, ..Card::default() };
        let back = back(table, &name, color);
        // Once there are too many cards, no more sheets are read.
        let file = table.need("cards").filter(|_| total <= limits::CARDS)?;
        let sheet = Sheet::read(file, sources, &COLUMNS)?;
        let cards: Vec<_> = sheet.rows.iter().filter_map(|row| card(row, &usual, &name, table.log())).collect();
        if sheet.rows.is_empty() {
            return file.reject(format!("the deck `{id}` has no cards"), "add a row for each, under the header");
        }
        let printed = ["title", "name", "text", "symbol", "picture", "layout"];
        if usual.layout == "card" && !printed.iter().any(|column| sheet.columns.iter().any(|own| own == column)) {
            let hint = "head its columns `title` and `text`, or give the deck a `layout` of your own";
            table.log().push(Diagnostic::error(&sheet.span, "these cards would be blank").with_hint(hint));
        }
        total += cards.iter().map(|&(_, count)| count as usize).sum::<usize>();
        if total > limits::CARDS {
            return file.reject("there are too many cards", format!("the limit is {}", limits::CARDS));
        }
        Some(Deck { id, name, size: size?, cards, back }).filter(|deck| !deck.cards.is_empty())
    })
}

fn size(entry: Entry<'_>) -> Option<(Mm, Mm)> {
    match entry.items()[..] {
        [width, height] => width.length(25.0..=180.0).zip(height.length(25.0..=250.0)),
        _ if entry.is_text() => entry.choice(&SIZES),
        _ => entry.reject("this is not a card's size", "write \"poker\", or a width and height: [\"63mm\", \"88mm\"]"),
    }
}

/// The back: a symbol's name, a picture to fill the card, or a table of fields.
fn back(deck: Entry<'_>, name: &str, color: Option<Color>) -> Card {
    let entry = deck.get("back");
    let mut card = Card {
        layout: "card-back".to_owned(),
        color,
        fields: BTreeMap::from([("title".to_owned(), name.to_owned())]),
        span: Some(entry.unwrap_or(deck).span().clone()),
    };
    match entry {
        Some(table) if table.is_table() => {
            for entry in table.entries() {
                match entry.key() {
                    "color" => card.color = entry.read(),
                    "layout" => card.layout = entry.read().unwrap_or(card.layout),
                    field => card.fields.extend(entry.read().map(|text| (field.to_owned(), text))),
                }
            }
        }
        Some(art) => {
            let field = |name: &str| if name.contains('.') { "picture" } else { "symbol" };
            card.fields.extend(art.text().map(|name| (field(name).to_owned(), name.to_owned())));
        }
        None => {}
    }
    card
}

/// A row's card and how many of it; `None` if it is faulty or none is wanted.
fn card(row: &Row, usual: &Card, deck: &str, log: &Log) -> Option<(Card, u32)> {
    let count = row.get("count").map_or(Some(1), |cell| cell.within("count", 0..=limits::CARDS as u32, log));
    let color = row.get("color").and_then(|cell| {
        let fault = |hint| Diagnostic::error(&cell.span, format!("`{}` is not a colour", cell.text)).with_hint(hint);
        log.keep(cell.text.parse::<Color>().map_err(fault))
    });
    let mut fields: BTreeMap<_, _> = row.cells.iter().map(|(name, cell)| (name.clone(), cell.text.clone())).collect();
    for (field, other) in [("title", row.text("name")), ("flavour", row.text("flavor")), ("deck", Some(deck))] {
        if row.get(field).is_none() {
            fields.extend(other.map(|text| (field.to_owned(), text.to_owned())));
        }
    }
    let layout = row.text("layout").unwrap_or(&usual.layout).to_owned();
    let card = Card { layout, color: color.or(usual.color), fields, span: Some(row.span.clone()) };
    Some((card, count.filter(|&count| count > 0)?))
}
