//! A VASSAL module: a zip of `buildFile.xml`, `moduledata` and `images/`.
//!
//! Element and attribute names are those that VASSAL 3.7 reads. One that is left out keeps VASSAL's default.

mod builder;
mod grid;
mod set_ups;
#[cfg(test)]
mod tests;
mod xml;

use self::builder::Builder;
use self::xml::XmlElement;
use super::png::{self, Raster};
use super::tabletop::{Tabletop, dpi_within};
use crate::base::{Diagnostic, parallel};
use crate::canvas::Frame;
use crate::source::archive;

/// The oldest VASSAL that is meant to open the module.
const VASSAL_VERSION: &str = "3.7.0";
/// The resolution of the map and all that stands on it.
const DPI: f64 = 200.0;
/// The longest side of the map's picture.
const MAP_PIXELS: u32 = 12_000;

/// The module's file.
pub fn module(table: &Tabletop<'_>) -> Result<Vec<u8>, Diagnostic> {
    let dpi = table.map.as_ref().map_or(DPI, |map| dpi_within(&map.frame, DPI, MAP_PIXELS));
    let mut builder = Builder::new(table, dpi);
    let game = builder.game();
    let picture =
        |(name, frame, raster): &(String, Frame, Raster)| Ok((format!("images/{name}"), png::bytes(frame, *raster)?));
    let images: Vec<(String, Vec<u8>)> =
        parallel::map_items(&builder.images, picture).into_iter().collect::<Result<_, Diagnostic>>()?;

    // VASSAL warns of a saved game from another version, so any change to the module makes a new one.
    let mut checksum = flate2::Crc::new();
    checksum.update(game.document().as_bytes());
    images.iter().for_each(|(_, bytes)| checksum.update(bytes));
    let version = format!("1.0-{:08x}", checksum.sum());
    let fact = |name: &str, text: &str| XmlElement::new(name).text(text);
    let facts = [
        ("version", version.as_str()),
        ("VassalVersion", VASSAL_VERSION),
        ("description", table.subtitle),
        ("name", table.title),
    ];
    let data = XmlElement::new("data").with("version", 1).children(facts.map(|(name, text)| fact(name, text)));
    let texts = [("buildFile.xml", game.with("version", &version).document()), ("moduledata", data.document())];
    let files = texts.into_iter().map(|(name, text)| (name.to_owned(), text.into_bytes())).chain(images);
    archive::pack(files.chain(set_ups::saved_games(table, &data.document())?))
}

impl Builder<'_> {
    fn game(&mut self) -> XmlElement {
        let table = self.table;
        let sides = table.sides.iter().map(|side| XmlElement::new("entry").text(*side));
        let mut game = XmlElement::class("GameModule")
            .with("name", table.title)
            .with("description", table.subtitle)
            .with("VassalVersion", VASSAL_VERSION)
            .children(
                ["BasicCommandEncoder", "Documentation", "Chatter"]
                    .map(|part| XmlElement::class(&format!("module.{part}"))),
            )
            .children(set_ups::menu(table))
            .child(XmlElement::class("module.PlayerRoster").children(sides))
            .child(
                XmlElement::class("module.GlobalOptions")
                    .with("autoReport", "Always")
                    .with("playerIdFormat", "$PlayerName$"),
            )
            .children(table.map.as_ref().map(|map| self.map(map)))
            .children(self.side_table())
            .children(self.palette());
        if !table.decks.is_empty() {
            game = game.children(table.sides.iter().map(|side| self.hand(side)));
        }
        game.children(self.dice())
            .children(self.pages("charts", &table.charts))
            .children(self.pages("rules", &table.rules))
            .with("nextPieceSlotId", self.slots + 1)
    }
}
