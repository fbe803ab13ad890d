//! A recorded game played again, with each line checked against the rules.

use std::ops::Range;

use super::{Event, Node, Outcome, Position, Session};

/// Why a record is not a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foul {
    /// The index of the line at fault; the number of lines if the record stops too soon.
    pub line: usize,
    /// What is wrong.
    pub reason: String,
}

/// One turn of a recorded game.
#[derive(Clone, Debug, Default)]
pub struct ReplayedTurn {
    /// Its number on the turn track.
    pub turn: u32,
    /// Its lines in the record.
    pub lines: Range<usize>,
    /// What happened in it.
    pub events: Vec<Event>,
    /// How things stood after its last line.
    pub position: Position,
}

/// A recorded game that keeps the rules.
#[derive(Clone, Debug)]
pub struct Replay {
    /// How things stood before the first line.
    pub opening: Position,
    /// Each turn, in order.
    pub turns: Vec<ReplayedTurn>,
    /// How it ended.
    pub outcome: Outcome,
}

pub(super) fn replay(session: &mut dyn Session, lines: &[String]) -> Result<Replay, Foul> {
    let opening = session.view();
    let mut turns = Vec::new();
    let mut current = ReplayedTurn { turn: session.turn(), ..ReplayedTurn::default() };
    for (line, text) in lines.iter().enumerate() {
        let foul = |reason| Foul { line, reason };
        let events = session.apply(text).map_err(foul)?;
        // An audit reads the whole map, so it is made once a turn.
        if events.iter().any(|event| matches!(event, Event::TurnEnded(_))) {
            session.audit().map_err(foul)?;
        }
        current.lines.end = line + 1;
        for event in events {
            if let Event::TurnBegan(turn) = event {
                current.position = session.view();
                let next = ReplayedTurn { turn, lines: line + 1..line + 1, ..ReplayedTurn::default() };
                turns.push(std::mem::replace(&mut current, next));
            } else {
                current.events.push(event);
            }
        }
    }
    let Node::End(outcome) = session.node() else {
        let reason = format!("the record stops in turn {}, before the game is over", current.turn);
        return Err(Foul { line: lines.len(), reason });
    };
    current.position = session.view();
    turns.push(current);
    Ok(Replay { opening, turns, outcome })
}
