//! Reads each `[[deck]]` and its spreadsheet of cards.

use std::collections::BTreeMap;

use super::ids::{identified, placed};
use crate::base::{Color, Diagnostic, Log, Mm, limits};
use crate::model::{Card, Deck, FieldPlaces};
use crate::source::{Entry, Row, Sheet, Sources, TableKind, layout_words};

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
        let mut usual = Card { layout: "card".to_owned(), color, ..Card::default() };
        if let Some((layout, span)) = placed(table, "layout") {
            (usual.layout, usual.places.others) = (layout, vec![("layout".to_owned(), span)]);
        }
        let back = back(table, &name, color);
        // Once there are too many cards, no more sheets are read.
        let file = table.need("cards").filter(|_| total <= limits::CARDS)?;
        let mut sheet = Sheet::read(file, sources, TableKind::CARDS)?;
        sheet.guess_columns(sources, TableKind::CARDS, table.log());
        let cards: Vec<_> = sheet.rows.iter().filter_map(|row| card(row, &usual, &name, table.log())).collect();
        if sheet.rows.is_empty() && sheet.is_whole {
            return file.reject(format!("the deck `{id}` has no cards"), "add a row for each, under the header");
        }
        let printed = ["title", "name", "text", "symbol", "picture", "layout"];
        if usual.layout == "card" && !printed.into_iter().any(|column| sheet.has(column)) {
            let hint = "head its columns `title` and `text`, or give the deck a `layout` of your own";
            table.log().push(Diagnostic::error(&sheet.span, "these cards would be blank").with_hint(hint));
        } else {
            let words = layout_words(sources);
            let is_printed = |column: &str| column == "id" || TableKind::CARDS.takes(column) || words.contains(column);
            sheet.warn_of_unprinted(TableKind::CARDS, &is_printed, table.log());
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
        ..Card::default()
    };
    match entry {
        Some(table) if table.is_table() => {
            for entry in table.entries() {
                card.places.others.push((entry.key().to_owned(), entry.span().clone()));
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
    let others = if row.get("layout").is_some() { Vec::new() } else { usual.places.others.clone() };
    let mut places = FieldPlaces { row: None, cells: row.places(), others };
    for (field, other) in [("title", "name"), ("flavour", "flavor")] {
        if let (None, Some(cell)) = (row.get(field), row.get(other)) {
            fields.insert(field.to_owned(), cell.text.clone());
            places.others.push((field.to_owned(), cell.span.clone()));
        }
    }
    if row.get("deck").is_none() {
        fields.insert("deck".to_owned(), deck.to_owned());
    }
    let layout = row.text("layout").unwrap_or(&usual.layout).to_owned();
    let card = Card { layout, color: color.or(usual.color), fields, span: Some(row.span.clone()), places };
    Some((card, count.filter(|&count| count > 0)?))
}
