//! The order of battle and a scenario's forces, with a picture of each counter.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Scenario, SideId, Unit};
use crate::parts::{Block, Counter, CounterFace, CounterKind, Force, Look};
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
        let enters = unit
            .arrives
            .and(unit.hex)
            .filter(|_| scenario.is_alone())
            .zip(scenario.board.as_ref())
            .map(|(hex, board)| board.grid.name(hex));
        let commander = unit.columns.get("commander").map_or("", String::as_str);
        let names =
            TemplateContext::default().with("count", alike.len()).with("commander", commander).with("enters", enters);
        (face(index), scenario.words.fill("components.caption", &names))
    };
    let group = |(contingent, units): (Option<usize>, Vec<(usize, &Unit)>)| {
        let name = contingent.map(|index| scenario.roster.contingents[index].name.clone());
        (name.unwrap_or_default(), units.chunk_by(|a, b| a.1.span == b.1.span).map(picture).collect())
    };
    under_banner(scenario, side, title, contingents.into_iter().map(group).collect())
}

/// Whether a unit starts eliminated, and the turn on which it arrives.
type Coming = (bool, Option<u32>);

/// For a set-up card: each side's counters by the turn on which they come, each over its place.
/// `area` gives the name of an area by its id.
pub fn starting_forces(scenario: &Scenario, area: &dyn Fn(&str) -> String) -> Vec<Block> {
    let mut sides: BTreeMap<Option<SideId>, BTreeMap<Coming, Vec<&Unit>>> = BTreeMap::new();
    let is_used = |unit: &&Unit| unit.hex.is_some() || Counter::unit(scenario, unit).kind == CounterKind::Unit;
    for unit in scenario.roster.units.iter().filter(is_used) {
        sides.entry(unit.side).or_default().entry((unit.starts("eliminated"), unit.arrives)).or_default().push(unit);
    }
    let place = |unit: &Unit| {
        let given = |column: &str| unit.columns.get(column).filter(|text| !text.is_empty());
        let hex = unit.hex.zip(scenario.board.as_ref()).map(|(hex, board)| board.grid.name(hex));
        hex.or_else(|| given("area").map(|id| area(id))).or_else(|| given("hex").cloned())
    };
    let group = |((is_pooled, turn), mut units): (Coming, Vec<&Unit>)| {
        units.sort_by_key(|unit| (unit.hex.is_none(), unit.hex));
        let is_alike = |a: &&Unit, b: &&Unit| a.span == b.span && place(a) == place(b) && a.columns == b.columns;
        let picture = |alike: &[&Unit]| {
            let face = CounterFace::at_start(scenario, alike[0]);
            let names = TemplateContext::default().with("count", alike.len()).with("place", place(alike[0]));
            let names = names.with("reduced", face.look == Look::Reduced);
            (face, scenario.words.fill("scenarios.place", &names))
        };
        let names = TemplateContext::default().with("pool", is_pooled).with("turn", turn);
        (scenario.words.fill("scenarios.when", &names), units.chunk_by(is_alike).map(picture).collect())
    };
    let force = |(side, groups): (Option<SideId>, BTreeMap<_, _>)| {
        let title = side.map(|side| scenario.side(side).name.clone()).unwrap_or_default();
        under_banner(scenario, side, title, groups.into_iter().map(group).collect())
    };
    sides.into_iter().map(force).collect()
}

fn under_banner(
    scenario: &Scenario,
    side: Option<SideId>,
    title: String,
    groups: Vec<(String, Vec<(CounterFace, String)>)>,
) -> Block {
    let side = side.map(|side| scenario.side(side));
    let (color, crest) = (side.map(|side| side.color), side.and_then(|side| side.crest.clone()));
    Block::Force(Force { title, color, crest, groups: groups.into() })
}
