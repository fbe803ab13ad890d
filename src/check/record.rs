//! A recorded game as it is stored.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::wording::bot_name;
use crate::base::{Diagnostic, Fingerprint, SourceText, Span, limits, signed};
use crate::model::{GradeName, Scenario};
use crate::play::{DynGame, Foul, Grade, MatchSpec, Replay};

/// The scenario that a game was played in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// Its short name; with no `path`, that of a built-in scenario.
    pub name: String,
    /// Its file, from the folder that holds the record.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Where that file was, for a record that has been moved without it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub absolute_path: Option<String>,
    /// Which of the game's scenarios it was, if that has several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scenario_id: Option<String>,
    /// Each `KEY=VALUE` that was set.
    #[serde(default)]
    pub set: Vec<String>,
    /// Tells whether its files have changed since.
    #[serde(default)]
    pub fingerprint: Option<String>,
}

/// Who played one side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// The side's id.
    pub side: String,
    /// Such as `planner` or `yielding planner`, or else [`Self::PERSON`].
    pub bot: String,
    /// The id of its plan, if it followed one.
    pub plan: Option<String>,
}

impl Seat {
    /// What stands in place of a bot where a person played.
    pub const PERSON: &str = "person";
}

/// How a game ended, as `score` and `replay` give it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// The final margin.
    pub margin: i32,
    /// The winner's id; `None` for a draw.
    pub winner: Option<String>,
    /// `draw` for any draw, whatever its band is called; `None` in a gap of a faulty victory table.
    pub grade: Option<String>,
}

impl Ending {
    /// A game of `scenario` that ends at `margin`, in `grade`.
    pub(crate) fn new(scenario: &Scenario, margin: i32, grade: Option<&Grade>) -> Self {
        let winner = grade.and_then(|grade| grade.winner).map(|side| scenario.side(side).id.clone());
        let name = grade.map(|grade| if winner.is_some() { &grade.name } else { &GradeName::Draw });
        Self { margin, winner, grade: name.map(|name| name.as_str().to_owned()) }
    }

    /// How `replay` ended.
    pub(crate) fn of(scenario: &Scenario, game: &dyn DynGame, replay: &Replay) -> Self {
        let grades = game.facts().grades;
        Self::new(scenario, replay.outcome.margin, replay.outcome.grade.map(|index| &grades[index]))
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let result: Vec<&str> =
            [self.winner.as_deref(), self.grade.as_deref().or(Some("no result"))].into_iter().flatten().collect();
        write!(f, "{} at {}", result.join(" "), signed(self.margin))
    }
}

/// One game, which is whole unless a person saved it part way. Only `format`, `scenario` and `moves` are needed to replay it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// [`Self::FORMAT`].
    pub format: u32,
    /// What was played.
    pub scenario: Origin,
    /// Who played.
    #[serde(default)]
    pub players: Vec<Seat>,
    /// The seed of the check that played it.
    #[serde(default)]
    pub seed: Option<u64>,
    /// Which game of that check it was.
    #[serde(default)]
    pub index: Option<u64>,
    /// How it ended, which a replay must bear out.
    #[serde(default)]
    pub result: Option<Ending>,
    /// Every decision and every roll, in the words of the rule system.
    pub moves: Vec<String>,
}

impl Record {
    /// The version of this format.
    pub const FORMAT: u32 = 1;

    /// Reads the text of a record. Its moves are not judged.
    pub fn read(file: &Arc<SourceText>) -> Result<Self, Diagnostic> {
        #[derive(serde::Deserialize)]
        struct Head {
            format: u32,
        }
        let unreadable = |error: serde_json::Error| {
            let lines = file.text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let start =
                file.text.floor_char_boundary(lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1));
            Diagnostic::error(&Span::new(file, start..start), format!("this is not a recorded game: {error}"))
                .with_hint("give one of the JSON files that `hexpress check` writes, or a game that was saved in play")
        };
        let whole = |message: String| Diagnostic::error(&Span::whole(&file.name), message);
        let Head { format } = serde_json::from_str(&file.text).map_err(unreadable)?;
        if format != Self::FORMAT {
            let hint = format!("this hexpress reads format {}; use the version that wrote it", Self::FORMAT);
            return Err(whole(format!("this game is recorded in format {format}")).with_hint(hint));
        }
        let record: Self = serde_json::from_str(&file.text).map_err(unreadable)?;
        if record.moves.len() > limits::GAME_ACTIONS as usize {
            return Err(whole("this game has too many moves".to_owned())
                .with_hint(format!("the limit is {}", limits::GAME_ACTIONS)));
        }
        Ok(record)
    }

    /// The text of its file.
    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("a record has only text keys") + "\n"
    }

    /// Who played the side with this id, if the record says.
    pub fn seat(&self, side: &str) -> Option<&Seat> {
        self.players.iter().find(|seat| seat.side == side)
    }

    /// Plays `spec` and writes it down. A witness counts only once it has been replayed.
    pub fn play(scenario: &Scenario, game: &dyn DynGame, origin: Origin, spec: &MatchSpec) -> Result<Self, Foul> {
        let moves = game.record(spec);
        let result = Some(Ending::of(scenario, game, &game.replay(&moves)?));
        let seat = |side: usize| {
            let player = &spec.players[side];
            // A plan that a search only tried has no id.
            let plan =
                player.plan.as_ref().map(|plan| plan.id.clone()).filter(|id| player.skill.plans() && !id.is_empty());
            Seat { side: scenario.sides[side].id.clone(), bot: bot_name(player), plan }
        };
        let (players, seed, index) = (vec![seat(0), seat(1)], Some(spec.seed), Some(spec.index));
        Ok(Self { format: Self::FORMAT, scenario: origin, players, seed, index, result, moves })
    }
}

/// A checksum of the files that hold a scenario's sides, ground, units, objectives and victory table.
pub fn fingerprint(scenario: &Scenario) -> String {
    let spans = (scenario.sides.iter().map(|side| &side.span))
        .chain(scenario.board.iter().flat_map(|board| &board.edges).map(|edge| &edge.span))
        .chain(scenario.roster.units.iter().map(|unit| &unit.span))
        .chain(scenario.objectives.iter().map(|objective| &objective.span))
        .chain(scenario.victory.iter().flat_map(|victory| &victory.bands).map(|band| &band.span));
    let (mut files, mut sum) = (Vec::new(), Fingerprint::default());
    for span in spans {
        if !files.iter().any(|file| Arc::ptr_eq(file, &span.file)) {
            span.file.text.lines().for_each(|line| sum.text(line));
            files.push(span.file.clone());
        }
    }
    // A workbook has no text of its own.
    scenario.roster.units.iter().flat_map(|unit| unit.columns.values()).for_each(|cell| sum.text(cell));
    format!("{:016x}", sum.value())
}
