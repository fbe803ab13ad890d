//! The order of battle, with a picture of each counter.

use std::collections::BTreeMap;

use crate::model::{Scenario, SideId, Unit};
use crate::parts::{Block, CounterFace, Figure, Look, Text};
use crate::source::Names;

/// Each side's units under a heading, by contingent, captioned with their commanders.
/// Units whose counters are alike are shown once, with their number.
pub fn order_of_battle(scenario: &Scenario) -> Vec<Block> {
    let mut sides: BTreeMap<Option<SideId>, BTreeMap<Option<usize>, Vec<&Unit>>> = BTreeMap::new();
    for unit in &scenario.roster.units {
        sides.entry(unit.side).or_default().entry(unit.contingent).or_default().push(unit);
    }
    let mut blocks = Vec::new();
    for (side, contingents) in sides {
        if let Some(side) = side {
            let units = contingents.values().flatten();
            let totals = Names::default()
                .with("side", scenario.side(side).name.as_str())
                .with("units", units.clone().count())
                .with("strength", units.filter_map(|unit| unit.strength).sum::<u32>());
            blocks.push(heading(2, scenario.words.fill("components.force", &totals)));
        }
        for (contingent, units) in contingents {
            blocks.extend(contingent.map(|index| heading(3, scenario.roster.contingents[index].name.clone())));
            blocks.push(Block::Figure(Figure::Counters(pictures(scenario, &units)), Text::default()));
        }
    }
    blocks
}

fn heading(level: u8, text: String) -> Block {
    Block::Heading { level, text: text.into(), id: None, numbered: false }
}

fn pictures(scenario: &Scenario, units: &[&Unit]) -> Vec<(CounterFace, String)> {
    let picture = |alike: &[&Unit]| {
        let commander = alike[0].columns.get("commander").map_or("", String::as_str);
        let names = Names::default().with("count", alike.len()).with("commander", commander);
        (CounterFace::unit(scenario, alike[0], Look::Full), scenario.words.fill("components.caption", &names))
    };
    units.chunk_by(|a, b| a.span == b.span).map(picture).collect()
}
