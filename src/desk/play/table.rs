//! Playing on, and the table as one person then sees it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::log::play_and_tell;
use super::sitting::{Sitting, misfit, playable};
use crate::base::{Diagnostic, limits};
use crate::check::wording::grade_title;
use crate::kit::Project;
use crate::model::SideId;
use crate::play::{Node, Offer, OfferKind, SIDES, Session};

/// A request to play on and show the table.
#[derive(Debug, Deserialize)]
pub struct Going {
    game: Sitting,
    /// A person's decisions, to be played first.
    #[serde(default)]
    lines: Vec<String>,
    /// What then goes on by itself.
    #[serde(default)]
    run: Onward,
    /// The side whose cards are shown.
    #[serde(default)]
    viewer: Option<usize>,
    /// How many moves the page has the log of.
    #[serde(default)]
    told: usize,
}

/// How far a game goes on by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Onward {
    /// Not at all: the table is only looked at.
    #[default]
    Still,
    /// The dice are rolled and the cards drawn, up to the next decision.
    Dice,
    /// The bots play too, up to a person's decision, or else to the end of the turn.
    Bots,
}

/// The moves that were added, the log from `told` on, and the table.
pub fn go(project: &Project, Going { mut game, lines, run, viewer, told }: Going) -> Result<Value, Diagnostic> {
    let (scenario, known) = (&project.scenario, game.moves.len());
    if run != Onward::Still || !lines.is_empty() {
        let added = play_on(project, &game, lines, run)?;
        game.moves.extend(added);
    }
    let (mut session, mut log, mut undo) = (game.begin(project)?, Vec::new(), None);
    for (at, line) in game.moves.iter().enumerate() {
        match session.node() {
            Node::Decide(side) if game.is_persons(side) => undo = Some(at),
            Node::Chance => undo = None,
            _ => {}
        }
        let played = match at < told {
            true => session.apply(line).map(drop),
            false => play_and_tell(session.as_mut(), scenario, line).map(|entry| log.push(entry)),
        };
        played.map_err(|why| misfit(at, &why))?;
    }
    let viewer = viewer.and_then(|side| SIDES.get(side).copied());
    let table = table(project, &game, session.as_ref(), viewer)?;
    Ok(json!({ "added": game.moves[known..], "log": log, "undo": undo, "table": table }))
}

/// A person's `lines`, and what follows them by itself.
fn play_on(project: &Project, game: &Sitting, mut lines: Vec<String>, run: Onward) -> Result<Vec<String>, Diagnostic> {
    let mut session = game.resume(project, run == Onward::Bots)?;
    for line in &lines {
        let refused = |why: String| {
            Diagnostic::usage(format!("`{line}` cannot be played: {why}")).with_hint("choose among what is offered")
        };
        if !matches!(session.node(), Node::Decide(side) if game.is_persons(side)) {
            return Err(refused("it is not a person’s decision".to_owned()));
        }
        session.apply(line).map_err(refused)?;
    }
    let (turn, has_person) = (session.turn(), SIDES.into_iter().any(|side| game.is_persons(side)));
    let goes_on = |session: &dyn Session| match session.node() {
        Node::Chance => run != Onward::Still,
        Node::Decide(side) => run == Onward::Bots && !game.is_persons(side) && (has_person || session.turn() == turn),
        Node::End(_) => false,
    };
    while goes_on(session.as_ref()) {
        lines.push(session.bot_move().ok_or_else(|| {
            let hint = format!("a game may have {} moves; give the scenario fewer turns", limits::GAME_ACTIONS);
            Diagnostic::usage("this game has gone on too long").with_hint(hint)
        })?);
    }
    Ok(lines)
}

fn table(
    project: &Project,
    game: &Sitting,
    session: &dyn Session,
    viewer: Option<SideId>,
) -> Result<Value, Diagnostic> {
    let (scenario, position, node) = (&project.scenario, session.view(), session.node());
    let (grades, grid) = (playable(project)?.facts().grades, scenario.board.as_ref().map(|board| &board.grid));
    let units = position.units.iter().map(|it| {
        let hex = grid.map(|grid| grid.name(it.hex));
        json!({ "unit": it.unit, "hex": hex, "owner": it.owner.index(), "lost": it.steps_lost })
    });
    let decider = if let Node::Decide(side) = node { Some(side) } else { None };
    let mut offers =
        if decider.is_some_and(|side| game.is_persons(side)) { session.offers(scenario) } else { Vec::new() };
    // What may be played would give the hand away.
    let is_covered = viewer != decider && offers.iter().any(|offer| offer.card.is_some());
    offers.retain(|_| !is_covered);
    let result = match node {
        Node::End(outcome) => {
            let grade = outcome.grade.map(|at| &grades[at]);
            let title = grade.map_or_else(|| "No result".to_owned(), |grade| grade_title(scenario, grade));
            Some(json!({ "title": title, "winner": grade.and_then(|it| it.winner).map(SideId::index) }))
        }
        _ => None,
    };
    let standing = grades.iter().find(|grade| grade.is_by_margin() && grade.margins().contains(&position.margin));
    let (turn, schedule) = (session.turn(), &scenario.schedule);
    let captions = [&schedule.times, &schedule.labels].map(|captions| captions.get(&turn));
    Ok(json!({
        "turn": turn,
        "captions": captions.into_iter().flatten().collect::<Vec<_>>(),
        "stage": session.stage(),
        "decider": decider.map(SideId::index),
        "units": units.collect::<Value>(),
        "scene": session.scene(scenario, viewer),
        "offers": offers,
        "covered": is_covered,
        "standing": standing.map(|grade| grade_title(scenario, grade)),
        "result": result,
    }))
}

/// What the planner would do in a person's place: one decision, or a whole attack short of its roll.
pub fn hint(project: &Project, game: &Sitting) -> Result<Value, Diagnostic> {
    let (mut adviser, mut session) = (game.resume(project, true)?, game.resume(project, false)?);
    let (node, mut offers) = (session.node(), Vec::<Offer>::new());
    let builds = |offer: &Offer| matches!(offer.kind, OfferKind::Attack | OfferKind::Join) && offer.odds.is_none();
    while matches!(node, Node::Decide(side) if game.is_persons(side)) && session.node() == node {
        let next = adviser.bot_move().and_then(|line| session.offer(&project.scenario, &line));
        let Some(offer) = next.filter(|offer| offers.last().is_none_or(|last| builds(last) && builds(offer))) else {
            break;
        };
        session.apply(&offer.line).map_err(|why| misfit(game.moves.len(), &why))?;
        offers.push(offer);
    }
    Ok(json!(offers))
}
