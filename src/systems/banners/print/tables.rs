//! Tables of what each side has, and of what troops, ground and dice do.

use super::{BattleKit, named};
use crate::model::Kind;
use crate::parts::{Align, Cell, Column, Figure, Table, Text};
use crate::source::TemplateContext;
use crate::systems::banners::rules::{Arm, BattlePiece, Camp, Does, GroundEffect, TroopClass};
use crate::systems::shared::with_scenery_note;

impl<'a> BattleKit<'a> {
    /// An empty table. The heads are keys among the words; `left` says how many of them stand at the left.
    pub(super) fn table(self, title: &str, heads: &[&str], left: usize) -> Table {
        let align = |index: usize| if index < left { Align::Left } else { Align::Centre };
        let columns =
            heads.iter().enumerate().map(|(index, key)| Column::new(self.say(&format!("head_{key}")), align(index)));
        Table { title: Some(self.say(title)), columns: columns.collect(), ..Table::default() }
    }

    pub(super) fn start_table(self) -> Table {
        let mut table = self.table("start_title", &["none"], 1);
        table.columns.extend(self.sides().map(|side| Column::new(self.side_name(side), Align::Centre)));
        let mut row = |key: &str, figure: fn(&Camp) -> u8| {
            let figures = self.sides().map(|side| (side, figure(self.rules.camp(side))));
            let cells = figures
                .map(|(side, figure)| Cell { tint: Some(self.scenario.side(side).color), ..or_dash(figure).into() });
            if figures.iter().any(|&(_, figure)| figure > 0) {
                table.rows.push([self.say(key).into()].into_iter().chain(cells).collect());
            }
        };
        row("start_commands", |camp| camp.commands);
        row("start_dragons", |camp| camp.dragons);
        row("start_tokens", |camp| camp.tokens);
        row("start_banners", |camp| camp.banners);
        row("start_across", |camp| camp.across);
        table
    }

    /// Each side's units by type, with their hexes.
    pub(super) fn set_up_table(self) -> Table {
        let mut table = self.table("set_up_title", &["type", "hexes"], 2);
        for side in self.sides() {
            table.rows.push(vec![Cell { tint: Some(self.scenario.side(side).color), ..self.side_name(side).into() }]);
            for (index, troop) in self.scenario.troops.iter().enumerate() {
                let place = |(piece, facts): (usize, &BattlePiece)| {
                    format!("{}\u{a0}{}", self.piece_name(piece), self.rules.field.name(facts.start))
                };
                let places: Vec<String> =
                    self.rules.army(side).filter(|(_, piece)| piece.troop == index).map(place).collect();
                table
                    .rows
                    .extend((!places.is_empty()).then(|| vec![troop.name.as_str().into(), places.join(", ").into()]));
            }
        }
        table
    }

    /// One row for each type in the battle, and another for units of it whose own rows change it.
    pub(super) fn troop_table(self) -> Table {
        let mut table = self.table("troop_title", &["type", "class", "steps", "close", "shot", "range", "move"], 2);
        let mut units: Vec<(usize, &BattlePiece)> = Vec::new();
        for (index, piece) in self.rules.pieces.iter().enumerate().filter(|(_, piece)| !piece.is_leader()) {
            if !units.iter().any(|(_, seen)| (seen.troop, seen.stats) == (piece.troop, piece.stats)) {
                units.push((index, piece));
            }
        }
        units.sort_by_key(|(_, piece)| (piece.stats.class == TroopClass::Mounted, piece.troop));
        for (index, BattlePiece { troop, stats, .. }) in units {
            let picture = Figure::Counters(vec![(self.face(index, Some(stats.steps)), String::new())]);
            let kind = pictured(picture, &self.rules.troops[*troop]);
            let figures = [stats.steps, stats.close, stats.shot, stats.range, stats.movement]
                .map(|figure| or_dash(figure).into());
            table.rows.push(
                [kind, self.say(&format!("class_{}", stats.class.id())).into()].into_iter().chain(figures).collect(),
            );
        }
        table
    }

    /// The terrains on the map, each with what it does.
    pub(super) fn terrains(self) -> impl Iterator<Item = (&'a Kind, &'a GroundEffect)> {
        self.scenario.board.iter().flat_map(move |board| {
            let all = board.terrains.iter().zip(&self.rules.grounds).enumerate();
            all.filter(|&(index, _)| board.cells.contains(&Some(index))).map(|(_, terrain)| terrain)
        })
    }

    /// Words about one kind of ground.
    pub(super) fn ground_words(self, key: &str, ground: &GroundEffect) -> String {
        let GroundEffect { impassable, stop, screens, river, against: [close, shot], most_dice, no_bows, steady } =
            *ground;
        let names = named("impassable", impassable)
            .with("stop", stop)
            .with("screens", screens)
            .with("flood", river && self.rules.river.flood)
            .with("stakes", river && self.rules.river.stakes.is_some())
            .with("close", close)
            .with("shot", shot)
            .with("most_dice", most_dice)
            .with("no_bows", no_bows)
            .with("steady", steady);
        let words = self.fill(key, &names);
        words
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
            .trim_end_matches(',')
            .to_owned()
    }

    pub(super) fn terrain_table(self) -> Table {
        let mut table = self.table("terrain_title", &["terrain", "moving", "close_into", "shot_into", "other"], 2);
        table.columns[4].align = Align::Left;
        for (kind, ground) in self.terrains() {
            let [close, shot] =
                ground.against.map(|dice| if dice == 0 { DASH.to_owned() } else { crate::base::signed(dice.into()) });
            let [moving, other] = ["ground_moving", "ground_other"].map(|key| self.ground_words(key, ground));
            let other = if other.is_empty() { DASH.to_owned() } else { other };
            let name = pictured(Figure::Swatch(kind.look.clone()), &kind.name);
            table.rows.push(vec![name, moving.into(), close.into(), shot.into(), other.into()]);
        }
        table.notes.push(self.say("terrain_note").into());
        match &self.scenario.board {
            Some(board) => with_scenery_note(table, self.scenario, board),
            None => table,
        }
    }

    /// Each number of an ordinary die, its face, and what that does.
    pub(super) fn dice_table(self) -> Table {
        let mut table = self.table("dice_title", &["number", "face", "in_close", "in_shot"], 4);
        table.columns[0].align = Align::Centre;
        for (number, &side) in (1u32..).zip(&self.rules.dice.sides) {
            let face = &self.rules.dice.faces[side];
            let does = Arm::ALL.map(|(_, arm)| match face.does {
                Does::Hit(hits) => {
                    let [foot, mounted] = hits[arm as usize];
                    self.fill("face_hit", &TemplateContext::default().with("foot", foot).with("mounted", mounted))
                        .into()
                }
                Does::Retreat => self.say("face_retreat").into(),
                Does::Token => self.say("face_token").into(),
            });
            let picture = pictured(Figure::Counters(vec![(self.die_face(side), String::new())]), &face.name);
            table.rows.push([Text::bold(number.to_string()).into(), picture].into_iter().chain(does).collect());
        }
        table.notes.push(self.say("dice_note").into());
        table
    }
}

pub(super) const DASH: &str = "–";

fn or_dash(figure: u8) -> String {
    if figure == 0 { DASH.to_owned() } else { figure.to_string() }
}

fn pictured(figure: Figure, name: &str) -> Cell {
    Cell { figure: Some(Box::new(figure)), ..Text::bold(name).into() }
}
