//! Games saved as records, and records opened as games.

use std::sync::Arc;

use serde_json::{Value, json};

use super::sitting::{Chair, Sitter, Sitting, playable};
use crate::base::{Diagnostic, SourceText, slug};
use crate::check::{Ending, Record, Seat};
use crate::kit::Project;
use crate::play::Node;

/// The text of the game's record, and a name for its file. The seed is left out, or it would tell of rolls to come.
pub fn save(project: &Project, game: Sitting) -> Result<Value, Diagnostic> {
    let (scenario, session) = (&project.scenario, game.resume(project, false)?);
    let grades = playable(project)?.facts().grades;
    let (result, when) = match session.node() {
        Node::End(it) => (Some(Ending::new(scenario, it.margin, it.grade.map(|at| &grades[at]))), "end".to_owned()),
        _ => (None, format!("turn-{}", session.turn())),
    };
    let seats = game.chairs.into_iter().zip(&scenario.sides).map(|(Chair { who, plan }, side)| {
        let bot = if who == Sitter::Person { Seat::PERSON } else { who.skill().name() };
        Seat { side: side.id.clone(), bot: bot.to_owned(), plan }
    });
    let record = Record {
        format: Record::FORMAT,
        scenario: project.travelling_origin(),
        players: seats.collect(),
        seed: None,
        index: None,
        result,
        moves: game.moves,
    };
    Ok(json!({ "name": format!("{}-{when}.json", slug(project.name(), "game")), "text": record.text() }))
}

/// A record's moves, each of which has been found legal, and who played them.
pub fn open(project: &Project, name: String, text: String) -> Result<Value, Diagnostic> {
    let text = text.trim_start_matches('\u{feff}').to_owned();
    let (game, scenario) = (playable(project)?, &project.scenario);
    let opened = project.open_record(game, &Arc::new(SourceText { name, text }))?;
    let plans = game.facts().plans;
    let chair = |side: usize| {
        let seat = opened.record.seat(&scenario.sides[side].id);
        let who = match seat.map(|seat| seat.bot.as_str()) {
            None | Some(Seat::PERSON) => Sitter::Person,
            Some(bot) if bot == Sitter::Search.skill().name() => Sitter::Search,
            Some(_) => Sitter::Planner,
        };
        let plan = seat.and_then(|seat| seat.plan.clone()).filter(|id| plans[side].iter().any(|plan| plan.id == *id));
        Chair { who, plan }
    };
    let notice = opened.mismatch.as_ref().map(|it| format!("This game was {}, but its moves are legal here.", it.text));
    let (chairs, is_over) = ([0, 1].map(chair), opened.outcome.is_some());
    Ok(json!({ "chairs": chairs, "moves": opened.record.moves, "over": is_over, "notice": notice }))
}
