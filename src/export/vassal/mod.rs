//! A VASSAL module: a zip of `buildFile.xml`, `moduledata` and `images/`.
//!
//! Element and attribute names are those that VASSAL 3.7 reads. One that is left out keeps VASSAL's default.

mod grid;
#[cfg(test)]
mod tests;
mod xml;

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Circle, Point, Size};

use self::xml::XmlElement;
use super::png::{self, Raster};
use super::tabletop::{Pack, Tabletop, TabletopMap, TabletopPiece, cut_card, dpi_within, showing};
use crate::base::{Color, Diagnostic, Mm, parallel};
use crate::canvas::{Frame, Pen};
use crate::draw::piece::outline;
use crate::parts::CounterKind;
use crate::source::TemplateContext;
use crate::source::archive;

/// The oldest VASSAL that is meant to open the module.
const VASSAL_VERSION: &str = "3.7.0";
/// The resolution of the map and all that stands on it.
const DPI: f64 = 200.0;
/// The longest side of the map's picture.
const MAP_PIXELS: u32 = 12_000;
/// The resolution of charts and rules, which do not zoom.
const PAGE_DPI: f64 = 110.0;
/// The space between things laid out off the map, in millimetres.
const GAP: f64 = 4.0;
/// The width of the disc on a unit that has moved, in millimetres.
const MOVED: f64 = 3.6;
/// The colour of that, and of the rim of a card that only its owner sees.
const SIGN: Color = Color::rgb(255, 200, 40);
/// The colour of a table with no map.
const CLOTH: &str = "72,84,76";

/// The module's file.
pub fn module(table: &Tabletop<'_>) -> Result<Vec<u8>, Diagnostic> {
    let dpi = table.map.as_ref().map_or(DPI, |map| dpi_within(&map.frame, DPI, MAP_PIXELS));
    let mut builder = Builder { table, dpi, images: Vec::new(), slots: 0, moved: None };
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
    archive::pack(files)
}

struct Builder<'a> {
    table: &'a Tabletop<'a>,
    dpi: f64,
    /// Each picture that the module names.
    images: Vec<(String, Frame, Raster)>,
    /// How many pieces have been given an id.
    slots: usize,
    /// The picture that marks a unit as moved, once one has needed it.
    moved: Option<String>,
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

    /// One of the log's lines, with VASSAL's own names for what it may tell.
    fn line(&self, key: &str, names: &[(&str, &str)]) -> String {
        let names = names.iter().fold(TemplateContext::default(), |all, (ours, theirs)| all.with(ours, *theirs));
        self.table.words.fill(&format!("tabletop.{key}"), &names)
    }

    /// A `window` that tells of every move. VASSAL's defaults are silent on a board with no grid, and about a piece
    /// that comes from another window.
    fn reporting(&self, window: XmlElement, to: &str) -> XmlElement {
        let moves = |from: &str| self.line("moves", &[("piece", "$pieceName$"), ("from", from), ("to", to)]);
        window
            .with("moveWithinFormat", moves("$previousLocation$"))
            .with("moveToFormat", moves("$previousMap$, $previousLocation$"))
            .with("createFormat", self.line("placed", &[("piece", "$pieceName$"), ("at", to)]))
    }

    fn pixels(&self, length: f64) -> i64 {
        (length * self.dpi / Mm::INCH.0).round() as i64
    }

    /// Adds a picture, and gives its name. Names are numbered, since VASSAL reads some characters as expressions.
    fn image(&mut self, what: &str, frame: Frame, raster: Raster) -> String {
        let name = format!("{what}-{}.png", self.images.len() + 1);
        self.images.push((name.clone(), frame, raster));
        name
    }

    fn clear(&self) -> Raster {
        Raster { background: None, ..Raster::at(self.dpi) }
    }

    fn map(&mut self, map: &TabletopMap<'_>) -> XmlElement {
        let (name, raster) = (self.table.say("map"), Raster::at(self.dpi));
        let board = XmlElement::class("module.map.boardPicker.Board")
            .with("name", &name)
            .with("image", self.image("map", showing(&map.frame), raster))
            .with("reversible", false)
            .child(grid::hex_grid(map, self.dpi / Mm::INCH.0, raster.pixels(&map.frame)));
        let mut stacks: BTreeMap<_, Vec<XmlElement>> = BTreeMap::new();
        for piece in &self.table.pieces {
            if let Some(hex) = piece.hex {
                stacks.entry(hex).or_default().extend(self.counters(piece, piece.count));
            }
        }
        let stacks = stacks
            .into_iter()
            .map(|(hex, slots)| self.spot("SetupStack", &map.grid.name(hex), &name, map.centre(hex)).children(slots));
        let window = self.reporting(window("Map", &name, board, 2), "$location$");
        let unmark = self.table.say("unmark");
        let window =
            window.with("markMoved", "Always").with("markUnmovedText", &unmark).with("markUnmovedTooltip", &unmark);
        window.with("launch", false).children(stacks)
    }

    /// A stack or a deck with its centre at `centre` on `board`.
    fn spot(&self, class: &str, name: &str, board: &str, centre: Point) -> XmlElement {
        let spot = XmlElement::class(&format!("module.map.{class}")).with("name", name).with("owningBoard", board);
        spot.with("x", self.pixels(centre.x)).with("y", self.pixels(centre.y))
    }

    /// `count` copies of a counter.
    fn counters(&mut self, piece: &TabletopPiece, count: u32) -> Vec<XmlElement> {
        let mut picture = |face: &Arc<Frame>| self.image("counter", edged(piece, face), self.clear());
        let (front, back) = (picture(&piece.front), piece.back.as_ref().map(picture));
        let mut traits = Vec::new();
        if let Some(back) = back {
            traits.push(xml::flip(&self.table.say("flip"), &back, &self.table.say("back"), piece.is_flipped));
            let names = [("piece", "$oldPieceName$"), ("now", "$newPieceName$"), ("at", "$location$")];
            traits.push(xml::report(xml::FLIP, &self.line("flips", &names)));
        }
        traits.push(xml::report(
            xml::DELETE,
            &self.line("deleted", &[("piece", "$newPieceName$"), ("at", "$oldLocationName$")]),
        ));
        traits.push(xml::delete(&self.table.say("delete")));
        if piece.kind == CounterKind::Unit && self.table.map.is_some() {
            let (sign, half) = (self.moved_sign(), piece.front.size / 2.0);
            traits.push(xml::mark_moved(
                &sign,
                self.pixels(half.width - MOVED / 2.0),
                self.pixels(half.height + MOVED / 2.0),
            ));
        }
        (0..count).map(|_| self.slot("PieceSlot", &piece.name, &front, piece.front.size, &traits)).collect()
    }

    fn moved_sign(&mut self) -> String {
        let name = self.moved.take().unwrap_or_else(|| {
            let (mut sign, disc) = (Frame::new((MOVED, MOVED)), Circle::new((MOVED / 2.0, MOVED / 2.0), 0.42 * MOVED));
            sign.paint(disc, Some(SIGN), Some(Pen::new(Color::BLACK, 0.1 * MOVED)));
            self.image("moved", sign, self.clear())
        });
        self.moved.insert(name).clone()
    }

    fn slot(&mut self, class: &str, name: &str, image: &str, size: Size, traits: &[xml::Trait]) -> XmlElement {
        self.slots += 1;
        XmlElement::class(&format!("widget.{class}"))
            .with("entryName", name)
            .with("gpid", self.slots)
            .with("width", self.pixels(size.width))
            .with("height", self.pixels(size.height))
            .text(xml::piece(image, name, self.slots, traits))
    }

    /// A window for the decks, and for units that are not on the map at the start.
    fn side_table(&mut self) -> Option<XmlElement> {
        let (table, name) = (self.table, self.table.say("table"));
        let units: Vec<&TabletopPiece> =
            table.pieces.iter().filter(|piece| piece.kind == CounterKind::Unit && piece.hex.is_none()).collect();
        if units.is_empty() && table.decks.is_empty() && table.map.is_some() {
            return None;
        }
        let (mut things, mut extent) = (Vec::new(), Size::new(280.0, GAP));
        for deck in &table.decks {
            let step = deck.back.size + Size::new(GAP, GAP);
            let centre = Point::new(GAP, extent.height) + deck.back.size.to_vec2() / 2.0;
            things.extend(self.piles(deck, &name, [centre, centre + (step.width, 0.0)]));
            extent = Size::new(extent.width.max(4.0 * step.width), extent.height + step.height);
        }
        let pitch = units.iter().map(|unit| unit.front.size.width + GAP).fold(GAP, f64::max);
        let columns = units.len().isqrt().max(12);
        for (index, unit) in units.iter().enumerate() {
            let cell = Point::new((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5).to_vec2() * pitch;
            let slots = self.counters(unit, unit.count);
            things.push(
                self.spot("SetupStack", &unit.name, &name, Point::new(GAP, extent.height) + cell).children(slots),
            );
        }
        let size = Size::new(
            columns as f64 * pitch + 2.0 * GAP,
            extent.height + (units.len().div_ceil(columns) + 1) as f64 * pitch,
        );
        let board = self.cloth(&name, size.clamp(Size::new(extent.width, 180.0), Size::new(f64::MAX, f64::MAX)));
        Some(
            self.reporting(window("Map", &name, board, 2), "$mapName$, $location$")
                .with("launch", table.map.is_some())
                .with("buttonName", &name)
                .children(things),
        )
    }

    fn cloth(&self, name: &str, size: Size) -> XmlElement {
        let board = XmlElement::class("module.map.boardPicker.Board").with("name", name).with("color", CLOTH);
        board.with("width", self.pixels(size.width)).with("height", self.pixels(size.height)).with("reversible", false)
    }

    /// A deck, face down and shuffled, and a discard pile that can be sent back to it.
    fn piles(&mut self, deck: &Pack, board: &str, centres: [Point; 2]) -> [XmlElement; 2] {
        let (table, size) = (self.table, deck.back.size);
        let back = self.image("card", cut_card(&deck.back), self.clear());
        let mut rim = Frame::new(size);
        rim.stroke(size.to_rect().inset(-1.0).to_rounded_rect(2.0), Pen::new(SIGN, 1.6).dashed(&[4.0, 2.5]));
        let rim = self.image("hidden", rim, self.clear());
        let names = [("piece", "$oldPieceName$"), ("now", "$newPieceName$"), ("at", "$mapName$")];
        let mask = [
            xml::mask(&table.say("flip"), &back, &rim, &table.say("hidden_card")),
            xml::report(xml::FLIP, &self.line("flips", &names)),
        ];
        let mut cards = Vec::new();
        for (title, front, count) in &deck.cards {
            let front = self.image("card", cut_card(front), self.clear());
            cards.extend((0..*count).map(|_| self.slot("CardSlot", title, &front, size, &mask)));
        }
        let pile = |name: &str, centre: Point| {
            let pile = self.spot("DrawPile", name, board, centre).with("draw", true).with("color", "255,255,255");
            pile.with("width", self.pixels(size.width))
                .with("height", self.pixels(size.height))
                .with("allowMultiple", true)
                .with("shuffleFormat", self.line("shuffled", &[("deck", "$deckName$")]))
        };
        // Discards find their deck by its name.
        let is_shared = table.decks.iter().any(|other| other.name == deck.name && other.stem != deck.stem);
        let name = if is_shared { format!("{} ({})", deck.name, deck.stem) } else { deck.name.clone() };
        let discards = table.words.fill("tabletop.discards", &TemplateContext::default().with("deck", name.as_str()));
        let discards =
            pile(&discards, centres[1]).with("faceDown", "Never").with("shuffle", "Never").with("allowSelect", true);
        [
            pile(&name, centres[0]).with("faceDown", "Always").with("shuffle", "Always").children(cards),
            discards
                .with("reshufflable", true)
                .with("reshuffleCommand", table.say("reshuffle"))
                .with("reshuffleMessage", self.line("shuffled_back", &[("deck", "$deckName$")]))
                .with("reshuffleTarget", &name),
        ]
    }

    fn hand(&self, side: &str) -> XmlElement {
        let name = self.table.words.fill("tabletop.hand", &TemplateContext::default().with("side", side));
        let card = self.table.decks.iter().fold(Size::ZERO, |most, deck| most.max(deck.back.size));
        let board = self.cloth(&name, Size::new(8.0 * card.width, card.height + 2.0 * GAP));
        let hand =
            window("PlayerHand", &name, board, 1).with("side", xml::sequence(',', &[side])).with("visible", false);
        // What happens inside a hand is nobody else's business, and what enters it is not named.
        let drawn = self.line("drawn", &[("from", "$previousLocation$"), ("to", "$mapName$")]);
        let hand = hand.with("moveToFormat", drawn).with("moveWithinFormat", "").with("changeFormat", "");
        hand.with("launch", true).with("buttonName", &name)
    }

    /// Markers and tokens, of which players take as many as they need.
    fn palette(&mut self) -> Option<XmlElement> {
        let (table, name) = (self.table, self.table.say("markers"));
        let markers =
            table.pieces.iter().filter(|piece| matches!(piece.kind, CounterKind::Marker | CounterKind::Token));
        let slots: Vec<XmlElement> = markers.flat_map(|marker| self.counters(marker, 1)).collect();
        let window =
            XmlElement::class("module.PieceWindow").with("name", &name).with("text", &name).with("tooltip", &name);
        (!slots.is_empty())
            .then(|| window.child(XmlElement::class("widget.ListWidget").with("entryName", &name).children(slots)))
    }

    /// A button for each kind of die, and for each number of dice with symbols.
    fn dice(&mut self) -> Vec<XmlElement> {
        let table = self.table;
        let button = |class: &str, name: &str| {
            XmlElement::class(class).with("name", name).with("text", name).with("tooltip", name).with("icon", "")
        };
        let name = |key: &str, count: u32, faces: u32| {
            table.words.fill(key, &TemplateContext::default().with("count", count).with("faces", faces))
        };
        let plain = |&(faces, most): &(u32, u32)| {
            let die =
                move |count| button("module.DiceButton", &name("tabletop.dice", count, faces)).with("nDice", count);
            (1..=most.min(6)).map(move |count| die(count).with("nSides", faces).with("reportTotal", false))
        };
        let mut buttons: Vec<XmlElement> = table.dice.iter().flat_map(plain).collect();

        let stickers = || table.pieces.iter().filter(|piece| piece.kind == CounterKind::DieFace);
        let dice = stickers().map(|face| face.count).sum::<u32>() / 6;
        if dice > 0 && stickers().all(|face| face.count.is_multiple_of(dice)) {
            let mut die = XmlElement::class("module.SpecialDie").with("name", "die").with("format", "$result$");
            for face in stickers() {
                let icon = self.image("die", edged(face, &face.front), Raster { dpi: 100.0, ..self.clear() });
                let side = XmlElement::class("module.SpecialDieFace")
                    .with("text", &face.name)
                    .with("icon", icon)
                    .with("value", 0);
                die = die.children((0..face.count / dice).map(|_| side.clone()));
            }
            buttons = (1..=dice.min(8))
                .map(|count| {
                    let results: Vec<String> = (1..=count).map(|die| format!("$result{die}$")).collect();
                    button("module.SpecialDiceButton", &name("tabletop.symbol_dice", count, 6))
                        .with("resultChatter", true)
                        .with("format", format!("** $name$ = {} *** &lt;$PlayerName$&gt;", results.join(", ")))
                        .children((0..count).map(|_| die.clone()))
                })
                .chain(buttons.into_iter().take(1))
                .collect();
        }
        buttons
    }

    /// A window with a tab for each page.
    fn pages(&mut self, what: &str, pages: &[Arc<Frame>]) -> Option<XmlElement> {
        let name = self.table.say(what);
        let tab = |(page, number): (&Arc<Frame>, u32)| {
            let file = self.image(what, showing(page), Raster::at(PAGE_DPI));
            XmlElement::class("widget.Chart").with("chartName", number).with("fileName", file)
        };
        let tabs =
            XmlElement::class("widget.TabWidget").with("entryName", &name).children(pages.iter().zip(1..).map(tab));
        let window =
            XmlElement::class("module.ChartWindow").with("name", &name).with("text", &name).with("tooltip", &name);
        (!pages.is_empty()).then(|| window.child(tabs))
    }
}

/// A window on one board, which opens at zoom level `zoom` (from 1, the smallest).
fn window(class: &str, name: &str, board: XmlElement, zoom: u32) -> XmlElement {
    const TOOLS: [&str; 8] = [
        "ForwardToKeyBuffer",
        "Scroller",
        "ForwardToChatter",
        "MenuDisplayer",
        "MapCenterer",
        "StackExpander",
        "PieceMover",
        "KeyBufferer",
    ];
    let tool = |name: &str| XmlElement::class(&format!("module.map.{name}"));
    let levels = ["0.25", "0.35", "0.5", "0.7", "1.0", "1.4"];
    // VASSAL counts its first level from the largest.
    let zoomer = tool("Zoomer").with("zoomLevels", levels.join(",")).with("zoomStart", levels.len() as u32 - zoom);
    XmlElement::class(&format!("module.{class}"))
        .with("mapName", name)
        .with("icon", "")
        .child(tool("BoardPicker").child(board))
        .children((class == "Map").then(|| tool("StackMetrics")))
        .children(TOOLS.map(tool))
        .children([tool("ImageSaver"), tool("CounterDetailViewer").with("version", 4), zoomer])
}

/// A face cut out, with a dark line to part it from the map.
fn edged(piece: &TabletopPiece, face: &Arc<Frame>) -> Frame {
    const WIDTH: f64 = 0.16;
    let mut frame = piece.cut(face);
    let edge = outline::of(piece.shape, face.size.to_rect().inflate(-WIDTH / 2.0, -WIDTH / 2.0), 0.0);
    frame.stroke(edge, Pen::new(piece.color.mix(Color::BLACK, 0.7), WIDTH));
    frame
}
