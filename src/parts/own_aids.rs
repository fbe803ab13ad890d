//! The author's own charts, tracks and holding boxes, as blocks and in their places.

use super::{Align, Block, Book, Cell, Column, Contents, Figure, HoldingBox, Table, Text, Track, TrackBox};
use crate::model::{AidForm, AidPlace, ChartCell, OwnAid, Scenario};

/// A column whose cells are no longer than this is one of figures or codes, and is centred.
const SHORT: usize = 8;

impl Block {
    /// An aid of the author's own.
    pub fn own(aid: &OwnAid) -> Self {
        let title = aid.title.clone();
        match &aid.form {
            AidForm::Chart { columns, rows, tints, key, notes } => {
                let is_short = |column: usize| {
                    let mut cells = rows.iter().filter(|row| row.len() > 1).filter_map(|row| row.get(column));
                    cells.all(|cell| cell.look.is_none() && cell.text.chars().count() <= SHORT)
                };
                let align = |column: usize| if is_short(column) { Align::Centre } else { Align::Left };
                let heads_rows = is_short(0);
                let cell = |(column, cell): (usize, &ChartCell)| Cell {
                    text: if column == 0 && heads_rows {
                        Text::bold(cell.text.clone())
                    } else {
                        cell.text.as_str().into()
                    },
                    figure: cell.look.clone().map(|look| Box::new(Figure::Swatch(look))),
                    tint: tints.get(&cell.text).copied(),
                    shade: None,
                };
                let meanings = key.iter().map(|(code, meaning)| Table::meaning(code, meaning));
                Self::Table(Table {
                    title: Some(title),
                    columns: columns
                        .iter()
                        .enumerate()
                        .map(|(at, head)| Column::new(head.as_str(), align(at)))
                        .collect(),
                    rows: rows.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect(),
                    notes: meanings.chain(notes.iter().map(|note| note.as_str().into())).collect(),
                })
            }
            AidForm::Track { boxes, tints, note } => {
                let boxed = |label: &String| TrackBox {
                    label: label.clone(),
                    tint: tints.get(label).copied(),
                    ..TrackBox::default()
                };
                Self::Track(Track {
                    title,
                    boxes: boxes.iter().map(boxed).collect(),
                    per_row: None,
                    note: note.clone(),
                })
            }
            AidForm::HoldingBox(color) => Self::Holding(HoldingBox { title, color: *color }),
        }
    }
}

impl Contents {
    /// Adds the author's own aids wherever they are to be printed.
    pub fn place_own_aids(&mut self, scenario: &Scenario) {
        let on = |place: AidPlace| scenario.own_aids.iter().filter(move |aid| aid.on.contains(&place)).map(Block::own);
        self.map_charts.extend(on(AidPlace::Map));
        self.aids.extend(on(AidPlace::Aids));
        if on(AidPlace::Booklet).next().is_some() {
            let text = scenario.words.say("components.charts").into();
            let body = &mut self.book.get_or_insert_with(|| Book::titled(scenario)).body;
            body.push(Block::Heading { level: 1, text, id: None, numbered: false });
            body.extend(on(AidPlace::Booklet));
        }
    }
}
