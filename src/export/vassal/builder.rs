//! The pieces, decks, dice and pages of a module, and the pictures that they name.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Circle, Point, Size};

use super::xml::{self, XmlElement};
use crate::base::{Color, Mm};
use crate::canvas::{Frame, Pen};
use crate::draw::piece::outline;
use crate::export::png::Raster;
use crate::export::tabletop::{Pack, Tabletop, TabletopPiece, cut_card, showing};
use crate::parts::CounterKind;
use crate::source::TemplateContext;

/// The resolution of charts and rules, which do not zoom.
const PAGE_DPI: f64 = 110.0;
/// The space between things laid out off the map, in millimetres.
pub(super) const GAP: f64 = 4.0;
/// The width of the disc on a unit that has moved, in millimetres.
const MOVED: f64 = 3.6;
/// The colour of that, and of the rim of a card that only its owner sees.
const SIGN: Color = Color::rgb(255, 200, 40);
/// The colour of a table with no map.
const CLOTH: &str = "72,84,76";

/// A module as it is being put together.
pub(super) struct Builder<'a> {
    pub table: &'a Tabletop<'a>,
    pub dpi: f64,
    /// Each picture that the module names.
    pub images: Vec<(String, Frame, Raster)>,
    /// The pictures of each counter's front and back, by its stem.
    faces: BTreeMap<String, (String, Option<String>)>,
    /// How many pieces have been given an id.
    pub slots: usize,
    /// The picture that marks a unit as moved, once one has needed it.
    moved: Option<String>,
}

impl<'a> Builder<'a> {
    /// With nothing in it yet. `dpi` is the resolution of the map and all that stands on it.
    pub(super) fn new(table: &'a Tabletop<'a>, dpi: f64) -> Self {
        Self { table, dpi, images: Vec::new(), faces: BTreeMap::new(), slots: 0, moved: None }
    }

    /// One of the log's lines, with VASSAL's own names for what it may tell.
    fn line(&self, key: &str, names: &[(&str, &str)]) -> String {
        let names = names.iter().fold(TemplateContext::default(), |all, (ours, theirs)| all.with(ours, *theirs));
        self.table.words.fill(&format!("tabletop.{key}"), &names)
    }

    /// A `window` that tells of every move. VASSAL's defaults are silent on a board with no grid, and about a piece
    /// that comes from another window.
    pub(super) fn reporting(&self, window: XmlElement, to: &str) -> XmlElement {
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
    pub(super) fn image(&mut self, what: &str, frame: Frame, raster: Raster) -> String {
        let name = format!("{what}-{}.png", self.images.len() + 1);
        self.images.push((name.clone(), frame, raster));
        name
    }

    fn clear(&self) -> Raster {
        Raster { background: None, ..Raster::at(self.dpi) }
    }

    /// A stack or a deck with its centre at `centre` on `board`, or on whichever board is in use.
    pub(super) fn spot(&self, class: &str, name: &str, board: Option<&str>, centre: Point) -> XmlElement {
        let spot = XmlElement::class(&format!("module.map.{class}")).with("name", name);
        let spot = board.into_iter().fold(spot, |spot, board| spot.with("owningBoard", board));
        spot.with("x", self.pixels(centre.x)).with("y", self.pixels(centre.y))
    }

    /// `count` copies of a counter.
    pub(super) fn counters(&mut self, piece: &TabletopPiece, count: u32, is_flipped: bool) -> Vec<XmlElement> {
        let (front, back) = self.faces.get(&piece.stem).cloned().unwrap_or_else(|| {
            let mut picture = |face: &Arc<Frame>| self.image("counter", edged(piece, face), self.clear());
            (picture(&piece.front), piece.back.as_ref().map(picture))
        });
        self.faces.insert(piece.stem.clone(), (front.clone(), back.clone()));
        let mut traits = Vec::new();
        if let Some(back) = back {
            traits.push(xml::flip(&self.table.say("flip"), &back, &self.table.say("back"), is_flipped));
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
            traits.push(xml::trail(&self.table.say("trail"), SIGN.rgb, self.pixels(MOVED / 2.0)));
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

    pub(super) fn cloth(&self, name: &str, size: Size) -> XmlElement {
        let board = XmlElement::class("module.map.boardPicker.Board").with("name", name).with("color", CLOTH);
        board.with("width", self.pixels(size.width)).with("height", self.pixels(size.height)).with("reversible", false)
    }

    /// A deck, face down and shuffled, and a discard pile that can be sent back to it.
    pub(super) fn piles(&mut self, deck: &Pack, board: Option<&str>, centres: [Point; 2]) -> [XmlElement; 2] {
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

    pub(super) fn hand(&self, side: &str) -> XmlElement {
        let name = self.table.words.fill("tabletop.hand", &TemplateContext::default().with("side", side));
        let card = self.table.decks.iter().fold(Size::ZERO, |most, deck| most.max(deck.back.size));
        let board = self.cloth(&name, Size::new(8.0 * card.width, card.height + 2.0 * GAP));
        let hand = window("PlayerHand", &name, vec![board], 1)
            .with("side", xml::sequence(',', &[side]))
            .with("visible", false);
        // What happens inside a hand is nobody else's business, and what enters it is not named.
        let drawn = self.line("drawn", &[("from", "$previousLocation$"), ("to", "$mapName$")]);
        let hand = hand.with("moveToFormat", drawn).with("moveWithinFormat", "").with("changeFormat", "");
        hand.with("launch", true).with("buttonName", &name)
    }

    /// Markers and tokens, of which players take as many as they need.
    pub(super) fn palette(&mut self) -> Option<XmlElement> {
        let (table, name) = (self.table, self.table.say("markers"));
        let markers =
            table.pieces.iter().filter(|piece| matches!(piece.kind, CounterKind::Marker | CounterKind::Token));
        let slots: Vec<XmlElement> = markers.flat_map(|marker| self.counters(marker, 1, false)).collect();
        let window =
            XmlElement::class("module.PieceWindow").with("name", &name).with("text", &name).with("tooltip", &name);
        (!slots.is_empty())
            .then(|| window.child(XmlElement::class("widget.ListWidget").with("entryName", &name).children(slots)))
    }

    /// A button for each kind of die, and for each number of dice with symbols.
    pub(super) fn dice(&mut self) -> Vec<XmlElement> {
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
    pub(super) fn pages(&mut self, what: &str, pages: &[Arc<Frame>]) -> Option<XmlElement> {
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

/// A window on one of these boards, which opens at zoom level `zoom` (from 1, the smallest).
pub(super) fn window(class: &str, name: &str, boards: Vec<XmlElement>, zoom: u32) -> XmlElement {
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
        .child(tool("BoardPicker").children(boards))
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
