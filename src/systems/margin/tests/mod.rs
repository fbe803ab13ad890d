//! Each rule against a case worked on paper, and the bots against each other.
//!
//! Hexes are flat-topped and even columns sit lower, so the neighbours of 0303 are 0302, 0402,
//! 0403, 0304, 0203 and 0202, and those of 0403 are 0402, 0503, 0504, 0404, 0304 and 0303.

mod bots;
mod combat;
mod groups;
mod movement;
mod originals;
mod plans;
pub mod printed;
mod reading;
mod umpire;
mod victory;

use super::engine::{Assessment, Fate, MarginPhase, MarginState, UnitId};
use super::{Margin, MarginBots, MarginRules, needs};
use crate::base::{Diagnostics, Log};
use crate::play::{Game, Node};
use crate::source::Sources;
use crate::systems::shared::testing::{GameTable, load_each};

/// Seven columns and five rows of clear ground.
const PLAIN: &str = "......./......./......./......./.......";

pub fn load(sources: Sources) -> Result<MarginBots, Diagnostics> {
    let mut read = load_each(sources, |root, scenario| {
        needs::check(root, scenario);
        Some((MarginRules::read(root, scenario), scenario.clone()))
    })?;
    let (rules, scenario) = read.remove(0);
    Ok(MarginBots::new(Margin::new(rules, &scenario, scenario.board.as_ref().unwrap())))
}

/// Every built-in scenario of this system.
pub fn built_in() -> impl Iterator<Item = MarginBots> {
    crate::systems::shared::testing::shipped("margin")
        .map(|sources| load(sources).unwrap_or_else(|errors| panic!("{errors}")))
}

/// A game of three turns between `red`, which goes first, and `blue`, each with three activations.
///
/// `grid` has `/` between rows. Each unit is `id hex strength`, then any `column=value`; an id that
/// starts with `r` is red.
fn try_game(grid: &str, units: &[&str], more: &str) -> Result<MarginBots, Diagnostics> {
    const COLUMNS: [&str; 6] = ["reduced", "move", "range", "arrives", "group", "type"];
    let side = |id: &str| format!("[[side]]\nid = '{id}'\nname = '{id}'\ncolor = '#884444'\nactivations = 3\n");
    let toml = format!(
        "format = 1\ntitle = 'Test'\nsystem = 'margin'\nunits = 'units.csv'\n[turns]\ncount = 3\n{}{}\
         [victory]\nside = 'red'\nline = 0\ngrades = {{ tactical = 1 }}\n\
         [map]\nhex = '19mm'\ngrid = '''\n{}\n'''\n\
         legend = {{ '.' = 'clear', w = 'woods', p = 'paddy', m = 'marsh', c = 'castle', '~' = 'water' }}\n{more}",
        side("red"),
        side("blue"),
        grid.replace('/', "\n"),
    );
    let mut csv = format!("id,name,side,hex,strength,{}\n", COLUMNS.join(","));
    for unit in units {
        let words: Vec<&str> = unit.split(' ').collect();
        let value = |column: &str| words.iter().find_map(|word| word.strip_prefix(column)?.strip_prefix('='));
        let side = if words[0].starts_with('r') { "red" } else { "blue" };
        let rest = COLUMNS.map(|column| value(column).unwrap_or("")).join(",");
        csv += &format!("{0},{0},{side},{1},{2},{rest}\n", words[0], words[1], words[2]);
    }
    load(Sources::in_memory("test", [("scenario.toml", toml), ("units.csv", csv)]))
}

/// A game being played line by line.
type Table = GameTable<MarginBots, MarginState>;

impl Table {
    #[track_caller]
    fn new(grid: &str, units: &[&str], more: &str) -> Self {
        let game = try_game(grid, units, more).unwrap_or_else(|errors| panic!("{errors}"));
        Self { state: game.start(), game }
    }

    /// Plays `done` until a roll is due, the game is over, or red begins to move on `turn`.
    fn pass_to(&mut self, turn: u32) -> &mut Self {
        while self.state.turn < turn && matches!(self.game.node(&self.state), Node::Decide(_)) {
            self.play("done");
        }
        self
    }

    fn unit(&self, id: &str) -> usize {
        self.game.scenario.roster.units.iter().position(|unit| unit.id == id).unwrap()
    }

    /// Where a unit is and its strength, as `0303 4`; or its fate.
    fn shows(&self, id: &str) -> String {
        let counter = self.state.unit(self.unit(id) as UnitId);
        match counter.fate {
            Fate::Fielded => format!("{} {}", self.game.ground.name(counter.cell), counter.strength),
            fate => format!("{fate:?}"),
        }
    }

    /// Which of `hexes` a unit may move to.
    fn reaches(&self, id: &str, hexes: &str) -> String {
        hexes.split(' ').filter(|hex| self.allows(&format!("move {id} to {hex}"))).collect::<Vec<_>>().join(" ")
    }

    fn assess(&self, attackers: &str, defender: &str) -> Option<Assessment> {
        let attackers: Vec<usize> = attackers.split(' ').map(|id| self.unit(id)).collect();
        self.game.assess(&self.state, &attackers, self.unit(defender))
    }

    /// The column of an attack, as printed; empty if it is not allowed.
    fn odds(&self, attackers: &str, defender: &str) -> String {
        let column = self.assess(attackers, defender).map(|attack| self.game.rules.combat.columns[attack.column]);
        column.map(|odds| odds.to_string()).unwrap_or_default()
    }

    fn margin(&self) -> i32 {
        self.game.margin(&self.state)
    }

    fn is_over(&self) -> bool {
        matches!(self.state.phase, MarginPhase::Over(_))
    }
}

/// An edge of this kind down the east side of column 03.
fn down_column_three(kind: &str) -> String {
    format!("[[map.edge]]\nkind = '{kind}'\nhexes = ['0301', '0305']\non = 'left'\n")
}

/// A crossing of that edge between 0303 and 0403.
fn crossing(kind: &str) -> String {
    format!("[[map.edge]]\nkind = '{kind}'\nbetween = ['0303', '0403']\n")
}

/// A path of this kind down column 03.
fn path(kind: &str) -> String {
    format!("[[map.path]]\nkind = '{kind}'\nhexes = ['0301', '0305']\n")
}

fn objective(hexes: &str, holder: &str, more: &str) -> String {
    format!("[[objective]]\nid = 'keep'\nname = 'Keep'\nhexes = [{hexes}]\npoints = 10\nholder = '{holder}'\n{more}\n")
}

/// A table of one column in which the die gives each result in turn: AL, nothing, EX, DR, DL, DE.
const EACH_RESULT: &str = "[combat]\ncolumns = ['1:9']\nresults = ['AL', '-', 'EX', 'DR', 'DL', 'DE']\n";
