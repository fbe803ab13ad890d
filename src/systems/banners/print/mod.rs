//! What the kit says. Every number comes from the battle that the checker plays, and every word
//! from `templates/`.

mod board;
mod cards;
mod counters;
mod example;
mod figures;
mod narrate;
mod odds;
mod tables;

pub use counters::complete;

use super::bots::BattleBots;
use super::facts;
use super::rules::{BattleRules, Pile};
use crate::base::Log;
use crate::check::Report;
use crate::model::{Scenario, SideId};
use crate::parts::{Block, Contents, Figure, Inserts, Text};
use crate::source::{Markup, TemplateContext};
use crate::systems::shared::{Booklet, force};

/// A battle and its scenario, from which each part of the kit is made.
#[derive(Clone, Copy)]
pub struct BattleKit<'a> {
    battle: &'a BattleBots,
    rules: &'a BattleRules,
    scenario: &'a Scenario,
}

impl<'a> BattleKit<'a> {
    /// The kit of a battle.
    pub fn new(battle: &'a BattleBots, scenario: &'a Scenario) -> Self {
        Self { battle, rules: &battle.rules, scenario }
    }

    /// Everything in it.
    pub fn contents(self, report: &Report, log: &Log) -> Contents {
        let mut contents = Contents {
            map: Some(self.map()),
            counters: self.counters(),
            decks: Pile::ALL.into_iter().filter_map(|pile| self.deck(pile)).collect(),
            dice: vec![(self.rules.dice.sides.len() as u32, self.rules.dice.count.into())],
            ..Contents::default()
        };
        let names = facts::names(self.rules, self.scenario);
        let booklet = Booklet::new(self.scenario, report, &contents, &names, self.inserts(), log);
        booklet.furnish_map(&mut contents);
        let [body, back, aids] =
            ["rules", "summary", "aids"].map(|file| booklet.blocks(&format!("systems/banners/{file}.md")));
        let blurb = self.fill("blurb", &self.scenario.names()).lines().map(str::to_owned).collect();
        (contents.book, contents.aids) = (Some(booklet.bind(body, back, blurb)), aids);
        contents
    }

    /// What `![](part:NAME)` prints. One that this battle lacks is empty.
    fn inserts(self) -> Inserts {
        let tables = [
            ("start-table", Some(self.start_table())),
            ("set-up-table", Some(self.set_up_table())),
            ("troop-table", Some(self.troop_table())),
            ("terrain-table", Some(self.terrain_table())),
            ("dice-table", Some(self.dice_table())),
            ("odds-table", Some(self.odds_table())),
            ("stakes-table", self.stakes_table()),
            ("command-table", self.card_table(Pile::Command)),
            ("dragon-table", self.card_table(Pile::Dragon)),
        ];
        let figures = [
            ("set-up", Some((Figure::Map(self.opening()), Text::default()))),
            ("counter-key", self.counter_key()),
            ("steps", self.steps_figure()),
            ("markers", Some(self.markers_figure())),
            ("cards", Some(self.cards_figure())),
            ("move", self.move_figure()),
            ("shot", self.shot_figure()),
            ("retreat", self.retreat_figure()),
            ("flood", self.flood_figure()),
        ];
        let tables = tables.map(|(name, table)| (name, table.map(Block::Table).into_iter().collect()));
        let figures = figures.map(|(name, figure)| {
            (name, figure.map(|(figure, caption)| Block::Figure(figure, caption)).into_iter().collect())
        });
        let others = [
            ("forces", self.sides().map(|side| self.force(side)).into()),
            ("example", self.example()),
            ("turn-track", vec![Block::Track(self.turn_track())]),
            ("banner-tracks", self.sides().map(|side| Block::Track(self.banner_track(side))).into()),
        ];
        tables.into_iter().chain(figures).chain(others).map(|(name, blocks)| (name.to_owned(), blocks)).collect()
    }

    fn force(self, side: SideId) -> Block {
        let leaders = self.rules.army(side).filter(|(_, piece)| piece.is_leader()).count();
        let names = named("side", self.side_name(side))
            .with("units", self.rules.army(side).count() - leaders)
            .with("leaders", leaders);
        force(self.scenario, Some(side), self.fill("force", &names), |piece| self.face(piece, None))
    }

    /// Both sides, the first to move first.
    fn sides(self) -> [SideId; 2] {
        [self.rules.first, self.rules.first.enemy()]
    }

    fn side_name(self, side: SideId) -> &'a str {
        &self.scenario.side(side).name
    }

    fn piece_name(self, piece: usize) -> &'a str {
        &self.scenario.roster.units[piece].name
    }

    fn say(self, key: &str) -> String {
        self.fill(key, &TemplateContext::default())
    }

    fn fill(self, key: &str, names: &TemplateContext) -> String {
        self.scenario.words.fill(&format!("banners.{key}"), names)
    }

    /// Words that are Markdown, in which the names stay plain text.
    fn marked(self, key: &str, names: &TemplateContext) -> String {
        self.scenario.words.fill_as(&format!("banners.{key}"), names, Markup::Markdown)
    }
}

/// Names, of which this is the first.
fn named(name: &str, value: impl Into<serde_json::Value>) -> TemplateContext {
    TemplateContext::default().with(name, value)
}
