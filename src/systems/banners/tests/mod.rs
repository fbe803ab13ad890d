//! Cases worked on paper, played on a small board with a straight river.

mod bots;
mod combat;
mod printed;
mod reading;
mod river;
mod turn;
mod umpire;

use super::bots::BattleBots;
use super::engine::{BattleAction, BattlePhase, BattleState};
use super::rules::{BattleRules, BoardHex, NONE, Pile};
use crate::base::{Diagnostics, Log};
use crate::model::{Scenario, SideId, lay_over_defaults};
use crate::play::{Game, Node};
use crate::source::Sources;
use crate::systems::System;

const NORTH: SideId = SideId(0);
const SOUTH: SideId = SideId(1);

/// South moves first and must cross. The river is the fourth row, and flows to the left.
const FORD: &str = r##"
format = 1
title = "The Ford"
system = "banners"
units = "units.csv"
first = "south"

[[side]]
id = "north"
name = "North"
color = "#b5332e"

[[side]]
id = "south"
name = "South"
color = "#2b5c9e"
across = 2

[sides]
dragons = 0

[river]
flood = true
stakes = true

[command.all]
name = "All"
count = 20
anywhere = 9

[dragon.knives]
name = "Knives"
cost = 1
stakes = 2

[map]
grid = """
. . . . . . . . .
 . . . . . . w . .
. . . . . . . . .
 ~ ~ ~ ~ ~ ~ ~ ~ ~
. . . . . . . . .
 . . . . . . w . M
. . . . . . . . .
"""
legend = { "." = "clear", "~" = "shallows", w = "woods", M = "mountain" }

[[map.path]]
kind = "current"
hexes = ["0904", "0104"]
"##;

/// Two full armies for [`FORD`].
const ARMIES: &str = "north archers 0303, north archers 0603, north cavalry 0502, north leader 0502, \
    north spearmen 0402, north swordsmen 0702, north horse-archers 0803, south cavalry 0605, south leader 0605, \
    south archers 0505, south swordsmen 0705, south spearmen 0406, south horse-archers 0805, south cavalry 0306, \
    south leader 0306, south swordsmen 0507";

/// A unit table from a list such as `north archers 0303, south leader 0605`.
fn unit_table(units: &str) -> String {
    let row =
        |(index, unit): (usize, &str)| format!("u{index},{}\n", unit.split_whitespace().collect::<Vec<_>>().join(","));
    format!("name,side,type,hex\n{}", units.split(',').enumerate().map(row).collect::<String>())
}

fn sources(toml: &str, csv: &str) -> Sources {
    Sources::in_memory("test", [("scenario.toml", toml), ("units.csv", csv)])
}

fn load(mut sources: Sources, set: &[&str]) -> Result<(BattleBots, Scenario), Diagnostics> {
    let (log, set): (_, Vec<String>) = (Log::default(), set.iter().map(|&change| change.to_owned()).collect());
    let tree = sources.document(&set, &log).and_then(|tree| lay_over_defaults(tree, &sources, &log));
    let read = tree.and_then(|tree| {
        let mut scenario = crate::systems::read_shared(tree.root(&log), &sources).0;
        let rules = BattleRules::read(tree.root(&log), &scenario);
        let plans = super::bots::plans(tree.root(&log), &scenario, rules.as_ref());
        let battle = BattleBots::new(rules?, &scenario, plans);
        battle.complete(&mut scenario.roster);
        Some((battle, scenario))
    });
    log.finish().map(|_| read.expect("rules without errors"))
}

#[track_caller]
fn ford(units: &str, set: &[&str]) -> (BattleBots, Scenario) {
    load(sources(FORD, &unit_table(units)), set).unwrap_or_else(|errors| panic!("{errors}"))
}

/// Every built-in scenario of this system.
fn shipped() -> Vec<BattleBots> {
    let ours = Sources::built_in_names().into_iter().filter_map(|name| {
        let sources = Sources::open(name.as_ref()).unwrap();
        let log = Log::default();
        let system: String = sources.clone().document(&[], &log)?.root(&log).required("system")?;
        (system == "banners").then(|| load(sources, &[]).unwrap().0)
    });
    let ours: Vec<BattleBots> = ours.collect();
    assert!(!ours.is_empty());
    ours
}

/// A game played line by line. Every card drawn is `all`, which orders any units.
struct Drill {
    battle: BattleBots,
    state: BattleState,
}

impl Drill {
    /// South is about to play its first card.
    #[track_caller]
    fn new(units: &str, set: &[&str]) -> Self {
        let battle = ford(units, set).0;
        let mut drill = Self { state: battle.start(), battle };
        drill.deal();
        drill
    }

    /// South is about to give its first order.
    #[track_caller]
    fn ordering(units: &str) -> Self {
        let mut drill = Self::new(units, &[]);
        drill.play("command all");
        drill
    }

    fn deal(&mut self) {
        while matches!(self.state.table.phase, BattlePhase::Deal(_, Pile::Command) | BattlePhase::Draw(Pile::Command)) {
            self.battle.apply(&mut self.state, self.battle.read("draw command all").unwrap(), &mut ());
        }
    }

    /// Gives a side a dragon card, or a command card in place of one of its own.
    fn give(&mut self, side: SideId, pile: Pile, id: &str) {
        let kind = |pile, id: &str| self.battle.rules.deck(pile).iter().position(|card| card.id == id).unwrap();
        let hand = &mut self.state.hands[side.index()][pile as usize];
        hand[kind(pile, id)] += 1;
        match pile {
            Pile::Command => hand[kind(pile, "all")] -= 1,
            Pile::Dragon => self.state.table.hand_size[side.index()][pile as usize] += 1,
        }
    }

    /// Plays lines parted by semicolons, each of which must be legal.
    #[track_caller]
    fn play(&mut self, lines: &str) {
        for line in lines.split(';') {
            let action = self.battle.read(line).unwrap();
            assert_eq!(self.battle.allows(&self.state, action), Ok(()), "`{line}`");
            self.battle.apply(&mut self.state, action, &mut ());
            self.deal();
            assert_eq!(self.battle.audit(&self.state), Ok(()), "after `{line}`");
        }
    }

    fn allows(&self, line: &str) -> bool {
        self.battle.allows(&self.state, self.battle.read(line).unwrap()).is_ok()
    }

    /// The exact chance of a result of chance, as ways out of all ways.
    fn chance(&self, line: &str) -> (u32, u32) {
        let (mut results, wanted): (Vec<(BattleAction, u32)>, _) = (Vec::new(), self.battle.read(line).unwrap());
        self.battle.chances(&self.state, &mut results);
        let ways = results.iter().filter(|&&(result, _)| result == wanted).map(|(_, ways)| ways).sum();
        (ways, results.iter().map(|(_, ways)| ways).sum())
    }

    /// The dice about to be rolled in combat.
    #[track_caller]
    fn dice(&self) -> u8 {
        assert_eq!(self.phase(), BattlePhase::Roll);
        self.state.table.blow.dice
    }

    fn cell(&self, name: &str) -> BoardHex {
        let field = &self.battle.rules.field;
        field.cell(field.grid.parse(name).unwrap()).unwrap()
    }

    /// The hex of the piece in this place of the list, or `gone`.
    fn hex(&self, piece: usize) -> String {
        match self.state.table.cell[piece] {
            NONE => "gone".to_owned(),
            cell => self.battle.rules.field.name(cell),
        }
    }

    fn phase(&self) -> BattlePhase {
        self.state.table.phase
    }

    fn banners(&self, side: SideId) -> u8 {
        self.state.table.banners[side.index()]
    }

    fn winner(&self) -> Option<SideId> {
        let Node::End(outcome) = self.battle.node(&self.state) else { return None };
        self.battle.grades()[outcome.grade?].winner
    }
}
