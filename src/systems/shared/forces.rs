//! The order of battle, with a picture of each counter.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Scenario, SideId, Unit};
use crate::parts::{Block, CounterFace, Force, Look};
use crate::source::TemplateContext;

/// Each side's units by contingent, captioned with their commanders and where they enter.
/// Units whose counters are alike are shown once, with their number.
pub fn order_of_battle(scenario: &Scenario) -> Vec<Block> {
    let sides: BTreeSet<Option<SideId>> = scenario.roster.units.iter().map(|unit| unit.side).collect();
    let force = |side: Option<SideId>| {
        let units = scenario.roster.units.iter().filter(|unit| unit.side == side);
        let title = side.map(|side| {
            let totals = TemplateContext::default()
                .with("side", scenario.side(side).name.as_str())
                .with("units", units.clone().count())
                .with("strength", units.filter_map(|unit| unit.strength).sum::<u32>());
            scenario.words.fill("components.force", &totals)
        });
        let face = |unit: usize| CounterFace::unit(scenario, &scenario.roster.units[unit], Look::Full);
        force(scenario, side, title.unwrap_or_default(), face)
    };
    sides.into_iter().map(force).collect()
}

/// One side's part of the order of battle, for a system with its own title and faces.
/// `face` takes a unit's place in the roster.
pub fn force(scenario: &Scenario, side: Option<SideId>, title: String, face: impl Fn(usize) -> CounterFace) -> Block {
    let mut contingents: BTreeMap<Option<usize>, Vec<(usize, &Unit)>> = BTreeMap::new();
    for (index, unit) in scenario.roster.units.iter().enumerate().filter(|(_, unit)| unit.side == side) {
        contingents.entry(unit.contingent).or_default().push((index, unit));
    }
    let picture = |alike: &[(usize, &Unit)]| {
        let (index, unit) = alike[0];
        let enters = unit.arrives.and(unit.hex).zip(scenario.board.as_ref()).map(|(hex, board)| board.grid.name(hex));
        let commander = unit.columns.get("commander").map_or("", String::as_str);
        let names =
            TemplateContext::default().with("count", alike.len()).with("commander", commander).with("enters", enters);
        (face(index), scenario.words.fill("components.caption", &names))
    };
    let group = |(contingent, units): (Option<usize>, Vec<(usize, &Unit)>)| {
        let name = contingent.map(|index| scenario.roster.contingents[index].name.clone());
        (name.unwrap_or_default(), units.chunk_by(|a, b| a.1.span == b.1.span).map(picture).collect())
    };
    let side = side.map(|side| scenario.side(side));
    let (color, crest) = (side.map(|side| side.color), side.and_then(|side| side.crest.clone()));
    Block::Force(Force { title, color, crest, groups: contingents.into_iter().map(group).collect() })
}
