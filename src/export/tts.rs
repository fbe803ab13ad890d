//! A Tabletop Simulator save, and the pictures that it names.
//!
//! Keys are those of the save file format in the game's knowledge base. Every tile has a square
//! picture and is 2 units wide at scale 1, so nothing depends on how the game stretches a picture.
//! Across the table is x, and away from the player is z.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use kurbo::{Affine, Point, Rect, Size, Vec2};
use serde_json::{Value, json};

use super::png::{self, Raster};
use super::tabletop::{Pack, Put, Settings, Tabletop, TabletopMap, TabletopSetUp, dpi_within, showing};
use crate::base::{Color, Diagnostic, Hex, Level, Orientation, parallel};
use crate::canvas::Frame;
use crate::parts::{CounterKind, CounterShape};

/// The most pixels along a picture's side.
const PIXELS: u32 = 4000;
/// The resolution of the map and of pages.
const DPI: f64 = 170.0;
/// The most millimetres of map on one tile, and the most tiles along the map's longer side.
const MAP_TILE: (f64, f64) = (300.0, 8.0);
/// Millimetres to the game's unit, unless the map would then be longer than `LONGEST` units.
const UNIT: f64 = 15.0;
const LONGEST: f64 = 70.0;
/// A card's height at scale 1, in units.
const CARD: f64 = 3.06;
/// Columns and rows of a sheet of cards.
const SHEET: (usize, usize) = (10, 7);
/// A map with more hexes than this has no snap points.
const SNAP_POINTS: usize = 10_000;
/// The heights of the cloth, of what lies on it, and of what lies on that.
const LEVELS: [f64; 3] = [0.86, 0.96, 1.1];
const THICKNESS: f64 = 0.1;
/// The space between things, in millimetres.
const GAP: f64 = 6.0;
const CLOTH: Color = Color::rgb(62, 70, 66);
/// The faces of the game's own dice.
const DICE: [u32; 6] = [4, 6, 8, 10, 12, 20];
/// The colour of each side's seat.
const SEATS: [&str; 2] = ["White", "Green"];

/// Refuses what is not the address of a folder.
pub fn accept_address(url: &str) -> Result<(), Diagnostic> {
    let rest = ["https://", "http://", "file://"].iter().find_map(|scheme| url.strip_prefix(scheme));
    if rest.is_some_and(|rest| !rest.is_empty() && !rest.contains(['?', '#']) && !rest.contains(char::is_control)) {
        return Ok(());
    }
    Err(Diagnostic::usage(format!("`{url}` is not the address of a folder"))
        .with_hint("give the address that the folder will have, such as https://example.org/my-game"))
}

/// The address at which the folder will be found. The game takes a path on this computer with nothing escaped.
fn address(table: &Tabletop<'_>, settings: &Settings<'_>) -> Result<String, Diagnostic> {
    if let Some(url) = settings.base_url {
        return Ok(url.to_owned());
    }
    let note = Diagnostic::usage("the save finds its pictures on this computer only").with_level(Level::Note);
    table.log.push(note.with_hint("to play with others, host the folder and give `--base-url`"));
    let path = std::path::absolute(settings.folder)
        .map_err(|error| Diagnostic::usage(format!("cannot find `{}`: {error}", settings.folder.display())))?;
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").replace('%', "%25").replace('#', "%23");
    Ok(format!("file:///{}", path.strip_prefix('/').unwrap_or(&path)))
}

/// Writes a save for each scenario, and the pictures that they share.
pub fn save(table: &Tabletop<'_>, settings: &Settings<'_>, put: Put<'_>) -> Result<(), Diagnostic> {
    let (base, written) = (address(table, settings)?, Mutex::default());
    table.set_ups.iter().try_for_each(|set_up| save_one(table, set_up, &base, &written, put))
}

fn save_one(
    table: &Tabletop<'_>,
    set_up: &TabletopSetUp,
    base: &str,
    written: &Mutex<BTreeMap<String, String>>,
    put: Put<'_>,
) -> Result<(), Diagnostic> {
    let size = table.map.as_ref().map_or(Size::ZERO, |map| map.frame.size);
    let unit = UNIT.max(size.max_side() / LONGEST);
    let used = Rect::from_center_size(Point::ZERO, size);
    let mut layout =
        TtsLayout { base: base.trim_end_matches('/'), put, written, unit, used, objects: Vec::new(), sheets: 0 };

    let on_map = |map: &TabletopMap<'_>, hex| map.centre(hex) - size.to_vec2() / 2.0;
    let mut snaps = Vec::new();
    if let Some(map) = &table.map {
        layout.map(map, &table.say("map"))?;
        let hexes = if map.hexes.len() <= SNAP_POINTS { &map.hexes[..] } else { &[] };
        snaps.extend(
            hexes.iter().map(|&hex| json!({ "Position": layout.vector(on_map(map, hex), LEVELS[1] + THICKNESS) })),
        );
    }
    layout.pieces(table, set_up, |hex| Some(on_map(table.map.as_ref()?, hex?)))?;
    layout.decks_and_dice(table)?;
    layout.pages(&table.charts, "charts", &table.say("charts"))?;
    layout.pages(&table.rules, "rules", &table.say("rules"))?;
    layout.cloth()?;

    let pointy = table.map.as_ref().is_some_and(|map| map.grid.orientation == Orientation::Pointy);
    let (stem, title) = match &set_up.scenario {
        Some((stem, title)) => (format!("{}-{stem}", table.stem), format!("{}: {title}", table.title)),
        None => (table.stem.clone(), table.title.to_owned()),
    };
    let save = json!({
        "SaveName": title,
        "GameMode": table.title,
        // The version whose form of save this follows.
        "VersionNumber": "v13.2.2",
        "Gravity": 0.5,
        "PlayArea": 1.0,
        "Table": "Table_None",
        "Sky": "Sky_Forest",
        "Note": table.subtitle,
        "Grid": { "Type": if pointy { 2 } else { 1 }, "Lines": false, "Snapping": false, "Offset": false },
        "Hands": { "Enable": true, "DisableUnused": true, "Hiding": 0 },
        "SnapPoints": snaps,
        "ObjectStates": layout.objects,
    });
    put(&format!("{stem}.json"), format!("{save:#}\n").as_bytes())
}

/// Things as they are laid out. Positions are millimetres from the middle of the map, with y towards the player.
struct TtsLayout<'a> {
    base: &'a str,
    put: Put<'a>,
    /// The address of each picture that a save has written, by its name.
    written: &'a Mutex<BTreeMap<String, String>>,
    /// Millimetres to the game's unit.
    unit: f64,
    /// The box round all that is laid out so far.
    used: Rect,
    objects: Vec<Value>,
    /// How many sheets of cards there are.
    sheets: usize,
}

impl TtsLayout<'_> {
    /// Writes a picture and gives its address. The game keeps what it has fetched, so new art needs a new name.
    fn image(&self, name: &str, frame: &Frame, dpi: f64) -> Result<String, Diagnostic> {
        let written = || self.written.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(address) = written().get(name) {
            return Ok(address.clone());
        }
        let bytes = png::bytes(frame, Raster::at(dpi_within(frame, dpi, PIXELS)))?;
        let mut sum = flate2::Crc::new();
        sum.update(&bytes);
        let path = format!("images/{name}-{:08x}.png", sum.sum());
        (self.put)(&path, &bytes)?;
        Ok(written().entry(name.to_owned()).or_insert(format!("{}/{path}", self.base)).clone())
    }

    fn vector(&self, at: Point, level: f64) -> Value {
        json!({ "x": round(at.x / self.unit), "y": round(level), "z": round(-at.y / self.unit) })
    }

    /// Upright to the player, at `scale` across.
    fn transform(&self, at: Point, level: f64, scale: f64, face_down: bool) -> Value {
        json!({
            "posX": round(at.x / self.unit), "posY": round(level), "posZ": round(-at.y / self.unit),
            "rotX": 0.0, "rotY": 180.0, "rotZ": if face_down { 180.0 } else { 0.0 },
            "scaleX": round(scale), "scaleY": 1.0, "scaleZ": round(scale),
        })
    }

    fn add(&mut self, mut object: Value) {
        object["GUID"] = format!("{:06x}", self.objects.len() + 1).into();
        self.objects.push(object);
    }

    fn tile(&self, name: &str, area: Rect, (level, face_down): (f64, bool), faces: [&str; 2], color: Color) -> Value {
        let [red, green, blue] = color.rgb.map(|channel| round(f64::from(channel) / 255.0));
        json!({
            "Name": "Custom_Tile",
            "Transform": self.transform(area.center(), level, area.width() / self.unit / 2.0, face_down),
            "Nickname": name,
            "ColorDiffuse": { "r": red, "g": green, "b": blue },
            "CustomImage": {
                "ImageURL": faces[0],
                "ImageSecondaryURL": faces[1],
                "CustomTile": { "Type": 0, "Thickness": THICKNESS, "Stackable": false, "Stretch": true },
            },
        })
    }

    /// A tile that stays where it is.
    fn fixed(&mut self, name: &str, area: Rect, level: f64, image: &str) {
        let mut tile = self.tile(name, area, (level, false), [image, ""], CLOTH);
        (tile["Locked"], tile["Tooltip"]) = (true.into(), false.into());
        self.add(tile);
        self.used = self.used.union(area);
    }

    fn map(&mut self, map: &TabletopMap<'_>, name: &str) -> Result<(), Diagnostic> {
        let size = map.frame.size;
        let side = size.max_side() / (size.max_side() / MAP_TILE.0).ceil().min(MAP_TILE.1);
        let counts = (size / side - Size::new(1e-6, 1e-6)).ceil();
        let whole = Arc::new(showing(&map.frame).clipped(size.to_rect()));
        let corner = |index: usize| {
            let cell = Vec2::new((index % counts.width as usize) as f64, (index / counts.width as usize) as f64);
            (cell - counts.to_vec2() / 2.0) * side
        };
        let picture = |index: usize| {
            let mut frame = on_cloth(side);
            frame.symbol(Affine::translate(-corner(index) - size.to_vec2() / 2.0), &whole);
            self.image(&format!("map-{}", index + 1), &frame, DPI)
        };
        let images = parallel::try_map(counts.area() as usize, picture)?;
        for (index, image) in images.iter().enumerate() {
            self.fixed(name, Rect::from_origin_size(corner(index).to_point(), (side, side)), LEVELS[1], image);
        }
        Ok(())
    }

    /// Puts each counter where the set-up says, or else in rows on the left. Ordinary dice stand in for faces to stick on.
    fn pieces(
        &mut self,
        table: &Tabletop<'_>,
        set_up: &TabletopSetUp,
        place: impl Fn(Option<Hex>) -> Option<Point>,
    ) -> Result<(), Diagnostic> {
        let numbered =
            table.pieces.iter().zip(&set_up.starts).filter(|(it, _)| it.kind != CounterKind::DieFace).zip(1..);
        let pieces: Vec<_> =
            numbered.filter_map(|((piece, start), n): (_, usize)| Some((piece, (*start)?, n))).collect();
        let faces = |index: usize| -> Result<_, Diagnostic> {
            let (piece, _, number) = pieces[index];
            let image = |side: &str, face: &Frame| self.image(&format!("counter-{number}-{side}"), face, 400.0);
            Ok((image("front", &piece.front)?, piece.back.as_ref().map(|back| image("back", back)).transpose()?))
        };
        let images = parallel::try_map(pieces.len(), faces)?;
        let loose = pieces.iter().filter(|(_, start, _)| place(start.hex).is_none());
        let pitch = loose.clone().map(|(piece, ..)| piece.front.size.width + GAP).fold(GAP, f64::max);
        let (spare, mut laid) = (loose.count(), 0);
        let columns = (spare / 3).isqrt().max(4);
        let corner =
            Point::new(self.used.x0 - (columns + 1) as f64 * pitch, -(spare.div_ceil(columns) as f64) * pitch / 2.0);
        let mut heights = BTreeMap::new();
        for ((piece, start, _), (front, back)) in pieces.iter().zip(&images) {
            let centre = place(start.hex).unwrap_or_else(|| {
                laid += 1;
                corner + Vec2::new(((laid - 1) % columns) as f64 + 0.5, ((laid - 1) / columns) as f64 + 0.5) * pitch
            });
            let area = Rect::from_center_size(centre, piece.front.size);
            let under = heights.entry((centre.x.to_bits(), centre.y.to_bits())).or_insert(0.0);
            for _ in 0..piece.count {
                let faces = [front.as_str(), back.as_deref().unwrap_or(front)];
                let mut tile = self.tile(&piece.name, area, (LEVELS[2] + *under, start.is_flipped), faces, piece.color);
                let kinds = [CounterShape::Square, CounterShape::Hexagon, CounterShape::Round];
                tile["CustomImage"]["CustomTile"]["Type"] = kinds.iter().position(|&kind| kind == piece.shape).into();
                tile["CustomImage"]["CustomTile"]["Stackable"] = (piece.count > 1).into();
                self.add(tile);
                *under += 1.2 * THICKNESS;
            }
            self.used = self.used.union(area);
        }
        Ok(())
    }

    /// Decks, face down, and then dice, in a column on the right.
    fn decks_and_dice(&mut self, table: &Tabletop<'_>) -> Result<(), Diagnostic> {
        let height: f64 = table.decks.iter().map(|deck| deck.back.size.height + GAP).sum();
        let mut corner = Point::new(self.used.x1 + 2.0 * GAP, -height / 2.0);
        for deck in &table.decks {
            let area = Rect::from_origin_size(corner, deck.back.size);
            let object = self.deck(deck, area)?;
            self.add(object);
            // Leave room for the discards.
            self.used = self.used.union(area + Vec2::new(area.width() + GAP, 0.0));
            corner.y += area.height() + GAP;
        }
        // The game has no d100, which is two d10s.
        let kinds =
            table.dice.iter().map(|&(faces, count)| if faces == 100 { (10, 2 * count) } else { (faces, count) });
        let (dice, lacking): (Vec<_>, Vec<_>) = kinds.partition(|(faces, _)| DICE.contains(faces));
        for (faces, _) in lacking {
            let warning = Diagnostic::usage(format!("Tabletop Simulator has no d{faces}, so the save has none"));
            table.log.push(warning.with_hint("use a larger die, and roll again past that").with_level(Level::Warning));
        }
        for (index, faces) in dice.into_iter().flat_map(|(faces, count)| (0..count).map(move |_| faces)).enumerate() {
            let at = corner + Vec2::new((index % 4) as f64 + 0.5, (index / 4) as f64 + 0.5) * 2.0 * self.unit;
            let transform = self.transform(at, LEVELS[2] + 0.6, 1.0, false);
            self.add(json!({ "Name": format!("Die_{faces}"), "Transform": transform, "ColorDiffuse": { "r": 1.0, "g": 1.0, "b": 1.0 } }));
            self.used = self.used.union_pt(at + Vec2::new(self.unit, self.unit));
        }
        Ok(())
    }

    fn deck(&mut self, deck: &Pack, area: Rect) -> Result<Value, Diagnostic> {
        let transform = self.transform(area.center(), LEVELS[2] + 0.5, area.height() / self.unit / CARD, true);
        let back = self.image(&format!("cards-{}-back", self.sheets + 1), &deck.back, 250.0)?;
        let (mut sheets, mut cards) = (serde_json::Map::new(), Vec::new());
        for fronts in deck.cards.chunks(SHEET.0 * SHEET.1) {
            self.sheets += 1;
            // The game wants at least two columns and two rows.
            let columns = (fronts.len().isqrt() + 2).min(SHEET.0).max(fronts.len().div_ceil(SHEET.1));
            let rows = fronts.len().div_ceil(columns).max(2);
            let mut sheet = Frame::new((area.width() * columns as f64, area.height() * rows as f64));
            for (index, (_, front, _)) in fronts.iter().enumerate() {
                let corner = ((index % columns) as f64 * area.width(), (index / columns) as f64 * area.height());
                sheet.place(corner, showing(front).clipped(front.size.to_rect()));
            }
            let state = json!({
                "FaceURL": self.image(&format!("cards-{}", self.sheets), &sheet, 250.0)?, "BackURL": back,
                "NumWidth": columns, "NumHeight": rows, "BackIsHidden": true, "UniqueBack": false,
            });
            for (index, (title, _, count)) in fronts.iter().enumerate() {
                let card = json!({
                    "Name": "Card", "Transform": transform, "Nickname": title, "Hands": true,
                    "CardID": self.sheets * 100 + index, "CustomDeck": { self.sheets.to_string(): state },
                });
                cards.extend((0..*count).map(|_| card.clone()));
            }
            sheets.insert(self.sheets.to_string(), state);
        }
        let ids: Vec<&Value> = cards.iter().map(|card| &card["CardID"]).collect();
        Ok(match &cards[..] {
            [only] => only.clone(),
            _ => json!({
                "Name": "DeckCustom", "Transform": transform, "Nickname": deck.name,
                "DeckIDs": ids, "CustomDeck": sheets, "ContainedObjects": cards,
            }),
        })
    }

    /// Pages on the right, on one tile whose states turn them.
    fn pages(&mut self, pages: &[Arc<Frame>], stem: &str, name: &str) -> Result<(), Diagnostic> {
        let Some(side) = pages.first().map(|page| page.size.max_side()) else { return Ok(()) };
        let picture = |index: usize| {
            let (page, mut frame) = (&pages[index], on_cloth(side));
            let paper = page.size.to_rect();
            let mut sheet = Frame::new(page.size);
            sheet.fill(paper, Color::WHITE);
            sheet.symbol(Affine::IDENTITY, page);
            frame.place(((frame.size - page.size).to_vec2() / 2.0).to_point(), sheet.clipped(paper));
            self.image(&format!("page-{stem}-{}", index + 1), &frame, DPI)
        };
        let images = parallel::try_map(pages.len(), picture)?;
        let area = Rect::from_origin_size((self.used.x1 + GAP, -side / 2.0), (side, side));
        let mut tiles = images.iter().map(|image| self.tile(name, area, (LEVELS[2], false), [image, ""], CLOTH));
        let Some(mut first) = tiles.next() else { return Ok(()) };
        let states: serde_json::Map<_, _> =
            tiles.zip(2..).map(|(tile, state): (_, u32)| (state.to_string(), tile)).collect();
        if !states.is_empty() {
            first["States"] = states.into();
        }
        self.add(first);
        self.used = self.used.union(area);
        Ok(())
    }

    /// Lays a cloth under everything, and the hand of each seat before and behind the map.
    fn cloth(&mut self) -> Result<(), Diagnostic> {
        let (used, image) = (self.used.inflate(4.0 * GAP, 4.0 * GAP), self.image("cloth", &on_cloth(10.0), 40.0)?);
        self.fixed("", Rect::from_center_size(used.center(), (used.width(), used.width())), LEVELS[0], &image);
        let depth = round((used.height() / self.unit + 12.0) / 2.0);
        self.objects.last_mut().into_iter().for_each(|cloth| cloth["Transform"]["scaleZ"] = depth.into());
        for (seat, (y, turn)) in
            SEATS.into_iter().zip([(used.y1 + 2.0 * self.unit, 0.0), (used.y0 - 2.0 * self.unit, 180.0)])
        {
            let mut transform = self.transform(Point::new(0.0, y), 3.5, 4.0, false);
            (transform["rotY"], transform["scaleX"], transform["scaleY"]) = (turn.into(), 30.0.into(), 6.0.into());
            self.add(json!({ "Name": "HandTrigger", "Transform": transform, "FogColor": seat, "Locked": true }));
        }
        Ok(())
    }
}

/// A square of bare cloth.
fn on_cloth(side: f64) -> Frame {
    let mut frame = Frame::new((side, side));
    frame.fill(frame.size.to_rect().inflate(1.0, 1.0), CLOTH);
    frame
}

/// To four places, and never a negative zero.
fn round(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}
