//! Exact odds, counted from the same rolls that the engine makes.

use super::tables::DASH;
use super::{BattleKit, named};
use crate::check::wording::percent;
use crate::parts::{Align, Cell, Column, Table, Text};
use crate::systems::banners::rules::{Arm, DiceScore, TroopClass};

/// The most hits that have a column.
const HITS: u8 = 4;

impl BattleKit<'_> {
    /// The chance of so many hits or more. Blows that hit on as many faces share their rows.
    pub(super) fn odds_table(self) -> Table {
        let dice = &self.rules.dice;
        let hits = 1..=HITS.min(dice.count);
        let mut table = self.table("odds_title", &["dice"], 0);
        table
            .columns
            .extend(hits.clone().map(|hits| Column::new(self.fill("head_hits", &named("hits", hits)), Align::Centre)));
        table.columns.push(Column::new(self.say("head_flag"), Align::Centre));
        let mut blows: Vec<(Arm, TroopClass)> =
            Arm::ALL.into_iter().flat_map(|(_, arm)| TroopClass::ALL.map(|(_, class)| (arm, class))).collect();
        let faces = |&(arm, class): &(Arm, TroopClass)| dice.score(&dice.sides, arm, class).hits;
        blows.sort_by_key(faces);
        for alike in blows.chunk_by(|a, b| faces(a) == faces(b)) {
            if alike.len() < blows.len() {
                let name = |&(arm, class): &(Arm, TroopClass)| {
                    self.fill(
                        "odds_blow",
                        &named("shot", arm == Arm::Shot).with("mounted", class == TroopClass::Mounted),
                    )
                };
                table.rows.push(vec![alike.iter().map(name).collect::<Vec<_>>().join("; ").into()]);
            }
            let (arm, class) = alike[0];
            for count in 1..=dice.count {
                let chance =
                    |test: &dyn Fn(DiceScore) -> bool| odds(dice.ways_to(count, arm, class, test), dice.ways(count));
                let cells = hits
                    .clone()
                    .map(|hits| chance(&|score| score.hits >= hits))
                    .chain([chance(&|score| score.flags > 0)]);
                table.rows.push([Text::bold(count.to_string()).into()].into_iter().chain(cells).collect());
            }
        }
        table.notes.push(self.say("odds_note").into());
        table
    }

    /// The chance of passing the stakes with each number of dice, where there are stakes.
    pub fn stakes_table(self) -> Option<Table> {
        let (dice, face) = (&self.rules.dice, self.rules.river.stakes?);
        let mut table = self.table("stakes_title", &["dice", "exact", "chance"], 0);
        let units = self.rules.pieces.iter().filter(|piece| !piece.is_leader());
        let fewest = units
            .flat_map(|piece| self.rules.field.river.into_iter().map(|cell| self.rules.close_dice(&piece.stats, cell)))
            .min()?;
        for count in fewest.min(dice.count)..=dice.count {
            let (ways, of) = (dice.ways_to_show(count, face, 1), dice.ways(count));
            let chance = percent(f64::from(ways) / f64::from(of));
            table.rows.push(vec![Text::bold(count.to_string()).into(), format!("{ways}/{of}").into(), chance.into()]);
        }
        table.notes.push(self.fill("stakes_note", &named("face", dice.faces[face].name.as_str())).into());
        Some(table)
    }
}

/// A chance as a percentage, over its fraction in lowest terms if that is short enough to mean anything.
fn odds(ways: u32, of: u32) -> Cell {
    if ways == 0 {
        return DASH.into();
    }
    let (mut common, mut rest) = (of, ways);
    while rest > 0 {
        (common, rest) = (rest, common % rest);
    }
    let mut text = Text::bold(percent(f64::from(ways) / f64::from(of)));
    if of / common < 1_000 {
        text.0.extend(Text::from(format!("\n{}/{}", ways / common, of / common)).0);
    }
    text.into()
}
