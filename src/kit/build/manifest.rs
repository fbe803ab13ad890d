//! What `manifest.json` says of a kit and of each file, and the reprints that it makes possible.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use kurbo::{Affine, BezPath, PathEl, Size};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::BuildOptions;
use super::files::{Body, File};
use crate::base::{Color, Diagnostic, Fingerprint, suggest};
use crate::canvas::{Frame, Item};
use crate::impose::{Flip, Piece};
use crate::kit::folder::recorded_facts;
use crate::model::{Profile, Scenario, Words};
use crate::parts::{Contents, CounterKind, Deck};

pub const NAME: &str = "manifest.json";

/// A counter as it was printed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Printed {
    pub id: String,
    count: u32,
    /// Changes when anything that shows on either face does.
    fingerprint: String,
}

impl Printed {
    pub fn all(pieces: &[Piece]) -> Vec<Self> {
        let printed = |piece: &Piece| {
            let mut print = Fingerprint::default();
            print.number(piece.shape as u64);
            [Some(&piece.front), piece.back.as_ref()]
                .into_iter()
                .flatten()
                .for_each(|face| trace(&face.frame, &mut print));
            Self { id: piece.id.clone(), count: piece.count, fingerprint: print.to_string() }
        };
        pieces.par_iter().map(printed).collect()
    }

    /// The counters in a manifest, if it lists any.
    pub fn listed(facts: &Map<String, Value>) -> Option<Vec<Self>> {
        Vec::deserialize(facts.get("counters")?).ok()
    }

    /// The counters of the kit in `folder`.
    pub fn in_kit(folder: &Path) -> Result<Vec<Self>, Diagnostic> {
        recorded_facts(&folder.join(NAME)).as_ref().and_then(Self::listed).ok_or_else(|| {
            Diagnostic::usage(format!("there is no kit with counters in `{}`", folder.display()))
                .with_hint(format!("name the folder that holds the {NAME} of the counters you have"))
        })
    }
}

/// Leaves in `pieces` only the copies that `options` asks to reprint. `now` describes them all.
pub fn choose(pieces: &mut Vec<Piece>, now: &[Printed], options: &BuildOptions) -> Result<(), Diagnostic> {
    let (ids, chosen): (BTreeSet<&String>, BTreeSet<&String>) =
        (now.iter().map(|printed| &printed.id).collect(), options.counters.iter().collect());
    if let Some(unknown) = chosen.difference(&ids).next() {
        return Err(Diagnostic::usage(format!("unknown counter `{unknown}`")).with_hint(suggest(unknown, &ids)));
    }
    let before = options.changed_since.as_deref().map(Printed::in_kit).transpose()?;
    let had = before.iter().flatten().map(|printed| ((&printed.id, &printed.fingerprint), printed.count));
    let had: BTreeMap<_, u32> = had.collect();
    for (piece, printed) in pieces.iter_mut().zip(now).filter(|(_, printed)| !chosen.contains(&printed.id)) {
        let kept = had.get(&(&printed.id, &printed.fingerprint)).copied().unwrap_or(0);
        piece.count = if before.is_some() { piece.count.saturating_sub(kept) } else { 0 };
    }
    pieces.retain(|piece| piece.count > 0);
    Ok(())
}

/// What the manifest says of the kit as a whole.
pub fn of_kit(
    scenario: &Scenario,
    profile: &Profile,
    contents: &Contents,
    counters: Option<Vec<Printed>>,
) -> Map<String, Value> {
    let count = |kind: Option<CounterKind>| -> u32 {
        contents
            .counters
            .iter()
            .filter(|counter| kind.is_none_or(|kind| counter.kind == kind))
            .map(|counter| counter.count)
            .sum()
    };
    let cards = |deck: &Deck| deck.cards.iter().map(|(_, count)| count).sum::<u32>();
    let decks = contents.decks.iter().map(|deck| json!({ "id": deck.id, "name": deck.name, "cards": cards(deck) }));
    let dice = contents.dice.iter().map(|(faces, count)| json!({ "faces": faces, "count": count }));
    let mut facts = object(json!({
        "title": scenario.title,
        "scenario": scenario.sources.name(),
        "profile": profile.name,
        "paper": profile.paper.to_string(),
        "backs": profile.backs.name(),
        "components": {
            "maps": u32::from(contents.map.is_some() && scenario.board.is_some()),
            "counters": count(None),
            "units": count(Some(CounterKind::Unit)),
            "markers": count(Some(CounterKind::Marker)),
            "tokens": count(Some(CounterKind::Token)),
            "die_faces": count(Some(CounterKind::DieFace)),
            "cards": contents.decks.iter().map(cards).sum::<u32>(),
            "decks": decks.collect::<Vec<_>>(),
            "booklets": u32::from(contents.book.is_some()),
            "dice": dice.collect::<Vec<_>>(),
        },
    }));
    facts.extend(counters.map(|counters| ("counters".to_owned(), json!(counters))));
    facts
}

/// What the manifest says of one file.
pub fn of_file(file: &File, profile: &Profile, words: &Words) -> Map<String, Value> {
    let millimetres = |size: Size| [size.width, size.height].map(|length| (length * 100.0).round() / 100.0);
    let purpose = words.say(&format!("print.{}_purpose", file.part.name().replace('-', "_")));
    let mut facts = object(json!({ "part": file.part.name(), "purpose": purpose, "profile": profile.name }));
    facts.extend(object(match &file.body {
        Body::Pdf(document) => json!({
            "pages": document.sheets.len(),
            "size_mm": millimetres(document.sheets[0].frame.size),
            "duplex": document.duplex.map(|flip| if flip == Flip::LongEdge { "long-edge" } else { "short-edge" }),
        }),
        Body::Png(frame, raster) => {
            json!({ "pages": 1, "size_mm": millimetres(frame.size), "pixels": raster.pixels(frame) })
        }
        Body::Svg(frame) => json!({ "pages": 1, "size_mm": millimetres(frame.size) }),
    }));
    facts
}

fn object(value: Value) -> Map<String, Value> {
    if let Value::Object(map) = value { map } else { Map::new() }
}

/// Mixes in everything that shows in a frame.
fn trace(frame: &Frame, print: &mut Fingerprint) {
    fn place(transform: Affine, print: &mut Fingerprint) {
        transform.as_coeffs().into_iter().for_each(|value| print.measure(value));
    }
    fn color(color: Option<Color>, print: &mut Fingerprint) {
        let bytes = color.into_iter().flat_map(|color| color.rgb.into_iter().chain(color.cmyk.into_iter().flatten()));
        print.number(bytes.fold(1, |sum, byte| sum << 8 | u64::from(byte)));
    }
    fn path(path: &BezPath, print: &mut Fingerprint) {
        for element in path.elements() {
            let points = match *element {
                PathEl::MoveTo(to) | PathEl::LineTo(to) => &[to][..],
                PathEl::QuadTo(a, to) => &[a, to],
                PathEl::CurveTo(a, b, to) => &[a, b, to],
                PathEl::ClosePath => &[],
            };
            for point in points {
                print.measure(point.x);
                print.measure(point.y);
            }
        }
    }
    print.measure(frame.size.width);
    frame.walk(&mut |item, parent, _| match item {
        Item::Shape(shape) => {
            place(parent, print);
            path(&shape.path, print);
            color(shape.fill, print);
            color(shape.stroke.as_ref().map(|pen| pen.color), print);
            shape
                .stroke
                .iter()
                .flat_map(|pen| pen.dash.iter().chain([&pen.width]))
                .for_each(|&length| print.measure(length));
        }
        Item::Text(transform, run) => {
            place(parent * *transform * Affine::scale(run.size.0), print);
            [&run.face.name, &*run.text].into_iter().for_each(|text| print.text(text));
            print.measure(run.width);
            [Some(run.color), run.halo.map(|(halo, _)| halo)].into_iter().for_each(|ink| color(ink, print));
        }
        Item::Image(transform, image) => {
            place(parent * *transform, print);
            print.bytes(&image.bytes);
        }
        Item::Group(group) => {
            group.clip.iter().for_each(|clip| path(clip, print));
            print.measure(group.opacity);
        }
        Item::Symbol(..) | Item::Link(..) | Item::Anchor(..) => {}
    });
}
