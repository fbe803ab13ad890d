//! What a rule system must say about a game for it to be played.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use crate::base::Hex;
use crate::model::{GradeName, SideId};

/// Both sides of a game.
pub const SIDES: [SideId; 2] = [SideId(0), SideId(1)];

/// A result that the kit prints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    /// `None` for a draw.
    pub winner: Option<SideId>,
    /// What it is called.
    pub name: GradeName,
    /// The lowest margin that gives it; `None` for no limit.
    pub from: Option<i32>,
    /// The highest margin that gives it; `None` for no limit.
    pub to: Option<i32>,
}

impl Grade {
    /// A win at once for `side`, whatever the margin.
    pub fn sudden_death(side: SideId) -> Self {
        Self { winner: Some(side), name: GradeName::SuddenDeath, from: None, to: None }
    }

    /// The margins that give it.
    pub fn margins(&self) -> RangeInclusive<i32> {
        self.from.unwrap_or(i32::MIN)..=self.to.unwrap_or(i32::MAX)
    }

    /// Whether it depends on the margin at all.
    pub fn is_by_margin(&self) -> bool {
        self.from.is_some() || self.to.is_some()
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The final margin.
    pub margin: i32,
    /// An index into [`Game::grades`]; `None` in a gap of a faulty victory table.
    pub grade: Option<usize>,
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// A side's decision.
    Decide(SideId),
    /// Dice or a draw.
    Chance,
    /// Nothing: it is over.
    End(Outcome),
}

/// Something that happened, for statistics. Units are indices into the roster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A turn began, before its rolls. Turns count from 1.
    TurnBegan(u32),
    /// The turn ended, or the game did within it, with this margin.
    TurnEnded(i32),
    /// An objective, by its index, changed hands.
    Captured(usize, SideId),
    /// There was a fight for this hex.
    Fight(Hex),
    /// A unit fought, was attacked, took an objective or left by an exit.
    Mattered(usize),
    /// A group, by its index among the defections, went over.
    Defected(usize),
    /// This much is added to one of [`Game::measures`].
    Counted(usize, i32),
}

/// Hears what happens. `()` hears nothing, at no cost.
pub trait Observer {
    /// Notes one event.
    fn see(&mut self, event: Event);
}

impl Observer for () {
    fn see(&mut self, _: Event) {}
}

/// A number that a system counts in each game, and reports give the mean of.
#[derive(Clone, Debug)]
pub struct Measure {
    /// Its name in claims and JSON, such as `exited` or `lost.red`.
    pub id: String,
    /// Its name in a report.
    pub name: String,
    /// Whether it is 0 or 1 in each game, so that its mean is a share of games.
    pub share: bool,
}

impl Measure {
    /// The id of a measure of the game's turns, which reports give in any case.
    pub const LENGTH: &str = "length";
}

/// A unit on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placed {
    /// An index into the roster.
    pub unit: usize,
    /// Where it stands.
    pub hex: Hex,
    /// Whose it is now.
    pub owner: SideId,
    /// The steps it has lost.
    pub steps_lost: u32,
}

/// A moment of a game, for drawing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// Every unit on the map.
    pub units: Vec<Placed>,
    /// Who holds each objective.
    pub holders: Vec<Option<SideId>>,
    /// The margin if the game ended now.
    pub margin: i32,
}

/// A game for two sides.
pub trait Game: Sync + Sized {
    /// Everything about a game in progress.
    type State: Clone;
    /// One decision, or one result of chance.
    type Action: Copy + Debug + PartialEq;
    /// What one side may know.
    type View<'a>: Copy
    where
        Self: 'a;

    /// The number of the turn on which play starts.
    fn first_turn(&self) -> u32 {
        1
    }
    /// Every result that the kit prints.
    fn grades(&self) -> Vec<Grade>;
    /// What it counts in each game.
    fn measures(&self) -> Vec<Measure>;
    /// The opening position, in the first turn. No [`Event::TurnBegan`] is sent for that turn.
    fn start(&self) -> Self::State;
    /// What the game is waiting for.
    fn node(&self, state: &Self::State) -> Node;
    /// What `side` may know.
    fn view<'a>(&'a self, state: &'a Self::State, side: SideId) -> Self::View<'a>;
    /// Adds every action open to the side that must decide. The first does least: it is `passive`'s choice.
    fn legal(&self, view: Self::View<'_>, actions: &mut Vec<Self::Action>);
    /// Adds the start of that list, for `passive` and `random`, where a large army would make the whole too slow.
    fn shortlist(&self, view: Self::View<'_>, actions: &mut Vec<Self::Action>) {
        self.legal(view, actions);
    }
    /// Adds every result of a chance node, each with a weight above 0.
    fn chances(&self, state: &Self::State, results: &mut Vec<(Self::Action, u32)>);
    /// Whether the rules allow `action` now, decision or chance; the error says why not.
    fn allows(&self, state: &Self::State, action: Self::Action) -> Result<(), String>;
    /// Plays an action that the rules allow.
    fn apply(&self, state: &mut Self::State, action: Self::Action, observer: &mut impl Observer);

    /// An action as a line of a recorded game.
    fn write(&self, action: Self::Action) -> String;
    /// The reverse of [`Self::write`]; the error says what is wrong.
    fn read(&self, line: &str) -> Result<Self::Action, String>;
    /// The state, for drawing.
    fn position(&self, state: &Self::State) -> Position;
    /// Checks what must hold after every action; the error says what does not.
    fn audit(&self, state: &Self::State) -> Result<(), String>;
}

/// For [`Game::allows`] and [`Game::audit`]: an error unless `holds`.
pub fn require<T: Into<String>>(holds: bool, why: impl FnOnce() -> T) -> Result<(), String> {
    if holds { Ok(()) } else { Err(why().into()) }
}

impl Observer for Vec<Event> {
    fn see(&mut self, event: Event) {
        self.push(event);
    }
}
