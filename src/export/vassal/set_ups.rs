//! The windows in which pieces start, and a way to choose between a game's scenarios.
//!
//! VASSAL lays out a stack only if the board that owns it is in use. So each scenario has a board of its own in each
//! window, and its predefined set-up is a saved game that does nothing but choose those boards.

use std::collections::BTreeMap;

use kurbo::{Point, Size};

use super::builder::{Builder, GAP, window};
use super::grid;
use super::xml::{XmlElement, sequence};
use crate::base::{Diagnostic, Mm};
use crate::export::png::Raster;
use crate::export::tabletop::{PieceStart, Tabletop, TabletopMap, TabletopPiece, TabletopSetUp, showing};
use crate::parts::CounterKind;
use crate::source::archive;

/// What parts the commands of a saved game.
const ESCAPE: char = '\u{1b}';

/// The board that `set_up` uses in the window called `window`.
fn board_name<'a>(set_up: &'a TabletopSetUp, window: &'a str) -> &'a str {
    set_up.scenario.as_ref().map_or(window, |(_, title)| title)
}

fn off_the_map<'t>(table: &'t Tabletop<'_>, set_up: &'t TabletopSetUp) -> Vec<(&'t TabletopPiece, PieceStart)> {
    set_up.pieces(table).filter(|(piece, start)| piece.kind == CounterKind::Unit && start.hex.is_none()).collect()
}

fn has_side_table(table: &Tabletop<'_>) -> bool {
    let has_units = table.set_ups.iter().any(|set_up| !off_the_map(table, set_up).is_empty());
    has_units || !table.decks.is_empty() || table.map.is_none()
}

/// Each of several scenarios, with its title and the name of its saved game.
fn scenarios<'t>(table: &'t Tabletop<'_>) -> impl Iterator<Item = (&'t str, String)> {
    let titles = table.set_ups.iter().filter_map(|set_up| set_up.scenario.as_ref()).zip(1..);
    titles.map(|((_, title), number): (_, u32)| (title.as_str(), format!("scenario-{number}.vsav")))
}

/// An item of the menu of new games for each scenario.
pub(super) fn menu(table: &Tabletop<'_>) -> Vec<XmlElement> {
    let item = |(title, file): (&str, String)| {
        let item = XmlElement::class("module.PredefinedSetup").with("name", title).with("file", file);
        item.with("useFile", true).with("isMenu", false)
    };
    scenarios(table).map(item).collect()
}

/// The file of each of those. `module_data` describes the module.
pub(super) fn saved_games(table: &Tabletop<'_>, module_data: &str) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    let windows = [("map", table.map.is_some()), ("table", has_side_table(table))];
    let save = |(title, file): (&str, String)| {
        let choose = |(window, _): &(&str, bool)| {
            sequence('\t', &[&format!("{}BoardPicker", table.say(window)), &sequence('/', &[title]), "0", "0"])
        };
        let choices: Vec<String> = windows.iter().filter(|(_, exists)| *exists).map(choose).collect();
        let commands: Vec<&str> =
            ["begin_save"].into_iter().chain(choices.iter().map(String::as_str)).chain(["end_save"]).collect();
        let files = [("savedGame", sequence(ESCAPE, &commands)), ("moduledata", module_data.to_owned())];
        Ok((file, archive::pack(files.into_iter().map(|(name, text)| (name.to_owned(), text.into_bytes())))?))
    };
    scenarios(table).map(save).collect()
}

impl Builder<'_> {
    /// The map's window, with the pieces that start on it.
    pub(super) fn map(&mut self, map: &TabletopMap<'_>) -> XmlElement {
        let (table, name, raster) = (self.table, self.table.say("map"), Raster::at(self.dpi));
        let image = self.image("map", showing(&map.frame), raster);
        let scale = self.dpi / Mm::INCH.0;
        let grid = grid::zoned(map, scale, grid::hex_grid(map, scale, raster.pixels(&map.frame)), &table.say("margin"));
        let (mut boards, mut spots) = (Vec::new(), Vec::new());
        for set_up in &table.set_ups {
            let (own, mut stacks) = (board_name(set_up, &name), BTreeMap::<_, Vec<XmlElement>>::new());
            let board = XmlElement::class("module.map.boardPicker.Board").with("name", own).with("image", &image);
            boards.push(board.with("reversible", false).child(grid.clone()));
            for (piece, start) in set_up.pieces(table) {
                if let Some(hex) = start.hex {
                    stacks.entry(hex).or_default().extend(self.counters(piece, piece.count, start.is_flipped));
                }
            }
            let stack = |(hex, slots): (_, Vec<XmlElement>)| {
                self.spot("SetupStack", &map.grid.name(hex), Some(own), map.centre(hex)).children(slots)
            };
            spots.extend(stacks.into_iter().map(stack));
        }
        let (window, unmark) = (self.reporting(window("Map", &name, boards, 2), "$location$"), table.say("unmark"));
        let window =
            window.with("markMoved", "Always").with("markUnmovedText", &unmark).with("markUnmovedTooltip", &unmark);
        window.with("launch", false).children(spots)
    }

    /// A window for the decks, and for units that are not on the map at the start.
    pub(super) fn side_table(&mut self) -> Option<XmlElement> {
        let (table, name) = (self.table, self.table.say("table"));
        has_side_table(table).then_some(())?;
        let only = table.set_ups.iter().all(|set_up| set_up.scenario.is_none()).then_some(name.as_str());
        let (mut things, mut boards, mut extent) = (Vec::new(), Vec::new(), Size::new(280.0, GAP));
        for deck in &table.decks {
            let step = deck.back.size + Size::new(GAP, GAP);
            let centre = Point::new(GAP, extent.height) + deck.back.size.to_vec2() / 2.0;
            things.extend(self.piles(deck, only, [centre, centre + (step.width, 0.0)]));
            extent = Size::new(extent.width.max(4.0 * step.width), extent.height + step.height);
        }
        for set_up in &table.set_ups {
            let (units, own) = (off_the_map(table, set_up), board_name(set_up, &name));
            let pitch = units.iter().map(|(unit, _)| unit.front.size.width + GAP).fold(GAP, f64::max);
            let columns = units.len().isqrt().max(12);
            for (index, (unit, start)) in units.iter().enumerate() {
                let cell = Point::new((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5).to_vec2() * pitch;
                let slots = self.counters(unit, unit.count, start.is_flipped);
                let spot = self.spot("SetupStack", &unit.name, Some(own), Point::new(GAP, extent.height) + cell);
                things.push(spot.children(slots));
            }
            let size = Size::new(
                columns as f64 * pitch + 2.0 * GAP,
                extent.height + (units.len().div_ceil(columns) + 1) as f64 * pitch,
            );
            boards.push(self.cloth(own, size.max(Size::new(extent.width, 180.0))));
        }
        let window = self.reporting(window("Map", &name, boards, 2), "$mapName$, $location$");
        Some(window.with("launch", table.map.is_some()).with("buttonName", &name).children(things))
    }
}
