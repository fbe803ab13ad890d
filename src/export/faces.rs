//! The map and each face of every counter and card, as a file of its own.

use rayon::prelude::*;

use super::png::{self, Raster};
use super::svg;
use super::tabletop::{Put, Tabletop, cut_card, dpi_within};
use crate::base::Diagnostic;
use crate::canvas::Frame;

/// The longest side of the map's PNG: the most that common programs will open.
const MAP_PIXELS: u32 = 16_384;

/// Writes PNG files at `dpi`, clear outside each piece's outline.
pub fn as_png(table: &Tabletop<'_>, dpi: f64, put: Put<'_>) -> Result<(), Diagnostic> {
    faces(table).into_par_iter().try_for_each(|(stem, frame)| {
        let mut raster = Raster::at(dpi_within(&frame, dpi, MAP_PIXELS));
        raster.background = raster.background.filter(|_| stem == "map");
        put(&format!("{stem}.png"), &png::bytes(&frame, raster)?)
    })
}

/// Writes SVG files at true size.
pub fn as_svg(table: &Tabletop<'_>, put: Put<'_>) -> Result<(), Diagnostic> {
    faces(table)
        .into_par_iter()
        .try_for_each(|(stem, frame)| put(&format!("{stem}.svg"), svg::document(&frame).as_bytes()))
}

/// Each picture, after its path without an ending.
fn faces(table: &Tabletop<'_>) -> Vec<(String, Frame)> {
    let mut faces: Vec<_> = table.map.iter().map(|map| ("map".to_owned(), map.frame.clone())).collect();
    for piece in &table.pieces {
        faces.push((format!("counters/{}-front", piece.stem), piece.cut(&piece.front)));
        faces.extend(piece.back.iter().map(|back| (format!("counters/{}-back", piece.stem), piece.cut(back))));
    }
    for deck in &table.decks {
        faces.push((format!("cards/{}/back", deck.stem), cut_card(&deck.back)));
        let fronts = deck.cards.iter().zip(1..);
        faces.extend(fronts.map(|((_, front, _), row)| (format!("cards/{}/{row:03}", deck.stem), cut_card(front))));
    }
    faces
}
