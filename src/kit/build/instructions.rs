//! `kit.pdf`: a page that says how to print and cut the kit, and then its parts.

use super::art::KitArt;
use super::titles::{title, word_key};
use crate::impose::{Document, Imposer, PrintSheet, Tiling};
use crate::kit::Drawings;
use crate::model::Part;
use crate::parts::{Align, Block, Cell, Column, Table, Text};
use crate::source::{Markup, TemplateContext};

/// The instructions, followed by `parts`.
pub fn kit(art: &KitArt, drawings: &Drawings<'_>, imposer: &Imposer<'_>, parts: &[(Part, &Document)]) -> Document {
    let bind = |opening: Vec<PrintSheet>| {
        let opening = Document { sheets: opening, duplex: imposer.flip() };
        let all = [(Part::Kit, &opening)].into_iter().chain(parts.iter().copied());
        imposer.bound(&all.map(|(part, document)| (title(part, imposer.words), document)).collect::<Vec<_>>())
    };
    let set = |starts: &[usize]| {
        let blocks = blocks(art, drawings, imposer, parts, starts);
        let pages = drawings.loose(&title(Part::Kit, imposer.words), &blocks, imposer.profile.paper.size());
        pages.into_iter().map(PrintSheet::new).collect()
    };
    // The page numbers that the instructions give depend on how long they are themselves.
    let (_, starts) = bind(set(&[]));
    bind(set(&starts)).0
}

/// `starts` has the first page of the instructions and of each part, and then the end; or is empty.
fn blocks(
    art: &KitArt,
    drawings: &Drawings<'_>,
    imposer: &Imposer<'_>,
    parts: &[(Part, &Document)],
    starts: &[usize],
) -> Vec<Block> {
    let (profile, words) = (imposer.profile, imposer.words);
    let mut names =
        TemplateContext::default().with("paper", profile.paper.to_string()).with("backs", profile.backs.name());
    names.set("two_sided", art.counters.iter().any(|counter| counter.back.is_some()));
    if let Some(Tiling { columns, rows, .. }) = art.map.as_ref().map(|map| Tiling::new(map.size, profile)) {
        names = names.with("columns", columns).with("rows", rows).with("tiles", columns * rows);
    }
    let key = |part: Part, what: &str| format!("{}_{what}", word_key(part));
    let paragraph =
        |key: &str| Block::Paragraph(Text::markdown(&words.fill_as(key, &names, Markup::Markdown), words.language()));
    let heading = |text: String| Block::Heading { level: 3, text: text.into(), id: None, numbered: false };

    let heads = [("part", Align::Left), ("pages", Align::Centre), ("sheets", Align::Centre), ("stock", Align::Left)];
    let columns = heads.map(|(head, align)| Column::new(words.say(&format!("print.kit_{head}")), align)).to_vec();
    let row = |(index, (part, _)): (usize, &(Part, &Document))| {
        let [start, end] = [1, 2].map(|next| starts.get(index + next).copied().unwrap_or(0));
        let pages =
            words.fill("print.page_range", &TemplateContext::default().with("first", start + 1).with("last", end));
        let sheets = (end - start) / if imposer.flip().is_some() { 2 } else { 1 };
        [title(*part, words), pages, sheets.to_string(), words.fill(&key(*part, "stock"), &names)]
            .map(Cell::from)
            .to_vec()
    };
    let table = Table { columns, rows: parts.iter().enumerate().map(row).collect(), ..Table::default() };
    let mut blocks = vec![paragraph("print.kit_opening"), Block::Table(table)];
    for (part, _) in parts {
        blocks.extend([heading(title(*part, words)), paragraph(&key(*part, "steps"))]);
    }
    let dice = |&(faces, count)| {
        words.fill("print.dice", &TemplateContext::default().with("faces", faces).with("count", count))
    };
    let dice: Vec<String> = drawings.contents.dice.iter().map(dice).collect();
    if !dice.is_empty() {
        blocks.extend([heading(words.say("print.kit_dice")), Block::Paragraph(dice.join(", ").into())]);
    }
    vec![Block::Wide(blocks)]
}
