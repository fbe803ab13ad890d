//! What the tests of several systems need.

use std::ops::Deref;

use crate::base::{Diagnostics, Log};
use crate::model::{Scenario, lay_over_defaults};
use crate::parts::{Block, Text};
use crate::play::Game;
use crate::source::{Entry, Sources};

/// The files of every built-in scenario of a system.
pub fn shipped(system: &str) -> impl Iterator<Item = Sources> {
    let is_ours = move |sources: &Sources| {
        let log = Log::default();
        let tree = sources.clone().document(&[], &log).unwrap();
        tree.root(&log).optional::<String>("system").as_deref() == Some(system)
    };
    Sources::built_in_names().into_iter().filter_map(|name| Sources::shipped(&name)).filter(is_ours)
}

/// What a system's `read` makes of each scenario in `sources`.
pub fn load_each<T>(
    mut sources: Sources,
    read: impl Fn(Entry<'_>, &Scenario) -> Option<T>,
) -> Result<Vec<T>, Diagnostics> {
    let log = Log::default();
    let trees = sources.document(&[], &log).map_or_else(Vec::new, |tree| match tree.scenario_count() {
        0 => vec![tree],
        count => (0..count).filter_map(|place| tree.narrowed(place, &log)).collect(),
    });
    let trees = trees.into_iter().filter_map(|tree| lay_over_defaults(tree, &sources, &log));
    let games: Vec<Option<T>> =
        trees.map(|tree| read(tree.root(&log), &crate::systems::read_shared(tree.root(&log), &sources).0)).collect();
    log.finish().map(|_| games.into_iter().map(Option::unwrap).collect())
}

/// A game being played line by line. Each system adds its own ways to set one up and to look at it.
pub struct GameTable<B, S> {
    pub game: B,
    pub state: S,
}

impl<G: Game, B: Deref<Target = G>> GameTable<B, G::State> {
    /// Plays lines separated by `;`, each of which must be allowed and leave a sound state.
    #[track_caller]
    pub fn play(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(';') {
            let action = self.game.read(line).unwrap();
            assert_eq!(self.game.allows(&self.state, action), Ok(()), "{line}");
            self.game.apply(&mut self.state, action, &mut ());
            assert_eq!(self.game.audit(&self.state), Ok(()), "{line}");
        }
        self
    }

    pub fn allows(&self, line: &str) -> bool {
        self.game.allows(&self.state, self.game.read(line).unwrap()).is_ok()
    }
}

/// The words of some blocks, with a bar between the cells of a table.
pub fn words(blocks: &[Block]) -> String {
    let of_block = |block: &Block| match block {
        Block::Heading { text, .. } | Block::Paragraph(text) => text.plain(),
        Block::List { items, .. } => items.iter().map(|item| words(item)).collect::<Vec<_>>().join("\n"),
        Block::Aside(blocks) | Block::Wide(blocks) => words(blocks),
        Block::Table(table) => {
            let rows =
                table.rows.iter().map(|row| row.iter().map(|cell| cell.text.plain()).collect::<Vec<_>>().join("|"));
            rows.chain(table.notes.iter().map(Text::plain)).collect::<Vec<_>>().join("\n")
        }
        _ => String::new(),
    };
    blocks.iter().map(of_block).collect::<Vec<_>>().join("\n")
}

/// Each result of a roll with its ways, by its code or else its meaning, as in `DR 2, DE 1 of 3`.
pub fn tallied(odds: &crate::play::Odds) -> String {
    let rows = odds
        .results
        .iter()
        .map(|it| format!("{} {}", if it.code.is_empty() { &it.meaning } else { &it.code }, it.ways));
    format!("{} of {}", rows.collect::<Vec<_>>().join(", "), odds.of)
}

/// Why the unit with this index is offered nothing, or nothing in `hex`, after the id of the case.
pub fn objection<U: crate::play::Umpire>(
    umpire: &U,
    scenario: &crate::model::Scenario,
    state: &<U::Game as crate::play::Game>::State,
    unit: usize,
    hex: &str,
) -> String {
    let hex = scenario.board.as_ref().unwrap().grid.parse(hex);
    umpire.objection(scenario, state, unit, hex).map(|it| format!("{}: {}", it.case, it.text)).unwrap_or_default()
}
