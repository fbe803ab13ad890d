//! Each choice of rule against a case worked on paper, with the words that the booklet prints for it.
//!
//! Hexes are flat-topped and even columns sit lower, so the neighbours of 0303 are 0302, 0402,
//! 0403, 0304, 0203 and 0202, and those of 0403 are 0402, 0503, 0504, 0404, 0304 and 0303.

mod bots;
mod columns;
mod duties;
mod logistics;
mod movement;
mod random_rules;
mod refusals;
mod results;
mod summary;
mod turn;
mod umpire;
mod victory;

use super::bots::ClassicBots;
use super::engine::{ClassicState, Whereabouts};
use crate::base::{Diagnostics, Log};
use crate::check::{CheckOptions, Report};
use crate::play::{Game, Node};
use crate::source::Sources;
use crate::systems::System;
use crate::systems::shared::testing::{GameTable, load_each, shipped, words};

/// Seven columns and five rows of clear ground.
const PLAIN: &str = "......./......./......./......./.......";
/// One column of eight hexes, and all but its first.
const COLUMN: &str = "./././././././.";
const DOWN: &str = "0102 0103 0104 0105 0106 0107 0108";
/// A table of one column in which the die gives each result in turn.
const EACH_RESULT: &str = "combat.columns = ['1:9']\ncombat.results = ['AE', 'AR', '-', 'EX', 'DR', 'DE']\n";

fn load(sources: Sources) -> Result<ClassicBots, Diagnostics> {
    Ok(load_each(sources, super::read)?.remove(0))
}

/// Every built-in scenario of this system.
pub fn built_in() -> impl Iterator<Item = ClassicBots> {
    shipped("classic").flat_map(|it| load_each(it, super::read).unwrap_or_else(|errors| panic!("{errors}")))
}

/// A game of three turns between `red`, which goes first, and `blue`, with `more` laid over it.
///
/// `grid` has `/` between rows. Each unit is `id hex strength`, then any `column=value`; an id that starts with `r` is
/// red. A hex of `-` is none, and a strength of `6-2` is an attack and a defence.
fn try_game(grid: &str, units: &[&str], more: &str) -> Result<ClassicBots, Diagnostics> {
    const COLUMNS: [&str; 8] = ["reduced", "move", "range", "arrives", "group", "type", "area", "start"];
    let base = format!(
        "format = 1\ntitle = 'Test'\nsystem = 'classic'\nunits = 'units.csv'\nturns.count = 3\n\
         side = [{{ id = 'red', name = 'Red' }}, {{ id = 'blue', name = 'Blue' }}]\n\
         victory = {{ side = 'red', line = 0, grades = {{ tactical = 1 }} }}\n[map]\ngrid = '''\n{}\n'''\n\
         legend = {{ '.' = 'clear', w = 'woods', m = 'marsh', t = 'town', '~' = 'water' }}\n",
        grid.replace('/', "\n"),
    );
    let mut csv = format!("id,name,side,hex,strength,attack,defence,{}\n", COLUMNS.join(","));
    for unit in units {
        let words: Vec<&str> = unit.split(' ').collect();
        let value = |column: &str| words.iter().find_map(|word| word.strip_prefix(column)?.strip_prefix('='));
        let side = if words[0].starts_with('r') { "red" } else { "blue" };
        let strength = words[2].split_once('-').map_or(format!("{},,", words[2]), |(a, d)| format!(",{a},{d}"));
        let rest = COLUMNS.map(|column| value(column).unwrap_or("")).join(",");
        csv += &format!("{0},{0},{side},{1},{strength},{rest}\n", words[0], words[1].trim_matches('-'));
    }
    let variant = format!("extends = 'base.toml'\n{more}");
    load(Sources::in_memory("test", [("scenario.toml", variant), ("base.toml", base), ("units.csv", csv)]))
}

/// A game being played line by line.
type Table = GameTable<ClassicBots, ClassicState>;

impl Table {
    #[track_caller]
    fn new(grid: &str, units: &[&str], more: &str) -> Self {
        let game = try_game(grid, units, more).unwrap_or_else(|errors| panic!("{errors}"));
        Self { state: game.start(), game }
    }

    /// A game on the plain with [`EACH_RESULT`], as red's first combat phase begins.
    #[track_caller]
    fn fighting(units: &[&str], more: &str) -> Self {
        let mut table = Self::new(PLAIN, units, &format!("{EACH_RESULT}{more}"));
        table.play("done");
        table
    }

    /// Makes up an attack on a hex with these units, and rolls.
    #[track_caller]
    fn attack(&mut self, hex: &str, units: &str, roll: u32) -> &mut Self {
        for unit in units.split(' ') {
            self.play(&format!("attack {hex} with {unit}"));
        }
        self.play(&format!("resolve; die {roll}"))
    }

    /// Plays `done` until a roll is due, the game is over, or `turn` begins.
    #[track_caller]
    fn pass_to(&mut self, turn: u32) -> &mut Self {
        while self.state.turn < turn && matches!(self.game.node(&self.state), Node::Decide(_)) {
            self.play("done");
        }
        self
    }

    /// Who decides, and every line that is open, in order.
    fn open(&self) -> String {
        let (Node::Decide(side), mut actions) = (self.game.node(&self.state), Vec::new()) else { return "roll".into() };
        self.game.legal(&self.state, &mut actions);
        let mut lines: Vec<String> = actions.into_iter().map(|action| self.game.write(action)).collect();
        lines.sort();
        format!("{}: {}", self.game.scenario.side(side).id, lines.join("; "))
    }

    /// Where some units are, each with its attack, as `0303 4`; or its fate.
    fn shows(&self, ids: &str) -> String {
        let one = |id: &str| {
            let unit = self.game.read_unit(id).unwrap();
            let (trooper, attack) = (self.state.unit(unit), self.game.rule(unit).attack);
            match trooper.is {
                Whereabouts::OnMap => {
                    format!("{} {}", self.game.theatre.map.name(trooper.cell), attack[usize::from(trooper.lost)])
                }
                fate => format!("{fate:?}"),
            }
        };
        ids.split(' ').map(one).collect::<Vec<_>>().join(", ")
    }

    /// Which of `hexes` a unit may move to.
    fn reaches(&self, id: &str, hexes: &str) -> String {
        hexes.split(' ').filter(|hex| self.allows(&format!("move {id} to {hex}"))).collect::<Vec<_>>().join(" ")
    }

    /// The column of an attack on some hexes as printed, with any modifier; empty if it is off the table.
    fn odds(&self, units: &str, hexes: &str) -> String {
        let fight = super::engine::Engagement {
            attackers: units.split(' ').map(|id| self.game.read_unit(id).unwrap()).collect(),
            hexes: hexes.split(' ').map(|hex| self.game.read_cell(hex).unwrap()).collect(),
        };
        let appraisal = self.game.appraisal_of(&self.state, &fight);
        let head = appraisal.column.map_or("", |column| &self.game.rules.crt.heads[column]);
        if appraisal.modifier == 0 { head.to_owned() } else { format!("{head} {:+}", appraisal.modifier) }
    }

    fn margin(&self) -> i32 {
        self.game.margin(&self.state)
    }

    /// The side that has won, `draw`, or `playing`.
    fn winner(&self) -> &str {
        let Node::End(outcome) = self.game.node(&self.state) else { return "playing" };
        self.game.grades()[outcome.grade.unwrap()].winner.map_or("draw", |side| &self.game.scenario.side(side).id)
    }

    fn report(&self) -> Report {
        let scenario = &self.game.scenario;
        crate::check::check(scenario, self.game.subject(scenario), Default::default(), &CheckOptions::exact()).unwrap()
    }

    /// The words of the booklet and of the play aids, with a bar between the cells of a table.
    fn printed(&self) -> String {
        let (mut scenario, log) = (self.game.scenario.clone(), Log::default());
        self.game.complete(&mut scenario.roster);
        let contents = self.game.contents(&scenario, &self.report(), &log);
        assert_eq!(log.finish().unwrap_or_else(|faults| panic!("{faults}")).to_string(), "");
        let book = contents.book.unwrap();
        words(&[book.body, book.back, contents.aids].concat()).replace('\u{a0}', " ")
    }

    /// Asserts that the kit says `text`, or with `!` before it that it does not.
    #[track_caller]
    fn prints(&mut self, text: &str) -> &mut Self {
        let printed = self.printed();
        assert!(printed.contains(text.trim_start_matches('!')) != text.starts_with('!'), "`{text}` of:\n{printed}");
        self
    }
}

/// An edge of this kind down the east side of column 03.
fn down_column_three(kind: &str) -> String {
    format!("[[map.edge]]\nkind = '{kind}'\nhexes = ['0301', '0305']\non = 'left'\n")
}

/// A path of this kind between two hexes.
fn path(kind: &str, from: &str, to: &str) -> String {
    format!("[[map.path]]\nkind = '{kind}'\nhexes = ['{from}', '{to}']\n")
}

/// An objective of 10 points that blue holds.
fn objective(id: &str, hex: &str) -> String {
    format!("[[objective]]\nid = '{id}'\nname = '{id}'\nhexes = '{hex}'\npoints = 10\nholder = 'blue'\n")
}

/// More keys for one side.
fn side(id: &str, keys: &str) -> String {
    format!("[[side]]\nid = '{id}'\n{keys}\n")
}
