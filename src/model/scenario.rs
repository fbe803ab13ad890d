//! A scenario as a whole: its parts, and what the sides fight for.

use std::collections::{BTreeMap, BTreeSet};

use super::{Board, Roster, Schedule, Side, SideId, Unit, VictoryScale, Words};
use crate::base::{Hex, Language, Mm, Span};
use crate::source::{Entry, Sources, Template};

/// An `[[objective]]`.
#[derive(Clone, Debug)]
pub struct Objective {
    /// What the scenario calls it.
    pub id: String,
    /// What the kit calls it.
    pub name: String,
    /// Its name in a second script.
    pub native: Option<String>,
    /// Where it lies; empty only where there is no map.
    pub hexes: Vec<Hex>,
    /// What it is worth to whoever holds it.
    pub points: i32,
    /// Who holds it at the start.
    pub holder: Option<SideId>,
    /// The activations its opening holder loses while the enemy has it.
    pub costs_activations: u32,
    /// Once taken, it is destroyed: retaking it restores nothing.
    pub burns: bool,
    /// The side that wins at once by standing on it.
    pub sudden_death: Option<SideId>,
    /// Where it was written.
    pub span: Span,
}

/// An `[[exit]]`.
#[derive(Clone, Debug)]
pub struct Exit {
    /// Who may leave by it.
    pub side: SideId,
    /// Where it leads.
    pub name: Option<String>,
    /// The hexes left from.
    pub hexes: Vec<Hex>,
    /// Points for each point of strength that leaves.
    pub points_per_strength: i32,
    /// Whether those who left are lost if enemy zones of control cover it on the last turn.
    pub blockable: bool,
    /// Where it was written.
    pub span: Span,
}

/// A `[[claim]]`: a printed statement that the checker rules on.
#[derive(Clone, Debug)]
pub struct Claim {
    /// What a variant may call it.
    pub id: Option<String>,
    /// Whether it comes from a scenario that this one extends.
    pub is_inherited: bool,
    /// The statement.
    pub text: Template,
    /// An expression that is true if it holds.
    pub holds: Template,
    /// What is printed in its place if it does not.
    pub correction: Option<Template>,
    /// The figures behind the verdict, printed after either.
    pub evidence: Option<Template>,
}

/// What a [`Scenario`] stands for.
#[derive(Clone, Debug, Default)]
pub enum ScenarioRole {
    /// A game of one scenario.
    #[default]
    Alone,
    /// What a game's scenarios share: the map, the counters and the rules. It is printed, and never played.
    Shared(AcrossScenarios),
    /// One `[[scenario]]`, laid over that.
    Listed(ListedScenario),
}

/// The turns on which units enter, by hex and side.
pub type EntryTurns = BTreeMap<(Hex, Option<SideId>), BTreeSet<u32>>;

/// When or where a unit comes into play, as a counter says it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UnitStart {
    /// The turn on which it arrives.
    Turn(u32),
    /// The name of the hex in which it is set up.
    Hex(String),
}

/// For each unit's id, its start if every scenario that uses it has the same.
pub type AgreedStarts = BTreeMap<String, Option<UnitStart>>;

/// For each scenario that uses a place of entry, the turn on which it starts and the first on which it uses the place.
type Openings = BTreeSet<(u32, u32)>;

/// What the one map and the one set of counters must show of all a game's scenarios.
#[derive(Clone, Debug, Default)]
pub struct AcrossScenarios {
    /// Every value that they give each objective, by its id.
    pub points: BTreeMap<String, BTreeSet<i32>>,
    /// Where and when units enter in any of them.
    pub entries: EntryTurns,
    /// When each of those places opens.
    pub openings: BTreeMap<(Hex, Option<SideId>), Openings>,
    /// The hexes in which any of them sets up a unit.
    pub set_up_hexes: BTreeSet<Hex>,
    /// What the counters say of their set-up.
    pub starts: AgreedStarts,
}

impl AcrossScenarios {
    /// Takes in one more scenario.
    pub fn add(&mut self, scenario: &Scenario) {
        for objective in &scenario.objectives {
            self.points.entry(objective.id.clone()).or_default().insert(objective.points);
        }
        for (place, turns) in scenario.entries() {
            let opening = turns.first().map(|&turn| (scenario.schedule.first_turn(), turn));
            self.openings.entry(place).or_default().extend(opening);
            self.entries.entry(place).or_default().extend(turns);
        }
        self.set_up_hexes.extend(scenario.set_up_hexes());
        for unit in &scenario.roster.units {
            let own = scenario.start(unit);
            self.starts.entry(unit.id.clone()).or_insert_with(|| own.clone()).take_if(|it| Some(&*it) != own.as_ref());
        }
    }

    /// Whether the scenarios that use an entry agree on when it opens. One that starts late misses the earlier turns.
    pub fn agree_on_entry(&self, place: (Hex, Option<SideId>)) -> bool {
        let is_next = |&(start, opens): &(u32, u32)| self.entries[&place].range(start..).next() == Some(&opens);
        self.openings.get(&place).into_iter().flatten().all(is_next)
    }
}

/// What a `[[scenario]]` says of itself.
#[derive(Clone, Debug)]
pub struct ListedScenario {
    /// What `--scenario-id` calls it.
    pub id: String,
    /// What the kit calls it.
    pub title: String,
    /// The author's Markdown for its card and its section of the booklet.
    pub text: Option<Template>,
    /// What the counters, which serve every scenario, say of their set-up.
    pub starts: AgreedStarts,
}

/// Everything in a scenario that does not depend on its rule system.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Its files, for art and templates.
    pub sources: Sources,
    /// Whether it is a whole game, one of several scenarios, or what those share.
    pub role: ScenarioRole,
    /// `title`, followed by its own if it is one of several.
    pub title: String,
    /// `subtitle`.
    pub subtitle: Option<String>,
    /// `native`: the title in a second script.
    pub native: Option<String>,
    /// `date`: when the battle was fought, as printed.
    pub date: Option<String>,
    /// `published`: the kit's own date as `YYYY-MM-DD`, for files that must carry one.
    pub published: Option<String>,
    /// `author`.
    pub author: Option<String>,
    /// `cover`.
    pub cover: Option<super::CoverChoice>,
    /// `logo` and `credits`.
    pub imprint: super::Imprint,
    /// `[box]`.
    pub packaging: Option<super::Packaging>,
    /// `case_levels`: how many levels of heading are numbered.
    pub case_levels: u8,
    /// `language`: a tag such as `de` or `zh-Hant`.
    pub language: Option<String>,
    /// `counters.size`.
    pub counter_size: Mm,
    /// `counters.symbols`: the name of a set of symbols, and where it was written.
    pub counter_symbols: Option<(String, Span)>,
    /// `counters.shape`.
    pub counter_shape: super::CounterShape,
    /// `counters.layout`: the name of a layout, and where it was written.
    pub counter_layout: Option<(String, Span)>,
    /// Each crest and troop symbol that the scenario's own keys name, and where.
    pub named_pictures: Vec<(String, Span)>,
    /// In the order written.
    pub sides: Vec<Side>,
    /// Turns and rolls.
    pub schedule: Schedule,
    /// The map, if there is one.
    pub board: Option<Board>,
    /// The units.
    pub roster: Roster,
    /// Each `[troop.ID]`: its name, and as its look the symbol on its counters.
    pub troops: Vec<super::Kind>,
    /// In the order written.
    pub objectives: Vec<Objective>,
    /// In the order written.
    pub exits: Vec<Exit>,
    /// The victory table, if there is one.
    pub victory: Option<VictoryScale>,
    /// In the order written.
    pub claims: Vec<Claim>,
    /// The author's own charts, tracks and holding boxes.
    pub own_aids: Vec<super::OwnAid>,
    /// The author's own cards.
    pub decks: Vec<super::Deck>,
    /// The author's Markdown.
    pub notes: Option<Template>,
    /// Whether the notes are those of a scenario that this one extends.
    pub inherits_notes: bool,
    /// The words that the kit prints.
    pub words: Words,
}

impl Scenario {
    /// Where and when its units enter the map.
    pub fn entries(&self) -> EntryTurns {
        let mut entries = EntryTurns::new();
        for unit in &self.roster.units {
            if let (Some(hex), Some(turn)) = (unit.hex, unit.arrives) {
                entries.entry((hex, unit.side)).or_default().insert(turn);
            }
        }
        entries
    }

    /// The hexes in which units start: those of every scenario, if this is what several share.
    pub fn set_up_hexes(&self) -> BTreeSet<Hex> {
        let starters = self.roster.units.iter().filter(|unit| unit.arrives.is_none());
        let mut hexes: BTreeSet<Hex> = starters.filter_map(|unit| unit.hex).collect();
        if let ScenarioRole::Shared(across) = &self.role {
            hexes.extend(&across.set_up_hexes);
        }
        hexes
    }

    /// What an objective may be worth, least first: more than one value where a game's scenarios differ.
    pub fn worth(&self, objective: &Objective) -> Vec<i32> {
        let across =
            if let ScenarioRole::Shared(across) = &self.role { across.points.get(&objective.id) } else { None };
        across.map_or(vec![objective.points], |points| points.iter().copied().collect())
    }

    fn start(&self, unit: &Unit) -> Option<UnitStart> {
        let hex = || match &self.board {
            Some(board) => unit.hex.map(|hex| board.grid.name(hex)),
            None => unit.columns.get("hex").filter(|text| !text.is_empty()).cloned(),
        };
        unit.arrives.map(UnitStart::Turn).or_else(|| hex().map(UnitStart::Hex))
    }

    /// The start that a unit's counter shows: in a game of several scenarios, only one on which they agree.
    pub fn printed_start(&self, unit: &Unit) -> Option<UnitStart> {
        match &self.role {
            ScenarioRole::Alone => self.start(unit),
            ScenarioRole::Shared(AcrossScenarios { starts, .. })
            | ScenarioRole::Listed(ListedScenario { starts, .. }) => starts.get(&unit.id)?.clone(),
        }
    }

    /// Whether it is a whole game, and not one of several scenarios or what they share.
    pub fn is_alone(&self) -> bool {
        matches!(self.role, ScenarioRole::Alone)
    }

    /// Whether it is only what several scenarios share, and so needs no set-up and no way to win.
    pub fn is_shared(&self) -> bool {
        matches!(self.role, ScenarioRole::Shared(_))
    }

    /// Its id and title, if it is one of several.
    pub fn listed(&self) -> Option<&ListedScenario> {
        if let ScenarioRole::Listed(listed) = &self.role { Some(listed) } else { None }
    }

    /// The language of the author's own text.
    pub fn language(&self) -> Language {
        Language::new(self.language.as_deref())
    }

    /// A side's facts.
    pub fn side(&self, id: SideId) -> &Side {
        &self.sides[id.index()]
    }

    /// Reads the id of a side.
    pub fn read_side(&self, entry: Entry<'_>) -> Option<SideId> {
        entry.position("side", self.sides.iter().map(|side| side.id.as_str())).map(|index| SideId(index as u8))
    }

    /// The points of the objectives that `side` holds at the start.
    pub fn opening_points(&self, side: SideId) -> i32 {
        self.objectives
            .iter()
            .filter(|objective| objective.holder == Some(side))
            .map(|objective| objective.points)
            .sum()
    }
}
