//! The map and each face of every counter and card, as a file of its own.

use super::png::{self, Raster};
use super::svg;
use super::tabletop::{Put, Tabletop, cut_card, dpi_within};
use crate::base::{Diagnostic, Level, parallel};
use crate::canvas::Frame;

/// The longest side of a PNG: the most that common programs will open.
const PIXELS: u32 = 16_384;
const MAP: &str = "map";

/// Writes PNG files at `dpi`, clear outside each piece's outline.
pub fn as_png(table: &Tabletop<'_>, dpi: f64, put: Put<'_>) -> Result<(), Diagnostic> {
    each_face(table, |stem, frame| {
        let mut raster = Raster::at(dpi_within(frame, dpi, PIXELS));
        raster.background = raster.background.filter(|_| stem == MAP);
        if raster.dpi < dpi {
            let message = format!("{stem}.png is at {:.0} dpi, so that no side passes {PIXELS} pixels", raster.dpi);
            table
                .log
                .push(Diagnostic::usage(message).with_hint("`--to svg` has no such limit").with_level(Level::Note));
        }
        put(&format!("{stem}.png"), &png::bytes(frame, raster)?)
    })
}

/// Writes SVG files at true size.
pub fn as_svg(table: &Tabletop<'_>, put: Put<'_>) -> Result<(), Diagnostic> {
    each_face(table, |stem, frame| put(&format!("{stem}.svg"), svg::document(frame).as_bytes()))
}

/// Hands `write` each picture, after its path without an ending.
fn each_face(
    table: &Tabletop<'_>,
    write: impl Fn(&str, &Frame) -> Result<(), Diagnostic> + Sync,
) -> Result<(), Diagnostic> {
    let counter = |index: usize| {
        let piece = &table.pieces[index];
        let face = |side: &str, face| write(&format!("counters/{}-{side}", piece.stem), &piece.cut(face));
        face("front", &piece.front)?;
        piece.back.iter().try_for_each(|back| face("back", back))
    };
    let deck = |index: usize| {
        let deck = &table.decks[index];
        let face = |name: &str, face| write(&format!("cards/{}/{name}", deck.stem), &cut_card(face));
        face("back", &deck.back)?;
        parallel::try_map(deck.cards.len(), |card| face(&format!("{:03}", card + 1), &deck.cards[card].1)).map(drop)
    };
    let part = |part: usize| match part {
        0 => table.map.iter().try_for_each(|map| write(MAP, &map.frame)),
        1 => parallel::try_map(table.pieces.len(), counter).map(drop),
        _ => deck(part - 2),
    };
    parallel::try_map(2 + table.decks.len(), part).map(drop)
}
