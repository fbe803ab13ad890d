//! A recorded game, turn by turn.

use std::collections::BTreeMap;

use super::charts::FIGHTING;
use super::{fill, heading, led};
use crate::base::{Color, signed};
use crate::check::Record;
use crate::check::wording::grade_title;
use crate::model::{Scenario, SideId};
use crate::parts::{Arrow, ArrowKind, Block, CounterFace, Figure, HexMark, Look, MapView};
use crate::play::{Event, Grade, Placed, Position, Replay, ReplayedTurn};

/// The opening position, each turn's map and events, and then every move.
pub fn recorded_game(scenario: &Scenario, record: &Record, replay: &Replay, grade: Option<&Grade>) -> Vec<Block> {
    let result = grade.map_or_else(|| fill(scenario, "no_result", []), |grade| grade_title(scenario, grade));
    let ending =
        [("result", result), ("margin", signed(replay.outcome.margin)), ("turns", replay.turns.len().to_string())];
    let scene = |title: String, view: MapView, position: &Position, words: Vec<String>| {
        let standing = fill(scenario, "standing", [("margin", signed(position.margin))]);
        let caption = [words, vec![standing]].concat().join(" ").into();
        let picture = if scenario.board.is_some() {
            Block::Figure(Figure::Map(view), caption)
        } else {
            Block::Paragraph(caption)
        };
        Block::Wide(vec![heading(title), picture])
    };
    let (opening, introduction) = (&replay.opening, vec![fill(scenario, "ending", ending)]);
    let mut scenes = vec![scene(fill(scenario, "opening", []), view(scenario, opening), opening, introduction)];
    let mut moves = vec![heading(fill(scenario, "moves", []))];
    let mut before = opening;
    for turn in &replay.turns {
        let label = scenario.schedule.labels.get(&turn.turn).cloned().unwrap_or_default();
        let title = fill(scenario, "turn_heading", [("turn", turn.turn.to_string()), ("label", label)]);
        moves.push(Block::Paragraph(led(format!("{title}."), &record.moves[turn.lines.clone()].join("; "))));
        scenes.push(scene(title, turn_view(scenario, before, turn), &turn.position, news(scenario, before, turn)));
        before = &turn.position;
    }
    [scenes, moves].concat()
}

fn view(scenario: &Scenario, position: &Position) -> MapView {
    let counter = |placed: &Placed| {
        let look = if placed.steps_lost > 0 { Look::Reduced } else { Look::Full };
        (placed.hex, CounterFace::unit_for(scenario, &scenario.roster.units[placed.unit], look, placed.owner))
    };
    MapView {
        counters: position.units.iter().map(counter).collect(),
        holders: position.holders.clone(),
        ..MapView::default()
    }
}

/// The position after a turn, with an arrow from where each unit stood before, and each fight outlined.
fn turn_view(scenario: &Scenario, before: &Position, turn: &ReplayedTurn) -> MapView {
    let stood: BTreeMap<usize, _> = before.units.iter().map(|placed| (placed.unit, placed.hex)).collect();
    let arrow = |placed: &Placed| {
        let from = *stood.get(&placed.unit).filter(|&&from| from != placed.hex)?;
        let color = scenario.side(placed.owner).color.mix(Color::BLACK, 0.25);
        Some(Arrow { kind: ArrowKind::Move, hexes: vec![from, placed.hex], color })
    };
    let fight = |event: &Event| match *event {
        Event::Fight(hex) => Some(HexMark { hex, color: FIGHTING, weight: None, text: None }),
        _ => None,
    };
    MapView {
        arrows: turn.position.units.iter().filter_map(arrow).collect(),
        marks: turn.events.iter().filter_map(fight).collect(),
        ..view(scenario, &turn.position)
    }
}

/// A sentence for each defection and capture, and one for the units that are gone.
fn news(scenario: &Scenario, before: &Position, turn: &ReplayedTurn) -> Vec<String> {
    let tell = |key, name: &String, side: SideId| {
        fill(scenario, key, [("name", name.clone()), ("side", scenario.side(side).name.clone())])
    };
    let event = |event: &Event| match *event {
        Event::Captured(objective, side) => Some(tell("taken", &scenario.objectives.get(objective)?.name, side)),
        Event::Defected(group) => {
            scenario.schedule.defections.get(group).map(|group| tell("defected", &group.name, group.to))
        }
        _ => None,
    };
    let mut news: Vec<String> = turn.events.iter().filter_map(event).collect();
    let gone = before.units.iter().filter(|was| turn.position.units.iter().all(|now| now.unit != was.unit));
    let gone: Vec<&str> = gone.map(|placed| scenario.roster.units[placed.unit].name.as_str()).collect();
    news.extend((!gone.is_empty()).then(|| fill(scenario, "gone", [("units", gone.join(", "))])));
    news
}
