//! A recorded game played again, with each line checked against the rules.

use std::ops::Range;

use super::{Event, Game, Node, Observer, Outcome, Position};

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
    /// From 1.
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

impl Observer for Vec<Event> {
    fn see(&mut self, event: Event) {
        self.push(event);
    }
}

pub(super) fn replay<G: Game>(game: &G, lines: &[String]) -> Result<Replay, Foul> {
    let mut state = game.start();
    let opening = game.position(&state);
    let mut turns = Vec::new();
    let mut current = ReplayedTurn { turn: 1, ..ReplayedTurn::default() };
    for (line, text) in lines.iter().enumerate() {
        let foul = |reason| Foul { line, reason };
        if matches!(game.node(&state), Node::End(_)) {
            return Err(foul("the game is already over".to_owned()));
        }
        let action = game.read(text).map_err(foul)?;
        game.allows(&state, action).map_err(foul)?;
        let mut events = Vec::new();
        game.apply(&mut state, action, &mut events);
        // An audit reads the whole map, so it is made once a turn.
        if events.iter().any(|event| matches!(event, Event::TurnEnded(_))) {
            game.audit(&state).map_err(foul)?;
        }
        current.lines.end = line + 1;
        for event in events {
            if let Event::TurnBegan(turn) = event {
                current.position = game.position(&state);
                let next = ReplayedTurn { turn, lines: line + 1..line + 1, ..ReplayedTurn::default() };
                turns.push(std::mem::replace(&mut current, next));
            } else {
                current.events.push(event);
            }
        }
    }
    let Node::End(outcome) = game.node(&state) else {
        let reason = format!("the record stops in turn {}, before the game is over", current.turn);
        return Err(Foul { line: lines.len(), reason });
    };
    current.position = game.position(&state);
    turns.push(current);
    Ok(Replay { opening, turns, outcome })
}
