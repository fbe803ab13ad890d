//! What `manifest.json` says of a kit and of each file.

use kurbo::Size;
use serde_json::{Map, Value, json};

use super::files::{FileBody, PlannedFile};
use super::reprint::PrintedCounter;
use super::titles::word_key;
use crate::impose::Flip;
use crate::model::{Profile, Scenario, Words};
use crate::parts::{Contents, CounterKind, Deck};

/// What the manifest says of the kit as a whole.
pub fn of_kit(
    scenario: &Scenario,
    profile: &Profile,
    contents: &Contents,
    counters: Option<Vec<PrintedCounter>>,
    reprint: bool,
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
        "reprint": reprint,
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
    let scenarios = contents.set_ups.iter().map(|card| json!({ "id": card.id, "title": card.title }));
    facts.extend((scenarios.len() > 0).then(|| ("scenarios".to_owned(), scenarios.collect())));
    facts.extend(counters.map(|counters| ("counters".to_owned(), json!(counters))));
    facts
}

/// What the manifest says of one file.
pub fn of_file(file: &PlannedFile, profile: &Profile, words: &Words) -> Map<String, Value> {
    let millimetres = |size: Size| [size.width, size.height].map(|length| (length * 100.0).round() / 100.0);
    let purpose = words.say(&format!("{}_purpose", word_key(file.part)));
    let mut facts = object(json!({ "part": file.part.name(), "purpose": purpose, "profile": profile.name }));
    facts.extend(object(match &file.body {
        FileBody::Pdf(document) => json!({
            "pages": document.sheets.len(),
            "size_mm": millimetres(document.sheets[0].frame.size),
            "duplex": document.duplex.map(|flip| if flip == Flip::LongEdge { "long-edge" } else { "short-edge" }),
        }),
        FileBody::Png(frame, raster, _) => {
            json!({ "pages": 1, "size_mm": millimetres(frame.size), "pixels": raster.pixels(frame) })
        }
        FileBody::Svg(frame) => json!({ "pages": 1, "size_mm": millimetres(frame.size) }),
    }));
    if let FileBody::Png(.., Some(copies)) = file.body {
        facts.insert("copies".to_owned(), copies.into());
    }
    facts
}

fn object(value: Value) -> Map<String, Value> {
    if let Value::Object(map) = value { map } else { Map::new() }
}
