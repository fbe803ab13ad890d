//! What is the same in every game of a scenario: names, the printed pieces, and the booklet's cases.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use super::sitting::playable;
use crate::base::{Diagnostic, Diagnostics, Log, parallel};
use crate::canvas::{Frame, Item};
use crate::check::wording::{grade_title, margin_range};
use crate::check::{CheckOptions, printed_order};
use crate::draw::book::Binding;
use crate::draw::piece;
use crate::export::png::{self, Raster};
use crate::export::tabletop::cut_card;
use crate::kit::{Drawings, PLAIN_PAGE, Project};
use crate::model::SideId;
use crate::parts::{Contents, CounterFace, CounterKind, Outline, Text};
use crate::play::{MatchSpec, SIDES, Skill};

/// The pixels along the longer side of a counter, and of a card.
const COUNTER_PIXELS: u32 = 176;
const CARD_PIXELS: u32 = 560;

/// A piece's picture after its key.
type KeyedFace = (String, Value);

/// The answer to `about`. A unit's face is keyed `UNIT/OWNER/STEPS-LOST`, and the others as a scene names them.
pub fn about(project: &Project) -> Result<Value, Diagnostics> {
    let (scenario, game, log) = (&project.scenario, playable(project)?, Log::default());
    let contents = project.contents(&project.check(&CheckOptions::exact())?, &log);
    let (drawings, facts) = (Drawings::new(project, &contents, &log), game.facts());
    let faces: Map<String, Value> = counters(project, &drawings)?.into_iter().chain(cards(&drawings)?).collect();
    let sides = scenario.sides.iter().zip(&facts.plans).map(|(side, plans)| {
        let plans = plans.iter().filter(|plan| plan.orders.is_some()).map(|it| json!({ "id": it.id, "name": it.name }));
        json!({
            "name": side.name,
            "color": side.color.to_string(),
            "ink": side.color.ink().to_string(),
            "plans": plans.collect::<Value>(),
        })
    });
    let bands = printed_order(&facts.grades).into_iter().map(|at| &facts.grades[at]).filter(|it| it.is_by_margin());
    let bands = bands.map(|it| json!([grade_title(scenario, it), margin_range(&scenario.words, it.from, it.to)]));
    let about = json!({
        "name": project.name(),
        "title": scenario.title,
        "subtitle": scenario.subtitle,
        "turns": scenario.schedule.turns,
        "sides": sides.collect::<Value>(),
        "units": scenario.roster.units.iter().map(|unit| unit.name.as_str()).collect::<Value>(),
        "aims": game.session(&MatchSpec::between([Skill::Passive; 2], 0, 0)).aims(scenario),
        "bands": bands.collect::<Value>(),
        "faces": faces,
        "cases": cases(&contents),
    });
    log.finish()?;
    Ok(about)
}

fn picture(frame: &Frame, pixels: u32, name: &str, text: &str) -> Result<Value, Diagnostic> {
    let bytes = png::bytes(frame, Raster { background: None, quick: false, ..Raster::preview(frame, pixels) })?;
    let (size, png) = ([frame.size.width, frame.size.height], BASE64_STANDARD.encode(bytes));
    Ok(json!({ "png": png, "size": size, "name": name, "text": text }))
}

/// Each face that a unit can show, and both faces of each marker.
fn counters(project: &Project, drawings: &Drawings<'_>) -> Result<Vec<KeyedFace>, Diagnostic> {
    let (scenario, mut faces) = (&project.scenario, Vec::<(String, CounterFace)>::new());
    for (at, unit) in scenario.roster.units.iter().enumerate() {
        let defections = scenario.schedule.defections.iter().filter(|it| unit.group.as_ref() == Some(&it.group));
        let may_own = |side: &SideId| unit.side == Some(*side) || defections.clone().any(|it| it.to == *side);
        for owner in SIDES.into_iter().filter(may_own) {
            let face =
                |lost| Some((format!("{at}/{}/{lost}", owner.0), project.system.face(scenario, at, owner, lost)?));
            faces.extend((0..).map_while(face));
        }
    }
    for marker in drawings.contents.counters.iter().filter(|counter| counter.kind == CounterKind::Marker) {
        faces.push((marker.id.clone(), marker.front.clone()));
        faces.extend(marker.back.clone().map(|back| (format!("{}/back", marker.id), back)));
    }
    parallel::try_map(faces.len(), |at| {
        let (key, face) = &faces[at];
        let field = |name: &str| face.fields.get(name).filter(|text| !text.is_empty());
        let figures: &[&str] = match field("factors") {
            Some(_) => &["factors", "range"],
            None => &["strength", "steps", "close", "shot", "range", "move"],
        };
        let figures: Vec<String> = figures.iter().filter_map(|name| Some(format!("{name} {}", field(name)?))).collect();
        let frame = piece::cut_counter(&drawings.context, face, 1.0);
        Ok((key.clone(), picture(&frame, COUNTER_PIXELS, field("name").map_or("", |it| it), &figures.join(", "))?))
    })
}

/// Each card, and each deck's back.
fn cards(drawings: &Drawings<'_>) -> Result<Vec<KeyedFace>, Diagnostic> {
    let (mut faces, language) = (Vec::new(), drawings.context.scenario.words.language());
    for (deck, drawn) in drawings.contents.decks.iter().zip(drawings.decks()) {
        if let Some(back) = drawn.first().and_then(|card| card.back.as_ref()) {
            faces
                .push((format!("{}/back", deck.id), picture(&cut_card(&back.frame), CARD_PIXELS / 2, &deck.name, "")?));
        }
        faces.extend(parallel::try_map(drawn.len(), |at| {
            let field = |name: &str| deck.cards[at].0.fields.get(name).map_or("", String::as_str);
            let text = Text::markdown(&field("text").replace('\n', " "), language).plain();
            let face = picture(&cut_card(&drawn[at].front.frame), CARD_PIXELS, field("title"), &text)?;
            Ok::<_, Diagnostic>((format!("{}/{at}", deck.id), face))
        })?);
    }
    Ok(faces)
}

/// The number and the title of each numbered heading, by its id.
fn cases(contents: &Contents) -> Value {
    let mut body = contents.book.as_ref().map(|book| book.body.clone()).unwrap_or_default();
    let topics = Outline::new(&mut body).topics.into_iter();
    topics.filter_map(|topic| Some((topic.id, format!("{} {}", topic.number?, topic.title)))).collect()
}

/// The page of the booklet, from 0, on which a case begins, and its place there in millimetres.
pub fn place_of(project: &Project, case: &str) -> Result<Value, Diagnostics> {
    let (log, anchor, mut place) = (Log::default(), format!("#{case}"), None);
    let contents = project.contents(&project.check(&CheckOptions::exact())?, &log);
    for (page, frame) in Drawings::new(project, &contents, &log).booklet(PLAIN_PAGE, Binding::Loose).iter().enumerate()
    {
        frame.walk(&mut |item, transform, _| match item {
            Item::Anchor(point, it) if it.id.ends_with(&anchor) && place.is_none() => {
                let at = transform * *point;
                place = Some(json!({ "page": page, "x": at.x, "y": at.y }));
            }
            _ => {}
        });
    }
    log.finish()?;
    let missing = || Diagnostic::usage(format!("the booklet has no case `{case}`")).with_hint("look in its contents");
    Ok(place.ok_or_else(missing)?)
}
