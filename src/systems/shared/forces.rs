//! The order of battle, with a picture of each counter.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Scenario, SideId, Unit};
use crate::parts::{Block, CounterFace, Figure, Look, Text};
use crate::source::Names;

/// Each side's units under a heading, by contingent, captioned with their commanders.
/// Units whose counters are alike are shown once, with their number.
pub fn order_of_battle(scenario: &Scenario) -> Vec<Block> {
    let sides: BTreeSet<Option<SideId>> = scenario.roster.units.iter().map(|unit| unit.side).collect();
    let force = |side: Option<SideId>| {
        let units = scenario.roster.units.iter().filter(|unit| unit.side == side);
        let title = side.map(|side| {
            let totals = Names::default()
                .with("side", scenario.side(side).name.as_str())
                .with("units", units.clone().count())
                .with("strength", units.filter_map(|unit| unit.strength).sum::<u32>());
            scenario.words.fill("components.force", &totals)
        });
        force(scenario, side, title, |unit| CounterFace::unit(scenario, &scenario.roster.units[unit], Look::Full))
    };
    sides.into_iter().flat_map(force).collect()
}

/// One side's part of the order of battle, for a system with its own heading and faces.
/// `face` takes a unit's place in the roster.
pub fn force(
    scenario: &Scenario,
    side: Option<SideId>,
    title: Option<String>,
    face: impl Fn(usize) -> CounterFace,
) -> Vec<Block> {
    let mut contingents: BTreeMap<Option<usize>, Vec<(usize, &Unit)>> = BTreeMap::new();
    for (index, unit) in scenario.roster.units.iter().enumerate().filter(|(_, unit)| unit.side == side) {
        contingents.entry(unit.contingent).or_default().push((index, unit));
    }
    let picture = |alike: &[(usize, &Unit)]| {
        let commander = alike[0].1.columns.get("commander").map_or("", String::as_str);
        let names = Names::default().with("count", alike.len()).with("commander", commander);
        (face(alike[0].0), scenario.words.fill("components.caption", &names))
    };
    let mut blocks: Vec<Block> = title.map(|title| heading(2, title)).into_iter().collect();
    for (contingent, units) in contingents {
        blocks.extend(contingent.map(|index| heading(3, scenario.roster.contingents[index].name.clone())));
        let pictures = units.chunk_by(|a, b| a.1.span == b.1.span).map(picture).collect();
        blocks.push(Block::Figure(Figure::Counters(pictures), Text::default()));
    }
    blocks
}

fn heading(level: u8, text: String) -> Block {
    Block::Heading { level, text: text.into(), id: None, numbered: false }
}
