//! `specification.pdf`: each component with its size, count, colours and stock, for a printer's quote.

use std::collections::BTreeMap;

use kurbo::Size;

use super::art::KitArt;
use super::titles::title;
use crate::impose::{Document, DrawnPiece, Imposer, PieceSheets, PrintSheet};
use crate::kit::Drawings;
use crate::model::{Output, PackagingKind, Part};
use crate::parts::{Align, Block, Cell, Column, Table};
use crate::source::TemplateContext;

pub fn sheet(art: &KitArt, layout: &PieceSheets<'_>, drawings: &Drawings<'_>, imposer: &Imposer<'_>) -> Document {
    let (profile, words) = (imposer.profile, imposer.words);
    let heads = ["component", "size", "count", "colors", "stock", "finish"];
    let align = |head| if matches!(head, "count" | "colors") { Align::Centre } else { Align::Left };
    let columns = heads.map(|head| Column::new(words.say(&format!("print.spec_{head}")), align(head))).to_vec();
    let press = &profile.press;
    let names = TemplateContext::default()
        .with("bleed", short(profile.bleed.0))
        .with("standard", press.standard.title())
        .with("condition", press.condition.as_str())
        .with("ink_limit", press.ink_limit)
        .with("die", if profile.counters.die && layout.leaves() > 0 { press.die_color.as_str() } else { "" })
        .with("dpi", profile.dpi);
    let files = match profile.output {
        Output::Home => None,
        Output::Press => Some("print.spec_press"),
        Output::Images => Some("print.spec_images"),
    };
    let dice = (!drawings.contents.dice.is_empty()).then_some("print.spec_no_dice");
    let notes = ["print.spec_note"].into_iter().chain(dice).chain(files);
    let notes = notes.map(|key| Block::Paragraph(words.fill(key, &names).into()));

    let table = Block::Table(Table { columns, rows: rows(art, layout, drawings, imposer), ..Table::default() });
    let blocks = [Block::Wide([table].into_iter().chain(notes).collect())];
    let pages = drawings.loose(&title(Part::Specification, words), &blocks, profile.paper.size());
    Document::single_sided(pages.into_iter().map(PrintSheet::new).collect())
}

fn rows(art: &KitArt, layout: &PieceSheets<'_>, drawings: &Drawings<'_>, imposer: &Imposer<'_>) -> Vec<Vec<Cell>> {
    let (profile, words, mut rows) = (imposer.profile, imposer.words, Vec::new());
    let stock = &profile.stock;
    let say = |key: &str, name: &str, value: serde_json::Value| {
        words.fill(key, &TemplateContext::default().with(name, value))
    };
    let mut row = |name: String, size: Size, count: usize, two_sided: bool, stock: &str, finish: String| {
        let stock = say("print.spec_stock_name", "stock", stock.into());
        let size = TemplateContext::default().with("width", short(size.width)).with("height", short(size.height));
        let colors = words.say(if two_sided { "print.two_sides" } else { "print.one_side" });
        rows.push(
            [name, words.fill("print.size", &size), count.to_string(), colors, stock, finish].map(Cell::from).to_vec(),
        );
    };
    let copies = |pieces: &[DrawnPiece]| pieces.iter().map(|piece| piece.count as usize).sum();
    if let Some(map) = &art.map {
        let (across, down) = art.map_sheets;
        let size = Size::new(map.size.width / across as f64, map.size.height / down as f64);
        let (xs, ys) = imposer.folds(size, (1, 1));
        let names = TemplateContext::default().with("across", xs.len() + 1).with("down", ys.len() + 1);
        let finish = words.fill("print.spec_map", &names.with("bleed", short(profile.map.bleed.0)));
        row(title(Part::Map, words), size, across * down, false, &stock.map, finish);
    }
    let two_sided = art.counters.iter().any(|counter| counter.back.is_some());
    if layout.leaves() > 0 {
        let (pieces, blanks) = layout.cut_and_blank();
        let names =
            TemplateContext::default().with("die", profile.counters.die).with("pieces", pieces).with("blanks", blanks);
        let finish = words.fill("print.spec_counter_finish", &names);
        row(words.say("print.spec_counter_sheets"), layout.page(), layout.leaves(), two_sided, &stock.counters, finish);
    }
    let mut kinds: BTreeMap<_, Vec<DrawnPiece>> = BTreeMap::new();
    for counter in &art.counters {
        kinds.entry((counter.shape, counter.size().width.to_bits())).or_default().push(counter.clone());
    }
    for ((shape, _), counters) in kinds {
        let name = say("print.spec_counters", "shape", format!("{shape:?}").to_lowercase().into());
        row(name, counters[0].size(), copies(&counters), two_sided, &stock.counters, words.say("print.spec_on_sheets"));
    }
    for (deck, cards) in drawings.contents.decks.iter().zip(&art.decks).filter(|(_, cards)| !cards.is_empty()) {
        let finish = say("print.spec_deck_finish", "faces", cards.len().into());
        row(
            say("print.spec_deck", "name", deck.name.as_str().into()),
            cards[0].size(),
            copies(cards),
            true,
            &stock.cards,
            finish,
        );
    }
    if let Some(page) = art.aids.first() {
        let shared = art.aids.len() - art.card_pages.iter().sum::<usize>();
        let names = TemplateContext::default().with("images", profile.output == Output::Images);
        if shared > 0 {
            let key = if art.card_pages.is_empty() { "print.spec_loose" } else { "print.spec_shared_aids" };
            row(
                title(Part::Tables, words),
                page.size,
                shared,
                false,
                &stock.aids,
                words.fill(key, &names.clone().with("pages", shared)),
            );
        }
        for (pages, firsts) in cards_by_length(shared, &art.card_pages) {
            let count = firsts.len();
            let finish =
                words.fill("print.spec_card_finish", &names.clone().with("pages", pages).with("firsts", firsts));
            row(words.say("print.spec_cards"), page.size, count, pages > 1, &stock.aids, finish);
        }
    }
    if let Some(page) = art.rules.first() {
        let finish = say("print.spec_booklet", "pages", art.rules.len().next_multiple_of(4).into());
        row(title(Part::RulesBooklet, words), page.size, 1, true, &stock.rules, finish);
    }
    for wrap in &art.wraps {
        let ((panel, depth), names) = (wrap.panel, TemplateContext::default().with("piece", wrap.piece.name()));
        let lengths = [
            ("width", panel.width),
            ("height", panel.height),
            ("depth", depth),
            ("board", drawings.packaging().board.0),
        ];
        let names = lengths.into_iter().fold(names, |names, (name, length)| names.with(name, short(length)));
        row(
            words.fill("print.spec_wrap", &names),
            wrap.frame.size,
            1,
            false,
            if drawings.packaging().kind == PackagingKind::Box { &stock.wrap } else { &stock.cover },
            words.fill("print.spec_wrap_finish", &names),
        );
    }
    rows
}

/// For each length of scenario card, the numbers of the pages on which such cards start, after `shared` pages of aids.
fn cards_by_length(shared: usize, lengths: &[usize]) -> BTreeMap<usize, Vec<usize>> {
    let (mut cards, mut first) = (BTreeMap::<_, Vec<_>>::new(), shared + 1);
    for &pages in lengths {
        cards.entry(pages).or_default().push(first);
        first += pages;
    }
    cards
}

/// A length to a tenth of a millimetre.
fn short(length: f64) -> String {
    ((length * 10.0).round() / 10.0).to_string()
}
