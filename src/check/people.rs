//! Games that people have played. They are shown beside the simulated games, and never counted among them.

use serde_json::{Value, json};

use super::wording::counted;
use crate::play::{Grade, Outcome};

/// The records of one folder.
#[derive(Clone, Debug, Default)]
pub struct PeoplesGames {
    pub games: Vec<PeoplesGame>,
    /// Each file that does not count, and why.
    pub left_out: Vec<(String, String)>,
}

/// One finished game with a person on at least one side.
#[derive(Clone, Debug)]
pub struct PeoplesGame {
    pub file: String,
    /// Whether a person played each side.
    pub people: [bool; 2],
    pub outcome: Outcome,
    /// Whether the scenario has been edited since, in a way that left its moves legal and its result the same.
    pub is_stale: bool,
}

impl PeoplesGames {
    /// The ways to be seated, in the order in which they are shown.
    pub const SEATINGS: [[bool; 2]; 3] = [[true, true], [true, false], [false, true]];

    /// The games that were seated so.
    pub fn seated(&self, people: [bool; 2]) -> impl Iterator<Item = &PeoplesGame> {
        self.games.iter().filter(move |game| game.people == people)
    }

    /// How many there are, in a sentence.
    pub(super) fn summary(&self) -> String {
        let games = counted(self.games.len(), "finished game", "finished games");
        let mut text = format!("Played by people: {games}, counted in no simulated figure.");
        let stale = self.games.iter().filter(|game| game.is_stale).count();
        if stale > 0 {
            text += &format!(" Of those, {} played before the scenario last changed.", counted(stale, "was", "were"));
        }
        text
    }

    /// The `people` of a report's JSON. `sides` are their ids.
    pub(super) fn to_json(&self, sides: &[String], grades: &[Grade]) -> Value {
        let grade = |game: &PeoplesGame| game.outcome.grade.map(|at| &grades[at]);
        let winner = |game: &PeoplesGame| grade(game).and_then(|grade| grade.winner).map(|side| side.index());
        let people =
            |people: [bool; 2]| (0..2).filter(|&side| people[side]).map(|side| &sides[side]).collect::<Vec<_>>();
        let records = self.games.iter().map(|game| {
            json!({
                "file": game.file,
                "people": people(game.people),
                "winner": winner(game).map(|side| &sides[side]),
                "grade": grade(game).map(|grade| grade.name.as_str()),
                "margin": game.outcome.margin,
                "changed_since": game.is_stale,
            })
        });
        let seatings = Self::SEATINGS.map(|seating| {
            let won = |side: usize| self.seated(seating).filter(|game| winner(game) == Some(side)).count();
            let wins: Value = (0..2).map(|side| (sides[side].clone(), won(side))).collect();
            json!({ "people": people(seating), "games": self.seated(seating).count(), "wins": wins })
        });
        json!({
            "games": self.games.len(),
            "seatings": seatings,
            "records": records.collect::<Value>(),
            "left_out": self.left_out.iter().map(|(file, why)| json!({ "file": file, "why": why })).collect::<Value>(),
        })
    }
}
